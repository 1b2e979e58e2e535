"""What each unit's limited actions and paid effects usually gain, and what each status costs it.

The gains are found once a round. They say what a use could be kept for.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.menus import has_holder, is_fit_target, possible_targets
from analyzer.games.custom.battle.rules.payments import answer_option, state_of
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.units import front_of
from analyzer.games.custom.battle.state import Battle, action_of, has, is_out, menu_size
from analyzer.games.custom.data.vocabulary import Whom
from analyzer.games.custom.tactics.forecasts import forecast, is_scarce, turn_worth
from analyzer.games.custom.tactics.horizons import find_rivals, set_horizon
from analyzer.games.custom.tactics.measures import full_worth, set_scales
from analyzer.games.custom.tactics.responses import counter_worth, effects_worth
from analyzer.games.custom.tactics.results import strike_worth
from analyzer.games.custom.tactics.trials import restore_unit, save_unit
from analyzer.skirmish.records import NOBODY

_USUAL_NEARNESS = 0.7  # a unit that is not in the fight yet will be, if there is time
_USUAL_NEED = 0.6  # the share of its HP that a friend who needs help has lost
_HARM_STEP = 1.6  # harms are rounded to powers of this, so that there are few estimates to cache
_LEAST_HARM = 0.015
_UNSEEN_HARM = 0.04  # of a counter that some formula reads, but to no effect that was found
_TURNS_A_LIFE = 3.5
_MOST_PROBED = 3  # of a counter, since the first may do nothing


@routine
def weigh_counters(battle: Battle) -> None:
    """Find what each counter that an attack may give costs each unit, unless the file says."""
    units = battle.position.units
    for n in range(battle.rules.counter_count):
        counter = battle.rules.counters[n]
        if counter.has_harm or not counter.is_inflicted:
            continue
        for j in range(battle.table.base_count):
            if j > 0 and _are_alike(battle, j - 1, j):
                units[j].counter_harm[n] = units[j - 1].counter_harm[n]
                continue
            set_scales(battle, 1 - units[j].side)
            battle.outlook.least_nearness = 1.0
            units[j].counter_harm[n] = _harm_of_one(battle, j, n)
    battle.outlook.least_nearness = 0.0


@inlined
def _are_alike(battle: Battle, j: int, k: int) -> bool:
    """Return whether two units of one side have the same models, with the same HP left."""
    one, other, groups = battle.position.units[j], battle.position.units[k], battle.position.groups
    is_same_kind = groups[one.first].profile == groups[other.first].profile
    return is_same_kind and one.side == other.side and one.hp == other.hp


@inlined
def _harm_of_one(battle: Battle, j: int, n: int) -> float:
    unit, counter = battle.position.units[j], battle.rules.counters[n]
    start = unit.counters[n]
    harm = 0.0
    probes = 0
    for change in (1, min(_MOST_PROBED, counter.most - start), -1):
        if change != 0 and 0 <= start + change <= counter.most:
            harm -= counter_worth(battle, j, n, start + change) / change
            probes += 1
    # Here every attack is taken to be in reach, so a turn is measured against a life of such turns.
    find_rivals(battle, j)
    worth = max(full_worth(battle, unit), _TURNS_A_LIFE * turn_worth(battle, j)[0], 1e-9)
    harm /= max(probes, 1) * worth
    if abs(harm) < _LEAST_HARM:
        return _UNSEEN_HARM if counter.is_read else 0.0
    rounded = _HARM_STEP ** round(math.log(abs(harm)) / math.log(_HARM_STEP))
    return math.copysign(min(rounded, 1.0), harm)


@routine
def weigh_gains(battle: Battle) -> None:
    """Find the usual gains of every unit for this round."""
    battle.position.weighed_in = battle.position.progress.round
    for i in range(battle.table.base_count):
        unit = battle.position.units[i]
        payments = unit.payments.last - unit.payments.first
        if is_out(unit) or not (payments > 0 or has(unit, Trait.SPECIAL_ACTIONS)):
            continue
        set_scales(battle, unit.side)
        battle.outlook.least_nearness = _USUAL_NEARNESS * min(
            (battle.outlook.rounds_left - 1) / 2, 1.0
        )
        for n in range(payments):
            p = battle.program.payment_lists[unit.payments.first + n]
            gain = 0.0
            if battle.program.payments[p].is_optional and is_scarce(battle, p):
                gain = _gain_of_option(battle, i, p)
            battle.purses[i].states[n].usual_gain = gain / battle.outlook.kill_scale
        for a in range(menu_size(unit)):
            if has_holder(battle, i, a):
                _weigh_action(battle, i, a)
    battle.outlook.least_nearness = 0.0


@inlined
def _weigh_action(battle: Battle, i: int, a: int) -> None:
    action = action_of(battle, i, a)
    is_paid = action.payment != NOBODY or action.shared_payment != NOBODY
    if not (is_paid or action.target != Whom.SELF or (action.is_special and action.condition >= 0)):
        return
    gain = _gain_of_action(battle, i, a) / battle.outlook.kill_scale
    if action.is_special:
        battle.purses[i].action_gains[a] = gain
    for p in (action.payment, action.shared_payment):
        if p != NOBODY:
            state = state_of(battle, i, p)
            state.usual_gain = max(state.usual_gain, gain)


@routine
def _gain_of_action(battle: Battle, i: int, a: int) -> float:
    """Return the most that unit i's action a gains on any target, wherever that stands."""
    unit, action = battle.position.units[i], action_of(battle, i, a)
    best = 0.0
    if action.attack != 0:
        enemies = battle.position.sides[1 - unit.side]
        for j in range(enemies.first, enemies.last):
            if not is_out(battle.position.units[j]):
                for distance in (0.0, unit.reach - 0.1):
                    best = max(best, strike_worth(battle, i, j, action.attack, distance, 1.0))
        return _USUAL_NEARNESS * best
    if action.target == Whom.SELF:
        return max(_gain_in_need(battle, i, a, NOBODY, i), 0.0)
    first, last = possible_targets(battle, i, action)
    for j in range(first, last):
        if j > first and _are_alike(battle, j - 1, j):
            continue
        if action.target == Whom.FRIENDS:
            best = max(best, _gain_in_need(battle, i, a, j, j))
        elif is_fit_target(battle, i, a, j, action.within):
            best = max(best, effects_worth(battle, i, a, j))
    return best


