"""A user's spreadsheet, changed so that it loads as a wanted ruleset."""

import itertools
from collections.abc import Collection
from pathlib import Path

from analyzer.errors import InputError
from analyzer.language import _
from analyzer.ruleset.files import CSV_SUFFIXES, Files
from analyzer.ruleset.folders import COPY_OF, files_of, original_beside
from analyzer.ruleset.model.editor.placing import own_tree
from analyzer.ruleset.model.names import ids_named, is_partial
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import Node, is_same
from analyzer.ruleset.moving import moved
from analyzer.ruleset.reading_back import layout_fault, misread
from analyzer.ruleset.sheets.editor.csv_text import edited_csv
from analyzer.ruleset.sheets.editor.plan import Plan
from analyzer.ruleset.sheets.editor.settings import SettingsEditor
from analyzer.ruleset.sheets.editor.tables import TableEditor
from analyzer.ruleset.sheets.editor.xlsx import Workbook
from analyzer.ruleset.sheets.grid import Address, Grid, in_ranges
from analyzer.ruleset.sheets.layout import layout_of
from analyzer.ruleset.sheets.reading import Sheets
from analyzer.ruleset.sheets.records import Record
from analyzer.ruleset.sources import Layers, Source, layers_of
from analyzer.saving import is_same_file

Entry = tuple[str, ...]  # a section, and an id in it
_NOTHING = Node({}, "")


def edited_sheet(source: Source, wanted: Node, out: Path) -> tuple[bytes, list[str]]:
    """The content of a copy at `out`, and notes on the formulas that the changes touch.

    A record that does not read back after the least change of cells has its rows written afresh.
    """
    file, layers = files_of(source.path)[0], layers_of(source)
    own = own_tree(layers.own, layers.base, source.tree, wanted)
    shape, files = source.games.shape_of(wanted), source.files.again()
    afresh: set[Entry] = set()
    while True:
        planner = _Planner(layers, shape, wanted, afresh)
        content, notes = _written(file, files, planner.sheets, planner.plan_for(own))
        faults = misread(source, wanted, {file: content})
        if not faults:
            break
        suspects = {fault.path[:2] for fault in faults if fault.path} & planner.updated
        suspects = (suspects or planner.reshaped or planner.updated) - afresh
        if not suspects:
            raise layout_fault(source, faults[0])
        afresh |= suspects
    elsewhere = moved(own, out.parent)
    if not is_same_file(out, file) and (original := original_beside(source.path, out)):
        elsewhere = elsewhere.with_child(COPY_OF, Node(original, ""))
    if not is_same(own, elsewhere):
        plan = _Planner(layers, shape, wanted, afresh).plan_for(elsewhere)
        content, notes = _written(file, files, planner.sheets, plan)
    return content, notes


