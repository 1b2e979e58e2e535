"""The other games, which have no peer: battles a second, and ten times the models."""

from collections.abc import Iterator

import analyzer
from analyzer.api.study import context_of
from analyzer.ruleset.sources import shipped
from speed.armies import Armies, fighting
from speed.measuring import Row, interleaved, pin, ratios, span

MATCHUPS = (
    ("5150", "open", ("troopers", "breachers"), 2000),
    ("5150", "indoors", ("troopers", "breachers"), 1000),
    ("blades", None, ("town-watch", "orc-raiders"), 1000),
)
# The game, its armies, and the battles to time at the usual size and at ten times it.
GROWING = (
    ("5150", ("troopers", "gangers"), 2000, 100),
    ("blades", ("town-watch", "orc-raiders"), 600, 20),
)


def _ten_times(game: str, armies: Armies, few: int, many: int, repeats: int) -> Row:
    study = analyzer.load(game, threads=1, cache=False)
    hordes = f"{armies[0]}:10", f"{armies[1]}:10"
    usual, large = interleaved(repeats, fighting(study, armies, few), fighting(study, hordes, many))
    label, figures = f"{game}, ten times the models: time", ratios(large, usual)
    return Row(
        label, " against ".join(armies), figures, "×", 40, 25, True, span(large), span(usual)
    )


def rows(repeats: int) -> Iterator[Row]:
    pin()
    for game, scenario, armies, battles in (m for m in MATCHUPS if m[0] in shipped()):
        study = analyzer.load(game, scenario=scenario, threads=1, cache=False)
        (seconds,) = interleaved(repeats, fighting(study, armies, battles))
        a, b = study.rosters().set_index("roster").models[list(armies)]
        label = f"{game}, {context_of(study).game.scenario}, {a} against {b}"
        yield Row(label, "", [1 / each for each in seconds], "/s")
    for matchup in GROWING:
        yield _ten_times(*matchup, repeats)
