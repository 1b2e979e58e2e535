"""The player of `learned` for a game: where it starts, how long it trains, and how good it is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds, scores_of
from analyzer.analysis.intervals import score_interval
from analyzer.analysis.learning.lessons import BATTLES_A_STEP
from analyzer.analysis.learning.training import train
from analyzer.analysis.learning.weights import Weights, shipped_weights, style_of, untrained
from analyzer.analysis.rosters import printed_prices
from analyzer.analysis.settings import Run
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.ruleset.sources import read_shipped, shipped
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Numbers

TRAINING_BATTLES = 32_000
TEST_BATTLES = 1_000
AUDITION_BATTLES = 200  # for each shipped player, to find the nearest


@dataclass(frozen=True)
class Player:
    style: Mapping[str, Any]
    start: str  # the shipped ruleset whose weights it began from, if any
    trained: int  # its battles of training on this ruleset
    # Against `skilled`, on fresh mirrored armies:
    score: float
    low: float
    high: float
    test_battles: int

    @property
    def beats_skilled(self) -> bool:
        return self.low > 0.5


def player_for(game: Game, run: Run, number: int = 0, battles: int | None = None) -> Player:
    """Train and test the first (0) or second (1) player. Neither depends on the run's seed.

    By default, a shipped ruleset's own player is not trained further.
    """
    if battles is None:
        battles = 0 if is_as_shipped(game) else TRAINING_BATTLES
    start, weights = _nearest(game, run, number)
    if battles:
        label = _("Training a second player") if number else _("Training a player")
        weights = train(game, weights, battles, number, run, label)
    style = style_of(game, weights)
    scores = spar(game, style, TEST_BATTLES, run, "test", number)
    trained = -(-battles // BATTLES_A_STEP) * BATTLES_A_STEP
    return Player(style, start, trained, *score_interval(scores), TEST_BATTLES)


def is_as_shipped(game: Game) -> bool:
    """Whether the game is a shipped ruleset, unchanged and on its usual scenario."""
    source = game.source
    if source.path not in shipped().values() or game.changes:
        return False
    if source.tree.plain() != read_shipped(source.path).plain():  # as after a rebalance
        return False
    return game.scenario == game.loader.load(source).scenario


def _nearest(game: Game, run: Run, number: int) -> tuple[str, Weights]:
    """A shipped ruleset's own weights, or else those that play this game best as they are."""
    candidates = shipped_weights(game, number)
    if not candidates:
        return "", untrained(game.battles.features())
    own = [name for name in candidates if shipped()[name] == game.source.path]
    names = own or list(candidates)

    def score(name: str) -> float:
        style = style_of(game, candidates[name])
        return float(spar(game, style, AUDITION_BATTLES, run, "audition", number).mean())

    best = names[0] if len(names) == 1 else max(names, key=score)
    return best, candidates[best]


def spar(
    game: Game,
    style: Mapping[str, Any],
    battles: int,
    run: Run,
    *labels: object,
    opponent: Mapping[str, Any] | None = None,
) -> Numbers:
    """A style's score in each of so many mirrored battles, against `skilled` or an `opponent`.

    It has each side of the table in half of them. The `labels` choose the armies and the dice.
    """
    generator = generator_for(0, "sparring", *labels)
    prices = printed_prices(game)
    armies, _others = Recruiter(game, prices, generator).pairings(battles, gap=0.0)
    seeds = fresh_seeds(generator, battles)
    styles = {"learned": style, "opponent": opponent or game.battles.styles["skilled"]}
    scores = []
    for side, tactics in enumerate((("learned", "opponent"), ("opponent", "learned"))):
        mirrored = armies[side::2], armies[side::2]
        match = replace(run, tactics=tactics, styles=styles)
        results = fight_once(game, mirrored, seeds[side::2], prices, match, _("Testing the player"))
        scores.append(abs(side - scores_of(results.tallies)))
    return np.concatenate(scores)
