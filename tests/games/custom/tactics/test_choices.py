"""`skilled` uses what a file offers, with no hint: small games in which the right play is plain."""

import re

import pytest
import yaml

import analyzer
from benchmarks.law import custom
from benchmarks.law.sweep import sweep

RIFLE = {"name": "Rifle", "range": 36}


@pytest.fixture
def game(tmp_path):
    def load(rosters, hits="d6 >= 4", distance=None, **sections):
        rules = {
            "format": 1,
            "game": "custom",
            "stats": {"model": {"move": 4, "hp": 3}, "weapon": {"range": 0, "dice": 1}},
            "attack": {"steps": {"die": "repeat(weapon.dice)", "damage": hits}},
            "scenario": {"victory": "kills"},
            "rosters": {id: {"points": 10} | roster for id, roster in rosters.items()},
        }
        path = tmp_path / "game.yaml"
        path.write_text(yaml.safe_dump(rules | sections, sort_keys=False))
        return analyzer.load(path, distance=distance)

    return load


def logs(study, a, b, battles=12):
    return ["\n".join(study.battle_log(a, b, number=n).line) for n in range(1, battles + 1)]


def test_a_sniper_aims_and_only_before_a_shot(game):
    study = game(
        {"sniper": {"abilities": ["aim"], "weapons": [RIFLE]}, "grunt": {"weapons": [RIFLE]}},
        hits="d6 >= if(attacker.aimed, 2, 6)",
        distance=18,
        counters={"aimed": {"most": 1, "lasts": "turn"}},
        actions={"move": {"move": "move"}, "shoot": {"attack": "ranged", "most": 1}},
        abilities={"aim": {"actions": {"aim": {"add": {"aimed": 1}}}}},
    )
    assert study.battle("sniper:3", "grunt:3", battles=500).low[0] > 0.95
    for log in logs(study, "sniper:3", "grunt:3"):
        assert (
            log.count("has aimed") == len(re.findall(r"has aimed\.\nA\d sniper attacks", log)) > 0
        )


def test_no_shot_is_fired_that_cannot_hit(game):
    study = game(
        {"gun": {"weapons": [RIFLE]}},
        hits="not attacker.moved and d6 >= 5",
        turn={"actions": 1},
        actions={"fire": {"attack": "ranged"}, "advance": {"move": "move", "attack": "ranged"}},
        scenario={"victory": "markers"},
    )
    log = "\n".join(logs(study, "gun:3", "gun:3"))
    assert "moves" in log
    assert "attacks" in log
    assert not re.search(r"(\w\d) gun \(advance\) moves .*\n\1 gun attacks", log)


@pytest.mark.parametrize("as_a_weapon", [True, False])
def test_a_single_use_is_kept_for_a_worthy_target(game, as_a_weapon):
    wizard = {"hp": 40, "points": 50, "weapons": [{"name": "Spark", "range": 8}]}
    if as_a_weapon:
        wizard["weapons"].append({"name": "Doom", "range": 8, "dice": 12, "uses": 1})
    else:
        wound = {"whom": "other", "do": "wound", "amount": 6}
        doom = {"target": "enemy", "within": 8, "uses": 1, "effects": [wound]}
        wizard["abilities"] = [{"name": "Doom", "actions": {"doom": doom}}]
    goblin = {"hp": 1, "points": 3, "move": 9, "weapons": [{"name": "Dart", "range": 6}]}
    ogre = {"hp": 8, "points": 60, "move": 2, "weapons": [{"name": "Sling", "range": 4}]}
    study = game({"wizard": wizard, "goblin": goblin, "ogre": ogre}, distance=20)
    pattern = r"attacks B\d (\w+).*\n *Doom" if as_a_weapon else r"uses doom on B\d (\w+)"
    targets = re.findall(pattern, "\n".join(logs(study, "wizard", "goblin:2,ogre")))
    assert len(targets) >= 10
    assert set(targets) == {"ogre"}


def test_a_pool_goes_to_the_unit_that_gains_most(game):
    double = {
        "when": "attacking",
        "optional": True,
        "spend": {"cp": 1},
        "set": {"damage": "2 * damage"},
    }
    study = game(
        {
            "recruit": {"weapons": [RIFLE]},
            "cannon": {"points": 9, "weapons": [RIFLE | {"dice": 6}]},
            "wall": {"hp": 200, "points": 200, "weapons": [{"name": "Shove"}], "move": 0},
        },
        distance=12,
        turn={"actions": 1},
        pools={"cp": {"each_round": 1, "most": 3}},
        rules={"effort": {"effects": [double]}},
    )
    users = re.findall(
        r"A\d (\w+) uses effort", "\n".join(logs(study, "recruit:4,cannon", "wall", 3))
    )
    assert len(users) > 30
    assert users.count("cannon") > 0.9 * len(users)


def test_a_blast_spares_friends(game):
    study = game(
        {
            "mortar": {"weapons": [RIFLE | {"area": 3}]},
            "guard": {"points": 60, "hp": 6, "move": 8, "weapons": [{"name": "Sword"}]},
            "rat": {"points": 5, "hp": 6, "weapons": [{"name": "Teeth"}]},
        },
        distance=20,
        engagement={"shoot_into": 100},
    )
    log = "\n".join(logs(study, "mortar,guard", "rat:3"))
    assert "The blast catches B" in log
    assert "The blast catches A" not in log


def test_fast_units_meet():
    study = analyzer.load("two-actions", scenario="kills")
    assert study.battle("sled-hound:6", "sled-hound:6", battles=400).draws[0] < 100


@pytest.mark.parametrize(
    ("system", "a", "b", "used"),
    [
        (
            "platoon",
            "rifle-section:2,militia,lieutenant,medic,mortar",
            "grenadiers,highlanders:2,gun-team,light-tank",
            ["action Rally", "Take cover", "action Ambush", "out of turn", "blast catches"],
        ),
        (
            "warband",
            "captain,watchman:3,crossbowman:2,surgeon,lamplighter",
            "rat-king,cutpurse:3,cellar-ogre,powder-rat:2,damp-witch",
            ["Shield of light", "Tend", "Sleep", "Flare", "Frenzy", "Second try", "Charm", "Watch"],
        ),
    ],
)
def test_a_starter_systems_choices_are_used(system, a, b, used):
    log = "\n".join(logs(analyzer.load(system), a, b, 20))
    assert [words for words in used if words not in log] == []


@pytest.mark.parametrize("system", ["two-actions", "platoon"])
def test_one_more_choice_seldom_hurts(system):
    outcomes = sweep(system, custom.choice_drawer(system), range(25))
    assert len([str(outcome) for outcome in outcomes if outcome.breaks_law]) <= 1


def test_a_shield_that_stops_one_attack_does_not_scare_attackers_off(game):
    shield = {"name": "Shield", "effects": [{"when": "attacked", "uses": 1, "set": {"damage": 0}}]}
    rosters = {"grunt": {"weapons": [RIFLE]}, "knight": {"abilities": [shield], "weapons": [RIFLE]}}
    assert game(rosters, distance=12).battle("grunt:3", "knight", battles=200).low[0] > 0.9
