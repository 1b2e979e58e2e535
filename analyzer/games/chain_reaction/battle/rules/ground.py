"""Sight, cover, routes and the reach of a blast. Only this module tells indoors from outdoors."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.state import (
    MOST_STOPS,
    NOBODY,
    RADIUS,
    Battle,
    Weapon,
)
from analyzer.table.geometry import (
    FAR,
    SLACK,
    SNUG,
    entry,
    free_on_ring,
    heading,
    kept_on_table,
    length,
    reciprocal,
    toward,
)
from analyzer.table.paths import look_around, walk
from analyzer.table.sight import crosses, touches, visible_share, wall_between

_STRIDE = 2.0  # outdoors, how far a figure goes between chances to be seen
_IN_THE_OPEN = 0.75  # the share of a base that shows


@inlined
def apart(battle: Battle, i: int, j: int) -> float:
    table = battle.table
    return length(table.x[i] - table.x[j], table.y[i] - table.y[j])


@inlined
def square(battle: Battle, x: float, y: float) -> int:
    return battle.deck.square_at[int(y) * battle.deck.columns + int(x)]


@routine
def inches_to(battle: Battle, i: int, x: float, y: float) -> float:
    """On foot. Outdoors it is the straight line, which a walk may exceed."""
    deck, table = battle.deck, battle.table
    if deck.count == 0:
        return length(table.x[i] - x, table.y[i] - y)
    return deck.inches[square(battle, table.x[i], table.y[i]) * deck.count + square(battle, x, y)]


@routine
def walled_off(battle: Battle, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Indoors, both points are the middles of squares."""
    deck = battle.deck
    if deck.count == 0:
        return wall_between(battle.table, x, y, to_x, to_y)
    here, there = square(battle, x, y), square(battle, to_x, to_y)
    a, b = min(here, there), max(here, there)  # a line that grazes a corner is the same both ways
    pair = a * deck.count + b
    if deck.walled[pair] == 0:
        walled = wall_between(battle.table, deck.x[a], deck.y[a], deck.x[b], deck.y[b])
        deck.walled[pair] = 1 if walled else -1
    return deck.walled[pair] > 0


@routine
def in_cover(battle: Battle, i: int, shooter: int) -> bool:
    deck, table = battle.deck, battle.table
    if deck.count == 0:
        return _is_sheltered(battle, i, shooter)
    pair = square(battle, table.x[shooter], table.y[shooter]) * deck.count
    pair += square(battle, table.x[i], table.y[i])
    if deck.cover[pair] == 0:
        deck.cover[pair] = 1 if _is_sheltered(battle, i, shooter) else -1
    return deck.cover[pair] > 0


@routine
def _is_sheltered(battle: Battle, i: int, shooter: int) -> bool:
    table = battle.table
    for k in range(table.barricade_count):
        box = table.barricades[k]
        if touches(table, i, box):
            if crosses(box, table.x[i], table.y[i], table.x[shooter], table.y[shooter]):
                return True
    return visible_share(table, shooter, i, False) < _IN_THE_OPEN


@routine
def sees(battle: Battle, i: int, j: int) -> bool:
    table = battle.table
    if walled_off(battle, table.x[i], table.y[i], table.x[j], table.y[j]):
        return False
    if battle.figures[i].ducked and in_cover(battle, i, j):
        return False
    return not (battle.figures[j].ducked and in_cover(battle, j, i))


@inlined
def faces(battle: Battle, i: int, x: float, y: float) -> bool:
    me, table = battle.figures[i], battle.table
    return me.face_x * (x - table.x[i]) + me.face_y * (y - table.y[i]) >= -SLACK


@routine
def turn_to(battle: Battle, i: int, x: float, y: float) -> None:
    dx, dy, far = heading(x - battle.table.x[i], y - battle.table.y[i])
    if far > 0:
        battle.figures[i].face_x, battle.figures[i].face_y = dx, dy


@routine
def to_wall(battle: Battle, x: float, y: float, dx: float, dy: float) -> float:
    nearest, per_x, per_y = FAR, reciprocal(dx), reciprocal(dy)
    for k in range(battle.table.wall_count):
        nearest = min(nearest, entry(battle.table.walls[k], 0.0, x, y, per_x, per_y))
    return nearest


@routine
def lob(
    battle: Battle, x: float, y: float, dx: float, dy: float, far: float
) -> tuple[float, float]:
    """Where something sent in a straight line lies. It stops at a wall."""
    far = max(min(far, to_wall(battle, x, y, dx, dy) - SNUG), 0.0)
    to_x, to_y = kept_on_table(battle.table, x + dx * far, y + dy * far, SNUG)
    if battle.deck.count == 0:
        return to_x, to_y
    if square(battle, to_x, to_y) == NOBODY:  # exactly on a wall's edge
        return x, y
    return int(to_x) + 0.5, int(to_y) + 0.5


@inlined
def is_confined(battle: Battle, weapon: Weapon, x: float, y: float) -> bool:
    return battle.deck.count > 0 and battle.deck.confines[square(battle, x, y)] & weapon.row != 0


@routine
def blast_reaches(
    battle: Battle, weapon: Weapon, x: float, y: float, to_x: float, to_y: float
) -> bool:
    if is_confined(battle, weapon, x, y):
        pair = square(battle, x, y) * battle.deck.count + square(battle, to_x, to_y)
        return battle.deck.blasts[pair] & weapon.row != 0
    if length(to_x - x, to_y - y) > weapon.radius + SLACK:
        return False
    return not walled_off(battle, x, y, to_x, to_y)


