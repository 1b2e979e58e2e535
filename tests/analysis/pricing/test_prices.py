import numpy as np
import pytest

import analyzer
from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.pricing.prices import fair_prices
from analyzer.analysis.rosters import model_counts, printed_prices
from analyzer.analysis.settings import Run
from analyzer.games.registry import load_game
from tests.analysis.planted import PlantedGame

WORTH = [100, 30, 250, 60, 12, 400, 150, 90]


def test_planted_prices_are_found_from_far_off():
    printed = [100, 90, 80, 60, 200, 150, 150, 90]
    pricing = fair_prices(PlantedGame(WORTH, printed), 40_000, Run())
    assert pricing.settled
    assert pricing.table.fair.tolist() == pytest.approx(WORTH, rel=0.05)
    verdicts = "fair overpriced underpriced fair overpriced underpriced fair fair"
    assert pricing.table.verdict.tolist() == verdicts.split()


def test_the_intervals_cover_at_about_their_stated_rate():
    game = PlantedGame(WORTH, [100, 50, 200, 50, 20, 300, 200, 100], anchor="r0")
    covered = []
    for seed in range(25):
        table = fair_prices(game, 3000, Run(seed, threads=1)).table.assign(worth=WORTH)[1:]
        covered += table.worth.between(table.low, table.high).tolist()
    assert 0.88 < np.mean(covered) < 0.995


def test_with_no_printed_prices_the_middle_half_average_100():
    table = fair_prices(PlantedGame(WORTH, [None] * 8), 8000, Run()).table
    assert np.exp(np.log(np.sort(table.fair)[2:6]).mean()) == pytest.approx(100)
    assert set(table.verdict) == {"unpriced"}


def test_a_roster_dearer_than_the_budget_and_a_useless_one_are_both_priced():
    game = PlantedGame([*WORTH, 1500, 0], [*WORTH, 300, 50])
    dear, useless = fair_prices(game, 40_000, Run()).table.iloc[-2:].itertuples()
    assert dear.fair == pytest.approx(1500, rel=0.05)
    assert useless.fair <= useless.high < 3


def test_prices_on_a_scale_far_below_the_budget_are_found():
    table = fair_prices(PlantedGame([2, 3, 8], [3, 3, 3]), 20_000, Run()).table
    assert table.fair.tolist() == pytest.approx([2, 3, 8], rel=0.06)


def test_the_roster_that_sets_the_scale_and_a_useless_one_say_so():
    notes = fair_prices(
        PlantedGame([100, 50, 200, 0], [100] * 4, anchor="r0"), 4000, Run()
    ).table.note
    assert "sets the scale" in notes[0]
    assert "adds nothing" in notes[3]


def test_drawn_armies_keep_urbans_limits():
    game = load_game("urban")
    prices, ids = printed_prices(game), list(game.rosters)
    budgets = np.full(3000, 1000.0)
    armies = Recruiter(game, prices, np.random.default_rng(1)).draw(budgets, None)
    assert ((armies @ prices >= 950) & (armies @ prices <= 1000)).all()
    assert set(np.count_nonzero(armies, axis=1)) == {2, 3, 4, 5, 6}
    most = dict(zip(ids, armies.max(axis=0), strict=True))
    assert [most[r] for r in ("rat", "boris", "thanos", "field-cannon")] == [30, 1, 1, 0]
    assert (2 * armies[:, ids.index("small-trebuchet")] <= armies @ model_counts(game)).all()


def test_a_copy_costs_the_same_and_a_double_squad_double(ruleset_file):
    squad = "hp: 10, defence: 3, speed: 14, weapons: [{name: Rifle, damage: 3d6, range: 30}]"
    path = ruleset_file(
        f"""
        rosters:
          original: {{points: 100, {squad}, models: [{{count: 3}}]}}
          copy: {{points: 300, {squad}, models: [{{count: 3}}]}}
          double: {{points: 100, {squad}, models: [{{count: 6}}]}}
          pikes: {{points: 100, hp: 14, defence: 6, speed: 14, models: [{{count: 3}}],
                  weapons: [{{name: Pike, damage: 2d10, melee: true, range: 5}}]}}
          wizard: {{points: 100, hp: 20, speed: 14,
                   weapons: [{{name: Bolt, damage: 3d10, type: magic, range: 40}}]}}
        """,
        header="format: 1\ngame: urban\n",
    )
    fair = analyzer.load(path, budget=600).prices(battles=600).set_index("roster").fair
    assert fair["copy"] / fair["original"] == pytest.approx(1, rel=0.07)
    assert fair["double"] / fair["original"] == pytest.approx(2, rel=0.10)
