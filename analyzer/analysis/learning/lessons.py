"""The battles that a player trains on: all the kinds that it will later be asked to play."""

import numpy as np

from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.fighting import fresh_seeds
from analyzer.analysis.rosters import no_armies
from analyzer.games.game import Game
from analyzer.skirmish.matchups import Armies, Matchups, Numbers

BATTLES_A_STEP = 32
_PRICE_SPREAD = 0.2  # a pricing tries many price lists, so training does too
_BUDGET_GAP = 0.25
_MIRRORED_SHARE = 0.5  # of the drawn armies; the rest are paired as in a pricing
_SMALL_SHARE = 0.3  # a small battle is quick, and each choice in it counts for more
_DUEL_SHARE = 0.2  # one roster against another, as in a table of win rates
_SMALL_BUDGETS, _DUEL_BUDGETS = (0.2, 0.5), (0.1, 0.7)  # as shares of the game's
_RESULT_A_LEAD = 2.0  # about how a battle's result rises with one army's lead in points
_REPRICING = 0.3  # the share of a price's apparent error that one lesson mends


def lesson(
    game: Game, prices: Numbers, generator: np.random.Generator, steps: int
) -> list[Matchups]:
    """The matchups of so many steps, at one price list near `prices`. They have no styles yet."""
    count = steps * BATTLES_A_STEP
    prices = prices * generator.lognormal(0, _PRICE_SPREAD, len(prices))
    recruiter = Recruiter(game, prices, generator)
    a, b = recruiter.pairings(count, gap=_BUDGET_GAP)
    is_small = generator.random(count) < _SMALL_SHARE
    budgets = recruiter.budget * generator.uniform(*_SMALL_BUDGETS, int(is_small.sum()))
    budgets = np.maximum(budgets, 2 * np.median(prices[recruiter.rated]))
    a[is_small], b[is_small] = recruiter.draw(budgets, None), recruiter.draw(budgets, None)
    b = np.where(generator.random((count, 1)) < _MIRRORED_SHARE, a, b)
    is_duel = generator.random(count) < _DUEL_SHARE
    a[is_duel], b[is_duel] = _duels(game, recruiter, prices, generator, int(is_duel.sum()))
    seeds = fresh_seeds(generator, count)
    runs = np.column_stack((seeds, seeds % 2, np.ones(count, np.int64)))
    return [
        Matchups(a[rows], b[rows], runs[rows], prices, ("learned", "learned"), {})
        for rows in np.split(generator.permutation(count), steps)
    ]


def _duels(
    game: Game, recruiter: Recruiter, prices: Numbers, generator: np.random.Generator, count: int
) -> Armies:
    """Both sides' armies, each of one roster, at about equal points."""
    ids = list(game.rosters)
    fighters = [n for n in recruiter.rated if not game.rosters[ids[n]].support]
    rosters = generator.choice(fighters or recruiter.rated, (2, count))
    most = np.array([game.battles.room(id) for id in ids]) // recruiter.models
    budgets = recruiter.budget * generator.uniform(*_DUEL_BUDGETS, count)
    budgets = np.minimum(budgets, (prices[: len(most)] * most)[rosters].min(axis=0))
    budgets = np.maximum(budgets, prices[rosters].max(axis=0))
    copies = np.clip(np.rint(budgets / prices[rosters]), 1, most[rosters])
    armies = no_armies(game, 2, count)
    np.put_along_axis(armies, rosters[..., None], copies[..., None], axis=2)
    return armies


def fairer(prices: Numbers, batches: list[Matchups], results: Numbers) -> Numbers:
    """Prices at which those battles would have been closer. A foregone one teaches nothing."""
    a = np.concatenate([batch.a for batch in batches]) * prices
    b = np.concatenate([batch.b for batch in batches]) * prices
    leads = 2 * (a - b) / (a + b).sum(axis=1, keepdims=True)  # in each roster's share of an army
    surprises = results - np.tanh(_RESULT_A_LEAD * leads.sum(axis=1))
    errors = surprises @ leads / (1 + (leads * leads).sum(axis=0))
    # Only ratios are learned, so that armies keep their size.
    return np.asarray(prices * np.exp(_REPRICING * (errors - errors.mean())))
