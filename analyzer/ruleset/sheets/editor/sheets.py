"""A user's spreadsheet, changed so that it loads as a wanted ruleset."""

import itertools
from collections.abc import Collection
from pathlib import Path

from analyzer.errors import InputError
from analyzer.language import _
from analyzer.ruleset.files import CSV_SUFFIXES, Files
from analyzer.ruleset.folders import COPY_OF, files_of, original_beside
from analyzer.ruleset.model.editor.comparing import Difference
from analyzer.ruleset.model.editor.placing import own_tree
from analyzer.ruleset.model.names import ids_named, is_partial
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import Node, is_same
from analyzer.ruleset.reading_back import differences_read_back, layout_error
from analyzer.ruleset.relative_paths import with_paths_from
from analyzer.ruleset.sheets.editor.csv_text import edited_csv
from analyzer.ruleset.sheets.editor.plan import Plan
from analyzer.ruleset.sheets.editor.settings import SettingsEditor
from analyzer.ruleset.sheets.editor.tables import TableEditor
from analyzer.ruleset.sheets.editor.xlsx import Workbook
from analyzer.ruleset.sheets.grid import Address, Grid, in_ranges
from analyzer.ruleset.sheets.layout import layout_of
from analyzer.ruleset.sheets.records import Record
from analyzer.ruleset.sheets.settings import Sheets
from analyzer.ruleset.sources import Layers, Source, layers_of
from analyzer.saving import is_same_file

Entry = tuple[str, ...]  # a section, and an id in it
_EMPTY = Node({}, "")


def edited_sheet(source: Source, wanted: Node, out: Path) -> tuple[bytes, list[str]]:
    """The content of a copy at `out`, and notes on the formulas that the changes touch.

    As few cells as possible are changed, and the result is read back. A record that does not read
    back has its rows rewritten in full on the next try.
    """
    file = files_of(source.path)[0]
    layers = layers_of(source)
    own = own_tree(layers.own, layers.base, source.tree, wanted)
    shape = source.games.shape_of(wanted)
    files = source.files.for_rereading()
    to_rewrite: set[Entry] = set()
    while True:
        planner = _Planner(layers, shape, wanted, to_rewrite)
        content, notes = _carry_out(planner.plan_for(own), file, files, planner.sheets)
        lost = differences_read_back(source, wanted, {file: content})
        if not lost:
            break
        suspects = planner.suspects(lost) - to_rewrite
        if not suspects:
            raise layout_error(source, lost[0])
        to_rewrite |= suspects
    # It was read back in the original's place. A copy elsewhere may need other paths and a mark.
    own_at_out = with_paths_from(out.parent, own)
    if not is_same_file(out, file):
        if original := original_beside(source.path, out):
            own_at_out = own_at_out.with_child(COPY_OF, Node(original, ""))
    if not is_same(own, own_at_out):
        planner = _Planner(layers, shape, wanted, to_rewrite)
        content, notes = _carry_out(planner.plan_for(own_at_out), file, files, planner.sheets)
    return content, notes


