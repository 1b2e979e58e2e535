"""How low and how high an expression can come, and whether it is within the limits."""

import functools
import itertools
import math

from analyzer import limits
from analyzer.dice.expressions import Call, Expression, Throw, throws_in
from analyzer.dice.pools import face_table_of
from analyzer.errors import InputError

Bounds = tuple[int, int]  # the lowest and the highest


@functools.lru_cache(maxsize=4096)
def bounds_of(expression: Expression) -> Bounds:
    """Bounds on an expression's results. Not every number within them need be possible."""
    if isinstance(expression, Throw):
        low, high = _throw_bounds(expression)
    elif isinstance(expression, Call):
        arguments = [bounds_of(argument) for argument in expression.arguments]
        low, high = _call_bounds(expression.function, arguments)
    else:
        assert not isinstance(expression, str)
        low, high = math.floor(expression), math.ceil(expression)
    if max(-low, high) > limits.FORMULA_VALUE:
        raise InputError(f"a result could pass the limit of {limits.FORMULA_VALUE:,}")
    return low, high


def dice_in(throw: Throw) -> Bounds:
    """The fewest and the most dice in a throw, before any explode. A count below 0 is no dice."""
    fewest, most = bounds_of(throw.count)
    return max(fewest, 0), max(most, 0)


def check_size(expression: Expression) -> None:
    """Refuse an expression that has too many dice, or too wide a range of results."""
    dice = 0
    for throw in reversed(throws_in(expression)):  # so that in (d3)d6, the d3 is checked first
        dice += dice_in(throw)[1]
        if dice > limits.DICE_A_ROLL:
            raise InputError(f"it is past the limit of {limits.DICE_A_ROLL} dice a roll")
    low, high = bounds_of(expression)
    if high - low >= limits.OUTCOMES:
        raise InputError(f"its results spread past the limit of {limits.OUTCOMES:,} numbers")


def _throw_bounds(throw: Throw) -> Bounds:
    faces = face_table_of(throw)
    fewest, most = dice_in(throw)
    fewest_kept = len(faces.kept(fewest))
    most_kept = len(faces.kept(faces.most_dice(most)))
    return _product_bounds((fewest_kept, most_kept), (min(faces.scores), max(faces.scores)))


def _product_bounds(a: Bounds, b: Bounds) -> Bounds:
    products = [x * y for x, y in itertools.product(a, b)]
    return min(products), max(products)


def _quotient_bounds(dividend: Bounds, divisor: Bounds) -> Bounds:
    """The extremes come from dividing by an end of the divisor's range, or by 1 or -1."""
    low, high = divisor
    divisors = {n for n in (low, high, -1, 1) if n != 0 and low <= n <= high}
    if not divisors:  # it always divides by zero, which is refused elsewhere
        divisors = {1}
    quotients = [x // y for x, y in itertools.product(dividend, divisors)]
    return min(quotients), max(quotients)


def _call_bounds(function: str, parts: list[Bounds]) -> Bounds:
    """The bounds of a function's result, from those of its arguments."""
    lows, highs = zip(*parts, strict=True)
    low, high = parts[0]
    match function:
        case "+":
            if sum(max(-low, high) for low, high in parts) > limits.FORMULA_VALUE:
                # A partial sum could overflow, so return bounds that `bounds_of` refuses.
                return -limits.FORMULA_VALUE - 1, 0
            return sum(lows), sum(highs)
        case "-":
            return -high, -low
        case "*":
            return _product_bounds(*parts)
        case "/":
            return _quotient_bounds(*parts)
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
    return 0, 1  # a comparison, or a logical function
