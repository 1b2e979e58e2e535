"""The cat's stun, the angel, Thanos, and the general parts that no shipped ability uses."""

import pytest

from analyzer.games.urban.battle.state import Life, Stance
from tests.games.urban.bench import EAST, SOUTH, WEST, ability, armed, field, pair, unit


def test_a_stun_halves_speed_through_the_victims_next_turn():
    cat, foe = pair("electromancer-cat", unit(speed=15), 30)
    assert cat.deals(foe, [1, 1, 1, 1], "lightning") == 1
    assert cat.use_freely("stun", foe)
    cat.bench.next_turn()
    assert (foe.speed, foe.lost) == (7, 1)
    assert not foe.move(8, EAST)
    cat.bench.next_turn(2)
    assert foe.speed == 15


def test_a_stun_reaches_30_cm_and_two_do_not_stack():
    cat, second, foe = field(["electromancer-cat"] * 2, [unit(speed=16)])
    assert not cat.use_freely("stun", foe.near(cat, 30.2))
    second.near(foe.near(cat, 10), 10)
    assert cat.use_freely("stun", foe)
    assert second.use_freely("stun", foe)
    assert foe.speed == 8


def test_a_skilled_cat_attacks_and_stuns_one_enemy_in_one_activation():
    brute = armed("2d10", melee=True) | {"speed": 20}
    cat, first, second = field(["electromancer-cat"], [brute, brute], tactics="skilled")
    first.near(cat, 12), second.near(first, 8, EAST)
    cat.activate()
    assert first.lost + second.lost > 0
    assert sorted([first.speed, second.speed]) == [10, 20]


def test_a_blinded_model_cannot_move_and_rolls_ones_for_one_turn():
    angel, foe = pair("hungry-angel", armed("3d6", range=100, armour_piercing=True), 80)
    assert angel.use("blinding", foe)
    angel.bench.next_turn()
    assert not foe.move(1)
    assert foe.deals(angel) == 1
    angel.bench.next_turn(2)
    assert foe.deals(angel, [2, 2, 2, 3, 3, 3], move=1) == 4


def test_blinding_and_the_smite_need_sight_and_blinding_takes_the_whole_turn():
    angel, foe = pair("hungry-angel", unit(), 20)
    assert not angel.use("blinding", foe, move=1)
    angel.bench.wall(90, 110, 110, 113)
    assert not angel.use("blinding", foe)
    assert not angel.may_attack(foe, "heavenly-smite")


def test_the_smite_strikes_once_and_blinds_all_others_for_their_next_activation():
    angel, early, late, target, other = field(
        ["hungry-angel", unit(), unit()], [unit(magic_defence=3), unit()]
    )
    assert early.order()
    assert angel.deals(target, [10, 10, 10], "heavenly-smite") == 28 - 3
    assert not angel.may_attack(target, "heavenly-smite")
    assert (angel.speed, late.speed, other.lost) == (16, 0, 0)
    angel.bench.next_turn()
    assert (target.speed, other.speed) == (0, 0)
    angel.bench.next_turn()
    assert (early.speed, late.speed) == (0, 10)
    angel.bench.next_turn()
    assert (target.speed, other.speed) == (10, 10)


def test_the_angels_bite_blinds_nobody():
    angel, foe = pair("hungry-angel", unit(), 0)
    assert angel.deals(foe, [3], "bite") == 3
    assert foe.speed == 10


def test_the_angel_heals_a_friend_that_she_touches_up_to_its_full_hp():
    angel, friend, foe = field(["hungry-angel", unit(hp=20)], [unit()])
    friend.hp = 10
    assert not angel.use("healing-touch", friend.near(angel, 1))
    assert not angel.use("healing-touch", foe.near(angel, 0, EAST))
    assert not angel.use("healing-touch", angel)
    assert angel.use("healing-touch", friend.near(angel, 0), [6])
    assert friend.hp == 16
    assert angel.use("healing-touch", friend, [5])
    assert friend.hp == 20
    assert not angel.use("healing-touch", friend, stance=Stance.ALOFT)


def test_healing_on_the_move_keeps_the_lower_roll():
    angel, friend, _ = field(["hungry-angel", unit()], [unit()])
    friend.near(angel, 8).hp = 10
    assert angel.use("healing-touch", friend, [5, 2], move=8)
    assert friend.hp == 12


def test_the_angel_eats_a_corpse_once_and_is_whole_again():
    angel, foe, _ = field(["hungry-angel"], [unit(), unit()])
    angel.hp = 2
    assert not angel.use("devour", foe.near(angel, 0))  # still alive
    foe.remove()
    assert angel.use("devour", foe)
    assert angel.hp == 25
    assert not angel.use("devour", foe)


