"""A unit on a unit, against enumeration and against battles; and damage at a glance."""

import itertools
import json
from collections import Counter

import numpy as np
import pytest

import analyzer
from tests.dice.fit import fit_of

D6 = [1, 2, 3, 4, 5, 12]  # a 6 is a crit
ROSTERS = """
rosters:
  gunners: {points: 60, hp: 5, speed: 0, models: [{count: 4}], weapons: [
    {name: Gun, damage: 1d6, range: 50}, {name: Club, damage: 20, melee: true}]}
  posts: {points: 20, hp: 4, speed: 0, models: [{count: 2}]}
  wall: {points: 30, hp: 9, defence: 2, speed: 0}
  cat: {points: 30, hp: 4, speed: 0, abilities: [nine-lives(2)]}
"""


@pytest.fixture
def game(ruleset_file):
    return ruleset_file(ROSTERS, header="format: 1\ngame: urban\n")


def listed(models):
    """Of four shots at models given as HP, defence and lives: the chances of HP lost and kills."""
    found = {"damage": Counter(), "kills": Counter()}
    for rolls in itertools.product(D6, repeat=4):
        left = [list(model) for model in models]
        for roll in rolls:
            if model := next((model for model in left if model[0]), None):
                hp = model[0] - max(roll - model[1], 0)
                model[0], model[2] = (
                    (1, model[2] - 1) if hp < 1 and model[2] else (max(hp, 0), model[2])
                )
        found["damage"][sum(m[0] for m in models) - sum(m[0] for m in left)] += 1 / 6**4
        found["kills"][sum(m[0] == 0 for m in left)] += 1 / 6**4
    return found


@pytest.mark.parametrize(
    ("army", "models"),
    [
        ("posts", [(4, 0, 0)] * 2),
        ("posts,wall", [(4, 0, 0), (4, 0, 0), (9, 2, 0)]),
        ("wall,posts", [(9, 2, 0), (4, 0, 0), (4, 0, 0)]),
        ("cat:2", [(4, 0, 2)] * 2),
    ],
)
def test_overkill_is_lost_and_blows_go_to_the_most_wounded(game, army, models):
    table = analyzer.load(game).attack("gunners", army, distance=20, trials=200_000)
    for measure, chances in listed(models).items():
        rows = table[table.measure == measure]
        assert dict(zip(rows.outcome, rows.exact, strict=True)) == pytest.approx(chances)
        assert fit_of(np.rint(rows.probability.to_numpy() * 200_000), rows.exact.to_numpy()) > 1e-4


def test_it_gives_the_wipe_out_and_the_points(game):
    run = analyzer.load(game).attack("gunners", "posts", distance=20).attrs["run"]
    found = listed([(4, 0, 0)] * 2)
    points = sum(hp * chance for hp, chance in found["damage"].items()) * 20 / 8
    assert run["wipe_out_exact"] == pytest.approx(found["kills"][2])
    assert run["wipe_out"] == pytest.approx(found["kills"][2], abs=0.002)
    assert run["points_destroyed_exact"] == pytest.approx(points)
    assert run["per_100_points_exact"] == pytest.approx(points * 100 / 60)


def test_each_model_uses_its_best_weapon_that_reaches(game):
    study = analyzer.load(game)
    assert study.attack("gunners", "posts:3", distance=0).attrs["run"]["kills_exact"] == 4
    assert study.attack("gunners", "posts", distance=51).outcome.tolist() == [0, 0]


@pytest.mark.parametrize("target", ["wall", "cat"])
def test_it_agrees_with_one_turn_of_a_battle(game, target):
    study = analyzer.load(game, distance=20, tactics="stand", changes="scenario.turns=1")
    fought = study.battle("gunners", target, battles=20_000).iloc[0]
    run = study.attack("gunners", target, distance=20).attrs["run"]
    assert fought.lost_b == pytest.approx(run["points_destroyed_exact"], rel=0.01)
    assert 1 - fought.survivors_b == pytest.approx(run["wipe_out_exact"], abs=0.012)


@pytest.mark.parametrize(
    ("name", "a", "b"), [("5150", "troopers", "militia"), ("blades", "spearman", "spearman")]
)
def test_in_the_other_games_it_agrees_with_damage(name, a, b):
    elders = ["militia.models=[{name: Elder, count: 5, weapons: [rifle]}]"] * (name == "5150")
    study = analyzer.load(name, changes=elders)
    run = study.attack(a, b, trials=100_000).attrs["run"]
    turn = study.damage(a, b, by="roster", trials=100_000).iloc[0]
    assert run["kills_exact"] == pytest.approx(turn.kills, rel=0.03)
    assert run["kills"] == pytest.approx(run["kills_exact"], rel=0.03)


def test_the_summary_averages_a_standing_turn_over_the_targets(game):
    table = analyzer.load(game).damage(target="posts,wall", summary=True, distance=20)
    row = table.set_index("roster").loc["gunners"]
    mean = 4 * np.mean([max(roll - defence, 0) for roll in D6 for defence in (0, 2)])
    lost = [listed(models)["damage"] for models in ([(4, 0, 0)] * 2, [(9, 2, 0)])]
    assert table.roster.tolist() == ["gunners", "posts", "wall", "cat"]
    assert row["mean"] == pytest.approx(mean, rel=0.005)
    assert row.per_100_points == pytest.approx(mean * 100 / 60, rel=0.005)
    assert row.effective == pytest.approx(
        sum(k * p for d in lost for k, p in d.items()) / 2, rel=0.01
    )
    assert (row.best_target, row.worst_target) == ("posts", "wall")


def test_a_bare_damage_is_the_summary_only_for_a_person(cli, game):
    assert "best_target" in cli(f"damage {game} --trials 100")[1]
    assert "weapon" in json.loads(cli(f"damage {game} --trials 100 --format json")[1])["rows"][0]


@pytest.mark.usefixtures("hurried")
@pytest.mark.parametrize(
    "command",
    [
        "attack {} a b",
        "damage {} --summary",
        "damage {} --attacker a,b --target c",
        "rule {} attack dice=2d6 --trials 100",
        "winrates {} --battles 4",
        *(f"{name} {{}} --effort quick --battles 10" for name in ("prices", "audit", "robustness")),
    ],
)
def test_a_command_draws_its_chart(cli, gunners, command):
    assert cli(f"{command.format(gunners.name)} --chart chart.svg")[0] == 0
    assert "<svg" in (gunners.parent / "chart.svg").read_text()
