"""What `skilled` does where the right choice is plain."""

import numpy as np
import pytest

from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.fighting import fight
from analyzer.analysis.rosters import printed_prices
from analyzer.analysis.settings import Run
from analyzer.games.urban.battle.log import What
from analyzer.skirmish.tally import Tally
from tests.games.urban.battles import tally, with_fixtures
from tests.games.urban.bench import EAST, SOUTH, WEST, armed, field, unit, urban


def skilled(a, b):
    models = field(a, b, tactics="skilled")
    side = models[0].bench.battle["sides"][0]
    side["caution"] = side["style"]["caution"]  # as the start of its turn would set it
    return models


def pair(a, b, gap):
    me, foe = skilled([a], [b])
    return me, foe.near(me, gap)


def targets(model):
    return [model.bench.models[n] for n in model.bench.events(What.ATTACKS)["whom"]]


def test_it_stands_to_shoot_when_moving_gains_nothing():
    me, foe = pair("cowboy", unit(), 30)
    spot = me.spot
    me.activate()
    assert (me.spot, targets(me)) == (spot, [foe])


def test_it_moves_and_attacks_when_half_a_move_brings_it_in_range():
    me, foe = pair("cowboy", unit(), 40)
    me.activate()
    assert me.gap(foe) <= 35
    assert targets(me) == [foe]


def test_it_finishes_off_the_wounded_before_the_nearer():
    me, fresh, wounded = skilled(["cowboy"], [unit(hp=20), unit(hp=20)])
    fresh.near(me, 10), wounded.near(me, 30, EAST)
    wounded.hp = 4
    me.activate()
    assert targets(me) == [wounded]


def test_it_shoots_and_steps_out_of_a_swordsmans_reach():
    me, knight = pair("kobold", "knights/swordsman", 8)
    me.activate()
    assert me.gap(knight) > 7 + 5
    assert targets(me) == [knight]


def test_a_gunner_in_contact_steps_back_to_fire():
    me, rat = pair("machine-gunners/heavy-gunner", "rat", 0)
    me.activate()
    assert targets(me) == [rat]


def test_it_crosses_a_field_of_fire_by_way_of_a_barricade():
    me, gunner = pair("knights/spearman", "desert-storm/machine-gunner", 40)
    me.bench.barricade(95, 105, 113, 114)
    me.activate()
    assert me.y > 110
    assert not gunner.sees(me)


def test_it_keeps_a_grenade_away_from_friends():
    thrower = armed("4d6", range=30, area=5)
    me, friend, crowded, alone = skilled([thrower, unit(hp=10)], [unit(hp=8), unit(hp=12)])
    crowded.near(me, 20), friend.near(crowded, 1), alone.near(me, 20, WEST)
    me.activate()
    assert (targets(me), friend.lost) == ([alone], 0)


def test_it_does_not_shoot_at_one_who_reflects_shots():
    me, boris, other = skilled(["kobold"], ["boris", unit(hp=10, points=100)])
    boris.near(me, 20), other.near(me, 24, EAST)
    me.activate()
    assert targets(me) == [other]


def test_it_shoots_the_more_dangerous_of_two_that_cost_the_same():
    me, harmless, dangerous = skilled(["cowboy"], [unit(hp=20), armed("2d6", range=5) | {"hp": 20}])
    harmless.near(me, 25), dangerous.near(me, 30, EAST)
    me.activate()
    assert targets(me) == [dangerous]


def test_it_stops_short_of_a_gun_that_it_could_not_yet_answer():
    me, foe = pair("kobold", "kobold", 45)
    me.activate()
    assert 25 + 8 < me.gap(foe) < 25 + 8 + 1


@pytest.mark.parametrize(("blast", "apart"), [({"area": 5}, True), ({}, False)])
def test_it_spreads_out_against_an_area(blast, apart):
    gun = armed("4d6", range=80, **blast) | {"speed": 0, "hp": 10, "points": 100}
    me, friend, foe = skilled(["kobold", "kobold"], [gun])
    foe.near(me, 60), friend.near(me, 15)
    friend["acted"] = True
    me.activate()
    assert me.gap(foe) < 50
    assert (me.gap(friend) + me.radius > 5) == apart


def test_it_lobs_from_behind_a_wall():
    me, foe = pair("young-black-dragon", "machine-gunners/heavy-gunner", 20)
    me.bench.wall(102, 118, 103, 106)
    me.activate()
    assert targets(me) == [foe]
    assert not foe.sees(me)


def test_it_shoots_at_one_who_would_walk_away_from_a_heavy_sword():
    me, foe = pair("guts", "kobold", 14)
    me.activate()
    assert targets(me) == [foe]


def test_binoculars_follow_the_shooters():
    sniper, commander, foe = skilled(["us-ww2/sniper", "us-ww2/commander"], [unit(hp=10)])
    commander.near(sniper, 20, SOUTH), foe.near(sniper, 45)
    commander.activate()
    assert commander.gap(sniper) <= 10


def test_a_rat_runs_to_crew_a_trebuchet_and_stays():
    machine, rat, foe = skilled(["small-trebuchet", "rat"], [unit(speed=0, hp=200, points=2000)])
    rat.near(machine, 15, EAST), foe.near(machine, 40)
    for _ in range(3):
        machine.bench.play_turn(None)
        machine.bench.next_turn()
    assert machine.bench.uses_of("siege-engine") == 2


@pytest.mark.parametrize(
    ("army", "without"),
    [
        (
            {"small-trebuchet": 3, "kobold": 4},
            "small-trebuchet.abilities=[siege-engine, construct]",
        ),
        ({"french-infantry": 2}, "french-infantry.abilities=[]"),
    ],
)
def test_an_ability_that_it_need_not_use_does_it_little_harm(army, without):
    enemy = {"commandos": 1, "elves": 1}
    having, lacking = (
        tally(with_fixtures("ruins", *changes), army, enemy, 1000, "skilled")[Tally.WINS]
        for changes in ((), (without,))
    )
    assert 150 < lacking < 850
    assert having > lacking - 110  # a line still pays for deploying shoulder to shoulder


def test_it_beats_charging_with_the_same_random_armies():
    game, count = urban("ruins"), 300
    prices = printed_prices(game)
    armies = Recruiter(game, prices, np.random.default_rng(1)).draw(np.full(count, 700.0), None)
    run = Run(tactics=("skilled", "charge"))
    total = fight(game, (armies, armies), range(count), 2, prices, run, "").tallies.sum(axis=0)
    assert (total[Tally.WINS] + total[Tally.DRAWS] / 2) / (2 * count) > 0.65
