"""The price chart as rows of a page, which fit any width. The report and the studio share it."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analyzer.analysis.pricing.verdicts import BAND

_NARROWEST, _WIDEST = 1.5, 4  # the axis reaches this many times the printed price, each way


@dataclass(frozen=True)
class Bar:
    """Places along the axis, in per cent."""

    fair: float
    low: float
    high: float
    range_low: float
    range_high: float


@dataclass(frozen=True)
class Bars:
    of: dict[str, Bar]  # each roster that has a price, or a floor
    band: float  # half the width of what counts as fair
    reach: float  # the axis runs from the printed price divided by this, to it multiplied by this


def price_bars(prices: pd.DataFrame) -> Bars:
    """Place each roster on a log axis around its printed price, or else its fair one."""
    table = prices.dropna(subset="low").reindex(columns=["roster", "points", *Bar.__annotations__])
    table["fair"] = table.fair.fillna(table.low)
    ratios = table[list(Bar.__annotations__)].div(table.points.fillna(table.fair), axis=0)
    logs = np.log(ratios.clip(1e-9).astype(float))
    farthest = math.exp(np.nan_to_num(logs[["low", "high"]].abs().max(axis=None)))
    reach = math.ceil(2 * min(farthest, _WIDEST)) / 2  # rounded up to a half
    reach = min(max(reach, _NARROWEST), _WIDEST)
    places = (50 + 50 * logs / math.log(reach)).clip(0, 100).fillna({"high": 100}).round(1)
    bars = {
        roster: Bar(*row)
        for roster, row in zip(table.roster, places.to_numpy().tolist(), strict=True)
    }
    return Bars(bars, round(50 * math.log(1 + BAND) / math.log(reach), 1), reach)
