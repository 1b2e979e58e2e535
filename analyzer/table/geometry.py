"""The table and what stands on it. Terrain is boxes along the axes, and bases are circles.

Throughout this package, i and j are the numbers of bases, and k is the number of a terrain piece.
"""

import math
from typing import Annotated, NamedTuple

from analyzer import limits
from analyzer.compiled import Many, Record, inlined, routine
from analyzer.compiled.bits import BITS, set_bits
from analyzer.compiled.lanes import LANES, Lanes, bits, choose, columns, lanes

MOST_BASES = 2 * limits.MODELS_A_SIDE
MOST_LEGS = 8  # straight stretches in one route
TOUCH = 0.05  # bases this close are in contact
CONTACT_GAP = 0.02  # the gap that a base leaves when it moves up to something
SLACK = 1e-6  # an overlap this small is rounding
FAR = 1e9  # farther than anything on a table

_RING_SPOTS = 24  # evenly spaced spots that are tried on a ring


class Box(Record):
    left: float
    right: float
    bottom: float
    top: float


class Boxes(NamedTuple):
    """Eight boxes at once, one in each lane."""

    left: Lanes
    right: Lanes
    bottom: Lanes
    top: Lanes


class Route(Record):
    """Where a walk ends, and the corners on the way."""

    x: float
    y: float
    length: float
    arrived: bool  # whether the walk reached its goal
    legs: int  # how many straight stretches it has. Each ends at its `leg_x` and `leg_y`
    leg_x: Annotated[Many[float], MOST_LEGS]
    leg_y: Annotated[Many[float], MOST_LEGS]


class Table(Record):
    """The terrain and bases of one battle. A count says how much of its arrays is in use."""

    width: float
    depth: float
    wall_count: int
    barricade_count: int
    base_count: int
    near_count: int
    near_wall_count: int
    route: Route  # the last result of `paths.walk`
    short_route: Route  # the last result of `paths.start_of`
    # The bases. The arrays are padded, so that eight lanes can be read from any base on.
    x: Annotated[Many[float], MOST_BASES + LANES]
    y: Annotated[Many[float], MOST_BASES + LANES]
    radius: Annotated[Many[float], MOST_BASES + LANES]
    solid: Annotated[Many[bool], MOST_BASES]  # whether the base takes up room
    # The numbers of the solid bases and the walls that `paths.look_around` found near the mover.
    near: Annotated[Many[int], MOST_BASES]
    near_walls: Annotated[Many[int], limits.TERRAIN_PIECES]
    # Copies of those bases and walls, side by side, so that a walk can test eight at once.
    near_x: Annotated[Many[float], MOST_BASES]
    near_y: Annotated[Many[float], MOST_BASES]
    near_radius: Annotated[Many[float], MOST_BASES]
    near_boxes: Annotated[Many[Box], limits.TERRAIN_PIECES]
    walls: Annotated[Many[Box], limits.TERRAIN_PIECES]
    barricades: Annotated[Many[Box], limits.TERRAIN_PIECES]


@inlined
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@inlined
def heading(dx: float, dy: float) -> tuple[float, float, float]:
    """A vector's direction as a unit vector, and its length. A zero vector points along x."""
    size = length(dx, dy)
    if size < 1e-9:
        return 1.0, 0.0, 0.0
    return dx / size, dy / size, size


@inlined
def toward(table: Table, i: int, j: int) -> tuple[float, float, float]:
    """The unit vector from base i to base j, and the distance between their centres."""
    return heading(table.x[j] - table.x[i], table.y[j] - table.y[i])


@inlined
def gap_to(table: Table, i: int, x: float, y: float) -> float:
    """The distance from the edge of base i to a point."""
    return length(table.x[i] - x, table.y[i] - y) - table.radius[i]


@inlined
def gap(table: Table, i: int, j: int) -> float:
    """The distance between bases i and j, edge to edge."""
    return gap_to(table, i, table.x[j], table.y[j]) - table.radius[j]


@inlined
def within(table: Table, i: int, x: float, y: float, reach: float) -> bool:
    """Whether any part of base i is within reach of a point."""
    dx, dy = table.x[i] - x, table.y[i] - y
    limit = reach + table.radius[i] + TOUCH
    return dx * dx + dy * dy <= limit * limit


@inlined
def bases_within(table: Table, first: int, last: int, x: float, y: float, reach: float) -> int:
    """The bases that are within reach of a point, as a bit set whose bit 0 is base `first`.

    At most 64 bases are tested, from `first` up to but not including `last`.
    """
    in_reach = 0
    for n in range(first, min(first + BITS, last), LANES):
        dx, dy = lanes(table.x, n) - x, lanes(table.y, n) - y
        limit = reach + lanes(table.radius, n) + TOUCH
        in_reach |= bits(dx * dx + dy * dy <= limit * limit, last - n) << (n - first)
    return in_reach


