"""The chart of each kind of result."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from analyzer.analysis.rosters import army_in_words, faction_names, names_of
from analyzer.analysis.settings import for_sharing
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.report import checksums
from analyzer.report.charts.advice import audit_chart, conditions_chart, extras_chart, formula_chart
from analyzer.report.charts.drawing import house_style, rendered, with_footnotes
from analyzer.report.charts.grids import damage_chart, winrate_chart
from analyzer.report.charts.odds import attack_chart, dice_chart, summary_chart
from analyzer.report.charts.prices import extremes, price_chart
from analyzer.report.charts.rules import outcomes_chart
from analyzer.report.text.keys import in_words, setting_words
from analyzer.results import kinds
from analyzer.results.result import Kind, Result
from analyzer.ruleset.files import user_path

_NO_CHART = "there is no chart for this table"

# For each level of a table of damage, the columns that tell its attacks apart.
_ATTACK_LABELS = {
    "weapon": ["attacker", "model", "weapon", "mode"],
    "model": ["attacker", "model", "mode"],
    "roster": ["attacker", "mode"],
}


def figure_of(result: Result, game: Game) -> Figure:
    if result.kind not in _CHARTS:
        raise InputError(_NO_CHART)
    result = replace(result, run=for_sharing(game, dict(result.run)))
    with house_style():
        figure = _CHARTS[result.kind](result, game)
    return with_footnotes(figure, game, result.attached.get("unplayed", ()))


def dice_figure(result: Result) -> Figure:
    with house_style():
        return dice_chart(result)


def save_figure(figure: Figure, path: str | Path, force: bool) -> None:
    path = user_path(path)
    checksums.check_output(path, checksums.PICTURES, force)
    with house_style():
        checksums.save_output(path, rendered(figure, path.suffix.lower()[1:]), force)


def _dice(result: Result, game: Game) -> Figure:
    return dice_chart(result)


def _rule(result: Result, game: Game) -> Figure:
    parameters = " ".join(f"{key}={value}" for key, value in result.run["parameters"].items())
    return outcomes_chart(result.run["rule"], parameters, result.table)


def _attack(result: Result, game: Game) -> Figure:
    names = result.attached.get("names") or names_of(game)
    a, b = (army_in_words(result.run[side], names) for side in ("a", "b"))
    return attack_chart(result, _("{a} on {b}", a=a, b=b))


def _unit_by_unit(result: Result, game: Game) -> Figure:
    table = result.table
    if table.empty:
        raise InputError(_NO_CHART)
    named = partial(army_in_words, names=result.attached.get("names") or names_of(game))
    rows = [
        _("From {distance:g}: {unit}", unit=named(row.attacker), distance=row.distance)
        if row.distance
        else _("Contact: {unit}", unit=named(row.attacker))
        for row in table.itertuples()
    ]
    grid = table.assign(row=rows, column=table.target.map(named))
    grid = grid.pivot_table("mean", "row", "column", sort=False).rename_axis(index=None)
    margin = ((table.high - table.low) / 2).max()
    return damage_chart(grid, margin, _("Expected damage"), _("the HP that the target loses"))


def _damage(result: Result, game: Game) -> Figure:
    table = result.table
    names = names_of(game)
    labels = _ATTACK_LABELS[result.run["by"]]
    telling = [label for label in labels if table[label].nunique() > 1] or ["attacker"]
    worded = in_words(result).assign(attacker=table.attacker.map(names))
    rows = worded[telling].agg(", ".join, axis=1)
    grid = table.pivot_table("mean", rows, table.target.map(names), "mean", sort=False)
    margin = ((table.high - table.low) / 2).max()
    axis = _("the target, averaged over its kinds of model")
    return damage_chart(grid, margin, _("Expected damage"), axis)


def _damage_summary(result: Result, game: Game) -> Figure:
    return summary_chart(result.table, names_of(game), _(game.damage.words.unit))


def _winrates(result: Result, game: Game) -> Figure:
    title = _("Who beats whom")
    return winrate_chart(result.table, names_of(game), title, setting_words(result.run))


def _factions(result: Result, game: Game) -> Figure:
    title = _("Faction against faction")
    return winrate_chart(result.table, faction_names(game), title, setting_words(result.run))


def _prices(result: Result, game: Game) -> Figure:
    table = result.table
    if table.low.isna().all():
        raise InputError(_NO_CHART)
    table = extremes(game, table, table.fair / table.points.fillna(1))
    return price_chart(table, names_of(game), setting_words(result.run))


def _prices_without_ranges(result: Result, game: Game) -> Figure:
    return _prices(
        result.with_table(result.table.assign(range_low=np.nan, range_high=np.nan)), game
    )


def _audit(result: Result, game: Game) -> Figure:
    table = result.table.assign(prices=Path(result.run["prices"]).name)
    return audit_chart(table, names_of(game), setting_words(result.run))


def _robustness(result: Result, game: Game) -> Figure:
    rosters, conditions = map(pd.DataFrame, result.attached["charted"])
    return conditions_chart(rosters, conditions, names_of(game))


def _formula(result: Result, game: Game) -> Figure:
    return formula_chart(result.table)


def _extras(result: Result, game: Game) -> Figure:
    table = result.table.dropna(subset="worth").assign(assumed=False)
    return extras_chart(table, setting_words(result.run))


def _worth(result: Result, game: Game) -> Figure:
    """A roster's own stats and abilities are drawn as extras that have no listed cost."""
    table = result.table.assign(points=np.nan)
    if table.roster.nunique() > 1:
        table["what"] = table.roster.map(names_of(game)) + ": " + table.what
    return _extras(result.with_table(table), game)


_CHARTS: dict[Kind, Callable[[Result, Game], Figure]] = {
    kinds.DICE: _dice,
    kinds.DICE_COMPARED: _dice,
    kinds.RULE: _rule,
    kinds.ATTACK: _attack,
    kinds.UNIT_BY_UNIT: _unit_by_unit,
    kinds.DAMAGE: _damage,
    kinds.DAMAGE_SUMMARY: _damage_summary,
    kinds.WINRATES: _winrates,
    kinds.FACTIONS: _factions,
    kinds.PRICES: _prices,
    kinds.CHECK: _prices_without_ranges,
    kinds.PRICE_ESTIMATE: _prices_without_ranges,
    kinds.AUDIT: _audit,
    kinds.ROBUSTNESS: _robustness,
    kinds.CONDITIONS: _robustness,
    kinds.READINGS: _robustness,
    kinds.FORMULA: _formula,
    kinds.EXTRAS: _extras,
    kinds.WORTH: _worth,
}
