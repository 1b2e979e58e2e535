"""How deadly terrain, traps and broken ground affect a model's route."""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.lengths import move_length, slowed_move_length
from analyzer.games.blades.battle.rules.model import Model, has
from analyzer.games.blades.battle.rules.shapes import covers, distance_to, is_trap
from analyzer.games.blades.battle.state import Battle, Hazard
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import (
    FAR,
    MOST_BASES,
    SLACK,
    Route,
    heading,
    inside,
)
from analyzer.table.paths import (
    PASS_BASES,
    PASS_WALLS,
    collect_obstacles,
    note_base,
    note_wall,
    walk,
)

# What a route goes round, besides walls and bases.
AVOID_NOTHING, AVOID_DEADLY_TERRAIN, AVOID_ALL = 0, 1, 2
_LOOK_BEYOND = 8.0  # hazards up to so many cm past the end of a move still shape its route
_CLEARANCE = 1e-5  # widens a hazard, since `walk` allows a slight overlap for rounding


@routine
def next_hazard(
    battle: Battle, i: int, x: float, y: float, dx: float, dy: float, limit: float, traps: bool
) -> tuple[float, int]:
    """How far model i gets from (x, y) in direction (dx, dy), and which hazard it enters there.

    Returns `limit` and NOBODY if it enters none within that distance. The enemy's traps count only
    if `traps` is true. A hazard that the model is already in never counts.
    """
    me = battle.models[i]
    if has(me, Stat.FLIES):
        return limit, NOBODY
    nearest = NOBODY
    for k in range(battle.hazard_count):
        hazard = battle.hazards[k]
        if is_trap(hazard) and (not traps or hazard.side == me.side):
            continue
        distance = distance_to(hazard, x, y, dx, dy, me.radius)
        if distance < limit and not covers(hazard, x, y, me.radius):
            limit = distance
            nearest = k
    return limit, nearest


@routine
def first_hazard_on_route(battle: Battle, i: int, route: Route) -> int:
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
    if has(battle.models[i], Stat.FLIES):
        return False
    if is_trap(hazard):
        return avoid >= AVOID_ALL and hazard.side != battle.models[i].side
    return avoid >= AVOID_DEADLY_TERRAIN


@routine
def distance_to_broken_ground(battle: Battle, i: int, route: Route) -> float:
    """How far along the route model i's centre first lies in ground that slows it, or FAR."""
    me = battle.models[i]
    if battle.patch_count == 0 or has(me, Stat.FLIES):
        return FAR
    x, y = battle.table.x[i], battle.table.y[i]
    travelled = 0.0
    for leg in range(route.legs):
        dx, dy, span = heading(route.leg_x[leg] - x, route.leg_y[leg] - y)
        nearest = FAR
        for k in range(battle.patch_count):
            patch = battle.patches[k]
            if me.stats[patch.ground] > 0:  # it crosses this kind of ground freely
                continue
            if covers(patch, x, y, 0.0):
                nearest = 0.0
            else:
                nearest = min(nearest, distance_to(patch, x, y, dx, dy, 0.0))
        if nearest < span:
            return travelled + nearest
        travelled += span
        x, y = route.leg_x[leg], route.leg_y[leg]
    return FAR


@inlined
def one_move_along(battle: Battle, i: int, route: Route) -> float:
    """How far model i can go along the route in one move.

    A move into broken ground is one length shorter, but may always reach the ground's edge.
    """
    me, rules = battle.models[i], battle.rule_tables
    slowed = max(slowed_move_length(rules, me), distance_to_broken_ground(battle, i, route))
    return min(move_length(rules, me), slowed)


@inlined
def passable_obstacles(me: Model) -> int:
    """The flags that tell `walk` what the model may go over, or 0 for nothing."""
    if has(me, Stat.FLIES):
        return PASS_WALLS | PASS_BASES
    if has(me, Stat.CLIMBS):
        return PASS_WALLS
    return 0


@routine
def find_route(
    battle: Battle, i: int, x: float, y: float, stop: float, budget: float, avoid: int
) -> Route:
    """Find model i's route to within `stop` cm of (x, y), and leave it in `battle.table.route`.

    The route is at most `budget` cm long. If that is no more than one move, broken ground cuts it
    short. `avoid` is one of the AVOID constants.
    """
    table, me, rules = battle.table, battle.models[i], battle.rule_tables
    collect_obstacles(table, i, budget)
    _add_hazards_as_obstacles(battle, i, budget, avoid)
    route = walk(table, i, x, y, stop, budget, passable_obstacles(me))
    if battle.patch_count > 0 and budget <= move_length(rules, me):
        # The shorter walk of a climber may go another way, so it is checked too.
        for shorter in (one_move_along(battle, i, route), slowed_move_length(rules, me)):
            if route.length > one_move_along(battle, i, route) + SLACK:
                walk(table, i, x, y, stop, shorter, passable_obstacles(me))
    return route


@inlined
def _add_hazards_as_obstacles(battle: Battle, i: int, budget: float, avoid: int) -> None:
    """Make the next `walk` go round the hazards near model i that it avoids.

    `walk` knows only bases and walls. So deadly terrain is shown to it as a base, and a trap as a
    wall, in the unused places of the table's arrays.
    """
    table = battle.table
    from_x, from_y = table.x[i], table.y[i]
    radius = table.radius[i]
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
        if not is_trap(hazard) and spare_base < MOST_BASES:
            table.x[spare_base] = (box.left + box.right) / 2
            table.y[spare_base] = (box.bottom + box.top) / 2
            table.radius[spare_base] = (box.right - box.left) / 2 + _CLEARANCE
            note_base(table, spare_base, True)
            spare_base += 1
        elif is_trap(hazard) and spare_wall < limits.TERRAIN_PIECES:
            wall = table.walls[spare_wall]
            wall.left, wall.right = box.left - _CLEARANCE, box.right + _CLEARANCE
            wall.bottom, wall.top = box.bottom - _CLEARANCE, box.top + _CLEARANCE
            note_wall(table, spare_wall)
            spare_wall += 1


@inlined
def remove_trap(battle: Battle, k: int) -> None:
    """Remove hazard k, which is a trap. The last hazard takes its index."""
    battle.sides[battle.hazards[k].side].traps -= 1
    battle.hazard_count -= 1
    battle.hazards[k] = battle.hazards[battle.hazard_count]
