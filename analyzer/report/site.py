"""A report on disk: a folder of charts and tables for each game, and one page for them all."""

import base64
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from analyzer.analysis.findings import Findings
from analyzer.analysis.verdicts import BAND
from analyzer.report import answer, charts, tables
from analyzer.report.drawing import house_style, rendered
from analyzer.report.files import safe_name, write_atomically
from analyzer.report.gallery import gallery, winrate_tables
from analyzer.report.pages import page
from analyzer.report.replay_page import replay_page
from analyzer.report.section import section_of
from analyzer.report.workbook import workbook
from analyzer.run import progress


def write_site(all_findings: Sequence[Findings], out: Path) -> Path:
    games: dict[str, dict[str, Any]] = {}
    for findings in all_findings:
        name = safe_name(findings.game.name)
        while name.lower() in map(str.lower, games):
            name += "-2"
        games[name] = section = section_of(findings) | {"folder": name}
        with progress.task("Writing tables and replays"):
            files = _files(findings, section)
            for file, content in files.items():
                write_atomically(out / name / file, content)
        section["files"] = [file for file in files if file.endswith((".csv", ".json"))]
        section["charts"] = _write_charts(findings, out / name)
    write_atomically(out / "index.html", page("report.html", games=list(games.values()), band=BAND))
    return out / "index.html"


def _files(findings: Findings, section: dict[str, Any]) -> dict[str, bytes]:
    winrates = [table.assign(basis=basis) for basis, table in findings.winrates.items()]
    main = {
        "prices": answer.price_list(findings),
        "winrates": pd.concat(winrates),
        **findings.further.tables,
        "rosters": findings.rosters,
        "abilities": findings.abilities,
        "damage": findings.damage["weapon"],
    }
    more = {f"damage-by-{by}": table for by, table in findings.damage.items() if by != "weapon"}
    names, run = section["names"], findings.run
    grids = {
        name: charts.score_grid(table, names) for name, table in winrate_tables(findings).items()
    }
    words = [section["title"], *section["headline"], section["trust"], answer.scope(findings)]
    return {
        **{f"{name}.csv": _csv(table) for name, table in (main | more | findings.exhibits).items()},
        "run.json": json.dumps(run, indent=2, ensure_ascii=False).encode(),
        "report.xlsx": workbook(main, grids, filter(None, words), run, names),
        "army-list.html": page("army-list.html", g=section),
        **{
            file: replay_page(example, names, run)
            for examples in section["replays"].values()
            for file, example in examples.items()
        },
    }


def _csv(table: pd.DataFrame) -> bytes:
    text = tables.to_csv(table)
    # Excel needs a byte-order mark to read anything but ASCII.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _write_charts(findings: Findings, folder: Path) -> list[dict[str, str]]:
    wanted, written = list(gallery(findings)), []
    with house_style(), progress.task("Drawing charts", len(wanted)) as advance:
        for chart in wanted:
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
