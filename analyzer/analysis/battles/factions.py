"""Faction against faction: armies drawn at random from each, at equal points."""

import itertools
from collections.abc import Mapping

import numpy as np
import pandas as pd

from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds
from analyzer.analysis.battles.winrates import WinRates, both_ways, scores_table
from analyzer.analysis.rosters import drawn_rosters, price_vector, rows_at_once, with_offers
from analyzer.analysis.settings import Run
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.run.seeds import generator_for
from analyzer.skirmish.ledger import Ledger
from analyzer.skirmish.matchups import Armies, Numbers
from analyzer.skirmish.tally import Tally


def priced_rosters(game: Game, fallback_prices: Mapping[str, float]) -> dict[str, float]:
    """The printed price of each drawn roster, or else its fallback price, if it has either."""
    prices = {}
    for roster in drawn_rosters(game):
        price = game.rosters[roster].points or fallback_prices.get(roster)
        if price:
            prices[roster] = price
    return prices


def every_faction(
    game: Game, battles: int, run: Run, fallback_prices: Mapping[str, float] = {}
) -> WinRates:
    """Each pair both ways round, and each faction against itself. Every battle has new armies."""
    rosters = [game.rosters[roster] for roster in drawn_rosters(game)]
    points = priced_rosters(game, fallback_prices)
    factions = list(dict.fromkeys(r.faction for r in rosters if r.faction and r.id in points))
    if not factions:
        raise InputError("no priced roster has a faction")
    prices = price_vector(game, points)
    generator = generator_for(run.seed, "factions")
    recruiters = {
        faction: Recruiter(
            game,
            prices,
            generator,
            with_offers(game, (r for r in points if game.rosters[r].faction in (faction, ""))),
        )
        for faction in factions
    }
    alike = run.tactics[0] == run.tactics[1]
    if alike:
        pairs = list(itertools.combinations_with_replacement(factions, 2))
    else:
        pairs = list(itertools.product(factions, factions))
    # Each pair meets at a size that both can field.
    budgets = np.array([min(recruiters[faction].budget for faction in pair) for pair in pairs])
    tallies = np.zeros((len(pairs), len(Tally)), np.int64)
    spent = np.zeros((len(pairs), 2))
    ledger = Ledger()
    step = rows_at_once(game)
    for first in range(0, len(pairs) * battles, step):
        rows = np.arange(first, min(first + step, len(pairs) * battles)) // battles
        a, b = (
            _draw_armies(recruiters, side, budgets[rows], prices)
            for side in np.array(pairs)[rows].T
        )
        seeds = fresh_seeds(generator, len(rows))
        results = fight_once(game, (a, b), seeds, prices, run, "Fighting faction against faction")
        np.add.at(tallies, rows, results.tallies)
        np.add.at(spent, rows, np.column_stack((a @ prices, b @ prices)) / battles)
        ledger.update(results.ledger)
    table = pd.DataFrame(pairs, columns=["a", "b"])
    table[["a_points", "b_points"]] = spent.round(1)
    if alike:
        table, tallies = both_ways(table, tallies)
    table = table[["a", "b"]].join(scores_table(tallies)).join(table[["a_points", "b_points"]])
    table = table.sort_values(["a", "b"], key=lambda side: side.map(factions.index))
    table = table.assign(note="").reset_index(drop=True)
    result = Result(kinds.FACTIONS, table, {"basis": "faction", "battles": battles})
    return WinRates(result, len(pairs) * battles, ledger)


def _draw_armies(
    recruiters: Mapping[str, Recruiter], factions: np.ndarray, budgets: Numbers, prices: Numbers
) -> Armies:
    """An army for each row, of that row's faction and budget."""
    armies = np.zeros((len(factions), len(prices)), np.int32)
    for faction in np.unique(factions):
        rows = factions == faction
        armies[rows] = recruiters[faction].draw(budgets[rows], None)
    return armies
