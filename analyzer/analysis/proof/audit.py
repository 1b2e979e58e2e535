"""How fair a price list is: at equal points, how do the armies that hold each roster score?"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds, scores_of
from analyzer.analysis.intervals import score_interval
from analyzer.analysis.pricing.one_roster import FEWEST_BATTLES
from analyzer.analysis.rosters import price_vector, roster_indices, rows_at_once
from analyzer.analysis.settings import Run
from analyzer.games.game import Game
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Armies, Numbers

# A price is called wrong if the mixed armies' interval is this far from an even score; or if it is
# clear of it at all, and so far is that of the half armies. Those alone would not do: a roster can
# gain or lose by being massed, at any price.
LEEWAY = 0.025
EVEN = 0.05


def run_audit(
    game: Game, prices: Mapping[str, float], battles: int, run: Run, only: Sequence[str] = ()
) -> Result:
    """Test each price on mixed armies, and on armies that are half that roster.

    `battles` go to the mixed armies, and two thirds as many to the others.
    """
    every = [id for id in prices if id in game.rosters]  # the rest are upgrades
    rosters = list(only or every)
    # Asked about by itself, a roster gets about the battles that it would be part of among all.
    pairings = battles * min(4 * len(rosters), len(every)) // len(every)
    mixed = _mixed_scores(game, prices, rosters, max(pairings, FEWEST_BATTLES * len(rosters)), run)
    rows = []
    for roster in rosters:
        count = max(2 * battles // 3 // len(every), FEWEST_BATTLES)
        share, halves = _half_army_scores(game, prices, roster, count, run)
        score, low, high = score_interval(mixed[roster])
        half, half_low, half_high = score_interval(halves)
        cheap = low > 0.5 and max(low, half_low) > 0.5 + LEEWAY
        dear = high < 0.5 and min(high, half_high) < 0.5 - LEEWAY
        if not len(mixed[roster]):
            verdict = "not tested"
        elif not (cheap or dear):
            verdict = "no fault found"
        elif game.rosters[roster].unplayed:
            verdict = "unclear"  # it did not bring all that its price pays for
        elif cheap:
            verdict = "underpriced"
        else:
            verdict = "overpriced"
        rows.append(
            {
                "roster": roster,
                "score": score,
                "low": low,
                "high": high,
                "points": prices[roster],
                "battles": len(mixed[roster]),
                "half": half,
                "half_low": half_low,
                "half_high": half_high,
                "half_share": share,
                "verdict": verdict,
            }
        )
    return Result(kinds.AUDIT, pd.DataFrame(rows))


def _even(a: Armies, b: Armies, prices: Numbers) -> tuple[Armies, Armies]:
    """The pairings whose two armies really cost about the same."""
    costs = np.array([a @ prices, b @ prices])
    even = costs.min(axis=0) >= costs.max(axis=0) * (1 - EVEN)
    return a[even], b[even]


def _mixed_scores(
    game: Game, prices: Mapping[str, float], rosters: list[str], count: int, run: Run
) -> dict[str, Numbers]:
    """For each roster, the scores of armies that hold it against armies that do not."""
    vector = price_vector(game, prices)
    generator = generator_for(run.seed, "audit")
    recruiter = Recruiter(game, vector, generator, prices)
    places = roster_indices(game, rosters)
    batches: dict[str, list[Numbers]] = {roster: [] for roster in rosters}
    for first in range(0, count, rows_at_once(game)):
        # At any one budget, a dear roster fits into few armies, and those leave points unspent.
        drawn = recruiter.pairings(min(count - first, rows_at_once(game)), places, gap=0)
        a, b = _even(*drawn, vector)
        seeds = fresh_seeds(generator, len(a))
        scores = scores_of(fight_once(game, (a, b), seeds, vector, run, "Auditing").tallies)
        for roster, n in zip(rosters, places, strict=True):
            ours, theirs = a[:, n] > 0, b[:, n] > 0
            batches[roster] += [scores[ours & ~theirs], 1 - scores[theirs & ~ours]]
    return {roster: np.concatenate(parts) for roster, parts in batches.items()}


def _half_army_scores(
    game: Game, prices: Mapping[str, float], roster: str, count: int, run: Run
) -> tuple[float, Numbers]:
    """The roster's real share of armies that are meant to be half of it, and their scores."""
    vector = price_vector(game, prices)
    generator = generator_for(run.seed, "audit", roster)
    others = Recruiter(game, vector, generator, (r for r in prices if r != roster))
    place = int(roster_indices(game, [roster])[0])
    budget, a = _armies_around(others, vector, place, count)
    if not len(a):
        return np.nan, np.zeros(0)
    b = others.draw(np.full(len(a), budget), None)
    label = f"Auditing {game.rosters[roster].name}"
    share = float(a[0, place] * prices[roster] / budget)
    a, b = _even(a, b, vector)
    results = fight_once(game, (a, b), fresh_seeds(generator, len(a)), vector, run, label)
    return share, scores_of(results.tallies)


def _armies_around(
    others: Recruiter, prices: Numbers, roster: int, count: int
) -> tuple[float, Armies]:
    """A budget, and armies that spend half of it on one roster, or as near as the rules allow.

    The budget gives way to the limit on its copies, down to a few ordinary rosters' worth.
    """
    core = np.zeros(len(prices), np.int32)
    budget = others.budget
    smallest = min(others.budget, 3 * float(np.median(prices[others.rated])))
    for share in (1 / 2, 1 / 3, 1 / 4, 1 / 6):
        copies = round(share * others.budget / prices[roster])
        core[roster] = np.clip(copies, 1, others.most[roster])
        budget = max(core[roster] * prices[roster] / share, smallest)
        armies = others.around(core, budget, count)
        if len(armies) >= count // 4:
            return budget, armies
    return budget, np.zeros((0, len(prices)), np.int32)
