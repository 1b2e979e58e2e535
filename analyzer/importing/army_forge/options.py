"""A unit's sections of upgrades, as options that each stand alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from analyzer.importing.army_forge import schema
from analyzer.importing.army_forge.gear import (
    TOUGH,
    Kit,
    is_target,
    kit_of,
    target_of,
    with_targets_unpacked,
)
from analyzer.importing.army_forge.schema import Gear, Section
from analyzer.importing.units import Option


@dataclass(frozen=True)
class _Swap:
    """What one purchase takes from a model, and what it gives."""

    name: str
    points: float
    taken: tuple[Gear, ...]
    gains: tuple[Gear, ...]
    section: Section  # which says how many models may make it


def options_of(unit: schema.Unit, sections: Sequence[Section]) -> tuple[list[Option], list[str]]:
    """The unit's options, and the labels of the sections that could not be made into any."""
    own = [*unit.weapons, *unit.items]
    direct = [swap for section in sections for swap in _swaps(unit, section, own)]
    swaps, unread = list(direct), []
    for section in sections:
        if section.options and not any(swap.section is section for swap in direct):
            chained = list(_chained(unit, section, direct))
            swaps += chained
            if not chained:
                unread.append(section.label)
    groups = _groups(sections)
    options = [
        _option(unit, swap, times, groups[id(swap.section)])
        for swap in swaps
        for times in _times(unit, swap)
    ]
    return [option for option in options if not _has_a_cheaper_twin(option, options)], unread


def _has_a_cheaper_twin(option: Option, options: Sequence[Option]) -> bool:
    """Whether another way leads to the same result for less."""
    cheaper = (other for other in options if other.points < option.points)
    return any(replace(other, points=option.points) == option for other in cheaper)


def _swaps(unit: schema.Unit, section: Section, held: Sequence[Gear]) -> Iterator[_Swap]:
    """Each option of a section, if all its targets are among the gear that is held."""
    targets: list[Gear] = []
    for name, count in map(target_of, section.targets):
        found = next((gear for gear in held if is_target(name, gear)), None)
        if found is None:
            return
        targets += [found] * count
    for option in section.options:
        name = " and ".join(map(_name_of, option.gains)) or option.label
        taken, gains = targets, option.gains
        if section.variant != "replace" and targets:
            taken, gains = improved(targets, option.gains)
        yield _Swap(name, option.cost_for(unit.id), tuple(taken), tuple(gains), section)


def _name_of(gear: Gear) -> str:
    if gear.rating:
        return f"{gear.name} {gear.rating}"
    return f"{gear.count}x {gear.name}" if (gear.count or 1) > 1 else gear.name


def improved(targets: Sequence[Gear], gains: Sequence[Gear]) -> tuple[list[Gear], list[Gear]]:
    """What an upgrade to some weapons takes and gives: those weapons, and them with its rules."""
    if kit_of(gains).weapons or any(target.attacks is None for target in targets):
        return [], list(gains)  # an attachment is one more weapon
    better = [
        weapon.model_copy(update={"count": 1, "special_rules": [*weapon.special_rules, *gains]})
        for weapon in targets
    ]
    return list(targets), better


def _chained(unit: schema.Unit, section: Section, swaps: Sequence[_Swap]) -> Iterator[_Swap]:
    """The options of a section whose targets come only from another, each bought with that one.

    The two are one upgrade, so both must be for the same models.
    """
    used: list[Section] = []  # of each section, only the cheapest option that will do is taken
    for first in sorted(swaps, key=lambda swap: swap.points):
        is_for_all = _swaps_made(unit, first) > 1
        if first.section in used or (unit.size > 1 and is_for_all != section.is_for_all):
            continue
        given = with_targets_unpacked(first.gains, section.targets)
        for second in _swaps(unit, section, [*given, *unit.weapons, *unit.items]):
            kept = [gear.times((gear.count or 1) - second.taken.count(gear)) for gear in given]
            gains = (*(gear for gear in kept if gear.count), *second.gains)
            used.append(first.section)
            yield replace(
                first,
                name=" and ".join(map(_name_of, gains)),
                points=first.points + second.points,
                taken=(*first.taken, *(gear for gear in second.taken if gear not in given)),
                gains=gains,
            )


def _groups(sections: Sequence[Section]) -> dict[int, str]:
    """The group of each section's options, by its identity. It is "" where they go together."""
    groups, seen = {}, Counter[str]()
    for section in sections:
        seen[section.label] += 1
        label = (
            section.label if seen[section.label] == 1 else f"{section.label} {seen[section.label]}"
        )
        takes_one = section.select is not None and section.select.type == "exactly"
        is_for_several = section.affects is not None and section.affects.type in ("any", "up to")
        is_exclusive = section.variant == "replace" or takes_one or is_for_several
        groups[id(section)] = label if is_exclusive or _is_for_any_model(section) else ""
    return groups


def _is_for_any_model(section: Section) -> bool:
    """As in "Any model may replace one…", which is written as any number of choices."""
    is_any = section.select is not None and section.select.type == "any"
    return is_any and bool(section.targets) and not section.is_for_all


def _times(unit: schema.Unit, swap: _Swap) -> list[int]:
    """How many times a swap may be bought: once, and as often as it can be."""
    affects = swap.section.affects
    most = _room(unit, swap)
    if _is_for_any_model(swap.section):
        most = min(most, unit.size)
    elif affects is None or affects.type not in ("any", "up to"):
        most = 1
    elif affects.type == "up to":
        most = min(most, affects.value)
        if not swap.taken:  # each of those models takes another of the options
            most = 1
    return sorted({1, max(most, 1)})


def _room(unit: schema.Unit, swap: _Swap) -> int:
    """How many times the unit has all that a swap takes."""
    counts = [(gear.count or unit.size) // swap.taken.count(gear) for gear in swap.taken]
    return min(counts, default=unit.size)


def _swaps_made(unit: schema.Unit, swap: _Swap) -> int:
    """How many times one purchase makes a swap."""
    affects = swap.section.affects
    if affects is None:
        is_a_rule = not (swap.taken or kit_of(swap.gains).weapons)  # which is for the whole unit
        return unit.size if is_a_rule else 1
    if affects.type == "all":
        return _room(unit, swap)
    if affects.type == "exactly" and not _is_for_any_model(swap.section):
        return affects.value
    return 1


def _option(unit: schema.Unit, swap: _Swap, times: int, group: str) -> Option:
    made = times * _swaps_made(unit, swap)
    models = max(min(made, unit.size), 1)
    each = max(made // models, 1)
    lost, gained = Kit(), kit_of(swap.gains * each)
    for gear in swap.taken * each:
        lost.add(gear)
    tough = kit_of([*unit.rules, *unit.items]).stats().get(TOUGH, 0)
    tough = int(tough) - int(lost.stats().get(TOUGH, 0))
    return Option(
        name=swap.name if times == 1 else f"{swap.name} ×{times}",
        points=swap.points * times,
        group=group,
        models=None if models == unit.size else models,
        replaces=tuple(weapon.name for weapon in lost.weapons),
        weapons=tuple(gained.weapons),
        rules=gained.special_rules,
        loses=lost.special_rules,
        stats=gained.stats(tough),
    )
