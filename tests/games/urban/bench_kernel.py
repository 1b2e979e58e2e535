"""The one kernel through which tests reach the rules. Editing this file compiles it again."""

from enum import IntEnum, auto

import numpy as np

from analyzer.compiled import kernel, routine
from analyzer.games.urban.battle.activation import activate, interrupt
from analyzer.games.urban.battle.armies import load_armies
from analyzer.games.urban.battle.log import What
from analyzer.games.urban.battle.rules.abilities import defence_of, speed_of, touching
from analyzer.games.urban.battle.rules.attacks import attack
from analyzer.games.urban.battle.rules.line import form_line, gather_rank, move_rank
from analyzer.games.urban.battle.rules.movement import passes_of, place
from analyzer.games.urban.battle.rules.orders import arrive, carry_out, use
from analyzer.games.urban.battle.rules.targeting import in_sight, may_attack, may_fire_extra
from analyzer.games.urban.battle.rules.volley import volley
from analyzer.games.urban.battle.rules.wounds import count_survivors, kill, refresh, share_lost
from analyzer.games.urban.battle.setup import set_up
from analyzer.games.urban.battle.state import Life
from analyzer.games.urban.battle.turns import take_turn
from analyzer.skirmish.records import NOBODY
from analyzer.table.paths import collect_obstacles, walk
from analyzer.table.sight import visible_share


class Op(IntEnum):
    SET_UP = auto()
    PLACE = auto()
    REMOVE = auto()
    PLAN_WALK = auto()
    CARRY_OUT = auto()
    USE = auto()
    ARRIVE = auto()
    GATHER = auto()
    FORM_LINE = auto()
    VOLLEY = auto()
    ACTIVATE = auto()
    INTERRUPT = auto()
    TAKE_TURN = auto()
    REPEAT_ATTACK = auto()
    MAY_ATTACK = auto()
    MAY_FIRE_EXTRA = auto()
    TOUCHING = auto()
    IN_SIGHT = auto()
    VISIBLE_SHARE = auto()
    SPEED = auto()
    DEFENCE = auto()
    SHARE_LOST = auto()


@kernel
def operate(battle, catalogue, armies, prices, op, whole, real):
    """Do one thing to a battle, and return its answer as a float.

    Args:
        battle: The battle record.
        catalogue: The packed rosters.
        armies: (2, rosters) Each side's copies of each roster.
        prices: (rosters,) The points of each roster.
        op: The `Op` to do.
        whole: (4,) Its integer arguments.
        real: (4,) Its lengths.
    """
    i, j, k, n = whole[0], whole[1], whole[2], whole[3]
    x, y, u, v = real[0], real[1], real[2], real[3]
    if op == Op.SET_UP:
        load_armies(battle, catalogue, armies[0], armies[1], prices)
        return 1.0 * set_up(battle, np.uint64(i))
    if op == Op.PLACE:
        place(battle, i, x, y)
    elif op == Op.REMOVE:
        kill(battle, i, NOBODY, NOBODY, 0)
        battle.death_count = 0
    elif op == Op.PLAN_WALK:
        collect_obstacles(battle.table, i, v)
        battle.order.route = walk(battle.table, i, x, y, u, v, passes_of(battle, i))
    elif op == Op.CARRY_OUT:
        return 1.0 * carry_out(battle, i, battle.order)
    elif op == Op.USE:
        return 1.0 * use(battle, i, j)
    elif op == Op.ARRIVE:
        return 1.0 * arrive(battle, i, x, y)
    elif op == Op.GATHER:
        return 1.0 * gather_rank(battle, i, j != 0)
    elif op == Op.FORM_LINE:
        return 1.0 * form_line(battle, x, y, u, v, 0.5 * i)
    elif op == Op.VOLLEY:
        move_rank(battle, i)
        volley(battle)
    elif op == Op.ACTIVATE:
        activate(battle, i)
    elif op == Op.INTERRUPT:
        interrupt(battle)
    elif op == Op.TAKE_TURN:
        take_turn(battle)
    elif op == Op.REPEAT_ATTACK:
        return _mean_loss(battle, i, j, k, n, int(x))
    elif op == Op.MAY_ATTACK:
        return 1.0 * may_attack(battle, i, j, k, n)
    elif op == Op.MAY_FIRE_EXTRA:
        return 1.0 * may_fire_extra(battle, i, j, k, n)
    elif op == Op.TOUCHING:
        return 1.0 * touching(battle, i, j)
    elif op == Op.IN_SIGHT:
        return 1.0 * in_sight(battle, i, j)
    elif op == Op.VISIBLE_SHARE:
        return visible_share(battle.table, i, j, False)
    elif op == Op.SPEED:
        return speed_of(battle, i)
    elif op == Op.DEFENCE:
        return 1.0 * defence_of(battle, i, j != 0)
    elif op == Op.SHARE_LOST:
        return share_lost(battle, i)
    return 1.0


@routine
def _mean_loss(battle, i, w, j, movement_used, times):
    """The mean damage that the log shows j to take from one attack, each time on a fresh table.

    With no weapon, the attack is the volley of i's line.
    """
    table = battle.table
    total = 0
    x, y, to_x, to_y = table.x[i], table.y[i], table.x[j], table.y[j]
    for _ in range(times):
        battle.log.count = 0
        if w == NOBODY:
            gather_rank(battle, i, True)
            volley(battle)
        else:
            attack(battle, i, w, j, movement_used)
        for e in range(battle.log.count):
            event = battle.log.events[e]
            if event.what == What.LOSES and event.who == j:
                total += event.values[0]
                break  # what j loses after that comes from a reaction or a death
        for k in range(table.base_count):
            refresh(battle, k)
            battle.models[k].life = Life.FIGHTING
            table.solid[k] = True
            battle.models[k].in_rank = w == NOBODY
        table.x[i], table.y[i], table.x[j], table.y[j] = x, y, to_x, to_y
        battle.fire_count = 0
        count_survivors(battle, 0)
        count_survivors(battle, 1)
    return total / times
