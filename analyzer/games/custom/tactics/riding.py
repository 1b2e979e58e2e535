"""How every tactic uses transports: who rides, where to, and when they get out.

A unit rides while it has nothing to attack, and its destination is a long walk away.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rounds import is_waiting
from analyzer.games.custom.battle.rules.menus import may_take
from analyzer.games.custom.battle.rules.transports import has_room_for, may_get_in, put_aboard
from analyzer.games.custom.battle.rules.units import nearest_enemy
from analyzer.games.custom.battle.state import Battle, Unit, action_of, is_aboard, is_out, menu_size
from analyzer.games.custom.tactics.measures import stride_of
from analyzer.games.custom.tactics.turn_plans import distance_of
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import FAR, gap, length

_FASTER = 1.2  # a transport is worth taking only if it is so many times as fast
_TURNS_TO_START, _TURNS_TO_BOARD = 1.0, 2.5  # of walking that a ride must save, or cut short
_OUTRANGED = 0.6
_TAKEN = 2.0  # a marker seems so many times as far if another unit is bound for it


@inlined
def _striking_distance(unit: Unit) -> float:
    """Return from how far a unit can attack in one turn."""
    melee = unit.pace.melee_step if unit.pace.moving_melee_attacks > 0 else 0.0
    return max(unit.reach + unit.pace.shot_step, melee)


@routine
def _destination(battle: Battle, i: int, t: int) -> tuple[float, float, float]:
    """Return where unit i wants to be, and how far unit t must still take it. They may be one.

    That is a marker, which becomes its goal; or where kills decide, the nearest enemy.
    """
    position, table = battle.position, battle.table
    unit = position.units[i]
    j = nearest_enemy(battle, t)
    to_enemy = FAR if j == NOBODY else gap(table, t, j) - _striking_distance(unit)
    if position.marker_count == 0 or unit.control <= 0:
        if j == NOBODY:
            return table.x[t], table.y[t], 0.0
        return table.x[j], table.y[j], to_enemy
    if unit.goal == NOBODY:
        unit.goal = _free_marker(battle, i, t)
    marker = position.markers[unit.goal]
    to_marker = length(marker.x - table.x[t], marker.y - table.y[t]) - table.radius[t]
    to_marker -= battle.rules.marker_range
    if to_enemy <= 0:  # it has a fight on its hands here
        return table.x[j], table.y[j], 0.0
    return marker.x, marker.y, to_marker


@inlined
def _free_marker(battle: Battle, i: int, t: int) -> int:
    """Return the marker nearest to unit t, but for those that friends are near or bound for."""
    position, table = battle.position, battle.table
    side = position.sides[position.units[i].side]
    best, least = 0, FAR
    for m in range(position.marker_count):
        marker = position.markers[m]
        distance = length(marker.x - table.x[t], marker.y - table.y[t])
        for j in range(side.first, side.last):
            friend = position.units[j]
            if j == i or j == t or friend.models == 0 or is_aboard(friend, t):
                continue
            walk = length(marker.x - table.x[j], marker.y - table.y[j]) - table.radius[j]
            is_near = not is_out(friend) and walk <= battle.rules.marker_range + friend.pace.stride
            if friend.goal == m or is_near:
                distance = _TAKEN * (distance + stride_of(position.units[t]))
                break
        if distance < least:
            best, least = m, distance
    return best


@inlined
def _is_outranged(battle: Battle, i: int) -> bool:
    """Return whether unit i's weapons reach much less far than the enemy's usually do."""
    enemies = battle.position.sides[1 - battle.position.units[i].side]
    reach = points = 0.0
    for j in range(enemies.first, enemies.last):
        enemy = battle.position.units[j]
        reach += enemy.reach * enemy.model_points * enemy.models
        points += enemy.model_points * enemy.models
    return battle.position.units[i].reach * points < _OUTRANGED * reach


@routine
def _turns_to_walk(battle: Battle, i: int, t: int) -> float:
    """Return how many turns unit i would walk from transport t, or 0 if a ride is no use."""
    units = battle.position.units
    if units[t].pace.stride < _FASTER * units[i].pace.stride or not has_room_for(battle, t, i):
        return 0.0
    if (battle.position.marker_count == 0 or units[i].control <= 0) and not _is_outranged(
        battle, i
    ):
        return 0.0  # it would only reach the enemy before its friends, and be beaten alone
    goal = units[i].goal
    distance = _destination(battle, i, t)[2]
    units[i].goal = goal
    return distance / stride_of(units[i])


@routine
def load_transports(battle: Battle) -> None:
    """Before the battle, fill each transport with the units that gain most by a ride."""
    units = battle.position.units
    for t in range(battle.table.base_count):
        if units[t].carries == 0 or battle.seats[units[t].side].tactics == Tactics.STAND:
            continue
        while True:
            best, most = NOBODY, 0.0
            for i in range(battle.table.base_count):
                turns = 0.0 if is_out(units[i]) else _turns_to_walk(battle, i, t)
                # Those with the shortest reach lose least by not shooting on the way.
                gain = turns * units[i].model_points * units[i].models / _weight_of_reach(battle, i)
                if turns > _TURNS_TO_START and gain > most:
                    best, most = i, gain
            if best == NOBODY:
                break
            put_aboard(battle, best, t)


@inlined
def _weight_of_reach(battle: Battle, i: int) -> float:
    unit = battle.position.units[i]
    return (stride_of(unit) + unit.reach) ** 2


@routine
def _wants_a_ride(battle: Battle, i: int, t: int) -> bool:
    rounds_left = battle.rules.turns - battle.position.progress.round
    return rounds_left >= 2 and _turns_to_walk(battle, i, t) > _TURNS_TO_BOARD


@routine
def transport_to_take(battle: Battle, i: int) -> int:
    """Return the transport that unit i gets into as its turn ends, or `NOBODY`."""
    for t in range(battle.table.base_count):
        if may_get_in(battle, i, t) and _wants_a_ride(battle, i, t):
            return t
    return NOBODY


@inlined
def _first_passenger(battle: Battle, t: int) -> int:
    for i in range(battle.table.base_count):
        if is_aboard(battle.position.units[i], t):
            return i
    return NOBODY


@routine
def _has_arrived(battle: Battle, i: int) -> bool:
    """Return whether passenger i's transport can do no more for it."""
    t = battle.position.units[i].carrier
    transport = battle.position.units[t]
    if transport.engaged > 0 or battle.seats[transport.side].tactics == Tactics.STAND:
        return True
    return _destination(battle, i, t)[2] <= battle.rules.boarding_range


