"""The two armies of a question, as a user gave them."""

import os
from dataclasses import dataclass

from analyzer.api.arguments import Army, army
from analyzer.games.game import Game
from analyzer.ruleset.files import user_path


@dataclass(frozen=True)
class Sides:
    game: Game  # with the rosters of any typed lists added
    a: str  # such as `cowboy:3,kobold`
    b: str
    notes: list[str]  # on what was in doubt in those lists


def sides_of(game: Game, a: Army, b: Army) -> Sides:
    armies, notes = [], []
    for side in (a, b):
        if isinstance(side, str | os.PathLike) and str(side).lower().endswith(".txt"):
            game = game.with_list(user_path(side))
            warband = next(iter(game.rosters.values()))
            notes += [f"{warband.id}: {note}." for note in warband.notes]
            armies.append(army(warband.id))
        else:
            armies.append(army(side))
    return Sides(game, armies[0], armies[1], notes)
