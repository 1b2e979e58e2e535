"""Models that need each other: crews, riders and late arrivals."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import (
    can,
    find_trait,
    half_of,
    speed_of,
)
from analyzer.games.urban.battle.rules.movement import (
    forward_of,
    machine_speed,
    may_arrive,
    may_board,
    may_crew,
    passes_of,
)
from analyzer.games.urban.battle.state import Act, Battle, MovementUsed, Stance
from analyzer.games.urban.data.vocabulary import Do
from analyzer.games.urban.tactics.choices import stay
from analyzer.games.urban.tactics.outlook import survey
from analyzer.games.urban.tactics.simple import approach, approach_stop, plan_stand
from analyzer.games.urban.tactics.worth import splash_value
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import (
    CONTACT_GAP,
    FAR,
    free_beside,
    free_on_ring,
    gap,
    is_free,
    toward,
)
from analyzer.table.paths import collect_obstacles, walk

_CREW_COST = 0.6  # the share of its own worth that a model gives up by crewing
_WORTH_A_RIDE = 1.5  # the trip, and the carrier's speed, must be this many times the rider's speed


@routine
def plan_machine(battle: Battle, i: int) -> None:
    """Set `battle.order` for machine i: fire, or be pushed into range. It also calls for crew."""
    me = battle.models[i]
    order = battle.order
    outlook = battle.outlook
    side = battle.sides[me.side]
    crew = _present_crew(battle, i)
    next_crew = _next_crew(battle, i)
    speed = 0.0
    if crew != NOBODY:
        speed = machine_speed(battle, i, crew)
    collect_obstacles(battle.table, i, speed)
    survey(battle, i, speed)
    if next_crew != NOBODY and me.power > _CREW_COST * battle.models[next_crew].power:
        battle.models[next_crew].support_task = i
    stay(battle, i, order)
    if crew == NOBODY or outlook.best_foe == NOBODY:
        return
    plan_stand(battle, i)
    price = 0.0  # of the crew's own turn
    if side.tactics == Tactics.SKILLED:
        price = _CREW_COST * battle.models[crew].power
    if order.value < price and me.power < price:
        stay(battle, i, order)
    elif order.act == Act.NOTHING and speed > 0 and side.tactics != Tactics.STAND:
        stop = approach_stop(battle, i)
        if stop >= 0:
            order.route = approach(battle, i, stop, speed)
    if order.act != Act.NOTHING or order.route.length > 0:
        order.crew = crew


@inlined
def _present_crew(battle: Battle, machine: int) -> int:
    """The weakest friend that can work the machine now, or NOBODY."""
    side = battle.sides[battle.models[machine].side]
    crew = NOBODY
    for n in range(side.standing_count):
        k = side.standing[n]
        if may_crew(battle, k, machine):
            if crew == NOBODY or battle.models[k].power < battle.models[crew].power:
                crew = k
    return crew


@inlined
def _next_crew(battle: Battle, machine: int) -> int:
    """The friend that it costs least to call to the machine, or to keep there; or NOBODY."""
    me = battle.models[machine]
    side = battle.sides[me.side]
    crew = NOBODY
    least_cost = FAR
    for n in range(side.standing_count):
        k = side.standing[n]
        friend = battle.models[k]
        if friend.support_task != NOBODY or friend.speed <= 0:
            continue
        if can(friend, Do.NEED_CREW) or can(friend, Do.LINE):
            continue
        turns = 1 + gap(battle.table, machine, k) / friend.speed
        cost = (friend.power + 0.2 * me.power) * turns
        if cost < least_cost:
            crew = k
            least_cost = cost
    return crew


@routine
def plan_boarding(battle: Battle, i: int) -> bool:
    """Order model i onto a carrier, if it is a slow shooter that is far from the fight.

    The carrier must be far enough off to drive flat out. Returns whether `battle.order` was set.
    """
    me = battle.models[i]
    outlook = battle.outlook
    table = battle.table
    side = battle.sides[me.side]
    if outlook.best_foe == NOBODY or me.support_task != NOBODY:
        return False
    if outlook.move_needed < _WORTH_A_RIDE * outlook.speed:
        return False
    if outlook.speed <= 0 or not battle.weapons[outlook.best_foe_weapon].shoots:
        return False
    for n in range(side.standing_count):
        j = side.standing[n]
        if not may_board(battle, i, j) or battle.models[j].acted:
            continue
        carrier_speed = speed_of(battle, j)
        _, enemy_distance = _nearest_of(battle, 1 - me.side, j)
        drives_flat_out = enemy_distance > battle.models[j].longest_range + half_of(carrier_speed)
        if carrier_speed <= _WORTH_A_RIDE * outlook.speed or not drives_flat_out:
            continue
        stop = table.radius[i] + table.radius[j] + CONTACT_GAP
        route = walk(table, i, table.x[j], table.y[j], stop, outlook.speed, passes_of(battle, i))
        if route.arrived:
            stay(battle, i, battle.order)
            battle.order.route = route
            battle.order.act = Act.BOARD
            battle.order.target = j
            return True
    return False


@routine
def plan_rider(battle: Battle, i: int) -> None:
    """Set `battle.order` for rider i: shoot from the hull, ride on, or get off once it stops."""
    plan_stand(battle, i)
    carrier = battle.models[battle.models[i].riding]
    has_stopped = carrier.movement_used == MovementUsed.NONE
    if battle.order.act == Act.NOTHING and has_stopped and speed_of(battle, i) > 0:
        battle.order.act = Act.ALIGHT


@routine
def choose_arrival(battle: Battle, i: int) -> tuple[bool, float, float]:
    """Whether waiting model i has a spot to arrive at, and where.

    That is beside the enemy where landing does most, or else as near to the enemy as is allowed.
    """
    me = battle.models[i]
    table = battle.table
    side = battle.sides[me.side]
    enemy = battle.sides[1 - me.side]
    effect = battle.effects[find_trait(battle, i, Do.ARRIVE)]
    forward = forward_of(me.side)
    best, best_x, best_y = -FAR, 0.0, 0.0
    for n in range(enemy.standing_count):
        j = enemy.standing[n]
        if battle.models[j].stance == Stance.ALOFT:
            continue
        friend, _ = _nearest_of(battle, me.side, j)
        dx, dy = 0.0, -forward
        if friend != NOBODY:
            dx, dy, _ = toward(table, j, friend)
        ring = me.radius + table.radius[j] + CONTACT_GAP
        has_room, x, y = free_on_ring(table, i, table.x[j], table.y[j], ring, dx, dy)
        value = battle.models[j].worth / battle.models[j].hp
        if friend != NOBODY and not (has_room and may_arrive(battle, i, x, y)):
            ring = min(effect.within + me.radius + table.radius[friend], table.depth / 2)
            has_room, x, y = free_on_ring(
                table, i, table.x[friend], table.y[friend], ring, -dx, -dy
            )
            value = -gap(table, friend, j)
        if has_room and may_arrive(battle, i, x, y):
            if effect.wields != NOBODY:
                value += splash_value(battle, i, effect.wields, i, False)
            if value > best:
                best, best_x, best_y = value, x, y
    if best > -FAR:
        return True, best_x, best_y
    if side.standing_count > 0:
        return free_beside(table, i, side.standing[0], 0.0, forward, effect.within)
    return _spot_in_zone(battle, i)


@inlined
def _spot_in_zone(battle: Battle, i: int) -> tuple[bool, float, float]:
    """Whether there is a free spot for model i along the front of its side's zone, and where."""
    me = battle.models[i]
    table = battle.table
    y = max(battle.sides[me.side].front - me.radius, me.radius)
    if me.side == 1:
        y = table.depth - y
    for step in range(int(table.width)):
        # Outward from the middle, a cm at a time, on each side in turn.
        offset = (step + 1) // 2
        if step % 2 == 0:
            offset = -offset
        x = table.width / 2 + forward_of(me.side) * offset
        if is_free(table, i, x, y, False):
            return True, x, y
    return False, 0.0, 0.0


@inlined
def _nearest_of(battle: Battle, s: int, j: int) -> tuple[int, float]:
    """The model of side s that is nearest to j, and how far it is."""
    side = battle.sides[s]
    nearest = NOBODY
    least = FAR
    for n in range(side.standing_count):
        distance = gap(battle.table, side.standing[n], j)
        if distance < least:
            nearest, least = side.standing[n], distance
    return nearest, least
