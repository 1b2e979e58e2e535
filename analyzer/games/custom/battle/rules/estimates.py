"""What an attack is expected to do, found by rolling it and remembered by all that it depends on.

Every estimate has the same dice, so it does not matter which thread first asks for it.
"""

import math

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import ones
from analyzer.dice.stream import mix
from analyzer.games.custom.battle.rules.procedures import next_blow, start
from analyzer.games.custom.battle.rules.referee import KNOWN_ESTIMATES, Estimate, Referee
from analyzer.games.custom.battle.rules.targeting import prepare_attack
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.data.vocabulary import Fact, Outcome, Whom

# A trial of many dice tells as much as many trials of one, so the count is of the work done.
_FEWEST_TRIALS, _MOST_TRIALS, _ENOUGH_STEPS = 60, 500, 6000
_OVERKILL = 0.001  # its worth, which only settles a tie
_PLACES_TRIED = 8
_NO_LIMIT = 2**30
_ODD = np.uint64(0x9E3779B97F4A7C15)


@routine
def estimate(battle: Battle, i: int, profile: int, w: int, j: int) -> Estimate:
    """Of one model of unit i with weapon w. In a unit, a blow takes no more than one model's HP."""
    referee, foe = battle.referee, battle.units[j]
    prepare_attack(battle, i, profile, w, j)
    target = referee.profiles[battle.groups[foe.front].profile]
    largest = target.hp if foe.full_models > 1 and not referee.spills else _NO_LIMIT
    kinds = referee.profiles[profile].attacker_kind << 20 | target.target_kind
    key = _joined(_joined(mix(np.uint64(kinds + 1)), referee.weapons[w].kind), largest)
    facts = referee.procedures[referee.attack].facts
    for n in range(referee.active_count):
        key = _joined(key, referee.active[n].change)
        facts |= referee.changes[referee.active[n].change].facts
    distance = referee.values[Fact.DISTANCE.value]
    referee.values[Fact.DISTANCE.value] = np.ceil(distance)
    for fact in ones(facts, 0):
        key = _joined(key, int(referee.values[fact] * 1000))
    known = _recalled(referee, mix(key) | np.uint64(1), largest)
    referee.values[Fact.DISTANCE.value] = distance
    return known


@routine
def weapon_worth(battle: Battle, i: int, profile: int, w: int, j: int) -> float:
    """In HP. By this a model picks among its weapons, in a battle and in the odds alike."""
    one, foe = estimate(battle, i, profile, w, j), battle.units[j]
    taken, _kill = losses(one.mean, one.square - one.mean**2, 1 - one.any, foe.full_hp)
    return taken - one.back + one.harm * foe.full_hp + _OVERKILL * one.mean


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


@inlined
def _joined(key: np.uint64, number: int) -> np.uint64:
    key = (key + np.uint64(number + 1)) * _ODD
    return key ^ (key >> np.uint64(29))


@inlined
def _recalled(referee: Referee, key: np.uint64, largest: int) -> Estimate:
    first = int(key >> np.uint64(32))
    for n in range(_PLACES_TRIED):
        known = referee.estimates[(first + n) % KNOWN_ESTIMATES]
        if known.key == key:
            return known
        if known.key == 0:
            break
    known.key = key
    _roll(referee, known, largest)
    return known


@routine
def _roll(referee: Referee, known: Estimate, largest: int) -> None:
    stream = referee.stream
    state, loaded, was_logging = stream.state, stream.loaded_count, referee.is_logging
    stream.loaded_count, referee.is_logging = 0, False
    known.mean = known.square = known.any = known.back = known.harm = 0.0
    procedure, trials, steps = referee.procedures[referee.attack], 0, 0
    while trials < _FEWEST_TRIALS or (trials < _MOST_TRIALS and steps < _ENOUGH_STEPS):
        trials += 1
        stream.state = mix(np.uint64(trials))
        total = harm = once = 0.0
        start(referee, procedure)
        while next_blow(referee, procedure):
            for n in range(referee.result_count):
                step, amount = referee.steps[referee.results[n].step], referee.results[n].amount
                if step.outcome == Outcome.WOUND and step.whom == Whom.OTHER:
                    total += min(amount, largest)
                elif step.outcome == Outcome.WOUND:
                    known.back += amount
                elif step.outcome == Outcome.ADD and step.whom == Whom.OTHER:
                    harm += referee.counter_harm[step.counter] * amount
                elif step.whom == Whom.OTHER:
                    once = max(once, referee.counter_harm[step.counter] * amount)
        steps += referee.steps_done
        known.mean += total
        known.square += total * total
        known.any += total > 0
        known.harm += min(harm + once, 1.0)
    known.mean, known.square = known.mean / trials, known.square / trials
    known.any, known.back, known.harm = known.any / trials, known.back / trials, known.harm / trials
    stream.state, stream.loaded_count, referee.is_logging = state, loaded, was_logging
