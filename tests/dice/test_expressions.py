"""The whole notation: against enumeration and published values, and on text that is not dice."""

import json
import random
from fractions import Fraction

import numpy as np
import pytest

import analyzer
from analyzer import InputError
from analyzer.dice import machine
from analyzer.dice.exact import distribution_of
from analyzer.dice.expressions import bind
from analyzer.dice.parsing import parse
from analyzer.dice.spelling import format_expression
from tests.dice.enumeration import expression
from tests.dice.fit import fit_of


def mean_of(text):
    return analyzer.roll(text, trials=10).attrs["run"]["mean"]


@pytest.mark.parametrize("batch", range(8))
def test_random_expressions_match_enumeration(batch):
    generator, checked = random.Random(batch), 0
    while checked < 30:
        try:
            text, chances = expression(generator)
        except ZeroDivisionError:
            continue
        table = analyzer.roll(text, trials=40_000, seed=batch).set_index("outcome")
        wanted = np.array([float(chances.get(outcome, 0)) for outcome in table.index])
        assert table.exact.to_numpy() == pytest.approx(wanted, abs=1e-7), text
        assert wanted.sum() == pytest.approx(1, abs=1e-7), text
        assert table.at_least.to_numpy() == pytest.approx(wanted[::-1].cumsum()[::-1], abs=1e-6)
        counts = np.rint(table.probability.to_numpy() * 40_000)
        assert fit_of(counts, wanted / wanted.sum()) > 1e-5, text
        checked += 1


def test_what_is_read_back_is_the_same_roll():
    generator = random.Random(1)
    for _ in range(150):
        try:
            text, _chances = expression(generator)
        except ZeroDivisionError:
            continue
        first, again = (
            distribution_of(bind(parse(t), {})) for t in (text, format_expression(parse(text)))
        )
        assert dict(again.items()) == pytest.approx(dict(first.items())), text


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("4d6kh3", Fraction(15869, 1296)),
        ("4d6d1", Fraction(15869, 1296)),
        ("2d20kh1", 13.825),
        ("2d20kl1", 7.175),
        ("d6!", 4.2),
        ("3d6!!", 12.6),
        ("2d6!!kh1", 5.8),
        ("count(5d6!!>8)", Fraction(5, 9)),
        ("5d10>=8f1", 1),
        ("count(5d10>=8f<3) + 1", 1.5),
        ("2d6x10", 70),
        ("2d6r1", 8),
        ("2d6ro<3", Fraction(25, 3)),
        ("d6min3", 4),
        ("d6max4", 3),
        ("5d6>=4", 2.5),
        ("count(5d6>=4)", 2.5),
        ("count(5d6!>=4)", 3),
        ("d6!>=5", 5.25),
        ("5d6>=4 + 1", 3.5),
        ("10d6>=4 - 3d6>=5", 4),
        ("d8>=5 + d10>=5", 1.1),
        ("(2d6)>=7", Fraction(7, 12)),
        ("d20 + 5 >= 15", 0.55),
        ("(d3)d6", 7),
        ("d%", 50.5),
        ("4dF", 0),
        ("d66", 38.5),
        ("d{1..66}", 33.5),
        ("1d20+-5", 5.5),
        ("2д6 × 3 – 1", 20),
        ("d6/2", 1.5),
        ("-d6/2", -2),
        ("ceil(d6/2)", 2),
        ("round(d6/4)", 1),
        ("2d6 [fire] + 1", 8),
        ("ЕСЛИ(d2=1; 10; 0)", 5),
    ],
)
def test_a_mean_is_the_known_one(text, mean):
    assert mean_of(text) == pytest.approx(float(mean), abs=1e-9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6>=7", r"no die can pass; for the total, write \(2d6\)>=7"),
        ("3d6<=10", r"every die passes; for the total, write \(3d6\)<=10"),
        ("d6r<7", "never end"),
        ("d1!", "never end"),
        ("d1000!>1", "5,000 dice"),
        ("d6/0", "divides by zero"),
        ("d6/(d6-1)", "can divide by zero"),
        ("6/(200d1000kh100-70000)", "can divide by zero"),
        ("(" * 500 + "d6" + ")" * 500, "brackets nest past the limit of 32"),
        ("d6" + "*2/2" * 200, "operations nest past the limit of 64"),
        ("1+" * 2000 + "d6", "2,000 characters"),
        ("999999999d6", "200 dice"),
        ("(3d100)d6", "200 dice"),
        ("d{1..999999999}", "1,000 faces"),
        ("d1000*d1000*d1000", "2,000,000 numbers"),
        ("2d6+*3", r"at character 5: '\*' is not dice.*\n  2d6\+\*3\n      \^"),
        ("(2d6", "not closed"),
        ("mux(1, 2)", "did you mean 'max'"),
        ("d6!=6", "two ways"),
        ("4d6kh3r1", "rerolls and ! first"),
        ("d6*1.5", "whole numbers"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        analyzer.roll(text)


def test_a_formula_must_say_how_several_dice_are_compared():
    with pytest.raises(InputError, match=r"\(2d6\) >= nerve .* count\(2d6 >= nerve\)"):
        parse("2d6 >= nerve", formula=True)
    assert bind(parse("d6 >= skill + 1", formula=True), {"skill": 3}) == parse("(d6) >= 4")


def test_an_answer_that_is_too_dear_is_rolled_and_says_so():
    table = analyzer.roll("200d1000kh100", trials=3000)
    run = table.attrs["run"]
    assert table.exact.isna().all()
    assert "only rolled" in run["notes"][0]
    # The top half of many even dice averages three quarters of the top face.
    assert run["mean"] == run["mean_rolled"] == pytest.approx(75_000, rel=0.01)
    assert table.at_least.to_numpy() == pytest.approx(table.probability[::-1].cumsum()[::-1])


def test_a_new_expression_compiles_nothing():
    for text in ("2d6", "(d3)d{1,5}!kh2 / 2", "100d1000"):
        analyzer.roll(text, trials=10)
    assert len(machine.count_results.signatures) == 1


def test_any_text_is_rolled_or_refused():
    pieces = [*"dддw(){}[],;.+-*/%!<>= Fkr", "kh", "dl", "ro", "min", "max", "..", "count(", "if("]
    pieces += [*"0112366", "20", "999999999", "d6", "2d6", " and ", "not ", "\0", "²", "ceil("]
    generator, rolled = random.Random(1), 0
    for _ in range(6000):
        letters = list(generator.choice(["", "4d6kh3", "(d3)d6!", "2d{1,2}ro<2>=2", "if(d2,1,2)"]))
        for _ in range(generator.randint(1, 4)):
            at = generator.randint(0, len(letters))
            letters[at : at + generator.randint(0, 1)] = [generator.choice(pieces)]
        try:
            table = analyzer.roll("".join(letters), trials=10)
        except InputError:
            continue
        assert table.probability.sum() == pytest.approx(1)
        rolled += 1
    assert rolled > 200


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("2d6 + 1", "2d6 + 1"),
        ("2d6 -1", "2d6 -1"),
        ("2 d 6", "2 d 6"),
        ("d6+1 d8", ["d6+1", "d8"]),
        ("(2d6) d20 3d6 kh2", ["(2d6)", "d20", "3d6 kh2"]),
    ],
)
def test_the_command_tells_expressions_apart(cli, words, read):
    _status, out, _err = cli(f"dice {words} --trials 100 --format json")
    assert json.loads(out)["run"]["dice"] == read


