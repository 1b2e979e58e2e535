"""Abilities that keep a model alive, and those that answer an attack."""

import pytest

from analyzer.games.urban.battle.state import Stance
from tests.games.urban.bench import EAST, SOUTH, WEST, ability, armed, field, pair, unit


@pytest.mark.parametrize(
    ("dice", "dies"), [([1, 2], False), ([6, 5], False), ([1, 1], True), ([3, 5], True)]
)
def test_only_an_even_total_harms_a_small_model(dice, dies):
    me, rat = pair(armed("2d6"), "rat", 10)
    assert me.attack(rat, dice)
    assert rat.dead == dies


def test_small_looks_at_the_roll_that_is_kept():
    me, rat = pair(armed("1d6"), "rat", 10)
    assert me.deals(rat, [4, 3], move=1) == 0
    assert me.deals(rat, [5, 4], move=1) == 1


def test_the_cat_survives_nine_killing_blows_and_not_the_tenth():
    me, cat = pair(armed("4d6"), "electromancer-cat", 10)
    assert me.deals(cat, [1, 1, 1, 2]) == 2  # a wound costs no life
    for _ in range(9):
        assert me.attack(cat, [5, 5, 5, 5])
        assert cat.hp == 1
    assert me.attack(cat, [1, 1, 1, 1])
    assert cat.dead


@pytest.mark.parametrize(("dice", "blows_survived"), [(1, 9), (3, 3), (4, 2)])
def test_nine_lives_can_be_read_as_a_life_for_each_die(dice, blows_survived):
    me, cat = pair(armed(f"{dice}d20"), "electromancer-cat", 10, "readings.nine-lives=die")
    for _ in range(blows_survived):
        assert me.attack(cat, [15] * dice)
        assert cat.hp == 1
    assert me.attack(cat, [15] * dice)
    assert cat.dead


def test_an_ability_takes_other_numbers():
    me, foe = pair(armed("1d6"), unit("nine-lives(2)", hp=1), 10)
    assert [me.deals(foe, [3]) for _ in range(3)] == [0, 0, 1]


@pytest.mark.parametrize(("dice", "dealt"), [([5, 5], 4), ([4, 5], 3), ([1, 2], 0)])
def test_the_elemental_takes_half_of_what_passes_its_defence_rounded_down(dice, dealt):
    me, elemental = pair(armed("2d10"), "magic-elemental", 10)
    assert me.deals(elemental, dice) == dealt
    assert me.lost == 0


@pytest.mark.parametrize(
    ("dice", "dealt", "reflected"),
    [
        ([6, 6, 6, 6], 2, 10 - 2),  # 21: a tenth of 20, and half of 21 less the cat's defence
        ([6, 6, 6, 5], 1, 10 - 2),
        ([1, 1, 1, 1], 0, 0),
    ],
)
def test_the_elemental_takes_a_tenth_of_a_spell_and_reflects_half(dice, dealt, reflected):
    cat, elemental = pair("electromancer-cat", "magic-elemental", 30)
    assert cat.deals(elemental, dice, "lightning") == dealt
    assert cat.lost == reflected


def test_a_reflected_spell_is_at_least_1():
    mage, elemental = pair(armed("1d6", type="magic"), "magic-elemental", 10)
    assert mage.attack(elemental, [1])
    assert mage.lost == 1


def test_a_dead_elemental_reflects_nothing():
    mage, elemental = pair(armed("1d20", type="magic"), "magic-elemental", 10)
    elemental.hp = 1
    assert mage.attack(elemental, [15])
    assert (elemental.dead, mage.lost) == (True, 0)


def test_a_reflected_spell_is_not_reflected_again():
    first, second = pair("magic-elemental", "magic-elemental", 0)
    assert first.attack(second, [4, 4])  # 7 + 4: (6 + 4) / 10 to one, (5 - 1) / 10 to the other
    assert (first.lost, second.lost) == (0, 1)
    assert first.bench.uses_of("reflect-spells") == 1


def test_the_elemental_reflects_a_stun():
    cat, elemental = pair("electromancer-cat", "magic-elemental", 20)
    assert cat.order()
    assert cat.use_freely("stun", elemental)
    cat.bench.next_turn(2)
    assert cat.speed == 8


