"""`attack` plays what a battle plays. Each answer is worked out beside its case."""

import itertools

import numpy as np
import pytest

import analyzer
from analyzer.errors import InputError

TRIALS, BATTLES = 20_000, 6000
SHOOTING = """
stats: {model: {move: null, hp: 1}, weapon: {range: 0, attacks: 1, skill: 4+, damage: 1}}
actions: {attack: {attack: any}}
scenarios: {duel: {turns: 1, distance: 10}}
"""
STEPS = {
    "shot": "repeat(weapon.attacks)",
    "roll": "d6",
    "damage": "if(roll >= weapon.skill and d6 < 5, weapon.damage, 0)",
}  # so a shot kills with a chance of 1/2 * 2/3
TEN = {"points": 100, "models": [{"count": 10}]}
SURE = "stats: {model: {hp: 1}}\nturn: {units: true}\n"


def armed(*weapons, **keys):
    named = [{"name": f"W{n}", "range": 24} | weapon for n, weapon in enumerate(weapons)]
    return {"points": 100, "weapons": named} | keys


def effect(when, condition=1, **keys):
    return {"effects": [{"when": when, "if": condition, **keys}]}


def assert_mean(table, figure, expected, may_be_rolled=False):
    run = table.attrs["run"]
    error = (run[f"{figure}_high"] - run[f"{figure}_low"]) / 3.92
    assert run[figure] == pytest.approx(expected, abs=4.5 * error + 1e-9)
    if not (may_be_rolled and run[f"{figure}_exact"] is None):
        assert run[f"{figure}_exact"] == pytest.approx(expected)


def attack(path, a="a", b="b", distance=10):
    return analyzer.load(path, seed=1).attack(a, b, distance=distance, trials=TRIALS)


def test_a_low_damage_roll_is_rerolled(own):
    """It hits and wounds on 2+, and the die's mean becomes (5 + 3.5) / 2."""
    spear = {"skill": 2, "strength": 8, "damage": "d6", "abilities": ["keen"]}
    path = own(
        based_on="hit-wound-save",
        abilities={"keen": effect("attacking", "harm <= 3", reroll="harm")},
        rosters={"a": armed(spear), "b": {"points": 9, "toughness": 4, "hp": 20}},
    )
    assert_mean(attack(path), "damage", 425 / 144)


@pytest.mark.parametrize("step", ["hits", "hit_roll"])
@pytest.mark.parametrize(("skill", "bonus"), [(3, []), (4, ["aim"])])
def test_misses_are_rerolled(own, step, skill, bonus):
    """Of 9 shots 8 then hit, and wound on 2+."""
    gun = {"attacks": 9, "skill": skill, "strength": 8, "abilities": [*bonus, "twin"]}
    abilities = {"aim": effect("attacking", add={"hit_bonus": 1})}
    path = own(
        based_on="hit-wound-save",
        abilities=abilities | {"twin": effect("attacking", "not hits", reroll=step)},
        rosters={"a": armed(gun), "b": {"points": 9, "toughness": 4, "hp": 20}},
    )
    assert_mean(attack(path), "damage", 20 / 3)


@pytest.mark.parametrize(
    "steps",
    [{"harm": 2, "damage": "harm"}, {"roll": "d6", "blow": "repeat(2)", "harm": "roll", "damage": "harm"}],
    ids=["no dice", "dice above the repeat"],
)  # fmt: skip
def test_a_reroll_that_reaches_no_dice_is_refused(own, steps):
    rules = {"again": effect("attacking", "harm < 3", reroll="harm")}
    path = own(attack={"steps": steps}, rules=rules, rosters={"a": armed({})})
    with pytest.raises(InputError, match=r"mine\.yaml.*harm"):
        analyzer.load(path)


def test_a_blow_sees_what_the_last_one_left(own):
    steps = {"swing": "repeat(2)", "damage": "target.hp_left > 1"}
    path = own(SURE, attack={"steps": steps}, rosters={"a": armed({}), "b": {"hp": 2}})
    assert_mean(attack(path), "damage", 1)


def test_dice_are_paired_off(own):
    second = "highest(mine, 2) - highest(mine) > lowest(theirs)"
    steps = {
        "mine": "3d6",
        "theirs": "2d6",
        "damage": f"(highest(mine) > highest(theirs)) + ({second})",
    }
    path = own(SURE, attack={"steps": steps}, rosters={"a": armed({}), "b": {"hp": 9}})
    wins = [
        (np.sort(dice[:3])[1:] > np.sort(dice[3:])).sum()
        for dice in itertools.product(range(6), repeat=5)
    ]
    assert_mean(attack(path), "damage", np.mean(wins))  # 1.0791


def test_the_weapon_is_the_one_that_kills_most(own):
    """The sweep kills 14 * 2/3 * 1/2, and the strike 5 * 5/6 * 5/6."""
    strike = {"range": 0, "attacks": 5, "skill": 2, "strength": 12, "ap": 3, "damage": 6}
    sweep = {"range": 0, "attacks": 14, "skill": 3, "strength": 4}
    mob = {"points": 100, "toughness": 4, "models": [{"count": 20}]}
    path = own(based_on="hit-wound-save", rosters={"a": armed(strike, sweep), "b": mob})
    assert_mean(attack(path, distance=None), "kills", 14 / 3)


