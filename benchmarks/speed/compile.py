"""Each game's first battle, with no machine code on disk. It is slow, so it is timed once."""

import tempfile
from collections.abc import Iterator

from speed.measuring import Row, command, pin
from speed.start import TWO_BATTLES


def rows(repeats: int) -> Iterator[Row]:
    pin()
    for game, words in TWO_BATTLES.items():
        with tempfile.TemporaryDirectory() as empty:
            seconds, peak = command(*words, env={"ANALYZER_CACHE": empty})
        yield Row(f"Cold start, {game}", "", [seconds], " s", None, 45, True, megabytes=peak)
