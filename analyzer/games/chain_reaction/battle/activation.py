"""One figure's activation: what it must do, and then what its tactic chooses."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import Action, What, log_action, log_event
from analyzer.games.chain_reaction.battle.rules.blasts import check_remotes
from analyzer.games.chain_reaction.battle.rules.melee import in_contact
from analyzer.games.chain_reaction.battle.rules.movement import can_go_on, stand_up
from analyzer.games.chain_reaction.battle.rules.orders import carry_out
from analyzer.games.chain_reaction.battle.rules.wounds import check_patient
from analyzer.games.chain_reaction.battle.state import Battle, Life, is_over
from analyzer.games.chain_reaction.tactics.simple import play_charge, play_stand
from analyzer.games.chain_reaction.tactics.skilled import plan_skilled
from analyzer.games.chain_reaction.tactics.threats import is_in_timed_blast
from analyzer.skirmish.accounts import count_activation
from analyzer.skirmish.records import NOBODY, Tactics


@routine
def begin_activation(battle: Battle, i: int) -> bool:
    """Recover from a stun, check a patient, or stand up. Returns whether i may then choose."""
    me = battle.figures[i]
    count_activation(battle.accounts, i)
    log_event(battle, What.ACTIVATES, i, i, 0, 0)
    me.moved_fast = False
    if me.stunned:
        me.stunned = False
        log_action(battle, i, Action.RECOVERS, i)
        return False
    j = me.patient
    me.patient = NOBODY
    if me.melee_centre != NOBODY:
        return False
    if j != NOBODY and not is_in_timed_blast(battle, i):
        patient = battle.figures[j]
        if patient.life == Life.OUT and not patient.beyond_help and in_contact(battle, i, j):
            check_patient(battle, i, j)
            return False
    stand_up(battle, i)
    return can_go_on(battle, i) and not is_over(battle)


@routine
def act(battle: Battle, i: int) -> None:
    """Play the rest of i's activation by its side's tactic."""
    tactics = battle.sides[battle.figures[i].side].tactics
    if tactics == Tactics.CHARGE:
        play_charge(battle, i)
    elif tactics == Tactics.STAND:
        play_stand(battle, i)
    else:
        if not battle.overruled:
            plan_skilled(battle, i)
        battle.overruled = False
        carry_out(battle, i)
    check_remotes(battle)
