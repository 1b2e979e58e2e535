"""`lookahead` is slow, so these battles are few and small."""

import collections

import numpy as np

from analyzer.analysis.rosters import printed_prices
from analyzer.games.blades.battle.log import What
from analyzer.games.blades.battle.narration import BladesNarrator
from analyzer.games.blades.tactics.styles import STYLES
from analyzer.skirmish.matchups import Matchups
from analyzer.skirmish.tally import Tally
from tests.games.blades.armies import game_of
from tests.games.blades.referee import check_log, events_of

AGAINST_SKILLED = ("lookahead", "skilled")
OVERRULES = {What.OVERRULES_ROLL, What.OVERRULES_ORDER}
# With few rollouts an option, it overrules often, and takes little time.
HASTY = {**STYLES, "lookahead": {**STYLES["lookahead"], "rollouts": 1}}


def matchup(game, a, b, tactics=AGAINST_SKILLED, seed=1, first=0, battles=1, styles=STYLES):
    a, b = (np.array([[side.count(name) for name in game.rosters]], np.int32) for side in (a, b))
    return Matchups(a, b, np.array([[seed, first, battles]]), printed_prices(game), tactics, styles)


def log_of(game, *args, **kwargs):
    _, battle = game.battles.engine.play(matchup(game, *args, **kwargs), logging=True)
    events = events_of(battle)
    return [(*event[:-1], tuple(event[-1].tolist())) for event in events.tolist()]


def until(kinds, log):
    return log[: next((n for n, event in enumerate(log) if event[0] in kinds), len(log))]


def test_it_beats_skilled_where_that_plays_badly():
    game, armies = game_of(), (["mummy"], ["knight"])
    usual, better = (
        game.battles.play(matchup(game, *armies, tactics, battles=battles)).tallies[0, Tally.WINS]
        / battles
        for tactics, battles in ((("skilled", "skilled"), 2000), (AGAINST_SKILLED, 40))
    )
    assert better > usual + 2 * 0.5 / 40**0.5


def test_its_choices_do_not_depend_on_the_dice_to_come():
    """A duel starts from one position whatever the seed, so only the dice differ."""
    game, openings, orders = (
        game_of("duel", ("scenario.distance=20",)),
        set(),
        collections.defaultdict(list),
    )
    for seed in range(12):
        log = log_of(game, ["mummy"], ["knight"], seed=seed)
        opening = until({What.QUALITY_ROLL}, log)
        roll, *rest = log[len(opening) :]
        openings.add(tuple(opening))
        successes = roll[-1][5]
        orders[successes].append(tuple(until({What.QUALITY_ROLL, What.SCORE}, rest)))
    assert len(openings) == 1 < len(orders)
    assert all(len(set(alike)) == 1 for alike in orders.values())
    # An event of overruling holds the rollouts' mean result.
    assert any(
        e[0] == What.OVERRULES_ORDER for alike in orders.values() for o in alike[1:] for e in o
    )


def test_rollouts_leave_the_real_battle_as_it_was():
    game, rolls = game_of("duel", ("scenario.distance=10",)), 0
    for index in range(30):
        armies = ["trapper", "knight"], ["wolf", "orc-brute"]
        skilled = log_of(game, *armies, ("skilled", "skilled"), first=index)
        shared = until(OVERRULES, log_of(game, *armies, first=index, styles=HASTY))
        assert shared == skilled[: len(shared)]
        rolls += sum(event[0] == What.SCORE for event in shared)
    assert rolls > 20


def test_a_battle_does_not_depend_on_what_the_sandbox_last_held():
    game, both = game_of(), ("lookahead", "lookahead")
    armies = ["trapper", "rat-swarm", "rat-swarm"], ["necromancer", "undying-champion"]

    def story(index):
        return game.battles.replay(matchup(game, *armies, both, first=index, styles=HASTY))

    stories = [story(index) for index in range(4)]
    game.battles.play(matchup(game, ["captain", "wolf"], ["troll"], both, styles=HASTY))
    assert [story(index) for index in reversed(range(4))] == stories[::-1]
    assert "looks ahead" in str(stories)


def test_no_order_breaks_a_rule():
    """A foul in a rollout counts too, so this checks every option of every profile."""
    game = game_of()
    names = list(game.loaded.profiles)
    for n, name in enumerate(names):
        armies = [name, name, names[n - 7]], [names[n - 11], names[n - 19]]
        one = matchup(game, *armies, first=n, styles=HASTY)
        results, battle = game.battles.engine.play(one, logging=True)
        assert battle["fouls"] == 0
        check_log(battle, game.loaded)
        assert BladesNarrator(battle, game.loaded).replay(results.tallies[0]).frames[-1].tokens
