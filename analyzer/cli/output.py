"""A table on stdout: for a person, or as JSON or CSV."""

import contextlib
import errno
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from analyzer.cli.options import Format
from analyzer.errors import InputError
from analyzer.report import checksums
from analyzer.run import progress

if TYPE_CHECKING:
    import pandas as pd

    from analyzer import Study
    from analyzer.results.result import Result


def say(text: object, end: str = "\n") -> None:
    """Print to stdout. It is no error if the reader has gone, as `head` does."""
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        drop_output()
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise InputError(f"the result cannot be printed: {error.strerror}") from None


def drop_output() -> None:
    """Discard what stdout still holds, or Python would try it again at exit, and complain."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def check_chart(path: Path | None, force: bool) -> None:
    """Refuse before the work what saving the chart would refuse after it."""
    if path is not None:
        checksums.check_output(path.expanduser(), checksums.PICTURES, force)


def show(table: "pd.DataFrame", output: Format) -> None:
    from analyzer.report.text.tables import records, to_csv
    from analyzer.report.text.terminal import result_text

    progress.listener().finish()
    result = result_behind(table)
    if output == Format.JSON:
        say(json.dumps({"run": result.run, "rows": records(result)}, ensure_ascii=False))
    elif output == Format.CSV:
        say(to_csv(result), end="")
    else:
        say(result_text(result))


def result_behind(table: "pd.DataFrame") -> "Result":
    """The result behind a table that the API has just returned."""
    from analyzer.results.kinds import result_of

    result = result_of(table)
    assert result
    return result


def show_and_draw(
    study: "Study", table: "pd.DataFrame", output: Format, chart: Path | None, force: bool
) -> None:
    try:
        if chart is not None:
            study.chart(table, chart, force=force)
    finally:  # a chart that fails must not cost the table
        show(table, output)
