"""How much better does `lookahead` play each roster?

Run `python benchmarks/lookahead_gains.py RULESET`.
A roster that gains much more than the rest is one that `skilled` plays badly, and so underprices.
"""

import argparse

import numpy as np
from sparring import close_fights, drawn_rosters, mirrored, percent, scores

from analyzer.games.game import Game
from analyzer.games.registry import load_game
from analyzer.skirmish.matchups import Numbers

SMALL = 0.25  # of the budget
USUAL_BATTLES = 40  # skilled ones are cheap, so they can be many


def gains_of(game: Game, roster: str, opponents: int, seed: int) -> Numbers:
    pairings = close_fights(game, roster, opponents, seed)
    usual = scores(game, pairings, ("skilled", "skilled"), USUAL_BATTLES, seed, roster)
    better = scores(game, pairings, ("lookahead", "skilled"), 2, seed, roster)
    row = percent(usual), percent(better), percent(better - usual, "+")
    print(f"{roster:24}", *(f"{cell:>14}" for cell in row), flush=True)
    return better - usual


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset")
    parser.add_argument("rosters", nargs="*", help="all, if none is named")
    parser.add_argument("--scenario")
    parser.add_argument("--armies", type=int, default=50, help="mirrored ones; 0 for none")
    parser.add_argument("--opponents", type=int, default=50, help="for each roster")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    game = load_game(args.ruleset, args.scenario)
    if "lookahead" not in game.battles.styles:
        parser.error(f"{game.name} has no lookahead tactic")
    print(f"{game.name} on {game.scenario}, seed {args.seed}; scores in %; ± is a 95% interval")
    if args.armies:
        pairings = mirrored(game, args.armies, SMALL, args.seed)
        for rival in ("skilled", "careful"):
            score = percent(scores(game, pairings, ("lookahead", rival), 2, args.seed))
            print(f"lookahead against {rival}, {args.armies} small mirrored armies: {score}")
    print(f"\n{args.opponents} opponents that play skilled, from both seats")
    print(f"{'roster':24}", *(f"{name:>14}" for name in ("skilled", "lookahead", "gap")))
    rosters = args.rosters or drawn_rosters(game)
    gains = [gains_of(game, roster, args.opponents, args.seed) for roster in rosters]
    print(f"{'all':54}", f"{percent(np.concatenate(gains), '+'):>14}")
