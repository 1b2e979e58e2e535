"""Tune the weights of Urban's `skilled` by self-play. Run `python benchmarks/self_play.py`.

Each round plays many random variations of the weights, a few battles each, and moves the weights
toward the variations that scored. The result is then tried against the shipped weights on fresh
armies and dice. It is only printed: to keep it, copy it to `tactics/styles.py`.
"""

import argparse

import numpy as np
from sparring import Pairings, mirrored, percent, scores, tallies

from analyzer.games import load_game
from analyzer.games.game import Game, Numbers
from analyzer.games.tally import Tally
from analyzer.games.urban.tactics.styles import SKILLED, STYLES
from analyzer.run.seeds import generator_for

# A side that may wait for ever scores well, and leaves battles unfought: so patience is not tuned,
# and each turn that a battle lasts costs a little score.
TUNED = [name for name in SKILLED if name != "patience"]
TURN_COST = 0.02
SHARES = {"disarm", "ponderous", "distant", "first_blow", "walled"}  # these stay below 1
VARIATION = 0.35  # of a weight's logarithm
PACE = 8.0
ARMIES_A_VARIATION = 10
ARMY_SIZE = 0.45  # of the budget


def enter(name: str, logs: Numbers) -> str:
    """Make a tactic of these weights. They are data, so nothing is compiled."""
    weights = dict(zip(TUNED, np.exp(logs).tolist(), strict=True))
    STYLES[name] = SKILLED | weights | {share: min(weights[share], 0.95) for share in SHARES}
    return name


def merit(game: Game, pairings: Pairings, tactics: tuple[str, str], *seed: object) -> float:
    counts = tallies(game, pairings, tactics, 2, *seed).mean(axis=0) / 2
    return float(counts[Tally.WINS] + counts[Tally.DRAWS] / 2 - TURN_COST * counts[Tally.TURNS])


def slopes(game: Game, logs: Numbers, pairs: int, *seed: object) -> Numbers:
    """A row for each pair of opposite variations, which meet the same armies and dice."""
    armies, _ = mirrored(game, pairs * ARMIES_A_VARIATION, ARMY_SIZE, *seed)
    signs = generator_for(0, "variations", *seed).choice([-1, 1], (pairs, len(logs)))
    rows = []
    for n, (sign, some) in enumerate(zip(signs, np.split(armies, pairs), strict=True)):
        # One opponent in four charges, or the weights would suit a cautious enemy alone.
        enemy = "charge" if n % 4 == 0 else enter("rival", logs)
        up, down = (
            merit(game, (some, some), (enter("trial", varied), enemy), *seed, n)
            for varied in (logs + VARIATION * sign, logs - VARIATION * sign)
        )
        rows.append(sign * (up - down) / (2 * VARIATION))
    return np.array(rows)


def climb(game: Game, rounds: int, pairs: int, seed: int) -> Numbers:
    start = np.log([SKILLED[name] for name in TUNED])
    logs, variance = start, np.zeros(len(start))
    for number in range(rounds):
        steps = PACE * slopes(game, logs, pairs, seed, number)
        logs, variance = logs + steps.mean(axis=0), variance + steps.var(axis=0) / pairs
        print(f"round {number + 1}:", *(f"{weight:.2f}" for weight in np.exp(logs)), flush=True)
    # A weight that matters to few rosters drifts by chance, which could spoil their play.
    return np.where(abs(logs - start) > 1.5 * np.sqrt(variance), logs, start)


def confirm(game: Game, armies: int, seed: int) -> None:
    pairings = mirrored(game, armies, 1.0, seed, "fresh")
    print(f"on {armies} fresh mirrored armies of full size, in %, with 95% intervals:")
    for tactics in (("tuned", "skilled"), ("tuned", "charge"), ("skilled", "charge")):
        score = scores(game, pairings, tactics, 2, seed, "fresh")
        print(f"  {' against '.join(tactics)}: {percent(score)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--pairs", type=int, default=400, help="of variations, in each round")
    parser.add_argument("--armies", type=int, default=3000, help="for the confirmation")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    game = load_game("urban")
    tuned = STYLES[enter("tuned", climb(game, args.rounds, args.pairs, args.seed))]
    for name in TUNED:
        print(f"{name:12}{SKILLED[name]:6.2f} -> {tuned[name]:.2f}")
    confirm(game, args.armies, args.seed)
