"""Wounds and healing that last: each comes as its recipient's next few turns start."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import What, log_event
from analyzer.games.urban.battle.rules.rolls import roll_dice, set_plain_roll
from analyzer.games.urban.battle.rules.wounds import heal, wound
from analyzer.games.urban.battle.state import MOST_LASTING, Battle, Life, PackedEffect
from analyzer.games.urban.data.vocabulary import Do
from analyzer.skirmish.records import NOBODY


@routine
def roll_hp(battle: Battle, effect: PackedEffect, on_the_move: bool) -> int:
    """Roll the HP of a wound or healing. Its dice are a plain sum, with no formula or crit."""
    set_plain_roll(battle.roll, effect.dice, effect.faces, int(effect.amount))
    if on_the_move:
        battle.roll.keep = -1
    total, _ = roll_dice(battle, effect.owner)
    return max(total, 0)


@inlined
def mean_hp(effect: PackedEffect) -> float:
    """The approximate mean of `roll_hp`."""
    return max(effect.amount + effect.dice * (effect.faces + 1) / 2, 0.0)


@routine
def find_lasting(battle: Battle, effect: PackedEffect, j: int) -> int:
    """The place in `battle.lasting` of this effect on j, from anyone who has it, or NOBODY."""
    for n in range(battle.lasting_count):
        lasting = battle.lasting[n]
        if lasting.model == j and battle.effects[lasting.effect].key == effect.key:
            return n
    return NOBODY


@routine
def start_lasting(battle: Battle, e: int, j: int, extra_hp: int) -> None:
    """Start effect e on j, or give it its full turns again."""
    effect = battle.effects[e]
    n = find_lasting(battle, effect, j)
    if n == NOBODY:
        if battle.lasting_count == MOST_LASTING:
            return
        n = battle.lasting_count
        battle.lasting_count += 1
    lasting = battle.lasting[n]
    lasting.model = j
    lasting.effect = e
    lasting.turns = effect.turns
    lasting.extra_hp = extra_hp
    log_event(battle, What.LASTS, j, effect.owner, effect.ability, effect.do, effect.turns)


@routine
def end_lasting_wounds(battle: Battle, j: int) -> None:
    for n in range(battle.lasting_count):
        lasting = battle.lasting[n]
        if lasting.model == j and battle.effects[lasting.effect].do == Do.WOUND:
            lasting.turns = 0


@routine
def tick_lasting(battle: Battle) -> None:
    """Deal one turn of all that lasts on the acting side, oldest first, and drop what is over.

    The caller resolves any deaths.
    """
    kept = 0
    for n in range(battle.lasting_count):
        lasting = battle.lasting[n]
        j = lasting.model
        if lasting.turns == 0 or battle.models[j].life != Life.FIGHTING:
            continue
        if battle.models[j].side == battle.acting:
            effect = battle.effects[lasting.effect]
            lasting.turns -= 1
            log_event(
                battle, What.RECURS, j, effect.owner, effect.ability, effect.do, lasting.turns
            )
            hp = roll_hp(battle, effect, False) + lasting.extra_hp
            if effect.do == Do.HEAL:
                heal(battle, j, hp)
            else:
                wound(battle, effect, j, hp)
        if lasting.turns > 0:
            battle.lasting[kept] = lasting
            kept += 1
    battle.lasting_count = kept
