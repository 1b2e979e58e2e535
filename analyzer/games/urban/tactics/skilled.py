"""`skilled`: weigh a handful of spots, in each stance, and take the best.

A spot is worth what can be done from it now, less the turns that it leaves between the model and
its quarry or errand, less what the enemy could do to the model there.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import ones
from analyzer.compiled.lanes import LANES, bits, choose
from analyzer.games.urban.battle.rules.abilities import half_of
from analyzer.games.urban.battle.rules.attacks import pool_under
from analyzer.games.urban.battle.rules.movement import passes_of
from analyzer.games.urban.battle.rules.orders import may_take
from analyzer.games.urban.battle.state import NOBODY, Act, Battle, Stance
from analyzer.games.urban.tactics.appraisal import toll
from analyzer.games.urban.tactics.choices import stay
from analyzer.games.urban.tactics.outlook import excess_of, is_hidden, turns_lost
from analyzer.games.urban.tactics.simple import adopt, approach_stop, try_route
from analyzer.games.urban.tactics.state import MOST_THREATS
from analyzer.games.urban.tactics.teamwork import aura_value, choose_errand
from analyzer.games.urban.tactics.threats import (
    is_brawling,
    neighbours,
    risk_after,
    size_up_threats,
)
from analyzer.table.geometry import (
    FAR,
    SNUG,
    Box,
    Boxes,
    Route,
    boxes_from,
    gap,
    heading,
    length,
    toward,
)
from analyzer.table.paths import start_of, walk

_WORRY = 0.5  # a risk below this share of an attack's worth is not worth spoiling the attack for


@routine
def plan_skilled(battle: Battle, i: int) -> None:
    me, outlook = battle.models[i], battle.outlook
    choose_errand(battle, i)
    outlook.score, before = -FAR, me.stance
    for stance in (Stance.ALOFT, Stance.PLAIN, Stance.SHIELDED):
        if may_take(battle, i, stance.value):
            me.stance = stance
            size_up_threats(battle, i)
            _weigh_spots(battle, i)
    me.stance = before
    _draw_fire(battle)


@routine
def _draw_fire(battle: Battle) -> None:
    """Note what the feared enemies can do at the chosen spot: its friends are the safer."""
    threats = battle.outlook.threats
    for t in range(threats.count):
        battle.models[threats.models[t]].tempted += threats.at_best[t]


@inlined
def _weigh_spots(battle: Battle, i: int) -> None:
    outlook, table, best = battle.outlook, battle.table, battle.order
    stay(battle, i, battle.trial)
    _weigh(battle, i, battle.trial.route)
    if outlook.speed <= 0:
        return
    endangered, j, threats = False, outlook.quarry, outlook.threats
    for t in range(MOST_THREATS):
        threats.at_rest[t] = threats.here[t]
        endangered |= (t < threats.count) & (threats.here[t] > 0)
    stop = -1.0 if j == NOBODY else approach_stop(battle, i)
    if stop >= 0:
        halfway = outlook.slack <= half_of(outlook.speed) or best.act == Act.USE
        _head_for(battle, i, table.x[j], table.y[j], stop, halfway)
        if best.act == Act.NOTHING:
            x, y = table.route.x, table.route.y
            _weigh_brink(battle, i, stop)
            if outlook.blast > 0:
                _weigh_elbow_room(battle, i, x, y, outlook.speed)
    if outlook.errand_value > 0:
        _head_for(battle, i, outlook.errand_x, outlook.errand_y, outlook.errand_stop, True)
    # Looking for safety takes time, so it is left out where there is little to gain.
    worried = outlook.risk > _WORRY * best.value
    if threats.count > 0 and best.act == Act.NOTHING:
        _weigh_cover(battle, i, outlook.speed)
    elif worried and best.act == Act.ATTACK and battle.weapons[best.means].indirect:
        _weigh_cover(battle, i, half_of(outlook.speed))
    stuck = best.act == Act.NOTHING and outlook.slack < 0
    burning = battle.pool_count > 0 and pool_under(battle, i) != NOBODY
    if (endangered and worried) or stuck or burning:
        _weigh_retreat(battle, i)
    if stop >= 0 and best.act == Act.NOTHING and worried:
        if is_brawling(battle) or threats.outranges[0]:
            _weigh_slant(battle, i)
    if outlook.blast > 0 and worried and best.act != Act.NOTHING:
        _weigh_elbow_room(battle, i, best.route.x, best.route.y, half_of(outlook.speed))


@routine
def _head_for(battle: Battle, i: int, x: float, y: float, stop: float, halfway: bool) -> None:
    """Weigh a full move toward a point, and perhaps half of one."""
    _go(battle, i, x, y, stop, battle.outlook.speed)
    if halfway:
        _stop_short(battle, i, x, y, stop, half_of(battle.outlook.speed))


@routine
def _stop_short(battle: Battle, i: int, x: float, y: float, stop: float, budget: float) -> None:
    """Weigh the start of the route last walked, which was toward this point."""
    table = battle.table
    if table.route.length > budget:
        if passes_of(battle, i):
            _go(battle, i, x, y, stop, budget)
        else:
            _weigh(battle, i, start_of(table, i, table.route, budget))


@routine
def _go(battle: Battle, i: int, x: float, y: float, stop: float, budget: float) -> None:
    _weigh(battle, i, walk(battle.table, i, x, y, stop, budget, passes_of(battle, i)))


@routine
def _weigh(battle: Battle, i: int, route: Route) -> None:
    me, outlook, table, trial = battle.models[i], battle.outlook, battle.table, battle.trial
    side = battle.sides[me.side]
    try_route(battle, i, route, trial)
    x, y = table.x[i], table.y[i]
    table.x[i], table.y[i] = route.x, route.y
    score = trial.value - side.style.future * _delay(battle, i)
    score -= 1e-6 * route.length * me.points  # other things being equal, it stays put
    if side.last_aura > side.first_aura:
        score += aura_value(battle, i)
    if battle.pool_count > 0 and pool_under(battle, i) != NOBODY:
        score -= toll(battle, i, 3.0)
    risk = 0.0
    # Every threat is counted where it stands, since a retreat is steered by them.
    most = score - outlook.score if route.length > 0 else FAR
    if most > 0 and outlook.threats.count > 0:
        risk = risk_after(battle, i, trial, most)
    table.x[i], table.y[i] = x, y
    if score - risk > outlook.score:
        outlook.score, outlook.risk = score - risk, risk
        for t in range(MOST_THREATS):
            outlook.threats.at_best[t] = outlook.threats.here[t]
        adopt(battle)


@routine
def _weigh_brink(battle: Battle, i: int, stop: float) -> None:
    """Toward the quarry, but only as far as keeps it beyond the reach of those it is beyond."""
    outlook, table, room = battle.outlook, battle.table, battle.outlook.speed
    threats = outlook.threats
    for t in range(threats.count):
        reach = max(threats.melee_reach[t], threats.shot_reach[t])
        spare = gap(table, i, threats.models[t]) - reach - SNUG
        room = min(room, choose(spare > 0, spare, room))
    if room > 1:
        _stop_short(battle, i, table.x[outlook.quarry], table.y[outlook.quarry], stop, room)


@inlined
def _delay(battle: Battle, i: int) -> float:
    outlook, table = battle.outlook, battle.table
    cost = 0.0
    if outlook.quarry != NOBODY:
        j, weapon = outlook.quarry, battle.weapons[outlook.quarry_weapon]
        distance = gap(table, i, j)
        hit = battle.trial.act == Act.ATTACK and battle.trial.target == j
        hidden = not hit and distance < weapon.range + outlook.speed and is_hidden(battle, i, j)
        if battle.trial.act == Act.NOTHING and battle.trial.route.length == 0:
            hidden |= distance <= weapon.range  # the quick guess can miss a corner that hides it
        excess = excess_of(weapon, distance, hidden)
        # Among hidden spots, the farther along the way round the better.
        rounding = 0.3 * (1 - battle.trial.route.length / max(outlook.speed, 1.0)) * int(hidden)
        cost += outlook.quarry_value * (turns_lost(excess, outlook.speed, weapon.heavy) + rounding)
    if outlook.errand_value > 0:
        away = length(outlook.errand_x - table.x[i], outlook.errand_y - table.y[i])
        cost += outlook.errand_value * turns_lost(away - outlook.errand_stop, outlook.speed, True)
    return cost


@routine
def _weigh_retreat(battle: Battle, i: int) -> None:
    """Away from the threats: half a move, to shoot from there, or a full one to get clear."""
    me, outlook, table = battle.models[i], battle.outlook, battle.table
    armed = outlook.quarry != NOBODY
    if is_brawling(battle):
        return
    # A slight pull toward the centre keeps it out of corners.
    away_x = (table.width / 2 - table.x[i]) / table.width * 1e-3
    away_y = (table.depth / 2 - table.y[i]) / table.depth * 1e-3
    chased, threats = not armed, outlook.threats
    for t in range(threats.count):
        j = threats.models[t]
        dx, dy, distance = toward(table, j, i)
        weight = (threats.at_rest[t] / me.worth + 0.01) / distance
        away_x, away_y = away_x + dx * weight, away_y + dy * weight
        chased |= threats.melee[t] > threats.shot[t] and gap(table, i, j) <= threats.melee_reach[t]
    dx, dy, _ = heading(away_x, away_y)
    x, y = table.x[i] + dx * outlook.speed, table.y[i] + dy * outlook.speed
    if armed:
        room = battle.weapons[outlook.quarry_weapon].range - gap(table, i, outlook.quarry) - SNUG
        if room > 0.5:
            _go(battle, i, x, y, 0.0, min(half_of(outlook.speed), room))
    if chased or battle.weapons[outlook.quarry_weapon].grace != NOBODY:
        _go(battle, i, x, y, 0.0, outlook.speed)


@routine
def _weigh_slant(battle: Battle, i: int) -> None:
    """A full move aslant of the quarry, on the safer side, if that is much safer than the best."""
    outlook, table = battle.outlook, battle.table
    dx, dy, _ = toward(table, i, outlook.quarry)
    x, y, along = table.x[i], table.y[i], 0.8 * outlook.speed
    least, best_x, best_y = 0.8 * outlook.risk, FAR, FAR
    for aside in (-0.6 * outlook.speed, 0.6 * outlook.speed):
        table.x[i], table.y[i] = x + dx * along - dy * aside, y + dy * along + dx * aside
        risk = risk_after(battle, i, battle.order, least)
        if risk < least:
            least, best_x, best_y = risk, table.x[i], table.y[i]
    table.x[i], table.y[i] = x, y
    if best_x < FAR:
        _go(battle, i, best_x, best_y, 0.0, outlook.speed)


@routine
def _weigh_elbow_room(battle: Battle, i: int, x: float, y: float, budget: float) -> None:
    """A spot, swung round the quarry until it is clear of a neighbour."""
    outlook, table = battle.outlook, battle.table
    _, k = neighbours(battle, i, x, y)
    if k == NOBODY:
        return
    j = outlook.threats.models[0] if outlook.quarry == NOBODY else outlook.quarry
    dx, dy, distance = heading(x - table.x[j], y - table.y[j])
    aside = (table.y[k] - y) * dx - (table.x[k] - x) * dy
    shift = aside - math.copysign(outlook.blast_size + table.radius[k] + 0.5, aside)
    dx, dy, _ = heading(dx * distance - dy * shift, dy * distance + dx * shift)
    _go(battle, i, table.x[j] + dx * distance, table.y[j] + dy * distance, 0.0, budget)


@routine
def _weigh_cover(battle: Battle, i: int, budget: float) -> None:
    """Behind the wall or barricade within reach that is best placed for what comes next."""
    me, outlook, table = battle.models[i], battle.outlook, battle.table
    shooter, worst, threats = NOBODY, 0.0, outlook.threats
    for t in range(threats.count):
        if threats.shot[t] * threats.share[t] > worst and not threats.indirect[t]:
            shooter, worst = threats.models[t], threats.shot[t] * threats.share[t]
    if shooter == NOBODY or me.stance == Stance.ALOFT:
        return
    j = shooter if outlook.quarry == NOBODY else outlook.quarry
    sign = -1.0 if outlook.quarry == NOBODY else 1.0  # the harmless want to be far off
    best, best_x, best_y = FAR, 0.0, 0.0
    ducks = not me.large and battle.order.act == Act.NOTHING
    x, y, from_x, from_y = table.x[i], table.y[i], table.x[shooter], table.y[shooter]
    for is_wall in (True, False):
        boxes = table.walls if is_wall else table.barricades
        count = table.wall_count if is_wall else table.barricade_count * ducks
        for first in range(0, count, LANES):
            to_x, to_y = _behind(boxes_from(boxes, first), from_x, from_y, x, y, me.radius)
            for k in ones(bits(length(to_x - x, to_y - y) <= budget, count - first), first):
                spot_x, spot_y = _behind(boxes[k], from_x, from_y, x, y, me.radius)
                cost = sign * length(spot_x - table.x[j], spot_y - table.y[j])
                if cost < best:
                    best, best_x, best_y = cost, spot_x, spot_y
    if best < FAR and (
        sign < 0 or battle.order.act != Act.NOTHING or best < toward(table, i, j)[2] - 1
    ):
        _go(battle, i, best_x, best_y, 0.0, budget)


@inlined
def _behind(
    box: Box | Boxes, from_x: float, from_y: float, x: float, y: float, radius: float
) -> tuple[float, float]:
    """The spot nearest to (x, y) against the long side of a box that faces away from a shooter."""
    margin, wide = radius + SNUG, box.right - box.left > box.top - box.bottom
    far_x = choose(from_x > box.right, box.left - margin, box.right + margin)
    far_y = choose(from_y > box.top, box.bottom - margin, box.top + margin)
    near_x = min(max(x, box.left + radius), box.right - radius)
    near_y = min(max(y, box.bottom + radius), box.top - radius)
    return choose(wide, near_x, far_x), choose(wide, far_y, near_y)
