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


def effect(keys):
    return f"rules: {{x: {{effects: [{{{keys}}}]}}}}"


def action(keys):
    return f"actions: {{walk: {{move: move}}, shoot: {{attack: any}}, x: {{{keys}}}}}"


HEALS = "effects: [{do: heal, amount: 1}]"


@pytest.mark.parametrize(
    ("added", "words"),
    [
        (action(f"cost: 0, {HEALS}"), "could be taken for ever"),
        (action("cost: 1"), "needs a move, an attack"),
        (action(f"target: friend, {HEALS}"), "'target' and 'within' go together"),
        (action(f"target: ally, within: 2, {HEALS}"), "friend"),
        (action("target: enemy, within: 2, attack: any"), "has no move or attack"),
        (action(f"usses: 1, {HEALS}"), "uses"),
        (action(f"uses: 0, {HEALS}"), "a whole number from 1"),
        (action(f"uses: d3, {HEALS}"), "must be a number"),
        (action(f"per: round, {HEALS}"), "needs 'uses'"),
        (action(f"uses: 1, per: attack, {HEALS}"), "each turn, round or battle"),
        (action(f"phase: magic, {HEALS}"), "no phases"),
        (action(f"steps: {{cast: d6}}, {HEALS}"), "nothing reads this step"),
        (action(f"target: enemy, within: 2, if: other.hp > d6, {HEALS}"), "before any dice"),
        (action("effects: [{whom: other, do: remove}]"), "only if the action has a 'target'"),
        (action("effects: [{when: kill, do: remove}]"), "when it is taken"),
        (action("add: {aimed: 1}"), "aimed"),
        (action(f"spend: {{pc: 1}}, {HEALS}") + "\npools: {cp: {start: 1}}", "counter or pool 'pc'"),
        (action(f"spend: {{cp: 3}}, {HEALS}") + "\npools: {cp: {start: 1, most: 2}}", "could not be paid"),
        (action(f"if: cp > 0, {HEALS}") + "\npools: {cp: {start: 1}}", "write side.cp"),
        ("pools: {cp: {start: 1}}", "nothing spends or reads it"),
        ("pools: {cp: {}}\n" + action(f"spend: {{cp: 1}}, {HEALS}"), "always empty"),
        ("pools: {cp: {start: 3, most: 2}}\n" + action(f"spend: {{cp: 1}}, {HEALS}"), "more than its most"),
        ("counters: {ammo: {}}\n" + action(f"spend: {{ammo: 1}}, {HEALS}"), "ever adds to it"),
        ("counters: {ammo: {lasts: ever}}", "a number of rounds"),
        ("counters: {ammo: {lasts: 0}}", "a number of rounds"),
        ("terrain: {mud: {}}", "it does nothing"),
        ("terrain: {mud: {slow: wieght}}", "wieght"),
        ("turn: {leader: armour}", "have a leader"),
        ("abilities: {x: {uses: 1, effects: [{when: kill, do: skip}]}}", "put it on an effect"),
        (effect("when: enemy-moves, do: attack"), "enemy-moved"),
        (effect("when: enemy-charged, do: attack"), "no action is a charge"),
        (effect("when: kill, do: push"), "'amount' goes with"),
        (effect("when: kill, do: skip, with: ranged"), "'do: attack'"),
        (effect("when: kill, do: skip, around: other"), "'within'"),
        (effect("when: after-move, whom: other, do: skip"), "there is an 'other' only in"),
        (effect("when: after-move, if: other.hp, do: skip"), "only where there is an 'other'"),
        (effect("when: after-move, if: in_mud, do: skip"), "in_mud"),
        (effect("uses: 1, add: {move: 1}"), "cannot be paid for"),
        (effect("when: free, do: skip"), "a word of Urban's; in your own game, list it under"),
        (effect("when: kill, do: restore"), "a word of Urban's; in your own game, write 'do: revive'"),
        (effect("when: kill, whom: friend, do: skip"), "a word of Urban's; in your own game, give an action 'target: friend'"),
        (effect("when: kill, do: skip, turns: 2"), "a word of Urban's; in your own game, add a counter"),
    ],
)  # fmt: skip
def test_a_mistake_in_a_choice_is_placed_and_explained(own, added, words):
    """Each is in the first line that is added."""
    path = own(f"{GOOD}{added}\n")
    said = refusal(path)
    assert any(
        line.startswith(f"{path}, line 12") and words in line for line in said.splitlines()
    ), said


@pytest.mark.parametrize(
    ("key", "words"), [("if: moverd", "moved"), ("area: -1", "area"), ("if: d6 > 3", "dice")]
)
def test_a_mistake_in_a_weapon_is_placed_and_explained(own, key, words):
    path = own(GOOD.replace("shots: 2", key))
    said = refusal(path)
    assert said.startswith(f"{path}, line 11")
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
