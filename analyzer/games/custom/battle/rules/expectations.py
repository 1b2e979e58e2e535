"""What a procedure is expected to do, worked out stage by stage.

A stage is the steps between two repeats. Every way that its dice can fall is enumerated, or a fixed
sample is taken if there are many. Each stage is cached under its own inputs, so two attacks that
differ only in how they hit share all that follows the hit. The cache never changes an answer.

In this file, `depth` is the number of a stage, and `damage_cap` is the most that one blow counts
for.
"""

from collections.abc import Callable

import numpy as np

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.dice.stream import mix
from analyzer.games.custom.battle.rules.formulas import record_fault
from analyzer.games.custom.battle.rules.frame import (
    CACHED_ESTIMATES,
    Estimate,
    Fault,
    Frame,
    Odometer,
)
from analyzer.games.custom.battle.rules.procedures import add_result, run_step
from analyzer.games.custom.battle.rules.program import (
    Procedure,
    Program,
    Source,
    Span,
    Stage,
    StepKind,
)
from analyzer.games.custom.data.vocabulary import Outcome, Whom

_SAMPLES = 500  # also the most outcomes that are enumerated
_ENDLESS = 2**40  # uses
_PLACES_TRIED = 4  # for one key in the cache
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_STAT_CODE_SHIFT = 44  # keeps a stat's code clear of its number in a key
KEY_SCALE = 1e6  # a number goes into a key in millionths

# The damage's mean and variance, the chance of no damage, and then an `Estimate`'s back, harm,
# once, most_once and uses.
Moments = tuple[float, float, float, float, float, float, float, float]
Solver = Callable[[Program, Frame, Procedure, int, int, np.uint64], Estimate]


@inlined
def hash_in(key: np.uint64, number: int) -> np.uint64:
    """Return a hash of the key so far and one more number."""
    key = (key + np.uint64(number + 1)) * _HASH_MULTIPLIER
    return key ^ (key >> np.uint64(29))


@inlined
def _cache_entry(frame: Frame, key: np.uint64) -> Estimate:
    """Return the cached estimate that has this key, or else one that may be overwritten."""
    first = int(key >> np.uint64(32))
    for n in range(_PLACES_TRIED):
        entry = frame.estimates[(first + n) % CACHED_ESTIMATES]
        if entry.key == key or entry.key == 0:
            return entry
    evicted = int(key >> np.uint64(1)) % _PLACES_TRIED
    return frame.estimates[(first + evicted) % CACHED_ESTIMATES]


@routine
def estimate_procedure(
    program: Program, frame: Frame, procedure: Procedure, damage_cap: int
) -> Estimate:
    """Estimate a procedure with the frame's stats and changes, and leave its dice as they were.

    For a question, `mean` and `square` are of its answer, with a negative answer counted as 0.
    A change that is paid for roll by roll is left out, unless it is the frame's `probed` one. So
    is a target's shield: an attack that uses it up is not wasted.
    """
    stream = frame.stream
    state, loaded_count = stream.state, stream.loaded_count
    was_logging = frame.is_logging
    stream.loaded_count = 0
    frame.is_logging = False
    for n in range(frame.allowance_count):
        allowance = frame.allowances[n]
        is_brief = allowance.is_for_each_roll or allowance.is_a_shield
        allowance.is_left_out = is_brief and allowance.payment != frame.probed
        allowance.left = _ENDLESS
    key = _stage_key(program, frame, procedure, 0, damage_cap)
    estimate = _solve_first_stage(program, frame, procedure, 0, damage_cap, key)
    stream.state, stream.loaded_count = state, loaded_count
    frame.is_logging = was_logging
    return estimate


@routine
def _stage_key(
    program: Program, frame: Frame, procedure: Procedure, depth: int, damage_cap: int
) -> np.uint64:
    """Return a hash of all that the stages from `depth` on read. It is never 0."""
    stage = procedure.first_stage + depth
    key = hash_in(mix(np.uint64(stage + 1)), damage_cap)
    key = _hash_inputs(program, frame, key, program.stages[stage].inputs, depth)
    if frame.allowance_count > 0:
        key = hash_in(key, frame.probed)
    if frame.focus >= 0:
        key = hash_in(key, frame.focus)
    elif program.adds_counters:
        for n in range(program.counter_count):
            key = hash_in(key, int(frame.counter_harm[n] * KEY_SCALE))
    for n in range(frame.active_count):
        change = program.changes[frame.active[n].change]
        if change.stage >= depth or frame.focus >= 0:  # a change's stage is only the attack's
            key = hash_in(key, frame.active[n].change)
            key = _hash_inputs(program, frame, key, change.inputs, depth)
    return mix(key) | np.uint64(1)


