"""Places within a move that are worth a look: cover from a foe, and ways out of its reach."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.doors import is_way_shut
from analyzer.games.chain_reaction.battle.rules.ground import inches_to, square_at, walled_off
from analyzer.games.chain_reaction.battle.rules.melee import in_contact
from analyzer.games.chain_reaction.battle.rules.routes import (
    is_floor,
    occupant,
    plan_route,
    spot_away_from,
    spot_beside,
)
from analyzer.games.chain_reaction.battle.rules.targeting import is_blocked_by_friend
from analyzer.games.chain_reaction.battle.state import MOST_STOPS, RADIUS, Battle
from analyzer.games.chain_reaction.tactics.worth import NEAR_MOVES
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, FAR, Box, heading, inside, is_free, length, toward
from analyzer.table.sight import crosses, wall_between

_SIDESTEP_SQUARES = 2  # indoors, every free square this close is worth a look
SIDESTEP_INCHES = 3.0  # the longest walk that counts as a sidestep
_FEW_FOES = 2  # a firing place is seen by no more than so many
_PEEK = 0.12  # inches that a figure leans out past a corner
_BACK_FROM_CORNER = 1.6  # inches that it stands back from that corner
_ARRIVED = 0.1  # a route has arrived if it ends within so many inches of its goal
_RINGS = 3  # of the places all round a figure


@routine
def list_places(battle: Battle, i: int, j: int) -> None:
    """Fill in `battle.places`: indoors the squares near i, and outdoors its shelters from j."""
    table = battle.table
    full_move = float(battle.rule_tables.move)
    battle.place_count = 0
    if battle.indoors.count:
        _add_squares_near(battle, i, j)
        return
    for k in range(table.barricade_count):
        if inside(table.barricades[k], table.x[i], table.y[i], full_move):
            _add_behind_barricade(battle, i, j, table.barricades[k])
    for k in range(table.wall_count):
        if inside(table.walls[k], table.x[i], table.y[i], full_move):
            _add_at_corners(battle, i, j, table.walls[k])
    _add_all_round(battle, i, j, int(battle.sides[battle.figures[i].side].style.spots))
    if is_blocked_by_friend(battle, i, j):  # a step to either side may clear its line of fire
        dx, dy, _ = toward(table, i, j)
        for aside in (-1.0, 1.0):
            _add_if_reachable(battle, i, table.x[i] + dy * aside, table.y[i] - dx * aside)
    if battle.figures[j].melee_threat > 0:
        x, y = spot_away_from(battle, i, table.x[j], table.y[j], full_move, NOBODY)
        _add_if_reachable(battle, i, x, y)


@inlined
def longest_charge(battle: Battle, i: int) -> float:
    """The inches of the longest charge that figure i tries: an inch over its mean run."""
    return battle.figures[i].rep + battle.rule_tables.fast_base + 1.0


@routine
def route_into_contact(battle: Battle, i: int, j: int, budget: float) -> tuple[float, float, float]:
    """Plan i's way up to j in `battle.stops`. Returns its inches, and where it ends.

    The inches are FAR if there is no way within `budget`.
    """
    battle.stop_count = 0
    if in_contact(battle, i, j):
        return 0.0, battle.table.x[i], battle.table.y[i]
    has_room, x, y = spot_beside(battle, i, j)
    if has_room:
        plan_route(battle, i, x, y, 0.0, budget)
    if battle.stop_count == 0:
        return FAR, x, y
    last = battle.stops[battle.stop_count - 1]
    if length(last.x - x, last.y - y) < _ARRIVED:
        return last.length, x, y
    return FAR, x, y


@routine
def _add_squares_near(battle: Battle, i: int, j: int) -> None:
    """Add the indoor squares that figure i might move to, with j as its chosen foe.

    Every free square within a sidestep is added. Once j is near, so are the firing places within a
    move, and the squares beside a door. A careful figure adds every square within a move.
    """
    table, indoors = battle.table, battle.indoors
    full_move = battle.rule_tables.move
    is_near = inches_to(battle, i, table.x[j], table.y[j]) < NEAR_MOVES * full_move
    is_careful = battle.sides[battle.figures[i].side].style.spots > 0
    reach = _SIDESTEP_SQUARES
    if is_near or is_careful:
        reach = full_move
    here = square_at(battle, table.x[i], table.y[i])
    span = 2 * reach + 1
    for row in range(span):
        for column in range(span):
            x, y = table.x[i] + column - reach, table.y[i] + row - reach
            if not is_floor(battle, x, y):
                continue
            there = square_at(battle, x, y)
            inches = indoors.inches[here * indoors.count + there]
            if inches > full_move:
                continue
            is_wanted = there != here and (
                inches <= SIDESTEP_INCHES or is_careful or _is_firing_place(battle, x, y)
            )
            door = NOBODY
            if is_near and indoors.is_by_door[there]:
                door = _door_beside(battle, x, y, j)
            if not is_wanted and door == NOBODY:
                continue
            if not is_way_shut(battle, here, there) and occupant(battle, i, x, y) == NOBODY:
                if is_wanted:
                    _add_place(battle, x, y, inches, NOBODY)
                if door != NOBODY:
                    _add_place(battle, x, y, inches, door)


@inlined
def _is_firing_place(battle: Battle, x: float, y: float) -> bool:
    """Whether a point is in sight of at least one foe, but of only a few."""
    seen = 0
    for n in range(battle.planning.foe_count):
        j = battle.planning.foes[n]
        if not walled_off(battle, x, y, battle.table.x[j], battle.table.y[j]):
            seen += 1
    return 0 < seen <= _FEW_FOES


@inlined
def _door_beside(battle: Battle, x: float, y: float, j: int) -> int:
    """A shut door that touches this square and leads toward foe j, or NOBODY."""
    indoors = battle.indoors
    for n in range(indoors.door_count):
        door = indoors.doors[n]
        door_x, door_y = indoors.x[door], indoors.y[door]
        if battle.is_shut[door] and max(abs(door_x - x), abs(door_y - y)) < 1.5:
            if inches_to(battle, j, door_x, door_y) < inches_to(battle, j, x, y):
                return door
    return NOBODY


@routine
def _add_all_round(battle: Battle, i: int, j: int, count: int) -> None:
    """Add up to `count` places round figure i, at a full move, a half and a quarter.

    Their bearings are counted from the direction of foe j.
    """
    table = battle.table
    dx, dy, _ = toward(table, i, j)
    bearings = count // _RINGS
    for n in range(_RINGS * bearings):
        ring = n // bearings
        inches = battle.rule_tables.move / 2**ring
        angle = 2 * math.pi * n / bearings
        along, aside = inches * math.cos(angle), inches * math.sin(angle)
        x, y = table.x[i] + dx * along - dy * aside, table.y[i] + dy * along + dx * aside
        _add_if_reachable(battle, i, x, y)


@routine
def _add_behind_barricade(battle: Battle, i: int, j: int, box: Box) -> None:
    """Add one place for figure i that touches a barricade on the side away from foe j.

    The barricade's middle is tried first, and then a point near each end.
    """
    foe_x, foe_y = battle.table.x[j], battle.table.y[j]
    offset = RADIUS + CONTACT_GAP
    for share in (0.5, 0.15, 0.85):
        x = box.left + (box.right - box.left) * share
        y = box.bottom + (box.top - box.bottom) * share
        is_horizontal = box.right - box.left > box.top - box.bottom
        if is_horizontal and foe_y > y:
            y = box.bottom - offset
        elif is_horizontal:
            y = box.top + offset
        elif foe_x > x:
            x = box.left - offset
        else:
            x = box.right + offset
        if crosses(box, x, y, foe_x, foe_y) and _add_if_reachable(battle, i, x, y):
            return


@routine
def _add_at_corners(battle: Battle, i: int, j: int, wall: Box) -> None:
    """Add places at a wall's corners, from which figure i just sees j and is mostly hidden."""
    foe_x, foe_y = battle.table.x[j], battle.table.y[j]
    middle_x, middle_y = (wall.left + wall.right) / 2, (wall.bottom + wall.top) / 2
    for corner_y in (wall.top, wall.bottom):
        for corner_x in (wall.right, wall.left):
            dx, dy, _ = heading(corner_x - foe_x, corner_y - foe_y)
            # The figure leans across the foe's line of sight, away from the wall's middle.
            corner_aside = (corner_x - middle_x) * dy - (corner_y - middle_y) * dx
            outward = _PEEK if corner_aside > 0 else -_PEEK
            x = corner_x + dx * _BACK_FROM_CORNER + dy * outward
            y = corner_y + dy * _BACK_FROM_CORNER - dx * outward
            if not crosses(wall, x, y, foe_x, foe_y):
                _add_if_reachable(battle, i, x, y)


@routine
def _add_if_reachable(battle: Battle, i: int, x: float, y: float) -> bool:
    """Add a place if it is free and a straight move reaches it. Returns whether it was added."""
    table = battle.table
    inches = length(x - table.x[i], y - table.y[i])
    if inches > battle.rule_tables.move + CONTACT_GAP or wall_between(
        table, table.x[i], table.y[i], x, y
    ):
        return False
    if not is_free(table, i, x, y, False):
        return False
    _add_place(battle, x, y, inches, NOBODY)
    return True


@inlined
def _add_place(battle: Battle, x: float, y: float, inches: float, door: int) -> None:
    if battle.place_count < MOST_STOPS:
        place = battle.places[battle.place_count]
        place.x, place.y = x, y
        place.length = min(inches, battle.rule_tables.move)
        place.door = door
        battle.place_count += 1
