"""A sheet as text in cells, whichever kind of file it came from."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from analyzer import limits
from analyzer.errors import InputError
from analyzer.ruleset.files import LINE_END
from analyzer.ruleset.model.numerals import numeral, plain_spaces

_DATE = "the spreadsheet has turned this into a date; format the cell as text, and type it again"
_FORMULA = (
    "a formula with no saved result; open the file in a spreadsheet and save it, or if this is "
    "text, put an apostrophe before it"
)
_MOST_RANGES = 30  # in one message

Value = str | float
Row = dict[int, str]  # the cells that hold something, by column from 0


class Address(NamedTuple):
    sheet: str
    row: int  # from 1
    column: int  # from 0


class Block(NamedTuple):
    """A rectangle of cells."""

    rows: range
    columns: range


@dataclass
class Grid:
    """The cells of one sheet. Readers fill it through the `put` methods."""

    path: Path
    title: str = ""  # a CSV file has none
    rows: dict[int, Row] = field(default_factory=dict)  # by number from 1
    # Why a cell cannot be read, by its row and column.
    unreadable: dict[tuple[int, int], str] = field(default_factory=dict)
    merged: list[Block] = field(default_factory=list)
    # The formulas whose saved results are from before an edit, by row and column.
    stale: set[tuple[int, int]] = field(default_factory=set)
    # These cover all that the file holds, though settings are later taken out of `rows`.
    taken_rows: set[int] = field(default_factory=set)  # those with any text or formula
    height: int = 0
    width: int = 0
    text_length: int = 0

    def mark_taken(self, row: int, column: int) -> None:
        """Notes that a cell is in use, so that an edit adds nothing over it."""
        self.taken_rows.add(row)
        self.height = max(self.height, row)
        self.width = max(self.width, column + 1)

    def put(self, row: int, column: int, text: str) -> None:
        self.text_length += len(text)  # in a workbook, one long text can fill any number of cells
        if self.text_length > limits.FILE_BYTES:
            limit = f"{limits.FILE_BYTES // 10**6} MB of text a sheet"
            raise InputError(f"{self.place(row, column)}: past the limit of {limit}")
        if text := plain_spaces(text).strip():
            self.rows.setdefault(row, {})[column] = text
            self.mark_taken(row, column)
            if len(self.rows) > limits.ROWS or column >= limits.COLUMNS:
                raise InputError(
                    f"{self.place(row, column)}: past the limit of "
                    f"{limits.ROWS:,} rows and {limits.COLUMNS} columns a sheet"
                )

    def put_value(self, row: int, column: int, value: object) -> None:
        """Puts a workbook's cell, which has a type, as text."""
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            self.unreadable[row, column] = _DATE
        elif isinstance(value, float):
            value = numeral(float(f"{value:.15g}"))  # as it is shown, with no noise from a formula
        self.put(row, column, LINE_END.sub("\n", str(value)))

    def put_error(self, row: int, column: int, error: str) -> None:
        self.unreadable[row, column] = f"it holds the error {error}"
        self.put(row, column, error)

    def put_bare_formula(self, row: int, column: int) -> None:
        """Puts a formula that has no saved result."""
        self.unreadable[row, column] = _FORMULA
        self.put(row, column, "=")

    def fill_merged(self) -> None:
        """Copies the text of each merged cell to all the cells that it covers."""
        for rows, columns in self.merged:
            text = self.text_at(rows[0], columns[0])
            if not text:
                continue
            cause = self.unreadable.get((rows[0], columns[0]))
            for row in rows:
                for column in range(columns.start, min(columns.stop, limits.COLUMNS)):
                    self.put(row, column, text)
                    if cause:
                        self.unreadable[row, column] = cause
        self.rows = {number: dict(sorted(row.items())) for number, row in sorted(self.rows.items())}

    def text_at(self, row: int, column: int) -> str:
        """A cell's text, which is empty if it holds nothing."""
        return self.rows.get(row, {}).get(column, "")

    def location(self) -> str:
        """How a message names the sheet."""
        if self.title:
            return f"{self.path}, sheet {self.title}"
        return str(self.path)

    def place(self, row: int, column: int | None = None) -> str:
        """How a message names a row, or a cell in it."""
        if column is None:
            return f"{self.location()}, row {row}"
        return f"{self.location()}, cell {address(row, column)}"


def address(row: int, column: int) -> str:
    """A cell's name, such as `B2`."""
    return f"{column_letters(column)}{row}"


def in_ranges(cells: Iterable[Address]) -> str:
    """Cells as a message lists them: `Units!B2:B4, Totals!A1`."""
    runs: list[list[Address]] = []  # each goes down one column
    for cell in sorted(cells, key=lambda cell: (cell.sheet, cell.column, cell.row)):
        above = cell._replace(row=cell.row - 1)
        if runs and runs[-1][-1] == above:
            runs[-1].append(cell)
        else:
            runs.append([cell])
    ranges = []
    for run in runs[:_MOST_RANGES]:
        first, last = run[0], run[-1]
        text = f"{first.sheet}!{address(first.row, first.column)}"
        if last != first:
            text += f":{address(last.row, last.column)}"
        ranges.append(text)
    if len(runs) > _MOST_RANGES:
        ranges.append("…")
    return ", ".join(ranges)


def column_letters(column: int) -> str:
    """`A` for column 0, and `AA` for column 26."""
    alphabets_before, index = divmod(column, 26)
    last_letter = chr(ord("A") + index)
    if alphabets_before == 0:
        return last_letter
    return column_letters(alphabets_before - 1) + last_letter
