"""Running a procedure's steps, with the changes that abilities make to them.

A caller selects the stats, activates the changes that apply, calls `start_procedure`, and then
calls `next_blow` until that returns False.
"""

import numpy as np

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.formulas import evaluate, note_for_log, record_fault
from analyzer.games.custom.battle.rules.frame import MOST_ACTIVE, ActiveChange, Fault, Frame
from analyzer.games.custom.battle.rules.program import (
    NO_SCOPE,
    EffectRef,
    PackedStep,
    Procedure,
    Program,
    Reroll,
    StepKind,
)
from analyzer.games.custom.data.vocabulary import Outcome, Role, Verb

_MOST_STEPS = 100 * limits.BLOWS
_LARGEST = 1e9  # values are clamped to this before they become whole numbers


@inlined
def clear_changes(program: Program, frame: Frame) -> None:
    for n in range(frame.active_count):
        frame.is_changed[program.changes[frame.active[n].change].slot] = False
    frame.active_count = frame.allowance_count = 0
    frame.has_rerolls = False


@inlined
def may_apply(program: Program, frame: Frame, ref: EffectRef, scope: int) -> bool:
    """Return whether a change applies in `scope`, by what is known before the dice."""
    change = program.changes[ref.number]
    if (change.scope != NO_SCOPE and change.scope != scope) or frame.active_count == MOST_ACTIVE:
        return False
    if not change.stacks and _find_active(frame, ref.number) >= 0:
        return False
    return change.gate < 0 or evaluate(program, frame, change.gate) != 0


@inlined
def add_active(program: Program, frame: Frame, ref: EffectRef, owner: int, allowance: int) -> None:
    """Let a change of unit `owner` apply. `allowance` is -1 unless it must be paid for."""
    change = program.changes[ref.number]
    active = frame.active[frame.active_count]
    active.change = ref.number
    active.owner = owner
    active.use = ref.use
    active.allowance = allowance
    active.has_fired = False
    frame.active_count += 1
    if change.verb == Verb.REROLL:
        frame.has_rerolls = True
    else:
        frame.is_changed[change.slot] = True


@inlined
def _find_active(frame: Frame, change: int) -> int:
    """Return a change's index among the active ones, or -1."""
    for n in range(frame.active_count):
        if frame.active[n].change == change:
            return n
    return -1


@inlined
def _take_use(frame: Frame, active: ActiveChange) -> bool:
    """Take a use for a change that is about to be made. Return False if none is left."""
    if active.allowance < 0:
        return True
    allowance = frame.allowances[active.allowance]
    if allowance.is_left_out:
        return False
    if not allowance.is_for_each_roll:
        allowance.taken = 1
    elif allowance.last_pass != frame.pass_number:  # one use covers all its changes to one roll
        if allowance.left == 0:
            return False
        allowance.left -= 1
        allowance.taken += 1
        allowance.last_pass = frame.pass_number
    return True


@inlined
def select_stats(program: Program, frame: Frame, attacker: int, weapon: int, target: int) -> None:
    """Say whose stats the attack reads. `attacker` and `target` are indices of profiles."""
    frame.first_stat[Role.ATTACKER.value] = program.profiles[attacker].first_stat
    frame.first_stat[Role.WEAPON.value] = program.weapons[weapon].first_stat
    frame.first_stat[Role.TARGET.value] = program.profiles[target].first_stat
    frame.first_stat[Role.TARGET_WEAPON.value] = program.profiles[target].guard_stat


@inlined
def run_question(program: Program, frame: Frame, procedure: Procedure) -> float:
    """Run a procedure that has no results, and return the value of its last step."""
    start_procedure(frame, procedure)
    next_blow(program, frame, procedure)
    return frame.answer


@inlined
def start_procedure(frame: Frame, procedure: Procedure) -> None:
    frame.at = procedure.first
    frame.pass_number += 1
    frame.depth = frame.steps_done = frame.blow_count = frame.roll_count = 0


@routine
def next_blow(program: Program, frame: Frame, procedure: Procedure) -> bool:
    """Run on until a pass through the steps leaves `frame.results`. Return False at the end.

    The caller applies the results before it calls again, so each blow sees what the last one left.
    """
    frame.result_count = 0
    at, depth = frame.at, frame.depth
    while frame.steps_done < _MOST_STEPS and frame.blow_count <= limits.BLOWS:
        frame.steps_done += 1
        if at == procedure.last:
            if frame.result_count > 0:
                frame.at, frame.depth = at, depth
                frame.blow_count += 1
                return True
            # Go back to the innermost repeat that has passes left.
            while depth > 0 and frame.loops[depth - 1].done >= frame.loops[depth - 1].count:
                depth -= 1
            if depth == 0:
                return False
            loop = frame.loops[depth - 1]
            loop.done += 1
            frame.pass_number += 1
            frame.values[program.steps[loop.step].slot] = loop.done
            at = loop.step + 1
            continue
        step = program.steps[at]
        value = run_step(program, frame, step)
        frame.answer = value
        if frame.is_logging:
            _note_needs(program, frame, step)
        if step.kind == StepKind.RESULT:
            add_result(program, frame, at, value)
        elif step.kind == StepKind.REPEAT:
            if value < 1:
                at = procedure.last
                continue
            loop = frame.loops[depth]
            loop.step = at
            loop.done = 1
            loop.count = int(min(value, _LARGEST))
            frame.values[step.slot] = 1
            depth += 1
        at += 1
    record_fault(frame, Fault.TOO_MANY_BLOWS.value, program.steps[procedure.first].code)
    return False


