"""The one place where a result, of an attack, an action or an event, is done to a unit.

`source` is the unit whose attack or ability gave the result. `other` is its target or the other
unit of the event, and may be `NOBODY`.
"""

import math

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.counters import (
    add_to_counter,
    bounded_counter,
    bounded_pool,
    renew_counter,
    set_counter,
    set_pool,
    would_last_longer,
)
from analyzer.games.custom.battle.rules.payments import may_use, pay
from analyzer.games.custom.battle.rules.program import PackedStep
from analyzer.games.custom.battle.rules.queue import may_react, raise_task
from analyzer.games.custom.battle.rules.targeting import has_weapon_for
from analyzer.games.custom.battle.rules.wounds import heal, wound, wound_last
from analyzer.games.custom.battle.state import (
    ON_THE_MOVE,
    Battle,
    Presence,
    Response,
    TaskKind,
    is_out,
)
from analyzer.games.custom.data.vocabulary import Event, Outcome, Whom
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap


@routine
def resolve(battle: Battle, source: int, other: int, picks_hero: bool) -> None:
    """Apply the results of the blow that was last worked out to every unit that they reach.

    With `picks_hero`, the other unit's wounds go to the model that would be hit last.
    """
    frame = battle.frame
    for n in range(frame.result_count):
        step = battle.program.steps[frame.results[n].step]
        amount = frame.results[n].amount
        if step.payment != NOBODY:
            if not _takes_effect(battle, step, amount, source, other):
                continue
            pay(battle, source, step.payment, 1)
        first, last = recipients(battle, step, source, other)
        for j in range(first, last):
            if not is_reached(battle, step, source, other, j):
                continue
            cause = other if j == source else source
            if picks_hero and j != source and step.outcome == Outcome.WOUND:
                battle.position.units[j].is_control_stale = True
                wound_last(battle, j, cause, amount, battle.program.spills)
            else:
                _apply(battle, j, cause, step, amount)


@routine
def changes_anything(battle: Battle, source: int, other: int) -> bool:
    """Return whether `resolve` would make a difference to any unit."""
    frame = battle.frame
    for n in range(frame.result_count):
        step = battle.program.steps[frame.results[n].step]
        if _takes_effect(battle, step, frame.results[n].amount, source, other):
            return True
    return False


@routine
def _takes_effect(battle: Battle, step: PackedStep, amount: int, source: int, other: int) -> bool:
    """Return whether a result would make a difference, and can be paid for."""
    first, last = recipients(battle, step, source, other)
    for j in range(first, last):
        if is_reached(battle, step, source, other, j) and _would_change(battle, j, step, amount):
            return step.payment == NOBODY or may_use(battle, source, step.payment)
    return False


@inlined
def recipients(battle: Battle, step: PackedStep, source: int, other: int) -> tuple[int, int]:
    """Return the range of units that a result may be for, whatever their distance.

    A side's pool changes once, so the range then has only one of its units.
    """
    if step.whom == Whom.SELF:
        return source, source + 1
    if step.whom == Whom.OTHER:
        if other == NOBODY:
            return 0, 0
        return other, other + 1
    source_side = battle.position.units[source].side
    side = battle.position.sides[source_side if step.whom == Whom.FRIENDS else 1 - source_side]
    if is_on_pool(step):
        return side.first, side.first + 1
    return side.first, side.last


@inlined
def is_on_pool(step: PackedStep) -> bool:
    return step.outcome == Outcome.ADD_POOL or step.outcome == Outcome.SET_POOL


@inlined
def is_reached(battle: Battle, step: PackedStep, source: int, other: int, j: int) -> bool:
    """Return whether a result can be done to unit j, which is one of its `recipients`."""
    if is_on_pool(step):
        return True
    if battle.position.units[j].presence == Presence.ABOARD:
        return step.within == math.inf  # only what is for the whole army gets in
    if is_out(battle.position.units[j]) and not _reaches_the_dead(battle, step, source, j):
        return False
    if step.whom == Whom.SELF or step.whom == Whom.OTHER:
        return True
    centre = other if step.is_around_other else source
    return centre != NOBODY and gap(battle.table, centre, j) <= step.within + TOUCH


@inlined
def _reaches_the_dead(battle: Battle, step: PackedStep, source: int, j: int) -> bool:
    if battle.position.units[j].presence != Presence.DESTROYED:
        return False
    return step.outcome == Outcome.REVIVE or (step.outcome == Outcome.ATTACK and j == source)


@inlined
def _would_change(battle: Battle, i: int, step: PackedStep, amount: int) -> bool:
    """Return whether a result would make a difference to unit i. If not, it uses nothing up."""
    unit = battle.position.units[i]
    if step.outcome == Outcome.HEAL:
        return unit.wounds > 0 and amount > 0
    if step.outcome == Outcome.REVIVE:
        return unit.models < unit.full_models and amount > 0
    if step.outcome == Outcome.SET or step.outcome == Outcome.ADD:
        held = unit.counters[step.counter]
        value = held + amount if step.outcome == Outcome.ADD else amount
        if bounded_counter(battle, step.counter, value) != held:
            return True
        # Giving it again for nothing is harmless, and may save it from being used up.
        return amount > 0 and (step.payment == NOBODY or would_last_longer(battle, i, step.counter))
    if is_on_pool(step):
        held = battle.position.sides[unit.side].pools[step.counter]
        value = held + amount if step.outcome == Outcome.ADD_POOL else amount
        return bounded_pool(battle, step.counter, value) != held
    if step.outcome == Outcome.SKIP:
        return step.payment == NOBODY or not unit.skips
    if step.outcome == Outcome.WOUND or step.outcome == Outcome.FLEE:
        return amount > 0
    if step.outcome == Outcome.MOVE:
        return may_react(battle) and amount > 0
    if step.outcome == Outcome.ATTACK:
        return may_react(battle) and _has_a_target(battle, i, step)
    return True


