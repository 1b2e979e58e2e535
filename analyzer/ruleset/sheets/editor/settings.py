"""Which cells change when a spreadsheet's settings do."""

import functools
from collections.abc import Callable
from typing import Any

from analyzer.ruleset.model.shape import ANYTHING
from analyzer.ruleset.model.tree import ORDERED, Node, is_same
from analyzer.ruleset.sheets.cells import guarded, value_text
from analyzer.ruleset.sheets.editor.plan import Plan
from analyzer.ruleset.sheets.grid import Address, Value
from analyzer.ruleset.sheets.settings import Keys, SettingColumns, Sheets
from analyzer.ruleset.sheets.writing import can_be_in_a_path, setting_rows


class SettingsEditor:
    """Adds to a plan the changes to the cells that hold settings."""

    def __init__(
        self, sheets: Sheets, plan: Plan, add_columns: Callable[[], SettingColumns]
    ) -> None:
        """`add_columns` makes a place for settings, in a file that has none."""
        self._sheets = sheets
        self._plan = plan
        self._add_columns = add_columns
        self._value_cells = sheets.value_cells

    def update(self, keys: Keys, old: Node | None, new: Node | None) -> None:
        """Plans the change of the value at `keys`. None is an absent value."""
        last_key = keys[-1] if keys else ""
        if is_same(old, new, last_key):
            return
        if new is None:
            for setting in self._settings_under(keys):
                self._clear(setting)
        elif old is None or not self._is_spread_over_rows(keys, new):
            self._replace(keys, new.plain())
        elif last_key in ORDERED:
            self._update_in_order(keys, old, new)
        else:
            for key in old.entries | new.entries:
                self.update((*keys, key), old.child(key), new.child(key))

    def _is_spread_over_rows(self, keys: Keys, new: Node) -> bool:
        """Whether each entry of a value has, or can have, a row of its own."""
        if not keys:
            return True
        if keys in self._value_cells or not new.entries:
            return False
        return all(map(can_be_in_a_path, new.entries))

    def _settings_under(self, keys: Keys) -> list[Keys]:
        """The file's settings whose paths start with `keys`."""
        return [setting for setting in self._value_cells if setting[: len(keys)] == keys]

    def _replace(self, keys: Keys, value: Any) -> None:
        for setting in self._settings_under(keys):
            if setting != keys:
                self._clear(setting)
        if keys in self._value_cells:
            self._write(self._value_cells[keys], value)
        else:
            self._add(keys, value)

    def _update_in_order(self, keys: Keys, old: Node, new: Node) -> None:
        """Updates a mapping whose order matters.

        An entry that is new, or has moved up, gets a row after the one that it follows.
        """
        columns = self._columns
        cells = [self._value_cells[setting] for setting in self._settings_under(keys)]
        if not cells or any(at.column != columns.values for at in cells):
            self.update(keys, old, None)
            self._add(keys, new.plain())
            return
        for key in old.entries.keys() - new.entries.keys():
            self.update((*keys, key), old.child(key), None)
        last_kept_row = min(at.row for at in cells) - 1
        previous_row = last_kept_row  # that of the entry before, which may be a new row
        for key, node in new.entries.items():
            at = self._value_cells.get((*keys, key))
            if at and at.row > last_kept_row:
                self.update((*keys, key), old.child(key), node)
                last_kept_row = at.row
                previous_row = at.row
            else:
                self.update((*keys, key), old.child(key), None)
                previous_row = self._plan.add_row_after(columns.grid, previous_row)
                self._fill_row(previous_row, (*keys, key), node.plain())

    def _add(self, keys: Keys, value: Any) -> None:
        """Writes each new setting beside its name if the file has that, or else in a new row."""
        for setting, part in setting_rows(value, keys):
            if setting in self._sheets.blank_cells and keys[-1] not in ORDERED:
                self._write(self._sheets.blank_cells[setting], part)
            else:
                grid = self._columns.grid
                self._fill_row(self._plan.add_row_at_foot(grid, grid.height), setting, part)

    def _fill_row(self, row: int, keys: Keys, value: Any) -> None:
        sheet = self._columns.grid.title
        self._plan.put(Address(sheet, row, self._columns.names), guarded(".".join(keys)))
        self._write(Address(sheet, row, self._columns.values), value)

    def _write(self, at: Address, value: Any) -> None:
        content = _as_cell(value)
        if label := self._sheets.labels.get(at):
            content = f"{label}: {content}"
        self._plan.put(at, content)

    def _clear(self, keys: Keys) -> None:
        self._plan.put(self._value_cells[keys], "")
        if name_cell := self._sheets.name_cells.get(keys):
            self._plan.put(name_cell, "")

    @functools.cached_property
    def _columns(self) -> SettingColumns:
        """The columns for new settings. A file that has none gains them on first use."""
        if self._sheets.setting_columns is None:
            return self._add_columns()
        return self._sheets.setting_columns


def _as_cell(value: Any) -> Value:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return value_text(value, ANYTHING)
