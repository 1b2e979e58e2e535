"""Books as a ruleset that loads. What the loader would refuse is taken out, and named."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from analyzer.games.custom.data.loading import check
from analyzer.importing.meanings import Meanings, id_in
from analyzer.importing.rosters import Entry, RosterWriter
from analyzer.importing.systems import Base, Written, free_id, id_from
from analyzer.importing.units import Book
from analyzer.language import _
from analyzer.ruleset.model.overrides import overlay
from analyzer.ruleset.model.tree import Node, node_of
from analyzer.ruleset.model.validation import Fault, Refusal


@dataclass
class Imported:
    books: list[tuple[Book, list[Entry]]]
    own: Written  # what is laid over the base
    notes: list[str] = field(default_factory=list)

    @property
    def entries(self) -> list[Entry]:
        return [entry for _book, entries in self.books for entry in entries]

    def over(self, base: Node) -> Node:
        """The whole tree. Its new rosters are meant as new, whatever ids they resemble."""
        own = node_of(self.own, str(self.books[0][0].path))
        rosters = own.entries["rosters"]
        rosters = rosters.holding(base.entries_of("rosters") | rosters.entries)
        return overlay(base, own.without("rosters")).with_child("rosters", rosters)


def imported(books: Sequence[Book], base: Base) -> Imported:
    """The books' units as rosters, beside any that the base has."""
    books = [_with_its_core_rules(_with_namesakes_numbered(book), base) for book in books]
    aliases = {name: other for book in books for name, other in book.aliases.items()}
    texts = {name: text for book in books for name, text in book.texts.items()}
    meanings = Meanings(base, aliases, texts)
    result = Imported(list(_with_ids(books, base)), {})
    writer = RosterWriter(
        base, meanings, [*base.tree.entries_of("rosters"), *(e.id for e in result.entries)]
    )
    for book, entries in result.books:
        # Upgrades get their ids in turn, and a book's order changes between versions.
        for entry in sorted(entries, key=lambda entry: entry.unit.key):
            if entry.unit.models:
                writer.write(entry)
                if not book.is_list:
                    entry.roster["builder_id"] = entry.unit.key
            else:
                result.notes.append(
                    _("{unit} has no stat line, and is left out.", unit=entry.unit.name)
                )
        for entry in entries:
            hosts = [
                e.id
                for e in entries
                if e.unit.key in entry.unit.joins and e.roster and e is not entry
            ]
            if hosts and entry.roster:
                entry.roster["joins"] = sorted(hosts)
    factions = {
        id_from(e.unit.faction): {"name": e.unit.faction} for e in result.entries if e.unit.faction
    }
    sections = {
        "factions": factions,
        "abilities": meanings.made,
        "upgrades": writer.upgrades,
        "rosters": {entry.id: entry.roster for entry in result.entries if entry.roster},
    }
    result.own = _merged(base.additions, {key: value for key, value in sections.items() if value})
    result.own.setdefault("rosters", {})
    _fit_budget(result, base)
    while faults := _faults_of(result, base):
        _mend(result, faults)
    return result


def _with_namesakes_numbered(book: Book) -> Book:
    """A list in which no two units have one name, so that tables and charts tell them apart."""
    if not book.is_list:
        return book
    seen, units = Counter[str](), []
    for unit in book.units:
        seen[unit.name] += 1
        name = unit.name if seen[unit.name] == 1 else f"{unit.name} {seen[unit.name]}"
        units.append(replace(unit, name=name))
    return replace(book, units=tuple(units))


def _with_its_core_rules(book: Book, base: Base) -> Book:
    """The book, in which each unit says so if its game's core rules are not the starter's."""
    is_starter = base.tree.get("attack") == base.starter.get("attack")
    if not (
        is_starter and any(word.casefold() in book.game.casefold() for word in base.names.differ)
    ):
        return book
    words = _("the core rules of {game}", game=book.game)
    units = tuple(replace(unit, left_out=(*unit.left_out, words)) for unit in book.units)
    note = _(
        "The core rules of {game} differ from those of {system}, so take every figure as rough.",
        game=book.game,
        system=base.names.system,
    )
    return replace(book, units=units, notes=(*book.notes, note))


def _with_ids(books: Sequence[Book], base: Base) -> Iterator[tuple[Book, list[Entry]]]:
    """Give each unit an id from its name. Where books share a name, each has its faction too."""
    factions = Counter(
        name for name, _f in {(id_from(u.name), u.faction) for b in books for u in b.units}
    )
    taken = set(base.tree.entries_of("rosters"))
    for book in books:
        ids = {}
        # Namesakes are numbered by their keys, since a book's order changes between versions.
        for unit in book.units if book.is_list else sorted(book.units, key=lambda unit: unit.key):
            is_shared = factions[id_from(unit.name)] > 1
            ids[unit.key] = free_id(
                [id_from(f"{unit.name} {unit.faction}" if is_shared else unit.name)], taken
            )
            taken.add(ids[unit.key])
        yield book, [Entry(ids[unit.key], unit) for unit in book.units]


