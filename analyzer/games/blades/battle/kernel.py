"""The kernel that plays a list of matchups."""

import numpy as np

from analyzer.compiled import kernel
from analyzer.dice.stream import branch
from analyzer.games.blades.battle.rules.morale import is_over
from analyzer.games.blades.battle.setup import Array, set_up
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.battle.turns import play_on, winner_of
from analyzer.games.blades.data.vocabulary import NOBODY
from analyzer.games.blades.tactics.lookahead import look_ahead
from analyzer.games.blades.tactics.worth import tabulate
from analyzer.skirmish.tally import Tally


@kernel
def play(
    battle: Battle,
    sandbox: Battle,
    profiles: Array,
    prices: Array,
    a: Array,
    b: Array,
    runs: Array,
    out: Array,
) -> bool:
    """For each row of `runs` (seed, first battle, battles), count results in that row of `out`.

    Side a goes first in even battles. Returns False if a warband does not fit the table.
    """
    tabulate(battle)
    if battle.players[0].style.rollouts + battle.players[1].style.rollouts > 0:
        tabulate(sandbox)
    for m in range(len(runs)):
        for index in range(runs[m, 1], runs[m, 1] + runs[m, 2]):
            seed, first = branch(np.uint64(runs[m, 0]), index), index % 2
            if not set_up(battle, profiles, a[m], b[m], prices, seed):
                return False
            battle.acting = 1 - first  # as if the other side had just had its turn
            while play_on(battle):
                look_ahead(battle, sandbox)
            winner = winner_of(battle)
            out[m, Tally.WINS] += winner == 0
            out[m, Tally.LOSSES] += winner == 1
            out[m, Tally.DRAWS] += winner == NOBODY
            out[m, Tally.FIRST_WINS] += winner == first
            out[m, Tally.AT_LIMIT] += not is_over(battle)
            out[m, Tally.TURNS] += battle.clock // 2 + 1
    return True
