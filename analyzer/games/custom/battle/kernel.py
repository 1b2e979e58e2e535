"""The kernel that plays a list of matchups."""

import numpy as np

from analyzer.compiled import inlined, kernel
from analyzer.dice.stream import derive_seed
from analyzer.games.custom.battle.rounds import begin_round
from analyzer.games.custom.battle.rules.markers import lead_of, winner_of
from analyzer.games.custom.battle.setup import set_up
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.battle.turns import play_on
from analyzer.games.custom.tactics.gains import weigh_counters
from analyzer.games.custom.tactics.lookahead import look_ahead
from analyzer.games.custom.tactics.pace import cache_pace
from analyzer.games.custom.tactics.riding import load_transports
from analyzer.skirmish.accounts import close_account, open_account
from analyzer.skirmish.learning.choosing import begin_battle, record_result
from analyzer.skirmish.outcome import count_battle, count_side
from analyzer.skirmish.records import NOBODY, Array

_DRAW_TEDIUM = 0.15


@kernel
def play(
    battle: Battle, sandbox: Battle, prices: Array, a: Array, b: Array, runs: Array, tallies: Array
) -> bool:
    """Play each matchup's battles. Returns False if an army does not fit the table.

    `prices` has the points of each kind of unit. The other arrays have a row for each matchup: in
    `a` and `b` a side's copies of each kind, in `runs` the seed, the first battle and the number of
    battles, and in `tallies` the results. `sandbox` is used only by a side that looks ahead.
    """
    for row in range(len(runs)):
        for number in range(runs[row, 1], runs[row, 1] + runs[row, 2]):
            seed = derive_seed(np.uint64(runs[row, 0]), number)
            first = number % 2  # the sides take turns to start
            if not set_up(battle, a[row], b[row], prices, seed, first):
                return False
            battle.stopped = battle.overruled = False
            for i in range(battle.table.base_count):
                cache_pace(battle, i)
            weigh_counters(battle)
            if battle.rules.has_transports:
                load_transports(battle)
            begin_battle(battle.mind, seed)
            battle.scene.walker = NOBODY
            begin_round(battle)
            while play_on(battle):
                look_ahead(battle, sandbox)
            _count_result(battle, tallies, row, first)
            winner = winner_of(battle)
            record_result(battle.mind, winner, lead_of(battle), _DRAW_TEDIUM * (winner < 0))
    return True


@inlined
def _count_result(battle: Battle, tallies: Array, row: int, first: int) -> None:
    """Add a finished battle, which side `first` started, to its row of `tallies` and the ledger."""
    at_limit = battle.position.sides[0].models > 0 and battle.position.sides[1].models > 0
    count_battle(tallies, row, winner_of(battle), first, at_limit, battle.position.progress.round)
    for s in range(2):
        side = battle.position.sides[s]
        count_side(tallies, row, s, side.models, min(max(side.lost / side.points, 0.0), 1.0))
    for i in range(battle.table.base_count):
        unit, account = battle.position.units[i], battle.accounts.models[i]
        has_acted = account.has_acted
        for g in range(unit.first, unit.last):
            group = battle.position.groups[g]
            open_account(
                battle.accounts, i, unit.side, battle.program.profiles[group.profile].roster
            )
            for model in range(group.full):
                account.has_acted = has_acted  # what a unit did, all its models did
                close_account(battle.accounts, i, model < group.alive)
