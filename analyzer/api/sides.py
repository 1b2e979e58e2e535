"""The two armies of a question, as a user gave them."""

import os
from dataclasses import dataclass

from analyzer.analysis.battles.army_rules import faults_of_army
from analyzer.analysis.rosters import entries_of
from analyzer.api.arguments import Army, army
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.ruleset.files import user_path

_LISTS = (".txt", ".json", ".ros", ".rosz")


@dataclass(frozen=True)
class Sides:
    game: Game  # with the rosters of any typed lists added, and the builds of both armies
    a: str  # such as `cowboy:3,kobold`
    b: str
    doubts: list[str]  # on what was in doubt in those lists

    @property
    def notes(self) -> list[str]:
        """Those, and why a player could not field either army. It is played all the same."""
        notes = list(self.doubts)
        for side, written in zip("AB", (self.a, self.b), strict=True):
            entries = entries_of(self.game, written)
            is_one_unit = len(entries) == 1 and entries[0][1] == 1  # a duel is no army
            if not is_one_unit and (faults := " ".join(faults_of_army(self.game, written))):
                notes.append(
                    _("Side {side} is not a legal army. {faults}", side=side, faults=faults)
                )
        return notes


def sides_of(game: Game, a: Army, b: Army) -> Sides:
    armies, notes = [], []
    for side in (a, b):
        if game.ruleset.game == "custom" and _is_a_file(game, side):
            from analyzer.api.importing import with_list  # which loads much that is seldom needed

            game, units, doubts = with_list(game, user_path(str(side)))
            notes += doubts
            armies.append(units)
        elif isinstance(side, str | os.PathLike) and str(side).lower().endswith(".txt"):
            game = game.with_list(user_path(side))
            warband = next(iter(game.rosters.values()))
            notes += [f"{warband.id}: {note}." for note in warband.notes]
            armies.append(army(warband.id))
        else:
            armies.append(army(side))
    game = game.with_builds(build for side in armies for build, _copies in entries_of(game, side))
    return Sides(game, armies[0], armies[1], notes)


def _is_a_file(game: Game, side: Army) -> bool:
    """Whether an army is a list's path. A roster's id never has a dot, though its name may."""
    if not isinstance(side, str | os.PathLike):
        return False
    if any(side in (roster.name.en, roster.name.ru) for roster in game.rosters.values()):
        return False
    path = user_path(side)
    return path.suffix.lower() in _LISTS or (bool(path.suffix) and os.path.isfile(path))
