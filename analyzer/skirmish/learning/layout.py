"""What a game tells the learner, and what battles give back to learn from. It loads no numba."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

HIDDEN = 32  # the units in a net's one hidden layer
# Each option's first features, which come from its hand-written score.
SHORTFALLS = ("shortfall", "root_shortfall")


@dataclass(frozen=True)
class Features:
    """The names of a game's features, in order. Weights are stored under these names."""

    # Of an option, for each kind of choice. The first kind is what a unit does in its turn.
    options: Mapping[str, tuple[str, ...]]
    context: tuple[str, ...]  # what all the options of a choice share
    position: tuple[str, ...]  # what only the critic sees, beside the context
    # Keeps it trying other options. It is for a whole battle, and is shared among the choices.
    entropy_bonus: float
    # In play, a net's first trust in the hand-written scores is added again so many times.
    # What a net has learned is part noise, and the more so the less one choice matters.
    firmness: float


@dataclass(frozen=True)
class Experience:
    """The choices that were made in some battles, in order."""

    # For each choice:
    kinds: NDArray[np.int64]  # its place in `Features.options`
    sides: NDArray[np.int64]
    battles: NDArray[np.int64]  # counted from 0
    counts: NDArray[np.int64]  # how many options it had
    chosen: NDArray[np.int64]  # which of those was taken
    states: Floats  # a row of its context and then its position
    options: Floats  # a row of features for each option, choice after choice
    # For each battle:
    results: NDArray[np.float64]  # from -1 to 1, for side a
    tedium: NDArray[np.float64]  # from 0 to 1
    handovers: NDArray[np.int64]  # how often play changed sides

    @staticmethod
    def joined(parts: "list[Experience]") -> "Experience":
        fields = {name: [vars(part)[name] for part in parts] for name in vars(parts[0])}
        firsts = np.cumsum([0] + [len(part.results) for part in parts[:-1]])
        fields["battles"] = [part.battles + n for part, n in zip(parts, firsts, strict=True)]
        return Experience(**{name: np.concatenate(arrays) for name, arrays in fields.items()})
