"""A Mutant over a campaign: whether it lives, and what it comes to cost.

Its "costs" are the sum in the price formula, and its "bill" is what mutations add to that sum.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from analyzer.errors import InputError
from analyzer.games.blades.data.profiles import Stats, combat_cost, price_of
from analyzer.games.blades.data.schema import BladesRuleset, Mutation
from analyzer.games.blades.data.vocabulary import Stat, lower_name
from analyzer.games.blades.odds.exact import successes
from analyzer.games.blades.odds.trial import Binned, Trial
from analyzer.skirmish.matchups import Counts, Numbers

_RISES = 20  # mutations raise no stat by as much as this
_MOST_CELLS = 2_000_000
_NEGLIGIBLE = 1e-6  # a tail of outcomes with less chance than this is counted as one
_ROUNDING = 1e-12  # a smaller chance of death is only rounding error


def mutation_chance(rules: BladesRuleset, quality: int, dice: int) -> float:
    """The chance that one activation on so many dice mutates a Mutant of this Quality."""
    table = rules.tables.mutation
    enough_successes = float(successes(quality, dice)[table.successes :].sum())
    return enough_successes * (7 - table.on) / 6


class Survivor(NamedTuple):
    """A profile that a Mutant may end its career with."""

    stats: Stats
    price: int
    chance: float


@dataclass(frozen=True)
class Career:
    """A Mutant that starts with `stats`, and is activated so many times, on `dice` each time."""

    rules: BladesRuleset
    stats: Stats
    dice: int
    activations: int

    def _cost(self, stat: Stat, level: int) -> int:
        """What a level of a stat costs: as Combat, or as the special rule that gives just that."""
        if stat == Stat.MELEE:
            return combat_cost(self.rules.formula, level)
        for rule in self.rules.abilities.values():
            if rule.gives == {lower_name(stat): level}:
                return rule.cost or 0
        return 0

    @cached_property
    def _bills(self) -> list[list[int]]:
        """The bill for each stat, by how far it has risen. A mutation never lowers the costs."""
        rows = self.rules.tables.mutation.table
        bills = []
        for stat, start in zip(Stat, self.stats, strict=True):
            most = max((row.most for row in rows if lower_name(stat) in row.raises), default=start)
            levels = [max(min(start + rise, most), start) for rise in range(_RISES)]
            first_cost = self._cost(stat, start)
            bills.append([max(self._cost(stat, level) - first_cost, 0) for level in levels])
        return bills

    def _shape(self) -> tuple[int, int, int]:
        """The shape of the survivors' tally: by mutations, by Quality lost, and by bill."""
        qualities = self.rules.base.dies_at - self.stats[Stat.QUALITY]
        highest_bill = sum(max(bills) for bills in self._bills)
        return self.activations + 1, qualities, highest_bill + 1

    def trial(self) -> Trial:
        """The career as a trial. Its tally has the survivors' cells, and then the dead."""
        shape = self._shape()
        cells = int(np.prod(shape))
        if cells > _MOST_CELLS:
            raise InputError("this career has too many outcomes to count; take fewer battles")
        case = (self.dice, self.activations, _RISES, shape[2], *itertools.chain(*self._bills))
        return Trial(self.rules, "career", case, (self.stats,), cells + 1, self._solve)

    def ends(self, costs: int) -> Iterator[tuple[int, int]]:
        """The number of mutations and the price for each of the survivors' cells in the tally.

        `costs` are the Mutant's at the start.
        """
        for mutations, quality_lost, bill in np.ndindex(self._shape()):
            yield mutations, self._price(mutations, quality_lost, costs + bill)

    def survivors(self, costs: int) -> Iterator[Survivor]:
        """Each profile that the Mutant may end with. `costs` are its costs at the start."""
        states, alive = self._survival_chances()
        for mutations, state in np.argwhere(alive > 0).tolist():
            stats = states[state]
            quality_lost = stats[Stat.QUALITY] - self.stats[Stat.QUALITY]
            price = self._price(mutations, quality_lost, costs + self._bill(stats))
            yield Survivor(stats, price, float(alive[mutations, state]))

    def _price(self, mutations: int, quality_lost: int, costs: int) -> int:
        table = self.rules.tables.mutation
        quality = self.stats[Stat.QUALITY]
        if not table.priced_at_first_quality:
            quality += quality_lost
        return price_of(self.rules.formula, quality, costs) + table.surcharge * mutations

    def _bill(self, stats: Stats) -> int:
        return sum(self._bills[stat][stats[stat] - self.stats[stat]] for stat in Stat)

    def _solve(self) -> Numbers:
        """The exact chance of each cell of the trial's tally."""
        states, alive = self._survival_chances()
        cells = np.zeros(self._shape())
        for n, stats in enumerate(states):
            quality_lost = stats[Stat.QUALITY] - self.stats[Stat.QUALITY]
            cells[:, quality_lost, self._bill(stats)] += alive[:, n]
        dead = 1 - cells.sum()
        if dead <= _ROUNDING:
            dead = 0.0
        return np.append(cells.ravel(), dead)

    def _survival_chances(self) -> tuple[list[Stats], Numbers]:
        """The stats that the Mutant can live with, and its chances of ending with them.

        The chances have a row for each number of mutations, and a column for each of those stats.
        They are worked out as a Markov chain, one activation at a time.
        """
        states = self._reachable_stats()
        sources, targets, chances = self._transitions(states)
        rate_by_quality = {
            quality: mutation_chance(self.rules, quality, self.dice)
            for quality in {stats[Stat.QUALITY] for stats in states}
        }
        rates = np.array([rate_by_quality[stats[Stat.QUALITY]] for stats in states])
        alive = np.zeros((self.activations + 1, len(states)))
        alive[0, 0] = 1.0
        for activation in range(self.activations):
            mutating = alive[: activation + 1] * rates
            alive[: activation + 1] -= mutating
            if len(sources) == 0:  # every mutation kills it
                continue
            for mutations, row in enumerate(mutating):
                if row.any():
                    flows = row[sources] * chances
                    alive[mutations + 1] += np.bincount(targets, flows, len(states))
        return states, alive

    def _transitions(self, states: list[Stats]) -> tuple[Counts, Counts, Numbers]:
        """Each mutation that is survived: the indices of its two states, and its chance."""
        indices = {stats: index for index, stats in enumerate(states)}
        sources, targets, chances = [], [], []
        for stats in states:
            for row in self.rules.tables.mutation.table:
                for after, chance in _mutated(stats, row):
                    if after in indices:
                        sources.append(indices[stats])
                        targets.append(indices[after])
                        chances.append(chance / 6)
        return np.array(sources), np.array(targets), np.array(chances)

    def _reachable_stats(self) -> list[Stats]:
        """All the stats that the Mutant can reach alive, starting with its first."""
        states = [self.stats]
        seen = {self.stats}
        for stats in states:  # the list grows as it is read
            for row in self.rules.tables.mutation.table:
                for after, _ in _mutated(stats, row):
                    if after not in seen and after[Stat.QUALITY] < self.rules.base.dies_at:
                        seen.add(after)
                        states.append(after)
            if len(states) * self.activations > _MOST_CELLS:
                raise InputError("this table of mutations has too many outcomes to count")
        return states


