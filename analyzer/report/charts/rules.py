"""The charts of single rules. Call `exhibit_chart` inside `house_style()`."""

import math
import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from analyzer.analysis.odds.rules import HeatMapLegend
from analyzer.games.exhibits import AnyExhibit, Axis, Grid, HeatMap, Sweep
from analyzer.language import _, term
from analyzer.report.charts.drawing import (
    BLUE,
    COLOURS,
    GREEN,
    MARKERS,
    ORANGE,
    VERMILION,
    Style,
    brightness,
    house_style,
    new_figure,
    rendered,
    shortened,
    tick_labels,
)
from analyzer.report.text.keys import outcome_words
from analyzer.results.figures import axis_percent, bare_chance, general
from analyzer.results.result import Result

_WALL = "#4A4A4A"
_MOST_SQUARES_LABELLED = 60  # a side


def exhibit_chart(exhibit: AnyExhibit, result: Result) -> Figure:
    table = result.table
    if isinstance(exhibit, Sweep):
        return _sweep(exhibit, table)
    if isinstance(exhibit, Grid):
        return _grid(exhibit, table)
    if isinstance(exhibit, HeatMap):
        return _heat_map(exhibit.title, result)
    figure = _distributions(table) if exhibit.outcome is None else _chances(table)
    figure.axes[0].set_title(exhibit.title)
    figure.axes[0].set_xlabel(exhibit.axis)
    figure.legend(loc="outside lower center", ncols=4)
    return figure


def heat_map_picture(title: str, result: Result, kind: str) -> bytes:
    with house_style():
        return rendered(_heat_map(shortened(title, 80), result), kind)


def _margins(table: pd.DataFrame) -> Any:
    """How far each interval reaches below and above its chance, for error bars."""
    return np.maximum([table.probability - table.low, table.high - table.probability], 0)


def _chances(table: pd.DataFrame) -> Figure:
    """Draw one chance for each case, on a log scale."""
    table = table.iloc[::-1].reset_index(drop=True)
    figure = new_figure(8.5, 1.7 + 0.27 * len(table))
    axes = figure.subplots()
    axes.plot(table.exact, table.index, "o", color=BLUE, markersize=8, mfc="none", label=_("exact"))
    style: Style = {"color": VERMILION, "capsize": 3, "label": _("rolled, with its 95% interval")}
    axes.errorbar(table.probability, table.index, xerr=_margins(table), fmt=".", **style)
    axes.set_xscale("log")
    axes.xaxis.set_major_locator(LogLocator(numticks=30))
    axes.xaxis.set_major_formatter(tick_labels(axis_percent))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.grid(axis="x")
    chances = table.exact.fillna(table.high).clip(lower=1e-12)
    axes.set_xlim(chances.min() / 3, 1)
    axes.set_yticks(table.index, table.case)
    ratios = axes.secondary_yaxis("right")
    ratios.set_yticks(
        table.index, [_("1 in {n:,.0f}", n=1 / p) if p > 1e-12 else "" for p in table.exact]
    )
    ratios.tick_params(length=0)
    ratios.spines["right"].set_visible(False)
    return figure


def outcomes_chart(title: str, axis: str, table: pd.DataFrame) -> Figure:
    """One rule's outcomes, be they numbers or words."""
    if all(isinstance(outcome, int) for outcome in table.outcome):
        figure = _distributions(table.assign(case=title))
    else:
        figure = _chances(table.assign(case=table.outcome.map(outcome_words)))
    figure.axes[0].set(xlabel=axis)
    figure.axes[0].set_title(title)
    figure.legend(loc="outside lower center", ncols=2)
    return figure


def _distributions(table: pd.DataFrame) -> Figure:
    """Draw the chance of each number as bars, in a colour for each case."""
    figure = new_figure(8.5, 3.8)
    axes = figure.subplots()
    cases = list(table.groupby("case", sort=False))
    width = 0.8 / len(cases)
    for n, (case, part) in enumerate(cases):
        at = part.outcome.astype(float) + (n + 0.5) * width - 0.4
        mean = part.outcome @ part.exact.fillna(part.probability)
        label = _("{case}: mean {mean:.2f}", case=case, mean=mean)
        colour = (BLUE, ORANGE, GREEN, VERMILION)[n % 4]
        axes.bar(at, part.probability, width, yerr=_margins(part), color=colour, label=label)
        axes.plot(
            at, part.exact, "k.", markersize=3, label=None if n else _("exact (bars are rolled)")
        )
    axes.yaxis.set_major_formatter(tick_labels(axis_percent))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(axis="y")
    return figure


