"""The command line. Results go to stdout; progress, notes and errors go to stderr."""

import io
import os
import re
import sys

# Commands add themselves.
from analyzer.cli import commands, dice, editing, output, prices, rebalancing, studio  # noqa: F401
from analyzer.cli.shared import app
from analyzer.errors import InputError


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle ones would spin on the battles' cores
    os.environ.pop("MPLBACKEND", None)  # no window is drawn, and Jupyter's may not be installed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise get a code page that lacks half of the names.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        app(prog_name="analyzer")
    except InputError as error:
        for line in str(error).splitlines():
            print(f"error: {_as_typed(line)}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:  # such as a full disk under `--help`
        output.drop_output()
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)


def _as_typed(line: str) -> str:
    """An error's line, naming `--distance` or `--budget` if the user typed that, not `--set`."""
    match = re.match(r"--set (scenario\.(distance|budget))=(\S+?)(\.0)?: \S+: ", line)
    if match is None:
        return line
    path, option, value = match.group(1, 2, 3)
    if any(path in word for word in sys.argv):
        return line
    return f"--{option} {value}: {line[match.end() :]}"
