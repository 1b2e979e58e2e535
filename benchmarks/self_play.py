"""Tune a tactic's weights by self-play. Run `python benchmarks/self_play.py RULESET`.

Each round plays many random variations of the weights, a few battles each, and moves the weights
toward the variations that scored. The result is then tried against the shipped weights on fresh
armies and dice. It is only printed: to keep it, copy it to the game's `tactics/styles.py`.
"""

import argparse

import numpy as np
from sparring import Pairings, mirrored, percent, scores, tallies

from analyzer.games.game import Game
from analyzer.games.registry import load_game
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Numbers, Styles
from analyzer.skirmish.tally import Tally

# A side that may wait for ever scores well, and leaves battles unfought: so patience is not tuned,
# and each turn that a battle lasts costs a little score.
UNTUNED = {"patience", "impatience", "spots", "bearings", "foes", "plans"}
# These keep one more option from hurting, which mirrored armies do not test.
UNTUNED |= {"poor_act", "plan_turns", "turn_cost", "kiting_foe", "outmatched", "escort", "undodged"}
TURN_COST = 0.02
# In whichever game has them, these stay below 1.
SHARES = {
    "power_share",
    "heavy_blow",
    "out_of_reach",
    "kill_trust",
    "behind_wall",
    "on_the_move",
    "closing_caution",
    "disengage",
}
VARIATION = 0.35  # of a weight's logarithm
PACE = 8.0
ARMIES_A_VARIATION = 10
ARMY_SIZE = 0.45  # of the budget


def shipped(game: Game, tactic: str) -> dict[str, float]:
    """The weights to tune. Of another tactic, those in which it differs from `skilled`."""
    same = {} if tactic == "skilled" else game.battles.styles["skilled"]
    weights = game.battles.styles[tactic].items()
    return {name: w for name, w in weights if w and name not in UNTUNED and w != same.get(name)}


def style_of(game: Game, tactic: str, logs: Numbers) -> dict[str, float]:
    """The weights that these logarithms stand for. They are data, so nothing is compiled."""
    weights = dict(zip(shipped(game, tactic), np.exp(logs).tolist(), strict=True))
    weights |= {share: min(weights[share], 0.95) for share in SHARES & set(weights)}
    return {**game.battles.styles[tactic], **weights}


def merit(game: Game, pairings: Pairings, styles: Styles, enemy: str, *seed: object) -> float:
    """Of the style `trial`, against the enemy's."""
    counts = tallies(game, pairings, ("trial", enemy), 2, *seed, styles=styles).mean(axis=0) / 2
    return float(counts[Tally.WINS] + counts[Tally.DRAWS] / 2 - TURN_COST * counts[Tally.TURNS])


def slopes(game: Game, tactic: str, logs: Numbers, pairs: int, *seed: object) -> Numbers:
    """A row for each pair of opposite variations, which meet the same armies and dice."""
    armies, _ = mirrored(game, pairs * ARMIES_A_VARIATION, ARMY_SIZE, *seed)
    signs = generator_for(0, "variations", *seed).choice([-1, 1], (pairs, len(logs)))
    rows = []
    for n, (sign, some) in enumerate(zip(signs, np.split(armies, pairs), strict=True)):
        # One opponent in four charges, or the weights would suit a cautious enemy alone.
        enemy = "charge" if n % 4 == 0 else "rival"
        rival = {
            "rival": style_of(game, tactic, logs)
            if tactic == "skilled"
            else game.battles.styles["skilled"]
        }
        up, down = (
            merit(
                game,
                (some, some),
                rival | {"trial": style_of(game, tactic, varied)},
                enemy,
                *seed,
                n,
            )
            for varied in (logs + VARIATION * sign, logs - VARIATION * sign)
        )
        rows.append(sign * (up - down) / (2 * VARIATION))
    return np.array(rows)


def climb(game: Game, tactic: str, rounds: int, pairs: int, seed: int) -> Numbers:
    start = np.log(list(shipped(game, tactic).values()))
    logs, variance = start, np.zeros(len(start))
    for number in range(rounds):
        steps = PACE * slopes(game, tactic, logs, pairs, seed, number)
        logs, variance = logs + steps.mean(axis=0), variance + steps.var(axis=0) / pairs
        print(f"round {number + 1}:", *(f"{weight:.3g}" for weight in np.exp(logs)), flush=True)
    # A weight that matters to few rosters drifts by chance, which could spoil their play.
    return np.where(abs(logs - start) > 1.5 * np.sqrt(variance), logs, start)


def confirm(game: Game, tactic: str, tuned: dict[str, float], armies: int, seed: int) -> None:
    pairings = mirrored(game, armies, 1.0, seed, "fresh")
    print(f"on {armies} fresh mirrored armies of full size, in %, with 95% intervals:")
    for tactics in (("tuned", "skilled"), ("tuned", "charge"), (tactic, "charge")):
        score = scores(game, pairings, tactics, 2, seed, "fresh", styles={"tuned": tuned})
        print(f"  {' against '.join(tactics)}: {percent(score)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", nargs="?", default="urban")
    parser.add_argument("--scenario")
    parser.add_argument("--tactics", default="skilled", choices=("skilled", "careful"))
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--pairs", type=int, default=400, help="of variations, in each round")
    parser.add_argument("--armies", type=int, default=3000, help="for the confirmation")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    game = load_game(args.ruleset, args.scenario)
    tuned = style_of(
        game, args.tactics, climb(game, args.tactics, args.rounds, args.pairs, args.seed)
    )
    for name, weight in shipped(game, args.tactics).items():
        print(f"{name:12}{weight:6.3g} -> {tuned[name]:.3g}")
    confirm(game, args.tactics, tuned, args.armies, args.seed)
