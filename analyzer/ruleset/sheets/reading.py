"""The tables of a workbook or CSV file to a tree: find each one's header, and read its rows."""

import itertools
import re
from collections.abc import Iterator

from analyzer import limits
from analyzer.errors import InputError, nearest, shown, suggestion
from analyzer.ruleset.model.glossary import is_title_of
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.sheets.cells import DASHES
from analyzer.ruleset.sheets.entries import build_entries
from analyzer.ruleset.sheets.grid import Address, Grid, Row, address, in_ranges
from analyzer.ruleset.sheets.layout import NUMBER, Column, Layout, is_remark, layout_of
from analyzer.ruleset.sheets.records import Table
from analyzer.ruleset.sheets.settings import HEADER_WITHIN, Sheets, is_total_row

_TITLES_SUGGESTED = 30


def read_tables(sheets: Sheets, shape: Shape) -> Node:
    """The file's whole tree. Its `slips` are the sheets' faults, which validation will report."""
    tree = sheets.settings
    for grid in sheets.grids:
        named_section = _section_named(grid.title, shape)
        section = named_section or "rosters"
        layout = layout_of(shape, section)
        header_row, columns = header_of(grid, layout)
        if not columns:
            must_be_a_table = named_section is not None or len(sheets.grids) == 1
            if grid.rows and must_be_a_table:
                raise _no_header(grid, layout)
            continue
        has_format = sheets.settings.child("format") is not None
        table = Table(grid, layout, columns, header_row, exact_ids=has_format)
        _add_rows(table, sheets.notes)
        tree = _with_entries(tree, section, table)
        sheets.tables.setdefault(section, []).append(table)
        sheets.faults += table.faults
        if table.headings:
            headings = (f"{shown(text)} in row {row}" for row, text in table.headings.items())
            sheets.notes.append(
                f"{grid.path}: taken for headings, not rosters: {', '.join(headings)}"
            )
    if "rosters" not in sheets.tables:
        raise _no_header(Grid(sheets.path), layout_of(shape, "rosters"))
    return Node(tree.value, tree.place, slips=tuple(sheets.faults))


def header_of(grid: Grid, layout: Layout) -> tuple[int, dict[int, Column]]:
    """The number of a grid's header row, and its known columns by index; or else 0 and none.

    The header is the first of the rows with the most known titles, and it needs at least two.
    """
    header: tuple[int, dict[int, Column]] = (0, {})
    most_titles = 1
    for line, row in itertools.islice(grid.rows.items(), HEADER_WITHIN):
        columns = _known_columns(row, layout)
        titles = len(set(columns.values()))
        if titles > most_titles:
            header = (line, columns)
            most_titles = titles
    return header


def _known_columns(row: Row, layout: Layout) -> dict[int, Column]:
    columns = {}
    for index, text in row.items():
        column = layout.column(text)
        if column and not text.startswith("#"):
            columns[index] = column
    unit_column = layout.unit_column(list(columns.values()))
    for index, text in row.items():
        if index not in columns and is_title_of(text[:50], "unit"):
            columns[index] = unit_column
    return columns


def _section_named(sheet_title: str, shape: Shape) -> str | None:
    for section in (*shape.catalogues, "rosters"):
        if is_title_of(sheet_title, section):
            return section
    return None


def _no_header(grid: Grid, layout: Layout) -> InputError:
    titles = [
        column.title("en")
        for column in layout.columns
        if column.language != "ru" and column.key != NUMBER
    ]
    examples = ", ".join(titles[:3])
    return InputError(f"{grid.location()}: no row has the titles of columns, such as {examples}")


def _with_entries(tree: Node, section: str, table: Table) -> Node:
    """The tree with a table's records added to a section. An id that is taken is a fault."""
    entries = dict(tree.entries_of(section))
    for id, node in build_entries(table).items():
        if id in entries:
            table.faults.append(f"{node.place}: {shown(id)} is also at {entries[id].place}")
        else:
            entries[id] = node
    return tree.with_child(section, Node(entries, table.grid.place(table.header_row)))


