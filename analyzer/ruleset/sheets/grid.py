"""A sheet as text in cells, whichever kind of file it came from."""

from dataclasses import dataclass, field
from pathlib import Path

from analyzer import limits
from analyzer.errors import InputError
from analyzer.ruleset.typed import plain_spaces

Row = dict[int, str]  # the cells that hold something, by column from 0


@dataclass
class Grid:
    path: Path
    title: str = ""  # a CSV file has none
    rows: dict[int, Row] = field(default_factory=dict)  # by number from 1
    unreadable: dict[tuple[int, int], str] = field(default_factory=dict)  # and why
    height: int = 0  # of all that was put in it
    width: int = 0
    letters: int = 0
    has_formulas: bool = False

    def put(self, row: int, column: int, text: str) -> None:
        self.letters += len(text)  # in a workbook, one long text can fill any number of cells
        if self.letters > limits.FILE_BYTES:
            limit = f"{limits.FILE_BYTES // 10**6} MB of text a sheet"
            raise InputError(f"{self.place(row, column)}: past the limit of {limit}")
        if text := plain_spaces(text).strip():
            self.rows.setdefault(row, {})[column] = text
            self.height, self.width = max(self.height, row), max(self.width, column + 1)
            if len(self.rows) > limits.ROWS or column >= limits.COLUMNS:
                raise InputError(
                    f"{self.place(row, column)}: past the limit of "
                    f"{limits.ROWS:,} rows and {limits.COLUMNS} columns a sheet"
                )

    def place(self, row: int, column: int | None = None) -> str:
        sheet = f"{self.path}, sheet {self.title}" if self.title else str(self.path)
        return f"{sheet}, row {row}" if column is None else f"{sheet}, cell {address(row, column)}"


def address(row: int, column: int) -> str:
    return f"{letters(column)}{row}"


def letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)
