"""What one attack of a whole unit is expected to do, summed over its models and cached."""

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.context import aura_reaches, load_facts, load_states
from analyzer.games.custom.battle.rules.estimates import estimate_weapon, harm_of
from analyzer.games.custom.battle.rules.expectations import KEY_SCALE, hash_in
from analyzer.games.custom.battle.rules.frame import Estimate
from analyzer.games.custom.battle.rules.payments import times_affordable
from analyzer.games.custom.battle.rules.program import NO_SCOPE, Trait
from analyzer.games.custom.battle.rules.targeting import bar_weapons, is_ready, models_in_range
from analyzer.games.custom.battle.state import MELEE, Battle, has, is_out
from analyzer.games.custom.data.vocabulary import FIRST_STATE, Role, State
from analyzer.games.custom.tactics.state import CACHED_UNIT_ESTIMATES, Band, UnitEstimate
from analyzer.skirmish.records import NOBODY

_PLENTY = 8  # so many uses are enough for all of a unit's paid effects at once
_PROFILE_SHIFT = 20  # keeps a profile clear of a count of models in a key


@routine
def estimate_unit(battle: Battle, i: int, j: int, band: Band, cover: bool) -> UnitEstimate:
    """Estimate one attack of unit i on unit j, from the far end of one of unit i's bands."""
    unit = battle.position.units[i]
    bar_weapons(battle, i, j, band.reach)
    suppose_strike(battle, i, j, band, cover)
    key = _key_of(battle, i, j, band)
    total = battle.outlook.estimates[int(key >> np.uint64(32)) % CACHED_UNIT_ESTIMATES]
    if total.key != key:
        total.key = key
        clear_estimate(total)
        for g in range(unit.front, unit.last):
            _add_group(battle, i, g, j, band, total)
    battle.outlook.probed_uses = max(battle.outlook.probed_uses, total.uses)
    return total


@inlined
def estimate_next_turn(battle: Battle, i: int, j: int, band: Band) -> UnitEstimate:
    """Estimate an attack as `estimate_unit` does, by a unit that has not moved and in the open."""
    unit = battle.position.units[i]
    moved, charged = unit.moved, unit.charged
    unit.moved = unit.charged = False
    estimate = estimate_unit(battle, i, j, band, False)
    unit.moved, unit.charged = moved, charged
    return estimate


@inlined
def suppose_strike(battle: Battle, i: int, j: int, band: Band, cover: bool) -> None:
    """Load the facts and states of unit i's strike on unit j, from the far end of a band."""
    load_facts(battle, band.reach, cover, False, False)
    if battle.rules.attack_reads_states:
        load_states(battle, i, Role.ATTACKER, j)
        load_states(battle, j, Role.TARGET, i)
    is_apart = band.kind == MELEE and battle.position.units[i].engaged == 0
    if is_apart and battle.rules.has_charges:  # only a charge could bring it there
        battle.frame.values[FIRST_STATE + State.CHARGED.value] = 1


@inlined
def _add_group(battle: Battle, i: int, g: int, j: int, band: Band, total: UnitEstimate) -> None:
    """Add the attacks of unit i's group g, with its best weapon and those that it uses as well."""
    program, group = battle.program, battle.position.groups[g]
    weapons = program.profiles[group.profile].weapons
    best = battle.best_estimate  # a copy, since the next estimate may evict the cache's entry
    best_models = 0
    highest = 0.0
    # Which models are in range is judged from a little inside the band.
    distance = max(band.reach - battle.table.radius[i], 0.0)
    for w in range(weapons.first, weapons.last):
        weapon = program.weapons[w]
        if weapon.min_range > band.least or not is_ready(battle, group, w, band.kind, band.reach):
            continue
        one = estimate_weapon(battle, i, group.profile, w, j)
        models = models_in_range(battle, i, group, weapon, distance)
        if weapon.extra or battle.rules.all_weapons:
            add_attacks(total, models, one)
        elif best_models == 0 or models * (one.mean + harm_of(one)) > highest:
            battle.best_estimate = one
            best_models, highest = models, models * (one.mean + harm_of(one))
    if best_models > 0:
        add_attacks(total, best_models, best)


