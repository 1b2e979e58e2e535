"""Who plays a run's battles: a learned player is made ready, and used only if it is any good."""

from dataclasses import replace

from analyzer.analysis.learning.players import Player, player_for
from analyzer.analysis.settings import LEARNED, Run
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _


def has_learned_play(game: Game) -> bool:
    return LEARNED in game.battles.styles


def with_player(game: Game, run: Run) -> Run:
    """The run with the game's own player for `learned`, or with `skilled` if that one fails.

    Keep the run for every variant of the game, so that their battles stay paired.
    """
    if LEARNED not in run.tactics:
        return run
    player = player_for(game, run, 0, run.training)
    if _is_fit(player):
        return _played_by(player, run)
    a, b = ("skilled" if name == LEARNED else name for name in run.tactics)
    return replace(run, tactics=(a, b), player=_figures(player))


def with_second_player(game: Game, run: Run) -> Run:
    """The run with a player that was trained apart from the first. Raises if that one fails."""
    player = player_for(game, run, 1, run.training)
    if not _is_fit(player):
        raise InputError(_("it did not clearly beat skilled play"))
    return _played_by(player, run)


def _is_fit(player: Player) -> bool:
    has_learned = bool(player.start or player.trained)
    return has_learned and bool(player.beats_skilled)


def _played_by(player: Player, run: Run) -> Run:
    return replace(run, styles={**run.styles, LEARNED: player.style}, player=_figures(player))


def _figures(player: Player) -> dict[str, object]:
    """What a result says of a player. Its weights stay out, since they are no JSON."""
    return {
        "used": _is_fit(player),
        "score": float(player.score),
        "low": float(player.low),
        "high": float(player.high),
        "test_battles": player.test_battles,
        "trained": player.trained,
        "start": player.start,
    }
