"""Fair prices: those at which holding any one roster neither helps nor hurts an army.

Armies are drawn at the current prices, fought, and the prices refitted, until they stop moving.
Every battle fought since the prices last clearly moved counts toward the answer.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from analyzer.analysis.battles.armies import Indices, Recruiter
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds, scores_of
from analyzer.analysis.battles.usage import Usage
from analyzer.analysis.pricing.ceilings import Floor, ceilings, floor_of
from analyzer.analysis.pricing.fit import Fit, Pairings, points_decide
from analyzer.analysis.pricing.unknowns import Unknowns
from analyzer.analysis.pricing.upgrades import Worths
from analyzer.analysis.pricing.verdicts import CHEAPEST, price_table
from analyzer.analysis.rosters import drawn_rosters, printed_prices, rows_at_once
from analyzer.analysis.settings import Run, pricing_load
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.run import progress
from analyzer.run.seeds import generator_for
from analyzer.skirmish.ledger import Ledger
from analyzer.skirmish.matchups import Numbers

FEWEST_BATTLES = 100  # for each roster; with fewer, the intervals could not be trusted
_SEARCH_ROUNDS = 12
_MEASURING_ROUNDS = 4
_MOST_REFINING_ROUNDS = 60
_BATTLES_FOR_THE_SLOPE = 4_000  # at the full gap between budgets, these measure it to about 4%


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
    ledger: Ledger  # of all rounds
    usage: Usage  # of the same battles
    failure: str = ""  # why there are no prices
    beyond: Mapping[str, Floor] = field(default_factory=dict)  # those were not drawn
    upgrades: dict[str, float] = field(default_factory=dict)  # what each offer adds, by its id
    upgrades_resampled: Numbers = field(default_factory=lambda: np.zeros((0, 0)))

    @property
    def price_list(self) -> dict[str, float]:
        """The fair prices of the rosters and of their upgrades, as `pairings` counts them."""
        return self.fair | self.upgrades

    @cached_property
    def worths(self) -> Worths:
        return Worths(self.game, self.fair, self.upgrades, self.upgrades_resampled)

    @cached_property
    def upgrades_table(self) -> pd.DataFrame:
        return self.worths.table(self.note)

    @property
    def note(self) -> str:
        """What is to be said beside every price of the list."""
        notes = []
        if self.failure:
            notes.append(self.failure)
        elif not self.settled:
            notes.append(
                _(
                    "the prices did not settle, so the interval is widened by how far they still "
                    "moved"
                )
            )
        notes.append(self.usage.note_on_all())
        return "; ".join(filter(None, notes))

    @cached_property
    def table(self) -> pd.DataFrame:
        resampled = dict(zip(self.fair, self.resampled.T, strict=True))
        unused = {roster: self.usage.note_on(roster) for roster in self.game.rosters}
        return price_table(
            self.game, self.run, self.fair, resampled, self.beyond, self.note, unused
        )

    @property
    def budget(self) -> float:
        """What the drawn armies were given. Prices far from the scenario's budget move it."""
        if not self.fair:
            return self.game.budget
        usual = float(np.median(self.pairings.b @ np.array(list(self.price_list.values()))))
        if 0.8 < usual / self.game.budget < 1.2:
            return self.game.budget
        return float(f"{usual:.2g}")

    def require_prices(self) -> "Pricing":
        """Return this pricing, or raise an `InputError` if it has no prices."""
        if self.failure:
            raise InputError(f"{self.game.name}: there are no fair prices: {self.failure}")
        return self

    def summary(self) -> dict[str, object]:
        return {
            "settled": self.settled,
            "rounds": self.rounds,
            "pricing_battles": len(self.pairings.scores),
            "budget": self.budget,
            "slope": None if self.failure else self.slope,
            **self.usage.stalemates(),
        }


def fair_prices(
    game: Game,
    battles: int,
    run: Run,
    start: Numbers | None = None,
    among: Sequence[str] | None = None,
) -> Pricing:
    """Price the rosters on `battles` battles, besides those that it takes to find the prices.

    A roster that passes its ceiling is set aside, and the rest are priced afresh without it. It
    comes back only if it then loses at the ceiling.
    """
    rosters = drawn_rosters(game) if among is None else among
    if start is None:
        start = printed_prices(game)
    aside: list[str] = []
    bracketed: list[str] = []
    while True:
        rest = [roster for roster in rosters if roster not in aside]
        search = _Search(game, run, start, rest, bracketed)
        pricing = search.pricing(battles)
        if pricing is None:
            aside += search.past_ceiling
            continue
        others = pricing.fair or dict(zip(rest, start[search.rated].tolist(), strict=True))
        floors = {roster: floor_of(game, roster, others, run) for roster in aside}
        beyond = {roster: floor for roster, floor in floors.items() if floor}
        if len(beyond) == len(aside):
            return replace(pricing, beyond=beyond)
        bracketed += [roster for roster in aside if roster not in beyond]
        aside = list(beyond)


