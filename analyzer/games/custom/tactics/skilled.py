"""`skilled`: weigh a handful of spots, and act toward the best. `careful` weighs more.

Spots are first weighed by straight lines, and only the best few by the way round walls and bases.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.movement import contact_with, route_for
from analyzer.games.custom.battle.rules.orders import charge_route, may_take
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.state import MELEE, Battle, Order, is_out
from analyzer.games.custom.tactics.claims import later_share, weigh_markers
from analyzer.games.custom.tactics.gaits import chance_to_cover, list_gaits
from analyzer.games.custom.tactics.spots import line_up, weigh
from analyzer.games.custom.tactics.state import MOST_PLANS, Foe, Plan
from analyzer.games.custom.tactics.worth import style_of, survey, value_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap, gap_to, heading, kept_on_table
from analyzer.table.sight import wall_between

_MARKERS_TRIED = 2
_DETOUR = 0.7  # of the progress that a straight line promised, for a way that goes round


@routine
def plan_skilled(battle: Battle, i: int) -> None:
    outlook, order = battle.outlook, battle.order
    if outlook.unit == i and outlook.is_in_place:
        _attack_from_here(battle, i, order)
        if order.action != NOBODY:
            return
    best = list_plans(battle, i)
    goal, chosen = order.goal, NOBODY
    for n in range(min(outlook.plan_count, int(style_of(battle, i).plans))):
        plan = outlook.plans[n]
        if plan.now + plan.later <= best:
            break
        score = _score_by_route(battle, i, plan)
        if score > best:
            best, chosen, goal = score, n, outlook.goal
    if chosen != NOBODY:
        order_for(battle, i, outlook.plans[chosen], order)
        order.goal = goal
        outlook.is_under_way = _needs_no_rethink(battle, i, outlook.plans[chosen])
    outlook.is_in_place = _ends_its_moves(battle, i, chosen)


@inlined
def _ends_its_moves(battle: Battle, i: int, chosen: int) -> bool:
    outlook = battle.outlook
    if chosen == NOBODY:
        return style_of(battle, i).bearings == 0
    g = outlook.plans[chosen].gait
    is_one_move = outlook.gaits[g - 1].action != outlook.gaits[g].action
    return outlook.is_under_way and is_one_move and outlook.plans[chosen].target != NOBODY


@inlined
def _needs_no_rethink(battle: Battle, i: int, plan: Plan) -> bool:
    gait = battle.outlook.gaits[plan.gait]
    is_certain = gait.spread == 0 and gait.charge == 0 and battle.position.units[i].engaged == 0
    return is_certain and not plan.strikes_first and style_of(battle, i).bearings == 0


@routine
def list_plans(battle: Battle, i: int) -> float:
    """Set `battle.order` for staying, and return its score. Better moves go in `plans`."""
    me, outlook, table = battle.position.units[i], battle.outlook, battle.table
    list_gaits(battle, i, battle.position.progress.phase, me.actions_left, me.engaged > 0)
    outlook.plan_count = 0
    battle.order.goal = me.goal
    if not (_could_move(battle, i) or _could_attack(battle, i)):
        battle.order.action = NOBODY
        return 0.0
    if outlook.unit != i:
        weigh_markers(battle, i)
        survey(battle, i)
    _note_distances(battle, i)
    line_up(battle, i)
    for g in range(outlook.gait_count):
        outlook.offence_here[g] = 0.0
    now, later = weigh(battle, i, 0, table.x[i], table.y[i])
    battle.order.goal = outlook.goal
    _attack_from_here(battle, i, battle.order)
    if outlook.gait_count == 1:
        return 0.0
    if battle.order.action != NOBODY:
        _note_first_strikes(battle, i, battle.order)
    outlook.to_beat = now + later + 1e-6
    if outlook.is_under_way and not outlook.keeps_all:
        for g in range(1, outlook.gait_count):
            if not outlook.gaits[g].is_charge:
                _try(battle, i, g, NOBODY, battle.order.x, battle.order.y, battle.order.stop)
    else:
        _try_foes(battle, i)
        _try_markers(battle, i)
        _try_safety(battle, i)
    return outlook.to_beat


@inlined
def _could_move(battle: Battle, i: int) -> bool:
    outlook = battle.outlook
    for g in range(1, outlook.gait_count):
        gait = outlook.gaits[g]
        reach = gait.distance + gait.spread + battle.rules.within + TOUCH
        if not gait.is_charge or _has_enemy_within(battle, i, reach):
            return True
    return False


@inlined
def _could_attack(battle: Battle, i: int) -> bool:
    me = battle.position.units[i]
    for a in range(battle.rules.action_count):
        kinds = battle.rules.actions[a].attack
        if kinds and (kinds & MELEE or me.has_shots) and may_take(battle, i, a, me.actions_left):
            return _has_enemy_within(battle, i, me.reach)
    return False


@inlined
def _has_enemy_within(battle: Battle, i: int, reach: float) -> bool:
    enemies = battle.position.sides[1 - battle.position.units[i].side]
    for j in range(enemies.first, enemies.last):
        if not is_out(battle.position.units[j]) and gap(battle.table, i, j) <= reach:
            return True
    return False


@inlined
def _note_distances(battle: Battle, i: int) -> None:
    me, outlook = battle.position.units[i], battle.outlook
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        foe.gap = gap(battle.table, i, foe.unit)
        foe.priority, foe.best_band = 0.0, NOBODY
        for b in range(me.band_count):
            turns = max(foe.gap - me.bands[b].reach, 0.0) / max(me.pace.stride, 1e-6)
            priority = foe.most[b] / (1 + 2 * turns)
            if priority > foe.priority:
                foe.priority, foe.best_band = priority, b


@routine
def _attack_from_here(battle: Battle, i: int, order: Order) -> None:
    me, rules = battle.position.units[i], battle.rules
    order.action = order.target = NOBODY
    best = 0.0
    for a in range(rules.action_count):
        action = rules.actions[a]
        if action.move < 0 and may_take(battle, i, a, me.actions_left):
            times = min(me.actions_left // action.cost, action.most - me.taken[a])
            target, value = _best_attack(battle, i, action.attack, times)
            if value > best:
                best, order.action, order.target = value, a, target


@routine
def _best_attack(battle: Battle, i: int, kinds: int, times: int) -> tuple[int, float]:
    me, outlook = battle.position.units[i], battle.outlook
    best, most = NOBODY, 0.0
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        distance = max(gap(battle.table, i, foe.unit), 0.0)
        for b in range(me.band_count):
            band = me.bands[b]
            if band.kind & kinds and band.least - TOUCH <= distance <= band.reach + TOUCH:
                # Two that each die to one attack are worth more than one that takes both.
                value = value_of(foe.once[b], foe.most[b], times, outlook.most_attacks)
                value = max(value, foe.once[b] * (0.4 + 0.6 * times))
                if value > most and usable_kinds(battle, i, foe.unit, band.kind):
                    best, most = foe.unit, value
    return best, most


@routine
def best_target(battle: Battle, i: int, kinds: int) -> int:
    if battle.outlook.unit != i:
        weigh_markers(battle, i)
        survey(battle, i)
    return _best_attack(battle, i, kinds, 1)[0]


@inlined
def _note_first_strikes(battle: Battle, i: int, order: Order) -> None:
    """What each gait's attacks are worth if they are made here, before its move."""
    outlook = battle.outlook
    kinds = battle.rules.actions[order.action].attack
    for g in range(1, outlook.gait_count):
        gait = outlook.gaits[g]
        times = max(gait.shots, gait.blows)
        if gait.may_strike_first and times > 0:
            outlook.offence_here[g] = _best_attack(battle, i, kinds, times)[1]


