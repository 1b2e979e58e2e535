"""Which cells change when the records of a spreadsheet's table do.

Here a `Column` is one of the layout, and an `index` is the place of a column in the sheet.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from analyzer.ruleset.model.editor.matching import matches
from analyzer.ruleset.model.glossary import title
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.overrides import ADDED_TO_MODELS
from analyzer.ruleset.model.tree import Node, is_same, slug
from analyzer.ruleset.sheets.cells import DASH, DASHES
from analyzer.ruleset.sheets.editor.plan import Plan
from analyzer.ruleset.sheets.grid import Address, Value
from analyzer.ruleset.sheets.layout import ID, Column, Layout
from analyzer.ruleset.sheets.records import Cell, Record, Table
from analyzer.ruleset.sheets.settings import SettingColumns
from analyzer.ruleset.sheets.writing import Line, cell_text, part_for, rows_of


class TableEditor:
    """Adds to a plan the changes to one table's cells."""

    def __init__(self, table: Table, layout: Layout, plan: Plan) -> None:
        """`layout` is that of the ruleset after the edits, which may have other stats."""
        self._table = table
        self._layout = layout
        self._plan = plan
        self._grid = table.grid
        self._width = table.grid.width  # with the columns that have been added
        self._id_column = layout.columns[0]
        english_titles = [text for text in table.titles.values() if text.isascii()]
        self._lang = "ru" if 2 * len(english_titles) < len(table.titles) else "en"
        # The level of each list of members, by its key, such as `models`.
        self._member_levels = {level.key: i for i, level in enumerate(layout.levels) if i > 0}
        # The first index of each column that the sheet has, by the column's identity.
        self._indices = {column.identity: i for i, column in reversed(table.header.items())}
        self._follow_changed_stats()

    def _follow_changed_stats(self) -> None:
        """Empties the column of a removed stat, and retitles one whose title has changed."""
        new_columns = {column.identity: column for column in self._layout.columns}
        for index, old in self._table.header.items():
            new = new_columns.get(old.identity)
            text = self._table.titles[index]
            if new is None:
                self._clear_cells(list(self._table.subjects), index)
            elif self._table.layout.column(text) is old and self._layout.column(text) is not new:
                self._put_title(index, new.title(self._lang))

    def add(self, id: str, record: Node, is_inherited: bool) -> None:
        """Adds a roster's rows at the foot of the table."""
        lines = self._lines(record)
        naming_cell = self._naming_cell(id, record, is_inherited, lines[0])
        for line in lines:
            self._fill(self._add_row_at_foot(), naming_cell | line)

    def _naming_cell(self, id: str, record: Node, is_inherited: bool, first_line: Line) -> Line:
        """The cell that says whose a new row is. A table gains no ids where a name is enough."""
        if self._id_column.identity in self._indices:
            return {self._id_column: id}
        name_columns = [
            column for column in self._columns(0, "name") if column.identity in self._indices
        ]
        if is_inherited:
            if not record.child("name"):
                return {name_columns[0]: id}
        elif slug(record.get("name")) == id and name_columns[0] in first_line:
            return {name_columns[0]: first_line[name_columns[0]]}
        return {self._id_column: id}

    def _lines(self, roster: Node) -> list[Line]:
        """A roster's rows as an export has them, with a null for each value that it removes."""
        lines = rows_of(self._layout, 0, roster.plain(), self._lang)
        for key, node in roster.entries.items():
            if node.value is None:
                for column in self._columns(0, key):
                    lines[0][column] = _null_text(column)
        return lines

    def remove(self, record: Record) -> None:
        """Empties a record's cells. Its rows stay, so that other rows' formulas are not moved."""
        parents = [
            subject for subject in self._table.subjects[record.row] if subject.level < record.level
        ]
        for index, column in self._table.header.items():
            if max(column.levels) < record.level:
                continue
            parents_rows = {
                parent.cells[column].row for parent in parents if column in parent.cells
            }
            self._clear_cells([row for row in record.rows if row not in parents_rows], index)

    def rewrite(self, id: str, roster: Record, new: Node) -> None:
        """Lays a roster's rows out as an export would, where they are."""
        lines = [{self._id_column: id} | line for line in self._lines(new)]
        rows = list(roster.rows)
        while len(rows) < len(lines):
            rows.append(self._plan.add_row_after(self._grid, rows[-1]))
        while len(lines) < len(rows):
            lines.append({})
        for row, line in zip(rows, lines, strict=True):
            columns = {self._index_of(column): column for column in line}
            for index in {*self._table.header, *columns}:
                column = columns.get(index)
                text = line[column] if column else ""
                if text != self._grid.text_at(row, index):
                    value = _as_cell(text, column) if column else ""
                    self._plan.put(self._address(row, index), value, is_asked=False)

    def update(self, id: str, roster: Record, old: Node, new: Node) -> None:
        """Changes only the cells that must. Not every layout can take that, so it is read back."""
        if not is_same(old.child("name"), new.child("name")) and not roster.cell_of(ID):
            self._put([roster.row], self._id_column, id)  # or the new name would give another id
        self._update(roster, roster, old, new, _naming_cells(roster))

    def _update(self, roster: Record, record: Record, old: Node, new: Node, names: Line) -> None:
        """Updates a roster, or a model or weapon of it.

        `names` are the cells that would say, in a row elsewhere, that it is about this record.
        """
        keys = old.entries | new.entries
        changed = [key for key in keys if not is_same(old.child(key), new.child(key))]
        if "name" in changed:
            names = self._renamed(names, record.level, new.get("name"))
        for key in changed:
            if key not in self._member_levels:
                continue
            level = self._member_levels[key]
            self._update_members(roster, record, level, old.items_of(key), new.items_of(key), names)
            has_no_weapons = level > 1 and key in new.entries and not new.items_of(key)
            if has_no_weapons:
                self._put([record.row], self._layout.naming_column(level), DASH)
        for key in changed:
            if key not in self._member_levels:
                for column in self._columns(record.level, key):
                    self._update_value(roster, record, column, old, new)

    def _renamed(self, names: Line, level: int, new_name: Any) -> Line:
        """The naming cells, with a new name for the record of one level."""
        outdated = {column.identity for column in self._columns(level, "name")}
        kept = {column: text for column, text in names.items() if column.identity not in outdated}
        return kept | rows_of(self._layout, level, {"name": new_name}, self._lang)[0]

    def _update_members(
        self,
        roster: Record,
        parent: Record,
        level: int,
        old: list[Node],
        new: list[Node],
        names: Line,
    ) -> None:
        """Removes, updates and adds a record's models or weapons."""
        members = parent.members.get(level, [])
        old_indices = matches(old, new)
        for i, member in enumerate(members):
            if i not in old_indices.values():
                self.remove(member)
        added_lines = []
        for i, item in enumerate(new):
            if i in old_indices:
                j = old_indices[i]
                self._update(roster, members[j], old[j], item, names | _naming_cells(members[j]))
            else:
                added_lines += rows_of(self._layout, level, item.plain(), self._lang)
        free_rows = self._rows_for_members(parent, level, are_first=not old_indices)
        for line in added_lines:
            row = next(free_rows)
            if row == parent.row:
                self._fill(row, line)
            else:
                self._fill(row, names | line)

    def _rows_for_members(self, parent: Record, level: int, are_first: bool) -> Iterator[int]:
        """Rows for a record's new members, without end. Each is added only when it is asked for."""
        are_weapons = level > 1
        models = parent.models if are_weapons else []
        # A first weapon shares its bearer's row, unless that row is a model's too.
        is_parents_row = self._table.subjects[parent.row][-1].level in (parent.level, level)
        starts_with_model = bool(models) and models[0].row == parent.row
        if are_first and are_weapons and is_parents_row and not starts_with_model:
            yield parent.row
        if not models and _naming_cells(parent):
            while True:
                yield self._add_row_at_foot()
        # At the foot, a row would be taken for a model's, or could not say whose it is.
        own_rows = parent.rows
        if models:
            own_rows = [row for row in own_rows if row < models[0].row]
        row = max(own_rows, default=parent.row)
        while True:
            row = self._plan.add_row_after(self._grid, row)
            yield row

    def _update_value(
        self, roster: Record, record: Record, column: Column, old: Node, new: Node
    ) -> None:
        """Changes one column's cells for a record, whose node goes from `old` to `new`."""
        value = part_for(column, new.get(column.key))
        is_null = column.key in new.entries and new.get(column.key) is None
        if value == part_for(column, old.get(column.key)) and not is_null:
            return
        is_shared_stat = 0 in column.levels and 1 in column.levels
        if is_shared_stat and record.level == 1 and roster.models[0].row == roster.row:
            self._spell_out(roster, record, column)
        rows = self._rows_giving(record, column)
        if not rows:
            self._put_on_models(roster, column, value, old, new)
        elif is_null:
            self._put(rows, column, _null_text(column))
        else:
            self._put(rows, column, self._text(value, column, record.level))

    def _put_on_models(
        self, roster: Record, column: Column, value: Any, old: Node, new: Node
    ) -> None:
        """Gives a roster's value to each of its models, since the roster has no row of its own."""
        new_models = new.items_of("models")
        for i, j in matches(old.items_of("models"), new_models).items():
            models_own = new_models[i].get(column.key)
            if column.key in ADDED_TO_MODELS:
                model_value = [*(value or []), *(models_own or [])]
            elif models_own is None:
                model_value = value
            else:
                continue
            rows = self._rows_giving(roster.models[j], column)
            self._put(rows, column, self._text(model_value, column, level=1))

    def _spell_out(self, roster: Record, model: Record, column: Column) -> None:
        """Writes a stat out for the other models, before it changes for one of them.

        The first model shares the roster's row, so a stat on it alone would be taken for all.
        """
        shared = _cell_in(roster, column)
        if shared is None:
            will_be_alone = model is roster.models[0] and not any(
                _cell_in(other, column) for other in roster.models
            )
            if not will_be_alone:
                return
            text = _null_text(column)
        else:
            text = self._grid.rows[shared.row][shared.column]
        index = self._index_of(column)
        for other in roster.models:
            has_it = _cell_in(other, column) or (shared and shared.row == other.row)
            at = self._address(other.row, index)
            if other is not model and not has_it and at not in self._plan.cells:
                self._plan.put(at, _as_cell(text, column), is_asked=False)

    def add_setting_columns(self) -> SettingColumns:
        names = self._add_column(title("setting", self._lang))
        values = self._add_column(title("value", self._lang))
        return SettingColumns(self._grid, names, values)

    def _columns(self, level: int, key: str) -> list[Column]:
        """The column of a level's field, or the two of a text in both languages."""
        return [
            column
            for column in self._layout.columns
            if column.key == key and level in column.levels
        ]

    def _rows_giving(self, record: Record, column: Column) -> list[int]:
        """The rows that give a record its value in a column, or else the first that could."""
        own_rows = []
        for row in record.rows:
            owners = [other for other in self._table.subjects[row] if other.level in column.levels]
            if owners[-1] is record:
                own_rows.append(row)
        cell = _cell_in(record, column)
        if cell is None:
            return own_rows[:1]
        filled = [
            row for row in own_rows if self._grid.text_at(row, cell.column) not in ("", *DASHES)
        ]
        return sorted({cell.row, *filled})

    def _text(self, value: Any, column: Column, level: int) -> str:
        if value is None:
            return ""
        return cell_text(value, column, self._lang, level)

    def _put(self, rows: Sequence[int], column: Column, text: str) -> None:
        """Writes a text in each row. Of several columns for one stat, it goes in those filled."""
        header = self._table.header
        twins = [index for index, other in header.items() if other.identity == column.identity]
        for row in rows:
            indices = [index for index in twins if self._grid.text_at(row, index)]
            if text and not indices:
                indices = [self._index_of(column)]
            for index in indices:
                self._plan.put(self._address(row, index), _as_cell(text, column))

    def _fill(self, row: int, line: Line) -> None:
        for column, text in line.items():
            self._put([row], column, text)

    def _clear_cells(self, rows: Sequence[int], index: int) -> None:
        for row in rows:
            if self._grid.text_at(row, index):
                self._plan.put(self._address(row, index), "")

    def _add_row_at_foot(self) -> int:
        return self._plan.add_row_at_foot(self._grid, self._table.last_row)

    def _address(self, row: int, index: int) -> Address:
        return Address(self._grid.title, row, index)

    def _index_of(self, column: Column) -> int:
        """A column's index in the sheet. The column is added if the sheet lacks it."""
        if column.identity not in self._indices:
            if column.identifies and column.levels == (0,):
                self._retitle_unit_column()
            self._indices[column.identity] = self._find_or_add_column(column)
        return self._indices[column.identity]

    def _find_or_add_column(self, column: Column) -> int:
        for index, text in self._table.titles.items():
            if self._layout.column(text) is column:  # a title that only the new layout knows
                return index
        return self._add_column(column.title(self._lang))

    def _retitle_unit_column(self) -> None:
        """Retitles `Unit`, which would name models beside a second column that names rosters."""
        for index, column in self._table.header.items():
            is_titled_unit = self._table.layout.column(self._table.titles[index]) is None
            if column.levels == (0,) and is_titled_unit:
                self._put_title(index, column.title(self._lang))

    def _add_column(self, text: str) -> int:
        """Adds a column with this title at the right of the sheet, and returns its index."""
        index = self._width
        self._width += 1
        self._put_title(index, text)
        return index

    def _put_title(self, index: int, text: str) -> None:
        self._plan.put(self._address(self._table.header_row, index), text)


def _naming_cells(record: Record) -> Line:
    """The text of each of a record's cells that gives its id, number or name."""
    return {column: cell.text for column, cell in record.cells.items() if column.identifies}


def _cell_in(record: Record, column: Column) -> Cell | None:
    """A record's cell in a column, which may be of the layout after the edits."""
    for old_column, cell in record.cells.items():
        if old_column.identity == column.identity:
            return cell
    return None


def _null_text(column: Column) -> str:
    """The text that takes an inherited value away. For a game's own stat, a dash is a value."""
    return "null" if column.spec.is_own_stat else DASH


def _as_cell(text: str, column: Column) -> Value:
    """What a cell stores for a text: a number if the column takes one, or else the text."""
    if column.spec.kind in ("number", "any"):
        value = number(text)
        if value is not None:
            return value
    return text
