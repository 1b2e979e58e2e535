"""Mending a whole ruleset: stats where a price is to be kept, then prices, then exploits.

Every step depends only on the seed and on the steps before it. So a run that was stopped finds its
battles in the store, and is soon back where it was.
"""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.fighting import Meter, metering
from analyzer.analysis.play import with_player
from analyzer.analysis.pricing.prices import Pricing, fair_prices
from analyzer.analysis.pricing.scale import middle_half
from analyzer.analysis.pricing.upgrades import cost_edits, printable
from analyzer.analysis.pricing.verdicts import rounded
from analyzer.analysis.proof.equilibrium import NEVER, find_equilibrium
from analyzer.analysis.proof.exploit import find_strongest
from analyzer.analysis.rebalancing.exploits import Exploits
from analyzer.analysis.rebalancing.kept import KeptRosters
from analyzer.analysis.rebalancing.locks import Locks
from analyzer.analysis.rebalancing.rivals import Rivals, sure_gain
from analyzer.analysis.rosters import drawn_rosters, price_vector, printed_prices, roster_indices
from analyzer.analysis.settings import Run
from analyzer.dice.expressions import checked_number
from analyzer.games.armies import Offer
from analyzer.games.game import Game
from analyzer.ruleset.model.editor.edits import Edit, edit_at, roster_edit
from analyzer.run import progress
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Armies

_BEFORE_THE_CHECK = 12  # pricings' battles. With the check, a rebalance then stays under 15
_AIM_SCORE = 0.63  # an army that scores more against random ones is an exploit
_LIMIT_PAST = 0.68  # if prices leave one above this, copies are limited
_NEAR_ENOUGH = 0.015  # a printed price that is this near to its aim stays
_LEAST_NUDGE, _MOST_NUDGE = -0.075, 0.125  # in log: how far from fair a price may be put
_HUNTS = (6, 9, 6, 7)  # in each round; the list is priced again after the first two
_LEAST_A_HUNT = 6_000  # battles. With fewer, a lone strong army is taken for luck
_LIMITS_A_HUNT = 2
_ONE_COST = 0.06  # an upgrade costs the same for all rosters, if that is this near to each aim
_SEPARATE_PAST = 0.66  # if limits too leave an army above this, two of its rosters are kept apart
_CLEAR_SYNERGY, _GREAT_SYNERGY = 0.04, 0.08  # in score. A rule against less is not worth its words
_HUB_SYNERGY = 0.02  # is enough for one more name in a rule that there is already


@dataclass(frozen=True)
class Check:
    """The measurements of the finished ruleset, on seeds that the rebalance never used."""

    pricing: Pricing
    strongest: pd.DataFrame
    rosters: pd.DataFrame  # how the best army with each does against the best mix
    battles: int


@dataclass(frozen=True)
class Rebalanced:
    game: Game
    changes: list[Edit]
    check: Check
    battles: int


def rebalanced(pricing: Pricing, kept: Collection[str], locks: Locks, asked: Run) -> Rebalanced:
    """Rebalance a ruleset and check it. `kept` rosters get new stats instead of new prices.

    The search keeps the pricing's player. `asked` has none yet, so the check gets the new
    ruleset's own, which is the one that will play when the written file is priced.
    """
    with progress.task("Rebalancing", sum(_HUNTS) + 4) as advance:
        with metering() as meter:
            rebalancer = _Rebalancer(pricing.require_prices(), kept, locks, meter)
            for _step in rebalancer.steps():
                advance(1)
        game = rebalancer.game
        changes = rebalancer.changes()
        check = _checked(game, with_player(game, asked), pricing.size, rebalancer.suspects())
    return Rebalanced(game, changes, check, pricing.battles + meter.battles + check.battles)


def _printed(game: Game, among: Collection[str]) -> dict[str, float]:
    return {roster: points for roster in among if (points := game.rosters[roster].points)}


def _printed_list(game: Game, rosters: Collection[str]) -> dict[str, float]:
    """The printed prices of these rosters, and of their upgrades."""
    offers = {id: o.points or 0 for id, o in game.offers.items() if o.roster in rosters}
    return _printed(game, rosters) | offers


