"""What a lost roll does, and what follows when a model leaves the table."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.log import Exit, Gait, Test, What, credit, note
from analyzer.games.blades.battle.rules.ground import (
    count_contacts,
    is_swarm_mate,
    near,
    place,
    take_test,
)
from analyzer.games.blades.battle.rules.hazards import next_hazard
from analyzer.games.blades.battle.rules.referee import d6, has, stat
from analyzer.games.blades.battle.rules.special_rules import spill
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.data.vocabulary import NOBODY, Result, Shock, Stat
from analyzer.table.geometry import length
from analyzer.table.paths import slide


@inlined
def is_fighting(battle: Battle, i: int) -> bool:
    return battle.models[i].life == Life.FIGHTING


@inlined
def shake(battle: Battle, i: int, shock: Shock) -> None:
    """It tests once the action that is under way has been resolved."""
    battle.models[i].shocks |= 1 << shock.value
    battle.unsettled = True


@routine
def remove(battle: Battle, i: int, how: Exit) -> None:
    me = battle.models[i]
    side = battle.sides[me.side]
    note(battle, What.LEAVES, i, i, how.value, 0)
    count_contacts(battle, i, -1)
    battle.table.solid[i], me.shocks = False, 0
    me.life = Life.FLED if how.value >= Exit.ROUTED.value else Life.DEAD
    if me.life == Life.DEAD and has(me, Stat.IMMORTAL) and how != Exit.GRUESOME:
        me.life = Life.SLEEPING if me.natural < battle.referee.dies_at else Life.DEAD
    me.left_a_gap = has(me, Stat.SWARM)
    side.alive -= 1
    side.keepers -= not has(me, Stat.ANIMAL)
    halved = not side.halved and 2 * side.alive <= side.last - side.first
    side.halved |= halved
    battle.unsettled = battle.stirred = True
    battle.quiet = 0
    for k in range(side.first, side.last):
        if not is_fighting(battle, k):
            continue
        if how == Exit.GRUESOME and near(battle.table, i, k, battle.referee.gruesome_range):
            if not has(me, Stat.SWARM) or is_swarm_mate(me, battle.models[k]):
                shake(battle, k, Shock.GRUESOME)
        if has(me, Stat.LEADS):
            shake(battle, k, Shock.LEADER)
        if halved:
            shake(battle, k, Shock.HALF)


@routine
def weaken(battle: Battle, i: int, steps: int) -> None:
    me = battle.models[i]
    me.stats[Stat.QUALITY.value] += steps
    note(battle, What.WEAKENS, i, i, stat(me, Stat.QUALITY), 0)
    if stat(me, Stat.QUALITY) >= battle.referee.dies_at:
        remove(battle, i, Exit.WASTED)


@routine
def envenom(battle: Battle, i: int, steps: int) -> None:
    if has(battle.models[i], Stat.IGNORES_POISON):
        credit(battle, i, Stat.IGNORES_POISON)
    else:
        weaken(battle, i, steps)


@routine
def try_poison(battle: Battle, winner: int, loser: int) -> None:
    if has(battle.models[winner], Stat.POISON) and is_fighting(battle, loser):
        if has(battle.models[loser], Stat.IGNORES_POISON):
            credit(battle, loser, Stat.IGNORES_POISON)
            return
        face = d6(battle.referee)
        poisons = face >= battle.referee.poisons_on
        note(battle, What.POISON_DIE, winner, loser, face, int(poisons))
        if poisons:
            credit(battle, winner, Stat.POISON)
            weaken(battle, loser, 1)


@routine
def suffer(battle: Battle, i: int, result: int, dx: float, dy: float) -> None:
    """The last opposed roll's result, with the way that the model would recoil."""
    me, referee = battle.models[i], battle.referee
    note(battle, What.SUFFERS, i, i, result, 0)
    if result == Result.NONE:
        margin = abs(referee.attack.total - referee.defence.total)
        if 0 < margin <= stat(me, Stat.ARMOUR):
            credit(battle, i, Stat.ARMOUR)
    elif result == Result.RECOILS:
        _recoil(battle, i, dx, dy)
    elif result == Result.FALLS:
        me.fallen = battle.stirred = True
        if me.mouth != NOBODY:
            note(battle, What.SPILLS, i, i, me.mouth, 0)
            venom = spill(me)
            if venom > 0:
                envenom(battle, i, venom)
    elif result == Result.WOUNDED:
        credit(battle, i, Stat.TOUGH)
        weaken(battle, i, 1)
    else:
        remove(battle, i, Exit.GRUESOME if result == Result.GRUESOME else Exit.KILLED)


@routine
def _recoil(battle: Battle, i: int, dx: float, dy: float) -> None:
    table = battle.table
    x, y = slide(table, i, dx, dy, 2 * table.radius[i] * battle.referee.recoil, 0)
    distance = length(x - table.x[i], y - table.y[i])
    pool = next_hazard(battle, i, table.x[i], table.y[i], dx, dy, distance, False)[1]
    place(battle, i, x, y)
    note(battle, What.MOVES, i, i, Gait.RECOILS.value, int(100 * distance + 0.5))
    if pool != NOBODY and not survives_pool(battle, i):
        remove(battle, i, Exit.TERRAIN)


@routine
def survives_pool(battle: Battle, i: int) -> bool:
    credit(battle, i, Stat.HAZARD)
    dice = battle.referee.hazard_dice
    return take_test(battle, i, Test.HAZARD, stat(battle.models[i], Stat.HAZARD), dice) == dice


@routine
def share_lost(battle: Battle, s: int) -> float:
    """Of a side's points, with lost Quality counted pro rata."""
    side, lost = battle.sides[s], 0.0
    for i in range(side.first, side.last):
        me = battle.models[i]
        if me.life == Life.FIGHTING:
            steps = stat(me, Stat.QUALITY) - me.natural
            lost += me.points * steps / (battle.referee.dies_at - me.natural)
        else:
            lost += me.points
    return lost / side.points
