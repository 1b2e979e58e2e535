"""Sorts the rows of a table into records: rosters, with their models and weapons.

What is in doubt is a fault. A table of another section, such as weapons, has one level of records,
which the code calls rosters all the same.
"""

import re
from dataclasses import dataclass, field

from analyzer.errors import InputError, shown
from analyzer.ruleset.model.glossary import normal_name
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.sheets.cells import DASHES, read_cell
from analyzer.ruleset.sheets.grid import Grid, Row, address
from analyzer.ruleset.sheets.layout import ID, Column, Layout


@dataclass(frozen=True)
class Cell:
    node: Node  # the value that its text was read as
    text: str
    row: int
    column: int

    @property
    def address(self) -> str:
        return address(self.row, self.column)


Cells = dict[Column, Cell]


@dataclass(eq=False)
class Record:
    """A roster, a model or a weapon, with the rows and cells that it is written in."""

    level: int
    row: int  # its first
    rows: list[int] = field(default_factory=list)  # all that are about it or its members
    cells: Cells = field(default_factory=dict)
    members: dict[int, list["Record"]] = field(default_factory=dict)  # by their level
    # The same members, by each column that names them and the `normal_name` in it.
    members_by_name: dict[tuple[Column, str], "Record"] = field(default_factory=dict)

    @property
    def models(self) -> list["Record"]:
        return self.members.get(1, [])

    def cell_of(self, key: str) -> Cell | None:
        for column, cell in self.cells.items():
            if column.key == key:
                return cell
        return None