def _edits_of_cost(game: Game, offer: Offer) -> list[Edit]:
    """An edit of each place where an offer's cost can be written."""
    shared = edit_at(game.tree, ["upgrades", offer.upgrade, "points"], 1)
    return [shared, roster_edit(offer.roster, "upgrades", [])]


def _on_the_scale_of(known: Mapping[str, float], pricing: Pricing) -> Pricing:
    """The pricing on the known prices' scale, or closing exploits would inflate the list."""
    ratios = [[price / known[roster] for roster, price in pricing.fair.items() if roster in known]]
    if pricing.game.ruleset.anchor or not ratios[0]:
        return pricing
    factor = float(middle_half(np.array(ratios))[0, 0])
    fair = {roster: price / factor for roster, price in pricing.fair.items()}
    return replace(
        pricing,
        fair=fair,
        resampled=pricing.resampled / factor,
        upgrades={id: worth / factor for id, worth in pricing.upgrades.items()},
        upgrades_resampled=pricing.upgrades_resampled / factor,
    )


def _checked(game: Game, run: Run, size: int, suspects: Armies) -> Check:
    """Check a finished ruleset. The search also starts from `suspects`, the known exploits."""
    run = replace(run, seed=seed_for(run.seed, "check") % 10**6)
    prices = _printed_list(game, drawn_rosters(game))
    with metering() as meter:
        pricing = fair_prices(game, size, run)
        strongest = find_strongest(game, prices, size // 2, run, suspects=suspects).table
        rosters = find_equilibrium(game, prices, size // 2, run).rosters.table
    return Check(pricing, strongest, rosters, meter.battles)


class _Rebalancer:
    """The state of a rebalance: the prices, stats and limits that it has chosen so far."""

    def __init__(self, pricing: Pricing, kept: Collection[str], locks: Locks, meter: Meter) -> None:
        self._first = self._pricing = pricing
        self._start = self.game = pricing.game.rewritten([])
        self._locks = locks
        self._meter = meter
        self._size = pricing.size
        rosters = [self.game.rosters[roster] for roster in drawn_rosters(self.game)]
        # A price that also pays for rules which are not played cannot be judged, and so stays.
        judged = [r.id for r in rosters if not (r.unplayed and r.points)]
        kept = [r for r in judged if r in kept or locks.forbid([roster_edit(r, "points", 1)])]
        self._kept = KeptRosters(_printed(self.game, kept), locks, pricing.size)
        fixed = {*kept, self.game.ruleset.anchor}  # the anchor's price is the scale
        self._free = [roster for roster in judged if roster not in fixed]
        table = pricing.table.set_index("roster")
        self._margins = (table.high / table.fair - 1).dropna().to_dict()
        self._prices: dict[str, float] = {}
        self._free_offers = [
            id
            for id, offer in self.game.offers.items()
            if offer.roster in judged and not locks.forbid(_edits_of_cost(self.game, offer))
        ]
        self._costs: dict[str, float] = {}  # of those offers
        self._limits: dict[str, int] = {}
        self._rivals = Rivals(self.game)
        self._are_stats_final = self._may_separate = False
        self._dearest: dict[str, float] = {}  # nudges, of those that no good army would take
        self._exploits = Exploits(self.game)
        self._tries = 0

    def changes(self) -> list[Edit]:
        # Where a formula sets the price, new stats would move it.
        stats = self._kept.stats
        prices = self._prices | _printed(self._start, [roster for roster in stats if stats[roster]])
        return [
            *(change for changes in stats.values() for change in changes),
            *(
                roster_edit(roster, "points", checked_number(price))
                for roster, price in prices.items()
            ),
            *(roster_edit(roster, "limit", limit) for roster, limit in self._limits.items()),
            *cost_edits(self._start, self._costs),
            *self._rivals.changes(),
        ]

    def suspects(self) -> Armies:
        return self._exploits.suspects(printed_prices(self.game))

    def steps(self) -> Iterator[None]:
        """Run the whole rebalance, yielding after each step so that progress can be shown."""
        self._reprice()
        for _pass in range(2):  # the first changes what each is measured against
            self._retune()
            yield
        for hunts in _HUNTS[:2]:
            limits, rivals = dict(self._limits), self._rivals
            yield from self._hunt(hunts)
            self._retune(has_new_limits=(self._limits, self._rivals) != (limits, rivals))
            self._may_separate = True  # prices and limits have had their turn
        self._discount_unwanted()
        yield from self._hunt(_HUNTS[2])
        self._revalue(self._kept.ease_off(self.game, self._pricing.fair))
        self._are_stats_final = True
        self._reprice()
        yield from self._hunt(_HUNTS[3])

    def _hunt(self, most: int) -> Iterator[None]:
        """Look for exploits and close them, up to `most` times or until none is found."""
        for hunt in range(most):
            if not self._close_exploits(again=hunt % 2 == 1):
                return
            yield

    def _can_afford(self, pricings: float) -> bool:
        """Whether there are battles left for so many pricings' worth."""
        return self._meter.battles + pricings * self._size <= (_BEFORE_THE_CHECK - 1) * self._size

    def _fresh(self) -> Pricing:
        """The latest pricing, with dice of its own for the next question."""
        self._tries += 1
        seed = seed_for(self._first.run.seed, "rebalance", self._tries)
        return replace(self._pricing, run=replace(self._first.run, seed=seed, precision=None))

    def _apply(self) -> None:
        self.game = self._start.rewritten(self.changes())

    def _retune(self, has_new_limits: bool = False) -> None:
        """Bring the kept rosters to their aims, and price the list again if it has changed."""
        known = self._pricing.fair
        retuned: set[str] = set()
        if self._can_afford(1):
            retuned = self._kept.tune(self.game, known, self._fresh)
        if not (retuned or has_new_limits):
            return
        self._apply()
        start = price_vector(
            self.game, {r: known[r] for r in self._free if r in known} | self._pricing.upgrades
        )
        again = fair_prices(self.game, self._size * 2 // 3, self._fresh().run, start)
        if again.fair:
            self._pricing = _on_the_scale_of(known, again)
        fair = self._pricing.fair
        self._revalue({r: fair[r] / known[r] for r in sorted(retuned) if r in known and r in fair})
        self._reprice()

    def _revalue(self, factors: Mapping[str, float]) -> None:
        self._exploits.revalue(roster_indices(self.game, factors), np.array(list(factors.values())))

    def _reprice(self) -> None:
        """Set each free roster's price near its fair one, nudged against the known exploits."""
        fair = self._pricing.fair
        bounds = {r: self._bounds_of(r) for r in self._free if r in fair}
        of_kept = {} if self._are_stats_final else self._kept.bounds(fair)
        worths = {id: w for id, w in self._pricing.upgrades.items() if id in self._free_offers}
        of_offers = {id: (0.0, _MOST_NUDGE) for id, worth in worths.items() if worth > 0}
        nudges = self._exploits.nudges(self.game, fair | worths, bounds | of_kept | of_offers)
        aims = {id: worth * math.exp(nudges.get(id, 0)) for id, worth in worths.items()}
        self._costs = printable(self._start, aims, fair, _ONE_COST)
        self._kept.nudges = {roster: nudges[roster] for roster in of_kept}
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
        """The least and most nudge of a roster. They narrow as its fair price gets less sure."""
        margin = self._margins.get(roster, 0)
        least, most = min(_LEAST_NUDGE + margin, -0.01), max(_MOST_NUDGE - margin, 0.02)
        most = min(most, self._dearest.get(roster, most))
        return min(least, most), most

    def _hunted_prices(self) -> dict[str, float]:
        """The prices at which exploits are looked for. Kept rosters count at their nudged worth."""
        fair = self._pricing.fair
        trials = {r: fair[r] * math.exp(nudge) for r, nudge in self._kept.nudges.items()}
        return _printed_list(self.game, fair) | trials

    def _close_exploits(self, again: bool) -> bool:
        """Hunt once, and close what is found by prices and then limits. Returns whether any was."""
        battles = max(self._size // 4, min(self._size, _LEAST_A_HUNT))
        if not self._can_afford(1.2 * battles / self._size):
            return False
        prices = self._hunted_prices()
        run = self._fresh().run
        best = self._exploits.hunt(self.game, prices, self._pricing.slope, battles, run, again)
        if best <= _AIM_SCORE:
            return False
        self._reprice()
        if self._separate(_GREAT_SYNERGY):  # which no limit on copies could touch
            self._reprice()
        for _attempt in range(_LIMITS_A_HUNT):
            if self._add_limit():
                self._reprice()
        if self._may_separate and self._separate(_CLEAR_SYNERGY):
            self._reprice()
        return True

    def _separate(self, least_gain: float) -> bool:
        """Keep apart two rosters of the strongest armies, if together they gain so much score."""
        prices = price_vector(self.game, self._hunted_prices())
        if self._exploits.scores(prices).max() <= _SEPARATE_PAST:
            return False
        ids = list(self.game.rosters)
        gains = {}
        for one, other, share in self._exploits.pairs(prices):
            gain = sure_gain(self._pricing, ids[one], ids[other])
            if gain >= least_gain and not self._rivals.parts(ids[one], ids[other]):
                gains[ids[one], ids[other]] = round(gain * share, 8)
        for pair in sorted(gains, key=lambda pair: -gains[pair]):
            if self._keep_apart(*pair):
                for hub in self._rivals.hubs():
                    self._curb(hub)
                return True
        return False

    def _keep_apart(self, one: str, other: str) -> bool:
        """Bar two rosters from one army, unless that is locked or too much. Returns whether."""
        rivals = self._rivals.with_pair(one, other)
        if rivals is None or not self._allows(rivals.changes()):
            return False
        self._rivals = rivals
        prices = price_vector(self.game, self._hunted_prices())
        self._exploits.separate(roster_indices(self.game, (one, other)), prices, _AIM_SCORE)
        return True

    def _curb(self, hub: str) -> None:
        """Keep a roster from all that it gains beside, or each hunt would find just one more."""
        if self.game.rosters[hub].most_copies > 1:
            self._limit(hub, 1)
        gains = {r: sure_gain(self._pricing, hub, r) for r in self._pricing.fair if r != hub}
        for roster in sorted(gains, key=lambda roster: -gains[roster]):
            if gains[roster] >= _HUB_SYNERGY and not self._rivals.parts(hub, roster):
                self._keep_apart(hub, roster)

    def _add_limit(self) -> bool:
        """Halve the copies of what the strong armies mass most, if prices leave them too strong."""
        prices = price_vector(self.game, self._hunted_prices())
        ids = list(self.game.rosters)
        if self._exploits.scores(prices).max() <= _LIMIT_PAST:
            return False
        return any(self._limit(ids[n], copies // 2) for n, copies in self._exploits.massed(prices))

    def _limit(self, roster: str, copies: int) -> bool:
        """Allow so many copies, unless that is locked or too much. Returns whether."""
        if not self._allows([roster_edit(roster, "limit", copies)]):
            return False
        self._limits[roster] = copies
        prices = price_vector(self.game, self._hunted_prices())
        self._exploits.outlaw(list(self.game.rosters).index(roster), copies, prices, _AIM_SCORE)
        return True

    def _allows(self, limits: list[Edit]) -> bool:
        return not self._locks.forbid(limits) and self._budget(limits) >= self._budget([])

    def _budget(self, changes: list[Edit]) -> float:
        """The budget that armies can spend after these changes. Too many limits would lower it."""
        game = self.game.variant(changes)
        return Recruiter(game, printed_prices(game), np.random.default_rng(0)).budget

    def _discount_unwanted(self) -> None:
        """Cut the price of each roster that no good army would take."""
        if not self._can_afford(0.5):
            return
        prices = self._hunted_prices()
        equilibrium = find_equilibrium(self.game, prices, self._size // 2, self._fresh().run)
        table = equilibrium.rosters.table
        weak = [r for r in table.roster[table.verdict == NEVER] if r in self._free]
        for roster in weak:
            nudge = math.log(prices[roster] / self._pricing.fair[roster])
            self._dearest[roster] = max(nudge - 0.04, _LEAST_NUDGE - 0.02)
        self._reprice()
