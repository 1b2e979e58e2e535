"""What a unit's actions let it do: how far it can move, and how often it can attack."""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.context import load_facts, prepare_alone
from analyzer.games.custom.battle.rules.expectations import estimate_procedure
from analyzer.games.custom.battle.rules.menus import is_on_offer, suits, times_left
from analyzer.games.custom.battle.rules.program import NO_SCOPE, Engaged
from analyzer.games.custom.battle.rules.stats import evaluate_for, evaluate_question
from analyzer.games.custom.battle.rules.units import pace_setter
from analyzer.games.custom.battle.state import (
    MELEE,
    RANGED,
    Battle,
    Question,
    action_of,
    menu_size,
)
from analyzer.games.custom.tactics.state import BY_EFFECT, FRESH, MOST_TURN_PLANS, TurnPlan
from analyzer.games.custom.tactics.trials import restore_unit, save_unit, suppose_action
from analyzer.skirmish.records import NOBODY


@inlined
def actions_a_phase(battle: Battle, i: int) -> int:
    return int(min(evaluate_question(battle, i, Question.ACTIONS.value), limits.ACTIONS_A_TURN))


@routine
def list_turn_plans(
    battle: Battle, i: int, phase: int, actions: int, is_engaged: bool, head_start: float
) -> None:
    """List in `outlook.plans` the ways for unit i to spend so many actions, from a phase on.

    Staying comes first. Then each action that moves has a run of plans, each with one more move.
    `head_start` is a move that an effect gives it before any of these.
    """
    unit, outlook = battle.position.units[i], battle.outlook
    outlook.plan_count = 0
    count_attacks(battle, i, _new_plan(battle, NOBODY, 0.0, 0.0), phase, actions, is_engaged)
    if head_start > 0:
        plan = _new_plan(battle, BY_EFFECT, head_start, 0.0)
        plan.may_engage = not battle.rules.has_charges
        count_attacks(battle, i, plan, phase, actions, False)
    for a in range(menu_size(unit)):
        action = action_of(battle, i, a)
        if action.move < 0 or not suits(action, is_engaged):
            continue
        if not is_on_offer(battle, i, a, phase, actions):
            continue
        distance, spread = distance_of(battle, i, a)
        distance += head_start
        save_unit(battle, i)
        suppose_action(battle, i, a)
        actions_left = actions - action.cost
        is_first_move = True
        while outlook.plan_count < MOST_TURN_PLANS:
            plan = _new_plan(battle, a, distance, spread)
            plan.may_engage, plan.is_charge = action.may_engage, action.is_charge
            count_attacks(battle, i, plan, phase, actions_left, False)
            plan.may_strike_first = action.attack == 0 and battle.rules.phase_count == 1
            if is_first_move:  # with no further move, its own attack counts
                if action.attack & RANGED:
                    plan.shots += 1
                if action.attack & MELEE:
                    plan.melee_attacks += 1
            if action.is_charge or actions_left <= 0:
                break
            next_move, further = longest_move(battle, i, phase, actions_left)
            if next_move == NOBODY:
                break
            distance += further
            actions_left -= action_of(battle, i, next_move).cost
            unit.times_taken[next_move] += 1
            is_first_move = False
        restore_unit(battle, i)


@inlined
def _new_plan(battle: Battle, action: int, distance: float, spread: float) -> TurnPlan:
    plan = battle.outlook.plans[battle.outlook.plan_count]
    battle.outlook.plan_count += 1
    plan.action = action
    plan.distance, plan.spread = distance, spread
    plan.may_engage = True
    plan.may_strike_first = plan.is_charge = False
    plan.variant, plan.bonus = FRESH, 0.0
    return plan


@routine
def count_attacks(
    battle: Battle, i: int, plan: TurnPlan, first_phase: int, actions_left: int, is_engaged: bool
) -> None:
    """Fill in the attacks and any charge that can follow a plan's moves, from this phase on."""
    rules = battle.rules
    plan.shots = plan.melee_attacks = plan.charge_attacks = 0
    plan.charge = plan.charge_spread = 0.0
    plan.spare_actions = actions_left
    may_charge = not (is_engaged or plan.is_charge)
    for phase in range(first_phase, rules.phase_count):
        if phase == first_phase + 1:
            actions_left = actions_a_phase(battle, i)
        for_shots = for_melee = actions_left  # the actions that are left for each kind
        for a in range(menu_size(battle.position.units[i])):
            action = action_of(battle, i, a)
            is_wanted = may_charge if action.is_charge else action.move < 0 and action.attack != 0
            if not (is_wanted and is_on_offer(battle, i, a, phase, actions_left)):
                continue
            if action.is_charge:
                if phase > first_phase or plan.action != NOBODY:  # else it is a plan of its own
                    plan.charge, plan.charge_spread = distance_of(battle, i, a)
                    plan.charge_attacks = 1 if action.attack else 0
                continue
            # An attack with a price or an effect is counted on only if there is no other.
            kinds = action.attack
            if not action.is_plain:
                kinds &= ~battle.position.units[i].plain_attacks
            if kinds & RANGED and suits(action, is_engaged):
                times = times_left(battle, i, a, for_shots)
                plan.shots += times
                for_shots -= times * action.cost
            if kinds & MELEE and action.engaged != Engaged.NEVER:
                times = times_left(battle, i, a, for_melee)
                plan.melee_attacks += times
                for_melee -= times * action.cost
    if plan.charge > 0:
        attacks_after_charge = plan.melee_attacks
        if rules.phase_count == 1:  # the charge takes the action of one attack
            attacks_after_charge -= 1
        plan.charge_attacks = max(plan.charge_attacks, attacks_after_charge)


@routine
def longest_move(battle: Battle, i: int, phase: int, actions_left: int) -> tuple[int, float]:
    """Return the action that moves unit i farthest, and its distance.

    It is not a charge. One with a price or an effect counts only once the unit has taken it.
    """
    best = NOBODY
    longest = 0.0
    for a in range(menu_size(battle.position.units[i])):
        action = action_of(battle, i, a)
        if action.move < 0 or action.is_charge or not suits(action, False):
            continue
        is_open = action.is_plain or battle.position.units[i].times_taken[a] > 0
        if is_open and is_on_offer(battle, i, a, phase, actions_left):
            distance, _spread = distance_of(battle, i, a)
            if distance > longest:
                best, longest = a, distance
    return best, longest


@routine
def distance_of(battle: Battle, i: int, a: int) -> tuple[float, float]:
    """Return the mean distance that action a moves unit i, and its spread.

    The spread is half the width of a uniform distribution with the same variance.
    """
    program = battle.program
    action, profile = action_of(battle, i, a), pace_setter(battle, i, a)
    if not action.is_rolled:
        return max(evaluate_for(battle, i, profile, action.move), 0.0), 0.0
    load_facts(battle, 0.0, False, False, False)
    prepare_alone(battle, i, program.profiles[profile], NO_SCOPE)
    estimate = estimate_procedure(program, battle.frame, program.procedures[action.move], 0)
    variance = max(estimate.square - estimate.mean**2, 0.0)
    return estimate.mean, (3 * variance) ** 0.5


@inlined
def chance_to_cover(needed: float, mean: float, spread: float) -> float:
    """Return the chance that a distance with this mean and spread is at least `needed`."""
    if spread <= 0:
        return 1.0 if needed <= mean else 0.0
    return min(max(0.5 + (mean - needed) / (2 * spread), 0.0), 1.0)
