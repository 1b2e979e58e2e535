"""The worth of an action's effects, or of a response to an event, found by rolling them."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.effects import is_on_pool, recipients
from analyzer.games.custom.battle.rules.ground import kinds_at
from analyzer.games.custom.battle.rules.menus import describe_effects
from analyzer.games.custom.battle.rules.program import PackedStep
from analyzer.games.custom.battle.rules.targeting import distance_between
from analyzer.games.custom.battle.state import Battle, Response, action_of, is_out
from analyzer.games.custom.data.vocabulary import Outcome
from analyzer.games.custom.tactics.forecasts import forecast, turn_worth
from analyzer.games.custom.tactics.horizons import (
    cover_counter,
    cover_next_turn,
    find_rivals,
    has_turn_ahead,
    nearness,
)
from analyzer.games.custom.tactics.measures import FRIENDLY_FIRE, stride_of, style_of, worth_left
from analyzer.games.custom.tactics.prices import point_price
from analyzer.games.custom.tactics.results import direct_worth, is_direct
from analyzer.games.custom.tactics.trials import WEIGHED, counter_after, usual_amount, would_reach
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, heading, kept_on_table, toward

_LEAST_OVERRIDE = 0.05  # a smaller `harm` only says that a counter is not worth an attack
_EXTRA_MOVE = 0.1  # the worth of a whole turn's move, as a share of a unit's worth
_LEAST_SHIFT = 0.02  # a move that gains a smaller share is not made


@routine
def response_worth(battle: Battle, response: Response) -> float:
    """Return the worth of all a response's results, to the side of the unit that has it."""
    procedure = battle.program.procedures[response.procedure]
    worth = 0.0
    for at in range(procedure.first_result, procedure.last):
        step = battle.program.steps[at]
        first, last = recipients(battle, step, response.unit, response.other)
        for j in range(first, last):
            if would_reach(battle, response, step, j):
                worth += result_worth(battle, response, at, j)
    return worth


@routine
def effects_worth(battle: Battle, i: int, a: int, target: int) -> float:
    """Return the worth of the effects of unit i's action a, but for the rest of its own turn."""
    if action_of(battle, i, a).effects == NOBODY:
        return 0.0
    response = battle.supposed[WEIGHED]
    describe_effects(battle, response, i, a, target)
    response.distance = min(response.distance, action_of(battle, i, a).within)
    return response_worth(battle, response)


@routine
def result_worth(battle: Battle, response: Response, at: int, j: int) -> float:
    """Return the worth of a response's result `at` on unit j, to the side that has the response."""
    step, units = battle.program.steps[at], battle.position.units
    sign = 1 if units[j].side == units[response.unit].side else -1
    if is_direct(step):
        worth = direct_worth(battle, response, at, j)
        if sign > 0 > worth:  # late in a battle for markers a kill is cheap, but a friend is not
            return FRIENDLY_FIRE * worth / min(battle.outlook.kill_scale, 1.0)
        return sign * worth
    amount, chance = usual_amount(battle, response, at)
    if chance == 0 or (is_out(units[j]) and not is_on_pool(step)):
        return 0.0
    # The planning of a turn counts what an action does to the rest of that turn.
    is_planned = response.event == NOBODY and j == battle.position.progress.actor
    worth = 0.0
    if is_on_pool(step):
        worth = _pool_worth(battle, j, step, amount)
    elif step.outcome == Outcome.ADD or step.outcome == Outcome.SET:
        worth = counter_worth(battle, j, step.counter, counter_after(battle, j, step, amount))
    elif step.outcome == Outcome.PUSH or step.outcome == Outcome.FLEE:
        worth = _shove_worth(battle, response, step, j, amount / 100)
        if sign > 0 and j != battle.outlook.struck:  # it had chosen where it stands
            worth -= _EXTRA_MOVE * units[j].model_points * units[j].models
        if is_planned and units[j].actions_left > 0:  # its own moves are planned better than this
            worth = min(worth, -_EXTRA_MOVE * worth_left(battle, units[j]))
    elif is_planned:
        worth = 0.0
    elif step.outcome == Outcome.SKIP:
        worth = -_next_turn_worth(battle, j)
    elif step.outcome == Outcome.MOVE:
        worth = best_shift(battle, j, amount / 100)[0]
    return sign * chance * worth


@inlined
def _pool_worth(battle: Battle, j: int, step: PackedStep, amount: int) -> float:
    stock = battle.position.sides[battle.position.units[j].side].pools[step.counter]
    if step.outcome == Outcome.ADD_POOL:
        amount += stock
    after = min(max(amount, 0), battle.rules.pools[step.counter].most)
    return (after - stock) * point_price(battle, j, True, step.counter, max(after, stock))


@routine
def counter_worth(battle: Battle, j: int, n: int, value: int) -> float:
    """Return the worth to unit j's side of its counter n becoming `value`."""
    if value == battle.position.units[j].counters[n]:
        return 0.0
    memo = battle.outlook.memo
    if not (memo.is_on and (memo.unit, memo.counter, memo.value) == (j, n, value)):
        memo.unit, memo.counter, memo.value = j, n, value
        memo.worth = _worth_of_change(battle, j, n, value)
    return memo.worth


