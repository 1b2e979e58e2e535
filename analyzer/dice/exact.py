"""The true distribution of a roll, by convolution."""

import functools

import numpy as np
from numpy.typing import NDArray

from analyzer.dice.notation import Pool, Roll

Chances = NDArray[np.float64]


@functools.lru_cache(maxsize=1024)
def exact_chances(roll: Roll) -> Chances:
    """The chance of each total from `roll.lowest` to `roll.highest`."""
    chances = functools.reduce(np.convolve, (_pool(pool)[:: pool.sign] for pool in roll.pools))
    chances.flags.writeable = False
    return chances


def _pool(pool: Pool) -> Chances:
    faces = np.maximum(np.arange(pool.dice.faces), pool.floor - 1)
    die = _kept(np.bincount(faces) / pool.dice.faces, pool.per_die)
    total = die
    # Direct convolution adds only positive terms, so even the far tails keep their precision.
    for _ in range(pool.dice.count - 1):
        total = np.convolve(total, die)
    return _kept(total, pool.per_total)


def _kept(chances: Chances, keep: int) -> Chances:
    """The higher (+1) or lower (-1) of two rolls, or (0) just the one."""
    if keep == 0:
        return chances
    worst_first = chances[::keep]
    beaten = np.concatenate(([0.0], np.cumsum(worst_first)[:-1]))
    kept: Chances = worst_first * (2 * beaten + worst_first)
    return kept[::keep]
