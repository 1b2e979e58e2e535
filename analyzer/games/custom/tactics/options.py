"""The orders that `lookahead` tries: the skilled one, and then its nearest rivals."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.menus import may_take, may_target
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.state import Battle, Order, action_of, menu_size
from analyzer.games.custom.data.vocabulary import Whom
from analyzer.games.custom.tactics.measures import style_of
from analyzer.games.custom.tactics.moves import list_moves, order_for
from analyzer.games.custom.tactics.skilled import plan_skilled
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
    _add_candidate(battle, i, order)

    # Staying, and the best moves of a wider search.
    style = style_of(battle, i)
    usual_bearings = style.bearings
    style.bearings = _BEARINGS
    outlook.keeps_all = True
    list_moves(battle, i, 0.0)
    outlook.keeps_all = False
    style.bearings = usual_bearings
    _add_candidate(battle, i, order)
    for n in range(outlook.move_count):
        order_for(battle, i, outlook.moves[n], order)
        _add_candidate(battle, i, order)

    # Every attack and other action that needs no move.
    for a in range(menu_size(battle.position.units[i])):
        action = action_of(battle, i, a)
        if action.move >= 0 or not may_take(battle, i, a, battle.position.units[i].actions_left):
            continue
        order.action, order.target = a, NOBODY
        if action.is_special and action.target == Whom.SELF:
            _add_candidate(battle, i, order)
            continue
        for j in range(battle.table.base_count):
            if action.is_special:
                is_target = may_target(battle, i, a, j)
            else:
                is_target = usable_kinds(battle, i, j, action.attack) != 0
            if is_target:
                order.target = j
                _add_candidate(battle, i, order)


@inlined
def _add_candidate(battle: Battle, i: int, order: Order) -> None:
    """Add a copy of an order, unless one like it is listed or the list is full."""
    is_still = order.action == NOBODY or action_of(battle, i, order.action).move < 0
    for n in range(battle.candidate_count):
        other = battle.candidates[n]
        is_same_way = is_still or (other.x, other.y, other.stop) == (order.x, order.y, order.stop)
        if other.action == order.action and other.target == order.target and is_same_way:
            return
    if battle.candidate_count < MOST_OPTIONS:
        battle.candidates[battle.candidate_count] = order
        battle.candidate_count += 1
