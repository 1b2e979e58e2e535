"""One figure's activation: what it must do, and then what its tactic chooses."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import Action, What, log_action, log_event
from analyzer.games.chain_reaction.battle.rules.blasts import check_remotes, throw_grenade
from analyzer.games.chain_reaction.battle.rules.estimates import best_gun
from analyzer.games.chain_reaction.battle.rules.melee import charge, in_contact
from analyzer.games.chain_reaction.battle.rules.movement import can_go_on, stand_up
from analyzer.games.chain_reaction.battle.rules.orders import (
    begin_tending,
    is_ordered_to_run,
    move_as_ordered,
)
from analyzer.games.chain_reaction.battle.rules.shooting import shoot
from analyzer.games.chain_reaction.battle.rules.wounds import check_patient
from analyzer.games.chain_reaction.battle.state import Battle, Life, OrderKind, is_over
from analyzer.games.chain_reaction.data.vocabulary import Fuse
from analyzer.games.chain_reaction.tactics.simple import attack, get_ready, play_charge, play_stand
from analyzer.games.chain_reaction.tactics.skilled import plan_skilled
from analyzer.games.chain_reaction.tactics.threats import is_in_timed_blast, plan_escape
from analyzer.games.chain_reaction.tactics.throws import plan_throw
from analyzer.skirmish.accounts import count_action, count_activation
from analyzer.skirmish.records import NOBODY, Tactics


@routine
def begin_activation(battle: Battle, i: int) -> bool:
    """Do what figure i must: recover from a stun, check a patient, or stand up.

    Returns whether it may then choose what to do.
    """
    me = battle.figures[i]
    count_activation(battle.accounts, i)
    log_event(battle, What.ACTIVATES, i, i, 0, 0)
    me.moved_fast = False
    me.stood_for += 1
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
    """Play the rest of figure i's activation by its side's tactic."""
    tactics = battle.sides[battle.figures[i].side].tactics
    if tactics == Tactics.CHARGE:
        play_charge(battle, i)
    elif tactics == Tactics.STAND:
        play_stand(battle, i)
    else:
        if not battle.has_order:
            plan_skilled(battle, i)
        battle.has_order = False
        _carry_out_order(battle, i)
    check_remotes(battle)


@routine
def _carry_out_order(battle: Battle, i: int) -> None:
    """Have figure i follow `battle.order`. After a move, its tactic picks an attack from there."""
    kind = battle.order.kind
    j = battle.order.whom
    if kind == OrderKind.THROW:
        plan_throw(battle, i, True)
        fuse = battle.planned_throw.fuse
        count_action(battle.accounts, i)
        throw_grenade(battle)
        may_move = fuse == Fuse.TIMER or fuse == Fuse.REMOTE
        if may_move and can_go_on(battle, i) and plan_escape(battle, i):
            move_as_ordered(battle, i)
    elif kind == OrderKind.CHARGE:
        dared = charge(battle, i, j, is_ordered_to_run(battle))
        if not dared:
            attack(battle, i)
    elif kind == OrderKind.SHOOT:
        _, slot = best_gun(battle, i, j, 0.0)
        shoot(battle, i, slot, j)
    elif kind == OrderKind.WAIT:
        get_ready(battle, i)
    else:
        move_as_ordered(battle, i)
        if kind == OrderKind.TEND:
            begin_tending(battle, i, j)
        attack(battle, i)
