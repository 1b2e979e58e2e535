"""Conditions and modifiers, judged in an army that has only the unit in question."""

import math
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from analyzer.importing.battlescribe.documents import Node, as_number
from analyzer.importing.battlescribe.links import Entry, Modifiers

_COMPARISONS = {
    "lessThan": operator.lt,
    "greaterThan": operator.gt,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "atLeast": operator.ge,
    "atMost": operator.le,
}
ARMY_SCOPES = ("force", "roster", "primary-catalogue", "primary-category")
_LONGEST_TEXT = 10_000


@dataclass(eq=False, slots=True)
class Pick:
    """An entry that is taken, `number` times for each one of its parent."""

    entry: Entry
    parent: "Pick | None"
    number: int = 1
    children: dict[Entry, "Pick"] = field(default_factory=dict)

    def lineage(self) -> Iterator["Pick"]:
        pick: Pick | None = self
        while pick:
            yield pick
            pick = pick.parent

    def walk(self) -> Iterator["Pick"]:
        yield self
        for child in self.children.values():
            yield from child.walk()

    def total(self) -> int:
        """How many the whole unit has."""
        return math.prod(pick.number for pick in self.lineage())

    def at(self, entry: Entry) -> "Pick":
        """The pick of a child entry, or the place that it would have."""
        return self.children.get(entry) or Pick(entry, self, 0)


def scope_of(name: str, pick: Pick) -> Pick | None:
    """The pick that a scope means, or None if it is outside the unit."""
    if name == "self":
        return pick
    if name == "parent":
        return pick.parent
    if name == "root-entry":
        return list(pick.lineage())[-1]
    types = name.split("-or-")
    return next((p for p in pick.lineage() if name in p.entry.ids or p.entry.type in types), None)


def _count_under(pick: Pick, mark: str, is_deep: bool) -> int:
    pick.entry.library.spend(len(pick.children))
    count = 0
    for child in pick.children.values():
        if mark in child.entry.marks:
            count += child.number
        if is_deep and child.children:
            count += child.number * _count_under(child, mark, is_deep)
    return count


def _count(query: Node, pick: Pick) -> int:
    mark = query["childId"] or "any"
    if query["field"] == "forces":
        return int(mark == "any" or mark in pick.entry.library.force_ids)
    if query["field"] != "selections":
        return 0
    is_deep = query.flag("includeChildSelections")
    if scope := scope_of(query["scope"], pick):
        return _count_under(scope, mark, is_deep)
    lineage = list(pick.lineage())
    if query["scope"] in (*ARMY_SCOPES, "parent"):
        inside = _count_under(lineage[-1], mark, is_deep) if is_deep else 0
        return inside + int(mark in lineage[-1].entry.marks)
    # The scope may be a group, whose members are children of the nearest entry.
    members = [child for above in lineage for child in above.children.values()]
    return sum(each.number for each in members if {query["scope"], mark} <= each.entry.marks)


def _is_instance(query: Node, pick: Pick) -> bool:
    mark = query["childId"]
    if query["scope"] == "ancestor":
        return any(mark in above.entry.marks for above in pick.lineage())
    if query["scope"] in ARMY_SCOPES:
        return mark in pick.entry.library.force_ids
    return mark in (scope_of(query["scope"], pick) or pick).entry.marks


def _holds(condition: Node, pick: Pick) -> bool:
    pick.entry.library.spend()
    kind = condition["type"]
    if kind in ("instanceOf", "notInstanceOf"):
        return _is_instance(condition, pick) == (kind == "instanceOf")
    if kind not in _COMPARISONS:
        return kind == "always"
    return bool(_COMPARISONS[kind](_count(condition, pick), condition.number("value")))


def _results(node: Node, pick: Pick) -> Iterator[bool]:
    for condition in node.all("conditions"):
        yield _holds(condition, pick)
    for group in node.all("conditionGroups"):
        yield any(_results(group, pick)) if group["type"] == "or" else all(_results(group, pick))
    # These count other units of the army, such as earlier copies of this one.
    for _group in node.all("localConditionGroups"):
        yield False


