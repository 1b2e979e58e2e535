"""An edited copy of a YAML or CSV file differs in the values asked for, and in nothing else."""

import codecs
import difflib
import json
import random

import pytest

from analyzer import InputError, export_ruleset
from analyzer.games.registry import load_game
from analyzer.ruleset.sources import shipped
from tests.ruleset.editing import assert_edited, edit

PRICES = {"knights": 75, "field-cannon": 12.125, "rat": 4.5}


def write_repriced(ruleset, prices, out, force=False):
    edit(ruleset, [f"{roster}.points={price:.4f}" for roster, price in prices.items()], out, force)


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
    assert out.read_text("cp1251").splitlines() == [
        *("Мой список", "extends;urban", "Отряд;HP;# зачем;очки", "Рыцари;12;слабее;75"),
        *("rat;;;4,5", "field-cannon;;;12,1250"),
    ]


def test_a_copy_of_another_kind_is_an_export(tmp_path):
    write_repriced("urban", PRICES, tmp_path / "copy.csv")
    assert_repriced("urban", tmp_path / "copy.csv", PRICES)


TANGLED = """\
format: 1
game: urban  # the game
rosters:
  a: &пехота  # the first
    points: &price 50  # shared
    hp: 10
    speed: 12
    weapons: &guns
      - &gun {name: Gun, damage: 1d8, range: 30}  # standard issue
      - name: Knife
        damage: 1d4  # blunt
        melee: true
  b: *пехота  # the same
  c: &third
    <<: *пехота
    defense: 2  # shields
    abilities:  # its tricks
    - return-fire  # first
    - nine-lives(2)
  d: {<<: *third, points: *price, weapons: [*gun]}
  e: {hp: 3, speed: 2,5, weapons: *guns}  # no price
# the end
"""


@pytest.mark.parametrize(
    "changes",
    [
        "a.points=70",
        "b.points=70",
        "a.points=1 b.points=2 c.points=3 d.points=4 e.points=5",
        "a.gun.range=45",
        "a.gun.pierce=2 a.limit=3",
        "b.knife.damage=2d6 d.gun.heavy=true",
        "c.defence=5 e.speed=7",
        "c.abilities=[stun]",
        "a.abilities=[stun] e.name=Новый",
        "scenario.turns=9 readings.crit=raw-sum abilities.stun.params.range=20",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_values_shared_by_aliases_change_one_at_a_time(tmp_path, changes, line_end):
    path, out = tmp_path / "mine.yaml", tmp_path / "copy.yaml"
    path.write_bytes(TANGLED.replace("\n", line_end).encode())
    edit(path, changes.split(), out)
    assert_edited(path, changes.split(), out)
    text = out.read_bytes().decode()
    comments = [line.partition("#")[2] for line in TANGLED.splitlines() if "#" in line]
    assert [comment for comment in comments if f"#{comment}" not in text] == []
    assert text.count("\n") == text.count(line_end)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_only_the_bytes_of_the_value_change(tmp_path, encoding):
    text = (
        "format: 1\r\ngame: urban\t# наша игра\r\nrosters:\r\n"
        "  рыцари: {name: Рыца\xadри\xa0короля, points:   50, hp: 10, speed: 12}\r\n"
    )
    path = tmp_path / "mine.yaml"
    path.write_bytes(text.encode(encoding))
    edit(path, ["рыцари.points=75"], path, force=True)
    assert path.read_bytes() == text.replace("50", "75").encode(encoding)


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


def random_changes(game, chance):
    """A few of the changes that `tune` and `worth` try, and a new price."""
    rosters = chance.sample([r.id for r in game.rosters.values() if r.rated and not r.parts], 3)
    changes = [f"{rosters[0]}.points={chance.randint(1, 300)}"]
    for roster in rosters[1:]:
        turned = [dial.turned(1) for dial in game.tuning.dials(roster)]
        changes += map(str, chance.choice([*turned, *game.tuning.removals(roster).values()]))
    return changes


@pytest.mark.parametrize("kind", ["yaml", "csv", "xlsx"])
@pytest.mark.parametrize("game", ["urban", "5150", "blades"])
def test_any_stat_of_any_model_or_weapon_can_be_written(tmp_path, game, kind):
    path, chance = export_ruleset(game, tmp_path / f"mine.{kind}", lang="ru"), random.Random(1)
    for n in range(4):
        changes, out = random_changes(load_game(path), chance), tmp_path / f"{n}.{kind}"
        edit(path, changes, out)
        assert_edited(path, changes, out)
        if kind != "xlsx":
            old, new = (file.read_text("utf-8").splitlines() for file in (path, out))
            gone = [line for line in difflib.ndiff(old, new) if line.startswith("-")]
            assert len(gone) <= 5 * len(changes), json.dumps(changes)


def test_a_value_that_a_reading_would_override_is_refused(ruleset_file, tmp_path):
    path = ruleset_file(
        """
        questions:
          tough: {text: Tough?, answers: {yes: {text: Yes, set: {rosters.rat.hp: 5}}}}
        """
    )
    with pytest.raises(InputError, match="a reading sets that value too"):
        edit(path, ["rat.hp=9"], tmp_path / "copy.yaml")
