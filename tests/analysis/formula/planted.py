"""Generated profiles of real games, with planted prices in place of battles."""

import functools

import numpy as np

from analyzer.analysis.formula.bounds import bounds_of
from analyzer.analysis.formula.field import Measured
from analyzer.analysis.formula.generation import Generator
from analyzer.analysis.rosters import drawn_rosters
from analyzer.games.registry import load_game

game_of = functools.cache(load_game)


def setting(name, seed=1):
    """A game's space, its bounds, and a generator."""
    game = game_of(name)
    space = game.tuning.space()
    own = [space.units[roster] for roster in drawn_rosters(game)]
    bounds = bounds_of(space, own, (5, 100_000), "models")
    return space, bounds, Generator(space, bounds, np.random.default_rng(seed))


def any_price(units):
    return np.full(len(units), 100.0)


def measured(units, worth, noise=0.02):
    prices = np.array(list(map(worth, units)))
    prices *= np.exp(np.random.default_rng(2).normal(0, noise, len(units)))
    return Measured(units, prices, np.full(len(units), noise), prices * np.nan)


def squad_worth(unit):
    """For `hit-wound-save`. It is not of the fitted form: an army pays for bodies as well."""
    (kind,) = unit
    stats = kind.values
    blows = [
        arm.values["attacks"] * arm.values["damage"] * (7 - arm.values["skill"])
        for arm in kind.arms
    ]
    body = stats["hp"] * stats["toughness"] * (1 + stats.get("ward_5", 0))
    return kind.count * (3 + (body * (max(blows) + sum(blows))) ** 0.5)
