"""A run's learned player in words: how it did against `skilled`, and where it came from."""

from collections.abc import Mapping
from typing import Any

from analyzer.language import _, ngettext
from analyzer.results.figures import percent_with_span


def player_words(run: Mapping[str, Any]) -> str:
    """The sentences on the run's player, or "" if it asked for none."""
    player = run.get("player")
    if not player:
        return ""
    words = [_test_words(player), _training_words(player)]
    if not player["used"]:
        words.append(_("More training may help."))
    return " ".join(words)


def _test_words(player: Mapping[str, Any]) -> str:
    battles = player["test_battles"]
    score = percent_with_span(player["score"], player["low"], player["high"], battles)
    if player["used"]:
        return ngettext(
            "The learned player beat skilled play, with a score of {score} in {n:,} fresh battle.",
            "The learned player beat skilled play, with a score of {score} in {n:,} fresh battles.",
            battles,
            score=score,
        )
    return ngettext(
        "Skilled play stood in for the learned player, which was not shown to be better: it "
        "scored {score} against it in {n:,} fresh battle.",
        "Skilled play stood in for the learned player, which was not shown to be better: it "
        "scored {score} against it in {n:,} fresh battles.",
        battles,
        score=score,
    )


def _training_words(player: Mapping[str, Any]) -> str:
    start, battles = player["start"], player["trained"]
    if not start:
        return ngettext(
            "It began from nothing, and trained for {n:,} battle.",
            "It began from nothing, and trained for {n:,} battles.",
            battles,
        )
    if not battles:
        return _("It is the player shipped for {start}, with no more training.", start=start)
    return ngettext(
        "It began as the player shipped for {start}, and trained for {n:,} battle.",
        "It began as the player shipped for {start}, and trained for {n:,} battles.",
        battles,
        start=start,
    )
