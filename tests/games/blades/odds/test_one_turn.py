"""`attack` and `damage` against one turn of a battle."""

import pytest

from analyzer.games.blades.battle.log import What
from analyzer.games.blades.data.vocabulary import Result
from analyzer.games.blades.odds.exact import successes
from tests.games.one_turn import Duel, weapons_in

ROSTERS = """
rosters:
  post: {quality: 4, combat: 1}
  stump: {quality: 4, combat: 1, abilities: [tough, big]}
  plated: {quality: 4, combat: 2, abilities: [heavy-armor]}
  archer: {quality: 2, combat: 3, abilities: [shooter-long]}
  brave: {quality: 2, combat: 1, abilities: [fearless]}
  band: {models: {brave: 5}}
"""


@pytest.fixture
def duel(ruleset_file):
    path = ruleset_file(ROSTERS, header="format: 1\ngame: blades\nextends: blades\n")
    return lambda *how: Duel(path, *how)


@pytest.mark.parametrize("b", ["post", "stump", "plated"])
@pytest.mark.parametrize(
    ("a", "quality", "distance", "used", "by_actions"),
    [
        ("archer", 2, 10, "shot", ("Shot", "Aimed shot", "Aimed shot")),
        ("longbowman", 4, 18, "shot", ("Shot", "Aimed shot", "Aimed shot")),
        ("longbowman", 4, 19, "shot", ("Shot", "Aimed shot", "Aimed shot")),
        ("wizard", 3, 7, "spell", tuple(f"Spell of power {n}" for n in (1, 2, 3))),
    ],
)
def test_a_battle_deals_what_the_tables_give_for_its_actions(
    duel, a, quality, distance, used, by_actions, b
):
    """The tables give every model two actions, and a battle rolls three dice for them."""
    fight = duel(a, b, distance)
    ledger, exact = fight.fought(), fight.damage("weapon").set_index("weapon").exact
    assert weapons_in(ledger) == {used}
    expected = successes(quality, 3)[1:] @ exact[list(by_actions)].to_numpy()
    assert ledger["dealt"] == pytest.approx(expected, abs=0.025)
    assert fight.attack()["damage_exact"] == pytest.approx(exact[by_actions[1]])
    assert fight.damage("roster").exact.item() == pytest.approx(exact[by_actions[1]])


@pytest.mark.parametrize(
    ("distance", "used", "named"),
    [(0, {"melee"}, {"power-blow"}), (54, {"shot"}, {"aimed-shot"}), (55, set(), set())],
)
def test_a_bow_is_used_at_the_same_distances(duel, distance, used, named):
    fight = duel("archer", "post", distance, "scenario.depth=90")
    assert weapons_in(fight.fought()) == used
    assert fight.weapons() == named


def test_one_shot_takes_one_of_several_models(duel):
    fight = duel("archer", "band", 10)
    aimed, plain = fight.attack()["damage_exact"], fight.damage("weapon").set_index("weapon").exact
    expected = successes(2, 3)[1:] @ [plain["Shot"], aimed, aimed]
    assert fight.fought()["dealt"] == pytest.approx(expected, abs=0.025)


@pytest.mark.parametrize(("a", "quality"), [("knight", 3), ("troll", 5)])
@pytest.mark.parametrize("b", ["post", "plated"])
def test_the_first_blow_of_a_melee_kills_as_the_tables_say(duel, a, quality, b):
    """It is read from the log, since the target may also die of striking back in its own turn."""
    fight, kills = duel(a, b, 0), 0
    for n in range(1500):
        log = fight.game.battles.engine.play(fight.matchups(1, n), logging=True)[1]["log"]
        events = log["events"][: log["count"]]
        own = events[(events["what"] == What.TURN).cumsum() == 1]
        suffered = own[(own["what"] == What.SUFFERS) & (own["who"] == 1)]
        kills += (suffered["values"][:, 0] >= Result.KILLED).any()
    power_blow = fight.attack()["kills_exact"]
    plain = fight.damage("weapon").set_index("weapon").exact["Melee"]
    expected = successes(quality, 3)[1:] @ [plain, power_blow, power_blow]
    assert kills / 1500 == pytest.approx(expected, abs=0.04)
