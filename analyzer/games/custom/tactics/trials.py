"""Supposing that something has happened to a unit, so as to weigh it, and taking that back."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.copying import copy_record
from analyzer.games.custom.battle.rules.context import prepare_response
from analyzer.games.custom.battle.rules.counters import bounded_counter
from analyzer.games.custom.battle.rules.effects import is_reached, recipients
from analyzer.games.custom.battle.rules.estimates import NO_CAP
from analyzer.games.custom.battle.rules.expectations import estimate_procedure
from analyzer.games.custom.battle.rules.menus import describe_effects
from analyzer.games.custom.battle.rules.payments import may_use
from analyzer.games.custom.battle.rules.program import PackedStep
from analyzer.games.custom.battle.state import Battle, Response, action_of, menu_size
from analyzer.games.custom.data.vocabulary import Lasts, Outcome, Whom
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH

# The places in `battle.supposed`. A forecast is made while another response is being weighed.
TAKEN, WEIGHED, FORESEEN = 0, 1, 2


@routine
def save_unit(battle: Battle, i: int) -> None:
    """Keep unit i as it is, until the matching `restore_unit`."""
    copy_record(battle.position.units[i], battle.saved_units[battle.saved_count])
    battle.saved_count += 1


@routine
def restore_unit(battle: Battle, i: int) -> None:
    battle.saved_count -= 1
    copy_record(battle.saved_units[battle.saved_count], battle.position.units[i])


@routine
def expect_result(
    battle: Battle, response: Response, at: int, most: int
) -> tuple[float, float, float]:
    """Return the mean and variance of a response's result `at`, and the chance that it happens.

    One blow of it counts for `most` at most. A result that cannot be paid for never happens.
    """
    program, frame = battle.program, battle.frame
    step = program.steps[at]
    if step.payment != NOBODY and not may_use(battle, response.unit, step.payment):
        return 0.0, 0.0, 0.0
    if step.is_certain:
        is_set = step.outcome == Outcome.SET or step.outcome == Outcome.SET_POOL
        happens = step.amount >= 0 if is_set else step.amount != 0
        if not happens:
            return 0.0, 0.0, 0.0
        mean, variance, chance = float(min(step.amount, most)), 0.0, 1.0
    else:
        prepare_response(battle, response)
        frame.focus = at
        estimate = estimate_procedure(program, frame, program.procedures[response.procedure], most)
        frame.focus = NOBODY
        mean, chance = estimate.mean, estimate.any
        variance = max(estimate.square - mean * mean, 0.0)
        battle.outlook.probed_uses = max(battle.outlook.probed_uses, estimate.uses)
    if step.payment != NOBODY and step.payment == frame.probed:
        battle.outlook.probed_uses = max(battle.outlook.probed_uses, chance)
    return mean, variance, chance if chance > 1e-9 else 0.0


@inlined
def usual_amount(battle: Battle, response: Response, at: int) -> tuple[int, float]:
    """Return the amount of a response's result `at` when it happens, and the chance of that."""
    mean, _variance, chance = expect_result(battle, response, at, NO_CAP)
    if chance == 0:
        return 0, 0.0
    return round(mean / chance), chance


@routine
def would_reach(battle: Battle, response: Response, step: PackedStep, j: int) -> bool:
    """Return whether a result is for unit j, with the other unit at the response's distance."""
    first, last = recipients(battle, step, response.unit, response.other)
    if not first <= j < last:
        return False
    is_by_distance = step.whom == Whom.FRIENDS or step.whom == Whom.ENEMIES
    far_end = response.unit if step.is_around_other else response.other
    if is_by_distance and j == far_end and response.other != NOBODY:
        return response.distance <= step.within + TOUCH
    return is_reached(battle, step, response.unit, response.other, j)


@inlined
def counter_after(battle: Battle, j: int, step: PackedStep, amount: int) -> int:
    """Return what a result that sets or adds so much leaves in its counter on unit j."""
    if step.outcome == Outcome.ADD:
        amount += battle.position.units[j].counters[step.counter]
    return bounded_counter(battle, step.counter, amount)


@inlined
def suppose_paid(battle: Battle, i: int, a: int) -> None:
    """Change unit i as if it had taken action a, but for the action's effects."""
    unit, action = battle.position.units[i], action_of(battle, i, a)
    unit.times_taken[a] += 1
    unit.actions_left -= action.cost
    if action.move >= 0:
        unit.moved = True
    if action.is_charge:
        unit.charged = True
    if action.payment != NOBODY:
        spends = battle.program.payments[action.payment].spends
        for n in range(spends.first, spends.last):
            spend = battle.program.spends[n]
            if not spend.is_pool:
                unit.counters[spend.index] -= spend.amount


@routine
def suppose_effects(battle: Battle, i: int, a: int, target: int) -> tuple[float, float]:
    """Change unit i as the effects of its action a would, if they all worked.

    Return the chance that they do, which is 0 if none is for its own turn, and any move they give.
    """
    if action_of(battle, i, a).effects == NOBODY:
        return 0.0, 0.0
    unit, response = battle.position.units[i], battle.supposed[TAKEN]
    describe_effects(battle, response, i, a, target)
    procedure = battle.program.procedures[response.procedure]
    likeliest = move = 0.0
    for at in range(procedure.first_result, procedure.last):
        step = battle.program.steps[at]
        is_on_counter = step.outcome == Outcome.ADD or step.outcome == Outcome.SET
        is_of_turn = is_on_counter or step.outcome == Outcome.SKIP or step.outcome == Outcome.MOVE
        if not (is_of_turn and would_reach(battle, response, step, i)):
            continue
        amount, chance = usual_amount(battle, response, at)
        if chance == 0 or chance < likeliest / 2:  # a mishap beside a likelier result is left out
            continue
        if is_on_counter and counter_after(battle, i, step, amount) == unit.counters[step.counter]:
            continue
        likeliest = max(likeliest, chance)
        if is_on_counter:
            unit.counters[step.counter] = counter_after(battle, i, step, amount)
        elif step.outcome == Outcome.SKIP:
            unit.skips = True
        else:
            move += amount / 100
    return likeliest, move


@inlined
def suppose_action(battle: Battle, i: int, a: int) -> None:
    """Change unit i as if it had taken action a, which has no target, and that had worked."""
    if not action_of(battle, i, a).is_plain:
        suppose_effects(battle, i, a, NOBODY)
    suppose_paid(battle, i, a)


@inlined
def suppose_new_turn(battle: Battle, i: int) -> None:
    """Change unit i as if it had done nothing in its turn."""
    unit = battle.position.units[i]
    unit.moved = unit.charged = False
    for a in range(menu_size(unit)):
        unit.times_taken[a] = 0


@inlined
def suppose_turn_over(battle: Battle, i: int) -> None:
    """Clear those of unit i's counters that will not last until its next turn."""
    unit = battle.position.units[i]
    for n in range(battle.rules.counter_count):
        lasts = battle.rules.counters[n].lasts
        ends_now = lasts == Lasts.ROUNDS and unit.last_rounds[n] <= battle.position.progress.round
        if ends_now or lasts == Lasts.TURN or lasts == Lasts.NEXT_TURN:
            unit.counters[n] = 0
