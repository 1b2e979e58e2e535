"""The bases of a swarm share one activation roll, keep together, and close gaps for free."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import count_stat_use
from analyzer.games.blades.battle.log import MoveKind
from analyzer.games.blades.battle.rules.ground import is_near, is_swarm_mate, move_length
from analyzer.games.blades.battle.rules.hazards import AVOID_ALL, find_route
from analyzer.games.blades.battle.rules.movement import travel
from analyzer.games.blades.battle.rules.referee import is_helpless
from analyzer.games.blades.battle.rules.wounds import is_fighting
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import SHORT, Stat
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, gap

TOGETHER = 1.0  # the most cm between bases that are together
_PENALTY = 1e5  # in cm, so that it outweighs any real distance


@inlined
def is_fighting_mate(battle: Battle, i: int, k: int) -> bool:
    """Whether model k is another base of model i's swarm, and still on the table."""
    return k != i and is_swarm_mate(battle.models[i], battle.models[k]) and is_fighting(battle, k)


@routine
def head_of(battle: Battle, i: int) -> int:
    """The base of i's swarm that goes first: one in a melee if any is, so the others stay by it."""
    if battle.models[i].contacts != 0:
        return i
    side = battle.sides[battle.models[i].side]
    for k in range(side.first, side.last):
        mate = battle.models[k]
        if is_fighting_mate(battle, i, k) and mate.contacts > 0 and not mate.acted:
            return k
    return i


@routine
def mate_to_follow(battle: Battle, i: int) -> int:
    """The nearest base of i's swarm that has acted, or NOBODY.

    One that is in a melee is preferred, and so is one within Short of the swarm's head.
    """
    table, me = battle.table, battle.models[i]
    side = battle.sides[me.side]
    head = me.swarm_head
    short = battle.referee.lengths[SHORT]
    best, least = NOBODY, FAR
    for k in range(side.first, side.last):
        if is_fighting_mate(battle, i, k) and battle.models[k].acted:
            lags = is_fighting(battle, head) and not is_near(table, head, k, short)
            drawbacks = int(lags) + int(battle.models[k].contacts == 0)
            distance = gap(table, i, k) + _PENALTY * drawbacks
            if distance < least:
                best, least = k, distance
    return best


@routine
def fill_gap(battle: Battle, lost: int) -> None:
    """If a lost base joined two others, the farthest that is free and in reach takes its place."""
    table = battle.table
    side = battle.sides[battle.models[lost].side]
    reach = move_length(battle.referee, battle.models[lost])
    neighbours = 0
    rear, farthest = NOBODY, -FAR
    for k in range(side.first, side.last):
        if is_fighting_mate(battle, lost, k):
            if is_near(table, lost, k, TOGETHER):
                neighbours += 1
            mate = battle.models[k]
            distance = gap(table, lost, k)
            if mate.contacts == 0 and not is_helpless(mate) and farthest < distance < reach:
                rear, farthest = k, distance
    if neighbours >= 2 and rear != NOBODY:
        route = find_route(battle, rear, table.x[lost], table.y[lost], 0.0, reach, AVOID_ALL)
        if route.arrived:
            count_stat_use(battle, rear, Stat.SWARM)
            travel(battle, rear, route, MoveKind.FILLS_GAP, NOBODY)
