"""A rule's kernel with its parameters, as `Odds`. Numba is loaded only once one is rolled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from analyzer.dice.trials import summed
from analyzer.games.blades.battle.packing import model_of, referee_of
from analyzer.games.blades.data.profiles import Stats
from analyzer.games.blades.data.schema import BladesRuleset
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Counts, Numbers

_TRIALS_A_CHUNK = 100_000


@dataclass(frozen=True)
class Trial:
    ruleset: BladesRuleset = field(compare=False, repr=False)
    kernel: str  # its name in `kernels`
    case: tuple[int, ...]
    models: tuple[Stats, ...]
    size: int  # of the tally
    solve: Callable[[], Sequence[float] | Numbers] = field(compare=False, repr=False)

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        from analyzer.compiled import blank
        from analyzer.compiled.filling import fill
        from analyzer.games.blades.odds import kernels

        case = np.array(self.case, np.int64)
        fields = {"referee": referee_of(self.ruleset), "models": list(map(model_of, self.models))}

        def roll_chunk(start: int, size: int) -> Counts:
            bench: Any = blank(kernels.Bench)
            fill(bench, fields)
            bench["referee"]["stream"]["state"] = seed_for(seed, self, start)
            tally = np.zeros(self.size, np.int64)
            getattr(kernels, self.kernel)(bench, case, size, tally)
            return tally

        return summed(roll_chunk, trials, _TRIALS_A_CHUNK, threads)

    def exact(self) -> Numbers:
        return np.asarray(self.solve(), float)


@dataclass(frozen=True)
class Binned:
    """A trial whose many outcomes are counted as a few, in order."""

    trial: Trial
    bins: tuple[int, ...]

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        return np.bincount(self.bins, self.trial.counts(trials, seed, threads)).astype(np.int64)

    def exact(self) -> Numbers:
        return np.asarray(np.bincount(self.bins, self.trial.exact()), float)
