"""A draft and a file that has changed under it: both sides' changes stay, or the user chooses."""

import os
import shutil
from pathlib import Path

import pytest

import analyzer
from analyzer.api.draft_record import DraftRecord
from analyzer.errors import InputError
from analyzer.games.registry import load_game
from analyzer.ruleset.sources import shipped
from analyzer.studio import views

RELEASED = Path(__file__).parents[1] / "released"
GAME = """\
format: 1
game: urban
rosters:
  pikes:
    name: Pikes
    hp: 6
    speed: 12
    abilities: [nine-lives(2)]
    weapons:
      - {name: Pike, damage: 1d8, melee: true}
      - {name: Knife, damage: 1d4, melee: true}
  guards: {hp: 9, speed: 12}
"""
AXE = "      - {name: Axe, damage: 1d10, melee: true}\n"
PIKE, KNIFE = (line + "\n" for line in GAME.splitlines() if "damage" in line)


@pytest.fixture
def merge(open_bench, here):
    def merged(actions, old, new):
        (here / "game.yaml").write_text(GAME)
        bench = open_bench("game.yaml")
        for action in actions:
            bench.act(*action)
        (here / "game.yaml").write_text(GAME.replace(old, new))
        bench.look_at_disk()
        bench.act("reload", value="keep")
        return bench

    return merged


def saved(bench, *path):
    bench.act("save")
    return load_game("game.yaml").source.tree.get("rosters", *path)


def damage(bench, roster="pikes"):
    return {weapon["name"]: weapon["damage"] for weapon in saved(bench, roster, "weapons")}


SHARPEN = ("set", "rosters.pikes.weapons.1.damage", "2d4")


def test_an_edit_stays_with_its_weapon_when_one_is_put_above_it(merge):
    bench = merge([SHARPEN], PIKE, AXE + PIKE)
    assert damage(bench) == {"Axe": "1d10", "Pike": "1d8", "Knife": "2d4"}


def test_an_edit_stays_with_its_weapon_when_either_side_renames_it(merge):
    assert damage(merge([SHARPEN], "Knife", "Dirk")) == {"Pike": "1d8", "Dirk": "2d4"}
    rename = ("set", "rosters.pikes.weapons.1.name", "Dirk")
    bench = merge([rename, SHARPEN], "1d4, melee", "1d4, pierce: 1, melee")
    assert saved(bench, "pikes", "weapons", 1) == {
        "name": "Dirk", "damage": "2d4", "pierce": 1, "melee": True
    }  # fmt: skip


def test_edits_follow_a_unit_that_the_file_renames(merge):
    bench = merge([SHARPEN], "pikes:\n    name: Pikes", "spears:\n    name: Spears")
    assert damage(bench, "spears")["Knife"] == "2d4"
    assert list(saved(bench)) == ["spears", "guards"]


def test_what_both_sides_add_is_kept(merge):
    bench = merge([("add", "rosters.pikes.weapons")], KNIFE, KNIFE + AXE)
    assert list(damage(bench)) == ["Pike", "Knife", "Axe", "New weapon"]
    bench = merge([("add", "rosters.pikes.abilities", "flight")], "(2)]", "(2), stun]")
    assert saved(bench, "pikes", "abilities") == ["nine-lives(2)", "stun", "flight"]
    bench = merge([("add", "rosters", "Cook")], "  guards", "  monk: {hp: 1, speed: 9}\n  guards")
    assert list(saved(bench)) == ["pikes", "monk", "guards", "cook"]


@pytest.mark.parametrize("side", ["mine", "theirs"])
@pytest.mark.parametrize(
    ("action", "old", "new", "where", "results"),
    [
        (SHARPEN, "1d4", "3d4", "pikes weapons Knife damage", ("2d4", "3d4")),
        (SHARPEN, KNIFE, AXE, "pikes weapons Knife", ("2d4", "Axe")),
        (("add", "rosters", "Monk"), "  guards", "  monk: {hp: 77, speed: 9}\n  guards",
         "monk", ("Monk", "77")),
        (("remove", "rosters.guards"), "hp: 9", "hp: 99", "guards", ("pikes", "99")),
        (("set", "rosters.pikes.abilities.0", "nine-lives(3)"), "(2)", "(4)",
         "pikes abilities nine-lives", ("(3)", "(4)")),
    ],
)  # fmt: skip
def test_a_conflict_is_shown_and_the_user_chooses(merge, action, old, new, where, results, side):
    bench = merge([action, ("set", "rosters.pikes.speed", "13")], old, new)
    (conflict,) = bench.draft.conflicts
    assert conflict.where == ("rosters", *where.split())
    assert " › ".join(conflict.where) in views.part(bench, "header", {})
    with pytest.raises(InputError, match="changed elsewhere"):
        bench.act("save")
    bench.act("reload", value="keep", **{conflict.id: [side]})
    rosters, (mine, theirs) = saved(bench), results
    assert (mine if side == "mine" else theirs) in str(rosters)
    assert (str(conflict.theirs) in str(rosters)) == (side == "theirs") or not conflict.their_words
    assert rosters["pikes"]["speed"] == 13


def test_edits_outlive_a_stopped_studio_and_a_changed_file(open_bench, here):
    (here / "game.yaml").write_text(GAME)
    open_bench("game.yaml").act(*SHARPEN)
    (here / "game.yaml").write_text(GAME.replace(PIKE, AXE))
    open_bench("game.yaml").act("save-as", value="mine")
    assert (
        load_game("mine.yaml").source.tree.get("rosters", "pikes", "weapons", 1, "damage") == "2d4"
    )
    assert (here / "game.yaml").read_text() == GAME.replace(PIKE, AXE)


