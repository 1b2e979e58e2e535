"""Who beats whom: one matchup, or every pair of rosters."""

import itertools
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analyzer import limits
from analyzer.analysis.battles.fighting import fight, scores_of
from analyzer.analysis.intervals import mean_from_sums, wilson
from analyzer.analysis.rosters import (
    army_name,
    in_parts,
    listed_prices,
    model_counts,
    no_armies,
    parse_army,
    price_vector,
    printed_prices,
    roster_in_note,
    roster_indices,
)
from analyzer.analysis.settings import Run
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _, mark_for_translation
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.run.seeds import seed_for
from analyzer.skirmish.ledger import Ledger
from analyzer.skirmish.matchups import Counts, Matchups, Numbers, Results
from analyzer.skirmish.tally import WHOLE_ARMY, Tally, swapped

# What a side is in a grid of win rates: one roster, copies of it at equal points, or a faction.
BASES = ("roster", "points", "faction")
UNEQUAL = mark_for_translation("not equal points")
_FIRST_BATCH = 50
# In choosing two armies, each 1% between their costs counts as 5% less size, up to a 10% mismatch.
_MISMATCH_WEIGHT, _MOST_MISMATCH_WEIGHED = 5, 0.1


@dataclass(frozen=True)
class WinRates:
    result: Result
    battles: int  # of all the pairs together
    ledger: Ledger


def matchup(game: Game, a: str, b: str, battles: int, run: Run) -> Result:
    """The score of army a against army b, and what the fighting cost them."""
    one = one_matchup(game, a, b, run)
    results = _until_precise(game, one, battles, run, "Fighting")
    table = pd.DataFrame({"a": [a], "b": [b]}).join(scores_table(results.tallies))
    table = table.assign(**_cost_of_fighting(game, one, results.tallies[0]))
    return Result(kinds.BATTLE, table, {"battles": battles})


def _cost_of_fighting(game: Game, one: Matchups, tally: Counts) -> dict[str, float]:
    """The means of each side's survivors and lost points, and of the battle's length.

    A side with an unpriced roster has no points to show.
    """
    battles = int(tally[[Tally.WINS, Tally.DRAWS, Tally.LOSSES]].sum())
    figures: dict[str, float] = {}

    def add(name: str, column: int, least: float, most: float, unit: float = 1) -> None:
        """Add a column's mean and interval. `least` and `most` bound its value in one battle."""
        total, squares = tally[column], tally[column + 1]  # each sum is followed by its squares
        mean, low, high = mean_from_sums(total, squares, battles, least, most)
        figures[name] = mean * unit
        figures[f"{name}_low"] = low * unit
        figures[f"{name}_high"] = high * unit

    printed = listed_prices(game)
    for side, army in (("a", one.a[0]), ("b", one.b[0])):
        figures[f"points_{side}"] = float(army[army > 0] @ printed[army > 0])
    add("survivors_a", Tally.SURVIVORS_A, 0, one.a[0] @ model_counts(game))
    add("survivors_b", Tally.SURVIVORS_B, 0, one.b[0] @ model_counts(game))
    # Losses are tallied in parts of a side's points, of which the whole army has `WHOLE_ARMY`.
    add("lost_a", Tally.LOST_A, 0, WHOLE_ARMY, unit=figures["points_a"] / WHOLE_ARMY)
    add("lost_b", Tally.LOST_B, 0, WHOLE_ARMY, unit=figures["points_b"] / WHOLE_ARMY)
    add("turns", Tally.TURNS, 1, game.settings["turns"])
    return figures


def one_matchup(game: Game, a: str, b: str, run: Run) -> Matchups:
    """The matchup of two written armies, with a seed that depends on both."""
    first, second = parse_army(game, a), parse_army(game, b)
    seed = seed_for(run.seed, army_name(game, first), army_name(game, second))
    runs = np.array([[seed, 0, 1]], np.int64)  # the seed, the first battle, and how many battles
    armies = in_parts(game, np.stack((first, second)))
    return Matchups(
        armies[:1], armies[1:], runs, printed_prices(game), run.tactics, run.styles_in(game)
    )


