"""Dice rolled one at a time, as a battle needs them.

The generator is SplitMix64. Its state is one word, so every model's turn can have a stream of its
own, and a change to one model leaves the others' dice as they were.
"""

from typing import Annotated

import numpy as np

from analyzer.compiled import Many, Record, inlined, routine

# Every constant is unsigned, because numba turns uint64 mixed with a plain integer signed.
_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


class Stream(Record):
    """A random generator. A worked example can load it with the faces that it wants."""

    state: np.uint64
    loaded_count: int
    loaded: Annotated[Many[int], 64]  # faces that come up before any random one, last first


@inlined
def mix(word: np.uint64) -> np.uint64:
    """Scramble a word with SplitMix64's output function."""
    word = (word ^ (word >> np.uint64(30))) * _MIX_1
    word = (word ^ (word >> np.uint64(27))) * _MIX_2
    return word ^ (word >> np.uint64(31))


@inlined
def derive_seed(seed: np.uint64, label: int) -> np.uint64:
    """Derive a new seed from a seed. Each label gives an independent one."""
    return mix(mix(seed) + np.uint64(label + 1) * _GAMMA)


@inlined
def next_word(stream: Stream) -> np.uint64:
    stream.state += _GAMMA
    return mix(stream.state)


@routine
def random_below(stream: Stream, bound: int) -> int:
    """A random whole number from 0 to bound - 1, made exactly uniform by Lemire's method."""
    while True:
        product = np.int64(next_word(stream) >> np.uint64(32)) * bound
        remainder = product & 0xFFFFFFFF
        if remainder >= bound or remainder >= (1 << 32) % bound:
            return int(product >> 32)


@inlined
def roll_die(stream: Stream, faces: int) -> int:
    """The next loaded face if there is one, or else a random one from 1 to `faces`."""
    if stream.loaded_count > 0:
        stream.loaded_count -= 1
        return stream.loaded[stream.loaded_count]
    return random_below(stream, faces) + 1


@inlined
def random_between(stream: Stream, low: float, high: float) -> float:
    """A uniform random number from `low` up to `high`."""
    top_53_bits = float(np.int64(next_word(stream) >> np.uint64(11)))  # all that a float holds
    return low + (high - low) * top_53_bits / 2.0**53
