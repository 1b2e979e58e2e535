"""Making legal armies out of others, many at a time, and trying them."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.battles.armies import Indices, Recruiter
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds, scores_of
from analyzer.analysis.rosters import price_vector, rows_at_once
from analyzer.analysis.settings import Run
from analyzer.games.game import Game
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Armies, Numbers

Rivals = Callable[[int], Armies]  # draws so many opponents

_MOST_SWAPS = 8  # kinds of roster that may leave an army, or join it, in one change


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
        return self._add_roster(armies, ours, 0.5)

    def with_more(self, parents: Armies, rosters: Indices, greed: float) -> Armies:
        """For each roster, a random parent with up to `greed` of the budget more in that roster."""
        armies = self.generator.choice(parents, len(rosters))
        is_thinned = self.generator.random(len(armies)) < 0.4
        armies[is_thinned, self._random_marked(armies > 0)[is_thinned]] = 0
        return self._add_roster(armies, rosters, greed * self.generator.random(len(armies)) ** 2)

    def _add_roster(self, armies: Armies, rosters: Indices, shares: Numbers | float) -> Armies:
        """Each army, with that share of the budget more in its roster.

        Other rosters leave to pay for it, and the change is spent. Illegal armies are left out.
        """
        rows = np.arange(len(rosters))
        armies = np.minimum(armies, self.recruiter.most).astype(np.int32)
        armies[~self.recruiter.open_to(armies)[rows, rosters]] = 0  # it starts its own faction's
        affordable = self.budget // self.prices[rosters]
        more = np.maximum(np.round(affordable * shares), 1)
        most = np.minimum(self.recruiter.most[rosters], affordable)
        armies[rows, rosters] = np.minimum(armies[rows, rosters] + more, most)
        self._trim(armies, rosters)
        self._fill(armies)
        is_kept = (armies[rows, rosters] > 0) & self.recruiter.allowed(armies, self.budget)
        return np.asarray(armies[is_kept])

    def _random_marked(
        self, marks: NDArray[np.bool_], favour: NDArray[np.bool_] | bool = False
    ) -> Indices:
        """A random marked column of each row. Columns in `favour` are picked before the others."""
        lots = 1 + self.generator.random(marks.shape, np.float32) + favour
        return np.asarray((lots * marks).argmax(axis=1))

    def _trim(self, armies: Armies, kept: Indices) -> None:
        """Take out other rosters than `kept`, in place, until each army fits budget and room."""
        rows = np.arange(len(armies))
        recruiter = self.recruiter
        for _ in range(_MOST_SWAPS):
            others = armies > 0
            others[rows, kept] = False
            leaving = self._random_marked(others)
            for_money = (armies @ self.prices - self.budget) / self.prices[leaving]
            for_room = -recruiter.seats_left(armies) / recruiter.models[leaving]
            copies = np.clip(np.ceil(np.maximum(for_money, for_room)), 0, armies[rows, leaving])
            copies = np.where(others[rows, leaving], copies, 0)
            if not copies.any():
                return
            armies[rows, leaving] -= copies.astype(np.int32)

    def _fill(self, armies: Armies) -> None:
        """Spend each army's change, in place. Half of them first take more of what they have."""
        rows = np.arange(len(armies))
        recruiter = self.recruiter
        is_loyal = self.generator.random((len(armies), 1)) < 0.5
        for _ in range(_MOST_SWAPS):
            money = self.budget - armies @ self.prices
            seats = recruiter.seats_left(armies)
            fits = (self.prices <= money[:, None]) & (recruiter.models <= seats[:, None])
            fits &= recruiter.open_to(armies) & (armies < recruiter.most)
            if not fits.any():
                return
            joining = self._random_marked(fits, is_loyal & (armies > 0))
            copies = np.minimum(money // self.prices[joining], seats // recruiter.models[joining])
            copies = np.minimum(copies, recruiter.most[joining] - armies[rows, joining])
            armies[rows, joining] += (copies * fits[rows, joining]).astype(np.int32)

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
