"""Whole fights that a player would laugh at, if they were played badly."""

import math

import pytest

from analyzer.games.registry import load_game
from analyzer.games.urban.battle.log import What
from analyzer.skirmish.tally import Tally
from tests.games.urban.battles import events_of, matchup, tally

ROSTERS = """
    rosters:
      brute: &brute
        points: 150
        hp: 45
        speed: 18
        defence: 5
        weapons: [&axe {name: Axe, damage: 3d20, melee: true}]
      darts:
        <<: *brute
        weapons: [*axe, {name: Dart, damage: 1d6, range: 40}]
      sniper-team:
        points: 100
        hp: 10
        speed: 14
        models:
          - {name: Sniper, weapons: [{name: Rifle, damage: 3d10, range: 70, heavy: true}]}
          - name: Healer
            abilities: [healing-touch]
            weapons: [{name: Pistol, damage: 2d6, range: 20}]
    """


@pytest.fixture
def game(ruleset_file):
    return load_game(ruleset_file(ROSTERS))


def score(game, a, b, battles=1000, tactics="skilled"):
    counts = tally(game, a, b, battles, tactics)
    return (counts[Tally.WINS] + counts[Tally.DRAWS] / 2) / battles


def logs(game, a, b, count=20):
    for n in range(count):
        yield events_of(
            game.battles.engine.play(matchup(game, a, b, 1, "skilled", first=n), True)[1]
        )


def test_a_brute_does_not_give_up_his_axe_for_a_dart(game):
    assert score(game, {"darts": 2}, "commandos") > score(game, {"brute": 2}, "commandos") - 0.05


def test_those_who_cannot_hurt_a_swordsman_run_from_him(game):
    counts = tally(game, "boris", "generalists", 200, "skilled")
    assert counts[Tally.SURVIVORS_B] / 200 > 3  # of four


def test_a_caster_does_not_feed_its_lives_to_a_reflection(game):
    one = matchup(game, "magic-elemental", "electromancer-cat", 200, "skilled")
    uses = {key: n for (_side, _roster, key), n in game.battles.play(one).ledger.items()}
    assert uses["weapon:claws"] > 1000
    assert sum(n for key, n in uses.items() if "lightning" in key) < 20


def test_a_healer_stays_by_the_sniper(game):
    gaps = []
    for events in logs(game, "sniper-team", "knights"):
        second_turn = next(n for n, e in enumerate(events) if e.what == What.TURN and e.a == 3)
        places = {e.who: (e.x, e.y) for e in events[:second_turn] if e.what == What.STANDS}
        gaps.append(math.dist(places[0], places[1]))
    assert sum(gaps) / len(gaps) < 10


def test_careful_beats_skilled_with_the_same_army(game):
    army = {"commandos": 2, "generalists": 1, "elves": 1, "knights": 1}
    assert score(game, army, army, 600, ("careful", "skilled")) > 0.6
