"""A workbook or CSV file to a tree: find its header, its game, its settings and its tables."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from analyzer import limits
from analyzer.errors import InputError, nearest, shown, suggestion
from analyzer.ruleset.files import CSV_SUFFIXES, Files
from analyzer.ruleset.model.glossary import means, titles_among
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import Node, game_folders, shipped
from analyzer.ruleset.sheets.cells import DASHES, read_free, unguarded
from analyzer.ruleset.sheets.delimited import read_csv
from analyzer.ruleset.sheets.grid import Address, Grid, Row, address, in_ranges
from analyzer.ruleset.sheets.layout import NUMBER, Column, Layout, is_remark, layout_of
from analyzer.ruleset.sheets.records import Table

OPENING = ("format", "game", "extends", "based_on")
_STAMP = re.compile(r"(format|game|based.on)=([a-z0-9-]+)", re.IGNORECASE)
_HEADER_WITHIN = 100  # rows that hold something


class SettingColumns(NamedTuple):
    """Those with the titles `setting` and `value`."""

    grid: Grid
    names: int
    values: int


@dataclass
class Sheets:
    """A file's settings, which are read at once, and its tables, which need to know the game."""

    path: Path
    grids: list[Grid]
    settings: Node
    faults: list[str] = field(default_factory=list)
    tables: dict[str, list[Table]] = field(default_factory=dict)  # by section
    cells: dict[tuple[str, ...], Address] = field(default_factory=dict)  # of each setting's value
    names: dict[tuple[str, ...], Address] = field(default_factory=dict)  # and of its name
    blanks: dict[tuple[str, ...], Address] = field(default_factory=dict)  # named, with no value
    labels: dict[Address, str] = field(default_factory=dict)  # of cells like `extends: urban`
    setting_columns: SettingColumns | None = None
    notes: list[str] = field(default_factory=list)

    def set(self, keys: list[str], value: Node) -> None:
        if keys[0] in OPENING and (value.written or "").lower() in shipped() | game_folders():
            value = Node(str(value.written).lower(), value.place)
        try:
            self.settings = _with(self.settings, keys, value)
        except InputError as error:
            self.faults.append(str(error))


def open_sheets(path: Path, files: Files) -> Sheets:
    if path.suffix.lower() in CSV_SUFFIXES:
        grids = [read_csv(path, files.text(path))]
    else:
        from analyzer.ruleset.sheets.workbook import read_workbook  # openpyxl is slow to load

        grids = read_workbook(path, files.content(path))
    sheets = Sheets(path, grids, Node({}, str(path)))
    for grid in grids:
        _take_settings(sheets, grid)
    return sheets


def _with(tree: Node, keys: list[str], value: Node) -> Node:
    first = tree.child(keys[0])
    if first and len(keys) == 1 and str(first.plain()) == str(value.plain()):
        return tree
    if first and (len(keys) == 1 or not isinstance(first.value, dict)):
        raise InputError(f"{value.place}: {shown(keys[0])} is already set, at {first.place}")
    if len(keys) > 1:
        value = _with(first or Node({}, value.place), keys[1:], value)
    return tree.with_child(keys[0], value)


def _take_settings(sheets: Sheets, grid: Grid) -> None:
    """Read them from above the header, from it and from under it; and take them out of the grid."""
    is_settings = means(grid.title, "settings")
    for line, row in list(grid.rows.items())[: None if is_settings else _HEADER_WITHIN]:
        _take_stamp(sheets, grid, line)
        words = list(dict.fromkeys(row.values()))
        words = [word.strip() for word in words[0].split(":", 1)] if len(words) == 1 else words
        if titles_among(words) > 1:
            _take_columns(sheets, grid, line)
            break
        if len(words) == 2 and (is_settings or _is_setting(words[0])):
            column = max(row)
            _take(sheets, grid, line, column, *words)
            if len(set(row.values())) == 1:
                sheets.labels[Address(grid.title, line, column)] = words[0]
            else:
                sheets.names[_keys_of(words[0])] = Address(grid.title, line, min(row))
            row.clear()
        elif is_settings and len(words) > 2:
            sheets.faults.append(f"{grid.place(line)}: no row above says 'setting' and 'value'")
    grid.rows = {line: row for line, row in grid.rows.items() if row and not is_settings}


def _take_stamp(sheets: Sheets, grid: Grid, line: int) -> None:
    """A cell such as `format=1 game=urban`."""
    for column, text in list(grid.rows[line].items()):
        if len(text) < 100 and not _STAMP.sub("", text).strip(" _"):
            for key, value in _STAMP.findall(text.lower()):
                key = re.sub("based.on", "based_on", key)
                sheets.set([key], read_free(value, grid.place(line, column)))
            del grid.rows[line][column]


