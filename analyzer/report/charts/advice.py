"""The charts of the audit, the limits of the verdicts, and measured worth."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from analyzer.analysis.pricing.verdicts import BAND
from analyzer.analysis.proof.factors import READING, factor_words
from analyzer.games.probes import Probe
from analyzer.language import _, term
from analyzer.report.charts.drawing import (
    BLUE,
    COLOURS,
    GREY,
    VERMILION,
    Names,
    Style,
    log_axis,
    new_figure,
    shortened,
    tick_labels,
)
from analyzer.report.charts.grids import heatmap
from analyzer.results.figures import general, points, points_margin


def _margins(table: pd.DataFrame, value: str, low: str = "low", high: str = "high") -> Any:
    """How far each interval reaches below and above its value, for error bars."""
    return np.nan_to_num([table[value] - table[low], table[high] - table[value]]).clip(0)


def _name_rows(axes: Any, labels: Sequence[str], width: int = 30) -> None:
    axes.set_yticks(range(len(labels)), [shortened(label, width) for label in labels])
    axes.set_ylim(-0.7, len(labels) - 0.3)
    axes.grid(axis="both")


def audit_chart(audit: pd.DataFrame, names: Names, subtitle: str) -> Figure:
    order = list(audit[audit.prices == audit.prices.iloc[0]].sort_values("score").roster)
    figure = new_figure(10, 2.3 + 0.28 * len(order))
    mixed, halves = figure.subplots(1, 2, sharey=True)
    for axes, columns, label in (
        (mixed, ("score", "low", "high"), _("the score of mixed armies that hold it")),
        (
            halves,
            ("half", "half_low", "half_high"),
            _("the score of armies that are about half this roster"),
        ),
    ):
        axes.axvline(0.5, color="black", linewidth=0.8)
        for prices, rows in audit.groupby("prices", sort=False):
            style: Style = {"markersize": 4, "capsize": 2, "label": None}
            if prices == "fair":
                style |= {"color": BLUE, "fmt": "o"}
                offset = -0.12
            else:
                style |= {"color": VERMILION, "fmt": "s"}
                offset = 0.12
            if axes is mixed:  # the legend names each price list only once
                style["label"] = _("at {prices} prices", prices=term("at prices", prices))
            at = rows.roster.map(order.index) + offset
            axes.errorbar(rows[columns[0]], at, xerr=_margins(rows, *columns), **style)
        axes.set(xlim=(0, 1), xlabel=label)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        _name_rows(axes, [names[roster] for roster in order])
    mixed.set_title(_("The audit: equal points, fresh armies"))
    figure.legend(
        loc="outside lower center",
        ncols=2,
        title=_("bars are 95% intervals; {setting}", setting=subtitle),
    )
    return figure


def conditions_chart(rosters: pd.DataFrame, conditions: pd.DataFrame, names: Names) -> Figure:
    """Draw each roster's fair price under each condition, as a ratio to its printed price."""
    rosters = rosters.dropna(subset="fair")  # one that is beyond measuring has no place on a scale
    conditions = conditions[conditions.roster.isin(rosters.roster)]
    table = rosters.assign(mark=rosters.points.fillna(rosters.fair))
    table = table.iloc[np.argsort((table.fair / table.mark).to_numpy(), kind="stable")]
    marks = table.set_index("roster").mark  # the price that each roster is measured against
    order = list(table.roster)
    figure = new_figure(10, 2.4 + 0.3 * len(table))
    axes = figure.subplots()
    rows = np.arange(len(table))
    axes.axvspan(1 - BAND, 1 + BAND, color="#DDDDDD", label=f"±{BAND:.0%}")
    least = max(min((table.fair / table.mark).min(), 1) / 3, 0.02)
    highest = conditions.groupby("roster").low.max()
    table["high"] = table.high.fillna(table.roster.map(highest))  # as far as its floor
    low, high = ((table[end] / table.mark).clip(lower=least) for end in ("low", "high"))
    axes.hlines(rows, low, high, GREY, linewidth=1, label=_("all their 95% intervals"))
    axes.plot(table.fair / table.mark, rows, "k|", markersize=12, mew=2, label=_("this scenario"))
    kinds = conditions.apply(_legend_label, axis=1)
    for n, (kind, part) in enumerate(conditions.groupby(kinds, sort=False)):
        ratios = (part.fair.fillna(part.low) / part.roster.map(marks)).clip(lower=least)
        style: Style = {"color": COLOURS[n % len(COLOURS)], "markersize": 5, "mfc": "none"}
        axes.plot(ratios, part.roster.map(order.index), "os^Dvx+"[n % 7], label=kind, **style)
    log_axis(axes, lambda ratio: "×" + general(ratio), (1, 2, 5))
    _name_rows(axes, [names[roster] for roster in order])
    if rosters.points.notna().any():
        axes.set_xlabel(_("fair price ÷ printed price, on a log scale"))
    else:
        axes.set_xlabel(_("fair price ÷ fair price in this scenario, on a log scale"))
    axes.set_title(_("How far each verdict holds"))
    figure.legend(loc="outside lower center", ncols=5)
    return figure


