"""What an attack is expected to do, and so which weapon a model picks."""

import math

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.context import prepare_attack
from analyzer.games.custom.battle.rules.expectations import estimate_procedure
from analyzer.games.custom.battle.rules.frame import Estimate
from analyzer.games.custom.battle.rules.units import group_hit
from analyzer.games.custom.battle.state import Battle, Unit
from analyzer.games.custom.data.vocabulary import Fact

_OVERKILL_WORTH = 0.001  # so small that it only settles a tie
NO_CAP = 2**30


@routine
def estimate_weapon(battle: Battle, i: int, profile: int, w: int, j: int) -> Estimate:
    """Estimate an attack on unit j with weapon w, by one of unit i's models of this profile."""
    program, frame = battle.program, battle.frame
    target = battle.position.units[j]
    prepare_attack(battle, i, profile, w, j)
    if program.adds_counters:
        for n in range(battle.rules.counter_count):
            frame.counter_harm[n] = target.counter_harm[n]
    damage_cap = damage_cap_on(battle, target, group_hit(battle, i, w, j))
    distance = frame.values[Fact.DISTANCE.value]
    frame.values[Fact.DISTANCE.value] = np.ceil(distance)  # so that there are few to cache
    estimate = estimate_procedure(program, frame, program.procedures[program.attack], damage_cap)
    frame.values[Fact.DISTANCE.value] = distance
    return estimate


@inlined
def damage_cap_on(battle: Battle, target: Unit, g: int) -> int:
    """Return the most that one blow on group g counts for: in a unit of several, one model."""
    if target.full_models > 1 and not battle.program.spills:
        return battle.program.profiles[battle.position.groups[g].profile].hp
    return NO_CAP


@inlined
def harm_of(estimate: Estimate) -> float:
    """Return what all of an attack's counters cost the target, as a share of its worth."""
    return min(estimate.harm + estimate.once, 1.0)


@routine
def weapon_worth(battle: Battle, i: int, profile: int, w: int, j: int) -> float:
    """Return the worth in HP of an attack on unit j with weapon w, by one model of unit i.

    A model picks among its weapons by this, in a battle and in the odds alike.
    """
    estimate = estimate_weapon(battle, i, profile, w, j)
    full_hp = battle.position.units[j].full_hp
    variance = estimate.square - estimate.mean**2
    lost, _kill = expected_losses(estimate.mean, variance, 1 - estimate.any, full_hp)
    return lost - estimate.back + harm_of(estimate) * full_hp + _OVERKILL_WORTH * estimate.mean


@inlined
def expected_losses(mean: float, variance: float, miss: float, hp: int) -> tuple[float, float]:
    """Return the mean HP that damage takes from a unit with `hp`, and the chance of taking all.

    The damage is modelled as 0 with the chance `miss`, and otherwise as uniform, so that in all it
    has this mean and variance.
    """
    if miss > 1 - 1e-9:
        return 0.0, 0.0
    hit_square = (variance + mean * mean) / (1 - miss)
    hit_mean = mean / (1 - miss)
    half_width = math.sqrt(3 * max(hit_square - hit_mean * hit_mean, 0.0)) + 0.5
    excess = hit_mean + half_width - hp  # of the highest damage over the HP
    over = min(max(excess, 0.0), 2 * half_width)
    overkill = over * over / (4 * half_width) + max(hit_mean - half_width - hp, 0.0)
    kill = min(max(excess + 0.5, 0.0), 2 * half_width) / (2 * half_width)
    return (1 - miss) * max(hit_mean - overkill, min(hit_mean, 1.0)), (1 - miss) * kill
