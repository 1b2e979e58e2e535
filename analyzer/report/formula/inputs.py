"""What a calculator asks for, and when it warns."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyzer.analysis.formula.bounds import MELEE, MODEL, RANGED, SIZE, Bounds, Span
from analyzer.analysis.formula.recipe import COUNT, IS_MELEE, PRICE, Level, Step, name_of
from analyzer.dice.expressions import Expression, call
from analyzer.language import _
from analyzer.report.formula.words import span_words
from analyzer.results.figures import general

OUTSIDE = "#outside"


@dataclass(frozen=True)
class Input:
    name: str  # as the steps call it
    key: str  # as a unit's values have it
    title: str
    hint: str
    usual: float  # which an empty box stands for
    is_ability: bool
    is_optional: bool


def inputs_of(bounds: Bounds, holder: str) -> list[Input]:
    """The boxes of a model, or of one sort of weapon."""
    return [_input(span, holder) for span in bounds.spans[holder]]


def _input(span: Span, holder: str) -> Input:
    stat = span.stat
    hint = ""
    if not stat.is_ability:
        named = [f"{stat.words[n]} = {general(n)}" for n in span.levels if n in stat.words]
        hint = "; ".join([span_words(span), *named])
    name = name_of(stat, holder == MODEL)
    is_optional = stat.absent is not None
    return Input(name, stat.key, stat.title, hint, span.usual, stat.is_ability, is_optional)


def absent_values(bounds: Bounds) -> dict[str, float]:
    """For each stat of a weapon, its value on the sort of weapon that never has it."""
    return {name_of(span.stat, False): span.usual for span in bounds.weapon_spans}


def warning_steps(bounds: Bounds) -> list[Step]:
    """Steps to follow a recipe's. The last, `OUTSIDE`, is not 0 for a unit outside the bounds."""
    of_model = _faults(bounds, MODEL)
    steps = []
    if bounds.most_weapons:
        of_weapon = call("if", IS_MELEE, _faults(bounds, MELEE), _faults(bounds, RANGED))
        steps += [
            Step("#odd_weapon", "", Level.WEAPON, of_weapon),
            Step("#one", "", Level.WEAPON, 1),
        ]
        too_many = call(">", call("sum", "#one"), bounds.most_weapons)
        of_model = call("+", of_model, call("sum", "#odd_weapon"), too_many)
    of_unit = call(
        "+",
        call("sum", "#odd_model"),
        _beyond(SIZE, bounds.size.levels),
        _beyond(PRICE, bounds.prices),
    )
    steps.append(Step("#odd_model", "", Level.MODEL, call("*", COUNT, of_model)))
    return [*steps, Step(OUTSIDE, "", Level.UNIT, of_unit)]


def warning_words() -> str:
    return _("This unit is outside the bounds in which the formula was tested.")


def _faults(bounds: Bounds, holder: str) -> Expression:
    """How many of the bounds a model or a weapon breaks."""
    faults: list[Expression] = []
    abilities = []
    for span in bounds.spans[holder]:
        name = name_of(span.stat, holder == MODEL)
        if span.stat.is_ability:
            abilities.append(name)
        elif span.stat.absent is None:
            faults.append(_beyond(name, span.levels))
        else:
            faults.append(call("and", call("<>", name, span.usual), _beyond(name, span.present)))
    return call("+", *faults, call(">", call("+", 0, *abilities), bounds.most_abilities[holder]))


def _beyond(name: str, ordered: Sequence[float]) -> Expression:
    return call("or", call("<", name, ordered[0]), call(">", name, ordered[-1]))
