"""Rosters that are worth more than the battles can measure.

A price is measured only if it is bracketed: at some higher price, armies that hold the roster lose.
Past a ceiling, the battles would be of a size that the game never has, or could not be even.
"""

import functools
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from analyzer.analysis.battles.armies import Recruiter, dearest_army
from analyzer.analysis.battles.fighting import fight, fresh_seeds, scores_of
from analyzer.analysis.intervals import score_interval
from analyzer.analysis.rosters import price_vector, roster_indices
from analyzer.analysis.settings import Run
from analyzer.games.game import Game
from analyzer.language import _, ngettext
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Counts
from analyzer.skirmish.tally import Tally

_ARMIES = 2  # a roster that is worth more than so many whole armies is past the ceiling
_FEWEST_IN_AN_ARMY = 3  # usual rosters, where the budget is small for the prices
_PAIRINGS = 150
_FEWEST_PAIRINGS = 20
_HALVINGS = 6
_RIVALS_ASKED = 30


@dataclass(frozen=True)
class Floor:
    """A lower bound on the price of a roster that is beyond measuring."""

    price: float  # at which it still clearly wins
    cause: str


def ceiling(game: Game, others: Mapping[str, float]) -> float:
    """The highest price that is measured against these rosters."""
    return min(_by_army_size(game, others), dearest_army(game, others))


def ceilings(game: Game, prices: Mapping[str, float]) -> list[float]:
    """Each roster's ceiling. The dear ones must be within reach of the cheap majority."""
    ordered = np.sort(list(prices.values()))

    @functools.cache
    def against_the_cheapest(count: int) -> float:
        cheapest = {r: price for r, price in prices.items() if price <= ordered[count - 1]}
        return ceiling(game, cheapest)

    highest = []
    # `count` is how many rosters cost less than half of this one.
    for count in np.searchsorted(ordered, np.array(list(prices.values())) / 2).tolist():
        if 2 * count >= len(prices):
            highest.append(against_the_cheapest(count))
        else:
            highest.append(np.inf)
    return highest


def _by_army_size(game: Game, others: Mapping[str, float]) -> float:
    usual = float(np.median(list(others.values())))
    return _ARMIES * max(game.budget, _FEWEST_IN_AN_ARMY * usual)


def floor_of(game: Game, roster: str, others: Mapping[str, float], run: Run) -> Floor | None:
    """A roster's floor, or None if it clearly loses at the ceiling and so can be measured."""
    top = ceiling(game, others)
    for halvings in range(_HALVINGS + 1):
        price = top / 2**halvings
        tallies = _even_battles(game, roster, price, others, run)
        if len(tallies) < _FEWEST_PAIRINGS:
            continue
        _score, low, high = score_interval(scores_of(tallies))
        if price == top and high < 0.5:
            return None
        if low > 0.5:
            return Floor(_rounded_down(price), _cause(game, roster, others, tallies))
    return Floor(0.0, _cause(game, roster, others, tallies))


def _even_battles(
    game: Game, roster: str, price: float, others: Mapping[str, float], run: Run
) -> Counts:
    """Tallies of armies with the roster at this price, against as dear ones without it."""
    generator = generator_for(run.seed, "floor", roster)
    prices = price_vector(game, {**others, roster: price})
    holders = Recruiter(game, prices, generator, [*others, roster])
    rivals = Recruiter(game, prices, generator, others)
    a, b = holders.pairings(_PAIRINGS, roster_indices(game, [roster]), gap=0, rivals=rivals)
    even = b @ prices >= 0.95 * (a @ prices)
    seeds = fresh_seeds(generator, int(even.sum()))
    label = f"Testing {game.rosters[roster].name}"
    return fight(game, (a[even], b[even]), seeds, 2, prices, run, label).tallies


def _rounded_down(price: float) -> float:
    """The price rounded down to two significant digits."""
    step = 10.0 ** (np.floor(np.log10(price)) - 1)
    return float(f"{np.floor(price / step + 1e-9) * step:.2g}")


def _cause(game: Game, roster: str, others: Mapping[str, float], tallies: Counts) -> str:
    """The likely reasons that a roster is beyond measuring, in words."""
    rivals = list(others)[:_RIVALS_ASKED]
    edges = Counter(edge for other in rivals for edge in game.tuning.advantages(roster, other))
    causes = [game.tuning.out_of_reach(roster, rivals)]
    causes += [edge for edge, count in edges.most_common(2) if 2 * count >= len(rivals)]
    if not any(causes) and tallies[:, Tally.AT_LIMIT].sum() > 1.5 * len(tallies):
        turns = game.settings["turns"]
        causes.append(
            ngettext(
                "its enemies do not beat it within {n} turn",
                "its enemies do not beat it within {n} turns",
                turns,
            )
        )
    if dearest_army(game, others) < _by_army_size(game, others):
        causes.append(_("the limits on copies and models allow no dearer army against it"))
    if not any(causes):
        causes.append(_("it is too strong for armies of {budget:g} points", budget=game.budget))
    return "; ".join(filter(None, causes))
