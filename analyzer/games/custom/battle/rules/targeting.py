"""Who can attack whom with what, and what the formulas are told of it."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.procedures import add_changes, cast, clear_changes
from analyzer.games.custom.battle.rules.referee import Weapon
from analyzer.games.custom.battle.rules.units import add_auras, is_engaging
from analyzer.games.custom.battle.state import MELEE, RANGED, Battle, is_out
from analyzer.games.custom.data.vocabulary import Fact, Role
from analyzer.table.geometry import TOUCH, gap, heading, inside
from analyzer.table.sight import crosses, visible_share

_BEHIND = 2.0  # inches: how far behind light terrain a base still has cover from it


@inlined
def reach_of(battle: Battle, weapon: Weapon) -> float:
    return max(weapon.range, battle.rules.within) if weapon.is_melee else weapon.range


@inlined
def reaches(battle: Battle, weapon: Weapon, kinds: int, distance: float) -> bool:
    is_meant = kinds & (MELEE if weapon.is_melee else RANGED) != 0
    return is_meant and weapon.min_range - TOUCH <= distance <= reach_of(battle, weapon) + TOUCH


@inlined
def kinds_allowed(battle: Battle, is_engaged: bool, other_is_engaged: bool, distance: float) -> int:
    """The kinds of weapon that melees leave to a unit, against one that is so far away."""
    rules = battle.rules
    if is_engaged:
        return (MELEE + RANGED * rules.shoot_from) * is_engaging(battle, distance)
    return MELEE + RANGED * (not other_is_engaged or distance <= rules.shoot_into + TOUCH)


@routine
def usable_kinds(battle: Battle, i: int, j: int, kinds: int) -> int:
    """Of these kinds of weapon, those with which unit i can attack unit j now."""
    me, foe, referee = battle.position.units[i], battle.position.units[j], battle.referee
    if is_out(foe) or foe.side == me.side:
        return 0
    distance = max(gap(battle.table, i, j), 0.0)
    kinds &= kinds_allowed(battle, me.engaged > 0, foe.engaged > 0, distance)
    found = 0
    for g in range(me.front, me.last if kinds else 0):
        weapons = referee.profiles[battle.position.groups[g].profile].weapons
        for w in range(weapons.first, weapons.last):
            weapon = referee.weapons[w]
            if battle.position.groups[g].uses[w - weapons.first] > 0:
                if reaches(battle, weapon, kinds, distance):
                    found |= MELEE if weapon.is_melee else RANGED
    if found and battle.table.wall_count > 0 and not is_engaging(battle, distance):
        return found * (visible_share(battle.table, i, j, False) > 0)
    return found


@inlined
def is_sheltered(
    battle: Battle, x: float, y: float, radius: float, from_x: float, from_y: float
) -> bool:
    """Whether a base there is in light terrain or just behind it, and the attacker is not in it."""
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
    table = battle.table
    if not battle.rules.reads_cover:
        return False
    if is_sheltered(battle, table.x[j], table.y[j], table.radius[j], table.x[i], table.y[i]):
        return True
    return table.wall_count > 0 and visible_share(table, i, j, True) < 0.99


@inlined
def prepare_attack(battle: Battle, i: int, profile: int, w: int, j: int) -> None:
    """For one model of unit i on the next of unit j. The facts and states are already told."""
    referee, foe = battle.referee, battle.position.units[j]
    target = battle.position.groups[foe.front].profile
    scope = referee.procedures[referee.attack].scope
    cast(referee, profile, w, target)
    referee.values[Fact.MELEE.value] = referee.weapons[w].is_melee
    clear_changes(referee)
    add_changes(referee, referee.profiles[profile].changes, Role.ATTACKER.value, i, scope)
    add_changes(referee, referee.weapons[w].changes, Role.ATTACKER.value, i, scope)
    add_changes(referee, referee.profiles[target].changes, Role.TARGET.value, j, scope)
    if battle.position.has_auras:
        add_auras(battle, i, Role.ATTACKER.value, scope)
        add_auras(battle, j, Role.TARGET.value, scope)
