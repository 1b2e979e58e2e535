"""The chart that suits a table from the API."""

from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from analyzer.analysis.rosters import army_in_words
from analyzer.analysis.settings import for_sharing
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.report import checksums
from analyzer.report.charts import advice as advice_charts
from analyzer.report.charts import odds as odds_charts
from analyzer.report.charts import prices as charts
from analyzer.report.charts.drawing import house_style, rendered
from analyzer.report.charts.rules import outcomes_chart
from analyzer.report.site.gallery import extremes, faction_names, names_of, with_footnotes
from analyzer.report.text.keys import in_words, setting_words
from analyzer.ruleset.files import user_path


def figure_of(table: pd.DataFrame, game: Game) -> Figure:
    return with_footnotes(_figure(table, game), game)


def dice_figure(table: pd.DataFrame) -> Figure:
    with house_style():
        return odds_charts.dice_chart(table)


def saved(figure: Figure, path: str | Path | None, force: bool) -> Figure:
    if path is not None:
        path = user_path(path)
        checksums.check_output(path, checksums.PICTURES, force)
        with house_style():
            checksums.save_output(path, rendered(figure, path.suffix.lower()[1:]), force)
    return figure


def _figure(table: pd.DataFrame, game: Game) -> Figure:
    run: dict[str, Any] = for_sharing(game, table.attrs.get("run", {}))
    names = names_of(game)
    if not run or table.empty:
        raise InputError("a chart is drawn from a table that a study returned, with some rows")
    if "dice" in run:
        return dice_figure(table)
    setting = setting_words(run)
    with house_style():
        if "suggested" in table and "fair" in table and table.low.notna().any():
            table = extremes(game, table, table.fair / table.points.fillna(1))
            return charts.price_chart(table, names, setting)
        if run.get("basis") == "faction":
            title = _("Faction against faction")
            return charts.winrate_chart(table, faction_names(game), title, setting)
        if "basis" in run:
            return charts.winrate_chart(table, names, _("Who beats whom"), setting)
        if "half" in table:
            return advice_charts.audit_chart(
                table.assign(prices=Path(run["prices"]).name), names, setting
            )
        if "left_out" in table:
            return advice_charts.formula_chart(table)
        if "worth" in table and "what" in table:
            if "points" not in table:  # of rosters' own stats and abilities, which have no cost
                whose = table.roster.map(names) + ": " if table.roster.nunique() > 1 else ""
                table = table.assign(points=float("nan"), what=whose + table.what)
            return advice_charts.extras_chart(
                table.dropna(subset="worth").assign(assumed=False), setting
            )
        if "charted" in table.attrs:
            rosters, conditions = map(pd.DataFrame, table.attrs["charted"])
            return advice_charts.conditions_chart(rosters, conditions, names)
        if "measure" in table:
            sides = (army_in_words(run[side], names) for side in "ab")
            return odds_charts.attack_chart(table, _("{a} on {b}", a=next(sides), b=next(sides)))
        if "best_target" in table:
            return odds_charts.summary_chart(table, names, _(game.damage.words.unit))
        if "mean" in table:
            return _damage(table, names)
        if "outcome" in table:
            given = " ".join(f"{key}={value}" for key, value in run.get("parameters", {}).items())
            return outcomes_chart(run["rule"], given, table)
    raise InputError("there is no chart for this table")


def _damage(table: pd.DataFrame, names: charts.Names) -> Figure:
    keys = [key for key in ("attacker", "model", "weapon", "mode") if key in table]
    telling = [key for key in keys if table[key].nunique() > 1] or keys[:1]
    rows = (
        in_words(table).assign(attacker=table.attacker.map(names))[telling].agg(", ".join, axis=1)
    )
    grid = table.pivot_table("mean", rows, table.target.map(names), "mean", sort=False)
    margin = ((table.high - table.low) / 2).max()
    return charts.damage_chart(
        grid, margin, _("Expected damage"), _("the target, averaged over its kinds of model")
    )
