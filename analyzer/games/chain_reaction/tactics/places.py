"""Places within a move that are worth a look: cover from a foe, and ways out of its reach."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.ground import inches_to, square_at
from analyzer.games.chain_reaction.battle.rules.melee import in_contact
from analyzer.games.chain_reaction.battle.rules.routes import (
    occupant,
    plan_route,
    spot_away_from,
    spot_beside,
)
from analyzer.games.chain_reaction.battle.state import MOST_STOPS, RADIUS, Battle
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, SNUG, Box, heading, inside, is_free, length
from analyzer.table.sight import crosses, wall_between

_SIDESTEP = 2  # squares
_PEEK = 0.12  # how far past a corner it leans, in inches
_BACK_FROM_CORNER = 1.6  # inches


@routine
def list_places(battle: Battle, i: int, j: int) -> None:
    """Fill in `battle.places`: indoors the squares near i, and outdoors its shelters from j."""
    table = battle.table
    full_move = float(battle.referee.move)
    battle.place_count = 0
    if battle.indoors.count:
        _add_squares_near(battle, i)
        return
    for k in range(table.barricade_count):
        if inside(table.barricades[k], table.x[i], table.y[i], full_move):
            _add_behind_barricade(battle, i, j, table.barricades[k])
    for k in range(table.wall_count):
        if inside(table.walls[k], table.x[i], table.y[i], full_move):
            _add_at_corners(battle, i, j, table.walls[k])
    if battle.figures[j].melee_threat > 0:
        x, y = spot_away_from(battle, i, table.x[j], table.y[j], full_move, NOBODY)
        _add_if_reachable(battle, i, x, y)


@routine
def route_into_contact(battle: Battle, i: int, j: int, budget: float) -> tuple[float, float, float]:
    """Plan i's way up to j in `battle.stops`. Returns its inches, and where it ends.

    The inches are FAR if there is no way within `budget`.
    """
    battle.stop_count = 0
    if in_contact(battle, i, j):
        return 0.0, battle.table.x[i], battle.table.y[i]
    found, x, y = spot_beside(battle, i, j)
    if found:
        plan_route(battle, i, x, y, 0.0, budget)
    if battle.stop_count == 0:
        return FAR, x, y
    last = battle.stops[battle.stop_count - 1]
    arrives = length(last.x - x, last.y - y) < 0.1
    return (last.length if arrives else FAR), x, y


@routine
def _add_squares_near(battle: Battle, i: int) -> None:
    """Each free square within a sidestep."""
    table = battle.table
    span = 2 * _SIDESTEP + 1
    for n in range(span * span):
        x, y = table.x[i] + n % span - _SIDESTEP, table.y[i] + n // span - _SIDESTEP
        if 0 < x < table.width and 0 < y < table.depth and square_at(battle, x, y) != NOBODY:
            inches = inches_to(battle, i, x, y)
            if 0 < inches <= min(1.5 * _SIDESTEP, battle.referee.move):
                if occupant(battle, i, x, y) == NOBODY:
                    _add_place(battle, x, y, inches)


@routine
def _add_behind_barricade(battle: Battle, i: int, j: int, box: Box) -> None:
    """One place that touches it on the side away from j: at its middle, or else near an end."""
    foe_x, foe_y = battle.table.x[j], battle.table.y[j]
    offset = RADIUS + SNUG
    for share in (0.5, 0.15, 0.85):
        x = box.left + (box.right - box.left) * share
        y = box.bottom + (box.top - box.bottom) * share
        if box.right - box.left > box.top - box.bottom:
            y = box.bottom - offset if foe_y > y else box.top + offset
        else:
            x = box.left - offset if foe_x > x else box.right + offset
        if crosses(box, x, y, foe_x, foe_y) and _add_if_reachable(battle, i, x, y):
            return


@routine
def _add_at_corners(battle: Battle, i: int, j: int, wall: Box) -> None:
    """Places just far enough out to see j, with the wall hiding the rest of i."""
    foe_x, foe_y = battle.table.x[j], battle.table.y[j]
    middle_x, middle_y = (wall.left + wall.right) / 2, (wall.bottom + wall.top) / 2
    for corner in range(4):
        x = wall.left if corner & 1 else wall.right
        y = wall.bottom if corner & 2 else wall.top
        dx, dy, _ = heading(x - foe_x, y - foe_y)
        outward = _PEEK if (x - middle_x) * dy - (y - middle_y) * dx > 0 else -_PEEK
        x = x + dx * _BACK_FROM_CORNER + dy * outward
        y = y + dy * _BACK_FROM_CORNER - dx * outward
        if not crosses(wall, x, y, foe_x, foe_y):
            _add_if_reachable(battle, i, x, y)


@routine
def _add_if_reachable(battle: Battle, i: int, x: float, y: float) -> bool:
    """Add a place if it is free and a straight move reaches it. Returns whether it was added."""
    table = battle.table
    inches = length(x - table.x[i], y - table.y[i])
    if inches > battle.referee.move + SNUG or wall_between(table, table.x[i], table.y[i], x, y):
        return False
    if not is_free(table, i, x, y, False):
        return False
    _add_place(battle, x, y, inches)
    return True


@inlined
def _add_place(battle: Battle, x: float, y: float, inches: float) -> None:
    if battle.place_count < MOST_STOPS:
        place = battle.places[battle.place_count]
        place.x, place.y = x, y
        place.length = min(inches, battle.referee.move)
        battle.place_count += 1
