"""Checking what a tactic asks for, and carrying it out. What is refused counts as a foul.

An action is paid for, has its effects, makes its move, and then its attack. The tasks that one
part raises, such as the enemy's reactions, are done before the next.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, Why, hundredths, log_event, log_rolls
from analyzer.games.custom.battle.rules.attacks import begin_attack
from analyzer.games.custom.battle.rules.counters import use_up
from analyzer.games.custom.battle.rules.events import play_events, respond
from analyzer.games.custom.battle.rules.menus import describe_effects, may_take, may_target
from analyzer.games.custom.battle.rules.movement import charge_route, follow, put_at, route_for
from analyzer.games.custom.battle.rules.payments import next_moment, pay
from analyzer.games.custom.battle.rules.queue import has_listeners, raise_event
from analyzer.games.custom.battle.rules.stats import count_changes, evaluate_for, evaluate_question
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.rules.units import pace_setter
from analyzer.games.custom.battle.rules.wounds import close_ranks
from analyzer.games.custom.battle.state import (
    ENDED,
    Battle,
    DecisionKind,
    Order,
    Presence,
    Question,
    Step,
    action_of,
    entry_of,
    is_out,
    menu_size,
    request_decision,
)
from analyzer.games.custom.data.vocabulary import Event, Whom
from analyzer.skirmish.accounts import count_action, count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap_to, is_free


@routine
def begin_action(battle: Battle, i: int, order: Order) -> None:
    """Pay for unit i's action, roll its distance, and begin its effects."""
    unit, progress = battle.position.units[i], battle.position.progress
    if not _is_legal(battle, i, order):
        battle.fouls += 1
        unit.actions_left = ENDED
        return
    entry, action = entry_of(battle, i, order.action), action_of(battle, i, order.action)
    progress.order = order
    progress.step = Step.MOVE.value
    progress.distance = 0.0
    if action.move >= 0:
        profile = pace_setter(battle, i, order.action)
        progress.distance = max(evaluate_for(battle, i, profile, action.move), 0.0)
        count_changes(battle)
    distance = hundredths(progress.distance)
    log_event(battle, What.ACTION, i, order.target, entry.action, distance, progress.phase)
    if action.move >= 0:
        log_rolls(battle, i)
    count_use(battle.accounts, i, entry.use)
    unit.actions_left -= action.cost
    unit.times_taken[order.action] += 1
    if action.is_special:
        count_action(battle.accounts, i)
    if action.uses_up != 0:
        unit.renewed = 0
        use_up(battle, i, action.uses_up)
    if not action.is_plain:
        _pay_and_take_effect(battle, i, order)


@inlined
def _is_legal(battle: Battle, i: int, order: Order) -> bool:
    unit, j = battle.position.units[i], order.target
    if order.action >= menu_size(unit) or not may_take(battle, i, order.action, unit.actions_left):
        return False
    action = action_of(battle, i, order.action)
    if action.target != Whom.SELF:
        return j != NOBODY and may_target(battle, i, order.action, j)
    if not action.is_charge:
        return True
    if j == NOBODY:
        return False
    return battle.position.units[j].side != unit.side and not is_out(battle.position.units[j])


@routine
def _pay_and_take_effect(battle: Battle, i: int, order: Order) -> None:
    action = action_of(battle, i, order.action)
    next_moment(battle)
    for payment in (action.payment, action.shared_payment):
        if payment != NOBODY:
            pay(battle, i, payment, 1)
    if action.effects != NOBODY:
        describe_effects(battle, battle.scratch.response, i, order.action, order.target)
        respond(battle)
        play_events(battle)


