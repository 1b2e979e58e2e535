"""What a battle kernel counts for each matchup."""

from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

WHOLE_ARMY = 10_000  # losses are counted in these parts of a side's points


class Tally(IntEnum):
    """The columns of a matchup's results, each summed over its battles.

    The squares give the intervals. The columns of side a are followed by the same for side b.
    """

    DRAWS = 0
    FIRST_WINS = auto()  # won by whichever side went first
    AT_LIMIT = auto()  # ended by the turn limit
    TURNS = auto()
    TURNS_SQUARED = auto()

    WINS = auto()
    SURVIVORS_A = auto()
    SURVIVORS_A_SQUARED = auto()
    LOST_A = auto()
    LOST_A_SQUARED = auto()

    LOSSES = auto()  # the wins of side b
    SURVIVORS_B = auto()
    SURVIVORS_B_SQUARED = auto()
    LOST_B = auto()
    LOST_B_SQUARED = auto()


SIDE_COLUMNS = Tally.LOSSES - Tally.WINS


def swapped(tallies: NDArray[np.int64]) -> NDArray[np.int64]:
    """A copy of the tallies in which sides a and b have changed places."""
    shared, a, b = np.split(tallies, [Tally.WINS, Tally.LOSSES], axis=1)
    return np.hstack((shared, b, a))
