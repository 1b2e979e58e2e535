"""What an attack is expected to do, found by rolling it and remembered by all that it depends on.

Every estimate has the same dice, so it does not matter which thread first asks for it.
"""

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import ones
from analyzer.dice.stream import mix
from analyzer.games.custom.battle.rules.procedures import run
from analyzer.games.custom.battle.rules.referee import KNOWN_ESTIMATES, Estimate, Referee
from analyzer.games.custom.battle.rules.targeting import prepare_attack
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.data.vocabulary import Fact, Outcome, Whom

_TRIALS = 500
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
    for trial in range(_TRIALS):
        stream.state = mix(np.uint64(trial + 1))
        run(referee, referee.procedures[referee.attack])
        total, harm = 0.0, 0.0
        for n in range(referee.result_count):
            step, amount = referee.steps[referee.results[n].step], referee.results[n].amount
            if step.outcome != Outcome.WOUND:
                harm += (step.whom == Whom.OTHER) * referee.counter_harm[step.counter] * amount
            elif step.whom == Whom.OTHER:
                total += min(amount, largest)
            else:
                known.back += amount / _TRIALS
        known.mean += total / _TRIALS
        known.square += total * total / _TRIALS
        known.any += (total > 0) / _TRIALS
        known.harm += min(harm, 1.0) / _TRIALS
    stream.state, stream.loaded_count, referee.is_logging = state, loaded, was_logging
