"""A rule's kernel with its parameters, as `Odds`. Numba is loaded only once one is rolled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Counts, Numbers
from analyzer.skirmish.trials import RolledTrial


@dataclass(frozen=True)
class Trial(RolledTrial):
    """One rule with its parameters. `kernel` rolls it, and `solve` gives its exact chances."""

    chunk = 250_000

    ruleset: ChainReactionRuleset = field(hash=False, repr=False)
    kernel: str  # its name in `kernels`
    case: tuple[object, ...]  # the parameters, in the order that the kernel's docstring gives
    size: int  # of the tally
    solve: Callable[[], Sequence[float] | Numbers | None] = field(compare=False, repr=False)

    def roll(self, seed: int, first: int, trials: int, tally: Counts) -> None:
        from analyzer.compiled import blank
        from analyzer.compiled.filling import fill
        from analyzer.games.chain_reaction.battle.rules.rule_tables import rule_table_fields
        from analyzer.games.chain_reaction.odds import kernels

        case = np.array(self.case, float)
        state = blank(kernels.TrialState)
        fill(state.rule_tables, rule_table_fields(self.ruleset))
        state.rule_tables.stream.state = np.uint64(
            seed_for(seed, self.kernel, case.tolist(), first)
        )
        getattr(kernels, self.kernel)(state, case, trials, tally)