@routine
def make_move(battle: Battle) -> None:
    """Make the move of the action that is being taken, and let the enemy react to it."""
    progress = battle.position.progress
    i, order = progress.actor, progress.order
    unit, action = battle.position.units[i], action_of(battle, i, order.action)
    progress.step = (Step.ATTACK if action.attack != 0 else Step.ASK_FOR_ACTION).value
    if action.move < 0 or is_out(unit):
        return
    if action.is_charge:
        route = charge_route(battle, i, order.target, progress.distance)
        if not route.arrived or is_out(battle.position.units[order.target]):
            log_event(battle, What.FALLS_SHORT, i, order.target, 0, 0, 0)
            progress.step = Step.ASK_FOR_ACTION.value
            return
        unit.charged = True
    else:
        x, y, stop = order.x, order.y, order.stop
        route = route_for(battle, i, x, y, stop, progress.distance, action.may_engage)
        if route.length == 0:
            return
    unit.moved = True
    follow(battle, i, route, Why.ACTION)
    if not action.is_charge:
        close_ranks(battle, i)
    if battle.rules.events != 0:
        _play_move_events(battle, i, order.target if action.is_charge else NOBODY)


@routine
def _play_move_events(battle: Battle, i: int, charged: int) -> None:
    """Play what follows unit i's move. `charged` is the unit that it has charged, or `NOBODY`."""
    raise_event(battle, i, Event.AFTER_MOVE, NOBODY)
    play_events(battle)
    if is_out(battle.position.units[i]):
        return
    if charged != NOBODY:
        raise_event(battle, charged, Event.ENEMY_CHARGED, i)
    if has_listeners(battle, Event.ENEMY_MOVED):
        enemies = battle.position.sides[1 - battle.position.units[i].side]
        for j in range(enemies.first, enemies.last):
            if not is_out(battle.position.units[j]):
                raise_event(battle, j, Event.ENEMY_MOVED, i)
    play_events(battle)


@routine
def make_attack(battle: Battle) -> None:
    """Begin the attack of the action that is being taken, or ask for another target."""
    progress = battle.position.progress
    i, j = progress.actor, progress.order.target
    unit, action = battle.position.units[i], action_of(battle, i, progress.order.action)
    progress.step = Step.ASK_FOR_ACTION.value
    if is_out(unit) or unit.skips:
        return
    # A move may have ended elsewhere than was meant, and an effect may have removed the target.
    may_have_changed = action.move >= 0 or not action.is_plain
    if may_have_changed and (j == NOBODY or not usable_kinds(battle, i, j, action.attack)):
        request_decision(battle, DecisionKind.TARGET, unit.side, i)
        battle.position.decision.kinds = action.attack
        battle.position.decision.is_by_effect = False
    elif j != NOBODY:
        attack_by_action(battle, i, j, action.attack)


@routine
def attack_by_action(battle: Battle, i: int, j: int, kinds: int) -> None:
    """Begin unit i's attack on unit j with these kinds of weapon, or count a foul if it cannot."""
    kinds = usable_kinds(battle, i, j, kinds)
    if kinds == 0:
        battle.fouls += 1
        return
    count_action(battle.accounts, i)
    battle.position.units[i].may_get_in = False
    begin_attack(battle, i, j, kinds, False)


@routine
def arrive(battle: Battle, i: int, x: float, y: float) -> None:
    """Bring unit i on from the reserve at (x, y), or count a foul if it may not stand there."""
    table = battle.table
    unit = battle.position.units[i]
    enemies = battle.position.sides[1 - unit.side]
    beyond = evaluate_question(battle, i, Question.ARRIVES_BEYOND.value)
    least_gap = max(beyond, battle.rules.engagement_range)
    is_legal = is_free(table, i, x, y, False)
    for j in range(enemies.first, enemies.last):
        if is_out(battle.position.units[j]):
            continue
        if gap_to(table, j, x, y) - table.radius[i] <= least_gap:
            is_legal = False
    if not is_legal:
        battle.fouls += 1
        return
    unit.presence = Presence.ON_TABLE.value
    table.solid[i] = True
    put_at(battle, i, x, y)
    log_event(battle, What.ARRIVES, i, NOBODY, 0, 0, 0)
