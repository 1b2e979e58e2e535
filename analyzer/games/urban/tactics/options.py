"""The orders that `lookahead` tries: the skilled one, and many that `skilled` never weighs."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import half_of, speed_of
from analyzer.games.urban.battle.rules.attacks import landing_spot
from analyzer.games.urban.battle.rules.effects import may_use
from analyzer.games.urban.battle.rules.movement import passes_of
from analyzer.games.urban.battle.rules.orders import may_take, strain_of
from analyzer.games.urban.battle.rules.targeting import may_attack
from analyzer.games.urban.battle.state import NOBODY, Act, Battle, Order, Stance
from analyzer.games.urban.data.vocabulary import When
from analyzer.games.urban.tactics.appraisal import value_of
from analyzer.games.urban.tactics.choices import best_target_of, stay
from analyzer.games.urban.tactics.outlook import survey
from analyzer.games.urban.tactics.simple import try_route
from analyzer.games.urban.tactics.skilled import plan_skilled
from analyzer.skirmish.lookahead import MOST_OPTIONS
from analyzer.table.geometry import SNUG, length, toward
from analyzer.table.paths import look_around, walk

_FOES = 3  # to try attacking, and to try closing with
_BEARINGS = 6


@routine
def list_options(battle: Battle, i: int) -> None:
    """Fill in `battle.options`, the skilled order first. This spoils the battle for play."""
    me, speed = battle.models[i], speed_of(battle, i)
    look_around(battle.table, i, speed)
    survey(battle, i, speed)
    plan_skilled(battle, i)
    battle.option_count = 0
    _offer(battle, battle.order)
    for stance in (Stance.ALOFT, Stance.PLAIN, Stance.SHIELDED):
        if may_take(battle, i, stance.value):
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
    """At the end of the trial's route: nothing, each ability, and each weapon on a few foes."""
    me, trial, table, outlook = battle.models[i], battle.trial, battle.table, battle.outlook
    strain, x, y = strain_of(trial.route.length, outlook.speed), table.x[i], table.y[i]
    table.x[i], table.y[i] = trial.route.x, trial.route.y
    trial.act = Act.NOTHING
    _offer(battle, trial)
    for p in range(me.first_part, me.first_aura):
        if battle.parts[p].when == When.ACTION and may_use(battle, p, strain):
            j, value = best_target_of(battle, p)
            if j != NOBODY or value != 0:
                trial.act, trial.means, trial.target = Act.USE, p, j
                _offer(battle, trial)
    for w in range(me.first_weapon, me.last_weapon):
        weapon = battle.weapons[w]
        for f in range(0 if weapon.extra else min(outlook.foe_count, _FOES)):
            j = outlook.foes[f]
            if may_attack(battle, i, w, j, strain):
                if not weapon.leap or landing_spot(battle, i, j)[0]:
                    trial.act, trial.means, trial.target = Act.ATTACK, w, j
                    trial.value = value_of(battle, i, w, j, not weapon.shoots, strain > 0)
                    _offer(battle, trial)
    table.x[i], table.y[i] = x, y


@routine
def _offer_moves(battle: Battle, i: int, speed: float, all_round: bool) -> None:
    """Half and full moves into contact with a few foes, and perhaps on bearings all round."""
    table, outlook = battle.table, battle.outlook
    dx, dy = 0.0, 1.0
    if outlook.quarry != NOBODY:
        dx, dy, _ = toward(table, i, outlook.quarry)
    for budget in (half_of(speed), speed):
        for f in range(min(outlook.foe_count, _FOES)):
            j = outlook.foes[f]
            contact = table.radius[i] + table.radius[j] + SNUG
            _offer_move(battle, i, table.x[j], table.y[j], contact, budget)
        for n in range(int(outlook.foe_count > 0), _BEARINGS if all_round else 0):
            angle = 2 * math.pi * n / _BEARINGS
            along, aside = budget * math.cos(angle), budget * math.sin(angle)
            x, y = table.x[i] + dx * along - dy * aside, table.y[i] + dy * along + dx * aside
            _offer_move(battle, i, x, y, 0.0, budget)


@routine
def _offer_move(battle: Battle, i: int, x: float, y: float, stop: float, budget: float) -> None:
    route = walk(battle.table, i, x, y, stop, budget, passes_of(battle, i))
    try_route(battle, i, route, battle.trial)
    _offer(battle, battle.trial)


@routine
def _offer(battle: Battle, order: Order) -> None:
    for k in range(battle.option_count):
        if _are_alike(battle.options[k], order):
            return
    if battle.option_count < MOST_OPTIONS:
        battle.options[battle.option_count] = order
        battle.option_count += 1


@inlined
def _are_alike(one: Order, other: Order) -> bool:
    if one.stance != other.stance or one.act != other.act:
        return False
    if one.act != Act.NOTHING and (one.means != other.means or one.target != other.target):
        return False
    if (one.route.length > 0) != (other.route.length > 0):
        return False
    return length(one.route.x - other.route.x, one.route.y - other.route.y) < 2.0
