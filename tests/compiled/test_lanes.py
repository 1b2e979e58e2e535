"""Lanes, bits and ranking, against numpy."""

import math
from typing import Annotated

import numpy as np
import pytest

from analyzer.compiled import Many, Record, blank, inlined, kernel
from analyzer.compiled.bits import set_bits
from analyzer.compiled.lanes import LANES, bits, choose, columns, lanes, put
from analyzer.compiled.ranking import top_four

SIZE = 3 * LANES


class Pair(Record):
    a: float
    b: float


class Sheet(Record):
    pairs: Annotated[Many[Pair], SIZE]
    scores: Annotated[Many[float], SIZE]
    together: Annotated[Many[float], SIZE]
    singly: Annotated[Many[float], SIZE]
    places: Annotated[Many[int], SIZE]


@inlined
def mixed(a, b, c):
    total = 1
    total += max(a, b) / (2 + abs(c)) - min(0.5, a) * math.sqrt(abs(b))
    return choose((a < b) & (c >= 0) | (a > 1), total, -1.0)


@kernel
def work_out(sheet, count):
    found = 0
    for first in range(0, count, LANES):
        a, b = columns(sheet.pairs, first)
        put(sheet.together, first, mixed(a, b, lanes(sheet.scores, first)))
        for n in set_bits(bits(a <= b, count - first), first):
            sheet.places[found], found = n, found + 1
    for n in range(count):
        sheet.singly[n] = mixed(sheet.pairs[n].a, sheet.pairs[n].b, sheet.scores[n])
    return found


@kernel
def rank(sheet, count):
    return top_four(sheet.scores, count, sheet.places)


@pytest.mark.parametrize("count", [0, 1, 7, 8, 9, SIZE])
def test_lanes_give_what_numbers_give(count):
    sheet, (a, b, c) = blank(Sheet), np.random.default_rng(count).normal(size=(3, SIZE))
    sheet.pairs["a"], sheet.pairs["b"], sheet.scores[:] = a, b, c
    total = 1 + (np.maximum(a, b) / (2 + abs(c)) - np.minimum(0.5, a) * np.sqrt(abs(b)))
    wanted = np.where((a < b) & (c >= 0) | (a > 1), total, -1)[:count]
    found = work_out(sheet, count)
    assert list(sheet.together[:count]) == list(sheet.singly[:count]) == list(wanted)
    assert list(sheet.places[:found]) == list(np.flatnonzero((a <= b)[:count]))


def test_lanes_past_the_end_are_caught_where_bounds_are_checked():
    with pytest.raises(IndexError):
        work_out(blank(Sheet), SIZE + 1)


def test_the_top_four_are_those_above_zero_with_the_earlier_of_equals_first():
    sheet, chance = blank(Sheet), np.random.default_rng(1)
    for count in list(range(SIZE + 1)) * 8:
        sheet.scores[:] = chance.integers(-3, 4, SIZE) / 7
        order = np.argsort(-sheet.scores[:count], kind="stable")[:4]
        assert list(sheet.places[: rank(sheet, count)]) == [n for n in order if sheet.scores[n] > 0]
