"""A unit's reasons to be near others: its auras, and its actions that reach only so far."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.effects import recipients
from analyzer.games.custom.battle.rules.menus import (
    describe_effects,
    has_holder,
    is_fit_target,
    meets_condition,
    possible_targets,
    times_payable,
)
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.targeting import distance_between
from analyzer.games.custom.battle.state import (
    Battle,
    Presence,
    Response,
    action_of,
    has,
    has_bit,
    is_out,
    menu_size,
)
from analyzer.games.custom.data.vocabulary import Whom
from analyzer.games.custom.tactics.forecasts import forecast
from analyzer.games.custom.tactics.horizons import find_rivals, is_of_every_turn, set_horizon
from analyzer.games.custom.tactics.measures import stride_of, style_of, worth_left
from analyzer.games.custom.tactics.prices import action_price
from analyzer.games.custom.tactics.responses import effects_worth, result_worth
from analyzer.games.custom.tactics.results import is_first_copy, suppose_response
from analyzer.games.custom.tactics.state import MOST_CALLS, TurnPlan
from analyzer.games.custom.tactics.trials import WEIGHED
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap_to
from analyzer.table.sight import wall_between

_MOST_OF_A_KIND = 6  # calls of one action, or of all the auras
_AURA_TURNS = 2.0  # those that an aura is expected to help for
_AURA_NEARNESS = 0.5  # a friend that is far from the fight will still get there
_LEAST_HELP = 0.04  # of a friend's worth, each turn: it may need help that it does not need yet
_STANDING_BY = 0.5  # the share of an action's usual gain, for being near when it is needed


@routine
def list_calls(battle: Battle, i: int) -> None:
    """List unit i's calls in the outlook."""
    unit = battle.position.units[i]
    battle.outlook.call_count = 0
    if has(unit, Trait.INFLUENCE):
        _list_influence(battle, i)
    if not has(unit, Trait.SPECIAL_ACTIONS):
        return
    for a in range(menu_size(unit)):
        action = action_of(battle, i, a)
        if not (action.is_special and action.effects != NOBODY and has_holder(battle, i, a)):
            continue
        if times_payable(battle, i, action) == 0 or not meets_condition(battle, i, a):
            continue
        if action.target == Whom.SELF:
            _list_those_in_reach(battle, i, a)
        else:
            _list_targets(battle, i, a)


@inlined
def _list_targets(battle: Battle, i: int, a: int) -> None:
    units, action = battle.position.units, action_of(battle, i, a)
    first_call, price = battle.outlook.call_count, action_price(battle, i, action)
    usual_gain = battle.purses[i].action_gains[a] * battle.outlook.kill_scale
    first, last = possible_targets(battle, i, action)
    for j in range(first, last):
        if j == i:
            continue
        now = 0.0
        if not _is_within_a_turn(battle, i, j, action.within):
            if action.target == Whom.ENEMIES and not is_out(units[j]):
                _add_call(
                    battle, i, first_call, j, a, action.within, 0.0, _STANDING_BY * usual_gain, 0.0
                )
        elif is_fit_target(battle, i, a, j, min(distance_between(battle, i, j), action.within)):
            now = max(effects_worth(battle, i, a, j) - price, 0.0)
        later = now
        if action.target == Whom.FRIENDS and units[j].presence == Presence.ON_TABLE:
            later = max(now, _STANDING_BY * min(usual_gain, worth_left(battle, units[j])))
        _add_call(battle, i, first_call, j, a, action.within, now, later, 0.0)


@inlined
def _is_within_a_turn(battle: Battle, i: int, j: int, within: float) -> bool:
    """Return whether unit i could get so near unit j in this turn. Others are only guessed at."""
    return distance_between(battle, i, j) <= within + battle.position.units[i].pace.stride


