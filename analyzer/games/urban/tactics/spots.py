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
from analyzer.games.urban.battle.state import Act, Battle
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
    gain = _gain_of_act(battle, i)
    score = gain - side.style.delay_cost * _delay_cost(battle, i)
    score -= formation_cost(battle, i)
    if side.style.bearings > 0:
        score += _readiness(battle, i)
    score -= 1e-6 * route.length * me.points  # other things being equal, it stays put
    if side.last_aura > side.first_aura:
        score += aura_value(battle, i)
    if battle.fire_count > 0 and fire_under(battle, i) != NOBODY:
        score -= expected_loss(battle, i, _FIRE_DAMAGE)
    if battle.charge_count > 0:
        score -= charge_risk(battle, i)
    risk = 0.0
    most_risk = score - outlook.score  # any more, and this spot cannot be the best
    if route.length <= 0:
        most_risk = FAR  # the threats at the present spot steer a retreat, so all are counted
    if most_risk > 0 and outlook.threats.count > 0:
        if trial.act == Act.ATTACK and battle.weapons[trial.weapon_or_effect].leap:
            _, table.x[i], table.y[i] = landing_spot(battle, i, trial.target)
        risk = risk_after(battle, i, trial, most_risk)
    table.x[i], table.y[i] = x, y
    if score - risk > outlook.score:
        outlook.score = score - risk
        outlook.risk = risk
        outlook.is_busy = trial.act != Act.NOTHING and gain == trial.value
        for t in range(outlook.threats.count):
            outlook.threats.at_best[t] = outlook.threats.here[t]
        adopt_trial(battle)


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
