"""Drawn plans: reading them, and how a blast spreads."""

import math

import pytest
from typer.testing import CliRunner

import analyzer
from analyzer import InputError
from analyzer.cli.commands import app
from analyzer.games.chain_reaction.data.maps.reading import read_plan
from analyzer.games.chain_reaction.data.maps.wave import Charge, spread
from analyzer.games.registry import load_game

DASH = None
TABLE = {
    3: [5, 4, *[DASH] * 9],
    5: [12, 6, 4, 3, *[DASH] * 7],
    10: [50, 25, 18, 12, 10, 9, 8, 7, 6, DASH, DASH],
}
CLEAN = "#########\n#T..X.a.#\n####.####\n####b####\n#########\n"


def hit(text, reach, split=False):
    """The rows of a plan, with a star on each square that a charge at X reaches."""
    plan = read_plan(text, "plan")
    cells = spread(plan, plan.marks["X"], Charge(2.5, (reach,) * 9, split))
    rows = enumerate(text.split())
    return [
        "".join("*" if (r, c) in cells else mark for c, mark in enumerate(row)) for r, row in rows
    ]


def drawn(*rows):
    return "\n".join(rows)


@pytest.fixture
def blast(tmp_path):
    def ask(text, changes=(), **parameters):
        path = tmp_path / "plan.txt"
        path.write_bytes(text.encode())
        study = analyzer.load("5150", changes=changes)
        return study.rule("blast", map=str(path), trials=100_000, **parameters).set_index("outcome")

    return ask


@pytest.mark.parametrize("size", TABLE)
@pytest.mark.parametrize("width", range(1, 12))
def test_every_cell_of_the_table_on_a_straight_corridor(size, width):
    rules = load_game("5150").ruleset
    plan = read_plan(drawn("#" * 111, *["." * 111] * width, "#" * 111), "corridor")
    charge, reach = (
        Charge(rules.radius_of(size), rules.reaches(size), False),
        TABLE[size][width - 1],
    )
    for row in range(1, width + 1):
        cells = spread(plan, (row, 55), charge)
        if reach is DASH:
            assert cells == {c for c in plan.floor if math.dist(c, (row, 55)) <= size / 2}
        else:
            assert cells == {c for c in plan.floor if max(abs(c[0] - row), abs(c[1] - 55)) <= reach}


def test_six_inches_left_at_a_t_go_three_each_way():
    plan = drawn("...........", *["#####.#####"] * 3, "#####X#####")
    assert hit(plan, 10)[0] == "..*******.."


def test_six_inches_left_go_two_after_widening_to_three():
    plan = drawn("#####......", "X..........", "#####......")
    assert hit(plan, 10) == ["#####**....", "*******....", "#####**...."]


def test_a_corner_costs_nothing_and_a_crossing_shares_three_ways():
    assert hit(drawn("X..####", "##.####", "##....."), 7)[2] == "##****."
    crossing = hit(drawn(*["###.###"] * 3, "X......", *["###.###"] * 3), 9)
    assert [row[3] for row in crossing] == list(".*****.")
    assert crossing[3] == "******."


def test_narrowing_changes_nothing():
    assert hit(drawn("....######", "X.........", "....######"), 7)[1] == "********.."


def test_a_wide_t_is_a_junction_too():
    rows = hit(drawn(*["." * 16] * 2, *["#######..#######"] * 2, "#######X.#######"), 10)
    assert rows[:2] == ["...**********..."] * 2


def test_a_wave_round_a_loop_overtakes_one_that_was_shared_out():
    plan = drawn("##.#.####", "X........", ".####.###", "......###")
    # The short way is spent at 4.25 by its two side turnings; the long way has 1 inch for each.
    assert hit(plan, 7)[1] == "*****...."
    assert hit(plan, 11)[1] == "*******.."


def test_the_charge_itself_may_be_read_as_a_junction():
    plan = drawn("........X........")
    assert hit(plan, 6) == ["..*************.."]
    assert hit(plan, 6, split=True) == [".....*******....."]


def test_a_shut_door_stops_the_wave():
    assert hit(drawn("..+.X./..."), 4) == ["..+******."]


