"""Writing a study's ruleset with new prices, the page that lists them, and charts."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from analyzer import saving
from analyzer.analysis.pricing.upgrades import cost_edits
from analyzer.analysis.pricing.verdicts import rounded
from analyzer.analysis.rosters import drawn_rosters
from analyzer.analysis.settings import description
from analyzer.api import arguments
from analyzer.api.context import Context
from analyzer.errors import InputError
from analyzer.report import checksums
from analyzer.results.kinds import result_of
from analyzer.ruleset.files import tell, user_path
from analyzer.ruleset.folders import check_not_a_part
from analyzer.ruleset.model.editor.changes import as_written
from analyzer.ruleset.model.editor.edits import Edit, edit_at, roster_edit
from analyzer.run.digest import digest

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from analyzer.ruleset.copies import Copy


def fingerprint(context: Context) -> str:
    """A name for the data that is priced, whatever the table and the play."""
    changes = [str(change) for change in context.changes if not change.changes_scenario]
    return digest(context.game.source.tree.plain(), changes)


def write_prices(context: Context, prices: pd.DataFrame, path: str | Path, force: bool) -> None:
    game = context.game
    suggested = _suggestions(context, prices)
    changes = [roster_edit(roster, "points", points) for roster, points in suggested.items()]
    upgrades = prices.attrs.get("run", {}).get("upgrades", ())
    costs = {row["id"]: row["suggested"] for row in upgrades if row["suggested"] is not None}
    changes += cost_edits(game, costs)
    factor = prices.attrs.get("run", {}).get("factor")
    if factor:  # on a new scale, the budgets go up by the same factor as the prices
        for scenario in game.source.tree.get("scenarios"):
            budget = arguments.plain(rounded(game.variant(scenario=scenario).budget * factor))
            changes.append(edit_at(game.tree, ["scenarios", scenario, "budget"], budget))
    save_copy(context, changes, path, force)


def check_writing(
    context: Context, path: str | Path, force: bool, only: arguments.Words, beside: Sequence[Path]
) -> None:
    """Refuse before a pricing what would be refused after it, whichever prices change.

    `beside` are the command's other outputs.
    """
    game = context.game
    drawn = drawn_rosters(game)
    rosters = [game.rosters[id] for id in context.roster_ids(only) or drawn if id in drawn]
    any_new_prices = [roster_edit(r.id, "points", 2 if r.points == 1 else 1) for r in rosters]
    if not only:
        any_new_prices += cost_edits(
            game, {id: (o.points or 0) + 1 for id, o in game.offers.items()}
        )
    files = _copy(context, any_new_prices, path).files
    context.check_outputs(beside)
    saving.check_apart([*files, *beside])
    saving.check(files, force)
    for file in beside:
        check_not_a_part(file, user_path(path))


def save_copy(
    context: Context,
    changes: Sequence[Edit],
    path: str | Path,
    force: bool,
    beside: Mapping[Path, bytes] = {},
) -> None:
    """Save the ruleset with the study's changes and these, together with the files `beside`."""
    copy = _copy(context, changes, path)
    saving.save({**copy.files, **beside}, force)
    for note in copy.notes:
        tell(note)


def army_list(
    context: Context, path: str | Path, prices: str, force: bool, effort: str, battles: int | None
) -> None:
    from analyzer.report.site.army_list import army_list_page

    game = context.game
    arguments.check_choice(prices, "suggested", "printed")
    out = user_path(path)
    checksums.check_output(out, checksums.PAGES, force)
    suggested, played = None, context.run
    if prices == "suggested":
        pricing = context.pricing(effort, battles)
        suggested, played = pricing, pricing.run
    run = description(game, played) | {"effort": effort}
    checksums.save_output(out, army_list_page(game, game.rosters, suggested, run), force)


def chart(context: Context, table: pd.DataFrame, path: str | Path | None, force: bool) -> "Figure":
    from analyzer.report.charts.figures import figure_of, save_figure  # matplotlib is slow to load

    result = result_of(table)
    if result is None or table.empty:
        raise InputError("a chart is drawn from a table that a study returned, with some rows")
    figure = figure_of(result, context.game)
    if path is not None:
        save_figure(figure, path, force)
    return figure


def _copy(context: Context, changes: Sequence[Edit], path: str | Path) -> "Copy":
    from analyzer.ruleset.copies import edited  # the editors of workbooks are slow to load

    game = context.game
    wanted = as_written(game.source.tree, [*context.changes, *changes], game.scenario)
    return edited(game.source, wanted, user_path(path))


def _suggestions(context: Context, table: pd.DataFrame) -> dict[str, float]:
    """The prices that change, from a table that must be this study's. A user may have edited it."""
    game = context.game
    if not {"roster", "points", "suggested"} <= set(getattr(table, "columns", ())):
        raise InputError("prices are written from the table that prices() returned")
    printed = table.roster.map({r.id: r.points or 0 for r in game.rosters.values()})
    expected = fingerprint(context)
    made_from = table.attrs.get("run", {}).get("fingerprint", expected)
    if made_from != expected or (printed != table.points.fillna(0)).any():
        raise InputError(f"this table is not of {game.name} as it is loaded here; price it again")
    changed = table[table.suggested.notna() & (table.suggested != table.points)]
    drawn = changed[changed.roster.isin(drawn_rosters(game))]
    return {row.roster: arguments.plain(row.suggested) for row in drawn.itertuples()}
