"""Bad input names its file, line, field and cause."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer import InputError
from analyzer.cli import main
from analyzer.games.registry import load_game
from analyzer.ruleset.sources import shipped

PIKEMEN = """
rosters:
  pikemen:
    points: 90
    hp: 11
    speed: 13
    abilities: [nine-lives(2)]
    models:
      - name: Pikeman
        count: 3
        defence: 4
        weapons:
          - {name: Pike, damage: 1d12, melee: true, range: 5}
"""
FIRST, PIKE = "rosters.pikemen.models.0", "rosters.pikemen.models.0.weapons.0"


def refusal(ruleset, *changes, scenario=None):
    with pytest.raises(InputError) as caught:
        load_game(ruleset, scenario, changes)
    return str(caught.value)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("hp: 11", "hp: eleven", "line 7: rosters.pikemen.hp: must be a whole number"),
        ("hp: 11", "hp: true", "line 7: rosters.pikemen.hp: must be a whole number"),
        ("hp: 11", "hp: 0", "line 7: rosters.pikemen.hp: must be at least 1, not 0"),
        ("hp: 11", "tags: []", f"line 11: {FIRST}.hp: is missing"),
        ("speed: 13", "speed: .nan", "line 8: rosters.pikemen.speed: must be a number"),
        ("points: 90", "points: -5", "line 6: rosters.pikemen.points: must be more than 0"),
        ("speed: 13", "hp: 12", "line 8: duplicate key 'hp', first at"),
        ("defence", "defnce", f"line 13: {FIRST}.defnce: unknown key 'defnce'; did you mean 'defence'?"),
        ("points: 90", "points: 50.000", "line 6: rosters.pikemen.points: '50.000' may have thousands or decimals; write 50000 or 50"),
        ("points: 90", "points: 1,250", "write 1250 or 1.25"),
        ("range: 5", "range: 1,000", "write 1000 or 1"),
        ("nine-lives(2)", "'stun(2,5)'", "'2,5' may be one number or two"),
        ("range: 5", "uses: 0", f"line 15: {PIKE}.uses: must be at least 1, not 0"),
        ("hp: 11", "hр: 11", "it looks like 'hp', but its 'р' is a Cyrillic letter"),
        ("pikemen:", "соwbоу:", "line 5: rosters.соwbоу: this would be a new roster; it looks like 'cowboy'"),
        ("hp: 11", "hp:11", "line 7: put a space after the colon: 'hp: 11'"),
        ("points: 90", "points:90", "line 6: put a space after the colon: 'points: 90'"),
        ("range: 5", "range:5", "line 15: put a space after the colon: 'range: 5'"),
        ("name: Pikeman", "name: Pikeman: elite", 'line 11: a value with a colon needs quotes: name: "Pikeman: elite"'),
        ("name: Pike,", "name: Pike: long,", "line 15: 'name: Pike: long' lacks a comma, or else quotes"),
        ("name: Pike,", "name: Pike, long,", "put that in quotes"),
        ("range: 5", "rnage: 5", f"line 15: {PIKE}.rnage: unknown key 'rnage'; did you mean 'range'?"),
        ("1d12", "2d", f"line 15: {PIKE}.damage: '2d' is not dice"),
        ("1d12", "d0", f"line 15: {PIKE}.damage: 'd0', at character 2: dice need at least"),
        ("1d12", "201d6", "past the limit of 200 dice a roll"),
        ("melee: true, range: 5", "type: magic", f"line 15: {PIKE}: a weapon needs a range"),
        ("melee: true", "type: magik", "did you mean 'magic'?"),
        ("nine-lives(2)", "nine-lifes", "line 9: rosters.pikemen.abilities.0: unknown ability 'nine-lifes'; did you mean 'nine-lives'?"),
        ("nine-lives(2)", "nine-lives(live=2)", "did you mean 'lives'?"),
        ("nine-lives(2)", "nine-lives(many)", "line 9: rosters.pikemen.abilities.0: in 'nine-lives', uses must be a whole"),
        ("nine-lives(2)", "return-fire", "'return-fire' needs a ranged weapon"),
        ("nine-lives(2)", "stun, stun", "'stun' is listed twice"),
        ("count: 3", "count: 201", "past the limit of 200 models a side"),
        ("    hp", "\thp", "line 7: not valid YAML"),
    ],
)  # fmt: skip
def test_a_fault_in_a_file(ruleset_file, right, wrong, message):
    path = ruleset_file(PIKEMEN.replace(right, wrong))
    said = refusal(path)
    assert said.startswith(f"{path}, line ")
    assert message in said


@pytest.mark.parametrize(
    ("rosters", "message"),
    [
        ("knights:", "line 5: rosters.knights: nothing follows it"),
        ("knights:\n  points: 75", "or write 'knights: null' to remove it"),
        ("knights:\n    points:", "line 6: rosters.knights.points: nothing follows it"),
        ("knights:\n    hp:12", "put a space after the colon: 'hp: 12'"),
        ("ratt: null", "cannot remove unknown roster 'ratt'; did you mean 'rat'?"),
        ("knigts: {points: 75}", "'knigts' is a new roster; did you mean 'knights'?"),
        ("Рыцари: {points: 75}", "did you mean 'knights'?"),
    ],
)
def test_a_slip_changes_no_inherited_roster(ruleset_file, rosters, message):
    assert message in refusal(ruleset_file(f"rosters:\n  {rosters}\n"))


@pytest.mark.parametrize("setting", ["depth: 20", "walls: 300", "turns: 0", "distance: 10"])
def test_a_bad_scenario_setting_is_told_once_where_it_was_written(ruleset_file, setting):
    path = ruleset_file(f"scenario: {{{setting}}}")
    (said,) = refusal(path).splitlines()
    assert said.startswith(f"{path}, line 4: scenario")
    change = f"scenario.{setting.replace(': ', '=')}"
    (said,) = refusal("urban", change).splitlines()
    assert said.startswith(f"--set {change}: ")


@pytest.mark.parametrize("game", shipped())
def test_a_clash_of_settings_is_never_blamed_on_a_shipped_file(ruleset_file, game):
    path = ruleset_file("scenario: {depth: 5}", header=f"format: 1\nextends: {game}\n")
    (said,) = refusal(path).splitlines()
    assert said.startswith(f"{path}, line 3: scenario: ")


def test_a_bad_option_is_named_as_it_was_typed(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["analyzer", "prices", "urban", "--budget", "0"])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert capsys.readouterr().err.startswith("error: --budget 0: must be more than 0")


def test_all_faults_are_told_at_once(ruleset_file):
    said = refusal(ruleset_file(PIKEMEN.replace("hp:", "hpp:").replace("1d12", "much")))
    assert len(said.splitlines()) == 2


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ("{when: kil, do: move, amount: 5}", "did you mean 'kill'?"),
        ("{when: kill, do: move}", "'move' needs amount"),
        ("{when: kill, do: add-dice, amount: 1}", "'add-dice' needs when: attacking"),
        ("{when: always, do: fly, uses: 2}", "'fly' takes no 'uses'"),
        (
            "{when: action, if: {attack: melee}, do: heal, amount: 1}",
            "'if: attack' cannot be tested",
        ),
        ("{when: kill, do: move, amount: $far}", "unknown parameter 'far'"),
    ],
)
def test_an_effect_that_the_engine_would_ignore_is_refused(ruleset_file, effect, message):
    said = refusal(ruleset_file(f"abilities:\n  mine:\n    effects:\n      - {effect}\n"))
    assert "line 7: abilities.mine.effects.0" in said
    assert message in said


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("knigts.hp=12", "unknown roster 'knigts'; did you mean 'knights'?"),
        ("knights.hpp=12", "--set knights.hpp=12: rosters.knights.hpp: unknown key 'hpp'"),
        ("knights.hp=many", "--set knights.hp=many: rosters.knights.hp: must be a whole number"),
        ("knights.spearmen.hp=1", "did you mean 'spearman'?"),
        ("berserkers.grenades.uses=1", "more than one thing is called 'grenades'"),
        ("knights.hp", "write PATH=VALUE"),
        ("readings.crit=raw", "did you mean 'raw-sum'?"),
        ("readings.crti=formula", "did you mean 'crit'?"),
        ("scenario.turn=30", "did you mean 'turns'?"),
        ("scenario.walls=195", "past the limit of 200 terrain pieces"),
        ("berserkers.options.standard=sped", "did you mean 'speed'?"),
        ("anchor=field-cannon", "has no printed price"),
    ],
)
def test_a_fault_in_a_change(change, message):
    assert message in refusal("urban", change)


def test_an_unknown_ruleset_or_scenario_gets_a_suggestion():
    assert "did you mean 'urban'?" in refusal("urbn")
    assert "did you mean 'ruins'?" in refusal("urban", scenario="ruin")
    assert "did you mean 'ruins'?" in refusal("urban", "scenario.turns=3", scenario="ruin")


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("", "a ruleset starts with"),
        ("game: urban\n", "format: is missing"),
        ("format: 2\ngame: urban\n", "reads format 1, not 2"),
        ("format: 1\ngame: urbane\n", "did you mean 'urban'?"),
        ("format: 1\ngame: urban\n", "rosters: is missing"),
        ("format: 1\nextends: mine.yaml\n", "makes a loop of extends"),
        ("format: 1\ngame: urban\nname: !!python/name:os.getcwd ''\n", "tags such as"),
    ],
)
def test_a_fault_in_a_header(ruleset_file, header, message):
    assert message in refusal(ruleset_file("", header=header))


def doubling(levels):
    lines = (f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(levels))
    return "a0: &a0 [x]\n" + "".join(lines)


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("#" * 5_000_001, "5 MB a file"),
        ("name: " + "[" * 5000, "nesting 32 deep"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40)), "32 deep"),
        ("name: [" + "1," * 1_000_001, "1,000,000 values"),
        ("rosters:\n" + "".join(f"  r{n}: 1\n" for n in range(10_001)) + "]", "5000 rosters"),
        (doubling(28), "1,000,000 values"),
        ("rosters:\n" + "".join(f"  r{n}: {{hp: 1, speed: 1}}\n" for n in range(4972)), "5000 rosters"),
        ("rosters:\n  rat:\n    weapons: [" + "{name: a, damage: d4, range: 9}, " * 17 + "]", "16 weapons"),
        ("rosters:\n  rat:\n    abilities: [" + "stun, " * 33 + "]", "32 abilities"),
    ],
    ids=lambda value: value[:12],
)  # fmt: skip
def test_a_limit_is_named(ruleset_file, body, limit):
    assert limit in refusal(ruleset_file(body))


KEYS = "rosters knights models weapons 0 7 hp name damage scenario scenarios ruins turns readings"
KEYS += " crit questions answers set abilities stun params effects options spearman game format"
VALUES = ["1", "-1", "x", "null", "[]", "{}", "[[1]]", "{a: 1}", "true", "1e999", "'", "*a", "2d6"]


@settings(max_examples=250)
@given(st.lists(st.sampled_from(KEYS.split()), min_size=1, max_size=5), st.sampled_from(VALUES))
def test_any_change_loads_or_is_a_clear_error(keys, value):
    try:
        game = load_game("urban", None, [f"{'.'.join(keys)}={value}"])
    except InputError:
        return
    assert game.rosters
