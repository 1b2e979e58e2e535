"""A player's list in JSON: a resolved one, which has its units, or a save, which has only ids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from analyzer.errors import InputError, shown
from analyzer.importing.army_forge import schema
from analyzer.importing.army_forge.books import game_named, game_of, with_rules
from analyzer.importing.army_forge.gear import (
    is_target,
    models_of,
    target_of,
    with_targets_unpacked,
)
from analyzer.importing.army_forge.options import improved
from analyzer.importing.army_forge.schema import Chosen, Gear
from analyzer.importing.army_forge.spells import spell_of
from analyzer.importing.units import Book, Unit
from analyzer.language import _


@dataclass(frozen=True)
class _Fielded:
    entry: schema.Entry
    unit: schema.Unit
    chosen: Sequence[Chosen]

    @property
    def points(self) -> float:
        return self.unit.cost + sum(each.option.cost_for(self.unit.id) for each in self.chosen)


def read_resolved(path: Path, written: schema.ResolvedList, books: Sequence[schema.Book]) -> Book:
    """`books` give the spells, which a list lacks."""
    game = game_named(written.game_system)
    by_id = {book.uid: book for book in books if game_of(book) == game}
    units = _units([_Fielded(unit, unit, unit.selected_upgrades) for unit in written.units], by_id)
    book = Book(path, written.name or path.stem, game, units, True, "", written.list_points)
    return with_rules(book, written.special_rules)


def read_save(path: Path, save: schema.Save, books: Sequence[schema.Book]) -> Book:
    versions = {each.army_id: each.version for each in save.army_versions}
    game = game_named(save.game_system)
    by_id, notes = {}, []
    for id in dict.fromkeys(entry.army_id or save.army_id for entry in save.saved.units):
        version = versions.get(id, "")
        by_id[id] = book = _book_for(path, save, id, version, books)
        if version and book.version_string != version:
            notes.append(
                _(
                    "It was saved with version {saved} of {book}, and is read with {version}.",
                    saved=version,
                    book=book.name,
                    version=book.version_string,
                )
            )
    fielded = [_looked_up(path, e, by_id[e.army_id or save.army_id]) for e in save.saved.units]
    name = save.saved.name or path.stem
    army = Book(
        path, name, game, _units(fielded, by_id), True, "", save.list_points, notes=(*notes,)
    )
    return with_rules(army, [rule for book in by_id.values() for rule in book.special_rules])


def _book_for(
    path: Path, save: schema.Save, id: str, version: str, books: Sequence[schema.Book]
) -> schema.Book:
    """The book with this id for the save's game, in its version if that is at hand."""
    game = game_named(save.game_system)
    found = [book for book in books if book.uid == id and game_of(book) == game]
    if not found:
        name = save.army_name if id == save.army_id and save.army_name else f"with the id {id}"
        raise InputError(
            f"{path}: a save file has only ids, so it needs the book {name}, version "
            f"{version or 'unknown'}, for {game}; name that book's file too, or put it in this "
            "folder, or export the list as text"
        )
    return next((book for book in found if book.version_string == version), found[0])


def _looked_up(path: Path, entry: schema.SavedUnit, book: schema.Book) -> _Fielded:
    def missing(what: str, id: str) -> InputError:
        return InputError(
            f"{path}: version {book.version_string} of {book.name} has no {what} with the id "
            f"{shown(id)}; use the version that the list was saved with"
        )

    unit = next((unit for unit in book.units if unit.id == entry.id), None)
    if unit is None:
        raise missing("unit", entry.id)
    offered = [
        Chosen(upgrade=section, option=option)
        for package in sorted(book.upgrade_packages, key=lambda p: p.uid not in unit.upgrades)
        for section in package.sections
        for option in section.options
    ]
    chosen = []
    for ids in entry.selected_upgrades:
        for each in offered:
            is_of_section = ids.upgrade_id in (each.upgrade.uid, each.upgrade.id)
            if is_of_section and ids.option_id in (each.option.uid, each.option.id):
                chosen.append(each)
                break
        else:
            raise missing(f"option for {unit.name}", ids.option_id)
    return _Fielded(entry.model_copy(update={"army_id": book.uid}), unit, chosen)


