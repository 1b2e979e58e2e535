"""No price is surer than what the battles measured."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import analyzer
from analyzer.analysis.pricing.prices import fair_prices
from analyzer.analysis.settings import Run
from tests.analysis.planted import PlantedGame

WORTH = [100, 30, 250, 60, 12, 400, 150, 90]
PRINTED = [80, 40, 200, 70, 20, 300, 170, 90]
OWN = "format: 1\ngame: urban\n"


def test_a_roster_past_measuring_gets_a_floor_and_moves_no_other_price():
    alone = fair_prices(PlantedGame(WORTH, PRINTED), 8000, Run()).table
    table = fair_prices(PlantedGame([*WORTH, 50_000], [*PRINTED, 100]), 8000, Run()).table
    giant = table.iloc[-1]
    assert (giant.verdict, giant.low) == ("beyond", 2000)
    assert giant[["fair", "high", "suggested"]].isna().all()
    assert table.fair[:-1].tolist() == pytest.approx(alone.fair.tolist(), rel=0.04)


@pytest.mark.parametrize("anchor", [None, "r2"])
def test_half_of_a_list_may_be_past_measuring(anchor):
    game = PlantedGame([100, 120, 10**6, 10**6], [100] * 4, anchor)
    table = fair_prices(game, 4000, Run()).table
    assert table.verdict.tolist()[2:] == ["beyond"] * 2
    assert table.fair[1] / table.fair[0] == pytest.approx(1.2, rel=0.05)


def test_a_printed_price_past_the_ceiling_is_no_reason():
    table = fair_prices(PlantedGame([100, 110, 90], [100, 110, 9000]), 6000, Run()).table
    assert table.verdict.tolist() == ["fair", "fair", "overpriced"]
    assert "cannot be fielded: it costs more than the whole budget of 1000" in table.note[2]


def test_one_roster_hardly_moves_the_scale_and_each_has_a_real_interval():
    worth = [50, 60, 70, 80, 125, 140, 160, 200]
    before, after = (
        fair_prices(PlantedGame(each, [100] * 8), 60_000, Run()).table
        for each in (worth, [*worth[:3], 112, *worth[4:]])
    )
    assert np.exp(np.log(before.fair[2:6]).mean()) == pytest.approx(100)
    # A quarter of its rise of 40%, where the median would pass on half.
    assert after.fair[0] / before.fair[0] == pytest.approx(1.4**-0.25, abs=0.025)
    odd = fair_prices(PlantedGame(worth[:7], [100] * 7), 8000, Run()).table
    assert ((odd.high - odd.low) / odd.fair).min() > 0.02


def test_prices_that_do_not_settle_have_wider_intervals(monkeypatch):
    def width():
        table = fair_prices(PlantedGame(WORTH, PRINTED), 8000, Run()).table
        return ((table.high - table.low) / table.fair).median()

    settled = width()
    monkeypatch.setattr("analyzer.analysis.pricing.prices._SEARCH_ROUNDS", 1)
    assert width() > 1.3 * settled


def fighters(speed, *others):
    axe = f"speed: {speed}, points: 40, weapons: [{{name: Axe, damage: 2d6, melee: true}}]"
    return "\n  ".join(["rosters:", f"a: {{hp: 6, {axe}}}", f"b: {{hp: 9, {axe}}}", *others])


ARCHER = "c: {points: 40, hp: 6, speed: 12, weapons: [{name: Bow, damage: 2d6, range: 50}]}"
STATUE = ARCHER.replace("hp: 6", "hp: 900, defence: 900")


@pytest.mark.parametrize(
    ("body", "turns", "cause"),
    [
        (fighters(15, ARCHER), 4, "the melee units hardly ever reach it in 4 turns"),
        (fighters(2, ARCHER), 20, "at speed 2, it takes 30 turns to cross the 60 cm"),
        (fighters(15, STATUE), 10, "their usual roll does not get past its defence"),
    ],
)
def test_the_likely_cause_is_named(cli, ruleset_file, body, turns, cause):
    path = ruleset_file(f"{body}\nscenario: {{budget: 150, turns: {turns}}}", header=OWN)
    status, out, _ = cli(f"check {path} --battles 100 --tolerance 100% --format json")
    row = json.loads(out)["rows"][2]
    assert (row["verdict"], row["fair"], row["high"], row["suggested"]) == ("beyond", *[None] * 3)
    assert (status, 80 < row["low"] <= 300) == (1, True)
    assert cause in row["note"]


def test_every_question_gives_a_floor_and_no_price(ruleset_file, tmp_path):
    path = ruleset_file(f"{fighters(15, STATUE)}\nscenario: {{budget: 150, turns: 10}}", header=OWN)
    study, few = analyzer.load(path), {"battles": 100}
    assert study.prices("c", **few).verdict.tolist() == ["beyond"]
    assert study.robustness(**few).verdict.tolist()[2] == "beyond"
    assert "more than the battles can measure" in study.worth("c", **few).note[0]
    audit = study.audit("fair", **few)
    assert (list(audit.roster), audit.attrs["run"]["notes"][0][-2:]) == (["a", "b"], "c.")
    assert study.tune("c", **few).fair.fillna(0).max() < 400
    mended = study.whatif(["c.hp=6", "c.defence=0", "c.bow.range=6"], **few).iloc[2]
    assert (mended.low < mended.after < 150, np.isnan(mended.delta)) == (True, True)
    broken = analyzer.load(path, changes=["c.hp=6", "c.defence=0", "c.bow.range=6"])
    assert broken.whatif(["c.defence=900", "c.bow.range=50"], **few).verdict[2] == "beyond"
    study.write_prices(study.prices(**few), tmp_path / "copy.yaml")
    assert analyzer.load(tmp_path / "copy.yaml").rosters().points[2] == 40
    page = analyzer.write_report(study, tmp_path, effort="normal", trials=100, **few).read_text()
    assert "c is worth more than the battles can measure" in page
    assert "nan" not in page.partition("<article")[2].split()


@pytest.fixture
def bribes(gunners):
    """`a` is worth far less than it costs, but for a rule that is not played."""
    unplayed = "a: {abilities: [{name: Bribery, modelled: false}], "
    gunners.write_text(gunners.read_text().replace("a: {", unplayed))
    return gunners


def test_a_roster_with_an_unplayed_rule_keeps_its_price(cli, bribes):
    out = cli("prices gunners.yaml --battles 200 --write out.yaml --format csv")[1]
    row = pd.read_csv(io.StringIO(out)).iloc[0]
    assert (row.high < 45, row.verdict, row.suggested) == (True, "unclear", 50)
    assert analyzer.load("out.yaml").rosters().points[0] == 50
    assert cli("check gunners.yaml --battles 200 --tolerance 25%")[0] == 0
    assert "also pays for Bribery" in cli("tune gunners.yaml a")[2]


@pytest.mark.parametrize(
    "command",
    [
        "battle gunners.yaml b a:2 --battles 2",
        "battle gunners.yaml b a --log",
        "damage gunners.yaml --target a --trials 100",
        "winrates gunners.yaml --battles 2",
        "audit gunners.yaml --battles 20",
        "whatif gunners.yaml --change a.hp=7 --battles 20",
        "worth gunners.yaml a --battles 20",
    ],
)
def test_every_table_says_what_was_not_played(cli, bribes, command):
    assert "a is played without Bribery" in cli(command)[1]


def test_a_report_says_it_in_every_table_and_chart(bribes):
    analyzer.write_report(analyzer.load(bribes), "site", effort="quick", battles=10, trials=100)
    files = [*Path("site/gunners").glob("*.csv"), *Path("site/gunners").glob("*.svg")]
    about = [f for f in files if f.stem.startswith(("damage", "prices", "winrates", "rosters"))]
    assert [f.name for f in about if "Bribery" not in f.read_text("utf-8")] == []


@pytest.mark.parametrize(
    ("points", "worth", "margin", "optional", "suggested"),
    [
        (3, 1.4, 2.1, True, 3),
        (None, 0.8, 2, True, 0),
        (None, -1.2, 0.5, True, 0),
        (None, -4, 1, False, -4),
        (10, 4, 5, True, 4),
    ],
)
def test_a_cost_inside_its_interval_is_kept(
    monkeypatch, points, worth, margin, optional, suggested
):
    from analyzer.analysis.advice.probes import ProbeMeasurer, probe_worth
    from analyzer.analysis.pricing.comparison import Difference
    from analyzer.games.game import Probes
    from analyzer.games.probes import Probe

    game, found = PlantedGame(WORTH, PRINTED), Difference(worth, margin / 1.96, 1)
    monkeypatch.setattr(ProbeMeasurer, "weigh", lambda *_: found)
    probes = [Probe("x", "X", "r0", "r1", 1, points, optional=optional)]
    table = probe_worth(
        fair_prices(game, 800, Run()), Probes(game, probes, ""), probes, False
    ).table
    assert table.suggested[0] == suggested


def test_a_price_inside_a_wide_interval_is_kept():
    game = PlantedGame([*WORTH, 4, 6, 5], [*WORTH, 4, 6, 5])
    table = fair_prices(game, 800, Run()).table
    inside = table[table.points.between(table.low, table.high)]
    assert ((inside.fair / inside.points - 1).abs() > 0.1).any()
    assert (inside.suggested == inside.points).all()


def test_only_agrees_with_a_whole_pricing_when_the_file_changes_others(gunners, ruleset_file):
    gun = "speed: 12, points: 50, weapons: [{name: Gun, damage: 1d8, range: 40}]"
    more = "".join(f"  {name}: {{hp: 11, {gun}}}\n" for name in "defg")
    tank = f"  tank: {{hp: 11, defence: 6, {gun}}}\n"
    gunners.write_text(gunners.read_text() + more + tank)
    piercing = "{weapons: [{name: Gun, damage: 1d8, range: 40, armour_piercing: true}]}"
    body = f"rosters: {{d: {piercing}, e: {piercing}}}"
    study = analyzer.load(ruleset_file(body, header="format: 1\nextends: gunners.yaml\n"))
    whole = study.prices(effort="quick", battles=400).set_index("roster").fair
    assert (
        analyzer.load(gunners).prices(effort="quick", battles=400).fair.iloc[-1]
        > 1.15 * whole["tank"]
    )
    only = study.prices(["tank", "d"], effort="quick", battles=400).set_index("roster").fair
    assert dict(only) == pytest.approx(dict(whole[only.index]), rel=0.1)
