"""`stand` attacks the nearest enemy that it can. `charge` also goes straight at the nearest.

Neither takes a special action or an option.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.menus import may_take
from analyzer.games.custom.battle.rules.movement import charge_route, contact_with
from analyzer.games.custom.battle.rules.targeting import usable_kinds
from analyzer.games.custom.battle.rules.units import nearest_enemy
from analyzer.games.custom.battle.state import MELEE, RANGED, Battle, action_of, is_out, menu_size
from analyzer.games.custom.tactics.turn_plans import distance_of
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import FAR, TOUCH, gap

# An action's merit is its distance, but these two kinds of action outrank any distance.
_SHOT_MERIT = FAR
_CHARGE_MERIT = 2 * FAR


@routine
def plan_simply(battle: Battle, i: int) -> None:
    """Put unit i's next action in `battle.order`."""
    unit = battle.position.units[i]
    order = battle.order
    order.action = order.target = order.goal = NOBODY
    is_standing = battle.seats[unit.side].tactics == Tactics.STAND
    j = nearest_enemy(battle, i)
    if j == NOBODY:
        return
    if gap(battle.table, i, j) <= unit.reach and _order_attack(battle, i, j, is_standing):
        return
    if not is_standing and (unit.engaged == 0 or battle.rules.step_back > 0):
        _order_approach(battle, i, j)


@inlined
def _order_attack(battle: Battle, i: int, j: int, is_standing: bool) -> bool:
    """Order unit i to attack without moving: unit j if it can, or else the nearest that it can.

    Return whether it found an attack.
    """
    order = battle.order
    for a in range(menu_size(battle.position.units[i])):
        action = action_of(battle, i, a)
        # `stand` also takes an action that moves and attacks, and moves no distance with it.
        is_still = action.attack != 0 and (
            action.move < 0 or (is_standing and not action.is_charge)
        )
        if not (is_still and may_take(battle, i, a, battle.position.units[i].actions_left)):
            continue
        if usable_kinds(battle, i, j, action.attack) != 0:
            order.target = j
        else:
            order.target = _nearest_target(battle, i, action.attack)
        if order.target != NOBODY:
            order.action = a
            order.stop = FAR
            return True
    return False


@routine
def _nearest_target(battle: Battle, i: int, kinds: int) -> int:
    """Return the nearest enemy that unit i can attack with these kinds of weapon, or `NOBODY`."""
    enemies = battle.position.sides[1 - battle.position.units[i].side]
    nearest = NOBODY
    least = FAR
    for j in range(enemies.first, enemies.last):
        distance = gap(battle.table, i, j)
        if distance < least and not is_out(battle.position.units[j]):
            if distance <= battle.position.units[i].reach and usable_kinds(battle, i, j, kinds):
                nearest, least = j, distance
    return nearest


@inlined
def _order_approach(battle: Battle, i: int, j: int) -> None:
    """Send unit i toward unit j.

    It takes a charge that may arrive, or else a move that ends in a shot, or else its longest move.
    """
    unit = battle.position.units[i]
    order, table, rules = battle.order, battle.table, battle.rules
    distance = gap(table, i, j)
    shot_reach = 0.0
    has_melee = False
    for b in range(unit.band_count):
        if unit.bands[b].kind == MELEE:
            has_melee = True
        else:
            shot_reach = max(shot_reach, unit.bands[b].reach)
    has_phases = rules.phase_count > 1
    if has_phases and usable_kinds(battle, i, j, RANGED) and not has_melee:
        return  # it will shoot from here in another phase
    best_merit = 0.0
    for a in range(menu_size(unit)):
        action = action_of(battle, i, a)
        if action.move < 0 or not may_take(battle, i, a, unit.actions_left):
            continue
        move, spread = distance_of(battle, i, a)
        merit = 0.0
        if action.is_charge:
            is_near = has_melee and distance - rules.engagement_range <= move + spread / 2
            if is_near and charge_route(battle, i, j, move + spread).arrived:
                merit = _CHARGE_MERIT
        elif action.attack & RANGED and distance - shot_reach <= move:
            if shot_reach > 0:
                merit = _SHOT_MERIT
        else:
            merit = move
        if merit > best_merit:
            best_merit = merit
            order.action = a
    order.target = j
    order.x, order.y = table.x[j], table.y[j]
    order.stop = contact_with(table, i, j)
    stops_to_shoot = distance > shot_reach > 0 and not (has_melee and has_phases)
    if stops_to_shoot:
        order.stop += shot_reach - TOUCH
