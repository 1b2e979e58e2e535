"""Places within a move that are worth a look: cover from a foe, and ways out of its reach."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.close_combat import in_contact
from analyzer.games.chain_reaction.battle.rules.ground import (
    inches_to,
    occupant,
    plan_route,
    refuge,
    spot_beside,
    square,
)
from analyzer.games.chain_reaction.battle.state import MOST_STOPS, NOBODY, RADIUS, Battle
from analyzer.table.geometry import FAR, SNUG, Box, heading, inside, is_free, length
from analyzer.table.sight import crosses, wall_between

_SIDESTEP = 2  # squares
_PEEK = 0.12  # how far past a corner it leans, in inches
_BACK_FROM_CORNER = 1.6


@routine
def list_places(battle: Battle, i: int, j: int) -> None:
    """In `battle.places`."""
    table, move = battle.table, float(battle.referee.move)
    battle.place_count = 0
    if battle.deck.count:
        _squares_near(battle, i)
        return
    for k in range(table.barricade_count):
        if inside(table.barricades[k], table.x[i], table.y[i], move):
            _behind(battle, i, j, table.barricades[k])
    for k in range(table.wall_count):
        if inside(table.walls[k], table.x[i], table.y[i], move):
            _at_corners(battle, i, j, table.walls[k])
    if battle.figures[j].menace > 0:
        x, y = refuge(battle, i, table.x[j], table.y[j], move, NOBODY)
        _offer(battle, i, x, y)


@routine
def walk_up_to(battle: Battle, i: int, j: int, budget: float) -> tuple[float, float, float]:
    """The length of the way into contact, or FAR, and where it ends. It is in `battle.stops`."""
    battle.stop_count = 0
    if in_contact(battle, i, j):
        return 0.0, battle.table.x[i], battle.table.y[i]
    found, x, y = spot_beside(battle, i, j)
    if found:
        plan_route(battle, i, x, y, 0.0, budget)
    if battle.stop_count == 0:
        return FAR, x, y
    last = battle.stops[battle.stop_count - 1]
    return last.length if length(last.x - x, last.y - y) < 0.1 else FAR, x, y


@routine
def _squares_near(battle: Battle, i: int) -> None:
    table, span = battle.table, 2 * _SIDESTEP + 1
    for n in range(span * span):
        x, y = table.x[i] + n % span - _SIDESTEP, table.y[i] + n // span - _SIDESTEP
        if 0 < x < table.width and 0 < y < table.depth and square(battle, x, y) != NOBODY:
            far = inches_to(battle, i, x, y)
            if 0 < far <= min(1.5 * _SIDESTEP, battle.referee.move):
                if occupant(battle, i, x, y) == NOBODY:
                    _add_place(battle, x, y, far)


@routine
def _behind(battle: Battle, i: int, j: int, box: Box) -> None:
    foe_x, foe_y, off = battle.table.x[j], battle.table.y[j], RADIUS + SNUG
    for share in (0.5, 0.15, 0.85):
        x = box.left + (box.right - box.left) * share
        y = box.bottom + (box.top - box.bottom) * share
        if box.right - box.left > box.top - box.bottom:
            y = box.bottom - off if foe_y > y else box.top + off
        else:
            x = box.left - off if foe_x > x else box.right + off
        if crosses(box, x, y, foe_x, foe_y) and _offer(battle, i, x, y):
            return


@routine
def _at_corners(battle: Battle, i: int, j: int, wall: Box) -> None:
    """Just far enough out to see j, with the wall hiding the rest of it."""
    foe_x, foe_y = battle.table.x[j], battle.table.y[j]
    middle_x, middle_y = (wall.left + wall.right) / 2, (wall.bottom + wall.top) / 2
    for corner in range(4):
        x, y = wall.left if corner & 1 else wall.right, wall.bottom if corner & 2 else wall.top
        dx, dy, _ = heading(x - foe_x, y - foe_y)
        out = _PEEK if (x - middle_x) * dy - (y - middle_y) * dx > 0 else -_PEEK
        x, y = x + dx * _BACK_FROM_CORNER + dy * out, y + dy * _BACK_FROM_CORNER - dx * out
        if not crosses(wall, x, y, foe_x, foe_y):
            _offer(battle, i, x, y)


@routine
def _offer(battle: Battle, i: int, x: float, y: float) -> bool:
    table = battle.table
    far = length(x - table.x[i], y - table.y[i])
    if far > battle.referee.move + SNUG or wall_between(table, table.x[i], table.y[i], x, y):
        return False
    if not is_free(table, i, x, y, False):
        return False
    _add_place(battle, x, y, far)
    return True


@inlined
def _add_place(battle: Battle, x: float, y: float, far: float) -> None:
    if battle.place_count < MOST_STOPS:
        place = battle.places[battle.place_count]
        place.x, place.y, place.length = x, y, min(far, battle.referee.move)
        battle.place_count += 1
