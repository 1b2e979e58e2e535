"""From fair prices to a table of verdicts, with what a reader should know of each."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.settings import Run
from analyzer.games.game import Game, Numbers, RosterInfo
from analyzer.language import _, later

BAND = 0.10  # a price within this of the printed one is fair
CHEAPEST = 0.002  # of the median price: a useless roster's would fall for ever
TOO_SMALL = later("too small to tell")
SETS_SCALE = later("it sets the scale, so its price is a choice and not a measurement")


def verdict(points: float | None, low: float, high: float, band: float = BAND) -> str:
    if points is None or math.isnan(points):
        return "unpriced"
    cheapest, dearest = points * (1 - band), points * (1 + band)
    if low > dearest:
        return "underpriced"
    if high < cheapest:
        return "overpriced"
    return "fair" if cheapest <= low and high <= dearest else "unclear"


def price_table(
    game: Game, run: Run, fair: Mapping[str, float], resampled: Mapping[str, Numbers], note: str
) -> pd.DataFrame:
    rows, usual = [], float(np.median(list(fair.values()) or [np.nan]))
    for roster in game.rosters.values():
        parts = roster.parts or {roster.id: 1}
        price = low = high = np.nan
        if parts.keys() <= fair.keys():
            price = sum(count * fair[part] for part, count in parts.items())
            sums = sum(count * resampled[part] for part, count in parts.items())
            low, high = np.quantile(sums, (0.025, 0.975))
            low, high = min(low, price), max(high, price)
        notes = [*_notes(game, roster, low, high, usual), note] if roster.rated else roster.notes
        rows.append(
            {"roster": roster.id, "points": roster.points or np.nan}
            | {"fair": price, "low": low, "high": high}
            | {"verdict": verdict(roster.points, low, high) if roster.rated else "not-rated"}
            | {"scenario": game.scenario, "tactics": run.tactics[0]}
            | {"note": "; ".join(filter(None, notes))}
        )
    return pd.DataFrame(rows)


def _notes(game: Game, roster: RosterInfo, low: float, high: float, usual: float) -> Iterator[str]:
    yield roster.warning
    if roster.parts:
        yield _("the sum of its parts")
    if high - low <= 1e-6 * high:
        yield _(SETS_SCALE)
    if low <= 1.5 * CHEAPEST * usual:
        yield _("it adds nothing to an army that could be measured")
        if roster.id == game.ruleset.anchor:
            yield _("with this anchor the other prices mean little; choose another")


def suggested(row: Any) -> float:
    """Keep a price that is not shown to be wrong; round the rest to something printable."""
    near = row.verdict == "unclear" and abs(row.fair / row.points - 1) <= BAND
    if row.verdict == "fair" or near or math.isnan(row.fair):
        return float(row.points)
    return rounded(row.fair)


def rounded(price: float) -> float:
    digits = math.floor(math.log10(price))
    step = 5 * 10 ** (digits - 2) if digits >= 2 else 1 if price >= 3 else 10.0 ** (digits - 1)
    return float(round(round(price / step) * step, 6))
