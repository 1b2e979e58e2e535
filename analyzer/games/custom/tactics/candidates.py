"""The moves that `skilled` considers: toward foes, markers and calls, and out of danger.

Each is scored as if it went in a straight line, and the best are kept in `outlook.moves`. In this
file, `i` is the active unit and `p` is the index of a turn plan.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.movement import contact_with
from analyzer.games.custom.battle.state import MELEE, RANGED, Battle, action_of, has_bit
from analyzer.games.custom.tactics.claims import later_share
from analyzer.games.custom.tactics.measures import is_careful, stride_of, style_of, worth_left
from analyzer.games.custom.tactics.spots import weigh_spot
from analyzer.games.custom.tactics.state import MOST_MOVES, Outlook
from analyzer.games.custom.tactics.terrain import slowed, way_round
from analyzer.games.custom.tactics.turn_plans import chance_to_cover
from analyzer.games.custom.tactics.worth import place_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap, gap_to, heading, kept_on_table
from analyzer.table.sight import wall_between

_MARKERS_TRIED = 2
_CALLS_TRIED = 3
_BESIDE = 2.0  # inches: the gap that a unit leaves to a friend whom it helps
_MARKERS_TRIED_IF_CAREFUL = 4
_SIDESTEP_FORWARD, _SIDESTEP_ACROSS = 0.45, 0.89  # the direction of a move to see round a wall
_SHORT_STEP_BACK = 1.0
_SHUFFLE = 0.5  # inches: a shorter move is made only for what it gains at once
_SHUFFLE_GAIN = 0.01  # and then for at least this share of the unit's worth
_SHORT_MOVE = 0.55  # every other bearing is tried at this share of the full distance
_FAILED_CHARGE_COST = 2e-6  # a charge that falls short is a little worse than staying


@inlined
def try_foes(battle: Battle, i: int) -> None:
    """Try moves against the foes with the highest priority, as many as the style says."""
    outlook = battle.outlook
    for rank in range(int(style_of(battle, i).foes)):
        best = NOBODY
        highest = 0.0
        for n in range(outlook.foe_count):
            if outlook.foes[n].priority > highest:
                best, highest = n, outlook.foes[n].priority
        if best == NOBODY:
            return
        outlook.foes[best].priority = 0.0  # so that it is not picked again
        _try_foe(battle, i, best, rank == 0 or is_careful(battle, i))


@routine
def _try_foe(battle: Battle, i: int, n: int, may_stop_short: bool) -> None:
    """Try charging foe n, and moving to each distance at which the unit's weapons work on it.

    With `may_stop_short`, an approach is tried with every plan, and not only with the longest.
    """
    unit = battle.position.units[i]
    outlook, table = battle.outlook, battle.table
    foe = outlook.foes[n]
    j = foe.unit
    contact = contact_with(table, i, j)
    outside_melee = battle.rules.engagement_range + 3 * TOUCH
    for p in range(1, outlook.plan_count):
        plan = outlook.plans[p]
        if plan.is_charge:
            needed = foe.gap - battle.rules.engagement_range
            if chance_to_cover(needed, plan.distance, plan.spread) > 0:
                try_move(battle, i, p, j, table.x[j], table.y[j], contact)
            continue
        for b in range(unit.band_count):
            band = unit.bands[b]
            is_melee = band.kind == MELEE
            attacks = plan.melee_attacks if is_melee else plan.shots
            wanted_gap = band.reach - TOUCH
            if is_melee and not plan.may_engage:
                wanted_gap = outside_melee
            can_attack = attacks > 0 and foe.gap - wanted_gap <= plan.distance
            if outlook.columns.most[place_of(plan.variant, b, n)] <= 0:
                can_attack = False
            is_approach = b == foe.best_band and (may_stop_short or _is_longest(battle, p))
            if not (is_approach or can_attack):
                continue
            if foe.gap > wanted_gap + TOUCH:
                try_move(battle, i, p, j, table.x[j], table.y[j], contact + wanted_gap)
            elif foe.gap < band.least:
                _try_away(battle, i, p, j, band.least - foe.gap + TOUCH)
            elif band.kind == RANGED and outlook.offence_here[p] == 0 and foe.gap > outside_melee:
                _try_for_a_shot(battle, i, p, j)


@inlined
def _is_longest(battle: Battle, p: int) -> bool:
    """Return whether plan p is the longest of those that begin with the same action."""
    outlook = battle.outlook
    return p + 1 == outlook.plan_count or outlook.plans[p + 1].action != outlook.plans[p].action


@inlined
def _try_for_a_shot(battle: Battle, i: int, p: int, j: int) -> None:
    """Try to get a shot at unit j, which is in range but cannot be shot before moving."""
    table = battle.table
    plan = battle.outlook.plans[p]
    if table.wall_count > 0 and wall_between(table, table.x[i], table.y[i], table.x[j], table.y[j]):
        dx, dy, _distance = heading(table.x[j] - table.x[i], table.y[j] - table.y[i])
        for across in (-_SIDESTEP_ACROSS, _SIDESTEP_ACROSS):
            x = table.x[i] + plan.distance * (_SIDESTEP_FORWARD * dx - across * dy)
            y = table.y[i] + plan.distance * (_SIDESTEP_FORWARD * dy + across * dx)
            try_move(battle, i, p, NOBODY, x, y, 0.0)
    elif plan.action >= 0 and action_of(battle, i, plan.action).attack:
        # The unit's only way to shoot may be an action that moves.
        _try_away(battle, i, p, j, _SHORT_STEP_BACK)


@inlined
def _try_away(battle: Battle, i: int, p: int, j: int, distance: float) -> None:
    """Try moving so far straight away from unit j."""
    table = battle.table
    dx, dy, _distance = heading(table.x[i] - table.x[j], table.y[i] - table.y[j])
    try_move(battle, i, p, NOBODY, table.x[i] + dx * distance, table.y[i] + dy * distance, 0.0)


@routine
def try_markers(battle: Battle, i: int) -> None:
    """Try moving onto each of the most promising markers, and to the edge of its range."""
    outlook, table, rules = battle.outlook, battle.table, battle.rules
    wanted = _MARKERS_TRIED_IF_CAREFUL if is_careful(battle, i) else _MARKERS_TRIED
    tried = 0  # a bit for each marker
    for _ in range(min(wanted, battle.position.marker_count)):
        m = _best_marker(battle, i, tried)
        if m == NOBODY:
            return
        tried |= 1 << m
        marker = battle.position.markers[m]
        edge = rules.marker_range + table.radius[i] - TOUCH
        to_edge = gap_to(table, i, marker.x, marker.y) - rules.marker_range
        for p in range(1, outlook.plan_count):
            plan = outlook.plans[p]
            # Only a unit that can shoot gains anything by going less far than it could.
            stops_short = to_edge > plan.distance and not _is_longest(battle, p)
            if plan.is_charge or (stops_short and not battle.position.units[i].has_shots):
                continue
            if to_edge < plan.distance:  # otherwise both moves end at the same spot
                try_move(battle, i, p, NOBODY, marker.x, marker.y, 0.0)
            if to_edge > 0:
                try_move(battle, i, p, NOBODY, marker.x, marker.y, edge)


@inlined
def _best_marker(battle: Battle, i: int, tried: int) -> int:
    """Return the most promising marker whose bit is not set in `tried`, or `NOBODY`."""
    stride = stride_of(battle.position.units[i])
    best = NOBODY
    highest = 0.0
    for m in range(battle.position.marker_count):
        marker, claim = battle.position.markers[m], battle.outlook.claims[m]
        to_edge = gap_to(battle.table, i, marker.x, marker.y) - battle.rules.marker_range
        turns = max(to_edge, 0.0) / stride
        value = claim.later * later_share(battle, turns - 1) / (1 + turns)
        if turns <= 1:
            value += claim.now
        if value > highest and tried & (1 << m) == 0:
            best, highest = m, value
    return best


@routine
def try_calls(battle: Battle, i: int) -> None:
    """Try moving well within reach of the units that call most, or away from those it harms."""
    outlook, table = battle.outlook, battle.table
    tried = 0  # a bit for each call
    for _ in range(_CALLS_TRIED):
        best = NOBODY
        for n in range(outlook.call_count):
            is_better = best == NOBODY or outlook.calls[n].pull > outlook.calls[best].pull
            if is_better and not has_bit(tried, n):
                best = n
        if best == NOBODY:
            return
        tried |= 1 << best
        call, j = outlook.calls[best], outlook.calls[best].unit
        wanted_gap = call.within - TOUCH
        if battle.position.units[j].side == battle.position.units[i].side:
            wanted_gap = min(call.within / 3, _BESIDE * battle.rules.inch)
        for p in range(1, outlook.plan_count):
            if outlook.plans[p].is_charge:
                continue
            if call.later < 0:
                _try_away(battle, i, p, j, call.within - gap(table, i, j) + 3 * TOUCH)
            elif gap(table, i, j) > wanted_gap + TOUCH:
                try_move(
                    battle,
                    i,
                    p,
                    NOBODY,
                    table.x[j],
                    table.y[j],
                    contact_with(table, i, j) + wanted_gap,
                )
            elif call.action != NOBODY:
                _try_for_a_shot(battle, i, p, j)


@routine
def try_safety(battle: Battle, i: int) -> None:
    """Try running from the worst melee threat in reach, and moving along the style's bearings."""
    outlook, table = battle.outlook, battle.table
    worst_foe = NOBODY
    worst_threat = 0.0
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        if foe.gap <= foe.melee_reach + battle.position.units[foe.unit].pace.melee_step:
            threat = foe.melee_threat * foe.attention
            if threat > worst_threat:
                worst_foe, worst_threat = foe.unit, threat
    bearings = int(style_of(battle, i).bearings)
    for p in range(1, outlook.plan_count):
        plan = outlook.plans[p]
        if plan.is_charge:
            continue
        if worst_foe != NOBODY:
            _try_away(battle, i, p, worst_foe, plan.distance)
        for n in range(2 * bearings):
            angle = math.pi * n / bearings
            distance = plan.distance
            if n % 2 == 0:
                distance *= _SHORT_MOVE
            x, y = table.x[i] + distance * math.cos(angle), table.y[i] + distance * math.sin(angle)
            try_move(battle, i, p, NOBODY, x, y, 0.0)