def _add_rows(table: Table, notes: list[str]) -> None:
    """Gives a table the rows under its header, and the faults of their cells."""
    grid = table.grid
    if not any(column.identifies and column.levels == (0,) for column in table.header.values()):
        title = table.layout.naming_column(0).title("en")
        place = grid.place(table.header_row)
        raise InputError(f"{place}: the header needs a column '{title}' or 'name'")
    body = _body(table)
    table.last_row = max(body, default=table.header_row)
    stale = [
        Address(grid.title, line, index)
        for line, index in grid.stale
        if line in body and index in table.header
    ]
    if stale:
        notes.append(
            f"{grid.path}: the formulas in {in_ranges(stale)} have their results from before the "
            "last edit; to have them worked out again, open the file in a spreadsheet and save it"
        )
    table.faults += _faults_above_header(table)
    table.faults += _faults_of_columns(table, body)
    is_of_rosters = table.layout.levels[0].key == "rosters"
    for line, row in body.items():
        for index in row:
            if cause := grid.unreadable.get((line, index)):
                is_skipped_column = index in table.titles and index not in table.header
                if not is_skipped_column:
                    table.faults.append(f"{grid.place(line, index)}: {cause}")
        table.add(line, row)
        if is_of_rosters and len(table.rosters) > limits.ROSTERS:
            raise InputError(f"{grid.place(line)}: past the limit of {limits.ROSTERS} rosters")


def _body(table: Table) -> dict[int, Row]:
    """The rows under the header, but for remarks, repeated headers, and a last row of totals."""
    body = {
        line: row
        for line, row in table.grid.rows.items()
        if line > table.header_row and not _is_remark_or_header(row, table.titles)
    }
    if body and is_total_row(table.grid, max(body)):
        del body[max(body)]
    return body


def _is_remark_or_header(row: Row, titles: Row) -> bool:
    texts = set(row.values())
    if len(texts) == 1 and texts.pop().startswith("#"):
        return True
    return len(row) > 1 and all(text == titles.get(index) for index, text in row.items())


def _faults_above_header(table: Table) -> Iterator[str]:
    """A fault for each row above the header that looks like data, and would not be read."""
    for line, row in table.grid.rows.items():
        if line >= table.header_row or len(set(row.values())) <= 2:
            continue
        numbers = [text for text in row.values() if number(text) is not None]
        if len(numbers) > 1:
            yield (
                f"{table.grid.place(line)}: this looks like data, but the header is below it, "
                f"in row {table.header_row}"
            )


def _faults_of_columns(table: Table, body: dict[int, Row]) -> Iterator[str]:
    """A fault for each column in use that has no title, an unknown one, or another column's."""
    grid = table.grid
    first_indices: dict[Column, int] = {}
    for index, column in table.header.items():
        first_indices.setdefault(column, index)
    for index in sorted({index for row in body.values() for index in row}):
        title = table.titles.get(index, "")
        if not title:
            first_row = next(line for line, row in body.items() if index in row)
            yield f"{grid.place(first_row, index)}: its column has no title; put # there to skip it"
            continue
        if is_remark(title):
            continue
        place = grid.place(table.header_row, index)
        if index not in table.header:
            yield f"{place}: {_unknown_column(title, table.layout)}"
            continue
        # Two columns may be one stat, such as WS and BS, as long as each row fills only one.
        twin = first_indices[table.header[index]]
        if twin != index and any(_disagree(row, index, twin) for row in body.values()):
            yield f"{place}: the same column as {address(table.header_row, twin)}"


def _disagree(row: Row, first: int, second: int) -> bool:
    """Whether two cells of a row both hold a value, and not the same one."""
    values = {row.get(first), row.get(second)} - {None, *DASHES}
    return len(values) > 1


def _unknown_column(title: str, layout: Layout) -> str:
    russian_letters = re.findall("[а-я]", title.lower())
    lang = "ru" if len(russian_letters) > len(title) / 2 else "en"
    known = [column.title(lang) for column in layout.columns if column.key != NUMBER]
    if nearest(title, known):
        return (
            f"unknown column {shown(title)}{suggestion(title, known)} "
            "Or start its title with # to skip it"
        )
    return (
        f"unknown column {shown(title)}; if it is a stat, give it one of the titles "
        f"{', '.join(known[:_TITLES_SUGGESTED])}. If not, start its title with # to skip it"
    )
