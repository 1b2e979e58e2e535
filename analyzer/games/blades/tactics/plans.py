"""The best option so far for each number of actions."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.hazards import covers
from analyzer.games.blades.battle.rules.referee import Model, has
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.data.vocabulary import MOST_DICE, NOBODY, Stat
from analyzer.games.blades.tactics.state import Aim
from analyzer.table.geometry import FAR, gap


@routine
def begin_plan(battle: Battle, i: int, actions: int) -> None:
    plan, enemy = battle.plan, battle.sides[1 - battle.models[i].side]
    for n in range(MOST_DICE + 1):
        plan.options[n].value, plan.options[n].aim = 0.0, Aim.HOLD.value
    plan.actions, plan.nearest, plan.nearest_gap = actions, NOBODY, FAR
    for j in range(enemy.first, enemy.last):
        if battle.models[j].life == Life.FIGHTING:
            distance = gap(battle.table, i, j)
            if distance < plan.nearest_gap:
                plan.nearest, plan.nearest_gap = j, distance


@inlined
def offer(
    battle: Battle, value: float, aim: Aim, target: int, moves: int, actions: int, stop: float
) -> None:
    offer_from(battle, moves + actions, value, aim, target, moves, actions, stop)


@inlined
def offer_from(
    battle: Battle,
    least: int,
    value: float,
    aim: Aim,
    target: int,
    moves: int,
    actions: int,
    stop: float,
) -> None:
    """An option that has this value only for a model with so many actions or more."""
    for n in range(least, battle.plan.actions + 1):
        option = battle.plan.options[n]
        if value > option.value:
            option.value, option.aim, option.target = value, aim.value, target
            option.moves, option.actions, option.stop = moves, actions, stop


@inlined
def would_lead(battle: Battle, value: float, actions: int) -> bool:
    """Whether an option is worth a closer look."""
    return value > battle.plan.options[actions].value


@inlined
def is_ranged(me: Model) -> bool:
    return has(me, Stat.SHOOTS) or has(me, Stat.CASTS)


@inlined
def hangs_back(battle: Battle, me: Model) -> bool:
    """A leader with troops to lead."""
    return has(me, Stat.LEADS) and battle.sides[me.side].outlook.troops >= 2


@routine
def lies_in_wait(battle: Battle, i: int) -> bool:
    """A trapper at a trap of its side's."""
    me, table = battle.models[i], battle.table
    for k in range(battle.hazard_count if has(me, Stat.TRAPS) else 0):
        trap, reach = battle.hazards[k], 2 * (me.radius + battle.referee.trap_reach)
        if trap.side == me.side and covers(trap, table.x[i], table.y[i], reach):
            return True
    return False


@inlined
def may_roam(me: Model) -> bool:
    """A base that follows its swarm goes nowhere by itself."""
    return me.head == NOBODY
