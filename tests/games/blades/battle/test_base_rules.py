"""The base rules on a table, as worked examples. In an opposed roll the attacker's die is first."""

import pytest

from tests.games.blades.bench import TOUCHING, Bench

PLAIN = "Q4 C3"


def duel(a=PLAIN, b=PLAIN, gap=0.02, changes=()):
    return Bench([(a, 45, 40)], [(b, 45, 42.5 + gap)], changes).models


@pytest.mark.parametrize(
    ("a", "b", "dice", "states"),
    [
        (PLAIN, PLAIN, (3, 3), ("standing", "standing")),
        (PLAIN, PLAIN, (4, 3), ("standing", "fallen")),
        (PLAIN, PLAIN, (3, 4), ("fallen", "standing")),
        (PLAIN, PLAIN, (5, 1), ("standing", "dead")),  # 8 doubles 4
        (PLAIN, "Q4 C3 heavy-armor", (4, 3), ("standing", "standing")),
        (PLAIN, "Q4 C3 heavy-armor", (4, 2), ("standing", "fallen")),
        ("Q4 C0", "Q4 C0", (2, 1), ("standing", "dead")),
    ],
)
def test_melee(a, b, dice, states):
    me, foe = duel(a, b)
    assert me.order("strike", foe, *dice)
    assert (me.state, foe.state) == states


def test_an_odd_die_pushes_the_loser_back_one_base():
    me, foe = duel()
    me.order("strike", foe, 5, 4)
    assert (foe.at, foe.record["contacts"], me.record["contacts"]) == ((45, 45.02), 0, 0)


def test_a_power_blow_takes_one_off_the_enemy_and_only_one_attack_is_made():
    me, foe = duel()
    assert me.order("strike", foe, 4, 4, actions=2)
    assert foe.state == "fallen"
    assert not me.order("strike", foe, fresh=False)


def test_the_bigger_adds_one():
    me, foe = duel("Q4 C3 big", gap=0.77)
    me.order("strike", foe, 4, 4)
    assert foe.state == "fallen"


def test_each_extra_enemy_takes_one_off():
    gang = [(PLAIN, 45, 40 - TOUCHING), (PLAIN, 45 - TOUCHING, 40), (PLAIN, 45 + TOUCHING, 40)]
    me, _, _, foe = Bench(gang, [(PLAIN, 45, 40)]).models
    me.order("strike", foe, 3, 2)  # 6 against 2 + 3 - 2
    assert foe.state == "dead"


@pytest.mark.parametrize(
    ("dice", "states"),
    [
        ((1, 2), ("standing", "dead")),  # 1 + 3 + 2 against 5
        ((1, 5), ("standing", "fallen")),  # it wins, but not on a 6
        ((1, 6), ("fallen", "fallen")),
    ],
)
def test_the_fallen(dice, states):
    me, foe = duel()
    foe.record["fallen"] = True
    me.order("strike", foe, *dice)
    assert (me.state, foe.state) == states


def test_the_fallen_must_stand_first():
    me, foe = duel()
    me.record["fallen"] = True
    assert not me.order("strike", foe)
    assert me.order("stand")
    assert me.state == "standing"


def test_disengaging_takes_two_actions():
    me, foe = duel()
    assert not me.move(45, 20)
    assert me.move(45, 20, actions=2)
    assert (me.at, foe.record["contacts"]) == ((45, 28), 0)


@pytest.mark.parametrize(("rule", "y"), [("", 22), ("long-move", 28), ("short-move", 17.5)])
def test_moves(rule, y):
    me, _ = Bench([(f"Q4 C3 {rule}", 45, 10)], [(PLAIN, 5, 80)]).models
    me.move(45, 80)
    assert me.at == (45, y)


def test_tough_loses_quality_until_it_has_none_or_dies_gruesomely():
    me, foe = duel("Q4 C5", "Q5 C3 tough")
    me.order("strike", foe, 3, 1)
    assert (foe.state, foe["quality"]) == ("standing", 6)
    me.order("strike", foe, 3, 1)
    assert foe.state == "dead"
    me, foe = duel("Q4 C5 savage", "Q2 C3 tough")
    me.order("strike", foe, 3, 1)
    assert foe.state == "dead"


