"""Many trials of one kernel, in chunks of a fixed size so that threads change nothing."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from analyzer.run import progress
from analyzer.run.threads import in_order

Counts = NDArray[np.int64]


def sum_chunks(
    roll_chunk: Callable[[int, int], Counts], trials: int, size: int, threads: int | None
) -> Counts:
    """Roll all the trials in chunks of `size`, and add up the chunks' counts.

    `roll_chunk` is given the number of a chunk's first trial, and how many trials it has.
    """

    def roll_from(start: int) -> Counts:
        return roll_chunk(start, min(size, trials - start))

    counts: Counts = np.zeros(1, np.int64)
    with progress.task("Rolling dice", trials) as advance:
        for chunk_counts in in_order(roll_from, range(0, trials, size), threads):
            counts = counts + chunk_counts
            advance(size)
    return counts
