"""A report on disk: a folder of charts and tables for each game, and one page for them all."""

import base64
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from analyzer.analysis.findings import Findings
from analyzer.analysis.verdicts import BAND
from analyzer.report import advice, answer, tables
from analyzer.report.drawing import house_style, rendered
from analyzer.report.files import safe_name, write_atomically
from analyzer.report.gallery import gallery, names_of
from analyzer.run import progress


def write_site(all_findings: Sequence[Findings], out: Path) -> Path:
    games: dict[str, dict[str, Any]] = {}
    for findings in all_findings:
        name = safe_name(findings.game.name)
        while name.lower() in map(str.lower, games):
            name += "-2"
        games[name] = _section(findings) | {
            "folder": name,
            "files": _write_tables(findings, out / name),
            "charts": _write_charts(findings, out / name),
        }
    page = _templates().get_template("report.html").render(games=list(games.values()), band=BAND)
    write_atomically(out / "index.html", page.encode())
    return out / "index.html"


def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("analyzer.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"points": tables.points, "percent": tables.percent}
    environment.filters |= {"bound": tables.bound, "number": "{:,.10g}".format}
    environment.tests["known"] = pd.notna
    return environment


def _write_tables(findings: Findings, folder: Path) -> list[str]:
    winrates = [table.assign(basis=basis) for basis, table in findings.winrates.items()]
    files = {
        "prices": answer.price_list(findings),
        "winrates": pd.concat(winrates),
        **{
            "damage" if level == "weapon" else f"damage-by-{level}": table
            for level, table in findings.damage.items()
        },
        "rosters": findings.rosters,
        "abilities": findings.abilities,
        **findings.further.tables,
        **findings.exhibits,
    }
    for name, table in files.items():
        text = tables.to_csv(table)
        # Excel needs a byte-order mark to read anything but ASCII.
        encoding = "ascii" if text.isascii() else "utf-8-sig"
        write_atomically(folder / f"{name}.csv", text.encode(encoding))
    run = json.dumps(findings.run, indent=2, ensure_ascii=False)
    write_atomically(folder / "run.json", run.encode())
    return [*(f"{name}.csv" for name in files), "run.json"]


def _write_charts(findings: Findings, folder: Path) -> list[dict[str, str]]:
    charts, written = list(gallery(findings)), []
    with house_style(), progress.task("Drawing charts", len(charts)) as advance:
        for chart in charts:
            figure = chart.draw()
            png = rendered(figure, "png")
            write_atomically(folder / f"{chart.name}.png", png)
            write_atomically(folder / f"{chart.name}.svg", rendered(figure, "svg"))
            # The page carries its own copy, so that it can be sent on by itself.
            words = {"name": chart.name, "section": chart.section, "caption": chart.caption}
            title = figure.axes[0].get_title("left")
            written.append(words | {"title": title, "png": base64.b64encode(png).decode()})
            advance(1)
    return written


def _section(findings: Findings) -> dict[str, Any]:
    game, prices = findings.game, answer.price_list(findings)
    prices["change"] = prices.fair / prices.points - 1
    prices["whole"] = [not game.rosters[roster].parts for roster in prices.roster]
    further, rates = findings.further, findings.winrates
    worth, probes = further.tables.get("worth"), findings.probes.probes if findings.probes else ()
    return {
        "game": game,
        "title": str(game.ruleset.name or game.name),
        "run": findings.run,
        "names": names_of(game),
        "headline": answer.headline(findings),
        "trust": " ".join(advice.trust(further)),
        "flipped": advice.flipped(further),
        "further": further,
        "tables": {name: list(table.itertuples()) for name, table in further.tables.items()},
        "gaps": advice.audit_gaps(further.tables["audit"]) if "audit" in further.tables else {},
        "by_hand": further.formula and advice.formula_words(game, further.formula),
        "saving": None if worth is None else worth.saving.median(),
        "in_grid": {probe.id for probe in probes if probe.cell},
        "prices": list(
            prices.sort_values(["whole", "change", "fair"], ascending=False).itertuples()
        ),
        "price_of": {row.roster: row for row in prices.itertuples()},
        "margin": ((prices.high - prices.low) / 2 / prices.fair).median(),
        "formula": answer.formula_check(findings),
        "first_turn": {basis: answer.first_turn(t) for basis, t in findings.winrates.items()},
        "matchups": {
            roster.id: answer.matchups_of(
                rates.get("points", rates["roster"][:0]),
                roster.id,
                {
                    r.id
                    for r in game.rosters.values()
                    if r.support or bool(r.parts) != bool(roster.parts)
                },
            )
            for roster in game.rosters.values()
        },
        "abilities": list(findings.abilities.sort_values("uses", ascending=False).itertuples()),
    }
