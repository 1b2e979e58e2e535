"""A formula with dice, as a tree: numbers, names, calls and throws of dice."""

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from analyzer import limits
from analyzer.errors import InputError

Expression: TypeAlias = "int | float | str | Call | Throw"  # a string is a name
Value: TypeAlias = float | tuple[float, ...]  # what a name stands for: a number, or rolled dice

COMPARISONS = ("<", "<=", ">", ">=", "=", "<>")
D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


@dataclass(frozen=True)
class Call:
    """An operator or a function. `+` takes any number of terms, and `-` only one."""

    function: str
    arguments: tuple[Expression, ...]

    @functools.cached_property
    def depth(self) -> int:
        """How many calls nest here, counting this one."""
        inner = [argument.depth for argument in self.arguments if isinstance(argument, Call)]
        return 1 + max(inner, default=0)


@dataclass(frozen=True)
class Test:
    """A comparison that one die passes or fails, such as `>= 4`."""

    sign: str
    against: Expression


@dataclass(frozen=True)
class Throw:
    """Some dice of one kind, and what is done to them, which is in the order of these fields."""

    count: Expression
    sides: Expression = 0  # the faces are 1 to this, unless they are listed
    faces: tuple[Expression, ...] = ()
    rerolls: tuple[Test, ...] = ()  # a die that passes any of these is rerolled
    once: bool = False  # a rerolled die stands, whatever it shows
    explodes: tuple[Test, ...] = ()  # a die that passes any of these adds another die
    compounds: bool = False  # the extra die is added onto the die that exploded
    least: "Expression | None" = None  # a die that shows less counts as this
    most: "Expression | None" = None  # a die that shows more counts as this
    keeps: tuple[tuple[str, Expression], ...] = ()  # kh, kl, dh or dl, and how many
    counted: Test | None = None  # the dice that pass are counted, and none is summed
    fails: Test | None = None  # each die that passes this takes one from that count

    @property
    def is_plain(self) -> bool:
        """Whether these are ordinary dice that are only summed, as in 3d6."""
        return self == Throw(self.count, self.sides) and isinstance(self.sides, int)

    @property
    def is_one_die(self) -> bool:
        """Whether only one die counts. Counting the dice that pass a test then tests the total."""
        if any(kind in ("kh", "kl") and count == 1 for kind, count in self.keeps):
            return True
        adds_dice = bool(self.explodes) and not self.compounds
        return self.count == 1 and not adds_dice

    def mapped(self, change: Callable[[Expression], Expression]) -> "Throw":
        """A copy of the throw, with `change` applied to each expression directly in it."""

        def change_test(test: Test) -> Test:
            return Test(test.sign, change(test.against))

        return replace(
            self,
            count=change(self.count),
            sides=change(self.sides),
            faces=tuple(map(change, self.faces)),
            rerolls=tuple(map(change_test, self.rerolls)),
            explodes=tuple(map(change_test, self.explodes)),
            least=None if self.least is None else change(self.least),
            most=None if self.most is None else change(self.most),
            keeps=tuple((kind, change(count)) for kind, count in self.keeps),
            counted=None if self.counted is None else change_test(self.counted),
            fails=None if self.fails is None else change_test(self.fails),
        )


def call(function: str, *arguments: Expression) -> Call:
    return Call(function, arguments)


def parts_of(expression: Expression) -> list[Expression]:
    """The expressions directly inside an expression."""
    if isinstance(expression, Call):
        return list(expression.arguments)
    if not isinstance(expression, Throw):
        return []
    throw = expression
    tests = (*throw.rerolls, *throw.explodes, throw.counted, throw.fails)
    parts = [throw.count, throw.sides, *throw.faces]
    parts += [bound for bound in (throw.least, throw.most) if bound is not None]
    parts += [test.against for test in tests if test is not None]
    parts += [count for _kind, count in throw.keeps]
    return parts


