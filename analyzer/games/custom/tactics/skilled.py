"""`skilled`: choose the active unit's next action. `careful` is the same with wider weights.

`candidates.py` lists moves, scored as if they went in straight lines. The best few are scored again
here by their real routes round walls and bases, and the best of those is taken if it beats staying.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.movement import route_for
from analyzer.games.custom.battle.rules.orders import charge_route, may_take
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.state import MELEE, Battle, Order, is_out
from analyzer.games.custom.tactics.candidates import try_foes, try_markers, try_move, try_safety
from analyzer.games.custom.tactics.claims import weigh_markers
from analyzer.games.custom.tactics.spots import fill_foe_columns, weigh_spot
from analyzer.games.custom.tactics.state import STAY, Move
from analyzer.games.custom.tactics.turn_plans import list_turn_plans
from analyzer.games.custom.tactics.worth import (
    is_careful,
    stride_of,
    style_of,
    survey_foes,
    value_of_attacks,
)
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap

_DETOUR_CREDIT = 0.7  # the share of a straight line's progress that a route round a wall keeps
_SAME_SPOT = 1e-6
_STAYING_EDGE = 1e-6  # staying wins a tie with a move
# Repeated attacks are worth at least the first in full, and this share of it for each of the rest.
_REPEAT_SHARE = 0.6


@routine
def plan_skilled(battle: Battle, i: int) -> None:
    """Put unit i's next action in `battle.order`."""
    outlook, order = battle.outlook, battle.order
    if outlook.unit == i and outlook.is_in_place:
        _attack_from_here(battle, i, order)
        if order.action != NOBODY:
            return
    best_score = list_moves(battle, i)
    goal = order.goal
    chosen = NOBODY
    for n in range(min(outlook.move_count, int(style_of(battle, i).plans))):
        move = outlook.moves[n]
        if move.now + move.later <= best_score:
            break
        score = _score_by_route(battle, i, move)
        if score > best_score:
            best_score, chosen = score, n
            goal = outlook.goal
    if chosen != NOBODY:
        order_for(battle, i, outlook.moves[chosen], order)
        order.goal = goal
        outlook.is_under_way = _needs_no_rethink(battle, i, outlook.moves[chosen])
    outlook.is_in_place = _ends_its_moves(battle, i, chosen)


@inlined
def _ends_its_moves(battle: Battle, i: int, chosen: int) -> bool:
    """Return whether unit i will only attack after the chosen move, or after staying if none."""
    outlook = battle.outlook
    if chosen == NOBODY:
        return not is_careful(battle, i)
    move = outlook.moves[chosen]
    is_one_move = outlook.plans[move.plan - 1].action != outlook.plans[move.plan].action
    return outlook.is_under_way and is_one_move and move.target != NOBODY


@inlined
def _needs_no_rethink(battle: Battle, i: int, move: Move) -> bool:
    """Return whether unit i can keep to a move's destination for its next action too."""
    plan = battle.outlook.plans[move.plan]
    is_certain = plan.spread == 0 and plan.charge == 0 and battle.position.units[i].engaged == 0
    return is_certain and not move.strikes_first and not is_careful(battle, i)


@routine
def list_moves(battle: Battle, i: int) -> float:
    """List unit i's best moves in `outlook.moves`, and return the score that they must beat.

    `battle.order` is left with what the unit does if it stays.
    """
    unit = battle.position.units[i]
    outlook, table, order = battle.outlook, battle.table, battle.order
    list_turn_plans(battle, i, battle.position.progress.phase, unit.actions_left, unit.engaged > 0)
    outlook.move_count = 0
    order.goal = unit.goal
    if not (_could_move(battle, i) or _could_attack(battle, i)):
        order.action = NOBODY
        return 0.0
    if outlook.unit != i:
        weigh_markers(battle, i)
        survey_foes(battle, i)
    _rank_foes(battle, i)
    fill_foe_columns(battle, i)

    for p in range(outlook.plan_count):
        outlook.offence_here[p] = 0.0
    now, later = weigh_spot(battle, i, STAY, table.x[i], table.y[i])
    order.goal = outlook.goal
    _attack_from_here(battle, i, order)
    if outlook.plan_count == 1:  # it cannot move
        return 0.0
    if order.action != NOBODY:
        _value_first_strikes(battle, i, order)
    outlook.to_beat = now + later + _STAYING_EDGE

    if outlook.is_under_way and not outlook.keeps_all:
        # Try only going on toward the point of the last order.
        for p in range(1, outlook.plan_count):
            if not outlook.plans[p].is_charge:
                try_move(battle, i, p, NOBODY, order.x, order.y, order.stop)
    else:
        try_foes(battle, i)
        try_markers(battle, i)
        try_safety(battle, i)
    return outlook.to_beat


@inlined
def _could_move(battle: Battle, i: int) -> bool:
    """Return whether unit i has a plain move, or a charge that might reach an enemy."""
    outlook = battle.outlook
    for p in range(1, outlook.plan_count):
        plan = outlook.plans[p]
        reach = plan.distance + plan.spread + battle.rules.engagement_range + TOUCH
        if not plan.is_charge or _has_enemy_within(battle, i, reach):
            return True
    return False


