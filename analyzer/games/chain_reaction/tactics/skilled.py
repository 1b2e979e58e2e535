"""`skilled`: weigh each thing that a figure could do, and order the best.

A place is weighed by standing the figure there tentatively. Values and gains are in points.
`risk_now` is the chance that reactions to its move fell it, and `risk_later` the chance that the
foes' next activation does. The chosen foe is `planning.foe`, which the figure moves toward.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.planning import REP_COLUMNS, flag_and_rep
from analyzer.games.chain_reaction.battle.rules.aiming import aim_grenade
from analyzer.games.chain_reaction.battle.rules.estimates import gun_threat
from analyzer.games.chain_reaction.battle.rules.ground import distance_between, inches_to, is_facing
from analyzer.games.chain_reaction.battle.rules.melee import can_be_charged
from analyzer.games.chain_reaction.battle.rules.movement import counts_as_fast
from analyzer.games.chain_reaction.battle.rules.orders import ADVANCE_GAP
from analyzer.games.chain_reaction.battle.rules.routes import plan_route
from analyzer.games.chain_reaction.battle.state import (
    RADIUS,
    Battle,
    Life,
    OrderKind,
    is_free_to_act,
    set_order,
)
from analyzer.games.chain_reaction.data.vocabulary import Fuse
from analyzer.games.chain_reaction.tactics.assessment import assess_foes
from analyzer.games.chain_reaction.tactics.careful import worth_to_side
from analyzer.games.chain_reaction.tactics.places import (
    SIDESTEP_INCHES,
    list_places,
    longest_charge,
    route_into_contact,
)
from analyzer.games.chain_reaction.tactics.threats import (
    is_in_timed_blast,
    judge_place,
    plan_escape,
)
from analyzer.games.chain_reaction.tactics.throws import plan_throw
from analyzer.games.chain_reaction.tactics.worth import NEAR_MOVES, charge_worth, has_grenade
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, SLACK

_ENGAGED = 2.0  # a place with a real attack is as good as this many moves toward one
_REAL_ATTACK = 0.1  # an attack is real if it takes more than this share of the chosen foe's worth
_NEXT_TIME = 0.5  # the discount factor of an attack that must wait an activation
_JOINING_MELEE = 0.4  # the discount factor of a charge on a foe that a friend is fighting
_LEAST_REACH_CHANCE = 0.4  # a charge less likely than this to arrive is not tried
_COST_OF_MOVING = 0.002  # a move must gain at least this share of the figure's worth


@routine
def plan_skilled(battle: Battle, i: int) -> None:
    """Put i's order in `battle.order`."""
    me, table, planning = battle.figures[i], battle.table, battle.planning
    if plan_escape(battle, i):
        return
    assess_foes(battle, i)
    planning.best_value = -FAR
    planning.x, planning.y = table.x[i], table.y[i]
    engaged = _try_staying(battle, i)
    _try_charging(battle, i, planning.best_value)
    _try_places(battle, i)
    _try_tending(battle, i)
    # One who has a good shot already comes closer only to fight, or to throw.
    if planning.melee_advance_value > 0 or not engaged:
        _try_advancing(battle, i, float(me.rep + battle.rule_tables.fast_base))
    elif has_grenade(battle, i) and _is_near_chosen_foe(battle, i):
        _try_advancing(battle, i, float(battle.rule_tables.move))


@routine
def _place_tentatively(battle: Battle, i: int, x: float, y: float, inches: float) -> None:
    """Stand i at a point, as if it had gone so many inches to get there."""
    me = battle.figures[i]
    battle.table.x[i], battle.table.y[i] = x, y
    me.moved_fast = me.running = counts_as_fast(battle, inches)


@routine
def _keep_if_best(
    battle: Battle,
    i: int,
    kind: OrderKind,
    whom: int,
    inches: float,
    gain: float,
    risk_now: float,
    risk_later: float,
) -> bool:
    """Order figure i to its tentative place if that is the best so far, and put i back.

    Returns whether it was the best.
    """
    table, planning = battle.table, battle.planning
    value = _value_of_place(battle, i, inches, gain, risk_now, risk_later)
    is_best = value > planning.best_value
    if is_best:
        planning.best_value = value
        set_order(battle.order, kind, whom, inches, table.x[i], table.y[i])
    _place_tentatively(battle, i, planning.x, planning.y, 0.0)
    return is_best


