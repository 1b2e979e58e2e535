"""Fair prices: those at which holding any one roster neither helps nor hurts an army.

Armies are drawn at the current prices, fought, and the prices refitted, until they stop moving.
Only the battles fought after that count toward the answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from analyzer.analysis.armies import Indices, Recruiter
from analyzer.analysis.battles import fight, fresh_seeds, scores_of
from analyzer.analysis.fit import Fit, Pairings, fit_prices, points_decide
from analyzer.analysis.rosters import USUAL_PRICE, columns, drawn_rosters, printed_prices
from analyzer.analysis.settings import Run
from analyzer.analysis.verdicts import CHEAPEST, price_table
from analyzer.errors import InputError
from analyzer.games.game import Counts, Game, Numbers
from analyzer.language import _
from analyzer.run.seeds import generator_for

FEWEST_BATTLES = 100  # for each roster; with fewer, the intervals could not be trusted
_SEARCH_ROUNDS = 12
_MEASURING_ROUNDS = 4
_MOST_REFINING_ROUNDS = 60
_PAIRINGS_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class Pricing:
    """A fair price list, and what later questions about it need."""

    game: Game
    run: Run
    size: int  # the battles that were asked for; later questions take their shares of it
    fair: dict[str, float]  # of the rosters that were drawn; none if they could not be priced
    resampled: Numbers  # a row of those prices for each resampling
    slope: float
    slope_error: float
    pairings: Pairings  # behind the answer
    settled: bool
    rounds: int
    battles: int  # in all rounds
    ability_uses: Counts
    failure: str = ""  # why there are no prices

    @property
    def note(self) -> str:
        unsettled = _("the prices did not settle, so the interval may be too narrow")
        return self.failure or unsettled * (not self.settled)

    @cached_property
    def table(self) -> pd.DataFrame:
        resampled = dict(zip(self.fair, self.resampled.T, strict=True))
        return price_table(self.game, self.run, self.fair, resampled, self.note)

    @property
    def budget(self) -> float:
        """What the drawn armies were given. Prices far from the scenario's budget move it."""
        if not self.fair:
            return self.game.budget
        usual = float(np.median(self.pairings.b @ np.array(list(self.fair.values()))))
        return self.game.budget if 0.8 < usual / self.game.budget < 1.2 else float(f"{usual:.2g}")

    def needed(self) -> "Pricing":
        """Itself, for a question that has no answer without prices."""
        if self.failure:
            raise InputError(f"{self.game.name}: there are no fair prices: {self.failure}")
        return self

    def summary(self) -> dict[str, object]:
        return {
            "settled": self.settled,
            "rounds": self.rounds,
            "pricing_battles": 2 * len(self.pairings.scores),
            "budget": self.budget,
            "slope": None if self.failure else self.slope,
        }


