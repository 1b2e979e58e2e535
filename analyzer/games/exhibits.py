"""The charts that a game asks for, of its own rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Exhibit:
    """A chart of one rule: each case's chance of `outcome`, or else its whole distribution."""

    id: str
    title: str
    caption: str
    axis: str
    rule: str
    cases: Mapping[str, Mapping[str, Any]]
    outcome: str | None = None


AnyExhibit = Exhibit