def _merged(first: Written, second: Written) -> Written:
    merged = dict(first)
    for key, value in second.items():
        merged[key] = first[key] | value if key in first else value
    return merged


def _fit_budget(result: Imported, base: Base) -> None:
    """Raise the budget to the dearest list, so that each is a legal army."""
    scenario = result.own.get("scenario", {})
    budget = scenario.get("budget") or base.tree.get("scenario", "budget")
    totals = [total_of(entries) or 0 for book, entries in result.books if book.is_list]
    if max(totals, default=0) > budget:
        result.own = {**result.own, "scenario": scenario | {"budget": math.ceil(max(totals))}}


def total_of(entries: Sequence[Entry]) -> float | None:
    """What these units cost together, or None if none has a price."""
    prices = [entry.unit.points for entry in entries if entry.unit.points is not None]
    return sum(prices) if prices else None


def army_of(entries: Sequence[Entry]) -> str:
    """A list's units as an `ARMY`. A unit takes the first hero that has joined it."""
    units = {entry.id: entry.id for entry in entries if entry.roster}
    for hero in entries:
        for host in hero.roster.get("joins", ())[:1]:
            if units.get(host) == host and units[hero.id] == hero.id:
                units[host] += f"+{units.pop(hero.id)}"
    return ",".join(units.values())


def _faults_of(result: Imported, base: Base) -> Refusal | None:
    try:
        check(result.over(base.tree))
    except Refusal as refusal:
        return refusal
    return None


def _mend(result: Imported, refusal: Refusal) -> None:
    """Take out the parts that have these faults. Raise the refusal if none is ours."""
    entries = {entry.id: entry for entry in result.entries if entry.roster}
    offers = {id: list(entry.roster.get("upgrades", ())) for id, entry in entries.items()}
    is_mended = False
    for fault in refusal.faults:
        match fault[0]:
            case ["upgrades", str(id), *_] if id in result.own.get("upgrades", ()):
                for entry in entries.values():
                    for offer in [offer for offer in offers[entry.id] if id_in(offer) == id]:
                        _drop_offer(result, entry, offer, fault)
                del result.own["upgrades"][id]
            case ["abilities", str(id), *_] if id in result.own.get("abilities", ()):
                is_mended |= _disable(result, id, fault)
                continue
            case ["rosters", str(id), "upgrades", int(n)] if id in entries:
                _drop_offer(result, entries[id], offers[id][n], fault)
            case ["rosters", str(id), "carries" | "joins" | "slot" as key, *_] if id in entries:
                _drop_key(result, entries[id], key, fault)
            case ["rosters", str(id), *_] if id in entries:
                _drop_roster(result, entries[id], fault)
            case _:
                continue
        is_mended = True
    if not is_mended:
        raise refusal


def _disable(result: Imported, id: str, fault: Fault) -> bool:
    """Turn an ability that was made into one that is only words. Returns whether it was not."""
    ability = result.own["abilities"][id]
    if ability.get("modelled") is False:
        return False
    name = ability["name"]
    result.own["abilities"][id] = {"name": name, "modelled": False}
    for entry in result.entries:
        holders = [entry.roster, *entry.roster.get("models", ())]
        if any(id in holder.get("abilities", ()) for holder in holders):
            entry.unplayed.append(name)
    words = _("{ability} is not played", ability=name)
    result.notes.append(f"{words} ({fault[1]}).")
    return True


def _drop_offer(result: Imported, entry: Entry, offer: str, fault: Fault) -> None:
    if offer in entry.roster.get("upgrades", ()):
        entry.roster["upgrades"].remove(offer)
        name = result.own["upgrades"].get(id_in(offer), {}).get("name", offer)
        entry.unplayed_options.append(name)
        words = _("{unit}: the option {option} is left out", unit=entry.unit.name, option=name)
        result.notes.append(f"{words} ({fault[1]}).")


def _drop_key(result: Imported, entry: Entry, key: str, fault: Fault) -> None:
    if entry.roster.pop(key, None) is not None:
        words = _("{unit}: '{key}' is left out", unit=entry.unit.name, key=key)
        result.notes.append(f"{words} ({fault[1]}).")


def _drop_roster(result: Imported, entry: Entry, fault: Fault) -> None:
    if result.own["rosters"].pop(entry.id, None) is None:
        return
    entry.roster = {}
    for other in result.entries:
        if entry.id in other.roster.get("joins", ()):
            other.roster["joins"].remove(entry.id)
    words = _("{unit} is left out", unit=entry.unit.name)
    result.notes.append(f"{words} ({'.'.join(map(str, fault[0][2:]))}: {fault[1]}).")
