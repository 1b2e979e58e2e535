"""Everything that a report says about one game, measured."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from analyzer.analysis.advice.probes import is_named
from analyzer.analysis.battles.examples import (
    CardMatchups,
    Example,
    card_matchups,
    examples_for_cards,
)
from analyzer.analysis.battles.factions import every_faction
from analyzer.analysis.battles.winrates import every_pair
from analyzer.analysis.explaining.reasons import Explanation, explanations
from analyzer.analysis.extra_checks import ExtraChecks, run_extra_checks
from analyzer.analysis.odds.damage import LEVELS, DamageTables, damage_summary
from analyzer.analysis.odds.rules import exhibit_odds
from analyzer.analysis.pricing.prices import Pricing, fair_prices
from analyzer.analysis.proof.ranges import with_range
from analyzer.analysis.rosters import compared, drawn_rosters, list_rosters, representative_rosters
from analyzer.analysis.settings import (
    Run,
    description,
    effort_named,
    for_sharing,
    pricing_battles,
    sample_size,
    trials_for,
)
from analyzer.games.attacks import Attack
from analyzer.games.game import Game, Probes
from analyzer.games.probes import Probe
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.run import progress
from analyzer.skirmish.ledger import Ledger, ability_uses


@dataclass(frozen=True)
class Findings:
    """The measurements from which a report is written."""

    game: Game
    run: dict[str, Any]
    rosters: Result
    pricing: Pricing
    winrates: dict[str, Result]  # by basis
    factions: Result | None
    damage: dict[str, Result]  # by level, and then "summary", "range" and "defence"
    exhibits: dict[str, Result]
    abilities: Result
    probes: Probes | None
    checks: ExtraChecks
    examples: dict[str, dict[str, Example]]  # by roster, and then "best" or "worst"
    matchups: dict[str, CardMatchups]
    explanations: dict[str, Explanation]
    shown: list[str]  # the rosters that it is about; the rest are only opponents
    army_prices: str  # of the army list: suggested or printed

    @property
    def prices(self) -> pd.DataFrame:
        """The prices of the shown rosters, with ranges that are empty if they were not measured."""
        if self.checks.robustness:
            table = self.checks.robustness.prices
        else:
            table = with_range(self.pricing.table, ())
        return table[table.roster.isin(self.shown)].reset_index(drop=True)

    @property
    def is_handout(self) -> bool:
        """Whether the report is about only some of the rosters."""
        return len(self.shown) < len(self.game.rosters)


def gather(
    game: Game,
    run: Run,
    effort_name: str,
    trials: int | None,
    battles: int | None,
    extras: Sequence[str] = (),
    only: Sequence[str] = (),
    army_prices: str = "suggested",
) -> Findings:
    """Measure everything that a report of this effort shows.

    `extras` names the extras to be measured, which may belong to other games of the report. `only`
    names the rosters of a handout.
    """
    shown = list(only or game.rosters)
    among = {*compared(game), *only}
    effort = effort_named(effort_name)
    trials = trials_for(game, trials, in_table=True, usual=effort.trials)
    sizes = {
        "roster": sample_size(battles, effort.battles, "battles"),
        "points": sample_size(battles, effort.battles_at_equal_points, "battles"),
    }
    with progress.task("Working out damage"):
        damage = _damage(game, shown, list(only) or compared(game), trials, run)
        exhibits = {e.id: exhibit_odds(game, e, trials, run) for e in game.exhibits}
    pricing = fair_prices(game, pricing_battles(game, effort, battles, run), run)
    fallback_prices = dict(pricing.table.dropna(subset="fair")[["roster", "fair"]].to_numpy())
    rated = [roster for roster in shown if game.rosters[roster].rated]
    priced = [r for r in rated if game.rosters[r].points or r in fallback_prices]
    rates = {}
    for basis, entrants in (("roster", rated), ("points", priced)):
        if not entrants:
            continue
        rows = entrants if only else []
        rates[basis] = every_pair(
            game, basis, sizes[basis], run, fallback_prices, among=among, only=rows
        )
    matchups = {}
    if priced:
        matchups = card_matchups(game, rates["points"].result.table)
    has_factions = len({game.rosters[roster].faction for roster in drawn_rosters(game)} - {""}) > 1
    factions = None
    if has_factions and pricing.fair:
        factions = every_faction(game, sizes["roster"], run, fallback_prices).result
    probes = game.probes() if pricing.fair else None
    wanted = _wanted_probes(probes, extras, only)
    ledger = sum((rate.ledger for rate in rates.values()), pricing.ledger)
    abilities = _ability_uses(game, ledger, only)
    settings = for_sharing(game, description(game, run)) | {
        "effort": effort_name,
        "trials": trials,
        "battles": sizes["roster"],
        "battles_at_equal_points": sizes["points"],
        "all_battles": pricing.battles + sum(rate.battles for rate in rates.values()),
        **pricing.summary(),
    }
    if only:
        settings["only"] = shown
    rosters = list_rosters(game)
    return Findings(
        game=game,
        run=settings,
        rosters=rosters.with_table(rosters.table[rosters.table.roster.isin(shown)]),
        pricing=pricing,
        winrates={basis: rate.result for basis, rate in rates.items()},
        factions=factions,
        damage=damage,
        exhibits=exhibits,
        abilities=abilities,
        probes=replace(probes, probes=wanted) if probes and wanted else None,
        matchups=matchups,
        examples=examples_for_cards(game, matchups, run),
        checks=run_extra_checks(pricing, probes, wanted, effort.depth, only),
        explanations=explanations(pricing, rated) if pricing.fair else {},
        shown=shown,
        army_prices=army_prices,
    )


def _wanted_probes(
    probes: Probes | None, extras: Sequence[str], only: Sequence[str]
) -> list[Probe]:
    """The probes that `extras` names, or all of them if the report has no focus."""
    if probes is None:
        return []
    if not extras and not only:
        return list(probes.probes)
    return [probe for probe in probes.probes if any(is_named(probe, name) for name in extras)]


def _ability_uses(game: Game, ledger: Ledger, only: Sequence[str]) -> Result:
    """How often each ability was used. With `only`, just the abilities of those rosters."""
    uses = ability_uses(ledger)
    names = {name.partition(" (")[0] for roster in only for name in game.rosters[roster].abilities}
    rows = [
        (id, name, uses[id])
        for id, name in game.battles.abilities.items()
        if not only or name in names
    ]
    return Result(kinds.ABILITIES, pd.DataFrame(rows, columns=["ability", "name", "uses"]))


def _damage(
    game: Game, shown: Sequence[str], charted: Sequence[str], trials: int, run: Run
) -> dict[str, Result]:
    """Damage by each level, and then as a "summary", by "range" and by "defence"."""
    on_rosters = DamageTables(game, game.damage.targets(compared(game)), trials, run)
    attacks = game.damage.attacks(None, shown)
    results = {level: on_rosters.result(level, attacks) for level in LEVELS}

    turns = results["roster"].table
    on_field = results["roster"].with_table(turns[turns.target.isin(representative_rosters(game))])
    results["summary"] = damage_summary(game, on_field, shown)

    at_distance = {}
    for distance in game.damage.distances:
        reaching = _standing(game.damage.attacks(distance, charted))
        at_distance[distance] = on_rosters.table("roster", reaching, kills=False)
    by_range = pd.concat(at_distance, names=["distance", None]).reset_index(level=0)
    results["range"] = Result(kinds.DAMAGE_BY_RANGE, by_range)

    on_dummies = DamageTables(game, game.damage.dummies(), trials, run)
    by_defence = on_dummies.table("roster", _standing(attacks), kills=False)
    by_defence = by_defence.drop(columns="target_model").rename(columns={"target": "defence"})
    results["defence"] = Result(kinds.DAMAGE_BY_DEFENCE, by_defence)
    return results


def _standing(attacks: list[Attack]) -> list[Attack]:
    """The attacks in the game's first mode, which is its plainest way to attack."""
    return [attack for attack in attacks if attack.mode == attacks[0].mode]
