"""A ruleset that is exported reads back the same, and a new one is ready to use."""

import csv
import json
import re

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import analyzer
from analyzer import InputError, export_ruleset, new_ruleset
from analyzer.cli import app
from analyzer.games.registry import load_game
from analyzer.ruleset.sources import shipped

AWKWARD = """
name: "Mine: #2"
anchor: elves
readings: {crit: raw-sum}
scenarios: {tiny: {width: 40.125e0, wall_length: [3, 4]}}
abilities:
  stun: {params: {range: 7}}
  onward: {text: "One; two.\\nThree", effects: [{when: kill, do: move, amount: 5}]}
rosters:
  rat: null
  Twins:
    points: 1.1250
    hp: 5
    speed: 2.5
    tags: ["a; b", "no", "-"]
    weapons: [{name: Unused, damage: d4, melee: true}]
    abilities:
      - onward
      - {nine-lives: {lives: 2}}
      - "standard(dice=2, speed=1)"
      - {name: "Bribery (3; 4)", text: "Buys one.", modelled: false}
    models:
      - {name: Twin, weapons: []}
      - name: twin
        weapons: [&gun {name: {ru: Ружьё}, damage: 2д6, range: any, extra: true}, *gun]
      - {weapons: [{name: "-", damage: own-hp, range: Ближний бой/5 см}]}
"""
NAMES = ["=1+1", "+1", "-", "@x", "'=1", "'Ard Boyz", '"Tiger"', "<b>x</b>", "$5 $6", "[red]"]
NAMES += ["../x", "#1", "007", "1.000", "1/2", "TRUE", "null", "a,b;c", "format=2", "#N/A"]


def read(ruleset):
    game = load_game(ruleset)
    return dict(game.ruleset) | {"extends": None}, repr(game.rosters), game.yardstick


@pytest.mark.parametrize("game", shipped())
@pytest.mark.parametrize(("name", "lang"), [("a.xlsx", "ru"), ("a.csv", "en"), ("a.yaml", "en")])
def test_a_shipped_game_loses_nothing(tmp_path, game, name, lang):
    assert read(export_ruleset(game, tmp_path / name, lang=lang)) == read(game)


@pytest.mark.parametrize(("name", "lang"), [("a.xlsx", "en"), ("a.csv", "ru"), ("a.yaml", "en")])
def test_a_users_ruleset_loses_nothing(ruleset_file, tmp_path, name, lang):
    path = ruleset_file(AWKWARD)
    assert read(export_ruleset(path, tmp_path / "elsewhere" / name, lang=lang)) == read(path)


def named(ruleset_file, names):
    rosters = {
        f"r{n}": {"name": name, "hp": 1, "speed": 1, "models": [{"name": name, "tags": [name]}]}
        for n, name in enumerate(names)
    }
    body = f"rosters: {json.dumps(rosters, ensure_ascii=False)}"
    return ruleset_file(body, header="format: 1\ngame: urban\n")


