"""A log says which action was taken, what was needed, and what was rolled."""

import pytest

from tests.games.custom.battle.test_worked_examples import game_of
from tests.games.custom.record import told_with_dice

GUNNER = {"weapons": [{"name": "Gun", "range": 100}]}


@pytest.mark.parametrize(
    ("steps", "dice", "words"),
    [
        ({"damage": "d6 >= 4"}, [5], "damage 5 (needs 4+)"),
        ({"roll": "d6", "damage": "roll > 4"}, [2], "roll 2 (needs 5+)"),
        ({"roll": "d20 + 3", "damage": "roll >= 15"}, [12], "roll 12 (needs 12+)"),
        ({"roll": "d6", "damage": "roll + 1 <= 4"}, [3], "roll 3 (needs 3 or less)"),
        ({"roll": "d6", "damage": "roll > 1 and roll >= target.hp - 20"}, [1], "roll 1 (needs 2+)"),
        ({"pool": "3d6", "damage": "count(pool >= 5)"}, [1, 5, 6], "pool 1 5 6 (needs 5+)"),
        ({"harm": "d6", "damage": "harm"}, [4], "harm 4"),
    ],
)
def test_a_roll_is_told_with_what_it_needed(own, steps, dice, words):
    lines = told_with_dice(game_of(own, {"attack": {"steps": steps}}), "a", "b", dice)
    assert f"Gun: {words}." in lines


def test_an_abilitys_bonus_lowers_the_need(own):
    rules = {
        "attack": {"steps": {"roll": "d6", "damage": "roll >= 5"}},
        "rules": {"keen": {"effects": [{"when": "attacking", "add": {"roll": 2}}]}},
    }
    assert "Gun: roll 3 (needs 3+)." in told_with_dice(game_of(own, rules), "a", "b", [3])


def test_symbol_dice_are_told_in_symbols(own):
    steps = {"red": "3d{hit, hit, blank}", "damage": "count(red = hit)"}
    game = game_of(own, {"symbols": ["hit", "blank"], "attack": {"steps": steps}})
    assert "Gun: red hit blank hit." in told_with_dice(game, "a", "b", [1, 3, 2])


@pytest.mark.parametrize(
    ("dice", "roll", "outcome"),
    [([3, 4], "3 4", "B1 b loses 5 HP."), ([1, 2], "1 2", "Nothing comes of it.")],
)
def test_a_spell_is_told_with_its_target_and_roll(own, dice, roll, outcome):
    bolt = {
        "name": "Bolt",
        "target": "enemy",
        "within": 12,
        "steps": {"cast": "(2d6) >= 7"},
        "effects": [{"whom": "other", "if": "cast", "do": "wound", "amount": 5}],
    }
    game = game_of(own, {"actions": {"bolt": bolt}, "rosters": {"a": {}}})
    assert told_with_dice(game, "a", "b", dice, ("skilled", "stand")) == [
        "A1 a uses Bolt on B1 b.",
        f"cast {roll} (needs 7+).",
        outcome,
    ]


def test_what_an_attack_costs_is_told(own):
    rules = {
        "pools": {"cp": {"start": 3}},
        "actions": {"attack": None, "volley": {"attack": "any", "uses": 2, "spend": {"cp": 2}}},
    }
    lines = told_with_dice(game_of(own, rules), "a", "b", [])
    assert "A1 a uses volley, with 1 left." in lines
    assert "Side A, cp: 2 spent, 1 left." in lines
    assert "A1 a (volley) attacks B1 b, 10.0 away." in lines


def test_a_reaction_and_a_last_blow_are_told_as_such(own):
    effects = [{"when": "targeted", "do": "attack"}, {"when": "death", "do": "attack"}]
    rules = {
        "abilities": {"quick": {"effects": effects}},
        "rosters": {"b": GUNNER | {"hp": 1, "abilities": ["quick"]}},
    }
    lines = told_with_dice(game_of(own, rules), "a", "b", [])
    assert [line.partition(" attacks")[0] for line in lines if " attacks " in line] == [
        "B1 b, out of turn,",
        "A1 a",
        "B1 b, as it falls,",
    ]


def test_a_blast_and_a_push_are_told(own):
    effect = {"when": "after-attacked", "do": "push", "amount": 2}
    rules = {
        "abilities": {"light": {"effects": [effect]}},
        "rosters": {
            "a": {"weapons": [{"name": "Bomb", "range": 100, "area": 11}]},
            "b": {"abilities": ["light"]},
        },
    }
    lines = told_with_dice(game_of(own, rules), "a", "b", [])
    assert lines[lines.index("The blast catches A1 a.") + 1] == "A1 a loses 1 HP."
    assert lines[-1] == "B1 b is pushed 2.0."
