"""Making room in a workbook. As in a spreadsheet, all that points at a moved cell follows it."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from lxml import etree
from openpyxl.formula.tokenizer import Token, Tokenizer

from analyzer.ruleset.sheets.editor.formulas import CELLS, MOST_ROWS, block_of, split_sheet
from analyzer.ruleset.sheets.editor.package import MAIN, Package
from analyzer.ruleset.sheets.grid import Address, Block, Value, address

_FORMULA_TAGS = ("f", "formula", "formula1", "formula2", "definedName")
_COMMENT_BOX_ROW = re.compile(rb"(?<=:Row>)\d+")  # counted from 0
_Move = Callable[[str], str]  # takes addresses such as `A1:B2 D5`, and returns where they go


def insert_rows(package: Package, sheet: str, before: int, count: int) -> None:
    """Inserts `count` empty rows above the row `before`. Formulas must have been unshared."""

    def moved_row(row: int) -> int:
        if row < before:
            return row
        return min(row + count, MOST_ROWS)

    def move(cells: str) -> str:
        return re.sub(r"\d+", lambda row: str(moved_row(int(row[0]))), cells)

    def move_comment_box(row: re.Match[bytes]) -> bytes:
        return b"%d" % (moved_row(int(row[0]) + 1) - 1)

    sheet_part = package.sheets[sheet]
    for kind in ("table", "comments", "threadedComment"):
        for part in package.linked(sheet_part, kind):
            _move_addresses(package.xml_to_change(part), move)
    _move_addresses(package.xml_to_change(sheet_part), move)
    for part in package.linked(sheet_part, "vmlDrawing"):  # which is not always valid XML
        package.replace(part, _COMMENT_BOX_ROW.sub(move_comment_box, package.raw(part)))
    for part in (package.main, *package.sheets.values(), *_charts(package)):
        for element in package.xml(part).iter():
            if etree.QName(element).localname in _FORMULA_TAGS and element.text:
                text = _moved_formula(element.text, sheet, part == sheet_part, move)
                if text != element.text:
                    package.mark_changed(part)
                    element.text = text


def _charts(package: Package) -> list[str]:
    charts = []
    for sheet_part in package.sheets.values():
        for drawing in package.linked(sheet_part, "drawing"):
            charts += package.linked(drawing, "chart")
    return charts


def _move_addresses(root: Any, move: _Move) -> None:
    for element in root.iter():
        name = etree.QName(element).localname
        attributes = ["ref", "sqref"]
        if name in ("row", "c"):
            attributes.append("r")
        for attribute in attributes:
            if attribute in element.attrib:
                element.set(attribute, move(element.get(attribute)))
        if name == "sqref":
            element.text = move(element.text)


def _moved_formula(formula: str, sheet: str, is_on_sheet: bool, move: _Move) -> str:
    """A formula with its references to `sheet` moved. `is_on_sheet` is whether it stands there."""
    tokens = Tokenizer(f"={formula}")
    for token in tokens.items:
        if token.subtype != Token.RANGE:
            continue
        named_sheet, cells = split_sheet(token.value)
        points_at_sheet = named_sheet.lower() == sheet.lower() if named_sheet else is_on_sheet
        if points_at_sheet and CELLS.fullmatch(cells):
            token.value = token.value.removesuffix(cells) + move(cells)
    return str(tokens.render()).removeprefix("=")


def grow_tables(package: Package, sheet: str, added: Mapping[Address, Value]) -> None:
    """Extends a sheet's tables and filter over the rows and columns added at their edges."""
    sheet_part = package.sheets[sheet]
    cells = {(at.row, at.column): value for at, value in added.items() if at.sheet == sheet}
    for part in package.linked(sheet_part, "table"):
        table = package.xml(part)
        old = block_of(table.get("ref"))
        new = _grown(old, cells)
        total_rows = int(table.get("totalsRowCount", 0))
        if new == old and not total_rows:
            continue
        package.mark_changed(part)
        table.set("ref", _reference(new))
        filtered = Block(new.rows[: len(new.rows) - total_rows], new.columns)
        for auto_filter in table.findall(f"{MAIN}autoFilter"):
            auto_filter.set("ref", _reference(filtered))
        for column in new.columns[len(old.columns) :]:
            _add_column(table, str(cells[new.rows[0], column]))
    for auto_filter in package.xml(sheet_part).findall(f"{MAIN}autoFilter"):
        old = block_of(auto_filter.get("ref"))
        new = _grown(old, cells)
        if new != old:
            auto_filter.set("ref", _reference(new))


def _grown(block: Block, cells: Mapping[tuple[int, int], Value]) -> Block:
    """A block extended down over new rows, and to the right over new titles."""
    rows, columns = block
    while any((rows.stop, column) in cells for column in columns):
        rows = range(rows.start, rows.stop + 1)
    while (rows.start, columns.stop) in cells:
        columns = range(columns.start, columns.stop + 1)
    return Block(rows, columns)


def _reference(block: Block) -> str:
    rows, columns = block
    return f"{address(rows[0], columns[0])}:{address(rows[-1], columns[-1])}"


def _add_column(table: Any, title: str) -> None:
    columns = table.find(f"{MAIN}tableColumns")
    id = max(int(column.get("id")) for column in columns) + 1
    etree.SubElement(columns, f"{MAIN}tableColumn", id=str(id), name=title)
    columns.set("count", str(len(columns)))


def retitle_tables(package: Package, sheet: str, cells: Mapping[Address, Value]) -> None:
    """Copies changed titles into the tables. Excel calls a workbook damaged if the two differ."""
    for part in package.linked(package.sheets[sheet], "table"):
        table = package.xml(part)
        rows, columns = block_of(table.get("ref"))
        for column, element in zip(columns, table.iter(f"{MAIN}tableColumn"), strict=False):
            if title := cells.get(Address(sheet, rows[0], column)):
                package.mark_changed(part)
                element.set("name", str(title))
