"""One throw of dice for each trial of a batch: rerolled, exploded, kept and scored."""

from enum import IntEnum

import numpy as np

from analyzer.compiled import Record, inlined, routine
from analyzer.dice.lanes import (
    BATCH,
    Array,
    aligned,
    face_of,
    fill,
    new_lanes,
    redraw,
    refill,
    spoil,
)

Scratch = tuple[Array, Array, Array, Array]

# The 16-bit rows. After these come the dice that are held for keeping or dropping.
_SIDES, _SUMS, _FACES, _AGAIN, _PENDING, _TOTALS, _ROLLING, SPOILT, _HELD = range(9)


class Scoring(IntEnum):
    RUN = 0  # a face scores its number, plus `number`
    PASSING = 1  # a face from `first` to `last` scores 1
    TABLE = 2  # the scores are listed in `tables`, from `first`


class Instruction(Record):
    """Faces are numbered from 1, lowest first, and 0 is no die."""

    op: int
    number: int
    # The rest is for a throw.
    dice: int  # or -1, if their number is on the stack
    most_dice: int
    faces: int
    dice_a_lane: int
    is_simple: bool  # a known number of dice, only summed or counted
    is_small: bool  # its total fits 16 bits, of which a vector holds twice as many
    spoils: bool  # a lane that would favour some faces spoils its trial, and is not drawn again
    scoring: int
    first: int
    last: int
    reroll_runs: int  # where in `tables` are their count, and each one's first and last face
    explode_runs: int
    hold_lowest: int
    hold_highest: int
    scores_held: bool  # those that are held are the ones kept, and not the ones dropped
    # Of a die that explodes onto itself. The last three are places in `tables`.
    most_rolls: int
    face_values: int
    face_explodes: int
    faces_of_totals: int  # of the total 0


def scratch_for(held: int, depth: int) -> Scratch:
    """The generators' state, the row that they fill, the 16-bit rows, and the stack."""
    return (
        *new_lanes(),
        aligned(np.uint16, _HELD + held, BATCH),
        aligned(np.int32, depth, BATCH),
    )


@inlined
def _is_among(face: np.uint16, first: np.uint16, span: np.uint16) -> bool:
    return bool(np.uint16(face - first) <= span)


@routine
def _throw_simply(throw: Instruction, scratch: Scratch, total: Array) -> None:
    """Three dice in each pass."""
    state, words, rows, _stack = scratch
    lanes = words.view(np.uint16)
    # Given one number and not a row of them, LLVM widens the lanes to 32 bits to multiply.
    sides, sums = rows[_SIDES], rows[_SUMS]
    first, span = np.uint16(throw.first - 1), np.uint16(throw.last - throw.first)
    counts = throw.scoring == Scoring.PASSING
    for done in range(0, throw.dice, throw.dice_a_lane):
        dice = min(throw.dice_a_lane, throw.dice - done)
        refill(state, words)
        if throw.spoils:
            spoil(lanes, throw.faces**dice, rows[SPOILT])
        else:
            redraw(state, lanes, throw.faces**dice)
        for summed in range(0, dice, 3):
            before = np.uint16(65535 if done + summed else 0)
            second = np.uint16(65535 if dice - summed > 1 else 0)
            third = np.uint16(65535 if dice - summed > 2 else 0)
            for i in range(BATCH):
                lane, faces = lanes[i], sides[i]
                a, lane = face_of(lane, faces), np.uint16(lane * faces)
                b, lane = face_of(lane, faces), np.uint16(lane * faces)
                c, lanes[i] = face_of(lane, faces), np.uint16(lane * faces)
                if counts:
                    a = np.uint16(_is_among(a, first, span))
                    b = np.uint16(_is_among(b, first, span))
                    c = np.uint16(_is_among(c, first, span))
                sums[i] = (sums[i] & before) + a + (b & second) + (c & third)
    plus = np.int32(0 if counts else throw.dice * (throw.number + 1))
    for i in range(BATCH):
        total[i] = sums[i] + plus


@routine
def _draw(throw: Instruction, scratch: Scratch, left: int, faces: Array) -> int:
    """Roll one die. The lanes are good for `left` more, and that is returned for the next."""
    state, words, rows, _stack = scratch
    lanes, sides = words.view(np.uint16), rows[_SIDES]
    if left == 0:
        refill(state, words)
        redraw(state, lanes, throw.faces**throw.dice_a_lane)
        left = throw.dice_a_lane
    for i in range(BATCH):
        lane = lanes[i]
        lanes[i] = lane * sides[i]
        faces[i] = face_of(lane, sides[i]) + np.uint16(1)
    return left - 1


@routine
def _reroll(tables: Array, runs: int, faces: Array, again: Array) -> None:
    for run in range(tables[runs]):
        first, last = tables[runs + 2 * run + 1], tables[runs + 2 * run + 2]
        low, span = np.uint16(first), np.uint16(last - first)
        for i in range(BATCH):
            face, other = faces[i], again[i]
            faces[i] = other if _is_among(face, low, span) else face


