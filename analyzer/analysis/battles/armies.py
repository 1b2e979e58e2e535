"""Drawing legal mixed armies, thousands at a time."""

import functools
import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.battles.army_rules import ArmyRules
from analyzer.analysis.battles.baskets import Baskets, Shop
from analyzer.analysis.battles.outfitting import Outfitter
from analyzer.analysis.rosters import MANY, drawn_rosters, model_counts, roster_indices, with_offers
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.skirmish.matchups import Armies, Numbers

MOST_KINDS = 6  # in an army, unless it takes more to spend the budget
BUDGET_SPREAD = 0.2
_PLAIN_TRIES = 20  # after these, an attempt takes more kinds of roster, and dearer models
_STRICT_TRIES = 40  # after these, an army may leave more of its budget unspent
_TRIES = 80
# A budget that no army can spend is lowered to this share of the dearest army's cost. At the full
# cost, all armies would be alike.
_OF_ITS_REACH = 0.6
_NEIGHBOURS = 16  # consecutive armies that share a faction, in a game of many rosters

Indices = NDArray[np.int64]


def playable(game: Game, armies: Armies, least: Indices | None = None) -> NDArray[np.bool_]:
    """Which armies are legal, whatever they cost. `least` may ask less of each army's slots."""
    models = armies @ model_counts(game)
    room = np.where(armies[:, : len(game.rosters)] > 0, _rooms(game), np.inf).min(axis=1)
    is_legal = game.battles.legal(armies) & ArmyRules(game).kept_by(armies, least)
    return np.asarray((models > 0) & (models <= room) & is_legal)


