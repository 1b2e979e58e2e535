"""Opening a workbook or CSV file, and reading its settings, which say what game it is of.

A setting may be a row of a name and a value, one cell such as `extends: urban`, a stamp such as
`format=1 game=urban`, or a row under the titles `setting` and `value`. Each is taken out of its
grid as it is read, so that only the tables remain.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.ruleset.files import CSV_SUFFIXES, Files
from analyzer.ruleset.model.glossary import count_titles, is_title_of
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.tree import Node, game_folders, shipped
from analyzer.ruleset.sheets.cells import read_free, unguarded
from analyzer.ruleset.sheets.delimited import read_csv
from analyzer.ruleset.sheets.grid import Address, Grid, Row, address
from analyzer.ruleset.sheets.records import Table

Keys = tuple[str, ...]  # the path of a setting, such as ("scenario", "turns")

HEADER_WITHIN = 100  # the header is among this many first rows that hold something

_OPENING_KEYS = ("format", "game", "extends", "based_on")  # these may have Russian titles
_STAMP = re.compile(r"(format|game|based.on)=([a-z0-9-]+)", re.IGNORECASE)
_LONGEST_STAMP = 100
_SETTING_PATH = re.compile(r"[a-z_]+(\.[\w-]+)+|anchor|default_scenario|length_unit|copy_of")


class SettingColumns(NamedTuple):
    """The indices of the columns with the titles `setting` and `value`, and their grid."""

    grid: Grid
    names: int
    values: int


@dataclass
class Sheets:
    """A file's settings, which are read at once, and its tables, which need to know the game."""

    path: Path
    grids: list[Grid]
    settings: Node
    tables: dict[str, list[Table]] = field(default_factory=dict)  # by section
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # to show to the user

    # Where the settings stand, for the editor.
    value_cells: dict[Keys, Address] = field(default_factory=dict)
    name_cells: dict[Keys, Address] = field(default_factory=dict)
    # The empty value cell of each setting that is named, but not set.
    blank_cells: dict[Keys, Address] = field(default_factory=dict)
    # The name in each cell that holds both a name and a value, such as `extends: urban`.
    labels: dict[Address, str] = field(default_factory=dict)
    setting_columns: SettingColumns | None = None

    def set(self, keys: Keys, value: Node) -> None:
        """Adds a setting, or else a fault if it clashes with an earlier one."""
        if keys[0] in _OPENING_KEYS and value.written:
            name = value.written.lower()
            if name in shipped() or name in game_folders():  # `Urban`, or the number 5150
                value = Node(name, value.place)
        try:
            self.settings = _with_setting(self.settings, keys, value)
        except InputError as error:
            self.faults.append(str(error))


def open_sheets(path: Path, files: Files) -> Sheets:
    """Reads a file's cells and its settings. `read_tables` reads the rest."""
    if path.suffix.lower() in CSV_SUFFIXES:
        grids = [read_csv(path, files.text(path))]
    else:
        # openpyxl is slow to load.
        from analyzer.ruleset.sheets.workbook_reading import read_workbook

        grids = read_workbook(path, files.content(path))
    sheets = Sheets(path, grids, Node({}, str(path)))
    for grid in grids:
        _take_settings(sheets, grid)
    return sheets


def is_total_row(grid: Grid, row: int) -> bool:
    """Whether a row holds a word such as "Total", and otherwise only numbers."""
    words = set()
    for column, text in grid.rows[row].items():
        if (row, column) not in grid.unreadable and number(text) is None:
            words.add(text)
    return len(words) == 1 and is_title_of(words.pop()[:50], "total")


def _with_setting(tree: Node, keys: Keys, value: Node) -> Node:
    """The tree with a value at a path. A setting may be repeated only with the same value."""
    key, inner_keys = keys[0], keys[1:]
    earlier = tree.child(key)
    if earlier is None:
        return tree.with_node(keys, value)
    if inner_keys and isinstance(earlier.value, dict):
        return tree.with_child(key, _with_setting(earlier, inner_keys, value))
    if not inner_keys and str(earlier.plain()) == str(value.plain()):
        return tree
    raise InputError(f"{value.place}: {shown(key)} is already set, at {earlier.place}")


def _take_settings(sheets: Sheets, grid: Grid) -> None:
    """Reads the settings above a grid's header and in its columns, and takes them out of it."""
    is_settings_sheet = is_title_of(grid.title, "settings")
    rows = list(grid.rows.items())
    if not is_settings_sheet:
        rows = rows[:HEADER_WITHIN]
    for line, row in rows:
        _take_stamps(sheets, grid, line)
        words = _words_in(row)
        if count_titles(words) > 1:
            _take_columns(sheets, grid, line)
            break
        if len(words) == 2 and (is_settings_sheet or _is_setting_name(words[0])):
            _take_row(sheets, grid, line, name=words[0], text=words[1])
        elif is_settings_sheet and len(words) > 2:
            sheets.faults.append(f"{grid.place(line)}: no row above says 'setting' and 'value'")
    if is_settings_sheet:
        grid.rows = {}
    else:
        grid.rows = {line: row for line, row in grid.rows.items() if row}