class _Planner:
    """Makes one plan, by sharing the changes out between the tables and the settings."""

    def __init__(
        self, layers: Layers, shape: Shape, wanted: Node, to_rewrite: Collection[Entry]
    ) -> None:
        assert layers.sheets
        self.sheets = layers.sheets
        self._old = layers.own
        self._base = layers.base
        self._wanted = wanted
        self._to_rewrite = to_rewrite
        self._plan = Plan()
        self._editors = {
            table: TableEditor(table, layout_of(shape, section), self._plan)
            for section, tables in self.sheets.tables.items()
            for table in tables
        }
        self._updated: set[Entry] = set()
        self._reshaped: set[Entry] = set()  # the updated ones whose models or weapons changed

    def plan_for(self, own: Node) -> Plan:
        """The plan after which the file says `own`."""
        old_settings = self._old
        new_settings = own
        for section in self.sheets.tables:
            in_rows = self._plan_rows(section, own.entries_of(section))
            was_in_rows = self._records_of(section).keys()
            old_settings = _without_entries(old_settings, section, in_rows | was_in_rows)
            new_settings = _without_entries(new_settings, section, in_rows)
        last_table = self._editors[self.sheets.tables["rosters"][-1]]
        editor = SettingsEditor(self.sheets, self._plan, last_table.add_setting_columns)
        editor.update((), old_settings, new_settings)
        return self._plan

    def suspects(self, lost: list[Difference]) -> set[Entry]:
        """The updated entries that are likeliest to be why these values did not read back."""
        if named := self._updated.intersection(difference.path[:2] for difference in lost):
            return named
        if self._reshaped:
            return self._reshaped
        return self._updated

    def _records_of(self, section: str) -> dict[str, tuple[TableEditor, Record]]:
        """The records in a section's tables by id, each with its table's editor."""
        records = {}
        for table in self.sheets.tables[section]:
            for id, record in table.records.items():
                if id not in self._old.entries[section].entries:  # it names an inherited roster
                    id = ids_named(id, self._base.entries_of(section))[0]
                records[id] = self._editors[table], record
        return records

    def _plan_rows(self, section: str, entries: dict[str, Node]) -> set[str]:
        """Plans a section's rows, and returns the ids in them. Its other entries are settings."""
        old_entries = self._old.entries[section].entries
        records = self._records_of(section)
        is_one_setting = (section,) in self.sheets.value_cells and section != "rosters"
        in_rows = {}
        for id, node in entries.items():
            gets_new_rows = id not in old_entries and not is_one_setting
            if isinstance(node.value, dict) and (id in records or gets_new_rows):
                in_rows[id] = node
        for id, (editor, record) in records.items():
            if id not in in_rows:
                editor.remove(record)
            elif not is_same(old_entries[id], in_rows[id]):
                self._update(
                    editor, record, (section, id), self._restated(section, id, in_rows[id])
                )
        last_table = self._editors[self.sheets.tables[section][-1]]
        for id, node in in_rows.items():
            if id not in records:
                is_inherited = self._base.at([section, id]) is not None
                last_table.add(id, self._restated(section, id, node), is_inherited)
        return set(in_rows)

    def _update(self, editor: TableEditor, record: Record, entry: Entry, new: Node) -> None:
        section, id = entry
        old = self._old.entries[section].entries[id]
        self._updated.add(entry)
        if not all(is_same(old.child(key), new.child(key)) for key in ("models", "weapons")):
            self._reshaped.add(entry)
        if entry in self._to_rewrite:
            editor.rewrite(id, record, new)
        else:
            editor.update(id, record, old, new)

    def _restated(self, section: str, id: str, own: Node) -> Node:
        """An entry, with its inherited stats too if it replaces a roster's models or weapons."""
        inherited = self._base.at([section, id])
        whole = self._wanted.at([section, id])
        if inherited and whole and section == "rosters" and is_partial(own, inherited):
            return own.holding(whole.without("name").entries | own.entries)
        return own


def _without_entries(tree: Node, section: str, ids: Collection[str]) -> Node:
    """The tree without some entries of a section, or without the section if none is left."""
    rest = tree.entries.get(section, _EMPTY).without(*ids)
    if rest.entries:
        return tree.with_child(section, rest)
    return tree.without(section)


def _carry_out(plan: Plan, file: Path, files: Files, sheets: Sheets) -> tuple[bytes, list[str]]:
    """The file's content after the plan's changes, and notes on the formulas that they touch."""
    if file.suffix.lower() in CSV_SUFFIXES:
        return edited_csv(file, files, plan.insertions(), plan.final_cells()), []
    book = Workbook(file, files.content(file))
    for grid in sheets.grids:
        _split_merged_cells(grid, plan, book)
    for at in plan.cells.keys() - plan.asked:
        if book.has_formula(at):
            raise InputError(
                f"{Grid(file, at.sheet).place(at.row, at.column)}: the change needs this cell, "
                "which holds a formula; make the change in the spreadsheet itself"
            )
    for insertion in plan.insertions():
        book.insert_rows(*insertion)
    stale = book.write(plan.final_cells())
    return book.content(), _formula_notes(*stale)


def _formula_notes(traced: list[Address], untraced: list[Address]) -> list[str]:
    notes = []
    if traced:
        note = _(
            "These formulas read a changed cell, and will change when the workbook is next "
            "worked out: {cells}.",
            cells=in_ranges(traced),
        )
        notes.append(note)
    if untraced:
        note = _(
            "What these formulas read is not known, so they may change when the workbook is next "
            "worked out: {cells}.",
            cells=in_ranges(untraced),
        )
        notes.append(note)
    return notes


def _split_merged_cells(grid: Grid, plan: Plan, book: Workbook) -> None:
    """Unmerges each merged cell of which only a part changes. The rest keeps the old value."""
    for block in grid.merged:
        cells = [Address(grid.title, row, column) for row, column in itertools.product(*block)]
        if not any(at in plan.cells for at in cells):
            continue
        first, *others = cells
        if all(plan.cells.get(at) == plan.cells.get(first) for at in others):
            for at in others:  # it stays merged, and only its first cell holds a value
                del plan.cells[at]
            continue
        book.unmerge(grid.title, block)
        if text := grid.text_at(first.row, first.column):
            value = number(text)
            for at in others:
                plan.cells.setdefault(at, text if value is None else value)
