"""The price list that best explains who won: P(a wins) = logistic(k · ln(a's cost ÷ b's cost)).

k is called the slope. The fitted parameters are one vector, `logs`: the log of each roster's price,
and last the log of the slope.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit, log_expit

from analyzer.skirmish.matchups import Armies, Counts, Numbers

# The weight of a penalty on the squared distance, in log, from the prices that were played and the
# usual slope. It is as weak as a handful of battles.
_PULL = 1.0
_USUAL_SLOPE = 5.0
LEAST_SLOPE = 0.6  # at this, twice the points win only three battles in five
_MOST_STEPS = 50
_BLOCKS = 250  # the most groups that the pairings are resampled in
_RESAMPLES = 2000
_TINY = 1e-12  # an army's cost, if a wild step has its upgrades give back more than all of it


@dataclass(frozen=True)
class Pairings:
    """Two armies in each row, as sparse counts of rosters, and the first one's score."""

    a: Any
    b: Any
    scores: Numbers

    @classmethod
    def of(cls, armies: tuple[Armies, Armies], kept: Counts, scores: Numbers) -> "Pairings":
        """Pairings from two arrays of armies, with only the roster indices in `kept`."""
        a, b = (sparse.csr_matrix(side[:, kept], dtype=float) for side in armies)
        return cls(a, b, scores)

    @classmethod
    def pooled(cls, parts: Sequence["Pairings"]) -> "Pairings":
        a, b = sparse.vstack([p.a for p in parts]), sparse.vstack([p.b for p in parts])
        return cls(a.tocsr(), b.tocsr(), np.concatenate([part.scores for part in parts]))


@dataclass(frozen=True)
class Prior:
    """What is believed beside the battles: each of `rows @ logs - targets` is standard normal."""

    rows: Any  # a sparse matrix, with a column for each price and one for the slope
    targets: Numbers

    @classmethod
    def none(cls, prices: int) -> "Prior":
        return cls(sparse.csr_matrix((0, prices + 1)), np.zeros(0))

    def misses(self, logs: Numbers) -> Numbers:
        return np.asarray(self.rows @ logs - self.targets)


@dataclass(frozen=True)
class Fit:
    prices: Numbers  # on no particular scale
    slope: float
    slope_error: float  # as a share of it
    resampled: Numbers  # a row of prices for each resampling of the pairings
    # For each row of the prior, from 0 to 1: how far the prior settled it, and not the battles.
    reliance: Numbers


def fit_prices(
    pairings: Pairings, played: Numbers, generator: np.random.Generator, prior: Prior | None = None
) -> Fit:
    """Maximum likelihood, by Gauss-Newton steps in the logs of the prices and of the slope.

    `played` has the prices at which the armies were drawn. The fit starts from them.
    """
    centre = np.log(np.append(played, _USUAL_SLOPE))
    logs = centre.copy()
    beliefs = prior or Prior.none(len(played))
    firmness = (beliefs.rows.T @ beliefs.rows).toarray()

    def loss(at: Numbers) -> float:
        odds = _log_odds(pairings, at)
        won = pairings.scores
        log_likelihood = won @ log_expit(odds) + (1 - won) @ log_expit(-odds)
        penalty = _PULL * np.sum((at - centre) ** 2) + np.sum(beliefs.misses(at) ** 2)
        return float(penalty / 2 - log_likelihood)

    for _ in range(_MOST_STEPS):
        gradients, curvature = _derivatives(pairings, logs)
        gradient = np.asarray(gradients.sum(axis=0)).ravel() - _PULL * (logs - centre)
        gradient -= beliefs.rows.T @ beliefs.misses(logs)
        step = np.linalg.solve(curvature + firmness + _PULL * np.eye(len(logs)), gradient)
        step /= max(np.abs(step).max(), 1.0)  # no log moves by more than 1 in a step
        before = loss(logs)
        while loss(logs + step) > before and np.abs(step).max() > 1e-6:
            step /= 2
        logs += step
        if np.abs(step).max() < 1e-4:
            break
    prices = np.exp(logs[:-1])
    factors, reliance = _resampled(pairings, logs, beliefs, generator)
    slope, slope_error = float(np.exp(logs[-1])), float(factors[:, -1].std())
    return Fit(prices, slope, slope_error, prices * factors[:, :-1], reliance)