def kills_with_a_mark(shots, most):
    """A roll of 2+ marks the target, and later shots then hit on 2+."""
    unmarked, marked = np.eye(shots + 1)[0], np.zeros(shots + 1)  # the chances of so many kills
    for _shot in range(shots):
        marked = np.roll(marked, 1) * 5 / 9 + marked * 4 / 9
        marked += np.roll(unmarked, 1) / 3 + unmarked / 2
        unmarked = unmarked / 6
    return (unmarked + marked) @ np.arange(shots + 1).clip(max=most)


MARKING = {
    "steps": STEPS | {"damage": STEPS["damage"].replace("roll", "roll + 2 * target.marked")},
    "add": {"target.marked": "roll >= 2"},
}
FOUR_SHOTS = armed({"attacks": 4})
CASES = {
    "excess that spills makes the big gun best": (
        "a",
        {
            "attack": {"steps": STEPS, "excess": "spills"},
            "rosters": {"a": armed({"skill": 3, "damage": 6}, {"skill": 2}), "b": TEN},
        },
        6 * 2 / 3 * 2 / 3,
    ),
    "an attack kills one lone model at most": (
        "a",
        {
            "turn": {"units": False, "actions": 1},
            "rosters": {"a": armed({"attacks": 10}), "b": TEN},
        },
        1 - (2 / 3) ** 10,
    ),
    "a friend's aura reaches": (
        "a,flag",
        {
            "abilities": {
                "banner": effect("attacking", whom="friends", within=30, add={"roll": 2})
            },
            "rosters": {"a": FOUR_SHOTS, "flag": {"points": 50, "abilities": ["banner"]}, "b": TEN},
        },
        4 * 5 / 6 * 2 / 3,
    ),
    "a status helps the next blow and the next unit": (
        "a:3",
        {"attack": MARKING, "counters": {"marked": {"most": 1}}},
        kills_with_a_mark(12, most=10),
    ),
    "a rule adds a wound after the attack": (
        "a",
        {"rules": {"burn": effect("after-attacked", "lost > 0", do="wound", amount=1)}},
        4 / 3 + 1 - (2 / 3) ** 4,
    ),
}


@pytest.mark.parametrize("title", CASES)
def test_an_attack_and_a_battle_kill_as_many(own, title):
    army, keys, kills = CASES[title]
    usual = {"attack": {"steps": STEPS}, "turn": {"units": True, "actions": 1}}
    path = own(SHOOTING, **usual | {"rosters": {"a": FOUR_SHOTS, "b": TEN}} | keys)
    study = analyzer.load(path, scenario="duel", tactics="stand", seed=1)
    most_error = 4.5 * 30 / BATTLES**0.5  # no case's points have a deviation over 30
    assert study.battle(army, "b", battles=BATTLES).lost_b[0] == pytest.approx(
        10 * kills, abs=most_error
    )
    assert_mean(attack(path, army), "points_destroyed", 10 * kills, may_be_rolled="rules" in keys)


@pytest.mark.parametrize(
    ("a", "b", "lost"),
    [("big,small", "weak,tough", 2 + 1), ("small,big", "weak,tough", 1 + 1), ("small,big", "tough,weak", 1 + 5)],
)  # fmt: skip
def test_units_attack_and_are_hit_in_the_order_named(own, a, b, lost):
    rosters = {
        "small": armed({}),
        "big": armed({"power": 5}),
        "weak": {"hp": 2},
        "tough": {"hp": 9},
    }
    stats = {"weapon": {"power": 1}}
    path = own(stats=stats, attack={"steps": {"damage": "weapon.power"}}, rosters=rosters)
    assert_mean(attack(path, a, b), "damage", lost)


@pytest.mark.parametrize(("distance", "lost"), [(6, 1), (7, 3)])
def test_the_aura_of_any_enemy_reaches_within_its_distance(own, distance, lost):
    path = own(
        SURE,
        attack={"steps": {"damage": 3}},
        abilities={"dread": effect("attacking", whom="enemies", within=6, add={"damage": -2})},
        rosters={"a": armed({}), "b": {"hp": 9}, "ghost": {"abilities": ["dread"]}},
    )
    assert_mean(attack(path, b="b,ghost", distance=distance), "damage", lost)


@pytest.mark.parametrize(
    ("event", "whom", "more"),
    [
        ("after-attack", "enemies", 5),
        ("kill", "enemies", 5),
        ("after-attacked", "friends", 5),
        ("death", "friends", 5),
        ("friend-lost", "friends", 5),
        ("round-start", "enemies", 0),
        ("turn-start", "enemies", 0),
        ("turn-end", "enemies", 0),
        ("round-end", "enemies", 0),
    ],
)
def test_which_events_an_attack_plays(own, event, whom, more):
    """The first target dies, and an event that is played wounds the second."""
    rules = {"echo": effect(event, whom=whom, within=50, do="wound", amount=5)}
    rosters = {"a": armed({}, hp=9), "b": {}, "second": {"hp": 20}}
    path = own(SURE, attack={"steps": {"damage": 1}}, rules=rules, rosters=rosters)
    assert_mean(attack(path, b="b,second"), "damage", 1 + more, may_be_rolled=True)