@inlined
def _list_those_in_reach(battle: Battle, i: int, a: int) -> None:
    """List the units that an action with no target would reach, if unit i stood near them."""
    response = battle.supposed[WEIGHED]
    describe_effects(battle, response, i, a, NOBODY)
    if _farthest_result(battle, response) == 0:
        return
    first_call, price = battle.outlook.call_count, action_price(battle, i, action_of(battle, i, a))
    price -= min(_worth_if_near(battle, response, i)[0], 0.0)  # it may catch its user too
    for j in range(battle.table.base_count):
        if j != i and not is_out(battle.position.units[j]):
            worth, within = _worth_if_near(battle, response, j)
            _add_call(battle, i, first_call, j, a, within, worth, worth, price)


@inlined
def _farthest_result(battle: Battle, response: Response) -> float:
    procedure = battle.program.procedures[response.procedure]
    farthest = 0.0
    for at in range(procedure.first_result, procedure.last):
        if battle.program.steps[at].within < FAR:
            farthest = max(farthest, battle.program.steps[at].within)
    return farthest


@routine
def _worth_if_near(battle: Battle, response: Response, j: int) -> tuple[float, float]:
    """Return the worth of a response's results on unit j if they reached it, and their range."""
    procedure = battle.program.procedures[response.procedure]
    worth = within = 0.0
    for at in range(procedure.first_result, procedure.last):
        step = battle.program.steps[at]
        first, last = recipients(battle, step, response.unit, NOBODY)
        if first <= j < last and step.within < FAR:
            worth += result_worth(battle, response, at, j)
            within = max(within, step.within)
    return worth, within


@inlined
def _list_influence(battle: Battle, i: int) -> None:
    """List the units that unit i's auras, and its effects of every turn, could reach."""
    units, outlook = battle.position.units, battle.outlook
    for j in range(battle.table.base_count):
        if j == i or is_out(units[j]):
            continue
        worth, within = _influence_on(battle, i, j)
        if within == 0:
            continue
        if units[j].side == units[i].side and worth >= 0:
            worth = max(worth, _LEAST_HELP * worth_left(battle, units[j]))
        later = worth * min(outlook.rounds_left - 1, _AURA_TURNS) / style_of(battle, i).next_turn
        _add_call(battle, i, 0, j, NOBODY, within, worth, later, 0.0)


@routine
def _influence_on(battle: Battle, i: int, j: int) -> tuple[float, float]:
    """Return what unit i gains in a turn by being near unit j, and how near it must be."""
    program, unit, response = battle.program, battle.position.units[i], battle.supposed[WEIGHED]
    whom = Whom.FRIENDS if battle.position.units[j].side == unit.side else Whom.ENEMIES
    worth = within = aura_range = 0.0
    for g in range(unit.front, unit.last):
        profile = program.profiles[battle.position.groups[g].profile]
        for n in range(profile.auras.first, profile.auras.last):
            if program.effect_refs[n].whom == whom and program.effect_refs[n].within < FAR:
                aura_range = max(aura_range, program.effect_refs[n].within)
        for n in range(profile.events.first, profile.events.last):
            ref = program.effect_refs[n]
            if is_of_every_turn(ref.event) and is_first_copy(battle, i, g, ref):
                suppose_response(battle, response, i, g, ref, NOBODY, 0.0)
                of_response, its_range = _worth_if_near(battle, response, j)
                worth += of_response
                within = max(within, its_range)
    if aura_range > 0 and (whom == Whom.ENEMIES or _is_within_a_turn(battle, i, j, aura_range)):
        of_aura = _aura_worth(battle, i, j)
        worth += of_aura if whom == Whom.FRIENDS else -of_aura
    return worth, max(within, aura_range)


@inlined
def _aura_worth(battle: Battle, i: int, j: int) -> float:
    """Return the worth to unit j's side of a turn of unit i's auras on it."""
    outlook = battle.outlook
    find_rivals(battle, j)
    set_horizon(battle, 1.0, 1.0, 1.0)
    outlook.least_nearness = _AURA_NEARNESS
    battle.scratch.probed_aura, battle.scratch.aura_reaches = i, j
    worth = forecast(battle, j)
    battle.scratch.aura_reaches = NOBODY
    worth -= forecast(battle, j)
    battle.scratch.probed_aura = NOBODY
    outlook.least_nearness = 0.0
    return worth