@pytest.mark.parametrize(
    ("victim", "dice", "quality"),
    [(PLAIN, (5,), 5), (PLAIN, (4,), 4), ("Q4 C3 undead", (), 4), ("Q4 C3 artificial", (), 4)],
)
def test_poison(victim, dice, quality):
    me, foe = duel("Q4 C3 poison", victim)
    me.order("strike", foe, 4, 3, *dice)
    assert foe["quality"] == quality


@pytest.mark.parametrize(
    ("gap", "target", "actions", "worst_die"),
    [
        (12, PLAIN, 1, 5),
        (12.5, PLAIN, 1, 3),
        (24.5, PLAIN, 1, 1),
        (24.5, PLAIN, 2, 2),
        (12, "Q4 C3 undead", 1, 3),
        (14, "Q4 C3 big", 1, 4),
    ],
)
def test_the_highest_die_that_a_shot_of_6_beats(gap, target, actions, worst_die):
    for die, state in ((worst_die + 1, "standing"), (worst_die, "fallen")):
        me, foe = duel("Q4 C3 shooter-medium", target, gap)
        assert me.order("shoot", foe, 6, die, actions=actions)
        assert foe.state == state


def test_a_shot_has_a_limit_and_never_hurts_the_shooter():
    me, foe = duel("Q4 C0 shooter-medium", "Q4 C6", 36.5)
    assert not me.order("shoot", foe)
    foe.put(45, 50)
    assert me.order("shoot", foe, 1, 6)
    assert me.state == "standing"


def test_any_winning_shot_kills_the_fallen():
    me, foe = duel("Q4 C3 shooter-medium", gap=10)
    foe.record["fallen"] = True
    me.order("shoot", foe, 3, 2)
    assert foe.state == "dead"


def test_cover_and_walls():
    me, foe = duel("Q4 C3 shooter-medium", gap=10)
    me.bench.hedge(40, 50, 41.5, 42.5)  # the shooter's own
    me.order("shoot", foe, 4, 3)
    assert foe.state == "fallen"
    me.bench.hedge(40, 50, 50, 51)
    me.order("shoot", foe, 4, 3)
    assert foe.state == "fallen"  # a tie: a win would have killed it
    me.bench.wall(40, 50, 45, 47)
    assert not me.order("shoot", foe)


def test_no_shot_from_a_melee_or_into_one():
    archer = "Q4 C3 shooter-long"
    me, friend, foe, other = Bench(
        [(archer, 45, 30), (archer, 45, 40)], [(PLAIN, 45, 40 + TOUCHING), (PLAIN, 55, 45)]
    ).models
    assert not me.order("shoot", foe)
    assert not friend.order("shoot", other)


def test_a_spell_is_a_shot_with_its_power_for_combat():
    me, foe = duel("Q3 C0 magic-user", gap=17)
    me.order("cast", foe, 4, 3, actions=3)
    assert foe.state == "fallen"


def test_a_transfix():
    me, foe = duel("Q3 C1 magic-user", gap=10)
    assert not me.order("transfix", foe, actions=1)  # out of range
    me.order("transfix", foe, 4, 6, actions=2)
    assert foe.state == "standing"
    me.order("transfix", foe, 4, 3, actions=2)
    assert foe.state == "transfixed"
    assert not foe.move(45, 80)
    assert not foe.order("break_free", actions=1)
    assert foe.order("break_free", actions=2)
    assert foe.state == "standing"


def massacre(witness, *morale, killer="Q4 C6", victim="Q4 C0", at=(45, 60), changes=()):
    """A gruesome kill near one witness. More are far off, so the side is not halved."""
    far = [("Q2 C1", 5, 85), ("Q2 C1", 85, 85), ("Q2 C1", 85, 75)]
    me, foe, friend, *_ = Bench(
        [(killer, 45, 50 - TOUCHING)], [(victim, 45, 50), (witness, *at), *far], changes
    ).models
    me.order("strike", foe, 6, 1, *morale)
    return friend


