"""Each rule by itself: against answers worked out elsewhere, and rolled against solved."""

import csv
import functools
import itertools
import math
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

import analyzer
from analyzer import InputError

TRIALS = 100_000

with Path(__file__).with_name("reference.csv").open() as file:
    REFERENCE = {
        case: {row["outcome"]: Fraction(row["probability"]) for row in rows}
        for case, rows in itertools.groupby(
            csv.DictReader(file), lambda r: (r["rule"], r["parameters"])
        )
    }


@functools.cache
def study(*changes):
    return analyzer.load("blades", changes=changes, threads=1)


def odds(rule, changes=(), **parameters):
    """The exact chances, once the rolled ones are seen to agree with them."""
    table = study(*changes).rule(rule, trials=TRIALS, **parameters)
    for row in table.itertuples():
        spread = math.sqrt(abs(row.exact * (1 - row.exact)) / TRIALS)
        assert abs(row.probability - row.exact) <= 4.5 * spread + 3 / TRIALS, row
    assert table.exact.sum() == pytest.approx(1)
    return dict(zip(table.outcome.map(str), table.exact, strict=True))


def chances(die):
    return pytest.approx({str(outcome): float(die.probability(outcome)) for outcome in die})


@pytest.mark.parametrize(("rule", "written"), REFERENCE)
def test_reference_values(rule, written):
    pairs = (word.split("=") for word in written.split())
    parameters = {key: int(value) if value.isdigit() else value for key, value in pairs}
    assert odds(rule, **parameters) == pytest.approx(REFERENCE[rule, written], abs=1e-12)


def harm(die, total, against):
    total, against = max(total, 1), max(against, 1)
    if total <= against:
        return "miss"
    if total >= 2 * against:
        return "gruesome" if total >= 3 * against else "killed"
    return "recoils" if die % 2 else "falls"


@pytest.mark.parametrize(
    ("parameters", "bonus", "defence"),
    [
        ({}, 3, 3),
        ({"swarm": True, "target": 1}, 1, 1),
        ({"ranges": 3, "aimed": True, "target": 0}, -1, -1),
        ({"cover": True, "stealth": True, "sixth_sense": True, "rules": "big"}, 3, 3),
        ({"rules": "undead", "ranges": 2, "combat": 6}, 2, 3),
    ],
)
def test_a_shot(parameters, bonus, defence):
    expected = icepool.map(lambda a, b: harm(a, a + bonus, b + defence), icepool.d6, icepool.d6)
    assert odds("shot", **parameters) == chances(expected)


def test_stealth_hides_only_in_cover():
    assert odds("shot", stealth=True, cover=True) == {"hidden": pytest.approx(1)}
    assert odds("shot", stealth=True) == odds("shot")


def test_melee_modifiers():
    assert odds("combat", a=3, b=4, a_rules="big", a_friends=1, power_blow=True) == odds(
        "combat", a=4, b=2
    )
    assert odds("combat", b_rules="heavy-armor")["tie"] == pytest.approx((6 + 5) / 36)
    assert odds("combat", b_rules="tough")["b-wounded"] == pytest.approx(1 / 18)
    assert odds("combat", a_rules="savage,tough", b_rules="tough")["b-gruesome"] == pytest.approx(
        1 / 18
    )
    # At +2, 26 pairs win; the fallen model wins only with a 6 against 1, 2 or 3.
    expected = {"b-killed": 26 / 36, "a-falls": 3 / 36, "tie": 7 / 36}
    assert odds("combat", fallen=True) == pytest.approx(expected)


def test_morale():
    names = ["holds", "flees-1", "flees-2", "routs"]
    failures = 3 @ (icepool.d6 < 3)
    assert odds("morale", quality=5, rules="undead", cause="half") == chances(
        failures.map(lambda n: names[n])
    )
    assert odds("morale", evil_leader=True) == pytest.approx({"holds": 8 / 27, "slain": 19 / 27})
    assert odds("morale", rules="fearless", cause="terror") == {"no-test": 1}


@pytest.mark.parametrize(
    ("quality", "protection", "lives"), [(5, False, 2), (5, True, 4), (2, True, 5)]
)
def test_hazard(quality, protection, lives):
    assert odds("hazard", quality=quality, protection=protection)["survives"] == pytest.approx(
        lives / 6
    )


def test_transfix():
    assert odds("transfix", quality=4, leader=True, power=3)["resists"] == pytest.approx(8 / 27)


def test_a_sprung_trap_is_fought():
    fight = icepool.map(lambda a, b: harm(a, a + 3, b + 2), icepool.d6, icepool.d6)
    crossed = (3 @ (icepool.d6 >= 4)).map(lambda n: "clear" if n == 3 else fight)
    expected = crossed.map(lambda outcome: outcome.replace("miss", "unharmed"))
    assert odds("trap-cross", strength=3, combat=2) == chances(expected)


def test_potions():
    assert odds("potion")["used"] == pytest.approx(1 / 4)
    assert odds("potion", held=True)["used"] == pytest.approx(3 / 4)
    assert odds("potion", potion="might")["used"] == pytest.approx(3 / 4)
    expected = {"used": 13 / 18, "poisons-holder": 2 / 9, "killed": 1 / 18}
    assert odds("potion", potion="poison", held=True, enemy=3) == pytest.approx(expected)
    assert odds("potion", held=True, enemy=3)["spilt"] == pytest.approx(2 / 9)
    # A fall leaves it in its flask, but then takes an action of the two.
    assert odds("potion", enemy=3)["used"] == pytest.approx(13 / 18 / 4)


