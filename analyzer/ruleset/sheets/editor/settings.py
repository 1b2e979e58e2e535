"""Which cells change when a spreadsheet's settings do."""

import functools
from collections.abc import Callable
from typing import Any

from analyzer.ruleset.model.shape import ANYTHING
from analyzer.ruleset.model.tree import ORDERED, Node, is_same
from analyzer.ruleset.sheets.cells import guarded, written
from analyzer.ruleset.sheets.editor.plan import Plan
from analyzer.ruleset.sheets.grid import Address, Value
from analyzer.ruleset.sheets.reading import SettingColumns, Sheets
from analyzer.ruleset.sheets.tabling import can_be_in_a_path, settings

Keys = tuple[str, ...]


class SettingsEditor:
    def __init__(
        self, sheets: Sheets, plan: Plan, new_columns: Callable[[], SettingColumns]
    ) -> None:
        """`new_columns` makes a place for settings, in a file that has none."""
        self._sheets, self._plan, self._new_columns = sheets, plan, new_columns
        self._cells = sheets.cells

    def update(self, keys: Keys, old: Node | None, new: Node | None) -> None:
        if is_same(old, new, keys[-1] if keys else ""):
            return
        if old and new and self._is_spread_over_rows(keys, new):
            if keys and keys[-1] in ORDERED:
                self._update_in_order(keys, old, new)
                return
            for key in old.entries | new.entries:
                self.update((*keys, key), old.child(key), new.child(key))
            return
        for inner in self._under(keys):
            if inner != keys or new is None:
                self._clear(inner)
        if new and keys in self._cells:
            self._write(self._cells[keys], new.plain())
        elif new:
            self._add(keys, new.plain())

    def _is_spread_over_rows(self, keys: Keys, new: Node) -> bool:
        if not keys:
            return True
        can_be = bool(new.entries) and all(map(can_be_in_a_path, new.entries))
        return can_be and keys not in self._cells

    def _under(self, keys: Keys) -> list[Keys]:
        return [inner for inner in self._cells if inner[: len(keys)] == keys]

    def _update_in_order(self, keys: Keys, old: Node, new: Node) -> None:
        """An entry that is new, or has moved up, gets a row after the one that it follows."""
        columns, cells = self._columns, [self._cells[inner] for inner in self._under(keys)]
        if not cells or any(at.column != columns.values for at in cells):
            self.update(keys, old, None)
            self._add(keys, new.plain())
            return
        for key in old.entries.keys() - new.entries.keys():
            self.update((*keys, key), old.child(key), None)
        last_kept = previous = min(at.row for at in cells) - 1
        for key, node in new.entries.items():
            at = self._cells.get((*keys, key))
            if at and at.row > last_kept:
                self.update((*keys, key), old.child(key), node)
                last_kept = previous = at.row
            else:
                self.update((*keys, key), old.child(key), None)
                previous = self._plan.row_after(columns.grid, previous)
                self._fill(previous, (*keys, key), node.plain())

    def _add(self, keys: Keys, value: Any) -> None:
        for path, inner in settings(value, keys):
            if path in self._sheets.blanks and keys[-1] not in ORDERED:
                self._write(self._sheets.blanks[path], inner)
            else:
                grid = self._columns.grid
                self._fill(self._plan.row_at_foot(grid, grid.height), path, inner)

    def _fill(self, row: int, keys: Keys, value: Any) -> None:
        sheet = self._columns.grid.title
        self._plan.put(Address(sheet, row, self._columns.names), guarded(".".join(keys)))
        self._write(Address(sheet, row, self._columns.values), value)

    def _write(self, at: Address, value: Any) -> None:
        label, text = self._sheets.labels.get(at), _as_cell(value)
        self._plan.put(at, f"{label}: {text}" if label else text)

    def _clear(self, keys: Keys) -> None:
        self._plan.put(self._cells[keys], "")
        if name := self._sheets.names.get(keys):
            self._plan.put(name, "")

    @functools.cached_property
    def _columns(self) -> SettingColumns:
        return self._sheets.setting_columns or self._new_columns()


def _as_cell(value: Any) -> Value:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return value if is_number else written(value, ANYTHING)
