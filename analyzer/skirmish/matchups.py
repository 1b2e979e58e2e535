"""What a game is asked to fight, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.skirmish.learning.layout import Experience
from analyzer.skirmish.ledger import Ledger

Counts = NDArray[np.int64]
Numbers = NDArray[np.float64]
Armies = NDArray[np.int32]  # a row for each army: its copies of each roster, in the game's order
# For each tactic, the weights that it plays by. Those of `learned` include its `policy`.
Styles = Mapping[str, Mapping[str, Any]]


def read_only(styles: Styles) -> Styles:
    """A copy of a game's styles that cannot be edited. To try other weights, pass other styles."""
    frozen = {tactic: MappingProxyType(dict(weights)) for tactic, weights in styles.items()}
    return MappingProxyType(frozen)


@dataclass(frozen=True)
class Matchups:
    """Pairs of armies to fight: row m of `a` against row m of `b`.

    Battle n of a matchup depends on its seed and n alone. Side a goes first when n is even.
    """

    a: Armies
    b: Armies
    runs: Counts  # a row for each matchup: its seed, its first battle, and how many battles
    prices: Numbers  # of each roster, by which losses are valued
    tactics: tuple[str, str]
    styles: Styles  # of those two tactics, and of `skilled`, which plays the rollouts


@dataclass(frozen=True)
class Results:
    tallies: Counts  # a row for each matchup, and a column for each `Tally`
    ledger: Ledger  # of all the matchups together
    experience: Experience | None = None  # only if a side explores
