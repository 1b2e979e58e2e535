"""A unit's blows, one after another, on a queue of models. Overkill is lost.

Each blow goes to the most wounded model still standing, which is the first in the queue. So a
trial's state is how many wounds the queue has lost, and how many spare lives its first has spent.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from analyzer.games.attacks import Blow, Target
from analyzer.run import progress
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Counts, Numbers

_MOST_TRIALS = 100_000_000  # at once; numpy deals out no more than 10^9
_MOST_WORK = 50_000_000  # pairs of a state and a size of blow
_KILL = 2**40  # the size of a blow that kills, whatever lives are left

# Splits the weight of each state among the sizes of a blow, given each outcome's size.
Split = Callable[[Blow, Counts, Any], Any]


class BlowByBlow:
    """The `Odds` of each number of wounds lost. `blows[n][k]` is blow n, if it hits target k."""

    def __init__(self, blows: Sequence[Sequence[Blow]], targets: Sequence[Target]) -> None:
        self._blows = blows
        self._targets = targets
        self._ends = np.cumsum([target.count * target.hp for target in targets])
        # A state is one number: the wounds lost times `_lives`, plus the spare lives spent.
        self._lives = 1 + max((blow.lives for by_target in blows for blow in by_target), default=0)

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        """Each blow is rolled for all trials at once, and the rolls are dealt out among them."""
        generator = generator_for(seed, "blow by blow")

        def dealt(blow: Blow, size_of: Counts, waiting: Counts) -> Counts:
            rolls = blow.odds.counts(int(waiting.sum()), int(generator.integers(2**62)), threads)
            hands = []
            for count in np.bincount(size_of, rolls).astype(np.int64):
                hands.append(generator.multivariate_hypergeometric(waiting, count))
                waiting = waiting - hands[-1]
            return np.array(hands)

        sizes = (min(_MOST_TRIALS, trials - done) for done in range(0, trials, _MOST_TRIALS))
        return np.asarray(sum(self._after_all(size, dealt) for size in sizes), np.int64)

    def exact(self) -> Numbers | None:
        """The exact chance of each number of wounds, or None if that is too much work."""
        work = 0

        def shared(blow: Blow, size_of: Counts, chances: Numbers) -> Numbers:
            nonlocal work
            work += len(chances) * (size_of.max() + 1)
            if work > _MOST_WORK:
                raise OverflowError
            exact = blow.odds.exact()
            if exact is None:
                raise OverflowError
            return np.outer(np.bincount(size_of, exact), chances)

        try:
            return self._after_all(1.0, shared)
        except OverflowError:
            return None

    def _after_all(self, whole: float, split: Split) -> Numbers:
        """The weight of each number of wounds after every blow.

        `whole` is the weight to share out: a number of trials, or a probability of 1.
        """
        states = np.zeros(1, np.int64)
        weights = np.array([whole])
        with progress.task("Rolling dice", len(self._blows)) as advance:
            for blow_on in self._blows:
                hit = np.searchsorted(self._ends, states // self._lives, side="right")
                is_over = hit == len(self._targets)
                parts = [(states[is_over], weights[is_over])]
                for k in np.unique(hit[~is_over]):
                    sizes, size_of = np.unique(self._sizes(blow_on[k], k), return_inverse=True)
                    after = self._next_states(states[hit == k], sizes[:, None], blow_on[k], k)
                    parts.append((after, split(blow_on[k], size_of, weights[hit == k])))
                states, weights = _merge_states(parts)
                advance(1)
        return np.asarray(np.bincount(states // self._lives, weights, self._ends[-1] + 1), float)

    def _sizes(self, blow: Blow, k: int) -> Counts:
        """For each outcome of a blow on target `k`, the wounds that it deals, or `_KILL`."""
        target = self._targets[k]
        wounds = np.rint(np.minimum(blow.damage / target.health, 1) * target.hp)
        return np.where(blow.kills > 0, _KILL, wounds).astype(np.int64)

    def _next_states(self, states: Counts, sizes: Counts, blow: Blow, k: int) -> Counts:
        """The state that each size of blow (a row) leads to from each state (a column)."""
        lost, spent = np.divmod(states, self._lives)
        hp = self._targets[k].hp
        left = (self._ends[k] - lost - 1) % hp + 1
        is_saved = (sizes < _KILL) & (spent + blow.life_cost <= blow.lives)
        saved = (lost + left - 1) * self._lives + spent + blow.life_cost
        felled = np.where(is_saved, saved, (lost + left) * self._lives)
        return np.where(sizes < left, states + sizes * self._lives, felled)


def _merge_states(parts: list[tuple[Counts, Any]]) -> tuple[Counts, Any]:
    """The distinct states among these pairs of states and weights, and each one's total weight."""
    states = np.concatenate([part_states.ravel() for part_states, _weights in parts])
    weights = np.concatenate([part_weights.ravel() for _states, part_weights in parts])
    distinct, places = np.unique(states[weights > 0], return_inverse=True)
    return distinct, np.bincount(places, weights[weights > 0]).astype(weights.dtype)
