"""The words and records that every battle's state has."""

from enum import IntEnum
from typing import Any

from numpy.typing import NDArray

NOBODY = -1

Array = NDArray[Any]


class Tactics(IntEnum):
    """`lookahead` is `SKILLED` with rollouts, and any other style is `SKILLED` with its weights."""

    STAND = 0
    CHARGE = 1
    SKILLED = 2
