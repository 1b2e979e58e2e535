"""One kernel runs any expression, as a list of instructions on a stack.

Each place on the stack is a row with a value for every trial of a batch, so an instruction is read
once for 2,048 trials. The loops over a batch become vector instructions, which cannot branch.
"""

from enum import IntEnum

import numpy as np

from analyzer.compiled import kernel, routine
from analyzer.dice.lanes import BATCH, Array, fill, seed_lanes
from analyzer.dice.throws import REJECTED, ROLLED_COUNT, Scratch, roll_throw


class Op(IntEnum):
    """What an instruction does. Those from ADD to EQUAL replace the top two values with one."""

    NUMBER = 0  # push the instruction's `number`
    THROW = 1  # push the result of a throw. If its count was rolled, replace that instead
    ADD = 2
    MULTIPLY = 3
    DIVIDE = 4
    REMAINDER = 5
    MIN = 6
    MAX = 7
    LESS = 8
    EQUAL = 9
    ABS = 10
    CHOOSE = 11  # replace an index, and `number` options above it, with the chosen option


@routine
def _combine(op: int, a: Array, b: Array) -> None:
    """Apply a binary `Op` to the rows a and b, and leave the results in a."""
    if op == Op.ADD:
        for i in range(BATCH):
            a[i] += b[i]
    elif op == Op.MULTIPLY:
        for i in range(BATCH):
            a[i] *= b[i]
    elif op == Op.DIVIDE or op == Op.REMAINDER:
        # There is no vector instruction to divide whole numbers, and a double holds these exactly.
        for i in range(BATCH):
            # Every option of a `choose` is worked out, so one that is not chosen may divide by 0.
            divisor = b[i] if b[i] != 0 else np.int32(1)
            quotient = np.int32(np.floor(a[i] / divisor))
            if op == Op.DIVIDE:
                a[i] = quotient
            else:
                a[i] -= quotient * b[i]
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
    """Replace the index in row `at` of the stack with the option that it picks.

    The options are the rows above it, counted from 1. An index past an end picks that end.
    """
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
    """Run the program for one batch, and leave each trial's result at the bottom of the stack."""
    stack = scratch.stack
    top = -1
    fill(scratch.rows[REJECTED], 0)
    for n in range(len(program)):
        step = program[n]
        if step.op == Op.NUMBER:
            top += 1
            fill(stack[top], step.number)
        elif step.op == Op.THROW:
            if step.dice != ROLLED_COUNT:
                top += 1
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
    size = len(totals) // together
    base = np.uint32(width)
    lowest_key = np.uint32(lowest)  # the key of `together` totals that are all the lowest
    keys = totals[:size].view(np.uint32)
    for digit in range(1, together):
        digits = totals[digit * size :].view(np.uint32)
        for i in range(size):
            keys[i] = np.uint32(keys[i] * base) + digits[i]
        lowest_key = np.uint32(np.uint32(lowest_key * base) + np.uint32(lowest))
    for i in range(size):
        tally[np.uint32(keys[i] - lowest_key)] += 1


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
    """Run a program until `trials` trials have not been rejected, and count their results.

    Args:
        program, tables, scratch: As `Program.arguments` gives them.
        seed: The seed of this chunk of trials.
        trials: How many trials to count.
        lowest: The lowest possible result.
        width: The number of possible results, plus a last one that stands for a rejected trial.
        together: How many trials are counted with one add.
        tally: The counts, of length `width ** together`. The digits of an index in base `width`
            are the results of `together` trials, less `lowest`.
    """
    seed_lanes(scratch.state, np.uint64(seed))
    totals = scratch.stack[0]
    rejected = scratch.rows[REJECTED]
    no_result = np.int32(lowest + width - 1)
    while trials > 0:
        _run(program, tables, scratch)
        wanted = min(BATCH - BATCH % together, trials)
        rejected_count = np.uint16(0)
        for i in range(wanted):
            rejected_count = np.uint16(rejected_count + rejected[i])
        if rejected_count > 0:
            for i in range(BATCH):
                # With `max`, every total is written, so the loop needs no branch.
                totals[i] = max(totals[i], no_result if rejected[i] else np.int32(lowest))
        trials -= wanted - int(rejected_count)
        padded = wanted + -wanted % together  # rounded up to a multiple of `together`
        for i in range(wanted, padded):
            totals[i] = no_result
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
    """Count how many runs of a program it takes for the gains of its results to reach a goal.

    Args:
        program, tables, scratch: As `Program.arguments` gives them.
        seed: The seed of this chunk of trials.
        trials: How many times to try for the goal.
        lowest: The lowest possible result.
        gains: What each result adds, from `lowest` up.
        goal: The sum of gains that ends a trial.
        tally: The counts. Item n is of trials that took n + 1 rolls, and the last item is of those
            that were given up because they needed more.
    """
    seed_lanes(scratch.state, np.uint64(seed))
    most_rolls = len(tally) - 1
    gained = rolls = 0
    while True:
        _run(program, tables, scratch)
        for i in range(BATCH):
            if scratch.rows[REJECTED, i]:
                continue
            gained += gains[scratch.stack[0, i] - lowest]
            rolls += 1
            if gained >= goal:
                tally[rolls - 1] += 1
            elif rolls == most_rolls:
                tally[most_rolls] += 1
            else:
                continue
            gained = rolls = 0
            trials -= 1
            if trials == 0:
                return