def _legend_label(row: Any) -> str:
    """A condition's entry in the legend. Each terrain has its own, and all readings share one."""
    if row.factor.startswith(READING):
        return _("a reading")
    if row.factor == "terrain":
        return term("scenario", row.condition)
    return factor_words(row.factor)


def formula_chart(table: pd.DataFrame) -> Figure:
    figure = new_figure(7, 6)
    axes = figure.subplots()
    ends = (table.fair.min() / 1.5, table.fair.max() * 1.5)
    axes.plot(ends, ends, color=GREY, linewidth=0.8)
    for column, style in (
        ("own_formula", {"fmt": "s", "color": VERMILION, "label": _("the game's own, rescaled")}),
        ("left_out", {"fmt": "o", "color": BLUE, "label": _("fitted without that roster")}),
    ):
        if table[column].notna().any():
            more: Style = {"markersize": 4, "xerr": _margins(table, "fair"), **style}
            axes.errorbar(table.fair, table[column].clip(lower=ends[0]), **more)
    log_axis(axes, general, (1, 2, 5), "xy")
    axes.set(xlabel=_("fair price, with its 95% interval"), ylabel=_("price by formula"))
    axes.set_title(_("A formula against the fair price"))
    figure.legend(loc="outside lower center", ncols=2)
    return figure


def extras_chart(table: pd.DataFrame, subtitle: str) -> Figure:
    table = table.sort_values("worth", ignore_index=True)
    figure = new_figure(10, 2 + 0.28 * len(table))
    axes = figure.subplots()
    axes.axvline(0, color="black", linewidth=0.8)
    axes.xaxis.set_major_formatter(tick_labels(lambda x: general(x).replace("-", "−")))
    if table.points.notna().any():
        axes.plot(
            table.points, table.index, "s", color=VERMILION, mfc="none", label=_("listed cost")
        )
    style: Style = {"color": BLUE, "capsize": 3, "markersize": 4, "label": _("measured")}
    axes.errorbar(table.worth, table.index, xerr=_margins(table, "worth"), fmt="o", **style)
    _name_rows(axes, list(table.what + table.assumed.map({True: " *", False: ""})), 50)
    if table.assumed.any():
        caption = _(
            "worth; bars are 95% intervals\n* rests on an assumed rule or a placeholder; {setting}",
            setting=subtitle,
        )
    else:
        caption = _("worth; bars are 95% intervals\n{setting}", setting=subtitle)
    axes.set_xlabel(caption)
    axes.xaxis.label.set_wrap(True)
    axes.set_title(_("What each thing is worth"))
    figure.legend(loc="outside lower center", ncols=2)
    return figure


def profiles_chart(table: pd.DataFrame, probes: Sequence[Probe], subtitle: str) -> Figure:
    """Fair against listed price, over a grid of plain profiles."""
    cells = {probe.id: probe.cell for probe in probes if probe.cell}
    table = table[table.id.isin(cells)].assign(
        row=lambda t: [cells[i][0] for i in t.id],
        column=lambda t: [cells[i][1] for i in t.id],
        ratio=lambda t: np.log2(t.worth / t.points),
    )
    grid = table.pivot(index="row", columns="column", values="ratio")
    grid = grid.loc[table.row.unique(), table.column.unique()]
    figure, axes = heatmap(
        grid, Normalize(-2.6, 2.6), "RdBu", lambda _ratio: "", (1.0, 0.85), False
    )
    for cell in table.dropna(subset="worth").itertuples():
        words = (
            f"{general(cell.points)} → {points(cell.worth)}\n{points_margin(cell.worth, cell.high)}"
        )
        at = grid.columns.get_loc(cell.column), grid.index.get_loc(cell.row)
        ink = "white" if abs(cell.ratio) > 1.6 else "black"
        axes.text(*at, words, ha="center", va="center", size=9, color=ink, in_layout=False)
    axes.set_title(_("Formula price → fair price, for plain profiles"))
    axes.set_xlabel(
        _("blue is worth more than it costs, and red less; ± is 95%\n{setting}", setting=subtitle)
    )
    return figure
