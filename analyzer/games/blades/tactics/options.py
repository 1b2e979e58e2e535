"""What `lookahead` tries: the skilled choice, and many that `skilled` never weighs."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.ground import stride
from analyzer.games.blades.battle.rules.hazards import SHUN_ALL, plot
from analyzer.games.blades.battle.rules.orders import give, is_legal
from analyzer.games.blades.battle.rules.wounds import is_fighting
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.data.vocabulary import MOST_DICE, NOBODY, POTIONS
from analyzer.games.blades.tactics.activation_dice import is_waiting, next_to_act
from analyzer.games.blades.tactics.routes import foes_at, order_move, route_beside
from analyzer.games.blades.tactics.skilled import choose
from analyzer.skirmish.lookahead import MOST_OPTIONS
from analyzer.table.geometry import gap, kept_on_table, length, toward

_FOES = 3  # the nearest, to try attacking and closing with
_BEARINGS = 6
_POTIONS = tuple(potion.value for potion in POTIONS)
_ALIKE = 1.0  # the cm within which two moves end, if they are one option


@routine
def list_options(battle: Battle) -> None:
    """Fill in `battle.options`, the skilled one first. This spoils the battle for play."""
    battle.option_count = 0
    if battle.actor == NOBODY:
        _offer_rolls(battle)
    else:
        _offer_orders(battle, battle.actor)


@inlined
def _offer_rolls(battle: Battle) -> None:
    """Ending the turn, and each model on each number of dice."""
    side, order = battle.sides[battle.acting], battle.order
    give(battle, Act.PASS, 0, NOBODY)
    order.target, order.dice = next_to_act(battle)
    _offer(battle, False)
    order.target, order.dice = NOBODY, 0
    _offer(battle, False)
    for i in range(side.first, side.last):
        for dice in range(1, MOST_DICE * is_waiting(battle, i) + 1):
            order.target, order.dice = i, dice
            _offer(battle, False)


@inlined
def _offer_orders(battle: Battle, i: int) -> None:
    """Nothing, a potion, a move, and all that the rules allow against a few foes."""
    me, order = battle.models[i], battle.order
    enemy = battle.sides[1 - me.side]
    order.dice = MOST_DICE
    if not choose(battle, i):
        give(battle, Act.PASS, 0, NOBODY)
    _offer(battle, False)
    give(battle, Act.PASS, 0, NOBODY)
    _offer(battle, False)
    for potion in _POTIONS:
        give(battle, Act.SIP, 1, potion)
        _offer_if_legal(battle, i, False)
    _offer_moves(battle, i)
    for j in range(enemy.first, enemy.last):
        if not is_fighting(battle, j) or _foes_nearer(battle, i, j) >= _FOES:
            continue
        if route_beside(battle, i, j, stride(battle.referee, me), SHUN_ALL):
            _offer_move(battle, i, False)
        for act in range(Act.STRIKE.value, Act.SET_TRAP.value + 1):
            for actions in range(0 if act == Act.SIP else me.actions + 1):
                order.act, order.actions, order.target = act, actions, j
                _offer_if_legal(battle, i, False)


@inlined
def _offer_moves(battle: Battle, i: int) -> None:
    """Full moves on bearings all round, and half ones toward the nearest foe and away."""
    table, speed = battle.table, stride(battle.referee, battle.models[i])
    dx, dy, _ = toward(table, i, battle.plan.nearest)
    for n in range(_BEARINGS + 2):
        full = n < _BEARINGS
        angle, far = (2 * math.pi * n / _BEARINGS, speed) if full else (math.pi * n, speed / 2)
        along, aside = far * math.cos(angle), far * math.sin(angle)
        x, y = table.x[i] + dx * along - dy * aside, table.y[i] + dy * along + dx * aside
        x, y = kept_on_table(table, x, y, table.radius[i])
        plot(battle, i, x, y, 0.0, speed, SHUN_ALL)
        _offer_move(battle, i, True)
        if full:
            _offer_move(battle, i, False)


@inlined
def _foes_nearer(battle: Battle, i: int, j: int) -> int:
    enemy, count = battle.sides[battle.models[j].side], 0
    for k in range(enemy.first, enemy.last):
        count += is_fighting(battle, k) and gap(battle.table, i, k) < gap(battle.table, i, j)
    return count


@routine
def _offer_move(battle: Battle, i: int, last: bool) -> None:
    """One out of a melee must get clear, or Terror could charge the same foe again and again."""
    me, route = battle.models[i], battle.table.route
    if order_move(battle, i) and not (me.foes > 0 and foes_at(battle, i, route.x, route.y) > 0):
        _offer_if_legal(battle, i, last and me.actions > battle.order.actions)


@routine
def _offer_if_legal(battle: Battle, i: int, last: bool) -> None:
    if is_legal(battle, i):
        _offer(battle, last)


@routine
def _offer(battle: Battle, last: bool) -> None:
    """The order that has been filled in, along the route last plotted, unless it is listed."""
    order, route = battle.order, battle.table.route
    for k in range(battle.option_count):
        other = battle.options[k]
        alike = (other.order.act == order.act) & (other.order.actions == order.actions)
        alike &= (other.order.target == order.target) & (other.order.dice == order.dice)
        apart = length(other.route.x - route.x, other.route.y - route.y)
        if alike & (other.last == last) & ((order.act != Act.MOVE) | (apart < _ALIKE)):
            return
    if battle.option_count < MOST_OPTIONS:
        option = battle.options[battle.option_count]
        option.order, option.route, option.last = order, route, last
        battle.option_count += 1