@routine
def _note_needs(program: Program, frame: Frame, step: PackedStep) -> None:
    """Keep for the log what a step has compared some rolls with."""
    fault = frame.fault  # the step itself may have skipped a part that would divide by zero
    for n in range(step.needs.first, step.needs.last):
        need = program.needs[n]
        against = evaluate(program, frame, need.code)
        if need.slot != step.slot:  # the log shows the dice before any change to their step
            against -= frame.values[need.slot] - frame.unchanged[need.slot]
        hundredths = int(np.floor(100 * min(max(against, -_LARGEST), _LARGEST) + 0.5))
        note_for_log(frame, need.slot, hundredths, need.sign)
    frame.fault = fault


@routine
def renew_stats(program: Program, frame: Frame, procedure: Procedure) -> None:
    """Read the stats above a repeat again, after a blow has changed a state or the target."""
    for at in range(procedure.first, procedure.last):
        if program.steps[at].is_renewed:
            run_step(program, frame, program.steps[at])


@inlined
def run_step(program: Program, frame: Frame, step: PackedStep) -> float:
    """Work out a step and return its value.

    The step's own rerolls come first, then set, then add, and last any rerolls of earlier steps
    whose conditions waited for this one.
    """
    rolls_before = frame.roll_count
    frame.is_rerolled[step.slot] = False
    _roll_step(program, frame, step)
    may_reroll = frame.has_rerolls and step.rerolls.last > step.rerolls.first
    if may_reroll:
        _apply_rerolls(program, frame, step, True)
    if frame.is_changed[step.slot]:
        _apply_changes(program, frame, step.slot, rolls_before)
    if may_reroll:
        _apply_rerolls(program, frame, step, False)
    return frame.values[step.slot]


@inlined
def _roll_step(program: Program, frame: Frame, step: PackedStep) -> None:
    """Put a step's value in its slot, with no changes made."""
    frame.slot = step.slot
    code = step.code
    value = 0.0
    if step.kind == StepKind.STAT:
        place = frame.first_stat[step.role] + step.stat
        code = program.stat_code[place]
        value = program.numbers[place]
    if code > 0:
        value = evaluate(program, frame, code)
    frame.values[step.slot] = frame.unchanged[step.slot] = value


@routine
def _apply_changes(program: Program, frame: Frame, slot: int, rolls_before: int) -> None:
    """Make the active sets and then adds on a slot. `rolls_before` dice were logged before it."""
    for verb in (Verb.SET.value, Verb.ADD.value):
        for n in range(frame.active_count):
            active = frame.active[n]
            change = program.changes[active.change]
            if change.slot != slot or change.verb != verb:
                continue
            if change.condition >= 0 and evaluate(program, frame, change.condition) == 0:
                continue
            if not _take_use(frame, active):
                continue
            active.has_fired = True
            if change.replaces:
                frame.roll_count = rolls_before
            base = frame.values[slot] if verb == Verb.ADD else 0.0
            frame.values[slot] = base + evaluate(program, frame, change.value)


@routine
def _apply_rerolls(program: Program, frame: Frame, current: PackedStep, of_this_step: bool) -> None:
    """Make the active rerolls that the current step decides: its own, or those of earlier steps."""
    for n in range(current.rerolls.first, current.rerolls.last):
        reroll = program.rerolls[n]
        place = _find_active(frame, reroll.change)
        if reroll.is_of_this_step != of_this_step or place < 0:
            continue
        if _was_rerolled(program, frame, reroll):
            continue
        condition = program.changes[reroll.change].condition
        if condition >= 0 and evaluate(program, frame, condition) == 0:
            continue
        if not _take_use(frame, frame.active[place]):
            continue
        for k in range(reroll.redone.first, reroll.redone.last):
            redone = program.redone[k]
            step = program.steps[redone.step]
            rolls_before = frame.roll_count
            if redone.is_rested_on and _has_dice(program, frame, step):
                frame.is_rerolled[step.slot] = True
                frame.active[place].has_fired = True
            if redone.is_kept:
                frame.values[step.slot] = frame.unchanged[step.slot]
            else:
                _roll_step(program, frame, step)
            is_changed_by_caller = of_this_step and step.slot == current.slot
            if frame.is_changed[step.slot] and not is_changed_by_caller:
                _apply_changes(program, frame, step.slot, rolls_before)


@inlined
def _was_rerolled(program: Program, frame: Frame, reroll: Reroll) -> bool:
    """Return whether any of the dice that a reroll would roll have been rerolled already."""
    for k in range(reroll.redone.first, reroll.redone.last):
        redone = program.redone[k]
        if redone.is_rested_on and frame.is_rerolled[program.steps[redone.step].slot]:
            return True
    return False


@inlined
def _has_dice(program: Program, frame: Frame, step: PackedStep) -> bool:
    if step.kind == StepKind.STAT:
        return program.stat_code[frame.first_stat[step.role] + step.stat] > 0
    return step.has_dice


@inlined
def add_result(program: Program, frame: Frame, at: int, value: float) -> None:
    """Add the result of step `at` to `frame.results`, unless its value means that it is skipped."""
    amount = int(np.floor(min(max(value, -_LARGEST), _LARGEST)))
    outcome = program.steps[at].outcome
    if outcome == Outcome.SET or outcome == Outcome.SET_POOL:
        if amount < 0:  # a counter can be set to 0, so a failed condition gives -1
            return
    elif amount == 0:
        return
    result = frame.results[frame.result_count]
    result.step = at
    result.amount = amount
    frame.result_count += 1
