"""`lookahead`: try each option of a choice in a sandbox, and take the one that ends best.

The sandbox is a second battle, in which both sides play `skilled`. It is given the position and
never the seed, so it cannot see the dice to come.
"""

import numpy as np

from analyzer.compiled import routine
from analyzer.dice.stream import branch
from analyzer.games.blades.battle.log import What, write
from analyzer.games.blades.battle.rules.wounds import share_lost
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.battle.turns import play_on, winner_of
from analyzer.games.blades.data.vocabulary import NOBODY
from analyzer.games.blades.tactics.options import list_options
from analyzer.games.blades.tactics.worth import style_of
from analyzer.skirmish.lookahead import picker, result_of
from analyzer.table.copying import copy_bases, copy_terrain


@routine
def look_ahead(battle: Battle, sandbox: Battle) -> None:
    """Overrule the skilled answer to the choice at hand, if another does clearly better."""
    copy_terrain(battle.table, sandbox.table)
    _copy_position(battle, sandbox)
    list_options(sandbox)
    # Dice of their own for each position, so that no run of luck recurs from battle to battle.
    i = battle.sides[battle.acting].first if battle.actor == NOBODY else battle.actor
    dice = branch(np.uint64(int(1e6 * battle.table.x[i])), 512 * battle.clock + battle.actor)
    rollouts = int(style_of(battle).rollouts)
    k, gain = _pick(battle, sandbox, sandbox.contest, sandbox.option_count, rollouts, dice)
    if k > 0:
        battle.ruling, battle.overruled = sandbox.options[k], True
        order, route = sandbox.options[0].order, sandbox.options[0].route
        what = What.REORDERS if battle.actor == NOBODY else What.FORESEES
        if battle.logging:
            percent, far = (
                int(100 * gain + 0.5),
                int(100 * route.length + 0.5) * (order.act == Act.MOVE),
            )
            write(battle, what, i, order.target, percent, order.dice, order.act, far, 0, 0)


@routine
def _roll_out(battle: Battle, sandbox: Battle, k: int, seed: np.uint64) -> float:
    """How the battle ends after the k-th option, from 0 to 1 for the acting side."""
    s = battle.acting
    _copy_position(battle, sandbox)
    sandbox.seed = sandbox.referee.stream.state = seed
    sandbox.ruling, sandbox.overruled = sandbox.options[k], k > 0
    play_on(sandbox)
    battle.fouls, sandbox.fouls = battle.fouls + sandbox.fouls, 0
    return result_of(s, winner_of(sandbox), share_lost(sandbox, 1 - s) - share_lost(sandbox, s))


_pick = picker(_roll_out)


@routine
def _copy_position(battle: Battle, sandbox: Battle) -> None:
    """All that play can change, and the skilled plan for the turn; but not the dice or the log."""
    sandbox.clock, sandbox.acting, sandbox.quiet = battle.clock, battle.acting, battle.quiet
    sandbox.actor, sandbox.head, sandbox.successes = battle.actor, battle.head, battle.successes
    sandbox.turnover, sandbox.stirred = battle.turnover, battle.stirred
    sandbox.unsettled, sandbox.hazard_count = battle.unsettled, battle.hazard_count
    sandbox.sides[0], sandbox.sides[1] = battle.sides[0], battle.sides[1]
    for k in range(battle.hazard_count):
        sandbox.hazards[k] = battle.hazards[k]
    copy_bases(battle.table, sandbox.table)
    for i in range(battle.table.base_count):
        sandbox.models[i], sandbox.plan.odds[i] = battle.models[i], battle.plan.odds[i]
    turn, twin = battle.turn, sandbox.turn
    twin.count, twin.next = turn.count, turn.next
    for n in range(turn.count):
        twin.order[n], twin.slots[n] = turn.order[n], turn.slots[n]
