"""Dice rolled thousands at a time, in loops that LLVM turns into vector instructions.

Sixty-four SFC64 generators fill a row of 16-bit lanes, one lane a trial. A die is one pass over it:
the high half of `lane * faces` is the face, and the low half is the lane for the next die. For k
dice, a lane whose last remainder would be below `65536 % faces**k` is one of the few that would
favour some faces, so it is drawn again, or else its trial is thrown away. What is left is exactly
uniform.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import branch

Array = NDArray[Any]

GENERATORS = 64
BATCH = 2048  # trials at a time; the working rows then fit the fastest cache
_COLUMNS = 128  # in which the lanes are searched for one to draw again
_CACHE_LINE = 64
_REDRAWS = 4 * GENERATORS  # the word after the generators' state feeds single redraws


def new_lanes() -> tuple[Array, Array]:
    """The generators' state, and the row that they fill."""
    return aligned(np.uint64, _REDRAWS + 1), aligned(np.uint64, (BATCH + _COLUMNS) // 4)


def aligned(kind: type, *shape: int) -> Array:
    """Numpy aligns to 16 bytes, and vectors that straddle cache lines cost a third more time."""
    room = np.zeros(math.prod(shape) * np.dtype(kind).itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, room, offset=-room.ctypes.data % _CACHE_LINE)


@routine
def seed_lanes(state: Array, seed: np.uint64) -> None:
    for word in range(3 * GENERATORS):
        state[word] = branch(seed, word)
    for lane in range(GENERATORS):
        state[3 * GENERATORS + lane] = 1
    state[_REDRAWS] = branch(seed, _REDRAWS)


@routine
def fill(row: Array, value: int) -> None:
    for i in range(BATCH):
        row[i] = value


@routine
def refill(state: Array, words: Array) -> None:
    for i in range(GENERATORS):
        a, b = state[i], state[GENERATORS + i]
        c, counter = state[2 * GENERATORS + i], state[3 * GENERATORS + i]
        for row in range(BATCH // 4 // GENERATORS):
            word = a + b + counter
            a, b = b ^ (b >> np.uint64(11)), c + (c << np.uint64(3))
            c = ((c << np.uint64(24)) | (c >> np.uint64(40))) + word
            counter += np.uint64(1)
            words[row * GENERATORS + i] = word
        state[i], state[GENERATORS + i] = a, b
        state[2 * GENERATORS + i], state[3 * GENERATORS + i] = c, counter


@routine
def spoil(lanes: Array, outcomes: int, spoilt: Array) -> None:
    times, threshold = np.uint16(outcomes), np.uint16(65536 % outcomes)
    for i in range(BATCH):
        spoilt[i] |= np.uint16(lanes[i] * times) < threshold


@routine
def redraw(state: Array, lanes: Array, outcomes: int) -> None:
    """Few lanes need it, so they are looked for by column, in rows that are read as vectors."""
    times, threshold = np.uint16(outcomes), np.uint16(65536 % outcomes)
    flags = lanes[BATCH:]
    flags_in_fours = flags.view(np.uint64)
    for column in range(_COLUMNS):
        lowest = np.uint16(65535)
        for row in range(BATCH // _COLUMNS):
            lowest = min(lowest, np.uint16(lanes[row * _COLUMNS + column] * times))
        flags[column] = lowest < threshold
    for four in range(_COLUMNS // 4):
        if flags_in_fours[four]:
            for column in range(4 * four, 4 * four + 4):
                for i in range(column, BATCH * flags[column], _COLUMNS):
                    while np.uint16(lanes[i] * times) < threshold:
                        state[_REDRAWS] += np.uint64(1)
                        lanes[i] = branch(state[_REDRAWS], 0) >> np.uint64(48)


@inlined
def face_of(lane: np.uint16, sides: np.uint16) -> np.uint16:
    """From 0. Written so that LLVM sees one instruction: the high half of a 16-bit product."""
    return np.uint16(np.uint32(np.uint32(lane) * np.uint32(sides)) >> np.uint32(16))
