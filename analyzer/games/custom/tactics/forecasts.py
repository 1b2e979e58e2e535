"""What a unit is expected to do and to suffer, over the outlook's horizon and against its rivals.

A status, an aura or a push is worth the difference that it makes to this. Every worth here is to
the unit's own side.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.effects import recipients
from analyzer.games.custom.battle.rules.markers import is_at
from analyzer.games.custom.battle.rules.menus import meets_condition, times_left
from analyzer.games.custom.battle.rules.payments import state_of
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.stats import evaluate_question
from analyzer.games.custom.battle.rules.targeting import distance_between
from analyzer.games.custom.battle.state import (
    MELEE,
    UNSEEN,
    Battle,
    Question,
    Response,
    Unit,
    has,
    menu_size,
)
from analyzer.games.custom.data.vocabulary import Event, Lasts, Outcome, Period
from analyzer.games.custom.tactics.horizons import (
    is_about_to_strike,
    is_of_every_turn,
    is_still_to_attack,
    nearness,
    over_turns,
)
from analyzer.games.custom.tactics.measures import (
    harm_done,
    hp_worth,
    needs_a_fight,
    stride_of,
    style_of,
    worth_left,
)
from analyzer.games.custom.tactics.results import (
    direct_worth,
    is_direct,
    is_first_copy,
    suppose_response,
)
from analyzer.games.custom.tactics.state import Rival
from analyzer.games.custom.tactics.trials import (
    FORESEEN,
    restore_unit,
    save_unit,
    suppose_new_turn,
    usual_amount,
    would_reach,
)
from analyzer.games.custom.tactics.turn_plans import actions_a_phase, count_attacks, longest_move
from analyzer.games.custom.tactics.unit_estimates import estimate_next_turn, estimate_unit
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH
from analyzer.table.sight import wall_between

_LOST_WITH_HARM = 0.5  # the share of its later attacks that a unit loses to harm equal to its worth
_OUR_LATER_ATTACKS = 0.8  # what they count for, against one that is made now
_MOVING = 0.12  # the worth of a turn's move, as a share of the unit's, if it has nobody to attack
_MOVING_IN_A_FIGHT = 0.03  # and if it has
_TO_A_MARKER = 0.25  # the share of its price that it also loses if it cannot move toward a marker
_BEHIND_A_WALL = 0.5  # the share of a shot that is left
_ENEMY_MOVES = 0.5  # the chance that an enemy comes on, rather than waits
_SHOOTER_MOVES = 0.25  # the same, if it is in range already
_HOLDING = 0.1  # the worth of standing at a marker, as a share of that of all the marker's scoring
_STORED = 0.5  # the worth of being able to take an action later, as a share of its gain
_MOST_STORED = 3.0  # uses
_TINY = 1e-9


@routine
def forecast(battle: Battle, j: int) -> float:
    """Return the worth of all that unit j does over the horizon, less the harm that it takes."""
    unit, horizon = battle.position.units[j], battle.outlook.horizon
    soon = later = 0.0
    if horizon.turns > 0 and horizon.counts_turns:
        soon, later = turn_worth(battle, j)
    harm = harm_ahead(battle, j) if horizon.counts_harm else 0.0
    survival = 1 - _LOST_WITH_HARM * min(harm / (worth_left(battle, unit) + _TINY), 1.0)
    worth = survival * over_turns(horizon.turns, soon, later) - harm
    if j == battle.outlook.striker:
        worth += _attacks_on(battle, j, battle.outlook.struck, 1, 1, 0.0)[0]
    if battle.rules.events != 0:
        worth += _worth_of_responses(battle, j, max(soon, later))
    if battle.position.marker_count > 0:
        worth += _worth_of_holding(battle, j)
    if horizon.turns > 0 and battle.position.has_choices:
        worth += _STORED * _worth_of_stores(battle, j) * unit.models / unit.full_models
    return worth


@inlined
def _weight_on(battle: Battle, j: int) -> float:
    """Return what later harm to unit j counts for, to the deciding side."""
    is_ours = battle.position.units[j].side == battle.outlook.side
    return battle.seats[battle.outlook.side].style.guard if is_ours else _OUR_LATER_ATTACKS


@routine
def turn_worth(battle: Battle, j: int) -> tuple[float, float]:
    """Return the worth of unit j's attacks and moves: in its next turn, and in each later one."""
    unit, horizon = battle.position.units[j], battle.outlook.horizon
    plan = battle.outlook.next_turn
    save_unit(battle, j)
    suppose_new_turn(battle, j)
    actions = max(actions_a_phase(battle, j), 0)
    plan.action, plan.is_charge = 0, False  # as after a move, so that a charge is counted
    count_attacks(battle, j, plan, 0, actions, unit.engaged > 0)
    shots, melee_attacks = plan.shots, max(plan.melee_attacks, plan.charge_attacks)
    if unit.pace.shots == 0:  # its only shots come with a move
        shots = min(unit.pace.moving_shots, actions)
    move, distance = longest_move(battle, j, 0, actions)
    mobility = 0.0
    if move != NOBODY:
        mobility = min(distance * times_left(battle, j, move, actions) / stride_of(unit), 2.0)
    restore_unit(battle, j)

    soon = later = 0.0
    moving = _MOVING
    for r in range(horizon.rival_count):
        k = horizon.rivals[r].unit
        if distance_between(battle, j, k) <= unit.reach:
            moving = _MOVING_IN_A_FIGHT
        on_it_soon, on_it_later = _attacks_on(battle, j, k, shots, melee_attacks, mobility)
        weight = _weight_on(battle, k)
        soon, later = max(soon, weight * on_it_soon), max(later, weight * on_it_later)
    moving *= worth_left(battle, unit)
    moving *= mobility
    if battle.position.marker_count > 0 and not _is_at_a_marker(battle, j):
        moving -= _TO_A_MARKER * unit.model_points * unit.models * max(1 - mobility, 0.0)
    return soon + moving, later + moving


