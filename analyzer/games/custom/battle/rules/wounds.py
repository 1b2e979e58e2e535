"""Losing and regaining HP. Each blow goes to the model that is already wounded."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.copying import copy_record
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.queue import raise_death, raise_event, raise_task
from analyzer.games.custom.battle.rules.units import (
    count_engagements,
    front_of,
    radius_for,
    reprice,
)
from analyzer.games.custom.battle.state import Battle, Presence, TaskKind
from analyzer.games.custom.data.vocabulary import Event
from analyzer.skirmish.accounts import count_harm, count_recovery
from analyzer.skirmish.records import NOBODY


@routine
def wound(battle: Battle, i: int, cause: int, damage: int, spills: bool) -> None:
    """Deal one blow to unit i from unit `cause`, which may be `NOBODY`.

    If it `spills`, damage beyond a model's HP goes on to the next model.
    """
    unit = battle.position.units[i]
    hp_before, models_before = unit.hp, unit.models
    points = 0.0
    while damage > 0 and unit.models > 0:
        model_hp = front_of(battle, unit).hp
        lost = min(damage, model_hp - unit.wounds)
        damage = damage - lost if spills else 0
        unit.wounds += lost
        unit.hp -= lost
        points += battle.position.groups[unit.front].model_points * lost / model_hp
        if unit.wounds == model_hp:
            unit.wounds = 0
            _remove_model(battle, i, unit.front, cause)
    if unit.hp < hp_before:
        battle.position.sides[unit.side].lost += points
        count_harm(battle.accounts, cause, i, points)
        log_event(battle, What.LOSES, i, cause, hp_before - unit.hp, models_before - unit.models, 0)


@routine
def wound_last(battle: Battle, i: int, cause: int, damage: int, spills: bool) -> None:
    """Deal one blow as `wound` does, but to the model that would be hit last."""
    unit = battle.position.units[i]
    while damage > 0 and unit.front < unit.last - 1:
        group = battle.position.groups[unit.last - 1]
        model_hp = battle.program.profiles[group.profile].hp
        lost = min(damage, model_hp - group.wounds)
        damage = damage - lost if spills else 0
        group.wounds += lost
        unit.hp -= lost
        points = group.model_points * lost / model_hp
        battle.position.sides[unit.side].lost += points
        count_harm(battle.accounts, cause, i, points)
        dies = group.wounds == model_hp
        if dies:
            group.wounds = 0
            _remove_model(battle, i, unit.last - 1, cause)
        log_event(battle, What.LOSES, i, cause, lost, int(dies), 1)
    wound(battle, i, cause, damage, spills)


@routine
def move_group(battle: Battle, old: int, new: int) -> None:
    """Move a group to another place in its unit. The deaths that are queued follow their groups."""
    groups, scratch = battle.position.groups, battle.scratch
    step = 1 if new > old else -1
    for g in range(old, new, step):
        copy_record(groups[g], scratch.spare_group)
        copy_record(groups[g + step], groups[g])
        copy_record(scratch.spare_group, groups[g + step])
    for n in range(scratch.queued):
        span = scratch.queue[n].groups
        if scratch.queue[n].event == Event.DEATH and min(old, new) <= span.first <= max(old, new):
            span.first = new if span.first == old else span.first - step
            span.last = span.first + 1


@routine
def _drop_group(battle: Battle, i: int, g: int) -> None:
    """Put unit i's group g, which has no model left, among the dead ones before its front."""
    unit, groups = battle.position.units[i], battle.position.groups
    if g != unit.front:
        move_group(battle, g, unit.front)
    elif g + 1 < unit.last:
        unit.wounds, groups[g + 1].wounds = groups[g + 1].wounds, 0
    unit.front += 1


@inlined
def _remove_model(battle: Battle, i: int, g: int, cause: int) -> None:
    """Remove a model of unit i's group g, which `cause` has killed, and queue its events."""
    unit = battle.position.units[i]
    raise_death(battle, i, g, cause)
    if cause != NOBODY and battle.position.units[cause].side != unit.side:
        raise_event(battle, cause, Event.KILL, i)
    group, side = battle.position.groups[g], battle.position.sides[unit.side]
    unit.models -= 1
    group.alive -= 1
    side.models -= 1
    side.killed += group.model_points
    if group.alive == 0:
        _drop_group(battle, i, g)
    reprice(battle, unit)
    if unit.models == 0:
        count_engagements(battle, i, -1)
        unit.presence = Presence.DESTROYED.value
        battle.table.solid[i] = False
        raise_event(battle, i, Event.FRIEND_LOST, NOBODY)
        if unit.carries > 0:
            raise_task(battle, TaskKind.BAIL_OUT, i, cause, 0)


@routine
def close_ranks(battle: Battle, i: int) -> None:
    """Shrink unit i's circle to fit its living models, unless it is in a melee."""
    unit = battle.position.units[i]
    if unit.engaged == 0:
        needed = radius_for(unit.models, unit.model_radius)
        battle.table.radius[i] = min(needed, battle.table.radius[i])  # revived models squeeze in


@routine
def heal(battle: Battle, i: int, hp: int) -> None:
    """Give HP back to unit i's front model. `hp` must be no more than that model has lost."""
    unit = battle.position.units[i]
    if hp > 0:
        points = battle.position.groups[unit.front].model_points * hp / front_of(battle, unit).hp
        unit.wounds -= hp
        unit.hp += hp
        battle.position.sides[unit.side].lost -= points
        count_recovery(battle.accounts, i, points)
        log_event(battle, What.HEALS, i, i, hp, 0, 0)
