"""Making legal armies out of others, many at a time, and trying them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.battles.armies import Indices, Recruiter
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds, scores_of
from analyzer.analysis.rosters import model_counts, price_vector, rows_at_once
from analyzer.analysis.settings import Run
from analyzer.games.armies import Build, Catalogue
from analyzer.games.game import Game
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Armies, Numbers

Rivals = Callable[[int], Armies]  # draws so many opponents

_MOST_SWAPS = 8  # kinds of roster that may leave an army, or join it, in one change
_MOST_EVICTIONS = 16  # copies that may leave to keep its limits
_OPTION_WEIGHT = 0.3  # of an upgrade or a join in how alike two armies are, against its unit


class Breeder:
    """Draws, varies and tries armies that a player could field under one price list."""

    def __init__(self, game: Game, prices: Mapping[str, float], run: Run, label: str) -> None:
        self.game = game
        self.run = run
        self.prices = price_vector(game, prices)
        self.generator = generator_for(run.seed, label)
        self._label = label
        self.recruiter = Recruiter(game, self.prices, self.generator, prices)
        self.budget = self.recruiter.budget
        # Armies are varied as counts of units, in which a column has a whole unit's figures.
        self._catalogue = catalogue = game.catalogue
        self._unit_prices = catalogue.unit_prices(self.prices)
        self._unit_models = catalogue.for_units(model_counts(game))
        units = self.recruiter.outfitter.units
        self._is_drawn = np.isin(np.arange(len(self.prices)), units)
        self._most = self._for_units(self.recruiter.most)
        self._joins = _bare_joins(catalogue, units)
        offers = units[
            (units >= len(game.rosters)) & (units < len(game.rosters) + len(game.offers))
        ]
        self.options = np.union1d(offers, list(self._joins.values())).astype(np.int64)

    def _for_units(self, values: NDArray[Any]) -> NDArray[Any]:
        """From a figure for each roster, the lower of the host's and the hero's in each unit."""
        catalogue = self._catalogue
        return np.asarray(np.minimum(values[..., catalogue.hosts], values[..., catalogue.heroes]))

    def makeup(self, armies: Armies) -> Numbers:
        """The share of the budget that each army has in each roster, upgrade and joined pair.

        An upgrade or a pair counts by its unit's price, since one that is free may matter most.
        """
        if self._catalogue.is_plain:
            return np.asarray(armies * (self.prices / self.budget))
        count = len(self.game.rosters)
        counts = armies.astype(float)
        for build, pair in self._joins.items():
            if build != pair:
                counts[:, pair] += armies[:, build]
        weights = np.append(self.prices[:count], _OPTION_WEIGHT * self._unit_prices[self.options])
        shares = counts[:, np.append(np.arange(count), self.options)] * weights
        spent = armies @ self.prices / self.budget
        return np.asarray(shares * (spent / shares.sum(axis=1))[:, None])

    def at_random(self, count: int) -> Armies:
        return self.recruiter.draw(np.full(count, self.budget), None)

    def legal_at_random(self, count: int) -> Armies:
        armies = self.at_random(count)  # in a cramped ruleset, some may be over the budget
        allowed = self.recruiter.allowed(armies, self.budget)
        if not allowed.any():
            return armies
        return np.asarray(armies[allowed])

    def pairs(self, rosters: Indices, most: int) -> Armies:
        """Different armies, each about half one of these rosters and half any other."""
        pools = rosters, self.recruiter.rated
        drawn = np.column_stack([self.generator.choice(pool, 8 * most) for pool in pools])
        _pairs, firsts = np.unique(np.sort(drawn), axis=0, return_index=True)
        ours, theirs = drawn[np.sort(firsts)].T
        is_legal = self.recruiter.may_serve_together(ours, theirs)
        ours, theirs = ours[is_legal][:most], theirs[is_legal][:most]
        armies = np.zeros((len(ours), len(self.prices)), np.int32)
        armies[np.arange(len(ours)), theirs] = self.budget // self.prices[theirs]
        return self._add(armies, ours, 0.5)

    def with_more(self, parents: Armies, columns: Indices, greed: float) -> Armies:
        """For each column, a random parent with up to `greed` of the budget more in it."""
        units = self._catalogue.units(self.generator.choice(parents, len(columns))).clip(0)
        is_thinned = self.generator.random(len(units)) < 0.4
        units[is_thinned, self._random_marked(units > 0)[is_thinned]] = 0
        return self._add(units, columns, greed * self.generator.random(len(units)) ** 2)

    def _add(self, units: Armies, columns: Indices, shares: Numbers | float) -> Armies:
        """Each army, with that share of the budget more in a unit that holds its column.

        Other units leave to make way for it, and the change is spent. The armies are given as
        units and returned as totals, without the illegal ones.
        """
        catalogue, rows = self._catalogue, np.arange(len(columns))
        joining = self.recruiter.outfitter.units_with(columns)
        units = np.minimum(units, self._most * self._is_drawn).astype(np.int32)
        is_open = self._for_units(self.recruiter.open_to(catalogue.totals(units)))
        units[~is_open[rows, joining]] = 0  # it starts its own faction's
        affordable = self.budget // self._unit_prices[joining]
        more = np.maximum(np.round(affordable * shares), 1)
        if not catalogue.is_plain:
            more = np.maximum(more, self._take_for_refit(units, joining))
        most = np.minimum(self._most[joining], affordable)
        units[rows, joining] = np.minimum(units[rows, joining] + more, most)
        self._keep_limits(units, joining)
        self._trim(units, joining)
        self._fill(units)
        armies = catalogue.totals(units)
        is_kept = (units[rows, joining] > 0) & self.recruiter.allowed(armies, self.budget)
        return np.asarray(armies[is_kept])

    def _take_for_refit(self, units: Armies, joining: Indices) -> Indices:
        """In half of the armies, take out other builds of the joining roster. Returns how many."""
        hosts = self._catalogue.hosts
        is_other = (hosts == hosts[joining][:, None]) & (np.arange(len(hosts)) != joining[:, None])
        is_other &= self.generator.random((len(units), 1)) < 0.5
        taken = (units * is_other).sum(axis=1)
        units[is_other] = 0
        return np.asarray(taken)

    def _random_marked(
        self, marks: NDArray[np.bool_], favour: NDArray[np.bool_] | bool = False
    ) -> Indices:
        """A random marked column of each row. Columns in `favour` are picked before the others."""
        lots = 1 + self.generator.random(marks.shape, np.float32) + favour
        return np.asarray((lots * marks).argmax(axis=1))

    def _room(self, armies: Armies) -> Indices:
        """How many more of each kind of unit each army's limits allow. It is below 0 past one."""
        recruiter = self.recruiter
        room = recruiter.most - armies[:, : len(recruiter.most)]
        if not recruiter.rules.is_free:
            room = np.minimum(room, recruiter.rules.room(armies))
        return self._for_units(room)

    def _keep_limits(self, units: Armies, kept: Indices) -> None:
        """Take out other units than `kept`, in place, until no limit on rosters is passed."""
        rows = np.arange(len(units))
        for _ in range(_MOST_EVICTIONS):
            is_over = (units > 0) & (self._room(self._catalogue.totals(units)) < 0)
            is_over[rows, kept] = False
            if not is_over.any():
                return
            leaving = self._random_marked(is_over)
            units[rows, leaving] -= is_over[rows, leaving]

    def _lacking(self, armies: Armies) -> tuple[Indices, Numbers]:
        """The copies that each unit's slot lacks, and about what all the slots lack in points."""
        recruiter = self.recruiter
        lacking = recruiter.shortfalls(armies)
        slots = recruiter.rules.slot_of[self._catalogue.hosts]
        return lacking[:, slots], lacking.clip(0) @ recruiter.slot_prices

    def _trim(self, units: Armies, kept: Indices) -> None:
        """Take out units, in place, until each army fits budget and room, and can fill its slots.

        Those of the kind `kept` go only for the sake of the slots, and one of them stays.
        """
        rows = np.arange(len(units))
        for _ in range(_MOST_SWAPS):
            armies = self._catalogue.totals(units)
            lacking, reserve = self._lacking(armies)
            others = units > 0
            others[rows, kept] = (reserve > 0) & (units[rows, kept] > 1)
            leaving = self._random_marked(others, lacking < 0)
            excess = units @ self._unit_prices + reserve - self.budget
            for_room = -self.recruiter.seats_left(armies) / self._unit_models[leaving]
            copies = np.ceil(np.maximum(excess / self._unit_prices[leaving], for_room))
            copies = np.clip(copies, 0, units[rows, leaving] - (leaving == kept))
            copies = np.where(others[rows, leaving], copies, 0)
            if not copies.any():
                return
            units[rows, leaving] -= copies.astype(np.int32)

    def _fill(self, units: Armies) -> None:
        """Fill each army's slots and spend its change, in place.

        Half of them first take more of what they have.
        """
        rows = np.arange(len(units))
        prices, models = self._unit_prices, self._unit_models
        is_loyal = self.generator.random((len(units), 1)) < 0.5
        for _ in range(_MOST_SWAPS):
            armies = self._catalogue.totals(units)
            money = self.budget - units @ prices
            seats = self.recruiter.seats_left(armies)
            room = self._room(armies)
            lacking, reserve = self._lacking(armies)
            room = np.where(reserve[:, None] > 0, np.minimum(room, lacking), room)
            fits = (
                (prices <= money[:, None])
                & (models <= seats[:, None])
                & (room > 0)
                & self._is_drawn
            )
            fits &= self._for_units(self.recruiter.open_to(armies))
            if not fits.any():
                return
            joining = self._random_marked(fits, is_loyal & (units > 0))
            copies = np.minimum(money // prices[joining], seats // models[joining])
            copies = np.minimum(copies, room[rows, joining])
            units[rows, joining] += (copies * fits[rows, joining]).astype(np.int32)

    def scores(self, armies: Armies, rivals: Rivals, battles: int) -> Numbers:
        """A row of battle scores for each army. Every battle has a new rival and new dice."""
        army_of_battle = np.repeat(np.arange(len(armies)), max(battles, 2))
        batches = []
        for first in range(0, len(army_of_battle), rows_at_once(self.game)):
            a = armies[army_of_battle[first : first + rows_at_once(self.game)]]
            b = rivals(len(a))
            seeds = fresh_seeds(self.generator, len(a))
            results = fight_once(self.game, (a, b), seeds, self.prices, self.run, self._label)
            batches.append(scores_of(results.tallies))
        return np.concatenate(batches).reshape(len(armies), -1)


def _bare_joins(catalogue: Catalogue, units: Indices) -> dict[int, int]:
    """For each of these columns that is a joined unit, that of the same two with no upgrades."""
    ids = catalogue.columns
    pairs = {n: (catalogue.hosts[n], catalogue.heroes[n]) for n in units.tolist()}
    return {
        n: catalogue.places[Build(ids[host], hero=Build(ids[hero])).id]
        for n, (host, hero) in pairs.items()
        if host != hero
    }
