"""What can be seen past walls and barricades."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import set_bits
from analyzer.compiled.lanes import LANES, Lanes, Mask, bits
from analyzer.table.geometry import (
    FAR,
    TOUCH,
    Box,
    Table,
    boxes_from,
    entry,
    inside,
    length,
    reciprocal,
    toward,
)

_NEAR_PLANE = 1e-6  # shadows are cast from this far in front of the eye, to avoid dividing by 0


@inlined
def crosses(box: Box, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether the line between two points passes through a box."""
    return entry(box, 0.0, x, y, reciprocal(to_x - x), reciprocal(to_y - y)) < 1.0


@routine
def wall_between(table: Table, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether a wall cuts the line between two points."""
    per_x, per_y = reciprocal(to_x - x), reciprocal(to_y - y)
    cutting_walls = 0
    for first in range(0, table.wall_count, LANES):
        cuts = entry(boxes_from(table.walls, first), 0.0, x, y, per_x, per_y) < 1.0
        cutting_walls |= bits(cuts, table.wall_count - first)
    return cutting_walls != 0


@inlined
def walls_between(table: Table, x: float, y: float, to_x: Lanes, to_y: Lanes) -> Mask:
    """For each of eight points, whether a wall cuts the line to it from (x, y)."""
    per_x, per_y = reciprocal(to_x - x), reciprocal(to_y - y)
    nearest = FAR
    for k in range(table.wall_count):
        nearest = min(nearest, entry(table.walls[k], 0.0, x, y, per_x, per_y))
    return nearest < 1.0


@inlined
def touches(table: Table, i: int, box: Box) -> bool:
    """Whether base i is in contact with a box, or overlaps it."""
    x, y = table.x[i], table.y[i]
    if not inside(box, x, y, table.radius[i] + TOUCH):
        return False
    dx, dy = max(box.left - x, 0.0, x - box.right), max(box.bottom - y, 0.0, y - box.top)
    return length(dx, dy) <= table.radius[i] + TOUCH


@inlined
def barricade_touched(table: Table, i: int) -> int:
    """The number of a barricade that base i stands against, and not on top of, or else -1."""
    x, y = table.x[i], table.y[i]
    count = table.barricade_count
    for first in range(0, count, LANES):
        near = inside(boxes_from(table.barricades, first), x, y, table.radius[i] + TOUCH)
        for k in set_bits(bits(near, count - first), first):
            barricade = table.barricades[k]
            if touches(table, i, barricade) and not inside(barricade, x, y, 0.0):
                return k
    return -1


@routine
def visible_share(table: Table, i: int, j: int, over_touched: bool) -> float:
    """The share of base j's width that has a clear line from the centre of base i.

    A wall that either one stands on hides nothing. With `over_touched`, nor does one that i
    touches.
    """
    radius = table.radius[j]
    left, right = -radius, radius  # the ends of the stretch across j that is still visible
    has_shadow_in_middle = False
    for first in range(0, table.wall_count, LANES):
        for k in set_bits(_walls_in_line(table, i, j, first), first):
            if _is_ignored(table, i, j, table.walls[k], over_touched):
                continue
            low, high = _shadow(table, i, j, table.walls[k])
            if low <= left:
                left = max(left, high)
            elif high >= right:
                right = min(right, low)
            else:
                has_shadow_in_middle = True
            if left >= right:
                return 0.0
    if has_shadow_in_middle:
        return _visible_width(table, i, j, left, right, over_touched) / (2 * radius)
    return (right - left) / (2 * radius)


@routine
def _visible_width(
    table: Table, i: int, j: int, left: float, right: float, over_touched: bool
) -> float:
    """How much of the stretch from `left` to `right` across base j is in no shadow, seen from i.

    Shadows may overlap, so this sweeps from the left, from each shadow to the next.
    """
    width = 0.0
    while left < right:
        shadow_start = shadow_end = right
        for first in range(0, table.wall_count, LANES):
            for k in set_bits(_walls_in_line(table, i, j, first), first):
                if _is_ignored(table, i, j, table.walls[k], over_touched):
                    continue
                low, high = _shadow(table, i, j, table.walls[k])
                if high > left and low < shadow_start:
                    shadow_start, shadow_end = low, high
        width += max(shadow_start - left, 0.0)
        left = shadow_end
    return width


@inlined
def _walls_in_line(table: Table, i: int, j: int, first: int) -> int:
    """A bit set of the eight walls from `first` that may hide part of j from the centre of i."""
    x, y = table.x[i], table.y[i]
    walls = boxes_from(table.walls, first)
    per_x, per_y = reciprocal(table.x[j] - x), reciprocal(table.y[j] - y)
    return bits(entry(walls, table.radius[j], x, y, per_x, per_y) < 1.0, table.wall_count - first)


@inlined
def _is_ignored(table: Table, i: int, j: int, wall: Box, over_touched: bool) -> bool:
    """Whether a wall hides nothing, because i or j stands on it, or because i looks over it."""
    if inside(wall, table.x[i], table.y[i], 0.0) or inside(wall, table.x[j], table.y[j], 0.0):
        return True
    return over_touched and touches(table, i, wall)


@inlined
def _shadow(table: Table, i: int, j: int, wall: Box) -> tuple[float, float]:
    """The stretch of the line across base j that a wall hides from i, measured from j's centre.

    The wall's outline is clipped to what lies between the two bases, and projected from i.
    """
    dx, dy, distance = toward(table, i, j)
    left, right = wall.left - table.x[i], wall.right - table.x[i]
    bottom, top = wall.bottom - table.y[i], wall.top - table.y[i]
    low, high = FAR, -FAR  # slopes from the line of sight
    # Go round the outline, starting from its last corner.
    along, aside = left * dx + top * dy, left * dy - top * dx
    for x, y in ((left, bottom), (right, bottom), (right, top), (left, top)):
        last_along, last_aside = along, aside
        along, aside = x * dx + y * dy, x * dy - y * dx
        if _NEAR_PLANE < along < distance:
            low, high = min(low, aside / along), max(high, aside / along)
        for plane in (_NEAR_PLANE, distance):
            edge_crosses_plane = (along < plane) != (last_along < plane)
            if edge_crosses_plane:
                shift = (aside - last_aside) * (plane - last_along) / (along - last_along)
                slope = (last_aside + shift) / plane
                low, high = min(low, slope), max(high, slope)
    if low > high:  # no part of the wall is between the bases
        return -FAR, -FAR
    return low * distance, high * distance
