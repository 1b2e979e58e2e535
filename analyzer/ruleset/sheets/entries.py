"""Turns a table's records into the entries of a section. What is in doubt is a fault."""

from analyzer.errors import shown
from analyzer.ruleset.model.glossary import REQUIRED_STATS
from analyzer.ruleset.model.schema import is_id
from analyzer.ruleset.model.tree import Node, slug
from analyzer.ruleset.sheets.cells import DASHES
from analyzer.ruleset.sheets.layout import ID, NUMBER, Column
from analyzer.ruleset.sheets.records import Cell, Record, Table

_LONGEST_ID = 60


def build_entries(table: Table) -> dict[str, Node]:
    """The node of each roster, by id. It also fills the table's `records`, and adds its faults."""
    author_repeats_stats = any(_repeats_a_stat(roster) for roster in table.rosters)
    entries = {}
    for roster in table.rosters:
        if _is_heading(table, roster):
            table.headings[roster.row] = next(iter(roster.cells.values())).text
            continue
        _share_first_models_stats(table, roster, author_repeats_stats)
        _check_weapons_are_used(table, roster)
        id, node = _id_and_node(table, roster)
        if id in table.records:
            cause = f"its id would be {shown(id)}, as in row {table.records[id].row}"
            table.faults.append(f"{node.place}: {cause}; give it another")
            continue
        table.records[id] = roster
        entries[id] = node
    return entries


def _repeats_a_stat(roster: Record) -> bool:
    """Whether two of a roster's models have the same text for a stat that it could give both.

    Someone who types it twice does not mean "the same" by an empty cell.
    """
    stats = []
    for model in roster.models:
        stats += [(column, cell.text) for column, cell in model.cells.items() if 0 in column.levels]
    return len(set(stats)) < len(stats)


def _is_heading(table: Table, roster: Record) -> bool:
    """Whether a record is only a name, with nothing beside or under it. An exported id is not."""
    if roster.members or not all(column.identifies for column in roster.cells):
        return False
    if len({cell.text for cell in roster.cells.values()}) > 1:
        return False
    column, cell = next(iter(roster.cells.items()))
    is_lower_case_id = is_id(cell.text) and cell.text == cell.text.lower()
    return not (table.exact_ids and column.key == ID and is_lower_case_id)


def _id_and_node(table: Table, roster: Record) -> tuple[str, Node]:
    """A roster's id and its node. Text in the id's column that is no id is taken for a name."""
    node = _node_of(table, roster)
    id_cell = roster.cell_of(ID)
    typed = ""
    if id_cell and id_cell.text not in DASHES:
        typed = str(id_cell.node.value)
    if is_id(typed) and (table.exact_ids or typed == typed.lower()):
        return typed, node
    if typed and "name" not in node.entries:
        node = node.with_child("name", Node(typed, node.place))
    id = slug(typed or node.get("name"))[:_LONGEST_ID]
    if not id:  # the name has no letters or digits
        id = _unused_id(table)
    return id, node


def _unused_id(table: Table) -> str:
    noun = table.layout.levels[0].noun
    number = 1
    while f"{noun}-{number}" in table.records:
        number += 1
    return f"{noun}-{number}"


def _share_first_models_stats(table: Table, roster: Record, author_repeats_stats: bool) -> None:
    """Deals with the stats that only the first model has, when it shares the roster's row.

    They may be meant for all the models, since a merged cell is saved that way in a CSV file. A
    required stat must be, and moves to the roster. Any other is in doubt, unless no stat has moved
    and the author repeats stats elsewhere.
    """
    if len(roster.models) < 2 or roster.models[0].row != roster.row:
        return
    first, *others = roster.models
    lone_columns = []
    for column, cell in first.cells.items():
        has_value = cell.text not in DASHES and cell.node.value not in (None, [])
        if 0 in column.levels and has_value and not any(column in other.cells for other in others):
            lone_columns.append(column)
    shares_a_stat = any(column.key in REQUIRED_STATS for column in lone_columns)
    is_in_doubt = shares_a_stat or not author_repeats_stats
    for column in lone_columns:
        cell = first.cells[column]
        if column.key in REQUIRED_STATS:
            roster.cells[column] = first.cells.pop(column)
        elif is_in_doubt and cell.node.value:
            noun = table.layout.levels[1].noun
            table.faults.append(
                f"{table.grid.place(others[0].row, cell.column)}: {column.title('en')} is empty "
                f"under {shown(cell.text)} in {cell.address}, which may be meant for every "
                f"{noun} or only the first; repeat it here, or give this {noun} its own"
            )


def _check_weapons_are_used(table: Table, roster: Record) -> None:
    """Refuses a roster's own weapons if every model has its own, so that none would get them."""
    if not roster.models:
        return
    for level, weapons in roster.members.items():
        if level <= 1 or not weapons:
            continue
        is_unused = all(level in model.members for model in roster.models)
        is_deliberate = weapons[0].cell_of(NUMBER) is not None  # as an export numbers them
        if is_unused and not is_deliberate:
            model = table.layout.levels[1].noun
            weapon = table.layout.levels[level].noun
            table.faults.append(
                f"{table.grid.place(weapons[0].row)}: no {model} would get this {weapon}, since "
                f"those below have their own; name a {model} in this row too"
            )


def _node_of(table: Table, record: Record) -> Node:
    """The node of a roster, model or weapon, with the nodes of its members."""
    layout = table.layout
    place = table.grid.place(record.row)
    entries = _fields_of(table, record)
    if record.level > 1 and layout.naming_column(record.level) not in table.header.values():
        default_name = layout.levels[record.level].noun.capitalize()
        entries.setdefault("name", Node(default_name, place))
    for level, members in sorted(record.members.items()):
        if members or level > 1:  # a list of weapons may be empty, but not one of models
            nodes = [_node_of(table, member) for member in members]
            entries[layout.levels[level].key] = Node(nodes, place)
    _check_dashes(table, record)
    return Node(entries, place)


def _fields_of(table: Table, record: Record) -> dict[str, Node]:
    """The values in a record's own cells. The two languages of a text become one value."""
    entries: dict[str, Node] = {}
    for column in table.layout.columns:
        cell = record.cells.get(column)
        if cell is None or _is_left_out(record, column, cell):
            continue
        if column.language:
            text = entries.get(column.key, Node({}, cell.node.place))
            entries[column.key] = text.with_child(column.language, cell.node)
        else:
            entries[column.key] = cell.node
    for key, node in entries.items():
        if node.entries.keys() == {"en"}:  # a plain string serves for both languages
            entries[key] = node.entries["en"]
    return entries


def _is_left_out(record: Record, column: Column, cell: Cell) -> bool:
    """Whether a cell gives its record no field."""
    if column.key in (ID, NUMBER):
        return True
    if cell.text in DASHES and record.level == 0 and column.spec.is_own_stat:
        if record.models and all(column in model.cells for model in record.models):
            return True  # the dash only says that each model has its own
    if cell.node.value is None:
        return bool(column.language) or not column.spec.may_be_null
    return False


def _check_dashes(table: Table, record: Record) -> None:
    """Refuses a member's dash under a record's value, since it may mean none or the same."""
    for member in record.members.get(record.level + 1, []):
        for column, cell in member.cells.items():
            if cell.text not in DASHES:
                continue
            is_ambiguous = cell.node.value is None or column.spec.is_own_stat
            default = record.cells.get(column)
            if is_ambiguous and default and default.node.value and default.text not in DASHES:
                table.faults.append(
                    f"{cell.node.place}: a dash here may be none, or the roster's "
                    f"{shown(default.text)} in {default.address}; type the value, or clear it"
                )
