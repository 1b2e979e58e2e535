"""The battle loop: each decision is put to the tactics of the side that must make it."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.decisions import advance, apply, list_options
from analyzer.games.custom.battle.rounds import log_positions
from analyzer.games.custom.battle.rules.attacks import strikers
from analyzer.games.custom.battle.rules.context import begin_strike
from analyzer.games.custom.battle.rules.estimates import weapon_worth
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.stats import evaluate_question
from analyzer.games.custom.battle.rules.targeting import distance_between, has_cover
from analyzer.games.custom.battle.state import Battle, DecisionKind, Question, has
from analyzer.games.custom.tactics.gains import weigh_gains
from analyzer.games.custom.tactics.learned.activation import choose_unit
from analyzer.games.custom.tactics.learned.turn import choose_target, plan_learned
from analyzer.games.custom.tactics.measures import is_learned
from analyzer.games.custom.tactics.reactions import plan_extra_move, wants_option
from analyzer.games.custom.tactics.riding import (
    order_riders,
    plan_getting_out,
    plan_ride,
    transport_to_take,
)
from analyzer.games.custom.tactics.sequence import activation_priority, arrival_spot
from analyzer.games.custom.tactics.simple import plan_simply
from analyzer.games.custom.tactics.skilled import best_target, plan_skilled, plan_weapons
from analyzer.games.custom.tactics.worth import note_wounds
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import FAR, gap

_LOWEST = -1e18  # below any priority or worth


@routine
def play_on(battle: Battle) -> bool:
    """Play to the end, or stop and return True before an action of a side that looks ahead."""
    decision = battle.position.decision
    while advance(battle):
        if (
            battle.position.has_choices
            and battle.position.weighed_in != battle.position.progress.round
        ):
            weigh_gains(battle)
        looks_ahead = battle.seats[decision.side].style.rollouts > 0
        if decision.kind == DecisionKind.ACTION and looks_ahead and not battle.stopped:
            battle.stopped = True
            return True
        _pick_order(battle)
        apply(battle, battle.order)
        battle.stopped = battle.overruled = False
        _note_attack(battle)
    log_positions(battle)
    return False


@inlined
def _pick_order(battle: Battle) -> None:
    """Put in `battle.order` the deciding side's answer to the current decision."""
    decision, order = battle.position.decision, battle.order
    i = decision.unit
    is_skilled = battle.seats[decision.side].tactics == Tactics.SKILLED
    if decision.kind == DecisionKind.ACTION:
        _pick_action(battle, i, is_skilled)
    elif decision.kind == DecisionKind.ARRIVAL:
        beyond = evaluate_question(battle, i, Question.ARRIVES_BEYOND.value)
        is_found, order.x, order.y = arrival_spot(battle, i, beyond)
        order.unit = i if is_found else NOBODY
    elif decision.kind == DecisionKind.GETTING_IN:
        order.target = transport_to_take(battle, i) if is_skilled else NOBODY
    elif decision.kind == DecisionKind.GETTING_OUT:
        plan_getting_out(battle, i)
    elif decision.kind == DecisionKind.OPTION:
        order.accepts = is_skilled and wants_option(battle, i, decision.payment)
    elif decision.kind == DecisionKind.MOVE:
        order.unit = NOBODY
        if is_skilled:
            plan_extra_move(battle, i, decision.distance)
    elif decision.kind == DecisionKind.TARGET and is_skilled:
        _forget_if_stale(battle)
        if is_learned(battle, i):
            order.target = choose_target(battle, i, decision.kinds, 1)
        else:
            order.target = best_target(battle, i, decision.kinds)
    elif (
        is_skilled
        and decision.kind == DecisionKind.WEAPON
        and has(battle.position.units[i], Trait.WEAPON_CHOICES)
    ):
        plan_weapons(battle)
    else:
        list_options(battle)
        if decision.kind == DecisionKind.ACTIVATION:
            if battle.rules.has_transports:
                order_riders(battle)
            order.unit = _most_urgent(battle) if is_skilled else battle.scratch.options[0].unit
            if battle.seats[decision.side].style.policy.is_on:
                order.unit = choose_unit(battle, decision.side, order.unit)
            battle.outlook.unit = battle.outlook.attacked = NOBODY
        elif decision.kind == DecisionKind.TARGET:
            order.target = _nearest_option(battle, i)
        else:
            order.weapon, order.withheld = _best_weapon(battle), 0


@inlined
def _pick_action(battle: Battle, i: int, is_skilled: bool) -> None:
    """Put unit i's next action in `battle.order`, unless looking ahead has already done so."""
    outlook, units = battle.outlook, battle.position.units
    # Keep the outlook from the unit's last action only where it still holds.
    _forget_if_stale(battle)
    j = outlook.attacked
    if battle.overruled or not is_skilled or outlook.unit != i:
        outlook.unit = NOBODY
    elif j != NOBODY:
        if outlook.models == units[i].models + units[j].models:
            note_wounds(battle, i, j)
        else:
            outlook.unit = NOBODY
    outlook.attacked = NOBODY
    if battle.rules.has_transports and not battle.overruled and plan_ride(battle, i):
        outlook.unit = NOBODY
    elif not battle.overruled:
        if is_learned(battle, i):
            plan_learned(battle, i)
        elif is_skilled:
            plan_skilled(battle, i)
        else:
            plan_simply(battle, i)
    units[i].goal = battle.order.goal


@inlined
def _forget_if_stale(battle: Battle) -> None:
    """Forget the outlook if any effect has been done to a unit since it was last used."""
    if battle.outlook.effects_seen != battle.scratch.effects_done:
        battle.outlook.effects_seen = battle.scratch.effects_done
        battle.outlook.unit = NOBODY


@inlined
def _note_attack(battle: Battle) -> None:
    """Note an attack that has begun, so that the next action knows if the outlook still holds."""
    exchange, outlook, units = battle.position.exchange, battle.outlook, battle.position.units
    if exchange.is_on and outlook.attacked == NOBODY:
        outlook.attacked = exchange.target
        outlook.models = units[exchange.attacker].models + units[exchange.target].models


@inlined
def _most_urgent(battle: Battle) -> int:
    """Return the listed unit that should be activated first."""
    best = NOBODY
    highest = _LOWEST
    for n in range(battle.scratch.option_count):
        i = battle.scratch.options[n].unit
        priority = activation_priority(battle, i)
        if priority > highest:
            best, highest = i, priority
    return best


@inlined
def _nearest_option(battle: Battle, i: int) -> int:
    """Return the listed target that is nearest to unit i, or `NOBODY`."""
    nearest = NOBODY
    least = FAR
    for n in range(battle.scratch.option_count):
        j = battle.scratch.options[n].target
        distance = gap(battle.table, i, j)
        if distance < least:
            nearest, least = j, distance
    return nearest


@inlined
def _best_weapon(battle: Battle) -> int:
    """Return the listed weapon that is worth most in the current strike, or `NOBODY`."""
    scratch = battle.scratch
    if scratch.option_count == 0:
        return NOBODY
    if scratch.option_count == 1:
        return scratch.options[0].weapon
    i, j = strikers(battle)
    distance = distance_between(battle, i, j)
    begin_strike(battle, i, j, distance, has_cover(battle, i, j), battle.position.exchange.is_back)
    profile = battle.position.groups[battle.position.decision.group].profile
    best = NOBODY
    highest = _LOWEST
    for n in range(scratch.option_count):
        w = scratch.options[n].weapon
        worth = weapon_worth(battle, i, profile, w, j)
        if worth > highest:
            best, highest = w, worth
    return best
