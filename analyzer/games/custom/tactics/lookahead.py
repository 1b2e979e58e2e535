"""`lookahead`: try each option of a choice in a sandbox, and take the one that ends best.

The sandbox is a second battle, in which both sides play `skilled`. It is given the position and
never the seed, so it cannot see the dice to come. Nobody reads its accounts.
"""

import numpy as np

from analyzer.compiled import routine
from analyzer.compiled.copying import copy_record
from analyzer.dice.stream import derive_seed
from analyzer.games.custom.battle.log import What, hundredths, log_event
from analyzer.games.custom.battle.rules.formulas import record_fault
from analyzer.games.custom.battle.rules.frame import Fault
from analyzer.games.custom.battle.rules.markers import lead_of, winner_of
from analyzer.games.custom.battle.rules.mustering import clear_tasks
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
    copy_record(battle.ground, sandbox.ground)
    _copy_position(battle, sandbox)
    list_candidates(sandbox)
    # Each position seeds its own dice, so that no run of luck recurs from battle to battle.
    # `moment` packs the round, the unit and its actions left into one number.
    moment = 16 * (512 * battle.position.progress.round + i) + battle.position.units[i].actions_left
    dice = derive_seed(np.uint64(int(1e6 * battle.table.x[i])), moment)
    rollouts = int(battle.seats[battle.position.units[i].side].style.rollouts)
    k, gain = _pick(battle, sandbox, sandbox.contest, sandbox.candidate_count, rollouts, dice)
    if k > 0:
        battle.order = sandbox.candidates[k]
        battle.overruled = True
        log_event(battle, What.OVERRULES, i, NOBODY, hundredths(gain), 0, 0)
    if sandbox.frame.fault != Fault.NONE:
        record_fault(battle.frame, sandbox.frame.fault, sandbox.frame.fault_at)
        sandbox.frame.fault = Fault.NONE.value


@routine
def _roll_out(battle: Battle, sandbox: Battle, k: int, seed: np.uint64) -> float:
    """Play candidate k to the end in the sandbox. Return from 0 to 1 for the acting side."""
    s = battle.position.units[battle.position.progress.actor].side
    _copy_position(battle, sandbox)
    sandbox.seed = sandbox.frame.stream.state = seed
    sandbox.stream.state = derive_seed(seed, -1)
    sandbox.order = sandbox.candidates[k]
    sandbox.overruled = True
    play_on(sandbox)
    battle.fouls += sandbox.fouls
    sandbox.fouls = 0
    lead = lead_of(sandbox)
    if s == 1:
        lead = -lead
    return result_of(s, winner_of(sandbox), lead)


_pick = picker(_roll_out)


@routine
def _copy_position(battle: Battle, sandbox: Battle) -> None:
    """Copy to the sandbox all that play can change, but not the dice, accounts or log."""
    copy_record(battle.position, sandbox.position)
    copy_bases(battle.table, sandbox.table)
    if battle.position.has_choices:
        for i in range(battle.table.base_count):
            copy_record(battle.purses[i], sandbox.purses[i])
    clear_tasks(sandbox)
    sandbox.outlook.unit = sandbox.outlook.attacked = NOBODY