@routine
def _attacks_on(
    battle: Battle, i: int, j: int, shots: int, melee_attacks: int, mobility: float
) -> tuple[float, float]:
    """Return what unit i's attacks on unit j are worth in its next turn, and in each later one.

    It makes so many of either kind, and moves `mobility` times as far as it usually does.
    """
    unit, table = battle.position.units[i], battle.table
    distance = distance_between(battle, i, j)
    is_now = is_about_to_strike(battle, i, j)
    horizon = battle.outlook.horizon
    minds_later = max(horizon.turns, horizon.waiting_turns) > 1
    best_soon = best_later = 0.0
    shot_band = _likeliest_shot(unit, distance)
    for b in range(unit.band_count):
        band = unit.bands[b]
        if band.kind != MELEE and b != shot_band:
            continue
        attacks, step = shots, unit.pace.shot_step
        if band.kind == MELEE:
            attacks, step = melee_attacks, unit.pace.melee_step
        beyond = max(distance - band.reach, band.least - distance)
        soon, later = nearness(battle, unit, beyond, step * mobility)
        if attacks == 0 or (soon == 0 and not minds_later):
            continue
        if is_now:
            estimate = estimate_unit(battle, i, j, band, False)
        else:
            estimate = estimate_next_turn(battle, i, j, band)
        worth = harm_done(battle, estimate, attacks, battle.position.units[j])
        if not is_now:  # else the attack is made, whatever it costs
            worth -= attacks * estimate.back * hp_worth(battle, unit)
        needs_sight = band.kind != MELEE and band.kind & UNSEEN == 0
        if needs_sight and battle.outlook.least_nearness < 1 and not is_now:
            if wall_between(table, table.x[i], table.y[i], table.x[j], table.y[j]):
                worth *= _BEHIND_A_WALL
        best_soon, best_later = max(best_soon, worth * soon), max(best_later, worth * later)
    return best_soon, best_later


@inlined
def _likeliest_shot(unit: Unit, distance: float) -> int:
    """Return the shortest ranged band that holds a distance, or else the nearest to it, or -1."""
    best = NOBODY
    least = FAR, FAR
    for b in range(unit.band_count):
        band = unit.bands[b]
        rank = max(distance - band.reach - TOUCH, band.least - distance, 0.0), band.reach
        if band.kind != MELEE and rank < least:
            best, least = b, rank
    return best


