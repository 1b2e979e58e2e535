"""What an attack is worth, in points. It is read from a table, so no dice are rolled or seen."""

import math

from analyzer.compiled import inlined, routine
from analyzer.compiled.lanes import choose
from analyzer.games.urban.battle.rules.abilities import defence_of, is_blind
from analyzer.games.urban.battle.rules.targeting import in_sight, needs_sight
from analyzer.games.urban.battle.state import NOBODY, Battle, Harm, Life, Stance
from analyzer.table.geometry import TOUCH, gap


@inlined
def harm_of(battle: Battle, w: int, j: int, close: bool, moved: bool) -> Harm:
    cell = battle.weapons[w].row * battle.columns + battle.models[j].column
    return battle.harm[4 * cell + 2 * int(close) + int(moved)]


@inlined
def toll(battle: Battle, j: int, damage: float) -> float:
    """The worth of a blow of about this size to model j: more as it comes nearer to a kill."""
    foe = battle.models[j]
    if foe.lives != NOBODY:
        return foe.worth / (battle.parts[foe.lives].uses + max(foe.hp / damage, 1.0))
    # The share of its HP up to 0.6, and then a curve that joins that smoothly and tends to 1.
    bend = choose(damage < 0.6 * foe.hp, 0.0, 1.0)
    below = choose(damage < 0.6 * foe.hp, foe.hp, damage - 0.2 * foe.hp)
    return foe.worth * (damage - bend * 0.36 * foe.hp) / below


@inlined
def value_of(battle: Battle, i: int, w: int, j: int, close: bool, moved: bool) -> float:
    """The worth of what a weapon would do to j alone."""
    harm, foe = harm_of(battle, w, j, close, moved), battle.models[j]
    if harm.lands <= 0:
        return 0.0
    plain = foe.stance != Stance.SHIELDED and foe.weakened_until < battle.clock
    if plain and battle.weapons[w].dice > 0 and not is_blind(battle, i):
        return harm.lands * toll(battle, j, harm.dealt)
    return _unusual_value(battle, i, w, j, harm)


@routine
def _unusual_value(battle: Battle, i: int, w: int, j: int, harm: Harm) -> float:
    weapon, foe = battle.weapons[w], battle.models[j]
    defence = defence_of(battle, j, weapon.magic)
    if weapon.dice == 0:
        damage = int((hp_to_spend(battle, i, w, j) - defence) * harm.through + 1e-9)
        sure = 8.0 if damage >= foe.hp else 1.0  # no dice: enough is a certain kill
        return toll(battle, j, damage * sure) if damage > 0 else 0.0
    if is_blind(battle, i):
        return toll(battle, j, 1.0) * int(defence == 0 or weapon.armour_piercing)
    change = (defence - (foe.magic_defence if weapon.magic else foe.defence)) * harm.through
    if weapon.armour_piercing:
        change = 0.0
    return harm.lands * toll(battle, j, max(harm.dealt - change, harm.dealt / 4))


@routine
def hp_to_spend(battle: Battle, i: int, w: int, j: int) -> int:
    """Just enough to kill, or all but the last."""
    through = max(harm_of(battle, w, j, False, False).through, 0.01)
    needed = math.ceil(battle.models[j].hp / through - 1e-9)
    return min(needed + defence_of(battle, j, battle.weapons[w].magic), battle.models[i].hp - 1)


@routine
def best_within(battle: Battle, reflector: int, i: int, w: int, range_left: float) -> int:
    """The enemy at whom a reflector sends the shot that i fired."""
    weapon, enemy = battle.weapons[w], battle.sides[1 - battle.models[reflector].side]
    best, best_value = NOBODY, -1.0
    for n in range(enemy.standing_count):
        k = enemy.standing[n]
        if (
            battle.models[k].life != Life.FIGHTING
            or gap(battle.table, reflector, k) > range_left + TOUCH
        ):
            continue
        if weapon.leap and battle.models[k].stance == Stance.ALOFT:
            continue
        value = value_of(battle, i, w, k, False, False)
        if value > best_value and (not needs_sight(weapon) or in_sight(battle, reflector, k)):
            best, best_value = k, value
    return best
