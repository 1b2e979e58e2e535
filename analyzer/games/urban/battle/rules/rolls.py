"""The damage roll: which dice, which are kept, and the formula."""

import math

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import roll_die
from analyzer.games.urban.battle.log import What, log_event
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    effect_count,
    is_blind,
    nth_effect,
    spend,
)
from analyzer.games.urban.battle.state import Battle, Hit, Roll
from analyzer.games.urban.data.vocabulary import Do, Fact, When
from analyzer.skirmish.records import NOBODY


@inlined
def set_plain_roll(roll: Roll, dice: int, faces: int, bonus: int) -> None:
    """Set a roll that no ability has changed."""
    roll.dice = dice
    roll.faces = faces
    roll.floor = 1
    roll.bonus = bonus
    roll.keep = 0
    roll.per_die = False
    roll.fixed = 0
    roll.scale = 1.0


@routine
def prepare_roll(battle: Battle, i: int, w: int, j: int, facts: int) -> None:
    """Set `battle.roll` for i's attack on j, with all that the attacker's abilities do to it."""
    weapon = battle.weapons[w]
    roll = battle.roll
    set_plain_roll(roll, weapon.dice, weapon.faces, weapon.plus)
    keeps_higher = False
    keeps_lower = facts & Fact.MOVE != 0
    for n in range(effect_count(battle, i, When.ATTACKING)):
        e = nth_effect(battle, i, n)
        effect = battle.effects[e]
        if effect.when != When.ATTACKING or effect.do == Do.GRACE:
            continue
        if weapon.dice == 0 and effect.do != Do.SCALE_DAMAGE:
            continue
        if not applies(battle, e, i, j, w, facts):
            continue
        spend(battle, e)
        if effect.do == Do.ADD_DICE:
            roll.dice += int(effect.amount)
        elif effect.do == Do.ADD_TOTAL:
            roll.bonus += int(effect.amount)
        elif effect.do == Do.FLOOR_DICE:
            lifted = min(math.ceil(roll.faces * effect.share - 1e-9), roll.faces - 1)
            roll.floor = max(roll.floor, lifted)
        elif effect.do == Do.KEEP_BEST:
            if effect.keeps_per_die:
                roll.per_die = True
            else:
                keeps_higher = True
        elif effect.do == Do.STEADY:
            keeps_lower = False
        elif effect.do == Do.MAXIMUM_ROLL:
            roll.fixed = roll.faces
        else:  # SCALE_DAMAGE
            roll.scale *= effect.share
    if keeps_higher and not keeps_lower:  # together they cancel
        roll.keep = 1
    elif keeps_lower and not keeps_higher:
        roll.keep = -1
    if is_blind(battle, i) and not facts & Fact.CHARGE:
        roll.fixed = 1


@routine
def roll_dice(battle: Battle, i: int) -> tuple[int, bool]:
    """Roll `battle.roll`. Returns its total, and whether every die kept shows its top face."""
    roll = battle.roll
    if roll.dice == 0:
        return roll.bonus, False
    if roll.fixed != 0:
        total = roll.dice * max(roll.fixed, roll.floor)
        log_event(battle, What.THROW, i, NOBODY, total, roll.faces, roll.dice)
        return _with_bonus(battle, i, total), False
    kept = 0
    crit = False
    attempts = 1 if roll.keep == 0 else 2
    for attempt in range(attempts):
        total = 0
        natural = 0  # the total before low dice are raised to the floor
        for _ in range(roll.dice):
            face = roll_die(battle.stream, roll.faces)
            if roll.per_die:
                face = max(face, roll_die(battle.stream, roll.faces))
            log_event(battle, What.DIE, i, NOBODY, face, 0, 0)
            natural += face
            total += max(face, roll.floor)
        log_event(battle, What.THROW, i, NOBODY, total, roll.faces, roll.dice)
        is_preferred = total > kept if roll.keep > 0 else total < kept
        if attempt == 0 or is_preferred:
            kept = total
            crit = natural == roll.dice * roll.faces
    return _with_bonus(battle, i, kept), crit


@inlined
def _with_bonus(battle: Battle, i: int, total: int) -> int:
    """Add the roll's bonus to a total, and log that."""
    bonus = battle.roll.bonus
    if bonus != 0:
        log_event(battle, What.BONUS, i, NOBODY, bonus, total + bonus, 0)
    return total + bonus


@inlined
def apply_formula(
    battle: Battle, hit: Hit, total: int, dice: int, faces: int, is_crit: bool
) -> None:
    """Set a hit's damage before defence: the total, less the number of dice, plus one.

    A crit adds `faces` HP past defence. With no dice, the total is the damage.
    """
    hit.total = total
    hit.dice = dice
    hit.crit = faces if is_crit else 0
    if dice == 0 or (hit.crit > 0 and battle.setting.raw_crit):
        hit.raw = max(total, 0)
    else:
        hit.raw = max(total - dice + 1, 0)
