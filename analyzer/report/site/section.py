"""What the templates are told about one game."""

from typing import Any

import pandas as pd
from matplotlib.colors import to_hex

from analyzer.analysis.battles.examples import Example
from analyzer.analysis.findings import Findings
from analyzer.analysis.pricing.verdicts import SETS_SCALE
from analyzer.analysis.proof.factors import factor_words
from analyzer.analysis.rosters import compared, is_crowded, names_of
from analyzer.analysis.unplayed import unplayed_words
from analyzer.language import _
from analyzer.report.charts import grids
from analyzer.report.charts.prices import extremes
from analyzer.report.site.gallery import winrate_tables
from analyzer.report.site.price_bars import price_bars
from analyzer.report.text import advice, answer
from analyzer.report.text.supplement import supplement_lines

_MOST_IN_A_GRID = 60  # rosters; past that a page would be too heavy, and shows the picture


def section_of(findings: Findings) -> dict[str, Any]:
    game, prices = findings.game, answer.price_list(findings).table
    prices["change"] = prices.fair / prices.points - 1
    prices["whole"] = [not game.rosters[roster].parts for roster in prices.roster]
    prices["beyond"] = prices.verdict == "beyond"
    damage = findings.damage["summary"].table
    checks = findings.checks
    worth, probes = checks.tables.get("worth"), findings.probes.probes if findings.probes else ()
    return {
        "game": game,
        "title": str(game.ruleset.name or game.name),
        "run": findings.run,
        "names": names_of(game),
        "unplayed": {
            roster: words for roster in game.rosters for words in unplayed_words(game, [roster])
        },
        "length_unit": _(game.length_unit),
        "sets_scale": {row.roster for row in prices.itertuples() if _(SETS_SCALE) in row.note},
        "headline": answer.headline(findings),
        "scope": answer.scope(findings),
        "trust": " ".join(advice.trust(game, checks)),
        "flipped": advice.flipped(game, checks),
        "has_range": prices.range_low.notna().any(),
        "supplement": supplement_lines(findings),
        "checks": checks,
        "tested": ", ".join(
            map(factor_words, checks.robustness.tested if checks.robustness else ())
        ),
        "tables": {name: list(table.itertuples()) for name, table in checks.tables.items()},
        "gaps": advice.audit_gaps(checks.tables["audit"]) if "audit" in checks.tables else {},
        "by_hand": checks.formula and advice.formula_words(game, checks.formula),
        "saving": None if worth is None else worth.saving.median(),
        "in_grid": {probe.id for probe in probes if probe.cell},
        "prices": list(
            prices.sort_values(["whole", "beyond", "change", "fair"], ascending=False).itertuples()
        ),
        "price_of": {row.roster: row for row in prices.itertuples()},
        "margin": ((prices.high - prices.low) / 2 / prices.fair).median(),
        "formula": answer.formula_check(findings),
        "first_turn": {
            basis: answer.first_turn(rates.table) for basis, rates in findings.winrates.items()
        },
        "sampled": len(compared(game)) * is_crowded(game),
        "matchups": findings.matchups,
        "explanations": findings.explanations,
        "shown": {roster: game.rosters[roster] for roster in findings.shown},
        "is_handout": findings.is_handout,
        "breakers": answer.breakers(findings),
        "price_bars": {
            name: price_bars(extremes(game, table, table.change))
            for name, table in (
                ("prices", prices[prices.whole]),
                ("prices-armies", prices[~prices.whole]),
            )
            if table.dropna(subset=["points", "low"]).size
        },
        "damage": list(damage.sort_values("effective", ascending=False).itertuples()),
        "damage_margin": max((damage.high - damage.low).max() / 2, 0.01),
        "damage_unit": _(game.damage.words.unit),
        "heat": {name: _heat(table) for name, table in winrate_tables(findings).items()},
        "replays": replay_files(findings),
        "abilities": list(
            findings.abilities.table.sort_values("uses", ascending=False).itertuples()
        ),
    }


def replay_files(findings: Findings) -> dict[str, dict[str, tuple[str, Example]]]:
    """For each roster's best and worst matchup, a file. Numbers keep `Rat` and `rat` apart."""
    return {
        roster: {
            kind: (f"replays/{n}-{roster}-{k}.html", one)
            for k, (kind, one) in enumerate(examples.items(), 1)
        }
        for n, (roster, examples) in enumerate(findings.examples.items(), 1)
    }


def _heat(winrates: pd.DataFrame) -> dict[str, list[Any]]:
    """Each roster's row of cells, the strongest first."""
    order, opponents = grids.by_strength(winrates)
    if max(len(order), len(opponents)) > _MOST_IN_A_GRID:
        return {}
    colours = grids.score_colours(winrates.score)
    dark = colours[:, :3] @ (0.3, 0.59, 0.11) < 0.5
    cells = winrates.assign(colour=[to_hex(colour) for colour in colours], dark=dark)
    cells["unequal"] = grids.unequal(winrates)
    by_pair = {(row.a, row.b): row for row in cells.itertuples()}
    return {a: [by_pair[a, b] for b in opponents] for a in order}
