"""Flying, climbing and seeping. The first model stands at (100, 100)."""

import pytest

from analyzer.games.urban.battle.state import Stance
from tests.games.urban.bench import EAST, armed, field, pair, unit

approx = pytest.approx


@pytest.mark.parametrize("roster", ["hungry-angel", "green-dragon", "iron-man"])
def test_a_flyer_starts_landed_and_aloft_neither_gives_nor_takes_blows(roster):
    flyer, foe = pair(roster, "kobold", 0)
    assert flyer.may_attack(foe)
    assert foe.may_attack(flyer, "sword")
    assert flyer.order(stance=Stance.ALOFT)
    assert not flyer.touches(foe)
    assert not flyer.may_attack(foe)
    assert not foe.may_attack(flyer, "sword")
    assert foe.may_attack(flyer, "musket")


def test_taking_off_and_landing_are_free():
    dragon, foe = pair("green-dragon", unit(), 0)
    assert dragon.deals(foe, [4, 5], "fire-breath", stance=Stance.ALOFT) == 8
    assert dragon.deals(foe, [4], "bite", stance=Stance.PLAIN) == 4


def test_a_melee_gun_fired_at_a_flyer_overhead_is_a_shot():
    me, flyer = pair(armed("1d6", "radio"), unit("flight"), 0)
    assert me.deals(flyer.aloft(), [3]) == 4


@pytest.mark.parametrize(
    ("roster", "stance", "passes"),
    [
        ("kobold", Stance.PLAIN, False),
        ("green-dragon", Stance.PLAIN, False),
        ("green-dragon", Stance.ALOFT, True),
        ("rat", Stance.PLAIN, True),
        ("blood-golem", Stance.PLAIN, True),
        ("magic-elemental", Stance.PLAIN, True),
    ],
)
def test_who_passes_walls(roster, stance, passes):
    me, _ = field([roster], [unit()])
    me.bench.wall(80, 120, 103.5, 106.5)
    assert me.move(10, stance=stance) == passes
    assert me.spot == approx((100, 110 if passes else 100))


@pytest.mark.parametrize(
    ("roster", "passes"),
    [("kobold", False), ("rat", False), ("blood-golem", True), ("magic-elemental", True)],
)
def test_who_passes_models(roster, passes):
    me, foe = field([roster], [unit()])
    foe.at(100, 105)
    assert (me.route_to(100, 110)["length"] == approx(10)) == passes


@pytest.mark.parametrize("roster", ["blood-golem", "magic-elemental"])
def test_what_passes_through_things_cannot_stop_in_them(roster):
    me, foe = field([roster], [unit()])
    foe.near(me, 5, EAST)
    me.bench.wall(80, 120, 107, 110)
    assert me.route_to(100, 108.5, budget=10)["y"] <= 107 - me.radius
    assert me.route_to(*foe.spot, budget=10)["arrived"] == 0


@pytest.mark.parametrize(("thickness", "perches"), [(3, True), (2, False)])
def test_a_rat_may_stop_on_a_wall_over_2_cm_thick(thickness, perches):
    rat, _ = field(["rat"], [unit()], f"scenario.wall_thickness={thickness}")
    rat.bench.wall(80, 120, 109, 109 + thickness)
    assert (rat.route_to(100, 110, budget=24)["y"] == approx(110)) == perches


def test_a_rat_on_a_wall_is_in_plain_sight_and_can_come_down():
    rat, foe = pair("rat", armed("1d6"), 25)
    rat.bench.wall(80, 120, 109, 112)
    assert not foe.may_attack(rat)
    assert rat.move(10.5)
    assert foe.may_attack(rat)
    assert rat.move(10)
    assert rat.y == approx(120.5)


@pytest.mark.parametrize("roster", ["adult-black-dragon", "young-black-dragon"])
def test_a_crawler_cannot_take_off(roster):
    dragon, _ = pair(roster, unit(), 10)
    assert not dragon.order(stance=Stance.ALOFT)
