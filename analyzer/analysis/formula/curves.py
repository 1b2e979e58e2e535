"""Fitting price = √(Power × Body), with a smooth rating for each stat, before any rounding.

A model's Body, and each weapon's part in its Power, doubles with every 10 of its ratings. A stat's
rating is a sum of ramps whose heights cannot be negative, so a better value never costs less.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from analyzer.analysis.formula.batch import Batch
from analyzer.analysis.formula.bounds import MELEE, MODEL, RANGED, SIZE, Bounds
from analyzer.analysis.formula.field import Measured
from analyzer.games.space import Stat
from analyzer.skirmish.matchups import Numbers

BODY, WEAPON = "body", "weapon"  # with MELEE and RANGED, the sums that a rating can go into
STEP = np.log(2) / 10  # one point of rating, in logs

_RAMPS = 4
_MISFIT = 0.08  # what the form itself may miss a price by, in logs
_USUAL_RISE = 8.0  # of a stat's rating across its bounds, before any battle
_RISE_DOUBT = 25.0
_BEND_DOUBT = 2.0  # of one ramp's height, against the next one's
_ABILITY_DOUBT = 5.0
_CROSS_COST = 0.002  # a profile, for each point by which a model's stat rates its weapons
_SLIGHT = 0.15  # of a weak model's Power
_LEAST_CROSS = 4.0  # a smaller rise is not worth a table


@dataclass(frozen=True)
class Curve:
    """How one stat adds to one sum of ratings."""

    stat: Stat
    levels: tuple[float, ...]  # from the worst to the best
    of_model: bool  # or else of a weapon
    into: str

    @property
    def is_cross(self) -> bool:
        return self.of_model and self.into != BODY

    @property
    def may_fall(self) -> bool:
        """An ability may be a drawback, and a model may be worth less in a crowd."""
        return (self.stat.is_ability and not self.stat.is_boon) or self.stat.key == SIZE

    @property
    def width(self) -> int:
        return min(len(self.levels) - 1, _RAMPS)

    def ramps(self, values: Numbers) -> Numbers:
        """A column for each ramp. They are of one length in logs, where most stats are straight."""
        least, most = min(self.levels), max(self.levels)
        shift = 0 if least > 0 else max((most - least) / 6, 1) - least

        def place(value: Numbers) -> Numbers:
            return np.log(np.clip(value, least, most) + shift)

        ends = place(np.array(self.levels))
        knots = ends if len(ends) <= _RAMPS + 1 else np.linspace(ends[0], ends[-1], _RAMPS + 1)
        return np.asarray(np.clip((place(values)[:, None] - knots[:-1]) / np.diff(knots), 0, 1))

    def values_in(self, batch: Batch) -> Numbers:
        """Its stat for each model if it rates the Body, and else for each weapon."""
        if not self.of_model:
            return batch.of_weapons(self.stat)
        values = batch.of_models(self.stat)
        return values if self.into == BODY else values[batch.kind_of]

    def applies_in(self, batch: Batch) -> Numbers:
        if self.into == BODY:
            return np.ones(len(batch.counts))
        return np.array((batch.is_melee == (self.into == MELEE)) | (self.into == WEAPON), float)


@dataclass(frozen=True)
class Smooth:
    """A fitted formula whose numbers are not yet round. A model's own Power is 1."""

    curves: Sequence[Curve]
    heights: Sequence[Numbers]  # of each curve's ramps
    starts: dict[str, float]  # the rating that BODY, MELEE and RANGED start from
    share: float  # at which a model's weapons other than its best count
    slight: float  # a weapon of this rating adds little even to a weak model


def curves_of(bounds: Bounds) -> list[Curve]:
    def curve(stat: Stat, levels: Sequence[float], of_model: bool, into: str) -> Curve:
        return Curve(stat, tuple(sorted(set(levels), reverse=stat.better < 0)), of_model, into)

    sorts = [sort for sort in (MELEE, RANGED) if bounds.spans[sort]]
    curves = [curve(s.stat, s.levels, True, BODY) for s in (*bounds.spans[MODEL], bounds.size)]
    for stat in {span.stat.key: span.stat for span in bounds.weapon_spans}.values():
        levels = {
            sort: span.levels for sort in sorts for span in bounds.spans[sort] if span.stat is stat
        }
        if stat.is_range:
            curves += [curve(stat, each, False, sort) for sort, each in levels.items()]
        else:
            curves.append(curve(stat, sum(levels.values(), ()), False, WEAPON))
    # A model's stats may rate its weapons too, as its speed does a sword.
    curves += [curve(s.stat, s.levels, True, sort) for s in bounds.spans[MODEL] for sort in sorts]
    if sorts:
        curves.append(curve(bounds.size.stat, bounds.size.levels, True, WEAPON))
    return [each for each in curves if each.width]


def fit_smooth(bounds: Bounds, measured: Measured) -> Smooth:
    """Fit all the curves, and again without the slight ones by which a model rates its weapons."""
    first = _Problem(curves_of(bounds), measured, _CROSS_COST * len(measured.units)).solved()
    kept = [
        curve
        for curve, heights in zip(first.curves, first.heights, strict=True)
        if not curve.is_cross or abs(heights.sum()) >= _LEAST_CROSS
    ]
    return _Problem(kept, measured, 0).solved()


def weights_of(measured: Measured) -> Numbers:
    """What each price's miss, in logs, is multiplied by."""
    return np.asarray(1 / np.hypot(measured.errors, _MISFIT))


