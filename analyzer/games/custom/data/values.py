"""A stat's value as it is typed: `4`, `3+`, `24"`, `d3`, `melee`, or a dash for none."""

import functools
import math
import re
from collections.abc import Sequence

from analyzer.dice.bounds import bounds_of, check_size
from analyzer.dice.exact import TooCostly, distribution_of
from analyzer.dice.expressions import (
    Call,
    Expression,
    bind,
    call,
    checked_number,
    is_number,
    throws_in,
    walk,
)
from analyzer.dice.parsing import parse
from analyzer.dice.spelling import format_expression
from analyzer.errors import InputError, shown
from analyzer.games.custom.data.schema import Stat
from analyzer.language import figure
from analyzer.ruleset.model.numerals import UNITS, ambiguity, number, without_unit

_MELEE = re.compile(r"melee|ближний( бой)?|рукопашная", re.I)
_YES = ("yes", "да")
_NONE = re.compile(r"[-–—−]+|n/?a|н/[да]|none|no|нет", re.I)
_NEVER_ON_A_D6 = "7+"


def is_none(written: object) -> bool:
    """Return whether a value is written as a dash, or as a word for none."""
    return isinstance(written, str) and _NONE.fullmatch(written.strip()) is not None


def read_value(written: object, name: str, stat: Stat, unit: str) -> Expression:
    """Return a stat's value as a number or dice. Raise `InputError`, which names no place."""
    if not isinstance(written, int | float | str):
        raise InputError(f"must be a number or dice, not {shown(written)}")
    if is_none(written):
        return _none_of(stat, written, unit)
    if isinstance(written, str):
        value = _read(written, unit, is_range=name == "range")
    elif isinstance(written, bool):
        value = int(written)
    else:
        value = checked_number(written)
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
    """Return what a dash stands for, which is 0 unless the stat says otherwise.

    A roll to beat, such as 4+, would never fail at 0, so a dash is refused there.
    """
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
    plain_number = number(bare.replace("–", "-"))
    if plain_number is not None:
        return checked_number(plain_number)
    doubt = ambiguity(bare)
    if doubt:
        raise InputError(doubt)
    for other in UNITS:
        if without_unit(bare, other) != bare:
            raise InputError(
                f"{shown(text)} is in {other}, and the game is in {unit}; convert it or set "
                "length_unit"
            )
    written = parse(bare, stat=True)
    if _looks_like_two_values(written):
        raise InputError(
            f"{shown(text)} is not one number or one roll, and is not worked out as a sum; if it "
            "is two values, give each its own stat"
        )
    value = bind(written, {})
    check_size(value)
    mean_of(value)  # this raises an error if it can divide by zero
    return value


def _looks_like_two_values(value: Expression) -> bool:
    """Return True for such as `2/4`, `12-6` and `d3/d6`, but not for rolls such as `d6+1`."""
    if not throws_in(value):
        return True
    calls = [part for part in walk(value) if isinstance(part, Call)]
    if any(c.function == "/" and throws_in(c.arguments[1]) for c in calls):
        return True
    return any(len(c.arguments) > 1 and not throws_in(c) for c in calls)


def mean_of(value: Expression) -> float:
    """Return a value's mean, or the middle of its bounds if it takes too long to solve."""
    if isinstance(value, int | float):
        return value
    try:
        return math.fsum(result * chance for result, chance in distribution_of(value).items())
    except TooCostly:
        return sum(bounds_of(value)) / 2


def total_of(values: Sequence[Expression]) -> Expression:
    """Return the sum of values, with its numbers added up, so that it is a number or a roll."""
    rolls = [value for value in values if not is_number(value)]
    plus = bind(call("+", 0, *filter(is_number, values)), {})
    if rolls:
        return call("+", *rolls, plus)
    return plus


def in_words(value: Expression, stat: Stat) -> str:
    if not is_number(value):
        return re.sub(r"\b1d", "d", format_expression(value)).replace(" ", "")
    if stat.is_target:
        return figure(value, "g") + "+"
    return figure(value, "g")
