"""One turn of a duel in which nobody moves, to set beside `attack` and `damage`."""

from collections import Counter

import numpy as np

import analyzer
from analyzer.games.registry import load_game
from analyzer.ruleset.model.tree import slug
from analyzer.skirmish.ledger import POINT
from analyzer.skirmish.matchups import Matchups

BATTLES = 4000


class Duel:
    def __init__(self, ruleset, a, b, distance, *changes):
        changes = ["scenario.turns=1", f"scenarios.duel.distance={distance}", *changes]
        self.game = load_game(ruleset, "duel", changes)
        self._sides, self._distance = (a, b), distance
        self._study = analyzer.load(ruleset, changes=changes, threads=1)

    def matchups(self, battles=BATTLES, first=0):
        """Side a goes first in each, and every roster costs a point: in a named army, each part."""
        rosters = self.game.rosters
        a, b = (
            np.array([[name == side for name in rosters]] * battles, np.int32)
            for side in self._sides
        )
        runs = np.array([[1, 2 * n, 1] for n in range(first, first + battles)])
        return Matchups(
            a, b, runs, np.ones(len(rosters)), ("stand", "stand"), self.game.battles.styles
        )

    def fought(self):
        """Side a's ledger, for the average battle. `dealt` is in the units of the tables."""
        ledger = Counter()
        for (side, _roster, key), count in self.game.battles.play(self.matchups()).ledger.items():
            if side == 0 and count:
                ledger[key] += count / BATTLES
        b = self._sides[1]
        targets = self.game.damage.targets([next(iter(self.game.rosters[b].parts or [b]))])
        ledger["dealt"] *= sum(target.count * target.health for target in targets) / POINT
        return ledger

    def attack(self):
        return self._study.attack(*self._sides, distance=self._distance, trials=10).attrs["run"]

    def damage(self, by):
        table = self._study.damage(*self._sides, by=by, distance=self._distance, trials=100_000)
        return table[table["mode"] == "stand"]

    def weapons(self):
        """Those that `attack` names, in the ledger's spelling."""
        note = self.attack()["notes"][0]
        named = note.removesuffix(".").split("; ") if note.startswith("Weapons: ") else []
        return {slug(part.split(": ")[-1]) for part in named}


def weapons_in(ledger):
    return {key.removeprefix("weapon:") for key in ledger if key.startswith("weapon:")}
