"""How good is learned play? Run `python benchmarks/learned.py CHECK RULESET...`.

The checks are the functions at the end. Scores are in %, and ± is a 95% interval.
"""

import argparse
import time
from dataclasses import replace

import numpy as np
from scipy import stats
from sparring import close_fights, drawn_rosters, error_of, percent, scores

from analyzer.analysis.intervals import Z
from analyzer.analysis.learning.players import TRAINING_BATTLES, player_for, spar
from analyzer.analysis.learning.training import train
from analyzer.analysis.learning.weights import shipped_weights, style_of
from analyzer.analysis.play import with_player
from analyzer.analysis.pricing.prices import fair_prices
from analyzer.analysis.settings import EFFORTS, Run, pricing_battles
from analyzer.games.game import Game
from analyzer.games.registry import load_game
from analyzer.ruleset.model.editor.edits import roster_edit

ONE_THREAD = Run(threads=1)
LEARNED = replace(ONE_THREAD, tactics=("learned", "learned"))
BATTLES = 4000
TIMED_BATTLES = 150
OPPONENTS, BATTLES_EACH = 30, 10  # for each roster


def strength(game: Game) -> None:
    """Each player against the hand-written tactics, and the time of a battle."""
    styles = game.battles.styles
    for number in (0, 1):
        player = player_for(game, ONE_THREAD, number)
        print(f"  player {number + 1} began as {player.start}, and trained for {player.trained:,}")
        for rival in ("skilled", "careful")[: 2 - number]:
            won = spar(game, player.style, BATTLES, ONE_THREAD, "fresh", opponent=styles[rival])
            print(f"    against {rival}: {percent(won)}", flush=True)
    seconds = np.zeros(2)
    both = player_for(game, ONE_THREAD).style, styles["skilled"]
    for lap in range(3):  # by turns, so that a busy machine slows both alike
        for n, style in enumerate(both):
            start = time.process_time()
            spar(game, style, TIMED_BATTLES, Run(threads=1, cache=False), lap, opponent=style)
            seconds[n] += time.process_time() - start
    milliseconds = 1000 * seconds[0] / (3 * TIMED_BATTLES)
    print(f"  a battle takes {milliseconds:.1f} ms, {seconds[0] / seconds[1]:.1f} times skilled's")


def rival(game: Game) -> None:
    """How exploitable a shipped player is: a copy of it trains against it alone."""
    weights = shipped_weights(game, 0)[player_for(game, ONE_THREAD).start]
    fixed = style_of(game, weights)
    trained = train(game, weights, TRAINING_BATTLES, 2, ONE_THREAD, "", opponent=fixed)
    won = spar(game, style_of(game, trained), BATTLES, ONE_THREAD, "rival", opponent=fixed)
    print(f"  after {TRAINING_BATTLES:,} battles, the rival scores {percent(won)}")


def rosters(game: Game) -> None:
    """What each roster gains by learned play, in close fights with opponents that play skilled."""
    names, styles = drawn_rosters(game), with_player(game, LEARNED).styles
    bar = stats.t.ppf(1 - 0.05 / len(names), OPPONENTS - 1)  # one-sided, with Bonferroni's bound
    for roster in names:
        pairings = close_fights(game, roster, OPPONENTS, 1)
        learned, skilled = (
            scores(game, pairings, (tactics, "skilled"), BATTLES_EACH, 1, roster, styles=styles)
            for tactics in ("learned", "skilled")
        )
        gain = learned - skilled
        verdict = "clearly worse" if gain.mean() < -bar * error_of(gain) else ""
        print(f"  {roster:24}{percent(skilled):>14}{percent(gain, '+'):>14} {verdict}", flush=True)


def _priced(game: Game, run: Run) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The rosters, the logs of their prices at quick effort, and the errors of those."""
    size = pricing_battles(game, EFFORTS["quick"], None, run)
    table = fair_prices(game, size, run).table.dropna(subset="fair")
    errors = np.log(table.high / table.low).to_numpy() / 2 / Z
    return list(table.roster), np.log(table.fair.to_numpy()), errors


def loop(game: Game) -> None:
    """Train, price, print those prices, and do it again. The moves should shrink to noise."""
    for number in range(1, 5):
        names, logs, errors = _priced(game, replace(with_player(game, LEARNED), seed=number))
        moves = abs(logs - np.log([game.rosters[name].points for name in names]))
        print(
            f"  round {number}: prices move by {np.median(moves):.1%} at the median and "
            f"{moves.max():.1%} at most; the median 95% margin is {Z * np.median(errors):.1%}",
            flush=True,
        )
        prices = zip(names, np.exp(logs).round(1).tolist(), strict=True)
        game = game.variant([roster_edit(name, "points", value=price) for name, price in prices])


def coverage(game: Game) -> None:
    """How often one seed's interval holds the mean of the other seeds, with one player."""
    seeds, run = 8, with_player(game, LEARNED)
    priced = [_priced(game, replace(run, seed=seed))[1:] for seed in range(1, seeds + 1)]
    logs, errors = np.array(priced).swapaxes(0, 1)
    others = (logs.sum(axis=0) - logs) / (seeds - 1)
    holds = abs(logs - others) <= Z * errors * np.sqrt(1 + 1 / (seeds - 1))  # their mean errs too
    print(f"  {holds.sum()} of {holds.size} intervals hold: {holds.mean():.1%}")


if __name__ == "__main__":
    checks = {check.__name__: check for check in (strength, rival, rosters, loop, coverage)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("rulesets", nargs="+")
    args = parser.parse_args()
    for ruleset in args.rulesets:
        print(ruleset, flush=True)
        checks[args.check](load_game(ruleset))
