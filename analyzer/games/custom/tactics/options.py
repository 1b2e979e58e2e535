"""The orders that `lookahead` tries: the skilled one, and then its nearest rivals."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.orders import may_take
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.state import Battle, Order
from analyzer.games.custom.tactics.skilled import list_moves, order_for, plan_skilled
from analyzer.games.custom.tactics.worth import style_of
from analyzer.skirmish.lookahead import MOST_OPTIONS
from analyzer.skirmish.records import NOBODY

_BEARINGS = 4.0  # in place of the style's, so that moves in all directions are among the rivals


@routine
def list_candidates(battle: Battle) -> None:
    """List the active unit's orders in `battle.candidates`, with the skilled one first."""
    i = battle.position.progress.actor
    outlook, order = battle.outlook, battle.order
    battle.candidate_count = 0
    outlook.unit = NOBODY
    plan_skilled(battle, i)
    _add_candidate(battle, order)

    # Staying, and the best moves of a wider search.
    style = style_of(battle, i)
    usual_bearings = style.bearings
    style.bearings = _BEARINGS
    outlook.keeps_all = True
    list_moves(battle, i)
    outlook.keeps_all = False
    style.bearings = usual_bearings
    _add_candidate(battle, order)
    for n in range(outlook.move_count):
        order_for(battle, i, outlook.moves[n], order)
        _add_candidate(battle, order)

    # Every attack that needs no move.
    for a in range(battle.rules.action_count):
        action = battle.rules.actions[a]
        if action.move < 0 and may_take(battle, i, a, battle.position.units[i].actions_left):
            for j in range(battle.table.base_count):
                if usable_kinds(battle, i, j, action.attack):
                    order.action, order.target = a, j
                    _add_candidate(battle, order)


@inlined
def _add_candidate(battle: Battle, order: Order) -> None:
    """Add a copy of an order, unless one like it is listed or the list is full."""
    is_still = order.action == NOBODY or battle.rules.actions[order.action].move < 0
    for n in range(battle.candidate_count):
        other = battle.candidates[n]
        is_same_way = is_still or (other.x, other.y, other.stop) == (order.x, order.y, order.stop)
        if other.action == order.action and other.target == order.target and is_same_way:
            return
    if battle.candidate_count < MOST_OPTIONS:
        battle.candidates[battle.candidate_count] = order
        battle.candidate_count += 1
