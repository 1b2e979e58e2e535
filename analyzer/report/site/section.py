"""What the templates are told about one game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.colors import to_hex

from analyzer.analysis.battles.examples import CardMatchups, Example
from analyzer.analysis.explaining.reasons import Explanation
from analyzer.analysis.extra_checks import ExtraChecks
from analyzer.analysis.findings import Findings
from analyzer.analysis.pricing.verdicts import SETS_SCALE
from analyzer.analysis.proof.factors import factor_words
from analyzer.analysis.rosters import compared, is_crowded, names_of
from analyzer.analysis.unplayed import unplayed_words
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.report.charts.drawing import brightness
from analyzer.report.charts.grids import by_strength, score_colours, unequal
from analyzer.report.charts.prices import extremes
from analyzer.report.formula.words import Described, described
from analyzer.report.site.gallery import winrate_tables
from analyzer.report.site.price_bars import Bars, price_bars
from analyzer.report.text.advice import (
    AuditGap,
    audit_gaps,
    trust_sentences,
    unstable_verdicts,
)
from analyzer.report.text.answer import (
    exploits,
    first_turn,
    formula_check,
    headline,
    price_list,
    scope,
)
from analyzer.report.text.supplement import SupplementLine, supplement_lines

_MOST_IN_A_GRID = 60  # rosters; past that a page would be too heavy, and shows the picture

Row = Any  # of a table, as `itertuples` gives it


class ReplayFile(NamedTuple):
    path: str  # within the game's folder
    example: Example


@dataclass(frozen=True)
class DrawnChart:
    name: str  # of its files
    section: str  # the heading that it goes under
    caption: str
    title: str
    png: str  # in base 64; the page carries its own copy, so that it can be sent on by itself
    names: str  # the width of the names at its left edge, in per cent; a phone keeps them in view


@dataclass(frozen=True)
class Section:
    """One game's part of the report. The templates call it `report`."""

    game: Game
    folder: str
    title: str
    run: dict[str, Any]
    length_unit: str
    is_handout: bool  # it is about only some of the rosters

    # The answer, in sentences.
    headline: list[str]
    exploits: list[str]
    trust: str
    scope: str

    # The rosters, by id.
    names: Mapping[str, str]
    shown: Mapping[str, Any]  # the rosters that have a card
    unplayed: dict[str, str]  # a footnote on the rules that are not played
    matchups: dict[str, CardMatchups]
    explanations: dict[str, Explanation]
    replays: dict[str, dict[str, ReplayFile]]  # and then by "best" or "worst"

    # The prices.
    prices: list[Row]  # the most underpriced first
    price_of: dict[str, Row]
    price_bars: dict[str, Bars]  # by the name of the chart that they stand in for
    sets_scale: set[str]  # the rosters whose price is fixed, and so has no interval
    flipped: dict[str, str]  # what a roster's verdict depends on, if it does not always hold
    has_range: bool
    margin: float  # half of the typical interval, as a share of its price
    own_formula: str  # how well the game's own price formula does

    # The further checks, which a quick report lacks.
    checks: ExtraChecks
    tables: dict[str, list[Row]]
    gaps: dict[str, AuditGap]
    tested: str  # the factors that the prices were tested across
    supplement: list[SupplementLine]
    in_grid: set[str]  # the extras that a chart shows, and so the table leaves out
    saving: float | None  # how many times the shared dice typically cut the variance of a worth
    fitted_formula: Described | None

    # Win rates, damage and abilities.
    first_turn: dict[str, str]  # a sentence for each basis
    sampled: int  # how many rosters the grids show, or 0 if they show all
    heat: dict[str, dict[str, list[Row]]]  # by chart, and then by roster
    damage: list[Row]
    damage_margin: float
    damage_unit: str
    abilities: list[Row]

    # What was written to its folder.
    files: tuple[str, ...] = ()
    charts: tuple[DrawnChart, ...] = ()


