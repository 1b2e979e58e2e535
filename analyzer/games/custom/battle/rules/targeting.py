"""Who can attack whom with what, and who has cover."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.context import begin_strike, prepare_attack
from analyzer.games.custom.battle.rules.ground import patch_covers
from analyzer.games.custom.battle.rules.procedures import run_question
from analyzer.games.custom.battle.rules.program import Trait, Weapon
from analyzer.games.custom.battle.rules.units import is_engaging
from analyzer.games.custom.battle.state import (
    MELEE,
    ON_THE_MOVE,
    RANGED,
    UNSEEN,
    Battle,
    Group,
    Unit,
    has,
    has_bit,
    is_out,
)
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap, heading, inside
from analyzer.table.sight import crosses, visible_share

_BEHIND = 2.0  # inches: how far behind light terrain a base still has cover from it
_IN_FULL_VIEW = 0.99  # a base of which less than this share is visible has cover


@inlined
def distance_between(battle: Battle, i: int, j: int) -> float:
    """Return the gap between two units as formulas read it, which is never below 0."""
    return max(gap(battle.table, i, j), 0.0)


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
    if kinds & kind_of(weapon) == 0 or (kinds & UNSEEN != 0 and not weapon.indirect):
        return False
    return weapon.min_range - TOUCH <= distance <= reach_of(battle, weapon) + TOUCH


@inlined
def is_ready(battle: Battle, group: Group, w: int, kinds: int, distance: float) -> bool:
    """Return whether a group may use its weapon w, as one of these kinds and at this distance."""
    n = w - battle.program.profiles[group.profile].weapons.first
    if group.uses[n] <= 0 or has_bit(group.barred | group.withheld, n):
        return False
    return reaches(battle, battle.program.weapons[w], kinds, distance)


@inlined
def bar_weapons(battle: Battle, i: int, j: int, distance: float) -> None:
    """Note which of unit i's weapons have a condition that fails, for an attack on unit j."""
    if has(battle.position.units[i], Trait.WEAPON_CONDITIONS):
        _bar_weapons(battle, i, j, distance)


@routine
def _bar_weapons(battle: Battle, i: int, j: int, distance: float) -> None:
    program, unit = battle.program, battle.position.units[i]
    exchange = battle.position.exchange
    is_back = exchange.is_on and exchange.is_back and exchange.target == i
    is_back = is_back and not battle.scratch.is_in_reaction
    begin_strike(battle, i, j, distance, has_cover(battle, i, j), is_back)
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        weapons = program.profiles[group.profile].weapons
        group.barred = 0
        for w in range(weapons.first, weapons.last):
            if not meets_its_condition(battle, i, group.profile, w, j):
                group.barred |= 1 << (w - weapons.first)


@inlined
def meets_its_condition(battle: Battle, i: int, profile: int, w: int, j: int) -> bool:
    """Return whether weapon w's `if` holds. The arguments are those of `prepare_attack`."""
    program = battle.program
    condition = program.weapons[w].condition
    if condition == NOBODY:
        return True
    prepare_attack(battle, i, profile, w, j)
    return run_question(program, battle.frame, program.procedures[condition]) != 0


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


@inlined
def usable_kinds(battle: Battle, i: int, j: int, kinds: int) -> int:
    """Return those of these kinds of weapon with which unit i can attack unit j now, or 0.

    The answer has `UNSEEN` too, if it is so. Trying the weapons' conditions overwrites the frame.
    """
    return _usable_kinds(battle, i, j, kinds, True, True)


@inlined
def has_weapon_for(battle: Battle, i: int, j: int, kinds: int, is_tried: bool) -> bool:
    """Return whether unit i could attack unit j, and leave the frame as it is.

    Its weapons' conditions count only if `is_tried`: `bar_weapons` has tried them on unit j.
    """
    return _usable_kinds(battle, i, j, kinds, is_tried, False) != 0


@routine
def _usable_kinds(
    battle: Battle, i: int, j: int, kinds: int, minds_conditions: bool, tries_them: bool
) -> int:
    attacker, target = battle.position.units[i], battle.position.units[j]
    if is_out(target) or target.side == attacker.side:
        return 0
    distance = distance_between(battle, i, j)
    others_engaged = attacker.engaged - (1 if is_engaging(battle, distance) else 0)
    if kinds & ON_THE_MOVE == 0 or others_engaged > 0:
        kinds &= _kinds_allowed(battle, attacker, target, distance)
    kinds &= MELEE | RANGED
    if kinds == 0:
        return 0
    if tries_them:
        bar_weapons(battle, i, j, distance)
    usable = usable_unseen = 0
    for g in range(attacker.front, attacker.last):
        group = battle.position.groups[g]
        weapons = battle.program.profiles[group.profile].weapons
        for w in range(weapons.first, weapons.last):
            weapon, n = battle.program.weapons[w], w - weapons.first
            if minds_conditions and has_bit(group.barred, n):
                continue
            if group.uses[n] > 0 and reaches(battle, weapon, kinds, distance):
                usable |= kind_of(weapon)
                if weapon.indirect:
                    usable_unseen |= kind_of(weapon) | UNSEEN
    if usable == 0 or is_in_sight(battle, i, j):
        return usable
    return usable_unseen


@inlined
def is_in_sight(battle: Battle, i: int, j: int) -> bool:
    """Return whether unit i sees any part of unit j. It always sees one that is in contact."""
    if battle.table.wall_count == 0 or is_engaging(battle, gap(battle.table, i, j)):
        return True
    return visible_share(battle.table, i, j, False) > 0


@inlined
def is_in_blast(battle: Battle, i: int, weapon: Weapon, j: int, k: int) -> bool:
    """Return whether unit i's blast on unit j catches unit k too. One in melee spares its user."""
    if k == j or is_out(battle.position.units[k]) or (k == i and weapon.is_melee):
        return False
    return gap(battle.table, j, k) <= weapon.area + TOUCH


@inlined
def models_in_range(battle: Battle, i: int, group: Group, weapon: Weapon, distance: float) -> int:
    """Return how many of a group of unit i attack with a weapon, on a target so far away."""
    if not battle.rules.only_in_range or group.alive == 1:
        return group.alive
    return max(int(group.alive * _share_in_range(battle, i, weapon, distance) + 0.5), 1)


@routine
def _share_in_range(battle: Battle, i: int, weapon: Weapon, distance: float) -> float:
    """Return the share of unit i's circle in which a model's base would be in range."""
    radius = battle.table.radius[i]
    depth = reach_of(battle, weapon) - distance + 2 * battle.position.units[i].model_radius
    if depth >= 2 * radius:
        return 1.0
    angle = 2 * math.acos(1 - max(depth, 0.0) / radius)
    return (angle - math.sin(angle)) / (2 * math.pi)  # the area of a circular segment


@inlined
def is_sheltered(
    battle: Battle, x: float, y: float, radius: float, from_x: float, from_y: float
) -> bool:
    """Return whether light terrain covers a base at (x, y) from an attacker at (from_x, from_y).

    The base must be in the terrain or just behind it, and the attacker must be outside it.
    """
    if battle.ground.patch_count > 0 and patch_covers(battle, x, y, from_x, from_y):
        return True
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
