"""Really roll a roll, any number of times, on all cores and in constant memory."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from analyzer.dice import lanes
from analyzer.dice.notation import Pool, Roll
from analyzer.run import progress
from analyzer.run.seeds import seed_for
from analyzer.run.threads import in_order

_DICE_A_CHUNK = 20_000_000
_MOST_WASTE = 0.12  # the share of trials that may be thrown away
_MOST_KEYS = 4096  # in a tally of several trials at a time; it then fits the fastest cache

Counts = NDArray[np.int64]


def rolled_counts(roll: Roll, trials: int, seed: int, threads: int | None) -> Counts:
    """How often each total from `roll.lowest` to `roll.highest` came up."""
    return _counts(roll, _rows(roll), roll.highest - roll.lowest + 1, trials, seed, threads)


def rolled_passes(
    roll: Roll, passes_on: int, trials: int, seed: int, threads: int | None
) -> Counts:
    """How often each number of plain dice showed from 1 to `passes_on`.

    The passes of a pool that is subtracted count against, so the first number may be below 0.
    """
    outcomes = sum(pool.dice.count for pool in roll.pools) + 1
    return _counts(roll, _rows(roll, passes_on), outcomes, trials, seed, threads)


def _counts(
    roll: Roll, pools: Counts, outcomes: int, trials: int, seed: int, threads: int | None
) -> Counts:
    width = outcomes + 1
    together = max(n for n in range(1, 5) if n == 1 or width**n <= _MOST_KEYS)

    def roll_chunk(start: int, size: int) -> Counts:
        tally, scratch = np.zeros(width**together, np.uint32), lanes.scratch_for(outcomes)
        lanes.count_totals(
            pools, seed_for(seed, roll, start), size, scratch, width, together, tally
        )
        digits = (tally.reshape(width**n, width, -1) for n in range(together))
        return np.asarray(sum(digit.sum(axis=(0, 2), dtype=np.int64) for digit in digits))[:-1]

    return _summed(roll_chunk, outcomes, trials, _cost(roll), threads)


def rolls_needed(
    roll: Roll,
    gains: Sequence[int],
    goal: int,
    most: int,
    trials: int,
    seed: int,
    threads: int | None,
) -> Counts:
    """How often the gains reached the goal on each roll up to `most`, and how often not at all."""
    pools, table = _rows(roll), np.array(gains, np.int64)

    def roll_chunk(start: int, size: int) -> Counts:
        tally, scratch = np.zeros(most + 1, np.int64), lanes.scratch_for(len(gains))
        chunk_seed = seed_for(seed, roll, goal, start)
        lanes.count_rolls_needed(pools, chunk_seed, size, scratch, table, goal, tally)
        return tally

    return _summed(roll_chunk, most + 1, trials, _cost(roll) * min(most, 50), threads)


def _summed(
    roll_chunk: Callable[[int, int], Counts],
    outcomes: int,
    trials: int,
    cost: int,
    threads: int | None,
) -> Counts:
    size = _DICE_A_CHUNK // cost
    starts = range(0, trials, size)
    counts: Counts = np.zeros(outcomes, np.int64)
    with progress.task("Rolling dice", trials) as advance:
        for chunk in in_order(lambda at: roll_chunk(at, min(size, trials - at)), starts, threads):
            counts += chunk
            advance(size)
    return counts


def _cost(roll: Roll) -> int:
    """The time of one trial, in dice."""
    return 3 + sum(pool.dice.count * _rolls(pool) for pool in roll.pools)


def _rows(roll: Roll, passes_on: int = 0) -> Counts:
    allowance = _MOST_WASTE / len(roll.pools)
    return np.array([[*_row(pool, allowance), passes_on] for pool in roll.pools], np.int64)


def _row(pool: Pool, allowance: float) -> list[int]:
    """Pack as many dice into a lane as keeps the share of trials thrown away within bounds."""
    count, faces = pool.dice.count, pool.dice.faces
    twists = [pool.floor, pool.per_die, pool.per_total, pool.sign]
    for packed in range(min(count, 16), 0, -1):
        waste = 65536 % faces**packed / 65536 * math.ceil(count / packed) * _rolls(pool)
        if faces**packed <= 65536 and waste <= allowance:
            return [count, faces, *twists, packed, False]
    return [count, faces, *twists, 1, True]


def _rolls(pool: Pool) -> int:
    return (1 + pool.per_die) * (1 + abs(pool.per_total))
