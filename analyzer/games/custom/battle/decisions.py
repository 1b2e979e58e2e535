"""The rules as a player meets them: `advance` to a decision, `list_options`, and `apply` one.

A tactic only picks. A move or an arrival may be to any point, so those cannot be listed: a tactic
proposes one, and `apply` counts it as a foul if it is illegal.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rounds import (
    activate,
    call_next_unit,
    call_reserves,
    end_activation,
    is_waiting,
    request_decision,
)
from analyzer.games.custom.battle.rules.attacks import continue_attack, is_ready, strikers
from analyzer.games.custom.battle.rules.frame import Fault
from analyzer.games.custom.battle.rules.orders import arrive, begin_action, finish_action
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.state import Battle, DecisionKind, Order, is_out
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap


@routine
def advance(battle: Battle) -> bool:
    """Play until someone must decide. Returns False if the battle is over."""
    progress = battle.position.progress
    while battle.position.decision.kind == DecisionKind.NOTHING:
        if battle.position.exchange.is_on:
            continue_attack(battle)
        elif _is_over(battle):
            return False
        elif progress.next_arrival != NOBODY:
            call_reserves(battle)
        elif progress.actor == NOBODY:
            call_next_unit(battle)
        else:
            actor = battle.position.units[progress.actor]
            if actor.actions_left <= 0 or is_out(actor):
                end_activation(battle)
            else:
                request_decision(battle, DecisionKind.ACTION, actor.side, progress.actor)
    return True


@inlined
def _is_over(battle: Battle) -> bool:
    if battle.position.progress.is_over or battle.frame.fault != Fault.NONE:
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
        kinds = battle.rules.actions[battle.position.progress.action].attack
        for j in range(enemies.first, enemies.last):
            if usable_kinds(battle, decision.unit, j, kinds):
                _new_option(battle).target = j
    elif decision.kind == DecisionKind.WEAPON:
        i, j = strikers(battle)
        group = battle.position.groups[decision.group]
        distance = max(gap(battle.table, i, j), 0.0)
        weapons = battle.program.profiles[group.profile].weapons
        for w in range(weapons.first, weapons.last):
            is_choice = not battle.program.weapons[w].extra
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
    elif kind == DecisionKind.ACTION:
        _take_action(battle, i, order)
    elif kind == DecisionKind.WEAPON:
        battle.position.groups[decision.group].chosen_weapon = order.weapon
    elif kind == DecisionKind.TARGET and order.target != NOBODY:
        action = battle.rules.actions[battle.position.progress.action]
        finish_action(battle, i, action, order.target)
    elif kind == DecisionKind.ARRIVAL and order.unit != NOBODY:
        arrive(battle, i, order.x, order.y)


@inlined
def _take_action(battle: Battle, i: int, order: Order) -> None:
    if order.action == NOBODY:
        battle.position.units[i].actions_left = 0
        return
    action = battle.rules.actions[order.action]
    battle.position.progress.action = order.action
    may_attack = begin_action(battle, i, order)
    if not may_attack or action.attack == 0:
        return
    if action.move >= 0:  # the move may have ended elsewhere than was meant
        if order.target == NOBODY or not usable_kinds(battle, i, order.target, action.attack):
            request_decision(battle, DecisionKind.TARGET, battle.position.units[i].side, i)
            return
    if order.target != NOBODY:
        finish_action(battle, i, action, order.target)
