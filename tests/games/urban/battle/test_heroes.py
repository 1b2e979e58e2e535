"""Guts and Mega Knight."""

import pytest

from analyzer.games.urban.battle.state import Life, MovementUsed
from tests.games.urban.bench import EAST, SOUTH, WEST, armed, field, pair, unit

approx = pytest.approx


def test_guts_rerolls_only_his_first_melee_attack():
    guts, foe = pair("guts", unit(hp=500), 20)
    assert guts.deals(foe, [2, 3], "arm-crossbow") == 4
    foe.near(guts, 0)
    assert guts.deals(foe, [2, 2, 2, 10, 10, 10], "dragonslayer") == 28
    assert guts.deals(foe, [2, 2, 2], "dragonslayer") == 4


@pytest.mark.parametrize(
    ("tags", "dice", "dealt"), [(["demon"], [3, 4], 6), (["undead"], [3, 4], 6), (["orc"], [3], 3)]
)
def test_the_brand_adds_a_die_against_demons_and_undead(tags, dice, dealt):
    guts, foe = pair("guts", unit(tags=tags), 20)
    assert guts.deals(foe, dice, "throwing-knives") == dealt


@pytest.mark.parametrize("tactics", ["stand", "charge", "skilled"])
@pytest.mark.parametrize(("tags", "goes_for_guts"), [(["demon"], True), ([], False)])
def test_the_brand_draws_demons_from_an_easier_target(tactics, tags, goes_for_guts):
    fiend, guts, easy = field(
        [armed("4d6") | {"tags": tags, "speed": 0}],
        ["guts", unit(hp=2, points=300)],
        tactics=tactics,
    )
    guts.near(fiend, 20), easy.near(fiend, 10, EAST)
    fiend.activate([4, 4, 4, 4])
    assert (guts.lost > 0, easy.dead) == (goes_for_guts, not goes_for_guts)


def test_below_10_hp_guts_fires_his_cannon_out_of_turn():
    me, guts = pair(armed("1d12"), "guts", 8)
    guts.hp = 11
    assert me.deals(guts, [6]) == 1
    me.bench.interrupt()
    assert me.deals(guts, [6]) == 1
    me.bench.interrupt([5, 5, 5, 5])
    assert me.lost == 17
    assert not guts.may_attack(me, "hand-cannon")


def test_there_is_no_last_shot_once_the_cannon_is_spent():
    guts, foe = pair("guts", unit(), 8)
    assert guts.deals(foe, [1] * 4, "hand-cannon") == 1
    guts.hp = 9
    guts.bench.interrupt()
    assert foe.lost == 1


def test_the_last_shot_waits_for_a_target_in_range():
    me, guts = pair(armed("1d12"), "guts", 12)
    guts.hp = 9
    me.bench.interrupt()
    assert me.move(3)
    me.bench.interrupt([5, 5, 5, 5])
    assert me.lost == 17


def test_below_5_hp_guts_stands_and_rolls_maximums_that_do_not_crit():
    guts, foe = pair("guts", unit(hp=500), 20)
    guts.hp = 5
    assert (guts.speed, guts.deals(foe, [1, 2], "arm-crossbow")) == (16, 2)
    guts.hp = 4
    assert not guts.move(1)
    assert guts.deals(foe, weapon="arm-crossbow") == 11
    assert guts.deals(foe.near(guts, 0), weapon="dragonslayer") == 58


def landed(a, b):
    """Mega Knight in the middle of the table, a turn after his drop."""
    knight, *others = field(["mega-knight", *a], b)
    assert knight.arrive(12, 13, [1, 1])
    knight.bench.next_turn(2)
    return [knight.at(100, 100), *others]


def test_mega_knight_comes_on_in_his_sides_third_turn_within_15_cm_of_a_friend():
    friend, knight, foe = field([unit(), "mega-knight"], [armed("1d6", range=5)])
    for _ in range(4):
        friend.bench.play_turn()
        assert knight["life"] == Life.WAITING
    assert not foe.near(knight, 1).may_attack(knight)
    foe.near(friend, 60)
    friend.bench.play_turn(None)
    assert knight["life"] == Life.FIGHTING
    assert knight.gap(friend) <= 15.05