def _is_setting(word: str) -> bool:
    is_path = re.fullmatch(r"[a-z_]+(\.[\w-]+)+|anchor|default_scenario|length_unit|copy_of", word)
    return bool(is_path) or any(means(word, key) for key in OPENING)


def _take_columns(sheets: Sheets, grid: Grid, at: int) -> None:
    """The columns `setting` and `value`, and any that is itself a setting, such as `game`."""
    header = grid.rows[at]
    titles = ("setting", "value", *OPENING)
    where = {key: column for key in titles for column, text in header.items() if means(text, key)}
    if not {"setting", "value"} <= where.keys():
        where = {key: column for key, column in where.items() if key in OPENING}
    elif sheets.setting_columns is None:
        sheets.setting_columns = SettingColumns(grid, where["setting"], where["value"])
    for line, row in grid.rows.items():
        cells = {key: row.pop(c) for key, c in where.items() if line >= at and c in row}
        if line > at and "setting" in cells:
            keys, name_at = _keys_of(cells["setting"]), Address(grid.title, line, where["setting"])
            if "value" in cells:
                sheets.names[keys] = name_at
            else:
                sheets.blanks[keys] = name_at._replace(column=where["value"])
        if line > at:
            for key, text in cells.items():
                name = cells.get("setting", "") if key == "value" else key
                if not name and not (row and _is_total(grid, line)):
                    sheets.faults.append(f"{grid.place(line, where[key])}: it names no setting")
                elif name and key != "setting" and not name.startswith("#"):
                    _take(sheets, grid, line, where[key], name, text)


def _keys_of(setting: str) -> tuple[str, ...]:
    first, *rest = (key.strip() for key in setting.split("."))
    return next((key for key in (*OPENING, "name") if means(first, key)), first), *rest


def _take(sheets: Sheets, grid: Grid, row: int, column: int, name: str, text: str) -> None:
    # A file that a setting names is looked for beside what stands before ", line".
    cell = (f"{grid.title}!" if grid.title else "") + address(row, column)
    place = f"{grid.path}, line {row}, cell {cell}"
    keys = _keys_of(name)
    sheets.cells[keys] = Address(grid.title, row, column)
    try:
        if cause := grid.unreadable.pop((row, column), None):
            raise InputError(f"{place}: {cause}")
        if len(keys) > limits.NESTING:
            raise InputError(f"{place}: past the limit of nesting {limits.NESTING} deep")
        sheets.set(list(keys), read_free(unguarded(text), place))
    except InputError as error:
        sheets.faults.append(str(error))


def header_of(grid: Grid, layout: Layout) -> tuple[int, dict[int, Column]]:
    """The first of the rows with the most known titles, if it has two."""
    rows = itertools.islice(grid.rows.items(), _HEADER_WITHIN)
    found = [(line, _known(row, layout)) for line, row in rows]
    best = max(found, key=lambda row: len(set(row[1].values())), default=(0, {}))
    return best if len(set(best[1].values())) > 1 else (0, {})


def _known(row: Row, layout: Layout) -> dict[int, Column]:
    columns = {n: c for n, text in row.items() if text[0] != "#" and (c := layout.column(text))}
    units = [n for n, text in row.items() if n not in columns and means(text[:50], "unit")]
    return columns | dict.fromkeys(units, layout.unit(list(columns.values())))


def read_tables(sheets: Sheets, shape: Shape) -> Node:
    """The whole tree. Its `slips` are the faults of the sheets, to be told with all the others."""
    tree = sheets.settings
    for grid in sheets.grids:
        named = (key for key in (*shape.catalogues, "rosters") if means(grid.title, key))
        section = next(named, "")
        layout = layout_of(shape, section or "rosters")
        header, columns = header_of(grid, layout)
        if not columns:
            if grid.rows and (section or len(sheets.grids) == 1):
                raise _no_header(grid, layout)
            continue
        table = _table(sheets, grid, layout, header, columns)
        sheets.tables.setdefault(layout.levels[0].key, []).append(table)
        key = layout.levels[0].key
        entries = dict((tree.child(key) or Node({}, "")).entries)
        for name, node in table.entries().items():
            if entries.setdefault(name, node) is not node:
                table.faults.append(f"{node.place}: {shown(name)} is also at {entries[name].place}")
        tree = tree.with_child(key, Node(entries, grid.place(header)))
        sheets.faults += table.faults
        if table.headings:
            headings = ", ".join(f"{shown(text)} in row {n}" for n, text in table.headings.items())
            sheets.notes.append(f"{grid.path}: taken for headings, not rosters: {headings}")
    if "rosters" not in sheets.tables:
        raise _no_header(Grid(sheets.path), layout_of(shape, "rosters"))
    return Node(tree.value, tree.place, slips=tuple(sheets.faults))


