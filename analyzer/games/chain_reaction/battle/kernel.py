"""The kernel that plays a list of matchups."""

import numpy as np

from analyzer.compiled import kernel
from analyzer.dice.stream import branch
from analyzer.games.chain_reaction.battle.setup import Array, Catalogue, muster, set_up
from analyzer.games.chain_reaction.battle.state import NOBODY, Battle, is_over
from analyzer.games.chain_reaction.battle.turns import note_places, play_on, winner_of
from analyzer.games.chain_reaction.tactics.lookahead import look_ahead
from analyzer.skirmish.tally import Tally


@kernel
def play(
    battle: Battle,
    sandbox: Battle,
    catalogue: Catalogue,
    prices: Array,
    a: Array,
    b: Array,
    runs: Array,
    out: Array,
) -> bool:
    """For each row of `runs` (seed, first battle, battles), count results in that row of `out`.

    Side a goes first in even battles. Returns False if an army does not fit the table.
    """
    for m in range(len(runs)):
        for index in range(runs[m, 1], runs[m, 1] + runs[m, 2]):
            battle.seed = branch(np.uint64(runs[m, 0]), index)
            muster(battle, catalogue, a[m], b[m], prices)
            if not set_up(battle):
                return False
            battle.first = index % 2
            note_places(battle)
            while play_on(battle):
                look_ahead(battle, sandbox)
            winner = winner_of(battle)
            out[m, Tally.WINS] += winner == 0
            out[m, Tally.LOSSES] += winner == 1
            out[m, Tally.DRAWS] += winner == NOBODY
            out[m, Tally.FIRST_WINS] += winner == battle.first
            out[m, Tally.AT_LIMIT] += not is_over(battle)
            out[m, Tally.TURNS] += battle.turn
    return True
