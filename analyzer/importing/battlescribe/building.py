"""Builds a catalogue's unit as a list builder does: what it must have, and what is asked for."""

from collections.abc import Mapping

from analyzer import limits
from analyzer.importing.battlescribe.documents import as_number
from analyzer.importing.battlescribe.links import Entry
from analyzer.importing.battlescribe.modifiers import Pick, is_hidden, least, most, points_of

# One choice may bring or bar another, so the choosing is done again until nothing changes.
_MOST_PASSES = 5

Wishes = Mapping[Entry, int]


def build(entry: Entry, wishes: Wishes) -> Pick:
    """The unit at its smallest, with default choices, but for the numbers that are wished."""
    root = Pick(entry, None)
    for _ in range(_MOST_PASSES):
        if not _settle(root, wishes):
            break
    return root


def price(root: Pick) -> float:
    return sum(points_of(pick) * pick.total() for pick in root.walk())


def taken_from(group: Entry, pick: Pick) -> int:
    return sum(child.number for entry, child in pick.children.items() if group in entry.groups())


def is_offered(entry: Entry, pick: Pick) -> bool:
    if entry.is_broken or entry.is_switch:
        return False
    return not any(is_hidden(pick.at(each)) for each in (entry, *entry.groups()))


def _settle(pick: Pick, wishes: Wishes) -> bool:
    """Choose the children of a pick, and theirs. Says whether any of them changed."""
    numbers = _choose(pick.entry, pick, wishes)
    has_changed = numbers != {entry: child.number for entry, child in pick.children.items()}
    pick.children = {entry: pick.at(entry) for entry in numbers}
    for entry, child in pick.children.items():
        child.number = numbers[entry]
    for child in pick.children.values():
        has_changed |= _settle(child, wishes)
    return has_changed


def _choose(holder: Entry, pick: Pick, wishes: Wishes) -> dict[Entry, int]:
    """How many of each entry to take from `holder`: the pick's own entry, or a group in it."""
    holder.library.spend(len(holder.children))
    numbers: dict[Entry, int] = {}
    for entry in holder.children:
        if entry.is_broken or entry.is_switch:
            continue
        place = pick.at(entry)
        if entry.is_group:
            if not is_hidden(place):
                numbers |= _choose(entry, pick, wishes)
            continue
        number = wishes.get(entry) or max(least(place), _default_amount(entry))
        if number and not is_hidden(place):
            numbers[entry] = min(number, limits.IMPORT_MODELS)
    if holder.is_group:
        _fill(holder, pick, wishes, numbers)
        _trim(holder, pick, wishes, numbers)
    return numbers


def _default_amount(entry: Entry) -> int:
    """New Recruit's starting number. That of a model may be more than the smallest unit has."""
    if entry.type != "upgrade":
        return 0
    return max(int(as_number(entry.value("defaultAmount")) or 0), 0)


def _fill(group: Entry, pick: Pick, wishes: Wishes, numbers: dict[Entry, int]) -> None:
    """Bring a group up to its minimum, with its default and then with the cheapest."""
    lacking = min(least(pick.at(group)), limits.IMPORT_MODELS) - sum(numbers.values())
    if lacking <= 0:
        return

    def preference(entry: Entry) -> tuple[bool, bool, tuple[float, float]]:
        is_default = any(
            each.value("defaultSelectionEntryId") in entry.ids for each in entry.groups()
        )
        has_amount = bool(as_number(entry.value("defaultAmount")))
        # Among models that cost the same, the rank and file are those that there may be most of.
        room = most(pick.at(entry)) if entry.type == "model" else 0
        points, models = _smallest(entry, pick)
        return not is_default, not has_amount, (points, models - min(room, lacking))

    for entry in sorted(group.choices(), key=preference):
        if entry in wishes or not is_offered(entry, pick):
            continue
        room = most(pick.at(entry)) - numbers.get(entry, 0)
        for inner in entry.groups():
            if inner is group:
                break
            taken = sum(n for each, n in numbers.items() if inner in each.groups())
            room = min(room, most(pick.at(inner)) - taken)
        if (more := int(min(room, lacking))) > 0:
            numbers[entry] = numbers.get(entry, 0) + more
            lacking -= more
        if not lacking:
            return


def _trim(group: Entry, pick: Pick, wishes: Wishes, numbers: dict[Entry, int]) -> None:
    """Make room in a full group for what is wished."""
    if not numbers:
        return
    excess = sum(numbers.values()) - most(pick.at(group))
    for entry in [entry for entry in numbers if entry not in wishes]:
        if excess <= 0:
            return
        fewer = int(max(min(excess, numbers[entry] - least(pick.at(entry))), 0))
        numbers[entry] -= fewer
        excess -= fewer
        if not numbers[entry]:
            del numbers[entry]


def _smallest(entry: Entry, pick: Pick) -> tuple[float, int]:
    """Roughly the points and models that one of an entry brings, to compare it with others."""
    entry.library.spend()
    if entry.is_broken or entry.is_switch:
        return 0, 0
    place = Pick(entry, pick)
    points, models = points_of(place), int(entry.type == "model")
    for child in entry.choices():
        if number := min(least(place.at(child)), limits.IMPORT_MODELS):
            more_points, more_models = _smallest(child, place)
            points += number * more_points
            models += number * more_models
    return points, models
