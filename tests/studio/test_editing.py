"""Edits through the studio's actions, and the files that they leave."""

import openpyxl
import pytest

import analyzer
from analyzer.errors import InputError
from analyzer.games.registry import load_game
from analyzer.language import speaking
from analyzer.ruleset.sources import shipped
from analyzer.studio import actions, views
from analyzer.studio.forms import FormBuilder
from tests.studio.random_edits import fields_of

GAME = """\
# My game
format: 1
game: urban
rosters:
  # The first
  pikes:
    points: 50  # a guess
    hp: 6
    speed: 12
    weapons:
      - &pike {name: Pike, damage: 1d8, melee: true}  # long
      - {name: Knife, damage: 1d4, melee: true}  # short
  # The second
  guards:
    points: 70
    hp: 9
    speed: 12
    weapons: [*pike]
"""


@pytest.fixture
def game(here):
    (here / "game.yaml").write_text(GAME)
    return here / "game.yaml"


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("name", shipped())
def test_every_page_of_every_game_is_made(open_bench, name, lang):
    bench = open_bench(name, "start")
    bench.act("language", value=lang)
    tree = bench.draft.tree
    with speaking(lang):
        for part in views.PARTS:
            assert "Traceback" not in views.part(
                bench, part, {"id": next(iter(bench.snapshot.game.rosters))}
            )
        for roster in bench.snapshot.game.rosters:
            assert f'id="rosters.{roster}.name"' in views.part(bench, "unit", {"id": roster})
        for section in (*bench.shape.root.fields, "general"):
            for id in ["", *list((tree.child(section) or tree).entries)[:8]]:
                assert "<h1>" in views.part(bench, "rules", {"section": section, "id": id})


def test_a_saved_file_changes_only_where_it_was_edited(open_bench, game):
    bench = open_bench("game.yaml")
    bench.act("set", "rosters.pikes.points", "55")
    bench.act("remove", "rosters.pikes.weapons.1")
    bench.act("copy", "rosters.pikes.weapons.0")
    bench.act("save")
    assert game.read_text() == GAME.replace("50  #", "55  #").replace(
        "{name: Knife, damage: 1d4, melee: true}  # short",
        '{name: "Pike, a copy", damage: 1d8, melee: true}',
    )


def test_removing_the_holder_of_an_anchor_leaves_its_aliases_whole(open_bench, game):
    bench = open_bench("game.yaml")
    bench.act("add", "rosters", "Новый отряд")
    bench.act("remove", "rosters.pikes")
    bench.act("save")
    assert list(load_game(game).rosters) == ["guards", "новый-отряд"]
    assert "Pike 1d8" in load_game(game).rosters["guards"].profiles[0]
    assert "# The second\n  guards:\n    points: 70\n" in game.read_text()


def test_a_step_goes_where_it_was_typed(open_bench, here):
    bench = open_bench("two-actions", "start")
    bench.act("save-as", value="mine")
    steps = [f"{name}: {text}" for name, text in bench.draft.tree.get("attack", "steps").items()]
    bench.act(
        "set",
        "attack.steps",
        "\n".join([steps[2], *steps[:2], "luck: 0", *steps[3:-1], f"{steps[-1]} + luck"]),
    )
    bench.act("save")
    order = list(load_game(here / "mine.yaml").damage.formulas)
    assert order == ["crit_on", "toughness", "needed", "luck", "die", "roll", "damage"]
    assert (here / "mine.yaml").read_text().startswith("# ")


