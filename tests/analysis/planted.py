"""A game whose fair prices are known, because they are what decides its battles.

`r2.hp=3` adds 3 × 5 to a roster's worth, `r2.luck=0` takes away an ability worth a fifth of it, and
`r2.worth=80` sets it. Woods halve the first roster, and the reading `bonus=on` adds to the second.
"""

from types import SimpleNamespace

import numpy as np
from scipy.special import expit

from analyzer.games.armies import Catalogue
from analyzer.games.dials import Dial, Figure
from analyzer.ruleset.files import Files
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.skirmish.ledger import Ledger
from analyzer.skirmish.matchups import Results
from analyzer.skirmish.tally import WHOLE_ARMY, Tally

SLOPE, HP = 6, 5


class PlantedGame:
    name, unspent, abilities, terrains, caveat = "planted", 0.05, {}, ("plain", "woods"), ""
    styles = {"skilled": {}, "charge": {}, "careful": {}}

    factions, slots, offers, builds = (), {}, {}, {}

    def __init__(self, worth, printed, anchor=None, twist=None, scenario="plain", changes=()):
        """`twist(a, b)` is added to the log-odds that a wins."""
        self._planted = {"worth": worth, "printed": printed, "anchor": anchor, "twist": twist}
        self.battles = self.tuning = self  # it is small enough to be its own interfaces
        self.source = SimpleNamespace(files=Files())
        self.scenario, self.changes, self._twist = scenario, tuple(changes), twist
        given = dict(str(change).split("=") for change in changes)
        self.budget, self.settings = float(given.get("scenario.budget", 1000)), {"turns": 20}
        self.worth = np.array(
            [
                float(given.get(f"r{n}.worth", own)) * (0.8 if f"r{n}.luck" in given else 1)
                + HP * int(given.get(f"r{n}.hp", 0))
                for n, own in enumerate(worth)
            ]
        )
        self.worth[0] *= 0.5 if scenario == "woods" else 1
        self.worth[1] *= 1.5 if given.get("readings.bonus") == "on" else 1
        plain = {"models": 1, "most_copies": 30, "rated": True, "support": False, "parts": {}}
        plain |= {"unplayed": (), "faction": "", "slot": "", "joins": ()}
        self.rosters = {
            f"r{n}": SimpleNamespace(id=f"r{n}", name="", points=p, stat_sum=p, warning="", **plain)
            for n, p in enumerate(printed)
        }
        self.yardstick = {r.id: r.points for r in self.rosters.values() if r.points}
        questions = {q: SimpleNamespace(text=q, answers=("off", "on")) for q in ("idle", "bonus")}
        self.ruleset = SimpleNamespace(anchor=anchor, questions=questions, reading=lambda _: "off")
        self.ruleset.one_of = {}
        self.catalogue = Catalogue(list(self.rosters))

    def edits(self, changes):
        return [
            Edit(tuple(c.partition("=")[0].split(".")), c.partition("=")[2], c) for c in changes
        ]

    def variant(self, changes=(), scenario=None):
        changes = [*self.changes, *changes]
        return PlantedGame(**self._planted, scenario=scenario or self.scenario, changes=changes)

    def original(self):
        return None

    def signature(self, roster):
        return float(self.worth[int(roster[1:])])

    def dials(self, roster):
        def turned(steps):
            return self.edits([f"{roster}.hp={steps}"]) * (-10 <= steps <= 30)

        return [Dial("HP", turned, [Figure("hp", self.signature(roster) / HP)])]

    def drawbacks(self, roster):
        return {}

    def removals(self, roster):
        return {name: self.edits([f"{roster}.{name.lower()}=0"]) for name in ("Luck", "Title")}

    def advantages(self, roster, other):
        return ["it was planted"]

    def out_of_reach(self, roster, others):
        return ""

    def room(self, roster):
        return 200

    def legal(self, armies):
        return np.ones(len(armies), bool)

    def play(self, matchups):
        return planted_results(matchups, self.worth, self._twist)


def planted_results(matchups, worth, twist=None):
    """Battles that are decided by a worth for each column of the armies, and by luck."""
    a, b = matchups.a, matchups.b
    odds = SLOPE * np.log((a @ worth + 1e-9) / (b @ worth + 1e-9))
    chances = expit(odds + (twist(a, b) if twist else 0))
    seeds, firsts, counts = matchups.runs.T
    rows = np.repeat(np.arange(len(a)), counts)
    numbers = firsts[rows] + np.arange(len(rows)) - (counts.cumsum() - counts)[rows]
    tallies = np.zeros((len(a), len(Tally)), np.int64)
    won = _luck(seeds[rows], numbers) < chances[rows]
    tallies[:, Tally.WINS] = np.bincount(rows, won, len(a))
    tallies[:, Tally.LOSSES] = counts - tallies[:, Tally.WINS]
    tallies[:, [Tally.LOST_B, Tally.LOST_A]] = tallies[:, [Tally.WINS, Tally.LOSSES]] * WHOLE_ARMY
    return Results(tallies, Ledger())


def _luck(seeds, numbers):
    """A uniform number for each battle, from its seed and number alone (SplitMix64)."""
    x = seeds.astype(np.uint64) + numbers.astype(np.uint64) * 0x9E3779B97F4A7C15
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        x = (x ^ x >> shift) * factor
    return (x >> 11) / 2.0**53