@inlined
def _turns_of(battle: Battle, k: int) -> float:
    """Return how many turns enemy k has within the horizon."""
    horizon = battle.outlook.horizon
    return horizon.waiting_turns if is_still_to_attack(battle, k) else horizon.done_turns


@routine
def harm_ahead(battle: Battle, j: int) -> float:
    """Return what the rivals' attacks are expected to cost unit j. It can be lost only once."""
    horizon = battle.outlook.horizon
    harm = 0.0
    for r in range(horizon.rival_count):
        k = horizon.rivals[r].unit
        pace, turns = battle.position.units[k].pace, _turns_of(battle, k)
        if is_about_to_strike(battle, k, j):
            harm += _attacks_on(battle, k, j, 1, 1, 0.0)[0]
        if turns > 0:
            shots = max(pace.shots, pace.moving_shots)
            melee_attacks = max(pace.melee_attacks, pace.moving_melee_attacks)
            soon, later = _attacks_on(battle, k, j, shots, melee_attacks, 1.0)
            weight = _weight_on(battle, j) * horizon.rivals[r].attention
            harm += weight * over_turns(turns, soon, later)
    most = 1.5 * worth_left(battle, battle.position.units[j]) + _TINY
    return most * (1 - math.exp(-harm / most))


@inlined
def _worth_of_responses(battle: Battle, j: int, turn: float) -> float:
    """Return the worth of unit j's tests and reactions. `turn` is that of one of its turns."""
    program, unit, horizon = battle.program, battle.position.units[j], battle.outlook.horizon
    response = battle.supposed[FORESEEN]
    worth = 0.0
    for g in range(unit.front, unit.last):
        events = program.profiles[battle.position.groups[g].profile].events
        for n in range(events.first, events.last):
            ref = program.effect_refs[n]
            if not is_first_copy(battle, j, g, ref):
                continue
            if is_of_every_turn(ref.event) or ref.event == Event.AFTER_MOVE:
                times = horizon.turns
                if horizon.ends_a_turn and Event.TURN_END <= ref.event <= Event.ROUND_END:
                    times += 1
                if times > 0 and ref.event < Event.ARMY_ROUND_START:
                    suppose_response(battle, response, j, g, ref, NOBODY, 0.0)
                    worth += times * _worth_of_results(battle, response, turn)
                continue
            most = 0.0  # a reaction can seldom be made to every rival, so the largest counts
            for r in range(horizon.rival_count):
                times, distance = _chance_to_cause(battle, j, horizon.rivals[r], ref.event)
                if times > 0:
                    suppose_response(battle, response, j, g, ref, horizon.rivals[r].unit, distance)
                    to_rival = times * _worth_of_results(battle, response, turn)
                    if abs(to_rival) > abs(most):
                        most = to_rival
            worth += most
    return worth


@inlined
def _chance_to_cause(battle: Battle, j: int, rival: Rival, event: int) -> tuple[float, float]:
    """Return how often a rival causes an event for unit j, and from what distance."""
    enemy = battle.position.units[rival.unit]
    distance, turns = distance_between(battle, j, rival.unit), _turns_of(battle, rival.unit)
    if event == Event.ENEMY_MOVED and enemy.engaged == 0:
        # A side that needs a fight cannot count on the enemy to bring it one.
        chance = _ENEMY_MOVES if distance > enemy.reach else _SHOOTER_MOVES
        if needs_a_fight(battle, battle.position.units[j].side):
            chance /= (
                battle.position.progress.round - battle.position.progress.last_attack_round + 1
            )
        nearest = battle.rules.engagement_range + 3 * TOUCH
        return chance * min(turns, 1.0), max(distance - enemy.pace.stride, nearest)
    is_attacked = event == Event.TARGETED or event == Event.AFTER_ATTACKED
    if is_attacked and enemy.has_shots and enemy.engaged == 0:
        soon, later = nearness(battle, enemy, distance - enemy.reach, enemy.pace.shot_step)
        return rival.attention * over_turns(turns, soon, later), min(distance, enemy.reach)
    if is_attacked or (event == Event.ENEMY_CHARGED and enemy.engaged == 0):
        beyond = distance - battle.rules.engagement_range
        soon, later = nearness(battle, enemy, beyond, enemy.pace.melee_step)
        return rival.attention * over_turns(turns, soon, later), 0.0
    return 0.0, 0.0


