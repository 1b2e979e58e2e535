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
from analyzer.ruleset.model.glossary import titles_among
from analyzer.ruleset.sheets.grid import Grid

_DELIMITERS = ",;\t|"


def read_csv(path: Path, text: str) -> Grid:
    text, grid = text.rstrip("\x1a"), Grid(path)
    delimiter = delimiter_of(text)
    if text.count(delimiter) + text.count("\n") > limits.VALUES:
        raise InputError(f"{path}: past the limit of {limits.VALUES:,} values")
    rows = list(csv_rows(text, delimiter, grid))
    for number, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells):
            grid.put(number, column, cell)
    if delimiter == ",":
        _mark_split_numbers(rows, grid)
    return grid


def delimiter_of(text: str) -> str:
    """The one that cuts some row into the most known titles."""
    if declared := re.match(r'"?sep=([^\w\n"])', text):
        return declared[1]

    def known(delimiter: str) -> int:
        rows = (line.split(delimiter) for line in text[:50_000].split("\n")[:300])
        return max(map(titles_among, rows), default=0)

    return max(_DELIMITERS, key=known)


def csv_rows(text: str, delimiter: str, grid: Grid) -> Iterator[list[str]]:
    def reader(lines: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    with contextlib.suppress(csv.Error):
        yield from list(reader(io.StringIO(text), strict=True))
        return
    # Stray quotes are forgiven, but for one that swallows the lines after it.
    number = 0
    try:
        for number, cells in enumerate(reader(io.StringIO(text + "\n"), strict=False), 1):
            for column in (n for n, cell in enumerate(cells) if "\n" in cell):
                raise InputError(f"{grid.place(number, column)}: its opening quote is not closed")
            yield cells
    except csv.Error:
        cause = "a cell is too long; is a quote not closed?"
        raise InputError(f"{grid.place(number + 1)}: {cause}") from None


def _mark_split_numbers(rows: list[list[str]], grid: Grid) -> None:
    """An unquoted `2,5` is two cells, and pushes the rest of its row under the wrong titles."""
    header = max(grid.rows, key=lambda n: n < 200 and titles_among(rows[n - 1]), default=0)
    widths = {number: len(rows[number - 1]) for number in grid.rows if number > header}
    if len(widths) > 2 and len(set(widths.values())) == 1:
        return  # every row ends in the same spare commas
    for number, width in widths.items():
        cells = rows[number - 1]
        if width > len(rows[header - 1]) and any(
            a.isdigit() and b[:1].isdigit() for a, b in itertools.pairwise(cells)
        ):
            grid.unreadable[number, min(grid.rows[number])] = (
                f"its row has {width} cells, and the header {len(rows[header - 1])}; "
                "a number or text that holds a comma needs quotes round it"
            )


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
    text = out.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
