"""Really roll a roll, any number of times, on all cores and in constant memory."""

import math

import numpy as np
from numpy.typing import NDArray

from analyzer.dice import lanes
from analyzer.dice.notation import Pool, Roll
from analyzer.run import progress
from analyzer.run.seeds import seed_for
from analyzer.run.threads import in_order

_DICE_A_CHUNK = 20_000_000
_MOST_WASTE = 0.12


def rolled_counts(roll: Roll, trials: int, seed: int, threads: int | None) -> NDArray[np.int64]:
    """How often each total from `roll.lowest` to `roll.highest` came up."""
    outcomes = roll.highest - roll.lowest + 1
    pools = np.array([_row(pool, _MOST_WASTE / len(roll.pools)) for pool in roll.pools], np.int64)
    dice = sum(pool.dice.count * _rolls(pool) for pool in roll.pools)
    size = _DICE_A_CHUNK // (dice + 3)
    width = np.uint16 if outcomes < 2**16 else np.uint32

    def roll_chunk(start: int) -> NDArray[np.int64]:
        tallies = np.zeros((lanes.TALLIES, outcomes + 1), np.int64)
        work = np.empty((4, lanes.BATCH), width)
        chunk_seed = seed_for(seed, roll, start)
        lanes.count_totals(pools, chunk_seed, min(size, trials - start), work, tallies)
        return np.asarray(tallies.sum(axis=0)[:-1])

    counts = np.zeros(outcomes, np.int64)
    with progress.task("Rolling dice", trials) as advance:
        for chunk in in_order(roll_chunk, range(0, trials, size), threads):
            counts += chunk
            advance(size)
    return counts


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
