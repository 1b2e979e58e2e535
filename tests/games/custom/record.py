"""The only place where tests reach into a battle's record."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analyzer.analysis.rosters import parse_army
from analyzer.games.custom.battle.log import What
from analyzer.skirmish.matchups import Matchups
from analyzer.skirmish.tally import Tally

SPARE_DICE = [1] * 20  # loaded after a test's own, so that one die too many is noticed


class Event(NamedTuple):
    what: What
    who: int
    whom: int
    place: tuple[float, float]
    values: list[int]


@dataclass(frozen=True)
class Record:
    """A battle as it ended. Units are in the order of the rosters, side A's first."""

    sides: list[int]
    hp: list[int]
    full_hp: list[int]
    counters: list[dict[str, int]]
    pools: list[dict[str, int]]
    scores: list[int]
    events: list[Event]
    profiles: list  # by their numbers in the log
    weapons: list
    actions: list
    payments: list
    fouls: int


def record_of(game, battle):
    units, packed = (
        battle["position"]["units"][: battle["table"]["base_count"]],
        game.battles.packed,
    )
    names = game.loaded.ruleset.counters
    return Record(
        sides=units["side"].tolist(),
        hp=units["hp"].tolist(),
        full_hp=units["full_hp"].tolist(),
        pools=[
            dict(zip(game.loaded.ruleset.pools, pools, strict=False))
            for pools in battle["position"]["sides"]["pools"].tolist()
        ],
        counters=[dict(zip(names, unit["counters"].tolist(), strict=False)) for unit in units],
        scores=battle["position"]["sides"]["score"].tolist(),
        events=[
            Event(
                What(event["what"]),
                int(event["who"]),
                int(event["whom"]),
                (float(event["x"]), float(event["y"])),
                event["values"][:3].tolist(),
            )
            for event in battle["log"]["events"][: battle["log"]["count"]]
        ],
        profiles=packed.profiles,
        weapons=packed.weapons,
        actions=list(packed.actions),
        payments=list(packed.payments),
        fouls=int(battle["fouls"]),
    )


def play_with_dice(game, a, b, dice, tactics=("stand", "stand"), seed=1):
    """One battle that side A starts. Returns its record, its winner, and how many dice it took."""
    matchups, battle = _with_dice(game, a, b, dice, tactics, seed)
    (tally,) = game.battles.engine.play(matchups, logging=True)[0].tallies
    winner = "a" if tally[Tally.WINS] else "b" if tally[Tally.LOSSES] else "nobody"
    stream = battle["frame"]["stream"]
    rolled, stream["loaded_count"] = len(dice) + len(SPARE_DICE) - int(stream["loaded_count"]), 0
    return record_of(game, battle), winner, rolled


def told_with_dice(game, a, b, dice, tactics=("stand", "stand")):
    """The lines of such a battle's log."""
    matchups, battle = _with_dice(game, a, b, dice, tactics, 1)
    replay = game.battles.replay(matchups)
    battle["frame"]["stream"]["loaded_count"] = 0
    return [line.strip() for frame in replay.frames for line in frame.lines]


def _with_dice(game, a, b, dice, tactics, seed):
    armies = (parse_army(game, army)[None] for army in (a, b))
    prices = np.append(np.ones(len(game.rosters)), [0] * (len(game.offers) + len(game.builds)))
    matchups = Matchups(*armies, np.array([[seed, 0, 1]]), prices, tactics, game.battles.styles)
    _results, battle = game.battles.engine.play(
        matchups, logging=True
    )  # the next uses the same record
    stream, faces = battle["frame"]["stream"], [*dice, *SPARE_DICE]
    stream["loaded"][: len(faces)] = faces[::-1]
    stream["loaded_count"] = len(faces)
    return matchups, battle
