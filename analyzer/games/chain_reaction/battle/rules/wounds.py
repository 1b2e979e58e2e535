"""What a hit does to a figure, and checking the wounded."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import What, note
from analyzer.games.chain_reaction.battle.rules import rolls
from analyzer.games.chain_reaction.battle.state import NOBODY, Battle, Life
from analyzer.games.chain_reaction.data.vocabulary import Harm, Use


@routine
def wound(battle: Battle, j: int, weapon: int) -> None:
    victim = battle.figures[j]
    if victim.life == Life.FIGHTING:
        impact = battle.weapons[weapon].impact[victim.armour]
        harm = rolls.damage(battle.referee, impact, victim.rep)
        note(battle, What.HARMED, j, j, harm, impact)
        suffer(battle, j, harm)


@routine
def suffer(battle: Battle, j: int, harm: int) -> None:
    victim = battle.figures[j]
    victim.prone |= harm == Harm.KNOCKED_DOWN
    victim.stunned |= harm == Harm.STUNNED
    if harm >= Harm.OUT:
        drop_out(battle, j, Life.DEAD.value if harm == Harm.DEAD else Life.OUT.value)


@routine
def drop_out(battle: Battle, j: int, life: int) -> None:
    victim = battle.figures[j]
    side = battle.sides[victim.side]
    victim.life, victim.patient, victim.readied = life, NOBODY, False
    victim.stunned = victim.fast = victim.charging = victim.active = False
    battle.table.solid[j] = False
    battle.quiet = 0
    side.fighting -= 1
    side.lost += victim.worth
    leave_melee(battle, j)


@routine
def leave_melee(battle: Battle, j: int) -> None:
    """Once a fight is over, those in it get their lost dice back."""
    centre, figures = battle.figures[j].centre, battle.figures
    if centre == NOBODY:
        return
    figures[j].centre, figures[j].lost, figures[j].rode_in = NOBODY, 0, False
    left = 0
    for k in range(battle.table.base_count):
        left += figures[k].centre == centre
    for k in range(battle.table.base_count if j == centre or left < 2 else 0):
        if figures[k].centre == centre:
            figures[k].centre, figures[k].lost, figures[k].rode_in = NOBODY, 0, False


@routine
def check_patient(battle: Battle, i: int, j: int) -> None:
    me, patient = battle.figures[i], battle.figures[j]
    equipment = me.equipment or patient.equipment
    harm = rolls.check_wounded(battle.referee, patient.rep, equipment, me.rep * me.medic)
    note(battle, What.CHECKS, i, j, harm, 0)
    battle.uses[Use.WOUNDED_CHECKED.value] += 1
    patient.beyond_help = True
    if harm == Harm.DEAD:
        patient.life = Life.DEAD.value
    elif harm < Harm.OUT:
        side = battle.sides[patient.side]
        patient.life, patient.prone, patient.ducked = Life.FIGHTING.value, True, False
        patient.rep = max(patient.rep - battle.referee.rep_loss, 1)
        battle.table.solid[j] = True
        side.fighting += 1
        side.lost -= patient.worth
        battle.uses[Use.WOUNDED_RETURNED.value] += 1
