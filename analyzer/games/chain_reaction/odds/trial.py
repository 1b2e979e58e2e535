"""A rule's kernel with its parameters, as `Odds`. Numba is loaded only once one is rolled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.run import progress
from analyzer.run.seeds import seed_for
from analyzer.run.threads import in_order
from analyzer.skirmish.matchups import Counts, Numbers

_TRIALS_A_CHUNK = 250_000


@dataclass(frozen=True)
class Trial:
    ruleset: ChainReactionRuleset = field(hash=False, repr=False)
    kernel: str  # its name in `kernels`
    case: tuple[object, ...]
    size: int  # of the tally
    solve: Callable[[], Sequence[float] | Numbers | None] = field(compare=False, repr=False)

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        from analyzer.compiled import blank
        from analyzer.games.chain_reaction.battle.rules.referee import brief
        from analyzer.games.chain_reaction.odds import kernels

        case = np.array(self.case, float)

        def roll_chunk(start: int) -> Counts:
            bench, tally = blank(kernels.Bench), np.zeros(self.size, np.int64)
            brief(bench.referee, self.ruleset)
            chunk_seed = seed_for(seed, self.kernel, case.tolist(), start)
            bench.referee.stream.state = np.uint64(chunk_seed)
            getattr(kernels, self.kernel)(bench, case, min(_TRIALS_A_CHUNK, trials - start), tally)
            return tally

        counts = np.zeros(self.size, np.int64)
        with progress.task("Rolling dice", trials) as advance:
            for tally in in_order(roll_chunk, range(0, trials, _TRIALS_A_CHUNK), threads):
                counts += tally
                advance(_TRIALS_A_CHUNK)
        return counts

    def exact(self) -> Numbers | None:
        chances = self.solve()
        return None if chances is None else np.asarray(chances, float)
