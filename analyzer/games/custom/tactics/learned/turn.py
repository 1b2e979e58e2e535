"""What `learned` does with a unit's turn, and whom it attacks."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.menus import times_left
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.state import Battle, action_of, has
from analyzer.games.custom.tactics.actions import list_special_actions
from analyzer.games.custom.tactics.candidates import try_ring
from analyzer.games.custom.tactics.learned.context import open_choice
from analyzer.games.custom.tactics.learned.descriptions import (
    describe_move,
    describe_special,
    describe_target,
)
from analyzer.games.custom.tactics.learned.features import Kind
from analyzer.games.custom.tactics.learned.position import close_choice
from analyzer.games.custom.tactics.measures import style_of
from analyzer.games.custom.tactics.moves import list_moves, order_for, score_by_route, survey
from analyzer.games.custom.tactics.targets import value_of_target
from analyzer.games.custom.tactics.worth import variant_of
from analyzer.skirmish.learning.choosing import (
    add_option,
    best_option,
    drop_option,
    rate_options,
    revise_option,
)
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, gap, length

_TARGETS = 3  # the best few, by hand
_STAYING = 0  # the first option; the moves follow it, and then the special actions


@routine
def plan_learned(battle: Battle, i: int) -> None:
    """Put unit i's next action in `battle.order`."""
    outlook, order, unit = battle.outlook, battle.order, battle.position.units[i]
    outlook.special_count = 0
    if has(unit, Trait.SPECIAL_ACTIONS):
        list_special_actions(battle, i)
    k = choose_move(battle, i, 0.0)
    battle.scene.walker = NOBODY
    if k > outlook.move_count:
        special = outlook.specials[k - outlook.move_count - 1]
        order.action, order.target = special.action, special.target
        outlook.unit = NOBODY
        return
    if k != _STAYING:
        order_for(battle, i, outlook.moves[k - 1], order)
        order.goal = outlook.moves[k - 1].goal
    if order.action == NOBODY:
        return
    action = action_of(battle, i, order.action)
    if action.move >= 0 and not action.is_charge:
        if action.is_plain and not action.attack:
            scene = battle.scene
            scene.walker, scene.from_x, scene.from_y = i, battle.table.x[i], battle.table.y[i]
        order.target = NOBODY  # it picks one once it has seen where it ends up
    elif action.move < 0 and action.is_plain:
        times = times_left(battle, i, order.action, unit.actions_left)
        order.target = choose_target(battle, i, action.attack, times)


@routine
def choose_move(battle: Battle, i: int, head_start: float) -> int:
    """Return the option that unit i takes. `battle.order` is left with what it does if it stays.

    `head_start` is a move that an effect gives it first.
    """
    outlook, mind, scene = battle.outlook, battle.mind, battle.scene
    policy, staying = style_of(battle, i).policy, outlook.staying
    outlook.keeps_all = True
    outlook.to_beat = -FAR
    list_moves(battle, i, head_start)
    if outlook.to_beat > -FAR:  # or else it cannot move at all
        try_ring(battle, i)
    outlook.keeps_all = outlook.is_under_way = outlook.is_in_place = False
    outlook.move_count = min(outlook.move_count, int(style_of(battle, i).moves))
    if outlook.move_count + outlook.special_count == 0:
        return _STAYING

    open_choice(battle, Kind.ACTION, battle.position.units[i].side, i)
    best_score = staying.now + staying.later
    describe_move(battle, i, staying, staying)
    add_option(mind, scene.action, best_score / scene.scale)
    for n in range(outlook.move_count):
        move = outlook.moves[n]
        describe_move(battle, i, move, staying)
        add_option(mind, scene.action, (move.now + move.later) / scene.scale)
        best_score = max(best_score, move.now + move.later)
    for n in range(outlook.special_count):
        special = outlook.specials[n]
        describe_special(battle, i, special, staying)
        gain = special.worth + special.change - special.price
        add_option(mind, scene.action, (best_score + gain) / scene.scale)
    rate_options(mind, policy)
    if scene.walker == i and i == battle.position.progress.actor:
        _drop_ways_back(battle, i)

    # Routes round walls are slow to find. So only the best move gets one, until it stays the best.
    routed = 0  # a bit for each option
    k = best_option(mind)
    while _STAYING < k <= outlook.move_count and routed & (1 << k) == 0:
        routed |= 1 << k
        move = outlook.moves[k - 1]
        x, y = move.end_x, move.end_y
        score = score_by_route(battle, i, move)
        if score < -FAR / 2:
            drop_option(mind, k)
        elif (x, y) != (move.end_x, move.end_y):
            describe_move(battle, i, move, staying)
            revise_option(mind, policy, k, scene.action, score / scene.scale)
        k = best_option(mind)
    close_choice(battle, k)
    return k


@inlined
def _drop_ways_back(battle: Battle, i: int) -> None:
    """Rule out undoing the move that unit i has just made. A net alone can be of two minds."""
    scene, table = battle.scene, battle.table
    step = length(table.x[i] - scene.from_x, table.y[i] - scene.from_y)
    for n in range(battle.outlook.move_count):
        move = battle.outlook.moves[n]
        goes_back = length(move.end_x - scene.from_x, move.end_y - scene.from_y) < step / 2
        if goes_back and move.target == NOBODY and not move.strikes_first:
            drop_option(battle.mind, n + 1)


@routine
def choose_target(battle: Battle, i: int, kinds: int, times: int) -> int:
    """Return unit i's target for so many attacks with these kinds of weapon, or `NOBODY`."""
    survey(battle, i)
    outlook, mind, scene = battle.outlook, battle.mind, battle.scene
    variant = variant_of(battle, i)
    count = 0
    for n in range(outlook.foe_count):
        least = scene.values[scene.listed[count - 1]] if count == _TARGETS else 0.0
        scene.values[n] = value_of_target(battle, i, n, variant, kinds, times, least)
        if scene.values[n] > least:  # keep the best few, in order
            count = min(count + 1, _TARGETS)
            rank = count - 1
            while rank > 0 and scene.values[scene.listed[rank - 1]] < scene.values[n]:
                scene.listed[rank] = scene.listed[rank - 1]
                rank -= 1
            scene.listed[rank] = n
    if count == 0:
        return NOBODY
    k = 0
    if count > 1:
        open_choice(battle, Kind.TARGET, battle.position.units[i].side, i)
        for rank in range(count):
            n = scene.listed[rank]
            distance = max(gap(battle.table, i, outlook.foes[n].unit), 0.0)
            describe_target(battle, i, n, variant, distance, times, scene.values[n])
            add_option(mind, scene.target, scene.values[n] / scene.scale)
        rate_options(mind, style_of(battle, i).policy)
        k = best_option(mind)
        close_choice(battle, k)
    return outlook.foes[scene.listed[k]].unit
