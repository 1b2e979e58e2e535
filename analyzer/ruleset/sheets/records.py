"""The rows of a table to rosters, with their models and weapons. What is in doubt is refused."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from analyzer.errors import InputError, shown
from analyzer.ruleset.model.glossary import NEEDED, identity
from analyzer.ruleset.model.schema import is_id
from analyzer.ruleset.model.tree import Node, slug
from analyzer.ruleset.sheets.cells import DASHES, read_cell
from analyzer.ruleset.sheets.grid import Grid, Row, address
from analyzer.ruleset.sheets.layout import ID, NUMBER, Column, Layout


@dataclass(frozen=True)
class Cell:
    node: Node
    text: str
    row: int
    column: int

    @property
    def address(self) -> str:
        return address(self.row, self.column)


Cells = dict[Column, Cell]


@dataclass(eq=False)
class Record:
    level: int
    row: int  # its first
    rows: list[int] = field(default_factory=list)
    cells: Cells = field(default_factory=dict)
    members: dict[int, list["Record"]] = field(default_factory=dict)  # by their level
    known: dict[tuple[Column, str], "Record"] = field(default_factory=dict)  # those, by name

    def given(self, key: str) -> Cell | None:
        return next((cell for column, cell in self.cells.items() if column.key == key), None)


class Table:
    """Rows are given to `add`, and then `entries` has the tree and `faults` what was wrong."""

    def __init__(
        self,
        grid: Grid,
        layout: Layout,
        header: dict[int, Column],
        header_row: int,
        exact_ids: bool,
    ) -> None:
        self.grid, self.layout, self.header, self._exact_ids = grid, layout, header, exact_ids
        self.header_row = header_row
        self.faults: list[str] = []
        self.records: dict[str, Record] = {}
        self.about: dict[int, list[Record]] = {}  # each row's roster, and its model and weapon
        self.last_row = header_row  # but for one of totals
        self.headings: dict[int, str] = {}  # by row
        self._top = Record(-1, 0)
        self._open: list[Record] = []  # the roster, and what in it the last row was about
        self._deepest = len(layout.levels) - 1

    def __len__(self) -> int:
        return len(self._top.members.get(0, ()))

    def add(self, number: int, row: Row) -> None:
        if self._is_merged_heading(row):
            self.headings[number], self._open = row[min(row)], []
            return
        cells = dict(self._cells(number, row))
        if not cells:
            return
        self._check_not_a_heading(cells)
        try:
            self._open = self._about(number, cells)
        except InputError as error:
            self.faults.append(str(error))
            return
        self.about[number] = self._open
        for record in self._open:
            record.rows.append(number)
        for column, cell in cells.items():
            holders = [record for record in self._open if record.level in column.levels]
            if holders:
                self._give(holders[-1], column, cell)
            elif column.key == "name":  # a dash in place of a weapon
                self._open[-1].members.setdefault(column.levels[0], [])

    def _is_merged_heading(self, row: Row) -> bool:
        """One text across the table, as a merged cell gives it."""
        texts = {row[index] for index in self.header if index in row}
        stats = [
            index for index in row if index in self.header and not self.header[index].identifies
        ]
        return len(texts) == 1 and len(stats) > 1 and not re.search(r"^\W*$|\d", texts.pop()[:2])

    def _check_not_a_heading(self, cells: Cells) -> None:
        """A faction alone in its row might be for the roster above, or for those below."""
        (column, cell), *others = cells.items()
        if not others and column.key == "faction" and cell.text not in DASHES:
            cause = "it stands alone in its row; put it in the row of each roster that it is for"
            self.faults.append(f"{cell.node.place}: {cause}")

    def _cells(self, number: int, row: Row) -> Iterator[tuple[Column, Cell]]:
        """Of two columns for one stat, a value beats a dash."""
        unit, seen = self.layout.shape.length_unit, set()
        for index, column in self.header.items():
            if index in row and not (column in seen and row[index] in DASHES):
                seen.add(column)
                text, place = row[index], self.grid.place(number, index)
                try:
                    node = read_cell(text, column.key, column.spec, unit, place)
                except InputError as error:
                    self.faults.append(str(error))
                else:
                    yield column, Cell(node, text, number, index)

    def _about(self, number: int, cells: Cells) -> list[Record]:
        """The roster that a row is about, and then its model and weapon, if it has those."""
        own = [
            {c: cell for c, cell in cells.items() if c.levels == (n,) and cell.text not in DASHES}
            for n in range(self._deepest + 1)
        ]
        path = [self._roster(number, own[0])]
        if not any(own[1:]) and any(column.key != ID for column in own[0]):
            restates_the_name = all(column.identifies for column in own[0])
            if not restates_the_name or path[0].row == number:
                return path  # the roster's own row
        for level in range(1, self._deepest + 1):
            named = any(column.identifies for column in own[level])
            if named or (own[level] and level == self._deepest):
                path.append(self._member(path[-1], level, number, own[level]))
            elif above := self._continued(path, level, number):
                path.append(above)
            elif own[level]:
                path.append(self._member(path[-1], level, number, {}))
        return path

    def _roster(self, number: int, own: Cells) -> Record:
        if any(column.identifies for column in own):
            return self._member(self._top, 0, number, own)
        if not self._open:
            noun = self.layout.levels[0].noun
            raise InputError(f"{self.grid.place(number)}: it names no {noun}, and none is above it")
        return self._open[0]

    def _continued(self, path: list[Record], level: int, number: int) -> Record | None:
        """A row that names no model is about the one above."""
        members = path[-1].members.get(level, [])
        if not members or (level == self._deepest and level > 1):
            return None
        above = next((record for record in self._open if record in members), None)
        if above is None and len(members) > 1:
            noun = self.layout.levels[level].noun
            cause = f"it is apart from the rest of its roster, so it must name its {noun}"
            raise InputError(f"{self.grid.place(number)}: {cause}")
        return above or members[0]

    def _member(self, holder: Record, level: int, number: int, own: Cells) -> Record:
        """The one that a row names: by its id or number if it has one, and else by its name."""
        names = [(c, identity(cell.node.value)) for c, cell in own.items() if c.identifies]
        names.sort(key=lambda name: (name[0].key == "name", name[0].language))
        record = holder.known.get(names[0]) if names else None
        if record is None:
            record = Record(level, number)
            holder.members.setdefault(level, []).append(record)
        elif level == self._deepest:
            cell, noun = own[names[0][0]], self.layout.levels[level].noun
            raise InputError(
                f"{cell.node.place}: the {noun} {shown(cell.text)} is already in row {record.row}; "
                "give this one another name, or remove its row"
            )
        holder.known.update(dict.fromkeys(names, record))
        return record

    def _give(self, record: Record, column: Column, cell: Cell) -> None:
        if column.spec.is_own_stat and cell.text in DASHES and cell.row != record.row:
            return  # it only fills the rest of a row that adds a weapon
        first = record.cells.setdefault(column, cell)
        had, new = first.node.plain(), cell.node.plain()
        if had == new or (column.identifies and identity(had) == identity(new)):
            return
        if cell.text in DASHES:  # as in the rest of a row that only adds a weapon
            return
        if isinstance(had, list) and isinstance(new, list):
            more = [item for item in cell.node.items if item.plain() not in had]
            joined = Node([*first.node.items, *more], first.node.place)
            record.cells[column] = Cell(joined, first.text, first.row, first.column)
            return
        noun = self.layout.levels[record.level].noun
        other = self.layout.levels[min(column.levels[-1], self._deepest)].noun
        self.faults.append(
            f"{cell.node.place}: {column.title('en')} is {shown(cell.text)} here, but "
            f"{shown(first.text)} in {first.address} for the same {noun}; if this row is another "
            f"{other}, give it its own {other if column.levels[-1] else 'id'} in the column "
            f"'{self.layout.naming(column.levels[-1]).title('en')}'"
        )

    def entries(self) -> dict[str, Node]:
        rosters = self._top.members.get(0, [])
        repeats = any(_repeats_a_stat(roster) for roster in rosters)
        entries = {}
        for roster in rosters:
            if self._is_heading(roster):
                self.headings[roster.row] = next(iter(roster.cells.values())).text
                continue
            self._share_out(roster, repeats)
            self._check_in_use(roster)
            name, node = self._identified(roster)
            if name in self.records:
                cause = f"its id would be {shown(name)}, as in row {self.records[name].row}"
                self.faults.append(f"{node.place}: {cause}; give it another")
                continue
            self.records[name], entries[name] = roster, node
        return entries

    def _is_heading(self, roster: Record) -> bool:
        """A name with nothing beside it or under it. An exported id alone is a roster."""
        if roster.members or not all(column.identifies for column in roster.cells):
            return False
        (column, cell), *others = roster.cells.items()
        if any(other.text != cell.text for _column, other in others):
            return False
        is_exported = self._exact_ids and column.key == ID and is_id(cell.text)
        return not (is_exported and cell.text == cell.text.lower())

    def _identified(self, roster: Record) -> tuple[str, Node]:
        node, given = self._node(roster), roster.given(ID)
        typed = str(given.node.value) if given and given.text not in DASHES else ""
        if is_id(typed) and (self._exact_ids or typed == typed.lower()):
            return typed, node
        if typed and "name" not in node.entries:
            node = node.with_child("name", Node(typed, node.place))
        name = slug(typed or node.get("name"))[:60]
        spare = (f"{self.layout.levels[0].noun}-{n}" for n in count(1))
        return name or next(n for n in spare if n not in self.records), node

    def _share_out(self, roster: Record, repeats: bool) -> None:
        """Stats on a roster's first model alone may be meant for all, as merged cells are saved."""
        first, *others = roster.members.get(1) or [roster]
        if not others or first.row != roster.row:
            return
        lone = [
            column
            for column, cell in first.cells.items()
            if 0 in column.levels
            and cell.text not in DASHES
            and cell.node.value not in (None, [])
            and not any(column in other.cells for other in others)
        ]
        needed = [column for column in lone if column.key in NEEDED]
        for column in lone:
            cell = first.cells[column]
            if column in needed:
                roster.cells[column] = first.cells.pop(column)
            elif (needed or not repeats) and cell.node.value:
                noun = self.layout.levels[1].noun
                self.faults.append(
                    f"{self.grid.place(others[0].row, cell.column)}: {column.title('en')} is empty "
                    f"under {shown(cell.text)} in {cell.address}, which may be meant for every "
                    f"{noun} or only the first; repeat it here, or give this {noun} its own"
                )

    def _check_in_use(self, roster: Record) -> None:
        """A roster's own weapons are for the models that have none."""
        models = roster.members.get(1, [])
        for level, spare in roster.members.items():
            unused = level > 1 and spare and models and all(level in m.members for m in models)
            if unused and not spare[0].given(NUMBER):
                model, thing = self.layout.levels[1].noun, self.layout.levels[level].noun
                self.faults.append(
                    f"{self.grid.place(spare[0].row)}: no {model} would get this {thing}, since "
                    f"those below have their own; name a {model} in this row too"
                )

    def _node(self, record: Record) -> Node:
        place = self.grid.place(record.row)
        entries: dict[str, Node] = {}
        for column in (column for column in self.layout.columns if column in record.cells):
            node = record.cells[column].node
            if column.key in (ID, NUMBER):
                continue
            if record.cells[column].text in DASHES and _is_left_to_models(record, column):
                continue
            if node.value is None and (column.language or not column.spec.may_be_null):
                continue
            if column.language:
                node = entries.get(column.key, Node({}, node.place)).with_child(
                    column.language, node
                )
            entries[column.key] = node
        entries = {key: _plain_text(node) for key, node in entries.items()}
        level = self.layout.levels[record.level]
        if record.level > 1 and self.layout.naming(record.level) not in self.header.values():
            entries.setdefault("name", Node(level.noun.capitalize(), place))
        for depth, members in sorted(record.members.items()):
            if members or depth > 1:
                entries[self.layout.levels[depth].key] = Node([*map(self._node, members)], place)
        self._check_dashes(record)
        return Node(entries, place)

    def _check_dashes(self, record: Record) -> None:
        for member in record.members.get(record.level + 1, []):
            for column, cell in member.cells.items():
                default = record.cells.get(column)
                is_dash = cell.text in DASHES and (
                    cell.node.value is None or column.spec.is_own_stat
                )
                if is_dash and default and default.node.value and default.text not in DASHES:
                    self.faults.append(
                        f"{cell.node.place}: a dash here may be none, or the roster's "
                        f"{shown(default.text)} in {default.address}; type the value, or clear it"
                    )


def _is_left_to_models(record: Record, column: Column) -> bool:
    models = record.members.get(1, []) if record.level == 0 and column.spec.is_own_stat else []
    return bool(models) and all(column in model.cells for model in models)


def _plain_text(node: Node) -> Node:
    return node.entries["en"] if node.entries.keys() == {"en"} else node


def _repeats_a_stat(roster: Record) -> bool:
    """Someone who types the same stat for two models does not mean "the same" by an empty cell."""
    stats = [
        (column, cell.text)
        for model in roster.members.get(1, [])
        for column, cell in model.cells.items()
        if 0 in column.levels
    ]
    return len(set(stats)) < len(stats)
