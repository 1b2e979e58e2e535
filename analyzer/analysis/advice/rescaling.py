"""Prices on the scale of one extra whose cost the rule text prints."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analyzer.analysis.advice.probes import ProbeMeasurer, chosen
from analyzer.analysis.intervals import Z
from analyzer.analysis.pricing.comparison import PLANNED
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.pricing.verdicts import rounded, verdict
from analyzer.errors import InputError
from analyzer.games.game import Game, Probes
from analyzer.games.probes import Probe
from analyzer.language import _

_PRECISION = 0.1


@dataclass(frozen=True)
class Rescaling:
    factor: float
    margin: float  # of its logarithm, at 95%
    note: str


def scale_probe(probes: Probes, name: str) -> Probe:
    """The probe of the extra that is to set the scale, in its own setting if it has one."""
    named = chosen(probes, [name])
    in_own_setting = [probe for probe in named if probe.setting]
    probe = (in_own_setting or named)[0]
    if not probe.printed or probe.printed < 0:
        raise InputError(f"{name} has no printed cost above 0, so it cannot set the scale")
    return probe


def rescaling(pricing: Pricing, probes: Probes, probe: Probe) -> Rescaling:
    """The factor on all prices that makes this probe worth its printed cost."""
    difference = ProbeMeasurer(pricing.require_prices(), probes).weigh(probe, PLANNED, _PRECISION)
    worth = difference.value / probe.per
    margin = Z * difference.error / probe.per
    if not worth > 2 * margin:
        raise InputError(
            f"{probe.label} is worth {worth:.2g} ± {margin:.2g} here, which is too unsure to set "
            "the scale; try --effort thorough"
        )
    note = _(
        "The scale is that on which this is worth its printed {points:g}: {what}. The whole list "
        "may be ±{share:.0%} off, which low and high include.",
        points=probe.printed,
        what=probe.label,
        share=margin / worth,
    )
    return Rescaling((probe.printed or 0) / worth, margin / worth, note)


def rescaled(game: Game, table: pd.DataFrame, scale: Rescaling) -> pd.DataFrame:
    """The price table on the new scale. No printed price is kept, since those are on the old."""
    table = table.copy()
    table[["fair", "low", "high", "range_low", "range_high"]] *= scale.factor
    middle = table.fair.fillna(table.low)
    table["low"] = middle / np.exp(np.hypot(np.log(middle / table.low), scale.margin))
    table["high"] = middle * np.exp(np.hypot(np.log(table.high / middle), scale.margin))
    table["range_low"] = np.minimum(table.range_low, table.low)
    table["range_high"] = np.maximum(table.range_high, table.high)
    rated = table.verdict != "not-rated"
    rows = table[rated].itertuples()
    table.loc[rated, "verdict"] = [verdict(game.rosters[r.roster], r.low, r.high) for r in rows]
    table["suggested"] = table.fair.map(rounded, na_action="ignore")
    return table
