"""One rule rolled many times by a kernel, as `Odds`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np

from analyzer.dice.trials import sum_chunks
from analyzer.skirmish.matchups import Counts, Numbers


class RolledTrial(ABC):
    """The base of each game's `Trial`, a frozen dataclass that says how to roll one chunk."""

    chunk: ClassVar[int]  # trials in a chunk. It is fixed, so that threads change no result
    size: int  # the number of outcomes
    solve: Callable[[], Sequence[float] | Numbers | None]  # gives their exact chances, if known

    @abstractmethod
    def roll(self, seed: int, first: int, trials: int, tally: Counts) -> None:
        """Roll `trials` trials, numbered from `first`, and count each one's outcome in `tally`.

        A subclass must not import numba until this is called.
        """

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        """How often each outcome came up in so many trials."""

        def roll_chunk(first: int, count: int) -> Counts:
            tally = np.zeros(self.size, np.int64)
            self.roll(seed, first, count, tally)
            return tally

        return sum_chunks(roll_chunk, trials, self.chunk, threads)

    def exact(self) -> Numbers | None:
        """The exact chance of each outcome, or None if that is not known."""
        chances = self.solve()
        if chances is None:
            return None
        return np.asarray(chances, float)
