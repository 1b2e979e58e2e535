"""One model's roll to activate, and the orders that it then takes."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.log import Test, What, credit, note
from analyzer.games.blades.battle.rules.ground import near, stride, take_test
from analyzer.games.blades.battle.rules.hazards import SHUN_ALL
from analyzer.games.blades.battle.rules.morale import settle
from analyzer.games.blades.battle.rules.orders import BREAKING_FREE, carry_out, give
from analyzer.games.blades.battle.rules.referee import has, is_helpless, stat
from analyzer.games.blades.battle.rules.rolls import is_turnover
from analyzer.games.blades.battle.rules.swarms import (
    TOGETHER,
    head_of,
    is_mate,
    nearest_settled_mate,
)
from analyzer.games.blades.battle.rules.upkeep import give_dice, grant_actions
from analyzer.games.blades.battle.rules.wounds import is_fighting
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.data.vocabulary import NOBODY, Stat, Tactics
from analyzer.games.blades.tactics import simple, skilled
from analyzer.games.blades.tactics.activation_dice import next_to_act
from analyzer.games.blades.tactics.plans import may_roam
from analyzer.games.blades.tactics.routes import order_move, route_beside
from analyzer.table.geometry import gap


@inlined
def has_a_choice(battle: Battle) -> bool:
    """Of a model to activate, or of an order. Getting up is none, nor is following a swarm."""
    me = battle.models[battle.actor]
    is_free = me.life == Life.FIGHTING and not is_helpless(me) and may_roam(me)
    return battle.actor == NOBODY or (is_free and me.actions > 0)


@inlined
def activate_next(battle: Battle) -> None:
    """Roll for a model, or end the turn. A swarm's bases all act on the roll of one."""
    i, dice = next_to_act(battle)
    if battle.overruled:  # and the rest of the turn must be planned again
        i, dice, battle.stirred = battle.ruling.order.target, battle.ruling.order.dice, True
    if i == NOBODY:
        battle.turnover = True
        return
    head = battle.head = head_of(battle, i) if has(battle.models[i], Stat.SWARM) else i
    give_dice(battle, head, False)
    credit(battle, head, Stat.ACTIVATION)
    bonus = stat(battle.models[head], Stat.ACTIVATION)
    battle.successes = take_test(battle, head, Test.ACTIVATION, bonus, dice)
    battle.turnover = is_turnover(battle.referee, dice, battle.successes)
    _call_on(battle, head)


@routine
def _call_on(battle: Battle, i: int) -> None:
    battle.actor, battle.models[i].acted = i, True
    grant_actions(battle, i, battle.successes)
    settle(battle)


@inlined
def take_order(battle: Battle) -> None:
    """The acting model carries out one order, or its activation ends."""
    i = battle.actor
    if is_fighting(battle, i) and _choose(battle, i) and carry_out(battle, i):
        settle(battle)
    else:
        _stand_down(battle)


@inlined
def _stand_down(battle: Battle) -> None:
    side, head = battle.sides[battle.acting], battle.head
    for k in range(side.first, side.last if has(battle.models[head], Stat.SWARM) else 0):
        if is_mate(battle, head, k) and not battle.models[k].acted:
            battle.models[k].head = head
            if battle.successes > 0:
                note(battle, What.FOLLOWS, k, head, battle.successes, 0)
            _call_on(battle, k)
            return
    battle.actor = NOBODY
    if battle.turnover:
        note(battle, What.TURNOVER, head, head, 0, 0)


@inlined
def _choose(battle: Battle, i: int) -> bool:
    me, tactics = battle.models[i], battle.players[battle.acting].tactics
    if battle.overruled:
        battle.order, battle.table.route = battle.ruling.order, battle.ruling.route
        me.actions = battle.order.actions if battle.ruling.last else me.actions
        return battle.order.act != Act.PASS
    if me.mutating:
        return False
    if me.transfixed:
        give(battle, Act.BREAK_FREE, BREAKING_FREE, i)
        return me.actions >= BREAKING_FREE
    if me.fallen:
        give(battle, Act.STAND, 1, i)
        return me.actions >= 1
    if me.actions == 0 and me.mouth == NOBODY:
        return False
    if me.head != NOBODY and me.foes == 0 and me.actions > 0 and _keep_up(battle, i):
        return True
    if tactics == Tactics.SKILLED:
        return skilled.choose(battle, i)
    return simple.choose(battle, i, tactics == Tactics.CHARGE)


@routine
def _keep_up(battle: Battle, i: int) -> bool:
    """A base of a swarm closes up to those that have acted, or joins their melee."""
    me, table = battle.models[i], battle.table
    enemy, mate = battle.sides[1 - me.side], nearest_settled_mate(battle, i)
    if mate == NOBODY:
        return False
    speed, goal = stride(battle.referee, me), mate
    for j in range(enemy.first, enemy.last if battle.models[mate].foes > 0 else 0):
        if near(table, mate, j, 0.0) and gap(table, i, j) < me.actions * speed:
            goal = j
    if goal == mate and near(table, i, mate, TOGETHER):
        return False
    credit(battle, i, Stat.SWARM)
    return route_beside(battle, i, goal, speed, SHUN_ALL) and order_move(battle, i)
