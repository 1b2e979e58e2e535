"""Which cells a workbook's formulas read. They are only looked at, and never worked out."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils.cell import range_boundaries

from analyzer.ruleset.sheets.grid import Address, Block

Area = tuple[str, Block]  # on a sheet
Tables = Mapping[str, tuple[str, Block, Sequence[str]]]  # the sheet, cells and titles of each
Names = Mapping[tuple[str, str], str]  # by the sheet that each is for, or "" for all, and name

MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384
CELLS = re.compile(
    r"\$?[A-Z]{1,3}\$?\d+(:\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+"
)
# What these read is known only once they are worked out. So is a range that ends in a function.
_OPAQUE = re.compile(r"(INDIRECT|OFFSET)\(|:.*\(|^:", re.IGNORECASE)


class Stale(NamedTuple):
    traced: list[Address]
    untraced: list[Address]  # they may read anything, or read a cell that may


class _Opaque(Exception):
    """What a formula reads cannot be told."""


def block_of(cells: str) -> Block:
    left, top, right, bottom = range_boundaries(cells)
    rows = range(top or 1, (bottom or MOST_ROWS) + 1)
    return Block(rows, range((left or 1) - 1, right or _MOST_COLUMNS))


def split_sheet(reference: str) -> tuple[str, str]:
    """`'My units'!B2` as its sheet, if it names one, and the rest."""
    sheet, _mark, cells = reference.rpartition("!")
    return sheet.strip("'").replace("''", "'"), cells


class Formulas:
    def __init__(self, texts: Mapping[Address, str], names: Names, tables: Tables) -> None:
        """Each cell that an array formula fills has that formula's text."""
        self._names = {(sheet.lower(), name.lower()): text for (sheet, name), text in names.items()}
        self._tables = {name.lower(): table for name, table in tables.items()}
        self._reads: dict[Address, list[Area]] = {}
        self._opaque: list[Address] = []
        for at, text in texts.items():
            try:
                self._reads[at] = list(self._areas(text, at))
            except _Opaque:
                self._opaque.append(at)

    def stale_after(self, changed: Collection[Address]) -> Stale:
        """The other formulas whose results may differ once these cells have changed."""
        waiting = {at: areas for at, areas in self._reads.items() if at not in changed}
        traced = _readers(changed, waiting)
        opaque = [at for at in self._opaque if at not in changed] if changed else []
        return Stale(traced, [*opaque, *_readers(opaque, waiting)])

    def _areas(self, formula: str, at: Address, inside: Sequence[str] = ()) -> Iterator[Area]:
        """`inside` are the defined names that led here."""
        try:
            tokens = Tokenizer(f"={formula}").items
        except (TokenizerError, IndexError):
            raise _Opaque from None
        for token in tokens:
            if token.type == Token.FUNC and token.subtype == Token.OPEN:
                if _OPAQUE.search(token.value):
                    raise _Opaque
            elif token.subtype == Token.RANGE and not token.value.startswith("_xlpm."):
                yield from self._areas_of_word(token.value, at, inside)

    def _areas_of_word(self, word: str, at: Address, inside: Sequence[str]) -> Iterator[Area]:
        sheet, cells = split_sheet(word)
        name, sheet = cells.lower(), sheet or at.sheet
        defined = self._names.get((sheet.lower(), name)) or self._names.get(("", name))
        if ":" in sheet or "!" in sheet:  # a run of sheets
            raise _Opaque
        if CELLS.fullmatch(cells):
            # In a name, an address with no $ is counted from the cell that uses the name.
            if inside and re.search(r"(?<![$A-Z])[A-Z]|(?<![$\d])\d", cells):
                raise _Opaque
            yield sheet, block_of(cells)
        elif defined and name not in inside:
            yield from self._areas(defined, at, [*inside, name])
        elif name.partition("[")[0] in self._tables:
            yield self._table_area(name, at)
        else:
            raise _Opaque

    def _table_area(self, word: str, at: Address) -> Area:
        """Such as `Units[[#This Row],[hp]]`."""
        sheet, (rows, columns), titles = self._tables[word.partition("[")[0]]
        rows = range(at.row, at.row + 1) if "#this row" in word else rows
        named = [
            c for c, title in zip(columns, titles, strict=False) if f"[{title.lower()}]" in word
        ]
        return sheet, Block(rows, range(min(named), max(named) + 1) if named else columns)


def _readers(cells: Collection[Address], waiting: dict[Address, list[Area]]) -> list[Address]:
    """The formulas that read these cells, or read those that do. They leave `waiting`."""
    found: list[Address] = []
    while cells:
        cells = [at for at, areas in waiting.items() if _overlap(areas, cells)]
        found += cells
        for at in cells:
            del waiting[at]
    return found


def _overlap(areas: Sequence[Area], cells: Collection[Address]) -> bool:
    return any(
        cell.row in rows and cell.column in columns and cell.sheet.lower() == sheet.lower()
        for sheet, (rows, columns) in areas
        for cell in cells
    )