@routine
def try_ring(battle: Battle, i: int) -> None:
    """Try full moves all round, from straight away from the nearest foe. Plans take turns."""
    outlook, table, count = battle.outlook, battle.table, int(style_of(battle, i).ring)
    if outlook.foe_count == 0 or count == 0:
        return
    nearest = 0
    for n in range(outlook.foe_count):
        if outlook.foes[n].gap < outlook.foes[nearest].gap:
            nearest = n
    j = outlook.foes[nearest].unit
    dx, dy, _distance = heading(table.x[i] - table.x[j], table.y[i] - table.y[j])
    cos, sin = math.cos(math.pi / count), math.sin(math.pi / count)
    for n in range(2 * count):
        for p in range(1, outlook.plan_count):
            plan = outlook.plans[p]
            if not plan.is_charge and (p + n) % 2 == 1:
                x, y = table.x[i] + plan.distance * dx, table.y[i] + plan.distance * dy
                _try_straight(battle, i, p, NOBODY, x, y, 0.0)
        dx, dy = dx * cos - dy * sin, dx * sin + dy * cos


@routine
def try_move(battle: Battle, i: int, p: int, target: int, x: float, y: float, stop: float) -> None:
    """Try going toward (x, y), to within `stop`, and going round any bad ground on the way.

    `target` is the unit to charge, if plan p is a charge.
    """
    _try_straight(battle, i, p, target, x, y, stop)
    table, plan = battle.table, battle.outlook.plans[p]
    if battle.outlook.minds_ground and not plan.is_charge:
        dx, dy, distance = heading(x - table.x[i], y - table.y[i])
        dx, dy = way_round(battle, i, dx, dy, min(distance - stop, 2 * plan.distance))
        if dx != 0 or dy != 0:
            distance = min(distance, plan.distance)
            x, y = table.x[i] + dx * distance, table.y[i] + dy * distance
            _try_straight(battle, i, p, NOBODY, x, y, 0.0)


