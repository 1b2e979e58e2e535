"""Abilities that give others, and those of `quality-defence` against sums done by hand."""

import pytest
import yaml

import analyzer
from analyzer import InputError
from analyzer.games.registry import load_game
from analyzer.ruleset.model.tree import shipped

STARTER = yaml.safe_load((shipped()["quality-defence"] / "abilities.yaml").read_text("utf-8"))


def duel(own, mine=(), theirs=(), weapon=None, target=None, **keys):
    """One die that hits on 4+, against a block of 4+."""
    gun = {"name": "Gun", "range": 24} | (weapon or {})
    rosters = {
        "a": {"points": 10, "abilities": list(mine), "weapons": [gun]},
        "b": {"points": 10, "hp": 12, "abilities": list(theirs)} | (target or {}),
    }
    return own(based_on="quality-defence", rosters=rosters, **keys)


def damage(path, distance=12):
    run = analyzer.load(path).attack("a", "b", distance=distance, trials=1).attrs["run"]
    return run["damage_exact"]


MOB = {"hp": 1, "models": [{"count": 9}]}


@pytest.mark.parametrize(
    ("mine", "theirs", "keys", "in_36ths"),
    [
        ([], [], {}, 3 * 3),
        (["precise"], [], {}, 4 * 3),
        (["imprecise"], [], {}, 2 * 3),
        (["piercing(2)"], [], {}, 3 * 5),
        (["crack(2)"], [], {}, 2 * 3 + 5),
        (["surge"], [], {}, 4 * 3),
        (["relentless"], [], {}, 4 * 3),
        (["predator"], [], {}, 3.5 * 3),
        (["rupture"], ["regeneration"], {}, 4 * 3),
        (["cruel"], ["regeneration"], {}, 3 * 3.5 * 4 / 6),
        (["cruel", "very-cruel"], [], {}, 3 * 4),
        (["bane"], ["regeneration"], {}, 3 * 3.5),
        (["shred"], [], {}, 3 * 4),
        (["shred"], [], {"target": MOB}, 3 * 4),
        (["smash"], [], {"target": MOB | {"defence": 5}}, 3 * 3 * 4),
        (["smash"], [], {"target": MOB}, 3 * 3),
        (["tear"], [], {"target": {"hp": 6}}, 3 * 5),
        (["tear", "slayer"], [], {"target": {"defence": 2}}, 3 * 3),
        (["unstoppable"], ["stealth", "evasive", "regeneration"], {}, 3 * 3),
        (["marksman(3)"], [], {}, 4 * 3),
        (["versatile"], [], {"target": {"defence": 2}}, 3 * 2),
        (["versatile"], [], {"target": {"defence": 6}}, 4 * 5),
        (["unpredictable"], [], {}, 3.5 * 3.5),
        (["artillery"], [], {}, 4 * 3),
        ([], ["artillery"], {}, 1 * 3),
        ([], ["shielded"], {}, 3 * 2),
        ([], ["fortified"], {}, 3 * 3),
        ([], ["fortified"], {"weapon": {"ap": 2}}, 3 * 4),
        ([], ["guarded"], {"weapon": {"ap": 1}}, 3 * 3),
        ([], ["self-repair"], {}, 3 * 3 * 5 / 6),
        ([], ["self-repair", "quick-repair"], {}, 3 * 3 * 4 / 6),
        ([], ["aircraft"], {"weapon": {"range": 18}}, 0),
        ([], ["shrouded"], {"weapon": {"range": 18}}, 3 * 3),
    ],
    ids=str,
)
def test_a_starters_ability_does_what_its_text_says(own, mine, theirs, keys, in_36ths):
    assert damage(duel(own, mine, theirs, **keys)) == pytest.approx(in_36ths / 36)


def test_every_ability_of_the_starter_loads_and_plays_without_a_foul(own):
    rosters = {
        f"r-{id}": {
            "points": 10,
            "hp": 3,
            "abilities": [id],
            "weapons": [{"name": "Gun", "range": 18}, {"name": "Fist"}],
        }
        for id, ability in STARTER["abilities"].items()
        if not ability.get("first")
    }
    study = analyzer.load(own(based_on="quality-defence", rosters=rosters))
    ids = list(rosters)
    for n in range(0, len(ids) - 1, 16):
        a, b = ",".join(ids[n : n + 16 : 2]), ",".join(ids[n + 1 : n + 16 : 2])
        assert study.battle(a, b, battles=20).lost_a[0] > 0


