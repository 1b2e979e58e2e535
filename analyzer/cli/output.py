"""A table on stdout: for a person, or as JSON or CSV."""

import contextlib
import errno
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.cli.options import Format
from analyzer.errors import InputError
from analyzer.language import _, figure, term
from analyzer.report import checksums
from analyzer.run import progress

if TYPE_CHECKING:
    import pandas as pd

    from analyzer import Study

_SHOWN_SETTINGS = (
    *("scenario", "tactics", "prices", "budget", "trials", "battles", "precision"),
    *("pricing_battles", "tolerance", "seed"),
)


def say(text: object, end: str = "\n") -> None:
    """A reader that has gone, as `head` does, is no fault: the command still ends as it would."""
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        drop_output()
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise InputError(f"the result cannot be printed: {error.strerror}") from None


def drop_output() -> None:
    """Or Python would try to print it again as it exits, and complain."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def check_chart(path: Path | None, force: bool) -> None:
    """Refuse before the work what saving the chart would refuse after it."""
    if path is not None:
        checksums.check_output(path.expanduser(), checksums.PICTURES, force)


def show(table: "pd.DataFrame", output: Format) -> None:
    from analyzer.report.text import tables

    progress.listener().finish()
    run = table.attrs["run"]
    if output == Format.JSON:
        say(json.dumps({"run": run, "rows": tables.records(table)}, ensure_ascii=False))
    elif output == Format.CSV:
        say(tables.to_csv(table), end="")
    else:
        notes = list(run.get("notes", ()))
        if "budget" in run and run["budget"] != run["settings"]["budget"]:
            say(f"{notes.pop(0)}\n")  # every figure rests on it, so it comes before them
        say(_text(table) if len(table) else _("None found."))
        if caption := _caption(run, "range_low" in table and table.range_low.notna().any()):
            say(f"\n{caption}")
        for note in notes:
            say(note)


def _text(table: "pd.DataFrame") -> str:
    from analyzer.report.text import odds as odds_text
    from analyzer.report.text import tables

    if "fact" in table:
        return tables.facts_text(table)
    if "at_least" in table:
        return odds_text.attack_text(table) if "measure" in table else odds_text.dice_text(table)
    return tables.battle_text(table) if "survivors_a" in table else tables.to_text(table)


def _caption(run: dict[str, Any], has_range: bool) -> str:
    fought = "battles" in run or "effort" in run
    if not (fought or "trials" in run):
        return ""
    keys = [key for key in _SHOWN_SETTINGS if key in run and (fought or key in ("trials", "seed"))]
    settings = run.get("parameters", {}) | {
        key: term(key, run[key])
        if isinstance(run[key], str)
        else figure(run[key], ".10g" if key == "budget" else "")
        for key in keys
    }
    if fought and run["tactics_b"] != run["tactics"]:
        ours, theirs = (term("tactics", run[side]) for side in ("tactics", "tactics_b"))
        settings["tactics"] = _("{a} against {b}", a=ours, b=theirs)
    if fought and run["settings"].get("distance") is not None:
        settings["scenario"] = _(
            "{scenario} at {distance:g}",
            scenario=settings["scenario"],
            distance=run["settings"]["distance"],
        )
    each = ", ".join(f"{term('column', key).replace('_', ' ')} {v}" for key, v in settings.items())
    holds = _(" The verdicts hold for this scenario and tactics.") * ("pricing_battles" in run)
    if has_range:
        holds += _(" The range is over other tables, army sizes, turn limits and play.")
    caveat = f"\n{run['caveat']}" if fought and "caveat" in run else ""
    interval = _("Low to high is a 95% interval.")
    return f"{interval}{holds}\n{each[0].upper()}{each[1:]}.{caveat}"


def show_replay(log: "pd.DataFrame", output: Format) -> None:
    if output != Format.TABLE:
        show(log, output)
        return
    progress.listener().finish()
    for title, lines in log.groupby("turn", sort=False):
        say("\n".join([f"== {title} ==", *lines.line, ""]))
    run = log.attrs["run"]
    say(
        _(
            "Battle {number}, scenario {scenario}, seed {seed}.",
            number=run["number"],
            scenario=term("scenario", run["scenario"]),
            seed=run["seed"],
        )
    )
    for note in run["notes"]:
        say(note)


def show_and_draw(
    study: "Study", table: "pd.DataFrame", output: Format, chart: Path | None, force: bool
) -> None:
    try:
        if chart is not None:
            study.chart(table, chart, force=force)
    finally:  # a chart that fails must not cost the table
        show(table, output)
