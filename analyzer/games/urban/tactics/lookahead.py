"""`lookahead`: try each of a model's options in a sandbox, and take the one that ends best.

The sandbox is a second battle between the same armies, in which both sides play `skilled`. It is
given the position and never the seed, so it cannot see the dice to come.
"""

import numpy as np

from analyzer.compiled import routine
from analyzer.dice.stream import derive_seed
from analyzer.games.urban.battle.log import What, hundredths, log_event
from analyzer.games.urban.battle.rules.abilities import can
from analyzer.games.urban.battle.rules.wounds import count_survivors, share_lost
from analyzer.games.urban.battle.state import Battle, Life
from analyzer.games.urban.battle.turns import SEEDS_A_TICK, play_on, winner_of
from analyzer.games.urban.data.vocabulary import Do
from analyzer.games.urban.tactics.options import list_options
from analyzer.skirmish.lookahead import picker, result_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.copying import copy_bases, copy_terrain


@routine
def look_ahead(battle: Battle, sandbox: Battle) -> None:
    """Overrule the skilled order of the next model to act, if another does clearly better."""
    side = battle.sides[battle.acting]
    i = side.order[battle.step % (side.last - side.first)]
    me = battle.models[i]
    if me.life != Life.FIGHTING or me.riding != NOBODY or can(me, Do.NEED_CREW):
        return
    copy_position(battle, sandbox)
    list_options(sandbox, i)
    # Dice of their own for each position, so that no run of luck recurs from battle to battle.
    seed = derive_seed(np.uint64(int(1e6 * battle.table.x[i])), SEEDS_A_TICK * battle.clock + i)
    rollouts = int(side.style.rollouts)
    k, gain = _pick(battle, sandbox, sandbox.contest, sandbox.option_count, rollouts, seed)
    if k > 0:
        battle.lookahead_order = sandbox.options[k]
        battle.has_lookahead_order = True
        skilled = sandbox.options[0]
        percent = hundredths(gain)
        distance = hundredths(skilled.route.length)
        log_event(battle, What.OVERRULES, i, skilled.target, percent, skilled.act, distance)


@routine
def _roll_out(battle: Battle, sandbox: Battle, k: int, seed: np.uint64) -> float:
    """How the battle ends after the k-th option, from 0 to 1 for the acting side."""
    s = battle.acting
    copy_position(battle, sandbox)
    sandbox.seed = seed
    sandbox.lookahead_order = sandbox.options[k]
    sandbox.has_lookahead_order = k > 0
    play_on(sandbox)
    battle.fouls += sandbox.fouls
    sandbox.fouls = 0
    lead = share_lost(sandbox, 1 - s) - share_lost(sandbox, s)
    return result_of(s, winner_of(sandbox), lead)


_pick = picker(_roll_out)


@routine
def copy_position(battle: Battle, sandbox: Battle) -> None:
    """Copy all that can differ between two battles of a matchup, but the dice, log and ledger."""
    sandbox.turn = battle.turn
    sandbox.clock = battle.clock
    sandbox.acting = battle.acting
    sandbox.step = battle.step
    sandbox.may_interrupt = battle.may_interrupt
    sandbox.fire_count = battle.fire_count
    for n in range(battle.fire_count):
        sandbox.fires[n] = battle.fires[n]
    sandbox.charge_count = battle.charge_count
    for n in range(battle.charge_count):
        sandbox.charges[n] = battle.charges[n]
    sandbox.lasting_count = battle.lasting_count
    for n in range(battle.lasting_count):
        sandbox.lasting[n] = battle.lasting[n]
    copy_terrain(battle.table, sandbox.table)
    copy_bases(battle.table, sandbox.table)
    for i in range(battle.table.base_count):
        me = battle.models[i]
        sandbox.models[i] = me
        for w in range(me.first_weapon, me.last_weapon):
            sandbox.weapons[w].uses = battle.weapons[w].uses
        for e in range(me.first_effect, me.last_effect):
            sandbox.effects[e].uses = battle.effects[e].uses
    for s in range(2):
        side = battle.sides[s]
        copy = sandbox.sides[s]
        copy.front = side.front
        copy.caution = side.caution
        copy.has_carriers = side.has_carriers
        copy.quiet_turns = side.quiet_turns
        copy.main_body = side.main_body
        copy.is_ahead = side.is_ahead
        copy.is_outmatched = side.is_outmatched
        copy.defence_worth = side.defence_worth
        copy.harm_done = side.harm_done
        for n in range(side.last - side.first):
            copy.order[n] = side.order[n]
        count_survivors(sandbox, s)
