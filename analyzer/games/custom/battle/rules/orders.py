"""Checking what a tactic asks for, and carrying it out. What is refused counts as a foul."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, hundredths, log_event, log_rolls
from analyzer.games.custom.battle.rules.attacks import begin_attack
from analyzer.games.custom.battle.rules.movement import contact_with, follow, put_at, route_for
from analyzer.games.custom.battle.rules.stats import evaluate_and_count, evaluate_question
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.rules.units import is_engaging
from analyzer.games.custom.battle.rules.wounds import close_ranks
from analyzer.games.custom.battle.state import (
    Action,
    Battle,
    Engaged,
    Order,
    Presence,
    Question,
    Unit,
    is_out,
)
from analyzer.skirmish.accounts import count_action, count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import Route, gap_to, is_free


@inlined
def is_on_offer(battle: Battle, i: int, a: int, phase: int, actions_left: int) -> bool:
    """Return whether unit i may take action a in a phase, leaving aside whether it is engaged."""
    action = battle.rules.actions[a]
    is_in_phase = action.phases & (1 << phase) != 0
    if action.cost > actions_left or not is_in_phase:
        return False
    if battle.position.units[i].times_taken[a] >= action.most:
        return False
    return action.condition < 0 or evaluate_question(battle, i, action.condition) != 0


@inlined
def suits(action: Action, is_engaged: bool) -> bool:
    """Return whether an action is open to a unit that is, or is not, in a melee."""
    if is_engaged:
        return action.engaged != Engaged.NEVER
    return action.engaged != Engaged.ONLY


@routine
def may_take(battle: Battle, i: int, a: int, actions_left: int) -> bool:
    """Return whether unit i may take action a now, if it has so many actions left."""
    is_suited = suits(battle.rules.actions[a], battle.position.units[i].engaged > 0)
    return is_suited and is_on_offer(battle, i, a, battle.position.progress.phase, actions_left)


@routine
def begin_action(battle: Battle, i: int, order: Order) -> bool:
    """Pay for unit i's action and make its move. Return whether the action's attack may follow."""
    unit = battle.position.units[i]
    action = battle.rules.actions[order.action]
    lacks_target = action.is_charge and not _is_enemy_on_table(battle, unit, order.target)
    if not may_take(battle, i, order.action, unit.actions_left) or lacks_target:
        battle.fouls += 1
        unit.actions_left = 0
        return False
    distance = 0.0
    if action.move >= 0:
        distance = max(evaluate_and_count(battle, i, action.move), 0.0)
    phase = battle.position.progress.phase
    log_event(battle, What.ACTION, i, order.target, order.action, hundredths(distance), phase)
    count_use(battle.accounts, i, battle.rules.rosters[unit.roster].first_action + order.action)
    unit.actions_left -= action.cost
    unit.times_taken[order.action] += 1
    add_counters(battle, i, action)
    if action.move < 0:
        return True
    log_rolls(battle, i)
    if action.is_charge:
        return _charge(battle, i, order.target, distance)
    route = route_for(battle, i, order.x, order.y, order.stop, distance, action.may_engage)
    if route.length > 0:
        unit.moved = True
        follow(battle, i, route)
        close_ranks(battle, i)
    return action.attack != 0


@inlined
def _is_enemy_on_table(battle: Battle, unit: Unit, j: int) -> bool:
    if j == NOBODY:
        return False
    other = battle.position.units[j]
    return other.side != unit.side and not is_out(other)


@inlined
def add_counters(battle: Battle, i: int, action: Action) -> None:
    """Add to unit i's counters what an action adds, within their bounds."""
    if not action.adds:
        return
    counters = battle.position.units[i].counters
    for n in range(battle.rules.counter_count):
        counters[n] = min(max(counters[n] + action.add[n], 0), battle.rules.counter_most[n])


@routine
def charge_route(battle: Battle, i: int, j: int, distance: float) -> Route:
    """Return the route of unit i's charge at unit j. Its `arrived` says if they end engaged."""
    table = battle.table
    route = route_for(battle, i, table.x[j], table.y[j], contact_with(table, i, j), distance, True)
    route.arrived = is_engaging(battle, gap_to(table, j, route.x, route.y) - table.radius[i])
    return route


@inlined
def _charge(battle: Battle, i: int, j: int, distance: float) -> bool:
    """Move unit i into a melee with unit j, if `distance` is enough. Return whether it was."""
    route = charge_route(battle, i, j, distance)
    if not route.arrived:
        log_event(battle, What.FALLS_SHORT, i, j, 0, 0, 0)
        return False
    battle.position.units[i].moved = battle.position.units[i].charged = True
    follow(battle, i, route)
    return True


@routine
def finish_action(battle: Battle, i: int, action: Action, j: int) -> None:
    """Begin the attack of unit i's action on unit j, or count a foul if it cannot be made."""
    kinds = usable_kinds(battle, i, j, action.attack)
    if kinds == 0:
        battle.fouls += 1
        return
    count_action(battle.accounts, i)
    begin_attack(battle, i, j, kinds)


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
