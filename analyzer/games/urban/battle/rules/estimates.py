"""The expected result of an attack, read from the table of mean damage, with no dice rolled.

The tactics choose by these estimates. The rules use them to settle the two choices that fall in the
middle of an attack: how many HP to spend on it, and where to reflect it.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    defence_of,
    ignores_magic,
    is_blind,
    is_for,
    round_down,
)
from analyzer.games.urban.battle.rules.facts import damage_type, movement_fact
from analyzer.games.urban.battle.rules.lasting import find_lasting, mean_hp
from analyzer.games.urban.battle.state import (
    WAYS_TO_ATTACK,
    Battle,
    MeanDamage,
    PackedEffect,
    Stance,
)
from analyzer.games.urban.data.vocabulary import Do, Fact, When, Whom
from analyzer.skirmish.records import NOBODY

# All that may turn out to be true of a hit, for asking whether an effect could apply at all.
ANY_OUTCOME = int(Fact.ODD | Fact.EVEN | Fact.DAMAGED | Fact.UNHURT)
_LATER = 0.8  # what HP a turn later are worth, since the model may be dead by then
_CERTAIN_KILL = 8.0  # multiplies damage that is sure to kill, to bring its value near a whole kill


@inlined
def mean_damage_of(battle: Battle, w: int, j: int, close: bool, moved: bool) -> MeanDamage:
    """What weapon w does to a fresh model like j, in or out of contact, and moving or not."""
    cell = battle.weapons[w].row * battle.columns + battle.models[j].column
    way = 2 * int(close) + int(moved)  # the two flags are the bits of the last index
    return battle.mean_damage[WAYS_TO_ATTACK * cell + way]


@inlined
def expected_loss(battle: Battle, j: int, damage: float) -> float:
    """The points that a blow of about this many HP takes from j: more as it nears a kill."""
    foe = battle.models[j]
    if foe.survival_effect != NOBODY:
        blows_to_kill = battle.effects[foe.survival_effect].uses + max(foe.hp / damage, 1.0)
        return foe.worth / blows_to_kill
    # The share of its HP up to 0.6, and then a curve that joins that smoothly and tends to 1.
    if damage < 0.6 * foe.hp:
        numerator = damage
        denominator = float(foe.hp)
    else:
        numerator = damage - 0.36 * foe.hp
        denominator = damage - 0.2 * foe.hp
    return foe.worth * numerator / denominator


@inlined
def value_of(battle: Battle, i: int, w: int, j: int, close: bool, moved: bool) -> float:
    """The points that one attack with i's weapon w is expected to take from j alone.

    `close` says that they are in contact, and `moved` that the attack is made on the move.
    """
    expected = mean_damage_of(battle, w, j, close, moved)
    foe = battle.models[j]
    weapon = battle.weapons[w]
    if weapon.wounds:
        return _value_with_wounds(battle, i, w, j, close, moved)
    if expected.lands <= 0:
        return 0.0
    plain = foe.stance != Stance.SHIELDED and foe.weakened_until < battle.clock
    if plain and not weapon.spends_hp and not is_blind(battle, i):
        return expected.lands * expected_loss(battle, j, expected.dealt)
    lands, dealt = _unusual_damage(battle, i, w, j, expected)
    return lands * expected_loss(battle, j, dealt)


@routine
def _unusual_damage(
    battle: Battle, i: int, w: int, j: int, expected: MeanDamage
) -> tuple[float, float]:
    """The chance of damage and its mean, corrected for HP spent, blindness or changed defence."""
    weapon = battle.weapons[w]
    foe = battle.models[j]
    defence = defence_of(battle, j, weapon.magic)
    if weapon.spends_hp:
        damage = round_down((hp_to_spend(battle, i, w, j) - defence) * expected.through)
        if damage <= 0:
            return 0.0, 1.0
        if damage >= foe.hp:
            return 1.0, damage * _CERTAIN_KILL
        return 1.0, float(damage)
    if is_blind(battle, i) and weapon.dice > 0:
        damage = 1 + weapon.plus  # every die shows 1
        if not weapon.armour_piercing:
            damage -= defence
        if damage <= 0:
            return 0.0, 1.0
        return 1.0, float(damage)
    change = 0.0
    has_changed_defence = foe.stance == Stance.SHIELDED or foe.weakened_until >= battle.clock
    if has_changed_defence and not weapon.armour_piercing:
        printed_defence = foe.magic_defence if weapon.magic else foe.defence
        change = (defence - printed_defence) * expected.through
    return expected.lands, max(expected.dealt - change, expected.dealt / 4)


@routine
def _value_with_wounds(battle: Battle, i: int, w: int, j: int, close: bool, moved: bool) -> float:
    """`value_of` for a weapon whose hits go on to wound their target, as poison does."""
    me = battle.models[i]
    weapon = battle.weapons[w]
    expected = mean_damage_of(battle, w, j, close, moved)
    if expected.through <= 0:
        return 0.0
    # The HP lost in all, if the roll itself does damage and if it does none.
    lands, if_damaged = _unusual_damage(battle, i, w, j, expected)
    if_unhurt = 0.0
    facts = damage_type(weapon.magic) | movement_fact(moved)
    if close:
        facts |= Fact.MELEE | Fact.CONTACT
    else:
        facts |= Fact.RANGED | Fact.APART
    for e in range(me.first_effect, me.first_aura):
        effect = battle.effects[e]
        if not wounds_target(effect) or not is_for(effect, battle.models[j]):
            continue
        if effect.magic and ignores_magic(battle, j):
            continue
        if applies(battle, e, i, j, w, facts | ANY_OUTCOME):
            hp = mean_hp(effect) * discounted_ticks(battle, effect, j)
            if effect.facts & (Fact.ODD | Fact.EVEN):
                hp /= 2
            if not effect.facts & Fact.UNHURT:
                if_damaged += hp
            if not effect.facts & Fact.DAMAGED:
                if_unhurt += hp
    value = lands * expected_loss(battle, j, if_damaged)
    if if_unhurt > 0:
        value += (1 - lands) * expected_loss(battle, j, if_unhurt)
    return value


@inlined
def wounds_target(effect: PackedEffect) -> bool:
    """Whether an effect follows its owner's attacks with a wound, which `value_of` counts."""
    follows = effect.when == When.HIT or effect.when == When.AFTER_ATTACK
    return follows and effect.do == Do.WOUND and effect.whom == Whom.OTHER