def test_a_fractional_width_rounds_up():
    plan = read_plan(drawn(*["." * 61] * 3, "square: inches=0.5"), "plan")
    cells = spread(plan, (1, 30), Charge(2.5, (12, 6, 4, 3), False))
    assert max(column for _, column in cells) == 30 + 6 * 2


def test_each_figures_chances_by_hand(blast):
    """Rep 4 is on target 12/27 of the time, 4/81 at each length, and 4/27 into a side wall."""
    table = blast(drawn("T.....X...........a.b.c"))
    a, b, fells = 12 / 27 + 4 / 27 + 4 / 27, 8 / 81, 19 / 27
    thrower = 8 / 9 + 1 / 9 * 1 / 3
    expected = [thrower, thrower * fells, a, a * fells, b, b * fells, 0, 0]
    assert list(table.index[::2]) == ["thrower-hit", "a-hit", "b-hit", "c-hit"]
    assert list(table.exact) == pytest.approx(expected)
    assert list(table.probability) == pytest.approx(expected, abs=0.007)


def test_a_wall_stops_the_throw(blast):
    table = blast(drawn("T..#.Xa"))
    assert table.exact["a-hit"] == 0
    assert "stops the throw" in " ".join(table.attrs["run"]["notes"])


def test_a_flashbang_spares_the_thrower_and_those_who_look_away(blast):
    text = drawn("T..X..ab", "a: facing=east", "b: facing=west night_vision=true")
    table = blast(text, weapon="flashbang", rep=6)
    assert list(table.exact) == pytest.approx([0, 0, 0, 0, 1, 17 / 81])
    assert "no row for size 6" in table.attrs["run"]["notes"][0]
    assert blast(f"{text} armour=battle", weapon="flashbang", rep=6).exact.iloc[
        -1
    ] == pytest.approx(1 / 9)


def test_size_read_as_a_radius(blast):
    hall = drawn(*["." * 12] * 3, "T.....X...a.", *["." * 12] * 3)
    assert blast(hall, rep=6).exact["a-hit"] == 0
    assert blast(hall, ["readings.blast-size=radius"], rep=6).exact["a-hit"] == 1


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        "#########\n#T..X.a.\n####.#\n####b\n#####",
        "\t" + CLEAN.replace("\n", "\t \n\t"),
        "\n".join("\t".join(row) for row in CLEAN.split()),
        "; a comment\n\n" + CLEAN.replace("a", ".") + "a: row=2 column=7",
    ],
)
def test_untidy_maps_read_as_the_clean_one(blast, text):
    assert blast(text).equals(blast(CLEAN))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("a", "?"), r"plan.txt, row 2, column 7: unknown mark '\?'"),
        (CLEAN.replace("####.", "#####"), "row 4, column 5: 'b' is inside a wall"),
        (CLEAN + "c: row=3 column=2", "line 6, row 3, column 2: 'c' is inside a wall"),
        (CLEAN.replace("b", "a"), "row 4, column 5: 'a' is on the map twice"),
        (CLEAN + "a: rpe=3", "line 6: rpe: unknown key"),
        (CLEAN + "a: armour=hart", "line 6: unknown armour 'hart'; did you mean 'hard'"),
        (CLEAN + "z: rep=3", "either draw 'z' or give its row and column"),
        (CLEAN.replace("T", "."), "there is no thrower"),
        ("T......X", "row 1, column 8: the aim point is 7 inches"),
        ("", "the map has no floor"),
        ("." * 201, "past the limit of 200 squares"),
    ],
)
def test_bad_maps(blast, text, message):
    with pytest.raises(InputError, match=message):
        blast(text)


@pytest.mark.parametrize("name", ["corridor", "t-junction", "loop", "room", "ship"])
def test_shipped_maps(name):
    table = analyzer.load("5150").rule("blast", map=name, trials=100_000)
    assert list(table.probability) == pytest.approx(list(table.exact), abs=0.007)
    assert table.exact.max() > 0.5