class _Search:
    """Rounds of drawing, fighting and refitting, for one set of rosters."""

    def __init__(
        self, game: Game, run: Run, start: Numbers, rosters: Sequence[str], bracketed: Sequence[str]
    ) -> None:
        self._game = game
        self._run = run
        self._rosters = rosters
        self._bracketed = bracketed  # these lost at their ceilings, so no ceiling holds them
        self._generator = generator_for(run.seed, "prices")
        self._unknowns = Unknowns(game, rosters)
        self._listed = self._unknowns.places  # the columns of the rosters, and of their offers
        self.rated = self._listed[: len(rosters)]
        self._load = pricing_load(len(rosters), len(self._listed) - len(rosters))
        self.prices = start.copy()
        self.rounds = 0
        self.battles = 0
        self.ledger = Ledger()
        self.usage = Usage(game)
        self._history: list[Numbers] = []  # the prices after each round
        self._counted: list[Pairings] = []  # the rounds since the prices last clearly moved
        self.past_ceiling: list[str] = []  # those that the last fit put past their ceilings
        self._move_to(self.prices[self._listed])

    def pricing(self, battles: int) -> Pricing | None:
        """The finished pricing, or None if some rosters end up in `past_ceiling`."""
        if len(self.rated) < 2:
            return self._without_prices(
                battles, _("a price needs at least one other rated roster to be measured against")
            )
        battles = max(battles, FEWEST_BATTLES * self._load)
        settled = self.settle(battles)
        if self.past_ceiling and self.rounds:
            return None
        fit, pairings = self.measure(battles)
        if self.past_ceiling:
            return None
        resampled = self._unknowns.scaled(fit.resampled)
        if not settled:
            resampled = self._widened(resampled)
        count = len(self.rated)
        prices = list(zip(self._unknowns.ids, self.prices[self._listed].tolist(), strict=True))
        pricing = Pricing(
            game=self._game,
            run=self._run,
            size=battles,
            fair=dict(prices[:count]),
            resampled=resampled[:, :count],
            upgrades=dict(prices[count:]),
            upgrades_resampled=resampled[:, count:],
            slope=fit.slope,
            slope_error=fit.slope_error,
            pairings=pairings,
            settled=settled,
            rounds=self.rounds,
            battles=self.battles,
            ledger=self.ledger,
            usage=self.usage,
        )
        if points_decide(pairings, fit.prices):
            return pricing
        failure = _(
            "more points win hardly more battles here, as when the sides never meet or "
            "cannot hurt each other"
        )
        nothing = np.zeros((0, 0))
        pricing = replace(
            pricing, fair={}, resampled=nothing, upgrades={}, upgrades_resampled=nothing
        )
        return replace(pricing, settled=True, failure=failure)

    def _without_prices(self, battles: int, failure: str) -> Pricing:
        """The pricing of a game in which no battle could be fought."""
        nothing = np.zeros((0, 0))
        return Pricing(
            game=self._game,
            run=self._run,
            size=battles,
            fair={},
            resampled=nothing,
            slope=0,
            slope_error=0,
            pairings=Pairings(nothing, nothing, np.zeros(0)),
            settled=True,
            rounds=0,
            battles=0,
            ledger=self.ledger,
            usage=self.usage,
            failure=failure,
        )

    def settle(self, battles: int) -> bool:
        """Move the prices until the moves are within their error, and say if they got there."""
        errors = np.zeros(len(self._listed))
        while self.rounds < _SEARCH_ROUNDS:
            # The first rounds may have far to travel, and need no precision.
            share = 32 if self.rounds < 3 and not self._counted else 12
            before = self.prices[self._listed]
            before_errors = errors
            were_over = set(self.past_ceiling) if self.rounds else set()
            played = self._play(max(battles // share, 40 * self._load))
            fit = self._refit(played)
            if were_over.intersection(self.past_ceiling):  # twice running, so it is no overshoot
                return False
            errors = self._unknowns.scaled(fit.resampled).std(axis=0)
            margins = np.hypot(errors, before_errors) + 0.01 * before[self._unknowns.buyers]
            moves = (self.prices[self._listed] - before) / margins
            is_steady = np.mean(moves**2) < 1.5 and np.abs(moves).max() < 4
            if not is_steady:
                self._counted = []
                continue
            self._counted.append(played)
            if len(self._counted) > 1 or self.rounds > 3:
                return True
        return False

    def measure(self, battles: int) -> tuple[Fit, Pairings]:
        """Fight the rounds that the answer rests on. Returns their fit and their pairings."""
        played = list(self._counted)
        required = None
        left = max(battles - sum(len(part.scores) for part in played), battles // 2)
        count = math.ceil(left / _MEASURING_ROUNDS)
        # An even battle tells most about the prices, and an uneven one about the slope.
        for_the_slope = max(_BATTLES_FOR_THE_SLOPE - (battles - left), 0)
        gap = float(np.clip(np.sqrt(for_the_slope / left), 0.25, 1))
        rounds = _MOST_REFINING_ROUNDS if self._run.precision else _MEASURING_ROUNDS
        for _round in range(rounds):
            played.append(self._play(count, required, gap))
            pooled = Pairings.pooled(played)
            fit = self._refit(pooled)
            if self._run.precision:
                count = max(count, len(pooled.scores) // 4)
                required = self._too_loose(fit, self._run.precision)
                if not len(required) or not points_decide(pooled, fit.prices):
                    break
        return fit, pooled

    def _widened(self, resampled: Numbers) -> Numbers:
        """The resamplings, widened by how far the prices still moved in the last rounds."""
        unknowns = self._unknowns
        late = np.log(
            unknowns.whole(np.array(self._history[-_SEARCH_ROUNDS // 2 - _MEASURING_ROUNDS :]))
        )
        moves = late - late.mean(axis=0)
        draws = self._generator.standard_normal((len(resampled), len(moves)))
        factors = np.exp(draws @ moves / np.sqrt(max(len(moves) - 1, 1)))
        return unknowns.added(unknowns.whole(resampled) * factors)

    def _too_loose(self, fit: Fit, precision: float) -> Indices:
        """The rosters whose intervals are too wide, each repeated as it needs more battles.

        A nearly worthless roster is held to the precision of one at a fifth of the median price,
        and an upgrade to that of its roster.
        """
        prices = self.prices[self.rated]
        buyers = self._unknowns.buyers
        low, high = np.quantile(self._unknowns.scaled(fit.resampled), (0.025, 0.975), axis=0)
        excess = np.zeros(len(prices))
        np.maximum.at(excess, buyers, (high - low) / 2)
        excess /= np.maximum(prices, np.median(prices) / 5) * precision
        if excess.max() <= 1:
            return self.rated[:0]
        return np.repeat(self.rated, np.ceil(20 * (excess / excess.max()) ** 4).astype(int))

    def _play(self, count: int, required: Indices | None = None, gap: float = 1) -> Pairings:
        """Fight one round of `count` pairings at the current prices."""
        self.rounds += 1
        self.battles += count
        recruiter = Recruiter(self._game, self.prices, self._generator, self._unknowns.ids)
        label = f"Pricing, round {self.rounds}"
        parts = []
        for first in range(0, count, rows_at_once(self._game)):
            armies = recruiter.pairings(min(count - first, rows_at_once(self._game)), required, gap)
            seeds = fresh_seeds(self._generator, len(armies[0]))
            results = fight_once(self._game, armies, seeds, self.prices, self._run, label)
            self.ledger.update(results.ledger)
            self.usage.add(results.ledger, results.tallies)
            parts.append(Pairings.of(armies, self._listed, scores_of(results.tallies)))
        return Pairings.pooled(parts)

    def _refit(self, pairings: Pairings) -> Fit:
        """Fit prices to these pairings, and make them the current ones."""
        fit = self._unknowns.fit(pairings, self.prices[self._listed], self._generator)
        self._move_to(self._unknowns.scaled(fit.prices[None])[0])
        self._history.append(self.prices[self._listed])
        progress.listener().prices(lambda: self._rough_table(fit))
        return fit

    def _rough_table(self, fit: Fit) -> pd.DataFrame:
        fair = dict(zip(self._rosters, self.prices[self.rated].tolist(), strict=True))
        resampled = dict(zip(self._rosters, self._unknowns.scaled(fit.resampled).T, strict=False))
        return price_table(self._game, self._run, fair, resampled, {}, "", {})

    def _move_to(self, price_list: Numbers) -> None:
        """Make these the current prices, with rosters between the cheapest and their ceilings."""
        self.prices[self._listed] = price_list
        prices = self.prices[self.rated]
        listed = dict(zip(self._rosters, prices.tolist(), strict=True))
        highest = np.where(
            np.isin(self._rosters, self._bracketed), np.inf, ceilings(self._game, listed)
        )
        self.past_ceiling = [self._rosters[n] for n in np.flatnonzero(prices > highest).tolist()]
        prices = np.minimum(prices, highest)
        self.prices[self.rated] = np.maximum(prices, CHEAPEST * np.median(prices))
        unknowns = self._unknowns  # no upgrade may give back all of its roster's price
        self.prices[self._listed] = unknowns.added(unknowns.whole(self.prices[self._listed]))
