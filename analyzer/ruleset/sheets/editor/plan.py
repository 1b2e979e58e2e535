"""The cells that are to change in a spreadsheet, and the rows that it is to gain."""

import itertools
from collections import defaultdict
from typing import NamedTuple

from analyzer.ruleset.sheets.grid import Address, Grid, Value


class Insertion(NamedTuple):
    sheet: str
    before: int  # the row that moves down, with all below it
    rows: int


class Plan:
    """A new row has a negative number, until `settled` gives it its place."""

    def __init__(self) -> None:
        self.cells: dict[Address, Value] = {}
        self.asked: set[Address] = set()  # those whose own values the user changed
        self._new_rows: dict[tuple[str, int], list[int]] = defaultdict(list)  # by the row above
        self._grids: dict[str, Grid] = {}
        self._numbers = itertools.count(-1, -1)

    def put(self, at: Address, value: Value, is_asked: bool = True) -> None:
        self.cells[at] = value
        if is_asked:
            self.asked.add(at)

    def row_after(self, grid: Grid, row: int) -> int:
        """Straight after it."""
        group = self._group(grid, row)
        group.insert(group.index(row) + 1 if row < 0 else 0, new := next(self._numbers))
        return new

    def row_at_foot(self, grid: Grid, last: int) -> int:
        """After the last row of something, and after the rows that it has gained there already."""
        self._group(grid, last).append(new := next(self._numbers))
        return new

    def _group(self, grid: Grid, row: int) -> list[int]:
        self._grids[grid.title] = grid
        if row < 0:
            return next(group for group in self._new_rows.values() if row in group)
        above = max((taken for taken in grid.taken_rows if taken <= row), default=0)
        return self._new_rows[grid.title, above]

    def insertions(self) -> list[Insertion]:
        """From the bottom up. Empty rows are used first, so that most files need none."""
        found = []
        for (sheet, above), group in sorted(self._new_rows.items(), reverse=True):
            below = min((row for row in self._grids[sheet].taken_rows if row > above), default=0)
            if below and above + len(group) >= below:
                found.append(Insertion(sheet, below, above + len(group) + 1 - below))
        return found

    def settled(self) -> dict[Address, Value]:
        """The cells, at the addresses that they have after the insertions."""
        insertions = self.insertions()

        def moved(sheet: str, row: int) -> int:
            return row + sum(i.rows for i in insertions if i.sheet == sheet and i.before <= row)

        new_rows = {
            row: moved(sheet, above) + n
            for (sheet, above), group in self._new_rows.items()
            for n, row in enumerate(group, 1)
        }
        return {
            at._replace(row=new_rows.get(at.row) or moved(at.sheet, at.row)): value
            for at, value in self.cells.items()
        }
