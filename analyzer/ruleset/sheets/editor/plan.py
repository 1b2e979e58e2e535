"""The cells that are to change in a spreadsheet, and the rows that it is to gain."""

import itertools
from collections import defaultdict
from typing import NamedTuple

from analyzer.ruleset.sheets.grid import Address, Grid, Value


class Insertion(NamedTuple):
    """Empty rows to insert in a sheet."""

    sheet: str
    before: int  # the row that moves down, with all below it
    rows: int  # how many


class Plan:
    """The changes to a spreadsheet, collected before any is made.

    Existing rows keep their present numbers here. A new row has a negative number, until
    `final_cells` gives every row its place.
    """

    def __init__(self) -> None:
        self.cells: dict[Address, Value] = {}
        # The cells whose own values the user changed. Only these may lose a formula.
        self.asked: set[Address] = set()
        # Each run of new rows, in order, by its sheet and the last row in use above it.
        self._new_rows: dict[tuple[str, int], list[int]] = defaultdict(list)
        self._grids: dict[str, Grid] = {}
        self._new_numbers = itertools.count(-1, -1)

    def put(self, at: Address, value: Value, is_asked: bool = True) -> None:
        self.cells[at] = value
        if is_asked:
            self.asked.add(at)

    def add_row_after(self, grid: Grid, row: int) -> int:
        """Adds a row straight after an existing or a new one, and returns its number."""
        run = self._run_at(grid, row)
        new_row = next(self._new_numbers)
        if row in run:
            run.insert(run.index(row) + 1, new_row)
        else:
            run.insert(0, new_row)
        return new_row

    def add_row_at_foot(self, grid: Grid, last_row: int) -> int:
        """Adds a row after a table's last and any already added there, and returns its number."""
        new_row = next(self._new_numbers)
        self._run_at(grid, last_row).append(new_row)
        return new_row

    def _run_at(self, grid: Grid, row: int) -> list[int]:
        """The run of new rows that a new row is in, or that follows an existing row."""
        self._grids[grid.title] = grid
        if row < 0:
            return next(run for run in self._new_rows.values() if row in run)
        above = max((taken for taken in grid.taken_rows if taken <= row), default=0)
        return self._new_rows[grid.title, above]

    def insertions(self) -> list[Insertion]:
        """The rows to insert, from the bottom up. Empty rows are used first, so few are needed."""
        insertions = []
        for (sheet, above), run in sorted(self._new_rows.items(), reverse=True):
            rows_below = [row for row in self._grids[sheet].taken_rows if row > above]
            if not rows_below:
                continue
            below = min(rows_below)
            empty_rows = below - above - 1
            if len(run) > empty_rows:
                insertions.append(Insertion(sheet, below, len(run) - empty_rows))
        return insertions

    def final_cells(self) -> dict[Address, Value]:
        """The cells to write, at the addresses that they have after the insertions."""
        insertions = self.insertions()

        def shifted(sheet: str, row: int) -> int:
            return row + sum(
                insertion.rows
                for insertion in insertions
                if insertion.sheet == sheet and insertion.before <= row
            )

        new_row_places = {}
        for (sheet, above), run in self._new_rows.items():
            for offset, row in enumerate(run, 1):
                new_row_places[row] = shifted(sheet, above) + offset
        cells = {}
        for at, value in self.cells.items():
            row = new_row_places[at.row] if at.row < 0 else shifted(at.sheet, at.row)
            cells[at._replace(row=row)] = value
        return cells
