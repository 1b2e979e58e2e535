"""A game whose fair prices are known, because they are what decides its battles."""

from types import SimpleNamespace

import numpy as np
from scipy.special import expit

from analyzer.games.game import Results
from analyzer.games.tally import Tally


class PlantedGame:
    budget, unspent, abilities, scenario = 1000, 0.05, {}, "planted"

    def __init__(self, worth, printed, anchor=None):
        self.worth = np.array(worth, float)
        self.rosters = {
            f"r{n}": SimpleNamespace(
                id=f"r{n}", points=points, models=1, most_copies=30, rated=True, warning=""
            )
            for n, points in enumerate(printed)
        }
        self.yardstick = {r.id: r.points for r in self.rosters.values() if r.points}
        self.ruleset = SimpleNamespace(anchor=anchor)

    def legal(self, armies):
        return np.ones(len(armies), bool)

    def play(self, matchups):
        ratios = (matchups.a @ self.worth + 1e-9) / (matchups.b @ self.worth + 1e-9)
        battles, seed = matchups.runs[:, 2], matchups.runs[0]
        wins = np.random.default_rng(seed).binomial(battles, expit(6 * np.log(ratios)))
        tallies = np.zeros((len(wins), len(Tally)), np.int64)
        tallies[:, Tally.WINS], tallies[:, Tally.LOSSES] = wins, battles - wins
        return Results(tallies, np.zeros(0, np.int64))
