"""A workbook with some cells changed in its XML.

In that XML, `c` is a cell, `f` its formula, and `v` its value or its formula's saved result. The
attribute `r` is an address and `t` a type. A formula that was filled down is *shared*: only its
first cell has the text, and the attribute `si` ties the others to it.
"""

import itertools
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lxml import etree
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple

from analyzer.errors import InputError
from analyzer.ruleset.sheets.cells import as_stored
from analyzer.ruleset.sheets.editor import shifting
from analyzer.ruleset.sheets.editor.formulas import Formulas, NamedTable, Names, Stale, block_of
from analyzer.ruleset.sheets.editor.package import MAIN, Package
from analyzer.ruleset.sheets.grid import Address, Block, Grid, Value, address
from analyzer.ruleset.sheets.workbook_reading import (
    EDITED_HERE,
    LAST_RESULT,
    SavedResult,
    last_results,
)

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_EXTENSION = "{6F0C2B5E-8A41-4D3B-9C57-1E2A7D4B90F3}"  # ours, which other programs pass over
# The format fixes the order of a workbook's elements, and these stand before `calcPr`.
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


class Workbook:
    """An .xlsx file that is being edited."""

    def __init__(self, path: Path, raw: bytes) -> None:
        self._path = path
        self._package = Package(raw)
        self._cells = self._find_cells()
        # The results of stale formulas. They are kept by element, which follows an inserted row.
        self._last_results: dict[Any, SavedResult] = {}
        for at, result in last_results(self._package.xml(self._package.main)).items():
            if at in self._cells:
                self._last_results[self._cells[at]] = result

    def content(self) -> bytes:
        return self._package.content()

    def has_formula(self, at: Address) -> bool:
        return at in self._cells and self._cells[at].find(f"{MAIN}f") is not None

    def unmerge(self, sheet: str, block: Block) -> None:
        for merged in list(self._sheet(sheet).iter(f"{MAIN}mergeCell")):
            if block_of(merged.get("ref")) == block:
                parent = merged.getparent()
                parent.remove(merged)
                parent.set("count", str(len(parent)))
                if len(parent) == 0:
                    parent.getparent().remove(parent)

    def insert_rows(self, sheet: str, before: int, count: int) -> None:
        for at, text in self._formula_texts().items():
            self._unshare(at, text)
        try:
            shifting.insert_rows(self._package, sheet, before, count)
        except (TokenizerError, IndexError):
            raise InputError(
                f"{Grid(self._path, sheet).place(before)}: a row is needed here, and a formula "
                "could not be moved for it; insert an empty row in the spreadsheet"
            ) from None
        self._package.drop("calcChain")
        self._cells = self._find_cells()

    def write(self, cells: Mapping[Address, Value]) -> Stale:
        """Sets the cells, and returns the formulas that must then be worked out again."""
        self._unshare_groups_of(cells)
        added = {at: value for at, value in cells.items() if self._is_empty(at) and value != ""}
        arrays = list(self._array_formulas())
        for at, value in cells.items():
            self._check_not_in_an_array(at, arrays)
            self._set(at, value)
        for sheet in {at.sheet for at in cells}:
            shifting.retitle_tables(self._package, sheet, cells)
            shifting.grow_tables(self._package, sheet, added)
        stale = self._formulas().stale_after(cells)
        for at in (*stale.traced, *stale.untraced):
            self._put_result_aside(at)
        if self._last_results or stale.traced or stale.untraced:
            self._ask_to_recalculate()
        return stale

    def _unshare_groups_of(self, cells: Mapping[Address, Value]) -> None:
        """Unshares each formula that is shared with a cell that is about to be overwritten."""
        texts = self._formula_texts()
        groups = {self._sharing_group(at) for at in cells if at in texts}
        for at, text in texts.items():
            if self._sharing_group(at) in groups:
                self._unshare(at, text)

    def _sheet(self, title: str) -> Any:
        return self._package.xml(self._package.sheets[title])

    def _mark_changed(self, title: str) -> None:
        self._package.mark_changed(self._package.sheets[title])

    def _find_cells(self) -> dict[Address, Any]:
        """The element of every cell. A row or cell that leaves its address out is given it."""
        cells = {}
        for sheet in self._package.sheets:
            number = 0
            for row in self._sheet(sheet).iter(f"{MAIN}row"):
                number = int(row.get("r", number + 1))
                row.set("r", str(number))
                next_column = 0
                for cell in row.iter(f"{MAIN}c"):
                    column = _column_of(cell) if cell.get("r") else next_column
                    cell.set("r", address(number, column))
                    cells[Address(sheet, number, column)] = cell
                    next_column = column + 1
        return cells

    def _is_empty(self, at: Address) -> bool:
        return at not in self._cells or len(self._cells[at]) == 0

    def _formulas(self) -> Formulas:
        texts = self._formula_texts()
        for first, block in self._array_formulas():
            text = texts.get(first, "")
            for row, column in itertools.product(*block):
                at = Address(first.sheet, row, column)
                if at in self._cells:
                    texts[at] = text
        return Formulas(texts, self._defined_names(), self._named_tables())

    def _defined_names(self) -> Names:
        book = self._package.xml(self._package.main)
        titles = [sheet.get("name") for sheet in book.iter(f"{MAIN}sheet")]
        names = {}
        for name in book.iter(f"{MAIN}definedName"):
            sheet = ""
            if "localSheetId" in name.attrib:
                sheet = titles[int(name.get("localSheetId"))]
            names[sheet, name.get("name")] = name.text or ""
        return names

    def _named_tables(self) -> dict[str, NamedTable]:
        tables = {}
        for sheet, part in self._package.sheets.items():
            for table in map(self._package.xml, self._package.linked(part, "table")):
                titles = [column.get("name") for column in table.iter(f"{MAIN}tableColumn")]
                block = block_of(table.get("ref"))
                tables[table.get("displayName")] = NamedTable(sheet, block, titles)
        return tables

    def _formula_texts(self) -> dict[Address, str]:
        """The text of each formula, with a shared one worked out for each of its cells."""
        texts = {}
        translators = {}  # by sharing group
        for at, cell in self._cells.items():
            if len(cell) == 0:
                continue
            formula = cell.find(f"{MAIN}f")
            if formula is None:
                continue
            group = at.sheet, formula.get("si")
            if formula.text:
                texts[at] = formula.text
                if formula.get("t") == "shared":
                    translators[group] = Translator(f"={formula.text}", cell.get("r"))
            elif group in translators:
                texts[at] = translators[group].translate_formula(cell.get("r")).removeprefix("=")
        return texts

    def _sharing_group(self, at: Address) -> tuple[str, str | None]:
        return at.sheet, self._cells[at].find(f"{MAIN}f").get("si")

    def _unshare(self, at: Address, text: str) -> None:
        """Gives a cell that shares a formula a formula of its own, with this text."""
        formula = self._cells[at].find(f"{MAIN}f")
        if formula.get("t") == "shared":
            self._mark_changed(at.sheet)
            formula.attrib.clear()
            formula.text = text

    def _set(self, at: Address, value: Value) -> None:
        self._mark_changed(at.sheet)
        if self.has_formula(at):
            # Excel calls a workbook damaged if this list names a plain cell. It makes a new list.
            self._package.drop("calcChain")
        cell = self._cells[at] if at in self._cells else self._new_cell(at)
        self._last_results.pop(cell, None)
        _clear(cell)
        cell.attrib.pop("cm", None)  # which marks a formula that spills over other cells
        if not isinstance(value, str):
            etree.SubElement(cell, f"{MAIN}v").text = f"{value:.15g}"
        elif value:
            cell.set("t", "inlineStr")
            text = etree.SubElement(etree.SubElement(cell, f"{MAIN}is"), f"{MAIN}t")
            text.text = as_stored(value)
            text.set(_SPACE, "preserve")

    def _array_formulas(self) -> Iterator[tuple[Address, Block]]:
        """The first cell of each array formula, and all the cells that it fills."""
        for sheet in self._package.sheets:
            for formula in self._sheet(sheet).iter(f"{MAIN}f"):
                if formula.get("t") == "array" and formula.get("ref"):
                    block = block_of(formula.get("ref"))
                    yield Address(sheet, block.rows[0], block.columns[0]), block

    def _check_not_in_an_array(self, at: Address, arrays: list[tuple[Address, Block]]) -> None:
        for first, (rows, columns) in arrays:
            inside = first.sheet == at.sheet and at.row in rows and at.column in columns
            if inside and len(rows) * len(columns) > 1:
                raise InputError(
                    f"{Grid(self._path, at.sheet).place(at.row, at.column)}: one formula fills "
                    "this cell and others; make them plain values, or write a file of another kind"
                )

    def _new_cell(self, at: Address) -> Any:
        """Adds an empty cell's element, in its order within its row."""
        row = self._find_or_add_row(at.sheet, at.row)
        row.attrib.pop("spans", None)  # an optional note of the columns in use
        cells_before = [other for other in row.iter(f"{MAIN}c") if _column_of(other) < at.column]
        cell = etree.Element(f"{MAIN}c", r=address(at.row, at.column))
        row.insert(len(cells_before), cell)
        self._cells[at] = cell
        for dimension in self._sheet(at.sheet).findall(f"{MAIN}dimension"):
            rows, columns = block_of(dimension.get("ref"))
            last_cell = address(max(rows.stop - 1, at.row), max(columns.stop - 1, at.column))
            dimension.set("ref", f"A1:{last_cell}")
        return cell

    def _find_or_add_row(self, sheet: str, number: int) -> Any:
        rows = self._sheet(sheet).find(f"{MAIN}sheetData")
        up_to_it = [row for row in rows if int(row.get("r")) <= number]
        if up_to_it and int(up_to_it[-1].get("r")) == number:
            return up_to_it[-1]
        row = etree.Element(f"{MAIN}row", r=str(number))
        rows.insert(len(up_to_it), row)
        return row

    def _put_result_aside(self, at: Address) -> None:
        """Moves a stale formula's result out of its cell, to where only this program reads it.

        LibreOffice would show the stale result, even in a workbook that asks to be recalculated.
        """
        cell = self._cells[at]
        result = cell.findtext(f"{MAIN}v")
        if result is None or not self.has_formula(at):
            return
        self._mark_changed(at.sheet)
        self._last_results[cell] = SavedResult(cell.get("t", "n"), result)
        _clear(cell, keep=f"{MAIN}f")

    def _ask_to_recalculate(self) -> None:
        book = self._package.xml_to_change(self._package.main)
        settings = book.find(f"{MAIN}calcPr")
        if settings is None:
            settings = etree.Element(f"{MAIN}calcPr")
            earlier = [
                child for child in book if etree.QName(child).localname in _BEFORE_CALCULATION
            ]
            earlier[-1].addnext(settings)
        settings.set("fullCalcOnLoad", "1")
        settings.set("calcId", EDITED_HERE)
        self._store_last_results(book)

    def _store_last_results(self, book: Any) -> None:
        """Writes the results that were put aside into an extension of the main part."""
        extensions = book.find(f"{MAIN}extLst")
        if extensions is None:
            extensions = etree.SubElement(book, f"{MAIN}extLst")
        for old in extensions.findall(f"*[@uri='{_EXTENSION}']"):
            extensions.remove(old)
        ours = etree.SubElement(extensions, f"{MAIN}ext", uri=_EXTENSION)
        for at, cell in self._cells.items():
            if cell in self._last_results:
                kind, result = self._last_results[cell]
                stored = etree.SubElement(
                    ours, LAST_RESULT, sheet=at.sheet, r=cell.get("r"), t=kind
                )
                stored.text = result


def _column_of(cell: Any) -> int:
    """The column, counted from 0, of a cell's element."""
    return int(coordinate_to_tuple(cell.get("r"))[1]) - 1


def _clear(cell: Any, keep: str = "") -> None:
    """Empties a cell's element, but for children with the tag `keep`. The cell's style stays."""
    cell.attrib.pop("t", None)
    for child in [child for child in cell if child.tag != keep]:
        cell.remove(child)
