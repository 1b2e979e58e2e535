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
    row: int
    column: int


class Block(NamedTuple):
    rows: range
    columns: range


@dataclass
class Grid:
    path: Path
    title: str = ""  # a CSV file has none
    rows: dict[int, Row] = field(default_factory=dict)  # by number from 1
    unreadable: dict[tuple[int, int], str] = field(default_factory=dict)  # and why
    height: int = 0  # of all that was put in it
    width: int = 0
    letters: int = 0
    merged: list[Block] = field(default_factory=list)
    taken_rows: set[int] = field(default_factory=set)  # all that held anything, or a formula
    stale: set[tuple[int, int]] = field(default_factory=set)  # results from before an edit

    def take(self, row: int, column: int) -> None:
        self.taken_rows.add(row)
        self.height, self.width = max(self.height, row), max(self.width, column + 1)

    def put(self, row: int, column: int, text: str) -> None:
        self.letters += len(text)  # in a workbook, one long text can fill any number of cells
        if self.letters > limits.FILE_BYTES:
            limit = f"{limits.FILE_BYTES // 10**6} MB of text a sheet"
            raise InputError(f"{self.place(row, column)}: past the limit of {limit}")
        if text := plain_spaces(text).strip():
            self.rows.setdefault(row, {})[column] = text
            self.take(row, column)
            if len(self.rows) > limits.ROWS or column >= limits.COLUMNS:
                raise InputError(
                    f"{self.place(row, column)}: past the limit of "
                    f"{limits.ROWS:,} rows and {limits.COLUMNS} columns a sheet"
                )

    def put_value(self, row: int, column: int, value: object) -> None:
        """A workbook's cell, which has a type."""
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            self.unreadable[row, column] = _DATE
        elif isinstance(value, float):
            value = numeral(float(f"{value:.15g}"))  # as it is shown, with no noise from a formula
        self.put(row, column, LINE_END.sub("\n", str(value)))

    def put_error(self, row: int, column: int, error: str) -> None:
        self.unreadable[row, column] = f"it holds the error {error}"
        self.put(row, column, error)

    def put_bare_formula(self, row: int, column: int) -> None:
        self.unreadable[row, column] = _FORMULA
        self.put(row, column, "=")

    def fill_merged(self) -> None:
        """A merged cell holds for all its rows and columns."""
        for rows, columns in self.merged:
            if text := self.rows.get(rows[0], {}).get(columns[0]):
                cause = self.unreadable.get((rows[0], columns[0]))
                for row in rows:
                    for column in range(columns.start, min(columns.stop, limits.COLUMNS)):
                        self.put(row, column, text)
                        self.unreadable |= {(row, column): cause} if cause else {}
        self.rows = {number: dict(sorted(row.items())) for number, row in sorted(self.rows.items())}

    def place(self, row: int, column: int | None = None) -> str:
        sheet = f"{self.path}, sheet {self.title}" if self.title else str(self.path)
        return f"{sheet}, row {row}" if column is None else f"{sheet}, cell {address(row, column)}"


def address(row: int, column: int) -> str:
    return f"{letters(column)}{row}"


def in_ranges(cells: Iterable[Address]) -> str:
    """For a message: `Units!B2:B4, Totals!A1`."""
    runs: list[tuple[Address, Address]] = []
    for at in sorted(cells, key=lambda at: (at.sheet, at.column, at.row)):
        if runs and runs[-1][1] == at._replace(row=at.row - 1):
            runs[-1] = runs[-1][0], at
        else:
            runs.append((at, at))
    words = []
    for first, last in runs[:_MOST_RANGES]:
        ends = dict.fromkeys(address(at.row, at.column) for at in (first, last))
        words.append(f"{first.sheet}!{':'.join(ends)}")
    return ", ".join(words if len(runs) <= _MOST_RANGES else [*words, "…"])


def letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)