@routine
def _add_call(
    battle: Battle,
    i: int,
    first_call: int,
    j: int,
    a: int,
    within: float,
    now: float,
    later: float,
    price: float,
) -> None:
    """Add a call on unit j to those of its kind from `first_call` on, or oust a weaker one."""
    outlook = battle.outlook
    if now == 0 and later == 0:
        return
    pull = max(abs(now), abs(later))
    pull /= 1 + max(distance_between(battle, i, j) - within, 0.0) / stride_of(
        battle.position.units[i]
    )
    at = outlook.call_count
    if at < min(first_call + _MOST_OF_A_KIND, MOST_CALLS):
        outlook.call_count += 1
    else:
        weakest = pull
        for n in range(first_call, outlook.call_count):
            if outlook.calls[n].pull < weakest:
                at, weakest = n, outlook.calls[n].pull
        if at == outlook.call_count:
            return
    call = outlook.calls[at]
    call.unit, call.action, call.within = j, a, within
    call.now, call.later, call.price, call.pull = now, later, price, pull


@routine
def value_calls(
    battle: Battle, i: int, plan: TurnPlan, x: float, y: float, offence: float
) -> tuple[float, float]:
    """Return what unit i gains at (x, y) with its calls, in this turn and in a later one.

    The first includes `offence`, the value of its attacks there, as far as it has time for both.
    """
    outlook = battle.outlook
    of_auras = later_of_auras = later_of_actions = 0.0
    best = offence
    first = 0
    while first < outlook.call_count:
        a = outlook.calls[first].action
        last = first + 1
        while last < outlook.call_count and outlook.calls[last].action == a:
            last += 1
        now, later = _value_of_kind(battle, i, first, last, x, y)
        if a == NOBODY:
            of_auras, later_of_auras = now, later
        else:
            later_of_actions = max(later_of_actions, later)
            best = max(best, _with_action(battle, i, plan, a, now, offence))
        first = last
    return best + of_auras, later_of_actions + later_of_auras


@inlined
def _value_of_kind(
    battle: Battle, i: int, first: int, last: int, x: float, y: float
) -> tuple[float, float]:
    """Return what the calls of one action, or of the auras, gain at (x, y): now, and later."""
    table, calls, unit = battle.table, battle.outlook.calls, battle.position.units[i]
    a = calls[first].action
    has_one_target = a != NOBODY and action_of(battle, i, a).target != Whom.SELF
    now = later = 0.0
    for n in range(first, last):
        call, j = calls[n], calls[n].unit
        distance = max(gap_to(table, j, x, y) - table.radius[i], 0.0)
        beyond = max(distance - call.within - TOUCH, 0.0)
        is_reached = beyond == 0
        if is_reached and has_one_target:
            is_reached = not wall_between(table, x, y, table.x[j], table.y[j])
        if call.later > 0:  # it is a little better to be well inside, since the other will move
            turns = (beyond + distance / 4) / stride_of(unit)
            share = (1.0 if is_reached else 0.7) / (1 + turns)
        else:
            share = 1.0 if is_reached else 0.0
        if has_one_target:
            now, later = max(now, call.now if is_reached else 0.0), max(later, call.later * share)
        else:
            now += call.now if is_reached else 0.0
            later += call.later * share
    return now - calls[first].price, later - calls[first].price


@inlined
def _with_action(
    battle: Battle, i: int, plan: TurnPlan, a: int, gain: float, offence: float
) -> float:
    """Return the value of a plan's attacks together with action a, or 0 if that cannot follow."""
    unit, action, phase = (
        battle.position.units[i],
        action_of(battle, i, a),
        battle.position.progress.phase,
    )
    if unit.times_taken[a] > 0 or unit.skips:
        return 0.0
    if not has_bit(action.phases, phase):
        return offence + gain if action.phases >> phase != 0 else 0.0
    # To take it from here is a choice of its own, which `actions.py` weighs.
    if plan.action == NOBODY or action.cost > plan.spare_actions:
        return 0.0
    return gain + offence * (1 - action.cost / max(plan.spare_actions, 1))
