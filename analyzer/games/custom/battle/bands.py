"""The distances, short of a weapon's range, at which its attack changes. The tactics try each."""

import functools
from collections.abc import Iterable, Iterator, Mapping

from analyzer.dice.expressions import (
    COMPARISONS,
    Call,
    Expression,
    bind,
    is_number,
    names_in,
    parts_of,
)

_FARTHEST = 200  # that is searched, a unit of length at a time


def distance_tests(formulas: Iterable[Expression]) -> list[Expression]:
    """The comparisons that read the distance; and the bare name, where it is read outside one."""
    return list(dict.fromkeys(test for formula in formulas for test in _tests_in(formula)))


def _tests_in(formula: Expression) -> Iterator[Expression]:
    if "distance" not in names_in(formula):
        return
    if formula == "distance" or (isinstance(formula, Call) and formula.function in COMPARISONS):
        yield formula
    else:
        for part in parts_of(formula):
            yield from _tests_in(part)


def inner_reaches(
    tests: Iterable[Expression], stats: Mapping[str, Expression], least: float, reach: float
) -> list[float]:
    """Nearest first. Where a test needs more than `stats` to be worked out, half range is tried."""
    known = {name: value for name, value in stats.items() if isinstance(value, int | float)}
    found = {each for test in tests for each in _last_before_change(bind(test, known), reach)}
    return sorted(each for each in found if least <= each < reach)


@functools.lru_cache(maxsize=4096)
def _last_before_change(test: Expression, reach: float) -> tuple[float, ...]:
    if test == "distance" or not is_number(bind(test, {"distance": 1})):
        return (reach / 2,)
    distances = range(1, min(int(reach), _FARTHEST) + 1)
    answers = {distance: bind(test, {"distance": distance}) for distance in distances}
    return tuple(near for near in distances[:-1] if answers[near] != answers[near + 1])
