"""What the odds make of payments, reactions and conditions: they play each one, or name it."""

import pytest

import analyzer

RULES = """
stats: {model: {move: null, hp: 20}, weapon: {range: 0}}
turn: {units: true}
"""
SHOTS = {"steps": {"shot": "repeat(3)", "roll": "d6", "hits": "roll >= 4", "damage": "hits"}}
GUN = {"name": "Gun", "range": 24}
SHOOT = {"attack": {"attack": "any"}}
CHARM = {"when": "attacked", "uses": 1, "if": "hits", "set": {"hits": 0}}
LUCKY = {"when": "attacking", "uses": 1, "per": "attack", "if": "not hits", "reroll": "roll"}
DODGE = {"when": "targeted", "add": {"wary": 2}}
TRIALS = 20_000


@pytest.fixture
def study(own):
    """Loads a game in which a shoots b. `ours` and `theirs` are the effects of their abilities."""

    def load(damage=None, ours=(), theirs=(), weapons=(GUN,), **keys):
        abilities, rosters = {}, {"a": {"weapons": list(weapons)}, "b": {}}
        for roster, id, effects in (("a", "knack", ours), ("b", "ward", theirs)):
            if effects:
                abilities[id] = {"effects": list(effects)}
                rosters[roster]["abilities"] = [id]
        attack = SHOTS if damage is None else {"steps": {"damage": damage}}
        keys = {"attack": attack, "abilities": abilities, "actions": SHOOT} | keys
        return analyzer.load(own(RULES, rosters=rosters, **keys), seed=1)

    return load


def by_attack(study, a="a", distance=10):
    """The mean damage, and the note on what is left out."""
    run = study.attack(a, "b", distance=distance, trials=TRIALS).attrs["run"]
    assert run["damage_exact"] in (None, pytest.approx(run["damage"], abs=0.03))
    return run["damage"], " ".join(note for note in run["notes"] if note.startswith("Left out"))


def by_damage(study, distance=10):
    (row,) = study.damage("a", "b", distance=distance).itertuples()
    return row.mean, row.note


def about(mean):
    return pytest.approx(mean, abs=0.03)


def test_a_charm_stops_one_hit(study):
    """Three shots hit 1.5 times, and 7 times in 8 there is a hit to stop."""
    charmed = study(theirs=[CHARM])
    assert by_attack(charmed) == (about(1.5 - 7 / 8), "")
    assert by_attack(charmed, "a:2") == (about(3 - 63 / 64), "")
    assert by_damage(charmed) == (about(1.5), "leaves out the target's ward")


def test_one_miss_of_each_attack_is_rerolled(study):
    lucky = study(ours=[LUCKY])
    assert by_attack(lucky) == (about(1.5 + 7 / 16), "")
    assert by_damage(lucky) == (about(1.5), "leaves out knack")


def test_a_use_for_each_attack_comes_back_for_the_next_attacker(study):
    charmed = study(theirs=[CHARM | {"per": "attack"}])
    assert by_attack(charmed, "a:2") == (about(2 * (1.5 - 7 / 8)), "")


def test_a_pool_is_spent_as_it_stands_in_the_first_round(study):
    """Two of the three attackers can pay."""
    paid = {"when": "attacking", "spend": {"cp": 1}, "add": {"damage": 4}}
    inspired = study(1, ours=[paid], pools={"cp": {"start": 1, "each_round": 1}})
    assert by_attack(inspired, "a:3") == (11, "")


def test_pools_and_the_start_of_counters_are_read(study):
    stocks = {"pools": {"cp": {"start": 2, "each_round": 2, "most": 3}}}
    stocks["counters"] = {"rage": {"start": 2}}
    stocked = study("side.cp + 2 * attacker.rage + target.side.models", **stocks)
    assert by_attack(stocked)[0] == by_damage(stocked)[0] == 8


def test_a_counter_that_starts_full_is_worn_down(study):
    """A shield of 2 stops two of three blows."""
    steps = {"blow": "repeat(3)", "damage": "target.shield = 0"}
    attack = {"steps": steps, "add": {"target.shield": -1}}
    shielded = study(attack=attack, counters={"shield": {"start": 2}})
    assert by_attack(shielded)[0] == by_damage(shielded)[0] == 1


def test_a_counter_that_is_used_up_helps_only_the_first_attacker(study):
    marked = study("1 + 4 * target.mark", counters={"mark": {"start": 1, "lasts": "used"}})
    assert by_attack(marked, "a:2")[0] == 6


