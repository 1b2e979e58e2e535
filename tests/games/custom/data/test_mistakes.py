"""A mistake gets its file, its line and its cause; what would be ignored is refused."""

import pytest

import analyzer
from analyzer.games.registry import load_game

GOOD = """\
stats:
  model: {armour: 4+}
  weapon: {shots: 1}
attack:
  steps:
    shot: repeat(weapon.shots)
    damage: d6 < target.armour
rosters:
  a: {armour: 3+, weapons: [{name: Gun, range: 12, shots: 2}]}
"""


def refusal(path):
    with pytest.raises(analyzer.InputError) as error:
        load_game(path)
    return str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("target.armour", "target.armur", 9, "target.armour"),
        ("target.armour", "armour", 9, "say whose"),
        ("d6 <", "(d6 <", 9, "not closed"),
        ("d6 <", "__import__('os') <", 9, "attack.steps.damage"),
        ("d6 <", "(9999d6) <", 9, "200 dice"),
        ("    damage:", "    harm:", 7, "'damage'"),
        ("    shot:", "    spare: d6\n    shot:", 8, "nothing reads this step"),
        ("{armour: 4+}", "{armour: 4+, luck: 1}", 4, "no formula reads it"),
        ("armour: 3+", "armuor: 3+", 11, "armour"),
        ("armour: 3+", "armour: thick", 11, "thick"),
        ("armour: 3+", "abilities: [stealth]", 11, "stealth"),
        ("armour: 3+", "upgrades: [shield]", 11, "shield"),
        ("rosters:", "abilities: {idle: {}}\nrosters:", 10, "does nothing"),
        ("rosters:", "counters: {pinned: {}}\nrosters:", 10, "no formula reads it"),
        ("rosters:", "turn: {order: bag, group: 2}\nrosters:", 10, "order: alternate"),
        ("rosters:", "actions: {walk: {move: move}}\nrosters:", 10, "none of them attacks"),
        ("rosters:", "abilities: {x: {effects: [{when: attaking, add: {shot: 1}}]}}\nrosters:", 10, "attacking"),
    ],
)  # fmt: skip
def test_a_mistake_is_placed_and_explained(own, old, new, line, words):
    load_game(own(GOOD))
    path = own(GOOD.replace(old, new))
    said = refusal(path)
    assert said.startswith(f"{path}, line {line}")
    assert words in said


def test_steps_that_read_each_other_are_refused(own):
    steps = "    x: y\n    y: x\n    damage: x + d6 <"
    assert "attack.steps" in refusal(own(GOOD.replace("    damage: d6 <", steps)))


def test_a_division_by_zero_in_play_names_its_step(own):
    path = own(GOOD.replace("d6 <", "6 / (d6 - 1) <"))
    with pytest.raises(analyzer.InputError, match=r"damage.*zero|zero.*damage"):
        analyzer.load(path).battle("a", "a", battles=50)


def test_a_sheet_of_rosters_has_the_systems_own_columns(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(
        "based_on,two-actions\n\n"
        "roster,faction,points,move,toughness,hp,weapon,min_range,range,attacks,strength\n"
        "scout,north,85,5,3,10,Knife,0,1,3,3\n"
        ",,,,,,Sling,3,12,2,3\n"
    )
    (scout,) = load_game(path).loaded.squads["scout"].profiles
    assert [(w.min_range, w.range, w.stats["crit_damage"]) for w in scout.weapons] == [
        (0, 1, 3),
        (3, 12, 3),
    ]