def test_he_may_not_land_far_from_his_friends_or_on_top_of_one():
    _, knight, _ = field([unit(), "mega-knight"], [unit()])
    assert not knight.arrive(100, 100 + 2.5 + 15.2)
    assert not knight.arrive(100, 101)
    assert knight.arrive(100, 100 + 2.5 + 15, [1, 1])


def test_alone_he_lands_in_his_own_zone():
    knight, _ = field(["mega-knight"], [unit()])
    assert not knight.arrive(100, 20)
    assert knight.arrive(100, 13, [1, 1])


def test_his_drop_hits_all_within_4_cm_and_he_may_then_punch_but_not_move_or_leap():
    friend, knight, close, far, leap_away = field([unit(), "mega-knight"], [unit()] * 3)
    close.at(100, 107.5), far.at(106, 105), leap_away.at(100, 120)
    assert knight.arrive(100, 105, [4, 5])
    assert [model.lost for model in (knight, friend, close, far)] == [0, 8, 8, 0]
    assert not knight.move(1, WEST)
    assert knight.deals(close, [3, 4], "ram-fists") == 6
    close.remove()
    assert not knight.may_attack(leap_away, "crushing-leap")
    knight.bench.next_turn(2)
    assert knight.may_attack(leap_away, "crushing-leap")


@pytest.mark.parametrize(("gap", "may_leap"), [(9.8, False), (10, True), (15, True), (15.2, False)])
def test_a_leap_needs_a_target_10_to_15_cm_away(gap, may_leap):
    knight, foe = landed([], [unit()])
    assert knight.may_attack(foe.near(knight, gap), "crushing-leap") == may_leap
    assert not knight.may_attack(foe, "crushing-leap", MovementUsed.HALF)


def test_a_leap_clears_a_wall_and_hits_and_pushes_all_round_the_landing():
    knight, friend, target, far = landed([unit()], [unit(), unit()])
    knight.bench.wall(90, 110, 104, 107)
    target.at(100, 115), friend.at(104, 112.5), far.at(94, 112.5)
    assert knight.attack(target, [4, 5, 6], "crushing-leap")
    assert knight.spot == approx((100, 112.5), abs=0.05)
    assert [model.lost for model in (knight, target, friend, far)] == [0, 13, 13, 0]
    assert (*target.spot, *friend.spot) == approx((100, 118, 107, 112.5), abs=0.05)


def test_boris_reflects_the_leap():
    knight, boris = landed([], ["boris"])
    assert knight.attack(boris.near(knight, 12), [4, 5, 6], "crushing-leap")
    assert (boris.lost, knight.lost) == (0, 13 - 6)


def test_the_uppercut_throws_one_model_15_cm():
    knight, target, neighbour = landed([], [unit(), unit()])
    neighbour.near(target.near(knight, 0, SOUTH), 0, EAST)
    assert knight.deals(target, [7], "uppercut") == 7
    assert target.spot == approx((100, 100 - 2.5 - 15))
    assert neighbour.lost == 0


def test_nothing_knocks_mega_knight_back():
    knight, dragon = landed([], ["adult-black-dragon"])
    assert dragon.near(knight, 0).deals(knight, [5, 6], "hammer-tail") == 4
    assert knight.spot == (100, 100)


def test_a_flyer_ignores_all_of_mega_knights_attacks():
    knight, walker, flyer = landed([], [unit(), unit("flight")])
    assert not knight.may_attack(flyer.near(knight, 12).aloft(), "crushing-leap")
    flyer.near(knight, 0, 60)
    assert not knight.may_attack(flyer, "uppercut")
    assert knight.attack(walker.near(knight, 0), [4, 5], "ram-fists")
    assert (walker.lost, flyer.lost) == (8, 0)


def test_a_leap_needs_room_to_land_even_as_an_extra_attack():
    leaper = armed("1d6", range=20, leap=True, extra=True)
    me, target, *guards = field([leaper], [unit()] + [unit(defence=6, points=0.01)] * 6)
    target.near(me, 15)
    for n, guard in enumerate(guards):
        guard.near(target, 0.02, 60 * n)
    assert not me.attack(target)
    me.activate()
    assert target.lost == 0
    assert min(me.gap(other) for other in (target, *guards)) >= 0
