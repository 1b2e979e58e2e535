"""What a report measures beyond the prices, as far as its effort goes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from analyzer.analysis.advice.formula import FEWEST_ROSTERS, Formula, fit_formula
from analyzer.analysis.advice.probes import probe_worth
from analyzer.analysis.advice.tune import tune
from analyzer.analysis.advice.worth import worth_table
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.proof.audit import audit
from analyzer.analysis.proof.counters import counters
from analyzer.analysis.proof.equilibrium import equilibrium
from analyzer.analysis.proof.exploit import strongest
from analyzer.analysis.proof.robustness import Robustness, robustness
from analyzer.analysis.proof.synergy import synergies
from analyzer.games.game import Probes
from analyzer.games.probes import Probe


@dataclass
class Further:
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)  # by the name of their file
    robustness: Robustness | None = None
    formula: Formula | None = None


def look_further(
    pricing: Pricing,
    probes: Probes | None,
    wanted: Sequence[Probe],
    depth: int,
    only: Sequence[str],
) -> Further:
    """With `only`, each table keeps the rows that name one of those rosters."""
    further = Further()
    if probes and wanted:
        further.tables["extras"] = probe_worth(pricing, probes, wanted, depth >= 1)
    if pricing.fair:
        further.tables["strongest"] = _strongest(pricing, only)
        further.tables["counters"] = counters(pricing, only)
    if pricing.fair and depth >= 1:
        _prove(pricing, further, everything=depth >= 2)
    if pricing.fair and depth >= 2:
        _settle(pricing, further.tables)
        _advise(pricing, further.tables, [r for r in pricing.fair if r in only or not only])
    for name, table in further.tables.items() if only else ():
        if len(naming := table.columns.intersection(["roster", "other", "a", "b", "c"])):
            further.tables[name] = table[table[naming].isin(only).any(axis=1)]
    return further


def _strongest(pricing: Pricing, only: Sequence[str]) -> pd.DataFrame:
    """Printed prices are usually broken with fewer battles."""
    game, sizes, found = pricing.game, {"printed": pricing.size // 4, "fair": pricing.size // 2}, {}
    for name, prices in _lists(pricing).items():
        parts = (part for roster in only for part in game.rosters[roster].parts or [roster])
        holding = [part for part in parts if part in prices]
        found[name] = strongest(game, prices, sizes[name], pricing.run, holding)
    return _stacked(found)


def _lists(pricing: Pricing) -> dict[str, dict[str, float]]:
    printed = {roster: pricing.game.rosters[roster].points for roster in pricing.fair}
    whole = {roster: points or pricing.fair[roster] for roster, points in printed.items()}
    # One that is beyond measuring has no fair price, but players can buy it at its printed one.
    whole |= {r: points for r in pricing.beyond if (points := pricing.game.rosters[r].points)}
    return ({"printed": whole} if any(printed.values()) else {}) | {"fair": pricing.fair}


def _stacked(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    each = [table.assign(prices=name) for name, table in tables.items()]
    return pd.concat([table for table in each if len(table)] or each[:1], ignore_index=True)


def _prove(pricing: Pricing, further: Further, everything: bool) -> None:
    game, run, size, tables = pricing.game, pricing.run, pricing.size, further.tables
    # Printed prices are usually far enough off to show with fewer battles.
    sizes = {"printed": size // 12, "fair": size // 2}
    tables["audit"] = _stacked(
        {n: audit(game, p, sizes[n], run) for n, p in _lists(pricing).items()}
    )
    tables["synergies"] = synergies(pricing)
    further.robustness = found = robustness(pricing, everything)
    tables |= {"robustness": found.rosters, "conditions": found.conditions}
    if everything:
        tables["readings"] = found.readings
    if len(pricing.fair) >= FEWEST_ROSTERS:
        further.formula = fit_formula(pricing)
        tables["formula"] = further.formula.table


def _settle(pricing: Pricing, tables: dict[str, pd.DataFrame]) -> None:
    game, run, lists = pricing.game, pricing.run, _lists(pricing).items()
    mixes = {name: equilibrium(game, prices, pricing.size // 2, run) for name, prices in lists}
    tables["equilibrium-armies"] = _stacked({name: mix.armies for name, mix in mixes.items()})
    tables["equilibrium"] = _stacked({name: mix.rosters for name, mix in mixes.items()})


def _advise(pricing: Pricing, tables: dict[str, pd.DataFrame], rosters: Sequence[str]) -> None:
    tables["worth"] = worth_table(pricing, rosters)
    prices = pricing.table[pricing.table.roster.isin(rosters)]
    wrong = prices.roster[prices.verdict.isin(("underpriced", "overpriced"))]
    if len(wrong):
        battles = pricing.size // max(20, 5 * len(wrong))
        tables["tune"] = pd.concat([tune(pricing, r, battles) for r in wrong], ignore_index=True)
