"""Routes for the moves that tactics make. Each is left in the table's route. Lengths are in cm."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.hazards import (
    AVOID_ALL,
    AVOID_NOTHING,
    avoids,
    distance_to_broken_ground,
    find_route,
    first_hazard_on_route,
    one_move_along,
    passable_obstacles,
)
from analyzer.games.blades.battle.rules.lengths import (
    actions_to_move,
    may_move,
    move_length,
    slowed_move_length,
)
from analyzer.games.blades.battle.rules.model import has, stat
from analyzer.games.blades.battle.rules.orders import set_order
from analyzer.games.blades.battle.rules.shapes import covers, is_trap
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.blades.tactics.worth import success_chance, worth_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import (
    CONTACT_GAP,
    FAR,
    SLACK,
    TOUCH,
    gap,
    is_free,
    kept_on_table,
    length,
    toward,
    within,
)
from analyzer.table.paths import start_of

RANGE_MARGIN = 0.1  # a shooter walks this far inside a range
_SHORTEST = 0.04  # a move of less is not worth an action
_TRAP_HARM = 0.05  # the share of a model that a sprung trap costs, for each point of its strength
_SPOTS = 12  # how many spots round a base are tried
_SPOTS_FOR_A_FOE = 9  # a model goes this many spots farther round to avoid a second enemy
_RETREAT_ANGLES = (0.0, 0.8, -0.8)  # in radians from straight back
_TURNS_BACK = -0.3  # the cosine of a turn that is sharp enough to undo a move
_STRAIGHT = 0.7  # a route leads straight to a point if it gains this share of its length
# The longest detour to cover, as a share of the move's length.
_DETOUR = 0.4
_STEALTHY_DETOUR = 0.7


def _spot_rotations() -> tuple[tuple[float, float], ...]:
    """The cosine and sine of each spot round a base: the nearest, then left and right by turns."""
    rotations = []
    for spot in range(_SPOTS):
        angle = (spot + 1) // 2 * (2 * math.pi / _SPOTS)
        if spot % 2 == 0:
            angle = -angle
        rotations.append((math.cos(angle), math.sin(angle)))
    return tuple(rotations)


_ROTATIONS = _spot_rotations()


@inlined
def spot_at_angle(
    battle: Battle, i: int, dx: float, dy: float, angle: float, distance: float
) -> tuple[float, float]:
    """The spot at a distance from model i, `angle` radians from the direction (dx, dy).

    A spot that lies past the table's edge is moved back onto the table.
    """
    table = battle.table
    along, aside = distance * math.cos(angle), distance * math.sin(angle)
    x = table.x[i] + dx * along - dy * aside
    y = table.y[i] + dy * along + dx * aside
    return kept_on_table(table, x, y, table.radius[i])


@inlined
def order_move(battle: Battle, i: int) -> bool:
    """Order a move along the table's route. Returns False if that leads nowhere."""
    if battle.table.route.length < _SHORTEST or not may_move(battle.models[i]):
        return False
    set_order(battle, Act.MOVE, actions_to_move(battle, i), NOBODY)
    return True


@routine
def can_stand_at(battle: Battle, i: int, x: float, y: float, avoid: int) -> bool:
    """Whether model i fits there, clear of the hazards that it avoids."""
    radius = battle.table.radius[i] + CONTACT_GAP
    for k in range(battle.hazard_count):
        hazard = battle.hazards[k]
        if avoids(battle, i, hazard, avoid) and covers(hazard, x, y, radius):
            return False
    return is_free(battle.table, i, x, y, False)


@routine
def contacts_at(battle: Battle, i: int, x: float, y: float) -> int:
    """How many enemies model i would touch there."""
    table = battle.table
    enemy = battle.sides[1 - battle.models[i].side]
    count = 0
    for j in range(enemy.first, enemy.last):
        if table.solid[j] != 0 and within(table, j, x, y, table.radius[i]):
            count += 1
    return count


