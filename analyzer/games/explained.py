"""An experiment with more to show than a list of outcomes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analyzer.games.attacks import Odds
from analyzer.games.game import Experiment


@dataclass(frozen=True)
class Heat:
    """Which squares of a plan something random reaches."""

    odds: Odds
    covers: NDArray[np.bool_]  # by outcome of `odds`, row and column
    floor: NDArray[np.bool_]
    marks: Mapping[str, tuple[int, int]]  # a letter to draw, and its row and column
    meaning: str  # such as "chance to be inside the blast"
    key: str


@dataclass(frozen=True)
class Averaged:
    """A figure whose mean is wanted. Only the first outcomes of `odds` have one."""

    odds: Odds
    figures: Sequence[int]


@dataclass(frozen=True)
class Explained(Experiment):
    notes: Sequence[str] = ()  # what the answer assumes, and how to read it
    separate: bool = False  # each outcome is a question of its own, so they need not add up to 1
    heat: Heat | None = None
    averaged: Averaged | None = None
