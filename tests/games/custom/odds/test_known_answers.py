"""Attacks whose answers were solved elsewhere, with icepool or by enumeration."""

import numpy as np
import pytest

import analyzer

TRIALS = 40_000
SURE = {"abilities": ["torrent"], "strength": 8}
MORE = """
abilities:
  shrouded: {effects: [{when: attacked, add: {hit_bonus: -1}}]}
  thick-hide: {effects: [{when: attacked, add: {weapon.damage: -1}}]}
"""


def chances(table, measure):
    """The exact ones, after checking that the rolled ones agree."""
    rows = table[table.measure == measure]
    error = np.sqrt(rows.exact * (1 - rows.exact) / TRIALS)
    assert (abs(rows.probability - rows.exact) <= 4.5 * error + 2 / TRIALS).all()
    return dict(zip(rows.outcome, rows.exact, strict=True))


def mean(table, measure):
    return sum(outcome * chance for outcome, chance in chances(table, measure).items())


def attack(path):
    return analyzer.load(path).attack("a", "b", trials=TRIALS)


def unit(models, *weapons, **stats):
    named = [{"name": f"W{n}", "range": 12} | weapon for n, weapon in enumerate(weapons)]
    return {"models": [{"count": models}], "weapons": named} | stats


@pytest.mark.parametrize(
    ("models", "weapon", "target", "lost", "kills"),
    [
        (1, {"skill": 3, "ap": 3}, unit(4, save=5), 2 / 3, 2 / 3),
        (1, {"skill": "3+", "ap": -3}, unit(4, save="5+"), 2 / 3, 2 / 3),
        (1, SURE | {"damage": 3}, unit(2, hp=2, abilities=["ward(5)"]), 5960 / 2187, 925 / 729),
        (1, {"skill": 3, "abilities": ["reroll-ones"]}, unit(4, abilities=["shrouded"]), 7 / 12, 7 / 12),
        (2, SURE | {"attacks": "d3"}, unit(3), 187655 / 69984, 187655 / 69984),
        (1, SURE | {"damage": "d3"}, unit(2, hp=2, abilities=["thick-hide"]), 335 / 162, 70 / 81),
        (1, SURE, unit(4, abilities=["ward(4)", "ward(6)"]), 5 / 6, 5 / 6),
    ],
)  # fmt: skip
def test_rules_that_meet_in_hit_wound_save(own, models, weapon, target, lost, kills):
    rosters = {"a": unit(models, {"attacks": 2} | weapon), "b": target}
    table = attack(own(MORE, based_on="hit-wound-save", rosters=rosters))
    assert (mean(table, "damage"), mean(table, "kills")) == pytest.approx((lost, kills))


@pytest.mark.parametrize(
    ("attacker", "target", "lost", "kills"),
    [
        (unit(1, {"abilities": ["blast(3)", "rending"]}), unit(2, hp=2, defence=3), 1 / 2, 11 / 72),
        (unit(1, {"attacks": 2, "abilities": ["rending"]}), unit(4, abilities=["regeneration"]), 11 / 18, 11 / 18),
        (unit(1, {}, {"abilities": ["deadly(3)"]}, quality=2), unit(2, hp=3, defence=6), 25 / 9, 25 / 36),
    ],
)  # fmt: skip
def test_rules_that_meet_in_quality_defence(own, attacker, target, lost, kills):
    table = attack(own(based_on="quality-defence", rosters={"a": attacker, "b": target}))
    assert (mean(table, "damage"), mean(table, "kills")) == pytest.approx((lost, kills))


def test_a_hit_that_an_ability_adds_sets_nothing_off(own):
    claws = {"range": 0, "attacks": 2, "abilities": ["rending"]}
    rosters = {"a": unit(1, claws, abilities=["furious"]), "b": unit(4, defence=2)}
    study = analyzer.load(own(based_on="quality-defence", rosters=rosters))
    table = study.rule("attack", charged=True, trials=TRIALS)
    assert table.outcome @ table.exact == pytest.approx(4 / 9)