@inlined
def _try_foes(battle: Battle, i: int) -> None:
    outlook = battle.outlook
    style = style_of(battle, i)
    for tried in range(int(style.foes)):
        best, highest = NOBODY, 0.0
        for n in range(outlook.foe_count):
            if outlook.foes[n].priority > highest:
                best, highest = n, outlook.foes[n].priority
        if best == NOBODY:
            return
        outlook.foes[best].priority = 0.0
        _try_foe(battle, i, outlook.foes[best], tried == 0 or style.bearings > 0)


@routine
def _try_foe(battle: Battle, i: int, foe: Foe, may_stop_short: bool) -> None:
    me, outlook, table, j = battle.position.units[i], battle.outlook, battle.table, foe.unit
    contact, clear = contact_with(table, i, j), battle.rules.within + 3 * TOUCH
    for g in range(1, outlook.gait_count):
        gait = outlook.gaits[g]
        if gait.is_charge:
            needed = foe.gap - battle.rules.within
            if chance_to_cover(needed, gait.distance, gait.spread) > 0:
                _try(battle, i, g, j, table.x[j], table.y[j], contact)
            continue
        for b in range(me.band_count):
            band = me.bands[b]
            attacks = gait.blows if band.kind == MELEE else gait.shots
            wanted = band.reach - TOUCH
            if band.kind == MELEE and not gait.may_engage:
                wanted = clear
            is_reached = foe.gap - wanted <= gait.distance
            is_on_the_way = b == foe.best_band and (may_stop_short or _is_longest(battle, g))
            if foe.most[b] <= 0 or not (is_on_the_way or (attacks > 0 and is_reached)):
                continue
            if foe.gap > wanted + TOUCH:
                _try(battle, i, g, j, table.x[j], table.y[j], contact + wanted)
            elif foe.gap < band.least:
                _try_away(battle, i, g, j, band.least - foe.gap + TOUCH)
            elif band.kind != MELEE and outlook.offence_here[g] == 0 and foe.gap > clear:
                _try_round(battle, i, g, j)  # in range, and perhaps out of sight


