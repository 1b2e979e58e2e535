"""`stand` and `charge`: the nearest enemy, the plainest attack, and no thought of risk."""

from analyzer.compiled import routine
from analyzer.games.blades.battle.rules.attacks import may_fire
from analyzer.games.blades.battle.rules.ground import may_cast, stride, weapon_range
from analyzer.games.blades.battle.rules.hazards import SHUN_POOLS
from analyzer.games.blades.battle.rules.orders import give
from analyzer.games.blades.battle.rules.referee import has
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.data.vocabulary import NOBODY, Stat
from analyzer.games.blades.tactics.plans import begin_plan, may_roam
from analyzer.games.blades.tactics.routes import order_move, route_beside, route_toward
from analyzer.table.geometry import FAR, gap


@routine
def choose(battle: Battle, i: int, roams: bool) -> bool:
    """Give an order, or return False to end the activation."""
    me, plan = battle.models[i], battle.plan
    if me.actions == 0 or me.attacked:
        return False
    begin_plan(battle, i, me.actions)
    if me.foes > 0:
        give(battle, Act.STRIKE, min(me.actions, 2), plan.nearest)
        return True
    act, actions, reach = Act.SHOOT, min(me.actions, 2), weapon_range(battle.referee, me)
    if may_cast(me) and not has(me, Stat.SHOOTS):
        act, actions, reach = Act.CAST, me.actions, battle.referee.spell_ranges[me.actions - 1]
    j = _nearest_target(battle, i, act.value, actions) if reach > 0 else NOBODY
    roams = roams and may_roam(me)
    if j != NOBODY and (not roams or gap(battle.table, i, j) <= reach):
        give(battle, act, actions, j)
        return True
    if not roams:
        return False
    if j != NOBODY:
        route_toward(battle, i, j, reach - 0.1, SHUN_POOLS)
    elif not route_beside(battle, i, plan.nearest, stride(battle.referee, me), SHUN_POOLS):
        return False
    return order_move(battle, i)


@routine
def _nearest_target(battle: Battle, i: int, act: int, actions: int) -> int:
    enemy, best, least = battle.sides[1 - battle.models[i].side], NOBODY, FAR
    for j in range(enemy.first, enemy.last):
        foe = battle.models[j]
        if foe.life == Life.FIGHTING and foe.foes == 0 and gap(battle.table, i, j) < least:
            if may_fire(battle, i, j, act, actions):
                best, least = j, gap(battle.table, i, j)
    return best
