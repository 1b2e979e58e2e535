"""A cell means what its writer meant, or is refused."""

import pytest

import analyzer
from analyzer import InputError
from analyzer.games.registry import load_game

HEAD = "based_on,hit-wound-save\nname,points,move,toughness,save,hp,weapon,range,attacks,skill,damage\n"
WALL = "Wall,10,6,4,7+,99,,,,,\n"


@pytest.fixture
def table(here):
    def written(text, name="units.csv"):
        (here / name).write_text(text, encoding="utf-8")
        return name

    return written


def mean_damage(file, attacker):
    study = analyzer.load(file)
    return study.attack(attacker, "wall", trials=100).attrs["run"]["damage_exact"]


@pytest.mark.parametrize("none", ["-", "—", "N/A", "нет"])
def test_a_dash_is_none(table, none):
    rows = (
        f"Hound,30,7,3,{none},3,Spit,12,6,{none},1\nIdol,80,{none},8,4+,12,Glare,18,{none},3+,1\n"
    )
    file = table(HEAD + rows + WALL)
    squads = load_game(file).loaded.squads
    assert (
        squads["hound"].profiles[0].stats["save"],
        squads["idol"].profiles[0].stats["move"],
    ) == (7, 0)
    assert mean_damage(file, "hound") == pytest.approx(6 / 2)  # each hits, and half of them wound
    assert mean_damage(file, "idol") == 0


def test_a_model_with_no_move_does_not_even_charge(table):
    file = table(HEAD + "Idol,80,-,8,4+,12,Fist,0,3,3+,1\nPost,80,-,8,4+,12,Fist,0,3,3+,1\n")
    result = analyzer.load(file, distance=4).battle("idol", "post", battles=50)
    assert (result.draws[0], result.lost_a[0]) == (50, 0)


@pytest.mark.parametrize(
    ("row", "cell"), [("A,1,6,-,4+,1,B,0,1,4+,1", "D3"), ("A,1,6,4,4+,-,B,0,1,4+,1", "F3")]
)
def test_none_is_refused_where_it_has_no_meaning(table, row, cell):
    with pytest.raises(InputError, match=f"cell {cell}: .*'-'"):
        load_game(table(f"{HEAD}{row}\n"))


def test_dashes_that_only_fill_a_row_change_nothing(table):
    plain = load_game(table(HEAD + "A,1,,4,,2,Gun,9,1,4+,1\n,,,,,,Axe,0,2,3+,1\n"))
    dashed = load_game(table(HEAD + "A,1,,4,,2,Gun,9,1,4+,1\n-,-,-,-,-,-,Axe,0,2,3+,1\n"))
    assert dashed.battles.signature("a") == plain.battles.signature("a")


@pytest.mark.parametrize("kind", ["xlsx", "csv", "yaml"])
def test_none_survives_an_export(table, kind):
    file = table(HEAD + "Hound,30,-,3,-,3,Spit,12,6,N/A,1\n")
    assert load_game(analyzer.export_ruleset(file, f"copy.{kind}")).battles.signature(
        "hound"
    ) == load_game(file).battles.signature("hound")


@pytest.mark.parametrize(
    "text", ["2/4", "12/24", "12-6", "2026-02-04", "1+1", "2x3", "D3/D6", "2/D6", "D3+1/4", "3 [5]"]
)
def test_a_stat_is_never_worked_out_as_a_sum(table, text):
    with pytest.raises(InputError, match=r"cell K3: .* is not one number or one roll"):
        load_game(table(f"{HEAD}A,1,6,4,4+,1,B,0,1,4+,{text}\n"))


@pytest.mark.parametrize(
    ("text", "mean"), [("D6+1", 4.5), ("2D6/2+1", 4.25), ("D3x3", 6), ("+2", 2)]
)
def test_a_roll_may_have_arithmetic(table, text, mean):
    assert mean_damage(table(f"{HEAD}A,1,6,4,4+,1,B,0,2,-,{text}\n{WALL}"), "a") == pytest.approx(
        mean
    )


GAME = "format: 1\ngame: custom\nstats: {{weapon: {{power: 1}}}}\nattack:\n  steps:\n    {steps}\nrosters:\n  a: {{weapons: [{{name: Dart, power: {power}}}]}}\n"


