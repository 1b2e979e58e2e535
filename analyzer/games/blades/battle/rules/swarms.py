"""The bases of a swarm share one activation roll, keep together, and close gaps for free."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import count_stat_use
from analyzer.games.blades.battle.log import MoveKind
from analyzer.games.blades.battle.rules.contact import is_near
from analyzer.games.blades.battle.rules.hazards import AVOID_ALL, find_route
from analyzer.games.blades.battle.rules.lengths import move_length
from analyzer.games.blades.battle.rules.model import is_helpless, is_swarm_mate
from analyzer.games.blades.battle.rules.movement import travel
from analyzer.games.blades.battle.rules.wounds import is_fighting
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import SHORT, Stat
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, gap

SWARM_SPACING = 1.0  # the most cm between bases that are together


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
    """The base of model i's swarm that it should close up to, or NOBODY.

    Only bases that have acted count. Being in no melee is a drawback, and so is being farther than
    Short from the swarm's head. Of the bases with the fewest drawbacks, the nearest is chosen.
    """
    table, me = battle.table, battle.models[i]
    side = battle.sides[me.side]
    head = me.swarm_head
    short = battle.rule_tables.lengths[SHORT]
    best = NOBODY
    best_drawbacks = 0
    best_distance = FAR
    for k in range(side.first, side.last):
        if not is_fighting_mate(battle, i, k) or not battle.models[k].acted:
            continue
        drawbacks = 0
        if is_fighting(battle, head) and not is_near(table, head, k, short):
            drawbacks += 1
        if battle.models[k].contacts == 0:
            drawbacks += 1
        distance = gap(table, i, k)
        is_nearer = drawbacks == best_drawbacks and distance < best_distance
        if best == NOBODY or drawbacks < best_drawbacks or is_nearer:
            best = k
            best_drawbacks = drawbacks
            best_distance = distance
    return best


@routine
def fill_gap(battle: Battle, lost: int) -> None:
    """Close the gap that the base `lost` has left, if it stood beside two or more of its swarm.

    The farthest base that is free to move, and is within one move, takes its place.
    """
    table = battle.table
    side = battle.sides[battle.models[lost].side]
    reach = move_length(battle.rule_tables, battle.models[lost])
    neighbours = 0
    rear, farthest = NOBODY, -FAR
    for k in range(side.first, side.last):
        if is_fighting_mate(battle, lost, k):
            if is_near(table, lost, k, SWARM_SPACING):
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
