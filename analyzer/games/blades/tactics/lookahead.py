"""`lookahead`: try each option of a choice in a sandbox, and take the one that ends best.

The sandbox is a second battle, in which both sides play `skilled`. It is given the position and
never the seed, so it cannot see the dice to come. Nobody reads its accounts.
"""

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import derive_seed
from analyzer.games.blades.battle.ledger import share_lost
from analyzer.games.blades.battle.log import What, hundredths, write_event
from analyzer.games.blades.battle.state import Act, Battle, Choice
from analyzer.games.blades.battle.turns import play_on, winner_of
from analyzer.games.blades.tactics.options import list_options
from analyzer.games.blades.tactics.worth import style_of
from analyzer.skirmish.lookahead import picker, result_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.copying import copy_bases, copy_terrain


@routine
def look_ahead(battle: Battle, sandbox: Battle) -> None:
    """Overrule the skilled answer to the choice at hand, if another does clearly better."""
    copy_terrain(battle.table, sandbox.table)
    sandbox.patch_count = battle.patch_count
    for best in range(battle.patch_count):
        sandbox.patches[best] = battle.patches[best]
    _copy_position(battle, sandbox)
    list_options(sandbox)
    i = battle.actor
    if i == NOBODY:
        i = battle.sides[battle.acting].first
    seed = _seed_of_position(battle, i)
    rollouts = int(style_of(battle).rollouts)
    best, gain = _pick(battle, sandbox, sandbox.contest, sandbox.option_count, rollouts, seed)
    if best > 0:
        battle.chosen = sandbox.options[best]
        battle.overruled = True
        if battle.log.is_on:
            _log_overruling(battle, i, sandbox.options[0], gain)


@inlined
def _seed_of_position(battle: Battle, i: int) -> np.uint64:
    """A seed for the rollouts, made from the turn, the actor and where model i stands.

    Each position has dice of its own, so that no run of luck recurs from battle to battle.
    """
    place = np.uint64(int(1e6 * battle.table.x[i]))
    return derive_seed(place, 512 * battle.clock + battle.actor)


@inlined
def _log_overruling(battle: Battle, i: int, skilled: Choice, gain: float) -> None:
    """Log the skilled choice that was overruled, and the gain from overruling it."""
    order = skilled.order
    what = What.OVERRULES_ROLL if battle.actor == NOBODY else What.OVERRULES_ORDER
    percent = hundredths(gain)
    distance = 0
    if order.act == Act.MOVE:
        distance = hundredths(skilled.route.length)
    write_event(battle, what, i, order.target, percent, order.dice, order.act, distance, 0, 0)


@routine
def _roll_out(battle: Battle, sandbox: Battle, k: int, seed: np.uint64) -> float:
    """Play to the end after the k-th option, and score that from 0 to 1 for the acting side."""
    s = battle.acting
    _copy_position(battle, sandbox)
    sandbox.seed = sandbox.rule_tables.stream.state = seed
    sandbox.chosen = sandbox.options[k]
    sandbox.overruled = k > 0
    play_on(sandbox)
    battle.fouls += sandbox.fouls
    sandbox.fouls = 0
    lead = share_lost(sandbox, 1 - s) - share_lost(sandbox, s)
    return result_of(s, winner_of(sandbox), lead)


_pick = picker(_roll_out)


@routine
def _copy_position(battle: Battle, sandbox: Battle) -> None:
    """Copy all that play can change into the sandbox, but not the dice, accounts or log."""
    sandbox.clock = battle.clock
    sandbox.acting = battle.acting
    sandbox.quiet_turns = battle.quiet_turns
    sandbox.actor = battle.actor
    sandbox.rolled_for = battle.rolled_for
    sandbox.successes = battle.successes
    sandbox.turnover = battle.turnover
    sandbox.must_replan = battle.must_replan
    sandbox.has_pending = battle.has_pending
    for s in range(2):
        sandbox.sides[s] = battle.sides[s]
    sandbox.hazard_count = battle.hazard_count
    for k in range(battle.hazard_count):
        sandbox.hazards[k] = battle.hazards[k]
    copy_bases(battle.table, sandbox.table)
    for i in range(battle.table.base_count):
        sandbox.models[i] = battle.models[i]
        sandbox.plan.enemy_surplus[i] = battle.plan.enemy_surplus[i]
    schedule = battle.schedule
    sandbox.schedule.count = schedule.count
    sandbox.schedule.next = schedule.next
    for n in range(schedule.count):
        sandbox.schedule.sequence[n] = schedule.sequence[n]
        sandbox.schedule.activations[n] = schedule.activations[n]
