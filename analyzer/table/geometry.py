"""The table and what stands on it. Terrain is boxes along the axes, and bases are circles."""

import math
from typing import Annotated, NamedTuple

from analyzer import limits
from analyzer.compiled import Many, Record, inlined, routine
from analyzer.compiled.bits import BITS, ones
from analyzer.compiled.lanes import LANES, Lanes, bits, choose, columns, lanes

MOST_BASES = 2 * limits.MODELS_A_SIDE
MOST_LEGS = 8
TOUCH = 0.05  # bases this close are in contact
SNUG = 0.02  # the gap that a base leaves when it moves up to something
SLACK = 1e-6  # an overlap this small is rounding
FAR = 1e9


class Box(Record):
    left: float
    right: float
    bottom: float
    top: float


class Boxes(NamedTuple):
    """Several boxes at once."""

    left: Lanes
    right: Lanes
    bottom: Lanes
    top: Lanes


class Route(Record):
    """Where a walk ends, and the corners on the way."""

    x: float
    y: float
    length: float
    arrived: bool
    legs: int
    leg_x: Annotated[Many[float], MOST_LEGS]
    leg_y: Annotated[Many[float], MOST_LEGS]


class Table(Record):
    width: float
    depth: float
    wall_count: int
    barricade_count: int
    base_count: int
    near_count: int
    near_wall_count: int
    route: Route  # the last one walked
    short_route: Route  # the start of it
    # With room for lanes that start at any base.
    x: Annotated[Many[float], MOST_BASES + LANES]
    y: Annotated[Many[float], MOST_BASES + LANES]
    radius: Annotated[Many[float], MOST_BASES + LANES]
    solid: Annotated[Many[bool], MOST_BASES]  # whether the base takes up room
    near: Annotated[Many[int], MOST_BASES]  # the solid bases that the mover could meet
    near_walls: Annotated[Many[int], limits.TERRAIN_PIECES]
    # Those bases and walls again, side by side, for a walk to test several at once.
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
    """A unit vector and the length that it had."""
    size = length(dx, dy)
    if size < 1e-9:
        return 1.0, 0.0, 0.0
    return dx / size, dy / size, size


@inlined
def toward(table: Table, i: int, j: int) -> tuple[float, float, float]:
    return heading(table.x[j] - table.x[i], table.y[j] - table.y[i])


@inlined
def gap_to(table: Table, i: int, x: float, y: float) -> float:
    """From a base's edge to a point."""
    return length(table.x[i] - x, table.y[i] - y) - table.radius[i]


@inlined
def gap(table: Table, i: int, j: int) -> float:
    """Between two bases, edge to edge."""
    return gap_to(table, i, table.x[j], table.y[j]) - table.radius[j]


@inlined
def within(table: Table, i: int, x: float, y: float, reach: float) -> bool:
    """Whether any of a base is within reach of a point."""
    dx, dy, limit = table.x[i] - x, table.y[i] - y, reach + table.radius[i] + TOUCH
    return dx * dx + dy * dy <= limit * limit


@inlined
def bases_within(table: Table, first: int, last: int, x: float, y: float, reach: float) -> int:
    """`within`, as bits, for up to 64 bases from `first` and short of `last`."""
    found = 0
    for n in range(first, min(first + BITS, last), LANES):
        dx, dy = lanes(table.x, n) - x, lanes(table.y, n) - y
        limit = reach + lanes(table.radius, n) + TOUCH
        found |= bits(dx * dx + dy * dy <= limit * limit, last - n) << (n - first)
    return found


@inlined
def boxes_from(boxes: Many[Box], first: int) -> Boxes:
    left, right, bottom, top = columns(boxes, first)
    return Boxes(left, right, bottom, top)


@inlined
def inside(box: Box | Boxes, x: float, y: float, margin: float) -> bool:
    across = (x > box.left - margin) & (x < box.right + margin)
    return across & (y > box.bottom - margin) & (y < box.top + margin)


@inlined
def entry(box: Box | Boxes, margin: float, x: float, y: float, per_x: float, per_y: float) -> float:
    """How far a ray goes before it is in a box grown by a margin, or FAR if it misses.

    `per_x` and `per_y` are the reciprocals of its direction.
    """
    x1, x2 = (box.left - margin - x) * per_x, (box.right + margin - x) * per_x
    y1, y2 = (box.bottom - margin - y) * per_y, (box.top + margin - y) * per_y
    enters = max(max(min(x1, x2), min(y1, y2)), 0.0)
    return choose(enters < min(max(x1, x2), max(y1, y2)), enters, FAR)


@inlined
def reciprocal(value: float) -> float:
    return 1.0 / choose(abs(value) > 1e-12, value, 1e-12)


@inlined
def on_table(table: Table, x: float, y: float, radius: float) -> bool:
    edge = radius - SLACK
    return (x >= edge) & (x <= table.width - edge) & (y >= edge) & (y <= table.depth - edge)


@inlined
def kept_on_table(table: Table, x: float, y: float, radius: float) -> tuple[float, float]:
    return min(max(x, radius), table.width - radius), min(max(y, radius), table.depth - radius)


@routine
def is_free(table: Table, i: int, x: float, y: float, perches: bool) -> bool:
    """Whether base i could stand at a point. One that perches may stand on a wall."""
    radius = table.radius[i]
    if not on_table(table, x, y, radius):
        return False
    for first in range(0, 0 if perches else table.wall_count, LANES):
        walls = boxes_from(table.walls, first)
        if bits(inside(walls, x, y, radius - SLACK), table.wall_count - first):
            return False
    for first in range(0, table.base_count, BITS):
        overlaps = bases_within(table, first, table.base_count, x, y, radius - TOUCH - SLACK)
        for j in ones(overlaps, first):
            if table.solid[j] and j != i:
                return False
    return True


@routine
def free_on_ring(
    table: Table, i: int, x: float, y: float, ring: float, dx: float, dy: float
) -> tuple[bool, float, float]:
    """The free spot for base i on a ring round a point that is nearest to a direction."""
    for step in range(24):
        angle = (step + 1) // 2 * (math.pi / 12) * (1 if step % 2 else -1)
        cos, sin = math.cos(angle), math.sin(angle)
        spot_x, spot_y = x + ring * (dx * cos - dy * sin), y + ring * (dx * sin + dy * cos)
        if is_free(table, i, spot_x, spot_y, False):
            return True, spot_x, spot_y
    return False, x, y


@routine
def free_beside(
    table: Table, i: int, j: int, dx: float, dy: float, most_gap: float
) -> tuple[bool, float, float]:
    """A free spot for base i as close to base j as there is room, but within `most_gap`."""
    touching, space = table.radius[i] + table.radius[j], SNUG
    while space <= min(most_gap + TOUCH, table.width + table.depth):
        found, x, y = free_on_ring(table, i, table.x[j], table.y[j], touching + space, dx, dy)
        if found:
            return True, x, y
        space += max(table.radius[i], 1.0)
    return False, table.x[j], table.y[j]
