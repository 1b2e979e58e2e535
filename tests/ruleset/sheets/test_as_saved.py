"""Files as other programs save them. Those in `saved/` are one workbook, saved by LibreOffice."""

import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from analyzer import InputError, load
from analyzer.games.registry import load_game
from tests.ruleset.editing import assert_edited, edit

SAVED = Path(__file__).parent / "saved"
SHEET = (
    "name,points,hp,speed,weapon,damage,range\r\n{},110,14,14,{},1d12,5\r\n{},60,9,10,{},2d6,25\r\n"
)
RUSSIAN = SHEET.format("Рыцари", "Копьё", "Гномы", "Пищаль")


def names(path, **options):
    return load(path, **options).rosters().name.tolist()


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("РЫЦАРИ КОПЬЁ ГНОМЫ ПИЩАЛЬ", "cp1251"),
        ("Рыцари Копьё Гномы Пищаль", "cp1251"),
        ("Jäger Épée Señor Bogenschütze", "cp1252"),
    ],
)
def test_a_windows_file_is_read_and_its_encoding_is_named(tmp_path, caplog, words, encoding):
    path = tmp_path / "mine.csv"
    path.write_bytes(SHEET.format(*words.split()).encode(encoding))
    assert names(path) == words.split()[::2]
    (note,) = caplog.messages
    assert f"Windows-{encoding[2:]}" in note
    assert "--encoding" in note


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("name", ["Рыцари", "Niño", "★ 龍 ★"])
def test_unicode_is_read_with_no_remark(tmp_path, caplog, encoding, name):
    path = tmp_path / "mine.csv"
    path.write_bytes(SHEET.format(name, "Pike", "Elves", "Bow").encode(encoding))
    assert (names(path), caplog.messages) == ([name, "Elves"], [])


@pytest.mark.parametrize("encoding", ["cp866", "koi8-r", "mac-cyrillic"])
def test_another_encoding_is_named_by_the_user(cli, here, encoding):
    Path("base.yaml").write_text(
        "format: 1\ngame: urban\nrosters: {ёж: {hp: 1, speed: 1}}", "utf-8"
    )
    Path("mine.csv").write_bytes(f"extends,base.yaml\r\n{RUSSIAN}".encode(encoding))
    assert names("mine.csv", encoding=encoding) == ["ёж", "Рыцари", "Гномы"]
    assert cli(f"export mine.csv copy.yaml --encoding {encoding}")[0] == 0
    assert names("copy.yaml") == ["ёж", "Рыцари", "Гномы"]
    assert "unknown encoding 'dos'" in cli("rosters mine.csv --encoding dos")[2]


def test_armor_and_movement_speed_are_urbans_defence_and_speed(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("Name,Armor,HP,Damage,Range,Movement Speed\nLevy,3,20,1d10,20,11\n")
    (levy,) = load_game(path).loaded.squads["levy"].profiles
    assert (levy.defence, levy.speed) == (3, 11)


def strict(path):
    with zipfile.ZipFile(SAVED / "units.xlsx") as usual, zipfile.ZipFile(path, "w") as archive:
        for name in usual.namelist():
            part = usual.read(name)
            for space in (b"spreadsheetml/%smain", b"officeDocument/%srelationships"):
                old = b"schemas.openxmlformats.org/" + space % b"2006/"
                part = part.replace(old, b"purl.oclc.org/ooxml/" + space % b"")
            archive.writestr(name, part)
    return path


@pytest.fixture(params=["ods", "xls", "strict"])
def other_workbook(request, tmp_path):
    if request.param == "strict":
        return strict(tmp_path / "units.xlsx")
    return Path(shutil.copy(SAVED / f"units.{request.param}", tmp_path))


def test_other_workbooks_read_as_the_xlsx_does(other_workbook):
    rosters = load_game(other_workbook).source.tree.get("rosters")
    assert rosters == load_game(SAVED / "units.xlsx").source.tree.get("rosters")
    assert [(r["hp"], r["defence"]) for r in rosters.values()] == [(10, 2), (9, 2)]


def test_other_workbooks_are_never_written_and_xlsx_is_offered(other_workbook, tmp_path):
    before = other_workbook.read_bytes()
    with pytest.raises(InputError, match=r"read, but not written; write to a new \.xlsx"):
        edit(other_workbook, ["гномы.hp=3"], other_workbook, force=True)
    assert other_workbook.read_bytes() == before
    edit(other_workbook, ["гномы.hp=3"], tmp_path / "copy.xlsx")
    assert_edited(other_workbook, ["гномы.hp=3"], tmp_path / "copy.xlsx")


@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_an_error_or_a_date_is_not_taken_for_an_empty_cell(kind):
    with pytest.raises(InputError, match=r"(?s)E2: it holds the error #DIV/0!.*D3: .* into a date"):
        load(SAVED / f"faulty.{kind}")


def scripted(path, *row):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "hp", "speed", "defence", "abilities", "damage", "range"])
        sheet.write_row(1, 0, [*row, "1d6", 20])
    return path


