"""Searching for the armies that do best against some rivals.

A few battles say little about one army, but like armies score alike. So a Gaussian process pools
all the battles so far, and the next ones go to the armies that it thinks may be the best.
"""

import numpy as np
from scipy.linalg import cho_factor, cho_solve, solve_triangular

from analyzer.analysis.battles.armies import Indices
from analyzer.analysis.proof.breeding import Breeder, Rivals
from analyzer.skirmish.matchups import Armies, Numbers

_TRIED_A_ROUND, _RETRIED = 64, 12
_CANDIDATES = 900  # that are bred in each round, for the model to choose among
_PARENTS = 24
_MOST_PAIRS, _BATTLES_A_PAIR = 420, 10
_LEAST_SPREAD = 0.07  # of the armies' true scores


class Scout:
    """The armies tried so far against some rivals, and a model of how any army would score."""

    def __init__(self, breeder: Breeder, rivals: Rivals) -> None:
        self._breeder = breeder
        self._rivals = rivals
        self.armies: Armies = np.zeros((0, len(breeder.prices)), np.int32)
        self._won: Numbers = np.zeros(0)
        self._battles: Numbers = np.zeros(0)

    def search(self, starts: Armies, battles: int, rounds: int, wanted: Indices | None) -> None:
        """Breed and try armies for some rounds. With `wanted`, each holds one of those rosters."""
        breeder = self._breeder
        generator = breeder.generator
        every = breeder.recruiter.rated
        some = every if wanted is None else wanted
        opening = 3 * battles // (rounds + 3)  # the first round has the battles of three
        massed = breeder.with_more(starts, generator.choice(some, _TRIED_A_ROUND), 2.0)
        # No step leads toward two rosters that are strong only together, so those are all tried.
        paired = breeder.pairs(some, min(1 + opening // _BATTLES_A_PAIR, _MOST_PAIRS))
        tried = [starts, massed, paired]
        if len(breeder.options):  # so is each upgrade and each join, in as many units as it can be
            options = np.resize(
                generator.permutation(breeder.options),
                min(4 * len(breeder.options), len(paired) + _TRIED_A_ROUND),
            )
            tried.append(breeder.with_more(starts, options, 2.0))
        starts = _holding(np.concatenate(tried), wanted)
        if not len(starts):
            return
        self.try_out(starts, opening)
        for _ in range(rounds):
            parents = self.best(_PARENTS)
            # Any roster or option may join; or, as often, one that the best armies hold.
            pools = np.append(every, breeder.options), np.nonzero(parents)[1]
            joining = np.concatenate([generator.choice(pool, _CANDIDATES // 2) for pool in pools])
            bred = np.concatenate((parents, breeder.with_more(parents, joining, 0.8)))
            chosen = self.most_promising(_holding(bred, wanted))[: _TRIED_A_ROUND - _RETRIED]
            self.try_out(np.concatenate((chosen, self._unexplained())), battles // (rounds + 3))

    def try_out(self, armies: Armies, battles: int) -> None:
        """Share these battles among the armies, and fit the model again."""
        scores = self._breeder.scores(armies, self._rivals, battles // len(armies))
        won = np.append(self._won, scores.sum(axis=1))
        fought = np.append(self._battles, np.full(len(armies), scores.shape[1]))
        self.armies, places = np.unique([*self.armies, *armies], axis=0, return_inverse=True)
        self._won = np.bincount(places.ravel(), won).astype(float)
        self._battles = np.bincount(places.ravel(), fought).astype(float)
        self._fit()

    def best(self, count: int, holding: Indices | None = None) -> Armies:
        """Of the armies that were tried, the best first."""
        return _holding(self.armies[_descending_order(self._means)], holding)[:count]

    def best_scores(self, count: int) -> Numbers:
        """What the model expects of `best(count)`."""
        return np.asarray(self._level + self._means[_descending_order(self._means)][:count])

    def most_promising(self, armies: Armies) -> Armies:
        """The distinct armies, in order of what each may turn out to score with some luck."""
        armies = np.unique(armies, axis=0)
        shared = self._covariance(self.armies, armies)
        explained = solve_triangular(self._factor[0], shared, lower=True) ** 2
        doubts = np.sqrt(np.maximum(self._variance - explained.sum(axis=0), 0))
        luck = self._breeder.generator.normal(0.8, 0.6, len(armies))
        return np.asarray(armies[_descending_order(self._weights @ shared + luck * doubts)])

    def _unexplained(self) -> Armies:
        """The armies that have done most above what the model expects, which may be wrong."""
        surprises = (self._won / self._battles - self._level - self._means) * self._battles**0.5
        return np.asarray(self.armies[_descending_order(surprises)[:_RETRIED]])

    def _fit(self) -> None:
        """Fit the Gaussian process to the scores so far."""
        scores = self._won / self._battles
        noise = 0.25 / self._battles
        self._variance = max(float(scores.var() - noise.mean()), _LEAST_SPREAD**2)
        shared = self._covariance(self.armies, self.armies)
        self._factor = cho_factor(shared + np.diag(noise + 0.02 * self._variance), lower=True)
        self._level = float(scores.mean())
        self._weights = cho_solve(self._factor, scores - self._level)
        self._means = shared @ self._weights

    def _covariance(self, some: Armies, others: Armies) -> Numbers:
        """Armies are alike as far as they spend their points on the same things."""
        a, b = self._breeder.makeup(some), self._breeder.makeup(others)
        overlap = np.sqrt(a) @ np.sqrt(b).T
        unspent = np.outer(1 - a.sum(axis=1), 1 - b.sum(axis=1))
        likeness = 0.3 * overlap + 0.4 * overlap**2 + 0.3 * overlap**6
        return np.asarray(self._variance * likeness + unspent)


def _holding(armies: Armies, rosters: Indices | None) -> Armies:
    """The armies that hold one of these rosters, or all of them if `rosters` is None."""
    if rosters is None:
        return armies
    return np.asarray(armies[armies[:, rosters].any(axis=1)])


def _descending_order(values: Numbers) -> Indices:
    """The indices from the highest value down, ignoring digits that vary with the threads."""
    return np.argsort(-values.round(8), kind="stable")
