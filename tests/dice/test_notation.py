import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyzer.dice.notation import Dice, parse_dice, parse_roll
from analyzer.errors import InputError


@pytest.mark.parametrize(
    "text", ["2d6", "2D6", "2д6", "2Д6", "2w6", "2к6", "2К6", "2 d 6", " 2d6\u00a0"]
)
def test_dice_read_the_same_in_any_script(text):
    assert parse_dice(text) == Dice(2, 6)


def test_a_missing_count_is_one():
    assert parse_dice("d6") == Dice(1, 6)


def test_a_roll_adds_and_subtracts():
    roll = parse_roll("2d6 - 1d4 + 3")
    assert (roll.lowest, roll.highest) == (2 - 4 + 3, 12 - 1 + 3)


@pytest.mark.parametrize(
    "text", ["2d", "d0", "0d6", "4d6kh3", "2d6x", "", "6", "2d6 3", "2d6+", "1.5d6"]
)
def test_a_typo_is_never_read_as_something_else(text):
    with pytest.raises(InputError):
        parse_roll(text)


@pytest.mark.parametrize(
    ("text", "limit"), [("201d6", "200 dice"), ("150d6+51d4", "200 dice"), ("d1001", "1,000 faces")]
)
def test_a_limit_is_named(text, limit):
    with pytest.raises(InputError, match=limit):
        parse_roll(text)


@given(st.text("0123456789dд+- x²", max_size=14))
def test_any_text_is_a_roll_or_a_clear_error(text):
    try:
        roll = parse_roll(text)
    except InputError:
        return
    assert roll.lowest <= roll.highest


def test_a_stored_weapon_of_d66_keeps_its_66_faces():
    assert parse_dice("d66") == Dice(1, 66)