def test_the_target_answers_being_targeted(study):
    wary = study("5 - target.wary", theirs=[DODGE], counters={"wary": {}})
    assert by_attack(wary) == (3, "")
    assert by_attack(wary, "a:2") == (4, "")
    assert by_damage(wary) == (5, "leaves out the target's ward")


@pytest.mark.parametrize("result", [{"do": "skip"}, {"do": "remove"}])
def test_an_attacker_that_the_target_stops_does_nothing(study, result):
    feared = study(5, theirs=[{"when": "targeted", "whom": "other", **result}])
    assert by_attack(feared) == (0, "")


@pytest.mark.parametrize(("distance", "damage"), [(5, 3), (10, 0)])
def test_a_weapons_condition_is_obeyed(study, distance, damage):
    close = study(3, weapons=[GUN | {"if": "distance < 6"}])
    assert by_attack(close, distance=distance)[0] == by_damage(close, distance)[0] == damage


@pytest.mark.parametrize(("condition", "damage"), [("target.hp > 10", 24), ("target.hp < 10", 12)])
def test_a_weapon_whose_condition_fails_is_not_picked(study, condition, damage):
    weapons = [GUN | {"if": condition}, {"name": "Pistol", "range": 12}]
    armed = study("weapon.range / 6", weapons=weapons)
    assert by_attack(armed)[0] == damage / 6
    assert armed.damage("a", "b", by="roster", distance=10)["mean"].tolist() == [damage / 6]


@pytest.mark.parametrize(
    "effect",
    [
        {"when": "attacked", "optional": True, "set": {"damage": 0}},
        {"when": "after-attacked", "optional": True, "do": "heal", "amount": 1},
        {"when": "after-attacked", "do": "attack"},
        {"when": "targeted", "do": "flee", "amount": 30},
        {"when": "death", "do": "revive", "amount": 1},
    ],
    ids=lambda effect: effect.get("do", "change"),
)
def test_what_needs_a_player_or_a_table_is_named(study, effect):
    for holder in ({"theirs": [effect]}, {"rules": {"ward": {"effects": [effect]}}}):
        assert by_attack(study(3, **holder)) == (3, "Left out: the target's ward.")
        assert by_damage(study(3, **holder)) == (3, "leaves out the target's ward")


def test_an_action_that_would_help_is_named(study):
    actions = SHOOT | {"aim": {"add": {"aimed": 1}}}
    aiming = study("1 + attacker.aimed", actions=actions, counters={"aimed": {}})
    assert by_attack(aiming) == (1, "Left out: the action aim.")


def test_a_blast_is_named(study):
    mortar = study(3, weapons=[GUN | {"area": 2}])
    for damage, note in (by_attack(mortar), by_damage(mortar)):
        assert damage == 3
        assert "the blast of Gun" in note


@pytest.mark.parametrize("condition", ["target.hp_left = 20", "target.percent_left = 100"])
def test_a_condition_sees_what_an_earlier_attacker_left(study, condition):
    assert by_attack(study(3, weapons=[GUN | {"if": condition}]), "a:2")[0] == 3


def test_a_condition_sees_the_answer_to_being_targeted(study):
    wary = study(
        3, theirs=[DODGE], weapons=[GUN | {"if": "not target.wary"}], counters={"wary": {}}
    )
    assert by_attack(wary)[0] == 0


def test_a_condition_sees_a_stat_as_abilities_leave_it(study):
    loud = study(3, theirs=[{"add": {"control": 1}}], weapons=[GUN | {"if": "target.control = 2"}])
    assert by_attack(loud)[0] == by_damage(loud)[0] == 3


def test_conditions_are_tried_before_the_first_blow(study):
    """The pod fires too, though the gun has hurt the target by then."""
    pod = GUN | {"name": "Pod", "extra": True, "if": "target.hp_left = 20"}
    for ours in ([], [{"when": "after-attack", "do": "heal", "amount": 1}]):
        assert by_attack(study("3 + (target.hp_left = 0)", ours, weapons=[GUN, pod]))[0] == 6


@pytest.mark.parametrize("condition", ["target.percent_left = 100", "target.models = 1"])
def test_a_condition_sees_an_unhurt_target(study, condition):
    fresh = study(3, weapons=[GUN | {"if": condition}])
    assert by_attack(fresh)[0] == by_damage(fresh)[0] == 3
