"""Drawing legal mixed armies, thousands at a time."""

import functools
import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.rosters import MANY, columns, drawn_rosters, model_counts
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.skirmish.matchups import Armies, Numbers

MOST_KINDS = 6  # in an army, unless it takes more to spend the budget
BUDGET_SPREAD = 0.2
_PLAIN_TRIES, _STRICT_TRIES, _TRIES = 20, 40, 80
_OF_ITS_REACH = 0.6  # a budget that is lowered leaves this much choice, or all armies were alike
_NEIGHBOURS = 16

Indices = NDArray[np.int64]


def playable(game: Game, armies: Armies) -> NDArray[np.bool_]:
    """Which armies are legal, whatever they cost."""
    models = armies @ model_counts(game)
    room = np.where(armies > 0, _rooms(game), np.inf).min(axis=1)
    return np.asarray((models > 0) & (models <= room) & game.battles.legal(armies))


def dearest_army(game: Game, prices: Mapping[str, float]) -> float:
    """The most that an army of these rosters can cost, if it takes the dearest models first."""
    spent, models, room = 0.0, 0, math.inf
    for id in sorted(prices, key=lambda id: -prices[id] / game.rosters[id].models):
        roster, room_with_it = game.rosters[id], min(room, game.battles.room(id))
        copies = int(min(roster.most_copies, (room_with_it - models) // roster.models))
        if copies > 0:
            spent, models = spent + copies * prices[id], models + copies * roster.models
            room = room_with_it
        if models >= room:
            break
    return spent


def _rooms(game: Game) -> Indices:
    return np.array([game.battles.room(roster) for roster in game.rosters])


def _factions(game: Game, rated: Indices) -> tuple[Indices, list[Indices]]:
    """Each roster's faction, or -1; and what each faction may take, of the rated rosters."""
    written = np.array([roster.faction for roster in game.rosters.values()])
    ids = [id for id in dict.fromkeys(written[rated].tolist()) if id]
    numbers = {id: n for n, id in enumerate(ids)}
    faction_of = np.array([numbers.get(id, -1) for id in written.tolist()], np.int64)
    own = faction_of[rated]
    return faction_of, [rated[(own == n) | (own < 0)] for n in range(len(ids))] or [rated]


class Recruiter:
    """Draws armies from a game's rosters, or from some of them, at one price list."""

    def __init__(
        self,
        game: Game,
        prices: Numbers,
        generator: np.random.Generator,
        among: Iterable[str] | None = None,
    ) -> None:
        self._game, self._prices, self._generator = game, prices, generator
        self.models, self._rooms = model_counts(game), _rooms(game)
        self.rated = np.sort(columns(game, drawn_rosters(game) if among is None else among))
        most = [roster.most_copies for roster in game.rosters.values()]
        self.most = np.minimum(most, self._rooms // self.models)
        self._faction_of, self._factions = _factions(game, self.rated)
        for n in self.rated[self.most[self.rated] == 0]:
            raise InputError(
                f"{list(game.rosters)[n]} has {self.models[n]} models, and this table has room "
                f"for {self._rooms[n]} a side; use a bigger table or map"
            )

    @functools.cached_property
    def reaches(self) -> Numbers:
        """For each faction, the most that its armies can cost."""
        ids = list(self._game.rosters)
        lists = ({ids[n]: self._prices[n] for n in each.tolist()} for each in self._factions)
        return np.array([dearest_army(self._game, prices) for prices in lists])

    @functools.cached_property
    def _budgets(self) -> Numbers:
        """For each faction the game's, unless none of its armies comes near that."""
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
        required = self.rated if required is None else required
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
        """Legal armies that hold `core`, and fill the budget from others. There may be fewer."""
        armies = [np.zeros((0, len(core)), np.int32)]
        left = np.full(max(count, 200), budget - core @ self._prices)
        for attempt in range(_STRICT_TRIES):
            factions = self._pick_factions(len(left), np.full(len(left), self.faction_in(core)))
            drawn = core + self._in_full(*self._attempt(left, factions, None, 1, attempt))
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
        """Its number, or -1 if the army holds only rosters that any faction may take."""
        return int(self._faction_of[army > 0].max(initial=-1))

    def may_serve_together(self, some: Indices, others: Indices) -> NDArray[np.bool_]:
        ours, theirs = self._faction_of[some], self._faction_of[others]
        return np.asarray((ours == theirs) | (ours < 0) | (theirs < 0))

    def open_to(self, armies: Armies) -> NDArray[np.bool_]:
        """For each army, which rosters could join it."""
        factions = np.where(armies > 0, self._faction_of, -1).max(axis=1, keepdims=True)
        is_free = (factions < 0) | (self._faction_of < 0) | (self._faction_of == factions)
        return np.asarray(is_free & np.isin(np.arange(len(self._prices)), self.rated))

    def seats_left(self, armies: Armies) -> Indices:
        """How many more models each has room for."""
        rooms = np.where(armies > 0, self._rooms, self._rooms.max()).min(axis=1)
        return np.asarray(rooms - armies @ self.models)

    def _pick_factions(self, count: int, fixed: Indices | None) -> Indices:
        """As often as they have rosters. Neighbours share one, which keeps ledgers short."""
        if len(self._factions) == 1:
            return np.zeros(count, np.int64)
        sizes = np.array([len(each) for each in self._factions])
        together = _NEIGHBOURS if len(self.rated) > MANY else 1
        picked = self._generator.choice(len(sizes), count // together + 1, p=sizes / sizes.sum())
        picked = np.repeat(picked, together)[:count]
        return picked if fixed is None else np.where(fixed < 0, picked, fixed)

    def draw(self, budgets: Numbers, required: Indices | None) -> Armies:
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
            held = None if required is None else required[waiting]
            kinds, copies = self._attempt(budget, factions[waiting], held, fewest, attempt)
            spent = (copies * self._prices[kinds]).sum(axis=1)
            good = spent >= budget * (1 - self._game.unspent - slack)
            good &= np.count_nonzero(copies, axis=1) >= (1 if slack else fewest)
            drawn = self._in_full(kinds[good], copies[good])
            armies[waiting[good]] = drawn  # an illegal one is written over later
            good[good] = self._game.battles.legal(drawn)
            waiting = waiting[~good]
            if not len(waiting):
                return armies
        raise InputError(
            "no legal army can be drawn from these rosters; add some, or raise --budget"
        )

    def _candidates(self, factions: Indices) -> Indices:
        """A row of each army's faction, padded with -1. Of a large one, a run of it, shuffled."""
        width = min(max(map(len, self._factions)), MANY)
        rows = np.full((len(factions), width), -1)
        for n in np.unique(factions):
            members, count = self._factions[n], int((factions == n).sum())
            if len(members) > width:
                starts = self._generator.integers(len(members), size=(count, 1))
                members = self._generator.permutation(members)[
                    (starts + np.arange(width)) % len(members)
                ]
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
        count, generator, rows = len(budgets), self._generator, np.arange(len(budgets))
        candidates = self._candidates(factions)
        lots = generator.random(candidates.shape, np.float32)
        leaning = max(attempt - _PLAIN_TRIES, 0) / 8
        lots *= self._cheapness[candidates] ** leaning
        lots += (self._prices[candidates] > budgets[:, None]) + 2 * (candidates < 0)
        if required is not None:
            places = (candidates == required[:, None]).argmax(axis=1)
            candidates[rows, places], lots[rows, places] = required, -1
        order = np.argsort(lots, axis=1)[:, : None if is_late else MOST_KINDS]
        kinds = np.take_along_axis(candidates, order, axis=1)
        most_kinds = generator.integers(fewest, min(kinds.shape[1], MOST_KINDS) + 1, (count, 1))
        wanted = (np.arange(kinds.shape[1]) < most_kinds) & (kinds >= 0)
        copies = np.zeros(kinds.shape, np.int64)
        prices, models = self._prices[kinds], self.models[kinds]
        most = np.where(kinds >= 0, self.most[kinds], 0)
        rooms = np.where(kinds < 0, self._rooms.max(), self._rooms[kinds])

        def buy(limit: NDArray[Any], among: NDArray[np.bool_] = wanted) -> None:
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
        each = self._prices / self.models
        return np.asarray(each[self.rated].min() / np.maximum(each, each[self.rated].min()))

    def _in_full(self, kinds: Indices, copies: Indices) -> Armies:
        armies = np.zeros((len(kinds), len(self._prices)), np.int32)
        np.add.at(armies, (np.arange(len(kinds))[:, None], kinds), copies.astype(np.int32))
        return armies
