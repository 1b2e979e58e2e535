"""Many trials of one kernel, in chunks of a fixed size so that threads change nothing."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from analyzer.run import progress
from analyzer.run.threads import in_order

Counts = NDArray[np.int64]


def summed(
    roll_chunk: Callable[[int, int], Counts], trials: int, size: int, threads: int | None
) -> Counts:
    """`roll_chunk` is given a chunk's first trial and how many it has."""
    starts = range(0, trials, size)
    counts: Counts = np.zeros(1, np.int64)
    with progress.task("Rolling dice", trials) as advance:
        for chunk in in_order(lambda at: roll_chunk(at, min(size, trials - at)), starts, threads):
            counts = counts + chunk
            advance(size)
    return counts
