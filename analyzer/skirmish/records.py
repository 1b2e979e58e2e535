"""The constants and types that every game's battle state uses."""

from enum import IntEnum
from typing import Any

from numpy.typing import NDArray

NOBODY = -1  # in place of the number of a model or a side

Array = NDArray[Any]


class Tactics(IntEnum):
    """Which code plays a side.

    `lookahead` is `SKILLED` with rollouts, and any other style is `SKILLED` with other weights.
    """

    STAND = 0
    CHARGE = 1
    SKILLED = 2
