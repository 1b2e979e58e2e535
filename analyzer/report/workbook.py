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

_MOST_ROWS = 100_000  # a longer table is left to its CSV file
_LONG_AGO = datetime.datetime(2000, 1, 1)  # in place of the time, so that a rerun is the same file
_TINTS = {"underpriced": "CFE5F3", "overpriced": "F8DCC8", "fair": "CDEBE1", "beyond": "F2DCE8"}
_SHARES = ("score", "weight", "probability", "half", "kill", "at_limit", "first_turn_edge")


def workbook(
    tables: Mapping[str, pd.DataFrame],
    grids: Mapping[str, pd.DataFrame],
    answer: Iterable[str],
    run: Mapping[str, Any],
    names: Mapping[str, str],
) -> bytes:
    """`grids` are scores of rows against columns."""
    book = Workbook(write_only=True)
    first = _sheet(book, "answer")
    first.column_dimensions["A"].width = 120
    for sentence in answer:
        first.append([_cell(first, sentence, alignment=Alignment(wrap_text=True, vertical="top"))])
    for n, (name, table) in enumerate(tables.items()):
        if len(table) <= _MOST_ROWS:
            _write_table(_sheet(book, name), table, names)
        if n == 0:
            for title, grid in grids.items():
                _write_grid(_sheet(book, title), grid)
    settings = [(term("column", key), _setting(key, value)) for key, value in run.items()]
    _write_table(_sheet(book, "run"), pd.DataFrame(settings, columns=["setting", "value"]), {})
    return _saved(book)


def _setting(key: str, value: Any) -> Any:
    if isinstance(value, str):
        return term(key.removesuffix("_b"), value)
    # A spreadsheet keeps 15 digits of a number, and a seed may have more.
    is_number = isinstance(value, int | float) and key != "seed"
    return value if is_number else json.dumps(value, ensure_ascii=False)


def _sheet(book: Any, name: str) -> Any:
    return book.create_sheet(term("sheet", name)[:31])


def _cell(sheet: Any, value: Any, **style: Any) -> Any:
    cell = WriteOnlyCell(sheet, None if pd.isna(value) else value)
    if isinstance(value, str):
        cell.data_type = "s"  # whatever it looks like, it is no formula
    for name, setting in style.items():
        setattr(cell, name, setting)
    return cell


def _number_format(table: pd.DataFrame, column: str) -> str:
    values = table[column]
    if values.dtype.kind != "f" or (values.dropna() % 1 == 0).all():
        return "General"
    if column.startswith("kills"):
        return "0.00"
    bounds_a_share = column in ("low", "high", "exact") and table.columns.isin(_SHARES[:3]).any()
    if bounds_a_share or column.startswith(_SHARES):
        return "0.000%" if "probability" in table or column.startswith("kill") else "0.0%"
    return "0.00" if "mean" in table else "0.0"


def _short_of_certain(value: Any, form: str) -> str:
    """A share near 0 or 1 gets the digits that tell it from those."""
    is_near = form.endswith("%") and 0 < min(abs(value), abs(1 - value)) < 0.001
    return "0.000#####%" if is_near else form


def _write_table(sheet: Any, keyed: pd.DataFrame, names: Mapping[str, str]) -> None:
    table, headers = in_words(keyed, names), [term("column", name) for name in keyed.columns]
    tints = {term("verdict", verdict): tint for verdict, tint in _TINTS.items()}
    for n, (name, header) in enumerate(zip(table.columns, headers, strict=True), 1):
        words = (
            table[name].dropna().astype(str).str.len().max() if table[name].dtype.kind == "O" else 0
        )
        sheet.column_dimensions[get_column_letter(n)].width = min(
            max(len(header) + 4, words + 2, 9), 60
        )
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.columns))}{len(table) + 1}"
    sheet.append([_cell(sheet, header, font=Font(bold=True)) for header in headers])
    formats = [_number_format(table, name) for name in table.columns]
    for row in table.astype(object).itertuples(index=False):
        cells = [
            _cell(sheet, value, number_format=_short_of_certain(value, form))
            for value, form in zip(row, formats, strict=True)
        ]
        if tint := tints.get(getattr(row, "verdict", "")):
            cells[table.columns.get_loc("verdict")].fill = PatternFill("solid", fgColor=tint)
        sheet.append(cells)


def _write_grid(sheet: Any, grid: pd.DataFrame) -> None:
    sheet.column_dimensions["A"].width, sheet.row_dimensions[1].height = 28, 130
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


def _saved(book: Any) -> bytes:
    book.properties.created = book.properties.modified = _LONG_AGO
    draft, final = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(draft, "w")).save()
    with zipfile.ZipFile(draft) as parts, zipfile.ZipFile(final, "w") as archive:
        for name in parts.namelist():
            archive.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    return final.getvalue()
