"""The trebuchet and the tank."""

import pytest

from analyzer.games.urban.battle.log import What
from analyzer.games.urban.battle.state import Act
from analyzer.skirmish.records import NOBODY
from tests.games.urban.bench import EAST, SOUTH, WEST, armed, field, pair, unit

approx = pytest.approx


def siege(crew, *enemies, tactics="stand"):
    machine, hand, *foes = field(["small-trebuchet", crew], enemies or [unit()], tactics=tactics)
    foes[0].near(machine, 40)
    return machine, hand.near(machine, 0, SOUTH), *foes


def test_the_trebuchet_fires_only_with_a_friend_in_contact_who_has_not_acted():
    machine, hand, foe = siege("rat")
    assert not machine.attack(foe)
    assert not machine.attack(foe, crew=hand.near(machine, 1, SOUTH))
    assert machine.deals(foe, [4, 5], "stone", crew=hand.near(machine, 0, SOUTH)) == 8
    assert not machine.attack(foe, crew=hand)


def test_neither_an_enemy_nor_another_machine_is_a_crew():
    machine, other, foe, brawler = siege("small-trebuchet", unit(), unit())
    assert not machine.attack(foe, crew=other)
    assert not machine.move(1, crew=brawler.near(machine, 0, EAST))


def test_crewing_uses_up_the_friends_action():
    machine, _, foe = siege(armed("1d4", range=60), unit(defence=2))
    machine.bench.play_turn([4, 5])
    assert foe.lost == 6
    assert machine.bench.events(What.ATTACKS)["who"].tolist() == [machine.number]


def test_alone_the_trebuchet_does_nothing():
    machine, foe = pair("small-trebuchet", unit(), 20, tactics="skilled")
    machine.bench.play_turn()
    assert (foe.lost, machine.spot) == (0, (100, 100))


@pytest.mark.parametrize(("crew", "most"), [("rat", 0), ("cowboy", 7), ("blood-golem", 10)])
def test_how_far_the_trebuchet_is_pushed_depends_on_the_crews_size(crew, most):
    machine, hand, _ = siege(crew)
    assert not machine.move(most + 0.1, crew=hand)
    machine.bench.next_turn(2)
    assert machine.move(most, crew=hand)
    assert machine.spot == approx((100, 100 + most))
    assert hand.touches(machine)


def test_the_trebuchet_cannot_be_pushed_and_fired_in_one_turn():
    machine, hand, foe = siege("cowboy")
    assert not machine.attack(foe, crew=hand, move=1)


def fire_at(*enemies):
    """The first enemy takes a fire pot for 2, and the crew leaves. Then it is the enemy's turn."""
    machine, hand, *foes = siege(unit(), *enemies)
    assert machine.attack(foes[0], [2], "fire-pot", crew=hand)
    hand.near(machine, 10, SOUTH)
    machine.bench.next_turn()
    return machine.bench, *foes


def test_a_fire_pool_burns_once_a_turn_past_armour_for_three_turns():
    bench, foe = fire_at(unit(defence=10))
    for dice in ([1], [], [2], [], [3], [], [], []):
        bench.play_turn(dice)
    assert foe.lost == 1 + 2 + 3


def test_a_fire_pool_has_a_radius_of_3_cm():
    bench, foe, inside, outside = fire_at(unit(defence=10), unit(), unit())
    inside.at(foe.x + 3 + 1.25, foe.y), outside.at(foe.x - 3.2 - 1.25, foe.y)
    bench.play_turn([1, 3])
    assert (inside.lost, outside.lost) == (3, 0)


def test_a_fire_pool_burns_friends_too():
    bench, foe = fire_at(unit(defence=10))
    hand = bench.models[1].near(foe, 0.5)
    bench.play_turn([1])
    bench.play_turn([3])
    assert hand.lost == 3


def test_fire_on_the_ground_spares_what_levitates_or_flies():
    bench, foe, elemental, flyer = fire_at(unit(defence=10), unit("levitation"), unit("flight"))
    elemental.near(foe, 0.5), flyer.near(foe, 0.5, SOUTH).aloft()
    bench.play_turn(None)
    assert foe.lost > 0
    assert (elemental.lost, flyer.lost) == (0, 0)


def test_levitation_is_no_help_in_melee():
    me, foe = pair(armed("1d6"), unit("levitation"), 0)
    assert me.deals(foe, [4]) == 4


def shots(tank):
    events = tank.bench.events(What.ATTACKS)
    names = [str(arm.weapon.name) for arm in tank.profile.arms]
    weapons = events["values"][events["who"] == tank.number, 0]
    return [names[w - tank["first_weapon"]] for w in weapons]


def test_the_tank_fires_its_cannon_and_both_machine_guns_in_one_turn():
    tank, foe = pair("t-34", unit(hp=500), 25)
    tank.activate([2] * 2 + [3] * 3 + [4] * 3)
    assert shots(tank) == ["L-11 AP shell", "Hull DT", "Coaxial DT"]
    assert foe.lost == 3 + 7 + 10


def test_the_tanks_machine_guns_reach_only_30_cm():
    tank, foe = pair("t-34", "t-34", 31)
    tank.activate([5, 6])
    assert (shots(tank), foe.lost) == (["L-11 AP shell"], 10)


