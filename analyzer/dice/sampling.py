"""Really roll an expression, any number of times, on all cores and in constant memory."""

from collections.abc import Sequence

import numpy as np

from analyzer.dice import lanes, machine
from analyzer.dice.expressions import Expression
from analyzer.dice.program import program_of
from analyzer.dice.trials import Counts, sum_chunks
from analyzer.run.seeds import seed_for

_DICE_A_CHUNK = 150_000_000
_MOST_CELLS = 32_768  # in a joint tally, so that its common cells stay in the processor's cache
_TRIALS_A_CELL = 100  # at least, since a large tally is slow to add up
_MOST_TOGETHER = 4  # trials that are counted with one add
_MOST_ROLLS_EXPECTED = 50  # in one trial of `rolls_needed`, when its chunks are sized


def rolled_counts(
    expression: Expression, results: range, trials: int, seed: int, threads: int | None
) -> Counts:
    """How often each of `results` came up. The range must include every possible result."""
    program = program_of(expression)
    width = len(results) + 1  # the extra result stands for a trial that was thrown away
    together = _trials_counted_together(width, trials)
    seed = seed_for(seed, expression)

    def roll_chunk(start: int, size: int) -> Counts:
        tally = np.zeros(width**together, np.uint32)
        chunk_seed = seed_for(seed, start)
        machine.count_results(
            *program.arguments(), chunk_seed, size, results.start, width, together, tally
        )
        # The tally has an axis for each of the trials counted together. Add up its marginals.
        counts = np.zeros(width, np.int64)
        for axis in range(together):
            counts += tally.reshape(width**axis, width, -1).sum(axis=(0, 2), dtype=np.int64)
        return counts[:-1]

    counts = sum_chunks(roll_chunk, trials, _chunk_size(program.cost), threads)
    if trials == 0:
        return np.zeros(len(results), np.int64)
    return counts


def _trials_counted_together(width: int, trials: int) -> int:
    """How many trials of `width` results can share one cell of a tally, without it growing slow."""
    most_cells = min(_MOST_CELLS, trials // _TRIALS_A_CELL)
    together = 1
    while together < _MOST_TOGETHER and width ** (together + 1) <= most_cells:
        together += 1
    return together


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
    """How often the gains reached the goal on each roll up to `most`, and how often not at all.

    `gains` has what each result of the expression adds, starting from the result `lowest`.
    """
    program = program_of(expression)
    gain_table = np.array(gains, np.int64)

    def roll_chunk(start: int, size: int) -> Counts:
        tally = np.zeros(most + 1, np.int64)
        chunk_seed = seed_for(seed, expression, goal, start)
        machine.count_rolls_needed(
            *program.arguments(), chunk_seed, size, lowest, gain_table, goal, tally
        )
        return tally

    cost = program.cost * min(most, _MOST_ROLLS_EXPECTED)
    return sum_chunks(roll_chunk, trials, _chunk_size(cost), threads)


def _chunk_size(cost: int) -> int:
    """The trials in a chunk, if each takes as long as rolling `cost` dice."""
    return max(_DICE_A_CHUNK // cost, lanes.BATCH)
