"""A result, its kind, and the columns that a kind declares."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

import pandas as pd

from analyzer.results.formats import PLAIN, Format


@dataclass(frozen=True)
class Column:
    name: str
    # A function takes a row, for a column whose rows are not all in one unit.
    format: Format | Callable[[Any], Format] = PLAIN
    has_interval: bool = False  # in the columns `name_low` and `name_high`
    is_price: bool = False  # files show it as whole numbers, if all of its values are whole
    is_subject: bool = False  # it names the rosters that its row is about
    on_screen: bool = True  # files have it in any case
    even_if_empty: bool = False  # on a screen, other empty columns are left out
    is_long: bool = False  # on a screen it goes last, where it pushes nothing off

    @property
    def bounds(self) -> tuple[str, str]:
        return f"{self.name}_low", f"{self.name}_high"

    def formats_in(self, table: pd.DataFrame) -> list[Format]:
        """The format of each of its cells."""
        if isinstance(self.format, Format):
            return [self.format] * len(table)
        return [self.format(row) for row in table.itertuples()]


class Evidence(Enum):
    """What a result's figures rest on, which says what its caption must give."""

    NONE = auto()
    ROLLS = auto()
    BATTLES = auto()
    PRICING = auto()


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of result. `kinds.py` has them all."""

    name: str
    evidence: Evidence
    columns: tuple[Column, ...]

    def column(self, name: str) -> Column:
        """The column of that name. One that a game adds, such as a stat, is plain."""
        for column in self.columns:
            if column.name == name:
                return column
            if column.has_interval and name in column.bounds:
                return Column(name, column.format, on_screen=False)
        return Column(name)

    def declares(self, name: str) -> bool:
        return any(column.name == name for column in self.columns)

    @property
    def subjects(self) -> list[str]:
        """The names of the columns that say which rosters a row is about."""
        return [column.name for column in self.columns if column.is_subject]


@dataclass(frozen=True, eq=False)
class Result:
    kind: Kind
    table: pd.DataFrame
    # Its seed and settings, its `notes`, and any figures that belong to no one row.
    run: Mapping[str, Any] = field(default_factory=dict)
    # What a later step needs beside the table, and no output shows.
    attached: Mapping[str, Any] = field(default_factory=dict)

    @property
    def columns(self) -> list[Column]:
        return [self.kind.column(name) for name in self.table.columns]

    @property
    def notes(self) -> list[str]:
        return list(self.run.get("notes", ()))

    def with_table(self, table: pd.DataFrame) -> "Result":
        return replace(self, table=table)

    def with_run(self, **settings: Any) -> "Result":
        return replace(self, run={**self.run, **settings})

    def with_notes(self, notes: Iterable[str]) -> "Result":
        """The result with these notes after its own."""
        return self.with_run(notes=[*self.notes, *notes])

    def frame(self) -> pd.DataFrame:
        """The result as the public API gives it. `kinds.result_of` is the way back."""
        table = self.table.copy(deep=False)
        table.attrs = {"run": dict(self.run), "kind": self.kind.name, **self.attached}
        return table
