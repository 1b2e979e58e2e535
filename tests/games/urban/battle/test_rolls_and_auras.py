"""Abilities that change a roll or a stat, for their owner or for its friends."""

import pytest

from tests.games.urban.bench import EAST, ability, armed, field, pair, unit

ELF = "elves/swordsman-with-shield"


@pytest.mark.parametrize(
    ("reading", "dice", "dealt"),
    [
        ("total", [6, 1, 3, 5], 7),  # 7 against 8
        ("total", [1, 1, 6, 6], 11 + 6),
        ("total", [6, 1, 1, 6], 6),
        ("per-die", [6, 1, 3, 5], 10),  # 6 or 1, and 3 or 5
        ("per-die", [6, 1, 1, 6], 11 + 6),
    ],
)
def test_an_elf_that_stands_rolls_twice_and_keeps_the_better(reading, dice, dealt):
    elf, foe = pair(ELF, unit(), 0, f"readings.elven-reroll={reading}")
    assert elf.deals(foe, dice) == dealt


@pytest.mark.parametrize(
    ("reading", "dice", "dealt"), [("plain", [4, 5], 8), ("lower", [4, 5, 1, 2], 2)]
)
@pytest.mark.parametrize("reroll", ["total", "per-die"])
def test_how_an_elf_rolls_on_the_move(reroll, reading, dice, dealt):
    changes = f"readings.elven-move={reading}", f"readings.elven-reroll={reroll}"
    elf, foe = pair(ELF, unit(), 9, *changes)
    assert elf.deals(foe, dice, move=9) == dealt


@pytest.mark.parametrize(
    ("weapon", "distance", "dice", "dealt"),
    [
        ("chain-lightning", 8, [4, 5], 8),  # half a move, and no second roll
        ("chain-lightning", 16, [4, 5, 1, 2], 2),  # a whole move, and the lower roll
    ],
)
def test_grace_waives_one_penalty_for_a_spell(weapon, distance, dice, dealt):
    cat, foe = pair("electromancer-cat", unit(), 30)
    assert cat.deals(foe, dice, weapon, move=distance) == dealt


def test_grace_does_not_help_claws():
    cat, foe = pair("electromancer-cat", unit(), 8)
    assert cat.deals(foe, [3, 2], "claws", move=8) == 2
    assert not cat.attack(foe.near(cat, 9), weapon="claws", move=9)


def test_the_standard_gives_its_squad_a_melee_die_while_the_bearer_lives():
    bearer, gunner, sword, _, stranger, foe = field(["berserkers", "kobold"], [unit(hp=500)])
    assert bearer.deals(foe.near(bearer, 0), [2, 2, 2]) == 4
    assert sword.deals(foe.near(sword, 0), [2, 2, 2]) == 4
    assert gunner.deals(foe.near(gunner, 0), [2, 2, 2], "pistol") == 4
    assert gunner.deals(foe.near(gunner, 10), [2, 2], "pistol") == 3
    assert stranger.deals(foe.near(stranger, 0), [2, 2], "sword") == 3
    assert sword.speed == 16
    bearer.remove()
    assert sword.deals(foe.near(sword, 0), [2, 2]) == 3


def test_the_standard_can_give_speed_instead():
    bearer, _, sword, _, foe = field(["berserkers"], [unit()], "berserkers.options.standard=speed")
    assert (bearer.speed, sword.speed) == (20, 20)
    assert sword.deals(foe.near(sword, 10), [2, 2, 3, 3], move=10) == 3
    bearer.remove()
    assert sword.speed == 16


def test_the_radio_adds_one_to_its_squads_shots_while_its_carrier_lives():
    operator, sniper, _, _, foe = field(["generalists"], [unit()])
    foe.near(sniper, 20)
    assert sniper.deals(foe, [4, 5]) == 9
    assert sniper.deals(foe, [9, 10]) == 19  # a total of 20 by the radio is no crit
    assert sniper.deals(foe, [10, 10]) == 20 + 10
    operator.remove()
    assert sniper.deals(foe, [4, 5]) == 8


def test_a_radio_serves_only_its_own_copy_of_the_squad():
    models = field(["generalists", "generalists"], [unit()])
    sniper, foe = models[1], models[-1]
    assert sniper.deals(foe.near(sniper, 20), [4, 5]) == 9
    models[0].remove()
    assert sniper.deals(foe, [4, 5]) == 8