def test_a_given_ability_holds_under_its_condition_and_never_twice(own):
    far = {"abilities": {"far": {"if": "distance > 9", "gives": ["surge", "piercing(1)"]}}}
    assert damage(duel(own, ["far"], **far)) == pytest.approx(4 * 4 / 36)
    assert damage(duel(own, ["far"], **far), 6) == pytest.approx(3 * 3 / 36)
    assert damage(duel(own, ["far", "surge", "piercing"], **far)) == pytest.approx(4 * 5 / 36)


@pytest.mark.parametrize(
    ("status", "in_36ths"),
    [
        ({"gives": ["evasive"]}, 2 * 3),
        ({"gives_attackers": ["crack(2)"]}, 2 * 3 + 5),
        ({"gives": ["quick-repair"]}, 3 * 3 * 4 / 5),
        ({"effects": [{"when": "attacked", "add": {"weapon.attacks": "lit"}}]}, 2 * 3 * 3),
    ],
)
def test_a_status_acts_on_the_unit_that_has_it(own, status, in_36ths):
    for start, expected in ((1, in_36ths), (0, 3 * 3)):
        torch = {"counters": {"lit": status | {"start": start}}, "gives": ["self-repair"]}
        path = duel(own, [], ["torch", "self-repair"], abilities={"torch": torch})
        assert damage(path) == pytest.approx(expected / 36 * 5 / 6)


def test_an_effect_can_lengthen_one_actions_move(own):
    def first_move(ability):
        walker = {"points": 10, "abilities": ability, "weapons": [{"name": "Fist"}]}
        path = own(based_on="quality-defence", rosters={"a": walker, "b": {"points": 10}})
        study = analyzer.load(path, distance=15, tactics="charge", tactics_b="stand")
        return study.battle("a", "b", battles=300).turns[0]

    # It charges 12, or 16; and a rush cannot strike.
    assert first_move(["rapid-charge"]) < first_move(["rapid-rush"]) - 0.4


def test_an_unused_ability_of_the_starter_breaks_no_game_and_takes_no_name(own):
    path = duel(
        own,
        ["Fear"],
        abilities={
            "dread": {"name": "Fear", "effects": [{"when": "attacking", "set": {"hits": 1}}]}
        },
        rules={"counter": {"effects": [{"when": "attacking", "add": {"weapon.attacks": 1}}]}},
        actions={"rush": None},
        counters={"growth": {"start": 1, "effects": [{"add": {"defence": 1}}]}},
    )
    assert damage(path) == pytest.approx(2 * 4 / 6)


def test_an_upgrade_adds_models_before_the_others_reach_them(own):
    upgrades = {"more": {"points": 5, "adds": 4}, "aim": {"points": 5, "abilities": ["precise"]}}
    squad = {"points": 10, "models": [{"count": 2}], "upgrades": ["aim", "more"]}
    squad["weapons"] = [{"name": "Gun", "range": 24}]
    path = own(based_on="quality-defence", upgrades=upgrades, rosters={"a": squad, "b": {"hp": 9}})
    run = analyzer.load(path).attack("a+aim+more", "b", trials=1).attrs["run"]
    assert run["damage_exact"] == pytest.approx(6 * 4 * 3 / 36)


@pytest.mark.parametrize(
    ("abilities", "message"),
    [
        ({"x": {"gives": ["y"]}, "y": {"gives": ["x"]}}, "these give each other"),
        ({"x": {"gives": ["impact"]}}, "abilities.x.gives.0: 'impact' cannot be given"),
        ({"x": {"shares": ["furius"]}}, "abilities.x.shares.0: .*furious"),
        ({"x": {"counters": {"c": {"gives_attackers": ["stealth"]}}}}, "its own attacks"),
        (
            {"x": {"gives": ["fast"], "counters": {"c": {"effects": [{"add": {"mve": 1}}]}}}},
            "abilities.x.counters.c.effects.0.add.mve",
        ),
    ],
)
def test_a_mistake_is_named_where_it_is_written(own, abilities, message):
    with pytest.raises(InputError, match=message):
        load_game(duel(own, abilities=abilities))


def test_added_models_need_seats(own):
    squad = {"points": 10, "models": [{"count": 2}], "upgrades": ["more"]}
    rosters = {"a": squad, "cart": {"points": 10, "carries": 5}}
    path = own(based_on="quality-defence", upgrades={"more": {"adds": 4}}, rosters=rosters)
    with pytest.raises(InputError, match="carries 5, and its passengers need 6 seats"):
        analyzer.load(path).battle("cart+a+more", "a")
