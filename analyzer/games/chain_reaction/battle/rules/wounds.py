"""What a hit does to a figure, and checking the wounded."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.log import What, log_event
from analyzer.games.chain_reaction.battle.rules import rolls
from analyzer.games.chain_reaction.battle.rules.ground import distance_between, walled_off
from analyzer.games.chain_reaction.battle.state import Battle, Figure, Life, count_ability
from analyzer.games.chain_reaction.data.vocabulary import Ability, Harm
from analyzer.skirmish.accounts import count_action, count_harm, count_recovery
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import SLACK


@routine
def wound(battle: Battle, attacker: int, j: int, weapon_id: int) -> None:
    """Roll the damage of one hit on figure j with a weapon, unless j is down already."""
    victim = battle.figures[j]
    if victim.life == Life.FIGHTING:
        impact = battle.weapons[weapon_id].impact[victim.armour]
        harm = rolls.damage(battle.rule_tables, impact, victim.rep)
        log_event(battle, What.HARMED, j, attacker, harm, impact)
        apply_harm(battle, attacker, j, harm)


@routine
def apply_harm(battle: Battle, attacker: int, j: int, harm: int) -> None:
    """Make figure j suffer a `Harm`."""
    if harm == Harm.KNOCKED_DOWN:
        battle.figures[j].prone = True
    elif harm == Harm.STUNNED:
        battle.figures[j].stunned = True
    elif harm >= Harm.OUT:
        life = Life.DEAD.value if harm == Harm.DEAD else Life.OUT.value
        drop_out(battle, attacker, j, life)
        _shake_witnesses(battle, attacker, j)


@routine
def _shake_witnesses(battle: Battle, attacker: int, j: int) -> None:
    """Mark for a Man Down test each friend that is near figure j, with no wall between."""
    table, side = battle.table, battle.sides[battle.figures[j].side]
    for i in range(side.first, side.last):
        if distance_between(battle, i, j) <= battle.rule_tables.man_down_range + SLACK:
            if not walled_off(battle, table.x[i], table.y[i], table.x[j], table.y[j]):
                battle.figures[i].shaken_by = attacker
                battle.any_shaken = True


@routine
def drop_out(battle: Battle, attacker: int, j: int, life: int) -> None:
    """Figure j stops fighting, and its side loses all its worth. The attacker may be a friend."""
    victim = battle.figures[j]
    side = battle.sides[victim.side]
    victim.life = life
    victim.patient = NOBODY
    victim.stunned = victim.moved_fast = victim.charging = False
    victim.active = victim.grenade_ready = False
    battle.table.solid[j] = False
    battle.quiet_turns = 0
    side.fighting -= 1
    side.points_lost += victim.worth
    count_harm(battle.accounts, attacker, j, victim.worth)
    leave_melee(battle, j)


@routine
def leave_melee(battle: Battle, j: int) -> None:
    """Take j out of its melee. That ends it for all, if j was the lone figure or its last foe."""
    figures = battle.figures
    centre = figures[j].melee_centre
    if centre == NOBODY:
        return
    _clear_melee(figures[j])
    fighters = 0
    for k in range(battle.table.base_count):
        if figures[k].melee_centre == centre:
            fighters += 1
    if j == centre or fighters < 2:
        for k in range(battle.table.base_count):
            if figures[k].melee_centre == centre:
                _clear_melee(figures[k])


@inlined
def _clear_melee(figure: Figure) -> None:
    figure.melee_centre = NOBODY
    figure.lost_dice = 0
    figure.charged_mounted = False


@routine
def check_patient(battle: Battle, i: int, j: int) -> None:
    """Have figure i check casualty j, which dies, stays out, or returns with less Rep.

    A casualty gets only one check.
    """
    me, patient = battle.figures[i], battle.figures[j]
    equipment = me.equipment or patient.equipment
    medic_rep = me.rep if me.medic else 0
    harm = rolls.check_wounded(battle.rule_tables, patient.rep, equipment, medic_rep)
    log_event(battle, What.CHECKS, i, j, harm, 0)
    count_action(battle.accounts, i)
    count_ability(battle, i, Ability.WOUNDED_CHECKED)
    patient.beyond_help = True
    if harm == Harm.DEAD:
        patient.life = Life.DEAD.value
    elif harm < Harm.OUT:
        side = battle.sides[patient.side]
        patient.life = Life.FIGHTING.value
        patient.prone = True
        patient.ducked = False
        patient.rep = max(patient.rep - battle.rule_tables.rep_loss, 1)
        battle.table.solid[j] = True
        side.fighting += 1
        side.points_lost -= patient.worth
        count_recovery(battle.accounts, j, patient.worth)
        count_ability(battle, i, Ability.WOUNDED_RETURNED)
