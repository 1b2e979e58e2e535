"""Moving round walls and bases.

A walk heads straight for its goal. When something is in the way it looks past that on either
side, takes the shorter way, and heads for the goal again. Every leg is checked before it is taken,
so a walk can fall short but never passes through anything.

A `blocker` is a base's number, NOTHING, or a wall's number as `_wall_as_blocker` encodes it.
A `side` is 1 for passing to the left of a blocker, and -1 for the right.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import BITS, set_bits
from analyzer.compiled.lanes import LANES, bits, lanes
from analyzer.table.geometry import (
    CONTACT_GAP,
    FAR,
    MOST_LEGS,
    SLACK,
    Box,
    Route,
    Table,
    bases_within,
    boxes_from,
    entry,
    heading,
    inside,
    is_free,
    kept_on_table,
    length,
    on_table,
    reciprocal,
)

# The flags of `passes`, which says what a mover may do.
PASS_WALLS = 1
PASS_BASES = 2
PERCH = 4  # it may stop on top of a wall

NOTHING = -1  # no blocker
_FIRST_WALL = -2  # the blocker that stands for wall 0. Later walls count down from it
_NO_SIDE = 0

_FORESIGHT = 10.0  # a walk starts to go round a wall that is this far beyond its move
_SMALL_DETOUR = 1.5  # a detour shorter than this is taken without trying the other side
_MOST_BLOCKERS_A_LEG = 5  # how many neighbouring blockers one leg tries to get past
_OVERSHOOT = 0.45  # a leg past a base goes on beyond the tangent by this share of the clearance


@inlined
def _wall_as_blocker(k: int) -> int:
    return _FIRST_WALL - k


@inlined
def _blocking_wall(table: Table, blocker: int) -> Box:
    return table.walls[_FIRST_WALL - blocker]


@routine
def collect_obstacles(table: Table, i: int, reach: float) -> None:
    """Note the bases and walls that i could meet within `reach`. Its walks look at no others."""
    x, y = table.x[i], table.y[i]
    limit = reach + table.radius[i]
    table.near_count = table.near_wall_count = 0
    for first in range(0, table.base_count, BITS):
        for j in set_bits(bases_within(table, first, table.base_count, x, y, limit), first):
            note_base(table, j, j != i and bool(table.solid[j]))
    for first in range(0, table.wall_count, LANES):
        near = inside(boxes_from(table.walls, first), x, y, limit + _FORESIGHT)
        for k in set_bits(bits(near, table.wall_count - first), first):
            note_wall(table, k)


@inlined
def note_base(table: Table, j: int, matters: bool) -> None:
    """Add base j to the bases that walks must avoid, if it `matters`."""
    if matters:
        n = table.near_count
        table.near[n] = j
        table.near_x[n], table.near_y[n] = table.x[j], table.y[j]
        table.near_radius[n] = table.radius[j]
        table.near_count = n + 1


@inlined
def note_wall(table: Table, k: int) -> None:
    """Add wall k to the walls that walks must avoid."""
    n = table.near_wall_count
    table.near_walls[n] = k
    table.near_boxes[n] = table.walls[k]
    table.near_wall_count = n + 1


@inlined
def _ray_and_circle(
    to_x: float, to_y: float, radius: float, dx: float, dy: float, limit: float
) -> tuple[bool, float, float]:
    """Test a ray of direction (dx, dy) against a circle at (to_x, to_y) from the ray's start.

    Returns whether the ray may meet the circle within `limit`, how far along it the centre lies,
    and the square of half the chord that it cuts. It also takes lanes, which need & for `and`.
    """
    along, aside = to_x * dx + to_y * dy, to_x * dy - to_y * dx
    meets = (along > 0) & (along < limit + radius) & (abs(aside) < radius)
    return meets, along, radius * radius - aside * aside


@routine
def first_blocker(
    table: Table, i: int, x: float, y: float, dx: float, dy: float, limit: float, passes: int
) -> tuple[float, int]:
    """How far base i gets from (x, y) in the direction (dx, dy), up to `limit`, and its blocker."""
    radius = table.radius[i] - SLACK / 2
    blocker = NOTHING
    per_x, per_y = reciprocal(dx), reciprocal(dy)
    # Each loop tests eight at once, and then measures the few that may be in the way one by one.
    if not passes & PASS_WALLS:
        for first in range(0, table.near_wall_count, LANES):
            cuts = entry(boxes_from(table.near_boxes, first), radius, x, y, per_x, per_y) < limit
            for n in set_bits(bits(cuts, table.near_wall_count - first), first):
                distance = entry(table.near_boxes[n], radius, x, y, per_x, per_y)
                if distance < limit:
                    limit = distance
                    blocker = _wall_as_blocker(table.near_walls[n])
    if not passes & PASS_BASES:
        for first in range(0, table.near_count, LANES):
            all_x, all_y = lanes(table.near_x, first) - x, lanes(table.near_y, first) - y
            clearances = radius + lanes(table.near_radius, first)
            cuts = _ray_and_circle(all_x, all_y, clearances, dx, dy, limit)[0]
            for n in set_bits(bits(cuts, table.near_count - first), first):
                to_x, to_y = table.near_x[n] - x, table.near_y[n] - y
                clearance = radius + table.near_radius[n]
                meets, along, half_chord_2 = _ray_and_circle(to_x, to_y, clearance, dx, dy, limit)
                distance = max(along - math.sqrt(half_chord_2), 0.0)
                if meets and distance < limit:
                    limit = distance
                    blocker = table.near[n]
    return limit, blocker


@routine
def walk(
    table: Table, i: int, goal_x: float, goal_y: float, stop: float, budget: float, passes: int
) -> Route:
    """The way that base i would go to get its centre within `stop` of a point.

    The route is at most `budget` long. Call `look_around` first. Nothing moves, and the next walk
    overwrites the route.
    """
    route = table.route
    if passes:
        for share in (1.0, 0.7):
            _steer(table, i, goal_x, goal_y, stop, budget * share, passes)
            if is_free(table, i, route.x, route.y, (passes & PERCH) != 0):
                return route
    # A mover that could pass through things, but would end inside one, goes round them instead.
    _steer(table, i, goal_x, goal_y, stop, budget, 0)
    return route


@routine
def start_of(table: Table, i: int, route: Route, budget: float) -> Route:
    """The first `budget` of a route's length, from where base i stands.

    If the route passes through things, the end of this part may not be a free spot.
    """
    short = table.short_route
    _begin_route(short, table.x[i], table.y[i])
    short.arrived = route.arrived and route.length <= budget
    for leg in range(route.legs):
        dx, dy, distance = heading(route.leg_x[leg] - short.x, route.leg_y[leg] - short.y)
        if short.length < budget - SLACK:
            _advance(short, dx, dy, min(distance, budget - short.length))
    return short


@routine
def _steer(
    table: Table, i: int, goal_x: float, goal_y: float, stop: float, budget: float, passes: int
) -> None:
    """Build `table.route` leg by leg. The arguments are those of `walk`."""
    route = table.route
    _begin_route(route, table.x[i], table.y[i])
    route.arrived = False
    last_side = _NO_SIDE  # keeping to one side avoids dithering
    while route.legs < MOST_LEGS and route.length < budget - SLACK:
        x, y = route.x, route.y
        remaining = budget - route.length
        dx, dy, distance = heading(goal_x - x, goal_y - y)
        wanted = distance - stop
        if wanted <= SLACK:
            route.arrived = True
            return
        to_x, to_y = kept_on_table(table, x + dx * wanted, y + dy * wanted, table.radius[i])
        if to_x != x + dx * wanted or to_y != y + dy * wanted:
            dx, dy, wanted = heading(to_x - x, to_y - y)
        clear, blocker = first_blocker(table, i, x, y, dx, dy, wanted, passes)
        if blocker == NOTHING:
            _advance(route, dx, dy, min(wanted, remaining))
            route.arrived = wanted <= remaining + SLACK
            return

        # Unless there is a way past on either side, the leg goes straight up to the blocker.
        best_dx, best_dy, best_leg = dx, dy, clear - CONTACT_GAP
        best_cost = FAR
        best_side = _NO_SIDE
        first_side = last_side
        if first_side == _NO_SIDE:
            first_side = _nearer_side(table, blocker, x, y, dx, dy)
        for side in (first_side, -first_side):
            way_x, way_y, leg = _way_past(table, i, x, y, dx, dy, blocker, side, passes)
            cost = leg + length(goal_x - x - way_x * leg, goal_y - y - way_y * leg)
            if leg > 0 and cost < best_cost:
                best_dx, best_dy, best_leg = way_x, way_y, leg
                best_cost = cost
                best_side = side
                if last_side != _NO_SIDE or cost < distance + _SMALL_DETOUR:
                    break
        if best_leg <= SLACK:
            return
        _advance(route, best_dx, best_dy, min(best_leg, remaining))
        last_side = best_side


@inlined
def _nearer_side(table: Table, blocker: int, x: float, y: float, dx: float, dy: float) -> int:
    """The side of a blocker's centre on which a ray from (x, y) already passes."""
    if blocker >= 0:
        centre_x, centre_y = table.x[blocker], table.y[blocker]
    else:
        wall = _blocking_wall(table, blocker)
        centre_x, centre_y = (wall.left + wall.right) / 2, (wall.bottom + wall.top) / 2
    is_centre_on_right = (centre_x - x) * dy - (centre_y - y) * dx >= 0
    return 1 if is_centre_on_right else -1


