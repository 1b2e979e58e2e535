"""Skilled play's options for moves that end in no attack. Values are in points, lengths in cm."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.lengths import move_length, weapon_range
from analyzer.games.blades.battle.rules.model import Model, has, is_helpless, stat
from analyzer.games.blades.battle.rules.rule_tables import RuleTables
from analyzer.games.blades.battle.rules.sight import HIDDEN, visibility
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.battle.tactics_state import Goal
from analyzer.games.blades.data.vocabulary import MEDIUM, Stat
from analyzer.games.blades.tactics.plans import (
    guards_a_trap,
    is_ranged,
    leads_troops,
    moves_freely,
    offer,
)
from analyzer.games.blades.tactics.routes import RANGE_MARGIN
from analyzer.games.blades.tactics.worth import style_of, worth_of
from analyzer.table.geometry import gap_to, heading, length, toward

READY_RANGE = 30.0  # a model makes ready for an enemy that is within this
_CLOSEST = 1.0  # a model stops this short of an enemy that it is not charging
_WORTH_A_MOVE = 1.5  # the shortest distance that is worth an action
_AWAY = 0.5  # the cosine of the widest angle at which a move still leads away from a model
_NEAR_ENOUGH = 3.0  # a leader that is within this of its spot stays put


@routine
def weigh_position(battle: Battle, i: int) -> None:
    """Offer model i's moves that end in no attack, judged by its nearest enemy.

    It may step out of that enemy's reach, go to a leader's spot, or advance.
    """
    me, plan, style = battle.models[i], battle.plan, style_of(battle)
    if not moves_freely(me):
        return
    summary = battle.sides[me.side].summary
    j = plan.nearest
    foe = battle.models[j]
    foe_is_free = foe.contacts == 0 and not is_helpless(foe)
    safe_gap = style.waiting_distance * move_length(battle.rule_tables, foe)
    leads = leads_troops(battle, me)
    is_weaker = stat(me, Stat.MELEE) < stat(foe, Stat.MELEE)
    avoids_melee = plan.prefers_range or (leads and is_weaker)
    if avoids_melee and plan.nearest_gap < safe_gap and foe_is_free and not summary.must_attack:
        value = style.keep_away * worth_of(battle, me)
        offer(battle, value, Goal.WITHDRAW, j, 1, 0, safe_gap + _WORTH_A_MOVE)
    if leads and not summary.must_attack:
        x, y = leader_spot(battle, i)
        distance = length(x - battle.table.x[i], y - battle.table.y[i]) - _NEAR_ENOUGH
        may_be_charged = avoids_melee and foe_is_free
        if not may_be_charged or gap_to(battle.table, j, x, y) > safe_gap + me.radius:
            _offer_moves(battle, me, distance, summary.points / 2, Goal.REGROUP, 0.0)
    else:
        _weigh_advance(battle, i, foe_is_free, safe_gap)


@inlined
def _weigh_advance(battle: Battle, i: int, foe_is_free: bool, safe_gap: float) -> None:
    """Offer moving model i toward its nearest enemy.

    That enemy could charge it within `safe_gap`, if it is free: on its feet, and in no melee.
    """
    me, plan = battle.models[i], battle.plan
    summary = battle.sides[me.side].summary
    waits = summary.can_wait and foe_is_free
    if waits and guards_a_trap(battle, i):
        return
    if foe_is_free and not summary.must_attack and _has_backed_off(battle, i):
        return
    stop = safe_gap if waits else _CLOSEST
    if plan.prefers_range:
        one_range = _usual_range(battle.rule_tables, me)
        if me.attacked and not summary.must_attack:  # it stays one move out of range
            one_move_out = one_range + move_length(battle.rule_tables, me) - 0.5
            stop = max(safe_gap + 2 * _WORTH_A_MOVE, one_move_out)
        elif visibility(battle, i, plan.nearest) != HIDDEN:
            stop = max(stop, one_range - RANGE_MARGIN)
        if foe_is_free and not summary.must_attack:  # no nearer than it would step back to
            stop = max(stop, safe_gap + _WORTH_A_MOVE)
    distance = plan.nearest_gap - stop
    if not (summary.in_melee or summary.must_attack):
        distance = min(distance, _advance_limit(battle, i))
    _offer_moves(battle, me, distance, me.points, Goal.ADVANCE, plan.nearest_gap - distance)


@inlined
def _has_backed_off(battle: Battle, i: int) -> bool:
    """Whether model i has just left its nearest enemy's reach, and would have to leave it again.

    Keeping away from a shooter gains nothing, and one that prefers range has its own distance.
    """
    me, plan = battle.models[i], battle.plan
    if plan.prefers_range or is_ranged(battle.models[plan.nearest]):
        return False
    step = length(me.step_x, me.step_y)
    dx, dy, _ = toward(battle.table, plan.nearest, i)
    return plan.nearest_gap < step + _CLOSEST and dx * me.step_x + dy * me.step_y > _AWAY * step


@inlined
def _usual_range(rules: RuleTables, me: Model) -> float:
    """The range of the model's weapon, or of its spell of power 2 if that is longer."""
    if has(me, Stat.CASTS):
        return max(weapon_range(rules, me), rules.spell_ranges[1])
    return weapon_range(rules, me)


@inlined
def _advance_limit(battle: Battle, i: int) -> float:
    """How far model i may go on before it is too far ahead of the middle of its side."""
    side = battle.sides[battle.acting]
    ours, theirs = side.summary, battle.sides[1 - battle.acting].summary
    dx, dy, _ = heading(theirs.x - ours.x, theirs.y - ours.y)
    ahead = (battle.table.x[i] - ours.x) * dx + (battle.table.y[i] - ours.y) * dy
    # Three moves of its own would pull the middle of its side forward by this much.
    own_pull = 3 * battle.rule_tables.lengths[MEDIUM] / side.alive
    return style_of(battle).most_ahead + own_pull - ahead


@routine
def _offer_moves(
    battle: Battle, me: Model, distance: float, points: float, goal: Goal, stop: float
) -> None:
    """Offer each number of moves along a distance. Each cm is worth a share of `points`."""
    speed = move_length(battle.rule_tables, me)
    share_per_cm = style_of(battle).advance / battle.rule_tables.lengths[MEDIUM]
    most_moves = min(math.ceil((distance - _WORTH_A_MOVE) / speed), battle.plan.actions)
    for moves in range(1, most_moves + 1):
        value = share_per_cm * points * min(distance, moves * speed)
        offer(battle, value, goal, battle.plan.nearest, moves, 0, stop)


@routine
def leader_spot(battle: Battle, i: int) -> tuple[float, float]:
    """Where leader i wants to be: behind the middle of its friends, as the enemy sees them."""
    me, table = battle.models[i], battle.table
    side = battle.sides[me.side]
    x = y = 0.0
    for k in range(side.first, side.last):
        if k != i and battle.models[k].life == Life.FIGHTING:
            x += table.x[k] / (side.alive - 1)
            y += table.y[k] / (side.alive - 1)
    theirs = battle.sides[1 - me.side].summary
    dx, dy, distance = heading(theirs.x - x, theirs.y - y)
    back = style_of(battle).leader_behind
    if has(me, Stat.EVIL):  # too far back to kill those that fail a test
        back += battle.rule_tables.wrath_range
    # While the enemy is far off, its friends are about to move on.
    back -= min(max(distance - READY_RANGE, 0.0) / 2, battle.rule_tables.lengths[MEDIUM])
    return x - dx * back, y - dy * back
