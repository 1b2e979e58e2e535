"""A rule's kernel with its parameters, as `Odds`. Numba is loaded only once one is rolled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from analyzer.games.blades.battle.packing import pack_model, pack_rule_tables
from analyzer.games.blades.data.profiles import Stats
from analyzer.games.blades.data.schema import BladesRuleset
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Counts, Numbers
from analyzer.skirmish.trials import RolledTrial


@dataclass(frozen=True)
class Trial(RolledTrial):
    """A kernel with its parameters, and the exact answer that its rolls should agree with.

    The repr goes into the seeds, so renaming a field or a kernel changes the dice.
    """

    chunk: ClassVar[int] = 100_000

    ruleset: BladesRuleset = field(compare=False, repr=False)
    kernel: str  # the name of a function in `kernels`
    case: tuple[int, ...]  # the kernel's parameters
    models: tuple[Stats, ...]
    size: int  # how many outcomes the tally has
    solve: Callable[[], Sequence[float] | Numbers] = field(
        compare=False, repr=False
    )  # gives the exact chance of each

    def roll(self, seed: int, first: int, trials: int, tally: Counts) -> None:
        from analyzer.compiled import blank
        from analyzer.compiled.filling import fill
        from analyzer.games.blades.odds import kernels

        bench: Any = blank(kernels.Bench)
        models = [pack_model(stats) for stats in self.models]
        fill(bench, {"rule_tables": pack_rule_tables(self.ruleset), "models": models})
        bench["rule_tables"]["stream"]["state"] = seed_for(seed, self, first)
        getattr(kernels, self.kernel)(bench, np.array(self.case, np.int64), trials, tally)


@dataclass(frozen=True)
class Binned:
    """A trial whose many outcomes are grouped into a few."""

    trial: Trial
    bins: tuple[int, ...]  # the group of each of the trial's outcomes

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        return np.bincount(self.bins, self.trial.counts(trials, seed, threads)).astype(np.int64)

    def exact(self) -> Numbers:
        return np.asarray(np.bincount(self.bins, self.trial.solve()), float)
