"""Riding: getting into a transport, getting out, and leaving its wreck.

A passenger is off the table, and nothing reaches it. It is still activated, to get out or to stay.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.events import play_events
from analyzer.games.custom.battle.rules.movement import put_at
from analyzer.games.custom.battle.rules.queue import raise_event
from analyzer.games.custom.battle.rules.units import (
    count_engagements,
    front_of,
    is_engaging,
    radius_for,
)
from analyzer.games.custom.battle.rules.wounds import wound
from analyzer.games.custom.battle.state import Battle, Presence, is_aboard, is_out
from analyzer.games.custom.data.vocabulary import Event
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, FAR, TOUCH, gap, gap_to, is_free, length

_BEARINGS = 16  # the spots that are tried on each ring round a transport


@routine
def seats_needed(battle: Battle, i: int) -> int:
    """Return the seats that unit i's living models take up, or 0 if any of them cannot ride."""
    unit = battle.position.units[i]
    seats = 0
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        each = battle.program.profiles[group.profile].seats
        if each == 0:
            return 0
        seats += each * group.alive
    return seats


@routine
def has_room_for(battle: Battle, t: int, i: int) -> bool:
    """Return whether unit t is a friendly transport on the table, with seats left for unit i."""
    units = battle.position.units
    if units[t].carries == 0 or is_out(units[t]) or units[t].side != units[i].side:
        return False
    left = units[t].carries
    for j in range(battle.table.base_count):
        if is_aboard(units[j], t):
            left -= seats_needed(battle, j)
    return 0 < seats_needed(battle, i) <= left


@routine
def may_get_in(battle: Battle, i: int, t: int) -> bool:
    """Return whether unit i is where it could get into unit t. Neither may be in a melee."""
    units = battle.position.units
    if is_out(units[i]) or units[i].engaged > 0 or units[t].engaged > 0:
        return False
    return (
        has_room_for(battle, t, i)
        and gap(battle.table, i, t) <= battle.rules.boarding_range + TOUCH
    )


@inlined
def has_a_transport_near(battle: Battle, i: int) -> bool:
    for t in range(battle.table.base_count):
        if may_get_in(battle, i, t):
            return True
    return False


@routine
def put_aboard(battle: Battle, i: int, t: int) -> None:
    unit, table = battle.position.units[i], battle.table
    count_engagements(battle, i, -1)
    unit.presence, unit.carrier = Presence.ABOARD.value, t
    table.solid[i] = False
    table.x[i], table.y[i] = table.x[t], table.y[t]
    log_event(battle, What.GETS_IN, i, t, 0, 0, 0)


@routine
def get_in(battle: Battle, i: int, t: int) -> None:
    """Put unit i aboard unit t, or count a foul if it may not get in."""
    if not may_get_in(battle, i, t):
        battle.fouls += 1
        return
    count_use(battle.accounts, i, front_of(battle, battle.position.units[i]).gets_in)
    put_aboard(battle, i, t)


@routine
def get_out(battle: Battle, i: int, x: float, y: float) -> bool:
    """Stand passenger i by its transport, as near to (x, y) as can be, if there is room."""
    unit, table = battle.position.units[i], battle.table
    t = unit.carrier
    table.radius[i] = radius_for(unit.models, unit.model_radius)
    touching = table.radius[i] + table.radius[t] + CONTACT_GAP
    # A wreck's own place is free too.
    nearest = (
        0.0 if is_out(battle.position.units[t]) else touching + battle.rules.boarding_range / 2
    )
    least, best_x, best_y = FAR, 0.0, 0.0
    for ring in (nearest, touching, touching + max(battle.rules.boarding_range - CONTACT_GAP, 0.0)):
        for k in range(_BEARINGS):
            angle = 2 * math.pi * k / _BEARINGS
            spot_x, spot_y = (
                table.x[t] + ring * math.cos(angle),
                table.y[t] + ring * math.sin(angle),
            )
            distance = length(spot_x - x, spot_y - y)
            if distance < least and _is_clear(battle, i, spot_x, spot_y):
                least, best_x, best_y = distance, spot_x, spot_y
    if least == FAR:
        return False
    unit.presence = Presence.ON_TABLE.value
    unit.has_got_out = unit.moved = unit.is_control_stale = table.solid[i] = True
    put_at(battle, i, best_x, best_y)
    log_event(battle, What.GETS_OUT, i, t, int(is_out(battle.position.units[t])), 0, 0)
    return True


@routine
def _is_clear(battle: Battle, i: int, x: float, y: float) -> bool:
    """Return whether unit i could stand at a spot, and be in no melee there."""
    table = battle.table
    enemies = battle.position.sides[1 - battle.position.units[i].side]
    for j in range(enemies.first, enemies.last):
        distance = gap_to(table, j, x, y) - table.radius[i]
        if not is_out(battle.position.units[j]) and is_engaging(battle, distance):
            return False
    return is_free(table, i, x, y, False)


@routine
def bail_out(battle: Battle, t: int, cause: int) -> None:
    """Empty transport t, which unit `cause` has destroyed. A passenger with no room is lost."""
    for i in range(battle.table.base_count):
        unit = battle.position.units[i]
        if not is_aboard(unit, t):
            continue
        if get_out(battle, i, battle.table.x[t], battle.table.y[t]):
            raise_event(battle, i, Event.BAIL_OUT, t)
        else:
            log_event(battle, What.TRAPPED, i, NOBODY, 0, 0, 0)
            wound(battle, i, cause, unit.hp, True)
        play_events(battle)
