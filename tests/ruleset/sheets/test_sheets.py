"""Tables as people save them read the same as a clean one; what is in doubt names its cell."""
# ruff: noqa: E501  (tables of whole files and messages)

import datetime
import re
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest

from analyzer import InputError
from analyzer.games.registry import load_game

CLEAN = """\
roster;points;model;count;hp;speed;defence;abilities;weapon;damage;type;melee;range
Пикинёры;90.5;Pikeman;3;11;13;4;;Pike;1d12;;yes;2.5
Пикинёры;90.5;Pikeman;3;11;13;4;;Pistol;3d6;;yes;25
Пикинёры;90.5;Wizard;1;11;13;0;return-fire, nine-lives(2);Spark;2d6;magic;;30
scout;30;;;5;20;1;;Knife;1d4;;yes;
"""
AS_YAML = """
rosters:
  пикинёры:
    name: Пикинёры
    points: 90.5
    hp: 11
    speed: 13 см
    models:
      - name: Pikeman
        count: 3
        defence: 4
        weapons:
          - {name: Pike, damage: 1d12, melee: true, range: 2.5}
          - {name: Pistol, damage: 3d6, range: Ближний бой/25 см}
      - name: Wizard
        defence: 0
        abilities: [Return fire, nine-lives(2)]
        weapons: [{name: Spark, damage: 2d6, type: magic, range: 30}]
  scout: {points: 30, hp: 5, speed: 20, defence: 1, weapons: [{name: Knife, damage: d4, melee: true}]}
"""
HEADER = CLEAN.partition("\n")[0]
IN_RUSSIAN = "Отряд;Цена;Юнит;Кол-во;НР;Скорость, см;Защита;Способность;Оружие;Урон;Тип;"
IN_RUSSIAN += "Ближний бой;Дальность (см)"


def units(path):
    game = load_game(path)
    return game.rosters, [
        [arm.weapon for arm in profile.arms]
        for squad in game.loaded.squads.values()
        for profile in squad.profiles
    ]


@pytest.fixture
def expected(ruleset_file):
    return units(ruleset_file(AS_YAML, header="format: 1\ngame: urban\n"))


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "units.csv").write_bytes(text.encode(encoding))
        return tmp_path / "units.csv"

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(text=CLEAN, merged=(), **cells):
        book = openpyxl.Workbook()
        for line in text.splitlines():
            book.active.append([int(c) if c.isdigit() else c or None for c in line.split(";")])
        for address, value in cells.items():
            book.active[address] = value
        for cell_range in merged:
            book.active.merge_cells(cell_range)
        book.create_sheet("Ideas").append(["hp", "is too low"])
        book.save(tmp_path / "units.xlsx")
        return tmp_path / "units.xlsx"

    return save


def each_row(change):
    return "".join(";".join(change(line.split(";"))) + "\n" for line in CLEAN.splitlines())


def refusal(path):
    with pytest.raises(InputError) as caught:
        load_game(path)
    return str(caught.value)