def test_the_he_shell_bursts_over_5_cm():
    tank, target, near, far = field(["t-34"], [unit(), unit(defence=4), unit()])
    target.near(tank, 55), near.near(target, 3.75, EAST), far.near(target, 4, WEST)
    assert tank.attack(target, [3, 3, 4, 4], "l-11-he-shell")
    assert (target.lost, near.lost, far.lost) == (11, 7, 0)


def test_all_the_tanks_guns_take_the_lower_roll_after_a_move():
    tank, _ = pair("t-34", unit(hp=500), 0, tactics="charge")  # it must back off to shoot
    tank.activate()
    assert tank.spot != (100, 100)
    assert len(shots(tank)) == 3
    assert len(tank.bench.events(What.THROW)) == 6


def test_the_coaxial_gun_fires_only_at_or_beside_the_cannons_target():
    tank, target, beside, apart = field(["t-34"], [unit()] * 3)
    beside.near(target.near(tank, 20), 3, EAST), apart.near(target, 3.2, WEST)
    allowed = [tank.may_fire_extra(foe, "coaxial-dt", target) for foe in (target, beside, apart)]
    assert allowed == [True, True, False]
    assert not tank.may_fire_extra(target, "coaxial-dt", None)
    assert tank.may_fire_extra(apart, "hull-dt", target)


def test_the_tank_cannot_move_at_30_hp_or_less():
    tank, foe = pair("t-34", unit(), 40)
    tank.hp = 31
    assert tank.speed == 20
    tank.hp = 30
    assert not tank.move(1)
    assert tank.deals(foe, [5, 6], "l-11-ap-shell") == 10


@pytest.mark.parametrize(("bearing", "ahead"), [(0, True), (44, True), (-46, False), (180, False)])
def test_the_hull_gun_covers_90_degrees_once_the_tank_cannot_turn(bearing, ahead):
    tank, foe = field(["t-34"], [unit()])
    assert tank.may_fire_extra(foe.near(tank, 10, bearing), "hull-dt", None)
    tank.hp = 30
    assert tank.may_fire_extra(foe, "hull-dt", None) == ahead
    assert tank.may_attack(foe, "l-11-he-shell")


def test_a_blinded_tank_does_not_turn_by_shooting():
    angel, first, second, tank = field(["hungry-angel", unit(), unit()], ["t-34"])
    tank.near(angel, 50)  # it faces south
    first.near(tank, 10, SOUTH + 40), second.near(tank, 10, SOUTH + 80)
    assert angel.use("blinding", tank)
    angel.bench.next_turn()
    assert tank.attack(first, weapon="hull-dt")
    assert not tank.may_fire_extra(second, "hull-dt", None)


def test_the_tank_has_one_shot_at_a_flyer():
    tank, flyer = pair("t-34", unit("flight", hp=500), 20)
    flyer.aloft()
    tank.activate([2, 4])
    assert (shots(tank), flyer.lost) == (["L-11 AP shell"], 5)
    assert not any(tank.may_attack(flyer, gun) for gun in ("l-11-he-shell", "hull-dt"))


def test_the_tank_has_no_weapon_for_contact():
    tank, rat, other = field(["t-34"], ["rat", unit()])
    rat.near(tank, 0), other.near(tank, 20, EAST)
    tank.activate([])
    assert shots(tank) == []


def test_the_tank_carries_six_that_are_not_large():
    tank, golem, *riders, foe = field(["t-34", "blood-golem", "rat"] + ["kobold"] * 6, [unit()])
    assert not golem.near(tank, 0, WEST).board(tank)
    assert not foe.near(tank, 0, SOUTH).board(tank)
    assert not riders[0].near(tank, 2).board(tank)
    assert [rider.near(tank, 0, EAST).board(tank) for rider in riders] == [True] * 6 + [False]
    assert tank.move(20)
    assert [rider.spot for rider in riders[:6]] == [tank.spot] * 6


def mounted():
    tank, rider, foe = field(["t-34", "kobold"], [armed("1d20")])
    assert rider.near(tank, 0, EAST).board(tank)
    tank.bench.next_turn(2)
    return tank, rider, foe.near(tank, 25)


def test_a_rider_attacks_as_if_it_had_moved_when_the_tank_has():
    tank, rider, foe = mounted()
    assert tank.order()
    assert rider.deals(foe, [9], "musket") == 9
    assert tank.move(20)
    assert rider.deals(foe, [9, 4], "musket") == 4


def test_a_rider_has_no_protection_and_frees_its_seat_by_dying():
    tank, rider, foe = mounted()
    assert foe.deals(rider, [8]) == 3
    assert foe.attack(rider, [8])
    assert (rider.dead, tank.lost, tank["riders"]) == (True, 0, 0)


def test_a_rider_cannot_walk_until_it_has_got_off():
    tank, rider, _ = mounted()
    assert not rider.move(5, EAST)
    assert rider.order(Act.ALIGHT)
    assert rider.gap(tank) == approx(0, abs=0.05)
    assert (rider["riding"], rider.radius) == (NOBODY, 1.25)


def test_riders_are_set_down_unhurt_when_the_tank_dies():
    tank, rider, foe = mounted()
    tank.hp = 1
    assert foe.attack(tank, [19])
    assert (tank.dead, rider.lost, rider["riding"], rider.radius) == (True, 0, NOBODY, 1.25)
    assert rider.move(5, WEST)
