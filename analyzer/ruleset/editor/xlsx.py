"""A workbook with some cells changed in its XML.

A library that loads and saves a whole workbook drops what it does not know: charts, pictures, the
results of formulas. Here, every part that needs no change is copied byte for byte.
"""

import functools
import io
import posixpath
import zipfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from lxml import etree
from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple

from analyzer.errors import InputError
from analyzer.ruleset.editor.formulas import Formulas, block_of
from analyzer.ruleset.sheets.cells import as_stored
from analyzer.ruleset.sheets.grid import Address, Block, Grid, Value, address
from analyzer.ruleset.sheets.workbook import EDITED_HERE

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# The format fixes the order of a workbook's elements, and these stand before `calcPr`.
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


class Workbook:
    def __init__(self, path: Path, raw: bytes) -> None:
        self._path, self._archive = path, zipfile.ZipFile(io.BytesIO(raw))
        self._parts: dict[str, Any] = {}  # those that were parsed
        self._changed: set[str] = set()
        self._dropped: set[str] = set()
        self._main = next(self._linked("", "officeDocument"))[1]
        parts = {link.get("Id"): part for link, part in self._linked(self._main, "worksheet")}
        self._sheets = {
            sheet.get("name"): parts[sheet.get(_LINK)]
            for sheet in self._xml(self._main).iter(f"{_MAIN}sheet")
            if sheet.get(_LINK) in parts
        }
        self._cells = dict(cell for sheet in self._sheets for cell in self._cells_of(sheet))

    def dependents(self, cells: Collection[Address], stop_at: Collection[Address]) -> list[Address]:
        return self._formulas.dependents(cells, stop_at)

    def unmerge(self, sheet: str, block: Block) -> None:
        for merged in list(self._xml(self._sheets[sheet]).iter(f"{_MAIN}mergeCell")):
            if block_of(merged.get("ref")) == block:
                holder = merged.getparent()
                holder.remove(merged)
                holder.set("count", str(len(holder)))
                if not len(holder):
                    holder.getparent().remove(holder)

    def edited(self, cells: Mapping[Address, Value], held: Mapping[Address, Value]) -> bytes:
        """`held` are formulas that become the values which they show."""
        stale = [at for at in self.dependents(cells, stop_at=held) if at not in held]
        for at, value in {**cells, **held}.items():
            self._set(at, value)
        # LibreOffice would show a stale result, even in a workbook that asks to be worked out.
        for at in stale:
            _clear(self._cells[at], keep=f"{_MAIN}f")
            self._changed.add(self._sheets[at.sheet])
        if stale or (cells and self._formulas.are_opaque):
            self._ask_to_recalculate()
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as copy:
            for part in self._archive.infolist():
                if part.filename not in self._dropped:
                    copy.writestr(part, self._bytes(part.filename))
        return out.getvalue()

    def _bytes(self, part: str) -> bytes:
        if part not in self._changed:
            return self._archive.read(part)
        whole = self._xml(part).getroottree()
        return bytes(etree.tostring(whole, encoding="UTF-8", xml_declaration=True, standalone=True))

    def _xml(self, part: str) -> Any:
        if part not in self._parts:
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
            self._parts[part] = etree.fromstring(self._archive.read(part), parser)
        return self._parts[part]

    def _linked(self, part: str, kind: str) -> Iterator[tuple[Any, str]]:
        """Each link of that kind from a part, and the part that it leads to."""
        if _links(part) in self._archive.namelist():
            for link in self._xml(_links(part)):
                if link.get("Type").endswith(f"/{kind}"):
                    target = posixpath.join("/", posixpath.dirname(part), link.get("Target"))
                    yield link, posixpath.normpath(target).lstrip("/")

    def _cells_of(self, sheet: str) -> Iterator[tuple[Address, Any]]:
        """A row or cell may leave its place out, which then follows from the one before."""
        number = 0
        for row in self._xml(self._sheets[sheet]).iter(f"{_MAIN}row"):
            number, column = int(row.get("r", number + 1)), 0
            row.set("r", str(number))
            for cell in row.iter(f"{_MAIN}c"):
                column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
                cell.set("r", address(number, column - 1))
                yield Address(sheet, number, column - 1), cell

    @functools.cached_property
    def _formulas(self) -> Formulas:
        names = {
            name.get("name"): name.text or ""
            for name in self._xml(self._main).iter(f"{_MAIN}definedName")
        }
        tables = {}
        for sheet, part in self._sheets.items():
            for table in (self._xml(target) for _link, target in self._linked(part, "table")):
                titles = [column.get("name") for column in table.iter(f"{_MAIN}tableColumn")]
                tables[table.get("displayName")] = sheet, block_of(table.get("ref")), titles
        return Formulas(self._texts, names, tables)

    @functools.cached_property
    def _texts(self) -> dict[Address, str]:
        """Each formula. One that was filled down is stored only in its first cell."""
        texts, shared = {}, {}
        for at, cell in self._cells.items():
            if (formula := cell.find(f"{_MAIN}f")) is None:
                continue
            group = at.sheet, formula.get("si")
            if formula.text:
                texts[at] = formula.text
                if formula.get("t") == "shared":
                    shared[group] = Translator(f"={formula.text}", cell.get("r"))
            elif group in shared:
                texts[at] = shared[group].translate_formula(cell.get("r"))[1:]
        return texts

    def _set(self, at: Address, value: Value) -> None:
        cell = self._cells[at] if at in self._cells else self._new_cell(at)
        self._check_not_in_an_array(at)
        if (formula := cell.find(f"{_MAIN}f")) is not None:
            if formula.get("t") == "shared" and formula.text:
                self._unshare(at.sheet, formula.get("si"))
            self._drop_calculation_order()
        _clear(cell)
        cell.attrib.pop("cm", None)
        if not isinstance(value, str):
            etree.SubElement(cell, f"{_MAIN}v").text = f"{value:.15g}"
        elif value:
            cell.set("t", "inlineStr")
            text = etree.SubElement(etree.SubElement(cell, f"{_MAIN}is"), f"{_MAIN}t")
            text.text = as_stored(value)
            text.set(_SPACE, "preserve")
        self._changed.add(self._sheets[at.sheet])

    @functools.cached_property
    def _arrays(self) -> list[tuple[str, Block]]:
        return [
            (sheet, block_of(formula.get("ref")))
            for sheet, part in self._sheets.items()
            for formula in self._xml(part).iter(f"{_MAIN}f")
            if formula.get("t") == "array" and formula.get("ref")
        ]

    def _check_not_in_an_array(self, at: Address) -> None:
        for sheet, (rows, columns) in self._arrays:
            inside = sheet == at.sheet and at.row in rows and at.column in columns
            if inside and len(rows) * len(columns) > 1:
                raise InputError(
                    f"{Grid(self._path, sheet).place(at.row, at.column)}: one formula fills this "
                    "cell and others; make them plain values, or write a file of another kind"
                )

    def _unshare(self, sheet: str, group: str) -> None:
        """The cells that were filled from this one need formulas of their own."""
        for at, text in self._texts.items():
            formula = self._cells[at].find(f"{_MAIN}f")
            if at.sheet == sheet and formula is not None and formula.get("si") == group:
                formula.attrib.clear()
                formula.text = text

    def _new_cell(self, at: Address) -> Any:
        sheet = self._xml(self._sheets[at.sheet])
        rows = sheet.find(f"{_MAIN}sheetData")
        before = [row for row in rows if int(row.get("r")) <= at.row]
        if before and int(before[-1].get("r")) == at.row:
            row = before[-1]
        else:
            row = etree.Element(f"{_MAIN}row", r=str(at.row))
            rows.insert(len(before), row)
        row.attrib.pop("spans", None)
        cell = self._cells[at] = etree.Element(f"{_MAIN}c", r=address(at.row, at.column))
        columns = (coordinate_to_tuple(other.get("r"))[1] for other in row.iter(f"{_MAIN}c"))
        row.insert(sum(column <= at.column for column in columns), cell)
        for size in sheet.findall(f"{_MAIN}dimension"):
            height, width = (span.stop for span in block_of(size.get("ref")))
            size.set("ref", f"A1:{address(max(height - 1, at.row), max(width - 1, at.column))}")
        return cell

    def _drop_calculation_order(self) -> None:
        """Excel calls a workbook damaged if this list names a plain cell. It makes a new list."""
        for link, part in list(self._linked(self._main, "calcChain")):
            link.getparent().remove(link)
            for entry in self._xml("[Content_Types].xml").findall(f"*[@PartName='/{part}']"):
                entry.getparent().remove(entry)
            self._changed |= {_links(self._main), "[Content_Types].xml"}
            self._dropped.add(part)

    def _ask_to_recalculate(self) -> None:
        book = self._xml(self._main)
        if (settings := book.find(f"{_MAIN}calcPr")) is None:
            settings = etree.Element(f"{_MAIN}calcPr")
            earlier = [e for e in book if etree.QName(e).localname in _BEFORE_CALCULATION]
            earlier[-1].addnext(settings)
        settings.set("fullCalcOnLoad", "1")
        settings.set("calcId", EDITED_HERE)
        self._changed.add(self._main)


def _links(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _clear(cell: Any, keep: str = "") -> None:
    """Its style stays."""
    cell.attrib.pop("t", None)
    for child in [child for child in cell if child.tag != keep]:
        cell.remove(child)
