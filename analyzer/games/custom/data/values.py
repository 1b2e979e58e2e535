"""A stat's value as it is typed: `4`, `3+`, `24"`, `d3`, `melee`, or a dash for none."""

import functools
import math
import re
from collections.abc import Sequence

from analyzer.dice.bounds import bounds_of, check_size
from analyzer.dice.exact import TooDear, distribution_of
from analyzer.dice.expressions import Call, Expression, bind, call, is_number, throws_in, tidy, walk
from analyzer.dice.parsing import parse
from analyzer.dice.spelling import spelt
from analyzer.errors import InputError, shown
from analyzer.games.custom.data.schema import Stat
from analyzer.language import figure
from analyzer.ruleset.model.numerals import UNITS, ambiguity, number, without_unit

_MELEE = re.compile(r"melee|ближний( бой)?|рукопашная", re.I)
_YES = ("yes", "да")
_NONE = re.compile(r"[-–—−]+|n/?a|н/[да]|none|no|нет", re.I)
_NEVER_ON_A_D6 = "7+"


def is_none(written: object) -> bool:
    return isinstance(written, str) and _NONE.fullmatch(written.strip()) is not None


def read_value(written: object, name: str, stat: Stat, unit: str) -> Expression:
    """A number, or dice. Raises `InputError`, without the place."""
    if not isinstance(written, int | float | str):
        raise InputError(f"must be a number or dice, not {shown(written)}")
    if is_none(written):
        return _none_of(stat, written, unit)
    value = _read(written, unit, name == "range") if isinstance(written, str) else tidy(written + 0)
    if stat.unsigned:
        value = bind(call("abs", value), {})
    if not isinstance(value, int | float):
        return value
    if stat.least is not None and value < stat.least:
        raise InputError(f"must be at least {stat.least:g}, not {shown(written)}")
    if stat.most is not None and value > stat.most:
        raise InputError(f"must be at most {stat.most:g}, not {shown(written)}")
    return value


def _none_of(stat: Stat, written: object, unit: str) -> Expression:
    """0, unless the stat says otherwise. A roll to beat, such as 4+, would then never fail."""
    if stat.none is not None:
        return _read(str(stat.none), unit, is_range=False)
    if stat.default == _NEVER_ON_A_D6 and stat.most is None:
        return _read(_NEVER_ON_A_D6, unit, is_range=False)
    if stat.is_target or (stat.least or 0) > 0:
        raise InputError(
            f"{shown(written)} is none, which has no meaning for this stat; give a value, leave it "
            f"empty for {stat.default}, or say what none is with the stat's key 'none'"
        )
    return 0


@functools.lru_cache(maxsize=4096)
def _read(text: str, unit: str, is_range: bool) -> Expression:
    bare = without_unit(" ".join(text.split()), unit).removesuffix("+").removesuffix("+")
    if is_range and _MELEE.fullmatch(bare):
        return 0
    if bare.lower() in _YES:
        return 1
    if (found := number(bare.replace("–", "-"))) is not None:
        return tidy(found)
    if doubt := ambiguity(bare):
        raise InputError(doubt)
    for other in (other for other in UNITS if without_unit(bare, other) != bare):
        raise InputError(
            f"{shown(text)} is in {other}, and the game is in {unit}; convert it or set length_unit"
        )
    if _is_a_sum(written := parse(bare, stat=True)):
        raise InputError(
            f"{shown(text)} is not one number or one roll, and is not worked out as a sum; if it "
            "is two values, give each its own stat"
        )
    value = bind(written, {})
    check_size(value)
    mean_of(value)  # which meets any division by zero
    return value


def _is_a_sum(value: Expression) -> bool:
    """`2/4`, `12-6` and `d3/d6` are two values, or a date. `d6+1` and `d6/2` are rolls."""
    if not throws_in(value):
        return True
    calls = [part for part in walk(value) if isinstance(part, Call)]
    if any(c.function == "/" and throws_in(c.arguments[1]) for c in calls):
        return True
    return any(len(c.arguments) > 1 and not throws_in(c) for c in calls)


def mean_of(value: Expression) -> float:
    if isinstance(value, int | float):
        return value
    try:
        return math.fsum(result * chance for result, chance in distribution_of(value).items())
    except TooDear:
        return sum(bounds_of(value)) / 2


def total_of(values: Sequence[Expression]) -> Expression:
    """With the plain numbers worked out, so that it is again one number or one roll."""
    rolls = [value for value in values if not is_number(value)]
    plus = bind(call("+", 0, *filter(is_number, values)), {})
    return call("+", *rolls, plus) if rolls else plus


def in_words(value: Expression, stat: Stat) -> str:
    if not is_number(value):
        return re.sub(r"\b1d", "d", spelt(value)).replace(" ", "")
    return figure(value, "g") + "+" * stat.is_target
