"""The French line. It faces north from y = 100, with its officer at the west end."""

import itertools

import pytest

from analyzer.games.urban.battle.log import What
from analyzer.games.urban.battle.state import MovementUsed
from tests.games.urban.bench import SOUTH, field, unit
from tests.games.urban.bench_kernel import Op

MUSKETS = [5, 6, 7, 8]  # 26 - 4 + 1 = 23


def line_against(enemies, *changes, tactics="stand"):
    models = field(["french-infantry"], enemies, *changes, tactics=tactics)
    french = models[: -len(enemies)]
    for n, model in enumerate(french):
        model.at(100 + 2.5 * n, 100)["in_rank"] = True
    return french, *models[len(french) :]


def volley(member, dice):
    bench = member.bench
    assert bench.do(Op.GATHER, member.number, True) >= 2
    bench.rolling(dice, lambda: bench.do(Op.VOLLEY, MovementUsed.NONE))


def test_a_volley_is_one_attack_with_the_dice_of_all_the_muskets():
    french, foe = line_against([unit(defence=10)])
    foe.near(french[2], 30)
    volley(french[0], MUSKETS)
    assert foe.lost == 23 - 10


@pytest.mark.parametrize(("size", "muskets"), [(5, 4), (4, 3)])
def test_the_size_of_the_squad(size, muskets):
    french, foe = line_against([unit()], f"readings.french-size={size}")
    foe.near(french[2], 20)
    french[0].bench.play_turn([5] * muskets)
    assert (len(french), foe.lost) == (size, 4 * muskets + 1)


@pytest.mark.parametrize(("dice", "dealt"), [([20] * 4, 77 + 20), ([20, 20, 20, 19], 76)])
def test_a_volley_crits_only_if_all_its_dice_do(dice, dealt):
    french, foe = line_against([unit()])
    foe.near(french[2], 20)
    volley(french[0], dice)
    assert foe.lost == dealt


@pytest.mark.parametrize(("reading", "second"), [("front", 23), ("nearest", 0)])
def test_whom_a_volley_hits(reading, second):
    french, *foes = line_against([unit()] * 6, f"readings.line-volley={reading}")
    nearest, farther, screened, by_the_officer, beyond, behind = foes
    nearest.near(french[1], 10), farther.near(french[4], 20), screened.near(nearest, 5)
    by_the_officer.at(99.5, 120), beyond.near(french[3], 30.2), behind.near(french[2], 5, SOUTH)
    volley(french[0], MUSKETS)
    assert [foe.lost for foe in foes] == [23, second, 0, 0, 0, 0]


def test_a_wall_stops_a_volley():
    french, hidden, seen = line_against([unit(), unit()])
    hidden.near(french[1], 20), seen.near(french[4], 20)
    french[0].bench.wall(95, 105, 110, 113)
    volley(french[0], MUSKETS)
    assert (hidden.lost, seen.lost) == (0, 23)


def test_a_friend_screens_an_enemy_and_is_not_hit():
    *french, friend, screened, seen = field(["french-infantry", unit()], [unit(), unit()])
    for n, model in enumerate(french):
        model.at(100 + 2.5 * n, 100)["in_rank"] = True
    screened.near(friend.near(french[1], 5), 5), seen.near(french[4], 20)
    volley(french[0], MUSKETS)
    assert (friend.lost, screened.lost, seen.lost) == (0, 0, 23)


def test_in_contact_the_sabre_and_bayonets_join_and_only_the_man_touched_cannot_shoot():
    french, foe = line_against([unit()])
    foe.near(french[1], 0)
    volley(french[0], [2] * (2 + 4 + 3))
    assert foe.lost == 18 - 9 + 1
    faces = french[0].bench.events(What.THROW)["values"][:, 1].tolist()
    assert sorted(faces) == [8, 10, 10, 10, 10, 20, 20, 20]


def test_a_line_that_moves_and_fires_rolls_once():
    french, foe = line_against([unit()], tactics="charge")
    foe.near(french[2], 34)
    french[0].bench.play_turn(MUSKETS)
    assert foe.lost == 23
    assert all(a.touches(b) for a, b in itertools.pairwise(french))
    assert all(104 <= model.y <= 106 for model in french)


@pytest.mark.parametrize(
    ("halves", "step", "fits"), [(1, 6, True), (1, 6.2, False), (2, 12.9, True), (2, 13.2, False)]
)
def test_a_line_moves_no_farther_than_its_men_can(halves, step, fits):
    french, _ = line_against([unit()])
    bench = french[0].bench
    bench.do(Op.GATHER, 0, False)
    assert bench.do(Op.FORM_LINE, halves, real=(105, 100 + step - 0.001, 0, 1)) == fits


def test_to_the_rear_the_men_fire_one_by_one():
    french, foe = line_against([unit(defence=4)])
    foe.near(french[2], 10, SOUTH)
    french[0].bench.play_turn(MUSKETS)
    assert foe.lost == 1 + 2 + 3 + 4


def test_a_gap_breaks_the_line_and_two_men_still_make_one():
    french, foe = line_against([unit()])
    french[2].remove()
    foe.near(french[4], 10)
    volley(french[3], [5, 6])
    assert foe.lost == 10


def test_a_lone_rifleman_has_the_usual_penalty():
    french, foe = line_against([unit()], tactics="charge")
    for model in french[:4]:
        model.remove()
    foe.near(french[4], 33)
    french[4].bench.play_turn([9, 4])
    assert foe.lost == 4


def test_boris_reflects_a_volley():
    french, boris = line_against(["boris"])
    boris.near(french[2], 10)
    volley(french[0], [2, 2, 2, 2])
    assert boris.lost == 0
    assert sorted(model.lost for model in french) == [0, 0, 0, 0, 5]


def test_a_volley_draws_one_shot_from_a_cowboy():
    french, cowboy = line_against(["cowboy"])
    cowboy.near(french[2], 10)
    volley(french[0], [1, 1, 1, 2, 3, 4])
    assert (cowboy.lost, french[2].lost) == (2, 6)
