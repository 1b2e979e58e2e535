"""Which cells change when the records of a spreadsheet's table do."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from analyzer.ruleset.model.editor.matching import matches
from analyzer.ruleset.model.glossary import title
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.overrides import ADDED_TO_MODELS
from analyzer.ruleset.model.tree import Node, is_same, slug
from analyzer.ruleset.sheets.cells import DASHES
from analyzer.ruleset.sheets.editor.plan import Plan
from analyzer.ruleset.sheets.grid import Address, Value
from analyzer.ruleset.sheets.layout import ID, Column, Layout
from analyzer.ruleset.sheets.reading import SettingColumns
from analyzer.ruleset.sheets.records import Record, Table
from analyzer.ruleset.sheets.tabling import Line, cell_text, rows_of

_NO_ITEMS = Node([], "")


class TableEditor:
    def __init__(self, table: Table, layout: Layout, plan: Plan) -> None:
        """`layout` is that of the ruleset after the edits, which may have other stats."""
        self._table, self._layout, self._plan, self._grid = table, layout, plan, table.grid
        self._titles = table.grid.rows[table.header_row]
        is_russian = 2 * sum(map(str.isascii, self._titles.values())) < len(self._titles)
        self._lang = "ru" if is_russian else "en"
        self._width = table.grid.width
        self._depths = {level.key: n for n, level in enumerate(layout.levels) if n}
        self._places = {column.identity: at for at, column in reversed(table.header.items())}
        self._follow_the_stats()

    def _follow_the_stats(self) -> None:
        """The column of a removed stat is emptied, and one whose title has changed is retitled."""
        columns = {column.identity: column for column in self._layout.columns}
        for at, old in self._table.header.items():
            new = columns.get(old.identity)
            if new is None:
                self._clear_cells(list(self._table.about), at)
            elif self._table.layout.column(self._titles[at]) is old:
                if self._layout.column(self._titles[at]) is not new:
                    self._plan.put(self._at(self._table.header_row, at), new.title(self._lang))

    def add(self, id: str, record: Node, is_inherited: bool) -> None:
        """A table with no ids gains none where a name is enough."""
        naming, lines = self._layout.columns[0], self._lines(record)
        if naming.identity not in self._places:
            names = [c for c in self._columns(0, "name") if c.identity in self._places]
            if is_inherited and not record.child("name"):
                naming = names[0]
            elif not is_inherited and slug(record.get("name")) == id and names[0] in lines[0]:
                naming, id = names[0], lines[0][names[0]]
        for line in lines:
            self._fill(self._row_at_foot(), {naming: id} | line)

    def _lines(self, record: Node) -> list[Line]:
        lines = rows_of(self._layout, 0, record.plain(), self._lang)
        for key in (key for key, node in record.entries.items() if node.value is None):
            lines[0] |= {column: _null(column) for column in self._columns(0, key)}
        return lines

    def remove(self, record: Record) -> None:
        """Its rows stay, empty, so that the formulas in other rows still point where they did."""
        holders = [r for r in self._table.about[record.row] if r.level < record.level]
        for at, column in self._table.header.items():
            theirs = {holder.cells[column].row for holder in holders if column in holder.cells}
            rows = [row for row in record.rows if row not in theirs]
            if max(column.levels) >= record.level:
                self._clear_cells(rows, at)

    def rewrite(self, id: str, record: Record, new: Node) -> None:
        """Lay its rows out as an export would, where they are."""
        lines, rows = self._lines(new), list(record.rows)
        while len(rows) < len(lines):
            rows.append(self._plan.row_after(self._grid, rows[-1]))
        for row, line in itertools.zip_longest(rows, lines):
            named = {} if line is None else {self._layout.columns[0]: id} | line
            wanted = {self._place_of(column): (column, text) for column, text in named.items()}
            for at in {*self._table.header, *wanted}:
                column, text = wanted.get(at, (None, ""))
                if text != self._grid.rows.get(row, {}).get(at, ""):
                    value = _as_cell(text, column) if column else ""
                    self._plan.put(self._at(row, at), value, is_asked=False)

    def update(self, id: str, record: Record, old: Node, new: Node) -> None:
        """Change only the cells that must. Not every layout can take that, so it is read back."""
        if not is_same(old.child("name"), new.child("name")) and not record.given(ID):
            self._put([record.row], self._layout.columns[0], id)  # or the name would give another
        self._update(record, record, old, new, self._names(record))

    def _update(self, roster: Record, record: Record, old: Node, new: Node, names: Line) -> None:
        """`names` are the cells that would say, in a row elsewhere, which record it is about."""
        changed = [k for k in old.entries | new.entries if not is_same(old.child(k), new.child(k))]
        if "name" in changed:
            renamed = rows_of(self._layout, record.level, {"name": new.get("name")}, self._lang)[0]
            stale = {column.identity for column in self._columns(record.level, "name")}
            names = {c: text for c, text in names.items() if c.identity not in stale} | renamed
        for key in (key for key in changed if key in self._depths):
            before, after = (node.child(key) or _NO_ITEMS for node in (old, new))
            self._update_members(roster, record, self._depths[key], before, after, names)
            if not after.items and new.child(key) and self._depths[key] > 1:
                self._put([record.row], self._layout.naming(self._depths[key]), DASHES[0])
        for key in (key for key in changed if key not in self._depths):
            for column in self._columns(record.level, key):
                self._update_value(roster, record, column, old, new)

    def _update_members(
        self, roster: Record, holder: Record, depth: int, old: Node, new: Node, names: Line
    ) -> None:
        members, was = holder.members.get(depth, []), matches(old.items, new.items)
        for gone in set(range(len(members))) - set(was.values()):
            self.remove(members[gone])
        for n, item in enumerate(new.items):
            if n in was:
                member = members[was[n]]
                own_names = names | self._names(member)
                self._update(roster, member, old.items[was[n]], item, own_names)
        added = [item for n, item in enumerate(new.items) if n not in was]
        lines = [
            line for i in added for line in rows_of(self._layout, depth, i.plain(), self._lang)
        ]
        rows = self._rows_for(holder, depth, is_first=not was)
        for line, row in zip(lines, rows, strict=False):
            self._fill(row, line if row == holder.row else names | line)

    def _rows_for(self, holder: Record, depth: int, is_first: bool) -> Iterator[int]:
        """For new members. A first weapon shares its bearer's row."""
        models = holder.members.get(1, []) if depth > 1 else []
        has_own_row = self._table.about[holder.row][-1].level in (holder.level, depth)
        if is_first and depth > 1 and has_own_row and not (models and models[0].row == holder.row):
            yield holder.row
        # At the foot, a row would be taken for a model's, or could not say whose it is.
        if models or not self._names(holder):
            own = [row for row in holder.rows if not models or row < models[0].row]
            row = max(own, default=holder.row)
            while True:
                yield (row := self._plan.row_after(self._grid, row))
        while True:
            yield self._row_at_foot()

    def _update_value(
        self, roster: Record, record: Record, column: Column, old: Node, new: Node
    ) -> None:
        before, value = (_part(node.get(column.key), column) for node in (old, new))
        is_null = column.key in new.entries and new.get(column.key) is None
        if before == value and not is_null:
            return
        models = roster.members.get(1, [])
        if {0, 1} <= {*column.levels} and record.level == 1 and models[0].row == roster.row:
            self._spell_out(roster, record, column)
        if rows := self._rows(record, column):
            text = _null(column) if is_null else self._text(value, column, record.level)
            self._put(rows, column, text)
            return
        # The roster has no row of its own, so each of its models gets the value.
        old_models, new_models = ((node.child("models") or _NO_ITEMS).items for node in (old, new))
        for n, k in matches(old_models, new_models).items():
            own = new_models[n].get(column.key)
            if column.key in ADDED_TO_MODELS:
                own = [*(value or []), *(own or [])]
            text = self._text(value if own is None else own, column, 1)
            if own is None or column.key in ADDED_TO_MODELS:
                self._put(self._rows(models[k], column), column, text)

    def _spell_out(self, roster: Record, model: Record, column: Column) -> None:
        """A stat on the first model alone would be taken for all, so the others need theirs."""
        models, shared = roster.members[1], _cell_of(roster, column)
        has_any = any(_cell_of(each, column) for each in models)
        if shared is None and (model is not models[0] or has_any):
            return
        for other in models:
            has_it = _cell_of(other, column) or (shared and shared[0] == other.row)
            at = self._at(other.row, self._place_of(column))
            if other is not model and not has_it and at not in self._plan.cells:
                text = self._grid.rows[shared[0]][shared[1]] if shared else _null(column)
                self._plan.put(at, _as_cell(text, column), is_asked=False)

    def new_setting_columns(self) -> SettingColumns:
        names, values = (self._new_column(title(key, self._lang)) for key in ("setting", "value"))
        return SettingColumns(self._grid, names, values)

    def _names(self, record: Record) -> Line:
        return {column: cell.text for column, cell in record.cells.items() if column.identifies}

    def _columns(self, level: int, key: str) -> list[Column]:
        """One, or two for a text in both languages."""
        return [c for c in self._layout.columns if c.key == key and level in c.levels]

    def _rows(self, record: Record, column: Column) -> list[int]:
        """The rows that give a record this value, or else the first that could."""
        held = [
            row
            for row in record.rows
            if [r for r in self._table.about[row] if r.level in column.levels][-1] is record
        ]
        if (first := _cell_of(record, column)) is None:
            return held[:1]
        given = [r for r in held if self._grid.rows[r].get(first[1], DASHES[0]) not in DASHES]
        return sorted({first[0], *given})

    def _text(self, value: Any, column: Column, level: int) -> str:
        return "" if value is None else cell_text(value, column, self._lang, level)

    def _put(self, rows: Sequence[int], column: Column, text: str) -> None:
        twins = [at for at, c in self._table.header.items() if c.identity == column.identity]
        for row in rows:
            filled = [at for at in twins if at in self._grid.rows.get(row, {})]
            for at in filled or ([self._place_of(column)] if text else []):
                self._plan.put(self._at(row, at), _as_cell(text, column))

    def _fill(self, row: int, line: Line) -> None:
        for column, text in line.items():
            self._put([row], column, text)

    def _clear_cells(self, rows: Sequence[int], at: int) -> None:
        for row in rows:
            if at in self._grid.rows[row]:
                self._plan.put(self._at(row, at), "")

    def _row_at_foot(self) -> int:
        return self._plan.row_at_foot(self._grid, self._table.last_row)

    def _at(self, row: int, column: int) -> Address:
        return Address(self._grid.title, row, column)

    def _place_of(self, column: Column) -> int:
        if column.identity not in self._places:
            titled = (
                at for at, text in self._titles.items() if self._layout.column(text) is column
            )
            at = next(titled, None)
            if column.identifies and column.levels == (0,):
                self._retitle_unit()
            new = self._new_column(column.title(self._lang)) if at is None else at
            self._places[column.identity] = new
        return self._places[column.identity]

    def _retitle_unit(self) -> None:
        """Beside a second column that names rosters, `Unit` would be taken to name models."""
        for at, column in self._table.header.items():
            if column.levels == (0,) and self._table.layout.column(self._titles[at]) is None:
                self._plan.put(self._at(self._table.header_row, at), column.title(self._lang))

    def _new_column(self, heading: str) -> int:
        self._width += 1
        self._plan.put(self._at(self._table.header_row, self._width - 1), heading)
        return self._width - 1


def _cell_of(record: Record, column: Column) -> tuple[int, int] | None:
    """The row and the column in which a record has its value."""
    cells = (cell for own, cell in record.cells.items() if own.identity == column.identity)
    return next(((cell.row, cell.column) for cell in cells), None)


def _part(value: Any, column: Column) -> Any:
    if not column.language:
        return value
    return (value if isinstance(value, dict) else {"en": value}).get(column.language)


def _null(column: Column) -> str:
    """What takes an inherited value away. For a game's own stat, a dash would be a value."""
    return "null" if column.spec.is_own_stat else DASHES[0]


def _as_cell(text: str, column: Column) -> Value:
    value = number(text) if column.spec.kind in ("number", "any") else None
    return text if value is None else value
