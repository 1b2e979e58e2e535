"""Actions, pools, terrain and blasts of an own game, in sheets, schemas and other units."""

import openpyxl
import pytest

import analyzer
from analyzer.games.registry import load_game


def titles_in(sheet):
    return {cell.value: cell.comment.text if cell.comment else "" for cell in sheet[1]}


def test_a_key_is_titled_for_the_record_that_it_is_in(tmp_path):
    book = openpyxl.load_workbook(
        analyzer.export_ruleset("warband", tmp_path / "a.xlsx", lang="ru")
    )
    assert next(iter(titles_in(book["Запасы"]))) == "запас"  # and not a weapon's pool of fire
    assert titles_in(book["Местность"])["размер"].startswith("Ширина участка")
    assert {"движение", "область", "навесное", "если"} <= titles_in(book["Отряды"]).keys()


def test_the_schema_explains_a_key_for_the_record_that_it_is_in():
    parts = analyzer.ruleset_schema("platoon")["$defs"]
    assert "patches" in parts["Terrain"]["properties"]["count"]["description"]
    assert "models" in parts["Model"]["properties"]["count"]["description"]


@pytest.mark.parametrize("titles", ["area,indirect,if", "область,навесное,условие"])
def test_a_blast_can_be_typed_in_a_sheet(tmp_path, titles):
    path = tmp_path / "units.csv"
    rows = ["based_on,platoon", f"roster,points,weapon,range,{titles}"]
    path.write_text("\n".join([*rows, "gun,50,Howitzer,48,3 inches,да,not moved"]), "utf-8")
    (weapon,) = load_game(path).loaded.squads["gun"].profiles[0].weapons
    assert (weapon.area, weapon.indirect, weapon.written_condition) == (3, True, "not moved")


@pytest.mark.parametrize(("name", "lang"), [("a.xlsx", "en"), ("a.xlsx", "ru"), ("a.csv", "ru")])
def test_a_common_action_keeps_its_steps_and_effects(ruleset_file, tmp_path, name, lang):
    path = ruleset_file(
        """
        actions:
          taunt:
            text: It jeers.
            target: enemy
            within: 6
            uses: 1
            per: round
            spend: {command: 1}
            steps: {roll: "max(d6, d6)", hurt: roll >= 5}
            effects:
              - {whom: other, if: hurt, add: {fallen: 1}}
              - {if: roll = 1, do: flee, amount: 2}
        """,
        header="format: 1\nextends: warband\n",
    )
    exported = analyzer.export_ruleset(path, tmp_path / name, lang=lang)
    before, after = (load_game(file).ruleset.actions["taunt"] for file in (path, exported))
    assert after == before
    assert list(after.steps) == ["roll", "hurt"]


def test_a_game_in_cm_converts_the_lengths_of_actions_terrain_and_blasts(ruleset_file):
    warband, platoon = (
        load_game(ruleset_file("", header=f"format: 1\nextends: {name}\nlength_unit: cm\n"))
        for name in ("warband", "platoon")
    )
    abilities = warband.ruleset.abilities
    surge = abilities["damp-lore"].actions["surge"]
    assert (surge.within, surge.effects[0].amount) == ("20.32", "10.16")
    assert abilities["lamp-lore"].actions["flare"].effects[0].amount == "d2"
    rubble = warband.ruleset.terrain["rubble"]
    assert (rubble.size, rubble.slow) == ([10.16, 17.78], "2")
    assert "blast 5.08" in platoon.rosters["mortar"].profiles[1]
