"""`lookahead` is slow, so these battles are few and small."""

import random

from analyzer.games.urban.battle.log import What
from analyzer.games.urban.tactics.styles import STYLES
from analyzer.skirmish.tally import Tally
from tests.games.urban.battles import events_of, matchup, tally, with_fixtures
from tests.games.urban.bench import urban
from tests.games.urban.referee import review

AGAINST_SKILLED = ("lookahead", "skilled")
# One rollout an option a round: it overrules often, and takes little time.
HASTY = STYLES | {"lookahead": STYLES["lookahead"] | {"rollouts": 1}}


def log_of(game, a, b, tactics, **which):
    _, battle = game.battles.engine.play(matchup(game, a, b, 1, tactics, **which), logging=True)
    return events_of(battle)


def until(what, log):
    return log[: [event[0] for event in log].index(what)]


def test_it_beats_skilled_with_the_same_small_army():
    counts = tally(urban("ruins"), {"kobold": 3}, {"kobold": 3}, 24, AGAINST_SKILLED)
    assert counts[Tally.WINS] >= 18  # even play does that once in 90 times


def test_its_choice_does_not_depend_on_the_dice_to_come():
    """A duel starts from one position whatever the seed, so only the dice differ."""
    game = urban("duel", "scenario.distance=36")
    logs = [log_of(game, "kobold", "kobold", AGAINST_SKILLED, seed=seed) for seed in range(6)]
    openings = [until(What.DIE, log) for log in logs]
    assert What.OVERRULES in [event[0] for event in openings[0]]  # with the rollouts' mean result
    assert all(opening == openings[0] for opening in openings)
    assert len({log[len(openings[0])] for log in logs}) > 1


def test_rollouts_leave_the_real_battle_as_it_was():
    game, dice = urban("ruins"), 0
    for index in range(20):
        armies = "electromancer-cat", {"small-trebuchet": 1, "cowboy": 2}
        skilled = log_of(game, *armies, "skilled", first=index)
        looking = log_of(game, *armies, AGAINST_SKILLED, first=index, styles=HASTY)
        shared = until(What.OVERRULES, [*looking, (What.OVERRULES,)])
        assert shared == skilled[: len(shared)]
        dice += sum(event[0] == What.DIE for event in shared)
    assert dice > 20


def test_a_battle_does_not_depend_on_what_the_sandbox_last_held():
    game = urban("ruins")
    armies = {"small-trebuchet": 1, "rat": 1, "iron-man": 1}, {"green-dragon": 1, "kobold": 1}

    def story(index):
        return game.battles.replay(
            matchup(game, *armies, 1, "lookahead", first=index, styles=HASTY)
        )

    stories = [story(index) for index in range(4)]
    tally(game, "guts", "t-34", 1, "lookahead", styles=HASTY)  # each game has its own sandbox
    assert [story(index) for index in reversed(range(4))] == stories[::-1]
    assert "looks ahead" in str(stories)


def test_no_order_breaks_a_rule():
    """A foul in a rollout counts too, so this checks every option of every roster."""
    game = with_fixtures("ruins")
    chance, rosters = random.Random(1), list(game.rosters)
    for index, roster in enumerate(rosters):
        friend, *foes = chance.sample(rosters, 3)
        review(game, {roster: 1, friend: 1}, dict.fromkeys(foes, 1), AGAINST_SKILLED, index, HASTY)