VARIANTS = {
    "clean": CLEAN,
    "commas": each_row(lambda row: [f'"{c}"' if "," in c else c for c in row]).replace(";", ","),
    "tabs": CLEAN.replace(";", "\t"),
    "declared separator": "sep=;\n" + CLEAN,
    "decimal commas": CLEAN.replace(".5", ",5"),
    "whole numbers with a point": CLEAN.replace(";11;", ";11.0;"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "a title": "Мои отряды, версия 2;;;\n\n" + CLEAN,
    "empty rows and remarks": CLEAN.replace("\n", "\n;;;\n\n# later\n"),
    "the header again": CLEAN.replace("scout", f"{HEADER}\nscout"),
    "a total": CLEAN + "Итого;120.5\n",
    "reversed columns": each_row(reversed),
    "empty columns": each_row(lambda row: ["", *row, "", ""]),
    "a column of notes": each_row(lambda row: [*row, "Notes"]),
    "upper case": CLEAN.replace(HEADER, HEADER.upper()).replace("yes", "TRUE"),
    "Russian": CLEAN.replace(HEADER, IN_RUSSIAN).replace("yes", "Да").replace("magic", "Магический"),
    "American": CLEAN.replace("defence", "Defense"),
    "stray spaces": each_row(lambda row: [f"\u00a0{cell} " for cell in row]),
    "decomposed letters": unicodedata.normalize("NFD", CLEAN),
    "blank under the name": CLEAN.replace("\nПикинёры;90.5", "\n;").replace("\n;", "\nПикинёры;90.5", 1),
    "blank under the model": CLEAN.replace("Пикинёры;90.5;Pikeman;3;11;13;4;;Pis", ";;;;;;;;Pis"),
    "blank stats": CLEAN.replace("Wizard;1;11;13", "Wizard;1;;"),
    "dashes": CLEAN.replace("4;;", "4;—;").replace("magic;;", "magic;-;"),
    "units": CLEAN.replace(";13;", ";13 см;").replace(";30\n", ";30cm\n"),
    "melee in the range": CLEAN.replace("yes;25", ";Ближний бой/25 см").replace("yes;\n", ";melee\n"),
    "Russian dice": CLEAN.replace("3d6", "3Д6").replace("1d4", "к4"),
    "abilities by name": CLEAN.replace("return-fire, nine-lives(2)", '"Return fire;\nДевять жизней (2)"'),
    "rows apart": "\n".join(CLEAN.splitlines()[n] for n in (0, 1, 3, 4, 2)),
    "a stamp": each_row(lambda row: [*row, "FORMAT=1 GAME=URBAN" * (row[0] == "roster")]).replace("Пикинёры;", "пикинёры;").replace("roster;", "roster;name;").replace("пикинёры;", "пикинёры;Пикинёры;").replace("scout;", "scout;;"),
}  # fmt: skip


@pytest.mark.parametrize("name", VARIANTS)
def test_a_csv_file_as_people_save_it(saved, expected, name):
    assert units(saved(VARIANTS[name])) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
def test_an_encoding(saved, expected, encoding):
    assert units(saved(CLEAN, encoding)) == expected


def test_merged_cells_hold_for_all_their_rows(workbook, expected):
    merged = ["A1:M1", "A3:A5", "B3:B5", "C3:C4", "E3:E5", "G3:G4", "L3:L4"]
    assert units(workbook(f"My units\n{CLEAN}", merged, M3=2.5)) == expected


def test_a_sheet_can_extend_a_ruleset_and_name_its_rosters(saved):
    game = load_game(saved("extends;urban\nscenario.turns;9\n\nНазвание;Цена\nРыцари;75\n"))
    knights = game.rosters["knights"]
    assert (len(game.rosters), game.settings["turns"]) == (29, 9)
    assert (knights.points, knights.name.en, knights.models) == (75, "Knights", 4)


def test_the_game_of_a_bare_table_is_known_by_its_columns(saved):
    game = load_game(
        saved("name,count,rep,armor,weapons\nGuards,4,5,Hard,Assault rifle; grenade\n")
    )
    assert (game.ruleset.game, game.rosters["guards"].models) == ("5150", 4)
    assert game.ruleset.rosters["guards"].models[0].weapons == ["assault-rifle", "grenade"]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("scout;30", "scout;1.000", "cell B5: rosters.scout.points: '1.000' may have thousands"),
        ("90.5;Wizard", "80;Wizard", "cell B4: points is '80' here, but '90.5' in B2"),
        (";20;", ';8";', "cell F5: rosters.scout.speed: must be a number, not '8\"'"),
        ("speed", "speed (inches)", "cell F1: unknown column 'speed (inches)'"),
        ("defence", "defnce", "cell G1: unknown column 'defnce'; did you mean 'defence'?"),
        ("defence", "", "cell G2: its column has no title"),
        ("defence", "HP", "cell G1: the same column as E1"),
        ("Wizard;1;11;13;0", "Wizard;1;;;", "cell G4: defence is empty under '4' in G2"),
        ("Pistol", "Pike", "cell I3: the weapon 'Pike' is already in row 2"),
        ("Knife", "", "row 5: rosters.scout.weapons.0.name: is missing"),
        ("1d4;;yes;", "1d4;;no;melee", "its range says that it works in melee"),
        ("1d4;;yes", "1d4;;maybe", "cell L5: rosters.scout.weapons.0.melee: must be true or false"),
        ("lives(2)", "lives(2", "cell H4: a bracket in"),
        ("lives(2)", "lifes", "cell H4: rosters.пикинёры.models.1.abilities.1: unknown ability"),
        ("Knife", '"Knife', "cell I5: its opening quote is not closed"),
        ("yes;\n", "yes;\n;;Dog;;3;9;;;Bite;1d4;;yes\n", "row 5: no model would get this weapon"),
        ("roster;", "x;30;1;2\nroster;", "row 1: this looks like data"),
        ("roster;", "format;2\nroster;", "reads format 1, not 2"),
        ("roster;", "extends;units.csv\nroster;", "makes a loop of extends"),
        (CLEAN, "extends;urban\nroster;model;hp\nknights;Spearman;9", "row 3: these rows would replace all"),
        (HEADER, "a;b;c", "no row has the titles of columns"),
        (CLEAN, "roster,points\nelves,5", "its columns could be those of"),
        (CLEAN, "name,speed,hp,defence\nrat,12,5,3,\n", "cell A2: its row has 5 cells, and the header 4"),
    ],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_a_doubt_names_its_cell(saved, right, wrong, message):
    path = saved(CLEAN.replace(right, wrong))
    assert refusal(path).startswith(str(path))
    assert message in refusal(path)