@inlined
def _begin_route(route: Route, x: float, y: float) -> None:
    route.x, route.y = x, y
    route.length = 0.0
    route.legs = 0


@inlined
def _advance(route: Route, dx: float, dy: float, distance: float) -> None:
    """Add a leg in the direction (dx, dy) to a route."""
    route.x += dx * distance
    route.y += dy * distance
    route.length += distance
    route.leg_x[route.legs], route.leg_y[route.legs] = route.x, route.y
    route.legs += 1


@routine
def _way_past(
    table: Table,
    i: int,
    x: float,
    y: float,
    dx: float,
    dy: float,
    blocker: int,
    side: int,
    passes: int,
) -> tuple[float, float, float]:
    """The direction and length of a clear leg past a blocker and its neighbours, on one side.

    Base i is at (x, y), and was heading along (dx, dy). The length is 0 if there is no such leg.
    """
    radius = table.radius[i]
    for _ in range(_MOST_BLOCKERS_A_LEG):
        if blocker >= 0:
            dx, dy, leg = _past_base(table, blocker, x, y, radius + CONTACT_GAP, side)
        else:
            wall = _blocking_wall(table, blocker)
            dx, dy, leg = _past_wall(wall, x, y, dx, dy, radius + CONTACT_GAP, side)
        if not on_table(table, x + dx * leg, y + dy * leg, radius):
            break
        _, blocker = first_blocker(table, i, x, y, dx, dy, leg, passes)
        if blocker == NOTHING:
            return dx, dy, leg
    return dx, dy, 0.0


