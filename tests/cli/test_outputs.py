"""A command's outputs are checked against each other and against its inputs, before the work."""

import shutil
from pathlib import Path

import pytest

import analyzer
from analyzer.analysis.rebalancing.patch_notes import patch_notes
from analyzer.games.registry import load_game

RAID = Path(__file__).parents[1] / "released/own-games/raid-folder"
BRIEFLY = "--effort quick --battles 20"


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def files(here, gunners):
    shutil.copytree(RAID, "raid")
    Path("heir.yaml").write_text("format: 1\nextends: gunners.yaml\n")
    Path("link.png").symlink_to(gunners)
    return contents(here)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("rebalance gunners.yaml --out o.yaml --notes o.yaml", "two outputs"),
        ("rebalance raid --out o --notes o/units.yaml", "two outputs"),
        ("rebalance raid --out o --notes o", "two outputs"),
        ("rebalance raid --out o --notes o/notes.yaml", "a part of the ruleset"),
        ("rebalance raid --out o.yaml --notes raid/notes.yaml", "a part of the ruleset"),
        ("rebalance gunners.yaml --out o.yaml --notes gunners.yaml", "reads it"),
        ("rebalance heir.yaml --out o.yaml --notes gunners.yaml", "reads it"),
        ("prices heir.yaml --write gunners.yaml", "reads it"),
        ("prices gunners.yaml --chart link.png", "reads it"),
        ("prices raid --write raid/rules.yaml", "belong in units.yaml"),
        ("prices raid --write raid/units.yaml --set scenario.turns=3", "belong in rules.yaml"),
        ("export raid raid/units.yaml", "reads it"),
        ("export heir.yaml gunners.yaml", "reads it"),
        ("new gunners.yaml --from heir.yaml", "reads it"),
        ("rule 5150 blast --draw a.png --chart a.png", "two outputs"),
    ],
)
def test_a_clash_is_refused_even_with_force(cli, here, files, monkeypatch, command, cause):
    monkeypatch.setattr("analyzer.analysis.pricing.prices.fair_prices", None)  # no work may start
    status, _out, errors = cli(f"{command} --force")
    assert (status, cause in errors, contents(here)) == (2, True, files), errors


def test_a_write_into_a_folders_file_edits_that_file(cli, here, files):
    assert (
        cli(f"prices raid {BRIEFLY} --set captain.points=400 --write raid/units.yaml --force")[0]
        == 0
    )
    changed = [file.name for file, content in contents(here).items() if files[file] != content]
    assert changed == ["units.yaml"]
    assert "attack" not in Path("raid/units.yaml").read_text()
    assert load_game("raid").rosters["captain"].points != 45


def test_a_copy_inside_a_folder_is_no_part_of_it(cli, files):
    assert cli("export raid raid/all.xlsx")[0] == cli("export raid raid/all.yaml")[0] == 0
    for ruleset in ("raid", "raid/all.xlsx", "raid/all.yaml"):
        assert len(analyzer.load(ruleset).rosters()) == 6


def test_a_name_is_text_in_patch_notes(gunners):
    before = load_game(gunners, changes=["a.name='<img src=x> [a](b) *c*'"])
    notes = patch_notes(before, before.variant(before.edits(["a.points=60"])))
    assert "- &lt;img src=x&gt; \\[a\\](b) \\*c\\*: 50 → 60\n" in notes
