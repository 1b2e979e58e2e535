"""Building an expression from a call of a function, such as `highest(4d6, 3)`.

Throughout, `at` is the index in the text at which the call starts.
"""

from dataclasses import replace

from lark import Token

from analyzer import limits
from analyzer.dice.expressions import COMPARISONS, Call, Expression, Test, Throw, call, throws_in
from analyzer.dice.modifiers import top_face_test
from analyzer.dice.terms import Source, standard_form
from analyzer.errors import unknown

_ANY = limits.FORMULA_LENGTH  # more arguments than a formula has room for
# The fewest and the most arguments of each function.
_ARGUMENT_COUNTS = {
    "if": (3, _ANY),
    "choose": (2, _ANY),
    "index": (2, 3),
    "repeat": (1, 1),
    "min": (2, _ANY),
    "max": (2, _ANY),
    "and": (2, _ANY),
    "or": (2, _ANY),
    "highest": (1, 2),
    "lowest": (1, 2),
    "count": (1, 1),
    "not": (1, 1),
    "abs": (1, 1),
    "floor": (1, 1),
    "ceil": (1, 1),
    "round": (1, 1),
}
_ONLY_IN_FORMULAS = ("index", "repeat")


def build_call(source: Source, at: int, word: Token, arguments: list[Expression]) -> Expression:
    """Build a call of the function that is written as `word`."""
    name = standard_form(word)
    if count := dict(source.more).get(name):
        if len(arguments) != count:
            raise source.fault(at, f"{name} takes {'one value' if count == 1 else 'two values'}")
        return source.call(at, name, *arguments)
    if name not in _ARGUMENT_COUNTS or (name in _ONLY_IN_FORMULAS and not source.is_formula):
        known = [*dict(source.more), *_ARGUMENT_COUNTS]
        raise source.fault(at, unknown("function", str(word), known))
    _check_argument_count(source, at, name, len(arguments))
    match name:
        case "if":
            return _build_if(source, at, arguments)
        case "count":
            return _build_count(source, at, *arguments)
        case "highest" | "lowest":
            return _build_keep(source, at, name, *arguments)
        case "ceil" | "round":
            return _build_rounding(source, at, name, *arguments)
    return source.call(at, name, *arguments)


def _check_argument_count(source: Source, at: int, name: str, count: int) -> None:
    if name == "if" and (count < 3 or count % 2 == 0):
        raise source.fault(at, "write if(test, then, else), or more pairs of test and then first")
    fewest, most = _ARGUMENT_COUNTS[name]
    if fewest <= count <= most:
        return
    if most == 1:
        raise source.fault(at, f"{name} takes one value")
    if most == 2:
        raise source.fault(at, f"{name} takes dice, and how many of them")
    raise source.fault(at, f"{name} takes two or more")


def _build_if(source: Source, at: int, arguments: list[Expression]) -> Expression:
    """Nest `if(a, x, b, y, z)` as `if(a, x, if(b, y, z))`."""
    *pairs, result = arguments
    for n in reversed(range(0, len(pairs), 2)):
        result = source.call(at, "if", pairs[n], pairs[n + 1], result)
    return result


def _build_count(source: Source, at: int, argument: Expression) -> Expression:
    """Build `count` of dice and a test. The dice may be a name that stands for a roll."""
    match argument:
        case Call(sign, (dice, against)) if sign in COMPARISONS and not throws_in(against):
            if isinstance(dice, Throw) and dice.counted is None:
                return replace(dice, counted=Test(sign, against))
            if isinstance(dice, str):
                return source.call(at, "count", dice, COMPARISONS.index(sign), against)
        case Throw(explodes=(test,), counted=None) if test.sign != "=":
            # By itself, 5d6!>=4 explodes on 4 or more. Here that test can only be the count's.
            return replace(argument, explodes=(top_face_test(argument),), counted=test)
        case Throw(fails=Test()):  # as in 5d10>=8f1, which is a count already
            return argument
    raise source.fault(at, "count takes dice and a test, as in count(5d6 >= 4)")


def _build_keep(
    source: Source, at: int, name: str, dice: Expression, kept: Expression = 1
) -> Expression:
    """Build `highest` or `lowest`. The dice may be a name that stands for a roll."""
    if throws_in(kept):
        raise source.fault(at, f"{name} takes dice and a number, as in {name}(4d6, 2)")
    if isinstance(dice, Throw) and not dice.keeps and dice.counted is None:
        kind = "kh" if name == "highest" else "kl"
        return replace(dice, keeps=((kind, kept),))
    if isinstance(dice, str):
        return call(name, dice, kept)
    raise source.fault(at, f"{name} takes dice, as in {name}(3d6); for values, use max or min")


def _build_rounding(source: Source, at: int, name: str, argument: Expression) -> Expression:
    """Build `ceil` or `round` out of `/`, which rounds down."""
    dividend: Expression = argument
    divisor: Expression = 1
    if isinstance(argument, Call) and argument.function == "/":
        dividend, divisor = argument.arguments
    if _has_division(dividend) or _has_division(divisor):
        raise source.fault(at, f"/ rounds down by itself, so divide last, as in {name}((a+b)/2)")
    if name == "ceil":
        return source.call(at, "-", call("/", call("-", dividend), divisor))
    halves = call("/", call("*", 2, dividend), divisor)
    return source.call(at, "/", call("+", halves, 1), 2)


def _has_division(expression: Expression) -> bool:
    if not isinstance(expression, Call):
        return False
    return expression.function == "/" or any(map(_has_division, expression.arguments))
