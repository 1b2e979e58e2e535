"""Carrying out what a figure has been told to do."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.log import Deed, note_deed
from analyzer.games.chain_reaction.battle.rules.blasts import throw
from analyzer.games.chain_reaction.battle.rules.close_combat import charge, in_contact
from analyzer.games.chain_reaction.battle.rules.ground import blast_reaches, refuge
from analyzer.games.chain_reaction.battle.rules.movement import can_go_on, move
from analyzer.games.chain_reaction.battle.rules.shooting import shoot
from analyzer.games.chain_reaction.battle.rules.targeting import is_caught
from analyzer.games.chain_reaction.battle.state import NOBODY, Aim, Battle, Life, Order
from analyzer.games.chain_reaction.data.vocabulary import Fuse
from analyzer.games.chain_reaction.tactics.simple import ARMS_LENGTH, attack, get_ready
from analyzer.games.chain_reaction.tactics.throws import plan_throw
from analyzer.games.chain_reaction.tactics.worth import best_gun, blast_toll
from analyzer.table.geometry import FAR, SLACK


@inlined
def give(order: Order, aim: Aim, whom: int, inches: float, x: float, y: float) -> None:
    order.aim, order.whom, order.inches, order.x, order.y = aim.value, whom, inches, x, y


@routine
def carry_out(battle: Battle, i: int) -> None:
    """The order in `battle.order`."""
    me, aim, j = battle.figures[i], battle.order.aim, battle.order.whom
    if aim == Aim.THROW:
        plan_throw(battle, i, True)
        fuse = battle.toss.fuse
        throw(battle)
        waits = fuse == Fuse.TIMER or fuse == Fuse.REMOTE
        if waits and can_go_on(battle, i) and plan_escape(battle, i):
            _go(battle, i)
    elif aim == Aim.CHARGE:
        charge(battle, i, j, _is_a_run(battle))
    elif aim == Aim.SHOOT:
        shoot(battle, i, best_gun(battle, i, j, 0.0)[1], j)
    elif aim == Aim.WAIT:
        get_ready(battle, i)
    else:
        _go(battle, i)
        if aim == Aim.TEND and can_go_on(battle, i) and in_contact(battle, i, j):
            me.patient = j
            note_deed(battle, i, Deed.TENDS, j)
        attack(battle, i)


@inlined
def _is_a_run(battle: Battle) -> bool:
    return battle.order.inches > battle.referee.move + SLACK


@routine
def _go(battle: Battle, i: int) -> None:
    order, table, j = battle.order, battle.table, battle.order.whom
    if order.aim == Aim.ADVANCE:
        move(battle, i, table.x[j], table.y[j], ARMS_LENGTH, _is_a_run(battle), order.inches)
    elif order.inches > 0:
        move(battle, i, order.x, order.y, 0.0, _is_a_run(battle), FAR)


@routine
def plan_escape(battle: Battle, i: int) -> bool:
    """Order it out of the blast of a charge that may go off. Returns whether there was one."""
    me, referee = battle.figures[i], battle.referee
    for n in range(battle.charge_count):
        bomb = battle.charges[n]
        weapon, x, y = battle.weapons[bomb.weapon], bomb.x, bomb.y
        if not is_caught(battle, weapon, bomb.owner, x, y, i):
            continue
        if bomb.fuse == Fuse.REMOTE:
            held = battle.figures[bomb.owner].life == Life.FIGHTING
            if not held or blast_toll(battle, bomb.owner, weapon, x, y)[0] == 0:
                continue
        inches = float(referee.move)
        to_x, to_y = refuge(battle, i, x, y, inches, bomb.weapon)
        if blast_reaches(battle, weapon, x, y, to_x, to_y):
            inches = float(me.rep + referee.fast_base)
            to_x, to_y = refuge(battle, i, x, y, inches, bomb.weapon)
        give(battle.order, Aim.GO, NOBODY, inches, to_x, to_y)
        return True
    return False
