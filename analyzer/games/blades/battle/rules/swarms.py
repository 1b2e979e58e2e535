"""The bases of a swarm share one activation roll, keep together, and close gaps for free."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.log import Gait, credit
from analyzer.games.blades.battle.rules.ground import is_swarm_mate, near, stride
from analyzer.games.blades.battle.rules.hazards import SHUN_ALL, plot
from analyzer.games.blades.battle.rules.movement import travel
from analyzer.games.blades.battle.rules.referee import is_helpless
from analyzer.games.blades.battle.rules.wounds import is_fighting
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import NOBODY, Stat
from analyzer.table.geometry import FAR, gap

TOGETHER = 1.0  # bases no farther apart than this
_LAST_RESORT = 1e5


@inlined
def is_mate(battle: Battle, i: int, k: int) -> bool:
    return k != i and is_swarm_mate(battle.models[i], battle.models[k]) and is_fighting(battle, k)


@routine
def head_of(battle: Battle, i: int) -> int:
    """The base that goes first. One that is held where it is keeps the others by it."""
    side = battle.sides[battle.models[i].side]
    for k in range(side.first, side.last if battle.models[i].foes == 0 else 0):
        if is_mate(battle, i, k) and battle.models[k].foes > 0 and not battle.models[k].acted:
            return k
    return i


@routine
def nearest_settled_mate(battle: Battle, i: int) -> int:
    """Of those that have acted: one in a melee if there is one, and none that lags far behind."""
    table, head = battle.table, battle.models[i].head
    side, best, least = battle.sides[battle.models[i].side], NOBODY, FAR
    for k in range(side.first, side.last):
        if is_mate(battle, i, k) and battle.models[k].acted:
            lags = is_fighting(battle, head) and not near(table, head, k, battle.referee.lengths[0])
            distance = gap(table, i, k) + _LAST_RESORT * (int(lags) + (battle.models[k].foes == 0))
            if distance < least:
                best, least = k, distance
    return best


@routine
def fill_gap(battle: Battle, lost: int) -> None:
    """If a lost base joined others, the rearmost that is free takes its place."""
    table, side = battle.table, battle.sides[battle.models[lost].side]
    reach = stride(battle.referee, battle.models[lost])
    neighbours, rear, farthest = 0, NOBODY, -FAR
    for k in range(side.first, side.last):
        if is_mate(battle, lost, k):
            neighbours += near(table, lost, k, TOGETHER)
            mate, distance = battle.models[k], gap(table, lost, k)
            if mate.foes == 0 and not is_helpless(mate) and farthest < distance < reach:
                rear, farthest = k, distance
    if neighbours >= 2 and rear != NOBODY:
        route = plot(battle, rear, table.x[lost], table.y[lost], 0.0, reach, SHUN_ALL)
        if route.arrived:
            credit(battle, rear, Stat.SWARM)
            travel(battle, rear, route, Gait.FILLS_GAP)
