"""Putting models where their moves, rides and shoves take them."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import Placing, What, hundredths, log_event, log_event_at
from analyzer.games.urban.battle.rules.abilities import (
    can,
    find_trait,
    half_of,
    is_rooted,
    speed_of,
    spend,
    touching,
)
from analyzer.games.urban.battle.state import Battle, Life, Stance
from analyzer.games.urban.data.vocabulary import Do
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, Route, free_beside, gap, heading
from analyzer.table.paths import (
    NOTHING,
    PASS_BASES,
    PASS_WALLS,
    PERCH,
    collect_obstacles,
    first_blocker,
    slide,
)
from analyzer.table.sight import barricade_touched


@inlined
def forward_of(s: int) -> float:
    """The direction along y in which side s advances."""
    return 1.0 if s == 0 else -1.0


@inlined
def passes_of(battle: Battle, i: int) -> int:
    """What model i can move through in its present stance, as the bits that `walk` takes."""
    me = battle.models[i]
    if me.stance == Stance.ALOFT:
        return me.passes | PASS_WALLS | PASS_BASES
    return me.passes


@routine
def place(battle: Battle, i: int, x: float, y: float) -> None:
    """Put model i and its riders at a point. That takes it out of its rank."""
    me = battle.models[i]
    table = battle.table
    table.x[i], table.y[i] = x, y
    me.in_rank = False
    me.cover = NOBODY
    if me.riding == NOBODY:
        me.cover = barricade_touched(table, i)
    if me.riders > 0:
        side = battle.sides[me.side]
        for k in range(side.first, side.last):
            if battle.models[k].riding == i:
                table.x[k], table.y[k] = x, y


@routine
def follow(battle: Battle, i: int, route: Route) -> None:
    """Move model i along a route that is known to be legal, and face it the way that it went."""
    me = battle.models[i]
    table = battle.table
    dx, dy, distance = heading(route.x - table.x[i], route.y - table.y[i])
    if me.passes != 0 and me.stance != Stance.ALOFT:
        _count_passing(battle, i, dx, dy, distance)
    if can(me, Do.ADD_SPEED):
        spend(battle, find_trait(battle, i, Do.ADD_SPEED))
    if battle.log.is_on:
        for leg in range(route.legs):
            log_event_at(battle, What.LEG, i, 0, 0, route.leg_x[leg], route.leg_y[leg])
    me.facing_x, me.facing_y = dx, dy
    place(battle, i, route.x, route.y)
    log_event(battle, What.MOVES, i, NOBODY, hundredths(route.length), 0, 0)


@routine
def _count_passing(battle: Battle, i: int, dx: float, dy: float, distance: float) -> None:
    """Count a use of each ability that lets model i through something on this straight line."""
    table = battle.table
    collect_obstacles(table, i, distance)
    for verb, ignoring in ((Do.PASS_WALLS, PASS_BASES), (Do.PASS_MODELS, PASS_WALLS)):
        _, blocker = first_blocker(table, i, table.x[i], table.y[i], dx, dy, distance, ignoring)
        if blocker != NOTHING:
            spend(battle, find_trait(battle, i, verb))


@routine
def push(battle: Battle, j: int, from_x: float, from_y: float, distance: float) -> None:
    """Shove j up to `distance` cm straight away from a point, until something stops it."""
    victim = battle.models[j]
    table = battle.table
    if can(victim, Do.UNPUSHABLE):
        spend(battle, find_trait(battle, j, Do.UNPUSHABLE))
    elif victim.riding == NOBODY:
        dx, dy, apart = heading(table.x[j] - from_x, table.y[j] - from_y)
        if apart > 0:
            passes = 0
            if victim.passes & PERCH:
                passes = PASS_WALLS
            x, y = slide(table, j, dx, dy, distance, passes)
            place(battle, j, x, y)
            log_event(battle, What.PLACED, j, NOBODY, Placing.PUSHED.value, 0, 0)


@routine
def set_down(battle: Battle, i: int, j: int, most_gap: float, why: Placing) -> bool:
    """Put model i as near to j as there is room, on the enemy's side if it can be.

    Returns whether there was room within `most_gap` cm.
    """
    me = battle.models[i]
    table = battle.table
    old_radius = table.radius[i]  # a rider has its carrier's
    table.radius[i] = me.radius
    has_room, x, y = free_beside(table, i, j, 0.0, forward_of(me.side), most_gap)
    if not has_room:
        table.radius[i] = old_radius
        return False
    dismount(battle, i)
    table.solid[i] = True
    place(battle, i, x, y)
    log_event(battle, What.PLACED, i, j, why.value, 0, 0)
    return True


@inlined
def dismount(battle: Battle, i: int) -> None:
    """Take model i off its carrier, if it has one. The caller finds it a place."""
    me = battle.models[i]
    if me.riding != NOBODY:
        battle.models[me.riding].riders -= 1
        me.riding = NOBODY
        battle.table.radius[i] = me.radius


@routine
def may_board(battle: Battle, i: int, j: int) -> bool:
    """Whether j has a seat for i. Getting there is the rider's move."""
    me = battle.models[i]
    carrier = battle.models[j]
    if not can(carrier, Do.CARRY) or carrier.life != Life.FIGHTING or carrier.side != me.side:
        return False
    if me.large or me.riding != NOBODY or can(me, Do.CARRY) or can(me, Do.NEED_CREW):
        return False
    if me.stance == Stance.ALOFT or carrier.stance == Stance.ALOFT:
        return False
    return carrier.riders < battle.effects[find_trait(battle, j, Do.CARRY)].amount