def _mutated(stats: Stats, row: Mutation) -> Iterator[tuple[Stats, float]]:
    """Each result of this row of the table on a model with these stats, and its chance."""
    choices = [Stat[name.upper()] for name in row.raises]
    can_rise = [stat for stat in choices if stats[stat] < row.most]
    if not can_rise:
        yield stats, 1.0
    for stat, count in Counter(can_rise).items():
        after = list(stats)
        after[stat] += 1
        yield tuple(after), count / len(can_rise)


def bin_by_figure(trial: Trial, figures: list[int]) -> tuple[Binned, list[int | str]]:
    """A career's outcomes, grouped by the figure in each survivors' cell, and their names.

    The highest figures make one outcome if they are negligible together. The dead come last.
    """
    distinct, bins = np.unique(figures, return_inverse=True)
    chances = np.bincount(bins, trial.solve()[:-1])
    chances_of_at_least = np.cumsum(chances[::-1])[::-1]
    shown = int(np.sum(chances_of_at_least > _NEGLIGIBLE))
    names: list[int | str] = distinct.tolist()[:shown]
    if shown < len(distinct):
        names.append(f"{distinct[shown]}+")
    names.append("dead")
    return Binned(trial, (*np.minimum(bins, shown).tolist(), len(names) - 1)), names
