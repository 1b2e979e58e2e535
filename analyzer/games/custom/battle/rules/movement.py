"""Moving a unit. It may pass through friends but not enemies, and stops only where it fits."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, hundredths, log_at, log_event
from analyzer.games.custom.battle.rules.units import count_engagements, is_engaging
from analyzer.games.custom.battle.state import Battle, is_out
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import SNUG, Route, Table, gap_to, is_free, toward
from analyzer.table.paths import PASS_BASES, PASS_WALLS, look_around, slide, start_of, walk

_TRIES = 6  # of ever shorter moves, for one that would end where it may not


@routine
def route_for(
    battle: Battle, i: int, x: float, y: float, stop: float, budget: float, may_engage: bool
) -> Route:
    """The way that unit i would go. Its length is 0 if it cannot move at all."""
    table = battle.table
    look_around(table, i, budget)
    passes = PASS_WALLS + PASS_BASES if battle.position.units[i].flies else 0
    route = walk(table, i, x, y, stop, budget, passes)
    if passes == 0 and not (route.arrived and route.legs <= 1):
        route = _through_friends(battle, i, x, y, stop, budget)
    if may_engage or not _ends_engaged(battle, i, route):
        return route
    for n in range(_TRIES):
        short = start_of(table, i, route, route.length - 0.3 * battle.rules.inch * 2.0**n)
        if not _ends_engaged(battle, i, short) and is_free(table, i, short.x, short.y, False):
            return short
    return start_of(table, i, route, 0.0)


@inlined
def _through_friends(
    battle: Battle, i: int, x: float, y: float, stop: float, budget: float
) -> Route:
    """The walk with its friends lifted off the table, if that ends in a free place."""
    table = battle.table
    friends = 0
    for n in range(table.near_count):
        if battle.position.units[table.near[n]].side == battle.position.units[i].side:
            table.near_x[n] += 1e6
            friends += 1
    if friends == 0:
        return table.route
    battle.scratch.spare_route = table.route
    route = walk(table, i, x, y, stop, budget, 0)
    return route if is_free(table, i, route.x, route.y, False) else battle.scratch.spare_route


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
    """How far apart the centres of two bases are when they touch."""
    return table.radius[i] + table.radius[j] + SNUG


@routine
def follow(battle: Battle, i: int, route: Route) -> None:
    if battle.log.is_on:
        log_event(battle, What.CORNER, i, NOBODY, 0, 0, 0)
        for leg in range(route.legs - 1):
            log_at(
                battle, What.CORNER.value, i, NOBODY, route.leg_x[leg], route.leg_y[leg], 0, 0, 0
            )
    put_at(battle, i, route.x, route.y)
    log_event(battle, What.MOVES, i, NOBODY, hundredths(route.length), 0, 0)


@inlined
def put_at(battle: Battle, i: int, x: float, y: float) -> None:
    count_engagements(battle, i, -1)
    battle.table.x[i], battle.table.y[i] = x, y
    count_engagements(battle, i, 1)


@routine
def step_back(battle: Battle, i: int, j: int) -> None:
    table = battle.table
    dx, dy, _distance = toward(table, j, i)
    x, y = slide(table, i, dx, dy, battle.rules.step_back, 0)
    distance = gap_to(table, i, x, y) + table.radius[i]
    log_event(battle, What.CORNER, i, NOBODY, 0, 0, 0)
    put_at(battle, i, x, y)
    log_event(battle, What.MOVES, i, NOBODY, hundredths(distance), 1, 0)