def test_all_faults_are_told_at_once(workbook):
    cells = {"B4": 1, "E5": "=2+3", "F5": datetime.date(2024, 5, 2), "G5": "#REF!", "J2": "2d"}
    said = refusal(workbook(H4="fligt", **cells))
    assert len(said.splitlines()) == 6
    for message in (
        "sheet Sheet, cell B4: points is '1' here",
        "cell E5: a formula with no saved result",
        "cell F5: the spreadsheet has turned this into a date",
        "cell G5: it holds the error #REF!",
        "cell J2: rosters.пикинёры.models.0.weapons.0.damage: '2d' is not dice",
        "cell H4: rosters.пикинёры.models.1.abilities.0: unknown ability 'fligt'",
    ):
        assert message in said


def repacked(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    assert old in parts[sheet]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (parts | {sheet: parts[sheet].replace(old, new, 1)}).items():
            archive.writestr(name, content)
    return path


def test_a_formula_counts_as_its_saved_result(workbook, expected):
    path = workbook(B5="=10*3")
    with zipfile.ZipFile(path) as archive:
        empty = b"<v />" if b"<v />" in archive.read("xl/worksheets/sheet1.xml") else b"<v></v>"
    assert units(repacked(path, empty, b"<v>30.000000000000004</v>")) == expected


@pytest.mark.parametrize(
    ("old", "new", "times", "message"),
    [
        (b"</sheetData>", b" " * 1000, 101_000, "100 MB a workbook, once unpacked"),
        (b"</sheetData>", b"<row/>", 4_100_000, "1,000,000 cells"),
        (b"<pageMargins", b"<dataValidation/>", 240_000, "formats"),
        (b"<pageMargins", b'<mergeCells><mergeCell ref="A9:XFD1048576"/></mergeCells>', 1, "merged"),
        (b"</sheetData>", b'<row r="99"><c r="XFD99"><v>1</v></c></row>', 1, "200 columns"),
        (b"</sheetData>", b"<row><c><v>1</v></c></row>", 50_001, "50,000 rows"),
        (b"<worksheet", b'<!DOCTYPE x [<!ENTITY a "b">]>', 1, "XML entities"),
        (b"</sheetData>", b"<row", 1, "not a workbook that can be read"),
    ],
)  # fmt: skip
def test_a_huge_or_damaged_workbook_is_refused(workbook, old, new, times, message):
    assert message in refusal(repacked(workbook(), old, new * times + old))


@pytest.mark.parametrize(
    ("row", "rows", "limit"),
    [
        ("r{},1,1\n", 5001, "5000 rosters"),
        ("# {}\n", 50_001, "50,000 rows"),
        ("," * 1000, 1001, "1,000,000 values"),
        ("x" * 1000, 5001, "5 MB a file"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_huge_csv_file_is_refused(saved, row, rows, limit):
    assert limit in refusal(saved("name,hp,speed\n" + "".join(map(row.format, range(rows)))))


def test_the_tables_in_the_docs_say_what_the_docs_say(saved):
    page = (Path(__file__).parents[3] / "docs/spreadsheets.md").read_text("utf-8")
    own, added = (load_game(saved(text)) for text in re.findall(r"```csv\n([^`]*)", page))
    assert own.rosters["pikemen"].stats["hp"] == 3 * 11 + 14
    assert (added.rosters["knights"].points, added.rosters["гном"].points) == (75, 20)


def test_a_folder_with_two_rulesets_is_refused(ruleset_file, saved, workbook, tmp_path):
    ruleset_file("")
    saved("roster,points\nelves,5\n")
    assert len(load_game(tmp_path).rosters) == 29
    workbook()
    assert "holds both mine.yaml and units.xlsx" in refusal(tmp_path)
