"""A mutant over a campaign: whether it lives, and what it comes to cost."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analyzer.errors import InputError
from analyzer.games.blades.data.profiles import Stats, combat_cost, price_of
from analyzer.games.blades.data.schema import BladesRuleset, Mutation
from analyzer.games.blades.data.vocabulary import Stat, lower_name
from analyzer.games.blades.odds.exact import successes
from analyzer.games.blades.odds.trial import Trial
from analyzer.skirmish.matchups import Numbers

_STEPS = 20  # no stat rises farther
_MOST_CELLS = 2_000_000


def mutation_chance(rules: BladesRuleset, quality: int, dice: int) -> float:
    """In one activation."""
    table = rules.tables.mutation
    return float(successes(quality, dice)[table.successes :].sum()) * (7 - table.on) / 6


@dataclass(frozen=True)
class Career:
    rules: BladesRuleset
    stats: Stats
    dice: int
    activations: int

    def _cost(self, stat: Stat, level: int) -> int:
        """By the formula: as Combat, or as the special rule that gives just that."""
        if stat == Stat.MELEE:
            return combat_cost(self.rules.formula, level)
        costs = (
            r.cost for r in self.rules.abilities.values() if r.gives == {lower_name(stat): level}
        )
        return next(costs, 0) or 0

    @cached_property
    def _bills(self) -> list[list[int]]:
        """What each stat adds to the costs at each step up. A mutation never makes it cheaper."""
        bills = []
        for stat, start in zip(Stat, self.stats, strict=True):
            rows = self.rules.tables.mutation.table
            most = max((row.most for row in rows if lower_name(stat) in row.raises), default=start)
            levels = [max(min(start + step, most), start) for step in range(_STEPS)]
            bills.append([max(self._cost(stat, n) - self._cost(stat, start), 0) for n in levels])
        return bills

    def _shape(self) -> tuple[int, int, int]:
        qualities = self.rules.base.dies_at - self.stats[Stat.QUALITY]
        return self.activations + 1, qualities, sum(map(max, self._bills)) + 1

    def trial(self) -> Trial:
        shape = self._shape()
        if (cells := int(np.prod(shape))) > _MOST_CELLS:
            raise InputError("this career has too many outcomes to count; take fewer battles")
        case = (self.dice, self.activations, _STEPS, shape[2], *itertools.chain(*self._bills))
        return Trial(self.rules, "career", case, (self.stats,), cells + 1, self._solve)

    def ends(self, costs: int) -> Iterator[tuple[int, int]]:
        """The mutations and the price in each cell of the tally, from its first `costs`."""
        for mutations, lost, bill in np.ndindex(self._shape()):
            yield mutations, self._price(mutations, lost, costs + bill)

    def survivors(self, costs: int) -> Iterator[tuple[Stats, int, float]]:
        """Each profile that it may end with, its price from its first `costs`, and its chance."""
        states, alive = self._alive()
        for mutations, n in np.argwhere(alive > 0).tolist():
            lost = states[n][Stat.QUALITY] - self.stats[Stat.QUALITY]
            price = self._price(mutations, lost, costs + self._bill(states[n]))
            yield states[n], price, float(alive[mutations, n])

    def _price(self, mutations: int, lost: int, costs: int) -> int:
        table = self.rules.tables.mutation
        quality = self.stats[Stat.QUALITY] + (0 if table.priced_at_first_quality else lost)
        return price_of(self.rules.formula, quality, costs) + table.surcharge * mutations

    def _bill(self, stats: Stats) -> int:
        return sum(self._bills[n][stats[n] - self.stats[n]] for n in Stat)

    def _solve(self) -> Numbers:
        states, alive = self._alive()
        cells = np.zeros(self._shape())
        for n, stats in enumerate(states):
            lost = stats[Stat.QUALITY] - self.stats[Stat.QUALITY]
            cells[:, lost, self._bill(stats)] += alive[:, n]
        dead = 1 - cells.sum()
        return np.append(cells.ravel(), dead if dead > 1e-12 else 0.0)

    def _alive(self) -> tuple[list[Stats], Numbers]:
        """Its profiles, and the chance of each after each number of mutations.

        How many come, and in what order, depends on its Quality alone.
        """
        shape, quality = self._shape(), self.stats[Stat.QUALITY]
        rate = [mutation_chance(self.rules, quality + n, self.dice) for n in range(shape[1])]
        states = self._states()
        place = {stats: n for n, stats in enumerate(states)}
        steps = [
            (place[stats], place[after], chance / 6)
            for stats in states
            for row in self.rules.tables.mutation.table
            for after, chance in _mutated(stats, row)
            if after in place
        ]
        froms, tos, weights = (np.array([step[n] for step in steps]) for n in range(3))
        lost = np.array([stats[Stat.QUALITY] - quality for stats in states])
        rates = np.array(rate)[lost]
        alive = np.zeros((shape[0], len(states)))  # by mutations so far, and profile
        alive[0, 0] = 1.0
        for done in range(self.activations):
            changing = alive[: done + 1] * rates
            alive[: done + 1] -= changing
            for count, row in enumerate(changing if steps else ()):
                if row.any():
                    alive[count + 1] += np.bincount(tos, row[froms] * weights, len(states))
        return states, alive

    def _states(self) -> list[Stats]:
        """Every profile that it can live with, its own first."""
        states, seen = [self.stats], {self.stats}
        for stats in states:
            for row in self.rules.tables.mutation.table:
                for after, _ in _mutated(stats, row):
                    if after not in seen and after[Stat.QUALITY] < self.rules.base.dies_at:
                        seen.add(after)
                        states.append(after)
            if len(states) * self.activations > _MOST_CELLS:
                raise InputError("this table of mutations has too many outcomes to count")
        return states


def _mutated(stats: Stats, row: Mutation) -> Iterator[tuple[Stats, float]]:
    wanting = [Stat[name.upper()] for name in row.raises if stats[Stat[name.upper()]] < row.most]
    if not wanting:
        yield stats, 1.0
    for stat, count in Counter(wanting).items():
        yield (*stats[:stat], stats[stat] + 1, *stats[stat + 1 :]), count / len(wanting)
