"""The kernel that plays a list of matchups."""

import numpy as np

from analyzer.compiled import inlined, kernel
from analyzer.dice.stream import derive_seed
from analyzer.games.blades.battle.ledger import count_lost_for_good, share_lost
from analyzer.games.blades.battle.rules.morale import is_over
from analyzer.games.blades.battle.rules.wounds import is_fighting
from analyzer.games.blades.battle.setup import set_up
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.battle.turns import play_on, winner_of
from analyzer.games.blades.tactics.lookahead import look_ahead
from analyzer.games.blades.tactics.worth import tabulate_chances
from analyzer.skirmish.accounts import close_account
from analyzer.skirmish.outcome import count_battle, count_side
from analyzer.skirmish.records import Array


@kernel
def play(
    battle: Battle,
    sandbox: Battle,
    profiles: Array,
    prices: Array,
    armies_a: Array,
    armies_b: Array,
    runs: Array,
    tallies: Array,
) -> bool:
    """Play each matchup's battles. Returns False if a warband does not fit the table.

    Side a goes first in even battles.

    `battle` is the record to play in, with its rules, setting and players filled in.
    `sandbox` is a second such record, used only by a side that looks ahead.
    `profiles` (profiles,) has a `Model` record for each profile.
    `prices` (rosters,) has the points of each roster.
    `armies_a` and `armies_b` (matchups, profiles) have each side's copies of each profile.
    `runs` (matchups, 3) has the seed, the number of the first battle, and how many to play.
    `tallies` (matchups, counts) has the results added to it.
    """
    tabulate_chances(battle)
    if battle.players[0].style.rollouts + battle.players[1].style.rollouts > 0:
        tabulate_chances(sandbox)
    for row in range(len(runs)):
        first_battle, battles = runs[row, 1], runs[row, 2]
        for number in range(first_battle, first_battle + battles):
            seed = derive_seed(np.uint64(runs[row, 0]), number)
            if not set_up(battle, profiles, armies_a[row], armies_b[row], prices, seed):
                return False
            first_side = number % 2
            battle.acting = 1 - first_side  # as if the other side had just had its turn
            while play_on(battle):
                look_ahead(battle, sandbox)
            _count_result(battle, tallies, row, first_side)
    return True


@inlined
def _count_result(battle: Battle, tallies: Array, row: int, first_side: int) -> None:
    """Add a finished battle to its matchup's tallies, and close its models' accounts."""
    turns = battle.clock // 2 + 1
    count_battle(tallies, row, winner_of(battle), first_side, not is_over(battle), turns)
    for s in range(2):
        count_side(tallies, row, s, battle.sides[s].alive, share_lost(battle, s))
    for i in range(battle.table.base_count):
        close_account(battle.accounts, i, is_fighting(battle, i))
        if battle.models[i].life == Life.DEAD:
            count_lost_for_good(battle, i)