class Table:
    """The records of one table. Rows are given to `add`, and `build_entries` then makes nodes."""

    def __init__(
        self,
        grid: Grid,
        layout: Layout,
        header: dict[int, Column],
        header_row: int,
        exact_ids: bool,
    ) -> None:
        self.grid = grid
        self.layout = layout
        self.header = header  # the known columns, by index
        self.header_row = header_row
        self.titles = grid.rows[header_row]  # the text of every title, by index
        self.exact_ids = exact_ids  # as in an export, where an id is never a name to make an id of
        self.last_row = header_row  # not counting a row of totals
        self.faults: list[str] = []
        self.headings: dict[int, str] = {}  # the text of each row that only heads others
        # The roster that each row is about, and then its model and weapon if it has those.
        self.subjects: dict[int, list[Record]] = {}
        self.records: dict[str, Record] = {}  # the rosters by id, once their entries are built
        self._root = Record(level=-1, row=0)  # its members are the rosters
        self._last_subjects: list[Record] = []
        self._deepest = len(layout.levels) - 1

    @property
    def rosters(self) -> list[Record]:
        return self._root.members.get(0, [])

    def add(self, line: int, row: Row) -> None:
        """Gives each cell of a row to the roster, model or weapon that it belongs to."""
        if self._is_merged_heading(row):
            self.headings[line] = row[min(row)]
            self._last_subjects = []
            return
        cells = self._read_cells(line, row)
        if not cells:
            return
        self._check_no_lone_faction(cells)
        try:
            subjects = self._find_subjects(line, cells)
        except InputError as error:
            self.faults.append(str(error))
            return
        self.subjects[line] = subjects
        self._last_subjects = subjects
        for record in subjects:
            record.rows.append(line)
        for column, cell in cells.items():
            owners = [record for record in subjects if record.level in column.levels]
            if owners:
                self._store(owners[-1], column, cell)
            elif column.key == "name":  # a dash in place of a weapon, which means an empty list
                subjects[-1].members.setdefault(column.levels[0], [])

    def _is_merged_heading(self, row: Row) -> bool:
        """Whether a row is one text across the table, as a merged cell gives it."""
        indices = [index for index in self.header if index in row]
        texts = {row[index] for index in indices}
        if len(texts) != 1:
            return False
        stats = [index for index in indices if not self.header[index].identifies]
        start = texts.pop()[:2]
        looks_like_a_stat = re.search(r"^\W*$|\d", start)  # such as a dash, 4 or d6
        return len(stats) > 1 and not looks_like_a_stat

    def _check_no_lone_faction(self, cells: Cells) -> None:
        """Refuses a faction alone in its row, which may be for the roster above or those below."""
        if len(cells) > 1:
            return
        ((column, cell),) = cells.items()
        if column.key == "faction" and cell.text not in DASHES:
            cause = "it stands alone in its row; put it in the row of each roster that it is for"
            self.faults.append(f"{cell.node.place}: {cause}")

    def _read_cells(self, line: int, row: Row) -> Cells:
        """A row's cells in the known columns. Of two columns for one stat, a value beats a dash."""
        unit = self.layout.shape.length_unit
        cells = {}
        seen = set()
        for index, column in self.header.items():
            text = row.get(index)
            if text is None or (column in seen and text in DASHES):
                continue
            seen.add(column)
            try:
                node = read_cell(text, column.key, column.spec, unit, self.grid.place(line, index))
            except InputError as error:
                self.faults.append(str(error))
            else:
                cells[column] = Cell(node, text, line, index)
        return cells

    def _find_subjects(self, line: int, cells: Cells) -> list[Record]:
        """The roster that a row is about, and then its model and weapon, if it has those."""
        # Only a value in a column that one level has to itself tells what the row is about.
        by_level: list[Cells] = [{} for _level in self.layout.levels]
        for column, cell in cells.items():
            if len(column.levels) == 1 and cell.text not in DASHES:
                by_level[column.levels[0]][column] = cell
        roster = self._find_roster(line, by_level[0])
        if _is_rosters_own_row(roster, line, by_level):
            return [roster]
        subjects = [roster]
        for level in range(1, self._deepest + 1):
            parent = subjects[-1]
            level_cells = by_level[level]
            is_named = any(column.identifies for column in level_cells)
            if is_named or (level_cells and level == self._deepest):
                subjects.append(self._find_or_add_member(parent, level, line, level_cells))
            elif continued := self._continued_member(parent, level, line):
                subjects.append(continued)
            elif level_cells:
                subjects.append(self._find_or_add_member(parent, level, line, {}))
        return subjects

    def _find_roster(self, line: int, cells: Cells) -> Record:
        """The roster that a row names, or else that of the row above."""
        if any(column.identifies for column in cells):
            return self._find_or_add_member(self._root, 0, line, cells)
        if not self._last_subjects:
            noun = self.layout.levels[0].noun
            raise InputError(f"{self.grid.place(line)}: it names no {noun}, and none is above it")
        return self._last_subjects[0]

    def _continued_member(self, parent: Record, level: int, line: int) -> Record | None:
        """The model that a row is about if it names none: the one above, or the only one."""
        members = parent.members.get(level, [])
        is_weapon = level == self._deepest and level > 1  # which has only one row
        if not members or is_weapon:
            return None
        for record in self._last_subjects:
            if record in members:
                return record
        if len(members) > 1:
            noun = self.layout.levels[level].noun
            cause = f"it is apart from the rest of its roster, so it must name its {noun}"
            raise InputError(f"{self.grid.place(line)}: {cause}")
        return members[0]

    def _find_or_add_member(self, parent: Record, level: int, line: int, cells: Cells) -> Record:
        """The member that a row names: by its id or number if it has one, and else by its name."""
        columns = [column for column in cells if column.identifies]
        columns.sort(key=lambda column: (column.key == "name", column.language))
        names = [(column, normal_name(cells[column].node.value)) for column in columns]
        record = parent.members_by_name.get(names[0]) if names else None
        if record is None:
            record = Record(level, line)
            parent.members.setdefault(level, []).append(record)
        elif level == self._deepest:
            cell = cells[columns[0]]
            noun = self.layout.levels[level].noun
            raise InputError(
                f"{cell.node.place}: the {noun} {shown(cell.text)} is already in row {record.row}; "
                "give this one another name, or remove its row"
            )
        for name in names:
            parent.members_by_name[name] = record
        return record

    def _store(self, record: Record, column: Column, cell: Cell) -> None:
        """Gives a cell to a record. A later row may only repeat a value, or add to a list."""
        is_dash = cell.text in DASHES  # which may only fill the rest of a row that adds a weapon
        if is_dash and column.spec.is_own_stat and cell.row != record.row:
            return
        first = record.cells.get(column)
        if first is None:
            record.cells[column] = cell
            return
        old = first.node.plain()
        new = cell.node.plain()
        if is_dash or old == new or (column.identifies and normal_name(old) == normal_name(new)):
            return
        if isinstance(old, list) and isinstance(new, list):
            added = [item for item in cell.node.items if item.plain() not in old]
            joined = Node([*first.node.items, *added], first.node.place)
            record.cells[column] = Cell(joined, first.text, first.row, first.column)
        else:
            self.faults.append(self._contradiction(record, column, first, cell))

    def _contradiction(self, record: Record, column: Column, first: Cell, second: Cell) -> str:
        """The message for two cells that give one record different values."""
        level = column.levels[-1]
        noun = self.layout.levels[record.level].noun
        other = self.layout.levels[level].noun
        identifier = "id" if level == 0 else other
        return (
            f"{second.node.place}: {column.title('en')} is {shown(second.text)} here, but "
            f"{shown(first.text)} in {first.address} for the same {noun}; if this row is another "
            f"{other}, give it its own {identifier} in the column "
            f"'{self.layout.naming_column(level).title('en')}'"
        )


def _is_rosters_own_row(roster: Record, line: int, by_level: list[Cells]) -> bool:
    """Whether a row is about a roster alone, so that a shared stat in it is for all its models.

    A row that only repeats the roster's id or name goes on with the model above instead.
    """
    roster_cells, *deeper_cells = by_level
    if any(deeper_cells) or all(column.key == ID for column in roster_cells):
        return False
    return roster.row == line or not all(column.identifies for column in roster_cells)
