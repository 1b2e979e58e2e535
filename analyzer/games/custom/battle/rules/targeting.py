"""Who can attack whom with what, and who has cover."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.program import Weapon
from analyzer.games.custom.battle.rules.units import is_engaging
from analyzer.games.custom.battle.state import MELEE, RANGED, Battle, Unit, is_out
from analyzer.table.geometry import TOUCH, gap, heading, inside
from analyzer.table.sight import crosses, visible_share

_BEHIND = 2.0  # inches: how far behind light terrain a base still has cover from it


_IN_FULL_VIEW = 0.99  # a base of which less than this share is visible has cover


@inlined
def kind_of(weapon: Weapon) -> int:
    return MELEE if weapon.is_melee else RANGED


@inlined
def reach_of(battle: Battle, weapon: Weapon) -> float:
    """Return a weapon's range. A melee weapon reaches at least every enemy that is engaged."""
    if weapon.is_melee:
        return max(weapon.range, battle.rules.engagement_range)
    return weapon.range


@inlined
def reaches(battle: Battle, weapon: Weapon, kinds: int, distance: float) -> bool:
    """Return whether a weapon is of one of these kinds, and works at this distance."""
    if kinds & kind_of(weapon) == 0:
        return False
    return weapon.min_range - TOUCH <= distance <= reach_of(battle, weapon) + TOUCH


@inlined
def _kinds_allowed(battle: Battle, attacker: Unit, target: Unit, distance: float) -> int:
    """Return the kinds of weapon that the two units' melees leave to the attacker."""
    if attacker.engaged > 0:
        if not is_engaging(battle, distance):
            return 0
        may_shoot = battle.rules.shoot_from
    else:
        may_shoot = target.engaged <= 0 or distance <= battle.rules.shoot_into + TOUCH
    return MELEE | RANGED if may_shoot else MELEE


@routine
def usable_kinds(battle: Battle, i: int, j: int, kinds: int) -> int:
    """Return those of these kinds of weapon with which unit i can attack unit j now."""
    attacker, target = battle.position.units[i], battle.position.units[j]
    if is_out(target) or target.side == attacker.side:
        return 0
    distance = max(gap(battle.table, i, j), 0.0)
    kinds &= _kinds_allowed(battle, attacker, target, distance)
    if kinds == 0:
        return 0
    usable = 0
    for g in range(attacker.front, attacker.last):
        group = battle.position.groups[g]
        weapons = battle.program.profiles[group.profile].weapons
        for w in range(weapons.first, weapons.last):
            weapon = battle.program.weapons[w]
            if group.uses[w - weapons.first] > 0 and reaches(battle, weapon, kinds, distance):
                usable |= kind_of(weapon)
    needs_sight = usable != 0 and battle.table.wall_count > 0 and not is_engaging(battle, distance)
    if needs_sight and visible_share(battle.table, i, j, False) <= 0:
        return 0
    return usable


@inlined
def is_sheltered(
    battle: Battle, x: float, y: float, radius: float, from_x: float, from_y: float
) -> bool:
    """Return whether light terrain covers a base at (x, y) from an attacker at (from_x, from_y).

    The base must be in the terrain or just behind it, and the attacker must be outside it.
    """
    table = battle.table
    dx, dy, distance = heading(from_x - x, from_y - y)
    reach = min(radius + _BEHIND * battle.rules.inch, distance)
    for k in range(table.barricade_count):
        box = table.barricades[k]
        if inside(box, x, y, reach) and crosses(box, x, y, x + dx * reach, y + dy * reach):
            if not inside(box, from_x, from_y, 0.0):
                return True
    return False


@routine
def has_cover(battle: Battle, i: int, j: int) -> bool:
    """Return whether unit j has cover from unit i, by light terrain or by a wall."""
    table = battle.table
    if not battle.rules.reads_cover:
        return False
    if is_sheltered(battle, table.x[j], table.y[j], table.radius[j], table.x[i], table.y[i]):
        return True
    return table.wall_count > 0 and visible_share(table, i, j, True) < _IN_FULL_VIEW
