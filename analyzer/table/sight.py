"""What can be seen past walls and barricades."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import ones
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


@inlined
def crosses(box: Box, x: float, y: float, to_x: float, to_y: float) -> bool:
    return entry(box, 0.0, x, y, reciprocal(to_x - x), reciprocal(to_y - y)) < 1.0


@routine
def wall_between(table: Table, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether a wall cuts the line between two points."""
    per_x, per_y = reciprocal(to_x - x), reciprocal(to_y - y)
    found = 0
    for first in range(0, table.wall_count, LANES):
        cuts = entry(boxes_from(table.walls, first), 0.0, x, y, per_x, per_y) < 1.0
        found |= bits(cuts, table.wall_count - first)
    return found != 0


@inlined
def walls_between(table: Table, x: float, y: float, to_x: Lanes, to_y: Lanes) -> Mask:
    """`wall_between`, from one point to several."""
    per_x, per_y = reciprocal(to_x - x), reciprocal(to_y - y)
    nearest = FAR
    for k in range(table.wall_count):
        nearest = min(nearest, entry(table.walls[k], 0.0, x, y, per_x, per_y))
    return nearest < 1.0


@inlined
def touches(table: Table, i: int, box: Box) -> bool:
    x, y = table.x[i], table.y[i]
    if not inside(box, x, y, table.radius[i] + TOUCH):
        return False
    dx, dy = max(box.left - x, 0.0, x - box.right), max(box.bottom - y, 0.0, y - box.top)
    return length(dx, dy) <= table.radius[i] + TOUCH


@inlined
def barricade_touched(table: Table, i: int) -> int:
    """The barricade that a base stands against, and not on top of, or -1."""
    x, y, count = table.x[i], table.y[i], table.barricade_count
    for first in range(0, count, LANES):
        near = inside(boxes_from(table.barricades, first), x, y, table.radius[i] + TOUCH)
        for k in ones(bits(near, count - first), first):
            if touches(table, i, table.barricades[k]) and not inside(
                table.barricades[k], x, y, 0.0
            ):
                return k
    return -1


@routine
def visible_share(table: Table, i: int, j: int, over_touched: bool) -> float:
    """The share of base j's width that has a clear line from the centre of base i.

    A wall that either one stands on hides nothing. With `over_touched`, nor does one that i
    touches.
    """
    radius = table.radius[j]
    left, right, split = -radius, radius, False
    for first in range(0, table.wall_count, LANES):
        for k in ones(_walls_in_line(table, i, j, first), first):
            if _is_no_screen(table, i, j, table.walls[k], over_touched):
                continue
            low, high = _shadow(table, i, j, table.walls[k])
            if low <= left:
                left = max(left, high)
            elif high >= right:
                right = min(right, low)
            else:
                split = True
            if left >= right:
                return 0.0
    lit = _lit_between(table, i, j, left, right, over_touched) if split else right - left
    return lit / (2 * radius)


@routine
def _lit_between(
    table: Table, i: int, j: int, left: float, right: float, over_touched: bool
) -> float:
    """The rare case of a shadow in mid-base. Shadows may overlap, so go from one to the next."""
    lit = 0.0
    while left < right:
        start = end = right
        for first in range(0, table.wall_count, LANES):
            for k in ones(_walls_in_line(table, i, j, first), first):
                if _is_no_screen(table, i, j, table.walls[k], over_touched):
                    continue
                low, high = _shadow(table, i, j, table.walls[k])
                if high > left and low < start:
                    start, end = low, high
        lit, left = lit + max(start - left, 0.0), end
    return lit


@inlined
def _walls_in_line(table: Table, i: int, j: int, first: int) -> int:
    """As bits, the walls from `first` that may be between the centre of i and any of j."""
    x, y, walls = table.x[i], table.y[i], boxes_from(table.walls, first)
    per_x, per_y = reciprocal(table.x[j] - x), reciprocal(table.y[j] - y)
    return bits(entry(walls, table.radius[j], x, y, per_x, per_y) < 1.0, table.wall_count - first)


@inlined
def _is_no_screen(table: Table, i: int, j: int, wall: Box, over_touched: bool) -> bool:
    if inside(wall, table.x[i], table.y[i], 0.0) or inside(wall, table.x[j], table.y[j], 0.0):
        return True
    return over_touched and touches(table, i, wall)


@inlined
def _shadow(table: Table, i: int, j: int, wall: Box) -> tuple[float, float]:
    """The stretch that a wall hides of the line across base j, measured from j's centre."""
    dx, dy, distance = toward(table, i, j)
    low, high = FAR, -FAR
    x, y = wall.left - table.x[i], wall.top - table.y[i]
    along, aside = x * dx + y * dy, x * dy - y * dx
    for corner in range(4):
        x = (wall.right if corner == 1 or corner == 2 else wall.left) - table.x[i]
        y = (wall.bottom if corner < 2 else wall.top) - table.y[i]
        last_along, last_aside = along, aside
        along, aside = x * dx + y * dy, x * dy - y * dx
        if 1e-6 < along < distance:
            low, high = min(low, aside / along), max(high, aside / along)
        for cut in (1e-6, distance):  # only what lies between the two bases casts a shadow
            if (along < cut) != (last_along < cut):
                there = last_aside + (aside - last_aside) * (cut - last_along) / (
                    along - last_along
                )
                low, high = min(low, there / cut), max(high, there / cut)
    if low > high:
        return -FAR, -FAR
    return low * distance, high * distance
