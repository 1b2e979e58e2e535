"""The files of a report: a folder of charts and tables for each game, and one page for them all."""

import base64
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd

from analyzer.analysis.explaining.reasons import all_facts
from analyzer.analysis.findings import Findings
from analyzer.analysis.pricing.verdicts import BAND
from analyzer.analysis.unplayed import unplayed_words, with_unplayed
from analyzer.games.game import Game
from analyzer.language import current
from analyzer.report.charts.drawing import house_style, rendered, with_footnotes
from analyzer.report.charts.grids import score_grid
from analyzer.report.site.army_list import army_list_page
from analyzer.report.site.folder import PAGE
from analyzer.report.site.gallery import gallery, winrate_tables
from analyzer.report.site.pages import page
from analyzer.report.site.replay_page import replay_page
from analyzer.report.site.section import DrawnChart, Section, section_of
from analyzer.report.text.answer import price_list
from analyzer.report.text.tables import to_csv
from analyzer.report.workbook import workbook
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.run import progress

# All that a game's folder may hold, but for its replays and what its own exhibits are called.
_STEMS = re.compile(
    r"abilities|army-list|audit|conditions|counters|damage(-by-\w+|-summary|-per-100-points)?"
    r"|equilibrium(-armies)?|explain|extras|factions|formula|prices(-armies)?|profiles|readings|report|robustness"
    r"|rosters|run|strongest|synergies|tune|winrates(-by-\w+)?|worth"
)
_SUFFIXES = {"army-list": ["html"], "report": ["xlsx"], "run": ["json"]}


def games_by_folder(games: Sequence[Game]) -> dict[str, Game]:
    """Each game, by a plain name for its folder."""
    named: dict[str, Game] = {}
    for game in games:
        name = re.sub(r"[^\w-]+", "-", game.name).strip("-")[:80] or "ruleset"
        while name.lower() in map(str.lower, named):
            name += "-2"
        named[name] = game
    return named


def may_write(game: Game) -> Callable[[str], bool]:
    """A test of whether a report could put a file of some name into this game's folder."""
    exhibits = {exhibit.id for exhibit in game.exhibits}

    def is_report_file(name: str) -> bool:
        if replay := re.fullmatch(r"replays/\d+-(.+)-\d\.html", name):
            return replay[1] in game.rosters
        stem, _dot, kind = name.rpartition(".")
        is_known = stem in exhibits or bool(_STEMS.fullmatch(stem))
        return is_known and kind in _SUFFIXES.get(stem, ["csv", "png", "svg"])

    return is_report_file


def report_files(all_findings: Sequence[Findings]) -> dict[str, bytes]:
    """The whole report, by each file's path in it."""
    report: dict[str, bytes] = {}
    sections = []
    names = games_by_folder([findings.game for findings in all_findings])
    for name, findings in zip(names, all_findings, strict=True):
        section = section_of(findings, name)
        with progress.task("Writing tables and replays"):
            files = _files(findings, section)
        tables = [file for file in files if file.endswith((".csv", ".json"))]
        charts, pictures = _charts(findings)
        sections.append(replace(section, files=tuple(tables), charts=tuple(charts)))
        for file, content in (files | pictures).items():
            report[f"{name}/{file}"] = content
    return report | {PAGE: page("report.html", games=sections, band=BAND)}


def _main_results(findings: Findings) -> dict[str, Result]:
    """The results that the workbook has a sheet for, in its order, by the names of their files."""
    winrates = [rates.table.assign(basis=basis) for basis, rates in findings.winrates.items()]
    results = {
        "prices": price_list(findings),
        "winrates": Result(kinds.WINRATES, pd.concat(winrates)),
    }
    if findings.factions:
        results["factions"] = findings.factions
    results |= findings.checks.results
    results["rosters"] = findings.rosters
    if findings.explanations:
        results["explain"] = all_facts(findings.explanations)
    results["abilities"] = findings.abilities
    results["damage"] = findings.damage["weapon"]
    results["damage-summary"] = findings.damage["summary"]
    return results


def _files(findings: Findings, section: Section) -> dict[str, bytes]:
    """All the files of a game's folder but its charts, by name."""
    game = findings.game
    run = findings.run
    main = {name: with_unplayed(game, result) for name, result in _main_results(findings).items()}
    damage = {
        f"damage-by-{by}": with_unplayed(game, findings.damage[by])
        for by in ("model", "roster", "range", "defence")
    }
    results = main | damage | findings.exhibits
    files = {f"{name}.csv": _csv(result) for name, result in results.items()}
    files["run.json"] = json.dumps(run, indent=2, ensure_ascii=False).encode()

    grids = {
        name: score_grid(table, section.names) for name, table in winrate_tables(findings).items()
    }
    answer = [section.title, *section.headline, *section.exploits, section.trust, section.scope]
    answer += unplayed_words(game, game.rosters)
    files["report.xlsx"] = workbook(main, grids, filter(None, answer), run, section.names)

    suggested = findings.pricing if findings.army_prices == "suggested" else None
    files["army-list.html"] = army_list_page(game, findings.shown, suggested, run)
    for roster, replays in section.replays.items():
        card = f"../../{PAGE}#{section.folder}-roster-{roster}"
        for replay in replays.values():
            files[replay.path] = replay_page(replay.example, game, run, back=card)
    return files


def _csv(result: Result) -> bytes:
    text = to_csv(result, russian=current() == "ru")
    # Excel needs a byte-order mark to read anything but ASCII.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _charts(findings: Findings) -> tuple[list[DrawnChart], dict[str, bytes]]:
    """Draw a game's charts. Returns them as the page shows them, and their files by name."""
    charts = list(gallery(findings))
    drawn = []
    files = {}
    with house_style(), progress.task("Drawing charts", len(charts)) as advance:
        for chart in charts:
            figure = with_footnotes(chart.draw(), findings.game)
            png = rendered(figure, "png")
            files[f"{chart.name}.png"] = png
            files[f"{chart.name}.svg"] = rendered(figure, "svg")
            axes = figure.axes[0]
            drawn.append(
                DrawnChart(
                    name=chart.name,
                    section=chart.section,
                    caption=chart.caption,
                    title=axes.get_title("left"),
                    png=base64.b64encode(png).decode(),
                    names=f"{100 * axes.get_position().x0:.1f}",
                )
            )
            advance(1)
    return drawn, files
