"""The charts that a game asks for, of its own rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Parameters = Mapping[str, Any]


@dataclass(frozen=True)
class Exhibit:
    """A chart of one rule: each case's chance of `outcome`, or else its whole distribution."""

    id: str
    title: str
    caption: str
    axis: str  # the label of the horizontal axis
    rule: str
    cases: Mapping[str, Parameters]  # the rule's parameters in each case, by the case's label
    outcome: str | None = None


@dataclass(frozen=True)
class Axis:
    """A parameter of a rule, and the values that a chart gives it."""

    parameter: str
    label: str
    values: Sequence[Any]


@dataclass(frozen=True)
class Sweep:
    """The chance of each outcome as one parameter varies, in a panel for each case."""

    id: str
    title: str
    caption: str
    rule: str
    over: Axis
    panels: Mapping[str, Parameters]
    outcomes: Sequence[str | int] = ()  # those to show; with none named, all


@dataclass(frozen=True)
class Grid:
    """The chance of any of `outcomes` as two parameters vary.

    No two of the outcomes may happen together, because their chances are added.
    """

    id: str
    title: str
    caption: str
    rule: str
    outcomes: Sequence[str | int]
    rows: Axis
    columns: Axis
    parameters: Parameters = field(default_factory=dict)


@dataclass(frozen=True)
class HeatMap:
    """A floor plan, coloured by the chance that a rule reaches each of its squares.

    The rule's experiment must set `heat`; see `Heat` in `games/rules.py`.
    """

    id: str
    title: str
    caption: str
    rule: str
    parameters: Parameters


AnyExhibit = Exhibit | Sweep | Grid | HeatMap
