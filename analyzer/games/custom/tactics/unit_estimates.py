"""What one attack of a whole unit is expected to do, summed over its models and cached."""

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import set_bits
from analyzer.games.custom.battle.rules.context import load_facts, load_states
from analyzer.games.custom.battle.rules.estimates import estimate_weapon, harm_of
from analyzer.games.custom.battle.rules.expectations import KEY_SCALE, hash_in
from analyzer.games.custom.battle.rules.targeting import reaches
from analyzer.games.custom.battle.state import MELEE, Battle
from analyzer.games.custom.data.vocabulary import FIRST_STATE, Role, State
from analyzer.games.custom.tactics.state import CACHED_UNIT_ESTIMATES, Band, UnitEstimate

_PROFILE_SHIFT = 20  # keeps a profile clear of a count of models in a key


@routine
def estimate_unit(battle: Battle, i: int, j: int, band: Band, cover: bool) -> UnitEstimate:
    """Estimate one attack of unit i on unit j, from the far end of one of unit i's bands."""
    unit = battle.position.units[i]
    program = battle.program
    load_facts(battle, band.reach, cover, False, False)
    if attack_reads_states(battle):
        load_states(battle, i, Role.ATTACKER, j)
        load_states(battle, j, Role.TARGET, i)
    if band.kind == MELEE and unit.engaged == 0:  # it would get there by a charge, if it must
        battle.frame.values[FIRST_STATE + State.CHARGED.value] = battle.rules.has_charges
    key = _key_of(battle, i, j, band)
    total = battle.outlook.estimates[int(key >> np.uint64(32)) % CACHED_UNIT_ESTIMATES]
    if battle.position.has_auras:  # those depend on where everyone stands, so nothing is reused
        total.key = np.uint64(0)
    elif total.key == key:
        return total
    else:
        total.key = key
    total.mean = total.variance = total.back = total.harm = 0.0
    total.miss = 1.0
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        weapons = program.profiles[group.profile].weapons
        # The best weapon's figures are copied, since the next estimate may evict its entry.
        mean = square = any = back = harm = 0.0
        for w in range(weapons.first, weapons.last):
            weapon = program.weapons[w]
            is_ready = group.uses[w - weapons.first] > 0 and weapon.min_range <= band.least
            if not (is_ready and reaches(battle, weapon, band.kind, band.reach)):
                continue
            one = estimate_weapon(battle, i, group.profile, w, j)
            if weapon.extra or battle.rules.all_weapons:
                _add(total, group.alive, one.mean, one.square, one.any, one.back, harm_of(one))
            elif one.mean + harm_of(one) > mean + harm:
                mean, square, any = one.mean, one.square, one.any
                back, harm = one.back, harm_of(one)
        _add(total, group.alive, mean, square, any, back, harm)
    return total


@inlined
def attack_reads_states(battle: Battle) -> bool:
    """Return whether the attack reads any state of a unit, such as its HP or its counters."""
    return battle.rules.attack_facts >> FIRST_STATE != 0


@inlined
def _key_of(battle: Battle, i: int, j: int, band: Band) -> np.uint64:
    """Return a hash of all that `estimate_unit` reads. It is never 0."""
    unit, target = battle.position.units[i], battle.position.units[j]
    target_profile = battle.position.groups[target.front].profile
    key = hash_in(np.uint64(band.kind), 2 * target_profile + int(target.full_models > 1))
    key = hash_in(key, int(band.least * KEY_SCALE))
    key = hash_in(key, int(band.reach * KEY_SCALE))
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        weapons = battle.program.profiles[group.profile].weapons
        spent = 0  # a hash of which weapons have no uses left
        for n in range(weapons.last - weapons.first):
            spent = 31 * spent + int(group.uses[n] == 0)
        key = hash_in(key, group.profile << _PROFILE_SHIFT | group.alive)
        key = hash_in(key, spent)
    for fact in set_bits(battle.rules.attack_facts, 0):
        key = hash_in(key, int(battle.frame.values[fact] * KEY_SCALE))
    return key | np.uint64(1)


@inlined
def _add(
    total: UnitEstimate,
    models: int,
    mean: float,
    square: float,
    any: float,
    back: float,
    harm: float,
) -> None:
    """Add the attacks of so many models. The other arguments are as in an `Estimate` of one."""
    total.mean += models * mean
    total.variance += models * (square - mean * mean)
    if models == 1:
        total.miss *= 1 - any
    else:
        total.miss *= (1 - any) ** models
    total.back += models * back
    total.harm += models * harm