def _times(node: Node, pick: Pick) -> int:
    """How many times a modifier, or a group of them, applies."""
    if not all(_results(node, pick)):
        return 0
    if not node.all("repeats"):
        return 1
    times = 0
    for repeat in node.all("repeats"):
        share = _count(repeat, pick) / max(repeat.number("value", 1), 0.001)
        whole = math.ceil(share) if repeat.flag("roundUp") else math.floor(share)
        times += whole * int(repeat.number("repeats", 1))
    return times


def active(modifiers: Modifiers, name: str, pick: Pick) -> Iterator[tuple[Node, int]]:
    """The modifiers of a field that apply, each with its number of times."""
    for chain in modifiers.get(name, ()):
        pick.entry.library.spend()
        times = 1
        for node in chain:
            times = times and _times(node, pick)
        if times > 0:
            yield chain[-1], times


def modified_number(value: float, modifiers: Modifiers, name: str, pick: Pick) -> float:
    for modifier, times in active(modifiers, name, pick):
        value = _arithmetic(value, modifier, times)
    return value


def _arithmetic(value: float, modifier: Node, times: int) -> float:
    amount = as_number(modifier["value"])
    if amount is None:
        return value
    results = {
        "set": amount,
        "increment": value + amount * times,
        "decrement": value - amount * times,
        "multiply": value * amount,
        "divide": value / (amount or 1),
        "floor": max(value, amount),
        "ceil": min(value, amount),
    }
    result = results.get(modifier["type"], value)
    return result if math.isfinite(result) else value


def modified_text(text: str, modifiers: Modifiers, name: str, pick: Pick) -> str:
    for modifier, times in active(modifiers, name, pick):
        kind, value = modifier["type"], modifier["value"]
        join = modifier.values.get("join", " ")
        if kind == "set":
            text = value
        elif kind == "append":
            text = text + join + value if text not in ("", "-") else value
        elif kind == "prepend":
            text = value + join + text
        elif kind == "replace":
            text = text.replace(modifier["arg"], value) if modifier["arg"] else text or value
        elif number := re.search(r"(?<![Dd\d])-?\d{1,9}(?![Dd\d])", text):
            changed = _arithmetic(float(number[0]), modifier, times)
            text = f"{text[: number.start()]}{changed:g}{text[number.end() :]}"
        text = text[:_LONGEST_TEXT]
    return text


def modified_hidden(is_hidden: bool, modifiers: Modifiers, pick: Pick) -> bool:
    for modifier, _times_applied in active(modifiers, "hidden", pick):
        is_hidden = modifier.flag("value")
    return is_hidden


def is_hidden(pick: Pick) -> bool:
    return modified_hidden(pick.entry.is_hidden, pick.entry.modifiers, pick)


def points_of(pick: Pick) -> float:
    """What one of it costs, without its children."""
    entry = pick.entry
    points = entry.points
    for kind in sorted(entry.library.points_ids):
        points = modified_number(points, entry.modifiers, kind, pick)
    return points


def least(pick: Pick) -> int:
    """The fewest of an entry, or of a group's members, that its parent must take."""
    fewest = 0.0
    for constraint in pick.entry.constraints:
        if constraint["type"] == "min" and _is_local(constraint, pick):
            fewest = max(fewest, _bound(constraint, pick))
    return math.ceil(fewest)


def most(pick: Pick, is_shared: bool = False) -> float:
    """The most that its parent may take; if `is_shared`, that the whole unit or army may."""
    bounds = [
        _bound(constraint, pick)
        for constraint in pick.entry.constraints
        if constraint["type"] == "max" and not (is_shared and _is_local(constraint, pick))
    ]
    return min((bound for bound in bounds if bound >= 0), default=math.inf)


def _bound(constraint: Node, pick: Pick) -> float:
    value = constraint.number("value")
    return modified_number(value, pick.entry.modifiers, constraint["id"], pick)


def _is_local(constraint: Node, pick: Pick) -> bool:
    scope = constraint["scope"]
    if pick.parent is None:
        return scope not in (*ARMY_SCOPES, "parent")
    if scope == "parent" or (pick.entry.is_group and scope in ("self", *pick.entry.ids)):
        return True
    return scope_of(scope, pick) is pick.parent
