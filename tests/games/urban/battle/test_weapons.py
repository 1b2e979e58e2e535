"""Weapon properties, and the abilities that are special attacks."""

import pytest

from analyzer.games.urban.battle.state import MovementUsed, Stance
from tests.games.urban.bench import EAST, SOUTH, WEST, armed, field, pair, unit

approx = pytest.approx


@pytest.mark.parametrize(("gap", "reaches"), [(0, True), (0.2, False)])
def test_a_melee_weapon_needs_contact(gap, reaches):
    kobold, foe = pair("kobold", unit(), gap)
    assert kobold.may_attack(foe, "sword") == reaches


@pytest.mark.parametrize(("gap", "reaches"), [(0, True), (12, True), (20, True), (20.2, False)])
def test_a_melee_gun_works_in_contact_and_out_to_its_range(gap, reaches):
    gunner, foe = pair("machine-gunners/light-gunner", unit(), gap)
    assert gunner.may_attack(foe) == reaches


@pytest.mark.parametrize(("gap", "reaches"), [(0, True), (5, True), (5.2, False)])
@pytest.mark.parametrize("knight", ["knights/swordsman", "knights/spearman"])
def test_knights_have_5_cm_of_reach(knight, gap, reaches):
    me, foe = pair(knight, unit(), gap)
    assert me.may_attack(foe) == reaches


def test_reach_is_no_projectile():
    knight, boris, cowboy, flyer = field(["knights/spearman"], ["boris", "cowboy", "iron-man"])
    assert knight.deals(boris.near(knight, 4), [9]) == 4
    assert knight.deals(cowboy.near(knight, 4, EAST), [2]) == 2
    assert not knight.may_attack(flyer.near(knight, 4, WEST).aloft())
    assert knight.lost == 0


def test_a_sweep_hits_the_enemies_near_its_target_and_no_friend():
    me, friend, target, near, far = field(
        [armed("1d12", melee=True, sweep=3), unit()], [unit(), unit(defence=2), unit()]
    )
    target.near(me, 0)
    friend.near(target, 1, WEST), near.near(target, 3, EAST), far.near(target, 3.2)
    assert me.attack(target, [7])
    assert [m.lost for m in (me, friend, target, near, far)] == [0, 0, 7, 5, 0]


def grenade_scene(*changes):
    models = field(["desert-storm/grenadier", unit()], [unit(), unit(), unit()], *changes)
    me, friend, target, near, far = models
    target.at(100, 120)
    friend.at(96, 120), near.at(100 + 5 + 1.25, 120), far.at(100, 120 + 5.2 + 1.25)
    return me, target, (target, friend, near, far)


def test_an_area_hits_everyone_within_it_with_one_roll():
    me, target, models = grenade_scene()
    assert me.attack(target, [4, 5])
    assert [model.lost for model in models] == [8, 8, 8, 0]


def test_an_area_can_be_read_as_a_roll_for_each_victim():
    me, target, models = grenade_scene("readings.area-roll=each")
    assert me.attack(target, [4, 5, 1, 2, 8, 8])
    assert [model.lost for model in models] == [8, 2, 15 + 8, 0]


def test_a_grenade_thrown_too_near_hits_its_thrower():
    me, foe = pair("desert-storm/grenadier", unit(), 2)
    assert me.deals(foe, [4, 5]) == 8
    assert me.lost == 8 - 2


def test_an_area_spares_the_model_whose_blow_it_is():
    me, friend, foe = field([armed("2d12", melee=True, area=3), unit()], [unit()])
    friend.near(foe.near(me, 0), 0.5, EAST)
    assert me.attack(foe, [4, 5])
    assert (me.lost, friend.lost, foe.lost) == (0, 8, 8)


def test_an_area_hits_only_at_its_targets_height():
    me, walker, flyer = field([armed("1d6", range=30, area=5)], [unit(), unit("flight")])
    flyer.near(walker.near(me, 20), 1).aloft()
    assert me.attack(walker, [2])
    assert me.attack(flyer, [3])
    assert (walker.lost, flyer.lost) == (2, 3)


