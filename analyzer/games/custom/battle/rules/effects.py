"""The one place where a result, of an attack or of an event, is done to a unit.

`source` is the unit whose attack or ability gave the result. `other` is its target or the other
unit of the event, and may be `NOBODY`.
"""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.program import PackedStep
from analyzer.games.custom.battle.rules.wounds import heal, wound
from analyzer.games.custom.battle.state import Battle, is_out
from analyzer.games.custom.data.vocabulary import Outcome, Whom
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap


@routine
def resolve(battle: Battle, source: int, other: int) -> None:
    """Apply the results of the blow that was last worked out to every unit that they reach."""
    frame = battle.frame
    for n in range(frame.result_count):
        step = battle.program.steps[frame.results[n].step]
        amount = frame.results[n].amount
        first, last = _candidates(battle, step, source, other)
        for j in range(first, last):
            if _is_reached(battle, step, source, j):
                cause = other if j == source else source
                _apply(battle, j, cause, step, amount)


@routine
def reaches_anyone(battle: Battle, source: int, other: int) -> bool:
    """Return whether `resolve` would apply anything to any unit."""
    frame, program = battle.frame, battle.program
    for n in range(frame.result_count):
        step = program.steps[frame.results[n].step]
        first, last = _candidates(battle, step, source, other)
        for j in range(first, last):
            if _is_reached(battle, step, source, j):
                return True
    return False


@inlined
def _candidates(battle: Battle, step: PackedStep, source: int, other: int) -> tuple[int, int]:
    """Return the range of units that a result may be for, whatever their distance."""
    if step.whom == Whom.SELF:
        return source, source + 1
    if step.whom == Whom.OTHER:
        if other == NOBODY:
            return 0, 0
        return other, other + 1
    source_side = battle.position.units[source].side
    side = battle.position.sides[source_side if step.whom == Whom.FRIENDS else 1 - source_side]
    return side.first, side.last


@inlined
def _is_reached(battle: Battle, step: PackedStep, source: int, j: int) -> bool:
    """Return whether candidate j is on the table, and near enough for a result with a range."""
    if is_out(battle.position.units[j]):
        return False
    is_named = step.whom == Whom.SELF or step.whom == Whom.OTHER
    return is_named or gap(battle.table, source, j) <= step.within + TOUCH


@inlined
def _apply(battle: Battle, i: int, cause: int, step: PackedStep, amount: int) -> None:
    """Do one result to unit i. `cause` is the unit that gets the credit, or `NOBODY`."""
    unit = battle.position.units[i]
    unit.is_control_stale = True
    if step.outcome == Outcome.WOUND:
        wound(battle, i, cause, amount, battle.program.spills)
    elif step.outcome == Outcome.REMOVE:
        wound(battle, i, cause, unit.hp, True)
    elif step.outcome == Outcome.HEAL:
        heal(battle, i, min(amount, unit.wounds))
    elif step.outcome == Outcome.SKIP:
        unit.skips = True
    elif step.outcome == Outcome.ADD_ONCE:
        place = step.whom * limits.COUNTERS + step.counter
        if abs(amount) > abs(battle.scratch.added_once[place]):
            battle.scratch.added_once[place] = amount
    elif step.outcome == Outcome.ADD:
        _set_counter(battle, i, cause, step.counter, unit.counters[step.counter] + amount)
    else:
        _set_counter(battle, i, cause, step.counter, amount)


@routine
def add_once(battle: Battle, attacker: int, target: int) -> None:
    """Add to both units' counters what the blows of a strike left for its end."""
    added_once = battle.scratch.added_once
    recipients = ((Whom.SELF.value, attacker, target), (Whom.OTHER.value, target, attacker))
    for whom, i, cause in recipients:
        unit = battle.position.units[i]
        for n in range(battle.rules.counter_count):
            place = whom * limits.COUNTERS + n
            amount = added_once[place]
            added_once[place] = 0
            if amount != 0 and not is_out(unit):
                _set_counter(battle, i, cause, n, unit.counters[n] + amount)


@inlined
def _set_counter(battle: Battle, i: int, cause: int, counter: int, value: int) -> None:
    """Set one of unit i's counters, within its bounds, and log any change."""
    counters = battle.position.units[i].counters
    value = min(max(value, 0), battle.rules.counter_most[counter])
    if value != counters[counter]:
        counters[counter] = value
        log_event(battle, What.COUNTER, i, cause, counter, value, 0)
