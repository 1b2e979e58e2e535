"""How soon a command answers, once its kernels are compiled."""

import sys
from collections.abc import Iterator

from speed.measuring import ANALYZER, Row, command, interleaved, pin, ratios, span

TWO_BATTLES = {
    game: (*ANALYZER, "battle", game, a, b, "--battles=2", "--no-cache")
    for game, a, b in (
        ("urban", "elves", "knights"),
        ("5150", "troopers", "breachers"),
        ("blades", "town-watch", "orc-raiders"),
    )
}


def rows(repeats: int) -> Iterator[Row]:
    pin()
    _, peak = command(*ANALYZER, "--help")
    ours, theirs = interleaved(
        repeats,
        lambda: command(*ANALYZER, "--help")[0],
        lambda: command(sys.executable, "-c", "import numpy, typer")[0],
    )
    labels, figures = ("`analyzer --help`: time", "`import numpy, typer`"), ratios(ours, theirs)
    yield Row(*labels, figures, "×", 3, 1.5, True, span(ours), span(theirs), peak)
    for game, words in TWO_BATTLES.items():
        command(*words)  # compiles, if need be
        seconds, peaks = zip(*(command(*words) for _ in range(min(repeats, 3))), strict=True)
        yield Row(f"Warm start, {game}", "", seconds, " s", megabytes=max(peaks))
