"""Sending a shot back: whether a model does, and at whom."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import can, find_effect, spend
from analyzer.games.urban.battle.rules.estimates import value_of
from analyzer.games.urban.battle.rules.targeting import in_sight, needs_sight
from analyzer.games.urban.battle.state import Battle, Life, Stance
from analyzer.games.urban.data.vocabulary import Do, Fact, When
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap


@inlined
def try_to_reflect(battle: Battle, j: int, i: int, facts: int) -> bool:
    """Spend a use of j's ability to send back i's attack, if it can. Returns whether it did.

    A reaction cannot be sent back.
    """
    if not can(battle.models[j], Do.REFLECT_SHOT) or facts & Fact.REACTION or i == j:
        return False
    e = find_effect(battle, j, When.ATTACKED, Do.REFLECT_SHOT, i, NOBODY, facts)
    spend(battle, e)
    return e != NOBODY


@routine
def reflection_target(battle: Battle, reflector: int, i: int, w: int, range_left: float) -> int:
    """The enemy within `range_left` cm who would lose most to i's reflected shot, or NOBODY."""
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
