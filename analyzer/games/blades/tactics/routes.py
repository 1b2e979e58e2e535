"""The next move of a plan, as a route on the table."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.ground import stride
from analyzer.games.blades.battle.rules.hazards import (
    HEEDLESS,
    SHUN_ALL,
    covers,
    first_on_route,
    is_pool,
    plot,
    shuns,
)
from analyzer.games.blades.battle.rules.orders import DISENGAGING, give
from analyzer.games.blades.battle.rules.referee import has, stat
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.data.vocabulary import NOBODY, Stat
from analyzer.games.blades.tactics.worth import success_chance, worth_of
from analyzer.table.geometry import (
    FAR,
    SNUG,
    TOUCH,
    gap,
    is_free,
    kept_on_table,
    length,
    toward,
    within,
)
from analyzer.table.paths import start_of

_SHORTEST = 0.04  # a move of less is not worth an action
_TRAP_HARM = 0.05  # of a model, for each point of a sprung trap's strength
_SPOTS = 12  # round a base, the nearest first
_ANGLES = [(n + 1) // 2 * (2 * math.pi / _SPOTS) * (1 if n % 2 else -1) for n in range(_SPOTS)]
_TURNS = tuple((math.cos(angle), math.sin(angle)) for angle in _ANGLES)
_STEPS_FOR_A_FOE = 9  # it goes this many spots farther round to avoid a second enemy


@inlined
def order_move(battle: Battle, i: int) -> bool:
    """Along the route last plotted, if that leads anywhere."""
    if battle.table.route.length < _SHORTEST:
        return False
    give(battle, Act.MOVE, DISENGAGING if battle.models[i].foes > 0 else 1, NOBODY)
    return True


@routine
def _is_fit(battle: Battle, i: int, x: float, y: float, care: int) -> bool:
    for k in range(battle.hazard_count):
        hazard = battle.hazards[k]
        if shuns(battle, i, hazard, care) and covers(hazard, x, y, battle.table.radius[i] + SNUG):
            return False
    return is_free(battle.table, i, x, y, False)


@routine
def foes_at(battle: Battle, i: int, x: float, y: float) -> int:
    enemy, count = battle.sides[1 - battle.models[i].side], 0
    for j in range(enemy.first, enemy.last):
        count += battle.table.solid[j] != 0 and within(
            battle.table, j, x, y, battle.table.radius[i]
        )
    return count


@routine
def route_beside(battle: Battle, i: int, j: int, budget: float, care: int) -> bool:
    """Toward the nearest spot that touches base j and, if it can be, no other enemy."""
    table, in_reach = battle.table, gap(battle.table, i, j) <= budget
    dx, dy, _ = toward(table, j, i)
    ring = table.radius[i] + table.radius[j] + SNUG
    best_x, best_y, least = table.x[j] + ring * dx, table.y[j] + ring * dy, FAR
    for step in range(_SPOTS if in_reach else 0):
        cos, sin = _TURNS[step]
        x, y = table.x[j] + ring * (dx * cos - dy * sin), table.y[j] + ring * (dx * sin + dy * cos)
        if _is_fit(battle, i, x, y, care):
            others = foes_at(battle, i, x, y) - (battle.models[j].side != battle.acting)
            cost = others + step / _STEPS_FOR_A_FOE
            if cost < least:
                best_x, best_y, least = x, y, cost
            if others == 0:
                break
    if in_reach and least == FAR:
        return False
    plot(battle, i, best_x, best_y, 0.0, budget, care)
    return True


@routine
def route_charge(battle: Battle, i: int, j: int, gain: float, moves: int) -> float:
    """The whole way, and its length: FAR if there is none within the model's actions.

    It goes round hazards, unless the straight way saves a move and the gain is worth the risk.
    """
    me, route = battle.models[i], battle.table.route
    speed = stride(battle.referee, me)
    found = route_beside(battle, i, j, me.actions * speed, SHUN_ALL) and route.arrived
    if battle.hazard_count > 0 and not (found and route.length <= moves * speed):
        if route_beside(battle, i, j, moves * speed, HEEDLESS) and route.arrived:
            k = first_on_route(battle, i, route)[1]
            if k == NOBODY or _risk(battle, i, k) < gain / 2:
                return max(route.length, SNUG)
        found = found and route_beside(battle, i, j, me.actions * speed, SHUN_ALL)
    return max(route.length, SNUG) if found else FAR


@routine
def cut_to_one_move(battle: Battle, i: int) -> None:
    route = battle.table.route
    start = start_of(battle.table, i, route, stride(battle.referee, battle.models[i]))
    route.x, route.y, route.length, route.legs = start.x, start.y, start.length, start.legs
    if start.legs > 0:
        route.leg_x[start.legs - 1], route.leg_y[start.legs - 1] = start.x, start.y


@inlined
def _risk(battle: Battle, i: int, k: int) -> float:
    me, hazard = battle.models[i], battle.hazards[k]
    if is_pool(hazard):
        passes = success_chance(stat(me, Stat.QUALITY) - stat(me, Stat.HAZARD))
        return (1 - passes**battle.referee.hazard_dice) * worth_of(battle, me)
    sprung = (1 - success_chance(stat(me, Stat.QUALITY))) * hazard.strength / 2
    return sprung * _TRAP_HARM * hazard.strength * worth_of(battle, me)


@routine
def route_toward(battle: Battle, i: int, j: int, stop: float, care: int) -> None:
    """To within `stop` of base j, edge to edge."""
    table = battle.table
    both, speed = table.radius[i] + table.radius[j], stride(battle.referee, battle.models[i])
    plot(battle, i, table.x[j], table.y[j], both + max(stop, 2 * TOUCH), speed, care)


@routine
def route_away(battle: Battle, i: int, j: int, distance: float) -> bool:
    """Straight back from base j, or aslant where that is barred."""
    table, me = battle.table, battle.models[i]
    dx, dy, _ = toward(table, j, i)
    step = min(distance - gap(table, i, j), stride(battle.referee, me))
    for angle in (0.0, 0.8, -0.8):
        cos, sin = math.cos(angle), math.sin(angle)
        x, y = table.x[i] + step * (dx * cos - dy * sin), table.y[i] + step * (dx * sin + dy * cos)
        x, y = kept_on_table(table, x, y, me.radius)
        route = plot(battle, i, x, y, 0.0, stride(battle.referee, me), SHUN_ALL)
        if route.length > step / 2 and foes_at(battle, i, route.x, route.y) == 0:
            return True
    return False


@routine
def seek_cover(battle: Battle, i: int, j: int) -> None:
    """Bend the route last plotted to a hedge near its end. With Stealth a wall will do."""
    table, me = battle.table, battle.models[i]
    stealthy, speed = has(me, Stat.STEALTH), stride(battle.referee, me)
    end_x, end_y, margin = table.route.x, table.route.y, me.radius + battle.setting.beside / 2
    best_x, best_y, least = end_x, end_y, table.route.length * (0.7 if stealthy else 0.4)
    for k in range(table.barricade_count + table.wall_count * stealthy):
        is_hedge = k < table.barricade_count
        box = table.barricades[k] if is_hedge else table.walls[k - table.barricade_count]
        x, y = min(max(end_x, box.left), box.right), min(max(end_y, box.bottom), box.top)
        wide = box.right - box.left > box.top - box.bottom
        # Behind a hedge, as the enemy sees it; on its own side of a wall.
        side_x = 2 * x - table.x[j] if is_hedge else table.x[i]
        side_y = 2 * y - table.y[j] if is_hedge else table.y[i]
        if wide:
            y = box.bottom - margin if side_y < y else box.top + margin
        else:
            x = box.left - margin if side_x < x else box.right + margin
        detour = length(x - end_x, y - end_y)
        if detour < least and length(x - table.x[i], y - table.y[i]) < speed:
            if _is_fit(battle, i, x, y, SHUN_ALL) and foes_at(battle, i, x, y) == 0:
                best_x, best_y, least = x, y, detour
    if best_x != end_x or best_y != end_y:
        plot(battle, i, best_x, best_y, 0.0, speed, SHUN_ALL)
