"""Models that need each other: crews, riders, auras, errands and late arrivals."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import (
    aura_reaches,
    can,
    half_of,
    heeds,
    is_rooted,
    shuns_magic,
    speed_of,
    trait,
)
from analyzer.games.urban.battle.rules.effects import is_chosen, is_of_its_kind, may_use
from analyzer.games.urban.battle.rules.movement import (
    may_arrive,
    may_board,
    may_crew,
    passes_of,
    pushing_speed,
)
from analyzer.games.urban.battle.state import NOBODY, Act, Battle, Stance
from analyzer.games.urban.data.vocabulary import Do, Fact, When, Whom
from analyzer.games.urban.tactics.choices import stay
from analyzer.games.urban.tactics.outlook import survey
from analyzer.games.urban.tactics.simple import approach, approach_stop, plan_stand
from analyzer.games.urban.tactics.state import Tactics
from analyzer.games.urban.tactics.worth import good_done, splash_value
from analyzer.table.geometry import FAR, SNUG, free_beside, free_on_ring, gap, is_free, toward
from analyzer.table.paths import look_around, walk

_CREW_COST = 0.6  # the share of its own worth that a model gives up by crewing
_AURA_GAIN = 0.2  # about what an aura adds to a model's attacks


@routine
def plan_machine(battle: Battle, i: int) -> None:
    """Fire with the least useful friend in contact, or be pushed into range, or call for crew."""
    me, order, outlook = battle.models[i], battle.order, battle.outlook
    side = battle.sides[me.side]
    crew, hand, least = NOBODY, NOBODY, FAR
    for n in range(side.standing_count):
        k = side.standing[n]
        friend = battle.models[k]
        if may_crew(battle, k, i) and (crew == NOBODY or friend.power < battle.models[crew].power):
            crew = k
        if friend.errand == NOBODY and friend.speed > 0 and not can(friend, Do.NEED_CREW):
            cost = (friend.power + 0.2 * me.power) * (1 + gap(battle.table, i, k) / friend.speed)
            if cost < least and not can(friend, Do.LINE):
                hand, least = k, cost
    speed = 0.0 if crew == NOBODY or is_rooted(battle, i) else pushing_speed(battle, crew)
    look_around(battle.table, i, speed)
    survey(battle, i, speed)
    if hand != NOBODY and me.power > _CREW_COST * battle.models[hand].power:
        battle.models[hand].errand = i
    stay(battle, i, order)
    if crew == NOBODY or outlook.quarry == NOBODY:
        return
    plan_stand(battle, i)
    price = _CREW_COST * battle.models[crew].power * int(side.tactics == Tactics.SKILLED)
    if order.value < price and me.power < price:
        stay(battle, i, order)
    elif order.act == Act.NOTHING and speed > 0 and side.tactics != Tactics.STAND:
        stop = approach_stop(battle, i)
        if stop >= 0:
            order.route = approach(battle, i, stop, speed)
    if order.act != Act.NOTHING or order.route.length > 0:
        order.crew = crew


@routine
def plan_boarding(battle: Battle, i: int) -> bool:
    """A slow shooter, far from the fight, gets on a carrier that must drive there flat out."""
    me, outlook, table = battle.models[i], battle.outlook, battle.table
    side = battle.sides[me.side]
    if outlook.quarry == NOBODY or outlook.slack < 1.5 * outlook.speed or me.errand != NOBODY:
        return False
    if outlook.speed <= 0 or not battle.weapons[outlook.quarry_weapon].shoots:
        return False
    for n in range(side.standing_count):
        j = side.standing[n]
        if not may_board(battle, i, j) or battle.models[j].acted:
            continue
        speed = speed_of(battle, j)
        _, nearest = _nearest_of(battle, 1 - me.side, j)
        if speed > 1.5 * outlook.speed and nearest > battle.models[j].longest + half_of(speed):
            stop = table.radius[i] + table.radius[j] + SNUG
            route = walk(
                table, i, table.x[j], table.y[j], stop, outlook.speed, passes_of(battle, i)
            )
            if route.arrived:
                stay(battle, i, battle.order)
                battle.order.route = route
                battle.order.act, battle.order.target = Act.BOARD, j
                return True
    return False


@routine
def plan_rider(battle: Battle, i: int) -> None:
    """Shoot from the hull, or ride on while the carrier does, or get off."""
    plan_stand(battle, i)
    carrier = battle.models[battle.models[i].riding]
    if battle.order.act == Act.NOTHING and carrier.strain == 0 and speed_of(battle, i) > 0:
        battle.order.act = Act.ALIGHT


@inlined
def _run_errand(battle: Battle, i: int, j: int, distance: float, value: float) -> None:
    outlook, table = battle.outlook, battle.table
    if value > outlook.errand_value:
        outlook.errand_value, outlook.errand_x, outlook.errand_y = value, table.x[j], table.y[j]
        outlook.errand_stop = table.radius[i] + table.radius[j] + distance + SNUG


@inlined
def choose_errand(battle: Battle, i: int) -> None:
    me = battle.models[i]
    if me.errand != NOBODY:
        # Enough to outweigh its own quarry and its fear: a machine without crew is worth nothing.
        _run_errand(battle, i, me.errand, 0.0, 20 * battle.models[me.errand].power)
    if heeds(me, When.ACTION) or me.last_part > me.first_aura:
        _seek_recipients(battle, i)


@routine
def _seek_recipients(battle: Battle, i: int) -> None:
    """Walk to a friend or corpse that an action needs near, or keep an aura among the shooters."""
    me, table = battle.models[i], battle.table
    for p in range(me.first_part, me.last_part):
        part = battle.parts[p]
        helps = part.when == When.ACTION and is_chosen(part) and part.whom != Whom.ENEMY
        if part.within == FAR or not (part.aura or (helps and may_use(battle, p, 0))):
            continue
        for j in range(table.base_count):
            if j == i or not is_of_its_kind(battle, part, j):
                continue
            if part.magic and part.do != Do.DEVOUR and shuns_magic(battle, j):
                continue
            value = _served(battle, p, j) * 2 if part.aura else good_done(battle, part, j)
            value /= 1 + max(gap(table, i, j) - part.within, 0.0) / max(me.speed, 1.0)
            _run_errand(battle, i, j, part.within / 3, value)


@inlined
def _served(battle: Battle, p: int, j: int) -> float:
    """What an aura is worth to a friend: nothing, if it is for shots and the friend has none."""
    friend, part = battle.models[j], battle.parts[p]
    if part.when != When.ATTACKING:
        return _AURA_GAIN * friend.power
    if friend.main == NOBODY:
        return 0.0
    barred = Fact.MELEE if battle.weapons[friend.main].shoots else Fact.RANGED
    return 0.0 if part.facts & barred else _AURA_GAIN * friend.power


@routine
def aura_value(battle: Battle, i: int) -> float:
    """The worth, where model i stands, of the short-range auras that it gives and gets."""
    side = battle.sides[battle.models[i].side]
    value = 0.0
    for n in range(side.first_aura, side.last_aura):
        p = battle.auras[n]
        part = battle.parts[p]
        if part.within == FAR:
            continue
        if part.owner != i:
            # One with nothing to attack must not hang back for an aura; its bearer will follow.
            is_used = battle.trial.act == Act.ATTACK or part.when != When.ATTACKING
            if is_used and aura_reaches(battle, part, i):
                return value + 0.5 * _served(battle, p, i)
            continue
        for m in range(side.standing_count):
            if aura_reaches(battle, part, side.standing[m]):
                value += _served(battle, p, side.standing[m])
    return value


@routine
def choose_arrival(battle: Battle, i: int) -> tuple[bool, float, float]:
    """Beside the enemy where landing does most, or else as near to the enemy as is allowed."""
    me, table = battle.models[i], battle.table
    side, enemy = battle.sides[me.side], battle.sides[1 - me.side]
    part = battle.parts[trait(battle, i, Do.ARRIVE)]
    forward = 1.0 - 2 * me.side
    best, best_x, best_y = -FAR, 0.0, 0.0
    for n in range(enemy.standing_count):
        j = enemy.standing[n]
        if battle.models[j].stance == Stance.ALOFT:
            continue
        friend, _ = _nearest_of(battle, me.side, j)
        dx, dy = 0.0, -forward
        if friend != NOBODY:
            dx, dy, _ = toward(table, j, friend)
        ring = me.radius + table.radius[j] + SNUG
        found, x, y = free_on_ring(table, i, table.x[j], table.y[j], ring, dx, dy)
        value = battle.models[j].worth / battle.models[j].hp
        if friend != NOBODY and not (found and may_arrive(battle, i, x, y)):
            ring = min(part.within + me.radius + table.radius[friend], table.depth / 2)
            found, x, y = free_on_ring(table, i, table.x[friend], table.y[friend], ring, -dx, -dy)
            value = -gap(table, friend, j)
        if found and may_arrive(battle, i, x, y):
            if part.wields != NOBODY:
                value += splash_value(battle, i, part.wields, i, False)
            if value > best:
                best, best_x, best_y = value, x, y
    if best > -FAR:
        return True, best_x, best_y
    if side.standing_count > 0:
        return free_beside(table, i, side.standing[0], 0.0, forward, part.within)
    y = max(side.front - me.radius, me.radius)
    y = y if me.side == 0 else table.depth - y
    for step in range(int(table.width)):
        x = table.width / 2 + forward * ((step + 1) // 2) * (1 if step % 2 else -1)
        if is_free(table, i, x, y, False):
            return True, x, y
    return False, 0.0, 0.0


@inlined
def _nearest_of(battle: Battle, s: int, j: int) -> tuple[int, float]:
    """The model of side s that is nearest to j, and how far it is."""
    side, nearest, least = battle.sides[s], NOBODY, FAR
    for n in range(side.standing_count):
        distance = gap(battle.table, side.standing[n], j)
        if distance < least:
            nearest, least = side.standing[n], distance
    return nearest, least
