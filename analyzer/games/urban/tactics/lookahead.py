"""`lookahead`: try each of a model's options in a sandbox, and take the one that ends best.

The sandbox is a second battle between the same armies, in which both sides play `skilled`. It is
given the position and never the seed, so it cannot see the dice to come.
"""

import numpy as np

from analyzer.compiled import routine
from analyzer.dice.stream import branch
from analyzer.games.urban.battle.log import What, note
from analyzer.games.urban.battle.rules.abilities import can
from analyzer.games.urban.battle.rules.wounds import call_the_roll, share_lost
from analyzer.games.urban.battle.state import NOBODY, Battle, Life
from analyzer.games.urban.battle.turns import play_on, winner_of
from analyzer.games.urban.data.vocabulary import Do
from analyzer.games.urban.tactics.options import list_options
from analyzer.skirmish.lookahead import picker, result_of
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
    dice = branch(np.uint64(int(1e6 * battle.table.x[i])), 512 * battle.clock + i)
    rollouts = int(side.style.rollouts)
    k, gain = _pick(battle, sandbox, sandbox.contest, sandbox.option_count, rollouts, dice)
    if k > 0:
        battle.ruling, battle.overruled, usual = sandbox.options[k], True, sandbox.options[0]
        percent, distance = int(100 * gain + 0.5), int(100 * usual.route.length + 0.5)
        note(battle, What.FORESEES, i, usual.target, percent, usual.act, distance)


@routine
def _roll_out(battle: Battle, sandbox: Battle, k: int, seed: np.uint64) -> float:
    """How the battle ends after the k-th option, from 0 to 1 for the acting side."""
    s = battle.acting
    copy_position(battle, sandbox)
    sandbox.seed, sandbox.ruling, sandbox.overruled = seed, sandbox.options[k], k > 0
    play_on(sandbox)
    battle.fouls, sandbox.fouls = battle.fouls + sandbox.fouls, 0
    return result_of(s, winner_of(sandbox), share_lost(sandbox, 1 - s) - share_lost(sandbox, s))


_pick = picker(_roll_out)


@routine
def copy_position(battle: Battle, sandbox: Battle) -> None:
    """All that can differ between two battles of one matchup, but for the dice and the log."""
    sandbox.turn, sandbox.clock, sandbox.acting = battle.turn, battle.clock, battle.acting
    sandbox.step, sandbox.interrupts = battle.step, battle.interrupts
    sandbox.pool_count = battle.pool_count
    for n in range(battle.pool_count):
        sandbox.pools[n] = battle.pools[n]
    copy_terrain(battle.table, sandbox.table)
    copy_bases(battle.table, sandbox.table)
    for i in range(battle.table.base_count):
        me = sandbox.models[i] = battle.models[i]
        for w in range(me.first_weapon, me.last_weapon):
            sandbox.weapons[w].uses = battle.weapons[w].uses
        for p in range(me.first_part, me.last_part):
            sandbox.parts[p].uses = battle.parts[p].uses
    for s in range(2):
        side, twin = battle.sides[s], sandbox.sides[s]
        twin.front, twin.caution, twin.carriers = side.front, side.caution, side.carriers
        twin.quiet = side.quiet
        for n in range(side.last - side.first):
            twin.order[n] = side.order[n]
        call_the_roll(sandbox, s)