def section_of(findings: Findings, folder: str) -> Section:
    """A game's section, as yet without its `files` and `charts`."""
    game = findings.game
    checks = findings.checks
    prices = _price_table(findings)
    ranked = prices.sort_values(["whole", "beyond", "change", "fair"], ascending=False)
    damage = findings.damage["summary"].table
    worth = checks.tables.get("worth")
    probes = findings.probes.probes if findings.probes else ()
    tested = checks.robustness.tested if checks.robustness else ()
    return Section(
        game=game,
        folder=folder,
        title=str(game.ruleset.name or game.name),
        run=findings.run,
        length_unit=_(game.length_unit),
        is_handout=findings.is_handout,
        headline=headline(findings),
        exploits=exploits(findings),
        trust=" ".join(trust_sentences(game, checks)),
        scope=scope(findings),
        names=names_of(game),
        shown={roster: game.rosters[roster] for roster in findings.shown},
        unplayed={
            roster: words for roster in game.rosters for words in unplayed_words(game, [roster])
        },
        matchups=findings.matchups,
        explanations=findings.explanations,
        replays=_replay_files(findings),
        prices=list(ranked.itertuples()),
        price_of={row.roster: row for row in prices.itertuples()},
        price_bars=_bars_by_chart(game, prices),
        sets_scale={row.roster for row in prices.itertuples() if _(SETS_SCALE) in row.note},
        flipped=unstable_verdicts(game, checks),
        has_range=prices.range_low.notna().any(),
        margin=((prices.high - prices.low) / 2 / prices.fair).median(),
        own_formula=formula_check(findings),
        checks=checks,
        tables={name: list(table.itertuples()) for name, table in checks.tables.items()},
        gaps=audit_gaps(checks.tables["audit"]) if "audit" in checks.tables else {},
        tested=", ".join(map(factor_words, tested)),
        supplement=supplement_lines(findings),
        in_grid={probe.id for probe in probes if probe.cell},
        saving=None if worth is None else worth.saving.median(),
        fitted_formula=described(game, checks.formula) if checks.formula else None,
        first_turn={
            basis: first_turn(rates.table, basis) for basis, rates in findings.winrates.items()
        },
        sampled=len(compared(game)) if is_crowded(game) else 0,
        heat={name: _heat(table) for name, table in winrate_tables(findings).items()},
        damage=_largest_first(damage, "effective"),
        damage_margin=max((damage.high - damage.low).max() / 2, 0.01),
        damage_unit=_(game.damage.words.unit),
        abilities=_largest_first(findings.abilities.table, "uses"),
    )


def _largest_first(table: pd.DataFrame, column: str) -> list[Row]:
    return list(table.sort_values(column, ascending=False).itertuples())


def _price_table(findings: Findings) -> pd.DataFrame:
    """The price list, with the columns that the page sorts it by."""
    prices = price_list(findings).table
    prices["change"] = prices.fair / prices.points - 1
    prices["whole"] = [not findings.game.rosters[roster].parts for roster in prices.roster]
    prices["beyond"] = prices.verdict == "beyond"
    return prices


def _bars_by_chart(game: Game, prices: pd.DataFrame) -> dict[str, Bars]:
    tables = {"prices": prices[prices.whole], "prices-armies": prices[~prices.whole]}
    bars = {}
    for name, table in tables.items():
        if not table.dropna(subset=["points", "low"]).empty:
            bars[name] = price_bars(extremes(game, table, table.change))
    return bars


def _replay_files(findings: Findings) -> dict[str, dict[str, ReplayFile]]:
    """A file for each roster's best and worst matchup. Numbers keep `Rat` and `rat` apart."""
    files = {}
    for n, (roster, examples) in enumerate(findings.examples.items(), 1):
        files[roster] = {
            kind: ReplayFile(f"replays/{n}-{roster}-{k}.html", example)
            for k, (kind, example) in enumerate(examples.items(), 1)
        }
    return files


def _heat(winrates: pd.DataFrame) -> dict[str, list[Any]]:
    """Each roster's row of cells, the strongest first."""
    order, opponents = by_strength(winrates)
    if max(len(order), len(opponents)) > _MOST_IN_A_GRID:
        return {}
    colours = score_colours(winrates.score)
    dark = brightness(colours) < 0.5
    cells = winrates.assign(colour=[to_hex(colour) for colour in colours], dark=dark)
    cells["unequal"] = unequal(winrates)
    by_pair = {(row.a, row.b): row for row in cells.itertuples()}
    return {a: [by_pair[a, b] for b in opponents] for a in order}
