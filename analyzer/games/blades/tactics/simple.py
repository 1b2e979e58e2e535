"""`stand` and `charge`: the nearest enemy, the plainest attack, and no thought of risk."""

from analyzer.compiled import routine
from analyzer.games.blades.battle.rules.attacks import may_attack, may_fire, range_of
from analyzer.games.blades.battle.rules.hazards import AVOID_DEADLY_TERRAIN
from analyzer.games.blades.battle.rules.lengths import move_length
from analyzer.games.blades.battle.rules.model import has, may_cast
from analyzer.games.blades.battle.rules.orders import set_order
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.blades.tactics.plans import begin_plan, moves_freely
from analyzer.games.blades.tactics.routes import (
    RANGE_MARGIN,
    order_move,
    route_beside,
    route_toward,
)
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, gap


@routine
def choose(battle: Battle, i: int, advances: bool) -> bool:
    """Fill in model i's next order, or return False to end the activation.

    If `advances` is true, the model first moves to within one range of a target, or else into
    contact.
    """
    me, plan, rules = battle.models[i], battle.plan, battle.rule_tables
    usual_attack = Act.STRIKE if me.contacts > 0 else Act.SHOOT
    if me.actions == 0 or not may_attack(me, usual_attack.value):
        return False
    begin_plan(battle, i, me.actions)
    if me.contacts > 0:
        set_order(battle, Act.STRIKE, min(me.actions, 2), plan.nearest)
        return True
    if may_cast(me) and not has(me, Stat.SHOOTS) and not me.attacked:
        act = Act.CAST
        actions = me.actions
    else:
        act = Act.SHOOT
        actions = min(me.actions, 2)
    one_range = range_of(rules, me, act.value, actions)
    target = NOBODY
    if one_range > 0:
        target = _nearest_target(battle, i, act.value, actions)
    may_advance = advances and moves_freely(me)
    if target != NOBODY and (not may_advance or gap(battle.table, i, target) <= one_range):
        set_order(battle, act, actions, target)
        return True
    if not may_advance:
        return False
    if target != NOBODY:
        route_toward(battle, i, target, one_range - RANGE_MARGIN, AVOID_DEADLY_TERRAIN)
    else:
        speed = move_length(rules, me)
        if not route_beside(battle, i, plan.nearest, speed, AVOID_DEADLY_TERRAIN):
            return False
    return order_move(battle, i)


@routine
def _nearest_target(battle: Battle, i: int, act: int, actions: int) -> int:
    """The nearest enemy that is in no melee and that model i may fire at, or NOBODY."""
    enemy = battle.sides[1 - battle.models[i].side]
    nearest, least_distance = NOBODY, FAR
    for j in range(enemy.first, enemy.last):
        foe = battle.models[j]
        if foe.life == Life.FIGHTING and foe.contacts == 0:
            distance = gap(battle.table, i, j)
            if distance < least_distance and may_fire(battle, i, j, act, actions):
                nearest, least_distance = j, distance
    return nearest
