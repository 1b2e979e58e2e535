"""Reading workbooks. Their size is checked first, since a small one can unpack to gigabytes."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.functions import fromstring

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.ruleset.sheets import other_formats
from analyzer.ruleset.sheets.grid import Address, Block, Grid

# In `calcId`, it marks a workbook whose saved results are real, though it asks for new ones.
EDITED_HERE = "1"
LAST_RESULT = "{urn:analyzer}result"  # of a formula that an edit has left to be worked out again

_RESULT_TYPES: dict[str, Callable[[str], object]] = {"n": float, "b": lambda text: text == "1"}
_CELL = re.compile(rb"<(?:\w+:)?(?:row|c|si|r|table-row|table-cell)[\s/>]")
_CONTENT = re.compile(rb"<(?:\w+:)?(?:v|f|is|t|p)[\s/>]")
_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref\s*=\s*["']([^"']*)""")
_CALCULATION = re.compile(rb"<(?:\w+:)?calcPr\s[^<>]*>")


def read_workbook(path: Path, raw: bytes) -> list[Grid]:
    with _explained(path):
        if raw.startswith(b"\xd0\xcf\x11\xe0"):
            grids = other_formats.read_xls(path, raw)
        else:
            _check_size(raw, path)
            is_ods = "content.xml" in zipfile.ZipFile(io.BytesIO(raw)).namelist()
            grids = other_formats.read_ods(path, raw) if is_ods else _read_xlsx(path, raw)
    for grid in grids:
        grid.fill_merged()
    return grids


def is_editable(raw: bytes) -> bool:
    """Whether it is an ordinary .xlsx or .xlsm file, whatever it is called."""
    if not zipfile.is_zipfile(io.BytesIO(raw)):
        return False
    names = zipfile.ZipFile(io.BytesIO(raw)).namelist()
    return "content.xml" not in names and not other_formats.is_strict(raw)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that are dropped
            yield
    except InputError:
        raise
    except Exception as error:  # the readers have no one error for a damaged file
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

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        cell["is_formula"] = element.find(FORMULA_TAG) is not None
        if cell["value"] is None and element.get("t") == "str":
            cell["value"] = ""
        return cell


def _read_xlsx(path: Path, raw: bytes) -> list[Grid]:
    if other_formats.is_strict(raw):
        raw = other_formats.from_strict(raw)
    book = openpyxl.load_workbook(io.BytesIO(raw), keep_links=False, read_only=True)
    archive = zipfile.ZipFile(io.BytesIO(raw))
    main = next((archive.read(n) for n in archive.namelist() if n.endswith("workbook.xml")), b"")
    unsaved = (None, 0) if _has_placeholders(main) else (None,)
    results = last_results(fromstring(main)) if main else {}
    sheets = [sheet for sheet in book.worksheets if sheet.title[:1] != "#"]
    return [_grid(path, book, sheet, unsaved, results) for sheet in sheets]


def last_results(book: Any) -> dict[Address, tuple[str, str]]:
    """From a workbook's own XML: the type and the text of each result that was put aside."""
    results = {}
    for stored in book.iter(LAST_RESULT):
        row, column = coordinate_to_tuple(stored.get("r"))
        results[Address(stored.get("sheet"), row, column - 1)] = stored.get("t"), stored.text or ""
    return results


def _has_placeholders(main: bytes) -> bool:
    """A script cannot work a formula out. It saves a 0, and asks the spreadsheet to do it."""
    settings = "".join(found.decode() for found in _CALCULATION.findall(main))
    asks = re.search(r"""fullCalcOnLoad=["'](1|true)""", settings)
    return bool(asks) and f'calcId="{EDITED_HERE}"' not in settings


def _grid(
    path: Path,
    book: Any,
    sheet: Any,
    unsaved: tuple[object, ...],
    results: Mapping[Address, tuple[str, str]],
) -> Grid:
    """`unsaved` is what a formula that was never worked out may hold."""
    grid = Grid(path, sheet.title)
    with sheet._get_source() as source:
        parser = _Parser(
            source, sheet._shared_strings, data_only=True, date_formats=book._date_formats
        )
        for cell in (cell for _, cells in parser.parse() for cell in cells):
            row, column, value = cell["row"], cell["column"] - 1, cell["value"]
            if cell["is_formula"]:  # it takes up its place, even if it shows nothing
                grid.take(row, column)
            if cell["is_formula"] and value is None and (sheet.title, row, column) in results:
                cell["data_type"], text = results[Address(sheet.title, row, column)]
                value = _RESULT_TYPES.get(cell["data_type"], str)(text)
                grid.stale.add((row, column))
            if cell["is_formula"] and value in unsaved and value is not False:
                grid.put_bare_formula(row, column)
            elif value is not None and cell["data_type"] == "e":
                grid.put_error(row, column, value)
            elif value is not None:
                grid.put_value(row, column, unescape(value) if isinstance(value, str) else value)
    if parser.merged_cells:
        for merged in parser.merged_cells.mergeCell:
            rows = range(merged.min_row, merged.max_row + 1)
            grid.merged.append(Block(rows, range(merged.min_col - 1, merged.max_col)))
    return grid