@inlined
def _set_door(battle: Battle, door: int, is_shut: bool) -> None:
    """Open or shut the door on a square tentatively, with no log. `door` may be NOBODY."""
    if door != NOBODY:
        battle.is_shut[door] = is_shut


@routine
def _shut_doors_on_route(battle: Battle) -> None:
    """Shut the doors that were tentatively opened along `battle.stops`."""
    for n in range(battle.stop_count):
        _set_door(battle, battle.stops[n].door, True)


@routine
def _value_of_place(
    battle: Battle, i: int, inches: float, gain: float, risk_now: float, risk_later: float
) -> float:
    """The gain where i stands, if it arrives, minus its expected losses there and on the way."""
    me = battle.figures[i]
    style = battle.sides[me.side].style
    caution = battle.planning.caution
    loss_there = caution * style.exposure * risk_later  # both losses are shares of its worth
    if is_in_timed_blast(battle, i):
        loss_there += 1
    loss_on_the_way = caution * style.reactions * risk_now
    if style.spots > 0:
        gain += worth_to_side(battle, i, risk_later)
    if inches > 0:
        loss_on_the_way += _COST_OF_MOVING
    return (1 - risk_now) * (gain - loss_there * me.worth) - loss_on_the_way * me.worth


@routine
def _route_risks(battle: Battle, i: int) -> tuple[float, float]:
    """Walk i tentatively along `battle.stops`. Returns `risk_now`, and `risk_later` at the end."""
    safe = 1.0
    risk_later = 0.0
    for n in range(battle.stop_count):
        stop = battle.stops[n]
        _place_tentatively(battle, i, stop.x, stop.y, stop.length)
        _set_door(battle, stop.door, False)
        _, risk_now, risk_later = judge_place(battle, i, True)
        safe *= 1 - risk_now
    _shut_doors_on_route(battle)
    for n in range(battle.planning.foe_count):
        battle.figures[battle.planning.foes[n]].reacted_on_route = False
    return 1 - safe, risk_later


@routine
def _gain(battle: Battle, attack_value: float, nearer: float) -> float:
    """The points gained by an attack, and by coming so many inches nearer the chosen foe."""
    planning = battle.planning
    moves = nearer / battle.rule_tables.move
    progress = min(moves, _ENGAGED)
    if _is_real_attack(battle, attack_value):
        progress = _ENGAGED
    return attack_value + planning.advance_value * progress + planning.melee_advance_value * moves


@inlined
def _is_real_attack(battle: Battle, attack_value: float) -> bool:
    return attack_value > _REAL_ATTACK * battle.figures[battle.planning.foe].worth


@inlined
def _is_near_chosen_foe(battle: Battle, i: int) -> bool:
    return distance_between(battle, i, battle.planning.foe) < NEAR_MOVES * battle.rule_tables.move


@routine
def _throw_after_move(battle: Battle, i: int) -> float:
    """The value of a throw at the chosen foe from figure i's tentative place."""
    j = battle.planning.foe
    value = aim_grenade(battle, i, j, j + 1, True)
    if battle.planned_throw.fuse != Fuse.NONE:  # after a move, that waits for the next activation
        value *= _NEXT_TIME
    return value


@routine
def _try_staying(battle: Battle, i: int) -> bool:
    """Weigh an attack from where figure i stands. Returns whether it has a real attack."""
    shot, _, risk_later = judge_place(battle, i, False)
    throw = plan_throw(battle, i, True)
    kind = OrderKind.THROW if throw > shot else OrderKind.GO
    gain = _gain(battle, max(shot, throw), 0.0)
    _keep_if_best(battle, i, kind, NOBODY, 0.0, gain, 0.0, risk_later)
    return _is_real_attack(battle, max(shot, throw))


