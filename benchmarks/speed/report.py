"""A quick report on all cores, once compiled. It is slow, so it is timed once."""

import tempfile
from collections.abc import Iterator

from speed.measuring import ANALYZER, Row, command
from speed.start import TWO_BATTLES


def rows(repeats: int) -> Iterator[Row]:
    command(*TWO_BATTLES["urban"])  # compiles, if need be
    with tempfile.TemporaryDirectory() as out:
        words = ("report", "urban", "--effort=quick", "--no-cache", f"--out={out}")
        seconds, peak = command(*ANALYZER, *words)
    yield Row("Urban's quick report, all cores", "", [seconds], " s", megabytes=peak)
