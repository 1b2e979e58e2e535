"""What can be seen past walls and barricades."""

from analyzer.compiled import inlined, routine
from analyzer.table.geometry import (
    FAR,
    TOUCH,
    Box,
    Table,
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
    for k in range(table.barricade_count):
        box = table.barricades[k]
        if touches(table, i, box) and not inside(box, table.x[i], table.y[i], 0.0):
            return k
    return -1


@routine
def visible_share(table: Table, i: int, j: int, over_touched: bool) -> float:
    """The share of base j's width that has a clear line from the centre of base i.

    A wall that either one stands on hides nothing. With `over_touched`, nor does one that i
    touches.
    """
    radius = table.radius[j]
    per_x, per_y = reciprocal(table.x[j] - table.x[i]), reciprocal(table.y[j] - table.y[i])
    left, right, split = -radius, radius, False
    for k in range(table.wall_count):
        if _may_hide(table, i, j, table.walls[k], per_x, per_y, over_touched):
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
    per_x, per_y = reciprocal(table.x[j] - table.x[i]), reciprocal(table.y[j] - table.y[i])
    lit = 0.0
    while left < right:
        start = end = right
        for k in range(table.wall_count):
            if _may_hide(table, i, j, table.walls[k], per_x, per_y, over_touched):
                low, high = _shadow(table, i, j, table.walls[k])
                if high > left and low < start:
                    start, end = low, high
        lit, left = lit + max(start - left, 0.0), end
    return lit


@inlined
def _may_hide(
    table: Table, i: int, j: int, wall: Box, per_x: float, per_y: float, over_touched: bool
) -> bool:
    x, y = table.x[i], table.y[i]
    if entry(wall, table.radius[j], x, y, per_x, per_y) >= 1.0:
        return False
    if inside(wall, x, y, 0.0) or inside(wall, table.x[j], table.y[j], 0.0):
        return False
    return not (over_touched and touches(table, i, wall))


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
