"""The mix of armies that no army found can beat, and the rosters that have no place near it.

A pool of armies fights itself, a linear programme gives the best mix, and whatever beats that mix
joins the pool (the double oracle method).
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.optimize import linprog

from analyzer.analysis.battles.armies import Indices
from analyzer.analysis.battles.fighting import fight, fresh_seeds, scores_of
from analyzer.analysis.intervals import score_interval
from analyzer.analysis.proof.breeding import Breeder
from analyzer.analysis.proof.scouting import Scout
from analyzer.analysis.rosters import army_name
from analyzer.analysis.settings import Run
from analyzer.games.game import Game
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.skirmish.matchups import Armies, Numbers

NEVER = "never worth taking"
_ROUNDS, _FIRST_POOL, _JOINING = 5, 16, 4
_RESAMPLES = 200
_TOGETHER = 40  # rosters whose best armies are looked for with one model
_ROUNDS_A_ROSTER, _BRED_A_ROSTER, _TRIED_A_ROSTER = 6, 60, 4
_NEVER_ABOVE = 0.45  # the score that a roster's best army must clearly fail to reach


@dataclass(frozen=True)
class Equilibrium:
    armies: Result  # the mix itself
    rosters: Result  # how the best army with each roster does against the mix


def best_mix(scores: Numbers) -> Numbers:
    """The weights on the rows that make the worst score against any column highest."""
    count = len(scores)
    solution = linprog(
        c=np.append(np.zeros(count), -1),
        A_ub=np.column_stack((-scores.T, np.ones(count))),
        b_ub=np.zeros(count),
        A_eq=[np.append(np.ones(count), 0)],
        b_eq=[1],
    )
    weights = np.maximum(solution.x[:count], 0)
    return np.asarray(weights / weights.sum())


def find_equilibrium(
    game: Game, prices: Mapping[str, float], battles: int, run: Run
) -> Equilibrium:
    breeder = Breeder(game, prices, run, "Solving for the best mix of armies")
    largest = _FIRST_POOL + _ROUNDS * _JOINING
    pool = _ArmyPool(breeder, max(battles // 6 // (largest * (largest - 1)), 1) * 2)
    scout = Scout(breeder, breeder.at_random)
    scout.search(breeder.legal_at_random(16), battles // 12, 4, None)
    pool.add(scout.best(_FIRST_POOL))
    for _ in range(_ROUNDS):
        scout = Scout(breeder, pool.draw)
        scout.search(pool.armies, battles // 3 // _ROUNDS, 3, None)
        pool.add(scout.best(_JOINING))
    return Equilibrium(pool.table(), _rosters(breeder, pool, battles * 5 // 12))


class _ArmyPool:
    """Armies that have all fought each other, and their weights in the best mix."""

    def __init__(self, breeder: Breeder, battles: int) -> None:
        self._breeder = breeder
        self._battles = battles  # for each pair of armies
        self.armies: Armies = np.zeros((0, len(breeder.prices)), np.int32)
        self._scores = np.zeros((0, 0))
        self.weights = np.zeros(0)

    def add(self, armies: Armies) -> None:
        """Let in those of these armies that are new, fight their pairs, and solve for the mix."""
        breeder = self._breeder
        known = len(self.armies)
        fresh = [a for a in np.unique(armies, axis=0) if not (self.armies == a).all(axis=1).any()]
        self.armies = np.array([*self.armies, *fresh])
        self._scores = np.pad(self._scores, (0, len(fresh)), constant_values=0.5)
        rows, columns = np.tril_indices(len(self.armies), -1)
        rows, columns = rows[rows >= known], columns[rows >= known]
        pairs = self.armies[rows], self.armies[columns]
        seeds = fresh_seeds(breeder.generator, len(rows))
        label = "Fighting the best armies"
        results = fight(
            breeder.game, pairs, seeds, self._battles, breeder.prices, breeder.run, label
        )
        self._scores[rows, columns] = scores_of(results.tallies)
        self._scores[columns, rows] = 1 - self._scores[rows, columns]
        self.weights = best_mix(self._scores)

    def mix(self) -> Armies:
        return np.asarray(self.armies[self.weights > 1e-6])

    def draw(self, count: int) -> Armies:
        return self._breeder.generator.choice(self.armies, count, p=self.weights)

    def table(self) -> Result:
        """The armies of the mix. Their intervals come from solving again with scores redrawn."""
        redraw = partial(self._breeder.generator.binomial, self._battles, self._scores)
        halves = (np.tril(redraw() / self._battles - 0.5, -1) for _ in range(_RESAMPLES))
        low, high = np.quantile([best_mix(0.5 + h - h.T) for h in halves], (0.025, 0.975), axis=0)
        table = pd.DataFrame(
            {
                "army": [army_name(self._breeder.game, army) for army in self.armies],
                "weight": self.weights,
                "low": np.minimum(low, self.weights),
                "high": np.maximum(high, self.weights),
            }
        )
        table = table[table.weight > 1e-6].sort_values("weight", ascending=False, ignore_index=True)
        return Result(kinds.EQUILIBRIUM_ARMIES, table)


def _rosters(breeder: Breeder, pool: _ArmyPool, battles: int) -> Result:
    """For each roster, the best army found that holds it, and its score against the mix."""
    rated = breeder.recruiter.rated
    ids = list(breeder.game.rosters)
    per_roster = battles // len(rated)
    rows: list[dict[str, object]] = []
    for rosters in np.array_split(rated, math.ceil(len(rated) / _TOGETHER)):
        scout = _scouted(breeder, pool, rosters, per_roster * len(rosters) * 2 // 3)
        for n in rosters:
            best = scout.best(1, np.array([n]))
            if not len(best):
                rows.append({"roster": ids[n], "verdict": "no legal army found"})
                continue
            scores = breeder.scores(best, pool.draw, max(per_roster // 3, 40))[0]
            score, low, high = score_interval(scores)
            if pool.mix()[:, n].any():
                verdict = "in the mix"
            elif high < _NEVER_ABOVE:
                verdict = NEVER
            elif score >= _NEVER_ABOVE:
                verdict = "playable"
            else:
                verdict = "unclear"
            rows.append(
                {
                    "roster": ids[n],
                    "score": score,
                    "low": low,
                    "high": high,
                    "battles": len(scores),
                    "verdict": verdict,
                    "army": army_name(breeder.game, best[0]),
                }
            )
    columns = ["roster", "score", "low", "high", "battles", "verdict", "army"]
    return Result(kinds.EQUILIBRIUM, pd.DataFrame(rows, columns=columns))


def _scouted(breeder: Breeder, pool: _ArmyPool, rosters: Indices, battles: int) -> Scout:
    """A scout that has tried the most promising armies for each of these rosters."""
    scout = Scout(breeder, pool.draw)
    share = battles // (_ROUNDS_A_ROSTER + 1)
    first = breeder.with_more(pool.mix(), np.repeat(rosters, _TRIED_A_ROSTER), 0)
    scout.try_out(np.concatenate((pool.armies, first)), share)
    for _ in range(_ROUNDS_A_ROSTER):
        parents = np.concatenate([scout.best(2, np.array([n])) for n in rosters] + [pool.mix()])
        bred = breeder.with_more(parents, np.repeat(rosters, _BRED_A_ROSTER), 0.3)
        ranked = scout.most_promising(np.concatenate((parents, bred)))
        chosen = [ranked[ranked[:, n] > 0][:_TRIED_A_ROSTER] for n in rosters]
        scout.try_out(np.concatenate([*chosen, ranked[:1]]), share)
    return scout