def test_a_workbook_keeps_its_formulas(open_bench, game, here):
    analyzer.export_ruleset(game, "game.xlsx")
    book = openpyxl.load_workbook("game.xlsx")
    book.create_sheet("# Sums")["A1"] = "=1+2"
    book.save("game.xlsx")
    bench = open_bench("game.xlsx")
    bench.act("remove", "rosters.pikes.weapons.0")
    bench.act("add", "rosters.guards.weapons")
    bench.act("set", "rosters.guards.weapons.1.damage", "2d6")
    bench.act("save")
    assert openpyxl.load_workbook("game.xlsx")["# Sums"]["A1"].value == "=1+2"
    pikes, guards = (roster.profiles[0] for roster in load_game("game.xlsx").rosters.values())
    assert "Pike" not in pikes
    assert "Pike 1d8 (melee); New weapon 2d6" in guards


def test_a_mistake_is_shown_at_its_field_and_is_not_saved(open_bench, game):
    bench = open_bench("game.yaml")
    bench.act("set", "rosters.pikes.weapons.1.damage", "2x")
    form = FormBuilder(bench.shape, bench.draft.tree, bench.draft.inherited)
    fields = fields_of(form.form(("rosters", "pikes"), bench.faults, bench.last_edited))
    assert [f.path[2:] for f in fields if f.faults] == [("weapons", 1, "damage")]
    with pytest.raises(InputError):
        bench.act("save")
    assert game.read_text() == GAME


def test_a_draft_outlives_its_studio_and_waits_if_the_file_has_changed(open_bench, game):
    open_bench("game.yaml").act("set", "rosters.pikes.hp", "8")
    assert open_bench("game.yaml").draft.tree.get("rosters", "pikes", "hp") == 8
    game.write_text(GAME.replace("hp: 9", "hp: 11"))
    bench = open_bench("game.yaml")
    assert bench.is_outdated
    bench.act("reload", value="keep")
    bench.act("save")
    assert game.read_text() == GAME.replace("hp: 9", "hp: 11").replace("hp: 6", "hp: 8")


def test_a_file_that_was_changed_elsewhere_is_never_overwritten(open_bench, game, here):
    bench = open_bench("game.yaml")
    bench.act("set", "rosters.pikes.hp", "8")
    game.write_text(GAME + "# from another program\n")
    for _attempt in range(2):
        with pytest.raises(InputError, match="changed"):
            bench.act("save")
    with pytest.raises(InputError, match="already exists"):
        bench.act("save-as", value="game.yaml")
    bench.act("save-as", value="mine.yaml")
    assert game.read_text().endswith("another program\n")
    assert load_game(here / "mine.yaml").rosters["pikes"].stats["hp"] == 8


def test_an_edit_from_a_page_that_is_behind_is_refused(open_bench, game):
    bench = open_bench("game.yaml")
    late = actions.Request(
        do="remove", revision=bench.revision, path=["rosters", "pikes", "weapons", 0]
    )
    bench.act("remove", "rosters.pikes.weapons.0")
    with pytest.raises(actions.Outdated):
        actions.perform(bench, late)
    assert len(bench.draft.tree.get("rosters", "pikes", "weapons")) == 1


def test_no_file_outside_its_folder_is_read_or_written(open_bench, here, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "theirs.yaml").write_text(GAME)
    (outside / "map.txt").write_text("secret")
    (here / "link.yaml").symlink_to(outside / "theirs.yaml")
    (here / "door").symlink_to(outside)
    (here / "heir.yaml").write_text(f"format: 1\nextends: {outside / 'theirs.yaml'}\n")
    bench = open_bench("5150", "start")
    for name in (
        str(outside / "theirs.yaml"),
        f"../{outside.name}/theirs.yaml",
        "link.yaml",
        "heir.yaml",
    ):
        with pytest.raises(InputError, match="outside the folder"):
            bench.act("open", value=name)
    for name in ("door/new.yaml", "../new.yaml"):
        with pytest.raises(InputError, match="outside the folder"):
            bench.act("save-as", value=name)
    bench.act("set", "default_scenario", "indoors")
    bench.act("set", "scenarios.indoors.map", str(outside / "map.txt"))
    assert "outside the folder" in bench.faults[0].cause
    assert bench.rulesets() == [".", "heir.yaml"]
