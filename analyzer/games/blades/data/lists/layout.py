"""Which lines of a typed list belong to which model.

A model is its stats, the name that stands before them, and the prices and rules round them. So
one grammar reads a model a line, a field a line, and all that lies between.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.games.blades.data.glossary import Glossary
from analyzer.games.blades.data.lists import lines, tables
from analyzer.games.blades.data.lists.lines import Fields, Unreadable

_LONGEST_LINE = 1000
_MOST_LINES = 5000
_NO_STATS = f"a model needs one Quality and one Combat, as in '{lines.EXAMPLE}'"


@dataclass(frozen=True)
class Entry:
    line: int  # its first
    name: str
    asides: list[str]  # between the name and the stats: rules, or more of the name
    count: int
    bracketed: int | None  # a price that may be a count, if no other was given
    quality: int
    combat: int
    prices: list[float]
    each: bool  # the one price is said to be for one model; else any may be for them all
    rules: list[str]


@dataclass
class TypedList:
    title: str = ""
    total: float | None = None
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    fields: Fields
    after_gap: bool


class _Fault(Exception):
    def __init__(self, number: int, text: str, cause: object) -> None:
        super().__init__(f"line {number}: {shown(text)}: {cause}")


def read_layout(path: Path, text: str, glossary: Glossary) -> TypedList:
    typed, written = TypedList(), text.rstrip().split("\n")
    if sum(bool(line.strip()) for line in written) > _MOST_LINES:
        raise InputError(f"{path}: past the limit of {_MOST_LINES} lines a list")
    try:
        models = 0
        for group in _groups(list(_lines(written, typed)), glossary, typed):
            typed.entries.append(_entry(group, models))
            models += typed.entries[-1].count
    except _Fault as fault:
        raise InputError(f"{path}, {fault}") from None
    if not typed.entries:
        raise InputError(f"{path}: it lists no model; write each like '{lines.EXAMPLE}'")
    return typed


def _lines(written: list[str], typed: TypedList) -> Iterator[_Line]:
    """All but remarks, totals and the headers of tables."""
    table, after_gap = None, True
    for number, whole in enumerate(written, 1):
        if len(whole) > _LONGEST_LINE:
            raise _Fault(number, whole, f"past the limit of {_LONGEST_LINE} characters a line")
        if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", whole.strip()):
            raise _Fault(number, whole, "it holds a control character; save the list as plain text")
        row = re.split(r"\s(?:#\s(?![\s|]*\w+\s*\|)|//)", whole.rstrip())[0]
        text = row.strip()
        if header := tables.table_under(row):
            table = header
            typed.notes += [
                f"line {number}: the column {shown(t)} was skipped" for t in table.skipped
            ]
        elif not re.search(r"[^\W_]", text) or text.startswith(("#", "//")):
            after_gap = True
        elif (total := lines.total_of(text)) is not None:
            typed.total = total[0] if total else typed.total
        elif not tables.is_header(text):
            try:
                fields = lines.fields_of(table.labelled(row).strip() if table else text)
            except Unreadable as error:
                raise _Fault(number, text, error) from None
            yield _Line(number, text, fields, after_gap)
            after_gap = False


def _groups(found: list[_Line], glossary: Glossary, typed: TypedList) -> list[list[_Line]]:
    """Each model's lines. What belongs to none is the title, or is noted."""
    starts = set(_starts(found, glossary))
    groups: list[list[_Line]] = []
    for n, line in enumerate(found):
        fields = line.fields
        # Set apart from the model above and touching the next, Leader may be a heading.
        may_head = line.after_gap and n + 1 in starts and not found[n + 1].after_gap
        continues = bool(groups) and not may_head and _continues(groups[-1], line, glossary)
        if n in starts:
            groups.append([line])
        elif groups and (continues or not fields.name):
            groups[-1].append(replace(line, fields=replace(fields, rules=fields.words)))
        elif line.text.endswith(":") and (typed.title or groups):
            continue  # a heading, such as "Personalities:"
        elif not (groups or typed.title):
            typed.title = (fields.name if fields.prices else "") or line.text.strip(" =*-_:")
            if fields.prices and typed.total is None:
                typed.total = fields.prices[0]
        elif not groups and fields.prices and not fields.name:
            typed.total = typed.total or fields.prices[0]
        elif fields.counts or (groups and fields.prices):
            raise _Fault(line.number, line.text, _NO_STATS)
        elif groups and all(map(glossary.rules, fields.words)):
            cause = "it has no Quality and Combat; put rules right under the model that has them"
            raise _Fault(line.number, line.text, cause)
        else:
            typed.notes.append(
                f"line {line.number} is no model, and was skipped: {shown(line.text)}"
            )
    return groups


