"""Shut doors. Each fills a square, and stops sight and blasts until a figure opens it."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.log import What, log_event_at
from analyzer.games.chain_reaction.battle.state import Battle, count_ability
from analyzer.games.chain_reaction.data.vocabulary import Ability
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, reciprocal


@routine
def distance_to_door(
    battle: Battle, x: float, y: float, dx: float, dy: float, even_if_open: bool
) -> float:
    """How far a ray from (x, y) goes to the first shut door, in lengths of (dx, dy); or FAR."""
    indoors = battle.indoors
    per_x, per_y = reciprocal(dx), reciprocal(dy)
    half_x, half_y = abs(per_x) / 2, abs(per_y) / 2  # half a square, in lengths of the ray
    nearest = FAR
    for n in range(indoors.door_count):
        door = indoors.doors[n]
        if even_if_open or battle.is_shut[door]:
            # The ray is inside the door's square while it is within both its column and its row.
            to_column, to_row = (indoors.x[door] - x) * per_x, (indoors.y[door] - y) * per_y
            enters = max(to_column - half_x, to_row - half_y, 0.0)
            leaves = min(to_column + half_x, to_row + half_y)
            if enters < leaves:
                nearest = min(nearest, enters)
    return nearest


@routine
def is_way_shut(battle: Battle, here: int, there: int) -> bool:
    """Whether the shortest way from one square to another meets a shut door."""
    indoors = battle.indoors
    if indoors.door_count == 0:
        return False
    while here != there:
        next_square = indoors.next_square[here * indoors.count + there]
        if next_square == here or battle.is_shut[next_square]:
            return True
        here = next_square
    return False


@routine
def confined_blast_reaches(battle: Battle, here: int, there: int, weapon_bit: int) -> bool:
    """Whether a confined blast on the square `here` reaches the square `there`.

    `weapon_bit` is the weapon's `confined_bit`. Once a door within the blast is open, the wave is
    shared out as if all of them were.
    """
    indoors = battle.indoors
    row = here * indoors.count
    reaches_if_open = (indoors.blasts[row + there] & weapon_bit) != 0
    reaches_if_shut = (indoors.blasts_shut[row + there] & weapon_bit) != 0
    if not (reaches_if_open or reaches_if_shut):
        return False
    for n in range(indoors.door_count):
        door = indoors.doors[n]
        if not battle.is_shut[door] and indoors.blasts[row + door] & weapon_bit:
            return reaches_if_open and not is_way_shut(battle, here, there)
    return reaches_if_shut


@inlined
def open_door(battle: Battle, i: int, door: int) -> None:
    """Have figure i open the door on a square, if it is shut. `door` may be NOBODY."""
    if door != NOBODY and battle.is_shut[door]:
        battle.is_shut[door] = False
        count_ability(battle, i, Ability.DOOR_OPENED)
        log_event_at(battle, What.OPENS, i, i, 0, 0, battle.indoors.x[door], battle.indoors.y[door])
