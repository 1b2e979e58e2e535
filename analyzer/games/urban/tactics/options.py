"""The orders that `lookahead` tries: the skilled one, and many that `skilled` never weighs."""

import math

from analyzer.compiled import routine
from analyzer.games.urban.battle.rules.abilities import half_of, speed_of
from analyzer.games.urban.battle.rules.attacks import has_room_to_land
from analyzer.games.urban.battle.rules.effects import may_use
from analyzer.games.urban.battle.rules.estimates import value_of
from analyzer.games.urban.battle.rules.movement import passes_of
from analyzer.games.urban.battle.rules.orders import may_take_stance, movement_used_for
from analyzer.games.urban.battle.rules.targeting import may_attack
from analyzer.games.urban.battle.state import Act, Battle, Order, Stance
from analyzer.games.urban.data.vocabulary import When
from analyzer.games.urban.tactics.choices import best_target_of, stay
from analyzer.games.urban.tactics.outlook import survey
from analyzer.games.urban.tactics.simple import try_route
from analyzer.games.urban.tactics.skilled import plan_skilled
from analyzer.games.urban.tactics.spots import are_alike
from analyzer.skirmish.lookahead import MOST_OPTIONS
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, toward
from analyzer.table.paths import collect_obstacles, walk

_FOES = 3  # to try attacking, and to try closing with
_BEARINGS = 6  # the directions in which to try moving


@routine
def list_options(battle: Battle, i: int) -> None:
    """Fill in `battle.options`, the skilled order first. This spoils the battle for play."""
    me = battle.models[i]
    speed = speed_of(battle, i)
    collect_obstacles(battle.table, i, speed)
    survey(battle, i, speed)
    plan_skilled(battle, i)
    battle.option_count = 0
    _offer(battle, battle.order)
    for stance in (Stance.ALOFT, Stance.PLAIN, Stance.SHIELDED):
        if may_take_stance(battle, i, stance.value):
            me.stance = stance
            stay(battle, i, battle.trial)
            _offer_acts(battle, i)
            if stance == battle.order.stance:
                battle.trial = battle.order
                _offer_acts(battle, i)
            if speed > 0:
                _offer_moves(battle, i, speed, stance == battle.order.stance)


@routine
def _offer_acts(battle: Battle, i: int) -> None:
    """Offer each act at the end of the trial's route: nothing, abilities, and attacks."""
    me = battle.models[i]
    trial = battle.trial
    table = battle.table
    outlook = battle.outlook
    movement_used = movement_used_for(trial.route.length, outlook.speed)
    x, y = table.x[i], table.y[i]
    table.x[i], table.y[i] = trial.route.x, trial.route.y
    trial.act = Act.NOTHING
    _offer(battle, trial)
    for e in range(me.first_effect, me.first_aura):
        if battle.effects[e].when == When.ACTION and may_use(battle, e, movement_used):
            j, value = best_target_of(battle, e)
            if j != NOBODY or value != 0:
                trial.act = Act.USE
                trial.weapon_or_effect = e
                trial.target = j
                _offer(battle, trial)
    for w in range(me.first_weapon, me.last_weapon):
        weapon = battle.weapons[w]
        if weapon.extra:
            continue
        for f in range(min(outlook.foe_count, _FOES)):
            j = outlook.foes[f]
            if may_attack(battle, i, w, j, movement_used) and has_room_to_land(battle, i, w, j):
                trial.act = Act.ATTACK
                trial.weapon_or_effect = w
                trial.target = j
                trial.value = value_of(battle, i, w, j, not weapon.shoots, movement_used > 0)
                _offer(battle, trial)
    table.x[i], table.y[i] = x, y


@routine
def _offer_moves(battle: Battle, i: int, speed: float, all_round: bool) -> None:
    """Offer half and full moves toward a few foes and, with `all_round`, in all directions."""
    table = battle.table
    outlook = battle.outlook
    dx, dy = 0.0, 1.0
    if outlook.best_foe != NOBODY:
        dx, dy, _ = toward(table, i, outlook.best_foe)
    for budget in (half_of(speed), speed):
        for f in range(min(outlook.foe_count, _FOES)):
            j = outlook.foes[f]
            contact = table.radius[i] + table.radius[j] + CONTACT_GAP
            _offer_move(battle, i, table.x[j], table.y[j], contact, budget)
        if not all_round:
            continue
        for n in range(_BEARINGS):
            if n == 0 and outlook.foe_count > 0:
                continue  # straight at the best foe has been offered
            angle = 2 * math.pi * n / _BEARINGS
            along = budget * math.cos(angle)
            aside = budget * math.sin(angle)
            x = table.x[i] + dx * along - dy * aside
            y = table.y[i] + dy * along + dx * aside
            _offer_move(battle, i, x, y, 0.0, budget)


@routine
def _offer_move(battle: Battle, i: int, x: float, y: float, stop: float, budget: float) -> None:
    """Offer a walk of at most `budget` cm to within `stop` cm of a point, with its best act."""
    route = walk(battle.table, i, x, y, stop, budget, passes_of(battle, i))
    try_route(battle, i, route, battle.trial)
    _offer(battle, battle.trial)


@routine
def _offer(battle: Battle, order: Order) -> None:
    """Add an order to `battle.options`, unless that is full or has one like it."""
    for k in range(battle.option_count):
        if are_alike(battle.options[k], order):
            return
    if battle.option_count < MOST_OPTIONS:
        battle.options[battle.option_count] = order
        battle.option_count += 1
