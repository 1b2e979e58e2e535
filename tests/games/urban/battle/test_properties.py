"""Random armies of every roster, with each battle's log checked by the referee."""

import random

import pytest

from analyzer.games.urban.battle.log import What
from tests.games.urban.battles import matchup, with_fixtures
from tests.games.urban.referee import Referee, review

SCENARIOS = ["open", "ruins", "dense", "duel"]
TACTICS = ["stand", "charge", "skilled", "learned"]
OTHER_READINGS = [
    f"readings.{name}={list(question.answers)[-1]}"
    for name, question in with_fixtures("ruins").ruleset.questions.items()
]


def random_armies(game, seed, count):
    """Pairs of armies. Each roster is dealt before any is dealt again."""
    chance, deck = random.Random(seed), []
    for _ in range(count):
        armies = {}, {}
        for army in armies:
            for _ in range(chance.randint(1, 6)):
                deck = deck or chance.sample(list(game.rosters), len(game.rosters))
                army[deck.pop()] = chance.choice([1, 1, 1, 2, 3])
        yield armies


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_no_battle_breaks_a_rule(scenario, tactics):
    game = with_fixtures(scenario)
    for index, (a, b) in enumerate(random_armies(game, f"{scenario} {tactics}", 15)):
        review(game, a, b, tactics, index)


def test_no_battle_breaks_a_rule_under_the_other_readings():
    game = with_fixtures("ruins", *OTHER_READINGS)
    for index, (a, b) in enumerate(random_armies(game, "readings", 15)):
        review(game, a, b, ("skilled", "charge"), index)


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_no_tactic_gives_an_illegal_order(scenario, tactics):
    """Unlogged battles are quick, so this looks at many more of them."""
    game = with_fixtures(scenario)
    for a, b in random_armies(game, f"fouls {scenario} {tactics}", 40):
        _, battle = game.battles.engine.play(matchup(game, a, b, 6, (tactics, "skilled")))
        assert battle["fouls"] == 0, (a, b)


@pytest.mark.parametrize(
    ("what", "name", "change"),
    [(What.LEG, "x", 50), (What.ACTIVATES, "first value", -1000), (What.LOSES, "first value", -1)],
)
def test_the_referee_objects_to_a_falsified_log(what, name, change):
    game = with_fixtures("ruins")
    _, battle = game.battles.engine.play(
        matchup(game, "knights", "berserkers", 1, "charge"), logging=True
    )
    events = battle["log"]["events"][: battle["log"]["count"]]
    column = events["values"][:, 0] if name == "first value" else events[name]
    column[events["what"] == what] += change
    with pytest.raises(AssertionError):
        Referee(game, battle).review()


@pytest.mark.parametrize(
    ("what", "value", "roster"),
    [(What.RECURS, 2, "poisoner"), (What.PLANTS, 1, "sapper"), (What.EXPLODES, 0, "sapper")],
)
def test_the_referee_objects_to_what_lasts_or_waits_too_long(what, value, roster):
    game = with_fixtures("duel")
    one = matchup(game, {roster: 3}, {"french-infantry": 1}, 1, "skilled")
    _, battle = game.battles.engine.play(one, logging=True)
    Referee(game, battle).review()
    events = battle["log"]["events"][: battle["log"]["count"]]
    assert (events["what"] == what).any()
    events["values"][events["what"] == what, value] += 1
    with pytest.raises(AssertionError):
        Referee(game, battle).review()


@pytest.mark.parametrize("tactics", ["charge", "skilled"])
def test_200_models_a_side(tactics):
    a = {"desert-storm": 10, "french-infantry": 10, "berserkers": 15, "t-34": 5, "mega-knight": 15}
    b = {"elves": 20, "wehrmacht": 10, "rat": 30, "small-trebuchet": 5, "iron-man": 4, "thanos": 1}
    game = with_fixtures("ruins")
    for army in (a, b):
        assert sum(game.rosters[name].models * copies for name, copies in army.items()) == 200
    review(game, a, b, tactics, 0)
