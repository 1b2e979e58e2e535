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
    shortened,
    tick_labels,
)
from analyzer.results import kinds
from analyzer.results.figures import axis_percent, general, odds
from analyzer.results.result import Result

_TAIL = 1e-4  # a chart stops where the rest is rarer than this
_MOST_MARKED = 80  # outcomes; more are drawn as a line alone


def dice_chart(result: Result) -> Figure:
    table = result.table
    run = result.run
    if result.kind is kinds.DICE_COMPARED:
        cases = [(text, table[table.expression == text]) for text in run["dice"]]
        means = run["mean"]
    else:
        cases = [(run["dice"], table)]
        means = [run["mean"]]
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
    table = result.table
    figure = new_figure(9.5, 4.4)
    panels = figure.subplots(1, 2, sharey=True)
    labels = {"damage": _("HP lost"), "kills": _("models killed")}
    for axes, (measure, label) in zip(panels, labels.items(), strict=True):
        rows = _likely(table[table.measure == measure])
        width = 0.8 * min(np.diff(rows.outcome), default=1)
        axes.bar(rows.outcome, rows.exact.fillna(rows.probability), width, color=BLUE)
        axes.plot(rows.outcome, rows.at_least, "k.-", linewidth=1, drawstyle="steps-pre")
        mean = _exact_or_rolled(result, measure)
        axes.set_xlabel(_("{case}: mean {mean:.2f}", case=label, mean=mean))
        _label_chances(axes, "")
    panels[0].set_ylabel(_("bars: exactly this; line: this or more"))
    wiped = _exact_or_rolled(result, "wipe_out")
    figure.suptitle(shortened(title, 80), x=0.01, ha="left", size=13, weight="bold")
    words = _("The chance to wipe the target out is {chance}.", chance=odds(wiped))
    figure.supxlabel(f"{words}\n{_source(result)}", size=9)
    return figure


def _exact_or_rolled(attack: Result, name: str) -> Any:
    exact = attack.run[f"{name}_exact"]
    return attack.run[name] if exact is None else exact


def summary_chart(table: pd.DataFrame, names: Names, unit: str) -> Figure:
    table = table.sort_values("effective", ignore_index=True)
    figure = new_figure(10, 1.9 + 0.28 * len(table))
    scales = [(1, _("the whole roster"))]
    if table.points.notna().any():
        scales.append((100 / table.points, _("for 100 points")))
    panels = figure.subplots(1, len(scales), sharey=True, squeeze=False)[0]
    for axes, (scale, label) in zip(panels, scales, strict=True):
        dealt_label = lost_label = ""
        if axes is panels[0]:  # the legend names each kind of bar only once
            dealt_label = _("with overkill")
            lost_label = _("really lost")
        axes.barh(table.index, table["mean"] * scale, color="#C9DFEC", label=dealt_label)
        margins = [table.effective - table.effective_low, table.effective_high - table.effective]
        style: Style = {"color": BLUE, "height": 0.5, "label": lost_label}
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
    """The rows without their far tails."""
    at_most = rows.exact.fillna(rows.probability).cumsum()
    return rows[(rows.at_least >= _TAIL) & (at_most >= _TAIL)].astype({"outcome": float})


def _label_chances(axes: Any, label: str) -> None:
    axes.set_ylabel(label)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(tick_labels(axis_percent))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(axis="y")


def _source(result: Result) -> str:
    """A caption that says whether the chances are exact or rolled."""
    if result.table.exact.notna().all():
        return _("the chances are exact")
    return _(
        "where the exact chances are not known, {trials:,} rolls give them within ±{margin:.2g}%",
        trials=result.run["trials"],
        margin=100 / result.run["trials"] ** 0.5,
    )
