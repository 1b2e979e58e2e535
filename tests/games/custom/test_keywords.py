"""The keywords of `hit-wound-save`, and the rules that imported armies get beside them."""

from pathlib import Path

import pytest
import yaml

import analyzer
from analyzer.games.custom.battle.log import What
from analyzer.games.registry import load_game
from tests.games.custom.battle.test_worked_examples import attackers_in
from tests.games.custom.record import play_with_dice

NAMES = Path(analyzer.__file__).parent / "importing" / "names" / "hit-wound-save.yaml"
WITH = yaml.safe_load(NAMES.read_text("utf-8"))["with"]
# Each of these hits, wounds and fails its save on half of the rolls, so an attack deals 1/8.
GUN = {"name": "Gun", "range": 24, "skill": "4+", "strength": 4}
TARGET = {"points": 9, "toughness": 4, "save": "4+", "hp": 30}
AGAINST = ["infantry", "vehicle", "monster", "fly", "psyker", "character", "epic-hero", "titanic"]
AGAINST += ["walker", "mounted", "beast", "swarm", "aircraft", "fortification", "daemon", "chaos"]


def ruleset(own, weapon, a=None, b=None, rosters=None, **more):
    ours = {"points": 9, "hp": 9, "weapons": [GUN | weapon]} | (a or {})
    rosters = {"a": ours, "b": TARGET | (b or {})} | (rosters or {})
    return own(based_on="hit-wound-save", rosters=rosters, **more)


def exact(path, distance):
    table = analyzer.load(path, threads=1).attack("a", "b", distance=distance, trials=10)
    return table.attrs["run"]["damage_exact"]


@pytest.mark.parametrize(
    ("abilities", "target", "distance", "mean"),
    [
        (["assault", "pistol", "psychic"], {}, 20, 1 / 8),
        (["heavy"], {}, 20, 4 / 6 / 4),
        (["blast"], {"models": [{"count": 4}]}, 20, 1 / 8),
        (["blast"], {"models": [{"count": 14}]}, 20, 3 / 8),
        (["melta(d3)"], {}, 12, 3 / 8),
        (["melta(d3)"], {}, 13, 1 / 8),
        (["twin-linked"], {}, 20, 3 / 4 / 4),
        (["devastating-wounds"], {"abilities": ["invulnerable(2)"]}, 20, (1 + 2 / 6) / 6 / 2),
        (["devastating-wounds"], {"abilities": ["ward(4)"]}, 20, (1 + 2 / 2) / 6 / 2 / 2),
        # Two hits of six roll to wound. The lethal one can be saved.
        (["devastating-wounds", "lethal-hits"], {}, 20, 2 / 6 * 2 / 6 + 1 / 6 / 2),
        (["anti-vehicle(2)"], {"tags": ["infantry"]}, 20, 1 / 8),
        (["anti-vehicle(2)", "devastating-wounds"], {"tags": ["vehicle"]}, 20, 5 / 6 / 2),
        (["anti-vehicle(3)", "twin-linked"], {"tags": ["vehicle"]}, 20, 8 / 9 / 4),
        (["anti-fly(2)"], {"abilities": ["fly"]}, 20, 5 / 6 / 4),
        *(([f"anti-{tag}(2)"], {"tags": [tag]}, 20, 5 / 6 / 4) for tag in AGAINST),
        (["conversion", "sustained-hits(2)"], {}, 13, 3 / 8),
        (["conversion", "sustained-hits(2)"], {}, 12, 5 / 6 / 4),
        ([], {"abilities": ["stealth"]}, 20, 2 / 6 / 4),
        (["rapid-fire(2)"], {"abilities": ["lone-operative"]}, 12, 3 / 8),
        (["blast"], {"abilities": ["lone-operative"]}, 13, 0),
        ([], {"abilities": ["lone-operative"], "models": [{"count": 2}]}, 13, 1 / 8),
    ],
)
def test_the_mean_damage(own, abilities, target, distance, mean):
    assert exact(ruleset(own, {"abilities": abilities}, b=target), distance) == pytest.approx(mean)


@pytest.mark.parametrize(
    ("abilities", "tags", "mean"),
    [
        ([], [], 0),
        (["pistol"], [], 1 / 8),
        ([], ["vehicle"], 2 / 6 / 4),
        (["blast"], ["monster"], 0),
    ],
)
def test_shots_in_a_melee(own, abilities, tags, mean):
    path = ruleset(own, {"abilities": abilities}, {"tags": tags}, **WITH)
    assert exact(path, 0.5) == pytest.approx(mean)


def battle(own, weapon, dice, armies=("a", "b"), tactics="stand", table=None, seed=1, **more):
    """One round in the open. The dice begin with each of side A's tests of morale."""
    scenario = {"turns": 1, "distance": 10, "walls": 0, "barricades": 0, "victory": "kills"}
    path = ruleset(own, weapon, scenarios={"test": scenario | (table or {})}, **more)
    morale = [6, 6] * len(armies[0].split(","))
    dice = [*morale, *dice] if dice else []
    return play_with_dice(load_game(path, "test"), *armies, dice, (tactics, "stand"), seed)[0]


