"""What skilled play does short of attacking: where it stands, its traps, and its potions."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.gear import may_disarm, site_trap
from analyzer.games.blades.battle.rules.ground import HIDDEN, stride, view, weapon_range
from analyzer.games.blades.battle.rules.referee import Model, has, is_helpless, stat
from analyzer.games.blades.battle.rules.wounds import share_lost
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.data.vocabulary import NOBODY, Stat
from analyzer.games.blades.tactics.plans import hangs_back, is_ranged, lies_in_wait, may_roam, offer
from analyzer.games.blades.tactics.state import Aim
from analyzer.games.blades.tactics.worth import style_of, worth_of
from analyzer.table.geometry import gap_to, heading, length

CLOSEST = 1.0  # it stops this short of an enemy that it is not charging
_WORTH_A_MOVE = 1.5  # cm
_NEAR_ENOUGH = 3.0  # to a leader's post
_OUTSHOT = 0.2  # the share of the enemy by which it has more shooters
_MOPPING_UP = 2.0  # times the enemy's worth
_NEAR = 30.0  # the cm within which it makes ready for the enemy
_MIGHT, _READY = 0.06, 0.02  # a point in one melee, and a potion in the mouth


@routine
def take_stock(battle: Battle) -> None:
    for s in range(2):
        side = battle.sides[s]
        outlook = side.outlook
        outlook.x = outlook.y = outlook.worth = outlook.led = outlook.fire = 0.0
        outlook.troops, outlook.locked = 0, False
        for i in range(side.first, side.last):
            me = battle.models[i]
            if me.life == Life.FIGHTING:
                outlook.x += battle.table.x[i] / side.alive
                outlook.y += battle.table.y[i] / side.alive
                outlook.worth += me.points
                outlook.fire += me.points * is_ranged(me)
                outlook.locked |= me.foes > 0
                outlook.troops += not has(me, Stat.LEADS)
                outlook.led += me.points * (not has(me, Stat.LEADS))
        outlook.led /= max(side.alive - outlook.troops, 1)
    s = battle.acting
    ours, theirs = battle.sides[s].outlook, battle.sides[1 - s].outlook
    ahead = share_lost(battle, 1 - s) - share_lost(battle, s) > battle.setting.draw_margin
    ours.urgent = battle.quiet > 2 * style_of(battle).patience * (2 if ahead else 1)
    outshot = theirs.fire - ours.fire > _OUTSHOT * theirs.worth
    ours.wary = not (ours.urgent or outshot or ours.worth > _MOPPING_UP * theirs.worth)


@routine
def weigh_position(battle: Battle, i: int) -> None:
    me, plan, style = battle.models[i], battle.plan, style_of(battle)
    side, j = battle.sides[me.side], plan.nearest
    foe, outlook = battle.models[j], side.outlook
    if not may_roam(me):
        return
    busy = foe.foes > 0 or is_helpless(foe)
    safe, leads = style.standoff * stride(battle.referee, foe), hangs_back(battle, me)
    frail = is_ranged(me) or (leads and stat(me, Stat.MELEE) < stat(foe, Stat.MELEE))
    if frail and plan.nearest_gap < safe and not busy and not outlook.urgent:
        escape = style.kite * worth_of(battle, me)
        offer(battle, escape, Aim.WITHDRAW, j, 1, 0, safe + _WORTH_A_MOVE)
    if leads and not outlook.urgent:
        x, y = post_of(battle, i)
        way = length(x - battle.table.x[i], y - battle.table.y[i]) - _NEAR_ENOUGH
        if not frail or gap_to(battle.table, j, x, y) > safe + me.radius or busy:
            _offer_moves(battle, me, way, outlook.worth / 2, Aim.REGROUP, 0.0)
        return
    if outlook.wary and not busy and lies_in_wait(battle, i):
        return
    stop = safe if outlook.wary and not busy else CLOSEST
    if is_ranged(me):
        reach = weapon_range(battle.referee, me)
        reach = max(reach, battle.referee.spell_ranges[1] * has(me, Stat.CASTS))
        if me.attacked and not outlook.urgent:
            stop = max(safe + 2 * _WORTH_A_MOVE, reach + stride(battle.referee, me) - 0.5)
        elif view(battle, i, j) != HIDDEN:
            stop = max(stop, reach - 0.1)
    way = plan.nearest_gap - stop
    if not (outlook.locked or outlook.urgent):
        way = min(way, _leash(battle, i))
    _offer_moves(battle, me, way, me.points, Aim.ADVANCE, plan.nearest_gap - way)


@inlined
def _leash(battle: Battle, i: int) -> float:
    """How far it may go on before it is too far ahead of its friends."""
    side = battle.sides[battle.acting]
    ours, theirs = side.outlook, battle.sides[1 - battle.acting].outlook
    dx, dy, _ = heading(theirs.x - ours.x, theirs.y - ours.y)
    lead = (battle.table.x[i] - ours.x) * dx + (battle.table.y[i] - ours.y) * dy
    return style_of(battle).ahead + 3 * battle.referee.lengths[1] / side.alive - lead


@routine
def _offer_moves(
    battle: Battle, me: Model, way: float, worth: float, aim: Aim, stop: float
) -> None:
    speed, pace = stride(battle.referee, me), style_of(battle).pace / battle.referee.lengths[1]
    moves = min(math.ceil((way - _WORTH_A_MOVE) / speed), battle.plan.actions)
    for n in range(1, moves + 1):
        offer(battle, pace * worth * min(way, n * speed), aim, battle.plan.nearest, n, 0, stop)


@routine
def post_of(battle: Battle, i: int) -> tuple[float, float]:
    """Behind the middle of a leader's friends. An Evil one keeps too far back to kill them."""
    me, table = battle.models[i], battle.table
    side, theirs = battle.sides[me.side], battle.sides[1 - me.side].outlook
    x = y = 0.0
    for k in range(side.first, side.last):
        if k != i and battle.models[k].life == Life.FIGHTING:
            x, y = x + table.x[k] / (side.alive - 1), y + table.y[k] / (side.alive - 1)
    dx, dy, distance = heading(theirs.x - x, theirs.y - y)
    back = style_of(battle).behind + battle.referee.wrath_range * has(me, Stat.EVIL)
    back -= min(max(distance - _NEAR, 0.0) / 2, battle.referee.lengths[1])  # they will march on
    return x - dx * back, y - dy * back