@routine
def route_beside(battle: Battle, i: int, j: int, budget: float, avoid: int) -> bool:
    """Route model i toward the nearest spot that touches base j and, if it can, no other enemy.

    The route is at most `budget` long. Returns False if j is in reach but has no room round it.
    """
    table = battle.table
    dx, dy, _ = toward(table, j, i)
    ring = table.radius[i] + table.radius[j] + CONTACT_GAP
    best_x, best_y = table.x[j] + ring * dx, table.y[j] + ring * dy
    if gap(table, i, j) <= budget:
        is_enemy = battle.models[j].side != battle.acting
        least_cost = FAR
        for spot in range(_SPOTS):
            cos, sin = _ROTATIONS[spot]
            x = table.x[j] + ring * (dx * cos - dy * sin)
            y = table.y[j] + ring * (dx * sin + dy * cos)
            if can_stand_at(battle, i, x, y, avoid):
                other_enemies = contacts_at(battle, i, x, y)
                if is_enemy:
                    other_enemies -= 1  # model j itself
                cost = other_enemies + spot / _SPOTS_FOR_A_FOE
                if cost < least_cost:
                    best_x, best_y = x, y
                    least_cost = cost
                if other_enemies == 0:
                    break
        if least_cost == FAR:
            return False
    find_route(battle, i, best_x, best_y, 0.0, budget, avoid)
    return True


@routine
def route_charge(battle: Battle, i: int, j: int, gain: float, moves: int) -> float:
    """Route model i the whole way to enemy j. Returns the length, or FAR if it cannot get there.

    The route goes round hazards. It goes through them if only that way takes no more than `moves`,
    and the risk is under half of the charge's `gain` in points.
    """
    me, route = battle.models[i], battle.table.route
    speed = move_length(battle.rule_tables, me)
    reach = me.actions * speed + SLACK  # so that broken ground does not cut it short
    has_safe_way = _route_arrives(battle, i, j, reach, AVOID_ALL)
    is_short_enough = has_safe_way and route.length <= moves * speed
    if battle.hazard_count > 0 and not is_short_enough:
        if _route_arrives(battle, i, j, moves * speed + SLACK, AVOID_NOTHING):
            k = first_hazard_on_route(battle, i, route)
            if k == NOBODY or _hazard_risk(battle, i, k) < gain / 2:
                return _equivalent_open_length(battle, i)
        if has_safe_way:  # the straight way has overwritten the safe one
            has_safe_way = route_beside(battle, i, j, reach, AVOID_ALL)
    if not has_safe_way:
        return FAR
    return _equivalent_open_length(battle, i)


@inlined
def _route_arrives(battle: Battle, i: int, j: int, budget: float, avoid: int) -> bool:
    """Route model i to base j as `route_beside` does, and return whether it gets all the way."""
    has_route = route_beside(battle, i, j, budget, avoid)
    return has_route and battle.table.route.arrived


@routine
def _equivalent_open_length(battle: Battle, i: int) -> float:
    """A length of open ground that would take model i as many moves as the table's route."""
    me, route = battle.models[i], battle.table.route
    open_length = distance_to_broken_ground(battle, i, route)
    if open_length == FAR:
        return max(route.length, CONTACT_GAP)
    speed = move_length(battle.rule_tables, me)
    slowed = slowed_move_length(battle.rule_tables, me)
    full_moves = open_length // speed
    left_after_entering = route.length - max(full_moves * speed + slowed, open_length)
    slowed_moves = math.ceil(max(left_after_entering, 0.0) / slowed)
    # The move that enters the broken ground counts as half, which the caller rounds up.
    return (full_moves + 0.5 + slowed_moves) * speed


@routine
def cut_to_one_move(battle: Battle, i: int, j: int) -> bool:
    """Shorten the table's route to enemy j to one move. Returns False if there is none."""
    me, route = battle.models[i], battle.table.route
    one_move = one_move_along(battle, i, route)
    if (
        passable_obstacles(me) and route.length > one_move
    ):  # it might have no room to stop on the way
        return route_beside(battle, i, j, move_length(battle.rule_tables, me), AVOID_ALL)
    start = start_of(battle.table, i, route, one_move)
    route.x, route.y = start.x, start.y
    route.length = start.length
    route.legs = start.legs
    if start.legs > 0:
        route.leg_x[start.legs - 1], route.leg_y[start.legs - 1] = start.x, start.y
    return True


@inlined
def _hazard_risk(battle: Battle, i: int, k: int) -> float:
    """The points that model i can expect to lose by entering hazard k. For a trap, a guess."""
    me, hazard = battle.models[i], battle.hazards[k]
    if not is_trap(hazard):
        pass_chance = success_chance(stat(me, Stat.QUALITY) - stat(me, Stat.HAZARD))
        return (1 - pass_chance**battle.rule_tables.hazard_dice) * worth_of(battle, me)
    spring_chance = (1 - success_chance(stat(me, Stat.QUALITY))) * hazard.strength / 2
    return spring_chance * _TRAP_HARM * hazard.strength * worth_of(battle, me)


