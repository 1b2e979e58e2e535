"""Mending a whole ruleset: stats where a price is to be kept, then prices, then exploits.

Every step depends only on the seed and on the steps before it. So a run that was stopped finds its
battles in the store, and is soon back where it was.
"""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from analyzer.analysis.advice.levers import variant_or_none
from analyzer.analysis.advice.tune import Tuner
from analyzer.analysis.armies import Recruiter
from analyzer.analysis.battles import Meter, metering
from analyzer.analysis.prices import Pricing, fair_prices
from analyzer.analysis.proof.equilibrium import NEVER, equilibrium
from analyzer.analysis.proof.exploit import strongest
from analyzer.analysis.rebalancing.exploits import Exploits
from analyzer.analysis.rebalancing.locks import Locks
from analyzer.analysis.rosters import columns, drawn_rosters, price_vector, printed_prices
from analyzer.analysis.scale import middle_half
from analyzer.analysis.verdicts import rounded
from analyzer.games.game import Game
from analyzer.ruleset.typed import numeral
from analyzer.run import progress
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Armies

_BEFORE_THE_CHECK = 12  # pricings' battles. With the check, a rebalance then stays under 15
_AIM_SCORE, _LIMIT_PAST = 0.63, 0.68  # of the strongest army against the field
_NEAR_ENOUGH = 0.015  # a printed price that is this near to its aim stays
_RETUNED_PAST = 0.04
_LEAST_NUDGE, _MOST_NUDGE = -0.075, 0.125  # in log: how far from fair a price may be put
_KEPT_NUDGES = (0.01, 0.10)
_HUNTS = (6, 11, 10)  # in each round
_LIMITS_A_HUNT = 2


@dataclass(frozen=True)
class Check:
    """Of the finished ruleset, on seeds that the mending never used."""

    pricing: Pricing
    strongest: pd.DataFrame
    rosters: pd.DataFrame  # how the best army with each does against the best mix


@dataclass(frozen=True)
class Rebalanced:
    game: Game
    changes: list[str]  # as for `--set`
    check: Check
    battles: int


def rebalance(pricing: Pricing, kept: Collection[str], locks: Locks) -> Rebalanced:
    """`kept` rosters keep their prices, and have their stats changed instead."""
    with metering() as meter, progress.task("Rebalancing", sum(_HUNTS) + 4) as advance:
        mender = _Mender(pricing.needed(), kept, locks, meter)
        for _step in mender.steps():
            advance(1)
        game, changes = mender.game, mender.changes()
        check = _checked(game, pricing, mender.suspects())
    return Rebalanced(game, changes, check, pricing.battles + meter.battles)


def _printed(game: Game, among: Collection[str]) -> dict[str, float]:
    return {roster: points for roster in among if (points := game.rosters[roster].points)}


def _on_the_scale_of(known: Mapping[str, float], pricing: Pricing) -> Pricing:
    """Or each rise that closed an exploit would lift the whole list again."""
    ratios = [[price / known[roster] for roster, price in pricing.fair.items() if roster in known]]
    if pricing.game.ruleset.anchor or not ratios[0]:
        return pricing
    factor = float(middle_half(np.array(ratios))[0, 0])
    fair = {roster: price / factor for roster, price in pricing.fair.items()}
    return replace(pricing, fair=fair, resampled=pricing.resampled / factor)


