"""A table on stdout: for a person, or as JSON or CSV."""

import json
import sys
from typing import TYPE_CHECKING, Any

from analyzer.cli.options import Format
from analyzer.language import _, figure, term
from analyzer.run import progress

if TYPE_CHECKING:
    import pandas as pd

_SHOWN_SETTINGS = (
    *("scenario", "tactics", "prices", "budget", "trials", "battles", "precision"),
    *("pricing_battles", "tolerance", "seed"),
)


def show(table: "pd.DataFrame", output: Format) -> None:
    from analyzer.report import tables

    progress.finish()
    run = table.attrs["run"]
    if output == Format.JSON:
        print(json.dumps({"run": run, "rows": tables.records(table)}, ensure_ascii=False))
    elif output == Format.CSV:
        sys.stdout.write(tables.to_csv(table))
    else:
        print(tables.to_text(table) if len(table) else _("None found."))
        if caption := _caption(run):
            print(f"\n{caption}")
        for note in run.get("notes", ()):
            print(note)


def _caption(run: dict[str, Any]) -> str:
    fought = "battles" in run or "effort" in run
    if not (fought or "trials" in run):
        return ""
    keys = [key for key in _SHOWN_SETTINGS if key in run and (fought or key in ("trials", "seed"))]
    settings = run.get("parameters", {}) | {
        key: term(key, run[key]) if isinstance(run[key], str) else figure(run[key]) for key in keys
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
    caveat = f"\n{run['caveat']}" if fought and "caveat" in run else ""
    interval = _("Low to high is a 95% interval.")
    return f"{interval}{holds}\n{each[0].upper()}{each[1:]}.{caveat}"


def show_replay(log: "pd.DataFrame", output: Format) -> None:
    if output != Format.TABLE:
        show(log, output)
        return
    progress.finish()
    for title, lines in log.groupby("turn", sort=False):
        print(f"== {title} ==", *lines.line, sep="\n", end="\n\n")
    run = log.attrs["run"]
    print(
        _(
            "Battle {number}, scenario {scenario}, seed {seed}.",
            number=run["number"],
            scenario=term("scenario", run["scenario"]),
            seed=run["seed"],
        )
    )
