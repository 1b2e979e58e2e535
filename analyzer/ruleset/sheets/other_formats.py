"""Workbooks that are read and never written: .xls, .ods and Strict Open XML.

The readers are ones that show errors and merged cells. Taken for empty, either would give a stat
its default.
"""

import io
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from analyzer import limits
from analyzer.errors import InputError
from analyzer.ruleset.sheets.grid import Block, Grid

_STRICT = b"http://purl.oclc.org/ooxml/"
_USUAL = b"http://schemas.openxmlformats.org/"
# The rest of each namespace, in a strict file and in a usual one.
_NAMESPACES = {
    b"spreadsheetml/main": b"spreadsheetml/2006/main",
    b"officeDocument/relationships": b"officeDocument/2006/relationships",
}


def is_strict(raw: bytes) -> bool:
    """Whether an .xlsx file is in Strict Open XML."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    main_parts = [name for name in archive.namelist() if name.endswith("workbook.xml")]
    return any(_STRICT in archive.read(name) for name in main_parts)


def from_strict(raw: bytes) -> bytes:
    """A strict .xlsx file as a usual one. The cells are the same, under other namespaces."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as archive, zipfile.ZipFile(out, "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            for strict, usual in _NAMESPACES.items():
                part = part.replace(_STRICT + strict, _USUAL + usual)
            copy.writestr(name, part)
    return out.getvalue()


def read_xls(path: Path, raw: bytes) -> list[Grid]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=raw, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except xlrd.XLRDError:
        cause = "it has a password, or is damaged; save it as a plain .xlsx"
        raise InputError(f"{path}: {cause}") from None
    grids = []
    for sheet in book.sheets():
        if sheet.name.startswith("#"):
            continue
        grid = Grid(path, sheet.name)
        for row, cells in enumerate(sheet.get_rows(), 1):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    grid.put_error(row, column, xlrd.error_text_from_code[cell.value])
                elif cell.ctype == xlrd.XL_CELL_DATE:
                    grid.put_value(row, column, xlrd.xldate_as_datetime(cell.value, book.datemode))
                elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                    grid.put_value(row, column, bool(cell.value))
                else:
                    grid.put_value(row, column, cell.value)
        for top, bottom, left, right in sheet.merged_cells:
            grid.merged.append(Block(range(top + 1, bottom + 1), range(left, right)))
        grids.append(grid)
    return grids


def read_ods(path: Path, raw: bytes) -> list[Grid]:
    from odfdo import Document

    grids = []
    cell_count = 0
    for sheet in Document(io.BytesIO(raw)).body.tables:
        if sheet.name.startswith("#"):
            continue
        grid = Grid(path, sheet.name)
        for row, column, cell in _filled_cells(sheet):
            _put_ods_cell(grid, row, column, cell)
            height = int(cell.get_attribute("table:number-rows-spanned") or 1)
            width = int(cell.get_attribute("table:number-columns-spanned") or 1)
            if height * width > 1:
                grid.merged.append(Block(range(row, row + height), range(column, column + width)))
            cell_count += height * width
            if cell_count > limits.CELLS:
                raise InputError(f"{path}: past the limit of {limits.CELLS:,} cells a workbook")
        grids.append(grid)
    return grids


def _filled_cells(sheet: Any) -> Iterator[tuple[int, int, Any]]:
    """The row, column and element of each cell of an .ods sheet that holds something.

    Equal rows and cells are stored once with a count, which for empty ones can be a million.
    """
    top = 1
    for row in sheet.get_elements("descendant::table:table-row"):
        left = 0
        height = row.repeated or 1
        for cell in row.get_elements("table:table-cell|table:covered-table-cell"):
            width = cell.repeated or 1
            if cell.tag == "table:table-cell" and (cell.type or cell.formula or _text_of(cell)):
                for number in range(top, top + height):
                    for column in range(left, left + width):
                        yield number, column, cell
            left += width
        top += height


def _text_of(cell: Any) -> str:
    """A cell's text, without any comment that is pinned to it."""
    return "\n".join(line.inner_text for line in cell.get_elements("text:p"))


def _put_ods_cell(grid: Grid, row: int, column: int, cell: Any) -> None:
    if cell.get_attribute("calcext:value-type") == "error":
        grid.put_error(row, column, _text_of(cell))
    elif cell.type is None and cell.formula and not _text_of(cell):
        grid.put_bare_formula(row, column)
    elif cell.type in (None, "string"):
        grid.put_value(row, column, _text_of(cell))
    else:
        value = cell.value
        if isinstance(value, Decimal):
            value = float(value)
        grid.put_value(row, column, value)
