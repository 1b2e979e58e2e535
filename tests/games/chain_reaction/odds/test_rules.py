"""Each rule by itself: against answers worked out elsewhere, and rolled against solved."""

import csv
import itertools
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import analyzer
from analyzer import InputError
from analyzer.compiled import blank
from analyzer.compiled.filling import fill
from analyzer.games.chain_reaction.battle.rules.rule_tables import rule_table_fields
from analyzer.games.chain_reaction.data.vocabulary import Ending
from analyzer.games.chain_reaction.odds import kernels
from analyzer.games.registry import load_game

TRIALS = 200_000

with Path(__file__).with_name("reference.csv").open() as file:
    REFERENCE = {
        case: {row["outcome"]: Fraction(row["probability"]) for row in rows}
        for case, rows in itertools.groupby(
            csv.DictReader(file), lambda r: (r["rule"], r["parameters"])
        )
    }


def odds(rule, changes=(), **parameters):
    """The exact chances, once the rolled ones are seen to agree with them."""
    table = analyzer.load("5150", changes=changes).rule(rule, trials=TRIALS, **parameters)
    for row in table.itertuples():
        spread = math.sqrt(abs(row.exact * (1 - row.exact)) / TRIALS)
        assert abs(row.probability - row.exact) <= 4.5 * spread + 2 / TRIALS, row
    return dict(zip(table.outcome.map(str), table.exact, strict=True))


@pytest.mark.parametrize(("rule", "written"), REFERENCE)
def test_reference_values(rule, written):
    pairs = (word.split("=") for word in written.split())
    parameters = {key: True if value == "true" else int(value) for key, value in pairs}
    assert odds(rule, **parameters) == pytest.approx(REFERENCE[rule, written], abs=1e-12)


def rolled(kernel, faces, *case):
    """The outcome of one trial with loaded dice."""
    state, tally = blank(kernels.TrialState), np.zeros(64, np.int64)
    fill(state.rule_tables, rule_table_fields(load_game("5150").ruleset))
    fill(state.rule_tables.stream, {"loaded": faces[::-1], "loaded_count": len(faces)})
    kernel(state, np.array(case, float), 1, tally)
    assert state.rule_tables.stream.loaded_count == 0
    return tally.argmax()


def test_the_texts_run_of_13_inches():
    """Rep 3, with a 3 on the die that adds and a 5 on the one that takes away."""
    assert rolled(kernels.fast_move, [3, 5], 3) == 13


def test_the_texts_five_dice_against_three():
    """Three passes against one are a decisive blow."""
    assert rolled(kernels.melee, [1, 3, 3, 5, 6, 2, 4, 6], 5, 3) == Ending.DECISIVE


def test_a_die_lost_in_melee_is_not_rolled_again():
    first, second = [1, 1, 6, 1, 6, 6], [1, 6, 6, 1, 6]
    assert rolled(kernels.melee, first + second, 3, 3) == Ending.PAUSE


def test_night_vision_read_as_a_step():
    stepped = odds("flashbang", ["readings.night-vision=step"], rep=4, night_vision=True)
    assert stepped == pytest.approx({"stunned": 4 / 9, "out": 5 / 9})


def test_scatter_is_one_to_three_inches():
    chances = odds("grenade-throw", rep=4, inches=True)
    assert [chances[f"short-{n}"] for n in (1, 2, 3)] == pytest.approx([4 / 81] * 3)


def test_the_tables_are_data():
    assert max(map(int, odds("fast-move", ["tables.fast_move.base=10"], rep=3))) == 18
    assert odds(
        "wounded", ["tables.wounded.results=[out, out, unaffected]"], rep=4
    ) == pytest.approx({"returns": 4 / 9, "stays-out": 5 / 9})


@pytest.mark.parametrize(("reading", "casualty"), [("recovery", 19 / 27), ("knockdown", 1 / 3)])
def test_damage(reading, casualty):
    chances = odds("damage", [f"readings.damage={reading}"], rep=4, impact=2)
    assert chances["out"] + chances["dead"] == pytest.approx(casualty)


def test_no_effect_does_nothing():
    assert odds("damage", impact="NE") == {"unaffected": 1}
    assert odds("shot", weapon="pistol", armour="exo").keys() == {"miss", "unaffected"}


@pytest.mark.parametrize(
    ("target", "faces"),
    [
        ({}, 3), ({"prone": True}, 2), ({"fast": True}, 2), ({"charging": True}, 2),
        ({"place": 2}, 2), ({"place": 3}, 1), ({"cover": True}, 1), ({"snap": True}, 2),
        ({"prone": True, "fast": True}, 2), ({"running": True}, 0),
    ],
)  # fmt: skip
def test_the_faces_on_which_rep_4_hits(target, faces):
    assert odds("shot", weapon="rifle", count="hits", **target)["0"] == pytest.approx(1 - faces / 6)


def test_a_burst():
    assert odds("shot", count="ammo")["empty"] == pytest.approx(16 / 216)
    chances = odds("shot")
    assert chances["out"] + chances["dead"] == pytest.approx(1 - (1 - 7 / 18) ** 3)


@pytest.mark.parametrize(("wall", "hit"), [(1, 1), (1.5, 1), (1.6, 0), (None, 0)])
def test_backblast_comes_back_off_a_near_wall(wall, hit):
    chances = odds("backblast", wall=wall)
    assert chances == pytest.approx({"firer-hit": hit, "firer-casualty": hit * (5 / 6 + 5 / 54)})


