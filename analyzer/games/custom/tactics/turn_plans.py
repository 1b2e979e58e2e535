"""What the ruleset's actions let a unit do: how far it can move, and how often it can attack."""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.context import load_facts, prepare_alone
from analyzer.games.custom.battle.rules.expectations import estimate_procedure
from analyzer.games.custom.battle.rules.orders import add_counters, is_on_offer, suits
from analyzer.games.custom.battle.rules.program import NO_SCOPE
from analyzer.games.custom.battle.rules.stats import evaluate_question
from analyzer.games.custom.battle.rules.targeting import kind_of, reach_of
from analyzer.games.custom.battle.rules.units import leader_of
from analyzer.games.custom.battle.state import MELEE, RANGED, Battle, Engaged, Question, Unit
from analyzer.games.custom.tactics.state import MOST_BANDS, MOST_TURN_PLANS, STAY, TurnPlan
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH


@routine
def cache_pace(battle: Battle, i: int) -> None:
    """Store in unit i its pace and its bands, which the tactics use for the whole battle."""
    unit = battle.position.units[i]
    outlook = battle.outlook
    _find_bands(battle, unit)
    list_turn_plans(battle, i, 0, _actions_a_phase(battle, i), False)
    pace = unit.pace
    pace.stride = pace.shot_step = pace.melee_step = 0.0
    pace.shots = outlook.plans[STAY].shots
    pace.melee_attacks = outlook.plans[STAY].melee_attacks
    pace.moving_shots = pace.moving_melee_attacks = 0
    for p in range(outlook.plan_count):
        plan = outlook.plans[p]
        if not plan.is_charge:
            pace.stride = max(pace.stride, plan.distance)
        if plan.shots > 0 and plan.distance > pace.shot_step and not plan.is_charge:
            pace.shot_step = plan.distance
            pace.moving_shots = plan.shots
        if plan.melee_attacks > 0 and plan.may_engage and plan.distance > pace.melee_step:
            pace.melee_step = plan.distance
            pace.moving_melee_attacks = plan.melee_attacks
        if plan.charge_attacks > 0 and plan.distance + plan.charge > pace.melee_step:
            pace.melee_step = plan.distance + plan.charge
            pace.moving_melee_attacks = plan.charge_attacks
    outlook.unit = NOBODY


@inlined
def _actions_a_phase(battle: Battle, i: int) -> int:
    return int(min(evaluate_question(battle, i, Question.ACTIONS.value), limits.ACTIONS_A_TURN))


@inlined
def _find_bands(battle: Battle, unit: Unit) -> None:
    """Give a unit a band for each weapon's range, and for each distance where an attack changes."""
    program = battle.program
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
            _add_band(unit, kind_of(weapon), weapon.min_range, reach)
    # The inner bands come last, since there is room for only so many.
    for g in range(unit.front, unit.last):
        weapons = program.profiles[battle.position.groups[g].profile].weapons
        for w in range(weapons.first, weapons.last):
            weapon = program.weapons[w]
            for reach in (weapon.near, weapon.middle):
                if reach > 0:
                    _add_band(unit, RANGED, weapon.min_range, reach)


@inlined
def _add_band(unit: Unit, kind: int, least: float, reach: float) -> None:
    for n in range(unit.band_count):
        band = unit.bands[n]
        if band.kind == kind and band.least == least and band.reach == reach:
            return
    if unit.band_count < MOST_BANDS:
        band = unit.bands[unit.band_count]
        band.kind, band.least, band.reach = kind, least, reach
        unit.band_count += 1


@routine
def list_turn_plans(battle: Battle, i: int, phase: int, actions: int, is_engaged: bool) -> None:
    """List in `outlook.plans` the ways for unit i to spend so many actions, from a phase on.

    Staying comes first. Then each action that moves has a run of plans, each with one more move.
    """
    unit = battle.position.units[i]
    rules, outlook = battle.rules, battle.outlook
    outlook.plan_count = 0
    _count_attacks(battle, i, _new_plan(battle, NOBODY, 0.0, 0.0), phase, actions, is_engaged)
    for a in range(rules.action_count):
        action = rules.actions[a]
        if action.move < 0 or not suits(action, is_engaged):
            continue
        if not is_on_offer(battle, i, a, phase, actions):
            continue
        distance, spread = distance_of(battle, i, a)
        # To see what may follow the action, the unit is changed as if it had taken it.
        battle.scratch.unit_before = unit
        unit.moved = True
        unit.times_taken[a] += 1
        add_counters(battle, i, action)
        actions_left = actions - action.cost
        while outlook.plan_count < MOST_TURN_PLANS:
            plan = _new_plan(battle, a, distance, spread)
            plan.may_engage, plan.is_charge = action.may_engage, action.is_charge
            _count_attacks(battle, i, plan, phase, actions_left, False)
            plan.may_strike_first = action.attack == 0 and rules.phase_count == 1
            if actions_left == actions - action.cost:  # with no further move, its own attack counts
                if action.attack & RANGED:
                    plan.shots += 1
                if action.attack & MELEE:
                    plan.melee_attacks += 1
            next_move, further = _longest_move(battle, i, phase, actions_left)
            if next_move == NOBODY or action.is_charge:
                break
            distance += further
            actions_left -= rules.actions[next_move].cost
            unit.times_taken[next_move] += 1
        battle.position.units[i] = battle.scratch.unit_before