def _until_precise(game: Game, every: Matchups, most: int, run: Run, label: str) -> Results:
    """Fight each matchup in batches, until it has `most` battles or its interval is tight."""
    tallies = np.zeros((len(every.a), len(Tally)), np.int64)
    ledger = Ledger()
    going = np.arange(len(every.a))  # the matchups that need more battles
    done = 0
    while done < most and len(going):
        batch = most
        if run.precision:
            # A quarter of the battles so far, made even so that each side goes first as often.
            batch = min(max(_FIRST_BATCH, done // 8 * 2), most - done)
        armies = every.a[going], every.b[going]
        seeds = every.runs[going, 0]
        results = fight(game, armies, seeds, batch, every.prices, run, label, first=done)
        tallies[going] += results.tallies
        ledger.update(results.ledger)
        done += batch
        low, high = wilson(scores_of(tallies[going]) * done, done)
        going = going[(high - low) / 2 > (run.precision or 0)]
    return Results(tallies, ledger)


def every_pair(
    game: Game,
    basis: str,
    battles: int,
    run: Run,
    fallback_prices: Mapping[str, float] = {},
    *,
    among: Collection[str] | None = None,
    only: Collection[str] = (),
) -> WinRates:
    """Each pair both ways round, and each roster against itself; or `only` these against each.

    `among` limits the rosters that take part. Those in `only` are side a against each of them.
    At equal points, a roster with no printed price takes part only if it is in `fallback_prices`.
    """
    points = {r.id: r.points or fallback_prices.get(r.id) for r in game.rosters.values() if r.rated}
    entrants = [roster for roster in points if basis == "roster" or points[roster]]
    if among is not None:
        entrants = [roster for roster in entrants if roster in among]
    _check_entrants(game, basis, entrants, only)
    # With one tactic, b against a is a against b, seen from b.
    mirrored = run.tactics[0] == run.tactics[1] and not only
    if mirrored:
        pairs = list(itertools.combinations_with_replacement(entrants, 2))
    else:
        pairs = list(itertools.product(dict.fromkeys(only or entrants), entrants))
    if basis == "roster":
        copies = [(1, 1)] * len(pairs)
        label = "Fighting one roster a side"
    else:
        copies = [equal_points(game, a, b, points) for a, b in pairs]
        label = "Fighting at equal points"
    table = pd.DataFrame(pairs, columns=["a", "b"])
    table[["a_copies", "b_copies"]] = copies
    for side in "ab":
        table[f"{side}_points"] = table[side].map(points).astype(float) * table[f"{side}_copies"]
    prices = price_vector(game, {roster: p for roster, p in points.items() if p})
    results = pure_armies(game, table, battles, prices, run, label)
    tallies = results.tallies
    if mirrored:
        table, tallies = both_ways(table, tallies)
    table = table[["a", "b"]].join(scores_table(tallies)).join(table.drop(columns=["a", "b"]))
    table["note"] = [_note(game, row, basis) for row in table.itertuples()]
    place_in_game = {roster: n for n, roster in enumerate(game.rosters)}
    table = table.sort_values(
        ["a", "b"], key=lambda side: side.map(place_in_game), ignore_index=True
    )
    fought = int(results.tallies[:, [Tally.WINS, Tally.DRAWS, Tally.LOSSES]].sum())
    result = Result(kinds.WINRATES, table, {"basis": basis, "battles": battles})
    return WinRates(result, fought, results.ledger)


def _check_entrants(
    game: Game, basis: str, entrants: Collection[str], only: Collection[str]
) -> None:
    """Refuse a grid that is empty, that lacks one of `only`, or that is too large."""
    if not entrants:
        lacking = "rated" if basis == "roster" else "priced"
        raise InputError(f"no roster is {lacking}, so none fight")
    missing = [roster for roster in only if roster not in entrants]
    if missing:
        raise InputError(f"{missing[0]} is not rated, or has no price, so it has no matchups")
    if not only and len(entrants) > limits.ROSTERS_A_GRID:
        advice = "name some with --only"
        if game.factions:
            advice = "name some with --only, or use --basis faction"
        raise InputError(
            f"{len(entrants):,} rosters are past the limit of {limits.ROSTERS_A_GRID} in a grid; "
            f"{advice}"
        )


def pure_armies(
    game: Game, pairs: pd.DataFrame, battles: int, prices: Numbers, run: Run, label: str
) -> Results:
    """For each row, `a_copies` of the roster `a` against `b_copies` of `b`."""
    a, b = no_armies(game, 2, len(pairs))
    for side, armies in (("a", a), ("b", b)):
        armies[np.arange(len(pairs)), roster_indices(game, pairs[side])] = pairs[f"{side}_copies"]
    seeds = [
        [seed_for(run.seed, _army(row.a, row.a_copies), _army(row.b, row.b_copies))]
        for row in pairs.itertuples()
    ]
    # `_until_precise` reads only the seed of each run, so the runs have no other column.
    every = Matchups(
        a, b, np.array(seeds, np.int64).reshape(-1, 1), prices, run.tactics, run.styles_in(game)
    )
    return _until_precise(game, every, battles, run, label)


def _army(roster: str, copies: int) -> str:
    return roster if copies == 1 else f"{roster}:{copies}"


def equal_points(
    game: Game,
    a: str,
    b: str,
    points: Mapping[str, float | None],
    budget: float | None = None,
    leeway: float = 0,
) -> tuple[int, int]:
    """The copies that make two armies of about one cost, as near to the budget as can be.

    They go over it only if no smaller armies match. Two costs match if they differ by no more than
    the share `game.unspent`, or `leeway` if that is larger. If none do, the closest ones match.
    """

    def costs(roster: str) -> np.ndarray:
        """The cost of each number of copies that there is room for."""
        most = max(game.battles.room(roster) // game.rosters[roster].models, 1)
        return (points[roster] or 0) * np.arange(1, most + 1)

    if budget is None:
        budget = game.budget
    cost_a, cost_b = np.meshgrid(costs(a), costs(b), indexing="ij")
    larger = np.maximum(cost_a, cost_b)
    mismatch = np.round(1 - np.minimum(cost_a, cost_b) / larger, 9)
    fits = mismatch <= max(game.unspent, leeway, mismatch.min())
    fits &= larger <= max(budget, larger[fits].min())
    # Of two that are about as big, the closer match is the better.
    merit = larger * (1 - _MISMATCH_WEIGHT * mismatch.clip(max=_MOST_MISMATCH_WEIGHED))
    best = np.argmax(np.where(fits, merit, -1))
    copies_a, copies_b = np.unravel_index(best, fits.shape)
    return int(copies_a) + 1, int(copies_b) + 1


def both_ways(table: pd.DataFrame, tallies: Counts) -> tuple[pd.DataFrame, Counts]:
    """The table and tallies with each pair of different sides added again, as b sees it."""
    unlike = (table.a != table.b).to_numpy()
    other_side = {"a": "b", "b": "a"}
    turned = table[unlike].rename(columns=lambda name: other_side[name[0]] + name[1:])
    all_tallies = np.concatenate((tallies, swapped(tallies[unlike])))
    return pd.concat((table, turned), ignore_index=True), all_tallies


def _note(game: Game, row: Any, basis: str) -> str:
    notes = [
        _("{roster} is support", roster=roster_in_note(game, r))
        for r in dict.fromkeys((row.a, row.b))
        if game.rosters[r].support
    ]
    less, more = sorted((row.a_points, row.b_points))
    if basis == "points" and less < more * (1 - game.unspent - 1e-9):
        notes.append(
            _(
                "{unequal}: {ours:g} against {theirs:g} is the nearest that {most} models a "
                "side allow",
                unequal=_(UNEQUAL),
                ours=row.a_points,
                theirs=row.b_points,
                most=max(game.battles.room(row.a), game.battles.room(row.b)),
            )
        )
    return "; ".join(notes)


def scores_table(tallies: Counts) -> pd.DataFrame:
    """For each row of tallies: the outcomes, the score and other shares, with their intervals."""
    wins, draws, losses = (tallies[:, kind] for kind in (Tally.WINS, Tally.DRAWS, Tally.LOSSES))
    battles = wins + draws + losses
    table = pd.DataFrame({"battles": battles, "wins": wins, "draws": draws, "losses": losses})
    table["score"] = (wins + draws / 2) / battles
    table["low"], table["high"] = wilson(wins + draws / 2, battles)
    # Each share is given less its baseline. With no edge, the side that goes first scores a half.
    for name, count, baseline in (
        ("first_turn_edge", tallies[:, Tally.FIRST_WINS] + draws / 2, 0.5),
        ("at_limit", tallies[:, Tally.AT_LIMIT], 0.0),
    ):
        low, high = wilson(count, battles)
        table[name] = count / battles - baseline
        table[f"{name}_low"], table[f"{name}_high"] = low - baseline, high - baseline
    return table