@routine
def _roll_one(throw: Instruction, tables: Array, scratch: Scratch, left: int) -> int:
    """One die with its reroll, into the row of faces. `left` is as for `_draw`."""
    faces, again = scratch[2][_FACES], scratch[2][_AGAIN]
    left = _draw(throw, scratch, left, faces)
    if tables[throw.reroll_runs]:
        left = _draw(throw, scratch, left, again)
        _reroll(tables, throw.reroll_runs, faces, again)
    return left


@routine
def _roll_onto_itself(throw: Instruction, tables: Array, scratch: Scratch, left: int) -> int:
    """The same for a die that adds its explosions. Its total stands as one face of many."""
    rows = scratch[2]
    faces, totals, rolling = rows[_FACES], rows[_TOTALS].view(np.int16), rows[_ROLLING]
    fill(totals, 0)
    fill(rolling, 1)
    for _ in range(throw.most_rolls):
        left = _roll_one(throw, tables, scratch, left)
        still_rolling = 0
        for i in range(BATCH):
            if rolling[i]:
                totals[i] += tables[throw.face_values + faces[i]]
                rolling[i] = tables[throw.face_explodes + faces[i]]
                still_rolling += rolling[i]
        if still_rolling == 0:
            break
    for i in range(BATCH):
        faces[i] = tables[throw.faces_of_totals + totals[i]]
    return left


@routine
def _take_pending(tables: Array, runs: int, faces: Array, pending: Array) -> bool:
    """Void the die of each trial that has none left to roll. Returns whether any has more."""
    for i in range(BATCH):
        face, left = faces[i], pending[i]
        faces[i] = face if left > 0 else np.uint16(0)
        pending[i] = max(left, np.uint16(1)) - np.uint16(1)
    for run in range(tables[runs]):
        first, last = tables[runs + 2 * run + 1], tables[runs + 2 * run + 2]
        low, span = np.uint16(first), np.uint16(last - first)
        for i in range(BATCH):
            pending[i] += _is_among(faces[i], low, span)
    most = np.uint16(0)
    for i in range(BATCH):
        most = max(most, pending[i])
    return bool(most > 0)


@routine
def _hold(faces: Array, held: Array, lowest: bool) -> None:
    """Hold the lower or the higher of the two dice, and pass the other on."""
    shift = np.uint16(1 if lowest else 0)  # so that no die is the last to be held either way
    for i in range(BATCH):
        a, b = np.uint16(faces[i] - shift), np.uint16(held[i] - shift)
        low, high = np.uint16(min(a, b) + shift), np.uint16(max(a, b) + shift)
        held[i], faces[i] = (low, high) if lowest else (high, low)


@routine
def _score(throw: Instruction, tables: Array, faces: Array, total: Array) -> None:
    if throw.scoring == Scoring.RUN:
        plus = total.dtype.type(throw.number)
        for i in range(BATCH):
            total[i] += faces[i] + plus * (faces[i] > 0)
    elif throw.scoring == Scoring.PASSING:
        first, span = np.uint16(throw.first), np.uint16(throw.last - throw.first)
        for i in range(BATCH):
            total[i] += _is_among(faces[i], first, span)
    else:
        scores = tables[throw.first :]
        for i in range(BATCH):
            total[i] += scores[faces[i]]


@routine
def _throw_die_by_die(throw: Instruction, tables: Array, scratch: Scratch, total: Array) -> None:
    rows = scratch[2]
    faces, pending = rows[_FACES], rows[_PENDING]
    held = throw.hold_lowest + throw.hold_highest
    varies = throw.dice != throw.most_dice
    fill(total, 0)
    for n in range(held):
        fill(rows[_HELD + n], 0)
    left = 0
    for _ in range(throw.most_dice):
        if throw.most_rolls > 0:
            left = _roll_onto_itself(throw, tables, scratch, left)
        else:
            left = _roll_one(throw, tables, scratch, left)
        goes_on = not varies or _take_pending(tables, throw.explode_runs, faces, pending)
        for n in range(held):
            _hold(faces, rows[_HELD + n], n < throw.hold_lowest)
        if not throw.scores_held:
            _score(throw, tables, faces, total)
        if not goes_on:
            break
    for n in range(held if throw.scores_held else 0):
        _score(throw, tables, rows[_HELD + n], total)


@routine
def roll_throw(throw: Instruction, tables: Array, scratch: Scratch, total: Array) -> None:
    """If the number of dice was rolled, `total` starts as that."""
    rows = scratch[2]
    if rows[_SIDES, 0] != throw.faces:
        fill(rows[_SIDES], throw.faces)
    if throw.is_simple:
        _throw_simply(throw, scratch, total)
        return
    pending, sums = rows[_PENDING], rows[_SUMS].view(np.int16)
    if throw.dice < 0:
        for i in range(BATCH):
            pending[i] = max(total[i], 0)
    elif throw.dice < throw.most_dice:
        fill(pending, throw.dice)
    if throw.is_small:
        _throw_die_by_die(throw, tables, scratch, sums)
        for i in range(BATCH):
            total[i] = sums[i]
    else:
        _throw_die_by_die(throw, tables, scratch, total)
