"""95% intervals that stay honest when something is rare or was never seen."""

from statistics import NormalDist
from typing import Any

import numpy as np

from analyzer.skirmish.matchups import Counts, Numbers

Z = 1.959963984540054


def wilson(successes: Any, trials: Any) -> tuple[Numbers, Numbers]:
    """Wilson's interval for a share. A draw may count as half a success, which errs wide."""
    trials = np.asarray(trials, float)
    share = successes / trials
    centre = (successes + Z**2 / 2) / (trials + Z**2)
    margin = Z * np.sqrt(trials * share * (1 - share) + Z**2 / 4) / (trials + Z**2)
    return np.where(share <= 0, 0.0, centre - margin), np.where(share >= 1, 1.0, centre + margin)


def share_interval(marks: Numbers, counts: Counts) -> tuple[Numbers, Numbers, Numbers]:
    """For each row, the share of a tally in the bins that it marks with 1, and its bounds.

    The bins are all that can happen, so what none of them holds, or all do, is certain.
    """
    marked = marks @ counts
    trials = counts.sum()
    low, high = wilson(marked, trials)
    return (
        marked / trials,
        np.where(marks.all(axis=1), 1, low),
        np.where(marks.any(axis=1), high, 0),
    )


def bonferroni_z(tests: int) -> float:
    """What takes the place of `Z` when so many intervals must all hold at once (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(tests, 1))


def score_interval(scores: Numbers) -> tuple[float, float, float]:
    """The mean score of pairings. Two battles that share their armies count as one."""
    if not len(scores):
        return np.nan, np.nan, np.nan
    quarters = np.bincount(np.rint(scores * 4).astype(int), minlength=5)
    return mean_interval(np.linspace(0, 1, 5), quarters)


def mean_interval(values: Numbers, counts: Counts) -> tuple[float, float, float]:
    """The mean of a tally whose bins have these values, and its low and high bounds."""
    means, lows, highs = mean_intervals(values[None], counts)
    return float(means[0]), float(lows[0]), float(highs[0])


def mean_from_sums(
    total: float, squares: float, trials: int, least: float, most: float
) -> tuple[float, float, float]:
    """The mean and bounds of `mean_intervals`, from only a sum and a sum of squares."""
    padded = trials + Z**2
    centre = (total + Z**2 / 2 * (least + most)) / padded
    spread = squares + Z**2 / 2 * (least**2 + most**2) - padded * centre**2
    margin = Z * max(spread, 0) ** 0.5 / padded
    mean = total / trials
    return mean, min(max(centre - margin, least), mean), max(min(centre + margin, most), mean)


def mean_intervals(values: Numbers, counts: Counts) -> tuple[Numbers, Numbers, Numbers]:
    """The mean of a tally, and its bounds, for each row of values that its bins may have.

    As in Agresti and Coull's interval, about two made-up trials are added at each end of the
    possible values, so that a crit which never came up still widens it.
    """
    trials = counts.sum()
    least, most = values.min(axis=1), values.max(axis=1)
    total = values @ counts
    padded = trials + Z**2
    centre = (total + Z**2 / 2 * (least + most)) / padded
    spread = (values - centre[:, None]) ** 2 @ counts
    spread += Z**2 / 2 * ((least - centre) ** 2 + (most - centre) ** 2)
    margin = Z * spread**0.5 / padded
    mean = total / trials
    low, high = np.maximum(centre - margin, least), np.minimum(centre + margin, most)
    return mean, np.minimum(low, mean), np.maximum(high, mean)
