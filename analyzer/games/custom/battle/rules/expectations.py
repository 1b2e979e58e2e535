"""What a procedure is expected to do, worked out stage by stage.

A stage is the steps between two repeats. Every way that its dice can fall is gone through, or a
fixed sample if there are many. Each stage is cached under its own inputs, so two attacks that
differ only in how they hit share all that follows the hit. The cache never changes an answer.
"""

from collections.abc import Callable

import numpy as np

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.dice.stream import mix
from analyzer.games.custom.battle.rules.formulas import complain
from analyzer.games.custom.battle.rules.procedures import add_result, worked_out
from analyzer.games.custom.battle.rules.referee import (
    KNOWN_ESTIMATES,
    Estimate,
    Kind,
    Odometer,
    Procedure,
    Referee,
    Source,
    Span,
    Stage,
    Trouble,
)
from analyzer.games.custom.data.vocabulary import Outcome, Whom

_SAMPLES = 500  # and the most outcomes that are gone through
_PLACES_TRIED = 4
_ODD = np.uint64(0x9E3779B97F4A7C15)

# The damage's mean and variance, the chance of none, and the rest as in an `Estimate`.
Moments = tuple[float, float, float, float, float, float, float]
Solver = Callable[[Referee, Procedure, int, int, np.uint64], Estimate]


@inlined
def joined(key: np.uint64, number: int) -> np.uint64:
    key = (key + np.uint64(number + 1)) * _ODD
    return key ^ (key >> np.uint64(29))


@inlined
def place_for(referee: Referee, key: np.uint64) -> Estimate:
    """The one that has this key, or else one that may be overwritten."""
    first = int(key >> np.uint64(32))
    for n in range(_PLACES_TRIED):
        known = referee.estimates[(first + n) % KNOWN_ESTIMATES]
        if known.key == key or known.key == 0:
            return known
    return referee.estimates[(first + int(key >> np.uint64(1)) % _PLACES_TRIED) % KNOWN_ESTIMATES]


@routine
def expected(referee: Referee, procedure: Procedure, largest: int) -> Estimate:
    """With the stats and changes that are ready. A blow counts for at most `largest`.

    For a question, `mean` and `square` are of its answer, or of 0 if that is more.
    """
    stream = referee.stream
    state, loaded, was_logging = stream.state, stream.loaded_count, referee.is_logging
    stream.loaded_count, referee.is_logging = 0, False
    known = _first_stage(referee, procedure, 0, largest, _key(referee, procedure, 0, largest))
    stream.state, stream.loaded_count, referee.is_logging = state, loaded, was_logging
    return known


@routine
def _key(referee: Referee, procedure: Procedure, depth: int, largest: int) -> np.uint64:
    key = joined(mix(np.uint64(procedure.first_stage + depth + 1)), largest)
    key = _with_inputs(referee, key, referee.stages[procedure.first_stage + depth].inputs, depth)
    for n in range(referee.active_count):
        change = referee.changes[referee.active[n].change]
        if change.stage >= depth:
            key = _with_inputs(referee, joined(key, referee.active[n].change), change.inputs, depth)
    return mix(key) | np.uint64(1)


@inlined
def _with_inputs(referee: Referee, key: np.uint64, inputs: Span, depth: int) -> np.uint64:
    for n in range(inputs.first, inputs.last):
        read = referee.inputs[n]
        if read.stage >= depth:
            continue
        if read.source == Source.STAT:
            place = referee.first_stat[read.role] + read.place
            key = joined(key, int(referee.numbers[place] * 1e6) + (referee.stat_code[place] << 44))
        elif read.source == Source.SLOT:
            key = joined(key, int(referee.values[read.place] * 1e6))
        else:
            key = joined(key, referee.pool_sizes[read.place])
            for die in range(referee.pool_sizes[read.place]):
                key = joined(key, int(referee.pools[read.place * limits.DICE_A_ROLL + die]))
    return key


@routine
def _run_stage(referee: Referee, stage: Stage, odometer: int) -> float:
    """Returns the value of its last step."""
    referee.result_count, referee.odometer, value = 0, odometer, 0.0
    for at in range(stage.steps.first, stage.steps.last):
        value = worked_out(referee, referee.steps[at])
        if referee.steps[at].kind == Kind.RESULT:
            add_result(referee, at, value)
    referee.odometer = 0
    return value


@inlined
def _turn(odometer: Odometer) -> bool:
    """To the next way that the dice can fall. Returns False after the last."""
    n = odometer.at
    while n > 0 and odometer.faces[n - 1] == odometer.sides[n - 1]:
        n -= 1
    odometer.length = n
    if n > 0:
        odometer.faces[n - 1] += 1
    return n > 0


