"""The true distribution of an expression that has no names.

Only positive terms are ever added, so even the far tails keep their precision.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.dice.expressions import FUNCTIONS, Call, Expression, Throw, chosen_option
from analyzer.dice.pools import FaceTable, face_table_of
from analyzer.errors import InputError

Chances = NDArray[np.float64]

# Work is counted in the multiplications of a convolution. This much takes some seconds.
_MOST_WORK = 2.5e10
_WORK_A_VALUE = 600  # for each value that must be sorted and merged with its equals
_WORK_A_CALL = 150_000  # for each call into numpy, however little it does
_MOST_PAIRS = 5_000_000  # of values from two distributions, to bound the memory
_MOST_BINOMIAL_DICE = 1000  # with more, the number of ways is past what a float holds
_MOST_DENSE_SPREAD = 20  # the mean gap between values up to which a sum is a convolution

# The functions of formulas, as they apply to arrays of values.
_ON_ARRAYS: dict[str, Any] = FUNCTIONS | {
    "/": np.floor_divide,
    "%": np.mod,
    "and": np.logical_and,
    "or": np.logical_or,
    "not": np.logical_not,
    "min": np.minimum,
    "max": np.maximum,
    "floor": np.floor,
}


class TooCostly(Exception):
    """The exact answer would take too long, or too much memory."""


@dataclass(frozen=True, eq=False)
class Distribution:
    """The possible values of something random, lowest first, and the chance of each."""

    values: Chances
    chances: Chances

    def over(self, lowest: int, highest: int) -> Chances:
        """The chance of each whole number from `lowest` to `highest`."""
        chances = np.zeros(highest - lowest + 1)
        chances[(self.values - lowest).astype(int)] = self.chances
        return chances

    def items(self) -> Iterable[tuple[float, float]]:
        return zip(self.values.tolist(), self.chances.tolist(), strict=True)


@functools.lru_cache(maxsize=4096)
def distribution_of(expression: Expression, limited: bool = True) -> Distribution:
    """Solve an expression exactly.

    Raises `TooCostly` if it is `limited` and would take more than some seconds, and an `InputError`
    if it can divide by zero.
    """
    most_work = _MOST_WORK if limited else math.inf
    return _Solver(most_work).solve(expression)


def _constant(value: float) -> Distribution:
    return Distribution(np.array([float(value)]), np.ones(1))


def _merged(values: Any, chances: Any) -> Distribution:
    """A distribution from two arrays of one shape, adding up the chances of equal values."""
    distinct, places = np.unique(np.ravel(values).astype(float), return_inverse=True)
    return Distribution(distinct, np.bincount(places, np.ravel(chances)).astype(float))


class _DiceLeft(NamedTuple):
    """How many dice show a face that stops, and how many show one that explodes."""

    stopped: int
    exploded: int


class _Solver:
    """Solves one expression, and raises `TooCostly` when it has used up its allowance of work."""

    def __init__(self, most_work: float) -> None:
        self._work_left = most_work

    def _spend(self, work: float) -> None:
        self._work_left -= work + _WORK_A_CALL
        if self._work_left < 0:
            raise TooCostly

    def solve(self, expression: Expression) -> Distribution:
        match expression:
            case Throw():
                return self._solve_throw(expression)
            case Call("if", (test, yes, no)):
                tests = self.solve(test).items()
                return self._one_of([(yes if value else no, chance) for value, chance in tests])
            case Call("choose", (index, *options)):
                indices = self.solve(index).items()
                return self._one_of([(chosen_option(n, options), chance) for n, chance in indices])
            case Call("min" | "max" as function, (first, second)) if first == second:
                once = self.solve(first)
                return _min_or_max(function, once, once)
            case Call(function, (only,)) if function != "+":
                inner = self.solve(only)
                return _merged(_ON_ARRAYS[function](inner.values), inner.chances)
            case Call(function, arguments):
                combine = functools.partial(self._combine, function)
                return functools.reduce(combine, map(self.solve, arguments))
        assert not isinstance(expression, str)
        return _constant(expression)

    def _one_of(self, branches: list[tuple[Expression, float]]) -> Distribution:
        """Solve a choice among expressions with these chances. Equal ones are solved only once."""
        chances: dict[Expression, float] = defaultdict(float)
        for branch, chance in branches:
            chances[branch] += chance
        return self._mixture([(self.solve(branch), chance) for branch, chance in chances.items()])

    def _mixture(self, parts: Sequence[tuple[Distribution, float]]) -> Distribution:
        """The mixture of some distributions, each with its weight."""
        self._spend(_WORK_A_VALUE * sum(len(part.values) for part, _weight in parts))
        values = np.concatenate([part.values for part, _weight in parts])
        chances = np.concatenate([part.chances * weight for part, weight in parts])
        return _merged(values, chances)

    def _combine(self, function: str, a: Distribution, b: Distribution) -> Distribution:
        """The distribution of a function of two independent values."""
        if function in ("/", "%") and 0 in b.values:
            if len(b.values) == 1:
                raise InputError("it divides by zero")
            raise InputError("it can divide by zero")
        if function == "+" and _is_dense(a) and _is_dense(b):
            return self._convolve(a, b)
        if function in ("<", "<=", ">", ">=") and len(b.values) > 1:
            # Comparing a - b with 0 can use a convolution, which is cheaper than every pair.
            difference = self._add(a, _merged(-b.values, b.chances))
            return self._combine(function, difference, _constant(0))
        if function in ("min", "max"):
            return _min_or_max(function, a, b)
        pairs = len(a.values) * len(b.values)
        if pairs > _MOST_PAIRS:
            raise TooCostly
        self._spend(_WORK_A_VALUE * pairs)
        values = _ON_ARRAYS[function](a.values[:, None], b.values)
        return _merged(values, np.outer(a.chances, b.chances))

    def _add(self, a: Distribution, b: Distribution) -> Distribution:
        return self._combine("+", a, b)

    def _convolve(self, a: Distribution, b: Distribution) -> Distribution:
        """The sum of two independent whole numbers."""
        first = a.over(int(a.values[0]), int(a.values[-1]))
        second = b.over(int(b.values[0]), int(b.values[-1]))
        self._spend(len(first) * len(second))
        chances = np.convolve(first, second)
        possible = np.flatnonzero(chances)
        return Distribution(a.values[0] + b.values[0] + possible, chances[possible])

    def _solve_throw(self, throw: Throw) -> Distribution:
        """However they explode, n dice end as n that stopped, and some more that exploded.

        Given how many exploded, all those dice are independent, so each kind is solved by itself.
        """
        table = face_table_of(throw)
        if throw.is_plain and isinstance(throw.count, int):
            return self._plain_sum(throw.count, len(table.scores))
        count = self.solve(throw.count)
        whole_count = _merged(np.maximum(np.floor(count.values), 0), count.chances)
        counts = [(int(dice), chance) for dice, chance in whole_count.items()]
        if not table.keeps:
            return self._sum_of_all(table, counts)
        parts = []
        for dice, chance in counts:
            for extra, extra_chance in enumerate(table.extra_dice(dice)):
                total = self._sum_of_kept(table, _DiceLeft(dice, extra))
                parts.append((total, chance * extra_chance))
        return self._mixture(parts)

    def _plain_sum(self, dice: int, sides: int) -> Distribution:
        """The sum of ordinary dice. It is by far the commonest throw, so it has this quick way."""
        self._spend(dice**2 * sides**2 / 2)
        die = np.full(sides, 1 / sides)
        chances = np.ones(1)
        for _ in range(dice):
            chances = np.convolve(chances, die)
        possible = np.flatnonzero(chances)
        return Distribution((max(dice, 0) + possible).astype(float), chances[possible])

    def _sum_of_all(self, table: FaceTable, counts: list[tuple[int, float]]) -> Distribution:
        """The score of a throw that keeps every die.

        `counts` has each possible number of dice, fewest first, with its chance.
        """
        stopping, exploding = _chances_by_kind(table)
        most_extra = len(table.extra_dice(counts[-1][0])) - 1
        stopped = self._sums(table, stopping, {dice for dice, _chance in counts})
        exploded = self._sums(table, exploding, set(range(most_extra + 1)))
        parts = []
        for dice, chance in counts:
            extra_dice = enumerate(table.extra_dice(dice))
            extra = self._mixture([(exploded[n], chance_of_n) for n, chance_of_n in extra_dice])
            parts.append((self._add(stopped[dice], extra), chance))
        return self._mixture(parts)

    def _sums(
        self, table: FaceTable, chances: Chances, wanted: set[int]
    ) -> dict[int, Distribution]:
        """The total score of each `wanted` number of dice whose faces have these chances."""
        is_possible = chances > 0
        die = _merged(np.array(table.scores)[is_possible], chances[is_possible])
        total = _constant(0)
        sums = {0: total}
        for dice in range(1, max(wanted) + 1):
            total = self._add(total, die)
            if dice in wanted:
                sums[dice] = total
        return sums

    def _sum_of_kept(self, table: FaceTable, all_dice: _DiceLeft) -> Distribution:
        """The score of a throw that keeps only some dice, given how many stopped and exploded.

        This goes through the faces in order, and splits on how many of the dice that are left show
        each. That deals the dice out in sorted order, so it is known which of them are kept.
        """
        dice = sum(all_dice)
        kept = table.kept(dice)
        if not kept:
            return _constant(0)
        faces = list(range(len(table.scores)))
        if dice - kept.start < kept.stop:  # the kept dice are reached sooner from the top
            kept = range(dice - kept.stop, dice - kept.start)
            faces.reverse()
        # An array of `size` holds the chance of each score so far, counting `least` a die as 0.
        least = min(table.scores)
        size = (max(table.scores) - least) * len(kept) + 1
        self._spend(_WORK_A_VALUE * size)
        stopping, exploding = _chances_by_kind(table)
        start = np.zeros(size)
        start[0] = 1.0
        states = {all_dice: start}
        finished = np.zeros(size)
        for n, face in enumerate(faces):
            explodes = table.explodes[face]
            chances = exploding if explodes else stopping
            # The chance that a die of this kind shows this face, if it shows no earlier one.
            face_chance = min(chances[face] / chances[faces[n:]].sum(), 1.0)
            next_states: dict[_DiceLeft, Chances] = defaultdict(lambda: np.zeros(size))
            for left, scores in states.items():
                dealt = dice - sum(left)
                candidates = left.exploded if explodes else left.stopped
                self._spend((candidates + 1) * (_WORK_A_CALL / 5 + 10 * size))
                for showing, chance in enumerate(_binomial(candidates, face_chance)):
                    if not chance:
                        continue
                    if dealt + showing >= kept.stop:
                        target = finished
                    elif explodes:
                        target = next_states[_DiceLeft(left.stopped, left.exploded - showing)]
                    else:
                        target = next_states[_DiceLeft(left.stopped - showing, left.exploded)]
                    newly_kept = range(max(dealt, kept.start), min(dealt + showing, kept.stop))
                    gain = len(newly_kept) * (table.scores[face] - least)
                    target[gain:] += chance * scores[: size - gain]
            states = next_states
        possible = np.flatnonzero(finished)
        return Distribution((possible + least * len(kept)).astype(float), finished[possible])


def _chances_by_kind(table: FaceTable) -> tuple[Chances, Chances]:
    """The chance of each face for a die that is known to stop, and for one known to explode."""
    chances = np.array(table.chances)
    stopping = np.where(table.explodes, 0.0, chances)
    exploding = np.where(table.explodes, chances, 0.0)
    return _normalised(stopping), _normalised(exploding)


def _normalised(chances: Chances) -> Chances:
    total = float(chances.sum())
    if total == 0:
        return chances
    return chances / total


def _min_or_max(function: str, a: Distribution, b: Distribution) -> Distribution:
    """The distribution of the "min" or the "max" of two independent values."""
    values = np.union1d(a.values, b.values)
    first, second = np.zeros((2, len(values)))
    first[np.searchsorted(values, a.values)] = a.chances
    second[np.searchsorted(values, b.values)] = b.chances
    if function == "max":
        chances = _chances_of_later(first, second)
    else:
        chances = _chances_of_later(first[::-1], second[::-1])[::-1]
    return Distribution(values[chances > 0], chances[chances > 0])


def _chances_of_later(first: Chances, second: Chances) -> Chances:
    """The chance that each index is the later of two that are drawn with these chances."""
    first_is_earlier = np.concatenate(([0.0], np.cumsum(first)[:-1]))
    return first * np.cumsum(second) + second * first_is_earlier


@functools.lru_cache(maxsize=4096)
def _binomial(dice: int, chance: float) -> list[float]:
    """The chances that 0, 1, 2… of the dice succeed, if each does with this chance."""
    if dice > _MOST_BINOMIAL_DICE:
        raise TooCostly
    return [math.comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)]


def _is_dense(distribution: Distribution) -> bool:
    """Whether the values are whole numbers that lie close enough together to be convolved."""
    values = distribution.values
    is_close = values[-1] - values[0] <= _MOST_DENSE_SPREAD * len(values)
    return is_close and bool((values % 1 == 0).all())