def test_a_critical_hit_needs_no_other_hit(own):
    weapon = {"attacks": 3, "strength": 3, "damage": 1, "crit_damage": 3}
    rosters = {"a": unit(1, weapon), "b": unit(1, hp=4)}
    path = own(based_on="two-actions", attack={"steps": {"crit_on": 4}}, rosters=rosters)
    table = attack(path)
    assert (mean(table, "damage"), mean(table, "kills")) == pytest.approx((25 / 8, 1 / 2))


def plain(own, text, target):
    return attack(own(text, rosters={"a": unit(1, {}), "b": target}))


@pytest.mark.parametrize(
    ("excess", "dead"), [("spills", {1: 3 / 9, 2: 5 / 9, 3: 1 / 9}), ("lost", {1: 5 / 9, 2: 4 / 9})]
)
def test_excess_damage(own, excess, dead):
    text = f"attack: {{excess: {excess}, steps: {{blow: repeat(2), damage: d3}}}}\n"
    text += "turn: {units: true}\n"
    found = chances(plain(own, text, unit(4, hp=2)), "kills")
    assert {n: chance for n, chance in found.items() if chance} == pytest.approx(dead)


def test_pools_that_cancel(own):
    text = """
    attack:
      steps:
        dice: 2d6
        crits: count(dice = 6)
        hits: count(dice >= 4) - crits
        save: d6
        crits_left: max(crits - (save = 6), 0)
        hits_left: max(hits - (save >= 4 and crits_left = crits), 0)
        damage: 13 * crits_left + 11 * hits_left
    """
    table = plain(own, text, unit(1, hp=50))
    found = chances(table, "damage")
    assert (found[0], found[26], mean(table, "damage")) == pytest.approx((4 / 9, 5 / 216, 587 / 72))


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            """
            symbols: [hit, evade, blank]
            attack:
              steps:
                red: 3d{hit, hit, hit, hit, hit, hit, blank, blank}
                green: 3d{evade, evade, evade, evade, evade, blank, blank, blank}
                damage: max(count(red = hit) - count(green = evade), 0)
            """,
            10449 / 16384,
        ),
        ("attack: {steps: {damage: 2d6kh1 >= 2d6kh1}}\n", 791 / 1296),
        ("attack: {steps: {damage: 'if(2d6 + 6 >= 13, max(2d6 + 12 - 16, 0), 0)'}}\n", 49 / 27),
        (
            """
            attack:
              steps:
                roll: d20
                damage: if(roll = 20, 2d8 + 3, roll + 5 >= 15, d8 + 3, 0)
            """,
            87 / 20,
        ),
    ],
    ids=["symbol dice", "highest die", "two totals", "a critical"],
)
def test_other_attacks(own, text, answer):
    assert mean(plain(own, text, unit(1, hp=50)), "damage") == pytest.approx(answer)


def test_a_table_of_results(own):
    text = """
    tables: {injuries: [1, 1, 2, 2, 3, 3]}
    attack:
      steps:
        hit: repeat(d6 >= 4)
        wound: repeat(d6 >= 4)
        damage: index(injuries, d6)
    """
    found = chances(plain(own, text, unit(1, hp=3)), "damage")
    assert found == pytest.approx({0: 3 / 4, 1: 1 / 12, 2: 1 / 12, 3: 1 / 12})


def test_an_opposed_roll_against_enumeration(own):
    rosters = {"a": unit(1, {"range": 0, "damage": 2}, fight=3), "b": unit(1, fight=1, hp=30)}
    ours, theirs = np.meshgrid(np.arange(1, 21) + 3, np.arange(1, 21) + 1)
    answer = ((ours >= theirs) * np.maximum(ours + 2 - 10, 0)).mean()
    table = attack(own(based_on="opposed-d20", rosters=rosters))
    assert mean(table, "damage") == pytest.approx(answer)