@inlined
def _past_base(
    table: Table, j: int, x: float, y: float, margin: float, side: int
) -> tuple[float, float, float]:
    """The direction and length of a leg from (x, y) that clears base j by `margin`."""
    dx, dy, distance = heading(table.x[j] - x, table.y[j] - y)
    clearance = margin + table.radius[j]
    sin = min(clearance / distance, 1.0)
    cos = math.sqrt(1 - sin * sin)
    sin *= side
    return dx * cos - dy * sin, dx * sin + dy * cos, distance * cos + _OVERSHOOT * clearance


@inlined
def _past_wall(
    wall: Box, x: float, y: float, dx: float, dy: float, margin: float, side: int
) -> tuple[float, float, float]:
    """The direction and length of a leg from (x, y) to a corner of a wall grown by `margin`.

    The corner is the one that lies farthest round to one side of the heading (dx, dy).
    """
    left, right = wall.left - margin - x, wall.right + margin - x
    bottom, top = wall.bottom - margin - y, wall.top + margin - y
    widest_turn = -FAR
    best_x, best_y = dx, dy
    for to_x, to_y in ((right, top), (left, top), (right, bottom), (left, bottom)):
        along, aside = to_x * dx + to_y * dy, (to_y * dx - to_x * dy) * side
        size = abs(along) + abs(aside)
        if size > 2 * CONTACT_GAP:  # or else the mover is already at this corner
            turn = math.copysign(1 - along / size, aside)  # grows with the angle
            if turn > widest_turn:
                widest_turn = turn
                best_x, best_y = to_x, to_y
    return heading(best_x, best_y)


@routine
def slide(
    table: Table, i: int, dx: float, dy: float, distance: float, passes: int
) -> tuple[float, float]:
    """Where base i ends up when it is shoved up to `distance` in the direction (dx, dy)."""
    x, y = table.x[i], table.y[i]
    radius = table.radius[i]
    per_x, per_y = reciprocal(dx), reciprocal(dy)
    edge = radius - SLACK  # so that a base against an edge can still slide along it
    last_x = table.width - edge if per_x > 0 else edge
    last_y = table.depth - edge if per_y > 0 else edge
    room_x, room_y = (last_x - x) * per_x, (last_y - y) * per_y
    collect_obstacles(table, i, distance)
    distance, blocker = first_blocker(table, i, x, y, dx, dy, min(distance, room_x, room_y), passes)
    if blocker != NOTHING:
        distance -= CONTACT_GAP
    distance = max(distance, 0.0)
    return kept_on_table(table, x + dx * distance, y + dy * distance, radius)
