"""The battle loop. It can stop before a choice, and go on from there."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rounds import activate_next, end_activation, log_positions
from analyzer.games.custom.battle.rules.orders import begin_action, finish_action
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.tactics.simple import nearest_target, plan_simply
from analyzer.games.custom.tactics.skilled import best_target, plan_skilled
from analyzer.games.custom.tactics.worth import note_wounds
from analyzer.skirmish.records import NOBODY, Tactics


@routine
def play_on(battle: Battle) -> bool:
    """Play to the end, or stop and return True before a choice of a side that looks ahead."""
    progress = battle.progress
    while not _is_over(battle):
        if progress.actor == NOBODY:
            activate_next(battle)
            continue
        unit = battle.units[progress.actor]
        if unit.actions_left <= 0 or unit.is_out:
            end_activation(battle)
            continue
        if battle.seats[unit.side].style.rollouts > 0 and not battle.stopped:
            battle.stopped = True
            return True
        _take_action(battle, progress.actor)
        battle.stopped = battle.overruled = False
    log_positions(battle)
    return False


@inlined
def _is_over(battle: Battle) -> bool:
    """In a battle for markers, a side that has wiped the other out may still be behind."""
    a, b = battle.sides[0].models, battle.sides[1].models
    is_decided = a + b == 0 if battle.progress.by_markers else a == 0 or b == 0
    return battle.progress.is_over or is_decided or battle.referee.trouble != 0


@inlined
def _take_action(battle: Battle, i: int) -> None:
    unit, order = battle.units[i], battle.order
    is_skilled = battle.seats[unit.side].tactics == Tactics.SKILLED
    if battle.overruled:
        battle.outlook.unit = NOBODY
    elif is_skilled:
        plan_skilled(battle, i)
    else:
        plan_simply(battle, i)
    unit.goal = order.goal
    if order.action == NOBODY:
        unit.actions_left = 0
        return
    action, target = battle.setting.actions[order.action], order.target
    if not (begin_action(battle, i, order) and action.attack):
        return
    if action.move >= 0:  # the move may have ended elsewhere than was meant
        if target == NOBODY or not usable_kinds(battle, i, target, action.attack):
            if is_skilled:
                target = best_target(battle, i, action.attack)
            else:
                target = nearest_target(battle, i, action.attack)
    if target != NOBODY:
        models = unit.models + battle.units[target].models
        finish_action(battle, i, action, target)
        if is_skilled and models == unit.models + battle.units[target].models:
            note_wounds(battle, i, target)
        else:
            battle.outlook.unit = NOBODY
