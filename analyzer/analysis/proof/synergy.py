"""Where an army is not the sum of its prices: many copies of a roster, and pairs of rosters.

It reads the battles that the prices came from. So many things are looked at that each interval is
widened until all hold at once.
"""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from analyzer.analysis.intervals import bonferroni_z
from analyzer.analysis.pricing.one_roster import Estimate, implied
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
    """`worth` is that of one copy among many, or of a pair; `usual` is among few, or apart."""
    armies = _Armies(pricing.needed())
    found = [*armies.swarms(), *armies.pairs()]
    z, rows = bonferroni_z(len(found)), []
    for labels, worth, usual, error in found:
        if abs(worth - usual) > max(z * error, _LEAST_EFFECT * usual):
            rows.append((*labels, worth, max(worth - z * error, 0), worth + z * error, usual))
    table = pd.DataFrame(rows, columns=_COLUMNS)
    greatest_first = np.argsort(-(table.worth / table.usual).to_numpy())
    return Result(kinds.SYNERGIES, table.iloc[greatest_first].reset_index(drop=True))


class _Armies:
    """Every army that fought, with its rival."""

    def __init__(self, pricing: Pricing) -> None:
        pairings, self._slope = pricing.pairings, pricing.slope
        self._ids, self._prices = list(pricing.fair), np.array(list(pricing.fair.values()))
        self._own = sparse.vstack((pairings.a, pairings.b)).tocsc()
        self._scores = np.concatenate((pairings.scores, 1 - pairings.scores))
        self._cost = self._own @ self._prices
        self._rival = np.roll(np.arange(len(self._cost)), len(pairings.scores))
        self._least = CHEAPEST * float(np.median(self._prices))

    def _copies(self, roster: int) -> Numbers:
        return np.asarray(self._own[:, roster].toarray().ravel())

    def _worth(self, copies: Numbers, price: float, chosen: Any) -> Estimate:
        rest = np.maximum(self._cost - copies * price, 0)[chosen]
        rival = self._cost[self._rival][chosen]
        return implied(copies[chosen], rest, rival, self._scores[chosen], self._slope, self._least)

    def swarms(self) -> Iterator[tuple[tuple[str, ...], float, float, float]]:
        for n, (roster, price) in enumerate(zip(self._ids, self._prices, strict=True)):
            copies = self._copies(n)
            alone = (copies > 0) & (copies[self._rival] == 0)
            if alone.sum() < 2 * _FEWEST_ARMIES:
                continue
            few = np.quantile(copies[alone], 0.4, method="lower")
            many = max(np.quantile(copies[alone], 0.8, method="lower"), few + 1)
            groups = alone & (copies <= few), alone & (copies >= many)
            if min(group.sum() for group in groups) >= _FEWEST_ARMIES:
                usual, worth = (self._worth(copies, price, group) for group in groups)
                labels = (
                    "swarm",
                    roster,
                    "",
                    _("{many:g} or more, against up to {few:g}", many=many, few=few),
                )
                yield labels, worth.value, usual.value, float(np.hypot(worth.error, usual.error))

    def pairs(self) -> Iterator[tuple[tuple[str, ...], float, float, float]]:
        together = (self._own.sign().T @ self._own.sign()).toarray()
        for x, y in itertools.combinations(range(len(self._ids)), 2):
            if together[x, y] < _FEWEST_ARMIES:
                continue
            copies, apart = np.minimum(self._copies(x), self._copies(y)), self._prices[[x, y]].sum()
            chosen = (copies > 0) & (copies[self._rival] == 0)
            if chosen.sum() >= _FEWEST_ARMIES:
                worth = self._worth(copies, apart, chosen)
                yield ("pair", self._ids[x], self._ids[y], ""), worth.value, apart, worth.error
