"""A workbook with some cells changed in its XML."""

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
from analyzer.ruleset.sheets.editor.formulas import Formulas, Stale, block_of
from analyzer.ruleset.sheets.editor.package import MAIN, Package
from analyzer.ruleset.sheets.grid import Address, Block, Grid, Value, address
from analyzer.ruleset.sheets.workbook import EDITED_HERE, LAST_RESULT, last_results

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_EXTENSION = "{6F0C2B5E-8A41-4D3B-9C57-1E2A7D4B90F3}"  # ours, which other programs pass over
# The format fixes the order of a workbook's elements, and these stand before `calcPr`.
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


class Workbook:
    def __init__(self, path: Path, raw: bytes) -> None:
        self._path, self._package = path, Package(raw)
        self._cells = self._find_cells()
        results = last_results(self._package.xml(self._package.main))
        self._last_results = {self._cells[at]: r for at, r in results.items() if at in self._cells}

    def content(self) -> bytes:
        return self._package.content()

    def has_formula(self, at: Address) -> bool:
        return at in self._cells and self._cells[at].find(f"{MAIN}f") is not None

    def unmerge(self, sheet: str, block: Block) -> None:
        for merged in list(self._sheet(sheet).iter(f"{MAIN}mergeCell")):
            if block_of(merged.get("ref")) == block:
                holder = merged.getparent()
                holder.remove(merged)
                holder.set("count", str(len(holder)))
                if not len(holder):
                    holder.getparent().remove(holder)

    def insert_rows(self, sheet: str, before: int, count: int) -> None:
        for at, text in self._texts().items():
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
        """Returns the formulas that must then be worked out again."""
        texts = self._texts()
        broken = {self._group_of(at) for at in cells if at in texts}
        for at in [at for at in texts if self._group_of(at) in broken]:
            self._unshare(at, texts[at])
        added = {at: value for at, value in cells.items() if self._is_empty(at) and value != ""}
        arrays = list(self._arrays())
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

    def _sheet(self, title: str) -> Any:
        return self._package.xml(self._package.sheets[title])

    def _changing(self, title: str) -> Any:
        return self._package.changing(self._package.sheets[title])

    def _find_cells(self) -> dict[Address, Any]:
        """A row or cell may leave its place out, which then follows from the one before."""
        cells = {}
        for sheet in self._package.sheets:
            number = 0
            for row in self._sheet(sheet).iter(f"{MAIN}row"):
                number, column = int(row.get("r", number + 1)), 0
                row.set("r", str(number))
                for cell in row.iter(f"{MAIN}c"):
                    column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
                    cell.set("r", address(number, column - 1))
                    cells[Address(sheet, number, column - 1)] = cell
        return cells

    def _is_empty(self, at: Address) -> bool:
        return at not in self._cells or not len(self._cells[at])

    def _formulas(self) -> Formulas:
        book = self._package.xml(self._package.main)
        titles = [sheet.get("name") for sheet in book.iter(f"{MAIN}sheet")]
        names = {}
        for name in book.iter(f"{MAIN}definedName"):
            sheet = titles[int(name.get("localSheetId"))] if "localSheetId" in name.attrib else ""
            names[sheet, name.get("name")] = name.text or ""
        tables = {}
        for sheet, part in self._package.sheets.items():
            for table in map(self._package.xml, self._package.linked(part, "table")):
                columns = [column.get("name") for column in table.iter(f"{MAIN}tableColumn")]
                tables[table.get("displayName")] = sheet, block_of(table.get("ref")), columns
        texts = self._texts()
        for first, block in self._arrays():
            filled = (Address(first.sheet, *at) for at in itertools.product(*block))
            texts |= {at: texts.get(first, "") for at in filled if at in self._cells}
        return Formulas(texts, names, tables)

    def _texts(self) -> dict[Address, str]:
        """Each formula. One that was filled down is stored only in its first cell."""
        texts, shared = {}, {}
        for at, cell in self._cells.items():
            if not len(cell) or (formula := cell.find(f"{MAIN}f")) is None:
                continue
            group = at.sheet, formula.get("si")
            if formula.text:
                texts[at] = formula.text
                if formula.get("t") == "shared":
                    shared[group] = Translator(f"={formula.text}", cell.get("r"))
            elif group in shared:
                texts[at] = shared[group].translate_formula(cell.get("r"))[1:]
        return texts

    def _group_of(self, at: Address) -> tuple[str, str | None]:
        return at.sheet, self._cells[at].find(f"{MAIN}f").get("si")

    def _unshare(self, at: Address, text: str) -> None:
        """A cell that was filled from another gets a formula of its own."""
        formula = self._cells[at].find(f"{MAIN}f")
        if formula.get("t") == "shared":
            self._changing(at.sheet)
            formula.attrib.clear()
            formula.text = text

    def _set(self, at: Address, value: Value) -> None:
        self._changing(at.sheet)
        if self.has_formula(at):
            # Excel calls a workbook damaged if this list names a plain cell. It makes a new list.
            self._package.drop("calcChain")
        cell = self._cells[at] if at in self._cells else self._new_cell(at)
        self._last_results.pop(cell, None)
        _clear(cell)
        cell.attrib.pop("cm", None)
        if not isinstance(value, str):
            etree.SubElement(cell, f"{MAIN}v").text = f"{value:.15g}"
        elif value:
            cell.set("t", "inlineStr")
            text = etree.SubElement(etree.SubElement(cell, f"{MAIN}is"), f"{MAIN}t")
            text.text = as_stored(value)
            text.set(_SPACE, "preserve")

    def _arrays(self) -> Iterator[tuple[Address, Block]]:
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
        sheet = self._sheet(at.sheet)
        rows = sheet.find(f"{MAIN}sheetData")
        before = [row for row in rows if int(row.get("r")) <= at.row]
        if before and int(before[-1].get("r")) == at.row:
            row = before[-1]
        else:
            row = etree.Element(f"{MAIN}row", r=str(at.row))
            rows.insert(len(before), row)
        row.attrib.pop("spans", None)
        cell = self._cells[at] = etree.Element(f"{MAIN}c", r=address(at.row, at.column))
        columns = (coordinate_to_tuple(other.get("r"))[1] for other in row.iter(f"{MAIN}c"))
        row.insert(sum(column <= at.column for column in columns), cell)
        for size in sheet.findall(f"{MAIN}dimension"):
            height, width = (span.stop for span in block_of(size.get("ref")))
            size.set("ref", f"A1:{address(max(height - 1, at.row), max(width - 1, at.column))}")
        return cell

    def _put_result_aside(self, at: Address) -> None:
        """LibreOffice would show a stale result, even in a workbook that asks to be worked out.

        So it leaves the cell, and is kept where only the analyzer reads it.
        """
        cell = self._cells[at]
        if not self.has_formula(at) or (result := cell.findtext(f"{MAIN}v")) is None:
            return
        self._changing(at.sheet)
        self._last_results[cell] = cell.get("t", "n"), result
        _clear(cell, keep=f"{MAIN}f")

    def _ask_to_recalculate(self) -> None:
        book = self._package.changing(self._package.main)
        if (settings := book.find(f"{MAIN}calcPr")) is None:
            settings = etree.Element(f"{MAIN}calcPr")
            earlier = [e for e in book if etree.QName(e).localname in _BEFORE_CALCULATION]
            earlier[-1].addnext(settings)
        settings.set("fullCalcOnLoad", "1")
        settings.set("calcId", EDITED_HERE)
        self._store_last_results(book)

    def _store_last_results(self, book: Any) -> None:
        if (extensions := book.find(f"{MAIN}extLst")) is None:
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


def _clear(cell: Any, keep: str = "") -> None:
    """Its style stays."""
    cell.attrib.pop("t", None)
    for child in [child for child in cell if child.tag != keep]:
        cell.remove(child)
