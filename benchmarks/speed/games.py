"""Battles a second in the other games, which have no peer."""

from collections.abc import Iterator

import analyzer
from analyzer.ruleset.sources import shipped
from speed.armies import fighting
from speed.measuring import Row, interleaved, pin

MATCHUPS = (
    ("5150", "open", ("troopers", "breachers"), 2000),
    ("5150", "indoors", ("troopers", "breachers"), 1000),
    ("blades", None, ("town-watch", "orc-raiders"), 1000),
)


def rows(repeats: int) -> Iterator[Row]:
    pin()
    for game, scenario, armies, battles in (m for m in MATCHUPS if m[0] in shipped()):
        study = analyzer.load(game, scenario=scenario, threads=1, cache=False)
        (seconds,) = interleaved(repeats, fighting(study, armies, battles))
        a, b = study.rosters().set_index("roster").models[list(armies)]
        label = f"{game}, {study._game.scenario}, {a} against {b}"
        yield Row(label, "", [1 / each for each in seconds], "/s")
