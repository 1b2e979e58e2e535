"""Fair prices: those at which holding any one roster neither helps nor hurts an army.

Armies are drawn at the current prices, fought, and the prices refitted, until they stop moving.
Only the battles fought after that count toward the answer.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from analyzer.analysis.armies import Recruiter
from analyzer.analysis.battles import fight
from analyzer.analysis.fit import Fit, Pairings, fit_prices
from analyzer.analysis.rosters import USUAL_PRICE, printed_prices
from analyzer.analysis.settings import Run
from analyzer.games.game import Counts, Game, Numbers, RosterInfo
from analyzer.games.tally import Tally
from analyzer.run.seeds import generator_for

BAND = 0.10  # a price within this of the printed one is fair
FEWEST_BATTLES = 100  # for each roster; with fewer, the intervals could not be trusted
_SEARCH_ROUNDS = 12
_MEASURING_ROUNDS = 4
_PAIRINGS_AT_ONCE = 20_000
_CHEAPEST = 0.002  # of the median price: a useless roster's would fall for ever


@dataclass(frozen=True)
class Pricing:
    table: pd.DataFrame
    settled: bool
    rounds: int
    battles: int  # in all rounds
    measured_battles: int  # behind the answer
    budget: float
    slope: float
    ability_uses: Counts

    def summary(self) -> dict[str, object]:
        return {
            "settled": self.settled,
            "rounds": self.rounds,
            "pricing_battles": self.measured_battles,
            "budget": self.budget,
            "slope": None if np.isnan(self.slope) else self.slope,
        }


def fair_prices(game: Game, battles: int, run: Run, start: Numbers | None = None) -> Pricing:
    """`battles` is how many the answer rests on. Finding where to measure takes some more."""
    search = _Search(game, run, printed_prices(game) if start is None else start)
    rated = len(search.rated)
    if rated < 2:
        table = _table(game, search.prices, np.full((2, len(search.prices)), np.nan), True, run)
        return Pricing(table, True, 0, 0, 0, game.budget, np.nan, search.uses)
    pairings = max(battles, FEWEST_BATTLES * rated) // 2
    settled, errors = False, np.zeros(rated)
    while not settled and search.rounds < _SEARCH_ROUNDS:
        # The first rounds have far to travel, and need no precision.
        share = 32 if search.rounds < 3 else 12
        before, before_errors = search.prices[search.rated], errors
        errors = search.refit(search.play(max(pairings // share, 40 * rated)))[1]
        moves = (search.prices[search.rated] - before) / (
            np.hypot(errors, before_errors) + 0.01 * before
        )
        settled = search.rounds > 3 and bool(np.mean(moves**2) < 1.5 and np.abs(moves).max() < 4)
    played = []
    for _ in range(_MEASURING_ROUNDS):
        played.append(search.play(-(-pairings // _MEASURING_ROUNDS)))
        fit = search.refit(Pairings.pooled(played))[0]
    bounds = np.full((2, len(search.prices)), np.nan)
    bounds[:, search.rated] = np.quantile(search.scaled(fit.resampled), (0.025, 0.975), axis=0)
    return Pricing(
        table=_table(game, search.prices, bounds, settled, run),
        settled=settled,
        rounds=search.rounds,
        battles=search.battles,
        measured_battles=2 * sum(len(part.scores) for part in played),
        budget=Recruiter(game, search.prices, search.generator).budget,
        slope=fit.slope,
        ability_uses=search.uses,
    )


class _Search:
    def __init__(self, game: Game, run: Run, start: Numbers) -> None:
        self._game, self._run = game, run
        self.generator = generator_for(run.seed, "prices")
        self.rated = np.flatnonzero([roster.rated for roster in game.rosters.values()])
        self.prices, self.rounds, self.battles = start.copy(), 0, 0
        self.uses = np.zeros(len(game.abilities), np.int64)

    def play(self, count: int) -> Pairings:
        """Each pairing is played from both seats."""
        self.rounds += 1
        self.battles += 2 * count
        recruiter, parts = Recruiter(self._game, self.prices, self.generator), []
        for first in range(0, count, _PAIRINGS_AT_ONCE):
            a, b = recruiter.pairings(min(count - first, _PAIRINGS_AT_ONCE))
            seeds = self.generator.integers(2**63 - 1, size=len(a))
            label = f"Pricing, round {self.rounds}"
            results = fight(self._game, (a, b), seeds, 2, self.prices, self._run, label)
            self.uses += results.ability_uses
            scores = (results.tallies[:, Tally.WINS] + results.tallies[:, Tally.DRAWS] / 2) / 2
            sides = (sparse.csr_matrix(side[:, self.rated], dtype=float) for side in (a, b))
            parts.append(Pairings(next(sides), next(sides), scores))
        return Pairings.pooled(parts)

    def refit(self, pairings: Pairings) -> tuple[Fit, Numbers]:
        """Move to the prices that fit, and return the fit with their standard errors."""
        fit = fit_prices(pairings, self.prices[self.rated], self.generator)
        prices = self.scaled(fit.prices[None])[0]
        self.prices[self.rated] = np.maximum(prices, _CHEAPEST * np.median(prices))
        return fit, self.scaled(fit.resampled).std(axis=0)

    def scaled(self, lists: Numbers) -> Numbers:
        """Each row of prices, on the ruleset's own scale."""
        game, anchor = self._game, self._game.ruleset.anchor
        yardstick = {anchor: game.rosters[anchor].points} if anchor else game.yardstick
        marks = np.array([yardstick.get(roster) or np.nan for roster in game.rosters])[self.rated]
        if np.isnan(marks).all():
            marks = np.full(len(marks), USUAL_PRICE)
        return np.asarray(lists / np.nanmedian(lists / marks, axis=1, keepdims=True))


def verdict(roster: RosterInfo, low: float, high: float) -> str:
    if not roster.rated:
        return "not-rated"
    if roster.points is None:
        return "unpriced"
    cheapest, dearest = roster.points * (1 - BAND), roster.points * (1 + BAND)
    if low > dearest:
        return "underpriced"
    if high < cheapest:
        return "overpriced"
    return "fair" if cheapest <= low and high <= dearest else "unclear"


def _table(game: Game, prices: Numbers, bounds: Numbers, settled: bool, run: Run) -> pd.DataFrame:
    rows = []
    for roster, fair, low, high in zip(game.rosters.values(), prices, *bounds, strict=True):
        notes = [roster.warning] if roster.rated else list(roster.notes)
        if roster.rated and np.isnan(low):
            notes.append("a price needs at least one other rated roster to be measured against")
        if roster.rated and not settled:
            notes.append("the prices did not settle, so the interval may be too narrow")
        rows.append(
            {
                "roster": roster.id,
                "points": roster.points or np.nan,
                "fair": fair if roster.rated else np.nan,
                "low": np.minimum(low, fair),
                "high": np.maximum(high, fair),
                "verdict": verdict(roster, np.minimum(low, fair), np.maximum(high, fair)),
                "scenario": game.scenario,
                "tactics": run.tactics[0],
                "note": "; ".join(filter(None, notes)),
            }
        )
    return pd.DataFrame(rows)
