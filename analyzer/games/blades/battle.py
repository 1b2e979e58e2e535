"""The battle loop, and the kernel that plays a list of matchups with it."""

import numpy as np

from analyzer.compiled import kernel, routine
from analyzer.dice.stream import branch
from analyzer.games.blades.activation import activate
from analyzer.games.blades.muster import Array, set_up
from analyzer.games.blades.rules.log import What, note, write
from analyzer.games.blades.rules.morale import is_over
from analyzer.games.blades.rules.referee import is_bound, stat
from analyzer.games.blades.rules.turns import begin_turn
from analyzer.games.blades.rules.wounds import share_lost
from analyzer.games.blades.state import Battle
from analyzer.games.blades.tactics.gamble import next_to_act
from analyzer.games.blades.tactics.positions import take_stock
from analyzer.games.blades.tactics.worth import tabulate
from analyzer.games.blades.vocabulary import NOBODY, Stat
from analyzer.games.tally import Tally


@kernel
def play(
    battle: Battle, profiles: Array, prices: Array, a: Array, b: Array, runs: Array, out: Array
) -> bool:
    """For each row of `runs` (seed, first battle, battles), count results in that row of `out`.

    Side a goes first in even battles. Returns False if a warband does not fit the table.
    """
    tabulate(battle)
    for m in range(len(runs)):
        for index in range(runs[m, 1], runs[m, 1] + runs[m, 2]):
            seed, first = branch(np.uint64(runs[m, 0]), index), index % 2
            if not set_up(battle, profiles, a[m], b[m], prices, seed):
                return False
            winner = fight(battle, first)
            out[m, Tally.WINS] += winner == 0
            out[m, Tally.LOSSES] += winner == 1
            out[m, Tally.DRAWS] += winner == NOBODY
            out[m, Tally.FIRST_WINS] += winner == first
            out[m, Tally.AT_LIMIT] += not is_over(battle)
            out[m, Tally.TURNS] += battle.clock // 2 + 1
    return True


@routine
def fight(battle: Battle, first: int) -> int:
    """Returns the side that wins, or NOBODY."""
    _note_places(battle)
    for clock in range(2 * battle.setting.turns):
        battle.clock, battle.acting = clock, (first + clock) % 2
        take_turn(battle)
        _note_places(battle)
        if is_over(battle):
            return 0 if battle.sides[0].alive > 0 else 1 if battle.sides[1].alive > 0 else NOBODY
    lead = share_lost(battle, 1) - share_lost(battle, 0)
    return NOBODY if abs(lead) <= battle.setting.draw_margin + 1e-9 else int(lead < 0)


@routine
def take_turn(battle: Battle) -> None:
    note(battle, What.TURN, battle.sides[battle.acting].first, NOBODY, battle.clock // 2 + 1, 0)
    begin_turn(battle)
    take_stock(battle)
    battle.quiet, battle.stirred = battle.quiet + 1, True
    while not is_over(battle):
        i, dice = next_to_act(battle)
        if i == NOBODY or not activate(battle, i, dice):
            return


@routine
def _note_places(battle: Battle) -> None:
    for i in range(battle.table.base_count if battle.logging else 0):
        me = battle.models[i]
        fallen, bound, quality = int(me.fallen), int(is_bound(me)), stat(me, Stat.QUALITY)
        write(battle, What.STANDS, i, i, me.life, fallen, bound, quality, 0, 0)
