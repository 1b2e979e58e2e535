"""Names and arguments as people give them, on the command line and from Python."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import analyzer
from analyzer import InputError, load

QUICK = {"effort": "quick", "battles": 4, "trials": 100}


def test_a_folder_with_a_shipped_name_is_not_passed_over(cli, here):
    assert cli("new blades --from blades")[0] == 0
    status, _, err = cli("rosters blades")
    assert (status, "both a shipped ruleset and a folder here; write ./blades" in err) == (2, True)
    assert "my-unit" in cli("rosters ./blades")[1]


def test_a_reports_folder_hides_no_shipped_game(cli, here):
    Path("urban").mkdir()
    for name in ("run.json", "report.xlsx", "prices.csv"):
        Path("urban", name).touch()
    assert "knights" in cli("rosters urban")[1]


def test_numbers_of_any_type_are_accepted():
    plain = load("urban", seed=3, distance=20, budget=300)
    study = load("urban", seed=np.int64(3), distance=np.float64(20), budget=np.int32(300))
    for ask in (
        lambda s, n: s.battle("elves", "rat", battles=n(10)),
        lambda s, n: s.damage("elves", "rat", distance=n(10), trials=n(100)),
        lambda s, n: s.rule("attack", dice="2d6", defence=n(4), trials=n(10_000)),
        lambda s, n: s.battle_log("elves", "rat", number=n(2)),
        lambda s, n: analyzer.roll("2d6", trials=n(10_000), seed=n(2), threads=n(1)),
    ):
        for kind in (float, np.int64, np.float32):
            pd.testing.assert_frame_equal(ask(study, kind), ask(plain, int))
    with pytest.raises(InputError, match=r"trials must be a whole number, not 2\.5"):
        analyzer.roll("2d6", trials=2.5)


def test_a_ruleset_is_named_by_a_number_a_path_or_from_home(gunners, monkeypatch):
    monkeypatch.setenv("HOME", str(gunners.parent))
    monkeypatch.setenv("USERPROFILE", str(gunners.parent))
    assert "militia" in set(load(5150).rosters().roster)
    assert "knights" in set(load(Path("urban")).rosters().roster)
    assert analyzer.export_ruleset("~/gunners.yaml", Path("~/a.csv")) == gunners.parent / "a.csv"
    assert len(load(Path("~/a.csv")).rosters()) == 3


@pytest.mark.parametrize("changes", ["a.hp=60", {"a.hp": np.int64(60)}, iter(["a.hp=60"])])
def test_changes_are_one_string_a_dict_or_several(gunners, changes):
    assert load(gunners, changes=changes).rosters().hp[0] == 60


@pytest.mark.parametrize(
    "army", [["a", "b", "a"], {"a": np.int64(2), "b": 1, "c": 0}, ("a:2", "b")]
)
def test_an_army_is_a_list_or_a_dict(gunners, army):
    study = load(gunners)
    expected = study.battle("a:2,b", "c:3", battles=20)
    pd.testing.assert_frame_equal(study.battle(army, {"c": 3}, battles=20), expected)


def test_a_report_takes_one_study_or_a_generator_of_them(gunners):
    analyzer.write_report(load(gunners), "one", **QUICK)
    analyzer.write_report((load(gunners, seed=n) for n in (1, 2)), "two", **QUICK)
    found = sorted(path.parent.as_posix() for path in Path().glob("*/*/run.json"))
    assert found == ["one/gunners", "two/gunners", "two/gunners-2"]
    with pytest.raises(InputError, match="one or more studies"):
        analyzer.write_report([], "none")