@inlined
def _is_longest(battle: Battle, g: int) -> bool:
    """Of the gaits that begin with the same action."""
    outlook = battle.outlook
    return g + 1 == outlook.gait_count or outlook.gaits[g + 1].action != outlook.gaits[g].action


@inlined
def _try_round(battle: Battle, i: int, g: int, j: int) -> None:
    table, distance = battle.table, battle.outlook.gaits[g].distance
    if table.wall_count > 0 and wall_between(table, table.x[i], table.y[i], table.x[j], table.y[j]):
        dx, dy, _distance = heading(table.x[j] - table.x[i], table.y[j] - table.y[i])
        for side in (-1.0, 1.0):
            x = table.x[i] + distance * (0.45 * dx - 0.89 * side * dy)
            y = table.y[i] + distance * (0.45 * dy + 0.89 * side * dx)
            _try(battle, i, g, NOBODY, x, y, 0.0)
    elif battle.rules.actions[battle.outlook.gaits[g].action].attack:
        _try_away(battle, i, g, j, 1.0)  # its only way to shoot may be an action that moves


@inlined
def _try_away(battle: Battle, i: int, g: int, j: int, distance: float) -> None:
    table = battle.table
    dx, dy, _distance = heading(table.x[i] - table.x[j], table.y[i] - table.y[j])
    _try(battle, i, g, NOBODY, table.x[i] + dx * distance, table.y[i] + dy * distance, 0.0)


@routine
def _try_markers(battle: Battle, i: int) -> None:
    outlook, table, rules = battle.outlook, battle.table, battle.rules
    stride, tried = max(battle.position.units[i].pace.stride, 1e-6), 0
    is_careful = style_of(battle, i).bearings > 0
    for _ in range(min(_MARKERS_TRIED + 2 * is_careful, battle.position.marker_count)):
        best, highest = NOBODY, 0.0
        for m in range(battle.position.marker_count):
            marker, claim = battle.position.markers[m], outlook.claims[m]
            turns = max(gap_to(table, i, marker.x, marker.y) - rules.marker_range, 0.0) / stride
            value = claim.now * (turns <= 1) + claim.later * later_share(battle, turns - 1) / (
                1 + turns
            )
            if value > highest and not tried >> m & 1:
                best, highest = m, value
        if best == NOBODY:
            return
        tried |= 1 << best
        marker = battle.position.markers[best]
        edge = rules.marker_range + table.radius[i] - TOUCH
        beyond = gap_to(table, i, marker.x, marker.y) - rules.marker_range
        for g in range(1, outlook.gait_count):
            is_short = beyond > outlook.gaits[g].distance and not _is_longest(battle, g)
            if not outlook.gaits[g].is_charge and (
                not is_short or battle.position.units[i].has_shots
            ):
                if beyond < outlook.gaits[g].distance:  # else both end at the same spot
                    _try(battle, i, g, NOBODY, marker.x, marker.y, 0.0)
                if beyond > 0:
                    _try(battle, i, g, NOBODY, marker.x, marker.y, edge)