@routine
def _try_places(battle: Battle, i: int) -> None:
    """Weigh a move to each of the places that `list_places` finds."""
    table, planning = battle.table, battle.planning
    j = planning.foe
    inches_at_start = inches_to(battle, i, table.x[j], table.y[j])
    list_places(battle, i, j)
    for n in range(battle.place_count):
        place = battle.places[n]
        _place_tentatively(battle, i, place.x, place.y, 0.0)
        _set_door(battle, place.door, False)
        shot, risk_now, risk_later = judge_place(battle, i, False)
        nearer = inches_at_start - inches_to(battle, i, table.x[j], table.y[j])
        # A throw is slow to weigh, so a far square that has a real shot is judged by that.
        is_far_shot = (
            battle.indoors.count > 0 and place.door == NOBODY and place.length > SIDESTEP_INCHES
        )
        if not (is_far_shot and _is_real_attack(battle, shot)):
            shot = max(shot, _throw_after_move(battle, i))
        gain = _gain(battle, shot, nearer)
        _set_door(battle, place.door, True)
        value = _value_of_place(battle, i, place.length, gain, risk_now, risk_later)
        # It may be seen on the way too. Routes are slow, so only a leading place gets one.
        if value > planning.best_value:
            _place_tentatively(battle, i, planning.x, planning.y, 0.0)
            plan_route(battle, i, place.x, place.y, 0.0, float(battle.rule_tables.move))
            risk_on_route, _ = _route_risks(battle, i)
            risk_now = max(risk_now, risk_on_route)
            _place_tentatively(battle, i, place.x, place.y, 0.0)
        if _keep_if_best(battle, i, OrderKind.GO, NOBODY, place.length, gain, risk_now, risk_later):
            battle.order.door = place.door


@routine
def _try_advancing(battle: Battle, i: int, most_inches: float) -> None:
    """Weigh each stop on figure i's way to the chosen foe.

    A figure that only shoots goes no farther than its first real shot.
    """
    table = battle.table
    j = battle.planning.foe
    only_shoots = battle.planning.melee_advance_value == 0 and not has_grenade(battle, i)
    plan_route(battle, i, table.x[j], table.y[j], ADVANCE_GAP, most_inches)
    safe = 1.0
    for n in range(battle.stop_count):
        stop = battle.stops[n]
        _place_tentatively(battle, i, stop.x, stop.y, stop.length)
        _set_door(battle, stop.door, False)
        shot, risk_now, risk_later = judge_place(battle, i, True)
        safe *= 1 - risk_now
        gain = _gain(battle, max(shot, _throw_after_move(battle, i)), stop.length)
        _keep_if_best(battle, i, OrderKind.ADVANCE, j, stop.length, gain, 1 - safe, risk_later)
        if only_shoots and _is_real_attack(battle, shot):
            break
    _shut_doors_on_route(battle)


@routine
def _try_charging(battle: Battle, i: int, staying: float) -> None:
    """Weigh a charge on the one foe that promises most. `staying` is the value of not moving."""
    me, rules, planning = battle.figures[i], battle.rule_tables, battle.planning
    j = _best_foe_to_charge(battle, i)
    if j == NOBODY:
        return
    inches, x, y = route_into_contact(battle, i, j, longest_charge(battle, i))
    if inches == FAR:
        return

    foe = battle.figures[j]
    safe = 1.0
    may_react = inches > 0 and is_free_to_act(foe) and not (foe.tested_in_sight or foe.saw_actor)
    if may_react and is_facing(battle, j, x, y):
        threat = gun_threat(battle, j, i, 1.0, rules.to_hit.charging)
        safe -= battle.chances.fires_on_sight[foe.rep] * threat
    # That foe's reaction is counted above, and once in melee it neither shoots nor charges.
    # So it is marked as in melee while the route's other risks are added up.
    real_centre = foe.melee_centre
    foe.melee_centre = j
    me.charging = True
    risk_now, risk_later = _route_risks(battle, i)
    foe.melee_centre = real_centre
    me.charging = False
    safe *= 1 - risk_now

    blow = _reach_chance(battle, i, inches) * _discounted_charge_worth(battle, i, j)
    gain = _gain(battle, blow, inches)
    # If it does not dare, it stays and may fire.
    dares = battle.chances.charges[me.rep]
    value = dares * _value_of_place(battle, i, inches, gain, 1 - safe, risk_later)
    value += (1 - dares) * staying
    _place_tentatively(battle, i, planning.x, planning.y, 0.0)
    if value > planning.best_value:
        planning.best_value = value
        set_order(battle.order, OrderKind.CHARGE, j, inches, x, y)


