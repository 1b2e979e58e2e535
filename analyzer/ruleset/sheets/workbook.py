"""Reading .xlsx files. Their size is checked first, since a small one can unpack to gigabytes."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.ruleset.reading import file_bytes
from analyzer.ruleset.sheets.grid import Grid
from analyzer.ruleset.typed import numeral

_CELL = re.compile(rb"<(?:\w+:)?(?:row|c|si|r)[\s/>]")
_CONTENT = re.compile(rb"<(?:\w+:)?(?:v|f|is|t)[\s/>]")
_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref\s*=\s*["']([^"']*)""")
_DATE = "the spreadsheet has turned this into a date; format the cell as text, and type it again"
_FORMULA = (
    "a formula with no saved result; open the file in a spreadsheet and save it, or if this is "
    "text, put an apostrophe before it"
)


def read_workbook(path: Path) -> list[Grid]:
    with opened(path, read_only=True) as book:
        return [_grid(path, book, sheet) for sheet in book.worksheets if sheet.title[:1] != "#"]


@contextmanager
def opened(path: Path, **how: bool) -> Iterator[Any]:
    raw = file_bytes(path)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path}: it has a password or is an old .xls; save it as a plain .xlsx")
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            _check_size(raw, path)
            yield openpyxl.load_workbook(io.BytesIO(raw), keep_links=False, **how)
    except InputError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        cause = f"not a workbook that can be read ({shown(str(error))}); save it again as .xlsx"
        raise InputError(f"{path}: {cause}") from None


def _check_size(raw: bytes, path: Path) -> None:
    archive = zipfile.ZipFile(io.BytesIO(raw))
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        limit = f"{limits.UNPACKED_BYTES // 10**6} MB a workbook, once unpacked"
        raise InputError(f"{path}: past the limit of {limit}")
    weight = sheets = 0
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it is packed in an unknown way")
        with archive.open(part) as file:  # no more than it declares, whatever is really there
            xml = file.read(part.file_size).replace(b"\0", b"")
        if b"<!ENTITY" in xml:
            raise ValueError("it defines XML entities")
        weight += _weight(xml)
        sheets += len(re.findall(rb"<(?:\w+:)?sheet\s", xml))
        if weight > limits.CELLS or sheets > limits.SHEETS:
            raise InputError(
                f"{path}: past the limit of {limits.CELLS:,} cells or {limits.SHEETS} sheets a "
                "workbook, with formats and merged cells counted"
            )


def _weight(xml: bytes) -> int:
    """In cells. A style costs several to load, and a merged range is loaded cell by cell."""
    tags = xml.count(b"<") - xml.count(b"</")
    if tags > 4 * limits.CELLS:
        return tags
    cells, contents = (sum(1 for _ in kind.finditer(xml)) for kind in (_CELL, _CONTENT))
    merged = sum(_area(found[1].decode()) for found in _RANGE.finditer(xml))
    return cells + merged + 5 * (tags - cells - contents)


def _area(cells: str) -> int:
    left, top, right, bottom = range_boundaries(cells)
    return int((abs(right - left) + 1) * (abs(bottom - top) + 1))


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's public readers hide merged cells, or cannot tell an empty cell from a formula."""

    has_formulas = False

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        is_formula = element.find(FORMULA_TAG) is not None
        self.has_formulas |= is_formula
        if is_formula and cell["value"] is None and element.get("t") != "str":
            cell.update(value="=", data_type="f")
        return cell


def _grid(path: Path, book: Any, sheet: Any) -> Grid:
    grid = Grid(path, sheet.title)
    with sheet._get_source() as source:
        parser = _Parser(
            source, sheet._shared_strings, data_only=True, date_formats=book._date_formats
        )
        for _, cells in parser.parse():
            for cell in cells:
                if cell["value"] is not None:
                    _put(grid, cell["row"], cell["column"] - 1, cell["value"], cell["data_type"])
    grid.has_formulas = parser.has_formulas
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        text = grid.rows.get(merged.min_row, {}).get(merged.min_col - 1, "")
        for row, column in merged.cells if text else ():
            if column <= limits.COLUMNS:
                grid.put(row, column - 1, text)
    grid.rows = {number: dict(sorted(row.items())) for number, row in sorted(grid.rows.items())}
    return grid


def _put(grid: Grid, row: int, column: int, value: Any, kind: str) -> None:
    if kind in ("e", "f"):
        grid.unreadable[row, column] = _FORMULA if kind == "f" else f"it holds the error {value}"
    elif isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        grid.unreadable[row, column] = _DATE
    elif isinstance(value, float):
        value = numeral(float(f"{value:.15g}"))  # as it is shown, with no noise from a formula
    grid.put(row, column, str(value))