@routine
def discounted_ticks(battle: Battle, effect: PackedEffect, j: int) -> float:
    """How many times over j would gain or lose an effect's HP, with later turns counting less.

    The turns that j already has coming count for nothing, since the effect only renews.
    """
    if effect.turns == 0:
        return 1.0
    n = find_lasting(battle, effect, j)
    coming = 0
    if n != NOBODY:
        coming = battle.lasting[n].turns
    return (_LATER**coming - _LATER**effect.turns) / (1 - _LATER)


@routine
def wounds_coming(battle: Battle, j: int, turns: int) -> float:
    """The HP that j's lasting wounds are expected to take within that many of its turns."""
    hp = 0.0
    for n in range(battle.lasting_count):
        lasting = battle.lasting[n]
        effect = battle.effects[lasting.effect]
        if lasting.model == j and effect.do == Do.WOUND:
            hp += mean_hp(effect) * min(lasting.turns, turns)
    return hp


@routine
def hp_to_spend(battle: Battle, i: int, w: int, j: int) -> int:
    """The HP that i puts into a weapon that spends them: enough to kill j, or all but one."""
    through = max(mean_damage_of(battle, w, j, False, False).through, 0.01)
    needed = math.ceil(battle.models[j].hp / through - 1e-9)
    return min(needed + defence_of(battle, j, battle.weapons[w].magic), battle.models[i].hp - 1)
