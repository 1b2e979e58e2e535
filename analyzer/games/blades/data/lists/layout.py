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
_CONTROL_CHARACTER = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"
# A remark starts at "#" or "//" after a space. A "#" that titles a table's column starts none.
_REMARK = r"\s(?:#\s(?![\s|]*\w+\s*\|)|//)"
_LETTER_OR_DIGIT = r"[^\W_]"
_NO_STATS = f"a model needs one Quality and one Combat, as in '{lines.EXAMPLE}'"


@dataclass(frozen=True)
class Entry:
    """One model of a typed list, gathered from all its lines."""

    line: int  # the number of its first line
    name: str
    asides: list[str]  # between the name and the stats: rules, or more of the name
    count: int
    bracketed: int | None  # a price that may be a count, if no other was given
    quality: int
    combat: int
    prices: list[float]
    is_price_per_model: bool  # the line says so; otherwise a price may be for all the copies
    rules: list[str]


@dataclass
class TypedList:
    """A player's list as it was read, with notes on what was skipped or guessed at."""

    title: str = ""
    total: float | None = None
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    fields: Fields
    after_gap: bool  # it is the first line, or follows a blank line or a remark


class _Fault(Exception):
    def __init__(self, number: int, text: str, cause: object) -> None:
        super().__init__(f"line {number}: {shown(text)}: {cause}")


def read_layout(path: Path, text: str, glossary: Glossary) -> TypedList:
    """Divide a list's text into models. `path` is only for error messages."""
    typed = TypedList()
    written = text.rstrip().split("\n")
    filled = [line for line in written if line.strip()]
    if len(filled) > _MOST_LINES:
        raise InputError(f"{path}: past the limit of {_MOST_LINES} lines a list")
    try:
        models = 0
        parsed = list(_parse_lines(written, typed))
        for group in _group_by_model(parsed, glossary, typed):
            entry = _entry(group, models)
            typed.entries.append(entry)
            models += entry.count
    except _Fault as fault:
        raise InputError(f"{path}, {fault}") from None
    if not typed.entries:
        raise InputError(f"{path}: it lists no model; write each like '{lines.EXAMPLE}'")
    return typed


def _parse_lines(written: list[str], typed: TypedList) -> Iterator[_Line]:
    """Parse each line but blanks, remarks, totals and headers. A total is recorded in `typed`."""
    table = None
    after_gap = True
    for number, whole in enumerate(written, 1):
        if len(whole) > _LONGEST_LINE:
            raise _Fault(number, whole, f"past the limit of {_LONGEST_LINE} characters a line")
        if re.search(_CONTROL_CHARACTER, whole.strip()):
            raise _Fault(number, whole, "it holds a control character; save the list as plain text")
        row = re.split(_REMARK, whole.rstrip())[0]
        text = row.strip()
        new_table = tables.table_under(row)
        if new_table:
            table = new_table
            for title in table.skipped:
                typed.notes.append(f"line {number}: the column {shown(title)} was skipped")
        elif not re.search(_LETTER_OR_DIGIT, text) or text.startswith(("#", "//")):
            after_gap = True
        elif lines.is_total(text):
            total = lines.total_of(text)
            if total is not None:
                typed.total = total
        elif not tables.is_header(text):
            labelled = table.labelled(row).strip() if table else text
            try:
                fields = lines.fields_of(labelled)
            except Unreadable as error:
                raise _Fault(number, text, error) from None
            yield _Line(number, text, fields, after_gap)
            after_gap = False


def _group_by_model(parsed: list[_Line], glossary: Glossary, typed: TypedList) -> list[list[_Line]]:
    """The lines of each model. A line that belongs to none is recorded in `typed`."""
    starts = set(_model_starts(parsed, glossary))
    groups: list[list[_Line]] = []
    for n, line in enumerate(parsed):
        if n in starts:
            groups.append([line])
            continue
        if not groups:
            _read_line_above_models(line, typed)
            continue
        fields = line.fields
        # A word such as Leader may be a heading, if it has a gap above it and a model right below.
        may_be_heading = line.after_gap and n + 1 in starts and not parsed[n + 1].after_gap
        continues = not may_be_heading and _continues(groups[-1], line, glossary)
        if continues or not fields.name:
            groups[-1].append(replace(line, fields=replace(fields, rules=fields.words)))
        elif line.text.endswith(":"):
            continue  # a heading, such as "Personalities:"
        elif fields.counts or fields.prices:
            raise _Fault(line.number, line.text, _NO_STATS)
        elif all(map(glossary.rules, fields.words)):
            cause = "it has no Quality and Combat; put rules right under the model that has them"
            raise _Fault(line.number, line.text, cause)
        else:
            _note_skipped(line, typed)
    return groups


