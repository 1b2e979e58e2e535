"""The distances, short of a weapon's range, at which its attack changes. The tactics try each."""

import functools
from collections.abc import Iterable, Iterator

from analyzer.dice.expressions import (
    COMPARISONS,
    Call,
    Expression,
    bind,
    is_number,
    names_in,
    parts_of,
)
from analyzer.games.custom.data.effects import Change
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile, Weapon
from analyzer.games.custom.data.vocabulary import Role, Whom

_FARTHEST = 200  # distances up to this are searched, one unit of length at a time


class Bands:
    """Finds those distances for the weapons of one ruleset."""

    def __init__(self, loaded: Loaded) -> None:
        self._common_tests = _common_tests(loaded)

    def inner_reaches(self, weapon: Weapon, profile: Profile) -> list[float]:
        """Return the last distance before each change in a model's attack, nearest first."""
        if weapon.is_melee:
            return []
        changes: list[Change] = []
        for ability in (*weapon.abilities, *profile.abilities):
            changes += [change for change in ability.changes if change.role == Role.ATTACKER]
        stats = {f"weapon.{name}": value for name, value in weapon.stats.items()}
        stats |= {f"attacker.{name}": value for name, value in profile.stats.items()}
        numbers = {name: value for name, value in stats.items() if isinstance(value, int | float)}
        reaches: set[float] = set()
        for test in (*_tests_in_changes(changes), *self._common_tests):
            reaches.update(_last_before_changes(bind(test, numbers), weapon.range))
        return sorted(reach for reach in reaches if weapon.min_range <= reach < weapon.range)


def _common_tests(loaded: Loaded) -> list[Expression]:
    """Return the tests that any attack may meet: in its steps, rules, auras and the target."""
    profiles = [profile for squad in loaded.units.values() for profile in squad.profiles]
    changes: list[Change] = []
    for ability in dict.fromkeys(ability for profile in profiles for ability in profile.abilities):
        changes += [c for c in ability.changes if c.role == Role.TARGET or c.whom != Whom.SELF]
    changes += [change for rule in loaded.system.rules for change in rule.changes]
    attack = loaded.system.attack
    formulas = [step.formula for step in attack.steps]
    formulas += [result.amount for result in attack.results]
    return _distance_tests(formulas) + _tests_in_changes(changes)


def _tests_in_changes(changes: Iterable[Change]) -> list[Expression]:
    return _distance_tests(part for change in changes for part in (change.condition, change.value))


def _distance_tests(formulas: Iterable[Expression]) -> list[Expression]:
    """Return the comparisons that read the distance, and its bare name if it is read elsewhere."""
    return list(dict.fromkeys(test for formula in formulas for test in _tests_in(formula)))


def _tests_in(formula: Expression) -> Iterator[Expression]:
    if "distance" not in names_in(formula):
        return
    if formula == "distance" or (isinstance(formula, Call) and formula.function in COMPARISONS):
        yield formula
    else:
        for part in parts_of(formula):
            yield from _tests_in(part)


@functools.lru_cache(maxsize=4096)
def _last_before_changes(test: Expression, reach: float) -> tuple[float, ...]:
    """Return each whole distance after which a test's answer changes.

    If the answer needs more than the distance, return half of `reach` as a guess.
    """
    if test == "distance" or not is_number(bind(test, {"distance": 1})):
        return (reach / 2,)
    distances = range(1, min(int(reach), _FARTHEST) + 1)
    answers = {distance: bind(test, {"distance": distance}) for distance in distances}
    return tuple(near for near in distances[:-1] if answers[near] != answers[near + 1])
