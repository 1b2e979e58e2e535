"""From smooth curves to short tables of whole numbers."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from analyzer.analysis.formula.batch import Batch
from analyzer.analysis.formula.bounds import MELEE, RANGED, SIZE, Bounds
from analyzer.analysis.formula.curves import BODY, Curve, fit_smooth
from analyzer.analysis.formula.field import Measured
from analyzer.analysis.formula.ratings import (
    DOUBLING,
    LEAST_WORTH,
    Rating,
    Ratings,
    adds_to,
    reach_of,
)
from analyzer.analysis.formula.recipe import Table
from analyzer.skirmish.matchups import Numbers

_ROWS = 12  # in a table; it has more only if its ratings would be too far apart
_WIDEST_GAP = 3
_LEAST_DISCOUNT = 2.5  # for an ability; a smaller one may be luck, and would be a gift
_OFFSETS = np.arange(10) / 10


def fit_ratings(bounds: Bounds, measured: Measured) -> Ratings:
    """Fit the curves and round them. What rounding adds to a table is taken off its sum's start."""
    smooth = fit_smooth(bounds, measured)
    batch = Batch(measured.units)
    sorts = [sort for sort in (MELEE, RANGED) if bounds.spans[sort]]
    starts = {total: smooth.starts[total] for total in (BODY, *sorts)}
    ratings: list[Rating] = []
    for curve, heights in zip(smooth.curves, smooth.heights, strict=True):
        table, added = _tabulated(curve, heights, batch, _most_falls(bounds, ratings))
        rating = Rating(table, curve.of_model, curve.into)
        starts = {total: n - added * adds_to(rating, total) for total, n in starts.items()}
        if any(table.results):
            ratings.append(rating)
    # The lowest sum that a model can have becomes 0, and so does the lowest of any weapon
    # that matters. Telling the others apart would only make every number large.
    lowest = {total: n + reach_of(bounds, ratings, total, -1) for total, n in starts.items()}
    weakest = max(min((lowest[sort] for sort in sorts), default=0), smooth.slight)
    whole = {sort: round(starts[sort] - weakest) for sort in sorts}
    whole[BODY] = round(starts[BODY] - lowest[BODY])
    base = max(float(f"{LEAST_WORTH * 2 ** (-weakest / DOUBLING):.2g}") // 1, 1)
    return _on_scale(Ratings(bounds, ratings, whole, base, round(smooth.share, 1), 1), measured)


def _sizes(levels: Sequence[float]) -> Numbers:
    return np.arange(levels[0], levels[-1] + 1)


def _most_falls(bounds: Bounds, ratings: Sequence[Rating]) -> Numbers:
    """How far a rating may fall with each further model, if the unit is not to get cheaper."""
    sizes = _sizes(bounds.size.levels)
    room = DOUBLING * (2 if bounds.most_weapons else 1) * np.diff(np.log2(sizes))
    for rating in ratings:
        if rating.table.stat.key == SIZE:
            room += np.diff(rating.table.of(sizes))
    return np.asarray(np.floor(room))


def _tabulated(
    curve: Curve, heights: Numbers, batch: Batch, most_falls: Numbers
) -> tuple[Table, float]:
    """A curve as a table, and how much higher that is."""
    levels = np.array(curve.levels)
    if curve.stat.key == SIZE:
        levels = _sizes(curve.levels)
    exact = curve.ramps(levels) @ heights
    if curve.stat.is_ability:
        rating = 0 if -_LEAST_DISCOUNT < exact[1] < 0 else round(exact[1])
        return Table(curve.stat, (0, 1), (0, rating)), 0
    seen = curve.values_in(batch)[curve.applies_in(batch) > 0]
    weights = (seen[:, None] == levels).sum(axis=0) + 1.0
    merged = _merged(exact, weights)
    tables = [np.floor(merged + offset) for offset in _OFFSETS]
    results = min(tables, key=lambda table: float(np.cov(table - exact, aweights=weights, ddof=0)))
    if curve.stat.key == SIZE:
        for n, fall in enumerate(most_falls):
            results[n + 1] = max(results[n + 1], results[n] - fall)
    absent = results[levels == curve.stat.absent]
    results -= absent[0] if len(absent) else results.min()
    is_last = np.append(np.diff(results) != 0, True)  # of the rows that have one rating
    table = Table(curve.stat, tuple(levels[is_last].tolist()), tuple(map(int, results[is_last])))
    return table, float(np.average(results - exact, weights=weights))


def _merged(exact: Numbers, weights: Numbers) -> Numbers:
    """The ratings, with those neighbours made alike that lose least by it, until few differ."""
    groups = [[n] for n in range(len(exact))]

    def mean(group: list[int]) -> float:
        return float(exact[group] @ weights[group] / weights[group].sum())

    def loss(n: int) -> float:
        one, other = weights[groups[n]].sum(), weights[groups[n + 1]].sum()
        return float(one * other / (one + other) * (mean(groups[n]) - mean(groups[n + 1])) ** 2)

    while len(groups) > max(_ROWS, np.ptp(exact) / _WIDEST_GAP):
        n = min(range(len(groups) - 1), key=loss)
        groups[n : n + 2] = [groups[n] + groups[n + 1]]
    return np.array([mean(group) for group in groups for _level in group])


def _on_scale(ratings: Ratings, measured: Measured) -> Ratings:
    """Refit the divisor. Body starts a little higher, if that makes the divisor a round number."""
    fine = replace(ratings, divisor=1e-3)  # so that rounding a price loses nothing
    divisor = float(np.median(fine.recipe.prices(measured.units) / measured.prices)) / 1e3
    twice = DOUBLING * (2 if ratings.is_armed else 1)
    least = max(math.floor(-twice * math.log2(divisor)), 0)
    exact = {more: divisor * 2 ** (more / twice) for more in range(least, least + twice + 1)}
    near = {more: float(max(round(float(f"{value:.1g}")), 1)) for more, value in exact.items()}
    misses = {more: abs(math.log2(near[more] / exact[more])) * twice for more in exact}
    more = min(range(least, least + DOUBLING), key=misses.__getitem__)
    if misses[more] > 0.5:  # of a point; the divisors 1 and 2 are too far apart for so small a rise
        more = min(exact, key=misses.__getitem__)
    starts = {**ratings.starts, BODY: ratings.starts[BODY] + more}
    return replace(ratings, starts=starts, divisor=near[more])
