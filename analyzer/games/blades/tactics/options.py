"""What `lookahead` tries: the skilled choice, and many that `skilled` never weighs."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.hazards import AVOID_ALL, find_route
from analyzer.games.blades.battle.rules.lengths import move_length
from analyzer.games.blades.battle.rules.orders import is_legal, set_order
from analyzer.games.blades.battle.rules.wounds import is_fighting
from analyzer.games.blades.battle.state import Act, Battle, Order
from analyzer.games.blades.data.vocabulary import MOST_DICE, POTIONS
from analyzer.games.blades.tactics.activation_dice import is_yet_to_act, next_to_act
from analyzer.games.blades.tactics.routes import (
    contacts_at,
    order_move,
    route_beside,
    spot_at_angle,
)
from analyzer.games.blades.tactics.skilled import choose
from analyzer.skirmish.lookahead import MOST_OPTIONS
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap, length, toward

_NEAREST_FOES = 3  # how many foes it tries attacking and closing with
_BEARINGS = 6  # how many directions it tries moving in
_POTIONS = tuple(potion.value for potion in POTIONS)
_SAME_SPOT = 1.0  # two moves that end within so many cm count as one option


@routine
def list_options(battle: Battle) -> None:
    """Fill in `battle.options`, with the skilled one first.

    This changes the battle's plans and schedule, so it is done only in a sandbox.
    """
    battle.option_count = 0
    if battle.actor == NOBODY:
        _add_rolls(battle)
    else:
        _add_orders(battle, battle.actor)


@inlined
def _add_rolls(battle: Battle) -> None:
    """Add the skilled roll, ending the turn, and each model on each number of dice."""
    side, order = battle.sides[battle.acting], battle.order
    set_order(battle, Act.PASS, 0, NOBODY)
    order.target, order.dice = next_to_act(battle)
    _add_option(battle, False)
    order.target, order.dice = NOBODY, 0
    _add_option(battle, False)
    for i in range(side.first, side.last):
        if is_yet_to_act(battle, i):
            for dice in range(1, MOST_DICE + 1):
                order.target, order.dice = i, dice
                _add_option(battle, False)


@inlined
def _add_orders(battle: Battle, i: int) -> None:
    """Add the skilled order, passing, sips, moves, and all that is legal against near foes."""
    me, order = battle.models[i], battle.order
    enemy = battle.sides[1 - me.side]
    order.dice = MOST_DICE
    if not choose(battle, i):
        set_order(battle, Act.PASS, 0, NOBODY)
    _add_option(battle, False)
    set_order(battle, Act.PASS, 0, NOBODY)
    _add_option(battle, False)
    for potion in _POTIONS:
        set_order(battle, Act.SIP, 1, potion)
        _add_if_legal(battle, i, False)
    _add_moves(battle, i)
    for j in range(enemy.first, enemy.last):
        if not is_fighting(battle, j) or _foes_nearer(battle, i, j) >= _NEAREST_FOES:
            continue
        if route_beside(battle, i, j, move_length(battle.rule_tables, me), AVOID_ALL):
            _add_move(battle, i, False)
        for act in range(Act.STRIKE.value, Act.SET_TRAP.value + 1):
            if act == Act.SIP:  # its target is no model
                continue
            for actions in range(me.actions + 1):
                order.act, order.actions, order.target = act, actions, j
                _add_if_legal(battle, i, False)


@inlined
def _add_moves(battle: Battle, i: int) -> None:
    """Add full moves in every direction, then half moves toward the nearest foe and away.

    Each is tried as the end of the activation, and a full move also with more orders to follow.
    """
    table = battle.table
    speed = move_length(battle.rule_tables, battle.models[i])
    dx, dy, _ = toward(table, i, battle.plan.nearest)
    for n in range(_BEARINGS + 2):
        is_full = n < _BEARINGS
        if is_full:
            angle = 2 * math.pi * n / _BEARINGS
            distance = speed
        else:
            angle = math.pi * n
            distance = speed / 2
        x, y = spot_at_angle(battle, i, dx, dy, angle, distance)
        find_route(battle, i, x, y, 0.0, speed, AVOID_ALL)
        _add_move(battle, i, True)
        if is_full:
            _add_move(battle, i, False)


@inlined
def _foes_nearer(battle: Battle, i: int, j: int) -> int:
    """How many enemies are nearer to model i than enemy j is."""
    enemy = battle.sides[battle.models[j].side]
    count = 0
    for k in range(enemy.first, enemy.last):
        if is_fighting(battle, k) and gap(battle.table, i, k) < gap(battle.table, i, j):
            count += 1
    return count


@routine
def _add_move(battle: Battle, i: int, ends_activation: bool) -> None:
    """Add a move along the table's route, if it is legal and leads somewhere."""
    me, route = battle.models[i], battle.table.route
    if not order_move(battle, i):
        return
    # A move out of a melee must get clear, or Terror could charge the same foe again and again.
    if me.contacts > 0 and contacts_at(battle, i, route.x, route.y) > 0:
        return
    _add_if_legal(battle, i, ends_activation and me.actions > battle.order.actions)


@routine
def _add_if_legal(battle: Battle, i: int, ends_activation: bool) -> None:
    if is_legal(battle, i):
        _add_option(battle, ends_activation)


@routine
def _add_option(battle: Battle, ends_activation: bool) -> None:
    """Add `battle.order` and the table's route, unless that is listed or the list is full."""
    order, route = battle.order, battle.table.route
    for k in range(battle.option_count):
        other = battle.options[k]
        if _are_same(order, other.order) and other.ends_activation == ends_activation:
            apart = length(other.route.x - route.x, other.route.y - route.y)
            if order.act != Act.MOVE or apart < _SAME_SPOT:
                return
    if battle.option_count < MOST_OPTIONS:
        option = battle.options[battle.option_count]
        option.order = order
        option.route = route
        option.ends_activation = ends_activation
        battle.option_count += 1


@inlined
def _are_same(a: Order, b: Order) -> bool:
    return a.act == b.act and a.actions == b.actions and a.target == b.target and a.dice == b.dice