def test_a_name_stays_text_in_a_workbook(ruleset_file, tmp_path):
    out = export_ruleset(named(ruleset_file, NAMES), tmp_path / "a.xlsx")
    assert [str(roster.name) for roster in load_game(out).rosters.values()] == NAMES
    cells = [cell for sheet in openpyxl.load_workbook(out) for row in sheet for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert "=1+1" in [cell.value for cell in cells]


def test_a_name_stays_text_in_a_csv_file(ruleset_file, tmp_path):
    out = export_ruleset(named(ruleset_file, NAMES), tmp_path / "a.csv")
    assert [str(roster.name) for roster in load_game(out).rosters.values()] == NAMES
    rows = csv.reader(out.read_text("utf-8-sig").splitlines())
    assert not [cell for row in rows for cell in row if re.match("[=+@-]", cell)]


@pytest.mark.parametrize("suffix", [".csv", ".yaml"])
def test_any_name_survives(ruleset_file, tmp_path, suffix):
    @settings(max_examples=4)
    @given(st.lists(st.text("'\"=+-#,;:()[]{}\\|&*!%1.aЯ", min_size=1), min_size=20, max_size=20))
    def check(names):
        path = named(ruleset_file, names)
        assert read(export_ruleset(path, tmp_path / f"a{suffix}", force=True)) == read(path)

    check()


def test_a_csv_file_is_a_plain_table_with_a_row_for_each_weapon(tmp_path):
    text = export_ruleset("urban", tmp_path / "a.csv").read_text("utf-8-sig")
    rows = [row for row in csv.DictReader(text.splitlines()) if row["roster"] == "cowboy"]
    assert [(row["weapon"], row["damage"], row["abilities"]) for row in rows] == [
        ("Henry rifle", "2d6", "return-fire"),
        ("Colt Peacemaker", "1d8", ""),
    ]
    assert "format=1 game=urban" in text.splitlines()[0]


def row_of(sheet, name):
    row = next(row for row in sheet if row[0].value == name)
    return {title.value: cell for title, cell in zip(sheet[1], row, strict=True)}


def test_edits_to_a_workbook_are_all_that_changes(tmp_path):
    path = export_ruleset("urban", tmp_path / "units.xlsx")
    book = openpyxl.load_workbook(path)
    sheet = book["Rosters"]
    row_of(sheet, "kobold")["defence"].value = None
    sheet.delete_rows(row_of(sheet, "rat")["roster"].row)
    new = {"name": "Гном", "points": 20, "hp": 7, "speed": "9 см", "weapon": "Пищаль"}
    new |= {"damage": "2Д6", "range": 20, "abilities": "Return fire; девять жизней (2)"}
    sheet.append([new.get(title.value) for title in sheet[1]])
    row_of(book["Settings"], "scenario.turns")["value"].value = "7"
    book.save(path)
    game, urban = load_game(path), load_game("urban")
    changed = {name for name in game.rosters | urban.rosters if name not in ("rat", "гном")}
    assert [n for n in changed if game.rosters[n] != urban.rosters[n]] == ["kobold"]
    assert game.ruleset.rosters["kobold"].defence is None
    assert game.ruleset.rosters["гном"].abilities == ["return-fire", "nine-lives(2)"]
    assert game.settings["turns"] == 7
    assert game.yardstick == {name: p for name, p in urban.yardstick.items() if name != "rat"}


def test_a_games_own_list_of_weapons_is_a_sheet(tmp_path):
    path = export_ruleset("5150", tmp_path / "units.xlsx")
    book = openpyxl.load_workbook(path)
    grenade = row_of(book["Weapons"], "grenade")
    grenade["uses"].value, grenade["range"].value = None, '8"'
    book.save(path)
    for ruleset in (path, export_ruleset(path, tmp_path / "again.csv")):
        weapon = load_game(ruleset).ruleset.weapons["grenade"]
        assert (weapon.uses, weapon.range) == (None, 8)


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv"])
def test_a_map_is_still_found_from_another_folder(ruleset_file, tmp_path, name):
    plan = load_game("5150", "indoors").settings["map"]
    (tmp_path / "mine.txt").write_bytes(next(shipped()["5150"].glob(f"maps/{plan}.*")).read_bytes())
    path = ruleset_file(
        "scenarios: {indoors: {map: mine.txt}}", header="format: 1\nextends: 5150\n"
    )
    out = export_ruleset(path, tmp_path / "far" / name)
    assert load_game(out, "indoors").settings["map"] == "../mine.txt"


@pytest.mark.parametrize("game", shipped())
@pytest.mark.parametrize("workbook", [False, True])
def test_a_new_ruleset_adds_one_roster(tmp_path, game, workbook):
    new_ruleset(tmp_path / "mine", extends=game, workbook=workbook, lang="ru")
    rosters = load_game(tmp_path / "mine").rosters
    assert list(rosters) == [*load_game(game).rosters, "my-unit"]
    assert rosters["my-unit"].rated


def test_the_commented_lines_of_a_new_ruleset_work(tmp_path):
    path = new_ruleset(tmp_path / "mine")
    text = path.read_text("utf-8")
    path.write_text(re.sub(r"# ([\w-]+: ({|null))", r"\1", text), "utf-8")
    game = load_game(path)
    assert game.rosters["elves"].points == 75
    assert "thanos" not in game.rosters
    schema = path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
    assert json.loads(schema.read_text("utf-8")) == analyzer.ruleset_schema("urban")


def test_a_new_ruleset_finds_the_file_that_it_extends(ruleset_file, tmp_path):
    first = new_ruleset(tmp_path / "first")
    second = new_ruleset(tmp_path / "far/second.csv", extends=first)
    assert list(load_game(second).rosters)[-2:] == ["my-unit", "my-unit-2"]


def test_a_typed_list_can_be_exported_and_extended(tmp_path):
    typed = tmp_path / "orcs.txt"
    typed.write_text("4x Orc Archer (@29 points) Q4+, C3, Shooter (Medium)\n")
    assert read(export_ruleset(typed, tmp_path / "a.csv")) == read(typed)
    assert load_game(new_ruleset(tmp_path / "mine", extends=typed)).rosters["orcs"].models == 4


def test_the_schema_offers_the_words_of_a_game():
    result = CliRunner().invoke(app, ["schema", "urban"], catch_exceptions=False)
    parts = json.loads(result.stdout)["$defs"]
    assert "nine-lives" in json.dumps(parts["Model"]["properties"]["abilities"])
    assert "add-dice" in json.dumps(parts["Effect"]["properties"]["do"])
    assert parts["Roster"]["additionalProperties"] is False


def test_nothing_is_overwritten_or_left_behind(ruleset_file, tmp_path):
    path = ruleset_file("# mine", "ruleset.yaml")
    for attempt, message in [
        (lambda: export_ruleset("urban", path), "already exists"),
        (lambda: export_ruleset("urban", tmp_path / "a.pdf"), "must end in .xlsx"),
        (lambda: export_ruleset("urban", path / "a.csv"), "cannot be written"),
        (lambda: new_ruleset(tmp_path), "already exists"),
        (lambda: new_ruleset(tmp_path, workbook=True, force=True), "already holds a ruleset"),
        (lambda: new_ruleset(tmp_path, extends=path, force=True), "cannot extend itself"),
    ]:
        with pytest.raises(InputError, match=message):
            attempt()
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text("utf-8").endswith("# mine")
