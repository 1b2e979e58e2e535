"""An edited copy of a ruleset loads as was asked, wherever and as whatever kind it is written."""

import difflib
import json
import random

import pytest

from analyzer import InputError, export_ruleset
from analyzer.games.registry import load_game
from analyzer.ruleset.sources import shipped
from tests.ruleset.editing import PRICES, assert_edited, assert_repriced, edit, write_repriced


@pytest.mark.parametrize("name", ["copy.yaml", "copy"])
def test_a_shipped_ruleset_is_copied_with_its_comments(tmp_path, name):
    out = tmp_path / name
    write_repriced("urban", PRICES, out)
    assert_repriced("urban", out, PRICES)
    copied = "".join(f.read_text("utf-8") for f in (out.iterdir() if out.is_dir() else [out]))
    lines = {
        line for f in shipped()["urban"].iterdir() for line in f.read_text("utf-8").split("\n")
    }
    assert lines ^ set(copied.split("\n")) <= {
        *(f"    points: {points}" for points in (75, "12.1250", 4.5, 10))
    }


@pytest.mark.parametrize("name", ["far/away/copy.yaml", "far/copy"])
def test_a_relative_extends_resolves_from_the_new_place(ruleset_file, tmp_path, name):
    ruleset_file("rosters: {elves: {hp: 2}}", "base.yaml")
    ruleset_file("rosters:\n  rat: {hp: 2}", "army/a.yaml", "format: 1\nextends: ../base.yaml\n")
    ruleset_file("rosters:\n    knights: {hp: 2}  # weak", "army/b.yaml", header="")
    write_repriced(tmp_path / "army", PRICES, tmp_path / name)
    assert_repriced(tmp_path / "army", tmp_path / name, PRICES)


def test_nothing_is_overwritten_unless_forced(ruleset_file):
    path = ruleset_file("")
    with pytest.raises(InputError, match="already exists"):
        write_repriced(path, PRICES, path)
    assert load_game(path).rosters["knights"].points == 110
    write_repriced(path, PRICES, path, force=True)
    assert load_game(path).rosters["knights"].points == 75


def test_a_copy_of_another_kind_is_an_export(tmp_path):
    write_repriced("urban", PRICES, tmp_path / "copy.csv")
    assert_repriced("urban", tmp_path / "copy.csv", PRICES)


def random_changes(game, chance):
    """A few of the changes that `tune` and `worth` try, and a new price."""
    rosters = chance.sample([r.id for r in game.rosters.values() if r.rated and not r.parts], 3)
    changes = [f"{rosters[0]}.points={chance.randint(1, 300)}"]
    for roster in rosters[1:]:
        turned = [dial.turned(1) for dial in game.tuning.dials(roster)]
        changes += map(str, chance.choice([*turned, *game.tuning.removals(roster).values()]))
    return changes


@pytest.mark.parametrize("kind", ["yaml", "csv", "xlsx"])
@pytest.mark.parametrize("game", ["urban", "5150", "blades"])
def test_any_stat_of_any_model_or_weapon_can_be_written(tmp_path, game, kind):
    path, chance = export_ruleset(game, tmp_path / f"mine.{kind}", lang="ru"), random.Random(1)
    for n in range(4):
        changes, out = random_changes(load_game(path), chance), tmp_path / f"{n}.{kind}"
        edit(path, changes, out)
        assert_edited(path, changes, out)
        if kind != "xlsx":
            old, new = (file.read_text("utf-8").splitlines() for file in (path, out))
            gone = [line for line in difflib.ndiff(old, new) if line.startswith("-")]
            assert len(gone) <= 5 * len(changes), json.dumps(changes)


def test_a_value_that_a_reading_would_override_is_refused(ruleset_file, tmp_path):
    path = ruleset_file(
        """
        questions:
          tough: {text: Tough?, answers: {yes: {text: Yes, set: {rosters.rat.hp: 5}}}}
        """
    )
    with pytest.raises(InputError, match="a reading sets that value too"):
        edit(path, ["rat.hp=9"], tmp_path / "copy.yaml")