class _Planner:
    def __init__(
        self, layers: Layers, shape: Shape, wanted: Node, afresh: Collection[Entry]
    ) -> None:
        assert layers.sheets
        self.sheets, self._old, self._base = layers.sheets, layers.own, layers.base
        self._wanted, self._afresh, self._plan = wanted, afresh, Plan()
        self._editors = {
            table: TableEditor(table, layout_of(shape, section), self._plan)
            for section, tables in self.sheets.tables.items()
            for table in tables
        }
        self.updated: set[Entry] = set()
        self.reshaped: set[Entry] = set()  # those of them whose models or weapons changed

    def plan_for(self, own: Node) -> Plan:
        old = self._old
        for section in self.sheets.tables:
            in_rows = self._plan_rows(section, own.child(section) or _NOTHING)
            old = _without(old, section, in_rows | self._rows_of(section).keys())
            own = _without(own, section, in_rows)
        rosters = self._editors[self.sheets.tables["rosters"][-1]]
        SettingsEditor(self.sheets, self._plan, rosters.new_setting_columns).update((), old, own)
        return self._plan

    def _rows_of(self, section: str) -> dict[str, tuple[TableEditor, Record]]:
        """By id, though a row may call an inherited roster by its name."""
        known = self._old.entries[section].entries
        inherited = (self._base.child(section) or _NOTHING).entries
        found = {}
        for table in self.sheets.tables[section]:
            for name, record in table.records.items():
                id = name if name in known else ids_named(name, inherited)[0]
                found[id] = self._editors[table], record
        return found

    def _plan_rows(self, section: str, entries: Node) -> set[str]:
        """Returns the ids of the entries that rows are to hold. The others are settings."""
        old, rows = self._old.entries[section], self._rows_of(section)
        in_settings = old.entries.keys() - rows.keys()
        is_one_cell = (section,) in self.sheets.cells
        held = {
            id: node
            for id, node in entries.entries.items()
            if isinstance(node.value, dict) and id not in in_settings
            if id in rows or not is_one_cell or section == "rosters"
        }
        for id, (editor, record) in rows.items():
            if id not in held:
                editor.remove(record)
            elif not is_same(old.entries[id], held[id]):
                self._update(editor, record, (section, id), self._restated(section, id, held[id]))
        last = self._editors[self.sheets.tables[section][-1]]
        for id in (id for id in held if id not in rows):
            is_inherited = self._base.at([section, id]) is not None
            last.add(id, self._restated(section, id, held[id]), is_inherited)
        return set(held)

    def _update(self, editor: TableEditor, record: Record, entry: Entry, new: Node) -> None:
        old = self._old.at(entry) or _NOTHING
        self.updated.add(entry)
        if not all(is_same(old.child(key), new.child(key)) for key in ("models", "weapons")):
            self.reshaped.add(entry)
        if entry not in self._afresh:
            editor.update(entry[1], record, old, new)
        else:
            editor.rewrite(entry[1], record, new)

    def _restated(self, section: str, id: str, own: Node) -> Node:
        """Rows that replace an inherited roster's models or weapons must give its stats too."""
        inherited, whole = self._base.at([section, id]), self._wanted.at([section, id])
        if inherited and whole and section == "rosters" and is_partial(own, inherited):
            return own.holding(whole.without("name").entries | own.entries)
        return own


def _without(tree: Node, section: str, ids: Collection[str]) -> Node:
    rest = (tree.child(section) or _NOTHING).without(*ids)
    return tree.with_child(section, rest) if rest.entries else tree.without(section)


def _written(file: Path, files: Files, sheets: Sheets, plan: Plan) -> tuple[bytes, list[str]]:
    if file.suffix.lower() in CSV_SUFFIXES:
        return edited_csv(file, files, plan.insertions(), plan.settled()), []
    book = Workbook(file, files.content(file))
    for grid in sheets.grids:
        _part_merged_cells(grid, plan, book)
    for at in plan.cells.keys() - plan.asked:
        if book.has_formula(at):
            raise InputError(
                f"{Grid(file, at.sheet).place(at.row, at.column)}: the change needs this cell, "
                "which holds a formula; make the change in the spreadsheet itself"
            )
    for insertion in plan.insertions():
        book.insert_rows(*insertion)
    stale = book.write(plan.settled())
    return book.content(), _formula_notes(*stale)


def _formula_notes(traced: list[Address], untraced: list[Address]) -> list[str]:
    notes = []
    if traced:
        words = _(
            "These formulas read a changed cell, and will change when the workbook is next "
            "worked out: {cells}.",
            cells=in_ranges(traced),
        )
        notes.append(words)
    if untraced:
        words = _(
            "What these formulas read is not known, so they may change when the workbook is next "
            "worked out: {cells}.",
            cells=in_ranges(untraced),
        )
        notes.append(words)
    return notes


def _part_merged_cells(grid: Grid, plan: Plan, book: Workbook) -> None:
    """A merged cell stays merged if all of it changes alike. Else each part gets a value."""
    for block in grid.merged:
        first, *others = (Address(grid.title, *at) for at in itertools.product(*block))
        if not any(at in plan.cells for at in (first, *others)):
            continue
        if all(plan.cells.get(at) == plan.cells.get(first) for at in others):
            for at in others:
                del plan.cells[at]
            continue
        book.unmerge(grid.title, block)
        if text := grid.rows.get(first.row, {}).get(first.column):
            value = number(text)
            for at in others:
                plan.cells.setdefault(at, text if value is None else value)