@inlined
def _best_foe_to_charge(battle: Battle, i: int) -> int:
    """The foe on which figure i's charge is expected to gain most, or NOBODY."""
    table, planning = battle.table, battle.planning
    best_value = 0.0
    best_foe = NOBODY
    for n in range(planning.foe_count):
        j = planning.foes[n]
        gap = inches_to(battle, i, table.x[j], table.y[j]) - 2 * RADIUS
        chance = _reach_chance(battle, i, gap)
        if chance > _LEAST_REACH_CHANCE:
            value = chance * _discounted_charge_worth(battle, i, j)
            if value > best_value and can_be_charged(battle, j):
                best_value = value
                best_foe = j
    return best_foe


@routine
def _discounted_charge_worth(battle: Battle, i: int, j: int) -> float:
    """The worth of figure i's charge on j, discounted if a friend is fighting j already."""
    worth = charge_worth(battle, i, j)
    if battle.figures[j].melee_centre != NOBODY:
        worth *= _JOINING_MELEE
    return worth


@routine
def _reach_chance(battle: Battle, i: int, inches: float) -> float:
    """The chance that i covers so many inches, by a move or else by a run."""
    if inches <= battle.rule_tables.move + SLACK:
        return 1.0
    luck_needed = inches - battle.figures[i].rep - battle.rule_tables.fast_base
    if luck_needed > 5:
        return 0.0
    ways = 0
    for luck in range(-5, 6):  # one die minus another
        if luck >= luck_needed:
            ways += 6 - abs(luck)
    return ways / 36


@routine
def _try_tending(battle: Battle, i: int) -> None:
    """Weigh a move to the casualty that is most worth checking."""
    rescue, j = _best_patient(battle, i)
    if j == NOBODY:
        return
    inches, x, y = route_into_contact(battle, i, j, float(battle.rule_tables.move))
    if inches == FAR:
        return
    risk_now, _ = _route_risks(battle, i)
    _place_tentatively(battle, i, x, y, 0.0)
    shot, _, risk_later = judge_place(battle, i, False)
    # The check takes all of its next activation, so it gives up the attack of that one.
    gain = _gain(battle, 0.0, 0.0) + rescue * (1 - risk_later) + shot * (1 - _NEXT_TIME)
    _keep_if_best(battle, i, OrderKind.TEND, j, inches, gain, risk_now, risk_later)


@routine
def _best_patient(battle: Battle, i: int) -> tuple[float, int]:
    """The value of the best check within a move, and the casualty, or NOBODY.

    There is only one check, so a figure leaves it to a medic who is near.
    """
    me, table = battle.figures[i], battle.table
    side = battle.sides[me.side]
    full_move = battle.rule_tables.move
    best = 0.0
    patient = NOBODY
    for j in range(side.first, side.last):
        friend = battle.figures[j]
        x, y = table.x[j], table.y[j]
        if friend.life != Life.OUT or friend.beyond_help:
            continue
        if inches_to(battle, i, x, y) > full_move + 1:
            continue
        left_to_another = False
        for k in range(side.first, side.last):
            other = battle.figures[k]
            is_better = other.medic and not me.medic and is_free_to_act(other)
            if other.patient == j or (is_better and inches_to(battle, k, x, y) <= full_move):
                left_to_another = True
        medic_rep = me.rep if me.medic else 0
        row = flag_and_rep(me.equipment or friend.equipment, medic_rep)
        returns = battle.chances.returns[row * REP_COLUMNS + friend.rep]
        value = returns * friend.worth * side.style.rescue
        if value > best and not left_to_another:
            best = value
            patient = j
    return best, patient
