"""Make the weights that ship. Run `python benchmarks/train_shipped.py [RULESET...]`.

Each ruleset has two players, trained apart from nothing. All of them take about an hour of one
core. Train again after a change to a game's features, its hand-written scores, or its rules.
"""

import argparse
import json

from analyzer import saving
from analyzer.analysis.learning.training import train
from analyzer.analysis.learning.weights import as_json, shipped_file, untrained
from analyzer.analysis.settings import Run
from analyzer.games.registry import load_game

# For the first player. The second only widens a price's range, and has half as many.
BATTLES = {
    "urban": 128_000,
    "two-actions": 128_000,
    "quality-defence": 256_000,
    "hit-wound-save": 96_000,
    "opposed-d20": 80_000,
    "warband": 80_000,
    "platoon": 32_000,
}


def make(ruleset: str, number: int, threads: int) -> None:
    game = load_game(ruleset, None)
    features, battles = game.battles.features(), BATTLES[ruleset] // (number + 1)
    weights = train(game, untrained(features), battles, number, Run(threads=threads), "")
    file = shipped_file(game, ruleset, number)
    file.parent.mkdir(exist_ok=True)
    stored = {"battles": battles, "seed": number, "nets": as_json(features, weights)}
    saving.save({file: json.dumps(stored, separators=(",", ":")).encode() + b"\n"}, force=True)
    print(f"{ruleset}: wrote {file.name}, after {battles:,} battles", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=list(BATTLES))
    parser.add_argument("--players", type=int, nargs="+", choices=(1, 2), default=(1, 2))
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    for ruleset in args.rulesets:
        for player in args.players:
            make(ruleset, player - 1, args.threads)
