"""One kernel runs any expression, as a list of instructions on a stack.

Each place on the stack is a row with a value for every trial of a batch, so an instruction is read
once for 2,048 trials.
"""

from enum import IntEnum

import numpy as np

from analyzer.compiled import kernel, routine
from analyzer.dice.lanes import BATCH, Array, fill, seed_lanes
from analyzer.dice.throws import SPOILT, Scratch, roll_throw


class Op(IntEnum):
    NUMBER = 0
    THROW = 1
    ADD = 2
    MULTIPLY = 3
    DIVIDE = 4
    REMAINDER = 5
    MIN = 6
    MAX = 7
    LESS = 8
    EQUAL = 9
    ABS = 10
    CHOOSE = 11


@routine
def _combine(op: int, a: Array, b: Array) -> None:
    if op == Op.ADD:
        for i in range(BATCH):
            a[i] += b[i]
    elif op == Op.MULTIPLY:
        for i in range(BATCH):
            a[i] *= b[i]
    elif op == Op.DIVIDE or op == Op.REMAINDER:
        # There is no vector instruction to divide whole numbers, and a double holds these exactly.
        for i in range(BATCH):
            quotient = np.int32(np.floor(a[i] / (b[i] + (b[i] == 0))))
            a[i] = quotient if op == Op.DIVIDE else a[i] - quotient * b[i]
    elif op == Op.MIN:
        for i in range(BATCH):
            a[i] = min(a[i], b[i])
    elif op == Op.MAX:
        for i in range(BATCH):
            a[i] = max(a[i], b[i])
    elif op == Op.LESS:
        for i in range(BATCH):
            a[i] = a[i] < b[i]
    else:
        for i in range(BATCH):
            a[i] = a[i] == b[i]


@routine
def _choose(stack: Array, at: int, options: int) -> None:
    """Replace the index at `at` with that one of the rows above it, or else the nearer end."""
    index, chosen = stack[at], stack[at + 1]
    for n in range(2, options + 1):
        option = stack[at + n]
        for i in range(BATCH):
            old, new = chosen[i], option[i]
            chosen[i] = new if index[i] >= n else old
    for i in range(BATCH):
        index[i] = chosen[i]


@routine
def _run(program: Array, tables: Array, scratch: Scratch) -> None:
    """Leave each trial's result at the bottom of the stack."""
    stack, top = scratch[3], -1
    fill(scratch[2][SPOILT], 0)
    for n in range(len(program)):
        step = program[n]
        if step.op == Op.NUMBER:
            top += 1
            fill(stack[top], step.number)
        elif step.op == Op.THROW:
            top += step.dice >= 0
            roll_throw(step, tables, scratch, stack[top])
        elif step.op == Op.ABS:
            row = stack[top]
            for i in range(BATCH):
                row[i] = abs(row[i])
        elif step.op == Op.CHOOSE:
            top -= step.number
            _choose(stack, top, step.number)
        else:
            top -= 1
            _combine(step.op, stack[top], stack[top + 1])


@routine
def _count(totals: Array, lowest: int, width: int, together: int, tally: Array) -> None:
    """Count `together` totals with each add, as the digits of one number in base `width`.

    The adds are the one step that cannot be vectorised, so the fewer the better.
    """
    size, base, zero = len(totals) // together, np.uint32(width), np.uint32(lowest)
    keys = totals[:size].view(np.uint32)
    for digit in range(1, together):
        digits = totals[digit * size :].view(np.uint32)
        for i in range(size):
            keys[i] = np.uint32(keys[i] * base) + digits[i]
        zero = np.uint32(np.uint32(zero * base) + np.uint32(lowest))
    for i in range(size):
        tally[np.uint32(keys[i] - zero)] += 1


@kernel
def count_results(
    program: Array,
    tables: Array,
    scratch: Scratch,
    seed: int,
    trials: int,
    lowest: int,
    width: int,
    together: int,
    tally: Array,
) -> None:
    """Run the program `trials` times, and count the results in `tally`, `together` at a time.

    The last of the `width` results, which start from `lowest`, stands for a trial thrown away.
    """
    seed_lanes(scratch[0], np.uint64(seed))
    totals, spoilt = scratch[3][0], scratch[2][SPOILT]
    waste = np.int32(lowest + width - 1)
    while trials > 0:
        _run(program, tables, scratch)
        wanted = min(BATCH - BATCH % together, trials)
        wasted = np.uint16(0)
        for i in range(wanted):
            wasted = np.uint16(wasted + spoilt[i])
        for i in range(BATCH if wasted else 0):
            totals[i] = max(totals[i], waste if spoilt[i] else np.int32(lowest))
        trials -= wanted - int(wasted)
        padded = wanted + -wanted % together
        for i in range(wanted, padded):
            totals[i] = waste
        _count(totals[:padded], lowest, width, together, tally)


@kernel
def count_rolls_needed(
    program: Array,
    tables: Array,
    scratch: Scratch,
    seed: int,
    trials: int,
    lowest: int,
    gains: Array,
    goal: int,
    tally: Array,
) -> None:
    """Roll until the gains reach the goal, `trials` times. The last count is of giving up."""
    seed_lanes(scratch[0], np.uint64(seed))
    most = len(tally) - 1
    gained = rolls = 0
    while True:
        _run(program, tables, scratch)
        for i in range(BATCH):
            if scratch[2][SPOILT, i]:
                continue
            gained, rolls = gained + gains[scratch[3][0, i] - lowest], rolls + 1
            if gained >= goal or rolls == most:
                tally[rolls - 1 if gained >= goal else most] += 1
                gained, rolls, trials = 0, 0, trials - 1
                if trials == 0:
                    return
