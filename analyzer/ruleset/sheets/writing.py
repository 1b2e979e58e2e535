"""A ruleset's plain values as the rows of tables, one row a weapon; and those as a CSV file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from analyzer.ruleset.model.glossary import choice_word, normal_name, title
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.shape import ANYTHING, Shape
from analyzer.ruleset.sheets.cells import DASH, DASHES, guarded, value_text
from analyzer.ruleset.sheets.delimited import csv_bytes
from analyzer.ruleset.sheets.layout import NUMBER, Column, Layout, layout_of
from analyzer.ruleset.yaml.dumping import flow

Line = dict[Column, str]  # a row to be written: the text of each cell that holds something

_STAMPED_KEYS = ("format", "game", "based_on")  # in a CSV file, these go in the last title
_LONGEST_SETTING = 80  # characters. A longer mapping is spread over several rows


@dataclass(frozen=True)
class TableContent:
    columns: list[Column]
    groups: list[list[Line]]  # the rows of each roster


def table_content(layout: Layout, entries: dict[str, Any], lang: str) -> TableContent:
    """The table of a section's entries. Columns that the shipped rosters seldom fill go last."""
    groups = _groups(layout, entries, lang)
    used = {column for group in groups for column in _columns_in(group)}
    shipped_entries = layout.shape.shipped.get(layout.levels[0].key) or {}
    shipped_groups = _groups(layout, shipped_entries, lang)
    uses = Counter(column for group in shipped_groups for column in _columns_in(group))

    def is_rare(column: Column) -> bool:
        if column.identifies or column.key == "points":
            return False
        return uses[column] < len(shipped_groups) / 5

    columns = [column for column in layout.columns if column.key != NUMBER or column in used]
    return TableContent(sorted(columns, key=is_rare), groups)


def _groups(layout: Layout, entries: dict[str, Any], lang: str) -> list[list[Line]]:
    id_column = layout.columns[0]
    groups = []
    for id, record in entries.items():
        groups.append([{id_column: id} | line for line in rows_of(layout, 0, record, lang)])
    return groups


def _columns_in(lines: list[Line]) -> set[Column]:
    return {column for line in lines for column in line}


def rows_of(layout: Layout, level: int, record: dict[str, Any], lang: str) -> list[Line]:
    """The rows of a roster, model or weapon, and of all its members.

    Each model starts a row below its roster's. A first weapon shares its bearer's row.
    """
    lines = [_own_cells(layout, level, record, lang)]
    for member_level in reversed(range(level + 1, len(layout.levels))):
        members = record.get(layout.levels[member_level].key)
        if members == []:
            lines[0][layout.naming_column(member_level)] = DASH
        if not members:
            continue
        groups = [rows_of(layout, member_level, member, lang) for member in members]
        first_lines = [group[0] for group in groups]
        if _needs_numbers(layout, member_level, record, first_lines):
            for i, line in enumerate(first_lines):
                line[_number_column(layout, member_level)] = str(i + 1)
        member_lines = [line for group in groups for line in group]
        if member_level > 1:
            lines = [lines[0] | member_lines[0], *member_lines[1:]]
        else:
            lines += member_lines
    return lines


def _number_column(layout: Layout, level: int) -> Column:
    return next(
        column for column in layout.columns if column.key == NUMBER and column.levels == (level,)
    )


def _needs_numbers(
    layout: Layout, level: int, parent: dict[str, Any], first_lines: list[Line]
) -> bool:
    """Whether a record's members must be numbered, for their rows to read back without doubt.

    They must if one has no name or two share one, or if they are weapons that no model gets.
    """
    if level > 1:
        models = parent.get(layout.levels[1].key)
        if models and all(model.get(layout.levels[level].key) is not None for model in models):
            return True
    seen: set[tuple[Column, str]] = set()
    for line in first_lines:
        names = {
            (column, normal_name(text))
            for column, text in line.items()
            if column.key == "name" and column.levels == (level,)
        }
        if not names or names & seen:
            return True
        seen |= names
    return False


def _own_cells(layout: Layout, level: int, record: dict[str, Any], lang: str) -> Line:
    line = {}
    for column in layout.columns:
        if level not in column.levels:
            continue
        value = part_for(column, record.get(column.key))
        if value is None:
            continue
        if text := cell_text(value, column, lang, level):
            line[column] = text
    return line


def part_for(column: Column, value: Any) -> Any:
    """What a column holds of a field's value: one language of a text, or else all of it."""
    if not column.language:
        return value
    if not isinstance(value, dict):
        value = {"en": value}
    return value.get(column.language)


def cell_text(value: Any, column: Column, lang: str, level: int) -> str:
    """The text for a value in a column, in a row of a record of this level."""
    if column.spec.is_own_stat and value in DASHES:
        if level == 1:  # on a model's row, a bare dash might be taken for "as its roster"
            return guarded(DASH)
        return str(value)
    if column.spec.kind == "boolean" and isinstance(value, bool):
        return choice_word("yes" if value else "no", lang)
    if value in column.spec.choices:
        return choice_word(value, lang)
    return value_text(value, column.spec)


def setting_rows(value: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The path and the value of each row of settings that the value at `keys` is written as."""
    if _is_spread_over_rows(value, keys):
        for key, inner in value.items():
            yield from setting_rows(inner, (*keys, key))
    else:
        yield keys, value


def _is_spread_over_rows(value: Any, keys: tuple[str, ...]) -> bool:
    """Whether each entry gets a row, as those of the root, a section and a long mapping do."""
    if not keys:
        return True
    if not (isinstance(value, dict) and value and all(map(can_be_in_a_path, value))):
        return False
    return len(keys) == 1 or len(flow(value)) > _LONGEST_SETTING


def setting_texts(values: dict[str, Any]) -> dict[str, str]:
    """The text of each row of settings, by its name, such as `readings.crit`."""
    return {".".join(keys): value_text(value, ANYTHING) for keys, value in setting_rows(values)}


def can_be_in_a_path(key: str) -> bool:
    """Whether a key would read back from a setting's name, where full stops part the keys."""
    return bool(key) and "." not in key and key == key.strip() and key.isprintable()


def as_csv(shape: Shape, ruleset: dict[str, Any], lang: str) -> bytes:
    """One plain table, for any program to read. Its last title says what kind of file it is."""
    table = table_content(layout_of(shape, "rosters"), ruleset["rosters"], lang)
    settings = setting_texts(
        {key: value for key, value in ruleset.items() if key not in (*_STAMPED_KEYS, "rosters")}
    )
    header = [column.title(lang) for column in table.columns]
    if settings:
        header += [title("setting", lang), title("value", lang)]
    header.append(" ".join(f"{key}={ruleset[key]}" for key in _STAMPED_KEYS if key in ruleset))
    rows = []
    for group in table.groups:
        for line in group:
            rows.append(
                [_localised(line.get(column, ""), column, lang) for column in table.columns]
            )
    for name, text in settings.items():
        rows.append([""] * len(table.columns) + [guarded(name), text])
    rows = [row + [""] * (len(header) - len(row)) for row in rows]
    delimiter = ";" if lang == "ru" else ","
    return csv_bytes([header, *rows], delimiter)


def _localised(text: str, column: Column, lang: str) -> str:
    """A number with a decimal comma for a Russian spreadsheet, which takes 2.5 for a date."""
    if lang == "ru" and column.spec.kind == "number" and number(text) is not None:
        return text.replace(".", ",")
    return text
