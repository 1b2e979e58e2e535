"""Units on the table: their models, the room that they take, and their melees."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.program import Profile
from analyzer.games.custom.battle.state import Battle, Unit, is_out
from analyzer.table.geometry import TOUCH, gap

_LOOSENESS = 1.3  # how much wider a unit's circle is than one with just the area of its bases


@inlined
def leader_of(battle: Battle, unit: Unit) -> Profile:
    """Return the profile of the model that dies last. A unit moves and tests as that model."""
    return battle.program.profiles[battle.position.groups[unit.last - 1].profile]


@inlined
def front_of(battle: Battle, unit: Unit) -> Profile:
    """Return the profile of the model that is hit next, or of the last one to die."""
    return battle.program.profiles[battle.position.groups[min(unit.front, unit.last - 1)].profile]


@inlined
def radius_for(models: int, radius: float) -> float:
    """Return the radius of a circle that holds so many bases of this radius."""
    if models <= 1:
        return radius
    return radius * max(2.0, _LOOSENESS * math.sqrt(models))


@inlined
def is_engaging(battle: Battle, distance: float) -> bool:
    """Return whether two enemies with this gap between them are engaged."""
    return distance <= battle.rules.engagement_range + TOUCH


@routine
def count_engagements(battle: Battle, i: int, sign: int) -> None:
    """Take unit i out of its melees if `sign` is -1, or put it into those where it stands if 1."""
    unit = battle.position.units[i]
    enemies = battle.position.sides[1 - unit.side]
    if sign < 0 and unit.engaged == 0:
        return
    for j in range(enemies.first, enemies.last):
        enemy = battle.position.units[j]
        if not is_out(enemy) and is_engaging(battle, gap(battle.table, i, j)):
            unit.engaged += sign
            enemy.engaged += sign