def test_a_users_map_is_drawn_from_the_command_line(tmp_path):
    (tmp_path / "my.txt").write_text(CLEAN)
    words = ["rule", "5150", "blast", f"map={tmp_path / 'my.txt'}", "--trials", "1000"]
    result = CliRunner().invoke(app, [*words, "--draw", str(tmp_path / "heat.svg")])
    assert "thrower-casualty" in result.stdout
    assert "armour is assumed" in result.stdout
    assert "<svg" in (tmp_path / "heat.svg").read_text()


def test_the_heat_of_a_square_is_its_chance_to_be_in_the_blast(tmp_path):
    (tmp_path / "my.txt").write_text("T.....X...........a.b.c")
    study = analyzer.load("5150")
    squares = study.draw_rule("blast", tmp_path / "heat.png", map=str(tmp_path / "my.txt"))
    marked = squares.set_index("mark").loc[list("Tabc")]
    assert list(marked.exact) == pytest.approx([1, 20 / 27, 8 / 81, 0])
    assert list(marked.probability) == pytest.approx(list(marked.exact), abs=0.002)


HALL = ["##########", "#T..X..a.#", "#######.##", "####..b..#", "##########"]
SETTINGS = ["a: rep=5 armour=hard facing=west", "square: inches=0.5"]


def contents(lines):
    plan = read_plan("\n".join(lines), "plan")
    figures = {mark: (f.rep, f.armour, f.facing) for mark, f in plan.figures.items()}
    return plan.floor, plan.marks, plan.scale, figures


@pytest.mark.parametrize(
    "lines",
    [
        ["# my ship", *HALL, "#the lower deck, v1.2", *SETTINGS],
        ["## Корабль", *HALL, *SETTINGS],
        [HALL[0], f"{HALL[1]}  ; the hall", f"{HALL[2]};a door", *HALL[3:], *SETTINGS],
        [*(row.translate(str.maketrans("TXa", "ТХа")) for row in HALL), *SETTINGS],
        [*HALL, "а: Rep = 5, Armor=hard; facing=West ; the guard", "Square: inches = 0,5"],
        [*(f"\t{row}" for row in HALL), *SETTINGS],
    ],
)
def test_a_map_is_read_as_people_type_it(lines):
    assert contents(lines) == contents([*HALL, *SETTINGS])


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([*HALL[:3], "\t..b"], "row 4: a tab here could stand for any number of squares"),
        ([*HALL[:3], "####\t.b#"], "row 4: a tab here"),
        ([*HALL[:4], f"{HALL[4]} my ship"], "row 5: 'my' looks like words"),
        (["# my ship #", *HALL], "row 1: 'my' looks like words"),
        (["#ship", *HALL], "row 1: '#ship' looks like words"),
    ],
)
def test_a_row_that_could_be_read_two_ways_is_named(lines, cause):
    with pytest.raises(InputError, match=cause):
        contents(lines)


@pytest.mark.parametrize(
    "table",
    ["scenarios: {hall: {map: hall.txt}}\ndefault_scenario: hall", "scenario: {map: hall.txt}"],
)
def test_a_users_map_is_reported_on_with_armies_that_fit_it(
    ruleset_file, tmp_path, monkeypatch, table
):
    (tmp_path / "hall.txt").write_text("1" + "." * 12 + "\n" + "." * 12 + "2\n")
    path = ruleset_file(
        "rosters:\n"
        "  guards: {points: 100, rep: 4, weapons: [rifle], models: [{count: 4}]}\n"
        f"  thugs: {{points: 30, rep: 3, weapons: [pistol], models: [{{count: 5}}]}}\n{table}",
        header="format: 1\ngame: 5150\n",
    )
    study = analyzer.load(path, changes=[f"scenario.map={tmp_path / 'hall.txt'}"])
    monkeypatch.setattr("analyzer.games.chain_reaction.game.ChainReaction.probes", lambda *_: None)
    monkeypatch.setattr("analyzer.report.site.files.gallery", lambda _: [])
    analyzer.write_report(study, tmp_path / "site", effort="quick", battles=10, trials=100)
    assert study.winrates("points", battles=2).a_copies.max() == 3
    assert tmp_path.name not in (tmp_path / "site/index.html").read_text("utf-8")
    with pytest.raises(InputError, match=r"hall\.txt has room for 13 figures a side, not 20"):
        study.battle("guards:5", "thugs")
