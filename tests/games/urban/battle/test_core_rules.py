"""Damage, crits, the four actions, contact and range."""

import pytest

from analyzer.games.urban.battle.state import Act
from tests.games.urban.bench import EAST, SOUTH, armed, field, pair, unit

approx = pytest.approx


@pytest.mark.parametrize(
    ("damage", "dice", "defence", "dealt"),
    [
        ("4d6", [2, 6, 4, 5], 7, 7),  # the author's own example
        ("4d6", [1, 1, 1, 1], 0, 1),
        ("1d12", [7], 0, 7),
        ("2d6", [3, 3], 5, 0),
        ("2d6", [3, 3], 9, 0),  # spare defence heals nothing
    ],
)
def test_damage_is_the_sum_less_the_dice_plus_one_less_defence(damage, dice, defence, dealt):
    me, foe = pair(armed(damage), unit(defence=defence), 10)
    assert me.deals(foe, dice) == dealt


@pytest.mark.parametrize(("kind", "dealt"), [("physical", 9 - 5), ("magic", 9 - 2)])
def test_each_defence_stops_only_its_own_type(kind, dealt):
    me, foe = pair(armed("1d12", type=kind), unit(defence=5, magic_defence=2), 10)
    assert me.deals(foe, [9]) == dealt


@pytest.mark.parametrize(
    ("reading", "damage", "dice", "defence", "dealt"),
    [
        ("formula", "4d6", [6, 6, 6, 6], 0, 21 + 6),
        ("formula", "4d6", [6, 6, 6, 6], 7, 14 + 6),
        ("formula", "4d6", [6, 6, 6, 6], 30, 6),
        ("formula", "4d6", [6, 6, 6, 5], 0, 20),
        ("formula", "1d12", [12], 0, 12 + 12),
        ("raw-sum", "4d6", [6, 6, 6, 6], 0, 24 + 6),
        ("raw-sum", "4d6", [6, 6, 6, 6], 7, 17 + 6),
        ("raw-sum", "4d6", [6, 6, 6, 6], 30, 6),
        ("raw-sum", "4d6", [6, 6, 6, 5], 0, 20),
    ],
)
def test_a_crit_adds_one_die_past_defence(reading, damage, dice, defence, dealt):
    me, foe = pair(armed(damage), unit(defence=defence), 10, f"readings.crit={reading}")
    assert me.deals(foe, dice) == dealt


def test_a_model_dies_at_0_hp_and_goes_no_lower():
    me, foe = pair(armed("1d12"), unit(hp=1), 10)
    assert me.deals(foe, [10]) == 1
    assert foe.dead
    assert not me.may_attack(foe)


def test_friends_cannot_be_targets():
    me, friend, _ = field([armed("1d6"), unit()], [unit()])
    assert not me.may_attack(friend.near(me, 5))


def test_doing_nothing_changes_nothing():
    me, foe = pair(armed("1d6"), unit(), 10)
    assert me.order(Act.NOTHING)
    assert (me.gap(foe), foe.lost) == (approx(10), 0)


@pytest.mark.parametrize(("distance", "legal"), [(13, True), (13.1, False)])
def test_a_move_is_up_to_the_speed(distance, legal):
    me, foe = pair(unit(speed=13), unit(), 20)
    assert me.move(distance) == legal
    assert me.gap(foe) == approx(7 if legal else 20)


@pytest.mark.parametrize(("distance", "legal"), [(6, True), (6.1, False), (6.5, False)])
def test_move_and_attack_allows_half_the_speed_rounded_down(distance, legal):
    me, foe = pair(armed("1d6") | {"speed": 13}, unit(), 20)
    assert me.attack(foe, [3, 3], move=distance) == legal


@pytest.mark.parametrize(
    ("dice", "dealt"),
    [
        ([6, 1, 2, 3], 4),  # whole totals are compared, so not 1 + 2
        ([2, 3, 6, 1], 4),
        ([6, 6, 6, 5], 10),  # a crit that is not kept is no crit
        ([6, 5, 6, 6], 10),
        ([6, 6, 6, 6], 11 + 6),
    ],
)
def test_move_and_attack_keeps_the_lower_of_two_rolls(dice, dealt):
    me, foe = pair(armed("2d6"), unit(), 20)
    assert me.deals(foe, dice, move=5) == dealt


def test_the_move_comes_before_the_attack():
    me, foe = pair(armed("1d6", range=30), unit(), 34)
    assert not me.may_attack(foe)
    assert me.deals(foe, [3, 4], move=4) == 3
    assert not me.attack(foe, move=1, bearing=SOUTH)


@pytest.mark.parametrize(("gap", "reaches"), [(25, True), (25.1, False)])
@pytest.mark.parametrize("size", [[], ["large"], ["small"]])
def test_range_is_from_edge_to_edge(gap, reaches, size):
    kobold, foe = pair("kobold", unit(tags=size), gap)
    assert kobold.may_attack(foe, "musket") == reaches


def test_bases_come_in_three_sizes():
    models = field(["rat", "kobold", "t-34"], ["green-dragon"])
    assert [2 * model.radius for model in models] == [1.5, 2.5, 6, 6]


@pytest.mark.parametrize("reading", ["melee-only", "free"])
def test_only_a_melee_weapon_can_attack_a_model_in_contact(reading):
    kobold, foe = pair("kobold", unit(), 0, f"readings.engaged={reading}")
    assert kobold.may_attack(foe, "sword")
    assert not kobold.may_attack(foe, "musket")


@pytest.mark.parametrize(("reading", "may_shoot"), [("melee-only", False), ("free", True)])
def test_whether_an_engaged_model_may_shoot_at_others(reading, may_shoot):
    kobold, close, far = field(["kobold"], [unit(), unit()], f"readings.engaged={reading}")
    close.near(kobold, 0)
    assert kobold.may_attack(far.near(kobold, 10, EAST), "musket") == may_shoot


def test_an_engaged_model_may_fire_a_melee_gun_at_anyone():
    cowboy, close, far = field(["cowboy"], [unit(), unit()])
    close.near(cowboy, 0)
    assert cowboy.may_attack(far.near(cowboy, 15, EAST), "colt-peacemaker")


def test_a_model_may_step_out_of_contact_and_shoot():
    kobold, foe = pair("kobold", unit(), 0)
    assert kobold.deals(foe, [9, 15], "musket", move=1, bearing=SOUTH) == 9
    assert kobold.lost == 0


def test_touching_a_friend_is_not_being_engaged_and_one_may_shoot_into_a_melee():
    kobold, neighbour, fighter, foe = field(["kobold", unit(), unit()], [unit()])
    neighbour.near(kobold, 0, EAST)
    foe.near(fighter.near(kobold, 10), 0)
    assert kobold.deals(foe, [9], "musket") == 9
    assert fighter.lost == 0
