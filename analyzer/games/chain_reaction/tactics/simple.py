"""The tactics `stand` and `charge`, and the attack that ends any activation."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import Action, log_action
from analyzer.games.chain_reaction.battle.rules.blasts import throw_grenade
from analyzer.games.chain_reaction.battle.rules.ground import turn_to
from analyzer.games.chain_reaction.battle.rules.melee import can_be_charged, charge, in_contact
from analyzer.games.chain_reaction.battle.rules.movement import can_go_on, move
from analyzer.games.chain_reaction.battle.rules.orders import ADVANCE_GAP
from analyzer.games.chain_reaction.battle.rules.shooting import shoot
from analyzer.games.chain_reaction.battle.state import Battle
from analyzer.games.chain_reaction.tactics.throws import plan_throw
from analyzer.games.chain_reaction.tactics.worth import (
    NEAR_MOVES,
    best_shot,
    has_grenade,
    melee_worth,
    nearest_foe,
)
from analyzer.skirmish.accounts import count_action
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR


@routine
def play_stand(battle: Battle, i: int) -> None:
    """Have figure i attack without moving. It fights a foe in contact, unless a shot is better."""
    j, _ = nearest_foe(battle, i)
    if in_contact(battle, i, j) and can_be_charged(battle, j):
        shot, _, _ = best_shot(battle, i)
        if melee_worth(battle, i, j) >= shot:
            dared = charge(battle, i, j, False)
            if dared:
                return
    attack(battle, i)


@routine
def play_charge(battle: Battle, i: int) -> None:
    """Have figure i charge the nearest foe if a move reaches it, or else advance on it.

    It runs if the foe is over two moves away and it has no shot.
    """
    table = battle.table
    j, inches = nearest_foe(battle, i)
    reach = battle.rule_tables.move + battle.rule_tables.contact
    if inches <= reach and can_be_charged(battle, j):
        dared = charge(battle, i, j, False)
        if not dared:
            attack(battle, i)
        return
    fast = False
    if inches > reach + battle.rule_tables.move:
        shot, _, _ = best_shot(battle, i)
        fast = shot == 0
    move(battle, i, table.x[j], table.y[j], ADVANCE_GAP, fast, FAR)
    attack(battle, i)


@routine
def attack(battle: Battle, i: int) -> None:
    """Make the best shot or throw from where i stands. With none, it gets ready for one."""
    if not can_go_on(battle, i):
        return
    shot = 0.0
    slot = target = NOBODY
    if not battle.figures[i].out_of_ammo:
        shot, slot, target = best_shot(battle, i)
    if plan_throw(battle, i, False) > shot:
        count_action(battle.accounts, i)
        throw_grenade(battle)
    elif shot > 0:
        shoot(battle, i, slot, target)
    else:
        get_ready(battle, i)


@routine
def get_ready(battle: Battle, i: int) -> None:
    """Face the nearest foe, and reload, or else ready a grenade if that foe is near."""
    me, table = battle.figures[i], battle.table
    j, inches = nearest_foe(battle, i)
    if j != NOBODY:
        turn_to(battle, i, table.x[j], table.y[j])
    is_near = inches < NEAR_MOVES * battle.rule_tables.move
    if me.out_of_ammo:
        me.out_of_ammo = False
        log_action(battle, i, Action.RELOADS, i)
    elif not me.grenade_ready and is_near and has_grenade(battle, i):
        me.grenade_ready = True
        log_action(battle, i, Action.READIES, i)
