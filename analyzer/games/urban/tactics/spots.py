"""How `skilled` scores a spot.

A spot is worth what can be done from it now, minus a penalty for each turn that the model still
needs to reach its best foe or support task, minus what the enemy could do to the model there.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import half_of
from analyzer.games.urban.battle.rules.attacks import landing_spot
from analyzer.games.urban.battle.rules.estimates import expected_loss
from analyzer.games.urban.battle.rules.fire import fire_under
from analyzer.games.urban.battle.rules.movement import passes_of
from analyzer.games.urban.battle.state import MOST_CANDIDATES, Act, Battle, Order
from analyzer.games.urban.tactics.caution import delay_cost_of
from analyzer.games.urban.tactics.charges import charge_risk
from analyzer.games.urban.tactics.formation import formation_cost
from analyzer.games.urban.tactics.outlook import distance_to_range, is_hidden, turns_lost
from analyzer.games.urban.tactics.simple import adopt_trial, try_route
from analyzer.games.urban.tactics.support import aura_value
from analyzer.games.urban.tactics.threats import risk_after
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, Route, gap, length
from analyzer.table.paths import start_of, walk

_FIRE_DAMAGE = 3.0  # about how many HP it costs to end a turn in a fire
_SAME_SPOT = 2.0  # cm. Orders that end nearer together than this count as one option.


@routine
def weigh_route(battle: Battle, i: int, route: Route) -> None:
    """Score the end of a route, in points, and make it `battle.order` if it is the best so far."""
    me = battle.models[i]
    outlook = battle.outlook
    table = battle.table
    trial = battle.trial
    side = battle.sides[me.side]
    try_route(battle, i, route, trial)
    x, y = table.x[i], table.y[i]
    table.x[i], table.y[i] = route.x, route.y
    gain, delay = _gain_of_act(battle, i), _delay_cost(battle, i)
    formation = 0.0 if trial.act == Act.ATTACK else formation_cost(battle, i, route.x, route.y)
    readiness = _readiness(battle, i) if side.style.bearings > 0 else 0.0
    surroundings = _surroundings(battle, i)
    score = gain - delay_cost_of(side) * delay - formation + readiness
    score -= 1e-6 * route.length * me.points  # other things being equal, it stays put
    score += surroundings
    risk = 0.0
    most_risk = score - outlook.score  # any more, and this spot cannot be the best
    # The threats at the present spot steer a retreat, so all are counted.
    if route.length <= 0 or outlook.keeps_all:
        most_risk = FAR
    if most_risk > 0 and outlook.threats.count > 0:
        if trial.act == Act.ATTACK and battle.weapons[trial.weapon_or_effect].leap:
            _, table.x[i], table.y[i] = landing_spot(battle, i, trial.target)
        risk = risk_after(battle, i, trial, most_risk)
    table.x[i], table.y[i] = x, y
    if outlook.keeps_all and battle.candidate_count < MOST_CANDIDATES:
        parts = battle.candidates[battle.candidate_count].parts
        parts.gain, parts.delay, parts.formation = gain, delay, formation
        parts.readiness, parts.surroundings, parts.risk = readiness, surroundings, risk
        _keep_trial(battle, score - risk)
    if score - risk > outlook.score:
        outlook.score = score - risk
        outlook.risk = risk
        outlook.is_busy = trial.act != Act.NOTHING and gain == trial.value
        for t in range(outlook.threats.count):
            outlook.threats.at_best[t] = outlook.threats.here[t]
        adopt_trial(battle)


@inlined
def _surroundings(battle: Battle, i: int) -> float:
    """The points that auras give model i where it stands, less what fires and charges take."""
    side = battle.sides[battle.models[i].side]
    worth = 0.0
    if side.last_aura > side.first_aura:
        worth += aura_value(battle, i)
    if battle.fire_count > 0 and fire_under(battle, i) != NOBODY:
        worth -= expected_loss(battle, i, _FIRE_DAMAGE)
    if battle.charge_count > 0:
        worth -= charge_risk(battle, i)
    return worth


@routine
def _keep_trial(battle: Battle, score: float) -> None:
    """Make the trial the next candidate, whose other parts are filled in, unless one is like it."""
    for k in range(battle.candidate_count):
        if are_alike(battle.candidates[k].order, battle.trial):
            if score > battle.candidates[k].score:
                _fill_candidate(battle, k, score)
            return
    _fill_candidate(battle, battle.candidate_count, score)
    battle.candidate_count += 1


@inlined
def _fill_candidate(battle: Battle, k: int, score: float) -> None:
    candidate, threats = battle.candidates[k], battle.outlook.threats
    candidate.order, candidate.score = battle.trial, score
    candidate.parts = battle.candidates[battle.candidate_count].parts
    candidate.parts.exposure = candidate.parts.worst_threat = 0.0
    for t in range(threats.count):
        candidate.parts.exposure += threats.here[t]
        candidate.parts.worst_threat = max(candidate.parts.worst_threat, threats.here[t])


@inlined
def are_alike(one: Order, other: Order) -> bool:
    """Whether two orders do the same thing from nearly the same spot."""
    dx, dy = one.route.x - other.route.x, one.route.y - other.route.y
    if dx * dx + dy * dy >= _SAME_SPOT * _SAME_SPOT:
        return False
    if one.stance != other.stance or one.act != other.act:
        return False
    if one.act != Act.NOTHING:
        if one.weapon_or_effect != other.weapon_or_effect or one.target != other.target:
            return False
    return (one.route.length > 0) == (other.route.length > 0)


@inlined
def _gain_of_act(battle: Battle, i: int) -> float:
    """The points that the trial's act counts for.

    An act that is weaker than the planned attack is discounted. Otherwise a model would stop for
    any weak shot, and never reach its best foe.
    """
    outlook = battle.outlook
    trial = battle.trial
    is_planned = trial.act == Act.ATTACK and trial.weapon_or_effect == outlook.best_foe_weapon
    if is_planned or trial.value >= outlook.best_foe_value:
        return trial.value
    least = battle.sides[battle.models[i].side].style.poor_act
    return trial.value * max((trial.value / outlook.best_foe_value) ** 2, least)


@inlined
def _readiness(battle: Battle, i: int) -> float:
    """The points that it is worth to model i to have a foe in its sights for the next turn."""
    outlook = battle.outlook
    style = battle.sides[battle.models[i].side].style
    best = 0.0
    for f in range(outlook.foe_count):
        j = outlook.foes[f]
        to_walk = gap(battle.table, i, j) - battle.weapons[int(outlook.foe_weapon[f])].range
        if to_walk <= half_of(outlook.speed):
            share = style.ready if to_walk <= TOUCH else style.near_ready
            value = outlook.foe_value[f] * share
            if value > best and not is_hidden(battle, i, j):
                best = value
    return best


@inlined
def _delay_cost(battle: Battle, i: int) -> float:
    """The points that model i forgoes in the turns that it still needs after the trial order.

    Those are the turns to get in range of its best foe, and to get to its support task.
    """
    outlook = battle.outlook
    table = battle.table
    trial = battle.trial
    cost = 0.0
    if outlook.best_foe != NOBODY:
        j = outlook.best_foe
        weapon = battle.weapons[outlook.best_foe_weapon]
        distance = gap(table, i, j)
        attacks_it = trial.act == Act.ATTACK and trial.target == j
        is_near = distance < weapon.range + outlook.speed
        hidden = not attacks_it and is_near and is_hidden(battle, i, j)
        if trial.act == Act.NOTHING and trial.route.length == 0 and distance <= weapon.range:
            hidden = True  # it has no shot, so the quick guess missed a corner that hides the foe
        to_walk = distance_to_range(weapon, distance, hidden)
        if not attacks_it:
            to_walk = max(to_walk, distance - outlook.closing_range)
        turns = turns_lost(to_walk, outlook.speed, weapon.heavy or weapon.leap)
        if hidden:  # among hidden spots, the farther along the way round the better
            turns += 0.3 * (1 - trial.route.length / max(outlook.speed, 1.0))
        cost += outlook.best_foe_value * turns
    if outlook.support_task_value > 0:
        away = length(outlook.support_task_x - table.x[i], outlook.support_task_y - table.y[i])
        turns = turns_lost(away - outlook.support_task_stop, outlook.speed, True)
        cost += outlook.support_task_value * turns
    return cost


@routine
def weigh_move(battle: Battle, i: int, x: float, y: float, stop: float, budget: float) -> None:
    """Weigh a walk of at most `budget` cm, to within `stop` cm of a point."""
    weigh_route(battle, i, walk(battle.table, i, x, y, stop, budget, passes_of(battle, i)))


@routine
def weigh_moves_toward(
    battle: Battle, i: int, x: float, y: float, stop: float, halfway: bool
) -> None:
    """Weigh a full move to within `stop` cm of a point, and with `halfway` half a move too."""
    weigh_move(battle, i, x, y, stop, battle.outlook.speed)
    if halfway:
        weigh_shorter_move(battle, i, x, y, stop, half_of(battle.outlook.speed))


@routine
def weigh_shorter_move(
    battle: Battle, i: int, x: float, y: float, stop: float, budget: float
) -> None:
    """Weigh the first `budget` cm of the route last walked, which was toward this point."""
    table = battle.table
    if table.route.length > budget:
        if passes_of(battle, i):
            weigh_move(battle, i, x, y, stop, budget)
        else:
            weigh_route(battle, i, start_of(table, i, table.route, budget))
