"""Units on the table: their models, the room that they take, and their melees."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.program import Profile
from analyzer.games.custom.battle.state import Battle, TurnOrder, Unit, entry_of, is_out
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap

_LOOSENESS = 1.3  # how much wider a unit's circle is than one with just the area of its bases


@inlined
def front_of(battle: Battle, unit: Unit) -> Profile:
    """Return the profile of the model that is hit next, or of the last one to die."""
    return battle.program.profiles[battle.position.groups[min(unit.front, unit.last - 1)].profile]


@inlined
def group_hit(battle: Battle, i: int, w: int, j: int) -> int:
    """Return the group of unit j that takes the next blow of unit i's weapon w."""
    target = battle.position.units[j]
    if battle.program.weapons[w].picks_hero and i != j:
        return target.last - 1
    return target.front


@inlined
def holder_of(battle: Battle, i: int, a: int) -> int:
    """Return the profile that takes unit i's action a. If that was picked off, the last does."""
    last = battle.position.groups[battle.position.units[i].last - 1]
    return min(entry_of(battle, i, a).profile, last.profile)


@inlined
def reprice(battle: Battle, unit: Unit) -> None:
    """Work out the mean price of a unit's living models again, if they are not all alike."""
    if unit.is_joined and unit.models > 0:
        points = 0.0
        for g in range(unit.front, unit.last):
            points += battle.position.groups[g].alive * battle.position.groups[g].model_points
        unit.model_points = points / unit.models


@inlined
def pace_setter(battle: Battle, i: int, a: int) -> int:
    """Return the profile by whose stats unit i's action a moves it."""
    unit = battle.position.units[i]
    if unit.is_joined and front_of(battle, unit).sets_pace:
        return battle.position.groups[unit.front].profile
    return holder_of(battle, i, a)


@inlined
def group_of(battle: Battle, i: int, profile: int) -> int:
    """Return unit i's group of one of its profiles, whether or not any of it is alive."""
    g = battle.position.units[i].first
    while battle.position.groups[g].profile != profile:
        g += 1
    return g


@inlined
def has_acted_in_round(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit has begun its turn in this round."""
    progress = battle.position.progress
    if battle.rules.order == TurnOrder.SIDES and progress.turn == 1:
        return unit.has_begun or unit.side == progress.starter
    return unit.has_begun


@routine
def nearest_enemy(battle: Battle, i: int) -> int:
    """Return the enemy on the table that is nearest to unit i, or `NOBODY`."""
    enemies = battle.position.sides[1 - battle.position.units[i].side]
    nearest = NOBODY
    least = FAR
    for j in range(enemies.first, enemies.last):
        distance = gap(battle.table, i, j)
        if distance < least and not is_out(battle.position.units[j]):
            nearest, least = j, distance
    return nearest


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