@inlined
def _hash_inputs(
    program: Program, frame: Frame, key: np.uint64, inputs: Span, depth: int
) -> np.uint64:
    """Add to a key the values of the inputs that are known before stage `depth`."""
    for n in range(inputs.first, inputs.last):
        read = program.inputs[n]
        if read.stage >= depth:
            continue
        if read.source == Source.STAT:
            place = frame.first_stat[read.role] + read.place
            number = int(program.numbers[place] * KEY_SCALE)
            key = hash_in(key, number + (program.stat_code[place] << _STAT_CODE_SHIFT))
        elif read.source == Source.SLOT:
            key = hash_in(key, int(frame.values[read.place] * KEY_SCALE))
        else:
            key = hash_in(key, frame.pool_sizes[read.place])
            for die in range(frame.pool_sizes[read.place]):
                key = hash_in(key, int(frame.pools[read.place * limits.DICE_A_ROLL + die]))
    return key


@routine
def _run_stage(program: Program, frame: Frame, stage: Stage, odometer: int) -> float:
    """Run a stage once, and return its last step's value. With `odometer` 0, dice are rolled."""
    frame.result_count = 0
    frame.odometer = odometer
    frame.pass_number += 1
    for n in range(frame.allowance_count):
        frame.allowances[n].taken = 0
    value = 0.0
    for at in range(stage.steps.first, stage.steps.last):
        value = run_step(program, frame, program.steps[at])
        if program.steps[at].kind == StepKind.RESULT:
            add_result(program, frame, at, value)
    frame.odometer = 0
    return value


@inlined
def _probed_uses(frame: Frame) -> float:
    """Return 1 if the probed payment changed anything in the stage that has just run, or else 0."""
    for n in range(frame.allowance_count):
        if frame.allowances[n].payment == frame.probed and frame.allowances[n].taken > 0:
            return 1.0
    return 0.0


@inlined
def _advance_odometer(odometer: Odometer) -> bool:
    """Move on to the next way that the dice can fall. Return False after the last."""
    n = odometer.at
    while n > 0 and odometer.faces[n - 1] == odometer.sides[n - 1]:
        n -= 1
    odometer.length = n
    if n > 0:
        odometer.faces[n - 1] += 1
    return n > 0


@routine
def _moments_of_blow(program: Program, frame: Frame, damage_cap: int) -> Moments:
    """Sum up the results of the blow that was just worked out."""
    if frame.focus >= 0:
        for n in range(frame.result_count):
            if frame.results[n].step == frame.focus:
                amount = min(frame.results[n].amount, damage_cap)
                return float(amount), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
        return 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0
    damage = back = harm = once = 0.0
    for n in range(frame.result_count):
        step = program.steps[frame.results[n].step]
        amount = frame.results[n].amount
        if step.outcome == Outcome.WOUND and step.whom == Whom.OTHER:
            damage += min(amount, damage_cap)
        elif step.outcome == Outcome.WOUND:
            back += amount
        elif step.outcome == Outcome.ADD and step.whom == Whom.OTHER:
            harm += frame.counter_harm[step.counter] * amount
        elif step.whom == Whom.OTHER:
            once += frame.counter_harm[step.counter] * amount
    miss = 1.0 if damage == 0 else 0.0
    return damage, 0.0, miss, back, harm, once, once, 0.0


