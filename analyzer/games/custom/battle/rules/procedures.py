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
    Reroll,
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
    referee.active_count, referee.has_rerolls = 0, False


@routine
def add_change(referee: Referee, holding: Holding, owner: int, scope: int) -> None:
    """Let it apply, if what is known before the dice allows."""
    change = referee.changes[holding.number]
    if (change.scope != 0 and change.scope != scope) or referee.active_count == MOST_ACTIVE:
        return
    if not change.stacks and _place_of(referee, holding.number) >= 0:
        return
    if change.gate >= 0 and evaluate(referee, change.gate) == 0:
        return
    active = referee.active[referee.active_count]
    active.change, active.owner, active.use = holding.number, owner, holding.use
    active.has_fired = False
    referee.active_count += 1
    if change.verb == Verb.REROLL:
        referee.has_rerolls = True
    else:
        referee.is_changed[change.slot] = True


@inlined
def _place_of(referee: Referee, change: int) -> int:
    """Among the active ones, or -1."""
    for n in range(referee.active_count):
        if referee.active[n].change == change:
            return n
    return -1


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


@inlined
def answer(referee: Referee, procedure: Procedure) -> float:
    """To a question, which has no results."""
    start(referee, procedure)
    next_blow(referee, procedure)
    return referee.answer


@inlined
def start(referee: Referee, procedure: Procedure) -> None:
    referee.at = procedure.first
    referee.depth = referee.steps_done = referee.blow_count = referee.roll_count = 0


@routine
def next_blow(referee: Referee, procedure: Procedure) -> bool:
    """Go on until a pass through the steps leaves `results`. Returns False when it is over.

    The caller applies them before it asks again, so each blow sees what the last one left.
    """
    referee.result_count = 0
    at, depth = referee.at, referee.depth
    while referee.steps_done < _MOST_STEPS and referee.blow_count <= limits.BLOWS:
        referee.steps_done += 1
        if at == procedure.last:
            if referee.result_count > 0:
                referee.at, referee.depth = at, depth
                referee.blow_count += 1
                return True
            while depth > 0 and referee.loops[depth - 1].done >= referee.loops[depth - 1].count:
                depth -= 1
            if depth == 0:
                return False
            loop = referee.loops[depth - 1]
            loop.done += 1
            referee.values[referee.steps[loop.step].slot] = loop.done
            at = loop.step + 1
            continue
        step = referee.steps[at]
        value = referee.answer = worked_out(referee, step)
        if step.kind == Kind.RESULT:
            add_result(referee, at, value)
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
    return False


@routine
def renew_stats(referee: Referee, procedure: Procedure) -> None:
    """Between two blows, after the state or the target has changed."""
    for at in range(procedure.first, procedure.last):
        if referee.steps[at].is_renewed:
            worked_out(referee, referee.steps[at])


@inlined
def worked_out(referee: Referee, step: Step) -> float:
    """A reroll comes first; then what is set; then what is added."""
    rolls = referee.roll_count
    referee.is_rerolled[step.slot] = False
    _roll(referee, step)
    may_reroll = referee.has_rerolls and step.rerolls.last > step.rerolls.first
    if may_reroll:
        _reroll(referee, step, True)
    if referee.is_changed[step.slot]:
        _change(referee, step.slot, rolls)
    if may_reroll:
        _reroll(referee, step, False)
    return referee.values[step.slot]


@inlined
def _roll(referee: Referee, step: Step) -> None:
    referee.slot = step.slot
    code, value = step.code, 0.0
    if step.kind == Kind.STAT:
        place = referee.first_stat[step.role] + step.stat
        code, value = referee.stat_code[place], referee.numbers[place]
    if code > 0:
        value = evaluate(referee, code)
    referee.values[step.slot] = referee.unchanged[step.slot] = value


@routine
def _change(referee: Referee, slot: int, rolls: int) -> None:
    """`rolls` is how many dice were logged before the step's own."""
    for verb in (Verb.SET.value, Verb.ADD.value):
        for n in range(referee.active_count):
            active = referee.active[n]
            change = referee.changes[active.change]
            if change.slot != slot or change.verb != verb:
                continue
            if change.condition >= 0 and evaluate(referee, change.condition) == 0:
                continue
            active.has_fired = True
            if change.replaces:
                referee.roll_count = rolls
            before = referee.values[slot] if verb == Verb.ADD else 0.0
            referee.values[slot] = before + evaluate(referee, change.value)


@routine
def _reroll(referee: Referee, here: Step, of_this_step: bool) -> None:
    for n in range(here.rerolls.first, here.rerolls.last):
        reroll = referee.rerolls[n]
        place, condition = (
            _place_of(referee, reroll.change),
            referee.changes[reroll.change].condition,
        )
        if reroll.is_of_this_step != of_this_step or place < 0 or _was_rerolled(referee, reroll):
            continue
        if condition >= 0 and evaluate(referee, condition) == 0:
            continue
        for k in range(reroll.redone.first, reroll.redone.last):
            step, rolls = referee.steps[referee.redone[k].step], referee.roll_count
            if referee.redone[k].is_rested_on and _has_dice(referee, step):
                referee.is_rerolled[step.slot] = referee.active[place].has_fired = True
            if referee.redone[k].is_kept:
                referee.values[step.slot] = referee.unchanged[step.slot]
            else:
                _roll(referee, step)
            if referee.is_changed[step.slot] and not (of_this_step and step.slot == here.slot):
                _change(referee, step.slot, rolls)


@inlined
def _was_rerolled(referee: Referee, reroll: Reroll) -> bool:
    for k in range(reroll.redone.first, reroll.redone.last):
        redone = referee.redone[k]
        if redone.is_rested_on and referee.is_rerolled[referee.steps[redone.step].slot]:
            return True
    return False


@inlined
def _has_dice(referee: Referee, step: Step) -> bool:
    if step.kind == Kind.STAT:
        return referee.stat_code[referee.first_stat[step.role] + step.stat] > 0
    return step.has_dice


@inlined
def add_result(referee: Referee, at: int, value: float) -> None:
    step = referee.steps[at]
    amount = int(np.floor(min(max(value, -1e9), 1e9)))
    if amount < 0 if step.outcome == Outcome.SET else amount == 0:
        return
    result = referee.results[referee.result_count]
    result.step, result.amount = at, amount
    referee.result_count += 1