def place_draft(name, ruleset, folder=None):
    """One that 839875c wrote. `released/drafts/` is never written again."""
    record = DraftRecord(ruleset, folder).path
    record.parent.mkdir(exist_ok=True)
    return shutil.copy(RELEASED / "drafts" / name, record)


def test_a_released_draft_opens_whole(open_bench, here):
    shutil.copy(RELEASED / "own-games/raid-en.yaml", "raid.yaml")
    # Its checksum covers defaults that have grown since, so the file's being older must do.
    os.utime("raid.yaml", (0, 0))
    place_draft("raid.json", here / "raid.yaml")
    bench = open_bench("raid.yaml")
    bench.act("redo")
    bench.act("save")
    game = load_game("raid.yaml")
    rosters = game.source.tree.get("rosters")
    weapons = {id: [weapon["name"] for weapon in each["weapons"]] for id, each in rosters.items()}
    assert rosters["sharpshooter"]["weapons"][1] == {"name": "Knife", "dice": 3}
    assert (weapons["recruit"], weapons["veteran"]) == (
        ["Carbine", "Bayonet", "Pistol"],
        ["Bayonet"],
    )
    assert (rosters["deckhand"]["abilities"], rosters["deckhand"]["hp"]) == (["steady"], 9)
    assert list(rosters) == ["deckhand", "sharpshooter", "recruit", "veteran", "sergeant", "cook"]
    assert (game.settings["turns"], game.damage.formulas["hits"]) == (7, "count(roll >= 4)")


def test_a_released_draft_of_a_shipped_game_opens_whole(open_bench, here):
    place_draft("urban.json", shipped()["urban"], here)
    open_bench("urban", "start").act("save-as", value="mine")
    tree = load_game("mine.yaml").source.tree
    assert tree.get("rosters", "knights", "hp") == 12
    assert tree.get("rosters", "kobold", "weapons", 0, "damage") == "2d10"


def test_a_released_draft_of_a_changed_file_asks_about_each_edit(open_bench, here):
    shutil.copy(RELEASED / "own-games/raid-en.yaml", "raid.yaml")
    place_draft("held.json", here / "raid.yaml")
    bench = open_bench("raid.yaml")
    bench.act("reload", value="keep")
    asked = [(conflict.where[1:], conflict.mine) for conflict in bench.draft.conflicts]
    assert asked == [(("deckhand", "hp"), 9), (("sharpshooter", "weapons", "Knife", "dice"), 3)]


@pytest.mark.parametrize("name", ["v2", "v2.xlsx", "v2.csv"])
@pytest.mark.parametrize("workbook", [False, True])
def test_a_copy_saved_inside_a_new_folder_leaves_both_whole(open_bench, here, workbook, name):
    file = analyzer.new_ruleset(here, extends="two-actions", workbook=workbook)
    bench = open_bench(file.name)
    bench.act("set", "rosters.my-unit.points", "777")
    bench.act("save-as", value=name)
    assert load_game(bench.draft.path).rosters["my-unit"].points == 777
    assert load_game(here).rosters["my-unit"].points == load_game(file).rosters["my-unit"].points
    bench.act("set", "rosters.my-unit.points", "778")
    bench.act("save")
    assert load_game(here).rosters["my-unit"].points < 777


@pytest.mark.parametrize("kind", ["yaml", "xlsx", "csv"])
def test_a_member_of_an_inherited_warband_can_be_removed(open_bench, kind):
    bench = open_bench(analyzer.new_ruleset(f"mine.{kind}", extends="blades").name)
    first, *others = bench.snapshot.game.rosters["orc-raiders"].parts
    bench.act("set", ["rosters", "orc-raiders", "models", first], "")
    bench.act("save")
    assert list(load_game(f"mine.{kind}").rosters["orc-raiders"].parts) == others


@pytest.mark.parametrize(
    "action",
    [
        ("set", "rosters.guards.name", "PIKES"),
        ("add", "rosters", "Pikes"),
        ("add", "rosters", "Guards"),
        ("set", "rosters.pikes.weapons.1.name", "pike"),
    ],
)
def test_a_name_that_is_taken_is_refused(open_bench, here, action):
    (here / "game.yaml").write_text(GAME)
    bench = open_bench("game.yaml")
    with pytest.raises(InputError, match="already called"):
        bench.act(*action)
    assert not bench.draft.can_undo


def test_an_edit_that_the_file_cannot_hold_is_refused_when_it_is_made(open_bench, here):
    (here / "game.yaml").write_text(GAME.replace("Pikes", "Пикинёры его величества"), "cp1251")
    bench = open_bench("game.yaml")
    with pytest.raises(InputError, match="has no '龍'"):
        bench.act("set", "rosters.guards.name", "龍")
    assert not bench.draft.can_undo


def test_inherited_lengths_follow_a_unit_that_is_changed_in_the_studio(open_bench, here):
    bench = open_bench(analyzer.new_ruleset("mine.yaml", extends="hit-wound-save").name)
    bench.act("set", "length_unit", "cm")
    assert bench.snapshot.game.settings["width"] == 152.4
    bench.act("save")
    assert load_game("mine.yaml").settings["width"] == 152.4
