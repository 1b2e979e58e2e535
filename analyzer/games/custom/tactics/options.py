"""The orders that `lookahead` tries: the skilled one, and then its nearest rivals."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.orders import may_take
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.state import Battle, Order
from analyzer.games.custom.tactics.skilled import list_plans, order_for, plan_skilled
from analyzer.skirmish.lookahead import MOST_OPTIONS
from analyzer.skirmish.records import NOBODY

_BEARINGS = 4.0


@routine
def list_candidates(battle: Battle) -> None:
    i = battle.position.progress.actor
    me, style = battle.position.units[i], battle.seats[battle.position.units[i].side].style
    battle.candidate_count, battle.outlook.unit = 0, NOBODY
    plan_skilled(battle, i)
    _add(battle, battle.order)
    bearings, style.bearings = style.bearings, _BEARINGS
    battle.outlook.keeps_all = True
    list_plans(battle, i)
    battle.outlook.keeps_all, style.bearings = False, bearings
    _add(battle, battle.order)
    for n in range(battle.outlook.plan_count):
        order_for(battle, i, battle.outlook.plans[n], battle.order)
        _add(battle, battle.order)
    for a in range(battle.rules.action_count):
        action = battle.rules.actions[a]
        if action.move < 0 and may_take(battle, i, a, me.actions_left):
            for j in range(battle.table.base_count):
                if usable_kinds(battle, i, j, action.attack):
                    battle.order.action, battle.order.target = a, j
                    _add(battle, battle.order)


@inlined
def _add(battle: Battle, order: Order) -> None:
    is_still = order.action == NOBODY or battle.rules.actions[order.action].move < 0
    for n in range(battle.candidate_count):
        other = battle.candidates[n]
        is_same_way = is_still or (other.x, other.y, other.stop) == (order.x, order.y, order.stop)
        if other.action == order.action and other.target == order.target and is_same_way:
            return
    if battle.candidate_count < MOST_OPTIONS:
        battle.candidates[battle.candidate_count] = order
        battle.candidate_count += 1
