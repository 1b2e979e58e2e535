"""Whole battles: exact answers, how they end, and what must hold from run to run."""

import math

import numpy as np
import pytest

from analyzer.errors import InputError
from analyzer.skirmish.ledger import ability_uses
from analyzer.skirmish.tally import Tally
from tests.games.urban.battles import matchup, tally, with_fixtures
from tests.games.urban.bench import EAST, field, unit, urban
from tests.games.urban.bench_kernel import Op

MIXED = {"berserkers": 1, "t-34": 1, "hungry-angel": 1, "mega-knight": 1, "small-trebuchet": 1}
OTHER = {"french-infantry": 1, "guts": 1, "thanos": 1, "electromancer-cat": 1, "iron-man": 1}


def duel(distance, *changes):
    return urban("duel", f"scenario.distance={distance}", *changes)


def about(chance, battles):
    """A count within 3.5 standard errors, which a fair sample misses once in 2,000 times."""
    return pytest.approx(chance * battles, abs=3.5 * math.sqrt(chance * (1 - chance) * battles))


@pytest.mark.parametrize(
    ("a", "b", "distance", "wins"),
    [
        ("kobold", "cowboy", 20, 0.819941),
        ("kobold", "rat", 0, 0.94),
        ("boris", "blood-golem", 0, 0.017861),
    ],
)
def test_duels_agree_with_their_markov_chains(a, b, distance, wins):
    counts = tally(duel(distance), a, b, 40_000, "stand")
    assert counts[Tally.WINS] == about(wins, 40_000)
    assert counts[Tally.WINS] + counts[Tally.LOSSES] == 40_000


def test_a_rat_beats_a_tank_on_points_with_two_crits():
    """One crit takes 4 HP of 80, which is just within the margin for a draw."""
    counts = tally(duel(0), "rat", "t-34", 20_000, "stand")
    assert counts[Tally.WINS] == about(0.975687, 20_000)
    assert counts[Tally.WINS] + counts[Tally.DRAWS] == counts[Tally.AT_LIMIT] == 20_000
    assert counts[Tally.TURNS] == 20 * 20_000


def test_losses_are_a_share_of_points_with_wounds_pro_rata():
    big, small, _ = field([unit(points=300), unit(points=100)], [unit()])
    big.hp = 90
    small.remove()
    assert big.bench.do(Op.SHARE_LOST, 0) == pytest.approx((30 + 100) / 400)


def test_the_sides_take_turns_at_going_first():
    game = duel(20, "kobold.hp=1", "kobold.defence=0")  # the first shot always kills
    winners = [tally(game, "kobold", "kobold", 1, "stand", first=n)[Tally.WINS] for n in range(4)]
    assert winners == [1, 0, 1, 0]


def test_both_sides_wiped_out_is_a_draw():
    counts = tally(duel(20, "iron-man.hp=1"), "t-34", "iron-man", 100, "stand")
    assert (counts[Tally.DRAWS], counts[Tally.AT_LIMIT]) == (100, 0)


def test_a_side_with_a_model_still_to_come_is_not_wiped_out():
    counts = tally(duel(20), {"rat": 1, "mega-knight": 1}, "kobold", 200, "charge")
    assert counts[Tally.WINS] > 180


def test_an_army_that_cannot_fit_its_half_is_an_error():
    with pytest.raises(InputError, match="does not fit"):
        tally(urban("open"), {"t-34": 120}, "rat", 1, "stand")


@pytest.mark.parametrize("tactics", ["stand", "charge", "skilled"])
def test_a_logged_battle_ends_as_an_unlogged_one_does(tactics):
    game = urban("ruins")

    def end_state(index, logging):
        battles = matchup(game, MIXED, OTHER, 1, tactics, first=index)
        results, battle = game.battles.engine.play(battles, logging)
        count, table = battle["table"]["base_count"], battle["table"]
        places = table["x"][:count].tolist(), table["y"][:count].tolist()
        hp = battle["models"]["hp"][:count].tolist()
        return results.tallies.tolist(), results.ledger, hp, places

    for index in range(20):
        assert end_state(index, True) == end_state(index, False)


@pytest.mark.parametrize("tactics", ["charge", "skilled"])
def test_a_battle_does_not_depend_on_those_before_it(tactics):
    game, singles = urban("ruins"), []
    for index in reversed(range(60)):
        tally(game, OTHER, {"wehrmacht": 2, "boris": 1}, 1, tactics, first=index)
        singles.append(tally(game, MIXED, OTHER, 1, tactics, first=index))
    assert np.sum(singles, axis=0).tolist() == tally(game, MIXED, OTHER, 60, tactics).tolist()


@pytest.mark.parametrize(
    "buff",
    ["commandos.hp=11", "commandos.defence=5", "commandos.models.1.weapons.0.damage=5d6"],
)
def test_a_buff_does_not_lower_the_score(buff):
    battles = 2000

    def score(*changes):
        counts = tally(urban("ruins", *changes), "commandos", "generalists", battles, "skilled")
        return (counts[Tally.WINS] + counts[Tally.DRAWS] / 2) / battles

    assert score(buff) >= score() - 2 * math.sqrt(0.5 / battles)


def test_a_move_on_a_kill_comes_from_a_users_data_alone():
    game = with_fixtures("open")
    stalker, victim, other = field(["stalker"], [unit(hp=1), unit()], tactics="charge", game=game)
    victim.near(stalker, 10), other.near(stalker, 60, EAST)
    stalker.bench.play_turn([4, 5])
    assert victim.dead
    assert stalker.gap(other) == pytest.approx(55)


@pytest.mark.parametrize(
    ("a", "b", "ability"),
    [
        ("guts", "imp", "brand"),
        ("militia", "militia", "somali-shooting"),
        ("poisoner", "imp", "poison"),
        ({"medic": 1, "commandos": 1}, "militia", "first-aid"),
        ({"medic": 1, "wehrmacht": 1}, "poisoner", "antidote"),
        ({"sapper": 3}, "militia", "satchel-charge"),
        ({"sapper": 3}, "imp", "sticky-bomb"),
        ({"sapper": 3}, "imp", "land-mine"),
        ({"shieldbearer": 1, "kobold": 2}, "militia", "bodyguard"),
    ],
)
def test_abilities_that_wait_for_a_users_units_come_into_play(a, b, ability):
    game = with_fixtures("dense")
    results = game.battles.play(matchup(game, a, {b: 4}, 200, "skilled"))
    assert ability_uses(results.ledger)[ability] > 0
