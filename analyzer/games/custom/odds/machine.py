"""A machine that plays many trials at once. Each register is a row, with a lane for each trial.

Every instruction is one short loop over 16-bit lanes, which LLVM turns into vector instructions.
"""

from enum import IntEnum, auto

import numpy as np

from analyzer.compiled import inlined, kernel, routine
from analyzer.dice.lanes import BATCH, Array, face_of, refill, seed_lanes
from analyzer.dice.stream import derive_seed

LANES = 1024  # so that an attack's rows fit the fastest cache


class Op(IntEnum):
    """An instruction is (op, to, a, b, c, d), whose numbers are rows unless said otherwise.

    The rows that it reads must differ from `to`, or it is slow.
    """

    COPY = 0
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    MIN = auto()
    MAX = auto()
    LESS = auto()
    EQUAL = auto()
    SELECT = auto()  # b where a holds, and c elsewhere
    ADD_UP_TO = auto()  # add a to `to`, but go no higher than b
    # Add damage a to `to`, as far as b. It is capped by c, the front model's HP, which falls by as
    # much; where c reaches 0 it becomes d, the next model's HP.
    WOUND = auto()
    LOOK_UP = auto()  # item a of the table that starts at the number b
    DIE = auto()  # a roll of a die with a sides
    JUMP = auto()  # go to the instruction whose number is `to`
    JUMP_UNLESS_ANY = auto()  # jump if every lane of a is 0
    COUNT_DOWN = auto()  # take 1 from the first lane of a, and jump unless it is then 0


@kernel
def count_results(
    code: Array,
    tables: Array,
    rows: Array,
    state: Array,
    words: Array,
    seed: int,
    trials: int,
    tally: Array,
) -> None:
    """Run the code `trials` times, and count in `tally` each value that it leaves in row 0.

    `code` has a row of six numbers for each instruction, and `tables` holds the look-up tables end
    to end. `rows` is the registers by `LANES`, with the constants filled in. `state` and `words`
    are the random generator and its buffer, from `new_lanes`.
    """
    seed_lanes(state, np.uint64(seed))
    random = words.view(np.uint16)
    used = BATCH
    for done in range(0, trials, LANES):
        at = 0
        while at < len(code):
            op, to, a, b, c = code[at, 0], code[at, 1], code[at, 2], code[at, 3], code[at, 4]
            at += 1
            if op == Op.DIE:
                if used == BATCH:
                    refill(state, words)
                    used = 0
                _roll(state, random[used:], rows[a].view(np.uint16), rows[to])
                used += LANES
            elif op == Op.JUMP:
                at = to
            elif op == Op.JUMP_UNLESS_ANY:
                if not _any(rows[a]):
                    at = to
            elif op == Op.COUNT_DOWN:
                rows[a, 0] -= 1
                if rows[a, 0] > 0:
                    at = to
            elif op == Op.WOUND:
                _wound(rows[to], rows[a], rows[b], rows[c], rows[code[at - 1, 5]])
            elif op == Op.LOOK_UP:
                for i in range(LANES):
                    rows[to, i] = tables[np.uint32(b + rows[a, i])]
            else:
                _combine(op, rows[to], rows[a], rows[b], rows[c])
        for i in range(min(LANES, trials - done)):
            tally[np.uint16(rows[0, i])] += 1


@inlined
def _combine(op: int, to: Array, a: Array, b: Array, c: Array) -> None:
    """Do an arithmetic instruction. Each array is one register's row."""
    if op == Op.COPY:
        for i in range(LANES):
            to[i] = a[i]
    elif op == Op.ADD:
        for i in range(LANES):
            to[i] = a[i] + b[i]
    elif op == Op.ADD_UP_TO:
        for i in range(LANES):
            to[i] = min(np.int16(to[i] + a[i]), b[i])
    elif op == Op.SUBTRACT:
        for i in range(LANES):
            to[i] = a[i] - b[i]
    elif op == Op.MULTIPLY:
        for i in range(LANES):
            to[i] = a[i] * b[i]
    elif op == Op.DIVIDE:  # there is no vector instruction to divide whole numbers
        for i in range(LANES):
            to[i] = np.int32(np.floor(a[i] / b[i]))
    elif op == Op.MIN:
        for i in range(LANES):
            to[i] = min(a[i], b[i])
    elif op == Op.MAX:
        for i in range(LANES):
            to[i] = max(a[i], b[i])
    elif op == Op.LESS:
        for i in range(LANES):
            to[i] = a[i] < b[i]
    elif op == Op.EQUAL:
        for i in range(LANES):
            to[i] = a[i] == b[i]
    else:
        for i in range(LANES):
            yes, no = b[i], c[i]
            to[i] = yes if a[i] else no


@inlined
def _wound(lost: Array, damage: Array, end: Array, left: Array, full: Array) -> None:
    """Do a `WOUND` instruction. Each array is one register's row."""
    for i in range(LANES):
        taken, next_model = min(damage[i], left[i]), full[i]
        lost[i] = min(np.int16(lost[i] + taken), end[i])
        rest = np.int16(left[i] - taken)
        left[i] = rest if rest else next_model


@inlined
def _any(row: Array) -> bool:
    union = np.int16(0)
    for i in range(LANES):
        union = np.int16(union | row[i])
    return bool(union)


@routine
def _roll(state: Array, random: Array, sides: Array, faces: Array) -> None:
    """Fill the row `faces` with rolls of a die, from a row of 16-bit `random` numbers.

    Every lane of `sides` is the same. The few lanes that would favour some faces are drawn again
    from `state`, as in `dice.lanes`.
    """
    threshold = np.uint16(65536 % sides[0])
    lowest = np.uint16(65535)
    for i in range(LANES):
        faces[i] = face_of(random[i], sides[i]) + np.uint16(1)
        lowest = min(lowest, np.uint16(random[i] * sides[i]))
    if lowest < threshold:
        for i in range(LANES):
            while np.uint16(random[i] * sides[i]) < threshold:
                state[-1] += np.uint64(1)
                random[i] = derive_seed(state[-1], 0) >> np.uint64(48)
                faces[i] = face_of(random[i], sides[i]) + np.uint16(1)
