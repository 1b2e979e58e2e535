"""Running a procedure's steps, with the changes that abilities make to them."""

import numpy as np

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.formulas import complain, evaluate
from analyzer.games.custom.battle.rules.referee import (
    MOST_ACTIVE,
    Holding,
    Kind,
    Procedure,
    Referee,
    Span,
    Step,
    Trouble,
)
from analyzer.games.custom.data.vocabulary import Outcome, Role, Verb

_MOST_STEPS = 100 * limits.BLOWS


@inlined
def clear_changes(referee: Referee) -> None:
    for n in range(referee.active_count):
        referee.is_changed[referee.changes[referee.active[n].change].slot] = False
    referee.active_count = 0


@routine
def add_change(referee: Referee, holding: Holding, owner: int, scope: int) -> None:
    """Let it apply, if what is known before the dice allows. The same change never counts twice."""
    change = referee.changes[holding.number]
    if (change.scope != 0 and change.scope != scope) or referee.active_count == MOST_ACTIVE:
        return
    for n in range(referee.active_count):
        if referee.active[n].change == holding.number:
            return
    if change.gate >= 0 and evaluate(referee, change.gate) == 0:
        return
    active = referee.active[referee.active_count]
    active.change, active.owner, active.use = holding.number, owner, holding.use
    active.has_fired = False
    referee.active_count += 1
    referee.is_changed[change.slot] = True


@inlined
def add_changes(referee: Referee, span: Span, role: int, owner: int, scope: int) -> None:
    for n in range(span.first, span.last):
        if referee.holdings[n].role == role:
            add_change(referee, referee.holdings[n], owner, scope)


@inlined
def cast(referee: Referee, attacker: int, weapon: int, target: int) -> None:
    """Say whose stats the attack reads. Two of these are profiles."""
    referee.first_stat[Role.ATTACKER.value] = referee.profiles[attacker].first_stat
    referee.first_stat[Role.WEAPON.value] = referee.weapons[weapon].first_stat
    referee.first_stat[Role.TARGET.value] = referee.profiles[target].first_stat
    referee.first_stat[Role.TARGET_WEAPON.value] = referee.profiles[target].guard_stat


@routine
def run(referee: Referee, procedure: Procedure) -> float:
    """Its results are left in `referee.results`. Returns the value of its last step."""
    referee.result_count = referee.roll_count = 0
    at, depth, value = procedure.first, 0, 0.0
    for _ in range(_MOST_STEPS):
        if at == procedure.last:
            while depth > 0 and referee.loops[depth - 1].done >= referee.loops[depth - 1].count:
                depth -= 1
            if depth == 0:
                return value
            loop = referee.loops[depth - 1]
            loop.done += 1
            referee.values[referee.steps[loop.step].slot] = loop.done
            at = loop.step + 1
            continue
        step = referee.steps[at]
        value = _worked_out(referee, step)
        if step.kind == Kind.RESULT:
            _add_result(referee, at, value)
        elif step.kind == Kind.REPEAT:
            if value < 1:
                at = procedure.last
                continue
            loop = referee.loops[depth]
            loop.step, loop.done, loop.count = at, 1, int(min(value, 1e9))
            referee.values[step.slot] = 1
            depth += 1
        at += 1
    complain(referee, Trouble.TOO_MANY_BLOWS.value, referee.steps[procedure.first].code)
    return 0.0


@inlined
def _worked_out(referee: Referee, step: Step) -> float:
    referee.slot = step.slot
    rolls = referee.roll_count
    code, value = step.code, 0.0
    if step.kind == Kind.STAT:
        place = referee.first_stat[step.role] + step.stat
        code, value = referee.stat_code[place], referee.numbers[place]
    if code > 0:
        value = evaluate(referee, code)
    referee.values[step.slot] = value
    return _changed(referee, step.slot, code, rolls) if referee.is_changed[step.slot] else value


@routine
def _changed(referee: Referee, slot: int, code: int, rolls: int) -> float:
    """A reroll comes first, and only once; then what is set; then what is added."""
    for verb in range(3):
        for n in range(referee.active_count):
            active = referee.active[n]
            change = referee.changes[active.change]
            if change.slot != slot or change.verb != verb:
                continue
            if change.condition >= 0 and evaluate(referee, change.condition) == 0:
                continue
            active.has_fired = True
            if verb == Verb.REROLL:
                if code > 0:
                    referee.values[slot] = evaluate(referee, code)
                break
            if change.replaces:
                referee.roll_count = rolls
            before = referee.values[slot] if verb == Verb.ADD else 0.0
            referee.values[slot] = before + evaluate(referee, change.value)
    return referee.values[slot]


@inlined
def _add_result(referee: Referee, at: int, value: float) -> None:
    step = referee.steps[at]
    amount = int(np.floor(min(max(value, -1e9), 1e9)))
    if amount < 0 if step.outcome == Outcome.SET else amount == 0:
        return
    if referee.result_count == limits.BLOWS:
        complain(referee, Trouble.TOO_MANY_BLOWS.value, step.code)
        return
    result = referee.results[referee.result_count]
    result.step, result.amount = at, amount
    referee.result_count += 1
