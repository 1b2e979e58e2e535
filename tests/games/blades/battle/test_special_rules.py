"""The ten special rules on a table, as worked examples."""

import pytest

from analyzer.games.blades.data.vocabulary import Stat
from analyzer.skirmish.records import NOBODY
from tests.games.blades.bench import TOUCHING, Bench

PLAIN, ARCHER, RATS = "Q4 C3", "Q4 C3 shooter-medium", "Q4 C2 animal swarm"
FAR = [("Q2 C1", 5, 85), ("Q2 C1", 85, 85)]  # they keep a side above half strength


def facing(a, b=PLAIN, gap=0.02, **options):
    return Bench([(a, 45, 40)], [(b, 45, 42.5 + gap)], **options).models


def test_sixth_sense_sees_through_stealth():
    for shooter, allowed in ((ARCHER, False), (f"{ARCHER} sixth-sense", True)):
        me, foe = facing(shooter, "Q4 C3 stealth", gap=10)
        assert me.order("shoot", foe, 1, 6)  # in the open, Stealth does nothing
        me.bench.hedge(47, 48, 48, 58)
        assert me.order("shoot", foe, *(1, 6) * allowed) == allowed


@pytest.mark.parametrize(
    ("model", "die", "state"),
    [
        ("Q5 C3", 4, "dead"),
        ("Q5 C3 hazard-protection", 3, "standing"),
        ("Q5 C3 hazard-protection", 2, "dead"),
        ("Q2 C3 hazard-protection", 1, "dead"),
    ],
)
def test_hazard_protection(model, die, state):
    me, _ = facing(model, gap=40)
    me.bench.pool(45, 47, 4)
    me.move(45, 50, die)
    assert me.state == state


@pytest.mark.parametrize(
    ("friends", "enemies", "highest"),
    [
        ([(PLAIN, 45, 40 - TOUCHING)], [(PLAIN, 45, 40)], 3),
        ([(PLAIN, 45, 40 - TOUCHING), (PLAIN, 45, 40 + TOUCHING)], [(PLAIN, 45, 40)], 4),
        ([("Q4 C3 big", 45, 36.73)], [(PLAIN, 45, 40)], 4),
        ([(PLAIN, 45, 40 - TOUCHING)], [(PLAIN, 45, 40), (PLAIN, 45, 40 - 2 * TOUCHING)], 2),
        ([(PLAIN, 45, 36.73)], [("Q4 C3 big", 45, 40)], 2),
    ],
)
def test_an_evil_shot_into_a_melee(friends, enemies, highest):
    for die in (highest, highest + 1):
        me, *others = Bench([(f"{ARCHER} evil", 35, 40), *friends], enemies).models
        target = others[len(friends)]
        assert me.order("shoot", target, die, 4, 3)
        (felled,) = (model for model in others if model.state == "fallen")
        assert felled in others[: len(friends)] if die == highest else felled is target


def test_an_evil_mage_casts_into_a_melee():
    for mage, allowed in (("Q3 C1 magic-user", False), ("Q3 C1 magic-user evil", True)):
        me, _, foe = Bench([(mage, 35, 40), (PLAIN, 45, 40 - TOUCHING)], [(PLAIN, 45, 40)]).models
        assert me.order("cast", foe, *(6, 1, 6) * allowed, actions=2) == allowed


@pytest.mark.parametrize(
    ("leader", "x", "changes", "state"),
    [
        ("Q3 C3 leader evil", 55, (), "dead"),
        ("Q3 C3 leader evil", 55.5, (), "standing"),
        ("Q3 C3 leader", 55, (), "standing"),
        ("Q3 C3 leader evil", 55, ["readings.wrath=two-dice"], "standing"),
    ],
)
def test_an_evil_leader_kills_a_coward_within_short(leader, x, changes, state):
    me, coward, *_ = Bench(
        [("Q4 C3 terror", 45, 42)], [(PLAIN, 45, 50), (leader, x, 50), *FAR], changes
    ).models
    me.move(45, 50 - TOUCHING, 2, 3, 3)
    assert coward.state == state


def test_a_swarm_is_hard_to_shoot_and_no_harder_to_transfix():
    me, rats = facing("Q4 C2 shooter-medium magic-user", RATS, gap=5)
    me.order("shoot", rats, 4, 2)
    me.order("cast", rats, 4, 2, actions=2)
    assert rats.state == "standing"
    me.order("transfix", rats, 3)
    assert rats.state == "transfixed"


def test_a_scattering_swarm_counts_as_fallen():
    me, rats = facing("Q4 C2", RATS)
    me.order("strike", rats, 4, 3)
    me.order("strike", rats, 1, 2)
    assert rats.state == "dead"