@routine
def _try_straight(
    battle: Battle, i: int, p: int, target: int, x: float, y: float, stop: float
) -> None:
    """Score a straight move, and keep it if it is good enough. The arguments are `try_move`'s."""
    outlook, table = battle.outlook, battle.table
    plan = outlook.plans[p]
    if stop == 0:
        x, y = kept_on_table(table, x, y, table.radius[i])
    dx, dy, distance = heading(x - table.x[i], y - table.y[i])
    travel = distance - stop
    if not plan.is_charge:
        travel = min(travel, slowed(battle, i, dx, dy, plan.distance))
        has_shorter_plan = p > 1 and outlook.plans[p - 1].action == plan.action
        covered = TOUCH
        if has_shorter_plan:
            covered = slowed(battle, i, dx, dy, outlook.plans[p - 1].distance)
        if travel <= covered:  # a plan with fewer moves gets there too
            return
    end_x, end_y = table.x[i] + dx * travel, table.y[i] + dy * travel
    now, later = weigh_spot(battle, i, p, end_x, end_y)
    chance = 1.0
    if plan.is_charge:
        chance = chance_to_cover(travel - battle.rules.engagement_range, plan.distance, plan.spread)
        now = chance * (now + later) + (1 - chance) * (outlook.to_beat - _FAILED_CHARGE_COST)
        later = 0.0
    elif is_shuffle(battle, i, travel, now):
        return
    rank = _make_room(outlook, now + later)
    if rank == NOBODY:
        return
    move = outlook.moves[rank]
    move.plan = p
    move.x, move.y, move.stop = x, y, stop
    move.now, move.later = now, later
    move.end_x, move.end_y = end_x, end_y
    move.goal, move.spot, move.chance = outlook.goal, outlook.spot, chance
    move.target = target if plan.is_charge else outlook.target
    move.strikes_first = outlook.offence_here[p] > outlook.offence


@inlined
def is_shuffle(battle: Battle, i: int, travel: float, now: float) -> bool:
    """Return whether a move is too short to be worth making, if it gains `now` in this round."""
    least_gain = _SHUFFLE_GAIN * worth_left(battle, battle.position.units[i])
    return travel < _SHUFFLE * battle.rules.inch and now <= battle.outlook.staying.now + least_gain


@inlined
def _make_room(outlook: Outlook, score: float) -> int:
    """Open a place in the sorted moves for one with this score. Return it, or `NOBODY` if none."""
    least = -FAR / 2 if outlook.keeps_all else outlook.to_beat
    if score <= least:
        return NOBODY
    rank = outlook.move_count
    while rank > 0 and outlook.moves[rank - 1].now + outlook.moves[rank - 1].later < score:
        rank -= 1
    if rank == MOST_MOVES:
        return NOBODY
    for n in range(outlook.move_count, rank, -1):
        outlook.moves[n] = outlook.moves[n - 1]
    outlook.move_count = min(outlook.move_count + 1, MOST_MOVES)
    return rank