def test_phobia():
    kinds = ["human", "humanoid", "plant", "artificial", "animal", "zombie"]
    assert odds("phobia") == pytest.approx(dict.fromkeys(kinds, 1 / 6))
    assert odds("phobia", enemy="plant")["routs"] == pytest.approx(1 / 6 / 8)
    assert odds("phobia", enemy="other") == {"no-test": 1}
    assert odds("phobia", ["tables.phobia.0=human"], enemy="human")["no-test"] == pytest.approx(
        2 / 3
    )


def test_insanity_keeps_the_worst_and_says_that_its_table_is_made_up():
    worst = icepool.d6.highest(3)
    assert list(odds("insanity", rolls=3).values()) == pytest.approx(worst.probabilities())
    assert "placeholder" in str(study().rule("insanity", trials=10).attrs)


def test_tables_are_data():
    assert odds("evil-shot", ["tables.evil.even=1"])["friend"] == pytest.approx(1 / 6)
    changed = odds("mutation", ["tables.mutation.on=5"], quality=3, which=True)
    assert changed["tough"] == pytest.approx(20 / 81 / 6)
    assert odds("immortal", gruesome=True) == {"stays-dead": 1}


def career(quality, activations):
    """(Quality, melee, shooter, speed, Terror, Poison, Tough, mutations), from C3."""

    def mutated(state, face, pick):
        stats = list(state)
        which = face - 1 + (face == 6)
        if face == 5 and (state[4] or (not state[5] and pick > 3)):
            which = 5
        stats[which] = min(stats[which] + 1, (7, 4, 3, 1, 1, 1, 1)[which])
        return (*stats[:7], stats[7] + 1)

    def step(state):
        if state[0] == 7:
            return state
        changes = (3 @ (icepool.d6 >= state[0]) >= 2) & (icepool.d6 == 6)
        after = icepool.map(lambda face, pick: mutated(state, face, pick), icepool.d6, icepool.d6)
        return changes.map(lambda yes: after if yes else state)

    return icepool.Die([(quality, 3, 0, 0, 0, 0, 0, 0)]).map(step, repeat=activations, star=False)


@pytest.mark.parametrize("reading", ["rises", "formula"])
def test_a_mutants_cost(reading):
    def cost(state):
        quality, melee, shooter, speed, terror, poison, tough, mutations = state
        rules = 3 + (0, 2, 4, 7)[shooter] + 10 * speed + 15 * terror + 3 * poison + 15 * tough
        if reading == "rises":
            return "dead" if quality == 7 else str(5 * melee + rules + mutations)
        return "dead" if quality == 7 else str(math.ceil((5 * melee + rules) * (7 - quality) / 2))

    changes = [f"readings.mutant-cost={reading}"]
    found = odds("mutant-career", changes, quality=5, battles=2, activations=2)
    expected = career(5, 4).map(cost, star=False)
    (tail,) = (outcome for outcome in found if outcome.endswith("+"))
    assert found[tail] <= 1e-6
    assert found == chances(expected.map(lambda outcome: outcome if outcome in found else tail))


def test_a_mutants_survival_and_its_raising():
    # At Q6, 2 of 27 activations have two successes; 1 in 36 of those kills it.
    lives = (1 - 2 / 27 / 36) ** 30
    assert odds("mutant-career", quality=6, measure="survival")["alive"] == pytest.approx(lives)
    stopped = odds("mutant-career", battles=9, raised=2, measure="mutations")
    assert stopped == odds("mutant-career", battles=2, measure="mutations")
    assert next(iter(odds("mutant-career", battles=1, raised=1))) == "23"  # Q4 C3, with no Mutant


@pytest.mark.parametrize(
    ("rule", "parameters", "words"),
    [
        ("mutant-career", {"rules": "undead"}, "cannot have both Undead and Mutant"),
        ("combat", {"a_rules": "savgae"}, "did you mean 'savage'"),
        ("potion", {"potion": "love"}, "unknown potion"),
        ("phobia", {"enemy": "plants"}, "did you mean 'plant'"),
        ("activation", {"dice": 4}, "at most 3"),
    ],
)
def test_bad_parameters(rule, parameters, words):
    with pytest.raises(InputError, match=words):
        study().rule(rule, trials=10, **parameters)


def test_threads_change_no_roll():
    one, two = (
        analyzer.load("blades", threads=n).rule("combat", trials=250_001).probability
        for n in (1, 2)
    )
    assert one.tolist() == two.tolist()


def test_damage_is_the_share_of_a_model_killed():
    rows = study().damage("spearman", trials=TRIALS).set_index(["weapon", "mode", "target"])
    assert rows.exact["Melee", "move", "captain"] == pytest.approx(1 / 18)
    blow = rows.loc["Power blow", "stand", "troll"]  # 6 + 3 against 1 + 4 + 1 - 1 is no doubling
    assert blow.exact.item() == 0
    rows = study().damage("clay-golem", "troll", trials=TRIALS).set_index(["weapon", "mode"])
    # Against Q5 and Tough, two doublings each take half of it, and none kills.
    assert (rows.exact["Melee", "stand"], rows.kill["Melee", "stand"]) == (pytest.approx(1 / 36), 0)
