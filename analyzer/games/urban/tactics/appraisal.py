"""What an attack is worth, in points. It is read from a table, so no dice are rolled or seen."""

import math

from analyzer.compiled import inlined, routine
from analyzer.compiled.lanes import choose
from analyzer.games.urban.battle.rules.abilities import defence_of, is_blind
from analyzer.games.urban.battle.rules.targeting import in_sight, needs_sight
from analyzer.games.urban.battle.state import Battle, Life, MeanDamage, Stance
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap


@inlined
def mean_damage_of(battle: Battle, w: int, j: int, close: bool, moved: bool) -> MeanDamage:
    """What weapon w does to a fresh model like j, in or out of contact, and moving or not."""
    cell = battle.weapons[w].row * battle.columns + battle.models[j].column
    return battle.mean_damage[4 * cell + 2 * int(close) + int(moved)]


@inlined
def expected_loss(battle: Battle, j: int, damage: float) -> float:
    """The points that a blow of about this many HP takes from j: more as it nears a kill."""
    foe = battle.models[j]
    if foe.survival_effect != NOBODY:
        blows_to_kill = battle.effects[foe.survival_effect].uses + max(foe.hp / damage, 1.0)
        return foe.worth / blows_to_kill
    # The share of its HP up to 0.6, and then a curve that joins that smoothly and tends to 1.
    # This is a hot path, so the two cases are chosen between without a branch.
    is_light = damage < 0.6 * foe.hp
    numerator = damage - choose(is_light, 0.0, 0.36) * foe.hp
    denominator = choose(is_light, foe.hp, damage - 0.2 * foe.hp)
    return foe.worth * numerator / denominator


@inlined
def value_of(battle: Battle, i: int, w: int, j: int, close: bool, moved: bool) -> float:
    """The points that one attack with i's weapon w is expected to take from j alone."""
    expected = mean_damage_of(battle, w, j, close, moved)
    foe = battle.models[j]
    if expected.lands <= 0:
        return 0.0
    plain = foe.stance != Stance.SHIELDED and foe.weakened_until < battle.clock
    if plain and battle.weapons[w].dice > 0 and not is_blind(battle, i):
        return expected.lands * expected_loss(battle, j, expected.dealt)
    return _unusual_value(battle, i, w, j, expected)


@routine
def _unusual_value(battle: Battle, i: int, w: int, j: int, expected: MeanDamage) -> float:
    """`value_of` where the table does not hold: for HP spent, blindness, or a changed defence."""
    weapon = battle.weapons[w]
    foe = battle.models[j]
    defence = defence_of(battle, j, weapon.magic)
    if weapon.dice == 0:
        damage = int((hp_to_spend(battle, i, w, j) - defence) * expected.through + 1e-9)
        sure = 8.0 if damage >= foe.hp else 1.0  # no dice: enough is a certain kill
        return expected_loss(battle, j, damage * sure) if damage > 0 else 0.0
    if is_blind(battle, i):
        gets_through = defence == 0 or weapon.armour_piercing  # its roll comes to 1 HP
        return expected_loss(battle, j, 1.0) if gets_through else 0.0
    printed_defence = foe.magic_defence if weapon.magic else foe.defence
    change = (defence - printed_defence) * expected.through
    if weapon.armour_piercing:
        change = 0.0
    return expected.lands * expected_loss(
        battle, j, max(expected.dealt - change, expected.dealt / 4)
    )


@routine
def hp_to_spend(battle: Battle, i: int, w: int, j: int) -> int:
    """The HP that i puts into a weapon with no dice: just enough to kill j, or all but its last."""
    through = max(mean_damage_of(battle, w, j, False, False).through, 0.01)
    needed = math.ceil(battle.models[j].hp / through - 1e-9)
    return min(needed + defence_of(battle, j, battle.weapons[w].magic), battle.models[i].hp - 1)


@routine
def best_within(battle: Battle, reflector: int, i: int, w: int, range_left: float) -> int:
    """The enemy within `range_left` cm at whom a reflector sends i's shot, or NOBODY."""
    weapon = battle.weapons[w]
    enemy = battle.sides[1 - battle.models[reflector].side]
    best, best_value = NOBODY, -1.0
    for n in range(enemy.standing_count):
        k = enemy.standing[n]
        if battle.models[k].life != Life.FIGHTING:
            continue
        if gap(battle.table, reflector, k) > range_left + TOUCH:
            continue
        if weapon.leap and battle.models[k].stance == Stance.ALOFT:
            continue
        value = value_of(battle, i, w, k, False, False)
        if value > best_value and (not needs_sight(weapon) or in_sight(battle, reflector, k)):
            best, best_value = k, value
    return best
