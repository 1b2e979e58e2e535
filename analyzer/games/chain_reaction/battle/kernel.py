"""The kernel that plays a list of matchups."""

import numpy as np

from analyzer.compiled import kernel, routine
from analyzer.dice.stream import derive_seed
from analyzer.games.chain_reaction.battle.log import log_positions
from analyzer.games.chain_reaction.battle.setup import Catalogue, copy_in_armies, set_up
from analyzer.games.chain_reaction.battle.state import Battle, Life, is_over, share_lost
from analyzer.games.chain_reaction.battle.turns import play_on, winner_of
from analyzer.games.chain_reaction.tactics.lookahead import look_ahead
from analyzer.skirmish.accounts import close_account
from analyzer.skirmish.outcome import count_battle, count_side
from analyzer.skirmish.records import Array


@kernel
def play(
    battle: Battle,
    sandbox: Battle,
    catalogue: Catalogue,
    prices: Array,
    a: Array,
    b: Array,
    runs: Array,
    tallies: Array,
) -> bool:
    """Play the battles of each matchup. Returns False if an army does not fit the table.

    battle: the record to play in, with the rules and the scenario filled in.
    sandbox: a second such record, for the rollouts of `lookahead`.
    catalogue: the figures of every roster.
    prices: (rosters,) each roster's points.
    a, b: (matchups, rosters) each army's copies of each roster. Side a goes first in even battles.
    runs: (matchups, 3) the seed, the number of the first battle, and how many battles to play.
    tallies: (matchups, len(Tally)) the counts that results are added to.
    """
    for row in range(len(runs)):
        seed, first_battle, battles = runs[row, 0], runs[row, 1], runs[row, 2]
        for index in range(first_battle, first_battle + battles):
            battle.seed = derive_seed(np.uint64(seed), index)
            copy_in_armies(battle, catalogue, a[row], b[row], prices)
            if not set_up(battle):
                return False
            battle.first_side = index % 2
            log_positions(battle)
            while play_on(battle):
                look_ahead(battle, sandbox)
            _count_result(battle, tallies, row)
    return True


@routine
def _count_result(battle: Battle, tallies: Array, row: int) -> None:
    """Add a finished battle to its matchup's tallies, and close its figures' accounts."""
    count_battle(
        tallies, row, winner_of(battle), battle.first_side, not is_over(battle), battle.turn
    )
    for s in range(2):
        side = battle.sides[s]
        count_side(tallies, row, s, side.fighting, share_lost(side))
    for i in range(battle.table.base_count):
        close_account(battle.accounts, i, battle.figures[i].life == Life.FIGHTING)
