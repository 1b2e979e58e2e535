"""HP, dice, repeats and counters are whole. A fraction that could reach one is refused.

It would be rounded down in silence, so that four hits of 0.5 took nothing.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from analyzer.dice.expressions import Call, Expression, Throw, throws_in
from analyzer.games.custom.data.names import is_step
from analyzer.games.custom.data.procedures import Planner, Procedure, plain
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Fault

# For each of a model's or a weapon's stats, its values that are not whole, and where they are.
FractionalStats = Mapping[tuple[str, str], Mapping[float, Path]]

_KEEP_FRACTIONS = ("+", "-", "%", "min", "max", "abs")


def fraction_faults(
    procedure: Procedure, path: Path, planner: Planner, stats: FractionalStats
) -> Iterator[Fault]:
    """Yield a fault for each count that could be a fraction. `path` leads to the steps."""
    formulas = [step.formula for step in procedure.steps if is_step(step.name)]
    amounts = [result.amount for result in procedure.results]
    counted = [(amount, "HP or a counter") for amount in amounts]
    counted += [(step.formula, "a repeat") for step in procedure.steps if step.repeats]
    for formula in (*formulas, *amounts):
        counted += [(throw.count, "a number of dice") for throw in throws_in(formula)]
    for formula, what in counted:
        grains = _Grains(procedure, path, planner, stats)
        if grains.of(formula, path).denominator > 1:
            value, where = grains.first_fraction
            yield (
                where,
                f"{value:g} could make {what} a fraction, and those are whole; use whole numbers, "
                "or say how to round in the formula, as in floor(…)",
            )


class _Grains:
    """Finds formulas' grains. A grain is a number of which all a formula's values are multiples.

    So a formula is always whole if its grain is.
    """

    def __init__(
        self, procedure: Procedure, path: Path, planner: Planner, stats: FractionalStats
    ) -> None:
        self._steps = {step.name: step for step in procedure.steps}
        self._scope = procedure.scope
        self._path, self._planner, self._stats = path, planner, stats
        self._known: dict[str, Fraction] = {}
        self.first_fraction: tuple[float, Path] = 0, path  # its value, and where it is written

    def of(self, formula: Expression, path: Path) -> Fraction:
        """Return the grain of a formula that is written at `path`."""
        match formula:
            case str():
                return self._of_name(formula)
            case Call("*", (a, b)):
                return self.of(a, path) * self.of(b, path)
            case Call("if" | "choose", (_test, *options)):
                return _gcd(self.of(option, path) for option in options)
            case Call(function, arguments) if function in _KEEP_FRACTIONS:
                return _gcd(self.of(argument, path) for argument in arguments)
            case Call() | Throw():
                return Fraction(1)
        if formula % 1 and not self.first_fraction[0]:
            self.first_fraction = formula, path
        return Fraction(str(formula))

    def _of_name(self, name: str) -> Fraction:
        if name not in self._known:
            self._known[name] = self._before_changes(name)  # a change may read the name itself
            changes = self._planner.changes_to(name, self._scope)
            changed = [self.of(change.value, change.path) for change in changes]
            self._known[name] = _gcd([self._known[name], *changed])
        return self._known[name]

    def _before_changes(self, name: str) -> Fraction:
        if is_step(name) and not self._steps[name].repeats:
            return self.of(self._steps[name].formula, [*self._path, plain(name)])
        role, _dot, stat = name.partition(".")
        values = self._stats.get(("weapon" if "weapon" in role else "model", stat), {})
        return _gcd([Fraction(1), *(self.of(value, at) for value, at in values.items())])


def _gcd(grains: Iterable[Fraction]) -> Fraction:
    """Return the largest number of which all the grains are multiples."""
    grains = list(grains)
    numerator = math.gcd(*(grain.numerator for grain in grains))
    return Fraction(numerator, math.lcm(*(grain.denominator for grain in grains)))