@inlined
def _worth_of_change(battle: Battle, j: int, n: int, value: int) -> float:
    unit, counter = battle.position.units[j], battle.rules.counters[n]
    before = unit.counters[n]
    find_rivals(battle, j)
    cover_counter(battle, j, n, value)
    if counter.has_harm and abs(counter.harm) >= _LEAST_OVERRIDE:
        share = min(max((before - value) * counter.harm, -1.0), 1.0)
        return share * worth_left(battle, unit) * _contact_of(battle, j)
    without = forecast(battle, j)
    unit.counters[n] = value
    worth = forecast(battle, j) - without
    unit.counters[n] = before
    return worth


@inlined
def _contact_of(battle: Battle, j: int) -> float:
    """Return from 0 to 1 how sure unit j is to attack or to be attacked, within the horizon."""
    horizon, unit = battle.outlook.horizon, battle.position.units[j]
    contact = 0.0
    for r in range(horizon.rival_count):
        k = horizon.rivals[r].unit
        enemy_turns = horizon.waiting_turns if has_turn_ahead(battle, k) else horizon.done_turns
        for attacker, turns in ((unit, horizon.turns), (battle.position.units[k], enemy_turns)):
            step = attacker.pace.shot_step if attacker.has_shots else attacker.pace.melee_step
            beyond = distance_between(battle, j, k) - attacker.reach
            soon, later = nearness(battle, attacker, beyond, step)
            contact = max(contact, later if turns > 1 else soon * turns)
    return contact


@inlined
def _next_turn_worth(battle: Battle, j: int) -> float:
    """Return the worth of the turn that unit j would lose now."""
    unit = battle.position.units[j]
    is_in_turn = j == battle.position.progress.actor and not has_turn_ahead(battle, j)
    if unit.skips:
        return 0.0
    find_rivals(battle, j)
    cover_next_turn(battle, j)
    turns = battle.outlook.horizon.turns
    if is_in_turn:  # it loses only the attacks that it has yet to make
        one_attack = 1 / max(unit.pace.shots, unit.pace.melee_attacks, 1)
        turns = 1 - one_attack if unit.actions_left > 0 else 0.0
        if j == battle.outlook.striker:
            turns += one_attack
    elif unit.side == battle.outlook.side:
        turns *= style_of(battle, j).lost_turn
    return turns * turn_worth(battle, j)[0]


@inlined
def _shove_worth(
    battle: Battle, response: Response, step: PackedStep, j: int, distance: float
) -> float:
    cause = response.unit
    if j == response.unit or (step.is_around_other and j != response.other):
        cause = response.other
    dx = 0.0
    dy = -1.0 if battle.position.units[j].side == 0 else 1.0
    if step.outcome == Outcome.PUSH and cause != NOBODY and cause != j:
        dx, dy, _distance = toward(battle.table, cause, j)
        distance = max(distance, -distance_between(battle, cause, j))
    return shift_worth(battle, j, dx * distance, dy * distance)


@routine
def best_shift(battle: Battle, j: int, distance: float) -> tuple[float, float, float]:
    """Return the most that unit j gains by an extra move of at most `distance`, and its dx and dy.

    It tries going toward its marker, and toward and away from its first rival.
    """
    unit, table = battle.position.units[j], battle.table
    highest = least = _LEAST_SHIFT * worth_left(battle, unit)
    best_x = best_y = 0.0
    if unit.goal != NOBODY and unit.engaged == 0:
        marker = battle.position.markers[unit.goal]
        dx, dy, to_centre = heading(marker.x - table.x[j], marker.y - table.y[j])
        step = min(distance, to_centre - table.radius[j] - battle.rules.marker_range + TOUCH)
        worth = _EXTRA_MOVE * worth_left(battle, unit) * min(step / stride_of(unit), 2.0)
        if worth > highest:
            highest, best_x, best_y = worth, dx * step, dy * step
    find_rivals(battle, j)
    if battle.outlook.horizon.rival_count > 0:
        k = battle.outlook.horizon.rivals[0].unit
        dx, dy, _distance = toward(table, j, k)
        room = distance_between(battle, j, k) - battle.rules.engagement_range - 3 * TOUCH
        for step in (min(distance, max(room, 0.0)), -distance):
            worth = shift_worth(battle, j, dx * step, dy * step)
            if worth > highest:
                highest, best_x, best_y = worth, dx * step, dy * step
    return (highest if highest > least else 0.0), best_x, best_y


@routine
def shift_worth(battle: Battle, j: int, dx: float, dy: float) -> float:
    """Return the worth to unit j's side of its standing so far from where it does."""
    unit, table = battle.position.units[j], battle.table
    find_rivals(battle, j)
    cover_next_turn(battle, j)
    here = forecast(battle, j)
    x, y, standing_in = table.x[j], table.y[j], unit.standing_in
    table.x[j], table.y[j] = kept_on_table(table, x + dx, y + dy, table.radius[j])
    unit.standing_in = kinds_at(battle, table.x[j], table.y[j])
    there = forecast(battle, j)
    table.x[j], table.y[j], unit.standing_in = x, y, standing_in
    return there - here
