"""Random things that can be both rolled and solved. Numba is loaded only once one is rolled.

Each class has `counts`, which rolls it and says how often each outcome came up, and `exact`, which
gives the true chances of the same outcomes in the same order.
"""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.dice.bounds import bounds_of
from analyzer.dice.exact import Chances, Distribution, TooCostly, distribution_of
from analyzer.dice.expressions import Expression
from analyzer.dice.notation import Roll
from analyzer.run.seeds import seed_for


@dataclass(frozen=True)
class Results:
    """The result of an expression with no names, from its lower bound to its upper one."""

    expression: Expression

    @property
    def outcomes(self) -> range:
        lowest, highest = bounds_of(self.expression)
        return range(lowest, highest + 1)

    def counts(self, trials: int, seed: int, threads: int | None) -> NDArray[np.int64]:
        from analyzer.dice.sampling import rolled_counts

        return rolled_counts(self.expression, self.outcomes, trials, seed, threads)

    def exact(self) -> Chances | None:
        """The exact chances, or None if they would take too long to work out."""
        distribution = _distribution_if_affordable(self.expression)
        if distribution is None:
            return None
        return distribution.over(*bounds_of(self.expression))


@functools.lru_cache(maxsize=64)
def _distribution_if_affordable(expression: Expression) -> Distribution | None:
    """This has a cache of its own, since that of `distribution_of` does not keep failures."""
    try:
        return distribution_of(expression)
    except TooCostly:
        return None


@functools.lru_cache(maxsize=1024)
def exact_chances(roll: Roll) -> Chances:
    """The chance of each total from `roll.lowest` to `roll.highest`."""
    chances = distribution_of(roll.expression, limited=False).over(roll.lowest, roll.highest)
    chances.flags.writeable = False
    return chances


@dataclass(frozen=True)
class Totals:
    """The total of a roll, from its lowest to its highest. With no dice, one sure outcome."""

    roll: Roll

    def counts(self, trials: int, seed: int, threads: int | None) -> NDArray[np.int64]:
        if not self.roll.pools:
            return np.array([trials])
        from analyzer.dice.sampling import rolled_counts

        totals = range(self.roll.lowest, self.roll.highest + 1)
        return rolled_counts(self.roll.expression, totals, trials, seed, threads)

    def exact(self) -> Chances:
        return exact_chances(self.roll)


@dataclass(frozen=True)
class Together:
    """Two independent random things. An outcome is a pair, ordered by the first thing's part."""

    first: Any
    second: Any

    def counts(self, trials: int, seed: int, threads: int | None) -> NDArray[np.int64]:
        firsts = self.first.counts(trials, seed, threads)
        counts = np.zeros((len(firsts), len(self.second.exact())), np.int64)
        for n in np.flatnonzero(firsts):
            counts[n] = self.second.counts(int(firsts[n]), seed_for(seed, "after", n), threads)
        return counts.ravel()

    def exact(self) -> Chances:
        return np.outer(self.first.exact(), self.second.exact()).ravel()


@dataclass(frozen=True)
class RollsNeeded:
    """How many rolls it takes for their gains to add up to a goal: 1 to `most`, then more."""

    roll: Roll
    gains: tuple[int, ...]  # what each total of the roll adds, from the lowest total up
    goal: int
    most: int

    def counts(self, trials: int, seed: int, threads: int | None) -> NDArray[np.int64]:
        from analyzer.dice.sampling import rolls_needed

        expression, lowest = self.roll.expression, self.roll.lowest
        return rolls_needed(
            expression, lowest, self.gains, self.goal, self.most, trials, seed, threads
        )

    def exact(self) -> Chances:
        gain_chances = np.bincount(np.minimum(self.gains, self.goal), exact_chances(self.roll))
        short_of_goal = np.ones(1)  # the chance of each sum so far that is below the goal
        chances = []
        for _ in range(self.most):
            sums = np.convolve(short_of_goal, gain_chances)
            short_of_goal = sums[: self.goal]
            chances.append(sums[self.goal :].sum())
        return np.array([*chances, short_of_goal.sum()])
