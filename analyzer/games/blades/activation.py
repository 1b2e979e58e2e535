"""One model's roll to activate, and the orders that it then takes."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.rules.ground import near, stride, take_test
from analyzer.games.blades.rules.hazards import SHUN_ALL
from analyzer.games.blades.rules.log import Test, What, credit, note
from analyzer.games.blades.rules.morale import is_over, settle
from analyzer.games.blades.rules.orders import BREAKING_FREE, carry_out, give
from analyzer.games.blades.rules.referee import has, stat
from analyzer.games.blades.rules.rolls import is_turnover
from analyzer.games.blades.rules.swarms import TOGETHER, head_of, is_mate, nearest_settled_mate
from analyzer.games.blades.rules.turns import give_dice, grant_actions
from analyzer.games.blades.rules.wounds import is_fighting
from analyzer.games.blades.state import Act, Battle
from analyzer.games.blades.tactics import simple, skilled
from analyzer.games.blades.tactics.routes import order_move, route_beside
from analyzer.games.blades.vocabulary import NOBODY, Stat, Tactics
from analyzer.table.geometry import gap


@routine
def activate(battle: Battle, i: int, dice: int) -> bool:
    """Returns False on a turnover. A swarm's bases all act on the roll of one."""
    side, swarms = battle.sides[battle.acting], has(battle.models[i], Stat.SWARM)
    head = head_of(battle, i) if swarms else i
    give_dice(battle, head, False)
    credit(battle, head, Stat.ACTIVATION)
    bonus = stat(battle.models[head], Stat.ACTIVATION)
    successes = take_test(battle, head, Test.ACTIVATION, bonus, dice)
    _act(battle, head, successes)
    for k in range(side.first, side.last if swarms else 0):
        if is_mate(battle, head, k) and not battle.models[k].acted and not is_over(battle):
            battle.models[k].head = head
            if successes > 0:
                note(battle, What.FOLLOWS, k, head, successes, 0)
            _act(battle, k, successes)
    if is_turnover(battle.referee, dice, successes) and not is_over(battle):
        note(battle, What.TURNOVER, head, head, 0, 0)
        return False
    return True


@routine
def _act(battle: Battle, i: int, successes: int) -> None:
    me = battle.models[i]
    me.acted = True
    grant_actions(battle, i, successes)
    while True:
        settle(battle)
        if not is_fighting(battle, i) or is_over(battle) or me.mutating:
            return
        if not (_choose(battle, i) and carry_out(battle, i)):
            return


@inlined
def _choose(battle: Battle, i: int) -> bool:
    me, tactics = battle.models[i], battle.sides[battle.acting].tactics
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
