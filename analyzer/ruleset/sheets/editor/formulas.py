"""Which cells a workbook's formulas read. They are only looked at, and never worked out."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils.cell import range_boundaries

from analyzer.ruleset.sheets.grid import Address, Block

Area = tuple[str, Block]  # a sheet's title, and cells on that sheet
# The formula of each defined name, by the sheet that it is for (or "" for all) and the name.
Names = Mapping[tuple[str, str], str]

# The size of a sheet in Excel.
MOST_ROWS = 1_048_576
_MOST_COLUMNS = 16_384
# A cell or a range of cells, of whole columns, or of whole rows.
CELLS = re.compile(
    r"\$?[A-Z]{1,3}\$?\d+(:\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+"
)
# What these read is known only once they are worked out. So is a range that ends in a function.
_OPAQUE = re.compile(r"(INDIRECT|OFFSET)\(|:.*\(|^:", re.IGNORECASE)
_RELATIVE_PART = re.compile(r"(?<![$A-Z])[A-Z]|(?<![$\d])\d")  # a column or row with no $


class NamedTable(NamedTuple):
    """A range that Excel knows as a table, whose columns a formula can name by their titles."""

    sheet: str
    block: Block
    titles: Sequence[str]


class Stale(NamedTuple):
    """The formulas whose results may be out of date after an edit."""

    traced: list[Address]  # they read a changed cell, directly or through other formulas
    untraced: list[Address]  # they may read anything, or read a cell that may


class _Opaque(Exception):
    """What a formula reads cannot be told."""


def block_of(cells: str) -> Block:
    """The cells of a reference such as `A1:B2`, or of whole columns or rows such as `A:B`."""
    left, top, right, bottom = range_boundaries(cells)
    rows = range(top or 1, (bottom or MOST_ROWS) + 1)
    return Block(rows, range((left or 1) - 1, right or _MOST_COLUMNS))


def split_sheet(reference: str) -> tuple[str, str]:
    """`'My units'!B2` as its sheet, if it names one, and the rest."""
    sheet, _mark, cells = reference.rpartition("!")
    return sheet.strip("'").replace("''", "'"), cells


class Formulas:
    """A workbook's formulas, with the cells that each one reads."""

    def __init__(
        self, texts: Mapping[Address, str], names: Names, tables: Mapping[str, NamedTable]
    ) -> None:
        """In `texts`, each cell that an array formula fills has that formula's text."""
        self._names = {(sheet.lower(), name.lower()): text for (sheet, name), text in names.items()}
        self._tables = {name.lower(): table for name, table in tables.items()}
        self._reads: dict[Address, list[Area]] = {}
        self._opaque: list[Address] = []  # the formulas that may read anything
        for at, text in texts.items():
            try:
                self._reads[at] = list(self._areas(text, at))
            except _Opaque:
                self._opaque.append(at)

    def stale_after(self, changed: Collection[Address]) -> Stale:
        """The other formulas whose results may differ once these cells have changed."""
        if not changed:
            return Stale([], [])
        unvisited = {at: areas for at, areas in self._reads.items() if at not in changed}
        traced = _pop_readers(changed, unvisited)
        opaque = [at for at in self._opaque if at not in changed]
        return Stale(traced, [*opaque, *_pop_readers(opaque, unvisited)])

    def _areas(self, formula: str, at: Address, via_names: Sequence[str] = ()) -> Iterator[Area]:
        """The cells that a formula in `at` reads. `via_names` are the names that led to it."""
        try:
            tokens = Tokenizer(f"={formula}").items
        except (TokenizerError, IndexError):
            raise _Opaque from None
        for token in tokens:
            if token.type == Token.FUNC and token.subtype == Token.OPEN:
                if _OPAQUE.search(token.value):
                    raise _Opaque
            elif token.subtype == Token.RANGE:
                is_variable = token.value.startswith("_xlpm.")  # of LET or LAMBDA
                if not is_variable:
                    yield from self._areas_of_reference(token.value, at, via_names)

    def _areas_of_reference(
        self, reference: str, at: Address, via_names: Sequence[str]
    ) -> Iterator[Area]:
        """The cells that an address, a defined name or a table's name stands for."""
        sheet, cells = split_sheet(reference)
        if not sheet:
            sheet = at.sheet
        if ":" in sheet or "!" in sheet:  # a run of sheets
            raise _Opaque
        name = cells.lower()
        definition = self._names.get((sheet.lower(), name)) or self._names.get(("", name))
        if CELLS.fullmatch(cells):
            # In a name, an address with no $ is counted from the cell that uses the name.
            if via_names and _RELATIVE_PART.search(cells):
                raise _Opaque
            yield sheet, block_of(cells)
        elif definition and name not in via_names:
            yield from self._areas(definition, at, [*via_names, name])
        elif name.partition("[")[0] in self._tables:
            yield self._table_area(name, at)
        else:
            raise _Opaque

    def _table_area(self, reference: str, at: Address) -> Area:
        """The cells of a reference such as `units[[#this row],[hp]]`, in lower case."""
        table = self._tables[reference.partition("[")[0]]
        rows, columns = table.block
        if "#this row" in reference:
            rows = range(at.row, at.row + 1)
        named_columns = [
            column
            for column, title in zip(columns, table.titles, strict=False)
            if f"[{title.lower()}]" in reference
        ]
        if named_columns:
            columns = range(min(named_columns), max(named_columns) + 1)
        return table.sheet, Block(rows, columns)


def _pop_readers(cells: Collection[Address], unvisited: dict[Address, list[Area]]) -> list[Address]:
    """Takes out of `unvisited` the formulas that read these cells, however indirectly."""
    readers: list[Address] = []
    while cells:
        cells = [at for at, areas in unvisited.items() if _overlap(areas, cells)]
        readers += cells
        for at in cells:
            del unvisited[at]
    return readers


def _overlap(areas: Sequence[Area], cells: Collection[Address]) -> bool:
    return any(
        cell.row in rows and cell.column in columns and cell.sheet.lower() == sheet.lower()
        for sheet, (rows, columns) in areas
        for cell in cells
    )
