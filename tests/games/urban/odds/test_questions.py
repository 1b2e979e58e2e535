"""`rule` and `damage`, against answers worked out apart from the product."""

import functools
import itertools
import math
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

import analyzer
from analyzer.cli.commands import _pairs
from analyzer.games.registry import load_game

REFERENCE = pd.read_csv(Path(__file__).parents[1] / "reference.csv", dtype=str)
CASES = dict(iter(REFERENCE.groupby(["rule", "parameters"])))


@functools.cache
def urban(*changes):
    return analyzer.load("urban", changes=changes)


def mean_of(table):
    return table.outcome @ table.exact


def blow(attacker, weapon, target, mode="stand", study=None, **options):
    table = (study or urban()).damage(attacker, target, **options)
    return table[(table.weapon == weapon) & (table["mode"] == mode)].iloc[0]


@pytest.mark.parametrize(("rule", "parameters"), CASES)
def test_the_reference_is_met_exactly_and_by_rolling(rule, parameters):
    wanted = {
        r.outcome: float(Fraction(r.probability)) for r in CASES[rule, parameters].itertuples()
    }
    table = urban().rule(rule, **_pairs(parameters.split()))
    assert dict(zip(map(str, table.outcome), table.exact, strict=True)) == pytest.approx(
        wanted, rel=1e-12
    )
    errors = (table.exact * (1 - table.exact) / 1_000_000) ** 0.5
    assert ((table.probability - table.exact).abs() < 4 * errors).all()


@pytest.mark.parametrize(("reading", "damage"), [("formula", 27), ("raw-sum", 30)])
def test_a_crit_of_4d6(reading, damage):
    assert urban(f"readings.crit={reading}").rule("attack", dice="4d6").outcome.max() == damage


@pytest.mark.parametrize(("reading", "mean"), [("total", 7.70), ("per-die", 8.50)])
def test_which_dice_an_elf_keeps(reading, mean):
    study = urban(f"readings.elven-reroll={reading}")
    assert mean_of(study.rule("attack", dice="2d6", accuracy=True)) == pytest.approx(
        mean, abs=0.005
    )
    assert blow("elves", "Sword", "cowboy", study=study).exact == pytest.approx(mean, abs=0.005)


@pytest.mark.parametrize(("reading", "crit"), [("plain", 1 / 36), ("lower", 1 / 1296)])
def test_how_an_elf_rolls_on_the_move(reading, crit):
    table = urban(f"readings.elven-move={reading}").rule(
        "crit", dice="2d6", accuracy=True, mode="move"
    )
    assert table.exact.iloc[-1] == pytest.approx(crit)


def test_attacks_to_kill_is_what_enumeration_gives():
    damage = [0, 1, 2, 7]  # 1d4 against defence 1; the 4 is a crit
    table = urban().rule("attacks-to-kill", dice="1d4", defence=1, hp=5)
    for attacks in range(1, 6):
        runs = list(itertools.product(damage, repeat=attacks))
        wanted = sum(sum(run[:-1]) < 5 <= sum(run) for run in runs) / len(runs)
        row = table.iloc[attacks - 1]
        assert (row.outcome, row.exact) == (attacks, pytest.approx(wanted))
        assert row.probability == pytest.approx(wanted, abs=0.002)
    assert table.exact.sum() == pytest.approx(1)


def test_overkill_is_not_effective_damage():
    row = blow("kobold", "Musket", "cowboy", study=urban("cowboy.hp=1"))
    assert (row.exact, row.effective, row.kill) == (pytest.approx(11.5), 1, 1)


@pytest.mark.parametrize(
    ("attacker", "weapon", "target", "mean"),
    [
        ("generalists", "AK", "cowboy", 14 + 1 - 3 + 6 / 1296),  # the radio's +1
        ("wehrmacht", "Kar98k", "cowboy", 19.5 - 2 + 12 / 1728),  # the radio's die
        ("berserkers", "Chainsword", "cowboy", 16.5 - 2 + 10 / 1000),  # the standard's die
        ("generalists", "RPG", "t-34", 13 + 1 - 1 + 12 / 144),  # no armour counts
        ("thanos", "Uru sword", "kobold", (36 + 12) / 12),  # 4 of its 5 count
        ("kobold", "Musket", "boris", 0),  # reflected
        ("electromancer-cat", "Lightning", "boris", 0),
        ("rat", "Claws", "magic-elemental", (0 + 0 + 1 + 3) / 4),  # defence, and then half
        ("rat", "Claws", "rat", (2 + 8) / 4),  # only even totals
        ("french-infantry", "Volley", "t-34", 39 - 15 + (math.comb(18, 5) + 20) / 20**4),
    ],
)
def test_damage_counts_the_abilities_of_both_sides(attacker, weapon, target, mean):
    row = blow(attacker, weapon, target)
    assert row.exact == pytest.approx(mean, abs=1e-9)
    assert row["mean"] == pytest.approx(row.exact, abs=row.high - row.low + 1e-12)


def test_a_volley_in_contact_has_every_blade_and_the_muskets_of_those_not_touched():
    row = blow("french-infantry", "Volley", "cowboy", distance=0)
    assert row.exact == pytest.approx(2 * 3.5 + 4 * 4.5 + 3 * 9.5 + 1)


def test_no_one_attack_kills_a_cat():
    assert blow("guts", "Dragonslayer", "electromancer-cat").kill == 0


def test_a_heavy_weapon_has_no_attack_on_the_move():
    table = urban().damage("guts", "rat")
    assert list(table[table.weapon == "Dragonslayer"]["mode"]) == ["stand"]


def test_a_rosters_turn_is_each_models_best_weapon_that_reaches():
    def turn(distance):
        table = urban().damage("commandos", "cowboy", by="roster", distance=distance)
        return table[table["mode"] == "stand"].iloc[0]

    three, four = 8.5 + 6 / 216, 11 + 6 / 1296
    assert turn(18).exact == pytest.approx(2 * three + 2 * four)
    assert turn(28).exact == pytest.approx(four)  # grenades reach too, but they run out
    assert turn(28).per_100_points == pytest.approx(turn(28)["mean"])  # the squad costs 100


def test_the_tank_fires_one_shell_and_both_machine_guns():
    row = urban().damage("t-34", "cowboy", by="model").iloc[0]
    assert row.exact == pytest.approx(12 + 12 / 144 + 2 * (8.5 + 6 / 216))


def test_a_step_of_range_leaves_a_weapon_its_melee(ruleset_file):
    gun = "{name: Gun, damage: 1d6, range: melee/25}"
    game = load_game(ruleset_file(f"rosters: {{a: {{hp: 5, speed: 9, weapons: [{gun}]}}}}"))
    longer = game.variant(next(d for d in game.tuning.dials("a") if d.name == "range").turned(5))
    weapon = longer.loaded.squads["a"].profiles[0].arms[0].weapon
    assert (weapon.range, weapon.melee) == (30, True)
