"""Mending a whole ruleset: stats where a price is to be kept, then prices, then exploits.

Every step depends only on the seed and on the steps before it. So a run that was stopped finds its
battles in the store, and is soon back where it was.
"""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from analyzer.analysis.advice.tune import Tuner
from analyzer.analysis.battles import Meter, metering
from analyzer.analysis.prices import Pricing, fair_prices
from analyzer.analysis.proof.equilibrium import NEVER, equilibrium
from analyzer.analysis.proof.exploit import strongest
from analyzer.analysis.rebalancing.locks import Locks
from analyzer.analysis.rosters import drawn_rosters, parse_army, price_vector
from analyzer.analysis.scale import middle_half
from analyzer.analysis.verdicts import rounded
from analyzer.games.game import Game
from analyzer.ruleset.typed import numeral
from analyzer.run import progress
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Armies

MOST_PRICINGS = 15  # the battles of a rebalance, in those of one pricing
_BEFORE_THE_CHECK = 11  # past this, nothing more is tried
_AIM_SCORE = 0.62  # of the strongest army against the field
_NEAR_ENOUGH = 0.03  # a printed price that is this near to its aim stays
_RETUNED_PAST = 0.06
_MOST_NUDGE = 0.085  # in log: how far from fair a price is put, to close an exploit or to tempt
_LEAST_SHARE_LIMITED = 0.12  # of an army's points
_ROUNDS, _HUNTS_A_ROUND = 3, 5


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
    with metering() as meter, progress.task("Rebalancing", 2 * _ROUNDS + 2) as advance:
        mender = _Mender(pricing.needed(), kept, locks, meter)
        for _step in mender.steps():
            advance(1)
        game, changes = mender.game, mender.changes()
        check = _checked(game, pricing)
    return Rebalanced(game, changes, check, pricing.battles + meter.battles)


def round_price(price: float) -> float:
    """In fives where that is less than about 4% off."""
    return 5.0 * round(price / 5) if 60 <= price < 100 else rounded(price)


def _printed(game: Game, among: Collection[str]) -> dict[str, float]:
    return {roster: points for roster in among if (points := game.rosters[roster].points)}


