"""What advice, usage and the pages make of an own game's choices."""

import re

import pytest

from analyzer.games.registry import load_game
from analyzer.language import speaking
from analyzer.report.site.army_list import army_list_page


def army_list(game):
    page = army_list_page(game, game.rosters, None, {}).decode()
    return re.sub(r"<(style|script).*?</\1>|<.*?>", "", page, flags=re.S)


@pytest.mark.parametrize("key", ["area", "uses"])
def test_a_blast_and_a_limit_can_be_tuned_but_not_given_or_taken(key):
    game = load_game("platoon")
    game = game.variant(game.edits(["rosters.mortar.models.1.weapons.0.uses=2"]))
    (dial,) = (dial for dial in game.tuning.dials("mortar") if dial.name == key)
    mortar, bayonet = game.variant(dial.turned(1)).ruleset.rosters["mortar"].models[1].weapons
    assert (getattr(mortar, key), getattr(bayonet, key)) == (3, None)
    assert dial.turned(-1)
    assert not dial.turned(-2)
    assert key not in [dial.name for dial in game.tuning.dials("militia")]


def test_an_ability_that_only_gives_actions_can_be_removed():
    game = load_game("warband")
    without = game.variant(game.tuning.removals("lamplighter")["Lamp lore"])
    assert "Flare" in [usable.name for usable in game.battles.usables()["lamplighter"]]
    assert "Flare" not in [usable.name for usable in without.battles.usables()["lamplighter"]]


def test_usage_names_an_action_unless_its_ability_says_the_same():
    usables = load_game("warband").battles.usables()
    assert {"Watch", "Overwatch"} <= {usable.name for usable in usables["crossbowman"]}
    assert [usable.kind for usable in usables["cellar-ogre"] if usable.name == "Frenzy"] == [
        "ability"
    ]


def test_the_army_list_tells_what_every_unit_can_do():
    warband, platoon = army_list(load_game("warband")), army_list(load_game("platoon"))
    assert "Command points. A side starts with 1, gains 1 each round, holds at most 3." in warband
    assert "Its actions share 1 use a turn. Shield of light (1 action, a friend within" in warband
    assert "Watch (2 actions, Overwatch +1, not in melee)." in warband
    assert "Rally. 1 action, pins -d6, only with pins." in platoon
    assert "blast 2, needs no sight, only if it has not moved" in platoon
    assert "counts for 1.5 (3 only for vehicle)" in platoon


@pytest.mark.parametrize("name", ["warband", "platoon"])
def test_the_russian_army_list_has_no_english(name):
    with speaking("ru"):
        assert set(re.findall("[A-Za-z]{2,}", army_list(load_game(name)))) <= {"HP", "analyzer"}


def test_a_replay_names_the_games_own_terrain(cli, here):
    cli("battle warband captain cutpurse --replay a.html --battles 2")
    assert "Yellow is rubble. Blue is flooded street." in (here / "a.html").read_text("utf-8")