def test_a_swarms_gruesome_death_tests_only_its_own_kind():
    others = [(RATS, 45, 60), ("Q3 C1 animal swarm", 50, 50), (PLAIN, 40, 50)]
    me, rats, *others = Bench(
        [("Q4 C6", 45, 50 - TOUCHING)], [(RATS, 45, 50), *others, *FAR]
    ).models
    me.order("strike", rats, 6, 1, 1, 1, 1)
    assert [model.state for model in others[:3]] == ["fled", "standing", "standing"]


def test_a_swarm_closes_a_gap_for_free():
    row = [(RATS, 45 + n * TOUCHING, 50) for n in (0, -1, 1)] + [(RATS, 45, 50 + 2 * TOUCHING)]
    me, lost, _, _, rear, *_ = Bench([("Q4 C2", 45, 50 - TOUCHING)], [*row, *FAR]).models
    me.order("strike", lost, 4, 1)
    assert (lost.state, rear.at) == ("dead", (45, 50))


@pytest.mark.parametrize(
    ("dice", "traps"), [((4, 5, 6), [3]), ((4, 1, 1), [1]), ((6, 6), [2]), ((1, 1), [])]
)
def test_setting_a_trap(dice, traps):
    me, foe = facing("Q4 C3 traps", gap=20)
    assert me.order("set_trap", foe, *dice, dice=len(dice))
    assert (me.bench.traps, me.record["actions"]) == (traps, 2)


def test_three_failures_spring_a_trap_of_strength_2_on_its_setter():
    me, foe = facing("Q4 C3 traps", gap=20)
    me.order("set_trap", foe, 1, 2, 3, 4, 2, dice=3)  # 4 + 2 against 2 + 3
    assert (me.state, me.bench.traps) == ("fallen", [])


@pytest.mark.parametrize(
    ("dice", "state", "y", "traps"),
    [
        ((4, 4, 1), "standing", 47.5, [2]),  # across, on a move that is one length shorter
        ((4, 1, 1, 1, 6), "standing", 43.75, []),
        ((4, 1, 1, 6, 1), "dead", 43.75, []),
    ],
)
def test_crossing_a_trap(dice, state, y, traps):
    me, _ = facing(PLAIN, gap=40)
    me.bench.trap(1, 2, 45, 45)
    me.move(45, 60, *dice)
    assert (me.state, me.at, me.bench.traps) == (state, (45, y), traps)


def test_a_move_halts_at_a_trap_that_it_is_too_slow_to_cross():
    me, _ = facing(PLAIN, gap=40)
    me.bench.trap(1, 2, 45, 51)
    me.move(45, 60)
    assert me.at == (45, 49.75)


def test_a_trap_spares_its_own_side_and_a_trapper_removes_one():
    me, foe = facing("Q4 C3 traps", gap=30)
    me.bench.trap(1, 3, 45, 65)
    foe.move(45, 61)
    assert foe.at == (45, 61)
    assert not me.order("disarm", 0)
    me.put(45, 67)
    assert me.order("disarm", 0)
    assert me.bench.traps == []


def test_fire_breath_takes_two_actions_and_works_once():
    me, foe = facing("Q4 C1 fire-breath-potion", gap=7)
    assert not me.order("breathe", foe)
    assert me.order("sip", Stat.BREATH)
    assert me.order("breathe", foe, 2, 3, fresh=False)
    assert (foe.state, me.record["actions"]) == ("fallen", 1)
    assert not me.order("sip", Stat.BREATH)


def test_poison_is_smashed_with_an_action_or_spat_for_free():
    me, foe = facing("Q4 C3 poison-potion")
    assert me.order("smash", foe)
    assert (foe["quality"], me.order("smash", foe)) == (5, False)
    me, foe = facing("Q4 C3 poison-potion")
    me.order("sip", Stat.VENOM)
    me.activate(0)
    assert me.order("swallow", foe, actions=0, fresh=False)
    assert foe["quality"] == 5


def test_a_potion_of_might():
    me, foe = facing("Q4 C3 might-potion")
    me.order("sip", Stat.MIGHT)
    me.order("swallow", me, actions=0)
    assert (me["melee"], me["combat"], me["might"]) == (4, 3, 0)
    me.order("strike", foe, 4, 4)
    assert (foe.state, me["melee"]) == ("fallen", 3)


@pytest.mark.parametrize(
    ("potion", "stat", "quality"), [("poison", Stat.VENOM, 5), ("fire-breath", Stat.BREATH, 4)]
)
def test_a_fall_loses_the_potion_in_the_mouth(potion, stat, quality):
    me, foe = facing(f"Q4 C3 {potion}-potion")
    me.order("sip", stat)
    foe.order("strike", me, 4, 3)
    assert (me[stat.name], me.record["mouth"], me["quality"]) == (0, NOBODY, quality)


