"""Speed and memory, against peers. `python benchmarks/run.py dice scale` runs only those groups.

docs/speed.md says what each row compares. uv fetches the peers into folders of their own.
"""

import argparse
import importlib
import os
import platform
import subprocess
import sys

from speed import measuring

GROUPS = (
    "dice",
    "damage",
    "blast",
    "battles",
    "scale",
    "games",
    "own_game",
    "own_attack",
    "studio",
    "released",
    "loading",
    "start",
    "compile",
    "report",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--alone", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if unknown := set(given.groups) - set(GROUPS):
        parser.error(f"no group {min(unknown)!r}; there are {', '.join(GROUPS)}")
    if given.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not hasattr(os, "sched_setaffinity"):
        parser.error("pinning to cores needs Linux")
    if given.alone:
        for row in importlib.import_module(f"speed.{given.groups[0]}").rows(given.repeats):
            print(row, flush=True)
        return
    print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores")
    print(f"Medians of {given.repeats} interleaved repeats, with their range\n")
    print(measuring.HEADING, flush=True)
    # Each group has a process of its own, so that its peak memory is its own.
    alone = [sys.executable, __file__, "--alone", f"--repeats={given.repeats}"]
    # Without bytecode on disk, each start would parse all of pandas and numba again.
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
    failed = [g for g in given.groups or GROUPS if subprocess.call([*alone, g], env=env)]
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
