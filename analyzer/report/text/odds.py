"""Dice and attacks as a person reads them on a terminal."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from analyzer.language import _, figure
from analyzer.report.text.tables import TextColumn, aligned, to_text
from analyzer.results.figures import bound, bracketed, odds, rolled_odds
from analyzer.results.formats import MEAN
from analyzer.results.result import Result

_LONG = 40  # rows. A longer table leaves out its far tails
_TAIL = 1e-4


def dice_text(result: Result) -> str:
    run = result.run
    table = _trimmed_text(result, result.table)
    return "\n".join([table, "", _dice_line(run), _read_as(run["read_as"])])


def compared_dice_text(result: Result) -> str:
    run = result.run
    lines = [_side_by_side(result.table), ""]
    for n, text in enumerate(run["dice"]):
        means = {key: run[key][n] for key in ("mean", "mean_rolled", "mean_low", "mean_high")}
        lines.append(f"{text}: {_dice_line(means)}")
        lines.append(f"  {_read_as(run['read_as'][n])}")
    return "\n".join(lines)


def attack_text(result: Result) -> str:
    run = result.run
    measures = result.table.groupby("measure", sort=False)
    blocks = [_trimmed_text(result, rows) for _measure, rows in measures]
    lines = [
        _("Mean HP lost: {figure}.", figure=_estimate(run, "damage")),
        _("Mean models killed: {figure}.", figure=_estimate(run, "kills")),
        _("Chance to wipe the target out: {figure}.", figure=_estimate(run, "wipe_out")),
    ]
    if run["points_destroyed"] is not None:
        figures = _estimate(run, "points_destroyed")
        lines.append(_("Points destroyed, with wounds counted: {figure}.", figure=figures))
    if run["per_100_points"] is not None:
        words = _(
            "For every 100 of the attackers' {spent:g} points: {figure}.",
            spent=run["points_spent"],
            figure=_estimate(run, "per_100_points"),
        )
        lines.append(words)
    return "\n\n".join([*blocks, "\n".join(lines)])


def _read_as(words: str) -> str:
    return _("Read as {words}.", words=words)


def _dice_line(run: Mapping[str, Any]) -> str:
    return _(
        "Mean {mean}; rolled, {mean_rolled:.3f} ({mean_low:.3f} to {mean_high:.3f}).",
        mean=figure(round(run["mean"], 4), ".12g"),
        mean_rolled=run["mean_rolled"],
        mean_low=run["mean_low"],
        mean_high=run["mean_high"],
    )


def _estimate(run: Mapping[str, Any], name: str) -> str:
    """One of an attack's figures: as rolled, with its interval, and exactly if that is known."""
    is_chance = name == "wipe_out"
    write = bound if is_chance else MEAN.write
    low, high = run[f"{name}_low"], run[f"{name}_high"]
    exact = run[f"{name}_exact"]
    if exact is not None and exact == low == high:
        return write(exact)

    rolled = write(run[name])
    if is_chance and run[name] in (0, 1):
        rolled = rolled_odds(run[name])
    words = f"{rolled} {bracketed(write(low), write(high))}"
    if exact is None:
        return words
    return _("{rolled}; exactly, {exact}", rolled=words, exact=write(exact))


def _is_likely(rows: pd.DataFrame) -> pd.Series:
    """Which rows to show: all of a short table, or else those outside the far tails."""
    at_most = rows.exact.fillna(rows.probability).cumsum()
    return ((rows.at_least >= _TAIL) & (at_most >= _TAIL)) | (len(rows) <= _LONG)


def _trimmed_text(result: Result, rows: pd.DataFrame) -> str:
    """Some rows of a result, without their far tails."""
    likely = rows[_is_likely(rows)]
    return _with_note_on_tails(to_text(result.with_table(likely)), len(likely) < len(rows))


def _with_note_on_tails(text: str, is_cut: bool) -> str:
    if not is_cut:
        return text
    return text + "\n" + _("Tails rarer than 1 in 10,000 are left out; --format csv has them.")


def _side_by_side(table: pd.DataFrame) -> str:
    """A table with a column for each roll, of its chance of at least each result."""
    groups = dict(list(table.groupby("expression", sort=False)))
    likely = pd.concat([rows[_is_likely(rows)] for rows in groups.values()])
    results = sorted(set(likely.outcome))
    columns = {"": TextColumn(_("at least"), list(map(str, results)), is_number=True)}
    for text, rows in groups.items():
        chances = rows.set_index(rows.outcome.astype(int)).at_least
        cells = [odds(p) for p in chances.reindex(results, method="bfill").fillna(0)]
        columns[text] = TextColumn(" ".join(text.split()), cells, is_number=True)
    return _with_note_on_tails(aligned(columns), len(likely) < len(table))
