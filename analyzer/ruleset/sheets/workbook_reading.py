"""Reading workbooks. Their size is checked first, since a small one can unpack to gigabytes."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.functions import fromstring

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.ruleset.files import XLS_SIGNATURE
from analyzer.ruleset.sheets import other_formats
from analyzer.ruleset.sheets.grid import Address, Block, Grid

# In `calcId`, it marks a workbook whose saved results are real, though it asks for new ones.
EDITED_HERE = "1"
# The XML element that keeps the old result of a formula that an edit has made stale.
LAST_RESULT = "{urn:analyzer}result"

_COST_OF_OTHER_TAG = 5  # in cells; a style, for one, takes several times as long to load
_MOST_TAGS_A_CELL = 4
# The tags of cells, of what cells hold, and of ranges that are loaded cell by cell.
_CELL = re.compile(rb"<(?:\w+:)?(?:row|c|si|r|table-row|table-cell)[\s/>]")
_CONTENT = re.compile(rb"<(?:\w+:)?(?:v|f|is|t|p)[\s/>]")
_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref\s*=\s*["']([^"']*)""")
_CALCULATION = re.compile(rb"<(?:\w+:)?calcPr\s[^<>]*>")


class SavedResult(NamedTuple):
    """A formula's result, as a workbook's XML has it."""

    type: str  # such as "n" for a number, "b" for true or false, or "e" for an error
    text: str

    def value(self) -> object:
        if self.type == "n":
            return float(self.text)
        if self.type == "b":
            return self.text == "1"
        return self.text


def read_workbook(path: Path, raw: bytes) -> list[Grid]:
    """The sheets of a workbook of any kind, which is told by its content and not by its name."""
    with _refusing_damage(path):
        grids = _read_any_kind(path, raw)
    for grid in grids:
        grid.fill_merged()
    return grids


def _read_any_kind(path: Path, raw: bytes) -> list[Grid]:
    if raw.startswith(XLS_SIGNATURE):
        return other_formats.read_xls(path, raw)
    _check_size(raw, path)
    if _is_ods(raw):
        return other_formats.read_ods(path, raw)
    return _read_xlsx(path, raw)


def is_editable(raw: bytes) -> bool:
    """Whether a file is an ordinary .xlsx or .xlsm workbook, whatever it is called."""
    if not zipfile.is_zipfile(io.BytesIO(raw)):
        return False
    return not _is_ods(raw) and not other_formats.is_strict(raw)


def _is_ods(raw: bytes) -> bool:
    return "content.xml" in zipfile.ZipFile(io.BytesIO(raw)).namelist()


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    """Turns any error of a library's reader into a message that names the file."""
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
    cost = 0
    sheets = 0
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it is packed in an unknown way")
        with archive.open(part) as file:  # no more than it declares, whatever is really there
            xml = file.read(part.file_size).replace(b"\0", b"")  # so that UTF-16 is counted too
        if b"<!ENTITY" in xml:
            raise ValueError("it defines XML entities")
        cost += _cost_in_cells(xml)
        sheets += len(re.findall(rb"<(?:\w+:)?sheet\s", xml))
        if cost > limits.CELLS or sheets > limits.SHEETS:
            raise InputError(
                f"{path}: past the limit of {limits.CELLS:,} cells or {limits.SHEETS} sheets a "
                "workbook, with formats and merged cells counted"
            )


def _cost_in_cells(xml: bytes) -> int:
    """The work of loading one part of a workbook, as a number of plain cells."""
    tags = xml.count(b"<") - xml.count(b"</")
    if tags > _MOST_TAGS_A_CELL * limits.CELLS:  # it is past the limit, whatever they are
        return tags
    cells = sum(1 for _ in _CELL.finditer(xml))
    contents = sum(1 for _ in _CONTENT.finditer(xml))
    in_ranges = sum(_area(match[1].decode()) for match in _RANGE.finditer(xml))
    return cells + in_ranges + _COST_OF_OTHER_TAG * (tags - cells - contents)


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
    main = _main_part(raw)
    results = last_results(fromstring(main)) if main else {}
    has_placeholders = _has_placeholders(main)
    return [
        _read_sheet(path, book, sheet, results, has_placeholders)
        for sheet in book.worksheets
        if not sheet.title.startswith("#")
    ]


def _main_part(raw: bytes) -> bytes:
    """The XML that describes the workbook as a whole. It is empty if there is none."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    for name in archive.namelist():
        if name.endswith("workbook.xml"):
            return archive.read(name)
    return b""


def last_results(main_xml: Any) -> dict[Address, SavedResult]:
    """The results of stale formulas that an edit has put aside in the workbook's main part."""
    results = {}
    for element in main_xml.iter(LAST_RESULT):
        row, column = coordinate_to_tuple(element.get("r"))
        address = Address(element.get("sheet"), row, column - 1)
        results[address] = SavedResult(element.get("t"), element.text or "")
    return results


def _has_placeholders(main: bytes) -> bool:
    """Whether a formula's saved 0 may be no result at all.

    A script cannot work a formula out. It saves a 0, and asks the spreadsheet to recalculate.
    """
    settings = "".join(tag.decode() for tag in _CALCULATION.findall(main))
    asks_to_recalculate = re.search(r"""fullCalcOnLoad=["'](1|true)""", settings) is not None
    return asks_to_recalculate and f'calcId="{EDITED_HERE}"' not in settings


def _read_sheet(
    path: Path,
    book: Any,
    sheet: Any,
    results: Mapping[Address, SavedResult],
    has_placeholders: bool,
) -> Grid:
    grid = Grid(path, sheet.title)
    with sheet._get_source() as source:
        parser = _Parser(
            source, sheet._shared_strings, data_only=True, date_formats=book._date_formats
        )
        for _number, cells in parser.parse():
            for cell in cells:
                _put_cell(grid, cell, results, has_placeholders)
    if parser.merged_cells:
        for merged in parser.merged_cells.mergeCell:
            rows = range(merged.min_row, merged.max_row + 1)
            grid.merged.append(Block(rows, range(merged.min_col - 1, merged.max_col)))
    return grid


def _put_cell(
    grid: Grid, cell: dict[str, Any], results: Mapping[Address, SavedResult], has_placeholders: bool
) -> None:
    """Puts a cell from `_Parser` into the grid. A formula counts as its saved result."""
    row, column = cell["row"], cell["column"] - 1
    value = cell["value"]
    data_type = cell["data_type"]
    if cell["is_formula"]:
        grid.mark_taken(row, column)  # even if it shows nothing
        last_result = results.get(Address(grid.title, row, column))
        if value is None and last_result is not None:
            value = last_result.value()
            data_type = last_result.type
            grid.stale.add((row, column))
        is_placeholder = has_placeholders and value == 0 and value is not False
        if value is None or is_placeholder:
            grid.put_bare_formula(row, column)
            return
    if value is None:
        return
    if data_type == "e":
        grid.put_error(row, column, value)
    elif isinstance(value, str):
        grid.put_value(row, column, unescape(value))
    else:
        grid.put_value(row, column, value)
