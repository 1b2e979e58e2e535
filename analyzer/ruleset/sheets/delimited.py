"""CSV files, with whatever a spreadsheet put between the cells."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from analyzer import limits
from analyzer.errors import InputError
from analyzer.ruleset.model.glossary import count_titles
from analyzer.ruleset.sheets.grid import Grid

_DELIMITERS = ",;\t|"
_DOS_END_OF_FILE = "\x1a"
# The delimiter is worked out from this much of the start of a file.
_SAMPLE_LENGTH = 50_000
_SAMPLE_LINES = 300
_HEADER_BEFORE_ROW = 200


def read_csv(path: Path, text: str) -> Grid:
    text = text.rstrip(_DOS_END_OF_FILE)
    grid = Grid(path)
    delimiter = delimiter_of(text)
    if text.count(delimiter) + text.count("\n") > limits.VALUES:
        raise InputError(f"{path}: past the limit of {limits.VALUES:,} values")
    rows = _parse_rows(text, delimiter, grid)
    for number, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells):
            grid.put(number, column, cell)
    if delimiter == ",":
        _mark_split_numbers(rows, grid)
    return grid


def delimiter_of(text: str) -> str:
    """The delimiter that a file declares; or else the one that cuts a row into the most titles."""
    if declared := re.match(r'"?sep=([^\w\n"])', text):
        return declared[1]
    lines = text[:_SAMPLE_LENGTH].split("\n")[:_SAMPLE_LINES]

    def most_titles(delimiter: str) -> int:
        return max(count_titles(line.split(delimiter)) for line in lines)

    return max(_DELIMITERS, key=most_titles)


def _parse_rows(text: str, delimiter: str, grid: Grid) -> list[list[str]]:
    """The cells of each row. `grid` only names places in messages."""

    def reader(text: str, strict: bool) -> Iterator[list[str]]:
        lines = io.StringIO(text)
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    with contextlib.suppress(csv.Error):
        return list(reader(text, strict=True))
    # Stray quotes are forgiven, but for one that swallows the lines after it.
    rows: list[list[str]] = []
    try:
        for number, cells in enumerate(reader(text + "\n", strict=False), 1):
            for column, cell in enumerate(cells):
                if "\n" in cell:
                    place = grid.place(number, column)
                    raise InputError(f"{place}: its opening quote is not closed")
            rows.append(cells)
    except csv.Error:
        cause = "a cell is too long; is a quote not closed?"
        raise InputError(f"{grid.place(len(rows) + 1)}: {cause}") from None
    return rows


def _mark_split_numbers(rows: list[list[str]], grid: Grid) -> None:
    """Marks as unreadable each row in which an unquoted `2,5` seems to have become two cells.

    That pushes the rest of the row under the wrong titles.
    """

    def titles_in(number: int) -> int:
        if number >= _HEADER_BEFORE_ROW:
            return 0
        return count_titles(rows[number - 1])

    header = max(grid.rows, key=titles_in, default=0)
    widths = {number: len(rows[number - 1]) for number in grid.rows if number > header}
    if len(widths) > 2 and len(set(widths.values())) == 1:
        return  # every row ends in the same spare commas
    for number, width in widths.items():
        header_width = len(rows[header - 1])
        if width > header_width and _has_split_number(rows[number - 1]):
            first_column = min(grid.rows[number])
            grid.unreadable[number, first_column] = (
                f"its row has {width} cells, and the header {header_width}; "
                "a number or text that holds a comma needs quotes round it"
            )


def _has_split_number(cells: list[str]) -> bool:
    return any(left.isdigit() and right[:1].isdigit() for left, right in itertools.pairwise(cells))


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str) -> bytes:
    """The content of a CSV file with these rows."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
    text = out.getvalue()
    if text.isascii():
        return text.encode("ascii")
    return text.encode("utf-8-sig")  # Excel takes a file for UTF-8 only after a byte-order mark
