"""Losing and regaining HP. Each blow goes to the model that is already wounded."""

from analyzer.compiled import inlined, routine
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
            _remove_model(battle, i, cause)
    if unit.hp < hp_before:
        battle.position.sides[unit.side].lost += points
        count_harm(battle.accounts, cause, i, points)
        log_event(battle, What.LOSES, i, cause, hp_before - unit.hp, models_before - unit.models, 0)


@inlined
def _remove_model(battle: Battle, i: int, cause: int) -> None:
    """Remove unit i's front model, which `cause` has killed, and queue the events of its death."""
    unit = battle.position.units[i]
    raise_death(battle, i, cause)
    if cause != NOBODY and battle.position.units[cause].side != unit.side:
        raise_event(battle, cause, Event.KILL, i)
    group, side = battle.position.groups[unit.front], battle.position.sides[unit.side]
    unit.wounds = 0
    unit.models -= 1
    group.alive -= 1
    if group.alive == 0:
        unit.front += 1
    side.models -= 1
    side.killed += group.model_points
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