def test_effects_keep_their_order_for_each_kind_of_model(own):
    """A model's own come before auras, so the hide sees 1 and the curse then makes it 2."""
    abilities = {
        "hide": effect("attacked", "damage > 1", add={"damage": -1}),
        "curse": effect("attacked", whom="enemies", within=50, add={"damage": 1}),
    }
    models = [{"count": 2}, {"hp": 9, "abilities": ["hide"]}]
    rosters = {"a": armed({}, abilities=["curse"]), "b": {"models": models}}
    steps = {"blow": "repeat(3)", "damage": 1}
    path = own(SURE, attack={"steps": steps}, abilities=abilities, rosters=rosters)
    assert_mean(attack(path), "damage", 1 + 1 + 2)


def test_nobody_strikes_back_or_loses_a_melee_in_an_attack(own):
    sword = {"range": 0}
    path = own(
        SURE,
        attack={"steps": {"damage": 2, "damage_back": 1}},
        engagement={"strike_back": True},
        rules={"rout": effect("lost-melee", do="remove")},
        rosters={"a": armed(sword, hp=9), "b": armed(sword, hp=9)},
    )
    assert_mean(attack(path, distance=0), "damage", 2, may_be_rolled=True)


def test_the_outcome_is_what_is_still_lost_at_the_end(own):
    rules = {"mend": effect("after-attacked", do="heal", amount=2)}
    rosters = {"a": armed({}), "b": {"hp": 9}}
    path = own(SURE, attack={"steps": {"damage": 5}}, rules=rules, rosters=rosters)
    assert_mean(attack(path), "damage", 3, may_be_rolled=True)


@pytest.mark.parametrize("abilities", [["impact(2)", "impact(+3)"], ["impact(+3)", "impact(2)"]])
def test_impacts_add_up(own, abilities):
    """Five dice hit on 2+, and half are blocked."""
    rosters = {"boar": {"points": 9, "abilities": abilities}, "wall": {"points": 9, "hp": 30}}
    study = analyzer.load(own(based_on="quality-defence", rosters=rosters))
    odds = study.rule(
        "attack", attacker="boar", target="wall", weapon="Impact", charged=True, trials=100
    )
    assert odds.outcome @ odds.exact == pytest.approx(5 * 5 / 6 / 2)


@pytest.mark.parametrize(("cover", "lost"), [(False, 3), (True, 1)])
def test_a_formula_reads_cover(own, cover, lost):
    rosters = {"a": armed({}), "b": {"hp": 9}}
    path = own(SURE, attack={"steps": {"damage": "3 - 2 * cover"}}, rosters=rosters)
    odds = analyzer.load(path).rule("attack", cover=cover, trials=100)
    assert odds.outcome @ odds.exact == odds.outcome @ odds.probability == lost


@pytest.mark.parametrize(
    ("stacks", "on_weapon", "lost"),
    [("add", 1, 3), ("highest", 2, 3), ("each", 1, 3), (None, 1, 2)],
)
def test_a_models_ability_stacks_with_its_weapons(own, stacks, on_weapon, lost):
    effect = {"when": "attacking", "add": {"damage": "$x"}}
    fury = {"params": {"x": 1}, "stacks": stacks, "effects": [effect]}
    claws = {"name": "Claws", "abilities": [f"fury({on_weapon})"]}
    rosters = {"a": {"abilities": ["fury(1)"], "weapons": [claws]}, "b": {"hp": 9}}
    study = analyzer.load(
        own("attack: {steps: {damage: 1}}\n", abilities={"fury": fury}, rosters=rosters)
    )
    assert study.attack("a", "b", trials=10).attrs["run"]["damage_exact"] == lost
    assert ("counted once" in study.rosters().to_string()) == (stacks is None)


def test_an_ability_that_is_read_only_of_a_weapon_is_refused_on_a_model(own):
    rosters = {"a": {"abilities": ["tracer"], "weapons": [{"name": "Gun"}]}}
    path = own(
        "attack: {steps: {damage: weapon.tracer}}\n", abilities={"tracer": {}}, rosters=rosters
    )
    with pytest.raises(analyzer.InputError, match="only of a weapon; list it there"):
        analyzer.load(path)


@pytest.mark.parametrize(
    "system", ["two-actions", "quality-defence", "hit-wound-save", "opposed-d20"]
)
def test_a_starters_rolled_damage_is_its_exact_damage(system):
    study = analyzer.load(system)
    table = study.damage(list(study.rosters().roster[::4]), by="weapon", trials=4000)
    # The interval is 95%, so this is about five standard errors.
    assert (abs(table["mean"] - table.exact) <= 1.3 * (table.high - table.low) + 1e-9).all()
