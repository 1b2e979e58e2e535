"""Checking the order that a tactic has filled in, and carrying it out."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.log import What, credit, note_trap, write
from analyzer.games.blades.battle.rules.attacks import fire, may_fire, strike
from analyzer.games.blades.battle.rules.gear import (
    may_disarm,
    set_trap,
    site_trap,
    swallow_might,
    use_venom,
)
from analyzer.games.blades.battle.rules.ground import may_cast, stride, touching
from analyzer.games.blades.battle.rules.hazards import remove_trap
from analyzer.games.blades.battle.rules.movement import march
from analyzer.games.blades.battle.rules.referee import has, is_helpless
from analyzer.games.blades.battle.rules.wounds import is_fighting
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.data.vocabulary import MOST_DICE, NOBODY, Stat
from analyzer.table.geometry import SLACK

DISENGAGING = BREAKING_FREE = 2  # actions


@inlined
def give(battle: Battle, act: Act, actions: int, target: int) -> None:
    battle.order.act, battle.order.actions, battle.order.target = act.value, actions, target


@inlined
def is_attack(act: int) -> bool:
    return Act.STRIKE.value <= act <= Act.BREATHE.value


@routine
def is_legal(battle: Battle, i: int) -> bool:
    me, order = battle.models[i], battle.order
    act, actions, j = order.act, order.actions, order.target
    if actions > me.actions or me.mutating:
        return False
    if act == Act.BREAK_FREE:
        return me.transfixed and actions == BREAKING_FREE
    if act == Act.STAND:
        return me.fallen and not me.transfixed and actions == 1
    if is_helpless(me):
        return False
    if act == Act.MOVE:
        fits = battle.table.route.length <= stride(battle.referee, me) + SLACK
        return fits and actions == (DISENGAGING if me.foes > 0 else 1)
    if act == Act.SIP:
        is_potion = j == Stat.BREATH or j == Stat.VENOM or j == Stat.MIGHT
        return is_potion and me.stats[j] > 0 and me.mouth == NOBODY and actions == 1
    if act == Act.DISARM:
        return j < battle.hazard_count and may_disarm(battle, i, j) and actions == 1
    if act == Act.SWALLOW and me.mouth == Stat.MIGHT:
        return actions == 0
    return is_fighting(battle, j) and battle.models[j].side != me.side and _may_aim(battle, i, j)


@inlined
def _may_aim(battle: Battle, i: int, j: int) -> bool:
    me, order = battle.models[i], battle.order
    act, actions, in_contact = order.act, order.actions, touching(battle.table, i, j)
    if act == Act.SWALLOW:
        return me.mouth == Stat.VENOM and in_contact and actions == 0
    if act == Act.SMASH:
        return has(me, Stat.VENOM) and me.mouth != Stat.VENOM and in_contact and actions == 1
    if act == Act.SET_TRAP:
        return actions == 1 and 1 <= order.dice <= MOST_DICE and site_trap(battle, i, j)
    if me.attacked or actions < 1:
        return False
    if act == Act.STRIKE:
        return in_contact and actions <= 2
    if act == Act.SHOOT:
        able = has(me, Stat.SHOOTS) and actions <= 2
    elif act == Act.BREATHE:
        able = me.mouth == Stat.BREATH and actions == 1
    else:
        able = may_cast(me)
    return able and may_fire(battle, i, j, act, actions)


@routine
def carry_out(battle: Battle, i: int) -> bool:
    """Returns False, and counts a foul, if the order is against the rules."""
    if not is_legal(battle, i):
        battle.fouls += 1
        return False
    me, order = battle.models[i], battle.order
    act, actions, j = order.act, order.actions, order.target
    if battle.logging:
        write(battle, What.ACTS, i, j, act, actions, me.mouth, 0, 0, 0)
    me.actions -= actions
    me.attacked |= is_attack(act)
    if act == Act.MOVE:
        march(battle, i, battle.table.route)
    elif act == Act.STAND:
        me.fallen = False
    elif act == Act.BREAK_FREE:
        me.transfixed = False
    elif act == Act.STRIKE:
        strike(battle, i, j, actions > 1)
    elif is_attack(act):
        fire(battle, i, j, act, actions)
    elif act == Act.SIP:
        me.mouth = j
    elif act == Act.SWALLOW and me.mouth == Stat.MIGHT:
        swallow_might(battle, i)
    elif act == Act.SET_TRAP:
        set_trap(battle, i, j, order.dice)
    elif act == Act.DISARM:
        credit(battle, i, Stat.TRAPS)
        note_trap(battle, What.TRAP_GONE, i, j, 0)
        remove_trap(battle, j)
    else:
        use_venom(battle, i, j)
    return True
