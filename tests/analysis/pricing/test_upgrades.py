"""Upgrades and compulsory rosters, in a real ruleset whose battles go by planted worths."""

import json
from pathlib import Path

import numpy as np
import pytest

import analyzer
from analyzer.analysis.battles.army_rules import one_of_words
from analyzer.games.custom.game import CustomBattles
from tests.analysis.planted import planted_results

UNITS = {"r0": 60, "r1": 80, "r2": 100, "r3": 120, "r4": 150}
LEADERS = {"chief": 90, "seer": 40}
GAME = """
format: 1
game: custom
attack: {steps: {damage: 1}}
turn: {units: true}
scenario: {budget: 700, slots: {leader: [1, 1]}}
upgrades:
  mail: {points: 20, add: {hp: 1}}
  gun: {points: 15, group: arms, replaces: Club, weapons: [{name: Gun, range: 20}]}
  pike: {points: 15, group: arms, weapons: [{name: Pike, range: 2}]}
rosters:
  chief: {points: 60, slot: leader, weapons: [{name: Club}]}
  seer: {points: 60, slot: leader, joins: [r0, r1, r2], weapons: [{name: Club}]}
""" + "".join(
    f"  {id}: {{points: {points}, upgrades: [mail, gun, pike], weapons: [{{name: Club}}]}}\n"
    for id, points in UNITS.items()
)
QUICK = {"effort": "quick"}


@pytest.fixture
def worths(here, monkeypatch):
    """The worth of each roster, offer and joined pair. A test may plant others."""
    planted = UNITS | LEADERS
    for id, points in UNITS.items():
        planted |= {f"{id}+mail": 2 * points**0.5, f"{id}+gun": 15, f"{id}+pike": 15}

    def play(battles, matchups):
        worth = []
        for id in battles.catalogue.columns:
            build = battles.catalogue.build(id)
            worth.append(
                planted.get(f"{build.roster}+{build.hero.roster}" if build.hero else id, 0)
            )
        return planted_results(matchups, np.array(worth, float))

    monkeypatch.setattr(CustomBattles, "play", play)
    Path("mine.yaml").write_text(GAME)
    return planted


def test_intervals_cover_the_planted_worths_and_pooling_narrows_them(worths):
    worths["r1+gun"] = 45  # against its pool
    tables = [analyzer.load("mine.yaml", seed=seed).extras(**QUICK) for seed in range(1, 7)]
    holds = [row.low <= worths[row.id] <= row.high for t in tables for row in t.itertuples()]
    assert np.mean(holds) > 0.85
    assert np.mean([t.set_index("id").worth["r1+gun"] for t in tables]) == pytest.approx(45, abs=6)

    apart = GAME.replace("pike]", "pike-@]")
    for id in UNITS:  # the same pike under five ids, which cannot be pooled
        apart = apart.replace("@", id, 1).replace(
            "rosters:", f"  pike-{id}: {{group: arms, add: {{hp: 1}}}}\nrosters:"
        )
        worths[f"{id}+pike-{id}"] = 15
    Path("apart.yaml").write_text(apart)
    pooled, alone = tables[0], analyzer.load("apart.yaml").extras(**QUICK)
    widths = [(t.high - t.low)[t.id.str.contains("pike")].mean() for t in (pooled, alone)]
    assert widths[0] < 0.9 * widths[1]


def test_leaders_are_measured_against_each_other(worths):
    table = analyzer.load("mine.yaml").prices(**QUICK).set_index("roster")
    chief, seer = table.fair[list(LEADERS)]
    assert chief - seer == pytest.approx(50, abs=8)
    assert chief * seer == pytest.approx(60 * 60)
    assert "measured only against seer" in table.note["chief"]
    assert list(table.fair[list(UNITS)]) == pytest.approx(list(UNITS.values()), rel=0.06)


def test_a_leader_with_no_rival_is_not_given_a_price(worths):
    study = analyzer.load("mine.yaml", changes="seer.slot=null")
    for table in (study.prices(**QUICK), study.check(**QUICK)):
        chief = table.set_index("roster").loc["chief"]
        assert (chief.fair, chief.verdict) == (pytest.approx(60), "unclear")
        assert "cannot tell its price" in chief.note


