"""One model's roll to activate, and the orders that it then takes."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import count_stat_use
from analyzer.games.blades.battle.log import What, log_event
from analyzer.games.blades.battle.rules.contact import is_near, touching
from analyzer.games.blades.battle.rules.hazards import AVOID_ALL
from analyzer.games.blades.battle.rules.lengths import move_length
from analyzer.games.blades.battle.rules.model import has, is_helpless
from analyzer.games.blades.battle.rules.morale import resolve_pending
from analyzer.games.blades.battle.rules.orders import ACTIONS_TO_BREAK_FREE, carry_out, set_order
from analyzer.games.blades.battle.rules.rolls import is_turnover
from analyzer.games.blades.battle.rules.swarms import (
    SWARM_SPACING,
    head_of,
    is_fighting_mate,
    mate_to_follow,
)
from analyzer.games.blades.battle.rules.upkeep import grant_actions, roll_to_activate, seed_dice
from analyzer.games.blades.battle.rules.wounds import is_fighting
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.blades.tactics import simple, skilled
from analyzer.games.blades.tactics.activation_dice import next_to_act
from analyzer.games.blades.tactics.plans import moves_freely
from analyzer.games.blades.tactics.routes import order_move, retraces_steps, route_beside
from analyzer.skirmish.accounts import count_activation
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import gap


@inlined
def has_a_choice(battle: Battle) -> bool:
    """Whether the acting side is about to choose a model to activate, or an order.

    A model that has to get up, or to follow its swarm, has no choice.
    """
    if battle.actor == NOBODY:
        return True
    me = battle.models[battle.actor]
    is_able = me.life == Life.FIGHTING and not is_helpless(me)
    return is_able and moves_freely(me) and me.actions > 0


@inlined
def activate_next(battle: Battle) -> None:
    """Roll to activate the next model, or end the turn. A swarm's bases all share one roll."""
    i, dice = next_to_act(battle)
    if battle.overruled:
        i = battle.chosen.order.target
        dice = battle.chosen.order.dice
        battle.must_replan = True
    if i == NOBODY:
        battle.turnover = True
        return
    if has(battle.models[i], Stat.SWARM):
        i = head_of(battle, i)
    battle.rolled_for = i
    seed_dice(battle, i, False)
    battle.successes = roll_to_activate(battle, i, dice)
    battle.turnover = is_turnover(battle.rule_tables, dice, battle.successes)
    _begin_activation(battle, i)


@routine
def _begin_activation(battle: Battle, i: int) -> None:
    """Model i becomes the actor, with the successes of the last roll to activate."""
    battle.actor = i
    battle.models[i].acted = True
    count_activation(battle.accounts, i)
    grant_actions(battle, i, battle.successes)
    resolve_pending(battle)


@inlined
def take_order(battle: Battle) -> None:
    """The acting model carries out one order, or its activation ends."""
    i = battle.actor
    if is_fighting(battle, i) and _choose_order(battle, i):
        if carry_out(battle, i):
            resolve_pending(battle)
            return
    _end_activation(battle)


@inlined
def _end_activation(battle: Battle) -> None:
    """End the actor's activation. In a swarm, the next base then acts on the same roll."""
    side = battle.sides[battle.acting]
    head = battle.rolled_for
    battle.models[battle.actor].has_charged = False
    if has(battle.models[head], Stat.SWARM):
        for k in range(side.first, side.last):
            if is_fighting_mate(battle, head, k) and not battle.models[k].acted:
                battle.models[k].swarm_head = head
                log_event(battle, What.FOLLOWS, k, head, battle.successes, 0)
                _begin_activation(battle, k)
                return
    battle.actor = NOBODY
    if battle.turnover:
        log_event(battle, What.TURNOVER, head, head, 0, 0)


@inlined
def _choose_order(battle: Battle, i: int) -> bool:
    """Fill in model i's next order, or return False to end its activation.

    Breaking free, getting up and keeping up with a swarm come first under every tactic.
    """
    me = battle.models[i]
    if battle.overruled:
        battle.order = battle.chosen.order
        battle.table.route = battle.chosen.route
        if battle.chosen.ends_activation:
            me.actions = battle.order.actions
        return battle.order.act != Act.PASS
    if me.mutating:
        return False
    if me.transfixed:
        set_order(battle, Act.BREAK_FREE, ACTIONS_TO_BREAK_FREE, i)
        return me.actions >= ACTIONS_TO_BREAK_FREE
    if me.fallen:
        set_order(battle, Act.STAND, 1, i)
        return me.actions >= 1
    if me.actions == 0 and me.mouth == NOBODY:  # swallowing takes no action
        return False
    must_follow = not moves_freely(me) and me.contacts == 0 and me.actions > 0
    if must_follow and _keep_up(battle, i):
        return True
    tactics = battle.players[battle.acting].tactics
    if tactics == Tactics.SKILLED:
        return skilled.choose(battle, i)
    return simple.choose(battle, i, tactics == Tactics.CHARGE)


@routine
def _keep_up(battle: Battle, i: int) -> bool:
    """Order a base of a swarm to close up to those that have acted, or to join their melee.

    Returns False if it need not move, or cannot get any closer.
    """
    me, table = battle.models[i], battle.table
    mate = mate_to_follow(battle, i)
    if mate == NOBODY:
        return False
    speed = move_length(battle.rule_tables, me)
    target = mate
    if battle.models[mate].contacts > 0:
        enemy = battle.sides[1 - me.side]
        for j in range(enemy.first, enemy.last):
            if touching(table, mate, j) and gap(table, i, j) < me.actions * speed:
                target = j
    if target == mate and is_near(table, i, mate, SWARM_SPACING):
        return False
    count_stat_use(battle, i, Stat.SWARM)
    if not route_beside(battle, i, target, speed, AVOID_ALL):
        return False
    if not table.route.arrived and retraces_steps(battle, i, table.x[target], table.y[target]):
        return False
    return order_move(battle, i)
