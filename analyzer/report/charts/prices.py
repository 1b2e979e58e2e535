"""The chart of printed and fair prices."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from analyzer.analysis.pricing.verdicts import BAND
from analyzer.analysis.rosters import is_crowded
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.report.charts.drawing import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    VERMILION,
    Names,
    Style,
    log_axis,
    new_figure,
    shortened,
)
from analyzer.results import figures
from analyzer.results.figures import general, points

# A verdict has a shape as well as a colour, for print and for colour-blind readers.
_VERDICTS = {
    "underpriced": (BLUE, ">"),
    "overpriced": (VERMILION, "<"),
    "fair": (GREEN, "o"),
    "unclear": (GREY, "D"),
    "unpriced": (ORANGE, "s"),
}
_AT_EACH_END = 25  # of a price list that is too long to draw


def extremes(game: Game, table: pd.DataFrame, by: pd.Series) -> pd.DataFrame:
    """The rows to draw: all, or in a crowded game only the lowest and highest in `by`."""
    if not is_crowded(game):
        return table
    order = by.dropna().sort_values().index
    return table.loc[order[:_AT_EACH_END].union(order[-_AT_EACH_END:])]


def price_chart(prices: pd.DataFrame, names: Names, subtitle: str) -> Figure:
    table = prices.dropna(subset="low").assign(ratio=lambda t: t.fair / t.points)
    table["beyond"] = table.verdict == "beyond"
    table = table.sort_values(["beyond", "ratio", "fair"], na_position="first", ignore_index=True)
    figure = new_figure(10, 2 + 0.3 * len(table))
    axes = figure.subplots()
    rows = table.index
    band: Style = {"color": "#DDDDDD", "height": 0.62, "label": _("printed ±{band:.0%}", band=BAND)}
    priced = table.dropna(subset="points")
    if len(priced):
        axes.barh(priced.index, 2 * BAND * priced.points, left=(1 - BAND) * priced.points, **band)
        axes.plot(
            priced.points, priced.index, "|", color="black", markersize=11, label=_("printed")
        )
    if table.range_low.notna().any():
        wide: Style = {"linewidth": 6, "alpha": 0.3, "label": _("other tables and play")}
        axes.hlines(rows, table.range_low, table.range_high, PURPLE, **wide)
    for verdict, (colour, marker) in _VERDICTS.items():
        part = table[table.verdict == verdict]
        if len(part):
            axes.hlines(part.index, part.points, part.fair, colour, linewidth=1, alpha=0.45)
            margins = np.nan_to_num([part.fair - part.low, part.high - part.fair])
            style: Style = {
                "color": colour,
                "capsize": 4,
                "markersize": 5,
            }
            style["label"] = figures.verdict(verdict)
            axes.errorbar(part.fair, part.index, xerr=margins, fmt=marker, **style)
    floors = table[table.beyond & (table.low > 0)]
    if len(floors):  # an arrow from the floor, with no end
        axes.hlines(floors.index, floors.points, floors.low, PURPLE, linewidth=1, alpha=0.45)
        arrow: Style = {"color": PURPLE, "fmt": "|", "label": _("beyond measuring")}
        axes.errorbar(floors.low, floors.index, xerr=0.2 * floors.low, xlolims=True, **arrow)
    log_axis(axes, general, (1, 2, 5))
    axes.set_xlim(*_axis_limits(table, floors))
    axes.set_yticks(rows, [shortened(names[roster]) for roster in table.roster])
    axes.set_ylim(-0.7, len(table) - 0.3)
    _write_prices_at_right(axes, table)
    axes.set_xlabel(
        _("points, on a log scale; bars are 95% intervals\n{setting}", setting=subtitle)
    )
    axes.set_title(_("Printed price against fair price") if len(priced) else _("Fair prices"))
    figure.legend(loc="outside lower center", ncols=4, columnspacing=1.2, handletextpad=0.4)
    return figure


def _axis_limits(table: pd.DataFrame, floors: pd.DataFrame) -> tuple[float, float]:
    """The ends of a log axis that has room for all that is drawn."""
    drawn = np.concatenate([table.points, table.fair, table.high, 1.1 * floors.low])
    drawn = np.append(drawn, table.filter(like="range_"))
    positive = drawn[drawn > 0]
    if not len(positive):
        positive = np.ones(1)
    return positive.min() / 1.4, positive.max() * 1.3


def _write_prices_at_right(axes: Any, table: pd.DataFrame) -> None:
    """Label each row with its printed price and its fair one."""
    labels = []
    for row in table.itertuples():
        printed = "–" if np.isnan(row.points) else general(row.points)
        worth = f"≥{points(row.low)}" if row.beyond else points(row.fair)
        labels.append(f"{printed} → {worth}")
    right = axes.secondary_yaxis("right")
    right.set_yticks(table.index, labels)
    right.tick_params(length=0)
    right.spines["right"].set_visible(False)
