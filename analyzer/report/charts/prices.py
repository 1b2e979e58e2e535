"""The charts. Each takes a table and returns a figure; call them inside `house_style()`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import Normalize, PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from analyzer import language
from analyzer.analysis.battles.winrates import UNEQUAL
from analyzer.analysis.pricing.verdicts import BAND
from analyzer.language import _, term
from analyzer.report.charts.drawing import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    VERMILION,
    new_figure,
    shortened,
    tick_labels,
)
from analyzer.report.text.tables import figure_text, percent, points

Names = Mapping[str, str]
Style = dict[str, Any]

# A verdict has a shape as well as a colour, for print and for colour-blind readers.
_VERDICTS = {
    "underpriced": (BLUE, ">"),
    "overpriced": (VERMILION, "<"),
    "fair": (GREEN, "o"),
    "unclear": (GREY, "D"),
    "unpriced": (ORANGE, "s"),
}
_MOST_CELLS_LABELLED = 1600
_SCORES = Normalize(-8, 108)


def log_axis(axes: Any, label: Any, steps: tuple[float, ...], which: str = "x") -> None:
    for name in which:
        axes.set(**{f"{name}scale": "log"})
        axis = getattr(axes, f"{name}axis")
        axis.set_major_locator(LogLocator(subs=steps, numticks=30))
        axis.set_major_formatter(tick_labels(label))
        axis.set_minor_formatter(NullFormatter())
        axes.grid(axis=name)


def price_chart(prices: pd.DataFrame, names: Names, subtitle: str) -> Figure:
    table = prices.dropna(subset="low").assign(ratio=lambda t: t.fair / t.points)
    table["beyond"] = table.verdict == "beyond"
    table = table.sort_values(["beyond", "ratio", "fair"], na_position="first", ignore_index=True)
    figure = new_figure(10, 2 + 0.3 * len(table))
    axes, rows = figure.subplots(), table.index
    band: Style = {"color": "#DDDDDD", "height": 0.62, "label": _("printed ±{band:.0%}", band=BAND)}
    priced = table.dropna(subset="points")
    if len(priced):
        axes.barh(priced.index, 2 * BAND * priced.points, left=(1 - BAND) * priced.points, **band)
        axes.plot(
            priced.points, priced.index, "|", color="black", markersize=11, label=_("printed")
        )
    if "range_low" in table and table.range_low.notna().any():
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
            style["label"] = term("verdict", verdict)
            axes.errorbar(part.fair, part.index, xerr=margins, fmt=marker, **style)
    floors = table[table.beyond & (table.low > 0)]
    if len(floors):  # an arrow from the floor, with no end
        axes.hlines(floors.index, floors.points, floors.low, PURPLE, linewidth=1, alpha=0.45)
        arrow: Style = {"color": PURPLE, "fmt": "|", "label": _("beyond measuring")}
        axes.errorbar(floors.low, floors.index, xerr=0.2 * floors.low, xlolims=True, **arrow)
    log_axis(axes, figure_text, (1, 2, 5))
    ends = np.concatenate([table.points, table.fair, table.high, 1.1 * floors.low])
    ends = np.append(ends, table.filter(like="range_"))
    ends = ends[ends > 0] if (ends > 0).any() else np.ones(1)
    axes.set_xlim(ends.min() / 1.4, ends.max() * 1.3)
    axes.set_yticks(rows, [shortened(names[roster]) for roster in table.roster])
    axes.set_ylim(-0.7, len(table) - 0.3)
    moves = axes.secondary_yaxis("right")
    printed = ["–" if np.isnan(p) else figure_text(p) for p in table.points]
    worth = [f"≥{points(r.low)}" if r.beyond else points(r.fair) for r in table.itertuples()]
    moves.set_yticks(rows, [f"{p} → {w}" for p, w in zip(printed, worth, strict=True)])
    moves.tick_params(length=0)
    moves.spines["right"].set_visible(False)
    axes.set_xlabel(
        _("points, on a log scale; bars are 95% intervals\n{setting}", setting=subtitle)
    )
    axes.set_title(_("Printed price against fair price") if len(priced) else _("Fair prices"))
    figure.legend(loc="outside lower center", ncols=4, columnspacing=1.2, handletextpad=0.4)
    return figure


def heatmap(
    grid: pd.DataFrame,
    norm: Normalize,
    colours: str,
    label: Any,
    cell: tuple[float, float],
    slanted: bool,
) -> tuple[Figure, Any]:
    rows, columns = grid.shape
    figure = new_figure(
        max(3.4 + cell[0] * columns, 8.5), (3.2 if slanted else 1.6) + cell[1] * rows
    )
    axes, values, palette = figure.subplots(), grid.to_numpy(float), colormaps[colours]
    axes.imshow(values, cmap=palette, norm=norm, aspect="auto", interpolation="none")
    size = min(9.0, 2300 / max(rows, columns) / 2.4)
    slant: Style = {"rotation": 50, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    axes.set_xticks(range(columns), [shortened(str(c)) for c in grid.columns], size=size, **slant)
    axes.set_yticks(range(rows), [shortened(str(name)) for name in grid.index], size=size)
    axes.xaxis.label.set_wrap(True)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    dark = palette(norm(np.nan_to_num(values)))[..., :3] @ (0.3, 0.59, 0.11) < 0.5
    if values.size <= _MOST_CELLS_LABELLED:
        for row, column in np.argwhere(~np.isnan(values)):
            ink = "white" if dark[row, column] else "black"
            text = label(values[row, column])
            axes.text(
                column, row, text, ha="center", va="center", size=7.5, color=ink, in_layout=False
            )
    return figure, axes


def by_strength(winrates: pd.DataFrame) -> tuple[list[str], list[str]]:
    """The rows and the columns of a grid, the strongest first."""
    rows = list(winrates.groupby("a").score.mean().sort_values(ascending=False).index)
    columns = list(winrates.groupby("b").score.mean().sort_values().index)
    return rows, rows if len(rows) == len(columns) else columns


def unequal(winrates: pd.DataFrame) -> pd.Series:
    """The pairs whose points could not be made equal."""
    return winrates.note.str.contains(_(UNEQUAL), regex=False)


def score_grid(winrates: pd.DataFrame, names: Names) -> pd.DataFrame:
    """A roster against itself is left blank, as is a pair whose points could not be made equal."""
    scores = winrates.score.mask(unequal(winrates) | (winrates.a == winrates.b))
    grid = winrates.assign(score=scores).pivot(index="a", columns="b", values="score")
    return grid.loc[by_strength(winrates)].rename(index=names, columns=names)


def score_colours(scores: pd.Series) -> Any:
    return colormaps["RdBu"](_SCORES(scores.to_numpy() * 100))


def winrate_chart(winrates: pd.DataFrame, names: Names, title: str, subtitle: str) -> Figure:
    grid = score_grid(winrates, names) * 100

    def label(score: float) -> str:
        return percent(score / 100, winrates.battles.min(), digits=0).removesuffix("%")

    figure, axes = heatmap(grid, _SCORES, "RdBu", label, (0.3, 0.29), slanted=True)
    axes.set_title(title)
    margin = (winrates.high - winrates.low).max() * 50
    axes.set_xlabel(
        _(
            "the row's score against the column, %: blue wins, red loses; strongest first\n"
            "each is within ±{margin:.0f} (95%); {setting}",
            margin=margin,
            setting=subtitle,
        )
    )
    return figure


def damage_chart(grid: pd.DataFrame, margin: float, title: str, axis: str) -> Figure:
    """Rows are attackers. A blank cell is out of reach."""
    slanted = max(len(str(column)) for column in grid.columns) > 4
    most = np.nanmax(grid.to_numpy(float), initial=0)
    norm, small = PowerNorm(0.6, 0, most or 1), most < 10

    def label(damage: float) -> str:
        if 0 < damage < 0.995 and small:
            return language.figure(damage, ".2f").replace("0.", ".")
        return language.figure(damage, ".1f" if 0 < damage < 9.95 else ".0f")

    figure, axes = heatmap(grid, norm, "YlGnBu", label, (0.3 if slanted else 0.42, 0.29), slanted)
    axes.set_title(title)
    axes.set_xlabel(
        _("{axis}\neach figure is within ±{margin:.2g} (95%)", axis=axis, margin=max(margin, 0.01))
    )
    return figure