@routine
def route_toward(battle: Battle, i: int, j: int, stop: float, avoid: int) -> None:
    """Route model i one move toward base j, to stop `stop` cm from it and never in contact."""
    table = battle.table
    radii = table.radius[i] + table.radius[j]
    speed = move_length(battle.rule_tables, battle.models[i])
    find_route(battle, i, table.x[j], table.y[j], radii + max(stop, 2 * TOUCH), speed, avoid)


@routine
def retraces_steps(battle: Battle, i: int, x: float, y: float) -> bool:
    """Whether the table's route toward (x, y) would only undo model i's last move.

    A route is found afresh for each move, so in a crowd or a corner each of two spots can seem to
    lead on by way of the other. Turning back is sound only in a later turn, and straight there.
    """
    me, table, route = battle.models[i], battle.table, battle.table.route
    dx, dy = route.x - table.x[i], route.y - table.y[i]
    along = dx * me.step_x + dy * me.step_y
    if along >= _TURNS_BACK * length(dx, dy) * length(me.step_x, me.step_y):
        return False
    nearer = length(x - table.x[i], y - table.y[i]) - length(x - route.x, y - route.y)
    return me.moved or nearer < _STRAIGHT * route.length


@routine
def route_away(battle: Battle, i: int, j: int, distance: float) -> bool:
    """Route model i one move away from base j, to no farther than `distance` from it.

    It goes straight back, or at an angle if that is barred. Returns False if no such move goes half
    the way and ends clear of the enemy.
    """
    table, me = battle.table, battle.models[i]
    dx, dy, _ = toward(table, j, i)
    speed = move_length(battle.rule_tables, me)
    retreat = min(distance - gap(table, i, j), speed)
    for angle in _RETREAT_ANGLES:
        cos, sin = math.cos(angle), math.sin(angle)
        x = table.x[i] + retreat * (dx * cos - dy * sin)
        y = table.y[i] + retreat * (dx * sin + dy * cos)
        x, y = kept_on_table(table, x, y, me.radius)
        route = find_route(battle, i, x, y, 0.0, speed, AVOID_ALL)
        if route.length > retreat / 2 and contacts_at(battle, i, route.x, route.y) == 0:
            return True
    return False


@routine
def seek_cover(battle: Battle, i: int, j: int) -> None:
    """Bend the table's route to a hedge near its end, for cover from enemy j.

    With Stealth a wall will do too, and a longer detour is worth it.
    """
    table, me = battle.table, battle.models[i]
    stealthy = has(me, Stat.STEALTH)
    speed = move_length(battle.rule_tables, me)
    end_x, end_y = table.route.x, table.route.y
    best_x, best_y = end_x, end_y
    least_detour = table.route.length * _DETOUR
    pieces = table.barricade_count
    if stealthy:
        least_detour = table.route.length * _STEALTHY_DETOUR
        pieces += table.wall_count
    for k in range(pieces):
        x, y = _spot_by_cover(battle, i, j, k)
        detour = length(x - end_x, y - end_y)
        if detour < least_detour and length(x - table.x[i], y - table.y[i]) < speed:
            if can_stand_at(battle, i, x, y, AVOID_ALL) and contacts_at(battle, i, x, y) == 0:
                best_x, best_y = x, y
                least_detour = detour
    if best_x != end_x or best_y != end_y:
        find_route(battle, i, best_x, best_y, 0.0, speed, AVOID_ALL)


@inlined
def _spot_by_cover(battle: Battle, i: int, j: int, piece: int) -> tuple[float, float]:
    """The spot beside a piece of terrain that is nearest to the end of model i's route.

    `piece` counts the hedges first, and then the walls. The spot is on the side of a hedge that is
    away from enemy j, or on the model's own side of a wall.
    """
    table = battle.table
    is_hedge = piece < table.barricade_count
    box = table.barricades[piece] if is_hedge else table.walls[piece - table.barricade_count]
    x = min(max(table.route.x, box.left), box.right)
    y = min(max(table.route.y, box.bottom), box.top)
    # (side_x, side_y) is a point on the wanted side.
    if is_hedge:
        side_x, side_y = 2 * x - table.x[j], 2 * y - table.y[j]
    else:
        side_x, side_y = table.x[i], table.y[i]
    margin = battle.models[i].radius + battle.setting.beside / 2
    runs_along_x = box.right - box.left > box.top - box.bottom
    if runs_along_x:
        if side_y < y:
            return x, box.bottom - margin
        return x, box.top + margin
    if side_x < x:
        return box.left - margin, y
    return box.right + margin, y
