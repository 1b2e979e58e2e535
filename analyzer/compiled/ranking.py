"""The highest few of many scores, found without a branch.

Sorting takes branches that the processor cannot guess. So each score carries its place in the list
in its last eight bits, and plain `max` and `min` then sort the places along with the scores.
"""

import numpy as np

from analyzer.compiled.decorators import inlined
from analyzer.compiled.records import Many

_PLACE_BITS = 0xFF  # so there may be up to 256 scores


@inlined
def top_four(scores: Many[float], count: int, places: Many[int]) -> int:
    """Write the indices of the four highest of `count` scores to `places`, highest first.

    Only scores above 0 are ranked. Returns how many were, and the rest of the four places are 0.
    Of equal scores, the earlier comes first.
    """
    first = second = third = fourth = 0.0
    for place in range(count):
        score = _with_place(scores[place], place)
        # Each rank keeps the higher of its own and the newcomer, and hands the lower on.
        first, score = max(first, score), min(first, score)
        second, score = max(second, score), min(second, score)
        third, score = max(third, score), min(third, score)
        fourth = max(fourth, score)
    ranked = 0
    for rank, score in enumerate((first, second, third, fourth)):
        places[rank] = 0
        if _bits_of(score) > _PLACE_BITS:  # the score is above 0, even without its place
            places[rank] = _place_in(score)
            ranked += 1
    return ranked


@inlined
def place_of_highest(scores: Many[float], first: int, count: int) -> int:
    """The index of the highest of the `count` scores from `first`, counted from `first`."""
    highest = _with_place(0.0, 0)
    for place in range(count):
        highest = max(highest, _with_place(scores[first + place], place))
    return _place_in(highest)


@inlined
def _with_place(score: float, place: int) -> float:
    """A score with its place in its last bits, counted down so that an earlier place wins a tie."""
    bits = (_bits_of(score) & ~_PLACE_BITS) | (_PLACE_BITS - place)
    return float(np.int64(bits).view(np.float64))


@inlined
def _place_in(score: float) -> int:
    """The place that `_with_place` stored in a score."""
    return _PLACE_BITS - (_bits_of(score) & _PLACE_BITS)


@inlined
def _bits_of(number: float) -> int:
    return int(np.float64(number).view(np.int64))
