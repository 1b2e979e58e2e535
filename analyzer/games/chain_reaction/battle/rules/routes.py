"""Where a figure can go, and by what way, indoors and outdoors. Nothing here moves it."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.ground import blast_reaches, inches_to, square_at
from analyzer.games.chain_reaction.battle.state import MOST_STOPS, RADIUS, Battle
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import (
    CONTACT_GAP,
    FAR,
    SLACK,
    free_on_ring,
    heading,
    kept_on_table,
    toward,
)
from analyzer.table.paths import collect_obstacles, walk

_STRIDE = 2.0  # outdoors, how many inches a figure goes between chances to be seen
TO_OPEN = 0.01  # inches that opening a door adds to a route, so that a move can end before it
_CLEAR_OF_BLAST = 1000  # added to the score of a safe square; it outweighs any distance on a map


@routine
def point_toward(battle: Battle, i: int, j: int, inches: float) -> tuple[float, float]:
    """The point so many inches along the way from i to j, and no farther than j."""
    indoors, table = battle.indoors, battle.table
    if indoors.count == 0:
        dx, dy, distance = toward(table, i, j)
        return table.x[i] + dx * min(inches, distance), table.y[i] + dy * min(inches, distance)
    at = square_at(battle, table.x[i], table.y[i])
    goal = square_at(battle, table.x[j], table.y[j])
    for _ in range(int(inches)):
        at = indoors.next_square[at * indoors.count + goal]
    return indoors.x[at], indoors.y[at]


@routine
def occupant(battle: Battle, i: int, x: float, y: float) -> int:
    """The figure other than i that stands exactly at a point, or NOBODY."""
    table = battle.table
    for j in range(table.base_count):
        if table.x[j] == x and table.y[j] == y and table.solid[j] and j != i:
            return j
    return NOBODY


@routine
def spot_beside(battle: Battle, i: int, j: int) -> tuple[bool, float, float]:
    """Whether there is a free place for figure i in contact with j, and the nearest one."""
    table = battle.table
    x, y = table.x[j], table.y[j]
    if battle.indoors.count == 0:
        dx, dy, _ = toward(table, j, i)
        return free_on_ring(table, i, x, y, 2 * RADIUS + 5 * CONTACT_GAP, dx, dy)
    shortest = FAR
    best_x, best_y = x, y
    for row in range(3):  # the block of squares that has j in its middle
        for column in range(3):
            near_x, near_y = x + column - 1, y + row - 1
            if (row == 1 and column == 1) or not is_floor(battle, near_x, near_y):
                continue
            if battle.is_shut[square_at(battle, near_x, near_y)]:
                continue
            if inches_to(battle, j, near_x, near_y) >= 2:  # the square is round a corner
                continue
            inches = inches_to(battle, i, near_x, near_y)
            if inches < shortest and occupant(battle, i, near_x, near_y) == NOBODY:
                shortest = inches
                best_x, best_y = near_x, near_y
    return shortest < FAR, best_x, best_y


@inlined
def is_floor(battle: Battle, x: float, y: float) -> bool:
    """Whether a point is on the indoor map, and not in a wall."""
    table = battle.table
    return 0 < x < table.width and 0 < y < table.depth and square_at(battle, x, y) != NOBODY


@routine
def spot_away_from(
    battle: Battle, i: int, x: float, y: float, inches: float, weapon_id: int
) -> tuple[float, float]:
    """Where figure i should go, within so many inches, to get away from a point.

    Unless `weapon_id` is NOBODY, it goes only far enough to be clear of that weapon's blast there.
    """
    indoors, table = battle.indoors, battle.table
    if indoors.count == 0:
        dx, dy, gap = heading(table.x[i] - x, table.y[i] - y)
        if gap <= 0:
            dx, dy = -battle.figures[i].facing_x, -battle.figures[i].facing_y
        if weapon_id != NOBODY:
            inches = min(inches, battle.weapons[weapon_id].radius - gap + 1)
        return kept_on_table(table, table.x[i] + dx * inches, table.y[i] + dy * inches, RADIUS)
    best = -FAR
    best_x, best_y = table.x[i], table.y[i]
    from_figure = square_at(battle, best_x, best_y) * indoors.count
    from_danger = square_at(battle, x, y) * indoors.count
    for to in range(indoors.count):
        if indoors.inches[from_figure + to] > inches + SLACK:
            continue
        to_x, to_y = indoors.x[to], indoors.y[to]
        score = indoors.inches[from_danger + to]
        if weapon_id != NOBODY and not blast_reaches(
            battle, battle.weapons[weapon_id], x, y, to_x, to_y
        ):
            # Among safe squares, a short walk matters more than distance from the blast.
            score = _CLEAR_OF_BLAST + score - 2 * indoors.inches[from_figure + to]
        if score > best and occupant(battle, i, to_x, to_y) == NOBODY:
            best = score
            best_x, best_y = to_x, to_y
    return best_x, best_y


@routine
def plan_route(battle: Battle, i: int, x: float, y: float, gap: float, budget: float) -> None:
    """List in `battle.stops` the stops on figure i's way toward a point.

    The way ends `gap` inches before the point, or after `budget` inches.
    """
    battle.stop_count = 0
    if battle.indoors.count:
        _route_indoors(battle, i, square_at(battle, x, y), gap, budget)
        return
    table = battle.table
    collect_obstacles(table, i, budget)
    route = walk(table, i, x, y, gap, budget, 0)
    x, y = table.x[i], table.y[i]
    gone = 0.0
    for leg in range(route.legs):
        dx, dy, left = heading(route.leg_x[leg] - x, route.leg_y[leg] - y)
        while left > SLACK:
            stride = min(left, _STRIDE)
            x, y = x + dx * stride, y + dy * stride
            gone += stride
            left -= stride
            _add_stop(battle, x, y, gone, NOBODY)


@routine
def _route_indoors(battle: Battle, i: int, goal: int, gap: float, budget: float) -> None:
    """List the stops on figure i's way to the square `goal`, as `plan_route` describes.

    A figure squeezes past its friends, but cannot stop among them or pass a foe. It opens a shut
    door from the square before, and may stop there.
    """
    indoors = battle.indoors
    at = square_at(battle, battle.table.x[i], battle.table.y[i])
    gone = 0.0
    can_stop = True
    while indoors.inches[at * indoors.count + goal] > gap + SLACK:
        to = indoors.next_square[at * indoors.count + goal]
        door = to if battle.is_shut[to] else NOBODY
        if door != NOBODY and can_stop and gone + TO_OPEN <= budget + SLACK:
            _add_stop(battle, indoors.x[at], indoors.y[at], gone + TO_OPEN, door)
        gone += indoors.inches[at * indoors.count + to]
        other = occupant(battle, i, indoors.x[to], indoors.y[to])
        blocked = other != NOBODY and battle.figures[other].side != battle.figures[i].side
        if to == at or blocked or gone > budget + SLACK:
            return
        can_stop = other == NOBODY
        if can_stop:
            _add_stop(battle, indoors.x[to], indoors.y[to], gone, door)
        at = to


@inlined
def _add_stop(battle: Battle, x: float, y: float, gone: float, door: int) -> None:
    if battle.stop_count < MOST_STOPS:
        stop = battle.stops[battle.stop_count]
        stop.x, stop.y = x, y
        stop.length = gone
        stop.door = door
        battle.stop_count += 1
