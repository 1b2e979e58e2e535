"""The games, warbands and matchups that tests of whole battles share."""

import functools

import numpy as np

from analyzer.analysis.rosters import printed_prices
from analyzer.games.blades.data.profiles import combination_faults
from analyzer.games.registry import load_game
from analyzer.skirmish.matchups import Matchups

game_of = functools.cache(lambda *how: load_game("blades", *how))
WARBANDS = [roster.id for roster in game_of().rosters.values() if roster.parts]


def matchups(game, a, b, battles, tactics=("skilled", "skilled"), first=0):
    a, b = (
        np.array([[int(r == name) for r in game.rosters] for name in s], np.int32) for s in (a, b)
    )
    runs = np.array([[seed, first, battles] for seed in range(len(a))])
    return Matchups(a, b, runs, printed_prices(game), tactics, game.battles.styles)


def random_spec(dice, abilities):
    while True:
        held = dice.sample(sorted(abilities), dice.randrange(6))
        held += ["animal", "swarm"] * (dice.random() < 0.15)
        if not any(combination_faults("", held, abilities)):
            return " ".join([f"Q{dice.randint(2, 6)}", f"C{dice.randint(0, 6)}", *held])
