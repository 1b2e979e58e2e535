"""Rules that can be rolled by themselves, with no battle around them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.games.attacks import Odds
from analyzer.ruleset.model.validation import Strict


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
class Experiment:
    """One rule with its parameters filled in, ready to be rolled."""

    odds: Odds
    outcomes: Sequence[str | int]  # a name for each; those that share a name are one
    notes: Sequence[str] = ()  # what the answer assumes, and how to read it
    separate: bool = False  # each outcome is a question of its own, so they need not add up to 1
    heat: Heat | None = None
    averaged: Averaged | None = None


@dataclass(frozen=True)
class Rule:
    summary: str
    parameters: type[Strict]
    experiment: Callable[[Any], Experiment]  # takes an instance of `parameters`
