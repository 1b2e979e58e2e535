"""Skilled play: weigh each option for the actions that are left, and begin on the best."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.ground import command, leader_of, stride
from analyzer.games.blades.battle.rules.hazards import SHUN_ALL, plot
from analyzer.games.blades.battle.rules.orders import give
from analyzer.games.blades.battle.rules.referee import stat
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.data.vocabulary import MOST_DICE, NOBODY, Stat
from analyzer.games.blades.tactics.melee import weigh_charges, weigh_melee
from analyzer.games.blades.tactics.plans import begin_plan, may_roam
from analyzer.games.blades.tactics.positions import post_of, weigh_gear, weigh_position
from analyzer.games.blades.tactics.ranged import weigh_fire
from analyzer.games.blades.tactics.routes import (
    cut_to_one_move,
    order_move,
    route_away,
    route_charge,
    route_toward,
    seek_cover,
)
from analyzer.games.blades.tactics.state import Aim, Option
from analyzer.games.blades.tactics.worth import success_chance
from analyzer.table.geometry import FAR, kept_on_table

_SURE_HANDS = 0.5  # with less chance on a die, it sets a trap on two, which cannot backfire


@routine
def weigh(battle: Battle, i: int, actions: int) -> None:
    """Fill in the plan, for a model that is on its feet."""
    me = battle.models[i]
    begin_plan(battle, i, actions)
    if me.foes > 0:
        weigh_melee(battle, i)
    else:
        weigh_position(battle, i)
        weigh_fire(battle, i)
        if may_roam(me):
            weigh_charges(battle, i)
    weigh_gear(battle, i)


@routine
def choose(battle: Battle, i: int) -> bool:
    """Give an order, or return False to end the activation."""
    me = battle.models[i]
    if me.mouth == Stat.MIGHT:
        give(battle, Act.SWALLOW, 0, i)
        return True
    option = _best_option(battle, i)
    aim, j = option.aim, option.target
    if aim == Aim.HOLD:
        return False
    if option.moves > 0:
        return _plot_move(battle, i, option) and order_move(battle, i)
    if aim == Aim.STRIKE:
        give(battle, Act.STRIKE, option.actions, j)
    elif aim == Aim.SHOOT:
        give(battle, Act.SHOOT, option.actions, j)
    elif aim == Aim.CAST or aim == Aim.TRANSFIX:
        give(battle, Act.CAST if aim == Aim.CAST else Act.TRANSFIX, option.actions, j)
    elif aim == Aim.BREATHE and me.mouth != NOBODY:
        give(battle, Act.BREATHE, 1, j)
    elif aim == Aim.BREATHE or aim == Aim.SIP:
        give(battle, Act.SIP, 1, j if aim == Aim.SIP else Stat.BREATH.value)
    elif aim == Aim.SMASH:
        give(battle, Act.SMASH if option.actions else Act.SWALLOW, option.actions, j)
    elif aim == Aim.DISARM:
        give(battle, Act.DISARM, 1, j)
    else:
        give(battle, Act.SET_TRAP, 1, j)
        needed = stat(me, Stat.QUALITY) - command(battle, leader_of(battle, i))
        battle.order.dice = MOST_DICE - (success_chance(needed) < _SURE_HANDS)
    return True


@inlined
def _best_option(battle: Battle, i: int) -> Option:
    """A charge is walked out before it is made, and weighed again if the way is longer."""
    me, plan = battle.models[i], battle.plan
    enemy, walked = battle.sides[1 - me.side], False
    while True:
        weigh(battle, i, me.actions)
        option = plan.options[0 if plan.options[0].aim != Aim.HOLD else me.actions]
        if option.aim != Aim.CHARGE:
            break
        j, walked = option.target, True
        way = route_charge(battle, i, j, option.value, option.moves)
        if way <= option.moves * stride(battle.referee, me):
            break
        plan.ways[j] = way if plan.ways[j] == 0 else FAR
    for j in range(enemy.first, enemy.last if walked else 0):
        plan.ways[j] = 0.0
    return option


@inlined
def _plot_move(battle: Battle, i: int, option: Option) -> bool:
    me, aim, j = battle.models[i], option.aim, option.target
    if aim == Aim.CHARGE:
        cut_to_one_move(battle, i)
        return True
    if aim == Aim.WITHDRAW:
        return route_away(battle, i, j, option.stop)
    if aim == Aim.REGROUP:
        x, y = post_of(battle, i)
        x, y = kept_on_table(battle.table, x, y, me.radius)
        plot(battle, i, x, y, 1.0, stride(battle.referee, me), SHUN_ALL)
        return True
    route_toward(battle, i, j, option.stop, SHUN_ALL)
    if aim == Aim.ADVANCE and option.moves == 1 and battle.sides[1 - me.side].outlook.fire > 0:
        seek_cover(battle, i, j)
    return True