def test_a_line_break_as_excel_saves_it_parts_two_abilities(tmp_path):
    path = scripted(tmp_path / "mine.xlsx", "Scout", 5, 9, 0, "return-fire\r\nnine-lives(2)")
    assert "_x000D_" in openpyxl.load_workbook(path).active["E2"].value
    abilities = load_game(path).source.tree.get("rosters", "scout", "abilities")
    assert abilities == ["return-fire", "nine-lives(2)"]


def test_a_scripts_placeholder_is_not_taken_for_a_result(tmp_path):
    with pytest.raises(InputError, match="D2: a formula with no saved result; open the file"):
        load(scripted(tmp_path / "mine.xlsx", "Scout", 5, 9, "=2+3", ""))


def test_quotes_capitals_and_tabs_in_yaml_change_nothing(ruleset_file):
    body = """
    rosters:{tab}# all of them
      a:
        name: '007'
        hp: 10{tab}
        speed: {q}2.5{q}{tab}# slow
    {tab}# the models
        models: [{{count: {q}3{q}, abilities: [{{name: V, effects: [
          {{when: always, do: add-defence, amount: {q}2{q}}}]}}]}}]
    scenario: {{turns: {q}7{q}}}
    """.replace("\n    ", "\n")
    clean = ruleset_file(body.format(tab=" ", q=""), "a.yaml", "format: 1\ngame: urban\n")
    typed = ruleset_file(body.format(tab="\t", q="'"), "b.yaml", "format: 1\ngame: URBAN\n")
    assert_edited(clean, [], typed)
    assert names(typed) == ["007"]


PIECES = ["a", "б", " ", "\n", "  ", ": ", ":", "- ", ",", "[", "]", "{", "}", "#", "?", "'", "&x "]


@given(st.lists(st.sampled_from([*PIECES, "*x", "|", '"', "1"]), max_size=14).map("".join))
def test_the_fast_yaml_parser_agrees_with_the_one_for_yaml_1_2(text):
    from analyzer.ruleset.yaml.parsing import parsed

    def events(stream):
        return [(type(e).__name__, getattr(e, "value", None)) for e in stream]

    try:
        expected = events(YAML(typ="safe", pure=True).parse(f"k: {text}"))
    except Exception:
        return
    assert parsed(f"k: {text}", events) == expected


def test_exponents_a_second_column_of_notes_and_totals_beside_settings_are_read(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(
        "name,quality,combat,notes,comment,setting,value\n"
        "Old Orc,4.00E+00,3,big,mine,anchor,OLD ORC\nTotal,4,3,,,,0\n"
    )
    game = load_game(path)
    assert (game.ruleset.anchor, game.rosters["old-orc"].stats["quality"]) == ("old-orc", 4)
