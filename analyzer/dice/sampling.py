"""Really roll an expression, any number of times, on all cores and in constant memory."""

from collections.abc import Sequence

import numpy as np

from analyzer.dice import lanes, machine
from analyzer.dice.expressions import Expression
from analyzer.dice.program import program_of
from analyzer.dice.trials import Counts, summed
from analyzer.run.seeds import seed_for

_DICE_A_CHUNK = 150_000_000
_MOST_KEYS = 32_768  # in a tally of several trials at a time; the usual ones then stay in the cache


def rolled_counts(
    expression: Expression, results: range, trials: int, seed: int, threads: int | None
) -> Counts:
    """How often each of the results came up. They must hold all that can."""
    program, width = program_of(expression), len(results) + 1
    keys = min(_MOST_KEYS, trials // 100)  # a large tally is slow to add up
    together = max(n for n in range(1, 5) if n == 1 or width**n <= keys)
    seed = seed_for(seed, expression)

    def roll_chunk(start: int, size: int) -> Counts:
        tally = np.zeros(width**together, np.uint32)
        chunk = seed_for(seed, start), size
        machine.count_results(*program.arguments(), *chunk, results.start, width, together, tally)
        digits = (tally.reshape(width**n, width, -1) for n in range(together))
        return np.asarray(sum(digit.sum(axis=(0, 2), dtype=np.int64) for digit in digits))[:-1]

    counts = summed(roll_chunk, trials, _chunk(program.cost), threads)
    return counts if trials else np.zeros(len(results), np.int64)


def rolls_needed(
    expression: Expression,
    lowest: int,
    gains: Sequence[int],
    goal: int,
    most: int,
    trials: int,
    seed: int,
    threads: int | None,
) -> Counts:
    """How often the gains reached the goal on each roll up to `most`, and how often not at all."""
    program, table = program_of(expression), np.array(gains, np.int64)

    def roll_chunk(start: int, size: int) -> Counts:
        tally = np.zeros(most + 1, np.int64)
        chunk = seed_for(seed, expression, goal, start), size
        machine.count_rolls_needed(*program.arguments(), *chunk, lowest, table, goal, tally)
        return tally

    return summed(roll_chunk, trials, _chunk(program.cost * min(most, 50)), threads)


def _chunk(cost: int) -> int:
    return max(_DICE_A_CHUNK // cost, lanes.BATCH)
