"""A catalogue, with each unit at its smallest and its choices as options."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from analyzer.importing.battlescribe.building import Wishes, build, is_offered
from analyzer.importing.battlescribe.describing import describe
from analyzer.importing.battlescribe.documents import Document
from analyzer.importing.battlescribe.fielding import field_unit, has_weapon, is_unit
from analyzer.importing.battlescribe.leaders import as_leader, keys_by_name, leader_text
from analyzer.importing.battlescribe.links import Entry, Library, TangledError
from analyzer.importing.battlescribe.modifiers import Pick, is_hidden, most, points_of
from analyzer.importing.battlescribe.options import with_options
from analyzer.importing.battlescribe.shelf import Sources
from analyzer.importing.units import Book, Unit
from analyzer.language import _


@dataclass
class _Reading:
    library: Library
    faction: str
    units: dict[str, Unit] = field(default_factory=dict)
    leads: dict[str, str] = field(default_factory=dict)  # the text that says whom, by the leader
    skipped: set[str] = field(default_factory=set)
    unread: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # entries with a price that are no units

    def add_units(self, document: Document) -> None:
        for entry in _root_entries(document, self.library):
            if entry.id in self.units:
                continue
            self.library.start_unit()
            try:
                self._add_unit(entry)
            except TangledError:
                self.unread.append(entry.name)
            if self.library.steps_left < 0:
                raise entry.nodes[-1].error("the links here and before lead to too many entries")

    def _add_unit(self, entry: Entry) -> None:
        if entry.is_broken:
            self.unread.append(entry.name)
            return
        root, wishes = _smallest(entry)
        selection = describe(root)
        if not is_unit(selection):
            if entry.points:
                self.others.append(entry.name)
            return
        # One that is hidden only until the army has something else is still a unit of the book.
        is_empty = not any(each.profiles or each.points for each in selection.walk())
        if entry.is_hidden and (is_empty or "hidden" not in entry.modifiers):
            self.hidden.append(entry.name)
            return
        key = entry.id or entry.name
        unit = field_unit(selection, key, self.faction)
        limit = 1 if "Epic Hero" in unit.keywords else most(root, is_shared=True)
        if 1 <= limit < math.inf:
            unit = replace(unit, limit=int(limit))
        self.leads[key] = leader_text(selection)
        self.units[key] = with_options(unit, root, wishes, self.skipped)

    def notes(self) -> Iterator[str]:
        if self.unread:
            names = _listed(self.unread)
            yield _("These were left out, as their links cannot be followed: {names}.", names=names)
        if self.hidden:
            names = _listed(self.hidden)
            yield _("These were left out, as the catalogue hides them: {names}.", names=names)
        if self.others:
            names = _listed(self.others)
            yield _("These have a price but no model, and were left out: {names}.", names=names)
        if self.skipped:
            yield _(
                "Choices that are for a campaign or the whole army, or that need another choice "
                "such as a detachment, are not among the options: {count} in all.",
                count=len(self.skipped),
            )


def read_catalogue(sources: Sources) -> Book:
    """The book may have no units, if the catalogue only serves the links of others."""
    catalogue = sources.catalogue
    reading = _Reading(sources.library(), catalogue.root.name)
    reading.add_units(catalogue)
    imported = sources.imported()
    own = _own_army(catalogue, imported, has_units=bool(reading.units))
    for document in own:
        reading.add_units(document)
    notes = [*sources.notes(), *reading.notes()]
    for document in imported:
        if document not in own and not sources.is_named(document):
            notes.append(
                _(
                    "The army may also take units of {name}. Name {file} too, to import them.",
                    name=document.root.name,
                    file=document.path.name,
                )
            )
    units = list(reading.units.values())
    names = keys_by_name(units)
    return Book(
        path=catalogue.path,
        name=catalogue.root.name or catalogue.path.stem,
        game=sources.system.root.name if sources.system else "",
        units=tuple(_as_leader(unit, reading.leads[unit.key], names) for unit in units),
        version=catalogue.root["revision"],
        notes=tuple(notes),
    )


def _listed(names: list[str]) -> str:
    return ", ".join(dict.fromkeys(names))


def _root_entries(document: Document, library: Library) -> list[Entry]:
    entries = []
    for key in ("selectionEntries", "entryLinks"):
        for node in document.root.all(key):
            library.start_unit()
            entry = Entry(library, key, node, None)
            try:
                entries.append((is_hidden(Pick(entry, None)), entry))
            except TangledError:
                entries.append((True, entry))
    # A unit may be linked twice, as when one link offers it as an ally. The open link counts.
    return [entry for _is_hidden, entry in sorted(entries, key=lambda pair: pair[0])]


def _own_army(catalogue: Document, imported: list[Document], has_units: bool) -> list[Document]:
    """Those of the imported catalogues that hold this army's units, and not its allies'."""

    def words(document: Document) -> set[str]:
        return set(re.findall(r"\w+", document.root.name.lower())) - {"library"}

    namesakes = [each for each in imported if words(each) and words(each) <= words(catalogue)]
    if namesakes or has_units or not imported:
        return [each for each in namesakes if each.root.flag("library") or not has_units]
    return [max(imported, key=lambda each: len(words(each) & words(catalogue)))]


def _smallest(entry: Entry) -> tuple[Pick, Wishes]:
    """Some authors set no minimums. A unit still has a model, and the free weapons on its card."""
    wishes: dict[Entry, int] = {}
    root = build(entry, wishes)
    offered = [each for each in entry.choices() if not each.is_group]
    if has_weapon(describe(root)):
        return root, wishes
    if not any(pick.entry.type == "model" for pick in root.walk()):
        models = [each for each in offered if each.type == "model" and is_offered(each, root)]
        if models:
            wishes[min(models, key=lambda each: points_of(root.at(each)))] = 1
            root = build(entry, wishes)
    if not has_weapon(describe(root)):
        for each in offered:
            is_free = each.parent is entry and is_offered(each, root) and not each.points
            if is_free and has_weapon(describe(Pick(each, root))):
                wishes[each] = 1
        root = build(entry, wishes)
    return root, wishes


def _as_leader(unit: Unit, text: str, names: dict[str, list[str]]) -> Unit:
    leader = as_leader(unit, text, names)
    if leader.joins or not text:
        return leader
    lacking = _("the units that it leads, which are not in this catalogue")
    return replace(leader, left_out=(*unit.left_out, lacking))
