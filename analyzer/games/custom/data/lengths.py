"""What a file inherits, in that file's own unit of length: a table of 36 inches is 91.44 cm."""

import contextlib
import re
from collections.abc import Callable, Collection, Mapping

from analyzer.dice.expressions import COMPARISONS, Call, Expression, call, names_in, tidy
from analyzer.dice.parsing import parse
from analyzer.dice.spelling import spelt
from analyzer.errors import InputError
from analyzer.ruleset.model.numerals import number, without_unit
from analyzer.ruleset.model.tree import Node

INCH = {"inches": 1.0, "cm": 2.54}  # in each unit

_STATS = {"move", "base", "range", "min_range", "arrives_beyond", "head_start"}
_SETTINGS = {"width", "depth", "zone", "spacing", "distance", "base", "marker_range"}
_SETTINGS |= {"wall_length", "wall_thickness", "barricade_length", "barricade_thickness"}
_OF_ENGAGEMENT = {"within", "melee_range", "shoot_into", "step_back"}
_PARAMETER = "parameter__"  # stands for the $ of a parameter, which the parser does not take

_Change = Callable[[Node], Node]


def in_unit_of(base: Node, own: Node) -> Node:
    old, new = base.get("length_unit"), own.get("length_unit")
    if old == new or not (str(old) in INCH and str(new) in INCH):
        return base
    return _Converter(old, new).ruleset(base).with_child("length_unit", Node(new, base.place))


class _Converter:
    def __init__(self, old: str, new: str) -> None:
        self._old, self._factor = old, INCH[new] / INCH[old]

    def ruleset(self, tree: Node) -> Node:
        action = _at({"move": self._length, "if": self._formula})
        attack = _at(dict.fromkeys(("steps", "add", "add_once"), _each(self._formula)))
        stat = self._keys(_STATS, self._stat)
        upgrade = _at({"set": self._changes, "add": self._changes, "weapons": _each(self._holder)})
        sections = {
            "stats": _each(stat),
            "scenario": self._keys(_SETTINGS),
            "scenarios": _each(self._keys(_SETTINGS)),
            "engagement": self._keys(_OF_ENGAGEMENT),
            "attack": attack,
            "actions": _each(action),
            "rules": _each(self._ability),
            "abilities": _each(self._ability),
            "upgrades": _each(upgrade),
            "rosters": _each(self._holder),
        }
        return _at(sections)(tree)

    def _keys(self, keys: Collection[str], change: _Change | None = None) -> _Change:
        return _at(dict.fromkeys(keys, change or self._length))

    def _stat(self, stat: Node) -> Node:
        return (
            self._keys(("default", "least", "most"))(stat) if stat.entries else self._length(stat)
        )

    def _holder(self, holder: Node) -> Node:
        """A roster, a model or a weapon."""
        inner = dict.fromkeys(("models", "weapons"), _each(self._holder))
        return _at(inner | {"abilities": _each(self._ability)})(self._keys(_STATS)(holder))

    def _ability(self, ability: Node) -> Node:
        effect: dict[str, _Change] = {
            "within": self._length,
            "if": self._formula,
            "amount": self._formula,
        }
        effect |= {"set": self._changes, "add": self._changes}
        parts = {"steps": _each(self._formula), "effects": _each(_at(effect))}
        return _at(parts | {"weapon": self._holder})(ability)

    def _changes(self, changes: Node) -> Node:
        kinds = {key: self._length if _is_length(key) else self._formula for key in changes.entries}
        return _at(kinds)(changes)

    def _length(self, node: Node) -> Node:
        if node.items:
            return _each(self._length)(node)
        value = number(without_unit(str(node.value), self._old))
        if value is not None:
            return Node(self._scaled(value), node.place)
        return self._rewritten(node, self._as_length)

    def _formula(self, node: Node) -> Node:
        return self._rewritten(node, self._as_number)

    def _rewritten(self, node: Node, rewrite: Callable[[Expression], Expression]) -> Node:
        """What is no formula, such as `melee` or a dash, stays."""
        if isinstance(node.value, str) and node.value.lower() not in ("melee", "none"):
            with contextlib.suppress(InputError):
                old = parse(node.value.removeprefix("=").replace("$", _PARAMETER), formula=True)
                if (new := rewrite(old)) != old:
                    return Node(spelt(new).replace(_PARAMETER, "$"), node.place)
        return node

    def _scaled(self, value: float) -> float:
        return tidy(round(value * self._factor, 4))

    def _as_length(self, formula: Expression) -> Expression:
        """Its value is a length. The lengths that it reads are in the new unit already."""
        match formula:
            case int() | float():
                return self._scaled(formula)
            case Call("if" | "choose" as function, (test, *options)):
                return call(function, self._as_number(test), *map(self._as_length, options))
            case Call("+" | "-" | "min" | "max" | "abs" as function, arguments):
                return call(function, *map(self._as_length, arguments))
        return formula if _reads_a_length(formula) else call("*", formula, round(self._factor, 6))

    def _as_number(self, formula: Expression) -> Expression:
        """Its value is no length, though it may compare some, or be worked out from one."""
        if isinstance(formula, str) and _is_length(formula):
            return call("*", formula, round(1 / self._factor, 6))
        if not isinstance(formula, Call):
            return formula
        compares_lengths = formula.function in COMPARISONS and _reads_a_length(formula)
        rewrite = self._as_length if compares_lengths else self._as_number
        return call(formula.function, *map(rewrite, formula.arguments))


def _is_length(name: str) -> bool:
    return re.sub(r".*\.", "", name) in (*_STATS, "distance")


def _reads_a_length(formula: Expression) -> bool:
    return any(map(_is_length, names_in(formula)))


def _each(change: _Change) -> _Change:
    """Of every item of a list, or entry of a mapping."""

    def changed(node: Node) -> Node:
        if node.items:
            return node.holding([change(item) for item in node.items])
        return _at(dict.fromkeys(node.entries, change))(node)

    return changed


def _at(changes: Mapping[str, _Change]) -> _Change:
    """Of the entries with these keys."""

    def changed(node: Node) -> Node:
        entries = {k: changes[k](n) if k in changes else n for k, n in node.entries.items()}
        return node.holding(entries) if entries else node

    return changed