def fair_prices(
    game: Game,
    battles: int,
    run: Run,
    start: Numbers | None = None,
    among: Sequence[str] | None = None,
) -> Pricing:
    """`battles` is how many the answer rests on. Finding where to measure takes some more."""
    rosters = drawn_rosters(game) if among is None else among
    search = _Search(game, run, printed_prices(game) if start is None else start, rosters)
    if len(rosters) < 2:
        failure = _("a price needs at least one other rated roster to be measured against")
        nothing = np.zeros((0, 0))
        none = Pairings(nothing, nothing, np.zeros(0))
        return Pricing(
            game, run, battles, {}, nothing, 0, 0, none, True, 0, 0, search.uses, failure
        )
    battles = max(battles, FEWEST_BATTLES * len(rosters))
    settled = search.settle(battles // 2)
    fit, pairings = search.measure(battles // 2)
    decisive = points_decide(pairings, fit.prices)
    return Pricing(
        game=game,
        run=run,
        size=battles,
        fair=dict(zip(rosters, search.prices[search.rated].tolist(), strict=True))
        if decisive
        else {},
        resampled=search.scaled(fit.resampled) if decisive else np.zeros((0, 0)),
        slope=fit.slope,
        slope_error=fit.slope_error,
        pairings=pairings,
        settled=settled or not decisive,
        rounds=search.rounds,
        battles=search.battles,
        ability_uses=search.uses,
        failure=""
        if decisive
        else _(
            "more points win hardly more battles here, as when the sides never meet or "
            "cannot hurt each other"
        ),
    )


def on_scale(game: Game, rosters: Sequence[str], lists: Numbers) -> Numbers:
    """Each row of these rosters' prices, on the ruleset's own scale."""
    anchor = game.ruleset.anchor
    yardstick = (
        {anchor: game.rosters[anchor].points} if anchor and anchor in rosters else game.yardstick
    )
    marks = np.array([yardstick.get(roster) or np.nan for roster in rosters])
    if np.isnan(marks).all():
        marks = np.full(len(marks), USUAL_PRICE)
    return np.asarray(lists / np.nanmedian(lists / marks, axis=1, keepdims=True))


class _Search:
    def __init__(self, game: Game, run: Run, start: Numbers, rosters: Sequence[str]) -> None:
        self._game, self._run, self._rosters = game, run, rosters
        self._generator = generator_for(run.seed, "prices")
        self.rated = columns(game, rosters)
        self.prices, self.rounds, self.battles = start.copy(), 0, 0
        self.uses = np.zeros(len(game.abilities), np.int64)

    def settle(self, pairings: int) -> bool:
        """Move the prices until the moves are within their error, and say if they got there."""
        errors = np.zeros(len(self.rated))
        while self.rounds < _SEARCH_ROUNDS:
            # The first rounds have far to travel, and need no precision.
            share = 32 if self.rounds < 3 else 12
            before, before_errors = self.prices[self.rated], errors
            fit = self._refit(self._play(max(pairings // share, 40 * len(self.rated))))
            errors = self.scaled(fit.resampled).std(axis=0)
            margins = np.hypot(errors, before_errors) + 0.01 * before
            moves = (self.prices[self.rated] - before) / margins
            if self.rounds > 3 and np.mean(moves**2) < 1.5 and np.abs(moves).max() < 4:
                return True
        return False

    def measure(self, pairings: int) -> tuple[Fit, Pairings]:
        played: list[Pairings] = []
        count, sure = -(-pairings // _MEASURING_ROUNDS), None
        for _round in range(_MOST_REFINING_ROUNDS if self._run.precision else _MEASURING_ROUNDS):
            played.append(self._play(count, sure))
            fit = self._refit(pooled := Pairings.pooled(played))
            if self._run.precision:
                count = max(count, len(pooled.scores) // 4)
                sure = self._too_loose(fit, self._run.precision)
                if not len(sure) or not points_decide(pooled, fit.prices):
                    break
        return fit, pooled

    def _too_loose(self, fit: Fit, precision: float) -> Indices:
        """The rosters whose intervals are too wide, each repeated as it needs more battles.

        A nearly worthless roster is held to the precision of one at a fifth of the median price.
        """
        prices = self.prices[self.rated]
        low, high = np.quantile(self.scaled(fit.resampled), (0.025, 0.975), axis=0)
        excess = (high - low) / 2 / np.maximum(prices, np.median(prices) / 5) / precision
        if excess.max() <= 1:
            return self.rated[:0]
        return np.repeat(self.rated, np.ceil(20 * (excess / excess.max()) ** 4).astype(int))

    def _play(self, count: int, sure: Indices | None = None) -> Pairings:
        """Each pairing is played from both seats."""
        self.rounds += 1
        self.battles += 2 * count
        recruiter = Recruiter(self._game, self.prices, self._generator, self._rosters)
        label, parts = f"Pricing, round {self.rounds}", []
        for first in range(0, count, _PAIRINGS_AT_ONCE):
            armies = recruiter.pairings(min(count - first, _PAIRINGS_AT_ONCE), sure)
            seeds = fresh_seeds(self._generator, len(armies[0]))
            results = fight(self._game, armies, seeds, 2, self.prices, self._run, label)
            self.uses += results.ability_uses
            parts.append(Pairings.of(armies, self.rated, scores_of(results.tallies)))
        return Pairings.pooled(parts)

    def _refit(self, pairings: Pairings) -> Fit:
        """Move to the prices that fit."""
        fit = fit_prices(pairings, self.prices[self.rated], self._generator)
        prices = self.scaled(fit.prices[None])[0]
        self.prices[self.rated] = np.maximum(prices, CHEAPEST * np.median(prices))
        return fit

    def scaled(self, lists: Numbers) -> Numbers:
        return on_scale(self._game, self._rosters, lists)