@inlined
def _key_of(battle: Battle, i: int, j: int, band: Band) -> np.uint64:
    """Return a hash of all that `estimate_unit` reads. It is never 0."""
    rules, unit, target = battle.rules, battle.position.units[i], battle.position.units[j]
    target_profile = battle.position.groups[target.front].profile
    key = hash_in(np.uint64(band.kind), 2 * target_profile + int(target.full_models > 1))
    if has(unit, Trait.PICKS_HERO):
        last = battle.position.groups[target.last - 1]
        key = hash_in(hash_in(key, last.profile), last.wounds)
    key = hash_in(key, int(band.least * KEY_SCALE))
    key = hash_in(key, int(band.reach * KEY_SCALE))
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        unused = group.barred | group.withheld
        if has(unit, Trait.WEAPON_CHOICES):
            weapons = battle.program.profiles[group.profile].weapons
            for n in range(weapons.last - weapons.first):
                if group.uses[n] == 0:
                    unused |= 1 << n
        key = hash_in(key, group.profile << _PROFILE_SHIFT | group.alive)
        key = hash_in(key, unused)
    for n in range(rules.attack_fact_count):
        key = hash_in(key, int(battle.frame.values[rules.attack_facts[n]] * KEY_SCALE))
    if battle.program.adds_counters:
        for n in range(rules.counter_count):
            key = hash_in(key, int(target.counter_harm[n] * KEY_SCALE))
    if rules.only_in_range:
        key = hash_in(key, int(battle.table.radius[i] * KEY_SCALE))
    if has(unit, Trait.PAID_CHANGES):
        key = _hash_payments(battle, key, i)
    if has(target, Trait.PAID_CHANGES):
        key = _hash_payments(battle, key, j)
    if battle.position.has_auras:
        key = _hash_auras(battle, key, i, j)
    return key | np.uint64(1)


@routine
def _hash_payments(battle: Battle, key: np.uint64, i: int) -> np.uint64:
    """Add to a key which of unit i's paid effects would be made now."""
    payments, moment = battle.position.units[i].payments, battle.position.progress.moment
    key = hash_in(key, battle.frame.probed)
    for n in range(payments.last - payments.first):
        p, state = battle.program.payment_lists[payments.first + n], battle.purses[i].states[n]
        times = 0
        if state.paid_in == moment:
            times = -1
        elif state.accepted_in == moment or not battle.program.payments[p].is_optional:
            times = min(times_affordable(battle, i, p), _PLENTY)
        key = hash_in(key, times)
    return key


@routine
def _hash_auras(battle: Battle, key: np.uint64, i: int, j: int) -> np.uint64:
    """Add to a key the auras that may change unit i's attack on unit j."""
    program, units = battle.program, battle.position.units
    scope = program.procedures[program.attack].scope
    for k in range(battle.table.base_count):
        source = units[k]
        if not has(source, Trait.AURAS) or is_out(source):
            continue
        for g in range(source.front, source.last):
            auras = program.profiles[battle.position.groups[g].profile].auras
            for n in range(auras.first, auras.last):
                aura = program.effect_refs[n]
                change = program.changes[aura.number]
                if change.scope != scope and change.scope != NO_SCOPE:
                    continue
                if aura_reaches(battle, aura, k, i if aura.role == Role.ATTACKER else j):
                    key = hash_in(key, n)
                    if change.payment != NOBODY:
                        key = _hash_payments(battle, key, k)
    return key


@inlined
def clear_estimate(total: UnitEstimate) -> None:
    total.mean = total.variance = total.back = total.harm = total.uses = 0.0
    total.miss = 1.0
    total.weapons = 0


@inlined
def add_attacks(total: UnitEstimate, models: int, one: Estimate) -> None:
    """Add the attacks of so many models, each of which does `one`."""
    total.weapons += 1
    total.mean += models * one.mean
    total.variance += models * (one.square - one.mean * one.mean)
    if models == 1:
        total.miss *= 1 - one.any
    else:
        total.miss *= (1 - one.any) ** models
    total.back += models * one.back
    total.harm += models * harm_of(one)
    total.uses += models * one.uses