def _no_header(grid: Grid, layout: Layout) -> InputError:
    usual = [c.title("en") for c in layout.columns if c.language != "ru" and c.key != NUMBER]
    where = f"{grid.path}, sheet {grid.title}" if grid.title else grid.path
    return InputError(f"{where}: no row has the titles of columns, such as {', '.join(usual[:3])}")


def _table(sheets: Sheets, grid: Grid, layout: Layout, at: int, known: dict[int, Column]) -> Table:
    header = grid.rows[at]
    table = Table(grid, layout, known, at, exact_ids=sheets.settings.child("format") is not None)
    if not any(column.identifies and column.levels == (0,) for column in known.values()):
        title = layout.naming(0).title("en")
        raise InputError(f"{grid.place(at)}: the header needs a column '{title}' or 'name'")
    body = {n: row for n, row in grid.rows.items() if n > at and not _is_aside(row, header)}
    if body and _is_total(grid, max(body)):
        del body[max(body)]
    table.last_row = max(body, default=at)
    if stale := [Address(grid.title, n, x) for n, x in grid.stale if n in body and x in known]:
        sheets.notes.append(
            f"{grid.path}: the formulas in {in_ranges(stale)} have their results from before the "
            "last edit; to have them worked out again, open the file in a spreadsheet and save it"
        )
    table.faults += _stray_cells(grid, layout, at, known, body)
    for n, row in body.items():
        for x in row:
            if (n, x) in grid.unreadable and (x in known or x not in header):
                table.faults.append(f"{grid.place(n, x)}: {grid.unreadable[n, x]}")
        table.add(n, row)
        if layout.levels[0].key == "rosters" and len(table) > limits.ROSTERS:
            raise InputError(f"{grid.place(n)}: past the limit of {limits.ROSTERS} rosters")
    return table


def _is_aside(row: Row, header: Row) -> bool:
    """A remark, or the header again."""
    texts = set(row.values())
    if len(texts) == 1 and texts.pop().startswith("#"):
        return True
    return len(row) > 1 and all(text == header.get(column) for column, text in row.items())


def _is_total(grid: Grid, at: int) -> bool:
    cells = (text for column, text in grid.rows[at].items() if (at, column) not in grid.unreadable)
    words = {text for text in cells if not _is_number(text)}
    return len(words) == 1 and means(words.pop()[:50], "total")


def _stray_cells(
    grid: Grid, layout: Layout, at: int, known: dict[int, Column], body: dict[int, Row]
) -> Iterator[str]:
    """Whatever might be data, and would not be read."""
    header = grid.rows[at]
    for n, row in grid.rows.items():
        if n < at and len(set(row.values())) > 2 and sum(map(_is_number, row.values())) > 1:
            yield f"{grid.place(n)}: this looks like data, but the header is below it, in row {at}"
    for column in sorted({column for row in body.values() for column in row}):
        title = header.get(column, "")
        first = next(n for n, row in body.items() if column in row)
        twin = next((c for c in known if known[c] is known.get(column)), column)
        if twin != column and not is_remark(title):
            # Such as WS and BS, of which each row fills one.
            pairs = ({row.get(column), row.get(twin)} - {None, *DASHES} for row in body.values())
            if any(len(pair) > 1 for pair in pairs):
                yield f"{grid.place(at, column)}: the same column as {address(at, twin)}"
        elif not title:
            yield f"{grid.place(first, column)}: its column has no title; put # there to skip it"
        elif column not in known and not is_remark(title):
            yield f"{grid.place(at, column)}: {_unknown_column(title, layout)}"


def _is_number(text: str) -> bool:
    return number(text) is not None


def _unknown_column(title: str, layout: Layout) -> str:
    lang = "ru" if len(re.findall("[а-я]", title.lower())) > len(title) / 2 else "en"
    known = [column.title(lang) for column in layout.columns if column.key != NUMBER]
    if nearest(title, known):
        hint = f"{suggestion(title, known)} Or"
    else:
        hint = f"; if it is a stat, give it one of the titles {', '.join(known[:30])}. If not,"
    return f"unknown column {shown(title)}{hint} start its title with # to skip it"
