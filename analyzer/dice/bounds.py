"""How low and how high an expression can come, and whether it is within the limits."""

import functools
import itertools
import math

from analyzer import limits
from analyzer.dice.expressions import Call, Expression, Throw, throws_in
from analyzer.dice.pools import pool_of
from analyzer.errors import InputError

Bounds = tuple[int, int]


@functools.lru_cache(maxsize=4096)
def bounds_of(expression: Expression) -> Bounds:
    """No result lies outside them, though not all between need be possible."""
    if isinstance(expression, Throw):
        low, high = _of_throw(expression)
    elif isinstance(expression, Call):
        low, high = _of_call(expression.function, [bounds_of(a) for a in expression.arguments])
    else:
        assert not isinstance(expression, str)
        low, high = math.floor(expression), math.ceil(expression)
    if max(-low, high) > limits.FORMULA_VALUE:
        raise InputError(f"a result could pass the limit of {limits.FORMULA_VALUE:,}")
    return low, high


def dice_in(throw: Throw) -> Bounds:
    """Before any explode. A rolled number that is below 0 is no dice."""
    fewest, most = bounds_of(throw.count)
    return max(fewest, 0), max(most, 0)


def check_size(expression: Expression) -> None:
    dice = 0
    for throw in reversed(throws_in(expression)):  # a number of dice comes before its throw
        dice += dice_in(throw)[1]
        if dice > limits.DICE_A_ROLL:
            raise InputError(f"it is past the limit of {limits.DICE_A_ROLL} dice a roll")
    low, high = bounds_of(expression)
    if high - low >= limits.OUTCOMES:
        raise InputError(f"its results spread past the limit of {limits.OUTCOMES:,} numbers")


def _of_throw(throw: Throw) -> Bounds:
    pool, (fewest, most) = pool_of(throw), dice_in(throw)
    kept = len(pool.kept(fewest)), len(pool.kept(pool.most_dice(most)))
    return _corners(kept, (min(pool.scores), max(pool.scores)))


def _corners(a: Bounds, b: Bounds) -> Bounds:
    products = [x * y for x, y in itertools.product(a, b)]
    return min(products), max(products)


def _of_call(function: str, parts: list[Bounds]) -> Bounds:
    lows, highs = zip(*parts, strict=True)
    low, high = parts[0]
    match function:
        case "+":
            if sum(max(-low, high) for low, high in parts) > limits.FORMULA_VALUE:
                return -limits.FORMULA_VALUE - 1, 0  # a partial sum could overflow
            return sum(lows), sum(highs)
        case "-":
            return -high, -low
        case "*":
            return _corners(*parts)
        case "/":
            divisors = {lows[1], highs[1], *(n for n in (-1, 1) if lows[1] <= n <= highs[1])} - {0}
            quotients = [x // y for x in parts[0] for y in divisors or [1]]
            return min(quotients), max(quotients)
        case "%":
            return min(lows[1] + 1, 0), max(highs[1] - 1, 0)
        case "min":
            return min(lows), min(highs)
        case "max":
            return max(lows), max(highs)
        case "abs":
            return max(low, -high, 0), max(-low, high)
        case "floor":
            return low, high
        case "if" | "choose":
            return min(lows[1:]), max(highs[1:])
    return 0, 1