@pytest.mark.parametrize(
    ("witness", "dice", "state", "y"),
    [
        (PLAIN, (4, 5, 6), "standing", 60),
        (PLAIN, (3, 5, 6), "standing", 72),
        (PLAIN, (3, 1, 6), "standing", 84),
        (PLAIN, (3, 1, 2), "fled", 60),
        ("Q4 C3 long-move", (3, 1, 6), "fled", 88.75),
        ("Q4 C3 fearless", (), "standing", 60),
        ("Q4 C3 artificial", (), "standing", 60),
        ("Q4 C3 undead", (), "standing", 60),
    ],
)
def test_morale_after_a_gruesome_kill(witness, dice, state, y):
    friend = massacre(witness, *dice)
    assert (friend.state, friend.at) == (state, (45, y))


def test_a_gruesome_kill_is_felt_only_within_long():
    assert massacre(PLAIN, at=(45, 71)).at == (45, 71)


def test_which_edge_is_a_reading():
    assert massacre(PLAIN, 1, 6, 6, at=(58, 50)).at == (70, 50)
    assert massacre(PLAIN, 1, 6, 6, at=(58, 50), changes=["readings.flight=own"]).at == (58, 62)


def test_savage_makes_a_doubling_gruesome():
    assert massacre(PLAIN, killer="Q4 C2", victim="Q4 C3").state == "standing"
    assert massacre(PLAIN, 1, 1, 1, killer="Q4 C2 savage", victim="Q4 C3").state == "fled"


def test_all_test_when_the_leader_is_lost_and_the_undead_add_two():
    me, leader, *rest = Bench(
        [("Q4 C2", 45, 40)],
        [("Q3 C3 leader", 45, 40 + TOUCHING), ("Q5 C3 undead", 30, 50), ("Q5 C3 undead", 60, 50)],
    ).models
    me.order("strike", leader, 6, 1, *[3] * 6)
    assert [model.at for model in rest] == [(30, 50), (60, 50)]


def test_half_strength_is_tested_once():
    foes = [(PLAIN, x, 50) for x in (10, 30, 50, 70)]
    me, *foes = Bench([("Q4 C2", 45, 10)], foes).models
    for foe, morale in zip(foes, [(), (6,) * 6, ()], strict=False):
        me.put(foe.at[0], 50 - TOUCHING)
        me.order("strike", foe, 6, 1, *morale)
    assert [foe.state for foe in foes] == ["dead", "dead", "dead", "standing"]


def test_animals_leave_with_their_last_keeper():
    wolf = "Q4 C3 animal"
    me, keeper, *wolves = Bench(
        [("Q4 C2", 45, 40)], [(PLAIN, 45, 40 + TOUCHING), (wolf, 10, 80), (wolf, 80, 80)]
    ).models
    me.order("strike", keeper, 6, 1)
    assert [model.state for model in wolves] == ["fled", "fled"]


def test_charging_terror_takes_a_quality_die():
    me, _ = duel(b="Q4 C3 terror", gap=5.02)
    me.move(45, 45, 3)
    assert (me.at, me.record["actions"]) == ((45, 40), 2)
    me.move(45, 45, 4)
    assert me.record["contacts"] == 1


@pytest.mark.parametrize(
    ("victim", "dice", "state"),
    [
        (PLAIN, (1, 2, 3), "fled"),
        ("Q4 C3 fearless", (), "standing"),
        ("Q4 C3 undead", (), "standing"),
    ],
)
def test_a_charge_by_terror(victim, dice, state):
    me, foe = duel("Q4 C3 terror", victim, gap=5.02)
    me.move(45, 45, *dice)
    assert foe.state == state


@pytest.mark.parametrize(("leader_x", "state"), [(25, "standing"), (24, "dead")])
def test_a_leader_helps_within_long_and_deadly_terrain_kills(leader_x, state):
    bench = Bench(
        [(PLAIN, 45, 30), ("Q3 C3 leader", leader_x, 32.75), (PLAIN, 5, 5)], [(PLAIN, 5, 85)]
    )
    bench.pool(45, 38, 4)
    bench.models[0].move(45, 42, 3)
    assert bench.models[0].state == state


def test_a_careful_route_goes_round_a_pool_and_a_recoil_does_not():
    me, foe = duel()
    me.bench.pool(45, 49, 4)
    me.order("strike", foe, 5, 4, 2)
    assert foe.state == "dead"
    for _ in range(2):
        me.move(45, 56, avoid=1)
    assert me.at == (45, 56)