def _make_solver(solve_next_stage: Solver) -> Solver:
    """Return the solver of one stage. Numba cannot cache recursion, so each depth has its own."""

    @inlined
    def moments_of_passes(
        program: Program,
        frame: Frame,
        procedure: Procedure,
        depth: int,
        damage_cap: int,
        count: int,
    ) -> Moments:
        """Sum up `count` passes through the stages below this stage's repeat."""
        stage = program.stages[procedure.first_stage + depth]
        pass_slot = program.steps[stage.steps.last - 1].slot
        mean = variance = back = harm = once = most_once = uses = 0.0
        miss = 1.0
        done = 0
        while done < count:
            frame.values[pass_slot] = done + 1
            key = _stage_key(program, frame, procedure, depth + 1, damage_cap)
            one_pass = solve_next_stage(program, frame, procedure, depth + 1, damage_cap, key)
            # If nothing reads the number of the pass, all the passes that are left are alike.
            times = 1
            frame.values[pass_slot] = done + 2
            if count > done + 1:
                if key == _stage_key(program, frame, procedure, depth + 1, damage_cap):
                    times = count - done
            mean += times * one_pass.mean
            variance += times * (one_pass.square - one_pass.mean * one_pass.mean)
            miss *= (1 - one_pass.any) ** times
            back += times * one_pass.back
            harm += times * one_pass.harm
            once += times * one_pass.once
            most_once = max(most_once, one_pass.most_once)
            uses += times * one_pass.uses
            done += times
        if most_once > 0:
            once = min(once, most_once)
        return mean, variance, miss, back, harm, once, most_once, uses

    @routine
    def solve(
        program: Program,
        frame: Frame,
        procedure: Procedure,
        depth: int,
        damage_cap: int,
        key: np.uint64,
    ) -> Estimate:
        """Return the estimate of the stages from `depth` on, which is cached under `key`."""
        entry = _cache_entry(frame, key)
        if entry.key == key:
            return entry
        stage = program.stages[procedure.first_stage + depth]
        last_step = program.steps[stage.steps.last - 1]
        odometer = frame.odometers[depth + 1]
        odometer.length = 0
        mean = square = miss = back = harm = once = most_once = uses = 0.0
        samples = -1  # how many have been taken, or -1 while outcomes are enumerated
        has_more = True
        while has_more:
            is_sampling = samples >= 0
            odometer.at = 0
            odometer.outcomes = 1.0
            frame.stream.state = mix(np.uint64(samples + 2))
            value = _run_stage(program, frame, stage, 0 if is_sampling else depth + 1)
            if odometer.outcomes > _SAMPLES:  # too many to enumerate, so start again by sampling
                mean = square = miss = back = harm = once = most_once = uses = 0.0
                samples = 0
                continue
            own_uses = _probed_uses(frame)
            if last_step.kind == StepKind.RESULT:
                moments = _moments_of_blow(program, frame, damage_cap)
            elif last_step.kind != StepKind.REPEAT:  # the answer to a question
                moments = (max(value, 0.0), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
            else:
                if value > limits.BLOWS:
                    record_fault(frame, Fault.TOO_MANY_BLOWS.value, last_step.code)
                    value = 0.0
                passes = int(max(value, 0.0))
                moments = moments_of_passes(program, frame, procedure, depth, damage_cap, passes)
            if is_sampling:
                chance = 1 / _SAMPLES
                samples += 1
                has_more = samples < _SAMPLES
            else:
                chance = 1 / odometer.outcomes
                has_more = _advance_odometer(odometer)
            run_mean, run_variance, run_miss, run_back, run_harm = moments[:5]
            run_once, run_most, run_uses = moments[5:]
            mean += chance * run_mean
            square += chance * (run_variance + run_mean * run_mean)
            miss += chance * run_miss
            back += chance * run_back
            harm += chance * run_harm
            once += chance * run_once
            most_once = max(most_once, run_most)
            uses += chance * (own_uses + run_uses)
        entry = _cache_entry(frame, key)  # a later stage may have taken the first place
        entry.key = key
        entry.mean, entry.square, entry.any = mean, square, max(1 - miss, 0.0)
        entry.back, entry.harm, entry.once, entry.most_once = back, harm, once, most_once
        entry.uses = uses
        return entry

    return solve


@routine
def _past_the_last_stage(
    program: Program,
    frame: Frame,
    procedure: Procedure,
    depth: int,
    damage_cap: int,
    key: np.uint64,
) -> Estimate:
    """End the chain of solvers. This is never reached, since loading limits the repeats."""
    return _cache_entry(frame, key)


_solve_first_stage: Solver = _past_the_last_stage
for _stage in range(limits.REPEATS + 1):
    _solve_first_stage = _make_solver(_solve_first_stage)
