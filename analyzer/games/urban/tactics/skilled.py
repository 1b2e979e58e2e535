"""`skilled`: weigh a handful of spots, in each stance, and take the best.

A spot is worth what can be done from it now, less the turns that it leaves between the model and
its quarry or errand, less what the enemy could do to the model there.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.appraisal import toll
from analyzer.games.urban.rules.attacks import pool_under
from analyzer.games.urban.rules.movement import passes_of
from analyzer.games.urban.rules.orders import may_take
from analyzer.games.urban.rules.parts import half_of
from analyzer.games.urban.state import NOBODY, Act, Battle, Stance
from analyzer.games.urban.tactics.choices import stay
from analyzer.games.urban.tactics.outlook import (
    excess_of,
    is_hidden,
    size_up_threats,
    threat_at,
    turns_lost,
)
from analyzer.games.urban.tactics.simple import adopt, approach_stop, try_route
from analyzer.games.urban.tactics.teamwork import aura_value, choose_errand
from analyzer.table.geometry import FAR, SNUG, Box, Route, gap, heading, length, toward
from analyzer.table.paths import start_of, walk
from analyzer.table.sight import barricade_touched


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
    outlook = battle.outlook
    for t in range(outlook.threat_count):
        battle.models[outlook.threats[t].model].tempted += outlook.threats[t].at_best


@inlined
def _weigh_spots(battle: Battle, i: int) -> None:
    outlook, table = battle.outlook, battle.table
    speed, half = outlook.speed, half_of(outlook.speed)
    stay(battle, i, battle.trial)
    _weigh(battle, i, battle.trial.route)
    if speed <= 0:
        return
    endangered = outlook.danger > 0
    stop = -1.0 if outlook.quarry == NOBODY else approach_stop(battle, i)
    if stop >= 0:
        halfway = outlook.slack <= half or outlook.threat_count > 0
        _head_for(battle, i, table.x[outlook.quarry], table.y[outlook.quarry], stop, halfway)
    if outlook.errand_value > 0:
        _head_for(battle, i, outlook.errand_x, outlook.errand_y, outlook.errand_stop, True)
    if outlook.threat_count > 0 and battle.order.act == Act.NOTHING:
        _weigh_cover(battle, i)
    stuck = battle.order.act == Act.NOTHING and outlook.slack < 0
    if endangered or stuck or (battle.pool_count > 0 and pool_under(battle, i) != NOBODY):
        _weigh_retreat(battle, i)


@routine
def _head_for(battle: Battle, i: int, x: float, y: float, stop: float, halfway: bool) -> None:
    """Weigh a full move toward a point, and perhaps half of one."""
    table, speed = battle.table, battle.outlook.speed
    _go(battle, i, x, y, stop, speed)
    if halfway and table.route.length > half_of(speed):
        if passes_of(battle, i):
            _go(battle, i, x, y, stop, half_of(speed))
        else:
            _weigh(battle, i, start_of(table, i, table.route, half_of(speed)))


@routine
def _go(battle: Battle, i: int, x: float, y: float, stop: float, budget: float) -> None:
    _weigh(battle, i, walk(battle.table, i, x, y, stop, budget, passes_of(battle, i)))


@routine
def _weigh(battle: Battle, i: int, route: Route) -> None:
    me, outlook, table, trial = battle.models[i], battle.outlook, battle.table, battle.trial
    side = battle.sides[me.side]
    try_route(battle, i, route, trial)
    x, y, cover = table.x[i], table.y[i], me.cover
    table.x[i], table.y[i] = route.x, route.y
    score = trial.value - side.style.future * _delay(battle, i)
    score -= 1e-6 * route.length * me.points  # other things being equal, it stays put
    if side.last_aura > side.first_aura:
        score += aura_value(battle, i)
    if battle.pool_count > 0 and pool_under(battle, i) != NOBODY:
        score -= toll(battle, i, 3.0)
    outlook.danger = 0.0
    if score > outlook.score and outlook.threat_count > 0:
        hiding = trial.act != Act.ATTACK
        me.cover = barricade_touched(table, i) if hiding else NOBODY
        for t in range(outlook.threat_count):
            threat = outlook.threats[t]
            threat.here = threat_at(battle, i, t)
            outlook.danger += threat.here * threat.share
        caution = side.caution
        if outlook.quarry != NOBODY and not battle.weapons[outlook.quarry_weapon].shoots:
            caution *= side.style.brawling
        # It can die only once.
        score -= caution * outlook.danger / (1 + 0.5 * outlook.danger / me.worth)
    table.x[i], table.y[i], me.cover = x, y, cover
    if score > outlook.score:
        outlook.score = score
        for t in range(outlook.threat_count):
            outlook.threats[t].at_best = outlook.threats[t].here
        adopt(battle)


@inlined
def _delay(battle: Battle, i: int) -> float:
    outlook, table = battle.outlook, battle.table
    cost = 0.0
    if outlook.quarry != NOBODY:
        j, weapon = outlook.quarry, battle.weapons[outlook.quarry_weapon]
        distance = gap(table, i, j)
        hit = battle.trial.act == Act.ATTACK and battle.trial.target == j
        hidden = not hit and distance < weapon.range + outlook.speed and is_hidden(battle, i, j)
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
    if armed and not battle.weapons[outlook.quarry_weapon].shoots:
        return
    # A slight pull toward the centre keeps it out of corners.
    away_x = (table.width / 2 - table.x[i]) / table.width * 1e-3
    away_y = (table.depth / 2 - table.y[i]) / table.depth * 1e-3
    chased = not armed
    for t in range(outlook.threat_count):
        threat = outlook.threats[t]
        dx, dy, distance = toward(table, threat.model, i)
        weight = (threat_at(battle, i, t) / me.worth + 0.01) / distance
        away_x, away_y = away_x + dx * weight, away_y + dy * weight
        chased |= threat.melee > threat.shot and gap(table, i, threat.model) <= threat.melee_reach
    dx, dy, _ = heading(away_x, away_y)
    x, y = table.x[i] + dx * outlook.speed, table.y[i] + dy * outlook.speed
    if armed:
        room = battle.weapons[outlook.quarry_weapon].range - gap(table, i, outlook.quarry) - SNUG
        if room > 0.5:
            _go(battle, i, x, y, 0.0, min(half_of(outlook.speed), room))
    if chased or battle.weapons[outlook.quarry_weapon].grace != NOBODY:
        _go(battle, i, x, y, 0.0, outlook.speed)


@routine
def _weigh_cover(battle: Battle, i: int) -> None:
    """Behind the wall or barricade within reach that is best placed for what comes next."""
    me, outlook, table = battle.models[i], battle.outlook, battle.table
    shooter, worst = NOBODY, 0.0
    for t in range(outlook.threat_count):
        threat = outlook.threats[t]
        if threat.shot * threat.share > worst and not threat.indirect:
            shooter, worst = threat.model, threat.shot * threat.share
    if shooter == NOBODY or me.stance == Stance.ALOFT:
        return
    j = shooter if outlook.quarry == NOBODY else outlook.quarry
    sign = -1.0 if outlook.quarry == NOBODY else 1.0  # the harmless want to be far off
    best, best_x, best_y = FAR, 0.0, 0.0
    for k in range(table.wall_count + (0 if me.large else table.barricade_count)):
        box = table.walls[k] if k < table.wall_count else table.barricades[k - table.wall_count]
        x, y = _behind(box, table.x[shooter], table.y[shooter], table.x[i], table.y[i], me.radius)
        if length(x - table.x[i], y - table.y[i]) <= outlook.speed:
            cost = sign * length(x - table.x[j], y - table.y[j])
            if cost < best:
                best, best_x, best_y = cost, x, y
    if best < FAR and (sign < 0 or best < toward(table, i, j)[2] - 1):
        _go(battle, i, best_x, best_y, 0.0, outlook.speed)


@inlined
def _behind(
    box: Box, from_x: float, from_y: float, x: float, y: float, radius: float
) -> tuple[float, float]:
    """The spot nearest to (x, y) against the long side of a box that faces away from a shooter."""
    margin = radius + SNUG
    if box.right - box.left > box.top - box.bottom:
        far_side = box.bottom - margin if from_y > box.top else box.top + margin
        return min(max(x, box.left + radius), box.right - radius), far_side
    far_side = box.left - margin if from_x > box.right else box.right + margin
    return far_side, min(max(y, box.bottom + radius), box.top - radius)