def points_decide(pairings: Pairings, prices: Numbers) -> bool:
    """Whether the dearer army wins more, by a straight line that has no pull on its slope."""
    lead = np.log((pairings.a @ prices) / (pairings.b @ prices))
    # Near even chances, the log-odds are about 4 * (score - 0.5). This tests whether their
    # least-squares slope against `lead` is above `LEAST_SLOPE`, with the division multiplied out.
    return bool(4 * (pairings.scores - 0.5) @ lead > LEAST_SLOPE * lead @ lead)


def _log_odds(pairings: Pairings, logs: Numbers) -> Numbers:
    """The log-odds that a wins each pairing. `logs` is of the prices and, last, of the slope."""
    prices = np.exp(logs[:-1])
    a, b = (np.maximum(side @ prices, _TINY) for side in (pairings.a, pairings.b))
    return np.asarray(np.exp(logs[-1]) * np.log(a / b))


def _derivatives(pairings: Pairings, logs: Numbers) -> tuple[Any, Numbers]:
    """Each pairing's gradient in each parameter, and the curvature of the whole likelihood."""
    prices = np.exp(logs[:-1])
    slope = np.exp(logs[-1])
    odds = _log_odds(pairings, logs)
    # `effects` has the derivatives of each pairing's log-odds. By a log price, that is the slope
    # times the roster's share of a's cost less its share of b's. By the log slope, it is `odds`.
    a, b = (_weighted(side, slope / (side @ prices), prices) for side in (pairings.a, pairings.b))
    effects = sparse.hstack((a - b, sparse.csr_matrix(odds[:, None]))).tocsr()
    chance = expit(odds)
    curvature = effects.T @ _weighted(effects, chance * (1 - chance))
    return _weighted(effects, pairings.scores - chance), curvature.toarray()


def _weighted(matrix: Any, by_row: Numbers, by_column: Numbers | None = None) -> Any:
    """A sparse matrix with each row, and perhaps each column, multiplied by a weight."""
    # The matrix is in CSR form, so the differences of `indptr` count the entries in each row.
    values = matrix.data * np.repeat(by_row, np.diff(matrix.indptr))
    if by_column is not None:
        values *= by_column[matrix.indices]
    return sparse.csr_matrix((values, matrix.indices, matrix.indptr), matrix.shape)


def _resampled(
    pairings: Pairings, logs: Numbers, prior: Prior, generator: np.random.Generator
) -> tuple[Numbers, Numbers]:
    """Factors on the prices and the slope, from refitting each resampling with one Newton step.

    Pairings are independent, so they can be resampled in blocks, which keeps this quick. The step
    is taken in prices and not in their logs, so that a roster worth almost nothing keeps an
    honest upper bound. The prior is redrawn too, and the fit's reliance on it is returned.
    """
    gradients, curvature = _derivatives(pairings, logs)
    count = gradients.shape[0]
    blocks = min(count, _BLOCKS)
    # Multiplying by this sums the rows of each block. Pairing n is in block n % blocks.
    grouping = sparse.csr_matrix((np.ones(count), (np.arange(count) % blocks, np.arange(count))))
    picks = generator.integers(blocks, size=(_RESAMPLES, blocks))
    picks += blocks * np.arange(_RESAMPLES)[:, None]  # so that one bincount counts each row apart
    # How many times more than once each resampling takes each block.
    draws = np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape) - 1.0
    # Battles cannot tell a price list from a multiple of it; this pins the list's total.
    total = np.append(np.exp(logs[:-1] - logs[:-1].max()), 0.0)
    pinned = curvature + np.trace(curvature) * np.outer(total, total) + 1e-9 * np.eye(len(logs))
    pinned += (prior.rows.T @ prior.rows).toarray()
    # Each row is the step that one more copy of a block, or a unit error in the prior, would cause.
    causes = sparse.vstack((grouping @ gradients, prior.rows)).toarray()
    block_steps, prior_steps = np.split(np.linalg.solve(pinned, causes.T).T, [blocks])
    steps = draws @ block_steps
    if len(prior_steps):
        steps += generator.standard_normal((_RESAMPLES, len(prior_steps))) @ prior_steps
    reliance = (prior_steps * causes[blocks:]).sum(axis=1)
    return np.asarray(np.maximum(1 + steps, 1e-3)), reliance
