"""Drawing legal mixed armies, thousands at a time."""

import functools
import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.rosters import MANY, drawn_rosters, model_counts, roster_indices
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


def playable(game: Game, armies: Armies) -> NDArray[np.bool_]:
    """Which armies are legal, whatever they cost."""
    models = armies @ model_counts(game)
    room = np.where(armies > 0, _rooms(game), np.inf).min(axis=1)
    return np.asarray((models > 0) & (models <= room) & game.battles.legal(armies))


def dearest_army(game: Game, prices: Mapping[str, float]) -> float:
    """The most that an army of these rosters can cost, if it takes the dearest models first."""
    spent = 0.0
    models = 0
    room = math.inf
    for id in sorted(prices, key=lambda id: -prices[id] / game.rosters[id].models):
        roster = game.rosters[id]
        room_with_it = min(room, game.battles.room(id))
        copies = int(min(roster.most_copies, (room_with_it - models) // roster.models))
        if copies > 0:
            spent += copies * prices[id]
            models += copies * roster.models
            room = room_with_it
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
    """Draws armies from a game's rosters, or from some of them, at one price list."""

    def __init__(
        self,
        game: Game,
        prices: Numbers,
        generator: np.random.Generator,
        among: Iterable[str] | None = None,
    ) -> None:
        self._game = game
        self._prices = prices
        self._generator = generator
        self.models = model_counts(game)
        self._rooms = _rooms(game)
        if among is None:
            among = drawn_rosters(game)
        self.rated = np.sort(roster_indices(game, among))
        most = [roster.most_copies for roster in game.rosters.values()]
        self.most = np.minimum(most, self._rooms // self.models)
        self._faction_of, self._factions = _factions(game, self.rated)
        too_large = self.rated[self.most[self.rated] == 0]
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
        budgets = np.maximum(budgets, room / (1 - BUDGET_SPREAD))
        reach = np.minimum(self.reaches[ours], rivals.reaches[theirs])
        most = np.clip(reach / budgets, 1, 1 + BUDGET_SPREAD)
        first, second = budgets * self._generator.uniform(1 - BUDGET_SPREAD, most, (2, count))
        second = first + gap * (second - first)
        return self._draw(first, ours, required), rivals._draw(second, theirs, None)

    def around(self, core: Armies, budget: float, count: int) -> Armies:
        """Up to `count` legal armies that hold `core` and fill the budget with other rosters."""
        armies = [np.zeros((0, len(core)), np.int32)]
        left = np.full(max(count, 200), budget - core @ self._prices)
        for attempt in range(_STRICT_TRIES):
            factions = self._pick_factions(len(left), np.full(len(left), self.faction_in(core)))
            drawn = core + self._as_armies(*self._attempt(left, factions, None, 1, attempt))
            full = drawn @ self._prices >= budget * (1 - self._game.unspent)
            armies.append(drawn[full & self.allowed(drawn, budget)])
            if sum(map(len, armies)) >= count:
                break
        return np.concatenate(armies)[:count]

    def allowed(self, armies: Armies, budget: float) -> NDArray[np.bool_]:
        """Which armies a player could field."""
        fits = (armies @ self._prices <= budget * (1 + 1e-9)) & (armies <= self.most).all(axis=1)
        return np.asarray(fits & playable(self._game, armies))

    def faction_in(self, army: Armies) -> int:
        """The number of the army's faction, or -1 if any faction may take all of its rosters."""
        return int(self._faction_of[army > 0].max(initial=-1))

    def may_serve_together(self, some: Indices, others: Indices) -> NDArray[np.bool_]:
        """For each pair of roster indices, whether one army may hold both."""
        ours, theirs = self._faction_of[some], self._faction_of[others]
        return np.asarray((ours == theirs) | (ours < 0) | (theirs < 0))

    def open_to(self, armies: Armies) -> NDArray[np.bool_]:
        """For each army, which rosters could join it."""
        factions = np.where(armies > 0, self._faction_of, -1).max(axis=1, keepdims=True)
        is_free = (factions < 0) | (self._faction_of < 0) | (self._faction_of == factions)
        return np.asarray(is_free & np.isin(np.arange(len(self._prices)), self.rated))

    def seats_left(self, armies: Armies) -> Indices:
        """How many more models each army has room for."""
        rooms = np.where(armies > 0, self._rooms, self._rooms.max()).min(axis=1)
        return np.asarray(rooms - armies @ self.models)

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
        budgets = np.minimum(budgets, self.reaches[factions])
        fewest = 2 if min(map(len, self._factions)) > 3 else 1
        armies = np.zeros((len(budgets), len(self._prices)), np.int32)
        waiting = np.arange(len(budgets))
        for attempt in range(_TRIES):
            # Some rulesets cannot fill a budget to within the rule, so in the end that gives way.
            slack = max(attempt - _STRICT_TRIES, 0) / 15
            budget = budgets[waiting] * (1 + max(slack - 1, 0))
            needed = None if required is None else required[waiting]
            kinds, copies = self._attempt(budget, factions[waiting], needed, fewest, attempt)
            spent = (copies * self._prices[kinds]).sum(axis=1)
            good = spent >= budget * (1 - self._game.unspent - slack)
            good &= np.count_nonzero(copies, axis=1) >= (1 if slack else fewest)
            drawn = self._as_armies(kinds[good], copies[good])
            armies[waiting[good]] = drawn  # an illegal one is written over later
            good[good] = self._game.battles.legal(drawn)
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
    ) -> tuple[Indices, Indices]:
        """For each army, a few rosters and their copies.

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
        if required is not None:
            places = (candidates == required[:, None]).argmax(axis=1)
            candidates[rows, places] = required
            lots[rows, places] = -1
        order = np.argsort(lots, axis=1)
        if not is_late:
            order = order[:, :MOST_KINDS]
        kinds = np.take_along_axis(candidates, order, axis=1)
        most_kinds = generator.integers(fewest, min(kinds.shape[1], MOST_KINDS) + 1, (count, 1))
        wanted = (np.arange(kinds.shape[1]) < most_kinds) & (kinds >= 0)
        copies = np.zeros(kinds.shape, np.int64)
        prices, models = self._prices[kinds], self.models[kinds]
        most = np.where(kinds >= 0, self.most[kinds], 0)
        rooms = np.where(kinds < 0, self._rooms.max(), self._rooms[kinds])

        def buy(limit: NDArray[Any], among: NDArray[np.bool_] = wanted) -> None:
            """Add copies of each kind in `among`, up to `limit`, while points and room last."""
            limit = np.where(among, limit, 0)
            for n in np.flatnonzero(among.any(axis=0)):
                money = budgets - (copies * prices).sum(axis=1)
                seats = np.where(copies > 0, rooms, rooms[:, [n]]).min(axis=1)
                seats = np.minimum(seats, rooms[:, n]) - (copies * models).sum(axis=1)
                room = np.minimum(money // prices[:, n], seats // models[:, n])
                more = np.minimum(room, np.minimum(limit[:, n], most[:, n]) - copies[:, n])
                copies[:, n] += np.maximum(more, 0).astype(np.int64)

        # One of each kind; then a random share of the budget for each, which buys the cheap ones
        # in packs; then whatever still fits.
        shares = (
            generator.exponential(size=kinds.shape) * wanted / self._cheapness[kinds] ** leaning
        )
        shares /= shares.sum(axis=1, keepdims=True)
        buy(np.ones(kinds.shape))
        buy(np.round(shares * budgets[:, None] / prices))
        buy(copies + 1.0)
        buy(np.full(kinds.shape, np.inf))
        if is_late:
            buy(np.full(kinds.shape, np.inf), among=~wanted)
        return kinds, copies

    @functools.cached_property
    def _cheapness(self) -> Numbers:
        """From near 0 for the roster of the dearest models, to 1 for that of the cheapest."""
        per_model = self._prices / self.models
        lowest = per_model[self.rated].min()
        return np.asarray(lowest / np.maximum(per_model, lowest))

    def _as_armies(self, kinds: Indices, copies: Indices) -> Armies:
        """Rows of roster indices and their copies, as armies with a column for every roster."""
        armies = np.zeros((len(kinds), len(self._prices)), np.int32)
        np.add.at(armies, (np.arange(len(kinds))[:, None], kinds), copies.astype(np.int32))
        return armies
