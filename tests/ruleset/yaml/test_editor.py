"""An edited copy of a YAML file differs in the values asked for, and in nothing else."""

import pytest

from tests.ruleset.editing import PRICES, assert_edited, assert_repriced, edit, write_repriced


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
