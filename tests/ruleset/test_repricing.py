"""A copy with other prices differs in nothing else."""

import openpyxl
import pytest

from analyzer import InputError, new_ruleset
from analyzer.games import load_game
from analyzer.ruleset.sources import shipped
from analyzer.ruleset.writing import write_repriced

PRICES = {"knights": 75, "field-cannon": 12.125, "rat": 4.5}


def assert_repriced(source, copy, prices):
    expected = load_game(source).source.tree.get("rosters")
    for roster, points in prices.items():
        expected[roster]["points"] = points
    assert load_game(copy).source.tree.get("rosters") == expected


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


@pytest.mark.parametrize(
    "body",
    [
        "",
        "rosters:\n",
        "rosters: {}\n",
        "rosters: {knights: {points: 2,5}}\n",
        "rosters:\n    knights:\n        hp: 3\n",
        "rosters:\n  knights: &same {points: 50}\n  elves: *same\n",
        "rosters:\n  elves: &same {hp: 50}\n  knights: *same\n",
        "rosters:\n  knights: {points: &price 50}\n  elves: {points: *price}\n",
    ],
)
def test_inherited_rosters_get_an_override(ruleset_file, tmp_path, body):
    path, out = ruleset_file(f"{body}# Мой список\n"), tmp_path / "copy.yaml"
    write_repriced(path, PRICES, out)
    assert_repriced(path, out, PRICES)
    assert "# Мой список" in out.read_text("utf-8")


def test_a_new_price_does_not_leak_through_an_alias(ruleset_file, tmp_path):
    path = ruleset_file("rosters:\n  knights: &same {hp: 50}\n  elves: *same\n")
    write_repriced(path, PRICES, tmp_path / "copy.yaml")
    assert_repriced(path, tmp_path / "copy.yaml", PRICES)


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


def test_a_users_csv_file_keeps_its_layout(tmp_path):
    path, out = tmp_path / "mine.csv", tmp_path / "copy.csv"
    path.write_text("Мой список\nextends;urban\nОтряд;HP;# зачем\nРыцари;12;слабее\n", "cp1251")
    write_repriced(path, PRICES, out)
    assert_repriced(path, out, PRICES)
    assert out.read_text("utf-8-sig").splitlines() == [
        *("Мой список", "extends;urban", "Отряд;HP;# зачем;points", "Рыцари;12;слабее;75"),
        *("field-cannon;;;12,1250", "rat;;;4,5"),
    ]


def test_a_users_workbook_keeps_its_other_sheets_and_finds_its_parent(ruleset_file, tmp_path):
    path = new_ruleset(tmp_path / "mine", extends=ruleset_file(""), workbook=True)
    book = openpyxl.load_workbook(path)
    book.create_sheet("Ideas")["A1"] = "=1+1"
    book.save(path)
    out, prices = tmp_path / "far/away/copy.xlsx", PRICES | {"my-unit": 44}
    write_repriced(path, prices, out)
    assert_repriced(path, out, prices)
    assert openpyxl.load_workbook(out).sheetnames == book.sheetnames
    with pytest.raises(InputError, match="its formulas would become plain values"):
        write_repriced(path, prices, path, force=True)


def test_a_copy_of_another_kind_is_an_export(tmp_path):
    write_repriced("urban", PRICES, tmp_path / "copy.csv")
    assert_repriced("urban", tmp_path / "copy.csv", PRICES)