def test_several_are_compared_in_one_table_and_one_chart(cli, here):
    _status, out, _err = cli("dice 2d6 d12 --trials 100 --chart both.pdf")
    assert out.splitlines()[7].split() == ["7", "58.33%", "50.00%"]
    assert (here / "both.pdf").read_bytes().startswith(b"%PDF")
    assert cli("dice d4 --trials 100 --chart both.pdf")[0] == 0
    (here / "mine.png").write_text("mine")
    assert cli("dice d4 --chart mine.png")[0] == 2
    assert (here / "mine.png").read_text() == "mine"


@pytest.mark.parametrize(
    "text", ["3d4!!kh2", "(d3)d6ro1!!dl1", "count(4d6!!>=8)", "4d{-1,0,2}!!max3", "6d10!10>=8f1"]
)
def test_dice_that_compound_or_fail_roll_as_they_are_solved(text):
    table = analyzer.roll(text, trials=100_000)
    counts = np.rint(table.probability.to_numpy() * 100_000)
    assert fit_of(counts, (table.exact / table.exact.sum()).to_numpy()) > 1e-4
    assert distribution_of(bind(parse(format_expression(parse(text))), {})).chances[
        :3
    ] == pytest.approx(table.exact[:3].tolist())


@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("5d6!!>8", ["count(5d6!!>8)"]),
        ("5d6!>8", ["count(5d6!>8)"]),
        ("5d10x10", ["5d10*10", "5d10!10"]),
        ("[highest 1 of 2d20]+5", ["2d20kh1", "2d6 [fire]"]),
        ("5d10f1", ["5d10>=8f1"]),
    ],
)
def test_what_rollers_read_in_two_ways_is_refused_with_its_spellings(text, spellings):
    with pytest.raises(InputError) as refusal:
        mean_of(text)
    assert all(spelling in str(refusal.value) for spelling in spellings)


@pytest.mark.parametrize(
    ("text", "roller"), [("5d6>4", "Roll20"), ("2d6ro<2", "Roll20"), ("1d20r1", "Foundry")]
)
def test_the_words_say_where_a_roller_reads_it_otherwise(text, roller):
    assert roller in analyzer.roll(text, trials=10).attrs["run"]["read_as"]
    assert roller not in analyzer.roll("5d6ro1>=4", trials=10).attrs["run"]["read_as"]