@routine
def is_rolled(battle: Battle, i: int, x: float, y: float) -> bool:
    """A grenade is rolled into a room."""
    deck, table = battle.deck, battle.table
    if deck.count == 0:
        return False
    return deck.width[square(battle, x, y)] > deck.width[square(battle, table.x[i], table.y[i])]


@routine
def along_the_way(battle: Battle, i: int, j: int, far: float) -> tuple[float, float]:
    """The point so far along the way from one figure to another."""
    deck, table = battle.deck, battle.table
    if deck.count == 0:
        dx, dy, whole = toward(table, i, j)
        return table.x[i] + dx * min(far, whole), table.y[i] + dy * min(far, whole)
    at, goal = square(battle, table.x[i], table.y[i]), square(battle, table.x[j], table.y[j])
    for _ in range(int(far)):
        at = deck.next_square[at * deck.count + goal]
    return deck.x[at], deck.y[at]


@routine
def occupant(battle: Battle, i: int, x: float, y: float) -> int:
    table = battle.table
    for j in range(table.base_count):
        if table.x[j] == x and table.y[j] == y and table.solid[j] and j != i:
            return j
    return NOBODY


@routine
def spot_beside(battle: Battle, i: int, j: int) -> tuple[bool, float, float]:
    """The nearest free place for i that is in contact with j."""
    deck, table = battle.deck, battle.table
    x, y = table.x[j], table.y[j]
    if deck.count == 0:
        dx, dy, _ = toward(table, j, i)
        return free_on_ring(table, i, x, y, 2 * RADIUS + 5 * SNUG, dx, dy)
    best, best_x, best_y = FAR, x, y
    for n in range(9):
        near_x, near_y = x + n % 3 - 1, y + n // 3 - 1
        if 0 < near_x < table.width and 0 < near_y < table.depth and n != 4:
            if (
                square(battle, near_x, near_y) != NOBODY
                and inches_to(battle, j, near_x, near_y) < 2
            ):
                far = inches_to(battle, i, near_x, near_y)
                if far < best and occupant(battle, i, near_x, near_y) == NOBODY:
                    best, best_x, best_y = far, near_x, near_y
    return best < FAR, best_x, best_y


@routine
def refuge(
    battle: Battle, i: int, x: float, y: float, far: float, weapon: int
) -> tuple[float, float]:
    """Where to go, within `far`, to get away from a point: clear of a weapon's blast, if any."""
    deck, table = battle.deck, battle.table
    best, best_x, best_y = -FAR, table.x[i], table.y[i]
    if deck.count == 0:
        me = battle.figures[i]
        dx, dy, gap = heading(best_x - x, best_y - y)
        dx, dy = (dx, dy) if gap > 0 else (-me.face_x, -me.face_y)
        if weapon != NOBODY:
            far = min(far, battle.weapons[weapon].radius - gap + 1)
        return kept_on_table(table, best_x + dx * far, best_y + dy * far, RADIUS)
    own, threat = square(battle, best_x, best_y) * deck.count, square(battle, x, y) * deck.count
    for to in range(deck.count):
        if deck.inches[own + to] > far + SLACK:
            continue
        to_x, to_y, merit = deck.x[to], deck.y[to], deck.inches[threat + to]
        if weapon != NOBODY and not blast_reaches(battle, battle.weapons[weapon], x, y, to_x, to_y):
            merit = 1000 + merit - 2 * deck.inches[own + to]
        if merit > best and occupant(battle, i, to_x, to_y) == NOBODY:
            best, best_x, best_y = merit, to_x, to_y
    return best_x, best_y


@routine
def plan_route(battle: Battle, i: int, x: float, y: float, short: float, budget: float) -> None:
    """List in `battle.stops` the places on the way to `short` of a point. Nothing moves."""
    battle.stop_count = 0
    if battle.deck.count:
        _route_indoors(battle, i, square(battle, x, y), short, budget)
        return
    table = battle.table
    look_around(table, i, budget)
    route = walk(table, i, x, y, short, budget, 0)
    x, y, gone = table.x[i], table.y[i], 0.0
    for leg in range(route.legs):
        dx, dy, far = heading(route.leg_x[leg] - x, route.leg_y[leg] - y)
        while far > SLACK:
            stride = min(far, _STRIDE)
            x, y, gone, far = x + dx * stride, y + dy * stride, gone + stride, far - stride
            _add_stop(battle, x, y, gone)


@routine
def _route_indoors(battle: Battle, i: int, goal: int, short: float, budget: float) -> None:
    """A figure squeezes past its friends, but cannot stop among them or pass a foe."""
    deck, gone = battle.deck, 0.0
    at = square(battle, battle.table.x[i], battle.table.y[i])
    while deck.inches[at * deck.count + goal] > short + SLACK:
        to = deck.next_square[at * deck.count + goal]
        gone += deck.inches[at * deck.count + to]
        other = occupant(battle, i, deck.x[to], deck.y[to])
        blocked = other != NOBODY and battle.figures[other].side != battle.figures[i].side
        if to == at or blocked or gone > budget + SLACK:
            return
        if other == NOBODY:
            _add_stop(battle, deck.x[to], deck.y[to], gone)
        at = to


@inlined
def _add_stop(battle: Battle, x: float, y: float, gone: float) -> None:
    if battle.stop_count < MOST_STOPS:
        stop = battle.stops[battle.stop_count]
        stop.x, stop.y, stop.length = x, y, gone
        battle.stop_count += 1
