import numpy as np
import pytest
from scipy import stats

import analyzer
from analyzer.analysis.battles.winrates import equal_points
from analyzer.analysis.intervals import mean_interval, wilson
from analyzer.analysis.rosters import parse_army
from analyzer.games.registry import load_game


@pytest.mark.parametrize(("wins", "battles"), [(100, 200), (0, 1000), (9999, 10_000), (7, 7)])
def test_wilson_is_scipys(wins, battles):
    wanted = stats.binomtest(wins, battles).proportion_ci(method="wilson")
    assert wilson(wins, battles) == pytest.approx(tuple(wanted))


def test_a_crit_that_never_came_up_still_widens_a_mean():
    mean, low, high = mean_interval(np.array([0.0, 6.0]), np.array([1000, 0]))
    assert (mean, low) == (0, 0)
    assert high > 6 / 7776


def test_every_roster_scores_half_against_itself():
    study, battles = analyzer.load("urban"), 2000
    rosters = study.rosters().query("rated").roster
    most = stats.norm.isf(0.01 / 2 / len(rosters))  # 1% for all 28 together
    for roster in rosters:
        row = study.battle(roster, roster, battles=battles).iloc[0]
        assert abs(row.wins - row.losses) <= most * (row.wins + row.losses) ** 0.5, roster


def test_threads_change_no_battle():
    one, two = (
        analyzer.load("urban", threads=threads).battle("elves,thanos", "t-34,rat:3", battles=1001)
        for threads in (1, 2)
    )
    assert one.equals(two)
    assert one.battles[0] == 1001


def test_a_logged_battle_is_the_one_that_was_counted():
    study, endings = analyzer.load("urban"), []
    for number in range(1, 13):
        endings.append(study.battle_log("commandos", "berserkers", number=number).line.iloc[-1])
        counted = study.battle("commandos", "berserkers", battles=number)
        assert counted.wins[0] == sum("Side A wins" in ending for ending in endings)


def test_every_pair_is_there_both_ways_and_agrees_with_a_single_matchup():
    study = analyzer.load("urban")
    table = study.winrates(battles=6).set_index(["a", "b"])
    assert len(table) == 28 * 28
    there, back = table.loc["elves", "boris"], table.loc["boris", "elves"]
    assert (there.wins, there.score) == (back.losses, pytest.approx(1 - back.score))
    assert there.wins == study.battle("elves", "boris", battles=6).wins[0]
    assert table.loc["rat", "small-trebuchet"].note == "small-trebuchet is support"


def test_the_first_turn_edge_is_whole_when_whoever_shoots_first_wins():
    changes = ["kobold.musket.damage=20d1", "kobold.defence=0", "kobold.hp=1"]
    study = analyzer.load("urban", distance=10, tactics="stand", changes=changes)
    row = study.battle("kobold", "kobold", battles=100).iloc[0]
    assert (row.score, row.first_turn_edge, row.at_limit) == (0.5, 0.5, 0)


def test_equal_points_are_within_5_percent_and_over_the_budget_only_if_they_must_be():
    game = load_game("urban")
    points = {roster.id: roster.points for roster in game.rosters.values() if roster.points}
    for a in points:
        for b in points:
            costs = np.multiply(equal_points(game, a, b, points), (points[a], points[b]))
            assert costs.min() >= 0.95 * costs.max()
    assert equal_points(game, "elves", "rat", points) == (10, 100)
    assert equal_points(game, "green-dragon", "thanos", points) == (6, 5)  # 1,440 and 1,400


def test_armies_that_cannot_be_made_equal_say_so(ruleset_file):
    stats = "hp: 1, speed: 9, weapons: [{name: Bite, damage: 1d4, melee: true}]"
    body = f"rosters:\n  ant: {{points: 1, {stats}}}\n  god: {{points: 900, {stats}}}"
    study = analyzer.load(ruleset_file(body, header="format: 1\ngame: urban\n"), budget=10)
    assert "not equal points: 200 against 900" in study.winrates("points", battles=2).note[1]


def test_a_roster_goes_by_its_names_too():
    game = load_game("urban")
    assert (
        parse_army(game, "Пулеметчики:2, knights") == parse_army(game, "machine-gunners:2,рыцари")
    ).all()


@pytest.mark.parametrize(
    ("army", "message"),
    [
        ("cowbo:3", "did you mean 'cowboy'"),
        ("cowboy:0", "not a count"),
        ("cowboy:", "not a count"),
        ("cowboy,,rat", "unknown roster ''"),
        ("elves:40,rat", "past the limit of 200 models a side"),
    ],
)
def test_a_bad_army_is_a_clear_error(army, message):
    with pytest.raises(analyzer.InputError, match=message):
        parse_army(load_game("urban"), army)


def test_a_typical_battle_has_the_usual_winner_and_an_upset_the_other():
    changes = ["kobold.musket.damage=1d4", "kobold.defence=0", "kobold.hp=3"]
    study, armies = analyzer.load("urban", distance=10, changes=changes), ("kobold:3", "kobold:2")
    assert 0.6 < study.battle(*armies, battles=400).score[0] < 0.995
    typical, upset = (study.battle_log(*armies, pick=pick) for pick in ("typical", "upset"))
    assert "Side A wins" in typical.line.iloc[-1]
    assert "Side B wins" in upset.line.iloc[-1]
    assert study.battle_log(*armies, number=upset.attrs["run"]["number"]).equals(upset)


def test_a_battle_says_how_dearly_it_was_won(small):
    study = analyzer.load(small, scenario="open")
    rout = study.battle("hero:6", "first", battles=400).iloc[0]
    assert (rout.wins, rout.points_a, rout.points_b) == (400, 240, 50)
    assert (rout.survivors_b, rout.lost_b) == (0, 50)
    assert rout.survivors_a_low < rout.survivors_a <= rout.survivors_a_high <= 6
    even = study.battle("hero", "hero", battles=400).iloc[0]
    assert 20 < even.lost_a_low < even.lost_a < even.lost_a_high < 40  # a winner is wounded too
    assert even.survivors_a_low < 0.5 < even.survivors_a_high
    logs = (study.battle_log("hero", "pikes", number=n).line.iloc[-1] for n in (1, 2, 3))
    turns = [int(ending.removesuffix(".").split()[-1]) for ending in logs]
    assert study.battle("hero", "pikes", battles=3).turns[0] == pytest.approx(sum(turns) / 3)
    assert study.battle("hero", "second", battles=2)[["points_b", "lost_b"]].isna().all(axis=None)
