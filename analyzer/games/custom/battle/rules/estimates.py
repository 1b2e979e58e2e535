"""What an attack is expected to do, and so which weapon a model picks."""

import math

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.expectations import expected
from analyzer.games.custom.battle.rules.referee import Estimate
from analyzer.games.custom.battle.rules.targeting import prepare_attack
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.data.vocabulary import Fact

_OVERKILL = 0.001  # its worth, which only settles a tie
_NO_LIMIT = 2**30


@routine
def estimate(battle: Battle, i: int, profile: int, w: int, j: int) -> Estimate:
    """Of one model of unit i with weapon w. In a unit, a blow takes no more than one model's HP."""
    referee, foe = battle.referee, battle.position.units[j]
    prepare_attack(battle, i, profile, w, j)
    target = referee.profiles[battle.position.groups[foe.front].profile]
    largest = target.hp if foe.full_models > 1 and not referee.spills else _NO_LIMIT
    distance = referee.values[Fact.DISTANCE.value]
    referee.values[Fact.DISTANCE.value] = np.ceil(distance)  # so that there are few to cache
    known = expected(referee, referee.procedures[referee.attack], largest)
    referee.values[Fact.DISTANCE.value] = distance
    return known


@inlined
def harm_of(known: Estimate) -> float:
    return min(known.harm + known.once, 1.0)


@routine
def weapon_worth(battle: Battle, i: int, profile: int, w: int, j: int) -> float:
    """In HP. By this a model picks among its weapons, in a battle and in the odds alike."""
    one, foe = estimate(battle, i, profile, w, j), battle.position.units[j]
    taken, _kill = losses(one.mean, one.square - one.mean**2, 1 - one.any, foe.full_hp)
    return taken - one.back + harm_of(one) * foe.full_hp + _OVERKILL * one.mean


@inlined
def losses(mean: float, variance: float, miss: float, hp: int) -> tuple[float, float]:
    """The HP that such damage takes from a unit that has `hp`, and the chance of taking all.

    Damage is taken to be nothing, or else evenly spread, with the right mean and variance.
    """
    if miss > 1 - 1e-9:
        return 0.0, 0.0
    square, mean = (variance + mean * mean) / (1 - miss), mean / (1 - miss)
    half = math.sqrt(3 * max(square - mean * mean, 0.0)) + 0.5
    over = min(max(mean + half - hp, 0.0), 2 * half)
    wasted = over * over / (4 * half) + max(mean - half - hp, 0.0)
    kill = min(max(mean + half - hp + 0.5, 0.0), 2 * half) / (2 * half)
    return (1 - miss) * max(mean - wasted, min(mean, 1.0)), (1 - miss) * kill
