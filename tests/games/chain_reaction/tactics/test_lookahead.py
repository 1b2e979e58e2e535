"""`lookahead` is slow, so these battles are few and small."""

import itertools
from collections import Counter

import pytest

from analyzer.games.chain_reaction.battle.log import What
from analyzer.games.chain_reaction.tactics.styles import STYLES
from analyzer.games.registry import load_game
from tests.games.chain_reaction.fights import army, logged, matchups, score, shipped
from tests.games.chain_reaction.referee import Referee

AGAINST_SKILLED = ("lookahead", "skilled")

# With few rollouts it overrules by chance, and takes little time.
HASTY = {**STYLES, "lookahead": {**STYLES["lookahead"], "rollouts": 4}}


def log_of(game, a, b, tactics, index, styles=STYLES):
    return logged(game, matchups(army(game, a), army(game, b), 1, tactics, index, styles))[0]


def before_it_overrules(log):
    return list(itertools.takewhile(lambda event: event.what != What.LOOKS_AHEAD, log))


def test_it_beats_skilled_with_the_same_squad():
    game = shipped("ruins")
    squad = army(game, "armoured-marines")
    assert (
        score(game.battles.play(matchups(squad, squad, 40, AGAINST_SKILLED))) > 0.68
    )  # 1 in 100 by luck


def test_its_choice_does_not_depend_on_the_dice_to_come():
    """A duel starts from one position, so battles with one activation roll differ only later."""
    game, openings = load_game("5150", "duel", ["scenario.distance=22"]), {}
    for index in range(0, 40, 2):
        log = log_of(game, "armoured-marines", "gangers", AGAINST_SKILLED, index)
        start = next(n for n, event in enumerate(log) if event.what == What.TURN)
        turn, _, choice = [event for event in log[start:] if event.what != What.ACTIVATES][:3]
        roll = next(event.faces for event in log[start + 1 :] if event.faces)
        gain = choice.a if choice.what == What.LOOKS_AHEAD else None
        if turn.a != turn.b:
            openings.setdefault((turn.a, turn.b), []).append((gain, roll))
    alike = [tuple(map(set, zip(*seen, strict=True))) for seen in openings.values()]
    assert all(len(gains) == 1 for gains, _ in alike)
    assert any(gains != {None} and len(rolls) > 1 for gains, rolls in alike)


def test_rollouts_leave_the_real_battle_as_it_was():
    game, shots = shipped("ruins"), 0
    for index in range(12):
        skilled = log_of(game, "sappers", "troopers", ("skilled", "skilled"), index)
        shared = before_it_overrules(
            log_of(game, "sappers", "troopers", AGAINST_SKILLED, index, HASTY)
        )
        assert shared == skilled[: len(shared)]
        shots += sum(event.what == What.SHOT for event in shared)
    assert shots > 10


def test_a_battle_does_not_depend_on_what_the_sandbox_last_held():
    game = shipped("ruins")

    def story(index, a="sappers", b="breachers"):
        return game.battles.replay(
            matchups(army(game, a), army(game, b), 1, ("lookahead",) * 2, index, HASTY)
        )

    stories = [story(index) for index in range(3)]
    story(7, "militia", "raiders")
    assert [story(index) for index in reversed(range(3))] == stories[::-1]
    assert "looks ahead" in str(stories)


@pytest.mark.parametrize(("scenario", "battles"), [("ruins", 16), ("indoors", 6)])
def test_no_order_breaks_a_rule(scenario, battles):
    game, seen = shipped(scenario), Counter()
    rosters = list(game.rosters)
    for n in range(battles):
        a, b = (army(game, rosters[k % len(rosters)]) for k in (n, 3 * n + 5))
        events, battle = logged(game, matchups(a, b, 1, ("lookahead",) * 2, n, HASTY))
        seen += Referee(game, battle).read(events)
    assert seen[What.LOOKS_AHEAD] > 2 * battles