def test_a_full_mouth_silences_a_mage_and_a_leader():
    bench = Bench(
        [("Q3 C1 magic-user leader poison-potion", 40, 30), (PLAIN, 45, 30), (PLAIN, 5, 5)],
        [(PLAIN, 35, 35)],
    )
    me, friend, _, foe = bench.models
    me.order("sip", Stat.VENOM)
    assert not me.order("cast", foe)
    bench.pool(45, 38, 4)
    friend.move(45, 42, 3)
    assert friend.state == "dead"


@pytest.mark.parametrize(
    ("face", "feared"),
    [
        (1, ":plant"),
        (2, ":humanoid"),
        (3, "artificial"),
        (4, "animal"),
        (5, "undead :zombie"),
        (6, ""),
    ],
)
def test_a_phobia_is_of_the_kind_that_its_die_picks(face, feared):
    for die, tests in ((face, True), (face % 6 + 1, False)):
        me, foe = facing("Q4 C3 phobia", f"Q4 C3 {feared}", gap=5.02, setup_dice=[die])
        me.move(45, 45, *[1] * tests)
        assert me.record["contacts"] == (not tests)
        me.put(45, 40)
        foe.move(45, 40 + TOUCHING, *[1, 1, 1] * tests)
        assert me.state == ("fled" if tests else "standing")


@pytest.mark.parametrize(("later", "stats"), [(2, (-1, 2, 0)), (5, (-1, 3, -1))])
def test_only_a_worse_insanity_replaces_the_first(later, stats):
    me, foe = facing("Q4 C3 insanity", "Q4 C3 terror", gap=5.02, setup_dice=[4])
    assert (me["morale"], me["melee"]) == (-1, 2)
    foe.move(45, 40 + TOUCHING, 4, 5, 5, later)  # the 4 fails, at -1
    assert (me["morale"], me["melee"], me["activation"]) == stats


def test_a_mutant_needs_two_successes_and_a_six_and_is_then_transfixed():
    me, foe = facing("Q4 C3 mutant")
    me.activate(1)
    me.activate(2, 5)
    assert (me.state, me.record["actions"]) == ("standing", 2)
    me.activate(3, 6, 6)
    assert (me.state, me.record["actions"]) == ("mutating", 0)
    foe.order("strike", me, 1, 2)  # any win kills, but it is now Tough
    assert me["quality"] == 5
    me.bench.begin_turn(0)
    assert me.state == "standing"


@pytest.mark.parametrize(
    ("rolls", "gained"),
    [
        ([(1,), (1,)], {"quality": 6}),
        ([(2,), (2,), (2,)], {"melee": 4, "combat": 2}),
        ([(3,)], {"shoots": 1}),
        ([(3,)] * 4, {"shoots": 3}),
        ([(4,)] * 3, {"speed": 1}),
        ([(5, 3)], {"terror": 1, "poison": 0}),
        ([(5, 4)], {"terror": 0, "poison": 1}),
        ([(5, 4), (5,), (5,)], {"terror": 1, "poison": 1}),
    ],
)
def test_the_table_of_mutations(rolls, gained):
    me, _ = facing("Q4 C2 mutant short-move")
    for roll in rolls:
        me.activate(2, 6, *roll)
    assert {stat: me[stat] for stat in gained} == gained


def test_a_mutant_dies_at_quality_7_even_if_immortal():
    me, _ = facing("Q6 C3 mutant immortal")
    me.activate(2, 6, 1)
    assert me.state == "dead"


def test_an_immortal_returns_to_its_zone_on_three_successes():
    me, foe, friend = Bench(
        [("Q4 C2", 45, 40)], [("Q3 C3 immortal", 45, 40 + TOUCHING), (PLAIN, 45, 60)]
    ).models
    me.order("strike", foe, 6, 1, 1, 6, 6)
    assert friend.at == (45, 72)  # its death halved the side
    me.bench.begin_turn(0)
    me.bench.begin_turn(1, 3, 3, 2)
    assert foe.state == "awaiting_return"
    me.bench.begin_turn(1, 3, 3, 3)
    assert foe.state == "standing"
    assert foe.at[1] >= 75


def test_an_immortal_stays_dead_after_a_gruesome_kill():
    me, foe, *_ = Bench([("Q4 C6", 45, 40)], [("Q3 C3 immortal", 45, 40 + TOUCHING), *FAR]).models
    me.order("strike", foe, 6, 1)
    me.bench.begin_turn(1)
    assert foe.state == "dead"
