"""The rules as a player meets them: `advance` to a decision, `list_options`, and `apply` one.

A tactic only picks. A move or an arrival may be to any point, so those cannot be listed: a tactic
proposes one, and `apply` counts it as a foul if it is illegal.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import Why
from analyzer.games.custom.battle.rounds import (
    activate,
    ask_for_action,
    call_next_unit,
    call_reserves,
    close_activation,
    close_round,
    close_turn,
    give_actions,
    is_waiting,
    leave_transport,
    start_turn,
)
from analyzer.games.custom.battle.rules.attacks import continue_attack, strikers
from analyzer.games.custom.battle.rules.frame import Fault
from analyzer.games.custom.battle.rules.orders import (
    arrive,
    attack_by_action,
    begin_action,
    make_attack,
    make_move,
)
from analyzer.games.custom.battle.rules.payments import answer_option
from analyzer.games.custom.battle.rules.targeting import (
    bar_weapons,
    distance_between,
    is_ready,
    usable_kinds,
)
from analyzer.games.custom.battle.rules.tasks import attack_by_task, do_task, move_by_effect
from analyzer.games.custom.battle.rules.transports import get_in
from analyzer.games.custom.battle.state import ENDED, Battle, DecisionKind, Order, Step
from analyzer.skirmish.records import NOBODY


@routine
def advance(battle: Battle) -> bool:
    """Play until someone must decide. Returns False if the battle is over."""
    exchange, scratch = battle.position.exchange, battle.scratch
    while battle.position.decision.kind == DecisionKind.NOTHING:
        if battle.frame.fault != Fault.NONE:
            return False
        tasks_below = exchange.tasks_below if exchange.is_on else 0
        if scratch.is_asking or scratch.task_count > tasks_below:
            do_task(battle)
        elif exchange.is_on:
            continue_attack(battle)
        elif _is_over(battle):
            return False
        else:
            scratch.depth = 0
            scratch.is_in_reaction = False
            _take_step(battle, battle.position.progress.step)
    return True


@inlined
def _take_step(battle: Battle, step: int) -> None:
    if step == Step.ASK_FOR_ACTION:
        ask_for_action(battle)
    elif step == Step.MOVE:
        make_move(battle)
    elif step == Step.ATTACK:
        make_attack(battle)
    elif step == Step.CLOSE_ACTIVATION:
        close_activation(battle)
    elif step == Step.CALL_UNIT:
        call_next_unit(battle)
    elif step == Step.GIVE_ACTIONS:
        give_actions(battle)
    elif step == Step.CALL_RESERVES:
        call_reserves(battle)
    elif step == Step.START_TURN:
        start_turn(battle)
    elif step == Step.CLOSE_TURN:
        close_turn(battle)
    else:
        close_round(battle)


@inlined
def _is_over(battle: Battle) -> bool:
    if battle.position.progress.is_over:
        return True
    models_a, models_b = battle.position.sides[0].models, battle.position.sides[1].models
    if battle.position.progress.by_markers:  # a side that has wiped the other out may be behind
        return models_a == 0 and models_b == 0
    return models_a == 0 or models_b == 0


@routine
def list_options(battle: Battle) -> None:
    """List in `scratch.options` the answers to a choice of unit, target or weapon, if any."""
    decision = battle.position.decision
    battle.scratch.option_count = 0
    if decision.kind == DecisionKind.ACTIVATION:
        side = battle.position.sides[decision.side]
        for i in range(side.first, side.last):
            if is_waiting(battle, i):
                _new_option(battle).unit = i
    elif decision.kind == DecisionKind.TARGET:
        enemies = battle.position.sides[1 - decision.side]
        for j in range(enemies.first, enemies.last):
            if usable_kinds(battle, decision.unit, j, decision.kinds):
                _new_option(battle).target = j
    elif decision.kind == DecisionKind.WEAPON:
        i, j = strikers(battle)
        group = battle.position.groups[decision.group]
        distance = distance_between(battle, i, j)
        bar_weapons(battle, i, j, distance)
        weapons = battle.program.profiles[group.profile].weapons
        for w in range(weapons.first, weapons.last):
            is_choice = not (battle.program.weapons[w].extra or battle.rules.all_weapons)
            if is_choice and is_ready(battle, group, w, battle.position.exchange.kinds, distance):
                _new_option(battle).weapon = w


@inlined
def _new_option(battle: Battle) -> Order:
    battle.scratch.option_count += 1
    return battle.scratch.options[battle.scratch.option_count - 1]


@routine
def apply(battle: Battle, order: Order) -> None:
    """Carry out an order as the answer to the current decision."""
    decision = battle.position.decision
    kind, i = decision.kind, decision.unit
    decision.kind = DecisionKind.NOTHING.value
    if kind == DecisionKind.ACTIVATION:
        activate(battle, order.unit)
    elif kind == DecisionKind.ACTION and order.action == NOBODY:
        battle.position.units[i].actions_left = ENDED
    elif kind == DecisionKind.ACTION:
        begin_action(battle, i, order)
    elif kind == DecisionKind.WEAPON:
        group = battle.position.groups[decision.group]
        group.chosen_weapon, group.withheld = order.weapon, order.withheld
    elif kind == DecisionKind.TARGET and order.target != NOBODY:
        if decision.is_by_effect:
            attack_by_task(battle, order.target)
        else:
            attack_by_action(battle, i, order.target, decision.kinds)
    elif kind == DecisionKind.OPTION:
        answer_option(battle, i, decision.payment, order.accepts)
    elif kind == DecisionKind.MOVE and order.unit != NOBODY:
        move_by_effect(battle, order.x, order.y, order.stop, Why.EFFECT)
    elif kind == DecisionKind.ARRIVAL and order.unit != NOBODY:
        arrive(battle, i, order.x, order.y)
    elif kind == DecisionKind.GETTING_IN and order.target != NOBODY:
        get_in(battle, i, order.target)
    elif kind == DecisionKind.GETTING_OUT and order.unit != NOBODY:
        leave_transport(battle, i, order.x, order.y)