def _read_line_above_models(line: _Line, typed: TypedList) -> None:
    """Read a line that comes before the first model as the title, a heading or the total."""
    fields = line.fields
    if not typed.title:
        typed.title = line.text.strip(" =*-_:")
        if fields.prices and fields.name:
            typed.title = fields.name
        if fields.prices and typed.total is None:
            typed.total = fields.prices[0]
    elif line.text.endswith(":"):
        return  # a heading, such as "Personalities:"
    elif fields.prices and not fields.name:
        typed.total = typed.total or fields.prices[0]
    elif fields.counts:
        raise _Fault(line.number, line.text, _NO_STATS)
    else:
        _note_skipped(line, typed)


def _note_skipped(line: _Line, typed: TypedList) -> None:
    typed.notes.append(f"line {line.number} is no model, and was skipped: {shown(line.text)}")


def _model_starts(parsed: list[_Line], glossary: Glossary) -> Iterator[int]:
    """The index of each model's first line.

    A stat starts a new model if its line has a name, or if the last model already has that stat.
    """
    previous = -1  # the last line with a stat
    has_quality = has_combat = True  # so that the first stat starts a model
    for n, line in enumerate(parsed):
        fields = line.fields
        if not fields.has_stat:
            continue
        repeats_quality = has_quality and fields.quality is not None
        repeats_combat = has_combat and fields.combat is not None
        if fields.name:
            yield n
            has_quality = has_combat = False
        elif repeats_quality or repeats_combat:
            yield _name_line(parsed, previous + 1, n, glossary)
            has_quality = has_combat = False
        if fields.quality is not None:
            has_quality = True
        if fields.combat is not None:
            has_combat = True
        previous = n


def _name_line(parsed: list[_Line], first: int, stats_line: int, glossary: Glossary) -> int:
    """The index of the line that names a model whose stats have no name on their own line.

    It is looked for from index `first` up to `stats_line`, which is returned if there is none.
    """
    above = [n for n in range(first, stats_line) if parsed[n].fields.name]
    if not above:
        return stats_line
    nearest = above[-1]
    if len(above) > 1 and not parsed[nearest].after_gap:
        # The lines may be a name, rules and stats. But a model may be called Leader, under a title.
        earlier = above[-2]
        name = parsed[earlier].fields.name
        rules = parsed[nearest].fields.words
        opens_block = parsed[earlier].after_gap and (earlier > 0 or len(rules) > 1)
        if opens_block and all(map(glossary.rules, rules)) and not glossary.rules(name):
            return earlier
    return nearest


def _continues(group: list[_Line], line: _Line, glossary: Glossary) -> bool:
    """Whether a line of words lists special rules of the model above it."""
    words = line.fields.words
    if line.fields.has_stat or line.fields.counts or line.text.endswith(":"):
        return False
    if line.after_gap and group[-1].fields.rules:
        return False
    rules_are_due = len(group) > 1 and group[-1].fields.has_stat and not group[-1].fields.rules
    if rules_are_due and not (line.after_gap or line.text.endswith(".")):
        return True
    return any(glossary.rules(text) or glossary.is_label(text) for text in words)


def _entry(group: list[_Line], models_before: int) -> Entry:
    """Gather one model's lines, and check it. The list has `models_before` models above it."""
    first = group[0]
    all_fields = [line.fields for line in group]
    counts = [count for fields in all_fields for count in fields.counts]
    prices = [price for fields in all_fields for price in fields.prices]
    qualities = [fields.quality for fields in all_fields if fields.quality is not None]
    combats = [fields.combat for fields in all_fields if fields.combat is not None]
    if not qualities or not combats:
        raise _Fault(first.number, first.text, _NO_STATS)
    if counts:
        count = counts[0]
        bracketed = None
    else:
        count = 1
        bracketed = first.fields.bracketed
    says_per_model = any(fields.is_price_per_model for fields in all_fields)
    entry = Entry(
        line=first.number,
        name=first.fields.name,
        asides=first.fields.asides,
        count=count,
        bracketed=bracketed,
        quality=qualities[0],
        combat=combats[0],
        prices=prices,
        is_price_per_model=len(prices) == 1 and says_per_model,
        rules=[rule for fields in all_fields for rule in fields.rules],
    )
    faults = list(_faults(entry, counts, models_before))
    if faults:
        raise _Fault(first.number, first.text, faults[0])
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
