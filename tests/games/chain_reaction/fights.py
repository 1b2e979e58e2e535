"""Ways to fight 5150 battles in tests, and to read their logs."""

from types import SimpleNamespace

import numpy as np

from analyzer.games.chain_reaction.battle.log import What
from analyzer.skirmish.matchups import Matchups
from analyzer.skirmish.tally import Tally

HEADER = "format: 1\ngame: 5150\nextends: 5150\n"


def drawn_armies(game, count, seed=0):
    """Of one to three squads."""
    generator, kinds = np.random.default_rng(seed), len(game.rosters)
    picks = (generator.integers(kinds, size=generator.integers(1, 4)) for _ in range(count))
    return np.array([np.bincount(squads, minlength=kinds) for squads in picks], np.int32)


def army(game, roster):
    return np.array([[name == roster for name in game.rosters]], np.int32)


def matchups(a, b, battles, tactics=("skilled", "skilled"), first=0):
    runs = np.array([[seed, first, battles] for seed in range(len(a))])
    return Matchups(a, b, runs, np.full(a.shape[1], 100.0), tactics)


def score(results):
    wins, draws, losses = results.tallies.sum(axis=0)[[Tally.WINS, Tally.DRAWS, Tally.LOSSES]]
    return (wins + draws / 2) / (wins + draws + losses)


def logged(game, one):
    """The events of one battle, and its record as it ended."""
    _, battle = game.engine.play(one, logging=True)
    log = battle["events"][: battle["event_count"]]
    events = [SimpleNamespace(**dict(zip(log.dtype.names, e, strict=True))) for e in log.tolist()]
    for event in events:
        event.what = What(event.what)
    return events, battle
