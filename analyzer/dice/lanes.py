"""Dice rolled thousands at a time, in loops that LLVM turns into vector instructions.

Sixty-four SFC64 generators fill a buffer of 16-bit lanes, one lane a trial. A die is one pass over
it: the high half of `lane * faces` is the face, and the low half is the lane for the next die.
After k dice, a lane whose remainder is below `65536 % faces**k` is one of the few that would favour
some faces, so its trial is thrown away. What is left is exactly uniform. A big roll would lose
nearly every trial that way, so it redraws those lanes one by one instead.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.compiled import inlined, kernel, routine
from analyzer.dice.stream import branch

Array = NDArray[Any]
Scratch = tuple[Array, Array, Array]

GENERATORS = 64
BATCH = 2048  # trials at a time; the working arrays then fit the fastest cache
_CACHE_LINE = 64
_REDRAWS = 4 * GENERATORS  # the word after the generators' state feeds single redraws

# The columns of a pool's row.
COUNT, FACES, FLOOR, PER_DIE, PER_TOTAL, SIGN, DICE_A_LANE, REDRAW, PASSES_ON = range(9)


def scratch_for(outcomes: int) -> Scratch:
    """The generators' state, two buffers for them to fill and one of faces, and the trials."""
    return (
        _aligned(np.uint64, _REDRAWS + 1),
        _aligned(np.uint64, 3, BATCH // 4),
        _aligned(np.uint16 if outcomes < 2**16 else np.uint32, 4, BATCH),
    )


def _aligned(kind: type, *shape: int) -> Array:
    """Numpy aligns to 16 bytes, and vectors that straddle cache lines cost a third more time."""
    room = np.empty(math.prod(shape) * np.dtype(kind).itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, room, offset=-room.ctypes.data % _CACHE_LINE)


@routine
def _seed(state: Array, seed: np.uint64) -> None:
    for word in range(3 * GENERATORS):
        state[word] = branch(seed, word)
    for lane in range(GENERATORS):
        state[3 * GENERATORS + lane] = 1
    state[_REDRAWS] = branch(seed, _REDRAWS)


@routine
def _refill(state: Array, words: Array) -> None:
    for row in range(BATCH // 4 // GENERATORS):
        for i in range(GENERATORS):
            a, b = state[i], state[GENERATORS + i]
            c, counter = state[2 * GENERATORS + i], state[3 * GENERATORS + i]
            word = a + b + counter
            state[i] = b ^ (b >> np.uint64(11))
            state[GENERATORS + i] = c + (c << np.uint64(3))
            state[2 * GENERATORS + i] = ((c << np.uint64(24)) | (c >> np.uint64(40))) + word
            state[3 * GENERATORS + i] = counter + np.uint64(1)
            words[row * GENERATORS + i] = word


@routine
def _redraw(state: Array, lanes: Array, outcomes: int) -> None:
    threshold = 65536 % outcomes
    for i in range(BATCH):
        while lanes[i] * outcomes & 0xFFFF < threshold:
            state[_REDRAWS] += np.uint64(1)
            lanes[i] = branch(state[_REDRAWS], 0) >> np.uint64(48)


@inlined
def _face(lane: np.uint16, sides: np.uint16) -> np.uint16:
    """Written so that LLVM sees one instruction: the high half of a 16-bit product."""
    return np.uint16(np.uint32(np.uint32(lane) * np.uint32(sides)) >> np.uint32(16))


@routine
def _add_die(lanes: Array, sides: Array, floor: int, sums: Array) -> None:
    least = np.uint16(floor - 1)
    for i in range(BATCH):
        lane, faces = lanes[i], sides[i]
        lanes[i] = lane * faces
        sums[i] += max(_face(lane, faces), least)


@routine
def _add_better_die(lanes: Array, spare: Array, sides: Array, floor: int, sums: Array) -> None:
    least = np.uint16(floor - 1)
    for i in range(BATCH):
        first, second, faces = lanes[i], spare[i], sides[i]
        lanes[i], spare[i] = first * faces, second * faces
        sums[i] += max(_face(max(first, second), faces), least)


@routine
def _add_pass(lanes: Array, sides: Array, passes_on: int, sums: Array) -> None:
    lowest_fail = np.uint16(passes_on)
    for i in range(BATCH):
        lane, faces = lanes[i], sides[i]
        lanes[i] = lane * faces
        sums[i] += _face(lane, faces) < lowest_fail


@routine
def _spoil(lanes: Array, outcomes: int, spoilt: Array) -> None:
    threshold = np.uint16(65536 % outcomes)
    for i in range(BATCH):
        spoilt[i] |= lanes[i] < threshold


@routine
def _roll_pool(state: Array, words: Array, pool: Array, sums: Array, spoilt: Array) -> None:
    """Each trial's sum of the pool, with faces counted from 0; or how many of its dice pass."""
    lanes, spare = words[0].view(np.uint16), words[1].view(np.uint16)
    # Given one number and not a row of them, LLVM widens the lanes to 32 bits to multiply.
    sides, faces = words[2].view(np.uint16), pool[FACES]
    for i in range(BATCH):
        sums[i], sides[i] = 0, faces
    for first in range(0, pool[COUNT], pool[DICE_A_LANE]):
        dice = min(pool[DICE_A_LANE], pool[COUNT] - first)
        outcomes = faces**dice
        for row in range(1 + pool[PER_DIE]):
            _refill(state, words[row])
            if pool[REDRAW]:
                _redraw(state, spare if row else lanes, outcomes)
        if pool[PER_DIE]:
            for _ in range(dice):
                _add_better_die(lanes, spare, sides, pool[FLOOR], sums)
            _spoil(spare, outcomes, spoilt)
        elif pool[PASSES_ON]:
            for _ in range(dice):
                _add_pass(lanes, sides, pool[PASSES_ON], sums)
        else:
            for _ in range(dice):
                _add_die(lanes, sides, pool[FLOOR], sums)
        _spoil(lanes, outcomes, spoilt)


@routine
def _roll_batch(state: Array, words: Array, pools: Array, work: Array, waste: int) -> None:
    """Leave each trial's total, from the lowest, in `work[0]`, or `waste` if it is thrown away."""
    totals, again, spoilt = work[0], work[2], work[3]
    for i in range(BATCH):
        spoilt[i] = 0
    for n in range(len(pools)):
        pool, sums = pools[n], work[min(n, 1)]  # the first pool goes straight into the totals
        _roll_pool(state, words, pool, sums, spoilt)
        if pool[PER_TOTAL] != 0:
            _roll_pool(state, words, pool, again, spoilt)
            _keep(sums, again, pool[PER_TOTAL] > 0)
        if pool[SIGN] < 0:
            span = pool[COUNT] * (1 if pool[PASSES_ON] else pool[FACES] - 1)
            for i in range(BATCH):
                sums[i] = span - sums[i]
        if n > 0:
            for i in range(BATCH):
                totals[i] += sums[i]
    mark = work.dtype.type(waste)
    for i in range(BATCH):
        totals[i] = max(totals[i], work.dtype.type(spoilt[i] * mark))


@routine
def _keep(sums: Array, again: Array, higher: bool) -> None:
    if higher:
        for i in range(BATCH):
            sums[i] = max(sums[i], again[i])
    else:
        for i in range(BATCH):
            sums[i] = min(sums[i], again[i])


@routine
def _count(totals: Array, width: int, together: int, tally: Array) -> None:
    """Count `together` totals with each add, as the digits of one number in base `width`.

    The adds are the one step that cannot be vectorised, so the fewer the better.
    """
    size, base = len(totals) // together, totals.dtype.type(width)
    keys = totals[:size]
    for digit in range(1, together):
        digits = totals[digit * size :]
        for i in range(size):
            keys[i] = keys[i] * base + digits[i]
    for i in range(size):
        tally[keys[i]] += 1


@kernel
def count_totals(
    pools: Array, seed: int, trials: int, scratch: Scratch, width: int, together: int, tally: Array
) -> None:
    """Roll the pools `trials` times, and count the totals in `tally`, `together` at a time.

    The last of the `width` totals stands for a trial that was thrown away.
    """
    state, words, work = scratch
    _seed(state, np.uint64(seed))
    totals, waste = work[0], work.dtype.type(width - 1)
    while trials > 0:
        _roll_batch(state, words, pools, work, width - 1)
        wanted = min(BATCH - BATCH % together, trials)
        wasted = np.uint16(0)
        for i in range(wanted):
            wasted = np.uint16(wasted + (totals[i] == waste))
        trials -= wanted - int(wasted)
        padded = wanted + -wanted % together
        for i in range(wanted, padded):
            totals[i] = waste
        _count(totals[:padded], width, together, tally)


@kernel
def count_rolls_needed(
    pools: Array, seed: int, trials: int, scratch: Scratch, gains: Array, goal: int, tally: Array
) -> None:
    """Roll until the gains reach the goal, `trials` times. The last count is of giving up."""
    state, words, work = scratch
    _seed(state, np.uint64(seed))
    waste, most = len(gains), len(tally) - 1
    gained = rolls = 0
    while True:
        _roll_batch(state, words, pools, work, waste)
        for total in work[0]:
            if total != waste:
                gained, rolls = gained + gains[total], rolls + 1
                if gained >= goal or rolls == most:
                    tally[rolls - 1 if gained >= goal else most] += 1
                    gained, rolls, trials = 0, 0, trials - 1
                    if trials == 0:
                        return
