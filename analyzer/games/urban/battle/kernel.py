"""The kernel that plays a list of matchups."""

import numpy as np

from analyzer.compiled import inlined, kernel
from analyzer.dice.stream import derive_seed
from analyzer.games.urban.battle.armies import Catalogue, load_armies
from analyzer.games.urban.battle.rules.wounds import share_lost
from analyzer.games.urban.battle.setup import set_up
from analyzer.games.urban.battle.state import Battle, Life
from analyzer.games.urban.battle.turns import is_over, log_positions, play_on, winner_of
from analyzer.games.urban.tactics.lookahead import look_ahead
from analyzer.skirmish.accounts import close_account
from analyzer.skirmish.learning.choosing import begin_battle, record_result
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
    """Play the battles of each matchup, and count the results. Side a starts even battles.

    Args:
        battle: The record to fight in, with its setting and tactics filled in.
        sandbox: A second record, for the rollouts of `lookahead`.
        catalogue: The packed ruleset.
        prices: (rosters,) The points of each roster.
        a: (matchups, rosters) The copies of each roster in side a's army.
        b: (matchups, rosters) The same for side b.
        runs: (matchups, 3) The seed, the number of the first battle, and how many to play.
        tallies: (matchups, len(Tally)) The counts, which are added to.

    Returns:
        False if an army does not fit on the table.
    """
    for row in range(len(runs)):
        load_armies(battle, catalogue, a[row], b[row], prices)
        if battle.sides[0].style.rollouts > 0 or battle.sides[1].style.rollouts > 0:
            load_armies(sandbox, catalogue, a[row], b[row], prices)
        seed = np.uint64(runs[row, 0])
        first_battle = runs[row, 1]
        for index in range(first_battle, first_battle + runs[row, 2]):
            if not set_up(battle, derive_seed(seed, index)):
                return False
            first_side = index % 2
            battle.acting = first_side
            begin_battle(battle.mind, battle.seed)
            log_positions(battle)
            while play_on(battle):
                look_ahead(battle, sandbox)
            _count_result(battle, tallies, row, first_side)
    return True


@inlined
def _count_result(battle: Battle, tallies: Array, row: int, first_side: int) -> None:
    """Add a finished battle to its row of tallies, and close its accounts."""
    count_battle(tallies, row, winner_of(battle), first_side, not is_over(battle), battle.turn)
    lead = share_lost(battle, 1) - share_lost(battle, 0)
    record_result(battle.mind, winner_of(battle), lead, battle.turn / battle.setting.turns)
    for s in range(2):
        count_side(tallies, row, s, battle.sides[s].alive, share_lost(battle, s))
    for i in range(battle.table.base_count):
        close_account(battle.accounts, i, battle.models[i].life != Life.DEAD)