@pytest.mark.parametrize(("test", "hp"), [(1, 6), (2, 9)])
def test_hazardous_harms_only_its_user(own, test, hp):
    """The attack goes through. The test's own three dice then count for nothing."""
    weapon = {"abilities": ["hazardous", "sustained-hits"]}
    assert battle(own, weapon, [4, 4, 1, 6, 6, 6, test]).hp == [hp, 29]


@pytest.mark.parametrize(("abilities", "hp"), [([], 30), (["precision"], 29)])
def test_precision_wounds_by_the_heros_toughness(own, abilities, hp):
    rosters = {"hero": {"points": 9, "toughness": 2, "hp": 2, "joins": ["b"]}}
    weapon, armies = {"abilities": abilities}, ("a", "b+hero")
    assert battle(own, weapon, [4, 2, 1], armies, b={"hp": 28}, rosters=rosters).hp[1] == hp


@pytest.mark.parametrize(("roll", "hp"), [(5, [9, 0, 30]), (6, [7, 0, 28])])
def test_deadly_demise(own, roll, hp):
    b = {"hp": 1, "abilities": ["deadly-demise(2)"]}
    table = {"distance": 3, "spacing": 2}
    record = battle(own, {}, [4, 4, 1, roll], ("a", "b,c"), table=table, b=b, rosters={"c": TARGET})
    assert sorted(record.hp) == sorted(hp)


@pytest.mark.parametrize(("abilities", "hp"), [([], 30), (["lance"], 29)])
def test_lance(own, abilities, hp):
    weapon = {"range": 0, "abilities": abilities}
    assert battle(own, weapon, [6, 6, 4, 3, 1], tactics="charge").hp[1] == hp


@pytest.mark.parametrize(("abilities", "first"), [([], 0), (["fights-first"], 1)])
def test_fights_first(own, abilities, first):
    b = {"abilities": abilities, "weapons": [{"name": "Sword"}]}
    assert attackers_in(battle(own, {"range": 0}, [6, 6], tactics="charge", b=b))[0] == first


@pytest.mark.parametrize(
    ("abilities", "dice", "hp"),
    [
        ([], [4, 4, 3], 30),
        (["ignores-cover"], [4, 4, 3], 29),
        (["indirect-fire"], [4, 4, 1], 30),
        (["indirect-fire"], [5, 4, 1], 29),
    ],
)
def test_against_cover(own, abilities, dice, hp):
    """Light terrain gives cover only from outside it, so the first table where it does is used."""
    table = {"distance": None, "barricades": 40}
    weapon = {"range": 100, "abilities": abilities}
    records = (battle(own, weapon, dice, table=table, seed=seed) for seed in range(40))
    shots = ((r, e) for r in records for e in r.events if e.what == What.ATTACKS)
    assert next(record for record, shot in shots if shot.values[1]).hp[1] == hp


def test_where_and_when_units_come_on(own):
    def first_shot(*abilities):
        a, table = {"abilities": list(abilities)}, {"distance": None, "turns": 2}
        record = battle(own, {"range": 100}, [], a=a, table=table)
        shots = [event for event in record.events if event.what == What.ATTACKS]
        return len(shots), shots[0].place[1]

    _shots, usual = first_shot()
    assert first_shot("scouts(7)") == (2, pytest.approx(usual + 7))
    assert usual + 10 < first_shot("scouts(7)", "infiltrators")[1] <= 22
    assert first_shot("deep-strike")[0] == 1


@pytest.mark.parametrize(("abilities", "shoots"), [([], False), (["assault"], True)])
def test_only_an_assault_weapon_shoots_after_an_advance(own, abilities, shoots):
    rules = WITH | {"actions": WITH["actions"] | {"move": {"if": 0}}}
    weapon = {"range": 12, "attacks": 30, "abilities": abilities}
    record = battle(own, weapon, [], tactics="skilled", table={"distance": 16}, **rules)
    assert (record.hp[1] < 30) == shoots


def test_a_files_own_words_outlast_the_keywords(own):
    """It lacks a step that they change, and has their names for other things."""
    steps = {"shelter": None, "save_on": "target.save + weapon.ap"}
    path = ruleset(
        own,
        {"blast": 2, "abilities": ["lance"]},
        b={"tags": ["stealth"]},
        tags=["heavy"],
        stats={"weapon": {"blast": 0}},
        attack={"steps": steps | {"harm": "weapon.damage + weapon.blast + target.stealth"}},
        abilities={"lance": {"effects": [{"when": "attacking", "set": {"hits": 1}}]}},
    )
    assert exact(path, 20) == pytest.approx(4 / 4)
