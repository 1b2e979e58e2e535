"""`stand` attacks the nearest enemy that it can. `charge` also goes straight at the nearest."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.movement import contact_with
from analyzer.games.custom.battle.rules.orders import charge_route, may_take
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.state import MELEE, RANGED, Battle, is_out
from analyzer.games.custom.tactics.gaits import distance_of
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import FAR, TOUCH, gap


@routine
def plan_simply(battle: Battle, i: int) -> None:
    me, order, rules = battle.position.units[i], battle.order, battle.rules
    order.action = order.target = order.goal = NOBODY
    is_standing = battle.seats[me.side].tactics == Tactics.STAND
    j = _nearest_enemy(battle, i)
    if j == NOBODY:
        return
    for a in range(rules.action_count if gap(battle.table, i, j) <= me.reach else 0):
        action = rules.actions[a]
        is_still = action.move < 0 or (is_standing and action.attack != 0 and not action.is_charge)
        if is_still and may_take(battle, i, a, me.actions_left):
            is_open = usable_kinds(battle, i, j, action.attack) != 0
            order.target = j if is_open else nearest_target(battle, i, action.attack)
            if order.target != NOBODY:
                order.action, order.stop = a, FAR
                return
    if not is_standing and (me.engaged == 0 or rules.step_back > 0):
        _approach(battle, i, j)


@inlined
def _nearest_enemy(battle: Battle, i: int) -> int:
    enemies = battle.position.sides[1 - battle.position.units[i].side]
    nearest, least = NOBODY, FAR / 2
    for j in range(enemies.first, enemies.last):
        distance = gap(battle.table, i, j) + FAR * is_out(battle.position.units[j])
        nearest += (j - nearest) * (distance < least)  # a branch would often be guessed wrong
        least = min(least, distance)
    return nearest


@routine
def nearest_target(battle: Battle, i: int, kinds: int) -> int:
    """That it can attack with these kinds of weapon."""
    enemies = battle.position.sides[1 - battle.position.units[i].side]
    nearest, least = NOBODY, FAR
    for j in range(enemies.first, enemies.last):
        distance = gap(battle.table, i, j)
        if distance < least and not is_out(battle.position.units[j]):
            if distance <= battle.position.units[i].reach and usable_kinds(battle, i, j, kinds):
                nearest, least = j, distance
    return nearest


@inlined
def _approach(battle: Battle, i: int, j: int) -> None:
    """A charge that may arrive; else a move that ends in a shot; else the longest move."""
    me, order, table = battle.position.units[i], battle.order, battle.table
    distance, best = gap(table, i, j), 0.0
    shot_reach, has_melee = 0.0, False
    for b in range(me.band_count):
        has_melee |= me.bands[b].kind == MELEE
        shot_reach = max(shot_reach, me.bands[b].reach * (me.bands[b].kind == RANGED))
    if battle.rules.phase_count > 1 and usable_kinds(battle, i, j, RANGED) and not has_melee:
        return
    for a in range(battle.rules.action_count):
        action = battle.rules.actions[a]
        if action.move < 0 or not may_take(battle, i, a, me.actions_left):
            continue
        move, spread = distance_of(battle, i, a)
        merit = move
        if action.is_charge:
            is_near = has_melee and distance - battle.rules.within <= move + spread / 2
            merit = 2 * FAR * (is_near and charge_route(battle, i, j, move + spread).arrived)
        elif action.attack & RANGED and distance - shot_reach <= move:
            merit = FAR * (shot_reach > 0)
        if merit > best:
            best, order.action = merit, a
    is_short = distance > shot_reach > 0 and not (has_melee and battle.rules.phase_count > 1)
    order.target, order.x, order.y = j, table.x[j], table.y[j]
    order.stop = contact_with(table, i, j) + (shot_reach - TOUCH) * is_short
