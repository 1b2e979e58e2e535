"""Losing and regaining HP. Each blow goes to the model that is already wounded."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.queue import raise_death, raise_event
from analyzer.games.custom.battle.rules.units import count_engagements, front_of, radius_for
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.data.vocabulary import Event
from analyzer.skirmish.accounts import count_harm, count_recovery
from analyzer.skirmish.records import NOBODY


@routine
def wound(battle: Battle, i: int, cause: int, damage: int, spills: bool) -> None:
    unit = battle.units[i]
    side = battle.sides[unit.side]
    hp, models, points = unit.hp, unit.models, 0.0
    while damage > 0 and unit.models > 0:
        full = front_of(battle, unit).hp
        lost = min(damage, full - unit.wounds)
        damage = damage - lost if spills else 0
        unit.wounds += lost
        unit.hp -= lost
        points += unit.model_points * lost / full
        if unit.wounds == full:
            _remove_model(battle, i, cause)
    if unit.hp < hp:
        side.lost += points
        count_harm(battle.accounts, cause, i, points)
        log_event(battle, What.LOSES, i, cause, hp - unit.hp, models - unit.models, 0)


@inlined
def _remove_model(battle: Battle, i: int, cause: int) -> None:
    unit = battle.units[i]
    raise_death(battle, i, cause)
    if cause != NOBODY and battle.units[cause].side != unit.side:
        raise_event(battle, cause, Event.KILL, i)
    group, side = battle.groups[unit.front], battle.sides[unit.side]
    unit.wounds = 0
    unit.models -= 1
    group.alive -= 1
    unit.front += group.alive == 0
    side.models -= 1
    side.killed += unit.model_points
    if unit.models == 0:
        count_engagements(battle, i, -1)
        unit.is_out = True
        battle.table.solid[i] = False
        raise_event(battle, i, Event.FRIEND_LOST, NOBODY)


@routine
def close_ranks(battle: Battle, i: int) -> None:
    """A unit that has lost models takes less room, unless that would take it out of a melee."""
    unit = battle.units[i]
    if unit.engaged == 0:
        battle.table.radius[i] = radius_for(unit.models, unit.model_radius)


@inlined
def heal(battle: Battle, i: int, hp: int) -> None:
    unit = battle.units[i]
    if hp > 0:
        points = unit.model_points * hp / front_of(battle, unit).hp
        unit.wounds -= hp
        unit.hp += hp
        battle.sides[unit.side].lost -= points
        count_recovery(battle.accounts, i, points)
        log_event(battle, What.HEALS, i, i, hp, 0, 0)