def test_knockback_moves_the_survivors_away_from_the_blow():
    dragon, target, other = field(["adult-black-dragon"], [unit(), unit()])
    target.near(dragon, 0), other.near(dragon, 0, 60)
    assert dragon.attack(target, [4, 5], "hammer-tail")
    assert (target.lost, other.lost) == (8, 8)
    assert (dragon.gap(target), dragon.gap(other)) == approx((2, 2))


def test_knockback_stops_at_a_wall_a_base_or_the_edge():
    me, target, bystander = field([armed("1d6", melee=True, knockback=15)], [unit(), unit()])
    me.bench.wall(90, 110, 108, 111)
    assert me.attack(target.near(me, 0), [1])
    assert target.spot == approx((100, 108 - 1.25), abs=0.05)
    bystander.near(me, 8, EAST)
    assert me.attack(target.near(me, 0, EAST), [1])
    assert target.touches(bystander)
    assert me.attack(target.near(me.at(100, 10), 0, SOUTH), [1])
    assert target.spot == approx((100, 1.25))


@pytest.mark.parametrize("x", [1.25, 200 - 1.25])
def test_knockback_works_along_the_edge_of_the_table(x):
    me, target = field([armed("1d6", melee=True, knockback=15)], [unit()])
    assert me.attack(target.near(me.at(x, 100), 0), [1])
    assert me.gap(target) == approx(15)


def test_a_heavy_weapon_cannot_move_and_attack():
    guts, foe = pair("guts", unit(), 0)
    assert guts.may_attack(foe, "dragonslayer")
    assert not guts.may_attack(foe, "dragonslayer", MovementUsed.HALF)


@pytest.mark.parametrize(("defence", "dealt"), [(6, 3), (1, 8), (0, 8)])
def test_pierce_ignores_that_much_defence(defence, dealt):
    thanos, foe = pair("thanos", unit(defence=defence), 0)
    assert thanos.deals(foe, [8], "uru-sword") == dealt


def test_a_chain_jumps_to_the_two_nearest_enemies_within_5_cm_of_its_target():
    cat, friend, target, *others = field(["electromancer-cat", unit()], [unit()] * 4)
    target.near(cat, 30), friend.near(target, 0.5, SOUTH)
    others[0].near(target, 4.5), others[1].near(target, 2, EAST), others[2].near(target, 4, WEST)
    assert cat.attack(target, [3, 4], "chain-lightning")
    assert [model.lost for model in (friend, target, *others)] == [0, 6, 0, 6, 6]


def test_a_chain_does_not_jump_on_from_a_later_victim_and_is_one_roll_by_any_reading():
    cat, target, second, third = field(
        ["electromancer-cat"], [unit()] * 3, "readings.area-roll=each"
    )
    third.near(second.near(target.near(cat, 30), 5), 1)
    assert cat.attack(target, [3, 4], "chain-lightning")
    assert (target.lost, second.lost, third.lost) == (6, 6, 0)


def test_each_model_has_its_own_two_grenades():
    first, second, foe = field(["commandos/machine-gunner"] * 2, [unit()])
    foe.near(first, 20), second.near(first, 5, EAST)
    assert [first.attack(foe, [1, 1], "grenades") for _ in range(3)] == [True, True, False]
    assert first.may_attack(foe, "mg3")
    assert second.may_attack(foe, "grenades")


def test_the_ricochet_goes_on_to_the_nearest_enemy_not_yet_hit():
    cap, a, b, c, too_far = field(["captain-america"], [unit(), unit(defence=3), unit(), unit()])
    too_far.near(c.near(b.near(a.near(cap, 10), 2), 5, EAST), 5.2, EAST)
    assert cap.attack(a, [4, 5], "shield-throw")
    assert [model.lost for model in (a, b, c, too_far)] == [8, 5, 8, 0]


