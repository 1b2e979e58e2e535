"""Which cells a workbook's formulas read. They are only looked at, and never worked out."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils.cell import range_boundaries

from analyzer.ruleset.sheets.grid import Address, Block

Area = tuple[str, Block]  # on a sheet
Tables = Mapping[str, tuple[str, Block, Sequence[str]]]  # the sheet, cells and titles of each

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384
_CELLS = re.compile(r"\$?[A-Z]{1,3}\$?\d+(:\$?[A-Z]{1,3}\$?\d+)?|[$A-Z]{1,4}:[$A-Z]+|[$\d]+:[$\d]+")


def block_of(cells: str) -> Block:
    left, top, right, bottom = range_boundaries(cells)
    rows = range(top or 1, (bottom or _MOST_ROWS) + 1)
    return Block(rows, range((left or 1) - 1, right or _MOST_COLUMNS))


class Formulas:
    def __init__(
        self, texts: Mapping[Address, str], names: Mapping[str, str], tables: Tables
    ) -> None:
        self._names = {name.lower(): text for name, text in names.items()}
        self._tables = {name.lower(): table for name, table in tables.items()}
        self._reads = {at: list(self._areas(text, at)) for at, text in texts.items()}
        # What these read is known only once they are worked out.
        self.are_opaque = any(re.search("INDIRECT|OFFSET", text) for text in texts.values())

    def dependents(self, cells: Collection[Address], stop_at: Collection[Address]) -> list[Address]:
        """The other formulas that read these cells, or read those that do, short of `stop_at`."""
        found: list[Address] = []
        waiting = {at: areas for at, areas in self._reads.items() if at not in cells}
        while cells:
            fresh = [at for at, areas in waiting.items() if _overlap(areas, cells)]
            found += fresh
            for at in fresh:
                del waiting[at]
            cells = [at for at in fresh if at not in stop_at]
        return found

    def _areas(self, formula: str, at: Address, inside: Sequence[str] = ()) -> Iterator[Area]:
        """`inside` are the defined names that led here."""
        try:
            tokens = Tokenizer(f"={formula}").items
        except (TokenizerError, IndexError):
            return
        for word in (token.value for token in tokens if token.subtype == Token.RANGE):
            sheet, _, cells = word.rpartition("!")
            if _CELLS.fullmatch(cells):
                yield sheet.strip("'").replace("''", "'") or at.sheet, block_of(cells)
            elif (name := cells.lower()) in self._names and name not in inside:
                yield from self._areas(self._names[name], at, [*inside, name])
            elif name.partition("[")[0] in self._tables:
                yield from self._table_areas(name, at)

    def _table_areas(self, word: str, at: Address) -> Iterator[Area]:
        """Such as `Units[[#This Row],[hp]]`."""
        sheet, (rows, columns), titles = self._tables[word.partition("[")[0]]
        rows = range(at.row, at.row + 1) if "#this row" in word else rows
        named = [
            c for c, title in zip(columns, titles, strict=False) if f"[{title.lower()}]" in word
        ]
        yield sheet, Block(rows, range(min(named), max(named) + 1) if named else columns)


def _overlap(areas: Sequence[Area], cells: Collection[Address]) -> bool:
    return any(
        cell.row in rows and cell.column in columns and cell.sheet.lower() == sheet.lower()
        for sheet, (rows, columns) in areas
        for cell in cells
    )