def _sweep(sweep: Sweep, table: pd.DataFrame) -> Figure:
    """Draw each outcome's chance as one parameter changes, in a panel for each case."""
    columns = min(len(sweep.panels), 3)
    rows = math.ceil(len(sweep.panels) / columns)
    outcomes = list(table.outcome.unique())
    figure = new_figure(max(3.3 * columns, 8.5), 1.3 + 3.1 * rows)
    panels = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    for axes, (case, cases) in zip(panels, table.groupby("case", sort=False), strict=False):
        for n, outcome in enumerate(outcomes):
            part = cases[cases.outcome == outcome]
            # Set a little apart, so that outcomes with the same odds do not hide each other.
            at = np.arange(len(part)) + 0.2 * ((n + 0.5) / len(outcomes) - 0.5)
            style: Style = {"color": COLOURS[n % len(COLOURS)], "markersize": 5}
            axes.plot(at, part.exact.fillna(part.probability), linewidth=1, **style)
            style |= {"fmt": MARKERS[n % len(MARKERS)], "label": outcome_words(outcome)}
            axes.errorbar(at, part.probability, yerr=_margins(part), **style)
        axes.set_xticks(range(len(sweep.over.values)), _ticks(sweep.over))
        axes.set_title(case, size=10, weight="normal")
        axes.set_xlabel(sweep.over.label)
        axes.yaxis.set_major_formatter(tick_labels(axis_percent))
        axes.grid(axis="y")
    for unused in panels[len(sweep.panels) :]:
        unused.set_visible(False)
    figure.suptitle(sweep.title, x=0.01, ha="left", size=13, weight="bold")
    caption = _(
        "Points are rolled; each is within ±{margin:.2g} points (95%).",
        margin=_widest_margin(table),
    )
    if table.exact.notna().all():
        caption = _("Lines join exact values.") + " " + caption
    figure.legend(
        *panels[0].get_legend_handles_labels(),
        loc="outside lower center",
        ncols=6 if max(len(outcome_words(outcome)) for outcome in outcomes) < 12 else 4,
        title=caption,
    )
    return figure


def _ticks(axis: Axis) -> list[str]:
    return [general(v) if isinstance(v, float) else term("value", v) for v in axis.values]


def _widest_margin(table: pd.DataFrame) -> Any:
    """The farthest that any interval reaches from its chance, in percentage points."""
    return 100 * _margins(table).max()


def _whole_percent(chance: Any) -> str:
    return bare_chance(chance.exact, chance.probability, chance.trials)


def _grid(grid: Grid, table: pd.DataFrame) -> Figure:
    """Draw one chance over two parameters."""
    rows, columns = len(grid.rows.values), len(grid.columns.values)
    figure = new_figure(max(2 + 0.6 * columns, 8.5), 1.7 + 0.36 * rows)
    axes = figure.subplots()
    values = table.probability.to_numpy().reshape(rows, columns)
    axes.imshow(values, cmap="Blues", vmin=0, vmax=1, aspect="auto", interpolation="none")
    for n, cell in enumerate(table.itertuples()):
        style: Style = {"color": "white" if cell.probability > 0.6 else "black", "size": 9}
        axes.text(
            n % columns, n // columns, _whole_percent(cell), ha="center", va="center", **style
        )
    axes.set_xticks(range(columns), _ticks(grid.columns))
    axes.set_yticks(range(rows), _ticks(grid.rows))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set_title(grid.title)
    axes.set_ylabel(grid.rows.label)
    axes.set_xlabel(
        _(
            "{axis}\nchance, %; each is within ±{margin:.2g} points (95%)",
            axis=grid.columns.label,
            margin=_widest_margin(table),
        )
    )
    return figure


def _heat_map(title: str, result: Result) -> Figure:
    """Draw a chance for each square of a map."""
    table = result.table
    legend: HeatMapLegend = result.attached["legend"]
    rows, columns = legend.shape
    values = np.full((rows, columns), np.nan)
    values[table.row - 1, table.column - 1] = table.probability
    lines = _lines_under(result, legend)
    square = min(0.42, max(10 / max(rows, columns), 0.28), 16 / max(rows, columns))
    figure = new_figure(max(0.8 + square * columns, 8.5), 0.9 + square * rows + 0.17 * len(lines))
    axes = figure.subplots()
    palette = colormaps["YlOrRd"].with_extremes(bad=_WALL, under="white")
    axes.imshow(values, cmap=palette, vmin=1e-15, vmax=1, interpolation="none")
    labelled = max(rows, columns) <= _MOST_SQUARES_LABELLED
    for cell in table.itertuples():
        is_dark = brightness(palette(max(cell.probability, 1e-15))) < 0.6
        style: Style = {
            "color": "white" if is_dark else "black",
            "ha": "center",
            "va": "center",
            "in_layout": False,
        }
        has_number = labelled and cell.exact != 0
        x, y = cell.column - 1, cell.row - 1
        if cell.mark:
            mark_y = y - 0.18 if has_number else y
            axes.text(x, mark_y, cell.mark, size=max(30 * square, 6), weight="bold", **style)
        if has_number and cell.mark:
            axes.text(x, y + 0.32, _whole_percent(cell), size=17 * square, **style)
        elif has_number:
            axes.text(x, y, _whole_percent(cell), size=21 * square, **style)
    for axis, count in ((axes.xaxis, columns), (axes.yaxis, rows)):
        ticks = [1, *range(5, count + 1, 5 if labelled else 20)]
        axis.set_ticks([tick - 1 for tick in ticks], map(str, ticks), size=8)
    axes.spines[:].set_visible(False)
    figure.suptitle(title, x=0.01, ha="left", size=13, weight="bold")
    figure.supxlabel("\n".join(lines), x=0.01, ha="left", size=9)
    return figure


def _lines_under(result: Result, legend: HeatMapLegend) -> list[str]:
    # Hard spaces keep each outcome on one line.
    outcomes = "; ".join(
        f"{outcome_words(name)} {_whole_percent(chance)}%".replace(" ", "\xa0")
        for name, chance in legend.outcomes.set_index("outcome").iterrows()
    )
    every = pd.concat([result.table, legend.outcomes])
    paragraphs = (
        _("Each square's {meaning}, %. {key}", meaning=legend.meaning, key=legend.key),
        _(
            "{outcomes}. Before rounding, each is within ±{margin:.2g} points (95%).",
            outcomes=outcomes,
            margin=_widest_margin(every),
        ),
        " ".join(result.notes),
    )
    return [line for p in paragraphs for line in textwrap.wrap(p, 110, break_on_hyphens=False)]