@routine
def _try_safety(battle: Battle, i: int) -> None:
    outlook, table = battle.outlook, battle.table
    worst, most = NOBODY, 0.0
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        if foe.gap <= foe.blow_reach + battle.position.units[foe.unit].pace.blow_step:
            if foe.blow_threat * foe.attention > most:
                worst, most = foe.unit, foe.blow_threat * foe.attention
    bearings = int(style_of(battle, i).bearings)
    for g in range(1, outlook.gait_count):
        gait = outlook.gaits[g]
        if gait.is_charge:
            continue
        if worst != NOBODY:
            _try_away(battle, i, g, worst, gait.distance)
        for n in range(2 * bearings):
            angle, distance = math.pi * n / bearings, gait.distance * (1.0 if n % 2 else 0.55)
            x, y = table.x[i] + distance * math.cos(angle), table.y[i] + distance * math.sin(angle)
            _try(battle, i, g, NOBODY, x, y, 0.0)


@routine
def _try(battle: Battle, i: int, g: int, target: int, x: float, y: float, stop: float) -> None:
    """Weigh going straight toward a point, and keep the plan if it is among the best."""
    outlook, table, gait = battle.outlook, battle.table, battle.outlook.gaits[g]
    if stop == 0:
        x, y = kept_on_table(table, x, y, table.radius[i])
    dx, dy, distance = heading(x - table.x[i], y - table.y[i])
    step = distance - stop if gait.is_charge else min(distance - stop, gait.distance)
    is_shorter = g > 1 and outlook.gaits[g - 1].action == gait.action
    if not gait.is_charge and step <= (outlook.gaits[g - 1].distance if is_shorter else TOUCH):
        return  # a gait with fewer moves gets there too
    end_x, end_y = table.x[i] + dx * step, table.y[i] + dy * step
    now, later = weigh(battle, i, g, end_x, end_y)
    if gait.is_charge:
        chance = chance_to_cover(step - battle.rules.within, gait.distance, gait.spread)
        now, later = chance * (now + later) + (1 - chance) * (outlook.to_beat - 2e-6), 0.0
    at = outlook.plan_count
    while at > 0 and outlook.plans[at - 1].now + outlook.plans[at - 1].later < now + later:
        at -= 1
    if now + later <= (-FAR if outlook.keeps_all else outlook.to_beat) or at == MOST_PLANS:
        return
    for n in range(outlook.plan_count, at, -1):
        outlook.plans[n] = outlook.plans[n - 1]
    outlook.plan_count = min(outlook.plan_count + 1, MOST_PLANS)
    plan = outlook.plans[at]
    plan.gait, plan.x, plan.y, plan.stop, plan.now, plan.later = g, x, y, stop, now, later
    plan.end_x, plan.end_y, plan.goal = end_x, end_y, outlook.goal
    plan.target = target if gait.is_charge else outlook.target
    plan.strikes_first = outlook.offence_here[g] > outlook.offence


@inlined
def _score_by_route(battle: Battle, i: int, plan: Plan) -> float:
    outlook = battle.outlook
    gait = outlook.gaits[plan.gait]
    if gait.is_charge:
        route = charge_route(battle, i, plan.target, gait.distance + gait.spread)
        outlook.goal = battle.position.units[i].goal
        return plan.now if route.arrived else -FAR
    route = route_for(battle, i, plan.x, plan.y, plan.stop, gait.distance, gait.may_engage)
    if route.length <= TOUCH:
        return -FAR
    if abs(route.x - plan.end_x) + abs(route.y - plan.end_y) < 1e-6:
        outlook.goal = plan.goal
        return plan.now + plan.later
    goes_round = route.legs > 1 or not (route.arrived or route.length < gait.distance - TOUCH)
    now, later = weigh(battle, i, plan.gait, route.x, route.y)
    plan.target = outlook.target
    plan.strikes_first = outlook.offence_here[plan.gait] > outlook.offence
    return now + later + _DETOUR * max(plan.later - later, 0.0) * (goes_round and not route.arrived)


@routine
def order_for(battle: Battle, i: int, plan: Plan, order: Order) -> None:
    if plan.strikes_first:
        _attack_from_here(battle, i, order)
        return
    order.action, order.target = battle.outlook.gaits[plan.gait].action, plan.target
    order.x, order.y, order.stop = plan.x, plan.y, plan.stop
