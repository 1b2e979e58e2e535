"""Moving a unit. It may pass through friends but not enemies, and stops only where it fits."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, Why, hundredths, log_at, log_event
from analyzer.games.custom.battle.rules.ground import (
    kinds_along,
    kinds_at,
    kinds_between,
    length_covered,
)
from analyzer.games.custom.battle.rules.stats import evaluate_question
from analyzer.games.custom.battle.rules.units import count_engagements, is_engaging
from analyzer.games.custom.battle.state import Battle, is_aboard, is_out
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, SLACK, Route, Table, gap_to, is_free, toward
from analyzer.table.paths import PASS_BASES, PASS_WALLS, collect_obstacles, slide, start_of, walk

# A move that would end where it may not is cut short, by twice as much at each try.
_TRIES = 6
_FIRST_CUT = 0.3  # inches
_OFF_THE_TABLE = 1e6
_LEAST_SLOWNESS = 0.1


@routine
def route_for(
    battle: Battle, i: int, x: float, y: float, stop: float, budget: float, may_engage: bool
) -> Route:
    """Return the route by which unit i would move toward (x, y), until it is within `stop` of it.

    The route takes at most `budget`, and its length is 0 if the unit cannot move at all.
    """
    table = battle.table
    is_slowed = battle.rules.has_slow_terrain and battle.ground.patch_count > 0
    longest = budget / load_slowness(battle, i) if is_slowed else budget
    collect_obstacles(table, i, longest)
    passes = PASS_WALLS + PASS_BASES if battle.position.units[i].flies else 0
    route = walk(table, i, x, y, stop, longest, passes)
    if passes == 0 and not (route.arrived and route.legs <= 1):
        route = _through_friends(battle, i, x, y, stop, longest)
    allowed = length_covered(battle, i, route, budget) if is_slowed else route.length
    if allowed < route.length - SLACK:
        short = start_of(table, i, route, allowed)
        if _may_end(battle, i, short, may_engage):
            return short
    elif may_engage or not _ends_engaged(battle, i, route):
        return route
    for n in range(_TRIES):
        cut = _FIRST_CUT * battle.rules.inch * 2.0**n
        short = start_of(table, i, route, allowed - cut)
        if _may_end(battle, i, short, may_engage):
            return short
    return start_of(table, i, route, 0.0)


@routine
def _may_end(battle: Battle, i: int, route: Route, may_engage: bool) -> bool:
    if not may_engage and _ends_engaged(battle, i, route):
        return False
    return is_free(battle.table, i, route.x, route.y, False)


@routine
def load_slowness(battle: Battle, i: int) -> float:
    """Work out what a step through each terrain counts for to unit i. Return the least, or 1."""
    least = 1.0
    for kind in range(battle.rules.terrain_count):
        slowness = 0.0
        question = battle.rules.terrain[kind].slow
        if question != NOBODY:
            slowness = max(evaluate_question(battle, i, question), _LEAST_SLOWNESS)
            least = min(least, slowness)
        battle.scratch.slowness[kind] = slowness
    return least


@routine
def charge_route(battle: Battle, i: int, j: int, distance: float) -> Route:
    """Return the route of unit i's charge at unit j. Its `arrived` says if they end engaged."""
    table = battle.table
    route = route_for(battle, i, table.x[j], table.y[j], contact_with(table, i, j), distance, True)
    route.arrived = is_engaging(battle, gap_to(table, j, route.x, route.y) - table.radius[i])
    return route


@inlined
def _through_friends(
    battle: Battle, i: int, x: float, y: float, stop: float, budget: float
) -> Route:
    """Return the route that ignores unit i's friends, if it ends in a free place.

    Otherwise return the route that was walked last, which goes round them.
    """
    table = battle.table
    friends = 0
    for n in range(table.near_count):
        if battle.position.units[table.near[n]].side == battle.position.units[i].side:
            # `walk` tests the nearby bases in lanes, with no mask, so a friend is moved away.
            table.near_x[n] += _OFF_THE_TABLE
            friends += 1
    if friends == 0:
        return table.route
    battle.scratch.spare_route = table.route
    route = walk(table, i, x, y, stop, budget, 0)
    if is_free(table, i, route.x, route.y, False):
        return route
    return battle.scratch.spare_route


@inlined
def _ends_engaged(battle: Battle, i: int, route: Route) -> bool:
    table = battle.table
    enemies = battle.position.sides[1 - battle.position.units[i].side]
    for j in range(enemies.first, enemies.last):
        distance = gap_to(table, j, route.x, route.y) - table.radius[i]
        if not is_out(battle.position.units[j]) and is_engaging(battle, distance):
            return True
    return False


@inlined
def contact_with(table: Table, i: int, j: int) -> float:
    """Return how far apart the centres of bases i and j are when they touch."""
    return table.radius[i] + table.radius[j] + CONTACT_GAP


@routine
def follow(battle: Battle, i: int, route: Route, why: Why) -> None:
    """Move unit i to the end of a route, and log the route's corners."""
    if battle.log.is_on:
        log_event(battle, What.CORNER, i, NOBODY, 0, 0, 0)
        for leg in range(route.legs - 1):
            x, y = route.leg_x[leg], route.leg_y[leg]
            log_at(battle, What.CORNER.value, i, NOBODY, x, y, 0, 0, 0)
    if battle.ground.patch_count > 0:
        battle.position.units[i].crossed = kinds_along(battle, i, route)
    put_at(battle, i, route.x, route.y)
    log_event(battle, What.MOVES, i, NOBODY, hundredths(route.length), why.value, 0)


@inlined
def put_at(battle: Battle, i: int, x: float, y: float) -> None:
    """Put unit i at (x, y), and update who is engaged with whom."""
    count_engagements(battle, i, -1)
    battle.table.x[i], battle.table.y[i] = x, y
    count_engagements(battle, i, 1)
    if battle.ground.patch_count > 0:
        battle.position.units[i].standing_in = kinds_at(battle, x, y)
    if battle.position.units[i].carries > 0:
        for j in range(battle.table.base_count):
            if is_aboard(battle.position.units[j], i):
                battle.table.x[j], battle.table.y[j] = x, y


@inlined
def step_back(battle: Battle, i: int, j: int) -> None:
    """Move unit i straight away from unit j, after a melee attack."""
    dx, dy, _distance = toward(battle.table, j, i)
    shove(battle, i, dx, dy, battle.rules.step_back, Why.MELEE)


@routine
def shove(battle: Battle, i: int, dx: float, dy: float, distance: float, why: Why) -> float:
    """Move unit i straight along (dx, dy), until something stops it. Return how far it went."""
    table = battle.table
    x, y = slide(table, i, dx, dy, distance, 0)
    distance = gap_to(table, i, x, y) + table.radius[i]
    log_event(battle, What.CORNER, i, NOBODY, 0, 0, 0)
    battle.position.units[i].crossed = kinds_between(battle, table.x[i], table.y[i], x, y)
    put_at(battle, i, x, y)
    log_event(battle, What.MOVES, i, NOBODY, hundredths(distance), why.value, 0)
    return distance
