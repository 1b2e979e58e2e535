"""A formula that a designer writes: the price of one model, with constants to be fitted."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import least_squares

from analyzer.analysis.formula.batch import Batch
from analyzer.analysis.formula.bounds import MODEL, SIZE, Bounds, holder_of
from analyzer.analysis.formula.curves import weights_of
from analyzer.analysis.formula.field import Measured
from analyzer.analysis.formula.recipe import (
    COUNT,
    FUNCTIONS,
    IS_MELEE,
    Level,
    Recipe,
    Step,
    Working,
    name_of,
    price_step,
    rounded,
)
from analyzer.dice.expressions import Call, Expression, Throw, call
from analyzer.dice.parsing import parse
from analyzer.errors import InputError, shown, unknown
from analyzer.games.space import Kind, Unit, Values
from analyzer.language import _
from analyzer.skirmish.matchups import Numbers

_MORE_FUNCTIONS = (("sum", 1), ("best", 1), ("sqrt", 1), ("power", 2), ("round", 1), ("ceil", 1))
_MOST_CONSTANTS = 24
_GUESSES = 400  # sets of constants, drawn between a tenth and a hundred
_POLISHED = 8  # the best of those
_FAILED = 5.0  # the miss, in logs, of a price that cannot be worked out
_LIKENESS = 0.8  # of a name to a stat's, at which it is taken for a slip


def read_formula(text: str, bounds: Bounds) -> Recipe:
    """The recipe of a designer's formula, with each constant at 1."""
    if not text.strip():
        raise InputError("the formula is empty; write one such as 'a * hp + b'")
    reader = _Reader(bounds)
    each = reader.resolved(parse(text, formula=True, more=_MORE_FUNCTIONS), Level.MODEL)
    if len(reader.constants) > _MOST_CONSTANTS:
        raise InputError(f"the formula is past the limit of {_MOST_CONSTANTS} constants")
    steps = [
        *reader.steps,
        Step("#each", _("one model"), Level.MODEL, each),
        Step("#all", "", Level.MODEL, call("*", COUNT, "#each")),
        Step("#total", "", Level.UNIT, call("sum", "#all")),
        price_step(bounds, _("Price"), "#total"),
    ]
    return Recipe(bounds, steps, constants=dict.fromkeys(reader.constants, 1.0))


class _Reader:
    def __init__(self, bounds: Bounds) -> None:
        self.steps: list[Step] = []  # what is summed over the weapons
        self.constants: list[str] = []
        models = {span.stat.key: name_of(span.stat, True) for span in bounds.spans[MODEL]}
        weapons = {span.stat.key: name_of(span.stat, False) for span in bounds.weapon_spans}
        if weapons:
            weapons = {"melee": IS_MELEE} | weapons
        self._of_model = {"models": SIZE} | models | {f"model.{k}": v for k, v in models.items()}
        self._of_weapon = weapons | {f"weapon.{key}": name for key, name in weapons.items()}

    def resolved(self, expression: Expression, level: Level) -> Expression:
        match expression:
            case Throw():
                raise InputError(
                    "a price formula rolls no dice; a constant cannot be named like one, as d6 "
                    "and w2 are"
                )
            case str(name):
                return self._name(name, level)
            case Call("sum" | "best" as function, (inner,)):
                if level == Level.WEAPON:
                    raise InputError(f"{function}(…) cannot stand inside sum(…) or best(…)")
                if not self._of_weapon:
                    raise InputError(f"{function}(…) is for weapons with stats; this game has none")
                name = f"#weapon{len(self.steps)}"
                title = f"{function} {len(self.steps) + 1}"
                self.steps.append(
                    Step(name, title, Level.WEAPON, self.resolved(inner, Level.WEAPON))
                )
                return call(function, name)
            case Call("round", (inner,)):
                return rounded(self.resolved(inner, level))
            case Call("ceil", (inner,)):
                return call("-", call("floor", call("-", self.resolved(inner, level))))
            case Call(function, arguments):
                if function not in FUNCTIONS:
                    raise InputError(f"{shown(function)} has no place in a price formula")
                return call(function, *(self.resolved(each, level) for each in arguments))
        return expression

    def _name(self, name: str, level: Level) -> str:
        if name in self._of_weapon and level == Level.WEAPON:
            return self._of_weapon[name]
        if name in self._of_model:
            return self._of_model[name]
        if name in self._of_weapon:
            raise InputError(f"{shown(name)} is a weapon's; put it inside sum(…) or best(…)")
        known = [*self._of_model, *self._of_weapon]
        # A misspelt stat would otherwise be fitted as a constant, and nobody would know.
        alike = difflib.get_close_matches(name.lower(), known, 1, _LIKENESS)
        if "." in name or (alike and len(name) > 1):
            message = unknown("stat", name, alike or known)
            raise InputError(f"{message} (a constant needs a name that is unlike any stat's)")
        if name not in self.constants:
            self.constants.append(name)
        return name


