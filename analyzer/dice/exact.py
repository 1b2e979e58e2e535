"""The true distribution of an expression that has no names.

Only positive terms are ever added, so even the far tails keep their precision.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.dice.expressions import FUNCTIONS, Call, Expression, Throw
from analyzer.dice.pools import Pool, pool_of
from analyzer.errors import InputError

Chances = NDArray[np.float64]

# Work is counted in the multiplications of a convolution. This much takes some seconds.
_MOST_WORK = 2.5e10
_A_PAIR = 600  # of values that must be combined and sorted
_A_CALL = 150_000  # into numpy, however little it does
_MOST_PAIRS = 5_000_000

_ON_ARRAYS: dict[str, Any] = {
    "/": np.floor_divide,
    "%": np.mod,
    "and": np.logical_and,
    "or": np.logical_or,
    "not": np.logical_not,
    "min": np.minimum,
    "max": np.maximum,
    "floor": np.floor,
}


class TooDear(Exception):
    """The exact answer would take too long, or too much memory."""


@dataclass(frozen=True, eq=False)
class Distribution:
    values: Chances  # rising
    chances: Chances

    def over(self, lowest: int, highest: int) -> Chances:
        """The chance of each whole number from one to the other."""
        chances = np.zeros(highest - lowest + 1)
        chances[(self.values - lowest).astype(int)] = self.chances
        return chances

    def items(self) -> Iterable[tuple[float, float]]:
        return zip(self.values.tolist(), self.chances.tolist(), strict=True)


@functools.lru_cache(maxsize=4096)
def distribution_of(expression: Expression, limited: bool = True) -> Distribution:
    """Raises `TooDear` if its work is `limited`, and an `InputError` if it can divide by zero."""
    return _Solver(_MOST_WORK if limited else math.inf).solve(expression)


def _sure(value: float) -> Distribution:
    return Distribution(np.array([float(value)]), np.ones(1))


def _gathered(values: Any, chances: Any) -> Distribution:
    distinct, places = np.unique(np.ravel(values).astype(float), return_inverse=True)
    return Distribution(distinct, np.bincount(places, np.ravel(chances)).astype(float))


class _Solver:
    def __init__(self, most_work: float) -> None:
        self._work_left = most_work

    def _spend(self, work: float) -> None:
        self._work_left -= work + _A_CALL
        if not self._work_left >= 0:
            raise TooDear

    def solve(self, expression: Expression) -> Distribution:
        match expression:
            case Throw():
                if expression.is_plain and isinstance(expression.count, int):
                    return self._plain(expression.count, len(pool_of(expression).scores))
                pool, counts = pool_of(expression), self.solve(expression.count)
                dice = _gathered(np.maximum(np.floor(counts.values), 0), counts.chances)
                return self._throw(pool, [(int(count), chance) for count, chance in dice.items()])
            case Call("if", (test, yes, no)):
                tests = self.solve(test).items()
                return self._one_of([(yes if value else no, chance) for value, chance in tests])
            case Call("choose", (index, *options)):
                last, indices = len(options), self.solve(index).items()
                return self._one_of(
                    [(options[min(max(int(n), 1), last) - 1], p) for n, p in indices]
                )
            case Call("min" | "max" as function, (first, second)) if first == second:
                once = self.solve(first)
                return _extreme(once, once, higher=function == "max")
            case Call(function, (only,)) if function != "+":
                inner, apply = self.solve(only), _ON_ARRAYS.get(function) or FUNCTIONS[function]
                return _gathered(apply(inner.values), inner.chances)
            case Call(function, arguments):
                combine = functools.partial(self._combined, function)
                return functools.reduce(combine, map(self.solve, arguments))
        assert not isinstance(expression, str)
        return _sure(expression)

    def _one_of(self, branches: list[tuple[Expression, float]]) -> Distribution:
        chances: dict[Expression, float] = defaultdict(float)
        for branch, chance in branches:
            chances[branch] += chance
        return self._mixed([(self.solve(branch), chance) for branch, chance in chances.items()])

    def _mixed(self, parts: Sequence[tuple[Distribution, float]]) -> Distribution:
        self._spend(_A_PAIR * sum(len(part.values) for part, _share in parts))
        values = np.concatenate([part.values for part, _share in parts])
        return _gathered(values, np.concatenate([part.chances * share for part, share in parts]))

    def _combined(self, function: str, a: Distribution, b: Distribution) -> Distribution:
        if function in ("/", "%") and 0 in b.values:
            raise InputError(
                "it divides by zero" if len(b.values) == 1 else "it can divide by zero"
            )
        if function == "+" and _is_dense(a) and _is_dense(b):
            return self._convolved(a, b)
        if function in ("<", "<=", ">", ">=") and len(b.values) > 1:
            return self._combined(function, self._add(a, _gathered(-b.values, b.chances)), _sure(0))
        if function in ("min", "max"):
            return _extreme(a, b, higher=function == "max")
        pairs = len(a.values) * len(b.values)
        self._spend(math.inf if pairs > _MOST_PAIRS else _A_PAIR * pairs)
        apply = _ON_ARRAYS.get(function) or FUNCTIONS[function]
        return _gathered(apply(a.values[:, None], b.values), np.outer(a.chances, b.chances))

    def _add(self, a: Distribution, b: Distribution) -> Distribution:
        return self._combined("+", a, b)

    def _convolved(self, a: Distribution, b: Distribution) -> Distribution:
        first, second = (d.over(int(d.values[0]), int(d.values[-1])) for d in (a, b))
        self._spend(len(first) * len(second))
        chances = np.convolve(first, second)
        possible = np.flatnonzero(chances)
        return Distribution(a.values[0] + b.values[0] + possible, chances[possible])

    def _plain(self, dice: int, sides: int) -> Distribution:
        """The commonest throw by far, without the cost of the general way."""
        self._spend(dice**2 * sides**2 / 2)
        chances, die = np.ones(1), np.full(sides, 1 / sides)
        for _ in range(dice):
            chances = np.convolve(chances, die)
        possible = np.flatnonzero(chances)
        return Distribution((max(dice, 0) + possible).astype(float), chances[possible])

    def _throw(self, pool: Pool, counts: list[tuple[int, float]]) -> Distribution:
        """Of a pool whose number of dice has these chances, fewest first.

        However they explode, the dice end as so many that stopped, and some that did not.
        """
        chances, explodes = np.array(pool.chances), np.array(pool.explodes)
        stopping, exploding = chances * ~explodes, chances * explodes
        kinds = [faces / (faces.sum() or 1) for faces in (stopping, exploding)]
        if pool.keeps:
            return self._mixed(
                [
                    (self._kept(pool, kinds, (dice, extra)), chance * extra_chance)
                    for dice, chance in counts
                    for extra, extra_chance in enumerate(pool.extra_dice(dice))
                ]
            )
        scores = np.array(pool.scores)
        stopped, exploded = (
            self._sums(_gathered(scores[kind > 0], kind[kind > 0]), wanted)
            for kind, wanted in (
                (kinds[0], {dice for dice, _chance in counts}),
                (kinds[1], set(range(len(pool.extra_dice(counts[-1][0]))))),
            )
        )
        parts = []
        for dice, chance in counts:
            extra = self._mixed([(exploded[n], p) for n, p in enumerate(pool.extra_dice(dice))])
            parts.append((self._add(stopped[dice], extra), chance))
        return self._mixed(parts)

    def _sums(self, die: Distribution, wanted: set[int]) -> dict[int, Distribution]:
        """Of each wanted number of such dice."""
        total = _sure(0)
        sums = {0: total}
        for dice in range(1, max(wanted) + 1):
            total = self._add(total, die)
            if dice in wanted:
                sums[dice] = total
        return sums

    def _kept(self, pool: Pool, kinds: list[Chances], counts: tuple[int, int]) -> Distribution:
        """Go through the faces in order, and say how many of the dice that are left show each."""
        dice = sum(counts)
        kept, faces = pool.kept(dice), list(range(len(pool.scores)))
        if not kept:
            return _sure(0)
        if dice - kept.start < kept.stop:  # it is over sooner from the top
            kept, faces = range(dice - kept.stop, dice - kept.start), faces[::-1]
        least, span = min(pool.scores), max(pool.scores) - min(pool.scores)
        size = span * len(kept) + 1
        self._spend(_A_PAIR * size)
        done = np.zeros(size)
        states = {counts: np.eye(1, size)[0]}  # by the dice of each kind that are left
        for n, face in enumerate(faces):
            kind = int(pool.explodes[face])
            share = kinds[kind][face] / kinds[kind][faces[n:]].sum()
            after: dict[tuple[int, int], Chances] = defaultdict(lambda: np.zeros(size))
            for left, sums in states.items():
                placed = dice - sum(left)
                self._spend((left[kind] + 1) * (_A_CALL / 5 + 10 * size))
                for showing, chance in enumerate(_binomial(left[kind], min(share, 1.0))):
                    counting = range(max(placed, kept.start), min(placed + showing, kept.stop))
                    shift = len(counting) * (pool.scores[face] - least)
                    rest = (left[0] - showing * (1 - kind), left[1] - showing * kind)
                    if chance:
                        into = done if placed + showing >= kept.stop else after[rest]
                        into[shift:] += chance * sums[: size - shift]
            states = after
        possible = np.flatnonzero(done)
        return Distribution((possible + least * len(kept)).astype(float), done[possible])


def _extreme(a: Distribution, b: Distribution, higher: bool) -> Distribution:
    values = np.union1d(a.values, b.values)
    first, second = np.zeros((2, len(values)))
    first[np.searchsorted(values, a.values)] = a.chances
    second[np.searchsorted(values, b.values)] = b.chances
    order = slice(None, None, 1 if higher else -1)
    first, second = first[order], second[order]
    first_beaten = np.concatenate(([0.0], np.cumsum(first)[:-1]))
    chances = (first * np.cumsum(second) + second * first_beaten)[order]
    return Distribution(values[chances > 0], chances[chances > 0])


@functools.lru_cache(maxsize=4096)
def _binomial(dice: int, share: float) -> list[float]:
    if dice > 1000:  # the number of ways is past what a float holds
        raise TooDear
    return [math.comb(dice, n) * share**n * (1 - share) ** (dice - n) for n in range(dice + 1)]


def _is_dense(distribution: Distribution) -> bool:
    values = distribution.values
    return values[-1] - values[0] <= 20 * len(values) and bool((values % 1 == 0).all())
