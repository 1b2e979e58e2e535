"""Distance, sight, cover and the reach of a blast, indoors and outdoors."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.doors import (
    confined_blast_reaches,
    distance_to_door,
)
from analyzer.games.chain_reaction.battle.state import Battle, CachedAnswer, Weapon
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import (
    CONTACT_GAP,
    SLACK,
    entry,
    heading,
    kept_on_table,
    length,
    reciprocal,
)
from analyzer.table.sight import crosses, touches, visible_share, wall_between

_IN_THE_OPEN = 0.75  # a figure has cover if less than this share of its base shows


@inlined
def distance_between(battle: Battle, i: int, j: int) -> float:
    """The inches from figure i to figure j, in a straight line between their centres."""
    table = battle.table
    return length(table.x[i] - table.x[j], table.y[i] - table.y[j])


@inlined
def square_at(battle: Battle, x: float, y: float) -> int:
    """The number of the indoor square that holds a point, or NOBODY for a wall."""
    return battle.indoors.square_at[int(y) * battle.indoors.columns + int(x)]


@routine
def inches_to(battle: Battle, i: int, x: float, y: float) -> float:
    """How far figure i must walk to a point. Outdoors this is the straight line."""
    indoors, table = battle.indoors, battle.table
    if indoors.count == 0:
        return length(table.x[i] - x, table.y[i] - y)
    here = square_at(battle, table.x[i], table.y[i])
    return indoors.inches[here * indoors.count + square_at(battle, x, y)]


@routine
def walled_off(battle: Battle, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether a wall or a shut door lies between two points.

    Indoors, each point counts as the middle of its square, and the answer is cached.
    """
    indoors = battle.indoors
    if indoors.count == 0:
        return wall_between(battle.table, x, y, to_x, to_y)
    here, there = square_at(battle, x, y), square_at(battle, to_x, to_y)
    a, b = min(here, there), max(here, there)  # a line that grazes a corner is the same both ways
    pair = a * indoors.count + b
    known = indoors.walled[pair]
    if known == CachedAnswer.YES or known == CachedAnswer.NO:
        return known == CachedAnswer.YES
    x, y, to_x, to_y = indoors.x[a], indoors.y[a], indoors.x[b], indoors.y[b]
    if known == CachedAnswer.NOT_YET:
        if wall_between(battle.table, x, y, to_x, to_y):
            indoors.walled[pair] = CachedAnswer.YES.value
            return True
        by_door = distance_to_door(battle, x, y, to_x - x, to_y - y, True) < 1
        if by_door:
            indoors.walled[pair] = CachedAnswer.BY_DOOR.value
        else:
            indoors.walled[pair] = CachedAnswer.NO.value
    return distance_to_door(battle, x, y, to_x - x, to_y - y, False) < 1


@routine
def in_cover(battle: Battle, i: int, shooter: int) -> bool:
    """Whether figure i has cover from a shooter. Indoors, the answer is cached by squares."""
    indoors, table = battle.indoors, battle.table
    if indoors.count == 0:
        return _work_out_cover(battle, i, shooter)
    pair = square_at(battle, table.x[shooter], table.y[shooter]) * indoors.count
    pair += square_at(battle, table.x[i], table.y[i])
    if indoors.cover[pair] == CachedAnswer.NOT_YET:
        if _work_out_cover(battle, i, shooter):
            indoors.cover[pair] = CachedAnswer.YES.value
        else:
            indoors.cover[pair] = CachedAnswer.NO.value
    return indoors.cover[pair] == CachedAnswer.YES


@routine
def _work_out_cover(battle: Battle, i: int, shooter: int) -> bool:
    """Whether figure i touches a barricade in the line of fire, or walls hide enough of it."""
    table = battle.table
    for k in range(table.barricade_count):
        box = table.barricades[k]
        if touches(table, i, box):
            if crosses(box, table.x[i], table.y[i], table.x[shooter], table.y[shooter]):
                return True
    return visible_share(table, shooter, i, False) < _IN_THE_OPEN


@routine
def sees(battle: Battle, i: int, j: int) -> bool:
    """Whether figures i and j can see each other, whichever way they face.

    A figure that has ducked behind cover neither sees nor is seen.
    """
    table = battle.table
    if walled_off(battle, table.x[i], table.y[i], table.x[j], table.y[j]):
        return False
    if battle.figures[i].ducked and in_cover(battle, i, j):
        return False
    return not (battle.figures[j].ducked and in_cover(battle, j, i))


@inlined
def is_facing(battle: Battle, i: int, x: float, y: float) -> bool:
    """Whether a point lies in the half of the table that is in front of i."""
    me, table = battle.figures[i], battle.table
    return me.facing_x * (x - table.x[i]) + me.facing_y * (y - table.y[i]) >= -SLACK


@routine
def turn_to(battle: Battle, i: int, x: float, y: float) -> None:
    """Turn figure i to face a point, unless it stands on that point."""
    dx, dy, distance = heading(x - battle.table.x[i], y - battle.table.y[i])
    if distance > 0:
        battle.figures[i].facing_x, battle.figures[i].facing_y = dx, dy


@routine
def distance_to_wall(battle: Battle, x: float, y: float, dx: float, dy: float) -> float:
    """The inches from a point to the first wall or shut door along a unit vector; or FAR."""
    per_x, per_y = reciprocal(dx), reciprocal(dy)
    nearest = distance_to_door(battle, x, y, dx, dy, False)
    for k in range(battle.table.wall_count):
        nearest = min(nearest, entry(battle.table.walls[k], 0.0, x, y, per_x, per_y))
    return nearest


@routine
def end_of_line(
    battle: Battle, x: float, y: float, dx: float, dy: float, inches: float
) -> tuple[float, float]:
    """Where something sent in a straight line ends. It stops at a wall or the table's edge."""
    inches = max(min(inches, distance_to_wall(battle, x, y, dx, dy) - CONTACT_GAP), 0.0)
    to_x, to_y = kept_on_table(battle.table, x + dx * inches, y + dy * inches, CONTACT_GAP)
    if battle.indoors.count == 0:
        return to_x, to_y
    if square_at(battle, to_x, to_y) == NOBODY:  # exactly on a wall's edge
        return x, y
    return int(to_x) + 0.5, int(to_y) + 0.5


@inlined
def is_confined(battle: Battle, weapon: Weapon, x: float, y: float) -> bool:
    """Whether a blast at this point follows the corridors, in place of being a circle."""
    indoors = battle.indoors
    if indoors.count == 0:
        return False
    return indoors.confines[square_at(battle, x, y)] & weapon.confined_bit != 0


@routine
def blast_reaches(
    battle: Battle, weapon: Weapon, x: float, y: float, to_x: float, to_y: float
) -> bool:
    """Whether a blast at the first point reaches the second."""
    if is_confined(battle, weapon, x, y):
        here, there = square_at(battle, x, y), square_at(battle, to_x, to_y)
        return confined_blast_reaches(battle, here, there, weapon.confined_bit)
    if length(to_x - x, to_y - y) > weapon.radius + SLACK:
        return False
    return not walled_off(battle, x, y, to_x, to_y)


@routine
def is_rolled(battle: Battle, i: int, x: float, y: float) -> bool:
    """Whether figure i rolls its grenade to a point, as it does into a wider space indoors."""
    indoors, table = battle.indoors, battle.table
    if indoors.count == 0:
        return False
    here = square_at(battle, table.x[i], table.y[i])
    return indoors.width[square_at(battle, x, y)] > indoors.width[here]
