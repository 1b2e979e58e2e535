"""Who beats whom: one matchup, or every pair of rosters."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analyzer import limits
from analyzer.analysis.battles import fight
from analyzer.analysis.intervals import wilson
from analyzer.analysis.rosters import army_name, parse_army, printed_prices
from analyzer.analysis.settings import Run, sample_size
from analyzer.errors import InputError
from analyzer.games.game import Counts, Game, Matchups, RosterInfo
from analyzer.games.replay import Replay
from analyzer.games.tally import Tally
from analyzer.run.seeds import seed_for

BASES = ("roster", "points")


@dataclass(frozen=True)
class WinRates:
    table: pd.DataFrame
    battles: int
    ability_uses: Counts


def matchup(game: Game, a: str, b: str, battles: int, run: Run) -> pd.DataFrame:
    one = _one(game, a, b, 0, run)
    results = fight(game, (one.a, one.b), one.runs[:, 0], battles, one.prices, run, "Fighting")
    return pd.DataFrame({"a": [a], "b": [b]}).join(_scores(results.tallies))


def replay(game: Game, a: str, b: str, number: int, run: Run) -> Replay:
    """The very battle that `matchup` plays with this number, counted from 1."""
    return game.replay(_one(game, a, b, sample_size(number, 1, "number") - 1, run))


def _one(game: Game, a: str, b: str, index: int, run: Run) -> Matchups:
    first, second = parse_army(game, a), parse_army(game, b)
    seed = seed_for(run.seed, army_name(game, first), army_name(game, second))
    runs = np.array([[seed, index, 1]], np.int64)
    return Matchups(first[None], second[None], runs, printed_prices(game), run.tactics)


def every_pair(
    game: Game, basis: str, battles: int, run: Run, stand_ins: Mapping[str, float] = {}
) -> WinRates:
    """Each pair both ways round, and each roster against itself.

    At equal points, a roster with no printed price takes part only if it has a stand-in.
    """
    points = {r.id: r.points or stand_ins.get(r.id) for r in game.rosters.values() if r.rated}
    entrants = [roster for roster in points if basis == "roster" or points[roster]]
    if not entrants:
        raise InputError(
            f"no roster is {'rated' if basis == 'roster' else 'priced'}, so none fight"
        )
    alike = run.tactics[0] == run.tactics[1]  # then b against a is a against b, seen from b
    pairs = list(
        itertools.combinations_with_replacement(entrants, 2)
        if alike
        else itertools.product(entrants, repeat=2)
    )
    table = pd.DataFrame(pairs, columns=["a", "b"])
    table[["a_copies", "b_copies"]] = [
        (1, 1) if basis == "roster" else equal_points(game, x, y, points) for x, y in pairs
    ]
    column = {roster: n for n, roster in enumerate(game.rosters)}
    a, b = np.zeros((2, len(pairs), len(column)), np.int32)
    for side, armies in (("a", a), ("b", b)):
        armies[np.arange(len(pairs)), table[side].map(column)] = table[f"{side}_copies"]
        table[f"{side}_points"] = table[side].map(points).astype(float) * table[f"{side}_copies"]
    seeds = [
        seed_for(run.seed, _army(row.a, row.a_copies), _army(row.b, row.b_copies))
        for row in table.itertuples()
    ]
    prices = np.array(
        [points.get(r) or p for r, p in zip(column, printed_prices(game), strict=True)]
    )
    label = "Fighting " + ("one roster a side" if basis == "roster" else "at equal points")
    results = fight(game, (a, b), seeds, battles, prices, run, label)
    tallies = results.tallies
    if alike:
        table, tallies = _both_ways(table, tallies)
    table = table[["a", "b"]].join(_scores(tallies)).join(table.drop(columns=["a", "b"]))
    table["note"] = [_note(game.rosters[row.a], game.rosters[row.b]) for row in table.itertuples()]
    table = table.sort_values(["a", "b"], key=lambda side: side.map(column), ignore_index=True)
    return WinRates(table, len(pairs) * battles, results.ability_uses)


def _army(roster: str, copies: int) -> str:
    return roster if copies == 1 else f"{roster}:{copies}"


def equal_points(game: Game, a: str, b: str, points: Mapping[str, float | None]) -> tuple[int, int]:
    """The copies that make two armies of about one cost, as near to the budget as can be.

    They go over it only if no smaller armies match.
    """
    cost_a, cost_b = np.meshgrid(
        *(
            (points[r] or 0) * np.arange(1, limits.MODELS_A_SIDE // game.rosters[r].models + 1)
            for r in (a, b)
        ),
        indexing="ij",
    )
    larger = np.maximum(cost_a, cost_b)
    mismatch = np.round(1 - np.minimum(cost_a, cost_b) / larger, 9)
    fits = mismatch <= max(game.unspent, mismatch.min())
    fits &= larger <= max(game.budget, larger[fits].min())
    # Of two that are about as big, the closer match is the better.
    best = np.argmax(np.where(fits, larger * (1 - 5 * mismatch.clip(max=0.1)), -1))
    copies_a, copies_b = np.unravel_index(best, fits.shape)
    return int(copies_a) + 1, int(copies_b) + 1


def _both_ways(table: pd.DataFrame, tallies: Counts) -> tuple[pd.DataFrame, Counts]:
    unlike = (table.a != table.b).to_numpy()
    turned = table[unlike].rename(columns=lambda name: {"a": "b", "b": "a"}[name[0]] + name[1:])
    swapped = tallies[unlike]
    swapped[:, [Tally.WINS, Tally.LOSSES]] = swapped[:, [Tally.LOSSES, Tally.WINS]]
    return pd.concat((table, turned), ignore_index=True), np.concatenate((tallies, swapped))


def _note(*rosters: RosterInfo) -> str:
    return "; ".join(dict.fromkeys(f"{r.id} is support" for r in rosters if r.support))


def _scores(tallies: Counts) -> pd.DataFrame:
    wins, draws, losses = (tallies[:, kind] for kind in (Tally.WINS, Tally.DRAWS, Tally.LOSSES))
    battles = wins + draws + losses
    table = pd.DataFrame({"battles": battles, "wins": wins, "draws": draws, "losses": losses})
    table["score"] = (wins + draws / 2) / battles
    table["low"], table["high"] = wilson(wins + draws / 2, battles)
    for name, count, even in (
        ("first_turn_edge", tallies[:, Tally.FIRST_WINS] + draws / 2, 0.5),
        ("at_limit", tallies[:, Tally.AT_LIMIT], 0.0),
    ):
        low, high = wilson(count, battles)
        table[name] = count / battles - even
        table[f"{name}_low"], table[f"{name}_high"] = low - even, high - even
    return table