@routine
def weigh_gear(battle: Battle, i: int) -> None:
    me, plan, style = battle.models[i], battle.plan, style_of(battle)
    if plan.nearest_gap > _NEAR:
        return
    foe = battle.models[plan.nearest]
    if me.mouth == NOBODY and has(me, Stat.MIGHT):
        value = _MIGHT * stat(me, Stat.MIGHT) * me.points
        offer(battle, value, Aim.SIP, Stat.MIGHT.value, 0, 1, 0.0)
    elif me.mouth == NOBODY and me.foes == 0 and not (has(me, Stat.LEADS) or has(me, Stat.CASTS)):
        if has(me, Stat.BREATH):
            offer(battle, 2 * _READY * me.points, Aim.SIP, Stat.BREATH.value, 0, 1, 0.0)
        elif has(me, Stat.VENOM) and stat(me, Stat.MELEE) >= stat(foe, Stat.MELEE):
            offer(battle, _READY * me.points, Aim.SIP, Stat.VENOM.value, 0, 1, 0.0)
    if not has(me, Stat.TRAPS) or me.foes > 0:
        return
    for k in range(battle.hazard_count):
        if battle.hazards[k].side != me.side and may_disarm(battle, i, k):
            offer(battle, style.trap * me.points, Aim.DISARM, k, 0, 1, 0.0)
    if foe.foes == 0 and plan.nearest_gap < 2 * stride(battle.referee, foe):
        if not lies_in_wait(battle, i) and site_trap(battle, i, plan.nearest):
            offer(battle, style.trap * me.points, Aim.SET_TRAP, plan.nearest, 0, 1, 0.0)