@routine
def _of_results(referee: Referee, largest: int) -> Moments:
    damage = back = harm = once = 0.0
    for n in range(referee.result_count):
        step, amount = referee.steps[referee.results[n].step], referee.results[n].amount
        if step.outcome == Outcome.WOUND and step.whom == Whom.OTHER:
            damage += min(amount, largest)
        elif step.outcome == Outcome.WOUND:
            back += amount
        elif step.outcome == Outcome.ADD and step.whom == Whom.OTHER:
            harm += referee.counter_harm[step.counter] * amount
        elif step.whom == Whom.OTHER:
            once += referee.counter_harm[step.counter] * amount
    return damage, 0.0, 1.0 if damage == 0 else 0.0, back, harm, once, once


def _solver(deeper: Solver) -> Solver:
    """Numba cannot cache a function that calls itself, so each depth has its own."""

    @inlined
    def of_passes(
        referee: Referee, procedure: Procedure, depth: int, largest: int, count: int
    ) -> Moments:
        """So many through the stages below this one's repeat."""
        stage = referee.stages[procedure.first_stage + depth]
        slot = referee.steps[stage.steps.last - 1].slot
        mean = variance = back = harm = once = most_once = 0.0
        miss, done = 1.0, 0
        while done < count:
            referee.values[slot] = done + 1
            key, times = _key(referee, procedure, depth + 1, largest), 1
            each = deeper(referee, procedure, depth + 1, largest, key)
            referee.values[slot] = done + 2
            if count > done + 1 and key == _key(referee, procedure, depth + 1, largest):
                times = count - done  # nothing reads the number of the pass
            mean += times * each.mean
            variance += times * (each.square - each.mean * each.mean)
            miss *= (1 - each.any) ** times
            back, harm = back + times * each.back, harm + times * each.harm
            once, most_once = once + times * each.once, max(most_once, each.most_once)
            done += times
        return mean, variance, miss, back, harm, min(once, most_once), most_once

    @routine
    def solve(
        referee: Referee, procedure: Procedure, depth: int, largest: int, key: np.uint64
    ) -> Estimate:
        known = place_for(referee, key)
        if known.key == key:
            return known
        stage, odometer = (
            referee.stages[procedure.first_stage + depth],
            referee.odometers[depth + 1],
        )
        last = referee.steps[stage.steps.last - 1]
        mean = square = miss = back = harm = once = most_once = 0.0
        odometer.length, samples, goes_on = 0, -1, True  # no samples, until it must
        while goes_on:
            odometer.at, odometer.outcomes = 0, 1.0
            referee.stream.state = mix(np.uint64(samples + 2))
            value = _run_stage(referee, stage, depth + 1 if samples < 0 else 0)
            if odometer.outcomes > _SAMPLES:
                mean = square = miss = back = harm = once = most_once = 0.0
                samples = 0
                continue
            if last.kind == Kind.RESULT:
                one = _of_results(referee, largest)
            elif last.kind != Kind.REPEAT:
                one = (max(value, 0.0), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
            else:
                if value > limits.BLOWS:
                    complain(referee, Trouble.TOO_MANY_BLOWS.value, last.code)
                    value = 0.0
                one = of_passes(referee, procedure, depth, largest, int(max(value, 0.0)))
            chance = 1 / odometer.outcomes if samples < 0 else 1 / _SAMPLES
            mean, square = mean + chance * one[0], square + chance * (one[1] + one[0] * one[0])
            miss, back, harm = (
                miss + chance * one[2],
                back + chance * one[3],
                harm + chance * one[4],
            )
            once, most_once = once + chance * one[5], max(most_once, one[6])
            if samples >= 0:
                samples += 1
            goes_on = _turn(odometer) if samples < 0 else samples < _SAMPLES
        known = place_for(referee, key)  # a later stage may have taken the first place
        known.key, known.mean, known.square, known.any = key, mean, square, max(1 - miss, 0.0)
        known.back, known.harm, known.once, known.most_once = back, harm, once, most_once
        return known

    return solve


@routine
def _past_the_last_stage(
    referee: Referee, procedure: Procedure, depth: int, largest: int, key: np.uint64
) -> Estimate:
    """Never reached, since loading limits the repeats."""
    return place_for(referee, key)


_first_stage: Solver = _past_the_last_stage
for _stage in range(limits.REPEATS + 1):
    _first_stage = _solver(_first_stage)