@pytest.mark.parametrize(
    ("steps", "power", "place"),
    [
        ("damage: weapon.power", 0.5, "line 8: rosters.a.weapons.0.power: 0.5"),
        ("damage: d6 * 1.5 + weapon.power", 1, "line 6: attack.steps.damage: 1.5"),
        ("damage: (weapon.power)d6", 2.5, "line 8: .* a number of dice"),
        ("blow: repeat(weapon.power)\n    damage: 1", 1.5, "line 9: .* a repeat"),
    ],
)
def test_a_fraction_is_not_rounded_in_silence(table, steps, power, place):
    with pytest.raises(InputError, match=place):
        load_game(table(GAME.format(steps=steps, power=power), "game.yaml"))


@pytest.mark.parametrize(
    "formula", ["floor(weapon.power * d6)", "2 * weapon.power", "d6 > weapon.power"]
)
def test_a_fraction_that_comes_to_a_whole_number_is_read(table, formula):
    assert load_game(table(GAME.format(steps=f"damage: {formula}", power=1.5), "game.yaml")).rosters


@pytest.mark.parametrize("heading", ["Heroes,,,,,,,,,,", ",".join(["Heroes"] * 11)])
def test_a_heading_is_no_roster(table, caplog, heading):
    rows = f"{heading}\nKnight,120,4,4,3+,5,Sword,0,3,4+,2\nTroops\nArcher\n,,,,,,Bow,12,2,3+,1\n"
    assert list(load_game(table(HEAD + rows)).rosters) == ["knight", "archer"]
    assert "taken for headings, not rosters: 'Heroes' in row 3, 'Troops' in row 5" in caplog.text


def test_a_faction_alone_in_its_row_is_refused(table):
    with pytest.raises(InputError, match="cell A4: it stands alone"):
        load_game(table("based_on,two-actions\nfaction,name,points\n,Knight,9\nOrcs,,\n,Boy,5\n"))


def test_a_point_in_yaml_is_a_decimal_point(table):
    text = "format: 1\nbased_on: two-actions\nscenario: {base: 3.048}\nrosters: {a: {points: 5}}\n"
    assert load_game(table(text, "a.yaml")).settings["base"] == 3.048
    with pytest.raises(InputError, match="thousands or decimals"):
        load_game(table(text.replace("points: 5", "points: 1.000"), "a.yaml"))


@pytest.mark.parametrize(
    ("system", "titles", "keys", "row"),
    [
        ("hit-wound-save", "M,T,Sv,W,Ld,OC,Weapon,Range,A,BS,S,AP,D", "move,toughness,save,hp,leadership,control,weapon,range,attacks,skill,strength,ap,damage", '"2D6""",7,3+,10,6+,2,Flamer,"12""",D6,N/A,6,-1,2'),
        ("two-actions", "M,T,W,Weapon,R,A,S,D,Crit", "move,toughness,hp,weapon,range,attacks,strength,damage,crit_damage", "5,3,12,Axe,2,4,5,2,6"),
        ("quality-defence", "Q,D,Tough,Weapon,Range,A,AP", "quality,defence,hp,weapon,range,attacks,ap", "3+,5+,6,Gun,24,2,1"),
        ("opposed-d20", "M,F,S,A,H,Weapon,Range,D", "move,fight,shoot,armour,hp,weapon,range,damage", "7,+2,+1,11,12,Bow,24,+2"),
    ],
)  # fmt: skip
def test_a_printed_stat_line_opens_as_it_is(table, system, titles, keys, row):
    printed, spelt = (
        load_game(table(f"based_on,{system}\n\nUnit Name,Cost,{head}\nA,60,{row}\n"))
        for head in (titles, keys)
    )
    assert printed.battles.signature("a") == spelt.battles.signature("a")