def _starts(found: list[_Line], glossary: Glossary) -> Iterator[int]:
    """The place of each model's first line."""
    previous = -1  # the last line with a stat
    has_quality = has_combat = True
    for n, line in enumerate(found):
        fields = line.fields
        if not fields.has_stat:
            continue
        repeats = (has_quality and fields.quality is not None) or (
            has_combat and fields.combat is not None
        )
        if fields.name:
            yield n
        elif repeats:
            yield _name_line(found, previous + 1, n, glossary)
        if fields.name or repeats:
            has_quality = has_combat = False
        has_quality |= fields.quality is not None
        has_combat |= fields.combat is not None
        previous = n


def _name_line(found: list[_Line], first: int, stats: int, glossary: Glossary) -> int:
    """The nearest line of words above stats that have no name, or else their own line."""
    above = [n for n in range(first, stats) if found[n].fields.name]
    if not above:
        return stats
    nearest = above[-1]
    if len(above) > 1 and not found[nearest].after_gap:
        # Name, then rules, then stats. But a model may well be called Leader, under a title.
        name, rules = found[above[-2]].fields.name, found[nearest].fields.words
        opens_block = found[above[-2]].after_gap and (above[-2] > 0 or len(rules) > 1)
        if opens_block and all(map(glossary.rules, rules)) and not glossary.rules(name):
            return above[-2]
    return nearest


def _continues(group: list[_Line], line: _Line, glossary: Glossary) -> bool:
    """Whether a line of words lists special rules of the model above it."""
    words = line.fields.words
    if line.fields.has_stat or line.fields.counts or line.text.endswith(":"):
        return False
    if line.after_gap and group[-1].fields.rules:
        return False
    is_in_their_place = len(group) > 1 and group[-1].fields.has_stat and not group[-1].fields.rules
    if is_in_their_place and not (line.after_gap or line.text.endswith(".")):
        return True
    return any(glossary.rules(text) or glossary.is_label(text) for text in words)


def _entry(group: list[_Line], models_before: int) -> Entry:
    first, all_fields = group[0], [line.fields for line in group]
    counts = [count for fields in all_fields for count in fields.counts]
    prices = [price for fields in all_fields for price in fields.prices]
    quality = next((f.quality for f in all_fields if f.quality is not None), None)
    combat = next((f.combat for f in all_fields if f.combat is not None), None)
    if quality is None or combat is None:
        raise _Fault(first.number, first.text, _NO_STATS)
    entry = Entry(
        line=first.number,
        name=first.fields.name,
        asides=first.fields.asides,
        count=counts[0] if counts else 1,
        bracketed=None if counts else first.fields.bracketed,
        quality=quality,
        combat=combat,
        prices=prices,
        each=len(prices) == 1 and any(fields.each for fields in all_fields),
        rules=[rule for fields in all_fields for rule in fields.rules],
    )
    for cause in _faults(entry, counts, models_before):
        raise _Fault(first.number, first.text, cause)
    return entry


def _faults(entry: Entry, counts: list[int], models_before: int) -> Iterator[str]:
    if len(counts) > 1:
        yield f"it has more than one count: {', '.join(map(str, counts))}"
    if not 2 <= entry.quality <= 6:
        yield f"Quality is from 2 to 6, not {entry.quality}"
    if not 0 <= entry.combat <= 6:
        yield f"Combat is from 0 to 6, not {entry.combat}"
    if entry.count < 1:
        yield "a count is 1 or more"
    if models_before + entry.count > limits.MODELS_A_SIDE:
        yield f"past the limit of {limits.MODELS_A_SIDE} models a side"
