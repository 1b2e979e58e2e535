"""The other tests check bounds, so they run other machine code than users do."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

PROGRAM = """
import sys
from analyzer.analysis.settings import Run
from analyzer.analysis.battles.winrates import every_pair, matchup
from analyzer.games.registry import load_game

name, a, b = sys.argv[1:]
for scenario in load_game(name).terrains:
    game = load_game(name, scenario)
    for tactic in ("skilled", "charge", "stand"):
        print(matchup(game, a, b, 30, Run(tactics=(tactic, "skilled"))).table.to_csv())
    rates = every_pair(game, "roster", 2, Run())
    print(rates.result.table.to_csv(), sorted(rates.ledger.items()))
game = load_game(name, None, ["scenario.turns=2"])
hasty = {"lookahead": {**game.battles.styles["lookahead"], "rollouts": 1}}
print(matchup(game, a, b, 2, Run(tactics=("lookahead", "skilled"), styles=hasty)).table.to_csv())
"""
ARMIES = {
    "urban": ("elves,small-trebuchet,t-34,guts,rat:3", "french-infantry,thanos,iron-man,us-ww2"),
    "5150": ("sappers,raiders", "breachers,heavy-weapons"),
    "blades": ("vermin-tide", "wild-hunt"),
}


def play(game, checks):
    command = [sys.executable, "-c", PROGRAM, game, *ARMIES[game]]
    environment = os.environ | {"NUMBA_BOUNDSCHECK": checks}
    return subprocess.check_output(command, env=environment, text=True)


@pytest.fixture(scope="module")
def shipped():
    """Each game has to compile, so they do it side by side."""
    with ThreadPoolExecutor() as pool:
        return {game: pool.submit(play, game, "0") for game in ARMIES}


@pytest.mark.parametrize("game", ARMIES)
def test_a_kernel_plays_the_same_with_and_without_bounds_checks(shipped, game):
    unchecked = shipped[game].result()
    assert play(game, "1").splitlines() == unchecked.splitlines()
    assert "dealt" in unchecked