def test_the_ricochet_ends_with_the_throws_range():
    cap, a, b, c = field(["captain-america"], [unit()] * 3)
    c.near(b.near(a.near(cap, 24), 4), 3)  # 24 + 4 + 3 is past 30
    assert cap.attack(a, [4, 5], "shield-throw")
    assert [model.lost for model in (a, b, c)] == [8, 8, 0]


def test_the_breath_of_darkness_hits_all_in_a_cone_once():
    dragon, friend, target, wide, narrow, beyond, behind = field(
        ["adult-black-dragon", unit()], [unit(magic_defence=4)] + [unit()] * 4
    )
    # The cone starts at y = 103. It is 3 cm wide after 8 cm, and 15 cm wide after 40.
    target.at(100, 123), friend.at(100, 130), wide.at(108, 142)
    narrow.at(104, 111), beyond.at(100, 145), behind.at(100, 90)
    assert dragon.attack(target, [5, 5, 5, 5], "breath-of-darkness")
    lost = [model.lost for model in (target, friend, wide, narrow, beyond, behind, dragon)]
    assert lost == [13, 17, 17, 0, 0, 0, 0]
    assert not dragon.may_attack(target, "breath-of-darkness")


def test_the_breath_weakens_its_survivors_through_the_dragons_next_turn():
    dragon, foe = pair("adult-black-dragon", unit(defence=5, magic_defence=3), 10)
    assert dragon.attack(foe, [1, 1, 1, 1], "breath-of-darkness")
    assert (foe.defence, foe.magic_defence) == (3, 3)
    dragon.bench.next_turn(2)
    assert dragon.deals(foe.near(dragon, 0), [3, 3, 3], "claws-and-bite") == 7 - 3
    dragon.bench.next_turn()
    assert foe.defence == 5


def test_weakening_stops_at_no_defence_and_the_dragons_other_attacks_do_not_weaken():
    dragon, foe = pair("adult-black-dragon", unit(defence=1), 10)
    assert dragon.attack(foe, [1], "spit")
    assert foe.defence == 1
    assert dragon.attack(foe, [1, 1, 1, 1], "breath-of-darkness")
    assert foe.defence == 0


def test_a_wall_shields_from_the_cone():
    dragon, target, hidden = field(["adult-black-dragon"], [unit(), unit()])
    target.at(100, 110), hidden.at(100, 130)
    dragon.bench.wall(90, 110, 120, 123)
    assert dragon.attack(target, [5, 5, 5, 5], "breath-of-darkness")
    assert (target.lost, hidden.lost) == (17, 0)


def test_the_fire_pass_burns_a_strip_over_walls_once():
    dragon, target, edge, aside, end, beyond = field(["green-dragon"], [unit()] * 5)
    dragon.bench.wall(90, 110, 110, 113)
    target.at(100, 120), edge.at(103.5, 130), aside.at(96, 130), end.at(98, 154)
    beyond.at(102, 155)
    assert dragon.attack(target, [5, 5, 5, 5], "fire-pass", stance=Stance.ALOFT)
    assert [model.lost for model in (target, edge, aside, end, beyond)] == [17, 17, 0, 17, 0]
    assert not dragon.may_attack(target, "fire-pass")


def test_the_charged_shot_is_magic_and_fires_once():
    tony, foe = pair("iron-man", unit(defence=20, magic_defence=4), 40)
    assert tony.deals(foe, [10, 11], "charged-shot") == 16
    assert not tony.may_attack(foe, "charged-shot")


def test_a_blood_shot_deals_the_hp_spent_less_defence():
    golem, foe = pair("blood-golem", unit(hp=20, defence=6, living=False), 30)
    assert golem.attack(foe, weapon="blood-shot")
    assert foe.dead
    assert golem.hp == 100 - 26


def test_a_blood_shot_cannot_take_the_golems_last_hp():
    golem, foe = pair("blood-golem", unit(defence=3), 30)
    golem.hp = 10
    assert golem.deals(foe, weapon="blood-shot") == 9 - 3
    assert golem.hp == 1
    assert not golem.may_attack(foe, "blood-shot")
