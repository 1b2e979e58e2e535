"""Moving round walls and bases.

A walk heads straight for its goal. When something is in the way it looks past that on either
side, takes the shorter way, and heads for the goal again. Every leg is checked before it is taken,
so a walk can fall short but never passes through anything.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import BITS, ones
from analyzer.compiled.lanes import LANES, bits, lanes
from analyzer.table.geometry import (
    FAR,
    MOST_LEGS,
    SLACK,
    SNUG,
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

# What a mover may do, as bits.
PASS_WALLS, PASS_BASES, PERCH = 1, 2, 4
_FORESIGHT = 10.0  # it starts to go round a wall that is this far beyond its move
_SMALL_DETOUR = 1.5  # not worth looking at the other side to save
NOTHING = -1  # blockers are base numbers, or -2 - k for wall k


@routine
def look_around(table: Table, i: int, reach: float) -> None:
    """Note the bases and walls that i could meet within `reach`. Its walks look at no others."""
    x, y, limit = table.x[i], table.y[i], reach + table.radius[i]
    table.near_count = table.near_wall_count = 0
    for first in range(0, table.base_count, BITS):
        for j in ones(bases_within(table, first, table.base_count, x, y, limit), first):
            note_base(table, j, table.solid[j] & (j != i))
    for first in range(0, table.wall_count, LANES):
        near = inside(boxes_from(table.walls, first), x, y, limit + _FORESIGHT)
        for k in ones(bits(near, table.wall_count - first), first):
            note_wall(table, k)


@inlined
def note_base(table: Table, j: int, matters: bool) -> None:
    n = table.near_count
    table.near[n], table.near_radius[n] = j, table.radius[j]
    table.near_x[n], table.near_y[n] = table.x[j], table.y[j]
    table.near_count = n + int(matters)


@inlined
def note_wall(table: Table, k: int) -> None:
    n = table.near_wall_count
    table.near_walls[n], table.near_boxes[n], table.near_wall_count = k, table.walls[k], n + 1


@inlined
def _in_the_way(
    to_x: float, to_y: float, both: float, dx: float, dy: float, limit: float
) -> tuple[bool, float, float]:
    """Whether a ray may meet a circle, where it is nearest, and half the chord squared."""
    along, aside = to_x * dx + to_y * dy, to_x * dy - to_y * dx
    meets = (along > 0) & (along < limit + both) & (abs(aside) < both)
    return meets, along, both * both - aside * aside


@routine
def first_blocker(
    table: Table, i: int, x: float, y: float, dx: float, dy: float, limit: float, passes: int
) -> tuple[float, int]:
    """How far base i gets along a ray, up to `limit`, and what stops it."""
    radius, blocker = table.radius[i] - SLACK / 2, NOTHING
    per_x, per_y = reciprocal(dx), reciprocal(dy)
    for first in range(0, 0 if passes & PASS_WALLS else table.near_wall_count, LANES):
        cuts = entry(boxes_from(table.near_boxes, first), radius, x, y, per_x, per_y) < limit
        for n in ones(bits(cuts, table.near_wall_count - first), first):
            distance = entry(table.near_boxes[n], radius, x, y, per_x, per_y)
            if distance < limit:
                limit, blocker = distance, -2 - table.near_walls[n]
    for first in range(0, 0 if passes & PASS_BASES else table.near_count, LANES):
        all_x, all_y = lanes(table.near_x, first) - x, lanes(table.near_y, first) - y
        radii = radius + lanes(table.near_radius, first)
        cuts = _in_the_way(all_x, all_y, radii, dx, dy, limit)[0]
        for n in ones(bits(cuts, table.near_count - first), first):
            to_x, to_y, both = (
                table.near_x[n] - x,
                table.near_y[n] - y,
                radius + table.near_radius[n],
            )
            meets, along, chord = _in_the_way(to_x, to_y, both, dx, dy, limit)
            distance = max(along - math.sqrt(chord), 0.0)
            if meets & (distance < limit):
                limit, blocker = distance, table.near[n]
    return limit, blocker


@routine
def walk(
    table: Table, i: int, goal_x: float, goal_y: float, stop: float, budget: float, passes: int
) -> Route:
    """The way that base i would go to get its centre within `stop` of a point.

    Call `look_around` first. Nothing moves.
    """
    route = table.route
    if passes:
        for share in (1.0, 0.7):
            _steer(table, i, goal_x, goal_y, stop, budget * share, passes)
            if is_free(table, i, route.x, route.y, passes & PERCH != 0):
                return route
    # A ghost with nowhere to stop goes round, like anyone.
    _steer(table, i, goal_x, goal_y, stop, budget, 0)
    return route


@routine
def start_of(table: Table, i: int, route: Route, budget: float) -> Route:
    """The first part of a route from where base i stands. A ghost may be unable to stop there."""
    short = table.short_route
    short.x, short.y, short.length, short.legs = table.x[i], table.y[i], 0.0, 0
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
    route = table.route
    route.x, route.y, route.length, route.legs = table.x[i], table.y[i], 0.0, 0
    route.arrived = False
    hand = 0  # the side that it has been passing things on; keeping to it avoids dithering
    while route.legs < MOST_LEGS and route.length < budget - SLACK:
        x, y, left = route.x, route.y, budget - route.length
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
            _advance(route, dx, dy, min(wanted, left))
            route.arrived = wanted <= left + SLACK
            return
        best, best_x, best_y, best_leg, best_hand = FAR, dx, dy, clear - SNUG, 0
        first = hand if hand != 0 else _nearer_side(table, blocker, x, y, dx, dy)
        for side in (first, -first):
            way_x, way_y, leg = _way_past(table, i, x, y, dx, dy, blocker, side, passes)
            cost = leg + length(goal_x - x - way_x * leg, goal_y - y - way_y * leg)
            if leg > 0 and cost < best:
                best, best_x, best_y, best_leg, best_hand = cost, way_x, way_y, leg, side
                if hand != 0 or cost < distance + _SMALL_DETOUR:
                    break
        if best_leg <= SLACK:
            return
        _advance(route, best_x, best_y, min(best_leg, left))
        hand = best_hand


@inlined
def _nearer_side(table: Table, blocker: int, x: float, y: float, dx: float, dy: float) -> int:
    if blocker >= 0:
        centre_x, centre_y = table.x[blocker], table.y[blocker]
    else:
        wall = table.walls[-2 - blocker]
        centre_x, centre_y = (wall.left + wall.right) / 2, (wall.bottom + wall.top) / 2
    return 1 if (centre_x - x) * dy - (centre_y - y) * dx >= 0 else -1


@inlined
def _advance(route: Route, dx: float, dy: float, distance: float) -> None:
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
    """A clear leg past a blocker and its neighbours on one side. Its length is 0 if none is."""
    radius = table.radius[i]
    for _ in range(5):
        if blocker >= 0:
            dx, dy, leg = _past_base(table, blocker, x, y, radius + SNUG, side)
        else:
            dx, dy, leg = _past_wall(table.walls[-2 - blocker], x, y, dx, dy, radius + SNUG, side)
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
    dx, dy, distance = heading(table.x[j] - x, table.y[j] - y)
    both = margin + table.radius[j]
    sin = min(both / distance, 1.0)
    cos = math.sqrt(1 - sin * sin)
    sin *= side
    return dx * cos - dy * sin, dx * sin + dy * cos, distance * cos + 0.45 * both


@inlined
def _past_wall(
    wall: Box, x: float, y: float, dx: float, dy: float, margin: float, side: int
) -> tuple[float, float, float]:
    """Toward the corner that lies farthest round to one side of the heading."""
    widest, best_x, best_y = -FAR, dx, dy
    for corner in range(4):
        to_x = (wall.left - margin if corner & 1 else wall.right + margin) - x
        to_y = (wall.bottom - margin if corner & 2 else wall.top + margin) - y
        along, aside = to_x * dx + to_y * dy, (to_y * dx - to_x * dy) * side
        size = abs(along) + abs(aside)
        if size > 2 * SNUG:
            turn = math.copysign(1 - along / size, aside)  # grows with the angle
            if turn > widest:
                widest, best_x, best_y = turn, to_x, to_y
    return heading(best_x, best_y)


@routine
def slide(
    table: Table, i: int, dx: float, dy: float, distance: float, passes: int
) -> tuple[float, float]:
    """Where base i ends up when it is shoved in a straight line."""
    x, y, radius = table.x[i], table.y[i], table.radius[i]
    per_x, per_y = reciprocal(dx), reciprocal(dy)
    edge = radius - SLACK  # so that a base against an edge can still slide along it
    room_x = ((table.width - edge if per_x > 0 else edge) - x) * per_x
    room_y = ((table.depth - edge if per_y > 0 else edge) - y) * per_y
    look_around(table, i, distance)
    distance, blocker = first_blocker(table, i, x, y, dx, dy, min(distance, room_x, room_y), passes)
    distance = max(distance - (0.0 if blocker == NOTHING else SNUG), 0.0)
    return kept_on_table(table, x + dx * distance, y + dy * distance, radius)
