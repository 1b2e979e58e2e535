"""Putting models where their moves, rides and shoves take them."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import Placing, What, note, note_at
from analyzer.games.urban.battle.rules.abilities import (
    can,
    half_of,
    speed_of,
    spend,
    touching,
    trait,
)
from analyzer.games.urban.battle.state import NOBODY, Battle, Life, Stance
from analyzer.games.urban.data.vocabulary import Do
from analyzer.table.geometry import FAR, TOUCH, Route, free_beside, gap, heading
from analyzer.table.paths import (
    NOTHING,
    PASS_BASES,
    PASS_WALLS,
    PERCH,
    first_blocker,
    look_around,
    slide,
)
from analyzer.table.sight import barricade_touched


@inlined
def passes_of(battle: Battle, i: int) -> int:
    me = battle.models[i]
    return me.passes | (PASS_WALLS | PASS_BASES if me.stance == Stance.ALOFT else 0)


@routine
def place(battle: Battle, i: int, x: float, y: float) -> None:
    me, table = battle.models[i], battle.table
    table.x[i], table.y[i] = x, y
    me.in_rank = False
    me.cover = barricade_touched(table, i) if me.riding == NOBODY else NOBODY
    if me.riders > 0:
        side = battle.sides[me.side]
        for k in range(side.first, side.last):
            if battle.models[k].riding == i:
                table.x[k], table.y[k] = x, y


@routine
def follow(battle: Battle, i: int, route: Route) -> None:
    me, table = battle.models[i], battle.table
    dx, dy, distance = heading(route.x - table.x[i], route.y - table.y[i])
    if me.passes != 0 and me.stance != Stance.ALOFT:
        _credit_passing(battle, i, dx, dy, distance)
    if can(me, Do.ADD_SPEED):
        spend(battle, trait(battle, i, Do.ADD_SPEED))
    for leg in range(route.legs if battle.logging else 0):
        note_at(battle, What.LEG, i, 0, 0, route.leg_x[leg], route.leg_y[leg])
    me.facing_x, me.facing_y = dx, dy
    place(battle, i, route.x, route.y)
    note(battle, What.MOVES, i, NOBODY, int(route.length * 100 + 0.5), 0, 0)


@routine
def _credit_passing(battle: Battle, i: int, dx: float, dy: float, distance: float) -> None:
    table = battle.table
    look_around(table, i, distance)
    for verb, ignoring in ((Do.PASS_WALLS, PASS_BASES), (Do.PASS_MODELS, PASS_WALLS)):
        _, blocker = first_blocker(table, i, table.x[i], table.y[i], dx, dy, distance, ignoring)
        if blocker != NOTHING:
            spend(battle, trait(battle, i, verb))


@routine
def push(battle: Battle, j: int, from_x: float, from_y: float, distance: float) -> None:
    victim, table = battle.models[j], battle.table
    if can(victim, Do.UNPUSHABLE):
        spend(battle, trait(battle, j, Do.UNPUSHABLE))
    elif victim.riding == NOBODY:
        dx, dy, apart = heading(table.x[j] - from_x, table.y[j] - from_y)
        if apart > 0:
            x, y = slide(table, j, dx, dy, distance, PASS_WALLS if victim.passes & PERCH else 0)
            place(battle, j, x, y)
            note(battle, What.PLACED, j, NOBODY, Placing.PUSHED.value, 0, 0)


@routine
def set_down(battle: Battle, i: int, j: int, most_gap: float, why: Placing) -> bool:
    """Put model i on the table as near to j as there is room, on the enemy's side if it can be."""
    me, table = battle.models[i], battle.table
    before, table.radius[i] = table.radius[i], me.radius
    found, x, y = free_beside(table, i, j, 0.0, 1.0 - 2 * me.side, most_gap)
    if not found:
        table.radius[i] = before
        return False
    dismount(battle, i)
    table.solid[i] = True
    place(battle, i, x, y)
    note(battle, What.PLACED, i, j, why.value, 0, 0)
    return True


@inlined
def dismount(battle: Battle, i: int) -> None:
    me = battle.models[i]
    if me.riding != NOBODY:
        battle.models[me.riding].riders -= 1
        me.riding, battle.table.radius[i] = NOBODY, me.radius


@routine
def may_board(battle: Battle, i: int, j: int) -> bool:
    """Whether j has a seat for i. Getting there is the rider's move."""
    me, carrier = battle.models[i], battle.models[j]
    if not can(carrier, Do.CARRY) or carrier.life != Life.FIGHTING or carrier.side != me.side:
        return False
    if me.large or me.riding != NOBODY or can(me, Do.CARRY) or can(me, Do.NEED_CREW):
        return False
    if me.stance == Stance.ALOFT or carrier.stance == Stance.ALOFT:
        return False
    return carrier.riders < battle.parts[trait(battle, j, Do.CARRY)].amount


@routine
def board(battle: Battle, i: int, j: int) -> None:
    """A rider shares its carrier's base, so it is reached and measured from there."""
    me, table = battle.models[i], battle.table
    me.riding = j
    battle.models[j].riders += 1
    table.solid[i], table.radius[i] = False, table.radius[j]
    place(battle, i, table.x[j], table.y[j])
    spend(battle, trait(battle, j, Do.CARRY))
    note(battle, What.PLACED, i, j, Placing.BOARDS.value, 0, 0)


@routine
def throw_off_riders(battle: Battle, j: int) -> None:
    side = battle.sides[battle.models[j].side]
    for k in range(side.first, side.last):
        if battle.models[k].riding == j and not set_down(battle, k, j, FAR, Placing.ALIGHTS):
            dismount(battle, k)  # a table with no room left: it stays on the wreck


@inlined
def may_crew(battle: Battle, k: int, machine: int) -> bool:
    friend = battle.models[k]
    if friend.life != Life.FIGHTING or friend.acted or friend.side != battle.models[machine].side:
        return False
    return (
        not can(friend, Do.NEED_CREW) and friend.riding == NOBODY and touching(battle, k, machine)
    )


@routine
def pushing_speed(battle: Battle, k: int) -> float:
    crew, speed = battle.models[k], speed_of(battle, k)
    return speed if crew.large else 0.0 if crew.small else half_of(speed)


@routine
def may_arrive(battle: Battle, i: int, x: float, y: float) -> bool:
    """Near a friend, or in its own zone if it has none. The spot must be free too."""
    me, table = battle.models[i], battle.table
    side, reach = battle.sides[me.side], battle.parts[trait(battle, i, Do.ARRIVE)].within
    table.x[i], table.y[i] = x, y
    for n in range(side.standing_count):
        if gap(table, i, side.standing[n]) <= reach + TOUCH:
            return True
    from_edge = y if me.side == 0 else table.depth - y
    return (
        side.standing_count == 0 and from_edge + me.radius <= max(side.front, 2 * me.radius) + TOUCH
    )
