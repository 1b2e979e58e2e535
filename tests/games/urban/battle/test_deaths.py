"""What kills and deaths set off."""

import pytest

from analyzer.games.urban.battle.log import What
from tests.games.urban.bench import EAST, WEST, ability, armed, field, pair, unit


@pytest.mark.parametrize(
    ("victim", "hp", "healed_to"),
    [
        (unit(hp=14), 50, 54),
        (unit(hp=14), 98, 100),
        (unit(hp=14, tags=["construct"]), 50, 50),
        ("small-trebuchet", 50, 50),
    ],
)
def test_the_golem_regains_a_third_of_a_living_victims_full_hp(victim, hp, healed_to):
    golem, foe = pair("blood-golem", victim, 0)
    golem.hp, foe.hp = hp, 3
    assert golem.attack(foe, [1, 1], "blow")
    assert golem.hp == hp
    assert golem.attack(foe, [5, 5], "blow")
    assert golem.hp == healed_to


def test_killing_a_friend_earns_nothing():
    me, friend, foe = field([armed("1d12", "regeneration", range=30, area=5), unit(hp=3)], [unit()])
    friend.near(foe.near(me, 20), 1)
    me.hp = 50
    assert me.attack(foe, [5])
    assert (friend.dead, me.hp) == (True, 50)


@pytest.mark.parametrize(
    ("weapon", "gap", "dice", "moves"),
    [("claws-and-bite", 0, [4, 5], 5), ("claws-and-bite", 0, [1, 1], 0), ("spit", 9, [4, 5], 0)],
)
def test_young_fury_is_a_move_of_5_cm_after_a_melee_kill(weapon, gap, dice, moves):
    dragon, victim, other = field(["young-black-dragon"], [unit(hp=3), unit()], tactics="charge")
    victim.near(dragon, gap), other.near(dragon, 60, EAST)
    assert dragon.attack(victim, dice, weapon)
    dragon.bench.interrupt()
    assert dragon.gap(other) == pytest.approx(60 - moves)


def test_iron_man_takes_the_dearest_enemy_model_on_the_table_with_him():
    models = field([armed("1d20"), "desert-storm", "kobold", "mega-knight"], ["iron-man", "thanos"])
    me, kobold, tony = models[0], models[8], models[-2]
    tony.near(me, 10).hp = 1
    assert me.attack(tony, [15])
    assert me.bench.deaths() == [tony, kobold]  # 45 points, against 180 shared by seven


@pytest.mark.parametrize("hardy", ["electromancer-cat", "boris", "magic-elemental"])
def test_nothing_protects_from_iron_mans_death(hardy):
    me, victim, tony = field([armed("1d20"), hardy], ["iron-man"])
    tony.near(me, 10).hp = 1
    assert me.attack(tony, [15])
    assert victim.dead


def test_two_iron_men_each_set_off_their_death_once():
    me, mine, theirs, kobold, rat = field(
        [armed("1d20"), "iron-man"], ["iron-man", "kobold", "rat"]
    )
    theirs.near(me, 10).hp = 1
    assert me.attack(theirs, [15])
    assert me.bench.deaths() == [theirs, mine, kobold]
    assert not rat.dead


def test_an_area_kills_all_its_victims_before_any_death_takes_effect():
    """Thanos is the dearest, but the blast has had him already. So Iron Man takes the kobold."""
    me, thanos, kobold, tony, cowboy = field(
        [armed("1d20", range=30, area=5), "thanos", "kobold"], ["iron-man", "cowboy"]
    )
    tony.near(me, 20), thanos.near(tony, 1, EAST), cowboy.near(tony, 1, WEST)
    tony.hp = thanos.hp = 1
    assert me.attack(tony, [15])
    assert me.bench.deaths() == [tony, thanos, cowboy, kobold]
    assert me.bench.uses_of("i-am-iron-man") == 1


def test_a_killer_has_its_reward_before_the_victims_last_act():
    golem, tony = pair("blood-golem", "iron-man", 0)
    golem.hp, tony.hp = 50, 1
    assert golem.attack(tony, [9, 9], "blow")
    assert golem.bench.events(What.HEALS)["values"][:, 0].tolist() == [13]
    assert golem.dead


def test_a_chain_of_death_blasts_goes_off_once_each():
    blast = {"when": "death", "do": "wound", "amount": 5, "whom": "everyone", "within": 3}
    me, *bombs = field([armed("1d6")], [unit(ability(blast), hp=5)] * 3 + [unit()])
    for before, bomb in zip([me, *bombs], bombs, strict=False):
        bomb.near(before, 10 if before is me else 2)
    assert me.attack(bombs[0], [5])
    assert me.bench.deaths() == bombs[:3]
    assert (bombs[3].lost, me.lost) == (5, 0)
