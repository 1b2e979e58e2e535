"""A result's table as aligned text, as CSV, or as records for JSON."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
from rich.cells import cell_len

from analyzer.language import term
from analyzer.report.text.keys import in_words
from analyzer.results import formats
from analyzer.results.result import Column, Result

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class TextColumn:
    title: str
    cells: list[str]
    is_number: bool  # numbers are aligned to the right


def to_text(result: Result) -> str:
    return aligned(text_columns(result))


def text_columns(result: Result) -> dict[str, TextColumn]:
    """The columns that a screen shows, by name and in their order."""
    table = in_words(result)
    on_screen = [column for column in result.columns if column.on_screen]
    columns = {}
    for column in sorted(on_screen, key=lambda column: column.is_long):
        cells = _cells(column, table, column.formats_in(result.table), _samples(result))
        if column.even_if_empty or any(cells):
            is_number = table[column.name].dtype.kind in "if" or column.format is formats.OUTCOME
            columns[column.name] = TextColumn(term("column", column.name), cells, is_number)
    return columns


def _samples(result: Result) -> list[float]:
    """The number of battles or rolls behind each row."""
    if result.kind.declares("battles"):
        return list(result.table.battles)
    return [result.run.get("trials", 0)] * len(result.table)


def _cells(
    column: Column, table: pd.DataFrame, cell_formats: list[formats.Format], samples: list[float]
) -> list[str]:
    cells = []
    rows = zip(table[column.name], cell_formats, samples, strict=True)
    intervals = table[list(column.bounds)].to_numpy() if column.has_interval else None
    for n, (value, format, sample) in enumerate(rows):
        if _is_missing(value):
            cells.append("")
        elif intervals is None:
            cells.append(format.text(value, sample))
        else:
            low, high = intervals[n]
            cells.append(format.text_with_interval(value, low, high, sample))
    return cells


def _is_missing(value: object) -> bool:
    return not isinstance(value, list) and bool(pd.isna(value))


def aligned(columns: dict[str, TextColumn]) -> str:
    padded_columns = []
    for column in columns.values():
        texts = [column.title, *column.cells]
        width = max(map(cell_len, texts))
        padded = []
        for text in texts:
            padding = " " * (width - cell_len(text))
            padded.append(padding + text if column.is_number else text + padding)
        padded_columns.append(padded)
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded_columns, strict=True))


def records(result: Result) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = _with_whole_prices(result).astype(object).to_dict("records")
    return [
        {key: None if _is_missing(value) else value for key, value in row.items()} for row in rows
    ]


def to_csv(result: Result, russian: bool = False) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe.

    A Russian spreadsheet expects semicolons, and commas before decimals.
    """
    table = _with_whole_prices(result)
    for name in table.columns:
        if table[name].dtype.kind == "O":
            table[name] = table[name].map(_defused)
    separator, decimal = (";", ",") if russian else (",", ".")
    return str(table.to_csv(index=False, lineterminator="\n", sep=separator, decimal=decimal))


def _with_whole_prices(result: Result) -> pd.DataFrame:
    """A copy of the table, in which whole prices are whole numbers: 100, not 100.0."""
    table = result.table
    whole = [
        column.name
        for column in result.columns
        if column.is_price and (table[column.name].dropna() % 1 == 0).all()
    ]
    return table.astype(dict.fromkeys(whole, "Int64"))


def _defused(cell: object) -> object:
    if isinstance(cell, list):
        cell = "; ".join(cell)
    if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
