"""One throw of dice for each trial of a batch: rerolled, exploded, kept and scored.

`tables` is a program's array of numbers, into which its instructions point. Every other array
argument is a row, with an item for each trial. The loops over a row become vector instructions,
which cannot branch, so they select, mask and add up comparisons instead.
"""

from enum import IntEnum
from typing import NamedTuple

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
    reject_biased,
)

# The 16-bit rows of `Scratch.rows`.
_SIDES = 0  # the number of faces, in every item
_SUMS = 1  # the score so far
_FACES = 2  # the die that was just rolled
_REROLLS = 3  # the face that it gets if it is rerolled
_PENDING = 4  # how many dice are still to be rolled
_COMPOUND_TOTALS = 5  # the total so far of a die that explodes onto itself
_STILL_ROLLING = 6  # whether that die goes on
REJECTED = 7  # whether the trial is thrown away, because a lane was biased
_HELD = 8  # this row and those after it are the dice that are held for keeping or dropping

ROLLED_COUNT = -1  # in place of a number of dice that is on the stack
_ALL_BITS = 0xFFFF


class Scratch(NamedTuple):
    """The working memory of one call to a kernel."""

    state: Array  # of the generators
    words: Array  # the random bits that they fill
    rows: Array  # 16-bit rows, as listed above
    stack: Array  # 32-bit rows, one for each place on the stack


class Scoring(IntEnum):
    """How a face becomes a score. The names in backquotes are fields of the instruction."""

    RUN = 0  # a face scores its number, plus `number`
    PASSING = 1  # a face from `first` to `last` scores 1
    TABLE = 2  # the scores are listed in the tables, from `first`


class Instruction(Record):
    """One step of a program. Faces are numbered from 1, lowest first, and 0 is no die."""

    op: int  # a `machine.Op`
    number: int
    # The rest is for a throw.
    dice: int  # before any explode, or ROLLED_COUNT
    most_dice: int  # with explosions
    faces: int
    dice_a_lane: int  # how many dice are taken from each random lane
    is_simple: bool  # it has a known number of dice, which are only summed or counted
    is_small: bool  # its total fits 16 bits, of which a vector holds twice as many
    rejects: bool  # a biased lane has its trial thrown away, and is not drawn again
    scoring: int  # a `Scoring`, which says what `first` and `last` mean
    first: int
    last: int
    # Indices in the tables, of a count of runs of faces, and then each run's first and last face.
    reroll_runs: int
    explode_runs: int
    hold_lowest: int  # how many of the lowest dice are held aside
    hold_highest: int
    scores_held: bool  # the held dice are the ones kept, and not the ones dropped
    # These are for a die that explodes onto itself. The last three are indices in the tables.
    most_rolls: int  # or 0 for any other die
    face_values: int  # a list of the number on each face
    face_explodes: int  # a list of whether each face explodes
    faces_of_totals: int  # a list of the face that stands for each total, at the total 0


def scratch_for(held: int, depth: int) -> Scratch:
    """Make the working memory for a program that holds so many dice, and has so deep a stack."""
    state, words = new_lanes()
    rows = aligned(np.uint16, _HELD + held, BATCH)
    return Scratch(state, words, rows, stack=aligned(np.int32, depth, BATCH))


@inlined
def _is_among(face: np.uint16, first: np.uint16, span: np.uint16) -> bool:
    """Whether a face is from `first` to `first + span`. A lower one wraps round, and fails."""
    return bool(np.uint16(face - first) <= span)


@inlined
def _mask(is_wanted: bool) -> np.uint16:
    """A mask that keeps a number if it is wanted, and otherwise makes it 0."""
    return np.uint16(_ALL_BITS if is_wanted else 0)


@routine
def _throw_simply(throw: Instruction, scratch: Scratch, total: Array) -> None:
    """Roll a throw that `is_simple` into `total`, taking three dice in each pass over the lanes."""
    state, words, rows, _stack = scratch
    lanes = words.view(np.uint16)
    # Given one number and not a row of them, LLVM widens the lanes to 32 bits to multiply.
    sides, sums = rows[_SIDES], rows[_SUMS]
    first, span = np.uint16(throw.first - 1), np.uint16(throw.last - throw.first)
    is_counted = throw.scoring == Scoring.PASSING
    for done in range(0, throw.dice, throw.dice_a_lane):
        dice = min(throw.dice_a_lane, throw.dice - done)
        refill(state, words)
        if throw.rejects:
            reject_biased(lanes, throw.faces**dice, rows[REJECTED])
        else:
            redraw(state, lanes, throw.faces**dice)
        for summed in range(0, dice, 3):
            # The first pass starts the sums afresh, and the last may have fewer than three dice.
            sum_mask = _mask(done + summed > 0)
            b_mask = _mask(dice - summed > 1)
            c_mask = _mask(dice - summed > 2)
            for i in range(BATCH):
                lane, faces = lanes[i], sides[i]
                a = face_of(lane, faces)
                lane = np.uint16(lane * faces)
                b = face_of(lane, faces)
                lane = np.uint16(lane * faces)
                c = face_of(lane, faces)
                lanes[i] = np.uint16(lane * faces)
                if is_counted:
                    a = np.uint16(_is_among(a, first, span))
                    b = np.uint16(_is_among(b, first, span))
                    c = np.uint16(_is_among(c, first, span))
                sums[i] = (sums[i] & sum_mask) + a + (b & b_mask) + (c & c_mask)
    plus = np.int32(0)
    if not is_counted:  # the faces were summed as if they started from 0
        plus = np.int32(throw.dice * (throw.number + 1))
    for i in range(BATCH):
        total[i] = sums[i] + plus


