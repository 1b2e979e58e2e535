"""Users' files, `extends` and `--set`."""

import pytest

import analyzer
from analyzer.games.registry import load_game

MILITIA = """
rosters:
  militia:
    name: Ополченцы «Зелёного дола», вооружённые чем попало
    points: 40
    hp: 6
    speed: 12
    abilities: [return-fire]
    weapons:
      - {name: Старое охотничье ружьё, damage: 2Д6, range: 25}
"""


def profiles(game, roster):
    return game.loaded.squads[roster].profiles


def test_extends_adds_overrides_and_removes(ruleset_file):
    game = load_game(ruleset_file(MILITIA + "  knights: {hp: 12}\n  rat: null\n"))
    assert len(game.rosters) == 29
    assert game.rosters["knights"].stats["hp"] == 4 * 12
    assert game.rosters["knights"].points == 110
    assert "rat" not in game.rosters


def test_a_file_that_extends_nothing_still_has_the_abilities_and_scenarios(ruleset_file):
    path = ruleset_file(MILITIA, header="format: 1\ngame: urban\n")
    game = load_game(path, "dense", ["readings.french-size=4"])
    assert list(game.rosters) == ["militia"]
    assert list(game.battles.abilities) == ["return-fire"]
    assert game.settings["walls"] == 12


def test_a_folder_is_one_ruleset_and_a_file_can_extend_it(ruleset_file):
    ruleset_file(MILITIA, "army/a.yaml")
    ruleset_file("rosters: {rat: {hp: 2}}", "army/b.yaml", header="")
    top = ruleset_file("rosters: {militia: {hp: 7}}", header="format: 1\nextends: army\n")
    game = load_game(top)
    assert [game.rosters[roster].stats["hp"] for roster in ("militia", "rat")] == [7, 2]


def test_two_files_of_a_folder_cannot_hold_one_roster(ruleset_file):
    ruleset_file(MILITIA, "army/a.yaml")
    with pytest.raises(analyzer.InputError, match=r"b\.yaml, line 5.*duplicate.*a\.yaml, line 5"):
        load_game(ruleset_file(MILITIA, "army/b.yaml").parent)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_saved_on_windows_reads_the_same(ruleset_file, encoding):
    path = ruleset_file(MILITIA)
    clean = load_game(path).rosters["militia"]
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_game(path).rosters["militia"] == clean


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("range: 2.5", "range: 2,5"),
        ("speed: 12.5", "speed: 12,5"),
        ("points: 1000", "points: 1\u00a0000"),
        ("defence", "defense"),
        ("  ", "\u00a0\u00a0"),
        (": ", ":\u00a0"),
        ("format: 1", 'format: "1"'),
    ],
)
def test_a_file_as_people_type_it_reads_the_same(ruleset_file, clean, typed):
    path = ruleset_file("""
        rosters:
          knights:
            points: 1000
            speed: 12.5
            defence: 1
            weapons: [{name: Pike, damage: 1d6, range: 2.5, melee: true}]
    """)
    expected = load_game(path).ruleset
    path.write_text(path.read_text("utf-8").replace(clean, typed), "utf-8")
    assert load_game(path).ruleset == expected


def test_a_name_that_looks_like_a_number_is_kept_as_written(ruleset_file):
    game = load_game(ruleset_file("rosters: {007: {name: 1.10, hp: 1, speed: 1}}"))
    assert str(game.rosters["007"].name) == "1.10"


@pytest.mark.parametrize(
    ("name", "roster"),
    [
        ("Рыцари", "knights"),
        ("rosters.зеленый дракон", "green-dragon"),
        ("Kobold musketeer", "kobold"),
        ("Т-34-76 обр. 1941 года", "t-34"),
    ],
)
def test_a_change_finds_a_roster_by_its_name(name, roster):
    assert load_game("urban", None, [f"{name}.points=7"]).rosters[roster].points == 7


def test_a_stat_set_on_a_roster_reaches_models_that_had_their_own(ruleset_file):
    by_change = load_game("urban", None, ["knights.defence=9"])
    by_file = load_game(ruleset_file("rosters: {knights: {defence: 9}}"))
    for game in (by_change, by_file):
        assert [profile.defence for profile in profiles(game, "knights")] == [9, 9]


@pytest.mark.parametrize(
    "path", ["knights.models.1.weapons.0", "knights.spearman.spear", "rosters.knights.Копьё"]
)
def test_a_weapon_is_found_by_number_or_by_name(path):
    game = load_game("urban", None, [f"{path}.damage=3d4"])
    assert [str(p.arms[0].weapon.damage) for p in profiles(game, "knights")] == ["2d10", "3d4"]


def test_a_change_to_a_shared_weapon_touches_one_roster_and_one_run():
    game = load_game("urban", None, ["kobold.sword.damage=1d4"])
    assert str(profiles(game, "kobold")[0].arms[1].weapon.damage) == "1d4"
    assert str(profiles(game, "elves")[2].arms[0].weapon.damage) == "2d6"
    assert str(profiles(load_game("urban"), "kobold")[0].arms[1].weapon.damage) == "2d6"


def test_a_scenario_setting_beats_the_scenarios_own():
    assert load_game("urban", "dense", ["scenario.walls=2"]).settings["walls"] == 2


def test_a_reading_changes_data_from_a_file_or_from_the_command_line(ruleset_file):
    by_file = load_game(ruleset_file("readings: {french-size: 4}"))
    by_change = load_game("urban", None, ["readings.french-size=4"])
    games = (load_game("urban"), by_file, by_change)
    assert [game.rosters["french-infantry"].models for game in games] == [5, 4, 4]


def test_an_ability_that_is_not_modelled_is_kept_as_text(ruleset_file):
    written = "{name: Bribery, text: Buys one enemy., modelled: false}"
    militia = load_game(ruleset_file(MILITIA.replace("return-fire", written))).rosters["militia"]
    assert militia.abilities == {"Bribery": "Buys one enemy. (Not modelled.)"}
    assert "Bribery" in militia.warning


def test_adding_or_repricing_a_roster_leaves_the_scale_of_prices_alone(ruleset_file):
    edited = load_game(ruleset_file(MILITIA), None, ["knights.points=500"])
    assert edited.yardstick == load_game("urban").yardstick


def test_a_field_is_not_taken_for_a_model_of_the_same_name(ruleset_file):
    body = "rosters:\n  aides: {rep: 4, weapons: [pistol], models: [{name: Medic}]}"
    path = ruleset_file(body, header="format: 1\nextends: '5150'\n")
    assert load_game(path, changes=["aides.medic=true"]).ruleset.rosters["aides"].medic
