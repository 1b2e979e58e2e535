"""Where an army is not the sum of its prices: many copies of a roster, and pairs of rosters.

It reads the battles that the prices came from. So many things are looked at that each interval is
widened (by Bonferroni's rule), and chance alone rarely gives a finding.
"""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from analyzer.analysis.intervals import bonferroni_z
from analyzer.analysis.pricing.one_roster import Estimate, implied_price
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.pricing.verdicts import CHEAPEST
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.skirmish.matchups import Numbers

_FEWEST_ARMIES = 100
_LEAST_EFFECT = 0.1  # under this, nearly any mix of rosters gains a little by its variety
_COLUMNS = ["kind", "roster", "other", "copies", "worth", "low", "high", "usual"]


def find_synergies(pricing: Pricing) -> Result:
    """The swarms and pairs that are clearly worth more or less than their prices.

    `worth` is that of one copy among many, or of a pair. `usual` is among few, or apart.
    """
    armies = _Armies(pricing.require_prices())
    effects = [*armies.swarms(), *armies.pairs()]
    z = bonferroni_z(len(effects))
    rows = []
    for labels, worth, usual, error in effects:
        if abs(worth - usual) > max(z * error, _LEAST_EFFECT * usual):
            rows.append((*labels, worth, max(worth - z * error, 0), worth + z * error, usual))
    table = pd.DataFrame(rows, columns=_COLUMNS)
    greatest_first = np.argsort(-(table.worth / table.usual).to_numpy())
    return Result(kinds.SYNERGIES, table.iloc[greatest_first].reset_index(drop=True))


class _Effect(NamedTuple):
    """A worth that may differ from the usual one."""

    labels: tuple[str, ...]  # the first four of `_COLUMNS`
    worth: float
    usual: float
    error: float  # of their difference


class _Armies:
    """Every army that fought, with its rival."""

    def __init__(self, pricing: Pricing) -> None:
        pairings = pricing.pairings
        self._slope = pricing.slope
        self._ids = list(pricing.fair)
        self._prices = np.array(list(pricing.fair.values()))
        self._armies = sparse.vstack((pairings.a, pairings.b)).tocsc()
        self._scores = np.concatenate((pairings.scores, 1 - pairings.scores))
        self._cost = self._armies @ np.array(list(pricing.price_list.values()))
        # The a-sides are stacked above the b-sides, so an army's rival is half the rows away.
        self._rival = np.roll(np.arange(len(self._cost)), len(pairings.scores))
        self._lowest_price = CHEAPEST * float(np.median(self._prices))

    def _copies(self, roster: int) -> Numbers:
        return np.asarray(self._armies[:, roster].toarray().ravel())

    def _worth(self, copies: Numbers, price: float, chosen: Any) -> Estimate:
        rest = np.maximum(self._cost - copies * price, 0)[chosen]
        rival = self._cost[self._rival][chosen]
        return implied_price(
            copies[chosen], rest, rival, self._scores[chosen], self._slope, self._lowest_price
        )

    def swarms(self) -> Iterator[_Effect]:
        """For each roster, the worth of a copy among many copies, against that among few."""
        for n, (roster, price) in enumerate(zip(self._ids, self._prices, strict=True)):
            copies = self._copies(n)
            one_sided = (copies > 0) & (copies[self._rival] == 0)
            if one_sided.sum() < 2 * _FEWEST_ARMIES:
                continue
            few = np.quantile(copies[one_sided], 0.4, method="lower")
            many = max(np.quantile(copies[one_sided], 0.8, method="lower"), few + 1)
            groups = one_sided & (copies <= few), one_sided & (copies >= many)
            if min(group.sum() for group in groups) >= _FEWEST_ARMIES:
                usual, worth = (self._worth(copies, price, group) for group in groups)
                words = _("{many:g} or more, against up to {few:g}", many=many, few=few)
                error = float(np.hypot(worth.error, usual.error))
                yield _Effect(("swarm", roster, "", words), worth.value, usual.value, error)

    def pairs(self) -> Iterator[_Effect]:
        """For each two rosters that often serve together, their worth as a pair."""
        together = (self._armies.sign().T @ self._armies.sign()).toarray()
        for x, y in itertools.combinations(range(len(self._ids)), 2):
            if together[x, y] < _FEWEST_ARMIES:
                continue
            copies = np.minimum(self._copies(x), self._copies(y))
            apart = self._prices[[x, y]].sum()
            chosen = (copies > 0) & (copies[self._rival] == 0)
            if chosen.sum() >= _FEWEST_ARMIES:
                worth = self._worth(copies, apart, chosen)
                labels = ("pair", self._ids[x], self._ids[y], "")
                yield _Effect(labels, worth.value, apart, worth.error)