@routine
def order_riders(battle: Battle) -> None:
    """Strike from the listed units those that should wait: a passenger for its transport to move,
    or once they have arrived, a transport for its passenger to get out."""
    scratch, units = battle.scratch, battle.position.units
    kept = 0
    for n in range(scratch.option_count):
        i = scratch.options[n].unit
        waits = False
        if is_out(units[i]):
            waits = is_waiting(battle, units[i].carrier) and not _has_arrived(battle, i)
        elif units[i].carries > 0:
            passenger = _first_passenger(battle, i)
            waits = passenger != NOBODY and is_waiting(battle, passenger)
            waits = waits and _has_arrived(battle, passenger)
        if not waits:
            scratch.options[kept].unit = i
            kept += 1
    scratch.option_count = kept


@routine
def plan_getting_out(battle: Battle, i: int) -> None:
    """Put in `battle.order` whether passenger i gets out, and toward where."""
    unit, order = battle.position.units[i], battle.order
    transport = battle.position.units[unit.carrier]
    order.x, order.y, distance = _destination(battle, i, unit.carrier)
    is_last_round = battle.position.progress.round == battle.rules.turns
    is_stuck = transport.has_begun and not transport.moved
    can_walk_it = distance <= battle.rules.boarding_range
    if battle.rules.cost_of_getting_out == 0:
        can_walk_it = distance <= battle.rules.boarding_range + unit.pace.stride / 2
    leaves = is_last_round or is_stuck or can_walk_it or _has_arrived(battle, i)
    order.unit = i if leaves else NOBODY


@routine
def plan_ride(battle: Battle, i: int) -> bool:
    """Put in `battle.order` a move of unit i with its passengers, or toward a transport to take.

    Return False if it has no such move to make, and so plans its action as any unit does.
    """
    unit, table = battle.position.units[i], battle.table
    tactics = battle.seats[unit.side].tactics
    if unit.engaged > 0 or tactics == Tactics.STAND:
        return False
    if unit.carries > 0:
        passenger = _first_passenger(battle, i)
        if passenger == NOBODY or _has_arrived(battle, passenger):
            return False
        x, y, distance = _destination(battle, passenger, i)
        return _order_move(battle, i, x, y, distance)
    if unit.may_get_in and tactics == Tactics.SKILLED:
        for t in range(table.base_count):
            distance = gap(table, i, t) - battle.rules.boarding_range
            if battle.position.units[t].carries == 0 or distance > unit.pace.stride:
                continue
            if _wants_a_ride(battle, i, t) and _destination(battle, i, i)[2] > 0:
                if distance > 0:
                    return _order_move(
                        battle,
                        i,
                        table.x[t],
                        table.y[t],
                        distance + battle.rules.boarding_range / 2,
                    )
                battle.order.action, battle.order.goal = NOBODY, unit.goal
                return True
    return False


@routine
def _order_move(battle: Battle, i: int, x: float, y: float, distance: float) -> bool:
    """Order unit i so far toward (x, y), by an action that also attacks if one goes far enough."""
    unit, order = battle.position.units[i], battle.order
    order.action = order.target = NOBODY
    best = 0.0, False
    for a in range(menu_size(unit)):
        action = action_of(battle, i, a)
        if action.move < 0 or action.is_charge or not may_take(battle, i, a, unit.actions_left):
            continue
        merit = min(distance_of(battle, i, a)[0], distance), action.attack != 0
        if merit[0] > 0 and merit > best:
            order.action, best = a, merit
    order.x, order.y, order.goal = x, y, unit.goal
    order.stop = max(length(x - battle.table.x[i], y - battle.table.y[i]) - distance, 0.0)
    return order.action != NOBODY
