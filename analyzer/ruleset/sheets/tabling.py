"""A ruleset's plain values as the rows of tables, one row a weapon."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from analyzer.ruleset.model.glossary import CHOICES, identity, title
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.shape import ANYTHING, Shape
from analyzer.ruleset.sheets.cells import DASHES, guarded, written
from analyzer.ruleset.sheets.delimited import csv_bytes
from analyzer.ruleset.sheets.layout import NUMBER, Column, Layout, layout_of
from analyzer.ruleset.yaml.dumping import flow

Line = dict[Column, str]
_STAMPED = ("format", "game", "based_on")
_LONGEST_SETTING = 80


@dataclass(frozen=True)
class Tabled:
    columns: list[Column]
    groups: list[list[Line]]  # the rows of each roster


def tabled(layout: Layout, entries: dict[str, Any], lang: str) -> Tabled:
    """The columns that the game's own rosters seldom fill go last, out of the way."""
    groups = _groups(layout, entries, lang)
    used = {column for group in groups for line in group for column in line}
    usual = _groups(layout, layout.shape.shipped.get(layout.levels[0].key) or {}, lang)
    filled = Counter(column for group in usual for column in set().union(*group))

    def is_rare(column: Column) -> bool:
        return not column.identifies and column.key != "points" and filled[column] < len(usual) / 5

    columns = [column for column in layout.columns if column.key != NUMBER or column in used]
    return Tabled(sorted(columns, key=is_rare), groups)


def _groups(layout: Layout, entries: dict[str, Any], lang: str) -> list[list[Line]]:
    return [
        [{layout.columns[0]: name} | line for line in rows_of(layout, 0, record, lang)]
        for name, record in entries.items()
    ]


def rows_of(layout: Layout, level: int, record: dict[str, Any], lang: str) -> list[Line]:
    """A roster of several models has a row of its own. A first weapon shares its bearer's."""
    lines = [dict(_cells(layout, level, record, lang))]
    for depth in range(len(layout.levels) - 1, level, -1):
        members = record.get(layout.levels[depth].key)
        if members == []:
            lines[0][layout.naming(depth)] = DASHES[0]
        if not members:
            continue
        groups = [rows_of(layout, depth, member, lang) for member in members]
        if _needs_numbers(layout, depth, record, [group[0] for group in groups]):
            column = next(c for c in layout.columns if (c.key, c.levels) == (NUMBER, (depth,)))
            for n, group in enumerate(groups, 1):
                group[0][column] = str(n)
        below = [line for group in groups for line in group]
        lines = [lines[0] | below[0], *below[1:]] if depth > 1 else lines + below
    return lines


def _needs_numbers(layout: Layout, depth: int, holder: dict[str, Any], firsts: list[Line]) -> bool:
    """Numbers say that these rows are meant, where reading them back would find a doubt."""
    names = [
        [(c, identity(text)) for c, text in line.items() if (c.key, c.levels) == ("name", (depth,))]
        for line in firsts
    ]
    every = [name for own in names for name in own]
    models = holder.get(layout.levels[1].key) if depth > 1 else None
    unused = bool(models) and all(m.get(layout.levels[depth].key) is not None for m in models or ())
    return unused or not all(names) or len(set(every)) < len(every)


def _cells(
    layout: Layout, level: int, record: dict[str, Any], lang: str
) -> Iterator[tuple[Column, str]]:
    for column in layout.columns:
        value = record.get(column.key) if level in column.levels else None
        if column.language:
            value = (value if isinstance(value, dict) else {"en": value}).get(column.language)
        if value is not None and (text := cell_text(value, column, lang, level)):
            yield column, text


def cell_text(value: Any, column: Column, lang: str, level: int) -> str:
    if column.spec.is_own_stat and value in DASHES:
        # On a model's row, a dash might be taken for "as its roster".
        return guarded(DASHES[0]) if level == 1 else str(value)
    if column.spec.kind == "boolean" and isinstance(value, bool):
        return choice("yes" if value else "no", lang)
    return choice(value, lang) if value in column.spec.choices else written(value, column.spec)


def choice(word: Any, lang: str) -> str:
    return CHOICES[word].split("|")[0] if lang == "ru" and word in CHOICES else str(word)


def settings(value: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """A value as rows of settings: the keys of each, such as those of `readings.crit`."""
    can_open = isinstance(value, dict) and value and all(map(can_be_in_a_path, value))
    if not keys or (can_open and (len(keys) == 1 or len(flow(value)) > _LONGEST_SETTING)):
        for key, inner in value.items():
            yield from settings(inner, (*keys, key))
    else:
        yield keys, value


def setting_texts(values: dict[str, Any]) -> dict[str, str]:
    return {".".join(keys): written(value, ANYTHING) for keys, value in settings(values)}


def can_be_in_a_path(key: str) -> bool:
    return bool(key) and "." not in key and key == key.strip() and key.isprintable()


def as_csv(shape: Shape, ruleset: dict[str, Any], lang: str) -> bytes:
    """One plain table, for any program to read. Its last title says what kind of file it is."""
    table = tabled(layout_of(shape, "rosters"), ruleset["rosters"], lang)
    others = setting_texts({k: v for k, v in ruleset.items() if k not in (*_STAMPED, "rosters")})
    header = [column.title(lang) for column in table.columns]
    header += [title("setting", lang), title("value", lang)] if others else []
    header.append(" ".join(f"{key}={ruleset[key]}" for key in _STAMPED if key in ruleset))
    rows = [
        [localised(line.get(column, ""), column, lang) for column in table.columns]
        for group in table.groups
        for line in group
    ]
    rows += [[""] * len(table.columns) + [guarded(path), value] for path, value in others.items()]
    rows = [row + [""] * (len(header) - len(row)) for row in rows]
    return csv_bytes([header, *rows], ";" if lang == "ru" else ",")


def localised(text: str, column: Column, lang: str) -> str:
    """A Russian spreadsheet takes 2.5 for the second of May."""
    is_number = column.spec.kind == "number" and number(text) is not None
    return text.replace(".", ",") if is_number and lang == "ru" else text
