"""One rule rolled many times by a kernel, as `Odds`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np

from analyzer.dice.trials import summed
from analyzer.skirmish.matchups import Counts, Numbers


class RolledTrial(ABC):
    """A game's `Trial` is a frozen dataclass that says how to roll one chunk."""

    chunk: ClassVar[int]  # trials. It is fixed, so that the number of threads changes nothing
    size: int  # of the tally
    solve: Callable[[], Sequence[float] | Numbers | None]

    @abstractmethod
    def roll(self, seed: int, first: int, trials: int, tally: Counts) -> None:
        """Count these trials in `tally`. Numba must not be loaded before this is called."""

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        def roll_chunk(first: int, count: int) -> Counts:
            tally = np.zeros(self.size, np.int64)
            self.roll(seed, first, count, tally)
            return tally

        return summed(roll_chunk, trials, self.chunk, threads)

    def exact(self) -> Numbers | None:
        chances = self.solve()
        return None if chances is None else np.asarray(chances, float)
