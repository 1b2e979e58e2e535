"""`stand` and `charge`: the plain ways to play, as a baseline for the skilled one."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import half_of
from analyzer.games.urban.battle.rules.movement import passes_of
from analyzer.games.urban.battle.rules.orders import movement_used_at_rest, movement_used_for
from analyzer.games.urban.battle.rules.targeting import in_sight, needs_sight
from analyzer.games.urban.battle.state import Act, Battle, Order
from analyzer.games.urban.tactics.choices import choose_act, engaged_here, stay
from analyzer.games.urban.tactics.plans import range_against
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, Route, gap, toward
from analyzer.table.paths import walk


@routine
def plan_stand(battle: Battle, i: int) -> None:
    """Set `battle.order` to the best act from where model i stands."""
    stay(battle, i, battle.order)
    choose_act(battle, i, movement_used_at_rest(battle, i), battle.order)


@routine
def plan_charge(battle: Battle, i: int) -> None:
    """Head for the nearest enemy until the best weapon reaches, and attack whenever it can."""
    outlook = battle.outlook
    order = battle.order
    trial = battle.trial
    table = battle.table
    plan_stand(battle, i)
    j = outlook.best_foe
    half = half_of(outlook.speed)
    if j == NOBODY or outlook.speed <= 0:
        return
    stop = approach_stop(battle, i)
    if stop >= 0:
        try_route(battle, i, approach(battle, i, stop, half), trial)
    elif order.act == Act.NOTHING and engaged_here(battle, i):  # step out, to be able to shoot
        dx, dy, _ = toward(table, j, i)
        x, y = table.x[i] + dx, table.y[i] + dy
        try_route(battle, i, walk(table, i, x, y, 0.0, half, passes_of(battle, i)), trial)
    else:
        return
    if trial.act == Act.NOTHING and order.act == Act.NOTHING and stop >= 0:
        try_route(battle, i, approach(battle, i, stop, outlook.speed), trial)
    if trial.act != Act.NOTHING or order.act == Act.NOTHING:
        adopt_trial(battle)


@inlined
def adopt_trial(battle: Battle) -> None:
    """Make the order being weighed the best so far."""
    battle.order = battle.trial


@routine
def approach_stop(battle: Battle, i: int) -> float:
    """How many cm from its best foe's centre a model should be, or -1 if it is well placed."""
    outlook = battle.outlook
    table = battle.table
    j = outlook.best_foe
    weapon = battle.weapons[outlook.best_foe_weapon]
    contact = table.radius[i] + table.radius[j] + CONTACT_GAP
    reach = range_against(battle, outlook.best_foe_weapon, j)
    if needs_sight(weapon) and reach > 0 and not in_sight(battle, i, j):
        if weapon.melee:
            return contact
        return contact + 0.5  # a gun cannot be fired in contact
    if gap(table, i, j) <= reach + 2 * CONTACT_GAP:
        return -1.0
    return contact + max(reach - 2 * CONTACT_GAP, 0.0)


@inlined
def approach(battle: Battle, i: int, stop: float, budget: float) -> Route:
    """A route of at most `budget` cm toward the best foe, to `stop` cm from its centre."""
    table = battle.table
    j = battle.outlook.best_foe
    return walk(table, i, table.x[j], table.y[j], stop, budget, passes_of(battle, i))


@routine
def try_route(battle: Battle, i: int, route: Route, trial: Order) -> None:
    """Fill in an order with a route and the best act at its end."""
    table = battle.table
    x, y = table.x[i], table.y[i]
    stay(battle, i, trial)
    trial.route = route
    table.x[i], table.y[i] = route.x, route.y
    choose_act(battle, i, movement_used_for(route.length, battle.outlook.speed), trial)
    table.x[i], table.y[i] = x, y
