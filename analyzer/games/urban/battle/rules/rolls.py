"""The damage roll: which dice, which are kept, and the formula."""

import math

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import roll_die
from analyzer.games.urban.battle.log import What, note
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    is_blind,
    nth_part,
    part_count,
    spend,
)
from analyzer.games.urban.battle.state import NOBODY, Battle, Hit, Roll
from analyzer.games.urban.data.vocabulary import Do, Fact, When


@inlined
def plain_roll(roll: Roll, dice: int, faces: int) -> None:
    roll.dice, roll.faces, roll.floor, roll.bonus = dice, faces, 1, 0
    roll.keep, roll.per_die, roll.fixed, roll.scale = 0, False, 0, 1.0


@routine
def pick_up_dice(battle: Battle, i: int, w: int, j: int, facts: int) -> None:
    """Set `battle.roll` for an attack, with all that the attacker's abilities do to it."""
    weapon, roll = battle.weapons[w], battle.roll
    plain_roll(roll, weapon.dice, weapon.faces)
    best, shaky = 0, int(facts & Fact.MOVE != 0)
    for n in range(part_count(battle, i, When.ATTACKING)):
        p = nth_part(battle, i, n)
        part = battle.parts[p]
        if part.when != When.ATTACKING or part.do == Do.GRACE:
            continue
        if (weapon.dice == 0 and part.do != Do.SCALE_DAMAGE) or not applies(
            battle, p, i, j, w, facts
        ):
            continue
        spend(battle, p)
        if part.do == Do.ADD_DICE:
            roll.dice += int(part.amount)
        elif part.do == Do.ADD_TOTAL:
            roll.bonus += int(part.amount)
        elif part.do == Do.FLOOR_DICE:
            lifted = min(math.ceil(roll.faces * part.share - 1e-9), roll.faces - 1)
            roll.floor = max(roll.floor, lifted)
        elif part.do == Do.KEEP_BEST:
            roll.per_die |= part.variant
            best |= int(not part.variant)
        elif part.do == Do.STEADY:
            shaky = 0
        elif part.do == Do.MAXIMUM_ROLL:
            roll.fixed = roll.faces
        else:
            roll.scale *= part.share
    roll.keep = best - shaky
    if is_blind(battle, i):
        roll.fixed = 1


@routine
def throw(battle: Battle, i: int) -> tuple[int, bool]:
    """Roll `battle.roll`. Returns its total, and whether every die kept shows its top face."""
    roll = battle.roll
    if roll.fixed != 0:
        total = roll.dice * max(roll.fixed, roll.floor)
        note(battle, What.THROW, i, NOBODY, total, roll.faces, roll.dice)
        return total + roll.bonus, False
    kept, crit = 0, False
    for again in range(1 + abs(roll.keep)):
        total = natural = 0
        for _ in range(roll.dice):
            face = roll_die(battle.stream, roll.faces)
            if roll.per_die:
                face = max(face, roll_die(battle.stream, roll.faces))
            note(battle, What.DIE, i, NOBODY, face, 0, 0)
            natural += face
            total += max(face, roll.floor)
        note(battle, What.THROW, i, NOBODY, total, roll.faces, roll.dice)
        if again == 0 or (total - kept) * roll.keep > 0:
            kept, crit = total, natural == roll.dice * roll.faces
    return kept + roll.bonus, crit


@inlined
def score(battle: Battle, hit: Hit, total: int, dice: int, crit_die: int) -> None:
    """The formula: the total, less the number of dice, plus one."""
    hit.total, hit.dice, hit.crit = total, dice, crit_die
    hit.raw = total if crit_die > 0 and battle.setting.raw_crit else max(total - dice + 1, 0)
