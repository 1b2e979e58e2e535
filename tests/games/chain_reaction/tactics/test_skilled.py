"""`skilled`, against the simple tactics."""

import pytest

from tests.games.chain_reaction.fights import army, drawn_armies, matchups, score, shipped


@pytest.mark.parametrize("scenario", ["ruins", "open", "indoors"])
@pytest.mark.parametrize("other", ["charge", "stand"])
def test_skilled_play_beats_simple_play(scenario, other):
    game = shipped(scenario)
    armies = drawn_armies(game, 200)
    assert score(game.battles.play(matchups(armies, armies, 2, ("skilled", other)))) > 0.6


def test_grenadiers_that_hold_a_room_are_worth_attacking():
    game = shipped("indoors")
    sappers = army(game, "sappers")
    # `stand` would score a half.
    assert score(game.battles.play(matchups(sappers, sappers, 1000, ("skilled", "stand")))) > 0.55
