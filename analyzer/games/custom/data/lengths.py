"""Converting what a file inherits to its own unit of length: 36 inches become 91.44 cm."""

import contextlib
import re
from collections.abc import Callable, Collection, Mapping

from analyzer.dice.expressions import COMPARISONS, Call, Expression, call, checked_number, names_in
from analyzer.dice.parsing import parse
from analyzer.dice.spelling import format_expression
from analyzer.errors import InputError
from analyzer.games.custom.data.vocabulary import BY_A_LENGTH
from analyzer.ruleset.model.numerals import number, without_unit
from analyzer.ruleset.model.tree import Node

INCH = {"inches": 1.0, "cm": 2.54}  # in each unit

# The stats, scenario settings and keys of `engagement` that are lengths.
_STATS = {"move", "base", "range", "min_range", "arrives_beyond", "head_start"}
_SETTINGS = {"width", "depth", "zone", "spacing", "distance", "base", "marker_range"}
_SETTINGS |= {"wall_length", "wall_thickness", "barricade_length", "barricade_thickness"}
_ENGAGEMENT_KEYS = {"within", "melee_range", "shoot_into", "step_back"}
_PARAMETER = "parameter__"  # stands for the $ of a parameter, which the parser does not take

_Rewrite = Callable[[Node], Node]


def in_unit_of(base: Node, child: Node) -> Node:
    """Return the tree `base`, converted to the unit of the file `child` that inherits from it."""
    old, new = base.get("length_unit"), child.get("length_unit")
    if old == new or not (str(old) in INCH and str(new) in INCH):
        return base
    has_own_area = base.at(["stats", "weapon", "area"]) is not None  # a stat, and not the key
    converted = _Converter(old, new, not has_own_area).ruleset(base)
    return converted.with_child("length_unit", Node(new, base.place))


class _Converter:
    """Each method takes one part of a ruleset's tree, and returns it in the new unit."""

    def __init__(self, old: str, new: str, area_is_a_length: bool) -> None:
        self._area_is_a_length = area_is_a_length
        self._old = old
        self._factor = INCH[new] / INCH[old]

    def ruleset(self, tree: Node) -> Node:
        attack = _for_keys(dict.fromkeys(("steps", "add", "add_once"), _for_each(self._formula)))
        stat = self._keys(_STATS, self._stat)
        upgrade = _for_keys(
            {"set": self._changes, "add": self._changes, "weapons": _for_each(self._holder)}
        )
        sections = {
            "stats": _for_each(stat),
            "scenario": self._keys(_SETTINGS),
            "scenarios": _for_each(self._keys(_SETTINGS)),
            "engagement": self._keys(_ENGAGEMENT_KEYS),
            "transport": self._keys({"within"}),
            "attack": attack,
            "actions": _for_each(self._action),
            "terrain": _for_each(_for_keys({"size": self._length, "slow": self._formula})),
            "turn": _for_keys({"leader": self._formula}),
            "counters": _for_each(self._ability),
            "rules": _for_each(self._ability),
            "abilities": _for_each(self._ability),
            "upgrades": _for_each(upgrade),
            "rosters": _for_each(self._holder),
        }
        return _for_keys(sections)(tree)

    def _keys(self, keys: Collection[str], rewrite: _Rewrite | None = None) -> _Rewrite:
        """Return a rewrite of the entries with these keys, which by default are lengths."""
        return _for_keys(dict.fromkeys(keys, rewrite or self._length))

    def _stat(self, stat: Node) -> Node:
        if stat.entries:
            return self._keys(("default", "least", "most"))(stat)
        return self._length(stat)

    def _holder(self, holder: Node) -> Node:
        """Convert a roster, a model or a weapon."""
        parts = {
            "models": _for_each(self._holder),
            "weapons": _for_each(self._holder),
            "abilities": _for_each(self._ability),
            "if": self._formula,
        }
        if self._area_is_a_length:
            parts["area"] = self._length
        with_new_stats = self._keys(_STATS)(holder)
        return _for_keys(parts)(with_new_stats)

    def _ability(self, ability: Node) -> Node:
        parts = {
            "steps": _for_each(self._formula),
            "effects": _for_each(self._effect),
            "actions": _for_each(self._action),
            "weapon": self._holder,
            "adds_range": self._length,
            "if": self._formula,
            "counters": _for_each(self._ability),
        }
        return _for_keys(parts)(ability)

    def _action(self, action: Node) -> Node:
        parts = {
            "move": self._length,
            "within": self._length,
            "if": self._formula,
            "add": _for_each(self._formula),
            "steps": _for_each(self._formula),
            "effects": _for_each(self._effect),
        }
        return _for_keys(parts)(action)

    def _effect(self, effect: Node) -> Node:
        parts = {
            "within": self._length,
            "if": self._formula,
            "amount": self._length if effect.get("do") in BY_A_LENGTH else self._formula,
            "set": self._changes,
            "add": self._changes,
        }
        return _for_keys(parts)(effect)

    def _changes(self, changes: Node) -> Node:
        """Convert a `set` or an `add`, in which each key says whether its value is a length."""
        kinds = {key: self._length if _is_length(key) else self._formula for key in changes.entries}
        return _for_keys(kinds)(changes)

    def _length(self, node: Node) -> Node:
        if node.items:
            return _for_each(self._length)(node)
        value = number(without_unit(str(node.value), self._old))
        if value is not None:
            return Node(self._scaled(value), node.place)
        return self._rewritten(node, self._as_length)

    def _formula(self, node: Node) -> Node:
        return self._rewritten(node, self._as_number)

    def _rewritten(self, node: Node, rewrite: Callable[[Expression], Expression]) -> Node:
        """Rewrite a node's formula. Anything else, such as `melee` or a dash, stays as it is."""
        if isinstance(node.value, str) and node.value.lower() not in ("melee", "none"):
            with contextlib.suppress(InputError):
                old = parse(node.value.removeprefix("=").replace("$", _PARAMETER), formula=True)
                new = rewrite(old)
                if new != old:
                    return Node(format_expression(new).replace(_PARAMETER, "$"), node.place)
        return node

    def _scaled(self, value: float) -> float:
        return checked_number(round(value * self._factor, 4))

    def _as_length(self, formula: Expression) -> Expression:
        """Convert a formula whose value is a length. What it reads is in the new unit already."""
        match formula:
            case int() | float():
                return self._scaled(formula)
            case Call("if" | "choose" as function, (test, *options)):
                return call(function, self._as_number(test), *map(self._as_length, options))
            case Call("+" | "-" | "min" | "max" | "abs" as function, arguments):
                return call(function, *map(self._as_length, arguments))
        if _reads_a_length(formula):
            return formula
        return call("*", formula, round(self._factor, 6))

    def _as_number(self, formula: Expression) -> Expression:
        """Convert a formula whose value is no length, though it may compare or read lengths."""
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


def _for_each(rewrite: _Rewrite) -> _Rewrite:
    """Return a rewrite of every item of a list, or every entry of a mapping."""

    def changed(node: Node) -> Node:
        if node.items:
            return node.holding([rewrite(item) for item in node.items])
        return _for_keys(dict.fromkeys(node.entries, rewrite))(node)

    return changed


def _for_keys(rewrites: Mapping[str, _Rewrite]) -> _Rewrite:
    """Return a rewrite of a mapping, which applies to each entry any rewrite for its key."""

    def changed(node: Node) -> Node:
        if not node.entries:
            return node
        entries = dict(node.entries)
        for key, entry in node.entries.items():
            if key in rewrites:
                entries[key] = rewrites[key](entry)
        return node.holding(entries)

    return changed
