"""What the tactics work out once for a battle: each unit's pace, and the bands of its weapons."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.program import Trait, Weapon
from analyzer.games.custom.battle.rules.targeting import kind_of, reach_of
from analyzer.games.custom.battle.rules.units import nearest_enemy
from analyzer.games.custom.battle.state import (
    MELEE,
    RANGED,
    UNSEEN,
    Battle,
    Unit,
    action_of,
    has,
    menu_size,
)
from analyzer.games.custom.tactics.state import MOST_BANDS, STAY
from analyzer.games.custom.tactics.turn_plans import actions_a_phase, list_turn_plans
from analyzer.games.custom.tactics.unit_estimates import estimate_unit
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH


@routine
def cache_pace(battle: Battle, i: int) -> None:
    """Store in unit i its pace and its bands."""
    unit = battle.position.units[i]
    outlook = battle.outlook
    _find_bands(battle, i)
    unit.plain_attacks = 0
    for a in range(menu_size(unit)):
        if action_of(battle, i, a).is_plain and action_of(battle, i, a).move < 0:
            unit.plain_attacks |= action_of(battle, i, a).attack
    list_turn_plans(battle, i, 0, actions_a_phase(battle, i), False, 0.0)
    pace = unit.pace
    pace.stride = pace.shot_step = pace.melee_step = 0.0
    pace.shots = outlook.plans[STAY].shots
    pace.melee_attacks = outlook.plans[STAY].melee_attacks
    pace.moving_shots = pace.moving_melee_attacks = 0
    shoots_on_the_move = not has(unit, Trait.MINDS_ITS_TURN) or _shoots_on_the_move(battle, i)
    for p in range(outlook.plan_count):
        plan = outlook.plans[p]
        if not plan.is_charge:
            pace.stride = max(pace.stride, plan.distance)
            if plan.shots > 0 and plan.distance > pace.shot_step and shoots_on_the_move:
                pace.shot_step = plan.distance
                pace.moving_shots = plan.shots
        if plan.melee_attacks > 0 and plan.may_engage and plan.distance > pace.melee_step:
            pace.melee_step = plan.distance
            pace.moving_melee_attacks = plan.melee_attacks
        if plan.charge_attacks > 0 and plan.distance + plan.charge > pace.melee_step:
            pace.melee_step = plan.distance + plan.charge
            pace.moving_melee_attacks = plan.charge_attacks
    if has(unit, Trait.SPECIAL_ACTIONS):
        _count_attacks_to_be_readied(battle, i)
    outlook.unit = NOBODY


@inlined
def _shoots_on_the_move(battle: Battle, i: int) -> bool:
    """Return False if moving leaves unit i none of the shots that it has otherwise."""
    unit, j = battle.position.units[i], nearest_enemy(battle, i)
    if j == NOBODY or not _has_a_shot(battle, i, j):
        return True
    unit.moved = True
    has_a_shot = _has_a_shot(battle, i, j)
    unit.moved = False
    return has_a_shot


@routine
def _has_a_shot(battle: Battle, i: int, j: int) -> bool:
    unit = battle.position.units[i]
    for b in range(unit.band_count):
        if unit.bands[b].kind != MELEE:
            estimate = estimate_unit(battle, i, j, unit.bands[b], False)
            if estimate.mean > 0 or estimate.harm > 0:
                return True
    return False


@inlined
def _count_attacks_to_be_readied(battle: Battle, i: int) -> None:
    """Give unit i an attack of each kind that it has an action for, though it must load first."""
    unit = battle.position.units[i]
    for a in range(menu_size(unit)):
        action = action_of(battle, i, a)
        if action.move < 0 and action.attack & RANGED:
            unit.pace.shots = max(unit.pace.shots, 1)
        if action.move < 0 and action.attack & MELEE:
            unit.pace.melee_attacks = max(unit.pace.melee_attacks, 1)


@inlined
def _find_bands(battle: Battle, i: int) -> None:
    """Give unit i a band for each weapon's range, and for each distance where an attack changes."""
    program, unit = battle.program, battle.position.units[i]
    unit.band_count = 0
    unit.reach = 0.0
    unit.has_shots = False
    for g in range(unit.front, unit.last):
        weapons = program.profiles[battle.position.groups[g].profile].weapons
        for w in range(weapons.first, weapons.last):
            weapon = program.weapons[w]
            reach = reach_of(battle, weapon)
            unit.reach = max(unit.reach, reach + TOUCH)
            if not weapon.is_melee:
                unit.has_shots = True
            _add_band(unit, weapon, reach)
    # The inner bands come last, since there is room for only so many.
    for g in range(unit.front, unit.last):
        weapons = program.profiles[battle.position.groups[g].profile].weapons
        for w in range(weapons.first, weapons.last):
            weapon = program.weapons[w]
            all_in_range = 0.0
            if battle.rules.only_in_range and unit.models > 1 and not weapon.is_melee:
                all_in_range = weapon.range - 2 * (battle.table.radius[i] - unit.model_radius)
            for reach in (all_in_range, weapon.near, weapon.middle):
                if reach > weapon.min_range:
                    _add_band(unit, weapon, reach)


@routine
def _add_band(unit: Unit, weapon: Weapon, reach: float) -> None:
    kind, least = kind_of(weapon), weapon.min_range
    if weapon.indirect and not weapon.is_melee:
        kind |= UNSEEN
    if 0 < weapon.area < reach and not weapon.is_melee:  # its user keeps out of the blast
        least = max(least, weapon.area + 3 * TOUCH)
    for n in range(unit.band_count):
        band = unit.bands[n]
        if band.kind == kind and band.least == least and band.reach == reach:
            return
    if unit.band_count < MOST_BANDS:
        band = unit.bands[unit.band_count]
        band.kind, band.least, band.reach = kind, least, reach
        unit.band_count += 1