def fit_constants(recipe: Recipe, measured: Measured, is_near: bool = False) -> Recipe:
    """Fit the constants and round them. Unless they are near already, many starts are tried."""
    working = Working(replace(recipe, steps=recipe.steps[:-1]), Batch(measured.units))
    weights = weights_of(measured)
    least = measured.prices.min() / 4

    def misses(constants: Mapping[str, float]) -> Numbers:
        prices = working.result(constants)
        with np.errstate(all="ignore"):
            # The log goes on as a straight line below `least`, to lead back from a price under 0.
            logs = np.log(np.maximum(prices, least)) + np.minimum(prices / least - 1, 0)
        found = logs - np.log(measured.prices)
        return np.asarray(np.where(np.isfinite(found), found, _FAILED) * weights)

    def fitted(free: dict[str, float], fixed: dict[str, float]) -> tuple[float, dict[str, float]]:
        def of(values: Numbers) -> Numbers:
            return misses(fixed | dict(zip(free, values, strict=True)))

        found = least_squares(of, list(free.values()), loss="soft_l1", ftol=1e-5, max_nfev=100)
        return found.cost, dict(zip(free, found.x.tolist(), strict=True))

    given = dict(recipe.constants or {})
    if not given:
        return recipe
    starts = [given]
    if not is_near:
        drawn = 10 ** np.random.default_rng(0).uniform(-1, 2, (_GUESSES, len(given)))
        guesses = [dict(zip(given, row, strict=True)) for row in drawn.tolist()]
        starts += sorted(guesses, key=lambda guess: np.abs(misses(guess)).sum())[:_POLISHED]
    free = min((fitted(start, {}) for start in starts), key=lambda each: each[0])[1]
    fixed: dict[str, float] = {}
    for name in given:  # the others make up for the rounding of each
        fixed[name] = float(f"{free.pop(name):.2g}")
        if free:
            free = fitted(free, fixed)[1]
    return replace(recipe, constants=fixed)


def falling_stats(recipe: Recipe, units: Sequence[Unit]) -> list[str]:
    """The titles of the stats whose best value makes one of these units cheaper."""
    prices = recipe.prices(units)
    titles = []
    for holder, spans in recipe.bounds.spans.items():
        for span in spans:
            if not span.stat.is_ability:
                best = {span.stat.key: span.levels[-1 if span.stat.better > 0 else 0]}
                improved = [tuple(_with(kind, holder, best) for kind in unit) for unit in units]
                if (recipe.prices(improved) < prices).any():
                    titles.append(span.stat.title)
    return list(dict.fromkeys(titles))


def _with(kind: Kind, holder: str, values: Values) -> Kind:
    if holder == MODEL:
        return replace(kind, values={**kind.values, **values})
    arms = (
        replace(arm, values={**arm.values, **values}) if holder_of(arm) == holder else arm
        for arm in kind.arms
    )
    return replace(kind, arms=tuple(arms))
