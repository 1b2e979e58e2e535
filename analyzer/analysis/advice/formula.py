"""A price formula to work by hand: a weighted sum of a few of the game's terms."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import nnls
from scipy.stats import binom

from analyzer.analysis.pricing.prices import Pricing
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.figures import general
from analyzer.results.result import Result
from analyzer.skirmish.matchups import Numbers

FEWEST_ROSTERS = 6
_MOST_TERMS = 3
_MOST_FOLDS = 40


@dataclass(frozen=True)
class Miss:
    """How far a formula is from the fair price of a roster that it was not fitted on."""

    typical: float  # the median, as a share of the fair price
    low: float
    high: float


@dataclass(frozen=True)
class Formula:
    weights: dict[str, float]
    result: Result  # what it gives for each roster
    miss: Miss
    own_miss: Miss | None  # of the game's own formula, times the factor that suits it best

    def __str__(self) -> str:
        terms = []
        for name, weight in self.weights.items():
            label = _(name)
            if label == "1":  # the constant term
                terms.append(general(weight))
            else:
                terms.append(f"{general(weight)} × {label}")
        return " + ".join(terms)


def fit_formula(pricing: Pricing) -> Formula:
    """Fit a formula to the fair prices, and measure its miss by cross-validation."""
    game = pricing.game
    rosters = list(pricing.fair)
    fair = np.array(list(pricing.fair.values()))
    named_terms = pd.DataFrame([game.tuning.terms(roster) for roster in rosters], dtype=float)
    terms = named_terms.to_numpy()
    folds = np.arange(len(fair)) % _MOST_FOLDS
    stat_sums = np.array([game.rosters[roster].stat_sum or np.nan for roster in rosters], float)
    unseen, scaled = np.zeros((2, len(fair)))
    for fold in set(folds):
        left_out = folds == fold
        unseen[left_out] = terms[left_out] @ _weights(terms[~left_out], fair[~left_out])
        scaled[left_out] = stat_sums[left_out] * np.median(fair[~left_out] / stat_sums[~left_out])
    weights = _weights(terms, fair)
    table = pricing.table.set_index("roster").loc[rosters, ["fair", "low", "high"]].reset_index()
    table = table.assign(formula=terms @ weights, left_out=unseen, own_formula=scaled)
    return Formula(
        {name: float(w) for name, w in zip(named_terms.columns, weights, strict=True) if w},
        Result(kinds.FORMULA, table),
        _miss(unseen, fair),
        None if np.isnan(stat_sums).any() else _miss(scaled, fair),
    )


def _weights(terms: Numbers, fair: Numbers) -> Numbers:
    """A weight for each column of `terms`, by adding the most helpful term while one helps."""
    chosen: list[int] = []
    best = np.zeros(terms.shape[1])
    least_loss = np.inf
    for _term in range(min(_MOST_TERMS, len(fair) // 4)):
        fits = {n: _fit(terms, fair, [*chosen, n]) for n in range(len(best)) if n not in chosen}
        losses = {n: _misses(terms @ weights, fair).mean() for n, weights in fits.items()}
        if not losses or min(losses.values()) > 0.97 * least_loss:
            break
        chosen.append(min(losses, key=losses.__getitem__))
        best = fits[chosen[-1]]
        least_loss = losses[chosen[-1]]
    return np.array([float(f"{weight:.2g}") for weight in best])


def _misses(guess: Numbers, fair: Numbers) -> Numbers:
    """Each miss as a share of the mean of guess and price, so that no cheap roster rules a fit."""
    return np.asarray(2 * np.abs(guess - fair) / (guess + fair))


def _fit(terms: Numbers, fair: Numbers, chosen: list[int]) -> Numbers:
    """The best non-negative weights on the chosen columns of `terms`. The others are 0."""
    weights = np.zeros(terms.shape[1])
    emphasis = 1 / np.maximum(fair, np.median(fair))
    for _round in range(6):  # reweighted least squares, toward the least mean miss
        weights[chosen] = nnls(terms[:, chosen] * emphasis[:, None], fair * emphasis)[0]
        guess = terms @ weights
        emphasis = 1 / (guess + fair) / np.sqrt(np.maximum(_misses(guess, fair), 0.05))
    return weights


def _miss(guess: Numbers, fair: Numbers) -> Miss:
    misses = np.sort(np.abs(guess / fair - 1))
    outside = max(int(binom.ppf(0.025, len(misses), 0.5)) - 1, 0)  # the sign test's interval
    return Miss(float(np.median(misses)), misses[outside], misses[-1 - outside])