@routine
def _worth_of_results(battle: Battle, response: Response, turn: float) -> float:
    """Return the worth of a response's direct results, and of any `turn` that its unit loses."""
    program = battle.program
    procedure = program.procedures[response.procedure]
    worth = 0.0
    for at in range(procedure.first_result, procedure.last):
        step = program.steps[at]
        if step.outcome == Outcome.SKIP and would_reach(battle, response, step, response.unit):
            worth -= turn * usual_amount(battle, response, at)[1]
        if not is_direct(step):
            continue
        if step.payment == NOBODY or not _is_open_and_free(battle, response.unit, step.payment):
            worth += _worth_on_all(battle, response, at)
            continue
        state = state_of(battle, response.unit, step.payment)
        accepted_in, state.accepted_in = state.accepted_in, battle.position.progress.moment
        worth += max(_worth_on_all(battle, response, at), 0.0)
        state.accepted_in = accepted_in
    return worth


@routine
def is_scarce(battle: Battle, p: int) -> bool:
    """Return whether payment p uses up something that could be kept for a later round."""
    payment = battle.program.payments[p]
    for n in range(payment.spends.first, payment.spends.last):
        spend = battle.program.spends[n]
        if spend.is_pool or battle.rules.counters[spend.index].lasts == Lasts.BATTLE:
            return True
    return payment.uses > 0 and payment.per == Period.BATTLE


@inlined
def _is_open_and_free(battle: Battle, j: int, p: int) -> bool:
    """Return whether payment p is an undecided option, and nothing is gained by keeping it."""
    if not battle.program.payments[p].is_optional or is_scarce(battle, p):
        return False
    return state_of(battle, j, p).asked_in != battle.position.progress.moment


@routine
def _worth_on_all(battle: Battle, response: Response, at: int) -> float:
    """Return the worth of a response's direct result `at`, on all the units that it reaches."""
    step, units = battle.program.steps[at], battle.position.units
    first, last = recipients(battle, step, response.unit, response.other)
    worth = 0.0
    for k in range(first, last):
        if would_reach(battle, response, step, k):
            sign = 1 if units[k].side == units[response.unit].side else -1
            worth += sign * direct_worth(battle, response, at, k)
    return worth


@inlined
def _is_at_a_marker(battle: Battle, j: int) -> bool:
    for m in range(battle.position.marker_count):
        if is_at(battle, j, battle.position.markers[m]):
            return True
    return False


@inlined
def _worth_of_holding(battle: Battle, j: int) -> float:
    if not _is_at_a_marker(battle, j):
        return 0.0
    position = battle.position
    control = max(evaluate_question(battle, j, Question.CONTROL.value), 0.0)
    points = position.sides[position.units[j].side].points
    marker = style_of(battle, j).marker_worth * points / position.marker_count
    share = _HOLDING * (2 if battle.outlook.rounds_left == 1 else 1)
    return share * marker * min(battle.outlook.horizon.waiting_turns, 1.0) * math.sqrt(control)


@inlined
def _worth_of_stores(battle: Battle, j: int) -> float:
    """Return the gain of what unit j's counters let it do: by an action's `if`, or by spending."""
    program, unit, purse = battle.program, battle.position.units[j], battle.purses[j]
    allowed = paid_for = 0.0
    if has(unit, Trait.SPECIAL_ACTIONS):
        for a in range(menu_size(unit)):
            if purse.action_gains[a] > allowed and meets_condition(battle, j, a):
                allowed = purse.action_gains[a]
    for n in range(unit.payments.last - unit.payments.first):
        spends = program.payments[program.payment_lists[unit.payments.first + n]].spends
        for s in range(spends.first, spends.last):
            spend = program.spends[s]
            if not spend.is_pool and battle.rules.counters[spend.index].lasts == Lasts.BATTLE:
                uses = min(unit.counters[spend.index] / spend.amount, _MOST_STORED)
                paid_for = max(paid_for, uses * purse.states[n].usual_gain)
    return (allowed + paid_for) * battle.outlook.kill_scale
