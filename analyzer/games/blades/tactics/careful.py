"""`careful`: before a move that ends in no attack, weigh spots all round. Values are in points."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.hazards import AVOID_ALL, find_route
from analyzer.games.blades.battle.rules.lengths import (
    MOST_BANDS,
    may_move,
    move_length,
    range_band,
    weapon_range,
)
from analyzer.games.blades.battle.rules.model import Model, has, is_helpless, stat
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.data.vocabulary import MEDIUM, MOST_DICE, SHORT, Stat
from analyzer.games.blades.tactics.plans import moves_freely
from analyzer.games.blades.tactics.routes import can_stand_at, contacts_at, spot_at_angle
from analyzer.games.blades.tactics.worth import (
    shot_worth,
    style_of,
    success_chance,
    threat_of,
    worth_of,
)
from analyzer.table.geometry import gap_to, length, toward
from analyzer.table.sight import wall_between

_ENOUGH_COMPANY = 3  # friends nearby; more add nothing
_WORTH_A_MOVE = 0.002  # the share of its price that a model must gain to prefer another spot
_RINGS = (1.0, 0.5, 0.0)  # how far away the spots lie, as shares of a move


@inlined
def should_move_carefully(battle: Battle, i: int) -> bool:
    """Whether the side plays `careful`, and model i is free to move where it likes."""
    me = battle.models[i]
    if style_of(battle).spots <= 0 or battle.sides[me.side].summary.must_attack:
        return False
    return me.contacts == 0 and me.actions > 0 and moves_freely(me) and may_move(me)


@routine
def route_carefully(battle: Battle, i: int, has_route: bool) -> bool:
    """Leave the way to model i's best spot in the table's route, or return False to stay.

    If `has_route` is true, the table's route is skilled play's move, and spots near its end are
    preferred.
    """
    me, table = battle.models[i], battle.table
    speed = move_length(battle.rule_tables, me)
    if has_route:
        aim_x, aim_y = table.route.x, table.route.y
    else:
        aim_x, aim_y = table.x[i], table.y[i]
    best_x, best_y = aim_x, aim_y
    best_value = _spot_worth(battle, i, aim_x, aim_y) + _WORTH_A_MOVE * me.points
    cost_per_cm = style_of(battle).progress * me.points / battle.rule_tables.lengths[MEDIUM]
    dx, dy, _ = toward(table, i, battle.plan.nearest)
    bearings = int(style_of(battle).spots) // 2
    # Each bearing is tried at a full move and at half a move. The last spot is where it stands.
    for n in range(2 * bearings + 1):
        angle = 2 * math.pi * n / bearings
        distance = speed * _RINGS[n // bearings]
        x, y = spot_at_angle(battle, i, dx, dy, angle, distance)
        value = _spot_worth(battle, i, x, y) - cost_per_cm * length(x - aim_x, y - aim_y)
        if value > best_value and _is_open(battle, i, x, y):
            best_value = value
            best_x, best_y = x, y
    if best_x == aim_x and best_y == aim_y:
        return has_route
    route = find_route(battle, i, best_x, best_y, 0.0, speed, AVOID_ALL)
    return contacts_at(battle, i, route.x, route.y) == 0


@inlined
def _is_open(battle: Battle, i: int, x: float, y: float) -> bool:
    """Whether model i can walk straight to (x, y) and stand there, touching no enemy."""
    table = battle.table
    if wall_between(table, table.x[i], table.y[i], x, y):
        return False
    return can_stand_at(battle, i, x, y, AVOID_ALL) and contacts_at(battle, i, x, y) == 0


@routine
def _spot_worth(battle: Battle, i: int, x: float, y: float) -> float:
    """What standing at (x, y) is worth to model i.

    This counts its own best attack from there, the enemy's attacks on it, the friends nearby, and
    the table's edge.
    """
    me, table, style = battle.models[i], battle.table, style_of(battle)
    enemy = battle.sides[1 - me.side]
    expected_chargers = danger = best_attack = 0.0
    for j in range(enemy.first, enemy.last):
        foe = battle.models[j]
        if foe.life != Life.FIGHTING:
            continue
        distance = gap_to(table, j, x, y) - me.radius
        strike_chance = _chance_to_strike(battle, me, distance)
        if strike_chance > 0:
            blow = threat_of(battle, me, foe, 1, foe.contacts + 1)
            best_attack = max(best_attack, strike_chance * blow)
        if foe.contacts > 0:
            continue
        shot = _plain_shot_worth(battle, foe, me, distance)
        shot_back = _plain_shot_worth(battle, me, foe, distance)
        if shot + shot_back > 0 and not wall_between(table, x, y, table.x[j], table.y[j]):
            danger += style.shot_at * shot
            best_attack = max(best_attack, shot_back)
        charge_chance = _chance_to_strike(battle, foe, distance)
        if charge_chance > 0:
            expected_chargers += charge_chance
            danger += style.charged * charge_chance * max(threat_of(battle, foe, me, 1, 1), 0.0)
    moves_to_edge = min(x, table.width - x, y, table.depth - y) / move_length(
        battle.rule_tables, me
    )
    shares = _company_share(battle, i, x, y) - style.mobbed * expected_chargers**2
    shares -= style.near_edge * max(2 - moves_to_edge, 0.0)
    return style.reach * best_attack - danger + shares * worth_of(battle, me)


@inlined
def _chance_to_strike(battle: Battle, me: Model, distance: float) -> float:
    """The chance that three dice give the model the actions to cross this distance and strike."""
    moves = math.ceil(max(distance, 0.1) / move_length(battle.rule_tables, me))
    actions = moves + 1
    if is_helpless(me):
        actions += 1
    if actions > MOST_DICE or (moves > 1 and has(me, Stat.SLOW)):
        return 0.0
    success = success_chance(stat(me, Stat.QUALITY))
    three_successes = success**3
    if actions == MOST_DICE:
        return three_successes
    two_successes = 3 * success * success * (1 - success)
    return three_successes + two_successes


@inlined
def _plain_shot_worth(battle: Battle, me: Model, foe: Model, distance: float) -> float:
    """What the model's unaimed shot at the foe is worth at this distance, or 0 if it has none."""
    if not has(me, Stat.SHOOTS):
        return 0.0
    band = range_band(distance, weapon_range(battle.rule_tables, me))
    if band >= MOST_BANDS:
        return 0.0
    return shot_worth(battle, me, foe, Act.SHOOT.value, 1, band, False)


@inlined
def _company_share(battle: Battle, i: int, x: float, y: float) -> float:
    """The share of its worth that model i gains at (x, y) from the friends near there.

    They could join its melee, lead it, or be led by it.
    """
    me, table, style = battle.models[i], battle.table, style_of(battle)
    side = battle.sides[me.side]
    near = led = 0
    for k in range(side.first, side.last):
        if k != i and battle.models[k].life == Life.FIGHTING:
            distance = gap_to(table, k, x, y) - me.radius
            if distance < battle.rule_tables.lengths[SHORT]:
                near += 1
            either_leads = has(me, Stat.LEADS) or has(battle.models[k], Stat.LEADS)
            if either_leads and distance < battle.rule_tables.leader_range:
                led += 1
    return style.company * min(near, _ENOUGH_COMPANY) + style.led * led
