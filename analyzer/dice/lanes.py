"""Dice rolled thousands at a time, in loops that LLVM turns into vector instructions.

Sixty-four SFC64 generators fill a row of 16-bit lanes, one lane a trial. A die is one pass over it:
the high half of `lane * faces` is the face, and the low half is the lane for the next die. For k
dice, a lane whose last remainder would be below `65536 % faces**k` is one of the few that would
favour some faces, so it is drawn again, or else its trial is thrown away. What is left is exactly
uniform.

A row is an array with an item for each trial of a batch. `state` and `words` are the two arrays
that `new_lanes` makes, and `lanes` is `words` seen as 16-bit numbers.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import derive_seed

Array = NDArray[Any]

GENERATORS = 64
BATCH = 2048  # trials at a time; the working rows then fit the fastest cache
LANE_VALUES = 65536  # how many values a 16-bit lane can have
_LANES_A_WORD = 4
_COLUMNS = 128  # `redraw` searches the lanes as a grid of this many columns
_CACHE_LINE = 64

# Where each of SFC64's four variables starts in `state`, with a word for each generator.
_A = 0
_B = GENERATORS
_C = 2 * GENERATORS
_COUNTER = 3 * GENERATORS
_REDRAWS = 4 * GENERATORS  # one more word feeds single redraws


def new_lanes() -> tuple[Array, Array]:
    """Make the generators' state, and the words that they fill, with room for `redraw`'s flags."""
    state = aligned(np.uint64, _REDRAWS + 1)
    words = aligned(np.uint64, (BATCH + _COLUMNS) // _LANES_A_WORD)
    return state, words


def aligned(kind: type, *shape: int) -> Array:
    """An array of zeros that starts on a cache line.

    Numpy aligns to 16 bytes, and vectors that straddle cache lines cost a third more time.
    """
    room = np.zeros(math.prod(shape) * np.dtype(kind).itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, room, offset=-room.ctypes.data % _CACHE_LINE)


@routine
def seed_lanes(state: Array, seed: np.uint64) -> None:
    """Start all the generators from one seed."""
    for word in range(_COUNTER):
        state[word] = derive_seed(seed, word)
    for i in range(GENERATORS):
        state[_COUNTER + i] = 1
    state[_REDRAWS] = derive_seed(seed, _REDRAWS)


@routine
def fill(row: Array, value: int) -> None:
    for i in range(BATCH):
        row[i] = value


@routine
def refill(state: Array, words: Array) -> None:
    """Fill a batch of lanes with random bits, by running each generator a few steps."""
    for i in range(GENERATORS):
        a, b, c = state[_A + i], state[_B + i], state[_C + i]
        counter = state[_COUNTER + i]
        for step in range(BATCH // _LANES_A_WORD // GENERATORS):
            word = a + b + counter
            a = b ^ (b >> np.uint64(11))
            b = c + (c << np.uint64(3))
            c = ((c << np.uint64(24)) | (c >> np.uint64(40))) + word
            counter += np.uint64(1)
            words[step * GENERATORS + i] = word
        state[_A + i], state[_B + i], state[_C + i] = a, b, c
        state[_COUNTER + i] = counter


@routine
def reject_biased(lanes: Array, outcomes: int, rejected: Array) -> None:
    """Mark in the row `rejected` each trial whose lane would favour some of so many outcomes."""
    times, threshold = np.uint16(outcomes), np.uint16(LANE_VALUES % outcomes)
    for i in range(BATCH):
        rejected[i] |= np.uint16(lanes[i] * times) < threshold


@routine
def redraw(state: Array, lanes: Array, outcomes: int) -> None:
    """Draw again each lane that would favour some of so many outcomes.

    Few lanes need it. So a vectorised pass first flags the columns that have any, and only those
    are searched lane by lane.
    """
    times, threshold = np.uint16(outcomes), np.uint16(LANE_VALUES % outcomes)
    flags = lanes[BATCH:]
    for column in range(_COLUMNS):
        lowest = np.uint16(LANE_VALUES - 1)
        for row in range(BATCH // _COLUMNS):
            lowest = min(lowest, np.uint16(lanes[row * _COLUMNS + column] * times))
        flags[column] = lowest < threshold
    flag_words = flags.view(np.uint64)
    for word in range(_COLUMNS // _LANES_A_WORD):
        if not flag_words[word]:  # this tests four flags at once
            continue
        for column in range(_LANES_A_WORD * word, _LANES_A_WORD * (word + 1)):
            if not flags[column]:
                continue
            for i in range(column, BATCH, _COLUMNS):
                while np.uint16(lanes[i] * times) < threshold:
                    state[_REDRAWS] += np.uint64(1)
                    lanes[i] = derive_seed(state[_REDRAWS], 0) >> np.uint64(48)


@inlined
def face_of(lane: np.uint16, sides: np.uint16) -> np.uint16:
    """The face that a lane shows, counted from 0."""
    # The casts let LLVM see one instruction: the high half of a 16-bit product.
    return np.uint16(np.uint32(np.uint32(lane) * np.uint32(sides)) >> np.uint32(16))