def dearest_army(game: Game, prices: Mapping[str, float]) -> float:
    """The most that an army of these rosters can cost, if it takes the dearest models first."""
    spent = 0.0
    models = 0
    room = math.inf
    left_in_slots = {id: slot.most for id, slot in game.slots.items()}
    barred: set[str] = set()
    for id in sorted(prices, key=lambda id: -prices[id] / game.rosters[id].models):
        roster = game.rosters[id]
        room_with_it = min(room, game.battles.room(id))
        most = min(roster.most_copies, left_in_slots.get(roster.slot, math.inf))
        copies = int(min(most, (room_with_it - models) // roster.models))
        if copies > 0 and id not in barred:
            spent += copies * prices[id]
            models += copies * roster.models
            room = room_with_it
            if roster.slot in left_in_slots:
                left_in_slots[roster.slot] -= copies
            barred.update(*(rivals for rivals in game.ruleset.one_of.values() if id in rivals))
        if models >= room:
            break
    return spent


def _rooms(game: Game) -> Indices:
    return np.array([game.battles.room(roster) for roster in game.rosters])


def _factions(game: Game, rated: Indices) -> tuple[Indices, list[Indices]]:
    """Each roster's faction, or -1, and the rated rosters that each faction may take."""
    written = np.array([roster.faction for roster in game.rosters.values()])
    ids = [id for id in dict.fromkeys(written[rated].tolist()) if id]
    numbers = {id: n for n, id in enumerate(ids)}
    faction_of = np.array([numbers.get(id, -1) for id in written.tolist()], np.int64)
    if not ids:
        return faction_of, [rated]
    of_rated = faction_of[rated]
    return faction_of, [rated[(of_rated == n) | (of_rated < 0)] for n in range(len(ids))]


class Recruiter:
    """Draws armies from a game's rosters, or from some of them, at one price list.

    `among` has the rosters and the offers that they may hold.
    """

    def __init__(
        self,
        game: Game,
        prices: Numbers,
        generator: np.random.Generator,
        among: Iterable[str] | None = None,
        may_join: bool = True,
    ) -> None:
        self._game = game
        self._prices = prices
        self._generator = generator
        self.models = model_counts(game)[: len(game.rosters)]
        self._rooms = _rooms(game)
        self.rules = ArmyRules(game)
        if among is None:
            among = with_offers(game, drawn_rosters(game))
        places = np.sort(roster_indices(game, (id for id in among if id in game.catalogue.places)))
        self.rated = places[places < len(game.rosters)]
        self.outfitter = Outfitter(game.catalogue, places, may_join, generator)
        most = [roster.most_copies for roster in game.rosters.values()]
        self.most = np.minimum(most, self._rooms // self.models)
        self.most = np.minimum(self.most, self.rules.most[self.rules.slot_of])
        self._shop = Shop(
            game.catalogue.unit_prices(prices), self.models, self.most, self._rooms, self.rules
        )
        self._faction_of, self._factions = _factions(game, self.rated)
        too_large = self.rated[self._rooms[self.rated] < self.models[self.rated]]
        if len(too_large):
            n = too_large[0]
            raise InputError(
                f"{list(game.rosters)[n]} has {self.models[n]} models, and this table has room "
                f"for {self._rooms[n]} a side; use a bigger table or map"
            )

    @functools.cached_property
    def reaches(self) -> Numbers:
        """For each faction, the most that its armies can cost."""
        ids = list(self._game.rosters)
        lists = ({ids[n]: self._prices[n] for n in members.tolist()} for members in self._factions)
        return np.array([dearest_army(self._game, prices) for prices in lists])

    @functools.cached_property
    def _least(self) -> Indices:
        """For each faction, the copies that each slot needs, as far as it has so many."""
        slot_of, slots = self.rules.slot_of, len(self.rules.least)
        supply = [np.bincount(slot_of[some], self.most[some], slots) for some in self._factions]
        return np.asarray(np.minimum(self.rules.least, supply), np.int64)

    @functools.cached_property
    def slot_prices(self) -> Numbers:
        """The middling price of a roster in each slot."""
        slot_of = self.rules.slot_of[self.rated]
        prices = (self._prices[self.rated[slot_of == n]] for n in range(len(self.rules.least)))
        return np.array([np.median(some) if len(some) else 0 for some in prices])

    @functools.cached_property
    def _floors(self) -> Numbers:
        """For each faction, about the least budget at which its armies can fill their slots."""
        floors = np.zeros(len(self._factions))
        for n, members in enumerate(self._factions):
            for slot in np.flatnonzero(self._least[n]):
                fit = members[self.rules.slot_of[members] == slot]
                copies = np.repeat(
                    self._prices[fit], np.minimum(self.most[fit], self._least[n, slot])
                )
                floors[n] += np.sort(copies)[: self._least[n, slot]].sum()
        return floors

    def _least_of(self, armies: Armies) -> Indices:
        """The copies that each slot of each army needs."""
        factions = self._factions_of(armies)
        return np.where(factions[:, None] < 0, self._least.min(axis=0), self._least[factions])

    def shortfalls(self, armies: Armies) -> Indices:
        """The copies that each slot of each army still lacks. It is below 0 with some to spare."""
        return self._least_of(armies) - self.rules.filled(armies)

    @functools.cached_property
    def _budgets(self) -> Numbers:
        """Each faction's budget: the game's, unless none of its armies comes near that."""
        is_near = self.reaches >= self._game.budget * (1 - self._game.unspent)
        return np.where(is_near, self._game.budget, self.reaches * _OF_ITS_REACH)

    @property
    def budget(self) -> float:
        return float(self._budgets.max())

    def pairings(
        self,
        count: int,
        required: Indices | None = None,
        gap: float = 1.0,
        rivals: "Recruiter | None" = None,
    ) -> tuple[Armies, Armies]:
        """Armies whose budgets differ a little, or the battles could not say what a point buys.

        Each roster in turn, or each of `required`, has a place in the first army, however dear it
        has become: that pairing's budget is raised to fit it. `rivals` draws the second army.
        A `gap` under 1 brings the two budgets nearer, and at 0 they differ only by pairing.
        """
        if required is None:
            required = self.rated
        if len(required) > MANY:  # so that no roster is always the one left over
            required = self._generator.permutation(required)
        required = self._generator.permutation(np.resize(required, count))
        required = required[np.argsort(self._faction_of[required], kind="stable")]
        room = self._prices[required] + self._prices[self.rated].min()
        rivals = rivals or self
        ours = self._pick_factions(count, self._faction_of[required])
        theirs = rivals._pick_factions(count, None)
        # A faction that cannot spend the budget meets armies of its own size.
        budgets = np.minimum(self._budgets[ours], rivals._budgets[theirs])
        room = np.maximum(room, self._room_for(required, ours))
        budgets = np.maximum(
            budgets, np.maximum(room, rivals._floors[theirs]) / (1 - BUDGET_SPREAD)
        )
        reach = np.minimum(self.reaches[ours], rivals.reaches[theirs])
        most = np.clip(reach / budgets, 1, 1 + BUDGET_SPREAD)
        first, second = budgets * self._generator.uniform(1 - BUDGET_SPREAD, most, (2, count))
        second = first + gap * (second - first)
        return self._draw(first, ours, required), rivals._draw(second, theirs, None)

    def _room_for(self, required: Indices, factions: Indices) -> Numbers:
        """The least budget of an army that fills its slots, and holds each of these rosters."""
        slots = self.rules.slot_of[required]
        saved = np.where(self._least[factions, slots] > 0, self._cheapest_in_slots[slots], 0)
        return np.asarray(self._floors[factions] + self._prices[required] - saved)

    @functools.cached_property
    def _cheapest_in_slots(self) -> Numbers:
        cheapest = np.full(len(self.rules.least), np.inf)
        np.minimum.at(cheapest, self.rules.slot_of[self.rated], self._prices[self.rated])
        return cheapest

    def around(self, core: Armies, budget: float, count: int) -> Armies:
        """Up to `count` legal armies that hold `core` and fill the budget with other rosters."""
        armies = [np.zeros((0, len(core)), np.int32)]
        left = np.full(max(count, 200), budget - core @ self._prices)
        for attempt in range(_STRICT_TRIES):
            factions = self._pick_factions(len(left), np.full(len(left), self.faction_in(core)))
            drawn = core + self._as_armies(*self._attempt(left, factions, None, 1, attempt, core))
            full = drawn @ self._prices >= budget * (1 - self._game.unspent)
            armies.append(drawn[full & self.allowed(drawn, budget)])
            if sum(map(len, armies)) >= count:
                break
        return np.concatenate(armies)[:count]

    def allowed(self, armies: Armies, budget: float) -> NDArray[np.bool_]:
        """Which armies a player could field."""
        fits = armies @ self._prices <= budget * (1 + 1e-9)
        fits &= (armies[:, : len(self.most)] <= self.most).all(axis=1)
        return np.asarray(fits & playable(self._game, armies, self._least_of(armies)))

    def faction_in(self, army: Armies) -> int:
        """The number of the army's faction, or -1 if any faction may take all of its rosters."""
        return int(self._factions_of(army[None])[0])

    def _factions_of(self, armies: Armies) -> Indices:
        return np.asarray(
            np.where(armies[:, : len(self.most)] > 0, self._faction_of, -1).max(axis=1)
        )

    def may_serve_together(self, some: Indices, others: Indices) -> NDArray[np.bool_]:
        """For each pair of roster indices, whether one army may hold both."""
        ours, theirs = self._faction_of[some], self._faction_of[others]
        return np.asarray((ours == theirs) | (ours < 0) | (theirs < 0))

    def open_to(self, armies: Armies) -> NDArray[np.bool_]:
        """For each army, which rosters could join it."""
        factions = self._factions_of(armies)[:, None]
        is_free = (factions < 0) | (self._faction_of < 0) | (self._faction_of == factions)
        return np.asarray(is_free & np.isin(np.arange(len(self.most)), self.rated))

    def seats_left(self, armies: Armies) -> Indices:
        """How many more models each army has room for."""
        rosters = armies[:, : len(self.most)]
        rooms = np.where(rosters > 0, self._rooms, self._rooms.max()).min(axis=1)
        return np.asarray(rooms - rosters @ self.models)

    def _pick_factions(self, count: int, fixed: Indices | None) -> Indices:
        """A faction for each army, drawn by its number of rosters unless `fixed` names one.

        Neighbouring armies share a faction, which keeps ledgers short.
        """
        if len(self._factions) == 1:
            return np.zeros(count, np.int64)
        sizes = np.array([len(members) for members in self._factions])
        together = _NEIGHBOURS if len(self.rated) > MANY else 1
        picked = self._generator.choice(len(sizes), count // together + 1, p=sizes / sizes.sum())
        picked = np.repeat(picked, together)[:count]
        if fixed is None:
            return picked
        return np.where(fixed < 0, picked, fixed)

    def draw(self, budgets: Numbers, required: Indices | None) -> Armies:
        """A legal army for each budget, which holds the roster at the same place in `required`."""
        fixed = None if required is None else self._faction_of[required]
        return self._draw(budgets, self._pick_factions(len(budgets), fixed), required)

    def _draw(self, budgets: Numbers, factions: Indices, required: Indices | None) -> Armies:
        budgets = np.maximum(np.minimum(budgets, self.reaches[factions]), self._floors[factions])
        fewest = 2 if min(map(len, self._factions)) > 3 else 1
        armies = np.zeros((len(budgets), len(self._prices)), np.int32)
        waiting = np.arange(len(budgets))
        for attempt in range(_TRIES):
            # Some rulesets cannot fill a budget to within the rule, so in the end that gives way.
            slack = max(attempt - _STRICT_TRIES, 0) / 15
            budget = budgets[waiting] * (1 + max(slack - 1, 0))
            needed = None if required is None else required[waiting]
            units, copies = self._attempt(budget, factions[waiting], needed, fewest, attempt)
            spent = (copies * self._shop.prices[units]).sum(axis=1)
            good = spent >= budget * (1 - self._game.unspent - slack)
            good &= np.count_nonzero(copies, axis=1) >= (1 if slack else fewest)
            drawn = self._as_armies(units[good], copies[good])
            armies[waiting[good]] = drawn  # an illegal one is written over later
            least = self._least[factions[waiting[good]]]
            good[good] = self._game.battles.legal(drawn) & self.rules.kept_by(drawn, least)
            waiting = waiting[~good]
            if not len(waiting):
                return armies
        raise InputError(
            "no legal army can be drawn from these rosters; add some, or raise --budget"
        )

    def _candidates(self, factions: Indices) -> Indices:
        """For each army, the rosters of its faction, padded with -1; or a sample, if many."""
        width = min(max(map(len, self._factions)), MANY)
        rows = np.full((len(factions), width), -1)
        for n in np.unique(factions):
            members = self._factions[n]
            count = int((factions == n).sum())
            if len(members) > width:
                starts = self._generator.integers(len(members), size=(count, 1))
                shuffled = self._generator.permutation(members)
                members = shuffled[(starts + np.arange(width)) % len(members)]
            rows[factions == n, : members.shape[-1]] = members
        return rows

    def _attempt(
        self,
        budgets: Numbers,
        factions: Indices,
        required: Indices | None,
        fewest: int,
        attempt: int,
        core: Armies | None = None,
    ) -> tuple[Indices, Indices]:
        """For each army, a few kinds of unit and their copies, to go beside any `core`.

        Late attempts add more rosters until the budget is spent, and lean ever more to dear models.
        """
        is_late = attempt >= _PLAIN_TRIES
        count = len(budgets)
        generator = self._generator
        rows = np.arange(count)
        candidates = self._candidates(factions)
        # The lowest lots are taken first. Rosters that are too dear go last but for the padding.
        lots = generator.random(candidates.shape, np.float32)
        leaning = max(attempt - _PLAIN_TRIES, 0) / 8
        lots *= self._cheapness[candidates] ** leaning
        lots += (self._prices[candidates] > budgets[:, None]) + 2 * (candidates < 0)
        filled = np.zeros_like(self._least[factions])
        if core is not None:
            filled += self.rules.filled(core[None])
        self._put_slots_first(lots, candidates, self._least[factions] - filled, is_late)
        if required is not None:
            places = (candidates == required[:, None]).argmax(axis=1)
            candidates[rows, places] = required
            lots[rows, places] = -1
        order = np.argsort(lots, axis=1)
        compulsory = (lots < 0).sum(axis=1, keepdims=True)
        if not is_late:
            order = order[:, : max(MOST_KINDS, compulsory.max() + 2)]
        kinds = np.take_along_axis(candidates, order, axis=1)
        most_kinds = generator.integers(fewest, min(kinds.shape[1], MOST_KINDS) + 1, (count, 1))
        if self._least.any():
            most_kinds += compulsory - 1
        wanted = (np.arange(kinds.shape[1]) < most_kinds) & (kinds >= 0)
        # The last attempts are bare, in case upgrades are what keeps an army from its budget.
        units, joined = self.outfitter.outfit(kinds, wanted, is_bare=attempt >= _STRICT_TRIES + 10)
        baskets = Baskets(self._shop, budgets, kinds, units, filled)

        # What the slots need; then one of each kind; then a random share of the budget for each,
        # which buys the cheap ones in packs; then whatever still fits.
        shares = (
            generator.exponential(size=kinds.shape) * wanted / self._cheapness[kinds] ** leaning
        )
        shares /= shares.sum(axis=1, keepdims=True)
        if self._least.any():
            baskets.buy(1, among=np.arange(kinds.shape[1]) < compulsory)
            baskets.fill_slots(self._least[factions], wanted)
        baskets.buy(1, wanted)
        baskets.buy(np.round(shares * budgets[:, None] / baskets.prices), wanted)
        baskets.buy(baskets.copies + 1.0, wanted)
        baskets.buy(np.inf, wanted)
        if is_late:
            baskets.buy(np.inf, among=~wanted)
        return self.outfitter.assembled(units, joined, baskets.copies)

    def _put_slots_first(
        self, lots: NDArray[Any], candidates: Indices, lacking: Indices, is_late: bool
    ) -> None:
        """Give lots below 0, in place, to some rosters of each slot that an army must fill."""
        for slot in np.flatnonzero((lacking > 0).any(axis=0)):
            is_in_slot = (self.rules.slot_of[candidates] == slot) & (candidates >= 0)
            ranks = np.where(is_in_slot, lots, np.inf).argsort(axis=1).argsort(axis=1)
            kinds = lacking[:, [slot]].clip(0)
            if not is_late:  # one roster may fill it with several copies
                kinds = np.ceil(kinds * self._generator.random(kinds.shape))
            lots[is_in_slot & (ranks < kinds)] = -0.5

    @functools.cached_property
    def _cheapness(self) -> Numbers:
        """From near 0 for the roster of the dearest models, to 1 for that of the cheapest."""
        per_model = self._prices[: len(self.models)] / self.models
        lowest = per_model[self.rated].min()
        return np.asarray(lowest / np.maximum(per_model, lowest))

    def _as_armies(self, kinds: Indices, copies: Indices) -> Armies:
        """Rows of kinds of unit and their copies, as armies with every column."""
        armies = np.zeros((len(kinds), len(self._prices)), np.int32)
        np.add.at(armies, (np.arange(len(kinds))[:, None], kinds), copies.astype(np.int32))
        return self._game.catalogue.totals(armies)
