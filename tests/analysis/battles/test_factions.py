import json

import pytest

import analyzer
from analyzer.analysis.proof.exploit import find_strongest
from analyzer.analysis.settings import Run
from analyzer.games.registry import load_game


@pytest.fixture
def factions(tmp_path):
    """Three factions at one price, of which `strong` has three times the HP."""

    def write(each):
        rosters = {
            f"{faction}-{n}": {"faction": faction, "points": 100, "hp": hp + n % 3}
            | {"weapons": [{"name": "Axe"}]}
            for faction, hp in (("weak", 6), ("strong", 18), ("plain", 6))
            for n in range(each)
        }
        path = tmp_path / "factions.yaml"
        header = "format: 1\nbased_on: two-actions\nscenario: {budget: 400}\n"
        path.write_text(f"{header}rosters: {json.dumps(rosters)}")
        return path

    return write


def test_the_faction_that_is_too_cheap_wins(factions):
    table = analyzer.load(factions(4), scenario="kills").winrates("faction", battles=400)
    score = table.set_index(["a", "b"]).score
    assert len(score) == 9
    assert score["strong", "weak"] == pytest.approx(1 - score["weak", "strong"])
    assert score["strong", "weak"] > 0.85
    assert score["weak", "plain"] == pytest.approx(0.5, abs=0.08)


def test_a_rosters_own_matchups_are_its_rows_of_the_grid(factions):
    study = analyzer.load(factions(2))
    own, grid = study.winrates(only="weak-0", battles=20), study.winrates(battles=20)
    assert list(own.score) == list(grid[grid.a == "weak-0"].score)
    assert len(study.chart(own).axes[0].get_xticks()) == 6


def test_many_rosters_show_factions_first_and_refuse_a_grid(factions):
    study = analyzer.load(factions(170))
    assert set(study.winrates(battles=2).a) == {"weak", "strong", "plain"}
    with pytest.raises(analyzer.InputError, match="--only"):
        study.winrates("roster")
    assert len(study.winrates(only="weak-0", battles=2)) == 510


def test_the_strongest_army_is_of_one_faction(factions):
    game = load_game(factions(4), "kills")
    armies = find_strongest(game, dict.fromkeys(game.rosters, 100.0), 3000, Run()).table.army
    assert {entry.split("-")[0] for army in armies for entry in army.split(",")} == {"strong"}


def test_a_report_of_many_rosters_has_a_sample_for_its_grids(factions, tmp_path, hurried):
    analyzer.write_report(
        [analyzer.load(factions(35))], tmp_path / "out", effort="quick", trials=500, battles=2
    )
    (folder,) = (path.parent for path in tmp_path.glob("out/*/factions.csv"))
    assert len((folder / "prices.csv").read_text("utf-8").splitlines()) == 1 + 105
    assert len((folder / "winrates.csv").read_text("utf-8").splitlines()) == 1 + 2 * 30 * 30


def test_an_upgrade_is_worth_the_gap_to_a_roster_that_already_has_it(tmp_path):
    rosters = {
        name: {"points": 100, "hp": hp, "weapons": [{"name": "Axe"}]}
        for name, hp in (("thin", 8), ("plain", 10), ("stout", 14), ("huge", 20))
    }
    rosters["plain"]["upgrades"] = ["bulk"]
    path = tmp_path / "upgrades.yaml"
    header = "format: 1\nbased_on: two-actions\nupgrades: {bulk: {points: 1, add: {hp: 4}}}\n"
    path.write_text(f"{header}scenario: {{budget: 500}}\nrosters: {json.dumps(rosters)}")
    study = analyzer.load(path, scenario="kills")
    fair = study.prices(effort="quick").set_index("roster").fair
    (bulk,) = study.extras(effort="quick").itertuples()
    assert bulk.worth == pytest.approx(fair["stout"] - fair["plain"], abs=bulk.high - bulk.low)
    assert bulk.low > 1


def test_the_worth_of_a_rosters_stats_can_be_drawn(factions, hurried):
    study = analyzer.load(factions(2))
    figure = study.chart(study.worth("weak-0", effort="quick", battles=10))
    assert len(figure.axes[0].get_yticks()) > 4
