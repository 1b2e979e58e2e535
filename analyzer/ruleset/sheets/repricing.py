"""A user's own workbook or CSV file with some cells changed, and the rest as it was."""

import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from analyzer.ruleset.names import ids_named
from analyzer.ruleset.reading import file_text
from analyzer.ruleset.shape import Shape
from analyzer.ruleset.sheets.cells import guarded
from analyzer.ruleset.sheets.delimited import csv_bytes, csv_rows, delimiter_of
from analyzer.ruleset.sheets.grid import Grid
from analyzer.ruleset.sheets.layout import ID
from analyzer.ruleset.sheets.reading import Sheets, open_sheets, read_tables
from analyzer.ruleset.sheets.records import Table
from analyzer.ruleset.tree import Node
from analyzer.ruleset.typed import numeral

Edit = tuple[str, int, int, str | float]  # sheet, row, column and value


def repriced_sheets(
    path: Path, shape: Shape, rosters: Node, prices: Mapping[str, float], moved: dict[str, str]
) -> bytes:
    """`moved` has new values for settings, by their places."""
    sheets = open_sheets(path)
    read_tables(sheets, shape)
    edits = [*_price_edits(sheets, rosters, prices)]
    edits += [(*sheets.cells[place], guarded(text)) for place, text in moved.items()]
    return _edited_csv(path, edits) if not sheets.grids[0].title else _edited_workbook(path, edits)


def _price_edits(sheets: Sheets, rosters: Node, prices: Mapping[str, float]) -> Iterator[Edit]:
    waiting = dict(prices)
    for table in sheets.tables["rosters"]:
        title, points = table.grid.title, _column(table, "points")
        if points not in table.header:
            yield title, table.header_row, points, "points"
        for name, record in table.records.items():
            for roster in ids_named(name, rosters.entries)[:1]:
                if roster in waiting:
                    price = waiting.pop(roster)
                    rows = [row for row in record.rows if points in table.grid.rows[row]]
                    yield from ((title, row, points, price) for row in rows or [record.row])
    # What is left is inherited, and gets a row of its own.
    names = _column(table, ID) if _column(table, ID) in table.header else _column(table, "name")
    for row, (roster, price) in enumerate(waiting.items(), table.grid.height + 1):
        yield from ((title, row, names, roster), (title, row, points, price))


def _column(table: Table, key: str) -> int:
    """Where a key of the roster stands, or else the first free column."""
    found = (n for n, column in table.header.items() if (column.key, column.levels) == (key, (0,)))
    return next(found, table.grid.width)


def _edited_csv(path: Path, edits: list[Edit]) -> bytes:
    text = file_text(path)
    delimiter = delimiter_of(text)
    rows = list(csv_rows(text, delimiter, Grid(path)))
    width = max(max(map(len, rows)), *(column + 1 for _, _, column, _ in edits), 1)
    for _, row, column, value in edits:
        rows += [[] for _ in range(row - len(rows))]
        rows[row - 1] += [""] * (width - len(rows[row - 1]))
        if not isinstance(value, str):
            value = numeral(value).replace(".", "," if delimiter == ";" else ".")
        rows[row - 1][column] = value
    safe = [[guarded(cell) if re.match("[=@]", cell) else cell for cell in row] for row in rows]
    return csv_bytes(safe, delimiter)


def _edited_workbook(path: Path, edits: list[Edit]) -> bytes:
    from analyzer.ruleset.sheets.styling import put
    from analyzer.ruleset.sheets.workbook import opened

    # A formula's result would be lost in saving, and nothing here could work it out again.
    with opened(
        path, data_only=True, rich_text=True, keep_vba=path.suffix.lower() == ".xlsm"
    ) as book:
        for title, row, column, value in edits:
            cell = book[title].cell(row, column + 1)
            if isinstance(value, str):
                put(cell, value, is_number=False)
            elif not _is_covered(cell):
                cell.value = value
        out = io.BytesIO()
        book.save(out)
    return out.getvalue()


def _is_covered(cell: Any) -> bool:
    return type(cell).__name__ == "MergedCell"