def test_two_columns_may_share_a_stat(table):
    head = "based_on,hit-wound-save\nUnit,Weapon,Range,WS,BS\n"
    weapons = (
        load_game(table(f"{head}A,Gun,24,-,3+\n,Axe,0,2+,-\n"))
        .loaded.squads["a"]
        .profiles[0]
        .weapons
    )
    assert [weapon.stats["skill"] for weapon in weapons] == [3, 2]
    with pytest.raises(InputError, match="the same column as D2"):
        load_game(table(f"{head}A,Gun,24,4+,3+\n"))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "Unit,Cost,M,T,Sv,W,Weapon,Range,A,BS,S,AP,D\nA,9,6,4,3+,2,Gun,24,2,3+,4,0,1\n", "a game like hit-wound-save; .*'based_on'"),
        ("a.csv", "Name,Points,Move,Wounds,Guts,Cool,Mojo,Heat\n" + "A,1,2,3,4,5,6,7\n" * 50, "a game that is not known here, with columns such as 'Guts'"),
        ("a.rosz", "PK\x03\x04", "a roster from BattleScribe or New Recruit.*analyzer import"),
        ("a.ros", "<?xml version='1.0'?><roster/>", "a roster from BattleScribe"),
        ("a.json", '{"gameSystem": "gf", "units": []}', "a file from Army Forge.*analyzer import"),
        ("a.json", '{"things": []}', "another program's data"),
        ("a.txt", "++ Mine ++\n\nGuards [5] Q4+ D4+ | 100pts | Slow\n", "a list from Army Forge"),
    ],
)  # fmt: skip
def test_a_file_of_no_known_game_gets_one_message(table, name, text, message):
    with pytest.raises(InputError, match=f"seems to be .*{message}") as refusal:
        load_game(table(text, name))
    assert "\n" not in str(refusal.value)


def test_a_ruleset_in_json_is_still_a_ruleset(table):
    assert "jarl" in load_game(table('{"format": 1, "extends": "two-actions"}', "a.json")).rosters


@pytest.mark.parametrize("other", ["ruleset.ods", "ruleset.xls", "units.csv"])
def test_a_folder_with_two_spreadsheets_is_refused(table, here, other):
    analyzer.new_ruleset(here, workbook=True)
    table("roster,points,fair,low,high\na,1,1,1,1\n", "prices.csv")
    assert "my-unit" in load_game(here).rosters
    table(HEAD, other)
    with pytest.raises(InputError, match="holds both") as refusal:
        load_game(here)
    assert all(name in str(refusal.value) for name in (other, "ruleset.xlsx"))


def test_a_file_that_lists_every_inherited_step_gives_their_order(table):
    steps = load_game("two-actions").damage.formulas
    wanted = {"luck": "0", **steps, "damage": f"{steps['damage']} + luck"}
    lines = "".join(f"    {name}: {formula}\n" for name, formula in wanted.items())
    text = f"format: 1\nextends: two-actions\nattack:\n  steps:\n{lines}"
    assert list(load_game(table(text, "a.yaml")).damage.formulas) == list(wanted)


@pytest.mark.parametrize(("formula", "mean"), [("2d6!!kh1", 5.8), ("5 + count(5d10>=8f1)", 6)])
def test_an_attack_rolls_dice_that_compound_or_fail(table, formula, mean):
    text = GAME.format(steps=f"damage: weapon.power * ({formula})", power=1) + "  wall: {hp: 99}\n"
    run = analyzer.load(table(text, "game.yaml")).attack("a", "wall", trials=50_000).attrs["run"]
    assert run["damage_exact"] == pytest.approx(mean)
    assert run["damage"] == pytest.approx(mean, abs=0.07)


def test_a_count_and_abilities_are_read_as_a_book_prints_them(table):
    head = "based_on,hit-wound-save\nUnit,{},Abilities,Weapon,Range,Weapon abilities\n"
    printed = load_game(table(head.format("Models") + "A,5,Invulnerable 4+,Gun,24,Rapid Fire 2\n"))
    spelt = load_game(table(head.format("count") + "A,5,invulnerable(4),Gun,24,rapid-fire(2)\n"))
    assert printed.battles.signature("a") == spelt.battles.signature("a")
    assert printed.rosters["a"].models == 5


def test_a_length_in_another_unit_is_named(table):
    with pytest.raises(InputError, match="is in cm, and the game is in inches"):
        load_game(table("based_on,hit-wound-save\nUnit,Pts,Move\nA,5,20 см\n"))