@routine
def _draw(throw: Instruction, scratch: Scratch, left: int, faces: Array) -> int:
    """Roll one die into `faces`. `left` is how many dice the lanes still hold; returns the rest."""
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
def _reroll(tables: Array, runs: int, faces: Array, rerolls: Array) -> None:
    """Replace with its reroll each face that is in one of the runs listed at `tables[runs]`."""
    for run in range(tables[runs]):
        first, last = tables[runs + 2 * run + 1], tables[runs + 2 * run + 2]
        low, span = np.uint16(first), np.uint16(last - first)
        for i in range(BATCH):
            face, other = faces[i], rerolls[i]
            faces[i] = other if _is_among(face, low, span) else face


@routine
def _roll_one(throw: Instruction, tables: Array, scratch: Scratch, left: int) -> int:
    """Roll one die, with any reroll, into the row of faces. `left` is as for `_draw`."""
    faces, rerolls = scratch.rows[_FACES], scratch.rows[_REROLLS]
    left = _draw(throw, scratch, left, faces)
    if tables[throw.reroll_runs]:
        left = _draw(throw, scratch, left, rerolls)
        _reroll(tables, throw.reroll_runs, faces, rerolls)
    return left


@routine
def _roll_compound(throw: Instruction, tables: Array, scratch: Scratch, left: int) -> int:
    """Roll one die that explodes onto itself, and put the face for its total in the row of faces.

    `left` is as for `_draw`.
    """
    faces = scratch.rows[_FACES]
    totals = scratch.rows[_COMPOUND_TOTALS].view(np.int16)
    rolling = scratch.rows[_STILL_ROLLING]
    face_values = tables[throw.face_values :]
    face_explodes = tables[throw.face_explodes :]
    fill(totals, 0)
    fill(rolling, 1)
    for _ in range(throw.most_rolls):
        left = _roll_one(throw, tables, scratch, left)
        still_rolling = 0
        for i in range(BATCH):
            if rolling[i]:
                totals[i] += face_values[faces[i]]
                rolling[i] = face_explodes[faces[i]]
                still_rolling += rolling[i]
        if still_rolling == 0:
            break
    for i in range(BATCH):
        faces[i] = tables[throw.faces_of_totals + totals[i]]
    return left


@routine
def _take_pending(tables: Array, runs: int, faces: Array, pending: Array) -> bool:
    """Take the die just rolled from each trial's `pending` dice, and add one if it explodes.

    In a trial that had none pending, the face becomes 0. The runs of faces that explode are listed
    at `tables[runs]`. Returns whether any trial has more dice to roll.
    """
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
    """Put the lower or the higher of the two dice in `held`, and the other in `faces`."""
    # Any real die must displace 0, which is no die. Taking 1 away wraps 0 round to the highest.
    shift = np.uint16(1 if lowest else 0)
    for i in range(BATCH):
        a, b = np.uint16(faces[i] - shift), np.uint16(held[i] - shift)
        low, high = np.uint16(min(a, b) + shift), np.uint16(max(a, b) + shift)
        if lowest:
            held[i], faces[i] = low, high
        else:
            held[i], faces[i] = high, low


@routine
def _score(throw: Instruction, tables: Array, faces: Array, total: Array) -> None:
    """Add the score of each die in `faces` to `total`. A 0, which is no die, scores nothing."""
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
    """Roll any throw into `total`. If its number of dice varies, the pending row starts as that."""
    rows = scratch.rows
    faces, pending = rows[_FACES], rows[_PENDING]
    held = throw.hold_lowest + throw.hold_highest
    count_varies = throw.dice != throw.most_dice
    fill(total, 0)
    for n in range(held):
        fill(rows[_HELD + n], 0)
    left = 0
    for _ in range(throw.most_dice):
        if throw.most_rolls > 0:
            left = _roll_compound(throw, tables, scratch, left)
        else:
            left = _roll_one(throw, tables, scratch, left)
        has_more = True
        if count_varies:
            has_more = _take_pending(tables, throw.explode_runs, faces, pending)
        for n in range(held):
            _hold(faces, rows[_HELD + n], n < throw.hold_lowest)
        if not throw.scores_held:
            _score(throw, tables, faces, total)
        if not has_more:
            break
    if throw.scores_held:
        for n in range(held):
            _score(throw, tables, rows[_HELD + n], total)


@routine
def roll_throw(throw: Instruction, tables: Array, scratch: Scratch, total: Array) -> None:
    """Roll a throw into the row `total`. If the number of dice was rolled, `total` starts as it."""
    rows = scratch.rows
    if rows[_SIDES, 0] != throw.faces:
        fill(rows[_SIDES], throw.faces)
    if throw.is_simple:
        _throw_simply(throw, scratch, total)
        return
    pending, sums = rows[_PENDING], rows[_SUMS].view(np.int16)
    if throw.dice == ROLLED_COUNT:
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