def _units(fielded: Sequence[_Fielded], books: Mapping[str, schema.Book]) -> tuple[Unit, ...]:
    """The units on the table. The halves of a combined unit are one."""
    keys = [each.entry.selection_id or str(n) for n, each in enumerate(fielded)]
    ids = {key: each.unit.id for key, each in zip(keys, fielded, strict=True)}
    homes = {}  # the key of the unit that each is a part of
    for key, each in zip(keys, fielded, strict=True):
        is_half = each.entry.combined and ids.get(each.entry.join_to_unit) == each.unit.id
        homes[key] = each.entry.join_to_unit if is_half else key
    units = []
    for key in dict.fromkeys(homes.values()):
        parts = [each for own, each in zip(keys, fielded, strict=True) if homes[own] == key]
        entry, first = fielded[keys.index(key)].entry, parts[0].unit
        gear = [gear for part in parts for gear in loadout_of(part.unit, part.chosen)]
        size = sum(part.unit.size for part in parts)
        book, host = books.get(entry.army_id), homes.get(entry.join_to_unit, key)
        units.append(
            Unit(
                key=key,
                name=entry.custom_name.strip() or first.name.strip(),
                points=sum(part.points for part in parts),
                models=tuple(models_of(first.name, size, first.quality, first.defense, gear)),
                spells=tuple(map(spell_of, book.spells)) if book else (),
                joins=() if host == key else (host,),
                left_out=(_("campaign traits"),) if entry.traits else (),
            )
        )
    return tuple(units)


def loadout_of(unit: schema.Unit, chosen: Sequence[Chosen]) -> list[Gear]:
    """All the unit's gear once these options are taken, each with its count."""
    held = [rule.times(unit.size) for rule in unit.rules]
    held += [item.times(item.count or unit.size) for item in unit.items]
    held += [weapon.times(weapon.count or 1) for weapon in unit.weapons]
    waiting = list(chosen)
    while waiting:
        # An option may replace what a later one gives, and one for all takes what is left.
        ready = [each for each in waiting if _has_targets(held, each.upgrade)] or waiting
        each = min(ready, key=lambda each: each.upgrade.is_for_all)
        waiting.remove(each)
        held = _after(held, each, unit.size)
    return [gear for gear in held if gear.count]


def _count_of(held: Sequence[Gear], target: str) -> int:
    """How many times the gear holds what a target names."""
    name, count = target_of(target)
    return sum(gear.count or 0 for gear in held if is_target(name, gear)) // count


def _has_targets(held: Sequence[Gear], section: schema.Section) -> bool:
    held = with_targets_unpacked(held, section.targets)
    return all(_count_of(held, target) for target in section.targets)


def _after(held: Sequence[Gear], chosen: Chosen, size: int) -> list[Gear]:
    section, gains = chosen.upgrade, chosen.option.gains
    held = with_targets_unpacked(held, section.targets)
    times = 1
    if section.is_for_all:
        times = min((_count_of(held, target) for target in section.targets), default=size)
    elif section.affects is not None and section.affects.type == "exactly":
        times = section.affects.value
    elif section.affects is None and not section.targets:
        if all(gear.attacks is None for gear in gains):  # a rule is for the whole unit
            times = size
    targets = [target_of(target) for target in section.targets]
    taken = []
    for name, count in targets:
        taken += [gear for gear in held if is_target(name, gear)][:1] * count
    if section.variant != "replace" and taken:
        taken, gains = improved(taken, gains)
    left = list(held)
    for old in taken * times:
        n = next((n for n, gear in enumerate(left) if gear.name == old.name and gear.count), None)
        if n is not None:
            left[n] = left[n].times((left[n].count or 0) - 1)
    return left + [gear.times((gear.count or 1) * times) for gear in gains]
