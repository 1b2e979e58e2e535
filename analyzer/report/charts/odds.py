"""The charts of dice, of a unit on a unit, and of damage at a glance."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analyzer.language import _
from analyzer.report.charts.drawing import (
    BLUE,
    COLOURS,
    MARKERS,
    Names,
    Style,
    new_figure,
    per_cent,
    shortened,
    tick_labels,
)
from analyzer.results import kinds
from analyzer.results.figures import general, odds
from analyzer.results.result import Result

_TAIL = 1e-4  # a chart stops where the rest is rarer than this
_MOST_MARKED = 80  # outcomes; more are drawn as a line alone


def dice_chart(result: Result) -> Figure:
    table, run = result.table, result.run
    if result.kind is kinds.DICE_COMPARED:
        cases = [(text, table[table.expression == text]) for text in run["dice"]]
        means = run["mean"]
    else:
        cases, means = [(run["dice"], table)], [run["mean"]]
    figure = new_figure(8.5, 6.2 + 0.2 * (len(cases) // 2))
    exactly, at_least = figure.subplots(2, sharex=True)
    for n, ((text, rows), mean) in enumerate(zip(cases, means, strict=True)):
        rows = _likely(rows)
        style: Style = {"color": COLOURS[n % len(COLOURS)], "linewidth": 1.2, "markersize": 4}
        style["linestyle"] = "-" if n < len(COLOURS) else "--"
        style["marker"] = MARKERS[n % len(MARKERS)] if len(rows) <= _MOST_MARKED else None
        label = _("{case}: mean {mean:.2f}", case=shortened(text, 40), mean=mean)
        exactly.plot(rows.outcome, rows.exact.fillna(rows.probability), label=label, **style)
        at_least.plot(rows.outcome, rows.at_least, drawstyle="steps-pre", **style)
    exactly.set_title(shortened(cases[0][0], 60) if len(cases) == 1 else _("Dice compared"))
    _label_chances(exactly, _("exactly this"))
    _label_chances(at_least, _("this or more"))
    at_least.set_xlabel(_("the result\n{source}", source=_source(result)))
    figure.legend(loc="outside lower center", ncols=2)
    return figure


def attack_chart(result: Result, title: str) -> Figure:
    table, run = result.table, result.run
    figure = new_figure(9.5, 4.4)
    panels = figure.subplots(1, 2, sharey=True)
    labels = {"damage": _("HP lost"), "kills": _("models killed")}
    for axes, (measure, label) in zip(panels, labels.items(), strict=True):
        rows = _likely(table[table.measure == measure])
        width = 0.8 * min(np.diff(rows.outcome), default=1)
        axes.bar(rows.outcome, rows.exact.fillna(rows.probability), width, color=BLUE)
        axes.plot(rows.outcome, rows.at_least, "k.-", linewidth=1, drawstyle="steps-pre")
        mean = run[measure] if run[f"{measure}_exact"] is None else run[f"{measure}_exact"]
        axes.set_xlabel(_("{case}: mean {mean:.2f}", case=label, mean=mean))
        _label_chances(axes, "")
    panels[0].set_ylabel(_("bars: exactly this; line: this or more"))
    wiped = run["wipe_out"] if run["wipe_out_exact"] is None else run["wipe_out_exact"]
    figure.suptitle(shortened(title, 80), x=0.01, ha="left", size=13, weight="bold")
    words = _("The chance to wipe the target out is {chance}.", chance=odds(wiped))
    figure.supxlabel(f"{words}\n{_source(result)}", size=9)
    return figure


def summary_chart(table: pd.DataFrame, names: Names, unit: str) -> Figure:
    table = table.sort_values("effective", ignore_index=True)
    figure = new_figure(10, 1.9 + 0.28 * len(table))
    has_prices = table.points.notna().any()
    panels = figure.subplots(1, 1 + has_prices, sharey=True, squeeze=False)[0]
    kinds = [(1, _("the whole roster")), (100 / table.points, _("for 100 points"))]
    for axes, (scale, label) in zip(panels, kinds, strict=False):
        first = axes is panels[0]
        axes.barh(
            table.index, table["mean"] * scale, color="#C9DFEC", label=_("with overkill") * first
        )
        margins = [table.effective - table.effective_low, table.effective_high - table.effective]
        style: Style = {"color": BLUE, "height": 0.5, "label": _("really lost") * first}
        errors = np.nan_to_num([(margin * scale).clip(lower=0) for margin in margins])
        axes.barh(table.index, table.effective * scale, xerr=errors, **style)
        axes.xaxis.set_major_formatter(tick_labels(general))
        axes.set_xlabel(label)
        axes.grid(axis="x")
    panels[0].set_yticks(table.index, [shortened(names[roster]) for roster in table.roster])
    panels[0].set_ylim(-0.7, len(table) - 0.3)
    panels[0].set_title(_("{unit}, on the average target", unit=unit))
    figure.legend(loc="outside lower center", ncols=2, title=_("black lines are 95% intervals"))
    return figure


def _likely(rows: pd.DataFrame) -> pd.DataFrame:
    at_most = rows.exact.fillna(rows.probability).cumsum()
    return rows[(rows.at_least >= _TAIL) & (at_most >= _TAIL)].astype({"outcome": float})


def _label_chances(axes: Any, label: str) -> None:
    axes.set_ylabel(label)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(tick_labels(per_cent))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(axis="y")


def _source(result: Result) -> str:
    if result.table.exact.notna().all():
        return _("the chances are exact")
    return _(
        "where the exact chances are not known, {trials:,} rolls give them within ±{margin:.2g}%",
        trials=result.run["trials"],
        margin=100 / result.run["trials"] ** 0.5,
    )