@routine
def board(battle: Battle, i: int, j: int) -> None:
    """Put i on carrier j. A rider shares its carrier's base, and is measured from there."""
    me = battle.models[i]
    table = battle.table
    me.riding = j
    battle.models[j].riders += 1
    table.solid[i] = False
    table.radius[i] = table.radius[j]
    place(battle, i, table.x[j], table.y[j])
    spend(battle, find_trait(battle, j, Do.CARRY))
    log_event(battle, What.PLACED, i, j, Placing.BOARDS.value, 0, 0)


@routine
def throw_off_riders(battle: Battle, j: int) -> None:
    """Set a dead carrier's riders down beside it."""
    side = battle.sides[battle.models[j].side]
    for k in range(side.first, side.last):
        if battle.models[k].riding == j and not set_down(battle, k, j, FAR, Placing.ALIGHTS):
            dismount(battle, k)  # a table with no room left: it stays on the wreck


@inlined
def may_crew(battle: Battle, k: int, machine: int) -> bool:
    """Whether model k may give its activation to working a machine."""
    friend = battle.models[k]
    if friend.life != Life.FIGHTING or friend.acted or friend.side != battle.models[machine].side:
        return False
    if can(friend, Do.NEED_CREW) or friend.riding != NOBODY:
        return False
    return touching(battle, k, machine)


@routine
def machine_speed(battle: Battle, machine: int, k: int) -> float:
    """How many cm crewman k can push a machine this turn."""
    if is_rooted(battle, machine):
        return 0.0
    crew = battle.models[k]
    speed = speed_of(battle, k)
    if crew.large:
        return speed
    if crew.small:
        return 0.0
    return half_of(speed)


@routine
def may_arrive(battle: Battle, i: int, x: float, y: float) -> bool:
    """Whether waiting model i may arrive at a point: near a friend, or in its zone if it has none.

    It leaves i's base at that point. The caller checks that the spot is free.
    """
    me = battle.models[i]
    table = battle.table
    side = battle.sides[me.side]
    reach = battle.effects[find_trait(battle, i, Do.ARRIVE)].within
    table.x[i], table.y[i] = x, y
    for n in range(side.standing_count):
        if gap(table, i, side.standing[n]) <= reach + TOUCH:
            return True
    if side.standing_count > 0:
        return False
    from_edge = y
    if me.side == 1:
        from_edge = table.depth - y
    return from_edge + me.radius <= max(side.front, 2 * me.radius) + TOUCH