def _checked(game: Game, first: Pricing, suspects: Armies) -> Check:
    """Its search also starts from the `suspects`, so that no known exploit is overlooked."""
    run, size = replace(first.run, seed=seed_for(first.run.seed, "check") % 10**6), first.size
    prices = _printed(game, drawn_rosters(game))
    return Check(
        fair_prices(game, size, run),
        strongest(game, prices, size // 2, run, suspects=suspects),
        equilibrium(game, prices, size // 2, run).rosters,
    )


class _Mender:
    def __init__(self, pricing: Pricing, kept: Collection[str], locks: Locks, meter: Meter) -> None:
        self._first = self._pricing = pricing
        self._start = self.game = pricing.game.rewritten([])
        self._locks, self._meter, self._size = locks, meter, pricing.size
        rosters = [self.game.rosters[roster] for roster in drawn_rosters(self.game)]
        # A price that also pays for rules which are not played cannot be judged, and so stays.
        judged = [r.id for r in rosters if not (r.unplayed and r.points)]
        self._kept = [r for r in judged if r in kept or locks.forbid([f"rosters.{r}.points=1"])]
        fixed = {*self._kept, self.game.ruleset.anchor}  # the anchor's price is the scale
        self._free = [roster for roster in judged if roster not in fixed]
        table = pricing.table.set_index("roster")
        self._margins = (table.high / table.fair - 1).dropna().to_dict()
        self._prices: dict[str, float] = {}
        self._stats: dict[str, tuple[str, ...]] = {}
        self._limits: dict[str, int] = {}
        # A kept roster is hunted as if it were dearer, and then gets stats that do the same.
        self._kept_nudges: dict[str, float] = {}
        self._is_last_round = False
        self._dearest: dict[str, float] = {}  # nudges, of those that no good army would take
        self._tuners: dict[str, Tuner] = {}
        self._retuned: set[str] = set()  # since the last pricing
        self._exploits = Exploits(self.game)
        self._tries = 0

    def changes(self) -> list[str]:
        # Where a formula sets the price, new stats would move it.
        prices = self._prices | _printed(self._start, [r for r in self._stats if self._stats[r]])
        return [
            *(change for changes in self._stats.values() for change in changes),
            *(f"rosters.{roster}.points={numeral(price)}" for roster, price in prices.items()),
            *(f"rosters.{roster}.limit={limit}" for roster, limit in self._limits.items()),
        ]

    def suspects(self) -> Armies:
        return self._exploits.suspects(printed_prices(self.game))

    def steps(self) -> Iterator[None]:
        self._reprice()
        for _pass in range(2):  # the first changes what each is measured against
            if self._tune():
                self._measure()
            yield
        for number, hunts in enumerate(_HUNTS[:-1]):
            limits = dict(self._limits)
            yield from self._hunt(hunts)
            if self._tune() or self._limits != limits:
                self._measure()
            if number:
                self._tempt()
        self._ease_off()
        self._is_last_round = True
        self._reprice()
        yield from self._hunt(_HUNTS[-1])

    def _hunt(self, most: int) -> Iterator[None]:
        for hunt in range(most):
            if not self._close_exploits(again=hunt % 2 == 1):
                return
            yield

    def _can_afford(self, pricings: float) -> bool:
        return self._meter.battles + pricings * self._size <= (_BEFORE_THE_CHECK - 1) * self._size

    def _fresh(self) -> Pricing:
        """The latest pricing, with dice of its own for the next question."""
        self._tries += 1
        seed = seed_for(self._first.run.seed, "rebalance", self._tries)
        return replace(self._pricing, run=replace(self._first.run, seed=seed, precision=None))

    def _apply(self) -> None:
        self.game = self._start.rewritten(self.changes())

    def _measure(self) -> None:
        known, run = self._pricing.fair, self._fresh().run
        start = price_vector(self.game, {r: known[r] for r in self._free if r in known})
        if (again := fair_prices(self.game, self._size * 2 // 3, run, start)).fair:
            self._pricing = _on_the_scale_of(known, again)
        for roster in self._retuned & known.keys() & self._pricing.fair.keys():
            factor = self._pricing.fair[roster] / known[roster]
            self._exploits.revalue(columns(self.game, [roster])[0], factor)
        self._reprice()

    def _reprice(self) -> None:
        fair = self._pricing.fair
        bounds = {r: self._bounds_of(r) for r in self._free if r in fair}
        tried = [r for r in self._kept if r in self._kept_nudges or self._is_in_hand(r)]
        tried = [r for r in tried if r in fair and not self._is_last_round]
        nudges = self._exploits.nudges(self.game, fair, bounds | dict.fromkeys(tried, _KEPT_NUDGES))
        self._kept_nudges = {roster: nudges[roster] for roster in tried}
        for roster in self._free:
            printed = self._start.rosters[roster].points or 0
            if floor := self._pricing.beyond.get(roster):
                aim = max(floor.price, printed)
            else:
                aim = fair[roster] * math.exp(nudges[roster])
                least, most = fair[roster] * np.exp(bounds[roster])
                if not least * (1 - _NEAR_ENOUGH) <= rounded(aim) <= most * (1 + _NEAR_ENOUGH):
                    aim = (aim + (least + most) / 2) / 2  # at a low price, a point is a large step
            self._prices.pop(roster, None)
            if aim and abs(aim - printed) > _NEAR_ENOUGH * aim:
                self._prices[roster] = rounded(aim)
        self._apply()

    def _bounds_of(self, roster: str) -> tuple[float, float]:
        """The less sure its fair price is, the nearer to that it must stay."""
        margin = self._margins.get(roster, 0)
        least, most = min(_LEAST_NUDGE + margin, -0.01), max(_MOST_NUDGE - margin, 0.02)
        most = min(most, self._dearest.get(roster, most))
        return min(least, most), most

    def _is_in_hand(self, roster: str) -> bool:
        """Whether a kept roster's worth is near enough to its price to be nudged."""
        points, fair = self._start.rosters[roster].points, self._pricing.fair.get(roster)
        return bool(points and fair and -2 * _RETUNED_PAST < math.log(points / fair) < 0.15)

    def _hunted_prices(self) -> dict[str, float]:
        fair = self._pricing.fair
        trials = {r: fair[r] * math.exp(nudge) for r, nudge in self._kept_nudges.items()}
        return _printed(self.game, fair) | trials

    def _tune(self) -> bool:
        """Whether any roster's stats changed."""
        self._retuned = set()
        for roster in self._kept:
            points, before = self._start.rosters[roster].points, self._stats.get(roster, ())
            if not points or not self._can_afford(1):
                continue
            worth, aim = self._pricing.fair.get(roster, math.inf), self._aim_of(roster)
            if abs(math.log(worth / aim)) <= _RETUNED_PAST:
                continue
            if (changes := self._stats_for(roster, worth, aim)) != before:
                self._stats[roster] = changes
                self._retuned.add(roster)
        self._apply()
        return bool(self._retuned)

    def _ease_off(self) -> None:
        """Take back some of any fix that went too far. No battles are left to measure it again."""
        for roster, worth in self._pricing.fair.items():
            if roster in self._tuners and worth > (aim := self._aim_of(roster)) * (
                1 + _RETUNED_PAST
            ):
                self._stats[roster] = self._stats_for(roster, worth, aim)
                self._exploits.revalue(columns(self.game, [roster])[0], aim / worth)

    def _aim_of(self, roster: str) -> float:
        """What a kept roster should be worth."""
        points = self._start.rosters[roster].points or 0
        return points / math.exp(self._kept_nudges.get(roster, 0))

    def _stats_for(self, roster: str, worth: float, aim: float) -> tuple[str, ...]:
        """Once a fix is chosen, the roster only gets more or less of it."""
        if roster in self._tuners:
            before = self._stats.get(roster, ())
            changes = self._tuners[roster].adjusted(before, min(worth, 2 * aim), aim)
            return changes if variant_or_none(self.game, changes) else before
        game = self.game.variant([f"rosters.{roster}.points={numeral(round(aim, 2))}"])
        battles = self._size // max(20, 4 * len(self._kept))
        self._tuners[roster] = Tuner(self._fresh(), game, roster, battles, self._locks.forbid)
        return self._tuners[roster].fixes(self._fresh(), game, 1)[0].changes

    def _close_exploits(self, again: bool) -> bool:
        """Whether there were any. Fair prices close what they can, and limits the rest."""
        if not self._can_afford(0.3):
            return False
        prices, run = self._hunted_prices(), self._fresh().run
        slope, battles = self._pricing.slope, self._size // 4
        best = self._exploits.hunt(self.game, prices, slope, battles, run, again)
        if best <= _AIM_SCORE:
            return False
        self._reprice()
        for _limit in range(_LIMITS_A_HUNT):
            if self._limit():
                self._reprice()
        return True

    def _limit(self) -> bool:
        """Halve the copies of what the strong armies mass most, if prices leave them too strong."""
        prices, ids = price_vector(self.game, self._hunted_prices()), list(self.game.rosters)
        if self._exploits.scores(prices).max() <= _LIMIT_PAST:
            return False
        for n, copies in self._exploits.massed(prices):
            change, limit = f"rosters.{ids[n]}.limit", copies // 2
            is_locked = self._locks.forbid([f"{change}=1"])
            if not is_locked and self._budget([f"{change}={limit}"]) >= self._budget([]):
                self._limits[ids[n]] = limit
                self._exploits.outlaw(n, limit, prices, _AIM_SCORE)
                return True
        return False

    def _budget(self, changes: list[str]) -> float:
        """Too many limits would leave armies unable to spend their points."""
        game = self.game.variant(changes)
        return Recruiter(game, printed_prices(game), np.random.default_rng(0)).budget

    def _tempt(self) -> None:
        """Cut the price of each roster that no good army would take."""
        if not self._can_afford(0.5):
            return
        prices = self._hunted_prices()
        table = equilibrium(self.game, prices, self._size // 2, self._fresh().run).rosters
        weak = [r for r in table.roster[table.verdict == NEVER] if r in self._free]
        for roster in weak:
            nudge = math.log(prices[roster] / self._pricing.fair[roster])
            self._dearest[roster] = max(nudge - 0.04, _LEAST_NUDGE - 0.02)
        self._reprice()
