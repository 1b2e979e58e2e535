"""The orders that `lookahead` tries: the skilled one, and many that `skilled` never weighs."""

import math

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.rules.estimates import best_gun
from analyzer.games.chain_reaction.battle.rules.ground import end_of_line, sees
from analyzer.games.chain_reaction.battle.rules.melee import can_be_charged
from analyzer.games.chain_reaction.battle.rules.orders import ADVANCE_GAP
from analyzer.games.chain_reaction.battle.rules.routes import plan_route, spot_away_from
from analyzer.games.chain_reaction.battle.rules.targeting import is_blocked_by_friend, is_target
from analyzer.games.chain_reaction.battle.state import Battle, Life, OrderKind, set_order
from analyzer.games.chain_reaction.tactics.places import (
    list_places,
    longest_charge,
    route_into_contact,
)
from analyzer.games.chain_reaction.tactics.skilled import plan_skilled
from analyzer.games.chain_reaction.tactics.throws import plan_throw
from analyzer.games.chain_reaction.tactics.worth import best_shot, nearest_foe
from analyzer.skirmish.lookahead import MOST_OPTIONS
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, length

_MOST_TARGETS = 3  # foes to try shooting at, and foes to try charging
_BEARINGS = 6  # directions to try a full move in
_SAME_PLACE = 1.2  # places within so many inches of each other count as one


@routine
def list_options(battle: Battle, i: int) -> None:
    """Fill in `battle.options`, the skilled order first."""
    plan_skilled(battle, i)
    battle.options[0] = battle.order
    battle.option_count = 1
    _offer_attacks(battle, i)
    _offer_contacts(battle, i)
    _offer_moves(battle, i)


@routine
def _offer_attacks(battle: Battle, i: int) -> None:
    """Offer what figure i can do without moving: attack, throw, wait, or shoot other foes."""
    me = battle.figures[i]
    x, y = battle.table.x[i], battle.table.y[i]
    _offer(battle, OrderKind.GO, NOBODY, 0.0, x, y)
    if plan_throw(battle, i, True) > 0:
        _offer(battle, OrderKind.THROW, NOBODY, 0.0, x, y)
    _, _, usual_target = best_shot(battle, i)
    most_options = battle.option_count + _MOST_TARGETS
    if usual_target != NOBODY:
        _offer(battle, OrderKind.WAIT, NOBODY, 0.0, x, y)
    if me.out_of_ammo:
        return
    enemy = battle.sides[1 - me.side]
    for j in range(enemy.first, enemy.last):
        if battle.option_count >= most_options:
            break
        if j != usual_target and is_target(battle.figures[j]) and sees(battle, i, j):
            shot, _ = best_gun(battle, i, j, 0.0)
            if shot > 0 and not is_blocked_by_friend(battle, i, j):
                _offer(battle, OrderKind.SHOOT, j, 0.0, x, y)


@routine
def _offer_contacts(battle: Battle, i: int) -> None:
    """Offer charges by figure i on a few foes, and a move to check each casualty."""
    me, rules = battle.figures[i], battle.rule_tables
    charges = 0
    for j in range(battle.table.base_count):
        other = battle.figures[j]
        if other.side != me.side and charges < _MOST_TARGETS and can_be_charged(battle, j):
            inches, x, y = route_into_contact(battle, i, j, longest_charge(battle, i))
            if inches < FAR:
                _offer(battle, OrderKind.CHARGE, j, inches, x, y)
                charges += 1
        elif other.side == me.side and other.life == Life.OUT and not other.beyond_help:
            inches, x, y = route_into_contact(battle, i, j, float(rules.move))
            if inches < FAR:
                _offer(battle, OrderKind.TEND, j, inches, x, y)


@routine
def _offer_moves(battle: Battle, i: int) -> None:
    """Offer moves toward the nearest foe and away from it, all round, and into cover."""
    table = battle.table
    full_move = float(battle.rule_tables.move)
    mean_run = float(battle.figures[i].rep + battle.rule_tables.fast_base)
    j, _ = nearest_foe(battle, i)
    for budget in (full_move / 2, full_move, (full_move + mean_run) / 2, mean_run):
        plan_route(battle, i, table.x[j], table.y[j], ADVANCE_GAP, budget)
        if battle.stop_count > 0:
            stop = battle.stops[battle.stop_count - 1]
            _offer(battle, OrderKind.ADVANCE, j, stop.length, stop.x, stop.y)
    x, y = spot_away_from(battle, i, table.x[j], table.y[j], full_move, NOBODY)
    _offer(battle, OrderKind.GO, NOBODY, full_move, x, y)
    for n in range(_BEARINGS):
        angle = 2 * math.pi * n / _BEARINGS
        x, y = end_of_line(
            battle, table.x[i], table.y[i], math.cos(angle), math.sin(angle), full_move
        )
        _offer(battle, OrderKind.GO, NOBODY, full_move, x, y)
    list_places(battle, i, j)
    for n in range(battle.place_count):
        place = battle.places[n]
        _offer(battle, OrderKind.GO, NOBODY, place.length, place.x, place.y)


@routine
def _offer(battle: Battle, kind: OrderKind, whom: int, inches: float, x: float, y: float) -> None:
    """Add an option, unless the list is full or has one much like it."""
    for k in range(battle.option_count):
        other = battle.options[k]
        same = other.kind == kind and other.whom == whom
        if same and length(other.x - x, other.y - y) < _SAME_PLACE:
            return
    if battle.option_count < MOST_OPTIONS:
        set_order(battle.options[battle.option_count], kind, whom, inches, x, y)
        battle.option_count += 1
