"""Prices on the scale of one extra whose cost the rule text prints."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analyzer.analysis.advice.probes import Scales, chosen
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


def yardstick(probes: Probes, name: str) -> Probe:
    """A thing is measured in the game that it is meant for, if the ruleset names one."""
    found = chosen(probes, [name])
    probe = next((probe for probe in found if probe.setting), found[0])
    if not probe.printed or probe.printed < 0:
        raise InputError(f"{name} has no printed cost above 0, so it cannot set the scale")
    return probe


def rescaling(pricing: Pricing, probes: Probes, probe: Probe) -> Rescaling:
    found = Scales(pricing.needed(), probes).weigh(probe, PLANNED, _PRECISION)
    worth, margin = found.value / probe.per, Z * found.error / probe.per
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
    """Every price is replaced, since those that were printed are on another scale."""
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
