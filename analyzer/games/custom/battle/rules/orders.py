"""Checking what a tactic asks for, and carrying it out. What is refused counts as a foul."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, hundredths, log_event, log_rolls
from analyzer.games.custom.battle.rules.attacks import attack
from analyzer.games.custom.battle.rules.movement import contact_with, follow, route_for
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.rules.units import ask, ask_in_earnest, is_engaging
from analyzer.games.custom.battle.rules.wounds import close_ranks
from analyzer.games.custom.battle.state import Action, Battle, Engaged, Order
from analyzer.skirmish.accounts import count_action, count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import Route, gap_to


@inlined
def is_on_offer(battle: Battle, i: int, a: int, phase: int, actions_left: int) -> bool:
    """Whether unit i may take an action in a phase, wherever it then stands."""
    action = battle.setting.actions[a]
    if action.cost > actions_left or not action.phases >> phase & 1:
        return False
    if battle.units[i].taken[a] >= action.most:
        return False
    return action.condition < 0 or ask(battle, i, action.condition) != 0


@inlined
def suits(action: Action, is_engaged: bool) -> bool:
    return action.engaged == Engaged.ANY or (action.engaged == Engaged.ONLY) == is_engaged


@routine
def may_take(battle: Battle, i: int, a: int, actions_left: int) -> bool:
    is_suited = suits(battle.setting.actions[a], battle.units[i].engaged > 0)
    return is_suited and is_on_offer(battle, i, a, battle.progress.phase, actions_left)


@routine
def begin_action(battle: Battle, i: int, order: Order) -> bool:
    """Pay for the order's action and make its move. Returns whether its attack may follow."""
    me, action = battle.units[i], battle.setting.actions[order.action]
    has_target = order.target != NOBODY and battle.units[order.target].side != me.side
    has_target = has_target and not battle.units[order.target].is_out
    if not may_take(battle, i, order.action, me.actions_left) or (
        action.is_charge and not has_target
    ):
        battle.fouls += 1
        me.actions_left = 0
        return False
    distance = 0.0 if action.move < 0 else max(ask_in_earnest(battle, i, action.move), 0.0)
    phase = battle.progress.phase
    log_event(battle, What.ACTION, i, order.target, order.action, hundredths(distance), phase)
    count_use(battle.accounts, i, battle.rosters[me.roster].first_action + order.action)
    me.actions_left -= action.cost
    me.taken[order.action] += 1
    add_counters(battle, i, action)
    if action.move < 0:
        return True
    log_rolls(battle, i)
    if action.is_charge:
        return _charge(battle, i, order.target, distance)
    route = route_for(battle, i, order.x, order.y, order.stop, distance, action.may_engage)
    if route.length > 0:
        me.moved = True
        follow(battle, i, route)
        close_ranks(battle, i)
    return action.attack != 0


@inlined
def add_counters(battle: Battle, i: int, action: Action) -> None:
    counters, setting = battle.units[i].counters, battle.setting
    for n in range(setting.counter_count if action.adds else 0):
        counters[n] = min(max(counters[n] + action.add[n], 0), setting.counter_most[n])


@routine
def charge_route(battle: Battle, i: int, j: int, distance: float) -> Route:
    """`arrived` says whether it ends engaged with j."""
    table = battle.table
    route = route_for(battle, i, table.x[j], table.y[j], contact_with(table, i, j), distance, True)
    route.arrived = is_engaging(battle, gap_to(table, j, route.x, route.y) - table.radius[i])
    return route


@inlined
def _charge(battle: Battle, i: int, j: int, distance: float) -> bool:
    route = charge_route(battle, i, j, distance)
    if not route.arrived:
        log_event(battle, What.FALLS_SHORT, i, j, 0, 0, 0)
        return False
    battle.units[i].moved = battle.units[i].charged = True
    follow(battle, i, route)
    return True


@routine
def finish_action(battle: Battle, i: int, action: Action, j: int) -> None:
    """Make the action's attack on unit j."""
    kinds = usable_kinds(battle, i, j, action.attack)
    if kinds == 0:
        battle.fouls += 1
        return
    count_action(battle.accounts, i)
    attack(battle, i, j, kinds)
