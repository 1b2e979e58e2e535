"""A formula with dice, as a tree: numbers, names, calls and throws of dice."""

import functools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from analyzer import limits
from analyzer.errors import InputError

Expression: TypeAlias = "int | float | str | Call | Throw"  # a string is a name
Value: TypeAlias = float | tuple[float, ...]  # of a name: a number, or the dice of a named throw

COMPARISONS = ("<", "<=", ">", ">=", "=", "<>")
D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


@dataclass(frozen=True)
class Call:
    """An operator or a function. `+` takes any number of terms, and `-` only one."""

    function: str
    arguments: tuple[Expression, ...]

    @functools.cached_property
    def depth(self) -> int:
        return 1 + max(getattr(argument, "depth", 0) for argument in self.arguments)


@dataclass(frozen=True)
class Test:
    """Of one die, such as `>= 4`."""

    sign: str
    against: Expression


@dataclass(frozen=True)
class Throw:
    """Like dice, and what is done to them, in the order of these fields."""

    count: Expression
    sides: Expression = 0  # the faces are 1 to this, unless they are listed
    faces: tuple[Expression, ...] = ()
    rerolls: tuple[Test, ...] = ()
    once: bool = False  # a rerolled die stands, whatever it shows
    explodes: tuple[Test, ...] = ()  # each such die adds another
    compounds: bool = False  # and that is added onto the die that exploded
    least: "Expression | None" = None
    most: "Expression | None" = None
    keeps: tuple[tuple[str, Expression], ...] = ()  # kh, kl, dh or dl, and how many
    counted: Test | None = None  # the dice that pass are counted, and none is summed
    fails: Test | None = None  # each die that passes this takes one from that count

    @property
    def is_plain(self) -> bool:
        return self == Throw(self.count, self.sides) and isinstance(self.sides, int)

    @property
    def is_one_die(self) -> bool:
        """Then counting the dice that pass a test is the same as testing their total."""
        keeps_one = any(kind in ("kh", "kl") and count == 1 for kind, count in self.keeps)
        return keeps_one or (self.count == 1 and (self.compounds or not self.explodes))

    def mapped(self, change: Callable[[Expression], Expression]) -> "Throw":
        """With each expression in it changed."""

        def test(old: Test) -> Test:
            return Test(old.sign, change(old.against))

        return replace(
            self,
            count=change(self.count),
            sides=change(self.sides),
            faces=tuple(map(change, self.faces)),
            rerolls=tuple(map(test, self.rerolls)),
            explodes=tuple(map(test, self.explodes)),
            least=None if self.least is None else change(self.least),
            most=None if self.most is None else change(self.most),
            keeps=tuple((kind, change(count)) for kind, count in self.keeps),
            counted=self.counted and test(self.counted),
            fails=self.fails and test(self.fails),
        )


def call(function: str, *arguments: Expression) -> Call:
    return Call(function, arguments)


def parts_of(expression: Expression) -> list[Expression]:
    if not isinstance(expression, Throw):
        return list(expression.arguments) if isinstance(expression, Call) else []
    tests = filter(
        None, (*expression.rerolls, *expression.explodes, expression.counted, expression.fails)
    )
    parts = [
        expression.count,
        expression.sides,
        *expression.faces,
        expression.least,
        expression.most,
    ]
    parts += [test.against for test in tests] + [count for _kind, count in expression.keeps]
    return [part for part in parts if part is not None]


def walk(expression: Expression) -> Iterator[Expression]:
    yield expression
    for part in parts_of(expression):
        yield from walk(part)


def names_in(expression: Expression) -> list[str]:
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


def tidy(number: float) -> int | float:
    if abs(number) > limits.FORMULA_VALUE:
        raise InputError(f"a result is past the limit of {limits.FORMULA_VALUE:,}")
    return int(number) if number == int(number) else number


def is_number(expression: Expression) -> bool:
    return isinstance(expression, int | float)


def bind(expression: Expression, values: Mapping[str, Value]) -> Expression:
    """With these names replaced by their values, and all that has no dice worked out."""
    match expression:
        case str() if expression in values:
            value = values[expression]
            return tidy(sum(value) if isinstance(value, tuple) else value)
        case Throw():
            return expression.mapped(lambda part: bind(part, values))
        case Call("count" | "highest" | "lowest", (str(name), *rest)):
            return _of_named_dice(expression.function, name, rest, values)
        case Call("if", (test, yes, no)):
            test = bind(test, values)
            if is_number(test):
                return bind(yes if test else no, values)
            return call("if", test, bind(yes, values), bind(no, values))
        case Call("choose", (index, *options)):
            index = bind(index, values)
            if isinstance(index, int | float):
                return bind(options[min(max(int(index), 1), len(options)) - 1], values)
            return call("choose", index, *(bind(option, values) for option in options))
        case Call(function, arguments):
            bound = [bind(argument, values) for argument in arguments]
            if all(map(is_number, bound)) and function in FUNCTIONS:
                return tidy(FUNCTIONS[function](*bound))
            return call(function, *bound)
    return expression


def _of_named_dice(
    function: str, name: str, rest: list[Expression], values: Mapping[str, Value]
) -> Expression:
    """`count(name >= 4)` is held as `count(name, 3, 4)`, with the sign's place in COMPARISONS."""
    rest = [bind(part, values) for part in rest]
    if name not in values:
        return call(function, name, *rest)
    value = values[name]
    dice = value if isinstance(value, tuple) else (value,)
    if function != "count":
        ranked = enumerate(sorted(dice, reverse=function == "highest"), 1)
        terms = (call("if", call("<=", place, rest[0]), die, 0) for place, die in ranked)
        return bind(call("+", 0, *terms), {})
    sign, against = rest
    assert isinstance(sign, int)
    return bind(call("+", 0, *(call(COMPARISONS[sign], die, against) for die in dice)), {})
