"""Which cells of a user's spreadsheet an edit changes, or adds."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.ruleset.editor.csv_text import edited_csv
from analyzer.ruleset.editor.placing import own_edits
from analyzer.ruleset.editor.xlsx import Workbook
from analyzer.ruleset.files import CSV_SUFFIXES, Files
from analyzer.ruleset.glossary import title
from analyzer.ruleset.names import ids_named
from analyzer.ruleset.overrides import ADDED_TO_MODELS, REMOVED, Edit, with_edit
from analyzer.ruleset.shape import ANYTHING, Shape
from analyzer.ruleset.sheets.cells import DASHES, written
from analyzer.ruleset.sheets.grid import Address, Grid, Value
from analyzer.ruleset.sheets.layout import ID, Column
from analyzer.ruleset.sheets.reading import Sheets, open_sheets, read_tables
from analyzer.ruleset.sheets.records import Record, Table
from analyzer.ruleset.sheets.tabling import cell_text, rows_of, settings
from analyzer.ruleset.tree import ORDERED, Node
from analyzer.ruleset.typed import number


def edited_sheet(
    file: Path, files: Files, shape: Shape, old: Node, edits: Sequence[Edit], base: Node
) -> bytes:
    """`old` is the whole ruleset before the edits, and `base` what the file inherits."""
    content = files.content(file)
    for run in _runs(edits):
        new = functools.reduce(with_edit, run, old)
        content, old = _edited(file, files.again({file: content}), shape, old, run, new, base), new
    return content


def _runs(edits: Sequence[Edit]) -> Iterator[list[Edit]]:
    """An edit that may add or clear rows goes alone, and the sheet is read again after it."""

    def takes_rows(edit: Edit) -> bool:
        is_whole = len(edit.path) == 2 or edit.path[-1] in ("models", "weapons")
        return is_whole and (edit.value is REMOVED or isinstance(edit.value.value, dict | list))

    for is_alone, group in itertools.groupby(edits, takes_rows):
        run = list(group)
        yield from ([edit] for edit in run) if is_alone else [run]


def _edited(
    file: Path, files: Files, shape: Shape, old: Node, edits: Sequence[Edit], new: Node, base: Node
) -> bytes:
    changes = _Changes(open_sheets(file, files), shape, old, new)
    for edit in own_edits(changes.own, new, edits, base):
        changes.make(edit)
    if file.suffix.lower() in CSV_SUFFIXES:
        return edited_csv(file, files, changes.cells)
    book = Workbook(file, files.content(file))
    changes.part_merged_cells(book)
    return book.edited(changes.cells, changes.held_prices(book))


class _Changes:
    def __init__(self, sheets: Sheets, shape: Shape, old: Node, new: Node) -> None:
        self.cells: dict[Address, Value] = {}
        self._sheets, self._old, self._new = sheets, old, new
        self.own = read_tables(sheets, shape)
        self._records: dict[tuple[str | int, ...], tuple[Table, Record]] = {}
        # A row may call an inherited roster by its name.
        for section, tables in sheets.tables.items():
            known, entries = old.entries[section].entries, dict(self.own.entries[section].entries)
            for table in tables:
                for name, record in table.records.items():
                    key = next(iter(ids_named(name, known)), name)
                    self._records[section, key] = table, record
                    entries[key] = entries.pop(name)
            self.own = self.own.with_child(section, Node(entries, ""))
        self._rosters = sheets.tables["rosters"][-1]
        self._new_rows: dict[str, int] = {}  # of inherited rosters, by id
        self._restated: set[str] = set()

    def make(self, edit: Edit) -> None:
        path = edit.path
        in_a_setting = any(keys[:2] == path[:2] for keys in self._sheets.cells)
        if len(path) == 2 and edit.value.value is None and path in self._records:
            self._clear(*self._records[path])
            if edit.value is not REMOVED:  # it is inherited too
                self._setting(path)
        elif len(path) == 2 and edit.value.value is None:
            self._setting(path, edit.value is REMOVED)
        elif path[:2] in self._records:
            self._in_record(*self._records[path[:2]], edit)
        elif path[0] != "rosters" or len(path) < 2 or in_a_setting:
            self._setting(path, edit.value is REMOVED)
        elif self._rosters.has_totals:  # nothing may stand under that row, but a setting can
            self._setting(path if self._is_one_cell(edit) else path[:2])
        elif self._is_one_cell(edit):
            self._inherited(str(path[1]), str(path[2]))
        else:
            self._restate(self._rosters, str(path[1]), None)

    def _is_one_cell(self, edit: Edit) -> bool:
        lists = [level.key for level in self._rosters.layout.levels]
        return len(edit.path) > 2 and edit.path[2] not in lists

    def _in_record(self, table: Table, roster: Record, edit: Edit) -> None:
        depths = {level.key: n for n, level in enumerate(table.layout.levels) if n}
        record, length = roster, 2
        while len(edit.path) > length + 1 and edit.path[length] in depths:
            members = record.members[depths[str(edit.path[length])]]
            record, length = members[int(edit.path[length + 1])], length + 2
        path = edit.path[: length + 1]
        if len(path) > length and path[-1] not in depths:
            if edit.value is REMOVED and path == edit.path:
                for column in _columns(table, record.level, str(path[-1])):
                    self._clear_cells(table, _rows(table, record, column), column)
            else:
                self._stat(table, roster, record, path)
        elif len(path) == 3 and not roster.members:
            self._restate(table, str(path[1]), roster)
        elif len(path) == length or not self._in_rows(table, record, path, depths[str(path[-1])]):
            raise InputError(
                f"{table.grid.place(record.row)}: {'.'.join(map(str, path[1:]))} takes whole rows, "
                "which are not rewritten; change them by hand, or write a .yaml file"
            )

    def _in_rows(self, table: Table, holder: Record, path: Sequence[str | int], depth: int) -> bool:
        """Add a list's new last items at the table's foot, or clear one that has gone."""
        members = holder.members.get(depth, [])
        old, new = (
            (tree.at(path) or Node([], "")).plain() or [] for tree in (self._old, self._new)
        )
        gone = [n for n in range(len(old)) if old[:n] + old[n + 1 :] == new]
        if gone and len(old) == len(members):
            self._clear(table, members[gone[-1]])
            if not new and depth > 1:
                at = self._place_of(table, table.layout.naming(depth))
                self.cells[Address(table.grid.title, members[0].row, at)] = DASHES[0]
            return True
        if new[: len(old)] != old or len(old) != len(members) or table.has_totals:
            return False
        bearers = [r for r in table.about[holder.row] if r.level <= holder.level]
        names = {c: cell.text for r in bearers for c, cell in r.cells.items() if c.identifies}
        for item in new[len(old) :]:
            for line in rows_of(table.layout, depth, item, _language(table)):
                self._add_row(table, names | line)
        return True

    def _add_row(self, table: Table, line: dict[Column, str]) -> int:
        row = _new_row(table.grid)
        for column, text in line.items():
            at = Address(table.grid.title, row, self._place_of(table, column))
            self.cells[at] = _typed(text) if column.spec.kind in ("number", "any") else text
        return row

    def _clear(self, table: Table, record: Record) -> None:
        """Its rows stay, empty, so that the formulas in other rows still point where they did."""
        for column in table.header.values():
            above = (r for r in table.about[record.row] if r.level < record.level)
            taken = {r.cells[column].row for r in above if column in r.cells}
            if max(column.levels) >= record.level:
                self._clear_cells(table, [row for row in record.rows if row not in taken], column)

    def _clear_cells(self, table: Table, rows: Sequence[int], column: Column) -> None:
        for row, (at, other) in itertools.product(rows, table.header.items()):
            if other is column and at in table.grid.rows[row]:
                self.cells[Address(table.grid.title, row, at)] = ""

    def _stat(
        self, table: Table, roster: Record, record: Record, path: Sequence[str | int]
    ) -> None:
        key, models = str(path[-1]), roster.members.get(1, [])
        node = self._new.at(path) or self._new.at([*path[:2], key])
        value = node and node.plain()
        for column in _columns(table, record.level, key):
            is_shared = {0, 1} <= {*column.levels}
            if is_shared and record.level == 1 and models[0].row == roster.row:
                self._spell_out(table, roster, record, column)
            if rows := _rows(table, record, column):
                self._put(table, rows, column, value)
                continue
            # The roster has no row of its own, so each of its models gets the value.
            for n, model in enumerate(models):
                own = self._new.at([*path[:2], "models", n, key])
                if key in ADDED_TO_MODELS:
                    both = [*(value or []), *(own.plain() if own else [])]
                    self._put(table, _rows(table, model, column), column, both)
                elif own is None:
                    self._put(table, _rows(table, model, column), column, value)

    def _spell_out(self, table: Table, roster: Record, model: Record, column: Column) -> None:
        """A stat on the first model alone would be taken for all, so the others need theirs."""
        models, shared = roster.members[1], roster.cells.get(column)
        if shared is None and (model is not models[0] or any(column in m.cells for m in models)):
            return
        for other in models:
            has_it = column in other.cells or (shared and shared.row == other.row)
            if other is not model and not has_it:
                at = Address(table.grid.title, other.row, self._place_of(table, column))
                self.cells.setdefault(at, _typed(shared.text) if shared else DASHES[0])

    def _inherited(self, roster: str, key: str) -> None:
        table = self._rosters
        if roster not in self._new_rows:
            self._new_rows[roster] = row = _new_row(table.grid)
            self.cells[Address(table.grid.title, row, _naming(table))] = roster
        for column in _columns(table, 0, key):
            self._put(
                table, [self._new_rows[roster]], column, self._new.get("rosters", roster, key)
            )

    def _restate(self, table: Table, roster: str, record: Record | None) -> None:
        """One stat of an inherited model can be changed only by listing all the models again."""
        if roster in self._restated:
            return
        self._restated.add(roster)
        naming, whole = _naming(table), self._new.get("rosters", roster)
        called = table.grid.rows[record.row].get(naming, roster) if record else roster
        if self._old.at(["rosters", roster]):
            whole.pop("name", None)
        for line in rows_of(table.layout, 0, whole, _language(table)):
            self.cells[Address(table.grid.title, self._add_row(table, line), naming)] = called

    def _put(self, table: Table, rows: Sequence[int], column: Column, value: Any) -> None:
        if column.language:
            value = (value if isinstance(value, dict) else {"en": value}).get(column.language)
            if value is None and column not in table.header.values():
                return
        if value is None:
            value = "" if column.language else DASHES[0]
        elif isinstance(value, bool) or not isinstance(value, int | float):
            value = cell_text(value, column, _language(table))
        for row in rows:
            self.cells[Address(table.grid.title, row, self._place_of(table, column))] = value

    def _place_of(self, table: Table, column: Column) -> int:
        if column not in table.header.values():
            at = self._new_column(table, column.title(_language(table)))
            table.header[at] = column
        return next(at for at, other in table.header.items() if other is column)

    def _new_column(self, table: Table, heading: str) -> int:
        table.grid.width += 1
        self.cells[Address(table.grid.title, table.header_row, table.grid.width - 1)] = heading
        return table.grid.width - 1

    def _setting(self, path: Sequence[str | int], is_removed: bool = False) -> None:
        keys = tuple(map(str, itertools.takewhile(lambda key: isinstance(key, str), path)))
        cells = self._sheets.cells
        for inner in [inner for inner in cells if inner[: len(keys)] == keys]:
            is_gone = not self._new.at(inner) and (is_removed or inner != keys)
            if is_gone or (inner != keys and keys[-1] in ORDERED):
                self._clear_setting(cells.pop(inner))
        holder = next((keys[:n] for n in range(1, len(keys) + 1) if keys[:n] in cells), None)
        if holder is not None:
            text, label = (
                _setting_text(self._new.get(*holder)),
                self._sheets.labels.get(cells[holder]),
            )
            self.cells[cells[holder]] = f"{label}: {text}" if label else text
            return
        if is_removed:
            return
        value = self._new.get(*keys)
        for name, _text in settings({".".join(keys): value}):
            inner = tuple(name.split("."))
            if inner not in cells:
                grid, _row, names, values = self._setting_titles
                row = _new_row(grid)
                self.cells[Address(grid.title, row, names)] = name
                cells[inner] = Address(grid.title, row, values)
            self.cells[cells[inner]] = _setting_text(self._new.get(*inner))

    def _clear_setting(self, value: Address) -> None:
        """With its name, which is the last thing before it in its row."""
        self.cells[value] = ""
        row = next(grid for grid in self._sheets.grids if grid.title == value.sheet).rows[value.row]
        if value not in self._sheets.labels and (names := [at for at in row if at < value.column]):
            self.cells[value._replace(column=max(names))] = ""

    @functools.cached_property
    def _setting_titles(self) -> tuple[Grid, int, int, int]:
        if self._sheets.setting_titles:
            return self._sheets.setting_titles
        table, lang = self._rosters, _language(self._rosters)
        names, values = (self._new_column(table, title(key, lang)) for key in ("setting", "value"))
        return table.grid, table.header_row, names, values

    def part_merged_cells(self, book: Workbook) -> None:
        """A merged cell stays merged if all of it changes alike. Else each part gets a value."""
        for grid in self._sheets.grids:
            for block in grid.merged:
                first, *others = (Address(grid.title, *at) for at in itertools.product(*block))
                if not any(at in self.cells for at in (first, *others)):
                    continue
                if all(self.cells.get(at) == self.cells.get(first) for at in others):
                    for at in others:
                        del self.cells[at]
                    continue
                book.unmerge(grid.title, block)
                text = grid.rows.get(first.row, {}).get(first.column)
                if text:
                    for at in others:
                        self.cells.setdefault(at, _typed(str(text)))

    def held_prices(self, book: Workbook) -> dict[Address, Value]:
        """A formula that reads a changed cell would change the ruleset when it is next opened.

        So a price is held at its value, and anything else is refused.
        """
        prices, others = {}, set(self._sheets.cells.values())
        for table in (table for tables in self._sheets.tables.values() for table in tables):
            for row, (at, column) in itertools.product(table.about, table.header.items()):
                cell = Address(table.grid.title, row, at)
                if column.key == "points" and at in table.grid.rows[row]:
                    prices[cell] = table.grid.rows[row][at]
                else:
                    others.add(cell)
        held = {}
        for cell in book.dependents(self.cells, stop_at=prices.keys()):
            if cell in prices:
                held[cell] = _typed(prices[cell])
            elif cell in others:
                raise InputError(
                    f"{Grid(self._sheets.path, cell.sheet).place(cell.row, cell.column)}: its "
                    "formula reads a cell that would change, and so would change too; make it a "
                    "plain value, or write a file of another kind"
                )
        return held


def _columns(table: Table, level: int, key: str) -> list[Column]:
    """One, or two for a text in both languages."""
    return [c for c in table.layout.columns if c.key == key and level in c.levels]


def _rows(table: Table, record: Record, column: Column) -> list[int]:
    """The rows that give a record this value, or else the first that could."""
    held = [
        row
        for row in record.rows
        if [r for r in table.about[row] if r.level in column.levels][-1] is record
    ]
    if column not in record.cells:
        return held[:1]
    first = record.cells[column]
    given = [r for r in held if table.grid.rows[r].get(first.column, DASHES[0]) not in DASHES]
    return sorted({first.row, *given})


def _naming(table: Table) -> int:
    places = {c.key: at for at, c in reversed(table.header.items()) if c.levels == (0,)}
    return places[ID] if ID in places else places["name"]


def _new_row(grid: Grid) -> int:
    grid.height += 1
    return grid.height


def _language(table: Table) -> str:
    titles = table.grid.rows[table.header_row].values()
    return "ru" if sum(map(str.isascii, titles)) * 2 < len(titles) else "en"


def _typed(text: str) -> Value:
    return text if (value := number(text)) is None else value


def _setting_text(value: Any) -> Value:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return value if is_number else written(value, ANYTHING)
