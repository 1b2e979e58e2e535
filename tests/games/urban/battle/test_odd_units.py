"""Units made at random from all that the format allows. No mix of parts may break a rule."""

import contextlib
import json
import random

import pytest

from analyzer.games.registry import load_game
from analyzer.games.urban.data.abilities import Library
from analyzer.games.urban.data.effects import GRAMMAR, Effect
from analyzer.games.urban.data.profiles import build_squad
from analyzer.games.urban.data.schema import Roster, Weapon
from analyzer.games.urban.data.vocabulary import Do, spelt
from analyzer.ruleset.model.validation import Faults
from tests.games.urban.bench import urban
from tests.games.urban.referee import review

FLAGS = ["indirect", "heavy", "armour_piercing", "leap", "extra"]
PROPERTIES = dict.fromkeys(FLAGS, True) | {
    "type": "magic",
    "min_range": 4,
    "pierce": 2,
    "uses": 1,
    "knockback": 8,
    "area": 4,
    "sweep": 3,
    "chain": {"jumps": 3, "within": 6},
    "ricochet": 6,
    "cone": 10,
    "strip": 4,
    "pool": {"damage": "1d6", "radius": 4, "turns": 2},
    "beside": 3,
    "arc": 90,
}
CONDITIONS = [
    {"damaged": True},
    {"attack": "melee"},
    {"type": "magic"},
    {"hp_below": 10},
    {"engaged": True},
]
KEYS = {
    "amount": [1, 3, 5],
    "share": [0.25, 0.5],
    "dice": ["1d6"],
    "uses": [1, 2],
    "within": [0, 5, 20],
    "sight": [True],
    "type": ["magic"],
    "after_move": [True],
    "turns": [2],
    "fuse": ["sticky", "mine"],
    "until": ["own-turn"],
    "keep": ["per-die"],
    "cost": ["die"],
    "roll": ["max"],
    "hits": ["nearest"],
    "if": CONDITIONS,
}
VERBS = [verb for verb in GRAMMAR if verb != Do.ADD_SPEED]  # the referee knows printed speeds


def first_valid(draw, check):
    while True:
        data = draw()
        with contextlib.suppress(ValueError, Faults):
            check(data)
            return data


def weapon(chance):
    basics = {
        "name": "weapon",
        "damage": chance.choice(["1d6", "2d10", "3d8", "1d20", "d6+2", "2d6-3", 5, "own-hp"]),
        "melee": chance.random() < 0.5,
        "range": chance.choice([0, 3, 10, 25, 40]),
    }
    return basics | {key: value for key, value in PROPERTIES.items() if chance.random() < 0.13}


def effect(chance):
    verb = chance.choice(VERBS)
    grammar = GRAMMAR[verb]
    keys = [key for key in grammar.takes.split() if key in KEYS and chance.random() < 0.3]
    if grammar.needs:
        keys.append(chance.choice(grammar.needs.split()))
    words = {"do": verb, "when": chance.choice(grammar.when), "whom": chance.choice(grammar.whom)}
    return {key: spelt(word) for key, word in words.items()} | {
        key: chance.choice(KEYS[key]) for key in keys
    }


def roster(chance):
    own = [
        {
            "name": f"knack {n}",
            "effects": [first_valid(lambda: effect(chance), Effect.model_validate)],
        }
        for n in chance.sample(range(10**6), chance.randint(0, 3))
    ]
    for ability in own:
        if ability["effects"][0]["do"] == "plant":
            ability["weapon"] = {"damage": "2d6", "area": 4}
    return {
        "points": chance.choice([20, 100]),
        "hp": chance.choice([5, 15, 40]),
        "defence": chance.choice([0, 3]),
        "speed": chance.choice([0, 8, 15, 15]),
        "tags": chance.choice([[], [], ["large"], ["small"]]),
        "models": [{"count": chance.choice([1, 1, 3])}],
        "weapons": [
            first_valid(lambda: weapon(chance), Weapon.model_validate)
            for _ in range(chance.randint(0, 3))
        ],
        "abilities": own + chance.sample(list(urban().ruleset.abilities), chance.randint(0, 2)),
    }


def check_roster(data):
    build_squad("unit", Roster.model_validate(data), Library(urban().ruleset.abilities))


@pytest.mark.parametrize("seed", range(6))
def test_odd_units_break_no_rule(seed, tmp_path):
    chance = random.Random(seed)
    rosters = {f"unit-{n}": first_valid(lambda: roster(chance), check_roster) for n in range(12)}
    path = tmp_path / "odd.yaml"
    path.write_text(json.dumps({"format": 1, "game": "urban", "rosters": rosters}))
    game = load_game(path, chance.choice(["ruins", "dense", "duel"]))
    for index in range(25):
        a, b = (dict.fromkeys(chance.sample(list(rosters), 2), chance.randint(1, 2)) for _ in "ab")
        review(game, a, b, chance.choice(["stand", "charge", "skilled", "skilled"]), index)