def test_no_magic_harms_stuns_blinds_or_weakens_boris():
    cat, angel, dragon, boris = field(
        ["electromancer-cat", "hungry-angel", "adult-black-dragon"], ["boris"]
    )
    boris.near(cat, 20), angel.near(boris, 10, EAST), dragon.near(boris, 10, WEST)
    assert cat.attack(boris, [10] * 4, "lightning")
    assert cat.use_freely("stun", boris)
    assert angel.use("blinding", boris)
    assert dragon.attack(boris, [1] * 4, "breath-of-darkness")
    assert angel.attack(boris, [20] * 3, "heavenly-smite")
    cat.bench.next_turn()
    assert (boris.lost, boris.speed, boris.defence, cat.lost) == (0, 14, 5, 0)


def test_no_magic_heals_boris():
    angel, boris, _ = field(["hungry-angel", "boris"], [unit()])
    boris.near(angel, 0).hp = 10
    angel.use("healing-touch", boris)
    assert boris.hp == 10


def test_boriss_fist_ignores_armour():
    boris, tank = pair("boris", "t-34", 0)
    assert boris.deals(tank, [3, 4]) == 6


@pytest.mark.parametrize(("gap", "comes_back"), [(15, True), (15.2, False)])
def test_a_reflected_shot_flies_for_the_range_that_it_has_left(gap, comes_back):
    me, boris = pair(armed("2d6", range=30) | {"defence": 2}, "boris", gap)
    assert me.deals(boris, [4, 5] if comes_back else []) == 0
    assert me.lost == (8 - 2 if comes_back else 0)


def test_boris_sends_a_shot_at_the_best_enemy_that_it_can_reach():
    me, tough, dear, boris = field(
        [armed("2d6", range=30), unit(defence=20), unit(hp=8, points=200)], ["boris"]
    )
    boris.near(me, 20), tough.near(boris, 2, EAST), dear.near(boris, 10, WEST)
    assert me.attack(boris, [4, 5])
    assert (me.lost, tough.lost, dear.dead, boris.lost) == (0, 0, True, 0)


def test_a_reflected_grenade_bursts_where_it_lands_and_spares_boris():
    me, first, second, boris = field(["desert-storm/grenadier", unit(), unit()], ["boris"])
    boris.near(me, 25), first.near(boris, 1, EAST), second.near(first, 1, EAST)
    assert me.attack(boris, [4, 5])
    assert (first.lost, second.lost, boris.lost) == (8, 8, 0)


def test_boris_suffers_an_area_aimed_at_another():
    me, neighbour, boris = field(["desert-storm/grenadier"], [unit(), "boris"])
    boris.near(neighbour.near(me, 10), 1, EAST)
    assert me.attack(neighbour, [4, 5])
    assert (boris.lost, me.lost) == (8 - 5, 0)


def test_boris_reflects_a_blood_shot():
    golem, boris = pair("blood-golem", "boris", 10)
    golem.hp = 21
    assert golem.deals(boris, weapon="blood-shot") == 0
    assert golem.dead  # it paid 20, and took them


def test_boris_reflects_a_ricochet():
    cap, first, boris, behind = field(["captain-america"], [unit(), "boris", unit()])
    behind.near(boris.near(first.near(cap, 5), 2), 2)
    assert cap.attack(first, [8, 9], "shield-throw")
    assert (first.lost, boris.lost, behind.lost, cap.lost) == (16, 0, 0, 16 - 10)


def test_a_reflected_shot_is_not_reflected_again():
    me, own_boris, boris = field([armed("2d6", range=30), "boris"], ["boris"])
    own_boris.near(boris.near(me, 25), 3, EAST)
    assert me.attack(boris, [4, 5])
    assert (own_boris.lost, boris.lost) == (8 - 5, 0)


