"""What an import did: a row for each unit, the totals, and what is not played."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pandas as pd

from analyzer.importing.rosters import Entry
from analyzer.importing.rulesets import Imported, army_of, total_of
from analyzer.importing.systems import Base, titles_in
from analyzer.importing.units import Book
from analyzer.language import _, figure
from analyzer.results import kinds
from analyzer.results.result import Result

_MOST_NAMED = 25  # of the unplayed rules, in a note. The rows and the run have them all


def summary_of(imported: Imported, base: Base) -> Result:
    entries = imported.entries
    rows = [
        {
            "roster": entry.id if entry.roster else "",
            "name": entry.unit.name,
            "faction": entry.unit.faction,
            "points": entry.unit.points,
            "models": sum(model.count for model in entry.unit.models),
            "upgrades": len(entry.roster.get("upgrades", ())),
            "unplayed": entry.unplayed,
            "unplayed_options": entry.unplayed_options,
        }
        for entry in entries
    ]
    lists = [_list_figures(book, own) for book, own in imported.books if book.is_list]
    run: dict[str, Any] = {
        "games": list(dict.fromkeys(book.game for book, _entries in imported.books)),
        "unplayed": _counted(entry.unplayed for entry in entries),
        "unplayed_options": _counted(entry.unplayed_options for entry in entries),
        "lists": lists,
    }
    if len(lists) == 1:
        run |= {key: lists[0][key] for key in ("total", "stated_total", "army")}
    notes = [*notes_on_files(imported, base), *_notes_on_rules(entries, run)]
    table = pd.DataFrame(rows).astype({"points": float})
    return Result(kinds.IMPORT, table, run | {"notes": notes})


def _list_figures(book: Book, entries: Sequence[Entry]) -> dict[str, Any]:
    return {
        "name": book.name,
        "total": total_of(entries),
        "stated_total": book.stated_total,
        "army": army_of(entries),
    }


def _counted(of_each_unit: Iterable[Sequence[str]]) -> dict[str, int]:
    """How many units each rule touches, the commonest first."""
    return dict(
        Counter(rule for rules in of_each_unit for rule in dict.fromkeys(rules)).most_common()
    )


def notes_on_files(imported: Imported, base: Base) -> Iterator[str]:
    """What the user must know of how these files were read, whatever is then asked of them."""
    for book, entries in imported.books:
        yield from book.notes
        if book.is_list:
            yield _total_words(book, entries)
    for kind, titles in titles_in([book for book, _entries in imported.books]).items():
        if unread := [title for title in titles if not base.stat_for(kind, title)]:
            yield _(
                "These columns have no stat, and are left out: {titles}.", titles=", ".join(unread)
            )
    yield from imported.notes


def _total_words(book: Book, entries: Sequence[Entry]) -> str:
    total, stated = total_of(entries), book.stated_total
    said = {"list": book.name, "total": figure(total or 0, "g"), "stated": figure(stated or 0, "g")}
    if stated is None:
        return _("{list} adds up to {total} points, and states no total.", **said)
    if total is None:
        return _("{list} states {stated} points, but gives no unit a cost.", **said)
    if abs(total - stated) > 1e-6:
        return _("{list} states {stated} points, but its units add up to {total}.", **said)
    return _("{list} adds up to {total} points, as it states.", **said)


def _notes_on_rules(entries: Sequence[Entry], run: dict[str, Any]) -> Iterator[str]:
    whole = sum(bool(entry.roster) and not entry.unplayed for entry in entries)
    yield _("Units with every rule played: {whole} of {n}.", whole=whole, n=len(entries))
    if run["unplayed"]:
        yield _(
            "Not played, with the units that have each: {rules}.", rules=_listed(run["unplayed"])
        )
    if run["unplayed_options"]:
        yield _("Not played in their options: {rules}.", rules=_listed(run["unplayed_options"]))


def _listed(counts: dict[str, int]) -> str:
    words = [f"{rule} ({n})" for rule, n in counts.items()]
    if len(words) > _MOST_NAMED:
        words[_MOST_NAMED:] = [_("and {n} more", n=len(words) - _MOST_NAMED)]
    return "; ".join(words)
