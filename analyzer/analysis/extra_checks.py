"""What a report measures beyond the prices, as far as its effort goes."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from analyzer.analysis.advice.probes import probe_worth
from analyzer.analysis.advice.tune import fixes_for
from analyzer.analysis.advice.worth import worth_of
from analyzer.analysis.formula.fitting import FEWEST_ROSTERS, Formula, NoProfilesError, fit_formula
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.proof.audit import run_audit
from analyzer.analysis.proof.counters import find_counters
from analyzer.analysis.proof.equilibrium import find_equilibrium
from analyzer.analysis.proof.exploit import find_strongest
from analyzer.analysis.proof.robustness import Robustness, measure_robustness
from analyzer.analysis.proof.synergy import find_synergies
from analyzer.games.game import Probes
from analyzer.games.probes import Probe
from analyzer.results import kinds
from analyzer.results.formats import ARMY
from analyzer.results.result import Result


@dataclass
class ExtraChecks:
    """The results of the checks that a report's effort allowed."""

    results: dict[str, Result] = field(default_factory=dict)  # by the name of their file
    robustness: Robustness | None = None
    formula: Formula | None = None

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: result.table for name, result in self.results.items()}


def run_extra_checks(
    pricing: Pricing,
    probes: Probes | None,
    wanted: Sequence[Probe],
    depth: int,
    only: Sequence[str],
) -> ExtraChecks:
    """Measure as much as `depth` asks for, which is that of an `Effort`.

    With `only`, each result keeps the rows that are about one of those rosters.
    """
    checks = ExtraChecks()
    if probes and wanted:
        checks.results["extras"] = probe_worth(pricing, probes, wanted, depth >= 1)
    if pricing.fair:
        checks.results["strongest"] = _strongest(pricing, only)
        checks.results["counters"] = find_counters(pricing, only)
    if pricing.fair and depth >= 1:
        _add_proofs(checks, pricing, everything=depth >= 2)
    if pricing.fair and depth >= 2:
        _add_equilibria(checks, pricing)
        advised = [roster for roster in pricing.fair if roster in only or not only]
        _add_advice(checks, pricing, advised)
    if only:
        checks.results = {name: _about(result, only) for name, result in checks.results.items()}
    return checks


def _about(result: Result, rosters: Sequence[str]) -> Result:
    """The rows that name one of these rosters. A result about whole armies is kept whole."""
    naming = [name for name in result.kind.subjects if result.kind.column(name).format is not ARMY]
    if not naming:
        return result
    table = result.table
    return result.with_table(table[table[naming].isin(rosters).any(axis=1)])


def _price_lists(pricing: Pricing) -> dict[str, dict[str, float]]:
    """The printed list, if any price is printed, and the fair one."""
    rosters = pricing.game.rosters
    if not any(rosters[roster].points for roster in pricing.fair):
        return {"fair": pricing.price_list}
    printed = {roster: rosters[roster].points or fair for roster, fair in pricing.fair.items()}
    # One that is beyond measuring has no fair price, but players can buy it at its printed one.
    for roster in pricing.beyond:
        if points := rosters[roster].points:
            printed[roster] = points
    for id, offer in pricing.game.offers.items():
        if offer.roster in printed:
            printed[id] = pricing.upgrades.get(id, 0) if offer.points is None else offer.points
    return {"printed": printed, "fair": pricing.price_list}


def _stacked(by_price_list: dict[str, Result]) -> Result:
    """One result out of those under each price list, with a column that names the list."""
    tables = [result.table.assign(prices=name) for name, result in by_price_list.items()]
    with_rows = [table for table in tables if len(table)]
    table = pd.concat(with_rows or tables[:1], ignore_index=True)
    return Result(by_price_list["fair"].kind, table)


def _strongest(pricing: Pricing, only: Sequence[str]) -> Result:
    game = pricing.game
    # Printed prices are usually broken with fewer battles.
    battles = {"printed": pricing.size // 4, "fair": pricing.size // 2}
    parts = [part for roster in only for part in game.rosters[roster].parts or [roster]]
    results = {}
    for name, prices in _price_lists(pricing).items():
        holding = [part for part in parts if part in prices]
        results[name] = find_strongest(game, prices, battles[name], pricing.run, holding)
    return _stacked(results)


def _add_proofs(checks: ExtraChecks, pricing: Pricing, everything: bool) -> None:
    # Printed prices are usually far enough off to show with fewer battles.
    battles = {"printed": pricing.size // 12, "fair": pricing.size // 2}
    audits = {
        name: run_audit(pricing.game, prices, battles[name], pricing.run)
        for name, prices in _price_lists(pricing).items()
    }
    checks.results["audit"] = _stacked(audits)
    checks.results["synergies"] = find_synergies(pricing)
    checks.robustness = measure_robustness(pricing, everything)
    checks.results["robustness"] = checks.robustness.rosters
    checks.results["conditions"] = checks.robustness.conditions
    if everything:
        checks.results["readings"] = checks.robustness.readings
    if len(pricing.fair) >= FEWEST_ROSTERS and pricing.game.tuning.space():
        with contextlib.suppress(NoProfilesError):
            checks.formula = fit_formula(pricing, pricing.size, searches=False)
            checks.results["formula"] = checks.formula.result


def _add_equilibria(checks: ExtraChecks, pricing: Pricing) -> None:
    armies, rosters = {}, {}
    for name, prices in _price_lists(pricing).items():
        mix = find_equilibrium(pricing.game, prices, pricing.size // 2, pricing.run)
        armies[name] = mix.armies
        rosters[name] = mix.rosters
    checks.results["equilibrium-armies"] = _stacked(armies)
    checks.results["equilibrium"] = _stacked(rosters)


def _add_advice(checks: ExtraChecks, pricing: Pricing, rosters: Sequence[str]) -> None:
    checks.results["worth"] = worth_of(pricing, rosters)
    prices = pricing.table[pricing.table.roster.isin(rosters)]
    mispriced = prices.roster[prices.verdict.isin(("underpriced", "overpriced"))]
    if len(mispriced):
        battles = pricing.size // max(20, 5 * len(mispriced))
        fixes = [fixes_for(pricing, roster, battles).table for roster in mispriced]
        checks.results["tune"] = Result(kinds.TUNE, pd.concat(fixes, ignore_index=True))