def walk(expression: Expression) -> Iterator[Expression]:
    """Yield an expression and everything inside it, each before its own parts."""
    yield expression
    for part in parts_of(expression):
        yield from walk(part)


def names_in(expression: Expression) -> list[str]:
    """The names that an expression uses, each once, in order of first use."""
    return list(dict.fromkeys(part for part in walk(expression) if isinstance(part, str)))


def throws_in(expression: Expression) -> list[Throw]:
    return [part for part in walk(expression) if isinstance(part, Throw)]


def _divided(a: Any, b: Any) -> Any:
    if b == 0:
        raise InputError("it divides by zero")
    return a // b


# Each takes plain numbers. `if` and `choose` are apart, since they leave some arguments unread.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": lambda *terms: sum(terms),
    "-": lambda a: -a,
    "*": lambda a, b: a * b,
    "/": _divided,
    "%": lambda a, b: a - b * _divided(a, b),
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    ">": lambda a, b: a > b,
    ">=": lambda a, b: a >= b,
    "=": lambda a, b: a == b,
    "<>": lambda a, b: a != b,
    "and": lambda *tests: all(tests),
    "or": lambda *tests: any(tests),
    "not": lambda a: not a,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "abs": abs,
    "floor": math.floor,
}


def checked_number(number: float) -> int | float:
    """The number as an int if it is whole. One that is past the limit is refused."""
    if abs(number) > limits.FORMULA_VALUE:
        raise InputError(f"a result is past the limit of {limits.FORMULA_VALUE:,}")
    if number == int(number):
        return int(number)
    return number


def chosen_option(index: float, options: Sequence[Expression]) -> Expression:
    """The option that `choose` takes. They count from 1; an index past an end takes that end."""
    return options[min(max(int(index), 1), len(options)) - 1]


def is_number(expression: Expression) -> bool:
    return isinstance(expression, int | float)


def bind(expression: Expression, values: Mapping[str, Value]) -> Expression:
    """Replace these names by their values, and work out every part that then has only numbers."""
    match expression:
        case str() if expression in values:
            value = values[expression]
            if isinstance(value, tuple):
                return checked_number(sum(value))
            return checked_number(value)
        case Throw():
            return expression.mapped(lambda part: bind(part, values))
        case Call("count" | "highest" | "lowest", (str(name), *rest)):
            return _bind_named_dice(expression.function, name, rest, values)
        case Call("if", (test, yes, no)):
            test = bind(test, values)
            if is_number(test):
                return bind(yes if test else no, values)
            return call("if", test, bind(yes, values), bind(no, values))
        case Call("choose", (index, *options)):
            index = bind(index, values)
            if isinstance(index, int | float):
                return bind(chosen_option(index, options), values)
            return call("choose", index, *(bind(option, values) for option in options))
        case Call(function, arguments):
            bound = [bind(argument, values) for argument in arguments]
            if all(map(is_number, bound)) and function in FUNCTIONS:
                return checked_number(FUNCTIONS[function](*bound))
            return call(function, *bound)
    return expression


def _bind_named_dice(
    function: str, name: str, rest: list[Expression], values: Mapping[str, Value]
) -> Expression:
    """Bind `count`, `highest` or `lowest` of a name that stands for rolled dice.

    `rest` is the arguments after the name. `count(name >= 4)` is stored as `count(name, 3, 4)`,
    where 3 is the index of the sign in COMPARISONS.
    """
    rest = [bind(part, values) for part in rest]
    if name not in values:
        return call(function, name, *rest)
    value = values[name]
    dice = value if isinstance(value, tuple) else (value,)
    if function == "count":
        sign, against = rest
        assert isinstance(sign, int)
        terms = [call(COMPARISONS[sign], die, against) for die in dice]
    else:
        # How many are kept may still be a name, so each die is added under a test of its rank.
        kept = rest[0]
        ranked = sorted(dice, reverse=function == "highest")
        terms = [call("if", call("<=", rank, kept), die, 0) for rank, die in enumerate(ranked, 1)]
    return bind(call("+", 0, *terms), {})