@inlined
def _apply(battle: Battle, i: int, cause: int, step: PackedStep, amount: int) -> None:
    """Do one result to unit i. `cause` is the unit that gets the credit, or `NOBODY`."""
    unit = battle.position.units[i]
    unit.is_control_stale = True
    if step.outcome == Outcome.WOUND:
        wound(battle, i, cause, amount, battle.program.spills)
    elif step.outcome == Outcome.ADD_ONCE:
        place = i * limits.COUNTERS + step.counter
        if abs(amount) > abs(battle.scratch.added_once[place]):
            battle.scratch.added_once[place] = amount
    else:
        _apply_effect(battle, i, cause, step, amount)


@routine
def _apply_effect(battle: Battle, i: int, cause: int, step: PackedStep, amount: int) -> None:
    """Do one of the rarer results. The arguments are those of `_apply`."""
    unit = battle.position.units[i]
    outcome = step.outcome
    if outcome == Outcome.REMOVE:
        wound(battle, i, cause, unit.hp, True)
    elif outcome == Outcome.HEAL:
        heal(battle, i, min(amount, unit.wounds))
    elif outcome == Outcome.SKIP:
        unit.skips = True
    elif outcome == Outcome.ADD:
        add_to_counter(battle, i, step.counter, amount)
    elif outcome == Outcome.SET:
        if amount > 0:
            renew_counter(battle, i, step.counter)
        set_counter(battle, i, step.counter, amount)
    elif outcome == Outcome.ADD_POOL:
        stock = battle.position.sides[unit.side].pools[step.counter]
        set_pool(battle, unit.side, step.counter, stock + amount)
    elif outcome == Outcome.SET_POOL:
        set_pool(battle, unit.side, step.counter, amount)
    elif outcome == Outcome.PUSH:
        response = battle.scratch.response
        is_from_other = step.is_around_other and i != response.other
        raise_task(battle, TaskKind.PUSH, i, response.other if is_from_other else cause, amount)
    elif outcome == Outcome.FLEE:
        raise_task(battle, TaskKind.FLEE, i, NOBODY, amount)
    elif outcome == Outcome.REVIVE:
        raise_task(battle, TaskKind.REVIVE, i, NOBODY, amount)
    elif outcome == Outcome.MOVE:
        if may_react(battle):
            raise_task(battle, TaskKind.MOVE, i, NOBODY, amount)
    elif may_react(battle) and _has_a_target(battle, i, step):
        response = battle.scratch.response
        attacker, target = attack_by_effect(battle, response, i)
        is_last_blow = response.event == Event.DEATH and attacker == response.unit
        kind = TaskKind.LAST_BLOW if is_last_blow else TaskKind.ATTACK
        raise_task(battle, kind, attacker, target, kinds_for(response, step))


@routine
def attack_by_effect(battle: Battle, response: Response, i: int) -> tuple[int, int]:
    """Return who attacks whom, when a response has `do: attack` for unit i.

    A recipient that is an enemy is the one attacked. A target of `NOBODY` is left to the player.
    """
    units = battle.position.units
    side, other = units[response.unit].side, response.other
    if units[i].side != side:
        return response.unit, i
    if other == NOBODY or units[other].side == side:
        return i, NOBODY
    is_follow_up = response.event == Event.KILL or response.event == Event.AFTER_ATTACK
    if is_follow_up and is_out(units[other]):
        return i, NOBODY
    return i, other


@inlined
def kinds_for(response: Response, step: PackedStep) -> int:
    """Return the kinds of weapon that an effect's attack may use."""
    if response.event == Event.ENEMY_MOVED or response.event == Event.ENEMY_CHARGED:
        return step.kinds | ON_THE_MOVE
    return step.kinds


@routine
def _has_a_target(battle: Battle, i: int, step: PackedStep) -> bool:
    """Return whether the running response's `do: attack` for unit i has anyone in reach."""
    response = battle.scratch.response
    attacker, target = attack_by_effect(battle, response, i)
    if response.event == Event.DEATH and attacker == response.unit:
        return True  # the weapons are those of a model that is no longer in the unit
    if is_out(battle.position.units[attacker]):
        return False
    kinds = kinds_for(response, step)
    if target != NOBODY:
        is_tried = attacker == response.unit and target == response.other
        return has_weapon_for(battle, attacker, target, kinds, is_tried)
    enemies = battle.position.sides[1 - battle.position.units[attacker].side]
    for j in range(enemies.first, enemies.last):
        if has_weapon_for(battle, attacker, j, kinds, False):
            return True
    return False


@routine
def add_once(battle: Battle, i: int) -> None:
    """Add to unit i's counters what the blows of a strike left for its end."""
    added_once = battle.scratch.added_once
    for n in range(battle.rules.counter_count):
        amount = added_once[i * limits.COUNTERS + n]
        added_once[i * limits.COUNTERS + n] = 0
        if amount != 0 and not is_out(battle.position.units[i]):
            add_to_counter(battle, i, n, amount)
