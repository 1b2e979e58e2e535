"""The orders that `lookahead` tries: the skilled one, and many that `skilled` never weighs."""

import math

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.rules.close_combat import can_be_charged
from analyzer.games.chain_reaction.battle.rules.ground import lob, plan_route, refuge, sees
from analyzer.games.chain_reaction.battle.rules.orders import give
from analyzer.games.chain_reaction.battle.rules.targeting import is_target
from analyzer.games.chain_reaction.battle.state import NOBODY, Aim, Battle, Life
from analyzer.games.chain_reaction.tactics.places import list_places, walk_up_to
from analyzer.games.chain_reaction.tactics.simple import ARMS_LENGTH
from analyzer.games.chain_reaction.tactics.skilled import plan_skilled
from analyzer.games.chain_reaction.tactics.throws import plan_throw
from analyzer.games.chain_reaction.tactics.worth import best_gun, best_shot, nearest_foe
from analyzer.skirmish.lookahead import MOST_OPTIONS
from analyzer.table.geometry import FAR, length

_FOES = 3  # to try shooting, and to try charging
_BEARINGS = 6
_ALIKE = 1.2  # inches between places that count as one


@routine
def list_options(battle: Battle, i: int) -> None:
    """Fill in `battle.options`, the skilled order first."""
    plan_skilled(battle, i)
    battle.options[0], battle.option_count = battle.order, 1
    _offer_attacks(battle, i)
    _offer_contacts(battle, i)
    _offer_moves(battle, i)


@routine
def _offer_attacks(battle: Battle, i: int) -> None:
    """From where it stands: the usual one, a grenade, other targets, and holding its fire."""
    me, x, y = battle.figures[i], battle.table.x[i], battle.table.y[i]
    enemy = battle.sides[1 - me.side]
    _offer(battle, Aim.GO, NOBODY, 0.0, x, y)
    if plan_throw(battle, i, True) > 0:
        _offer(battle, Aim.THROW, NOBODY, 0.0, x, y)
    usual, most = best_shot(battle, i)[2], battle.option_count + _FOES
    if usual != NOBODY:
        _offer(battle, Aim.WAIT, NOBODY, 0.0, x, y)
    for j in range(enemy.first, enemy.first if me.empty else enemy.last):
        if j != usual and is_target(battle.figures[j]) and sees(battle, i, j):
            if battle.option_count < most and best_gun(battle, i, j, 0.0)[0] > 0:
                _offer(battle, Aim.SHOOT, j, 0.0, x, y)


@routine
def _offer_contacts(battle: Battle, i: int) -> None:
    """Charging a few foes, and going to check each casualty."""
    me, referee, charges = battle.figures[i], battle.referee, 0
    for j in range(battle.table.base_count):
        other = battle.figures[j]
        if other.side != me.side and charges < _FOES and can_be_charged(battle, j):
            inches, x, y = walk_up_to(battle, i, j, me.rep + referee.fast_base + 1.0)
            if inches < FAR:
                _offer(battle, Aim.CHARGE, j, inches, x, y)
                charges += 1
        elif other.side == me.side and other.life == Life.OUT and not other.beyond_help:
            inches, x, y = walk_up_to(battle, i, j, float(referee.move))
            if inches < FAR:
                _offer(battle, Aim.TEND, j, inches, x, y)


@routine
def _offer_moves(battle: Battle, i: int) -> None:
    """Toward the nearest foe and away from it, on bearings all round, and into cover."""
    me, table, move = battle.figures[i], battle.table, float(battle.referee.move)
    j, run = nearest_foe(battle, i)[0], float(me.rep + battle.referee.fast_base)
    for budget in (move / 2, move, (move + run) / 2, run):
        plan_route(battle, i, table.x[j], table.y[j], ARMS_LENGTH, budget)
        if battle.stop_count > 0:
            stop = battle.stops[battle.stop_count - 1]
            _offer(battle, Aim.ADVANCE, j, stop.length, stop.x, stop.y)
    x, y = refuge(battle, i, table.x[j], table.y[j], move, NOBODY)
    _offer(battle, Aim.GO, NOBODY, move, x, y)
    for n in range(_BEARINGS):
        angle = 2 * math.pi * n / _BEARINGS
        x, y = lob(battle, table.x[i], table.y[i], math.cos(angle), math.sin(angle), move)
        _offer(battle, Aim.GO, NOBODY, move, x, y)
    list_places(battle, i, j)
    for n in range(battle.place_count):
        place = battle.places[n]
        _offer(battle, Aim.GO, NOBODY, place.length, place.x, place.y)


@routine
def _offer(battle: Battle, aim: Aim, whom: int, inches: float, x: float, y: float) -> None:
    for k in range(battle.option_count):
        other = battle.options[k]
        same = other.aim == aim and other.whom == whom
        if same and length(other.x - x, other.y - y) < _ALIKE:
            return
    if battle.option_count < MOST_OPTIONS:
        give(battle.options[battle.option_count], aim, whom, inches, x, y)
        battle.option_count += 1
