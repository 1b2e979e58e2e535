"""What walls and barricades do to attacks. The first model stands at (100, 100), facing north."""

import pytest

from analyzer.games.urban.battle.state import Stance
from tests.games.urban.bench import EAST, armed, field, pair, unit


def behind_a_wall(attacker, target, gap=15):
    me, foe = pair(attacker, target, gap)
    me.bench.wall(90, 110, 106, 109)
    return me, foe


def behind_a_barricade(attacker, target, space=0.0):
    me, foe = field([attacker], [target])
    me.bench.barricade(95, 105, 114, 115)
    return me, foe.at(100, 115 + foe.radius + space)


def test_a_wall_blocks_shots_both_ways():
    me, foe = behind_a_wall(armed("1d6"), armed("1d6"))
    assert not me.may_attack(foe)
    assert not foe.may_attack(me)


@pytest.mark.parametrize(("share", "may_attack"), [(0.72, True), (0.68, False), (0.5, False)])
def test_a_target_must_be_over_70_percent_visible(share, may_attack):
    me, foe = field([armed("1d6")], [unit()])
    foe.at(100, 120)
    # The wall's corner is halfway there, so its shadow falls twice as far to the side.
    me.bench.wall(100 + (2.5 * share - 1.25) / 2, 110, 107, 110)
    assert me.visible_share(foe) == pytest.approx(share)
    assert me.may_attack(foe) == may_attack


def test_models_do_not_block_sight():
    me, screen, foe = field([armed("1d6")], [unit("large"), unit()])
    foe.near(screen.near(me, 5), 1)
    assert me.may_attack(foe)


def test_indirect_fire_passes_over_a_wall():
    archer, foe = behind_a_wall("elves/archer", unit(defence=2))
    assert archer.deals(foe, [5, 3]) == 3


@pytest.mark.parametrize("setting", [behind_a_wall, behind_a_barricade])
def test_armour_piercing_ignores_what_hides_the_target_but_then_meets_its_defence(setting):
    me, foe = setting(armed("2d12", range=30, armour_piercing=True), unit(defence=6))
    assert me.deals(foe, [5, 6]) == 10 - 6


def test_armour_piercing_ignores_defence_in_the_open():
    rocketeer, tank = pair("desert-storm/rocketeer", "t-34", 20)
    assert rocketeer.deals(tank, [5, 6]) == 10


def test_a_barricade_hides_a_model_that_touches_it_from_the_far_side_only():
    me, foe = behind_a_barricade(armed("1d6"), armed("1d6"))
    assert not me.may_attack(foe)
    assert foe.may_attack(me)
    assert me.near(foe, 10, EAST).may_attack(foe)
    assert me.near(foe, 10).may_attack(foe)


def test_a_barricade_does_not_hide_a_model_that_stands_back_from_it():
    me, foe = behind_a_barricade(armed("1d6"), unit(), space=0.5)
    assert me.may_attack(foe)


def test_a_barricade_does_not_hide_a_large_model():
    me, foe = behind_a_barricade(armed("1d6"), unit("large"))
    assert me.may_attack(foe)


def test_a_barricade_does_not_stop_indirect_fire():
    archer, foe = behind_a_barricade("elves/archer", unit())
    assert archer.may_attack(foe)


def test_attacking_gives_up_a_barricade_until_the_models_next_activation():
    me, foe = behind_a_barricade(armed("1d6"), armed("1d6"))
    bench = me.bench
    bench.play_turn()  # no target
    bench.play_turn([2])
    assert me.lost == 2
    assert me.may_attack(foe)
    me.at(100, 50)
    bench.play_turn()
    bench.play_turn()  # out of range, so it keeps its head down
    assert not me.at(100, 100).may_attack(foe)


def test_a_barricade_is_crossed_freely():
    me, _ = field([unit(speed=10)], [unit()])
    me.bench.barricade(90, 110, 104, 105)
    assert me.move(10)
    assert me.spot == pytest.approx((100, 110))


def test_a_flyer_has_no_cover_and_sees_over_walls():
    me, dragon = behind_a_wall(armed("1d6"), "green-dragon")
    assert not me.may_attack(dragon)
    assert dragon.order(stance=Stance.ALOFT)
    assert me.may_attack(dragon)
    assert dragon.may_attack(me, "fire-breath")


@pytest.mark.parametrize(
    ("abilities", "space", "may_attack"),
    [(["somali-shooting"], 0, True), (["somali-shooting"], 1, False), ([], 0, False)],
)
def test_somali_shooting_passes_over_a_wall_that_the_shooter_touches(abilities, space, may_attack):
    me, foe = behind_a_wall(armed("1d6", *abilities), armed("1d6"))
    me.at(100, 106 - me.radius - space)
    assert me.may_attack(foe) == may_attack
    assert not foe.may_attack(me)


def test_somali_shooting_does_not_pass_a_second_wall():
    me, foe = behind_a_wall(armed("1d6", "somali-shooting"), unit(), gap=25)
    me.at(100, 106 - me.radius)
    assert me.deals(foe, [4]) == 4
    assert me.bench.uses_of("somali-shooting") == 1
    me.bench.wall(90, 110, 116, 119)
    assert not me.may_attack(foe)
