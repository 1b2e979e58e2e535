"""The report's tables as one formatted workbook."""

import datetime
import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.formatting.rule import ColorScaleRule
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from analyzer.language import _, term
from analyzer.report.text.keys import in_words
from analyzer.results import kinds
from analyzer.results.formats import Format
from analyzer.results.result import Result

_MOST_ROWS = 100_000  # a longer table is left to its CSV file
_LONG_AGO = datetime.datetime(2000, 1, 1)  # in place of the time, so that a rerun is the same file
_TINTS = {"underpriced": "CFE5F3", "overpriced": "F8DCC8", "fair": "CDEBE1", "beyond": "F2DCE8"}


def workbook(
    results: Mapping[str, Result],
    grids: Mapping[str, pd.DataFrame],
    answer: Iterable[str],
    run: Mapping[str, Any],
    names: Mapping[str, str],
) -> bytes:
    """The bytes of an .xlsx file. Each of `grids` has the scores of rows against columns."""
    book = Workbook(write_only=True)
    first = _sheet(book, "answer")
    first.column_dimensions["A"].width = 120
    for sentence in answer:
        first.append([_cell(first, sentence, alignment=Alignment(wrap_text=True, vertical="top"))])
    for n, (name, result) in enumerate(results.items()):
        if len(result.table) <= _MOST_ROWS:
            _write_table(_sheet(book, name), result, names)
        if n == 0:  # the grids come straight after the prices
            for title, grid in grids.items():
                _write_grid(_sheet(book, title), grid)
    settings = [(term("column", key), _setting(key, value)) for key, value in run.items()]
    table = pd.DataFrame(settings, columns=["setting", "value"])
    _write_table(_sheet(book, "run"), Result(kinds.SETTINGS, table), {})
    return saved(book)


def _setting(key: str, value: Any) -> Any:
    if isinstance(value, str):
        return term(key.removesuffix("_b"), value)
    # A spreadsheet keeps 15 digits of a number, and a seed may have more.
    if isinstance(value, int | float) and key != "seed":
        return value
    return json.dumps(value, ensure_ascii=False)


def _sheet(book: Any, name: str) -> Any:
    return book.create_sheet(term("sheet", name)[:31])  # the longest name that Excel takes


def _cell(sheet: Any, value: Any, **style: Any) -> Any:
    cell = WriteOnlyCell(sheet, None if pd.isna(value) else value)
    if isinstance(value, str):
        cell.data_type = "s"  # whatever it looks like, it is no formula
    for name, setting in style.items():
        setattr(cell, name, setting)
    return cell


def _number_format(value: Any, format: Format) -> str:
    """A share that is near 0 or 1 gets the digits that tell it from those."""
    if format.sheet.endswith("%") and 0 < min(abs(value), abs(1 - value)) < 0.001:
        return "0.000#####%"
    return format.sheet


def _write_table(sheet: Any, result: Result, names: Mapping[str, str]) -> None:
    table = in_words(result, names)
    columns = result.columns
    headers = [term("column", column.name) for column in columns]
    for n, (column, header) in enumerate(zip(columns, headers, strict=True), 1):
        sheet.column_dimensions[get_column_letter(n)].width = _width(table[column.name], header)
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{len(table) + 1}"
    sheet.append([_cell(sheet, header, font=Font(bold=True)) for header in headers])

    tints = {term("verdict", verdict): tint for verdict, tint in _TINTS.items()}
    formats_by_row = zip(*(column.formats_in(result.table) for column in columns), strict=True)
    rows = table.astype(object).itertuples(index=False)
    for row, formats in zip(rows, formats_by_row, strict=True):
        cells = []
        for column, value, format in zip(columns, row, formats, strict=True):
            cell = _cell(sheet, value, number_format=_number_format(value, format))
            if column.name == "verdict" and value in tints:
                cell.fill = PatternFill("solid", fgColor=tints[value])
            cells.append(cell)
        sheet.append(cells)


def _width(values: pd.Series, header: str) -> int:
    """The width of a column, in characters."""
    longest = 0
    if values.dtype.kind == "O":
        longest = max((len(str(value)) for value in values.dropna()), default=0)
    return min(max(len(header) + 4, longest + 2, 9), 60)


def _write_grid(sheet: Any, grid: pd.DataFrame) -> None:
    sheet.column_dimensions["A"].width = 28
    sheet.row_dimensions[1].height = 130
    for n in range(len(grid.columns)):
        sheet.column_dimensions[get_column_letter(n + 2)].width = 5.5
    sheet.freeze_panes = "B2"
    upright = Alignment(text_rotation=90, horizontal="center")
    corner = _cell(
        sheet,
        _("The row's score against the column. Intervals are on the sheet winrates."),
        alignment=Alignment(wrap_text=True),
    )
    sheet.append([corner, *(_cell(sheet, name, alignment=upright) for name in grid.columns)])
    for name, *scores in grid.itertuples():
        sheet.append([_cell(sheet, name), *(_cell(sheet, s, number_format="0%") for s in scores)])
    colours = ColorScaleRule("num", 0, "EF8A62", "num", 0.5, "F7F7F7", "num", 1, "67A9CF")
    sheet.conditional_formatting.add(
        f"B2:{get_column_letter(len(grid.columns) + 1)}{len(grid) + 1}", colours
    )


def saved(book: Any) -> bytes:
    """The workbook's bytes. It is zipped a second time, to drop the dates of its parts."""
    book.properties.created = book.properties.modified = _LONG_AGO
    draft, final = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(draft, "w")).save()
    with zipfile.ZipFile(draft) as parts, zipfile.ZipFile(final, "w") as archive:
        for name in parts.namelist():
            archive.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    return final.getvalue()
