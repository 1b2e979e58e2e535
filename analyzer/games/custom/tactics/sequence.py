"""Which unit a side activates next, and where one that comes late arrives."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.markers import is_at
from analyzer.games.custom.battle.state import Battle, is_out
from analyzer.table.geometry import FAR, TOUCH, gap, gap_to, is_free, length

_BEARINGS = 12
_GUARDED = 24.0  # inches: how much farther a marker seems, if a friend is at it


@inlined
def activation_priority(battle: Battle, i: int) -> float:
    """Those in a fight strike before they are struck. Of the rest, the cheap ones go first.

    That keeps the dear ones back until the enemy has shown where it is going.
    """
    unit = battle.position.units[i]
    points = unit.model_points * unit.models
    if unit.engaged > 0:
        return 2 * points * (2 - unit.hp / unit.full_hp)
    enemies = battle.position.sides[1 - unit.side]
    reach = unit.reach + (unit.pace.shot_step if unit.reach > 3 else unit.pace.blow_step)
    for j in range(enemies.first, enemies.last):
        if not is_out(battle.position.units[j]) and gap(battle.table, i, j) <= reach:
            return points
    return -points


@routine
def arrival_spot(battle: Battle, i: int, beyond: float) -> tuple[bool, float, float]:
    """As near as it may come to a marker that its side needs, or else to an enemy."""
    table, me = battle.table, battle.position.units[i]
    best, best_x, best_y = FAR, 0.0, 0.0
    for n in range(battle.position.marker_count + table.base_count):
        j = n - battle.position.marker_count
        if j >= 0 and (
            is_out(battle.position.units[j]) or battle.position.units[j].side == me.side
        ):
            continue
        x, y = (
            (battle.position.markers[n].x, battle.position.markers[n].y)
            if j < 0
            else (table.x[j], table.y[j])
        )
        ring = table.radius[i] + (1.0 if j < 0 else table.radius[j] + beyond + 3 * TOUCH)
        for k in range(_BEARINGS):
            angle = 2 * math.pi * k / _BEARINGS + math.pi * me.side
            spot_x, spot_y = x + ring * math.cos(angle), y + ring * math.sin(angle)
            cost = _cost_of_arriving(battle, i, spot_x, spot_y, beyond)
            if cost < best and is_free(table, i, spot_x, spot_y, False):
                best, best_x, best_y = cost, spot_x, spot_y
    if best == FAR and is_free(table, i, table.x[i], table.y[i], False):  # its place in the line
        best = _cost_of_arriving(battle, i, table.x[i], table.y[i], beyond)
        best_x, best_y = table.x[i], table.y[i]
    return best < FAR, best_x, best_y


@inlined
def _cost_of_arriving(battle: Battle, i: int, x: float, y: float, beyond: float) -> float:
    table, side = battle.table, battle.position.units[i].side
    nearest = to_marker = table.width + table.depth
    for j in range(battle.position.sides[1 - side].first, battle.position.sides[1 - side].last):
        if not is_out(battle.position.units[j]):
            nearest = min(nearest, gap_to(table, j, x, y) - table.radius[i])
    if nearest <= max(beyond, battle.rules.within) + TOUCH:
        return FAR
    for m in range(battle.position.marker_count):
        marker, is_guarded = battle.position.markers[m], False
        for k in range(battle.position.sides[side].first, battle.position.sides[side].last):
            is_guarded |= not is_out(battle.position.units[k]) and is_at(battle, k, marker)
        detour = _GUARDED * battle.rules.inch if is_guarded else 0.0
        to_marker = min(to_marker, length(marker.x - x, marker.y - y) + detour)
    return to_marker + 0.5 * nearest
