"""Everything that a report says about one game, measured."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from analyzer.analysis.advice.probes import is_named
from analyzer.analysis.damage import LEVELS, DamageTables, summary
from analyzer.analysis.examples import Example, examples_for_cards
from analyzer.analysis.factions import every_faction
from analyzer.analysis.further import Further, look_further
from analyzer.analysis.odds import exhibit_odds
from analyzer.analysis.prices import Pricing, fair_prices
from analyzer.analysis.proof.ranges import with_range
from analyzer.analysis.rosters import compared, drawn_rosters, field_of, list_rosters
from analyzer.analysis.settings import (
    Run,
    description,
    effort_named,
    for_sharing,
    pricing_battles,
    sample_size,
    trials_for,
)
from analyzer.analysis.winrates import every_pair
from analyzer.games.attacks import Attack
from analyzer.games.game import Game, Probes
from analyzer.run import progress
from analyzer.skirmish.ledger import ability_uses


@dataclass(frozen=True)
class Findings:
    game: Game
    run: dict[str, Any]
    rosters: pd.DataFrame
    pricing: Pricing
    winrates: dict[str, pd.DataFrame]  # by basis
    factions: pd.DataFrame | None
    damage: dict[str, pd.DataFrame]  # by level, and then "summary", "range" and "defence"
    exhibits: dict[str, pd.DataFrame]
    abilities: pd.DataFrame
    probes: Probes | None
    further: Further
    examples: dict[str, list[Example]]

    @property
    def prices(self) -> pd.DataFrame:
        """With their ranges, which are empty if they were not measured."""
        tested = self.further.robustness
        return tested.prices if tested else with_range(self.pricing.table, ())


def gather(
    game: Game,
    run: Run,
    effort_name: str,
    trials: int | None,
    battles: int | None,
    only: Sequence[str] = (),
) -> Findings:
    """`only` names the extras to be measured, of this game or of others."""
    effort = effort_named(effort_name)
    trials = trials_for(game, trials, in_table=True, usual=effort.trials)
    sizes = {
        "roster": sample_size(battles, effort.battles, "battles"),
        "points": sample_size(battles, effort.battles_at_equal_points, "battles"),
    }
    with progress.task("Working out damage"):
        damage = _damage(game, trials, run)
        exhibits = {e.id: exhibit_odds(game, e, trials, run) for e in game.exhibits}
    pricing = fair_prices(game, pricing_battles(game, effort, battles, run), run)
    fallback_prices = dict(pricing.table.dropna(subset="fair")[["roster", "fair"]].to_numpy())
    priced = bool(fallback_prices) or any(r.rated and r.points for r in game.rosters.values())
    rates = {
        basis: every_pair(game, basis, size, run, fallback_prices, among=set(compared(game)))
        for basis, size in sizes.items()
        if priced or basis == "roster"
    }
    has_factions = len({game.rosters[roster].faction for roster in drawn_rosters(game)} - {""}) > 1
    factions = None
    if has_factions and pricing.fair:
        factions = every_faction(game, sizes["roster"], run, fallback_prices).table
    probes = game.probes() if pricing.fair else None
    every = probes.probes if probes else ()
    wanted = [probe for probe in every if not only or any(is_named(probe, name) for name in only)]
    used = ability_uses(sum((rate.ledger for rate in rates.values()), pricing.ledger))
    uses = [used[ability] for ability in game.abilities]
    return Findings(
        game=game,
        run=for_sharing(game, description(game, run))
        | {"effort": effort_name, "trials": trials}
        | {"battles": sizes["roster"], "battles_at_equal_points": sizes["points"]}
        | {"all_battles": pricing.battles + sum(rate.battles for rate in rates.values())}
        | pricing.summary(),
        rosters=list_rosters(game),
        pricing=pricing,
        winrates={basis: rate.table for basis, rate in rates.items()},
        factions=factions,
        damage=damage,
        exhibits=exhibits,
        abilities=pd.DataFrame(
            {"ability": list(game.abilities), "name": list(game.abilities.values()), "uses": uses}
        ),
        probes=replace(probes, probes=wanted) if probes and wanted else None,
        examples=examples_for_cards(game, rates["points"].table, run) if priced else {},
        further=look_further(pricing, probes, wanted, effort.depth),
    )


def _damage(game: Game, trials: int, run: Run) -> dict[str, pd.DataFrame]:
    real, usual = (
        DamageTables(game, game.targets(compared(game)), trials, run),
        game.attacks(None, game.rosters),
    )
    tables = {level: real.table(level, usual) for level in LEVELS}
    field = tables["roster"][tables["roster"].target.isin(field_of(game))]
    tables["summary"] = summary(game, field, game.rosters)
    by_range = {
        d: real.table("roster", _standing(game.attacks(d, compared(game))), kills=False)
        for d in game.distances
    }
    tables["range"] = pd.concat(by_range, names=["distance", None]).reset_index(level=0)
    dummies = DamageTables(game, game.dummies(), trials, run)
    by_defence = dummies.table("roster", _standing(usual), kills=False)
    tables["defence"] = by_defence.drop(columns="target_model").rename(
        columns={"target": "defence"}
    )
    return tables


def _standing(attacks: list[Attack]) -> list[Attack]:
    """Only the game's first mode, which is its plainest way to attack."""
    return [attack for attack in attacks if attack.mode == attacks[0].mode]
