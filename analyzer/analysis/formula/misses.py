"""How far a formula is from the prices that the battles give."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.stats import binom

from analyzer.analysis.formula.field import Measured
from analyzer.analysis.formula.recipe import Recipe
from analyzer.skirmish.matchups import Numbers

_FOLDS = 8
_MOST = 0.9


@dataclass(frozen=True)
class Miss:
    """Each figure is a share of the fair price, and has its 95% interval."""

    typical: float  # the median
    low: float
    high: float
    most: float  # nine in ten are missed by no more
    most_low: float
    most_high: float
    count: int  # of the prices that were compared


def miss_of(guesses: Numbers, fair: Numbers) -> Miss:
    misses = np.sort(np.abs(guesses / fair - 1))
    return Miss(*_quantile(misses, 0.5), *_quantile(misses, _MOST), len(misses))


def _quantile(ordered: Numbers, share: float) -> tuple[float, float, float]:
    """A quantile, and its interval by the sign test."""
    low, high = binom.ppf((0.025, 0.975), len(ordered), share).astype(int)
    ends = ordered[max(low - 1, 0)], ordered[min(high, len(ordered) - 1)]
    return float(np.quantile(ordered, share)), float(ends[0]), float(ends[1])


def left_out(fit: Callable[[Measured], Recipe], measured: Measured) -> Numbers:
    """Each profile's price by a formula that was fitted and rounded without it."""
    folds = np.arange(len(measured.units)) % _FOLDS
    prices = np.zeros(len(folds))
    for fold in np.unique(folds):
        unseen = folds == fold
        prices[unseen] = fit(measured.part(~unseen)).prices(measured.part(unseen).units)
    return prices


def rescaled(sums: Numbers, fair: Numbers) -> Numbers:
    """Prices by the game's own formula, times the factor that suits all the others best."""
    ratios = fair / sums
    return np.array([own * np.median(np.delete(ratios, n)) for n, own in enumerate(sums)])