@routine
def _gain_in_need(battle: Battle, i: int, a: int, target: int, j: int) -> float:
    """Return the worth of unit i's action a on a target, if unit j had been hurt."""
    friend = battle.position.units[j]
    if is_out(friend):
        return 0.0
    save_unit(battle, j)
    friend.wounds = max(friend.wounds, int(_USUAL_NEED * front_of(battle, friend).hp))
    friend.models = min(friend.models, max(friend.full_models - 1, 1))
    for n in range(battle.rules.counter_count):
        if battle.rules.counters[n].is_inflicted and friend.counter_harm[n] > 0:
            friend.counters[n] = max(friend.counters[n], 1)
    gain = 0.0
    if target == NOBODY or is_fit_target(battle, i, a, j, 0.0):
        gain = effects_worth(battle, i, a, target)
    restore_unit(battle, j)
    return gain


@inlined
def _gain_of_option(battle: Battle, i: int, p: int) -> float:
    """Return what one use of unit i's optional effect adds to a forecast of one turn."""
    unit, outlook, state = battle.position.units[i], battle.outlook, state_of(battle, i, p)
    asked_in, accepted_in = state.asked_in, state.accepted_in
    find_rivals(battle, i)
    set_horizon(battle, 1.0, 1.0, 1.0)
    answer_option(battle, i, p, False)
    gain = -forecast(battle, i)
    answer_option(battle, i, p, True)
    battle.frame.probed, outlook.probed_uses = p, 0.0
    gain += forecast(battle, i)
    battle.frame.probed = NOBODY
    state.asked_in, state.accepted_in = asked_in, accepted_in
    gain /= max(unit.pace.shots, unit.pace.melee_attacks, 1)
    if outlook.probed_uses > 0:
        gain /= uses_in(battle, p, outlook.probed_uses)
    # An effect that the forecast does not see is known only by what it has gained before.
    return max(gain, state.seen_gain * outlook.kill_scale * unit.models / unit.full_models)


@inlined
def uses_in(battle: Battle, p: int, rolls: float) -> float:
    """Return the uses that a strike or test makes of payment p, if it changes so many rolls."""
    return rolls if battle.program.payments[p].is_for_each_roll else min(rolls, 1.0)