@pytest.mark.parametrize(("reading", "dice", "dealt"), [("roll", [3, 4], 6), ("max", [], 11)])
def test_boris_counters_a_blow_even_if_it_does_no_harm(reading, dice, dealt):
    me, boris = pair(armed("1d6") | {"defence": 4}, "boris", 0, f"readings.counter={reading}")
    assert me.deals(boris, [2, *dice]) == 0
    assert me.lost == dealt


def test_a_dead_boris_does_not_counter():
    me, boris = pair(armed("1d12"), "boris", 0)
    boris.hp = 1
    assert me.attack(boris, [9])
    assert (boris.dead, me.lost) == (True, 0)


def test_a_counter_is_not_countered():
    first, second = pair("boris", "boris", 0)
    assert first.attack(second, [3, 4, 1, 2])
    assert (first.lost, second.lost) == (2, 6)


def test_the_cowboy_returns_fire_at_any_range():
    sniper, cowboy = pair("us-ww2/sniper", "cowboy", 50)
    assert sniper.deals(cowboy, [3, 4, 5]) == 3
    assert sniper.lost == 8 - 2


def test_the_cowboy_returns_fire_even_when_unhurt():
    me, cowboy = pair(armed("1d6"), "cowboy", 20, "cowboy.defence=10")
    assert me.deals(cowboy, [3, 4, 5]) == 0
    assert me.lost == 8


def test_the_cowboy_does_not_return_fire_when_dead_struck_or_engaged():
    me, brawler, cowboy = field([armed("1d12"), unit()], ["cowboy"])
    assert me.attack(cowboy.near(me, 0), [1])
    brawler.near(cowboy.near(me, 20), 0)
    assert me.attack(cowboy, [1])
    brawler.near(me, 10, SOUTH)
    assert me.attack(cowboy, [11])
    assert (cowboy.dead, me.lost) == (True, 0)


def test_the_cowboy_cannot_return_fire_through_a_wall():
    me, cowboy = pair(armed("1d6", range=30, indirect=True), "cowboy", 20)
    me.bench.wall(90, 110, 110, 113)
    assert me.deals(cowboy, [3]) == 3
    assert me.lost == 0


def test_return_fire_is_not_returned():
    first, second = pair("cowboy", "cowboy", 20)
    assert first.attack(second, [1, 2, 2, 3])
    assert (first.lost, second.lost) == (4, 2)


def test_wounds_that_answer_wounds_do_not_loop():
    thorns = ability({"when": "survived", "do": "wound", "amount": 2, "whom": "other"})
    first, second = pair(armed("1d6", thorns), armed("1d6", thorns), 0)
    assert first.attack(second, [5])
    assert (first.lost, second.lost) == (2, 5)


def test_the_energy_shield_adds_5_to_both_defences_and_stops_shooting():
    tony, foe = pair("iron-man", armed("1d20"), 10)
    assert tony.order(stance=Stance.SHIELDED)
    assert (tony.defence, tony.magic_defence) == (15, 5)
    assert foe.deals(tony, [18]) == 3
    assert not tony.may_attack(foe, "plasma-shot")
    assert not tony.may_attack(foe, "charged-shot")
    assert tony.may_attack(foe.near(tony, 0), "nanoblade")


def test_iron_man_drops_his_shield_to_fly_and_shoot():
    tony, foe = pair("iron-man", unit(), 10)
    assert tony.order(stance=Stance.SHIELDED)
    assert tony.deals(foe, [4, 5], "plasma-shot", stance=Stance.ALOFT) == 8
    assert (tony.defence, tony.magic_defence) == (10, 0)


@pytest.mark.parametrize("stance", [Stance.ALOFT, Stance.SHIELDED])
def test_a_stance_needs_its_ability(stance):
    kobold, _ = pair("kobold", unit(), 10)
    assert not kobold.order(stance=stance)


def test_a_model_with_only_a_melee_weapon_strikes_back_with_it():
    riposte = {"name": "Riposte", "effects": [{"when": "survived", "do": "strike-back"}]}
    sword = {"name": "Sword", "damage": "1d6", "melee": True}
    me, fencer = pair(armed("1d6"), armed("1d6") | {"weapons": [sword], "abilities": [riposte]}, 0)
    assert me.deals(fencer, [2, 4]) == 2
    assert me.lost == 4