@inlined
def _could_attack(battle: Battle, i: int) -> bool:
    """Return whether unit i has an attacking action, and an enemy within its longest range."""
    unit = battle.position.units[i]
    for a in range(battle.rules.action_count):
        kinds = battle.rules.actions[a].attack
        may_be_armed = kinds & MELEE != 0 or (kinds != 0 and unit.has_shots)
        if may_be_armed and may_take(battle, i, a, unit.actions_left):
            return _has_enemy_within(battle, i, unit.reach)
    return False


@inlined
def _has_enemy_within(battle: Battle, i: int, reach: float) -> bool:
    enemies = battle.position.sides[1 - battle.position.units[i].side]
    for j in range(enemies.first, enemies.last):
        if not is_out(battle.position.units[j]) and gap(battle.table, i, j) <= reach:
            return True
    return False


@inlined
def _rank_foes(battle: Battle, i: int) -> None:
    """Set each foe's priority: unit i's best attack on it, discounted for its distance."""
    unit = battle.position.units[i]
    outlook = battle.outlook
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        foe.gap = gap(battle.table, i, foe.unit)
        foe.priority = 0.0
        foe.best_band = NOBODY
        for b in range(unit.band_count):
            turns = max(foe.gap - unit.bands[b].reach, 0.0) / stride_of(unit)
            priority = foe.most[b] / (1 + 2 * turns)
            if priority > foe.priority:
                foe.priority, foe.best_band = priority, b


@routine
def _attack_from_here(battle: Battle, i: int, order: Order) -> None:
    """Put in `order` unit i's best attack that needs no move, or no action if it has none."""
    unit = battle.position.units[i]
    order.action = order.target = NOBODY
    best_value = 0.0
    for a in range(battle.rules.action_count):
        action = battle.rules.actions[a]
        if action.move < 0 and may_take(battle, i, a, unit.actions_left):
            times = min(unit.actions_left // action.cost, action.most - unit.times_taken[a])
            target, value = _best_attack(battle, i, action.attack, times)
            if value > best_value:
                best_value = value
                order.action, order.target = a, target


@routine
def _best_attack(battle: Battle, i: int, kinds: int, times: int) -> tuple[int, float]:
    """Return unit i's best target for so many attacks with these kinds of weapon, and its value."""
    unit = battle.position.units[i]
    outlook = battle.outlook
    target = NOBODY
    best_value = 0.0
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        distance = max(gap(battle.table, i, foe.unit), 0.0)
        for b in range(unit.band_count):
            band = unit.bands[b]
            if band.kind & kinds and band.least - TOUCH <= distance <= band.reach + TOUCH:
                # Two foes that each die to one attack are worth more than one that takes both.
                value = value_of_attacks(foe.once[b], foe.most[b], times, outlook.most_attacks)
                value = max(value, foe.once[b] * (1 - _REPEAT_SHARE + _REPEAT_SHARE * times))
                if value > best_value and usable_kinds(battle, i, foe.unit, band.kind):
                    target, best_value = foe.unit, value
    return target, best_value


@routine
def best_target(battle: Battle, i: int, kinds: int) -> int:
    """Return unit i's best target for one attack with these kinds of weapon, or `NOBODY`."""
    if battle.outlook.unit != i:
        weigh_markers(battle, i)
        survey_foes(battle, i)
    target, _value = _best_attack(battle, i, kinds, 1)
    return target


@inlined
def _value_first_strikes(battle: Battle, i: int, order: Order) -> None:
    """Note what each plan's attacks are worth if unit i makes them before it moves.

    `order` is its best attack from where it stands.
    """
    outlook = battle.outlook
    kinds = battle.rules.actions[order.action].attack
    for p in range(1, outlook.plan_count):
        plan = outlook.plans[p]
        times = max(plan.shots, plan.melee_attacks)
        if plan.may_strike_first and times > 0:
            _target, value = _best_attack(battle, i, kinds, times)
            outlook.offence_here[p] = value


@inlined
def _score_by_route(battle: Battle, i: int, move: Move) -> float:
    """Score a move by where its real route ends, or return `-FAR` if it cannot be made.

    This also sets `outlook.goal`, and updates the move's target for that spot.
    """
    outlook = battle.outlook
    plan = outlook.plans[move.plan]
    if plan.is_charge:
        route = charge_route(battle, i, move.target, plan.distance + plan.spread)
        outlook.goal = battle.position.units[i].goal
        return move.now if route.arrived else -FAR
    route = route_for(battle, i, move.x, move.y, move.stop, plan.distance, plan.may_engage)
    if route.length <= TOUCH:
        return -FAR
    if abs(route.x - move.end_x) + abs(route.y - move.end_y) < _SAME_SPOT:
        outlook.goal = move.goal
        return move.now + move.later
    is_full_length = route.length >= plan.distance - TOUCH
    is_on_a_detour = not route.arrived and (route.legs > 1 or is_full_length)
    now, later = weigh_spot(battle, i, move.plan, route.x, route.y)
    move.target = outlook.target
    move.strikes_first = outlook.offence_here[move.plan] > outlook.offence
    score = now + later
    if is_on_a_detour:  # it makes more progress than the straight distance left would suggest
        score += _DETOUR_CREDIT * max(move.later - later, 0.0)
    return score


@routine
def order_for(battle: Battle, i: int, move: Move, order: Order) -> None:
    """Put in `order` the first action of one of unit i's moves."""
    if move.strikes_first:
        _attack_from_here(battle, i, order)
        return
    order.action = battle.outlook.plans[move.plan].action
    order.target = move.target
    order.x, order.y, order.stop = move.x, move.y, move.stop