def test_devouring_needs_contact_and_the_whole_turn():
    angel, foe, _ = field(["hungry-angel"], [unit(), unit()])
    foe.near(angel, 2).remove()
    assert not angel.use("devour", foe)
    assert not angel.use("devour", foe, move=2)


@pytest.mark.parametrize(
    "roster", ["small-trebuchet", "field-cannon", "t-34", "blood-golem", "magic-elemental"]
)
def test_what_is_not_alive_leaves_no_corpse(roster):
    angel, wreck, _ = field(["hungry-angel"], [roster, unit()])
    wreck.near(angel, 0).remove()
    assert not angel.use("devour", wreck)


@pytest.mark.parametrize(("others", "victims"), [(8, 4), (7, 3), (1, 0)])
def test_the_snap_takes_half_of_all_others_rounded_down_once_from_turn_11(others, victims):
    friends = others // 2
    thanos, *rest = field(["thanos"] + [unit()] * friends, [unit()] * (others - friends))
    thanos.bench.next_turn(18)
    assert not thanos.use("snap")
    thanos.bench.next_turn(2)
    assert thanos.use("snap")
    assert (thanos.dead, sum(model.dead for model in rest)) == (False, victims)
    assert not thanos.use("snap")


def test_the_snap_is_even_handed_and_nothing_protects_from_it():
    thanos, *others = field(["thanos", "rat"], ["boris", "electromancer-cat", "mega-knight"])
    bench, deaths = thanos.bench, dict.fromkeys(others, 0)
    for seed in range(200):
        bench.set_up(seed)
        bench.next_turn(20)
        assert others[-1]["life"] == Life.WAITING
        assert thanos.use("snap")
        for model in bench.deaths():
            deaths[model] += 1
            assert not model["corpse"]
    assert sum(deaths.values()) == 400
    assert all(75 <= count <= 125 for count in deaths.values())  # 3.5 standard errors


def test_the_time_stone_restores_hp_and_uses_at_any_range_once():
    thanos, guts, foe = field(["thanos", "guts"], [unit()])
    assert guts.attack(foe.near(guts, 5), [1] * 4, "hand-cannon")
    guts.hp = 20
    assert not thanos.use("time-stone", thanos)
    assert thanos.use("time-stone", guts)
    assert guts.hp == 45
    assert guts.may_attack(foe, "hand-cannon")
    assert not thanos.use("time-stone", guts)


def test_the_time_stone_raises_the_dead_beside_thanos():
    thanos, tank, foe = field(["thanos", "t-34"], [armed("1d20")])
    tank.remove()
    assert thanos.use("time-stone", tank)
    assert (tank.hp, tank.dead, tank.touches(thanos)) == (80, False, True)
    assert foe.near(tank, 10).deals(tank, [18]) == 3


def test_a_wound_passes_any_defence_and_can_kill():
    curse = {"when": "action", "do": "wound", "dice": "2d6", "whom": "enemy", "within": 10}
    me, foe = pair(unit(ability(curse)), unit(hp=15, defence=9), 10)
    assert me.use("knack", foe, [6, 6])
    assert foe.hp == 3  # a plain sum
    assert me.use("knack", foe, [1, 2])
    assert foe.dead


def test_a_push_moves_every_enemy_in_range_away():
    roar = {"when": "action", "do": "push", "amount": 4, "whom": "enemies", "within": 5}
    me, friend, near, far = field([unit(ability(roar)), unit()], [unit(), unit()])
    friend.near(me, 1, WEST), near.near(me, 5), far.near(me, 6, SOUTH)
    assert me.use("knack")
    assert [me.gap(model) for model in (friend, near, far)] == pytest.approx([1, 9, 6])


def test_turn_start_comes_once_in_each_of_its_owners_turns():
    mending = ability({"when": "turn-start", "do": "heal", "amount": 3})
    troll, _ = pair(unit(mending), unit(), 50)
    troll.hp = 50
    for hp in (53, 53, 56, 56):
        troll.bench.play_turn()
        assert troll.hp == hp


def test_a_status_can_last_several_turns():
    web = {"when": "hit", "do": "slow", "share": "1/4", "turns": 2, "whom": "other"}
    me, foe = pair(armed("1d6", ability(web)), unit(speed=10), 10)
    assert me.attack(foe, [1])
    speeds = []
    for ticks in (1, 2, 2):
        me.bench.next_turn(ticks)
        speeds.append(foe.speed)
    assert speeds == [2, 2, 10]


def test_a_model_that_destroys_itself_after_its_attack():
    last_act = ability({"when": "after-attack", "do": "destroy"})
    me, foe = pair(armed("1d6", last_act), unit(), 0)
    assert me.deals(foe, [4]) == 4
    assert me.dead
