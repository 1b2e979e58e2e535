"""The highest few of many scores, found without a branch."""

import numpy as np

from analyzer.compiled.decorators import inlined
from analyzer.compiled.records import Many

_TAG = 255  # the most scores, less one


@inlined
def top_four(scores: Many[float], count: int, places: Many[int]) -> int:
    """List the places of the four highest scores, and say how many of those are above 0.

    Each score carries its place in its last bits, which also puts the earlier of equals first.
    """
    a = b = c = d = 0.0
    for n in range(count):
        score = np.int64(_bits_of(scores[n]) & ~_TAG | _TAG - n).view(np.float64).item()
        a, score = max(a, score), min(a, score)
        b, score = max(b, score), min(b, score)
        c, score = max(c, score), min(c, score)
        d = max(d, score)
    found = 0
    for rank, score in enumerate((a, b, c, d)):
        counts = _bits_of(score) > _TAG
        places[rank], found = counts * (_TAG - (_bits_of(score) & _TAG)), found + counts
    return found


@inlined
def _bits_of(number: float) -> int:
    return int(np.float64(number).view(np.int64))
