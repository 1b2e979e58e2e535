"""`lookahead`: try each option of a choice in a sandbox, and take the one that ends best.

The sandbox is a second battle, in which both sides play `skilled`. It is given the position and
never the seed, so it cannot see the dice to come. Nobody reads its accounts.
"""

import numpy as np

from analyzer.compiled import routine
from analyzer.compiled.copying import copy_record
from analyzer.dice.stream import branch
from analyzer.games.custom.battle.log import What, hundredths, log_event
from analyzer.games.custom.battle.rules.markers import lead_of, winner_of
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.battle.turns import play_on
from analyzer.games.custom.tactics.options import list_candidates
from analyzer.skirmish.lookahead import picker, result_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.copying import copy_bases, copy_terrain


@routine
def look_ahead(battle: Battle, sandbox: Battle) -> None:
    """Overrule the skilled order, if another does clearly better."""
    i = battle.position.progress.actor
    copy_terrain(battle.table, sandbox.table)
    _copy_position(battle, sandbox)
    list_candidates(sandbox)
    # Dice of their own for each position, so that no run of luck recurs from battle to battle.
    moment = 16 * (512 * battle.position.progress.round + i) + battle.position.units[i].actions_left
    dice = branch(np.uint64(int(1e6 * battle.table.x[i])), moment)
    rollouts = int(battle.seats[battle.position.units[i].side].style.rollouts)
    k, gain = _pick(battle, sandbox, sandbox.contest, sandbox.candidate_count, rollouts, dice)
    if k > 0:
        battle.order = sandbox.candidates[k]
        battle.overruled = True
        log_event(battle, What.OVERRULES, i, NOBODY, hundredths(gain), 0, 0)
    if sandbox.referee.trouble:
        battle.referee.trouble = sandbox.referee.trouble
        battle.referee.trouble_at = sandbox.referee.trouble_at
        sandbox.referee.trouble = 0


@routine
def _roll_out(battle: Battle, sandbox: Battle, k: int, seed: np.uint64) -> float:
    """How the battle ends after the k-th option, from 0 to 1 for the acting side."""
    s = battle.position.units[battle.position.progress.actor].side
    _copy_position(battle, sandbox)
    sandbox.seed = sandbox.referee.stream.state = seed
    sandbox.stream.state = branch(seed, -1)
    sandbox.order = sandbox.candidates[k]
    sandbox.overruled = True
    play_on(sandbox)
    battle.fouls += sandbox.fouls
    sandbox.fouls = 0
    return result_of(s, winner_of(sandbox), lead_of(sandbox) * (1 - 2 * s))


_pick = picker(_roll_out)


@routine
def _copy_position(battle: Battle, sandbox: Battle) -> None:
    """All that play can change; but not the dice, accounts or log."""
    copy_record(battle.position, sandbox.position)
    copy_bases(battle.table, sandbox.table)
    sandbox.outlook.unit = sandbox.outlook.attacked = NOBODY
