"""The charts that are grids of coloured cells: win rates, and damage."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import Normalize, PowerNorm
from matplotlib.figure import Figure

from analyzer.analysis.battles.winrates import UNEQUAL
from analyzer.language import _
from analyzer.report.charts.drawing import (
    Names,
    Style,
    brightness,
    new_figure,
    shortened,
)
from analyzer.results.figures import bare_percent, cell_damage

_MOST_CELLS_LABELLED = 1600
_SCORES = Normalize(-8, 108)


def heatmap(
    grid: pd.DataFrame,
    norm: Normalize,
    colours: str,
    label: Any,
    cell: tuple[float, float],
    slanted: bool,
) -> tuple[Figure, Any]:
    """Draw a grid of coloured cells, and return its figure and axes.

    `label` writes a cell's value, `cell` is a cell's width and height in inches, and `slanted`
    tilts the names of the columns.
    """
    rows, columns = grid.shape
    cell_width, cell_height = cell
    room_for_labels = 3.2 if slanted else 1.6
    figure = new_figure(max(3.4 + cell_width * columns, 8.5), room_for_labels + cell_height * rows)
    axes = figure.subplots()
    values = grid.to_numpy(float)
    palette = colormaps[colours]
    axes.imshow(values, cmap=palette, norm=norm, aspect="auto", interpolation="none")
    size = min(9.0, 2300 / max(rows, columns) / 2.4)
    slant: Style = {"rotation": 50, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    axes.set_xticks(range(columns), [shortened(str(c)) for c in grid.columns], size=size, **slant)
    axes.set_yticks(range(rows), [shortened(str(name)) for name in grid.index], size=size)
    axes.xaxis.label.set_wrap(True)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    dark = brightness(palette(norm(np.nan_to_num(values)))) < 0.5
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
    if len(rows) == len(columns):
        return rows, rows
    return rows, columns


def unequal(winrates: pd.DataFrame) -> pd.Series:
    """The pairs whose points could not be made equal."""
    return winrates.note.str.contains(_(UNEQUAL), regex=False)


def score_grid(winrates: pd.DataFrame, names: Names) -> pd.DataFrame:
    """Rows' scores against columns. Mirror matches and pairs of unequal points are blank."""
    scores = winrates.score.mask(unequal(winrates) | (winrates.a == winrates.b))
    grid = winrates.assign(score=scores).pivot(index="a", columns="b", values="score")
    return grid.loc[by_strength(winrates)].rename(index=names, columns=names)


def score_colours(scores: pd.Series) -> Any:
    return colormaps["RdBu"](_SCORES(scores.to_numpy() * 100))


def winrate_chart(winrates: pd.DataFrame, names: Names, title: str, subtitle: str) -> Figure:
    grid = score_grid(winrates, names) * 100

    def label(score: float) -> str:
        return bare_percent(score / 100, winrates.battles.min())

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
    """A grid of damage, with a row for each attacker. A blank cell is out of reach."""
    slanted = max(len(str(column)) for column in grid.columns) > 4
    most = np.nanmax(grid.to_numpy(float), initial=0)
    norm = PowerNorm(0.6, 0, most or 1)

    def label(damage: float) -> str:
        return cell_damage(damage, all_are_small=most < 10)

    figure, axes = heatmap(grid, norm, "YlGnBu", label, (0.3 if slanted else 0.42, 0.29), slanted)
    axes.set_title(title)
    axes.set_xlabel(
        _("{axis}\neach figure is within ±{margin:.2g} (95%)", axis=axis, margin=max(margin, 0.01))
    )
    return figure
