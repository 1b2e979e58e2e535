"""The one place where a result, of an attack or of an event, is done to a unit."""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.referee import Step
from analyzer.games.custom.battle.rules.wounds import heal, wound
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.data.vocabulary import Outcome, Whom
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap


@routine
def resolve(battle: Battle, source: int, other: int) -> None:
    """Apply the results of the blow that was last worked out."""
    referee = battle.referee
    for n in range(referee.result_count):
        step, amount = referee.steps[referee.results[n].step], referee.results[n].amount
        first, last = _candidates(battle, step, source, other)
        for j in range(first, last):
            if _is_reached(battle, step, source, j):
                _apply(battle, j, other if j == source else source, step, amount)


@routine
def reaches_anyone(battle: Battle, source: int, other: int) -> bool:
    """Whether `resolve` would have a recipient."""
    referee = battle.referee
    for n in range(referee.result_count):
        step = referee.steps[referee.results[n].step]
        first, last = _candidates(battle, step, source, other)
        for j in range(first, last):
            if _is_reached(battle, step, source, j):
                return True
    return False


@inlined
def _candidates(battle: Battle, step: Step, source: int, other: int) -> tuple[int, int]:
    if step.whom == Whom.SELF:
        return source, source + 1
    if step.whom == Whom.OTHER:
        return (0, 0) if other == NOBODY else (other, other + 1)
    own = battle.units[source].side
    side = battle.sides[own if step.whom == Whom.FRIENDS else 1 - own]
    return side.first, side.last


@inlined
def _is_reached(battle: Battle, step: Step, source: int, j: int) -> bool:
    if battle.units[j].is_out:
        return False
    is_named = step.whom == Whom.SELF or step.whom == Whom.OTHER
    return is_named or gap(battle.table, source, j) <= step.within + TOUCH


@inlined
def _apply(battle: Battle, i: int, cause: int, step: Step, amount: int) -> None:
    unit = battle.units[i]
    unit.is_touched = True
    if step.outcome == Outcome.WOUND:
        wound(battle, i, cause, amount, battle.referee.spills)
    elif step.outcome == Outcome.REMOVE:
        wound(battle, i, cause, unit.hp, True)
    elif step.outcome == Outcome.HEAL:
        heal(battle, i, min(amount, unit.wounds))
    elif step.outcome == Outcome.SKIP:
        unit.skips = True
    elif step.outcome == Outcome.ADD_ONCE:
        place = step.whom * limits.COUNTERS + step.counter
        if abs(amount) > abs(battle.added_once[place]):
            battle.added_once[place] = amount
    elif step.outcome == Outcome.ADD:
        _set_counter(battle, i, cause, step.counter, unit.counters[step.counter] + amount)
    else:
        _set_counter(battle, i, cause, step.counter, amount)


@routine
def add_once(battle: Battle, attacker: int, target: int) -> None:
    """What the blows of an attack left for its end."""
    for whom, i, cause in (
        (Whom.SELF.value, attacker, target),
        (Whom.OTHER.value, target, attacker),
    ):
        for n in range(battle.setting.counter_count):
            place = whom * limits.COUNTERS + n
            amount, battle.added_once[place] = battle.added_once[place], 0
            if amount != 0 and not battle.units[i].is_out:
                _set_counter(battle, i, cause, n, battle.units[i].counters[n] + amount)


@inlined
def _set_counter(battle: Battle, i: int, cause: int, counter: int, value: int) -> None:
    counters = battle.units[i].counters
    value = min(max(value, 0), battle.setting.counter_most[counter])
    if value != counters[counter]:
        counters[counter] = value
        log_event(battle, What.COUNTER, i, cause, counter, value, 0)
