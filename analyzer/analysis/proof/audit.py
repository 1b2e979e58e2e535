"""How fair a price list is: at equal points, how do the armies that hold each roster score?"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds, scores_of
from analyzer.analysis.intervals import score_interval
from analyzer.analysis.pricing.one_roster import FEWEST_BATTLES
from analyzer.analysis.rosters import columns, price_vector, rows_at_once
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
    """`battles` go to mixed armies, and two thirds as many to those that are half one roster."""
    rosters = list(only or prices)
    # Asked about by itself, a roster gets about the battles that it would be part of among all.
    pairings = battles * min(4 * len(rosters), len(prices)) // len(prices)
    mixed = _mixed(game, prices, rosters, max(pairings, FEWEST_BATTLES * len(rosters)), run)
    rows = []
    for roster in rosters:
        count = max(2 * battles // 3 // len(prices), FEWEST_BATTLES)
        share, halves = _halves(game, prices, roster, count, run)
        score, low, high = score_interval(mixed[roster])
        half, half_low, half_high = score_interval(halves)
        cheap = low > 0.5 and max(low, half_low) > 0.5 + LEEWAY
        dear = high < 0.5 and min(high, half_high) < 0.5 - LEEWAY
        verdict = "underpriced" if cheap else "overpriced" if dear else "no fault found"
        if (cheap or dear) and game.rosters[roster].unplayed:
            verdict = "unclear"  # it did not bring all that its price pays for
        rows.append(
            {"roster": roster, "score": score, "low": low, "high": high, "points": prices[roster]}
            | {"battles": len(mixed[roster])}
            | {"half": half, "half_low": half_low, "half_high": half_high, "half_share": share}
            | {"verdict": verdict if len(mixed[roster]) else "not tested"}
        )
    return Result(kinds.AUDIT, pd.DataFrame(rows))


def _even(a: Armies, b: Armies, prices: Numbers) -> tuple[Armies, Armies]:
    """The pairings whose two armies really cost about the same."""
    costs = np.array([a @ prices, b @ prices])
    even = costs.min(axis=0) >= costs.max(axis=0) * (1 - EVEN)
    return a[even], b[even]


def _mixed(
    game: Game, prices: Mapping[str, float], rosters: list[str], count: int, run: Run
) -> dict[str, Numbers]:
    """For each roster, the scores of armies that hold it against armies that do not."""
    vector, generator = price_vector(game, prices), generator_for(run.seed, "audit")
    recruiter, places = Recruiter(game, vector, generator, prices), columns(game, rosters)
    found: dict[str, list[Numbers]] = {roster: [] for roster in rosters}
    for first in range(0, count, rows_at_once(game)):
        # At any one budget, a dear roster fits into few armies, and those leave points unspent.
        drawn = recruiter.pairings(min(count - first, rows_at_once(game)), places, gap=0)
        a, b = _even(*drawn, vector)
        seeds = fresh_seeds(generator, len(a))
        scores = scores_of(fight_once(game, (a, b), seeds, vector, run, "Auditing").tallies)
        for roster, n in zip(rosters, places, strict=True):
            ours, theirs = a[:, n] > 0, b[:, n] > 0
            found[roster] += [scores[ours & ~theirs], 1 - scores[theirs & ~ours]]
    return {roster: np.concatenate(parts) for roster, parts in found.items()}


def _halves(
    game: Game, prices: Mapping[str, float], roster: str, count: int, run: Run
) -> tuple[float, Numbers]:
    vector, generator = price_vector(game, prices), generator_for(run.seed, "audit", roster)
    others = Recruiter(game, vector, generator, (r for r in prices if r != roster))
    budget, a = _built_round(others, vector, int(columns(game, [roster])[0]), count)
    if not len(a):
        return np.nan, np.zeros(0)
    b, label = others.draw(np.full(len(a), budget), None), f"Auditing {game.rosters[roster].name}"
    share = float(a[0, columns(game, [roster])[0]] * prices[roster] / budget)
    a, b = _even(a, b, vector)
    results = fight_once(game, (a, b), fresh_seeds(generator, len(a)), vector, run, label)
    return share, scores_of(results.tallies)


def _built_round(
    others: Recruiter, prices: Numbers, roster: int, count: int
) -> tuple[float, Armies]:
    """Armies with half of their points in one roster, or as near to that as the rules allow.

    The budget gives way to the limit on its copies, down to a few ordinary rosters' worth.
    """
    core, budget = np.zeros(len(prices), np.int32), others.budget
    smallest = min(others.budget, 3 * float(np.median(prices[others.rated])))
    for share in (1 / 2, 1 / 3, 1 / 4, 1 / 6):
        core[roster] = np.clip(
            round(share * others.budget / prices[roster]), 1, others.most[roster]
        )
        budget = max(core[roster] * prices[roster] / share, smallest)
        armies = others.around(core, budget, count)
        if len(armies) >= count // 4:
            return budget, armies
    return budget, core[None][:0]