def robust_loss(misses: Numbers) -> float:
    """Nearly the sum of the weighted misses, so that a few odd builds do not bend the rest."""
    return float(np.sum(np.hypot(misses, 0.7)) * 1.4)


class _Problem:
    """The parameters are each curve's heights, the three starts, and the other weapons' share."""

    def __init__(self, curves: Sequence[Curve], measured: Measured, cross_cost: float) -> None:
        self._curves = curves
        self._batch = batch = Batch(measured.units)
        self._target = np.log(measured.prices)
        self._weights = weights_of(measured)
        ends = np.cumsum([0, *(curve.width for curve in curves)])
        self._places = [slice(a, b) for a, b in itertools.pairwise(ends)]
        self._width = ends[-1] + 4
        self._body = np.zeros((len(batch.counts), self._width))
        self._arms = np.zeros((len(batch.kind_of), self._width))
        self._costs = np.zeros(self._width)
        for curve, place in zip(curves, self._places, strict=True):
            ramps = curve.ramps(curve.values_in(batch)) * curve.applies_in(batch)[:, None]
            (self._body if curve.into == BODY else self._arms)[:, place] = ramps
            self._costs[place] = cross_cost * (curve.is_cross and not curve.may_fall)
        self._body[:, -4] = 1
        self._arms[:, -3], self._arms[:, -2] = batch.is_melee, ~batch.is_melee
        # Centred, the starts do not pull against the ramps, and the search is many times shorter.
        self._centres = [
            rows[:, :-4].sum(0) / max(len(rows), 1) for rows in (self._body, self._arms)
        ]
        self._body[:, :-4] -= self._centres[0]
        self._arms[:, :-4] -= self._centres[1]
        rows, targets = zip(*self._beliefs(), strict=True)
        self._prior, self._expected = np.array(rows), np.array(targets)
        self._root = 0.5 if len(batch.kind_of) else 1.0

    def _beliefs(self) -> Iterator[tuple[Numbers, float]]:
        """What is expected before any battle: rows of weights on the parameters, and their sums."""
        unit = np.eye(self._width)
        for curve, place in zip(self._curves, self._places, strict=True):
            ramps = unit[place]
            if curve.stat.is_ability:
                yield ramps[0] / _ABILITY_DOUBT, 0
                continue
            is_plain = not (curve.is_cross or curve.may_fall) and curve.stat.absent is None
            yield ramps.sum(axis=0) / _RISE_DOUBT, is_plain * _USUAL_RISE / _RISE_DOUBT
            for bend in np.diff(ramps, axis=0):
                yield bend / _BEND_DOUBT, 0
        yield unit[-3] / 15, 1
        yield unit[-2] / 15, 1
        yield unit[-1] / 5, 1

    def solved(self) -> Smooth:
        limits: list[tuple[float | None, float | None]] = []
        for curve in self._curves:
            limits += [(None if curve.may_fall else 0, None)] * curve.width
        limits += [(-300, 300)] * 3 + [(0, 10)]  # the share is in tenths
        start = np.linalg.lstsq(self._prior, self._expected, rcond=None)[0]
        start[-4] = np.median(self._target - self._logs(start)[0]) / STEP / self._root
        found = minimize(
            self._loss, start, jac=True, method="L-BFGS-B", bounds=limits, options={"ftol": 1e-7}
        ).x
        body, arms = (centre @ found[:-4] for centre in self._centres)
        starts = {BODY: found[-4] - body, MELEE: found[-3] - arms, RANGED: found[-2] - arms}
        best = self._batch.best_by_model(np.exp(STEP * (self._arms @ found)))
        slight = float(np.log(_SLIGHT * (1 + np.quantile(best, 0.1))) / STEP)
        heights = [found[place] for place in self._places]
        return Smooth(self._curves, heights, starts, float(found[-1]) / 10, slight)

    def _logs(self, at: Numbers) -> tuple[Numbers, Numbers, Numbers, Numbers]:
        """Each log price; and the part in it of each model, each weapon, and the share."""
        batch = self._batch
        bodies = batch.counts * np.exp(STEP * (self._body @ at))
        arms = np.exp(STEP * (self._arms @ at))
        best = batch.best_by_model(arms)
        is_best = arms == best[batch.kind_of]
        is_best = is_best / batch.sum_by_model(is_best)[batch.kind_of]  # equal ones share it
        others = batch.sum_by_model(arms) - best
        body = batch.sum_by_unit(bodies)
        if self._root == 1:
            return np.log(body), bodies / body[batch.unit_of], arms, others
        share = at[-1] / 10
        power = batch.sum_by_unit(batch.counts * (1 + best + share * others))
        of_power = batch.counts / power[batch.unit_of]
        of_arms = of_power[batch.kind_of] * arms * (share + (1 - share) * is_best)
        return np.log(power * body) / 2, bodies / body[batch.unit_of], of_arms, of_power * others

    def _loss(self, at: Numbers) -> tuple[float, Numbers]:
        logs, of_bodies, of_arms, of_share = self._logs(at)
        misses = (logs - self._target) * self._weights
        pull = (1.4 * misses / np.hypot(misses, 0.7) * self._weights)[self._batch.unit_of]
        pull *= self._root
        gradient = (pull * of_bodies) @ self._body
        gradient = STEP * (gradient + (pull[self._batch.kind_of] * of_arms) @ self._arms)
        gradient[-1] = pull @ of_share / 10
        surprise = self._prior @ at - self._expected
        loss = robust_loss(misses) + surprise @ surprise / 2 + self._costs @ at
        return loss, gradient + surprise @ self._prior + self._costs