def _checked(game: Game, first: Pricing) -> Check:
    run, size = replace(first.run, seed=seed_for(first.run.seed, "check") % 10**6), first.size
    prices = _printed(game, drawn_rosters(game))
    return Check(
        fair_prices(game, size, run),
        strongest(game, prices, size // 2, run),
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
        self._prices: dict[str, float] = {}
        self._stats: dict[str, tuple[str, ...]] = {}
        self._limits: dict[str, int] = {}
        self._nudges = dict.fromkeys(judged, 0.0)  # the log of price over worth that is aimed at
        self._tuners: dict[str, Tuner] = {}
        self._spent: set[str] = set()  # those whose stats can go no further
        self._exploits: list[Armies] = []
        self._tries = 0

    def changes(self, without: str = "") -> list[str]:
        """`without` leaves out that roster's stats."""
        stats = {roster: each for roster, each in self._stats.items() if roster != without}
        # Where a formula sets the price, new stats would move it.
        prices = self._prices | _printed(self._start, [r for r in self._stats if self._stats[r]])
        return [
            *(change for changes in stats.values() for change in changes),
            *(f"rosters.{roster}.points={numeral(price)}" for roster, price in prices.items()),
            *(f"rosters.{roster}.limit={limit}" for roster, limit in self._limits.items()),
        ]

    def steps(self) -> Iterator[None]:
        self._reprice()
        if self._tune():
            self._measure()
        yield
        for number in range(_ROUNDS):
            limits, has_changed = dict(self._limits), self._tune()
            for _hunt in range(_HUNTS_A_ROUND):
                if not self._close_an_exploit():
                    break
                has_changed = True
            if self._limits != limits or (has_changed and self._stats and not number):
                self._measure()
            yield
            if not (self._tempt() or has_changed):
                break
            yield
        self._tune()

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
        if self._can_afford(0):
            known, run = self._pricing.fair, self._fresh().run
            start = price_vector(self.game, {r: known[r] for r in self._free if r in known})
            again = fair_prices(self.game, self._size * 2 // 3, run, start)
            self._pricing = again if again.fair else self._pricing
            self._reprice()

    def _centre(self) -> float:
        """The usual nudge. The scale of fair prices moves with it, so it is no nudge at all."""
        if self.game.ruleset.anchor or not self._nudges:
            return 0
        return math.log(middle_half(np.exp([list(self._nudges.values())]))[0, 0])

    def _reprice(self) -> None:
        centre = self._centre()
        for roster in self._nudges:
            self._nudge(roster, -centre)
        for roster in self._free:
            printed = self._start.rosters[roster].points or 0
            if floor := self._pricing.beyond.get(roster):
                aim = max(floor.price, printed)
            else:
                aim = self._pricing.fair[roster] * math.exp(self._nudges[roster])
            self._prices.pop(roster, None)
            if aim and abs(aim - printed) > _NEAR_ENOUGH * aim:
                self._prices[roster] = round_price(aim)
        self._apply()

    def _tune(self) -> bool:
        """Whether any roster's stats changed."""
        before, battles = dict(self._stats), self._size // max(20, 4 * len(self._kept))
        for roster in self._kept:
            points = self._start.rosters[roster].points
            if not points or not self._can_afford(0.2):
                continue
            gap = math.log(self._pricing.fair.get(roster, math.inf) / points)
            if abs(gap + self._nudges[roster]) <= _RETUNED_PAST or roster in self._spent:
                continue
            pin = [f"rosters.{roster}.points={numeral(points)}"]
            if roster not in self._tuners:
                game, is_locked = self.game.variant(pin), self._locks.forbid
                self._tuners[roster] = Tuner(self._fresh(), game, roster, battles, is_locked)
            plain = self._start.rewritten([*self.changes(without=roster), *pin])
            aim = -self._nudges[roster]
            fix = self._tuners[roster].fixes(self._fresh(), plain, 1, aim)[0]
            self._stats[roster] = fix.changes
            self._apply()
            if not fix.is_enough:
                self._spent.add(roster)
            if roster in self._pricing.fair and not math.isnan(fix.fair):
                fair = self._pricing.fair | {roster: fix.fair}
                self._pricing = replace(self._pricing, fair=fair)
        return self._stats != before

    def _close_an_exploit(self) -> bool:
        """Whether there was one that could be closed."""
        if not self._can_afford(0.25):
            return False
        prices = _printed(self.game, self._pricing.fair)
        run, suspects = self._fresh().run, self._exploits
        found = strongest(self.game, prices, self._size // 5, run, suspects=suspects)
        if found.empty or found.score.mean() <= _AIM_SCORE:
            return False
        armies = [parse_army(self.game, army) for army in found.army]
        self._exploits += armies
        copies = dict(zip(self.game.rosters, np.mean(armies, axis=0).tolist(), strict=True))
        shares = {r: copies[r] * prices[r] / found.points.mean() for r in prices}
        self._limit_one(copies, shares)
        # All that such armies hold gets dearer, and the rest a little cheaper.
        force = min((found.score.mean() - _AIM_SCORE) / 0.1 + 0.3, 1)
        for roster in (roster for roster in shares if roster in self._nudges):
            self._nudge(roster, force * (0.1 * math.sqrt(shares[roster]) - 0.008))
        self._reprice()
        return True

    def _limit_one(self, copies: Mapping[str, float], shares: Mapping[str, float]) -> None:
        """The most massed of those whose price can rise no further and still be fair."""
        for roster in sorted(shares, key=lambda roster: -shares[roster]):
            is_stuck = roster not in self._free or self._nudges[roster] > 0.7 * _MOST_NUDGE
            is_massed = copies[roster] >= 2 and shares[roster] >= _LEAST_SHARE_LIMITED
            if is_stuck and is_massed and not self._locks.forbid([f"rosters.{roster}.limit=1"]):
                self._limits[roster] = max(round(copies[roster] / 2), 1)
                return

    def _nudge(self, roster: str, amount: float) -> None:
        self._nudges[roster] = min(max(self._nudges[roster] + amount, -_MOST_NUDGE), _MOST_NUDGE)

    def _tempt(self) -> bool:
        """Make a bargain of each roster that no good army would take. Says if there was one."""
        if not self._can_afford(0.4):
            return False
        prices = _printed(self.game, self._pricing.fair)
        table = equilibrium(self.game, prices, self._size // 3, self._fresh().run).rosters
        weak = table.roster[table.verdict.isin((NEVER, "unclear"))]
        weak = [r for r in weak if self._nudges.get(r, -_MOST_NUDGE) > -_MOST_NUDGE]
        for roster in weak:
            self._nudge(roster, -0.06)
        self._reprice()
        return bool(weak)
