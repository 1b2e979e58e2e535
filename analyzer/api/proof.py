"""A study's questions about how far a price list holds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from analyzer.analysis.battles.budgets import budget_at
from analyzer.analysis.pricing.price_lists import PriceList, read_price_list
from analyzer.analysis.proof.audit import run_audit
from analyzer.analysis.proof.counters import find_counters
from analyzer.analysis.proof.equilibrium import find_equilibrium
from analyzer.analysis.proof.exploit import find_strongest
from analyzer.analysis.proof.robustness import measure_robustness
from analyzer.analysis.proof.synergy import find_synergies
from analyzer.analysis.rosters import drawn_rosters
from analyzer.analysis.settings import Run, effort_named, pricing_battles
from analyzer.api.arguments import check_choice
from analyzer.api.context import Context, left_out_words
from analyzer.api.upgrades import with_taken
from analyzer.errors import InputError
from analyzer.language import _
from analyzer.results.result import Result


def audit(context: Context, prices: PriceList, effort: str, battles: int | None) -> Result:
    trial = _trial_of(context, prices, effort, battles)
    result = run_audit(context.game, trial.prices, trial.battles, trial.run)
    return context.finished(result.with_run(**trial.settings), played=trial.run)


def strongest(context: Context, prices: PriceList, effort: str, battles: int | None) -> Result:
    trial = _trial_of(context, prices, effort, battles)
    result = find_strongest(context.game, trial.prices, trial.battles, trial.run)
    return _with_choices(context, result, trial, effort, battles)


def equilibrium(
    context: Context, prices: PriceList, by: str, effort: str, battles: int | None
) -> Result:
    check_choice(by, "roster", "army")
    trial = _trial_of(context, prices, effort, battles)
    mix = find_equilibrium(context.game, trial.prices, trial.battles, trial.run)
    result = mix.armies if by == "army" else mix.rosters
    return _with_choices(context, result, trial, effort, battles)


def _with_choices(
    context: Context, result: Result, trial: "_Trial", effort: str, battles: int | None
) -> Result:
    """The finished result of a search, with the upgrades that its prices leave no choice about."""
    result = result.with_run(**trial.settings)
    if context.game.offers:
        result = with_taken(result, context.pricing(effort, battles), trial.prices)
    return context.finished(result, played=trial.run)


def counters(context: Context, effort: str, battles: int | None) -> Result:
    pricing = context.pricing(effort, battles)
    return context.priced(find_counters(pricing), pricing, effort)


def synergies(context: Context, effort: str, battles: int | None) -> Result:
    pricing = context.pricing(effort, battles)
    return context.priced(find_synergies(pricing), pricing, effort)


def robustness(context: Context, by: str, effort: str, battles: int | None) -> Result:
    check_choice(by, "roster", "condition", "reading")
    pricing = context.pricing(effort, battles)
    measured = measure_robustness(pricing)
    results = {
        "roster": measured.rosters,
        "condition": measured.conditions,
        "reading": measured.readings,
    }
    # All three have the same chart. pandas compares attrs, so they cannot hold DataFrames.
    charted = [result.table.to_dict("list") for result in (measured.rosters, measured.conditions)]
    notes = [_("Not tested: {what}", what=what) for what in measured.untested]
    result = replace(results[by], attached={"charted": charted})
    return context.priced(result.with_notes(notes), pricing, effort)


@dataclass(frozen=True)
class _Trial:
    """A price list that is to be put to the test."""

    prices: dict[str, float]  # of the rosters that armies are drawn from, and their upgrades
    battles: int  # that the test may fight
    run: Run
    settings: dict[str, Any]  # for the result's run


def _trial_of(context: Context, prices: PriceList, effort: str, battles: int | None) -> _Trial:
    game = context.game
    context.check_can_price()
    size = pricing_battles(game, effort_named(effort), battles, context.run)
    if isinstance(prices, pd.Series):
        prices = dict(prices.items())
    points = _points_under(context, prices, effort, battles)
    if len(points.keys() & game.rosters.keys()) < 2:
        raise InputError(f"{game.name}: armies need at least two rated rosters to be drawn from")
    settings: dict[str, Any] = {
        "effort": effort,
        "prices": "given" if isinstance(prices, Mapping) else str(prices),
        "price_list": points,
        "budget": budget_at(game, points),
    }
    absent = [roster for roster in drawn_rosters(game) if roster not in points]
    if absent:
        settings["notes"] = [left_out_words(game, absent)]
    return _Trial(points, size // 2, context.playing(effort), settings)


def _points_under(
    context: Context, prices: PriceList, effort: str, battles: int | None
) -> dict[str, float]:
    """The price of each drawn roster that can have one, and of its upgrades.

    Where the list is silent the printed price stands, or the fair one if none is printed.
    """
    game = context.game
    rosters = drawn_rosters(game)
    listed: dict[str, float] = {}
    if prices in ("fair", "suggested"):
        pricing = context.pricing(effort, battles).require_prices()
        rosters = [roster for roster in rosters if roster not in pricing.beyond]
        listed = dict(pricing.table.set_index("roster")[prices].dropna())
        listed |= pricing.upgrades if prices == "fair" else pricing.worths.suggested()
    elif prices != "printed":
        listed = read_price_list(game, prices)
    points = {roster: listed.get(roster) or game.rosters[roster].points for roster in rosters}
    if not all(points.values()):
        fair = context.pricing(effort, battles).require_prices().fair
        points = {roster: price or fair.get(roster) for roster, price in points.items()}
    known = {roster: float(price) for roster, price in points.items() if price}
    for id, offer in game.offers.items():
        if offer.roster in known:
            cost = listed.get(id, offer.points)
            known[id] = (
                context.pricing(effort, battles).upgrades.get(id, 0) if cost is None else cost
            )
    return known