def test_check_and_the_searches_name_a_cheap_swap_and_its_rival(worths, cli):
    worths["r1+gun"] = 70
    status, out, _err = cli("check mine.yaml --effort quick --format json")
    run = json.loads(out)["run"]
    assert (status, run["always_taken"], run["never_taken"]) == (1, ["r1+gun"], ["r1+pike"])
    assert "r1+gun" in run["unfair"]
    study = analyzer.load("mine.yaml")
    for table in (study.strongest(**QUICK), study.equilibrium(by="army", **QUICK)):
        assert "gun" in next(unit for unit in table.army[0].split(",") if unit.startswith("r1"))
        assert table.attrs["run"]["always_taken"] == ["r1+gun"]


def test_the_search_finds_a_hero_who_is_strong_in_one_unit(worths):
    worths["r2+seer"] = 180
    for seed in (1, 2):
        army = analyzer.load("mine.yaml", seed=seed).strongest(**QUICK).army[0]
        assert any(unit.startswith("r2") and "seer" in unit for unit in army.split(",")), army


def test_the_search_goes_on_to_builds_that_are_not_drawn(worths, monkeypatch):
    monkeypatch.setattr("analyzer.games.custom.data.builds._MOST_A_ROSTER", 0)
    worths.update({"r1+gun": 70, "r1+mail": 80})
    assert "r1+mail+gun" in analyzer.load("mine.yaml").strongest(**QUICK).army[0]


@pytest.mark.parametrize("out", ["fair.yaml", "fair.xlsx"])
def test_written_prices_have_one_cost_where_that_serves(worths, out):
    worths.update({f"{id}+pike": 40 for id in UNITS} | {"r1+gun": 60})
    study = analyzer.load("mine.yaml")
    study.write_prices(study.prices(effort="normal", ranges=False), out)
    offers = analyzer.load(out)._context.game.offers
    assert (offers["r0+pike"].points, offers["r0+pike"].has_own_price) == (
        pytest.approx(40, abs=2),
        False,
    )
    assert (offers["r1+gun"].points, offers["r1+gun"].has_own_price) == (
        pytest.approx(60, abs=5),
        True,
    )
    assert offers["r2+gun"].points == 15


@pytest.fixture
def few_hunts(monkeypatch):
    monkeypatch.setattr("analyzer.analysis.rebalancing.rebalance._HUNTS", (1, 0, 0, 0))


@pytest.mark.usefixtures("few_hunts")
def test_a_rebalance_reprices_upgrades_but_for_locked_ones(worths):
    worths.update({"r1+gun": 60, "r2+mail": 60})
    table = analyzer.load("mine.yaml").rebalance("fair.yaml", lock="upgrades.mail", **QUICK)
    run = table.attrs["run"]
    offers = analyzer.load("fair.yaml")._context.game.offers
    assert offers["r1+gun"].points == pytest.approx(60, abs=12)
    assert "- r1 + gun: 15 → " in run["patch_notes"]
    assert offers["r2+mail"].points == 20
    assert any(fault.startswith("r2 + mail costs 20") for fault in run["not_mended"])


@pytest.mark.usefixtures("few_hunts")
def test_a_rebalance_keeps_apart_rosters_that_are_strong_only_together(worths, monkeypatch):
    def play(battles, matchups):
        worth = np.array([worths.get(id, 0) for id in battles.catalogue.columns], float)
        x, y = (battles.catalogue.places[id] for id in ("r0", "r3"))

        def twist(a, b):
            ours, theirs = (((side[:, x] > 0) & (side[:, y] > 0)) * 2.0 for side in (a, b))
            return ours - theirs

        return planted_results(matchups, worth, twist)

    monkeypatch.setattr(CustomBattles, "play", play)
    run = analyzer.load("mine.yaml").rebalance("fair.yaml", **QUICK).attrs["run"]
    (rivals,) = analyzer.load("fair.yaml")._context.game.ruleset.one_of.values()
    assert set(rivals) == {"r0", "r3"}
    assert "An army may have only one of r" in run["patch_notes"]
    assert run["strongest"][0]["score"] < 0.7


def test_pairs_that_share_a_roster_are_one_sentence(worths):
    game = analyzer.load("mine.yaml")._context.game
    sets = [["r1", "r0"], ["r4", "seer"], ["r0", "r2"], ["r3", "r0"], ["r1", "r2", "r3"]]
    assert list(one_of_words(game, sets)) == [
        "An army may have only one of r4 and seer.",
        "An army may have only one of r1, r2 and r3.",
        "r0 may not serve with r1, r2 or r3.",
    ]
