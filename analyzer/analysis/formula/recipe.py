"""A formula as steps of plain arithmetic, which the command and both calculators work alike.

A step is worked out for each weapon, for each kind of model, or once for the unit. It may read
what is known at its own level or above, and `sum` or `best` of a step one level below.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from analyzer.analysis.formula.batch import Batch
from analyzer.analysis.formula.bounds import MODEL, SIZE, Bounds
from analyzer.dice.expressions import Call, Expression, call
from analyzer.games.space import Stat, Unit
from analyzer.skirmish.matchups import Numbers

COUNT, IS_MELEE, PRICE = "#count", "#melee", "#price"
_NUDGE = 1e-9  # so that programs which differ in the last bit still round alike


class Level(IntEnum):
    WEAPON = 0
    MODEL = 1
    UNIT = 2


@dataclass(frozen=True)
class Step:
    name: str
    title: str  # a step with none is not shown
    level: Level
    expression: Expression


@dataclass(frozen=True)
class Table:
    """A value between two rows takes the better one, and a value past the last takes the last."""

    stat: Stat
    values: tuple[float, ...]  # from the worst to the best
    results: tuple[float, ...]

    @property
    def direction(self) -> int:
        return self.stat.better or 1

    def of(self, values: Numbers) -> Numbers:
        rows = np.searchsorted(np.array(self.values) * self.direction, values * self.direction)
        return np.array(self.results, float)[np.minimum(rows, len(self.values) - 1)]


def name_of(stat: Stat, of_model: bool) -> str:
    """What a step calls a stat."""
    if stat.key == SIZE:
        return SIZE
    return f"{'model' if of_model else 'weapon'}.{stat.key}"


def rounded(value: Expression, step: float = 1) -> Expression:
    """The nearest multiple of `step`. A half goes up."""
    if step == 1:
        return call("floor", call("+", value, 0.5 + _NUDGE))
    return call("/", rounded(call("*", value, round(1 / step))), round(1 / step))


def price_step(bounds: Bounds, title: str, value: Expression) -> Step:
    """The last step: whole points and at least one, or tenths in a game of very small prices."""
    step = 1 if bounds.prices[0] >= 3 else 0.1
    return Step(PRICE, title, Level.UNIT, call("max", rounded(value, step), step))


def _folded(function: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *values: functools.reduce(function, values)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": _folded(np.add),
    "-": np.negative,
    "*": np.multiply,
    "/": np.divide,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "=": np.equal,
    "<>": np.not_equal,
    "and": _folded(np.logical_and),
    "or": _folded(np.logical_or),
    "not": np.logical_not,
    "if": np.where,
    "min": _folded(np.minimum),
    "max": _folded(np.maximum),
    "abs": np.abs,
    "floor": np.floor,
    "sqrt": np.sqrt,
    "power": np.power,
}


@dataclass(frozen=True)
class Recipe:
    """Besides `FUNCTIONS`, a step may call `lookup(n, value)`, where n is a place in `tables`."""

    bounds: Bounds
    steps: Sequence[Step]  # the last is the price
    tables: Sequence[Table] = ()
    constants: Mapping[str, float] | None = None

    def prices(self, units: Sequence[Unit]) -> Numbers:
        return Working(self, Batch(units)).result(self.constants or {})


class Working:
    """Works a recipe out for a batch of units, as often as its constants change."""

    def __init__(self, recipe: Recipe, batch: Batch) -> None:
        self._recipe = recipe
        self._batch = batch
        self._known: dict[str, tuple[Level, Numbers]] = {
            COUNT: (Level.MODEL, batch.counts),
            SIZE: (Level.UNIT, batch.sizes),
            IS_MELEE: (Level.WEAPON, batch.is_melee.astype(float)),
        }
        for span in recipe.bounds.spans[MODEL]:
            self._known[name_of(span.stat, True)] = Level.MODEL, batch.of_models(span.stat)
        for span in recipe.bounds.weapon_spans:
            self._known[name_of(span.stat, False)] = Level.WEAPON, batch.of_weapons(span.stat)
        self._rows = (len(batch.kind_of), len(batch.counts), batch.size)

    def result(self, constants: Mapping[str, float]) -> Numbers:
        """The last step for each unit. It is NaN or infinite where the arithmetic fails."""
        for name, value in constants.items():
            self._known[name] = Level.UNIT, np.full(self._batch.size, float(value))
        with np.errstate(all="ignore"):
            for step in self._recipe.steps:
                self._known[step.name] = step.level, self._value(step.expression, step.level)
        return self._known[self._recipe.steps[-1].name][1]

    def _value(self, expression: Expression, level: Level) -> Numbers:
        batch = self._batch
        match expression:
            case str(name):
                own_level, values = self._known[name]
                if level < own_level == Level.UNIT:
                    values = values[batch.unit_of]
                return values[batch.kind_of] if own_level > level == Level.WEAPON else values
            case Call("lookup", (int(table), value)):
                return self._recipe.tables[table].of(self._value(value, level))
            case Call("best", (str(name),)):
                return batch.best_by_model(self._known[name][1])
            case Call("sum", (str(name),)):
                total = batch.sum_by_model if level == Level.MODEL else batch.sum_by_unit
                return total(self._known[name][1])
            case Call(function, arguments):
                parts = (self._value(argument, level) for argument in arguments)
                return np.asarray(FUNCTIONS[function](*parts), float)
        return np.full(self._rows[level], expression, float)
