"""A stat's value as it is typed: `4`, `3+`, `24"`, `d3` or `melee`."""

import functools
import math
import re

from analyzer.dice.bounds import bounds_of, check_size
from analyzer.dice.exact import TooDear, distribution_of
from analyzer.dice.expressions import Expression, bind, call, is_number, tidy
from analyzer.dice.parsing import parse
from analyzer.dice.spelling import spelt
from analyzer.errors import InputError, shown
from analyzer.games.custom.data.schema import Stat
from analyzer.language import figure
from analyzer.ruleset.typed import ambiguity, number, without_unit

_MELEE = re.compile(r"melee|ближний( бой)?|рукопашная", re.I)
_FLAGS = {"yes": 1, "да": 1, "no": 0, "нет": 0}


def read_value(written: object, name: str, stat: Stat, unit: str) -> Expression:
    """A number, or dice. Raises `InputError`, without the place."""
    if not isinstance(written, int | float | str):
        raise InputError(f"must be a number or dice, not {shown(written)}")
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


@functools.lru_cache(maxsize=4096)
def _read(text: str, unit: str, is_range: bool) -> Expression:
    bare = without_unit(" ".join(text.split()), unit).removesuffix("+").removesuffix("+")
    if is_range and _MELEE.fullmatch(bare):
        return 0
    if (found := _FLAGS.get(bare.lower(), number(bare.replace("–", "-")))) is not None:
        return tidy(found)
    if doubt := ambiguity(bare):
        raise InputError(doubt)
    value = bind(parse(bare), {})
    check_size(value)
    mean_of(value)  # which meets any division by zero
    return value


def mean_of(value: Expression) -> float:
    if isinstance(value, int | float):
        return value
    try:
        return math.fsum(result * chance for result, chance in distribution_of(value).items())
    except TooDear:
        return sum(bounds_of(value)) / 2


def in_words(value: Expression, stat: Stat) -> str:
    if not is_number(value):
        return re.sub(r"\b1d", "d", spelt(value)).replace(" ", "")
    return figure(value, "g") + "+" * stat.is_target
