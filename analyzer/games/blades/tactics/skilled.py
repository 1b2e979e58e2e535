"""Skilled play: weigh each option for the actions that are left, and begin on the best."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.hazards import AVOID_ALL, find_route
from analyzer.games.blades.battle.rules.lengths import move_length
from analyzer.games.blades.battle.rules.model import stat
from analyzer.games.blades.battle.rules.orders import set_order
from analyzer.games.blades.battle.rules.quality import bonus_from_leader, leader_of
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.battle.tactics_state import Goal, Option
from analyzer.games.blades.data.vocabulary import MOST_DICE, Stat
from analyzer.games.blades.tactics.careful import route_carefully, should_move_carefully
from analyzer.games.blades.tactics.gear import weigh_gear
from analyzer.games.blades.tactics.healing import weigh_help
from analyzer.games.blades.tactics.melee import weigh_charges, weigh_melee
from analyzer.games.blades.tactics.plans import begin_plan, moves_freely, prefers_range
from analyzer.games.blades.tactics.positions import leader_spot, weigh_position
from analyzer.games.blades.tactics.ranged import weigh_fire
from analyzer.games.blades.tactics.routes import (
    cut_to_one_move,
    order_move,
    retraces_steps,
    route_away,
    route_charge,
    route_toward,
    seek_cover,
)
from analyzer.games.blades.tactics.worth import success_chance
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, kept_on_table

_SAFE_CHANCE = 0.5  # below this chance a die, a trap is set on two dice, which cannot backfire


@routine
def weigh_options(battle: Battle, i: int, actions: int) -> None:
    """Fill in `battle.plan` for model i, which is on its feet and has up to so many actions."""
    me = battle.models[i]
    begin_plan(battle, i, actions)
    battle.plan.prefers_range = prefers_range(battle, me, battle.models[battle.plan.nearest])
    if me.contacts > 0:
        weigh_melee(battle, i)
    else:
        weigh_position(battle, i)
        weigh_fire(battle, i)
        if moves_freely(me):
            weigh_charges(battle, i)
    weigh_gear(battle, i)
    weigh_help(battle, i)


@routine
def choose(battle: Battle, i: int) -> bool:
    """Fill in the first order of model i's best option, or return False to end the activation."""
    me = battle.models[i]
    if me.mouth == Stat.MIGHT:
        set_order(battle, Act.SWALLOW, 0, i)
        return True
    option = _best_option(battle, i)
    if option.goal == Goal.HOLD:
        has_route = False
        is_last_move = True
    elif option.moves > 0:
        has_route = _route_next_move(battle, i, option)
        only_moves = option.actions == 0 and option.goal != Goal.CHARGE
        is_last_move = only_moves and (option.moves == 1 or me.actions == 1)
    else:
        _order_action(battle, i, option)
        return True
    if is_last_move and should_move_carefully(battle, i):
        has_route = route_carefully(battle, i, has_route)
    if not has_route:
        return False
    return order_move(battle, i)


@inlined
def _order_action(battle: Battle, i: int, option: Option) -> None:
    """Fill in the order for an option that needs no move first."""
    me = battle.models[i]
    goal, target = option.goal, option.target
    if goal == Goal.STRIKE:
        set_order(battle, Act.STRIKE, option.actions, target)
    elif goal == Goal.SHOOT:
        set_order(battle, Act.SHOOT, option.actions, target)
    elif goal == Goal.CAST:
        set_order(battle, Act.CAST, option.actions, target)
    elif goal == Goal.TRANSFIX:
        set_order(battle, Act.TRANSFIX, option.actions, target)
    elif goal == Goal.BREATHE and me.mouth != NOBODY:
        set_order(battle, Act.BREATHE, 1, target)
    elif goal == Goal.BREATHE:
        set_order(battle, Act.SIP, 1, Stat.BREATH.value)
    elif goal == Goal.SIP:
        set_order(battle, Act.SIP, 1, target)
    elif goal == Goal.SMASH and option.actions == 0:  # poison that is in the mouth is spat
        set_order(battle, Act.SWALLOW, 0, target)
    elif goal == Goal.SMASH:
        set_order(battle, Act.SMASH, option.actions, target)
    elif goal == Goal.HEAL:
        set_order(battle, Act.HEAL, option.actions, target)
    elif goal == Goal.RAISE:
        set_order(battle, Act.RAISE, option.actions, target)
    elif goal == Goal.DISARM:
        set_order(battle, Act.DISARM, 1, target)
    else:
        set_order(battle, Act.SET_TRAP, 1, target)
        needed = stat(me, Stat.QUALITY) - bonus_from_leader(battle, leader_of(battle, i))
        battle.order.dice = MOST_DICE
        if success_chance(needed) < _SAFE_CHANCE:
            battle.order.dice = MOST_DICE - 1


@inlined
def _best_option(battle: Battle, i: int) -> Option:
    """Model i's option that takes no action, if it has one, or else the best for its actions.

    A charge is first weighed on an estimate of its length. If it wins, its route is found; and if
    that takes more moves, all is weighed again with the true length.
    """
    me, plan = battle.models[i], battle.plan
    tried_a_charge = False
    while True:
        weigh_options(battle, i, me.actions)
        option = plan.options[0]
        if option.goal == Goal.HOLD:
            option = plan.options[me.actions]
        if option.goal != Goal.CHARGE:
            break
        tried_a_charge = True
        j = option.target
        distance = route_charge(battle, i, j, option.value, option.moves)
        if distance <= option.moves * move_length(battle.rule_tables, me):
            break
        if plan.charge_lengths[j] == 0:
            plan.charge_lengths[j] = distance
        else:  # a charge that is too long a second time is ruled out, so that the loop ends
            plan.charge_lengths[j] = FAR
    if tried_a_charge:
        enemy = battle.sides[1 - me.side]
        for j in range(enemy.first, enemy.last):
            plan.charge_lengths[j] = 0.0
    return option


@inlined
def _route_next_move(battle: Battle, i: int, option: Option) -> bool:
    """Leave the option's first move in the table's route. Returns False if there is none."""
    me, table = battle.models[i], battle.table
    goal, j = option.goal, option.target
    if goal == Goal.CHARGE:  # `_best_option` has found the whole route
        return cut_to_one_move(battle, i, j)
    if goal == Goal.WITHDRAW:
        return route_away(battle, i, j, option.stop)
    if goal == Goal.REGROUP:
        x, y = leader_spot(battle, i)
        x, y = kept_on_table(table, x, y, me.radius)
        find_route(battle, i, x, y, 1.0, move_length(battle.rule_tables, me), AVOID_ALL)
        return not retraces_steps(battle, i, x, y)
    route_toward(battle, i, j, option.stop, AVOID_ALL)
    enemy_shoots = battle.sides[1 - me.side].summary.ranged_points > 0
    if goal == Goal.ADVANCE and option.moves == 1 and enemy_shoots:
        seek_cover(battle, i, j)
    return goal != Goal.ADVANCE or not retraces_steps(battle, i, table.x[j], table.y[j])
