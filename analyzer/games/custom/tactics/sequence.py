"""Which unit a side activates next, and where one that comes late arrives."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.markers import is_at
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.state import Battle, has, is_out
from analyzer.table.geometry import FAR, TOUCH, gap, gap_to, is_free, length

_BEARINGS = 12  # the spots that are tried round each marker and enemy
_GUARDED = 24.0  # inches: how much farther a marker seems, if a friend is at it
_SHOOTER_REACH = 3  # a unit whose weapons reach farther is taken to shoot
_MARKER_GAP = 1.0  # between a marker and a unit that arrives beside it
_ENEMY_PULL = 0.5  # the weight of the distance to an enemy, against that to a marker


@inlined
def activation_priority(battle: Battle, i: int) -> float:
    """Return how urgent it is to activate unit i. The highest goes first.

    Units in a fight strike before they are struck. Of the rest, the cheap ones go first, which
    keeps the dear ones back until the enemy has shown where it is going. Those who help
    others go last, once they can see where they are needed.
    """
    unit = battle.position.units[i]
    points = unit.model_points * unit.models
    if unit.engaged > 0:
        return 2 * points * (2 - unit.hp / unit.full_hp)
    if has(unit, Trait.INFLUENCE):
        return -FAR
    enemies = battle.position.sides[1 - unit.side]
    approach = unit.pace.shot_step if unit.reach > _SHOOTER_REACH else unit.pace.melee_step
    reach = unit.reach + approach
    for j in range(enemies.first, enemies.last):
        if not is_out(battle.position.units[j]) and gap(battle.table, i, j) <= reach:
            return points
    return -points


@routine
def arrival_spot(battle: Battle, i: int, beyond: float) -> tuple[bool, float, float]:
    """Return whether unit i can arrive more than `beyond` from every enemy, and the best x and y.

    That is as near as it may come to a marker that its side needs, or else to an enemy.
    """
    table = battle.table
    side = battle.position.units[i].side
    marker_count = battle.position.marker_count
    least_cost = FAR
    best_x = best_y = 0.0
    for n in range(marker_count + table.base_count):  # try a ring round each marker and enemy
        if n < marker_count:
            x, y = battle.position.markers[n].x, battle.position.markers[n].y
            clearance = _MARKER_GAP
        else:
            j = n - marker_count
            if is_out(battle.position.units[j]) or battle.position.units[j].side == side:
                continue
            x, y = table.x[j], table.y[j]
            clearance = table.radius[j] + beyond + 3 * TOUCH
        ring = table.radius[i] + clearance
        for k in range(_BEARINGS):
            angle = 2 * math.pi * k / _BEARINGS + math.pi * side
            spot_x, spot_y = x + ring * math.cos(angle), y + ring * math.sin(angle)
            cost = _cost_of_arriving(battle, i, spot_x, spot_y, beyond)
            if cost < least_cost and is_free(table, i, spot_x, spot_y, False):
                least_cost = cost
                best_x, best_y = spot_x, spot_y
    if least_cost == FAR and is_free(table, i, table.x[i], table.y[i], False):
        # Fall back on the place that it was given in the deployment zone.
        least_cost = _cost_of_arriving(battle, i, table.x[i], table.y[i], beyond)
        best_x, best_y = table.x[i], table.y[i]
    return least_cost < FAR, best_x, best_y


@inlined
def _cost_of_arriving(battle: Battle, i: int, x: float, y: float, beyond: float) -> float:
    """Return how far a spot is from where unit i is needed, or `FAR` if an enemy is too near."""
    table = battle.table
    side = battle.position.units[i].side
    friends, enemies = battle.position.sides[side], battle.position.sides[1 - side]
    to_enemy = to_marker = table.width + table.depth
    for j in range(enemies.first, enemies.last):
        if not is_out(battle.position.units[j]):
            to_enemy = min(to_enemy, gap_to(table, j, x, y) - table.radius[i])
    if to_enemy <= max(beyond, battle.rules.engagement_range) + TOUCH:
        return FAR
    for m in range(battle.position.marker_count):
        marker = battle.position.markers[m]
        distance = length(marker.x - x, marker.y - y)
        for k in range(friends.first, friends.last):
            if not is_out(battle.position.units[k]) and is_at(battle, k, marker):
                distance += _GUARDED * battle.rules.inch
                break
        to_marker = min(to_marker, distance)
    return to_marker + _ENEMY_PULL * to_enemy