@pytest.mark.parametrize(("behind", "wall", "hit"), [(3, None, 1), (3.1, None, 0), (2.5, 2, 0)])
def test_backblast_hits_a_figure_behind(behind, wall, hit):
    assert odds("backblast", behind=behind, wall=wall)["figure-hit"] == hit


@pytest.mark.parametrize(
    ("fighters", "dice"),
    [
        ({"a_rep": 5, "a_impact": 4, "b_rep": 4, "b_impact": 3}, "5-against-3"),
        ({"a_mounted": True}, "4-against-3"),
        ({"a_prone": True}, "3-against-5"),
        ({"opponents": 2}, "3-against-4"),
        ({"a_impact": "NE"}, "3-against-3"),
    ],
)
def test_melee_dice(fighters, dice):
    assert odds("melee-dice", **fighters) == {dice: 1}


@pytest.mark.parametrize(
    "fighters",
    [
        {"a_rep": 5, "a_impact": 4, "b_impact": 3},
        {"a_impact": "NE", "b_impact": "NE", "b_rep": 2},
        {"a_rep": 5, "a_impact": 2, "opponents": 2, "b_impact": 1},
        {"a_rep": 5, "opponents": 3},
    ],
)
def test_a_whole_melee_comes_to_an_end(fighters):
    assert sum(odds("melee-fight", **fighters).values()) == pytest.approx(1)


def test_a_melee_of_equals_is_even():
    chances = odds("melee-fight")
    assert chances["a-wins"] == pytest.approx(chances["b-wins"])
    assert chances["a-retreats"] == pytest.approx(chances["b-retreats"])


def test_a_melee_of_one_die_against_two_by_hand():
    """Rep 6 always acts, and with no effect on either side only the last die decides."""
    fighters = {"a_rep": 6, "b_rep": 6, "a_impact": "NE", "b_impact": "NE", "a_mounted": True}
    chances = odds("melee-fight", ["tables.melee.base_dice=1"], **fighters)
    # From 2 dice against 1, a round is 3/8 a's, 1/8 to 1 against 1, and 1/2 a pause.
    level = 1 / 8  # from there each wins half of the time, and nobody retreats
    still = 1 / 2
    again = still / (1 - 5 / 6 * still**2)  # the visits to an activation roll at 2 against 1
    assert chances["b-retreats"] == pytest.approx(again / 6)
    assert chances["b-wins"] == pytest.approx(level / 2 * (1 + again * 5 / 6 * (1 + still)))


def test_a_melee_too_big_to_solve_is_still_rolled():
    table = analyzer.load("5150").rule("melee-fight", opponents=6, b_impact=4, trials=2000)
    assert table.exact.isna().all()
    assert table.probability.sum() == pytest.approx(1)


def test_one_activation_delay_saves_a_thrower_who_wins_the_next_roll():
    thrown = {"fuse": "activation", "distance": 6, "enemy_distance": 0, "enemy": "flees"}
    assert odds("delayed-blast", **thrown) == pytest.approx({"enemy": 6 / 30, "both": 24 / 30})
    assert odds("delayed-blast", first=True, **thrown) == pytest.approx({"both": 1})


@pytest.mark.parametrize("turns", [1, 2, 3, 5])
def test_a_timer_goes_off_before_the_setter_moves(turns):
    """It walks 8 inches at once, and needs one more activation to clear 12."""
    chances = odds("delayed-blast", turns=turns, enemy="holds")
    assert chances["both"] == pytest.approx((1 / 3) ** (turns - 1))


def test_a_remote_out_of_sight_can_miss_its_moment():
    passing = {"fuse": "remote", "width": 5, "enemy_distance": 4}
    assert odds("delayed-blast", **passing)["enemy"] == pytest.approx(1)
    assert odds("delayed-blast", sight=False, **passing) == pytest.approx({"not-fired": 1})


@pytest.mark.parametrize("fuse", ["timer", "remote", "activation"])
@pytest.mark.parametrize("enemy", ["advances", "flees"])
def test_delays_on_the_run(fuse, enemy):
    case = {"fuse": fuse, "enemy": enemy, "fast": True, "size": 10, "width": 2, "sight": False}
    assert sum(odds("delayed-blast", rep=3, **case).values()) == pytest.approx(1)


def test_threads_change_nothing():
    one, two = (analyzer.load("5150", threads=n).rule("melee", trials=600_001) for n in (1, 2))
    assert one.equals(two)


@pytest.mark.parametrize(
    ("rule", "parameters", "message"),
    [
        ("delayed-blast", {"turns": 6}, "a timer runs for 1 to 5 turns"),
        ("delayed-blast", {"rep": 1, "first": True}, "never the higher die"),
        ("shot", {"weapon": "rifel"}, "did you mean 'rifle'"),
        ("shot", {"armour": "hart"}, "did you mean 'hard'"),
        ("backblast", {"weapon": "rifle"}, "unknown gun with a backblast"),
        ("damage", {"impact": -1}, "must be from 0 to 12 or NE"),
        ("blast", {"map": "shp"}, "did you mean 'ship'"),
    ],
)
def test_bad_parameters(rule, parameters, message):
    with pytest.raises(InputError, match=message):
        analyzer.load("5150").rule(rule, **parameters)
