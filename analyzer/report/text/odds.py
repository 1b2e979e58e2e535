"""Dice and attacks as a person reads them on a terminal."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from analyzer.language import _, figure
from analyzer.report.text.tables import aligned, bound, odds, to_text

_LONG = 40  # rows. A longer table leaves out its far tails
_TAIL = 1e-4


def dice_text(table: pd.DataFrame) -> str:
    run = table.attrs["run"]
    if "expression" not in table:
        return "\n".join([_trimmed_text(table), "", _dice_line(run), _read_as(run["read_as"])])
    keys = ("mean", "mean_rolled", "mean_low", "mean_high")
    lines = []
    for n, text in enumerate(run["dice"]):
        lines += [f"{text}: {_dice_line({key: run[key][n] for key in keys})}"]
        lines += [f"  {_read_as(run['read_as'][n])}"]
    return "\n".join([_side_by_side(table), "", *lines])


def attack_text(table: pd.DataFrame) -> str:
    run = table.attrs["run"]
    blocks = [_trimmed_text(rows) for _measure, rows in table.groupby("measure", sort=False)]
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
        **{**run, "mean": figure(round(run["mean"], 4), ".12g")},
    )


def _estimate(run: Mapping[str, Any], name: str) -> str:
    def written(value: float) -> str:
        return bound(value) if name == "wipe_out" else figure(value, ".2f")

    rolled, low, high = (written(run[name + end]) for end in ("", "_low", "_high"))
    if name == "wipe_out" and run[name] in (0, 1):
        rolled = _("every time") if run[name] else _("not seen")
    words = f"{rolled} {_('({low} to {high})', low=low, high=high)}"
    exact = run[f"{name}_exact"]
    if exact is not None and exact == run[f"{name}_low"] == run[f"{name}_high"]:
        return written(exact)
    return (
        words
        if exact is None
        else _("{rolled}; exactly, {exact}", rolled=words, exact=written(exact))
    )


def _is_likely(rows: pd.DataFrame) -> pd.Series:
    at_most = rows.exact.fillna(rows.probability).cumsum()
    return ((rows.at_least >= _TAIL) & (at_most >= _TAIL)) | (len(rows) <= _LONG)


def _trimmed_text(rows: pd.DataFrame) -> str:
    return to_text(rows[_is_likely(rows)]) + _tails_note(not _is_likely(rows).all())


def _tails_note(is_cut: bool) -> str:
    words = _("Tails rarer than 1 in 10,000 are left out; --format csv has them.")
    return f"\n{words}" * is_cut


def _side_by_side(table: pd.DataFrame) -> str:
    """For each result that any of them can give, each one's chance of at least that."""
    groups = dict(list(table.groupby("expression", sort=False)))
    likely = pd.concat([rows[_is_likely(rows)] for rows in groups.values()])
    results = sorted(set(likely.outcome))
    columns = [([_("at least"), *map(str, results)], True)]
    for text, rows in groups.items():
        chances = rows.set_index(rows.outcome.astype(int)).at_least
        cells = [odds(p) for p in chances.reindex(results, method="bfill").fillna(0)]
        columns.append(([" ".join(text.split()), *cells], True))
    return aligned(columns) + _tails_note(len(likely) < len(table))
