"""An edited copy of a CSV file differs in the values asked for, and in nothing else."""

import codecs

import pytest

from tests.ruleset.editing import PRICES, assert_edited, assert_repriced, edit, write_repriced


def test_a_users_csv_file_keeps_its_layout(tmp_path):
    path, out = tmp_path / "mine.csv", tmp_path / "copy.csv"
    path.write_text("Мой список\nextends;urban\nОтряд;HP;# зачем\nРыцари;12;слабее\n", "cp1251")
    write_repriced(path, PRICES, out)
    assert_repriced(path, out, PRICES)
    assert out.read_text("cp1251").splitlines() == [
        *("Мой список", "extends;urban", "Отряд;HP;# зачем;очки", "Рыцари;12;слабее;75"),
        *("rat;;;4,5", "field-cannon;;;12,1250"),
    ]


@pytest.mark.parametrize(
    ("start", "encoding"),
    [("sep=;\r\n", "cp1251"), ("sep=;\r\n", "utf-8"), ("", "utf-8-sig"), ("", "utf-16")],
)
def test_a_csv_file_keeps_its_encoding_quotes_and_formulas(tmp_path, start, encoding):
    text = start + (
        'Название;Цена;Здоровье;Скорость;# Заметки\r\n"Рыцари"; 50;10;12;=B2*2\r\n'
        'Гномы;"40";9;8;"две\nстроки"\r\n\r\n'
    )
    path, out = tmp_path / "mine.csv", tmp_path / "copy.csv"
    path.write_bytes(text.encode(encoding))
    edit(path, ["рыцари.points=72.5", "гномы.points=41"], out)
    assert out.read_bytes() == text.replace("50", "72,5").replace("40", "41").encode(encoding)
    assert not (start and out.read_bytes().startswith(codecs.BOM_UTF8))


SHARED_DOWNWARD = """\
roster,points,model,count,hp,speed,abilities,weapon,damage,range
pikes,90,Pikeman,3,11,13,,Pike,1d12,melee/5
,,,,,,,Knife,1d4,melee
,,Captain,,,,standard,Sword,2d6,melee
,,Drummer,,,,,,,
scout,30,,,5,20,,Bow,1d8,40
Total,120,,,,,,,,
"""


@pytest.mark.parametrize(
    "changes",
    [
        "pikes.hp=7",
        "pikes.pikeman.hp=7",
        "pikes.captain.hp=7",
        "pikes.pikeman.defence=4",
        "pikes.defence=4 pikes.captain.defence=6",
        "pikes.abilities=[nine-lives(2)]",
        "pikes.knife.damage=2d4 scout.bow.area=3 scout.bow.type=magic",
        "scout.name==Разведчик scenario.budget=150",
    ],
)
def test_a_stat_that_several_rows_share_changes_for_the_one_asked(tmp_path, changes):
    path, out = tmp_path / "mine.csv", tmp_path / "copy.csv"
    path.write_text(SHARED_DOWNWARD)
    edit(path, changes.split(), out)
    assert_edited(path, changes.split(), out)


@pytest.mark.parametrize("total", ["", "Total,50\n"])
@pytest.mark.parametrize("roster", ["knights", "elves"])
def test_an_inherited_model_is_changed_from_a_sheet(tmp_path, roster, total):
    path, out = tmp_path / "mine.csv", tmp_path / "copy.csv"
    path.write_text(f"extends,urban\nname,points\n{'Rat' if total else 'Рыцари'},50\n{total}")
    changes = [f"{roster}.models.1.hp=31", f"{roster}.points=77", "cowboy.speed=4"]
    edit(path, changes, out)
    assert_edited(path, changes, out)
