"""A table on stdout: for a person, or as JSON or CSV."""

import json
import sys
from typing import TYPE_CHECKING, Any

from analyzer.cli.options import Format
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
        print(tables.to_text(table) if len(table) else "None found.")
        if caption := _caption(run):
            print(f"\n{caption}")
        for note in run.get("notes", ()):
            print(note)


def _caption(run: dict[str, Any]) -> str:
    fought = "battles" in run or "effort" in run
    if not (fought or "trials" in run):
        return ""
    keys = [key for key in _SHOWN_SETTINGS if key in run and (fought or key in ("trials", "seed"))]
    settings = run.get("parameters", {}) | {key: run[key] for key in keys}
    if fought and run["tactics_b"] != run["tactics"]:
        settings["tactics"] = f"{run['tactics']} against {run['tactics_b']}"
    if fought and run["settings"].get("distance") is not None:
        settings["scenario"] = f"{run['scenario']} at {run['settings']['distance']:g}"
    listed = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in settings.items())
    holds = " The verdicts hold for this scenario and tactics." * ("pricing_battles" in run)
    caveat = f"\n{run['caveat']}" if fought and "caveat" in run else ""
    return f"Low to high is a 95% interval.{holds}\n{listed[0].upper()}{listed[1:]}.{caveat}"


def show_replay(log: "pd.DataFrame", output: Format) -> None:
    if output != Format.TABLE:
        show(log, output)
        return
    progress.finish()
    for title, lines in log.groupby("turn", sort=False):
        print(f"== {title} ==", *lines.line, sep="\n", end="\n\n")
    run = log.attrs["run"]
    print(f"Battle {run['number']}, scenario {run['scenario']}, seed {run['seed']}.")
