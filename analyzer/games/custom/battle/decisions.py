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
    put_question,
)
from analyzer.games.custom.battle.rules.attacks import go_on_attacking, is_ready, strikers
from analyzer.games.custom.battle.rules.orders import arrive, begin_action, finish_action
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.state import Asks, Battle, Order, is_out
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap


@routine
def advance(battle: Battle) -> bool:
    """Play until someone must decide. Returns False if the battle is over."""
    progress = battle.position.progress
    while battle.position.decision.asks == Asks.NOTHING:
        if battle.position.exchange.is_on:
            go_on_attacking(battle)
        elif _is_over(battle):
            return False
        elif progress.next_arrival != NOBODY:
            call_reserves(battle)
        elif progress.actor == NOBODY:
            call_next_unit(battle)
        elif battle.position.units[progress.actor].actions_left <= 0 or is_out(
            battle.position.units[progress.actor]
        ):
            end_activation(battle)
        else:
            put_question(
                battle, Asks.ACTION, battle.position.units[progress.actor].side, progress.actor
            )
    return True


@inlined
def _is_over(battle: Battle) -> bool:
    """In a battle for markers, a side that has wiped the other out may still be behind."""
    a, b = battle.position.sides[0].models, battle.position.sides[1].models
    is_decided = a + b == 0 if battle.position.progress.by_markers else a == 0 or b == 0
    return battle.position.progress.is_over or is_decided or battle.referee.trouble != 0


@routine
def list_options(battle: Battle) -> None:
    """Of an activation, a target or a weapon, into `scratch.options`. There may be none."""
    decision = battle.position.decision
    battle.scratch.option_count = 0
    if decision.asks == Asks.ACTIVATION:
        for i in range(
            battle.position.sides[decision.side].first, battle.position.sides[decision.side].last
        ):
            if is_waiting(battle, i):
                _new_option(battle).unit = i
    elif decision.asks == Asks.TARGET:
        enemies = battle.position.sides[1 - decision.side]
        kinds = battle.rules.actions[battle.position.progress.action].attack
        for j in range(enemies.first, enemies.last):
            if usable_kinds(battle, decision.unit, j, kinds):
                _new_option(battle).target = j
    elif decision.asks == Asks.WEAPON:
        i, j = strikers(battle)
        group, distance = battle.position.groups[decision.group], max(gap(battle.table, i, j), 0.0)
        weapons = battle.referee.profiles[group.profile].weapons
        for w in range(weapons.first, weapons.last):
            is_choice = not battle.referee.weapons[w].extra
            if is_choice and is_ready(battle, group, w, battle.position.exchange.kinds, distance):
                _new_option(battle).weapon = w


@inlined
def _new_option(battle: Battle) -> Order:
    battle.scratch.option_count += 1
    return battle.scratch.options[battle.scratch.option_count - 1]


@routine
def apply(battle: Battle, order: Order) -> None:
    decision = battle.position.decision
    asks, i = decision.asks, decision.unit
    decision.asks = Asks.NOTHING.value
    if asks == Asks.ACTIVATION:
        activate(battle, order.unit)
    elif asks == Asks.ACTION:
        _take_action(battle, i, order)
    elif asks == Asks.WEAPON:
        battle.position.groups[decision.group].best = order.weapon
    elif asks == Asks.TARGET and order.target != NOBODY:
        finish_action(
            battle, i, battle.rules.actions[battle.position.progress.action], order.target
        )
    elif asks == Asks.ARRIVAL and order.unit != NOBODY:
        arrive(battle, i, order.x, order.y)


@inlined
def _take_action(battle: Battle, i: int, order: Order) -> None:
    if order.action == NOBODY:
        battle.position.units[i].actions_left = 0
        return
    action = battle.rules.actions[order.action]
    battle.position.progress.action = order.action
    if not (begin_action(battle, i, order) and action.attack):
        return
    if action.move >= 0:  # the move may have ended elsewhere than was meant
        if order.target == NOBODY or not usable_kinds(battle, i, order.target, action.attack):
            put_question(battle, Asks.TARGET, battle.position.units[i].side, i)
            return
    if order.target != NOBODY:
        finish_action(battle, i, action, order.target)
