"""Battles with loaded dice, from worked_examples.yaml and worked_choices.yaml."""

import json
import re
from pathlib import Path

import pytest
import yaml

from analyzer.games.custom.battle.log import What
from analyzer.games.custom.data.vocabulary import EVENTS
from analyzer.games.registry import load_game
from tests.games.custom.record import play_with_dice

BOOK, CHOICES = (
    yaml.safe_load(Path(__file__).with_name(name).read_text("utf-8"))
    for name in ("worked_examples.yaml", "worked_choices.yaml")
)
EXAMPLES = {
    f"{topic}: {title}": example
    for book in (BOOK, CHOICES)
    for topic, examples in book["examples"].items()
    for title, example in examples.items()
}
# A counter that no formula reads is refused.
READS_THE_TALLY = {"reader": {"effects": [{"if": "tally", "add": {"control": 1}}]}}


def game_of(own, game):
    usual = BOOK["usual"]
    merged = {key: usual[key] | game[key] for key in usual.keys() & game.keys()}
    rules = json.loads(json.dumps(usual | game | merged))  # which leaves no aliases
    if "tally" in rules.get("counters", ()):
        rules["rules"] = rules.get("rules", {}) | READS_THE_TALLY
    return load_game(own(scenarios={"example": rules.pop("scenario")}, **rules), "example")


def attackers_in(record):
    return [event.who for event in record.events if event.what == What.ATTACKS]


def hp_lost_by(record, side):
    units = zip(record.sides, record.full_hp, record.hp, strict=True)
    return sum(full - left for each, full, left in units if each == side)


@pytest.mark.parametrize("title", EXAMPLES)
def test_a_worked_example(own, title):
    expected = dict(EXAMPLES[title])
    game = game_of(own, expected.pop("game"))
    sides, dice = expected.pop("sides", ["a", "b"]), expected.pop("dice", [])
    tactics = tuple(expected.pop("tactics", ["stand", "stand"]))
    record, winner, rolled = play_with_dice(game, *sides, dice, tactics)
    found = {
        "hp": record.hp,
        "counters": [{name: n for name, n in unit.items() if n} for unit in record.counters],
        "hp_lost": [hp_lost_by(record, side) for side in (0, 1)],
        "pools": [{name: n for name, n in side.items() if n} for side in record.pools],
        "taken": [record.actions[e.values[0]].id for e in record.events if e.what == What.ACTION],
        "moves": [
            [e.who, round(e.values[0] / 100, 1)] for e in record.events if e.what == What.MOVES
        ],
        "order": attackers_in(record),
        "scores": record.scores,
        "winner": winner,
    }
    assert expected
    assert {key: found[key] for key in expected} == expected
    assert (rolled, record.fouls) == (len(dice), 0)


@pytest.mark.parametrize(
    ("turn", "rounds", "a", "orders"),
    [
        ({"first": "rolled"}, 2, "a", {(0, 1, 0, 1), (0, 1, 1, 0)}),
        ({"order": "bag"}, 1, "a:2", {(0, 1, 2), (0, 2, 1), (2, 0, 1)}),
    ],
)
def test_the_orders_that_chance_may_give(own, turn, rounds, a, orders):
    rosters = {"b": BOOK["usual"]["rosters"]["a"]}
    game = game_of(own, {"turn": turn, "scenario": {"turns": rounds}, "rosters": rosters})
    records = (play_with_dice(game, a, "b", [], seed=seed)[0] for seed in range(30))
    assert {tuple(attackers_in(record)) for record in records} == orders


def test_one_that_flies_goes_over_walls(own):
    """It goes round only if it could not land. A straight move has one corner, its start."""

    def detours(flies):
        rules = {
            "actions": {"run": {"move": 20}},
            "rules": {"wings": {"effects": [{"set": {"flies": flies}}]}},
            "scenario": {"distance": None, "walls": 8},
            "rosters": {"a": {"weapons": [{"name": "Sword"}]}},
        }
        game = game_of(own, rules)
        records = (play_with_dice(game, "a", "b", [], ("charge", "stand"), n)[0] for n in range(40))
        return sum([e.what for e in record.events].count(What.CORNER) > 1 for record in records)

    assert detours(flies=1) < detours(flies=0) / 4


def test_only_an_indirect_weapon_needs_no_sight(own):
    def battles_with_a_shot(indirect):
        rules = {
            "scenario": {"distance": None, "walls": 12},
            "rosters": {"a": {"weapons": [{"name": "Gun", "range": 100, "indirect": indirect}]}},
        }
        game = game_of(own, rules)
        return sum(play_with_dice(game, "a", "b", [], seed=n)[0].hp[1] < 20 for n in range(30))

    assert battles_with_a_shot(False) < battles_with_a_shot(True) == 30


def test_every_event_has_an_example():
    of_passengers = {"disembark", "bail-out"}  # these are played in test_armies.py
    assert set(EVENTS) - of_passengers <= set(
        re.findall(r'"when": "([\w-]+)"', json.dumps(EXAMPLES))
    )
