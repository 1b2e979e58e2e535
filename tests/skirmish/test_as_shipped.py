"""The other tests check bounds, so they run other machine code than users do."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys
from analyzer.analysis.settings import Run
from analyzer.analysis.winrates import every_pair, matchup
from analyzer.games.registry import load_game

name, a, b = sys.argv[1:]
for scenario in load_game(name).terrains:
    game = load_game(name, scenario)
    for tactic in ("skilled", "charge", "stand"):
        print(matchup(game, a, b, 30, Run(tactics=(tactic, "skilled"))).to_csv())
    rates = every_pair(game, "roster", 2, Run())
    print(rates.table.to_csv(), sorted(rates.ledger.items()))
game = load_game(name, None, ["scenario.turns=2"])
hasty = {"lookahead": {**game.styles["lookahead"], "rollouts": 1}}
print(matchup(game, a, b, 2, Run(tactics=("lookahead", "skilled"), styles=hasty)).to_csv())
"""
ARMIES = {
    "urban": ("elves,small-trebuchet,t-34,guts,rat:3", "french-infantry,thanos,iron-man,us-ww2"),
    "5150": ("sappers,raiders", "breachers,heavy-weapons"),
    "blades": ("vermin-tide", "wild-hunt"),
}


@pytest.mark.parametrize("game", ARMIES)
def test_a_kernel_plays_the_same_with_and_without_bounds_checks(game):
    command = [sys.executable, "-c", PROGRAM, game, *ARMIES[game]]
    checked, shipped = (
        subprocess.check_output(command, env=os.environ | {"NUMBA_BOUNDSCHECK": mode}, text=True)
        for mode in "10"
    )
    assert checked.splitlines() == shipped.splitlines()
    assert "dealt" in shipped