def test_the_field_radio_adds_a_die_to_shots_but_not_in_contact():
    commander, trooper, _, sniper, _, _, foe = field(["wehrmacht"], [unit()])
    assert sniper.deals(foe.near(sniper, 20), [4, 5, 6]) == 13
    assert sniper.deals(foe, [12, 12, 11]) == 33  # the added die must be a maximum too
    assert trooper.deals(foe.near(trooper, 0), [2] * 5) == 6
    commander.remove()
    assert sniper.deals(foe.near(sniper, 20), [4, 5]) == 8


@pytest.mark.parametrize(
    ("damage", "gap", "dice", "dealt"),
    [
        ("3d6", 10, [1, 2, 5], 3 + 3 + 5 - 2),
        ("3d6", 10.2, [1, 2, 5], 1 + 2 + 5 - 2),
        ("1d12", 1, [1], 6),
        ("1d12", 1, [12], 24),
    ],
)
def test_binoculars_lift_the_dice_of_any_friend_within_10_cm(damage, gap, dice, dealt):
    me, commander, foe = field([armed(damage), "us-ww2/commander"], [unit()])
    commander.near(me, gap, EAST)
    assert me.deals(foe.near(me, 20), dice) == dealt


def test_binoculars_help_neither_a_blow_nor_an_enemy():
    me, commander, foe = field([armed("1d6"), "us-ww2/commander"], [armed("1d6")])
    commander.near(me, 1, EAST)
    assert me.deals(foe.near(me, 0), [1]) == 1
    assert foe.near(me, 3).deals(me, [1]) == 1


def extra_die(name):
    effect = {"when": "attacking", "do": "add-dice", "amount": 1, "whom": "friends"}
    return unit(ability(effect, name=name))


def test_two_different_auras_of_one_die_make_2d6_into_4d6():
    me, _, _, foe = field([armed("2d6"), extra_die("drum"), extra_die("horn")], [unit()])
    assert me.deals(foe.near(me, 10), [2, 3, 4, 5]) == 11


def test_the_same_aura_from_two_carriers_counts_once_and_outlives_one():
    me, first, _, foe = field([armed("2d6"), extra_die("drum"), extra_die("drum")], [unit()])
    assert me.deals(foe.near(me, 10), [2, 3, 4]) == 7
    first.remove()
    assert me.deals(foe, [2, 3, 4]) == 7


def test_a_die_a_bonus_and_a_floor_all_stack():
    me, commander, foe = field([armed("2d6", "radio", "field-radio"), "us-ww2/commander"], [unit()])
    commander.near(me, 1, EAST)
    assert me.deals(foe.near(me, 10), [1, 1, 5]) == (3 + 3 + 5 + 1) - 3 + 1


@pytest.mark.parametrize(("gap", "physical", "magic"), [(6, 3, 1), (6.2, 1, 0)])
def test_a_defence_aura_covers_the_friends_within_its_range(gap, physical, magic):
    aura = {"when": "always", "whom": "friends", "within": 6}
    wards = ability(
        aura | {"do": "add-defence", "amount": 2}, aura | {"do": "add-magic-defence", "amount": 1}
    )
    me, foe, warden = field([armed("1d12")], [unit(defence=1), unit(wards)])
    warden.near(foe.near(me, 10), gap)
    assert (foe.defence, foe.magic_defence, me.defence) == (physical, magic, 0)
    assert me.deals(foe, [8]) == 8 - physical


def test_a_magic_aura_does_not_help_an_antimage():
    haste = {"when": "always", "do": "add-speed", "amount": 4, "whom": "friends", "type": "magic"}
    mage, boris, _ = field([unit(ability(haste)), "boris"], [unit()])
    assert (mage.speed, boris.speed) == (14, 14)


def test_an_aura_can_soften_blows():
    ward = {"when": "attacked", "do": "scale-damage", "share": "1/2", "whom": "friends"}
    me, foe, _ = field([armed("1d12")], [unit(), unit(ability(ward))])
    assert me.deals(foe.near(me, 10), [9]) == 4


@pytest.mark.parametrize(("tags", "dealt"), [(["large"], (8 - 3) * 2), ([], 8 - 3)])
def test_an_attacker_can_scale_the_damage_that_gets_through(tags, dealt):
    slayer = {"when": "attacking", "if": {"other_tags": ["large"]}, "do": "scale-damage"}
    me, foe = pair(armed("1d12", ability(slayer | {"share": 2})), unit(defence=3, tags=tags), 10)
    assert me.deals(foe, [8]) == dealt