@inlined
def _new_plan(battle: Battle, action: int, distance: float, spread: float) -> TurnPlan:
    plan = battle.outlook.plans[battle.outlook.plan_count]
    battle.outlook.plan_count += 1
    plan.action = action
    plan.distance, plan.spread = distance, spread
    plan.may_engage = True
    plan.may_strike_first = plan.is_charge = False
    return plan


@routine
def _count_attacks(
    battle: Battle, i: int, plan: TurnPlan, first_phase: int, actions_left: int, is_engaged: bool
) -> None:
    """Fill in the attacks and any charge that can follow a plan's moves, from this phase on."""
    rules = battle.rules
    unit = battle.position.units[i]
    plan.shots = plan.melee_attacks = plan.charge_attacks = 0
    plan.charge = plan.charge_spread = 0.0
    may_charge = not (is_engaged or plan.is_charge)
    for phase in range(first_phase, rules.phase_count):
        if phase == first_phase + 1:
            actions_left = _actions_a_phase(battle, i)
        shots = melee_attacks = 0
        for a in range(rules.action_count):
            action = rules.actions[a]
            is_wanted = action.move < 0 or (action.is_charge and may_charge)
            if not (is_wanted and is_on_offer(battle, i, a, phase, actions_left)):
                continue
            if action.is_charge:
                if phase > first_phase or plan.action != NOBODY:  # else it is a plan of its own
                    plan.charge, plan.charge_spread = distance_of(battle, i, a)
                    plan.charge_attacks = 1 if action.attack else 0
                continue
            times = min(actions_left // action.cost, action.most - unit.times_taken[a])
            if action.attack & RANGED and suits(action, is_engaged):
                shots = max(shots, times)
            if action.attack & MELEE and action.engaged != Engaged.NEVER:
                melee_attacks = max(melee_attacks, times)
        plan.shots += shots
        plan.melee_attacks += melee_attacks
    if plan.charge > 0:
        attacks_after_charge = plan.melee_attacks
        if rules.phase_count == 1:  # the charge takes the action of one attack
            attacks_after_charge -= 1
        plan.charge_attacks = max(plan.charge_attacks, attacks_after_charge)


@inlined
def _longest_move(battle: Battle, i: int, phase: int, actions_left: int) -> tuple[int, float]:
    """Return the action, other than a charge, that moves unit i farthest, and its distance."""
    best = NOBODY
    longest = 0.0
    if actions_left <= 0:
        return best, longest
    for a in range(battle.rules.action_count):
        action = battle.rules.actions[a]
        is_plain_move = action.move >= 0 and not action.is_charge and suits(action, False)
        if is_plain_move and is_on_offer(battle, i, a, phase, actions_left):
            distance, _spread = distance_of(battle, i, a)
            if distance > longest:
                best, longest = a, distance
    return best, longest


@routine
def distance_of(battle: Battle, i: int, a: int) -> tuple[float, float]:
    """Return the mean distance that action a moves unit i, and its spread.

    The spread is half the width of a uniform distribution with the same variance.
    """
    action = battle.rules.actions[a]
    if not action.is_rolled:
        return max(evaluate_question(battle, i, action.move), 0.0), 0.0
    program = battle.program
    load_facts(battle, 0.0, False, False, False)
    prepare_alone(battle, i, leader_of(battle, battle.position.units[i]), NO_SCOPE)
    estimate = estimate_procedure(program, battle.frame, program.procedures[action.move], 0)
    variance = max(estimate.square - estimate.mean**2, 0.0)
    return estimate.mean, (3 * variance) ** 0.5


@inlined
def chance_to_cover(needed: float, mean: float, spread: float) -> float:
    """Return the chance that a distance with this mean and spread is at least `needed`."""
    if spread <= 0:
        return 1.0 if needed <= mean else 0.0
    return min(max(0.5 + (mean - needed) / (2 * spread), 0.0), 1.0)