@inlined
def boxes_from(boxes: Many[Box], first: int) -> Boxes:
    """The eight boxes from index `first`, as lanes."""
    left, right, bottom, top = columns(boxes, first)
    return Boxes(left, right, bottom, top)


@inlined
def inside(box: Box | Boxes, x: float, y: float, margin: float) -> bool:
    """Whether a point is inside a box that is grown by a margin."""
    # Lanes cannot branch, so the tests are joined by & and not by `and`.
    is_inside_x = (x > box.left - margin) & (x < box.right + margin)
    return is_inside_x & (y > box.bottom - margin) & (y < box.top + margin)


@inlined
def entry(box: Box | Boxes, margin: float, x: float, y: float, per_x: float, per_y: float) -> float:
    """How far a ray goes before it is in a box grown by a margin, or FAR if it misses.

    The ray starts at (x, y), and `per_x` and `per_y` are the reciprocals of its direction. The
    result is in lengths of that direction. This is the slab test.
    """
    x1, x2 = (box.left - margin - x) * per_x, (box.right + margin - x) * per_x
    y1, y2 = (box.bottom - margin - y) * per_y, (box.top + margin - y) * per_y
    enters = max(max(min(x1, x2), min(y1, y2)), 0.0)
    leaves = min(max(x1, x2), max(y1, y2))
    return choose(enters < leaves, enters, FAR)


@inlined
def reciprocal(value: float) -> float:
    """1 / value, which is huge but finite for 0. It takes a number or lanes."""
    return 1.0 / choose(abs(value) > 1e-12, value, 1e-12)


@inlined
def on_table(table: Table, x: float, y: float, radius: float) -> bool:
    """Whether a base of this radius, centred on a point, is wholly on the table."""
    edge = radius - SLACK
    return edge <= x <= table.width - edge and edge <= y <= table.depth - edge


@inlined
def kept_on_table(table: Table, x: float, y: float, radius: float) -> tuple[float, float]:
    """The point nearest to (x, y) at which a base of this radius is wholly on the table."""
    return min(max(x, radius), table.width - radius), min(max(y, radius), table.depth - radius)


@routine
def is_free(table: Table, i: int, x: float, y: float, perches: bool) -> bool:
    """Whether base i could stand at a point. One that perches may stand on a wall."""
    radius = table.radius[i]
    if not on_table(table, x, y, radius):
        return False
    if not perches:
        for first in range(0, table.wall_count, LANES):
            walls = boxes_from(table.walls, first)
            if bits(inside(walls, x, y, radius - SLACK), table.wall_count - first):
                return False
    for first in range(0, table.base_count, BITS):
        overlaps = bases_within(table, first, table.base_count, x, y, radius - TOUCH - SLACK)
        for j in set_bits(overlaps, first):
            if table.solid[j] and j != i:
                return False
    return True


@routine
def free_on_ring(
    table: Table, i: int, x: float, y: float, ring: float, dx: float, dy: float
) -> tuple[bool, float, float]:
    """Find a free spot for base i at the distance `ring` from the point (x, y).

    Returns whether there is one, and its x and y. The search starts in the direction (dx, dy), and
    fans out to the left and right by turns.
    """
    for attempt in range(_RING_SPOTS):
        angle = (attempt + 1) // 2 * (2 * math.pi / _RING_SPOTS)
        if attempt % 2 == 0:
            angle = -angle
        cos, sin = math.cos(angle), math.sin(angle)
        spot_x, spot_y = x + ring * (dx * cos - dy * sin), y + ring * (dx * sin + dy * cos)
        if is_free(table, i, spot_x, spot_y, False):
            return True, spot_x, spot_y
    return False, x, y


@routine
def free_beside(
    table: Table, i: int, j: int, dx: float, dy: float, most_gap: float
) -> tuple[bool, float, float]:
    """Find a free spot for base i as close as possible to base j, and within `most_gap` of it.

    Returns whether there is one, and its x and y. The direction (dx, dy) from j is tried first.
    """
    touching = table.radius[i] + table.radius[j]
    space = CONTACT_GAP
    while space <= min(most_gap + TOUCH, table.width + table.depth):
        has_room, x, y = free_on_ring(table, i, table.x[j], table.y[j], touching + space, dx, dy)
        if has_room:
            return True, x, y
        space += max(table.radius[i], 1.0)
    return False, table.x[j], table.y[j]
