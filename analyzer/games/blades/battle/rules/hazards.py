"""Where pools of deadly terrain and traps lie, and routes that keep clear of them."""

import math

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.state import Battle, Hazard
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import (
    FAR,
    MOST_BASES,
    Route,
    entry,
    heading,
    inside,
    length,
    reciprocal,
)
from analyzer.table.paths import look_around, note_base, note_wall, walk

# What a route goes round, besides walls and bases.
AVOID_NOTHING, AVOID_POOLS, AVOID_ALL = 0, 1, 2
_LOOK_BEYOND = 8.0  # the cm past a move's length within which hazards shape its route
_CLEARANCE = 1e-5  # more than the overlap that a walk takes for rounding


@inlined
def is_pool(hazard: Hazard) -> bool:
    return hazard.side == NOBODY


@inlined
def covers(hazard: Hazard, x: float, y: float, radius: float) -> bool:
    """Whether a base there would touch it."""
    box = hazard.box
    if not is_pool(hazard):
        return inside(box, x, y, radius)
    pool_radius = (box.right - box.left) / 2
    return length(box.left + pool_radius - x, box.bottom + pool_radius - y) < pool_radius + radius


@inlined
def _distance_to(hazard: Hazard, x: float, y: float, dx: float, dy: float, radius: float) -> float:
    """How far a base goes from (x, y) in direction (dx, dy) before it touches it, or FAR."""
    box = hazard.box
    if not is_pool(hazard):
        return entry(box, radius, x, y, reciprocal(dx), reciprocal(dy))
    pool_radius = (box.right - box.left) / 2
    to_x, to_y = box.left + pool_radius - x, box.bottom + pool_radius - y
    radii = pool_radius + radius
    along = to_x * dx + to_y * dy
    aside = to_x * dy - to_y * dx
    if along <= 0 or abs(aside) >= radii:
        return FAR
    return max(along - math.sqrt(radii * radii - aside * aside), 0.0)


@routine
def next_hazard(
    battle: Battle, i: int, x: float, y: float, dx: float, dy: float, limit: float, traps: bool
) -> tuple[float, int]:
    """How far model i gets along a ray, up to `limit`, and the hazard that it enters, or NOBODY.

    The enemy's traps count if `traps` is true. A hazard that it is already in does not.
    """
    me = battle.models[i]
    found = NOBODY
    for k in range(battle.hazard_count):
        hazard = battle.hazards[k]
        if is_pool(hazard) or (traps and hazard.side != me.side):
            distance = _distance_to(hazard, x, y, dx, dy, me.radius)
            if distance < limit and not covers(hazard, x, y, me.radius):
                limit, found = distance, k
    return limit, found


@routine
def first_on_route(battle: Battle, i: int, route: Route) -> int:
    """The first hazard that model i would enter along the route, or NOBODY."""
    x, y = battle.table.x[i], battle.table.y[i]
    for leg in range(route.legs):
        dx, dy, span = heading(route.leg_x[leg] - x, route.leg_y[leg] - y)
        _, k = next_hazard(battle, i, x, y, dx, dy, span, True)
        if k != NOBODY:
            return k
        x, y = route.leg_x[leg], route.leg_y[leg]
    return NOBODY


@inlined
def avoids(battle: Battle, i: int, hazard: Hazard, avoid: int) -> bool:
    """Whether model i goes round this hazard. Its own side's traps are harmless to it."""
    if is_pool(hazard):
        return avoid >= AVOID_POOLS
    return avoid >= AVOID_ALL and hazard.side != battle.models[i].side


@routine
def find_route(
    battle: Battle, i: int, x: float, y: float, stop: float, budget: float, avoid: int
) -> Route:
    """The table's route for model i to within `stop` cm of a point, at most `budget` cm long.

    `walk` knows only bases and walls. So each avoided pool is shown to it as a base, and each
    trap as a wall, in the spare places of the table's arrays.
    """
    table = battle.table
    from_x, from_y = table.x[i], table.y[i]
    radius = table.radius[i]
    look_around(table, i, budget)
    spare_base, spare_wall = table.base_count, table.wall_count
    for k in range(battle.hazard_count):
        hazard = battle.hazards[k]
        box = hazard.box
        if not avoids(battle, i, hazard, avoid):
            continue
        if not inside(box, from_x, from_y, budget + _LOOK_BEYOND):
            continue
        if covers(hazard, from_x, from_y, radius):
            continue
        if is_pool(hazard) and spare_base < MOST_BASES:
            table.x[spare_base] = (box.left + box.right) / 2
            table.y[spare_base] = (box.bottom + box.top) / 2
            table.radius[spare_base] = (box.right - box.left) / 2 + _CLEARANCE
            note_base(table, spare_base, True)
            spare_base += 1
        elif not is_pool(hazard) and spare_wall < limits.TERRAIN_PIECES:
            wall = table.walls[spare_wall]
            wall.left, wall.right = box.left - _CLEARANCE, box.right + _CLEARANCE
            wall.bottom, wall.top = box.bottom - _CLEARANCE, box.top + _CLEARANCE
            note_wall(table, spare_wall)
            spare_wall += 1
    return walk(table, i, x, y, stop, budget, 0)


@inlined
def remove_trap(battle: Battle, k: int) -> None:
    """The last hazard takes its place."""
    battle.sides[battle.hazards[k].side].traps -= 1
    battle.hazard_count -= 1
    battle.hazards[k] = battle.hazards[battle.hazard_count]
