"""Making room in a workbook. As in a spreadsheet, all that points at a moved cell follows it."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from lxml import etree
from openpyxl.formula.tokenizer import Token, Tokenizer

from analyzer.ruleset.sheets.editor.formulas import CELLS, MOST_ROWS, block_of, split_sheet
from analyzer.ruleset.sheets.editor.package import MAIN, Package
from analyzer.ruleset.sheets.grid import Address, Block, Value, address

_FORMULAS = ("f", "formula", "formula1", "formula2", "definedName")
_Move = Callable[[str], str]  # of addresses


def insert_rows(package: Package, sheet: str, before: int, count: int) -> None:
    """No formula may be a shared one."""

    def moved_row(row: int) -> int:
        return min(row + count, MOST_ROWS) if row >= before else row

    def move(cells: str) -> str:
        return re.sub(r"\d+", lambda row: str(moved_row(int(row[0]))), cells)

    own = package.sheets[sheet]
    for kind in ("table", "comments", "threadedComment"):
        for part in package.linked(own, kind):
            _move_addresses(package.changing(part), move)
    _move_addresses(package.changing(own), move)
    for part in package.linked(own, "vmlDrawing"):  # the boxes of comments; not always valid XML
        rows = re.compile(rb"(?<=:Row>)\d+")
        moved = rows.sub(lambda row: b"%d" % (moved_row(int(row[0]) + 1) - 1), package.raw(part))
        package.replace(part, moved)
    drawings = [d for part in package.sheets.values() for d in package.linked(part, "drawing")]
    charts = [chart for drawing in drawings for chart in package.linked(drawing, "chart")]
    for part in (package.main, *package.sheets.values(), *charts):
        for element in package.xml(part).iter():
            if etree.QName(element).localname in _FORMULAS and element.text:
                text = _moved_formula(element.text, sheet, part == own, move)
                if text != element.text:
                    package.changing(part)
                    element.text = text


def _move_addresses(root: Any, move: _Move) -> None:
    for element in root.iter():
        name = etree.QName(element).localname
        for attribute in ("ref", "sqref", "r") if name in ("row", "c") else ("ref", "sqref"):
            if attribute in element.attrib:
                element.set(attribute, move(element.get(attribute)))
        if name == "sqref":
            element.text = move(element.text)


def _moved_formula(formula: str, sheet: str, is_on_it: bool, move: _Move) -> str:
    tokens = Tokenizer(f"={formula}")
    for token in (token for token in tokens.items if token.subtype == Token.RANGE):
        named, cells = split_sheet(token.value)
        if CELLS.fullmatch(cells) and (named.lower() == sheet.lower() if named else is_on_it):
            token.value = token.value.removesuffix(cells) + move(cells)
    return str(tokens.render()[1:])


def grow_tables(package: Package, sheet: str, added: Mapping[Address, Value]) -> None:
    """A table or a filter takes in the rows and columns that are added at its edge."""
    own = package.sheets[sheet]
    cells = {(at.row, at.column): value for at, value in added.items() if at.sheet == sheet}
    for part in package.linked(own, "table"):
        table = package.xml(part)
        old, totals = block_of(table.get("ref")), int(table.get("totalsRowCount", 0))
        new = _grown(old, cells)
        if new != old or totals:
            package.changing(part).set("ref", _reference(new))
            for own_filter in table.findall(f"{MAIN}autoFilter"):
                own_filter.set("ref", _reference(Block(new.rows[: len(new.rows) - totals], new[1])))
            for column in new.columns[len(old.columns) :]:
                _add_column(table, str(cells[new.rows[0], column]))
    for own_filter in package.xml(own).findall(f"{MAIN}autoFilter"):
        old = block_of(own_filter.get("ref"))
        if (new := _grown(old, cells)) != old:
            own_filter.set("ref", _reference(new))


def _grown(block: Block, cells: Mapping[tuple[int, int], Value]) -> Block:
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
    """Excel calls a workbook damaged if a table's own titles differ from its cells."""
    for part in package.linked(package.sheets[sheet], "table"):
        rows, columns = block_of(package.xml(part).get("ref"))
        for column, entry in zip(
            columns, package.xml(part).iter(f"{MAIN}tableColumn"), strict=False
        ):
            if title := cells.get(Address(sheet, rows[0], column)):
                package.changing(part)
                entry.set("name", str(title))
