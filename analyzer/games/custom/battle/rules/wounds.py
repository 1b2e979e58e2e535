"""Losing and regaining HP. Each blow goes to the model that is already wounded."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.referee import Step
from analyzer.games.custom.battle.rules.units import count_engagements, front_of, radius_for
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.data.vocabulary import Outcome
from analyzer.skirmish.accounts import count_harm, count_recovery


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
            _remove_model(battle, i)
    if unit.hp < hp:
        side.lost += points
        count_harm(battle.accounts, cause, i, points)
        log_event(battle, What.LOSES, i, cause, hp - unit.hp, models - unit.models, 0)


@inlined
def _remove_model(battle: Battle, i: int) -> None:
    unit = battle.units[i]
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


@routine
def close_ranks(battle: Battle, i: int) -> None:
    """A unit that has lost models takes less room, unless that would take it out of a melee."""
    unit = battle.units[i]
    if unit.engaged == 0:
        battle.table.radius[i] = radius_for(unit.models, unit.model_radius)


@routine
def apply_result(battle: Battle, i: int, cause: int, step: Step, amount: int) -> None:
    unit = battle.units[i]
    if unit.is_out:
        return
    if step.outcome == Outcome.WOUND:
        wound(battle, i, cause, amount, battle.referee.spills)
    elif step.outcome == Outcome.REMOVE:
        wound(battle, i, cause, unit.hp, True)
    elif step.outcome == Outcome.HEAL:
        _heal(battle, i, min(amount, unit.wounds))
    elif step.outcome == Outcome.SKIP:
        unit.skips = True
    else:
        before = unit.counters[step.counter]
        after = amount + (before if step.outcome == Outcome.ADD else 0)
        after = min(max(after, 0), battle.setting.counter_most[step.counter])
        unit.counters[step.counter] = after
        if after != before:
            log_event(battle, What.COUNTER, i, cause, step.counter, after, 0)


@inlined
def _heal(battle: Battle, i: int, hp: int) -> None:
    unit = battle.units[i]
    if hp > 0:
        points = unit.model_points * hp / front_of(battle, unit).hp
        unit.wounds -= hp
        unit.hp += hp
        battle.sides[unit.side].lost -= points
        count_recovery(battle.accounts, i, points)
        log_event(battle, What.HEALS, i, i, hp, 0, 0)
