"""The rows of a table to rosters, with their models and weapons. What is in doubt is refused."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from analyzer.errors import InputError, shown
from analyzer.ruleset.glossary import NEEDED, identity
from analyzer.ruleset.schema import is_id
from analyzer.ruleset.sheets.cells import DASHES, read_cell
from analyzer.ruleset.sheets.grid import Grid, Row, address
from analyzer.ruleset.sheets.layout import ID, NUMBER, Column, Layout
from analyzer.ruleset.tree import Node, slug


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
        self.has_totals = False  # in its last row
        self._top = Record(-1, 0)
        self._open: list[Record] = []  # the roster, and what in it the last row was about
        self._deepest = len(layout.levels) - 1

    def __len__(self) -> int:
        return len(self._top.members.get(0, ()))

    def add(self, number: int, row: Row) -> None:
        cells = dict(self._cells(number, row))
        if not cells:
            return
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

    def _cells(self, number: int, row: Row) -> Iterator[tuple[Column, Cell]]:
        unit = self.layout.shape.length_unit
        for index, column in self.header.items():
            if index in row:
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
            self._share_out(roster, repeats)
            self._check_in_use(roster)
            name, node = self._identified(roster)
            if name in self.records:
                cause = f"its id would be {shown(name)}, as in row {self.records[name].row}"
                self.faults.append(f"{node.place}: {cause}; give it another")
                continue
            self.records[name], entries[name] = roster, node
        return entries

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
                    f"{noun} or only the first; repeat it here, or type a dash for none"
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
                if cell.node.value is None and default and default.node.value:
                    self.faults.append(
                        f"{cell.node.place}: a dash here may be none, or the roster's "
                        f"{shown(default.text)} in {default.address}; type the value, or clear it"
                    )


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
