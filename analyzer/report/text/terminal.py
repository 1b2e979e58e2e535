"""A whole result as a terminal shows it: its table, what it rests on, and its notes."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from analyzer.language import _, figure, term
from analyzer.report.text.odds import attack_text, compared_dice_text, dice_text
from analyzer.report.text.player import player_words
from analyzer.report.text.tables import TextColumn, aligned, text_columns, to_text
from analyzer.results import figures, kinds
from analyzer.results.result import Evidence, Kind, Result

_SETTINGS_OF_ROLLS = ("trials", "seed")
_SETTINGS_OF_BATTLES = (
    "scenario",
    "tactics",
    "training",
    "prices",
    "budget",
    "battles",
    "precision",
    "pricing_battles",
    "tolerance",
    "seed",
)


def result_text(result: Result) -> str:
    lines = []
    notes = result.notes
    run = result.run
    if "budget" in run and run["budget"] != run["settings"]["budget"]:
        lines += [notes.pop(0), ""]  # every figure rests on that note, so it comes before them
    if result.table.empty:
        lines.append(_("None found."))
    else:
        lines.append(_LAYOUTS.get(result.kind, to_text)(result))
    if run.get("upgrades"):
        lines += ["", to_text(Result(kinds.EXTRAS, pd.DataFrame(run["upgrades"]).fillna(np.nan)))]
    caption = caption_of(result)
    if caption:
        lines += ["", caption]
    return "\n".join([*lines, *notes])


def moves_in_short(what_if: Result) -> str:
    """The few prices that a what-if moves most, on one line."""
    table = what_if.table
    largest = table.loc[table.delta.abs().nlargest(3).index]
    return ", ".join(
        f"{row.roster} {figures.signed_points(row.delta)} "
        f"{figures.points_margin(row.delta, row.high)}"
        for row in largest[largest.high > largest.low].itertuples()
    )


def _battle_text(result: Result) -> str:
    """One matchup is too wide for a screen, so what the fighting cost goes on a second line."""
    columns = text_columns(result)
    names = [column.name for column in kinds.COST_OF_FIGHTING]
    cost = {name: columns.pop(name) for name in names if name in columns}
    return f"{aligned(columns)}\n\n{aligned(cost)}"


def _prices_text(result: Result) -> str:
    """The two ends of a price's range go in one cell, after its interval."""
    table = result.table
    ranges = list(map(figures.points_span, table.range_low, table.range_high))
    columns = {}
    for name, column in text_columns(result).items():
        columns[name] = column
        if name == "high" and any(ranges):
            columns["range"] = TextColumn(term("column", "range"), ranges, is_number=False)
    return aligned(columns)


def _log_text(result: Result) -> str:
    lines = []
    for title, rows in result.table.groupby("turn", sort=False):
        lines += [f"== {title} ==", *rows.line, ""]
    run = result.run
    which = _(
        "Battle {number}, scenario {scenario}, seed {seed}.",
        number=run["number"],
        scenario=term("scenario", run["scenario"]),
        seed=run["seed"],
    )
    return "\n".join([*lines, f"{which} {player_words(run)}".strip()])


# The kinds that are more than one plain table.
_LAYOUTS: dict[Kind, Callable[[Result], str]] = {
    kinds.DICE: dice_text,
    kinds.DICE_COMPARED: compared_dice_text,
    kinds.ATTACK: attack_text,
    kinds.BATTLE: _battle_text,
    kinds.BATTLE_LOG: _log_text,
    kinds.PRICES: _prices_text,
}


def caption_of(result: Result) -> str:
    """How to read the intervals, and the settings that would repeat the figures."""
    evidence = result.kind.evidence
    if evidence is Evidence.NONE:
        return ""
    run = result.run
    sentences = [_("Low to high is a 95% interval.")]
    if evidence is Evidence.PRICING:
        sentences.append(_("The verdicts hold for this scenario and tactics."))
    if result.kind is kinds.PRICES and result.table.range_low.notna().any():
        sentences.append(_("The range is over other tables, army sizes, turn limits and play."))

    if evidence is Evidence.ROLLS:
        settings = run.get("parameters", {}) | _in_words(run, _SETTINGS_OF_ROLLS)
    else:
        settings = _settings_of_battles(run)
    listed = ", ".join(
        f"{term('column', key).replace('_', ' ')} {value}" for key, value in settings.items()
    )
    lines = [" ".join(sentences), f"{listed[0].upper()}{listed[1:]}."]
    if evidence is not Evidence.ROLLS and "caveat" in run:
        lines.append(run["caveat"])
    if "player" in run:
        lines.append(player_words(run))
    return "\n".join(lines)


def _settings_of_battles(run: Mapping[str, Any]) -> dict[str, str]:
    settings = _in_words(run, _SETTINGS_OF_BATTLES)
    if run["tactics_b"] != run["tactics"]:
        theirs = term("tactics", run["tactics_b"])
        settings["tactics"] = _("{a} against {b}", a=settings["tactics"], b=theirs)
    distance = run["settings"].get("distance")
    if distance is not None:
        scenario = settings["scenario"]
        settings["scenario"] = _("{scenario} at {distance:g}", scenario=scenario, distance=distance)
    return settings


def _in_words(run: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, str]:
    """Those of these settings that the run has."""
    words = {}
    for key in keys:
        if key not in run:
            continue
        if isinstance(run[key], str):
            words[key] = term(key, run[key])
        elif key == "budget":
            words[key] = figure(run[key], ".10g")
        else:
            words[key] = figure(run[key])
    return words
