"""A unit's options, found by building it again with each choice and seeing what differs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from analyzer import limits
from analyzer.importing.battlescribe.building import Wishes, build, is_offered, price, taken_from
from analyzer.importing.battlescribe.describing import describe
from analyzer.importing.battlescribe.fielding import field_unit
from analyzer.importing.battlescribe.links import Entry, TangledError
from analyzer.importing.battlescribe.modifiers import Pick, active, least, most
from analyzer.importing.units import Model, Option, Rule, Unit
from analyzer.language import _

SIZE_GROUP = "Unit size"
_MOST_SIZES = 6
_MOST_MODELS_ADDED = 60
_MOST_CHOICES_IN_A_ROW = 3  # as in a gunner, his gun, and its sight

T = TypeVar("T")
Steps = tuple[tuple[Entry, str], ...]  # the choices that lead from the plain unit, and their groups


def with_options(unit: Unit, root: Pick, wishes: Wishes, skipped: set[str]) -> Unit:
    """`skipped` gains the ids of the choices that are not offered to a unit alone."""
    search = _Search(unit, root, skipped)
    try:
        search.faults = _faults(root)
        search.options += _sizes(root, unit)
        for pick in list(root.walk()):
            search.try_choices(pick, wishes, ())
    except TangledError:
        search.left_out.append(_("the rest of its options, which are too many"))
    left_out = tuple(dict.fromkeys(search.left_out))
    return replace(unit, options=tuple(search.options), options_left_out=left_out)


class _Search:
    def __init__(self, unit: Unit, root: Pick, skipped: set[str]) -> None:
        self.unit = unit
        self.root = root
        self.skipped = skipped
        self.faults = 0  # that the plain unit has, which are not held against an option
        self.options: list[Option] = []
        self.left_out: list[str] = []

    def try_choices(self, pick: Pick, wishes: Wishes, path: Steps) -> None:
        # A choice may be hidden only by the one that it would replace.
        bare = Pick(pick.entry, pick.parent)
        for entry in pick.entry.choices():
            if not is_offered(entry, pick) and not is_offered(entry, bare):
                if not entry.is_broken and entry not in pick.children:
                    self.skipped.add(entry.id)
            elif number := _number_to_try(entry, pick):
                self._try(entry, number, pick, wishes, path)

    def _try(self, entry: Entry, number: int, pick: Pick, wishes: Wishes, path: Steps) -> None:
        group = _group(entry, pick, number)
        if not path and entry.type == "model" and any(each.type == "model" for each in wishes):
            # It takes the place of a model that was wished only so that there would be one.
            wishes = {each: n for each, n in wishes.items() if each.type != "model"}
            group = pick.entry.name
        for fewer in range(number, 0, -1):
            wished = {**wishes, entry: fewer}
            root = build(self.root.entry, wished)
            if _faults(root) <= self.faults:
                break
        taken = next((each for each in root.walk() if each.entry is entry), None)
        if not taken:
            self.skipped.add(entry.id)
            return
        steps = (*path, (entry, group))
        self._compare(root, taken, steps)
        if len(steps) < _MOST_CHOICES_IN_A_ROW and entry not in pick.children:
            for below in list(taken.walk()):
                self.try_choices(below, wished, steps)

    def _compare(self, root: Pick, taken: Pick, path: Steps) -> None:
        other = field_unit(describe(root), "", "")
        name = ", ".join(entry.name for entry, _group_name in path)
        points = round((other.points or 0) - (self.unit.points or 0), 6)
        option = _difference(self.unit, other, Option(name, points, path[0][1]))
        if option is None:
            self.left_out.append(_("the option {name}", name=name))
            return
        if option == Option(name, 0, option.group):
            return
        if option.adds and len(path) > 1:
            return
        # Each model of a kind took it, but the unit may have a limit of its own.
        allowed = most(taken, is_shared=True)
        if 1 <= allowed < taken.total() and not option.adds:
            share = int(allowed) / taken.total()
            option = replace(option, models=int(allowed), points=round(points * share, 6))
        self.left_out += [each for each in other.left_out if option.weapons or option.rules]
        kept = _all_rules(other)
        lost = [rule for rule in _all_rules(self.unit) if rule not in kept]
        is_for_all = option.models is None and len(self.unit.models) == 1 and not option.adds
        if is_for_all:
            option = replace(option, loses=tuple(dict.fromkeys(lost)))
        elif lost:
            names = ", ".join(dict.fromkeys(rule.name for rule in lost))
            self.left_out.append(_("the loss of {rules} with some options", rules=names))
        self._add(option)

    def _add(self, option: Option) -> None:
        if any(replace(each, name=option.name) == option for each in self.options):
            return
        if len(self.options) >= limits.IMPORT_OPTIONS:
            raise TangledError
        names = {each.name for each in self.options}
        for name in (option.name, f"{option.name} ({option.wearer or option.group})"):
            if name not in names:
                break
        else:
            name = f"{option.name} ({len(self.options) + 1})"
        self.options.append(replace(option, name=name))


def _faults(root: Pick) -> int:
    """How many limits a unit breaks: maximums, and the errors that New Recruit would show."""
    faults = 0
    for pick in root.walk():
        if pick.parent:
            faults += pick.number > most(pick)
        groups = [pick.parent.at(group) for group in pick.entry.groups() if pick.parent]
        for each in (pick, *groups):
            faults += len(list(active(each.entry.modifiers, "error", each)))
    return faults


def _number_to_try(entry: Entry, pick: Pick) -> int:
    """How many of an entry to ask for, or 0 if it is no option."""
    now = pick.at(entry).number
    room = min(most(pick.at(each)) for each in (entry, *entry.groups()))
    if entry.type == "model":
        if now:
            return 0  # more of the same are a size
        # As many as can stand in for the models that the unit has.
        replaceable = [
            child.number - least(child)
            for other, child in pick.children.items()
            if set(other.groups()) & set(entry.groups())
        ]
        return int(min(room, max([1, *replaceable])))
    if now and room > limits.IMPORT_MODELS:
        return 0  # its author set no bound, and meant one
    return now + 1 if now + 1 <= room else 0


def _group(entry: Entry, pick: Pick, number: int) -> str:
    """The name of the group that cannot hold all of its choices at once, if there is one."""
    for group in entry.groups():
        room = most(pick.at(group))
        is_main_body = entry.type == "model" and least(pick.at(group)) > number
        if room < limits.IMPORT_MODELS and not is_main_body:
            return f"{pick.entry.name}: {group.name}" if pick.parent else group.name
    return ""


def _all_rules(unit: Unit) -> list[Rule]:
    return [*unit.rules, *(rule for model in unit.models for rule in model.rules)]


def _without(these: Sequence[T], those: Sequence[T]) -> list[T]:
    rest = list(these)
    for each in those:
        if each in rest:
            rest.remove(each)
    return rest


def _fewer(these: Sequence[Model], those: Sequence[Model]) -> list[Model]:
    """The models that one unit has and the other has not, with the most numerous first."""
    found = []
    for model in these:
        kept = sum(each.count for each in those if replace(each, count=model.count) == model)
        if model.count > kept:
            found.append(replace(model, count=model.count - kept))
    return sorted(found, key=lambda model: -model.count)


def _difference(unit: Unit, other: Unit, option: Option) -> Option | None:
    """What makes one unit of the other, or None if one option cannot say it."""
    option = replace(option, rules=tuple(_without(other.rules, unit.rules)))
    gone, come = _fewer(unit.models, other.models), _fewer(other.models, unit.models)
    added = sum(model.count for model in come) - sum(model.count for model in gone)
    if added > 0:
        for model in unit.models:
            if (model.stats, model.weapons) == (come[0].stats, come[0].weapons):
                return replace(option, adds=added, wearer=model.name, group=SIZE_GROUP)
    if added or len(gone) != len(come):
        return None
    changes = [_change(old, new, option, unit) for old, new in zip(gone, come, strict=True)]
    changes = [change for change in changes if change != option]
    if not changes:
        return option
    if any(change != changes[0] for change in changes):
        return None
    count = sum(model.count for model in gone)
    if count == sum(model.count for model in unit.models):
        return changes[0]
    if len(gone) > 1:
        return replace(changes[0], models=count)
    of_its_name = sum(model.count for model in unit.models if model.name == gone[0].name)
    wearer = gone[0].name if len(unit.models) > 1 else ""
    return replace(changes[0], wearer=wearer, models=count if count < of_its_name else None)


def _change(old: Model, new: Model, option: Option, unit: Unit) -> Option:
    gained = [rule for rule in new.rules if rule not in (*old.rules, *unit.rules)]
    return replace(
        option,
        replaces=tuple(weapon.name for weapon in _without(old.weapons, new.weapons)),
        weapons=tuple(_without(new.weapons, old.weapons)),
        rules=(*option.rules, *gained),
        stats={title: value for title, value in new.stats.items() if old.stats.get(title) != value},
    )


def _room(pick: Pick) -> int:
    """How many more of a model the unit may have."""
    if pick.parent is None or pick.entry.type != "model":
        return 0
    room = most(pick) - pick.number
    for group in pick.entry.groups():
        room = min(room, most(pick.parent.at(group)) - taken_from(group, pick.parent))
    return int(min(room, _MOST_MODELS_ADDED))


def _sizes(root: Pick, unit: Unit) -> Iterator[Option]:
    """The larger sizes that are worth their price, made of the model that can grow most."""
    grown = max(root.walk(), key=_room)
    start, smallest = grown.number, price(root)
    size = sum(model.count for model in unit.models)
    prices = {}
    for more in range(1, _room(grown) + 1):
        grown.number = start + more
        prices[more] = round(price(root) - smallest, 6)
    grown.number = start
    # Where a price holds for several sizes, nobody takes any but the largest.
    steps = [more for more in prices if prices.get(more + 1) != prices[more]]
    if len(steps) > _MOST_SIZES:
        round_steps = [more for more in steps[:-1] if more % max(size, 5) == 0]
        steps = [*round_steps[: _MOST_SIZES - 1], steps[-1]]
    is_named = len(unit.models) > 1 and any(m.name == grown.entry.name for m in unit.models)
    for more in steps:
        adds = more * grown.total() // start
        wearer = grown.entry.name if is_named else ""
        yield Option(f"{size + adds} models", prices[more], SIZE_GROUP, adds=adds, wearer=wearer)
