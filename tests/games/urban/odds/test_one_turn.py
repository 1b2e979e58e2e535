"""`attack` and `damage` against one turn of a battle."""

import pytest

from tests.games.one_turn import Duel, weapons_in

ROSTERS = """
rosters:
  post: {points: 100, hp: 500, speed: 0}
  wall: {points: 100, hp: 500, defence: 8, magic_defence: 3, speed: 0}
  posts: {points: 100, hp: 8, defence: 2, speed: 0, models: [{count: 5}]}
  walls: {points: 100, hp: 100, defence: 8, speed: 0, models: [{count: 5}]}
"""
SHOULDER_TO_SHOULDER = "scenario.spacing=0.5"  # the tables take a squad to stand together


@pytest.fixture
def duel(ruleset_file):
    path = ruleset_file(ROSTERS)
    return lambda *how: Duel(path, *how, SHOULDER_TO_SHOULDER)


@pytest.mark.parametrize(
    ("a", "b", "distance", "lasts"),
    [
        ("kobold", "post", 0, True),
        ("kobold", "post", 20, True),
        ("cowboy", "wall", 0, True),
        ("electromancer-cat", "wall", 20, True),
        ("adult-black-dragon", "post", 0, True),
        ("t-34", "post", 20, True),
        ("t-34", "wall", 20, True),
        ("t-34", "wall", 40, True),
        ("machine-gunners", "posts", 15, True),
        ("us-ww2", "post", 20, True),
        ("french-infantry", "wall", 20, True),
        ("commandos", "post", 20, False),
        ("adult-black-dragon", "wall", 20, False),
        ("guts", "wall", 4, False),
    ],
)
def test_all_three_use_the_same_weapons_to_the_same_effect(duel, a, b, distance, lasts):
    """A turn of `damage` has only the weapons that never run out."""
    fight = duel(a, b, distance)
    ledger, dealt = fight.fought(), fight.attack()["damage_exact"]
    named = {"musket" if name == "volley" else name for name in fight.weapons()}
    assert weapons_in(ledger) == named
    assert ledger["dealt"] == pytest.approx(dealt, rel=0.04, abs=0.15)
    turn = fight.damage("roster").effective.item()
    assert turn == pytest.approx(dealt, rel=0.02) if lasts else turn < 0.9 * dealt


@pytest.mark.parametrize(
    ("a", "b", "changes", "spreads"),
    [
        ("captain-america", "posts", [], True),
        ("adult-black-dragon", "posts", [], True),
        ("french-infantry", "walls", [], True),
        ("french-infantry", "walls", ["abilities.line.params.hits=nearest"], False),
        ("kobold", "posts", [], False),
    ],
)
def test_a_note_tells_when_a_battle_hits_more_of_a_crowd(duel, a, b, changes, spreads):
    fight = duel(a, b, 20, *changes)
    run = fight.attack()
    assert (fight.fought()["dealt"] > 1.1 * run["damage_exact"]) == spreads
    assert any("others that it hits" in note for note in run["notes"]) == spreads


@pytest.mark.parametrize(
    ("a", "distance", "ability"),
    [("small-trebuchet", 20, "Siege engine"), ("mega-knight", 0, "Drop")],
)
def test_a_note_names_what_keeps_a_model_from_attacking(duel, a, distance, ability):
    fight = duel(a, "post", distance)
    assert not weapons_in(fight.fought())
    assert ability in fight.attack()["notes"][-1]
    assert ability in fight.damage("roster").note.item()
