"""Ways to fight 5150 battles in tests, and to read their logs."""

import functools
from types import SimpleNamespace

import numpy as np

from analyzer.games.chain_reaction.battle.log import What
from analyzer.games.chain_reaction.tactics.styles import STYLES
from analyzer.games.registry import load_game
from analyzer.skirmish.matchups import Matchups
from analyzer.skirmish.tally import Tally

HEADER = "format: 1\ngame: 5150\nextends: 5150\n"

shipped = functools.cache(lambda scenario: load_game("5150", scenario))


def drawn_armies(game, count, seed=0):
    """Of one to three squads."""
    generator, kinds = np.random.default_rng(seed), len(game.rosters)
    picks = (generator.integers(kinds, size=generator.integers(1, 4)) for _ in range(count))
    return np.array([np.bincount(squads, minlength=kinds) for squads in picks], np.int32)


def army(game, roster):
    return np.array([[name == roster for name in game.rosters]], np.int32)


def matchups(a, b, battles, tactics=("skilled", "skilled"), first=0, styles=STYLES):
    runs = np.array([[seed, first, battles] for seed in range(len(a))])
    return Matchups(a, b, runs, np.full(a.shape[1], 100.0), tactics, styles)


def score(results):
    wins, draws, losses = results.tallies.sum(axis=0)[[Tally.WINS, Tally.DRAWS, Tally.LOSSES]]
    return (wins + draws / 2) / (wins + draws + losses)


def logged(game, one):
    """The events of one battle, and its record as it ended."""
    _, battle = game.battles.engine.play(one, logging=True)
    return events_of(battle), battle


def events_of(battle):
    log = battle["log"]
    rows = log["events"][: log["count"]][["what", "who", "whom", "x", "y", "values"]].tolist()
    return [
        SimpleNamespace(what=What(what), who=who, whom=whom, x=x, y=y, a=a, b=b, faces=faces)
        for what, who, whom, x, y, values in rows
        for a, b, faces in [values[:3].tolist()]
    ]
