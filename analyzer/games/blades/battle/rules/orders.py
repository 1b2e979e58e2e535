"""Checking the order that a tactic has filled in, and carrying it out."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import count_attack, count_order, count_stat_use
from analyzer.games.blades.battle.log import What, log_trap, write_event
from analyzer.games.blades.battle.rules.attacks import (
    fire,
    may_attack,
    may_fire,
    may_transfix,
    strike,
)
from analyzer.games.blades.battle.rules.contact import is_near, touching
from analyzer.games.blades.battle.rules.gear import (
    mark_trap_site,
    may_disarm,
    set_trap,
    swallow_might,
    use_venom,
)
from analyzer.games.blades.battle.rules.hazards import one_move_along, remove_trap
from analyzer.games.blades.battle.rules.healing import (
    HEALING_REACH,
    heal,
    is_free_to_help,
    is_raisable,
    needs_healing,
    raise_dead,
)
from analyzer.games.blades.battle.rules.lengths import actions_to_move, may_move
from analyzer.games.blades.battle.rules.model import has, is_helpless, may_cast
from analyzer.games.blades.battle.rules.movement import move_by_choice
from analyzer.games.blades.battle.rules.wounds import is_fighting
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.data.vocabulary import MOST_DICE, Stat
from analyzer.skirmish.accounts import count_action
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import SLACK, gap

ACTIONS_TO_BREAK_FREE = 2


@inlined
def set_order(battle: Battle, act: Act, actions: int, target: int) -> None:
    battle.order.act = act.value
    battle.order.actions = actions
    battle.order.target = target


@inlined
def _is_attack(act: int) -> bool:
    return Act.STRIKE.value <= act <= Act.BREATHE.value


@inlined
def _uses_gear(act: int) -> bool:
    return Act.SIP.value <= act <= Act.DISARM.value


@inlined
def _helps(act: int) -> bool:
    return act == Act.HEAL or act == Act.RAISE


@routine
def is_legal(battle: Battle, i: int) -> bool:
    """Whether the rules let model i carry out `battle.order`."""
    me, order = battle.models[i], battle.order
    act, actions, target = order.act, order.actions, order.target
    if actions > me.actions or me.mutating:
        return False
    if act == Act.BREAK_FREE:
        return me.transfixed and actions == ACTIONS_TO_BREAK_FREE
    if act == Act.STAND:
        return me.fallen and not me.transfixed and actions == 1
    if is_helpless(me):
        return False
    if act == Act.MOVE:
        fits = battle.table.route.length <= one_move_along(battle, i, battle.table.route) + SLACK
        return fits and may_move(me) and actions == actions_to_move(battle, i)
    if _helps(act):
        is_friend = target != i and battle.models[target].side == me.side
        return is_friend and _may_help(battle, i, target)
    if act == Act.SIP:
        is_potion = target == Stat.BREATH or target == Stat.VENOM or target == Stat.MIGHT
        return is_potion and me.stats[target] > 0 and me.mouth == NOBODY and actions == 1
    if act == Act.DISARM:
        return target < battle.hazard_count and may_disarm(battle, i, target) and actions == 1
    if act == Act.SWALLOW and me.mouth == Stat.MIGHT:
        return actions == 0
    is_enemy = is_fighting(battle, target) and battle.models[target].side != me.side
    return is_enemy and _is_legal_against(battle, i, target)


@routine
def _may_help(battle: Battle, i: int, k: int) -> bool:
    """Whether model i may carry out the order to heal or raise friend k."""
    me, order, rules = battle.models[i], battle.order, battle.rule_tables
    if not is_free_to_help(me):
        return False
    if order.act == Act.HEAL:
        if not has(me, Stat.HEALS) or order.actions != 1:
            return False
        return needs_healing(battle.models[k]) and is_near(battle.table, i, k, HEALING_REACH)
    is_able = has(me, Stat.RAISES) and order.actions == rules.raising_actions
    return is_able and gap(battle.table, i, k) <= rules.raising_range and is_raisable(battle, k)


@inlined
def _is_legal_against(battle: Battle, i: int, j: int) -> bool:
    """Whether model i may carry out the order, whose target is enemy j."""
    me, order = battle.models[i], battle.order
    act, actions = order.act, order.actions
    in_contact = touching(battle.table, i, j)
    if act == Act.SWALLOW:
        return me.mouth == Stat.VENOM and in_contact and actions == 0
    if act == Act.SMASH:
        return has(me, Stat.VENOM) and me.mouth != Stat.VENOM and in_contact and actions == 1
    if act == Act.SET_TRAP:
        return actions == 1 and 1 <= order.dice <= MOST_DICE and mark_trap_site(battle, i, j)
    if not may_attack(me, act) or actions < 1:
        return False
    if act == Act.STRIKE:
        return in_contact and actions <= 2
    if act == Act.SHOOT:
        is_able = has(me, Stat.SHOOTS) and actions <= 2
    elif act == Act.BREATHE:
        is_able = me.mouth == Stat.BREATH and actions == 1
    elif act == Act.TRANSFIX:
        is_able = may_transfix(me, actions)
    else:
        is_able = may_cast(me)
    return is_able and may_fire(battle, i, j, act, actions)


@routine
def carry_out(battle: Battle, i: int) -> bool:
    """Model i carries out `battle.order`. Returns False, and counts a foul, if it is illegal."""
    if not is_legal(battle, i):
        battle.fouls += 1
        return False
    me, order = battle.models[i], battle.order
    if battle.log.is_on:
        write_event(battle, What.ACTS, i, order.target, order.act, order.actions, me.mouth, 0, 0, 0)
    me.actions -= order.actions
    _count_in_ledger(battle, i)
    if _is_attack(order.act) or _helps(order.act):
        me.attacked = True
    _apply_order(battle, i)
    return True


@inlined
def _count_in_ledger(battle: Battle, i: int) -> None:
    """Count the order that model i is about to carry out."""
    act = battle.order.act
    count_order(battle, i, act, battle.order.actions)
    if _is_attack(act):
        count_attack(battle, i, act)
        if battle.models[i].attacked:  # only a special rule allows a second attack
            count_stat_use(battle, i, Stat.MANY_BLOWS if act == Act.STRIKE else Stat.MANY_SHOTS)
    if _is_attack(act) or _helps(act) or _uses_gear(act):
        count_action(battle.accounts, i)


@inlined
def _apply_order(battle: Battle, i: int) -> None:
    """Resolve the effects of model i's order, which is legal and paid for."""
    me, order = battle.models[i], battle.order
    act, actions, target = order.act, order.actions, order.target
    if act == Act.MOVE:
        move_by_choice(battle, i, battle.table.route)
    elif act == Act.STAND:
        me.fallen = False
    elif act == Act.BREAK_FREE:
        me.transfixed = False
    elif act == Act.STRIKE:
        strike(battle, i, target, actions > 1)
    elif _is_attack(act):
        fire(battle, i, target, act, actions)
    elif act == Act.HEAL:
        heal(battle, i, target)
    elif act == Act.RAISE:
        raise_dead(battle, i, target)
    elif act == Act.SIP:
        me.mouth = target
    elif act == Act.SWALLOW and me.mouth == Stat.MIGHT:
        swallow_might(battle, i)
    elif act == Act.SET_TRAP:
        set_trap(battle, i, target, order.dice)
    elif act == Act.DISARM:
        count_stat_use(battle, i, Stat.TRAPS)
        log_trap(battle, What.TRAP_GONE, i, target, 0)
        remove_trap(battle, target)
    else:  # poison is spat or smashed
        use_venom(battle, i, target)
