"""Where pools of deadly terrain and traps lie, and routes that keep clear of them."""

import math

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.state import Battle, Hazard
from analyzer.games.blades.data.vocabulary import NOBODY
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
HEEDLESS, SHUN_POOLS, SHUN_ALL = 0, 1, 2
_FORESIGHT = 8.0
_BERTH = 1e-5  # more than the overlap that a walk takes for rounding


@inlined
def is_pool(hazard: Hazard) -> bool:
    return hazard.side == NOBODY


@inlined
def covers(hazard: Hazard, x: float, y: float, radius: float) -> bool:
    """Whether a base there would touch it."""
    box = hazard.box
    if not is_pool(hazard):
        return inside(box, x, y, radius)
    half = (box.right - box.left) / 2
    return length(box.left + half - x, box.bottom + half - y) < half + radius


@inlined
def _way_in(hazard: Hazard, x: float, y: float, dx: float, dy: float, radius: float) -> float:
    box = hazard.box
    if not is_pool(hazard):
        return entry(box, radius, x, y, reciprocal(dx), reciprocal(dy))
    half = (box.right - box.left) / 2
    to_x, to_y, both = box.left + half - x, box.bottom + half - y, half + radius
    along, aside = to_x * dx + to_y * dy, to_x * dy - to_y * dx
    if along <= 0 or abs(aside) >= both:
        return FAR
    return max(along - math.sqrt(both * both - aside * aside), 0.0)


@routine
def next_hazard(
    battle: Battle, i: int, x: float, y: float, dx: float, dy: float, limit: float, traps: bool
) -> tuple[float, int]:
    """How far a model gets along a ray before it enters a hazard, and which: NOBODY if none."""
    me, found = battle.models[i], NOBODY
    for k in range(battle.hazard_count):
        hazard = battle.hazards[k]
        if is_pool(hazard) or (traps and hazard.side != me.side):
            distance = _way_in(hazard, x, y, dx, dy, me.radius)
            if distance < limit and not covers(hazard, x, y, me.radius):
                limit, found = distance, k
    return limit, found


@routine
def first_on_route(battle: Battle, i: int, route: Route) -> tuple[float, int]:
    x, y, gone = battle.table.x[i], battle.table.y[i], 0.0
    for leg in range(route.legs):
        dx, dy, span = heading(route.leg_x[leg] - x, route.leg_y[leg] - y)
        distance, k = next_hazard(battle, i, x, y, dx, dy, span, True)
        if k != NOBODY:
            return gone + distance, k
        x, y, gone = route.leg_x[leg], route.leg_y[leg], gone + span
    return gone, NOBODY


@inlined
def shuns(battle: Battle, i: int, hazard: Hazard, care: int) -> bool:
    if is_pool(hazard):
        return care >= SHUN_POOLS
    return care >= SHUN_ALL and hazard.side != battle.models[i].side


@routine
def plot(
    battle: Battle, i: int, x: float, y: float, stop: float, budget: float, care: int
) -> Route:
    """A route to within `stop` of a point.

    The walk is lent each shunned pool as a base and each trap as a wall, in the table's spare room.
    """
    table, radius = battle.table, battle.table.radius[i]
    look_around(table, i, budget)
    base, wall, from_x, from_y = table.base_count, table.wall_count, table.x[i], table.y[i]
    for k in range(battle.hazard_count):
        hazard = battle.hazards[k]
        box = hazard.box
        if not (
            shuns(battle, i, hazard, care) and inside(box, from_x, from_y, budget + _FORESIGHT)
        ):
            continue
        if covers(hazard, from_x, from_y, radius):
            continue
        if is_pool(hazard) and base < MOST_BASES:
            table.x[base], table.y[base] = (box.left + box.right) / 2, (box.bottom + box.top) / 2
            table.radius[base] = (box.right - box.left) / 2 + _BERTH
            note_base(table, base, True)
            base += 1
        elif not is_pool(hazard) and wall < limits.TERRAIN_PIECES:
            lent = table.walls[wall]
            lent.left, lent.right = box.left - _BERTH, box.right + _BERTH
            lent.bottom, lent.top = box.bottom - _BERTH, box.top + _BERTH
            note_wall(table, wall)
            wall += 1
    return walk(table, i, x, y, stop, budget, 0)


@inlined
def remove_trap(battle: Battle, k: int) -> None:
    battle.sides[battle.hazards[k].side].traps -= 1
    battle.hazard_count -= 1
    battle.hazards[k] = battle.hazards[battle.hazard_count]