def _words_in(row: Row) -> list[str]:
    """The different texts in a row, since a merged cell repeats one. A lone `a: b` is two."""
    texts = list(dict.fromkeys(row.values()))
    if len(texts) == 1:
        return [word.strip() for word in texts[0].split(":", 1)]
    return texts


def _take_stamps(sheets: Sheets, grid: Grid, line: int) -> None:
    """Takes each cell such as `format=1 game=urban` out of a row."""
    for column, text in list(grid.rows[line].items()):
        is_stamp = len(text) < _LONGEST_STAMP and not _STAMP.sub("", text).strip(" _")
        if not is_stamp:
            continue
        for key, value in _STAMP.findall(text.lower()):
            key = re.sub("based.on", "based_on", key)
            sheets.set((key,), read_free(value, grid.place(line, column)))
        del grid.rows[line][column]


def _is_setting_name(word: str) -> bool:
    if _SETTING_PATH.fullmatch(word):
        return True
    return any(is_title_of(word, key) for key in _OPENING_KEYS)


def _take_row(sheets: Sheets, grid: Grid, line: int, name: str, text: str) -> None:
    """Takes a row that holds one setting, in two cells or in one."""
    row = grid.rows[line]
    value_column = max(row)
    _read_setting(sheets, grid, line, value_column, name, text)
    if len(set(row.values())) == 1:
        sheets.labels[Address(grid.title, line, value_column)] = name
    else:
        sheets.name_cells[_keys_of(name)] = Address(grid.title, line, min(row))
    row.clear()


def _take_columns(sheets: Sheets, grid: Grid, header_row: int) -> None:
    """Takes the columns `setting` and `value`, and any that is itself a setting, such as `game`."""
    columns = _setting_columns_in(grid.rows[header_row])
    if "setting" in columns and sheets.setting_columns is None:
        sheets.setting_columns = SettingColumns(grid, columns["setting"], columns["value"])
    for line, row in grid.rows.items():
        if line < header_row:
            continue
        texts = {title: row.pop(column) for title, column in columns.items() if column in row}
        if line > header_row:
            _read_column_cells(sheets, grid, line, columns, texts)


def _setting_columns_in(header: Row) -> dict[str, int]:
    """The index of each column that holds settings, by its title's key."""
    columns = {}
    for key in ("setting", "value", *_OPENING_KEYS):
        for index, text in header.items():
            if is_title_of(text, key):
                columns[key] = index
    if "setting" not in columns or "value" not in columns:  # one alone may be a game's stat
        columns.pop("setting", None)
        columns.pop("value", None)
    return columns


def _read_column_cells(
    sheets: Sheets, grid: Grid, line: int, columns: dict[str, int], texts: dict[str, str]
) -> None:
    """Reads one row's cells in the columns of settings. Both dicts are by the title's key."""
    if "setting" in texts:
        keys = _keys_of(texts["setting"])
        if "value" in texts:
            sheets.name_cells[keys] = Address(grid.title, line, columns["setting"])
        else:
            sheets.blank_cells[keys] = Address(grid.title, line, columns["value"])
    for title, text in texts.items():
        if title in _OPENING_KEYS:
            _read_setting(sheets, grid, line, columns[title], title, text)
        elif title == "value":
            name = texts.get("setting")
            if name is None:
                if not is_total_row(grid, line):
                    place = grid.place(line, columns[title])
                    sheets.faults.append(f"{place}: it names no setting")
            elif not name.startswith("#"):
                _read_setting(sheets, grid, line, columns[title], name, text)


def _keys_of(name: str) -> Keys:
    """The path that a setting's name stands for. Its first key may be written as a title."""
    first, *rest = (key.strip() for key in name.split("."))
    for key in (*_OPENING_KEYS, "name"):
        if is_title_of(first, key):
            return key, *rest
    return first, *rest


def _read_setting(sheets: Sheets, grid: Grid, row: int, column: int, name: str, text: str) -> None:
    """Sets the named setting to the text of a cell, or else records a fault."""
    cell = address(row, column)
    if grid.title:
        cell = f"{grid.title}!{cell}"
    # A file that a setting names is looked for beside what stands before ", line".
    place = f"{grid.path}, line {row}, cell {cell}"
    keys = _keys_of(name)
    sheets.value_cells[keys] = Address(grid.title, row, column)
    if cause := grid.unreadable.pop((row, column), None):
        sheets.faults.append(f"{place}: {cause}")
    elif len(keys) > limits.NESTING:
        sheets.faults.append(f"{place}: past the limit of nesting {limits.NESTING} deep")
    else:
        try:
            sheets.set(keys, read_free(unguarded(text), place))
        except InputError as error:
            sheets.faults.append(str(error))
