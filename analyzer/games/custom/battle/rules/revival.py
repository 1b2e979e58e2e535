"""Bringing dead models back to their unit, the last to die first."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.movement import put_at
from analyzer.games.custom.battle.rules.stats import update_control
from analyzer.games.custom.battle.rules.units import reprice
from analyzer.games.custom.battle.rules.wounds import heal, move_group
from analyzer.games.custom.battle.state import Battle, Presence, is_away
from analyzer.skirmish.accounts import count_recovery
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import free_on_ring, is_free

_RINGS = 4  # that are searched for room, round the place where a unit fell


@routine
def revive(battle: Battle, i: int, models: int) -> None:
    """Bring back up to so many of unit i's models, unhurt. A destroyed unit needs room."""
    unit = battle.position.units[i]
    if models <= 0 or is_away(unit):
        return
    if unit.presence == Presence.DESTROYED and not _return_to_table(battle, i):
        return
    for _model in range(min(models, unit.full_models - unit.models)):
        _revive_model(battle, i)
    update_control(battle, i)


@inlined
def _return_to_table(battle: Battle, i: int) -> bool:
    """Stand a destroyed unit where it fell or beside that, and return whether there was room."""
    table, unit = battle.table, battle.position.units[i]
    x, y = table.x[i], table.y[i]
    has_room = is_free(table, i, x, y, False)
    for ring in range(1, _RINGS + 1):
        if not has_room:
            distance = ring * table.radius[i]
            has_room, x, y = free_on_ring(table, i, table.x[i], table.y[i], distance, 1.0, 0.0)
    if not has_room:
        return False
    unit.presence = Presence.ON_TABLE.value
    unit.skips = False
    table.solid[i] = True
    for n in range(battle.rules.counter_count):
        if battle.rules.counters[n].start == 0:  # it is rid of statuses, and keeps its stores
            unit.counters[n] = 0
    put_at(battle, i, x, y)
    return True


@inlined
def _revive_model(battle: Battle, i: int) -> None:
    unit, groups = battle.position.units[i], battle.position.groups
    g, last = unit.front, unit.last - 1
    if g < last and groups[last].alive < groups[last].full:  # some were picked off
        g = last
    elif g > last or groups[g].alive == groups[g].full:
        if g <= last and groups[g - 1].profile > groups[last].profile:  # all of it was
            move_group(battle, g - 1, last)
            g = last
        else:
            heal(battle, i, unit.wounds)  # they would be forgotten behind the new front
            g -= 1
        unit.front -= 1
    group, side = groups[g], battle.position.sides[unit.side]
    group.alive += 1
    unit.models += 1
    unit.hp += battle.program.profiles[group.profile].hp
    side.models += 1
    side.killed -= group.model_points
    side.lost -= group.model_points
    count_recovery(battle.accounts, i, group.model_points)
    reprice(battle, unit)
    log_event(battle, What.REVIVES, i, NOBODY, group.profile, int(g > unit.front), 0)
