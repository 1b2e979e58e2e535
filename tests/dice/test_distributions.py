"""The exact path against icepool, and the rolled dice against the exact path."""

import icepool
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from analyzer.dice.notation import Dice, Pool, Roll, parse_roll
from analyzer.dice.odds import Results, RollsNeeded, Totals
from analyzer.dice.parsing import parse
from tests.dice.fit import fit_of


@st.composite
def pools(draw):
    dice = Dice(draw(st.integers(1, 5)), draw(st.sampled_from([1, 2, 3, 4, 6, 7, 10, 12, 20])))
    twists = (st.integers(0, 1), st.integers(-1, 1), st.sampled_from([1, -1]))
    return Pool(dice, draw(st.integers(1, dice.faces)), *map(draw, twists))


rolls = st.builds(Roll, st.lists(pools(), min_size=1, max_size=3).map(tuple), st.integers(-3, 3))


def by_icepool(roll):
    total = icepool.Die([roll.plus])
    for pool in roll.pools:
        die = icepool.d(pool.dice.faces).clip(pool.floor)
        summed = pool.dice.count @ (die.highest(2) if pool.per_die else die)
        kept = {1: summed.highest(2), 0: summed, -1: summed.lowest(2)}[pool.per_total]
        total += pool.sign * kept
    return total


@settings(max_examples=40)
@given(rolls)
def test_exact_chances_are_icepools(roll):
    die = by_icepool(roll)
    wanted = [float(die.probability(total)) for total in range(roll.lowest, roll.highest + 1)]
    assert Totals(roll).exact() == pytest.approx(wanted, rel=1e-9, abs=0)


@settings(max_examples=60)
@given(rolls, st.integers(100_000, 200_000))
def test_rolled_dice_follow_the_exact_chances(roll, trials):
    counts = Totals(roll).counts(trials, seed=1, threads=1)
    assert counts.sum() == trials
    assert fit_of(counts, Totals(roll).exact()) > 1e-5


@pytest.mark.parametrize("dice", ["5d6", "1d993", "4d12", "16d2", "3d37"])
def test_packing_dice_into_a_lane_leaves_no_bias(dice):
    # Without the throwing away, these are skewed by up to a third, which this many trials show.
    odds = Totals(parse_roll(dice))
    assert fit_of(odds.counts(20_000_000, seed=2, threads=None), odds.exact()) > 1e-3


@pytest.mark.parametrize("dice", ["1d2", "1d12", "5d6", "1d100"])
@pytest.mark.parametrize("trials", [1, 2, 5, 2047, 2049])
def test_every_trial_is_counted_once_however_many_are_counted_together(dice, trials):
    assert Totals(parse_roll(dice)).counts(trials, seed=1, threads=1).sum() == trials


@pytest.mark.parametrize(("a", "b", "passes_on"), [(5, 3, 3), (1, 1, 1), (2, 60, 5)])
def test_the_lead_in_passes_is_a_difference_of_binomials(a, b, passes_on):
    of_a, of_b = (stats.binom(n, passes_on / 6).pmf(range(n + 1)) for n in (a, b))
    lead = Results(parse(f"{a}d6<={passes_on} - {b}d6<={passes_on}"))
    counts = lead.counts(2_000_000, seed=1, threads=1)
    assert counts.sum() == 2_000_000
    assert fit_of(counts, np.convolve(of_a, of_b[::-1])) > 1e-3


def test_a_pool_too_big_for_sixteen_bits_is_right():
    odds = Totals(Roll((Pool(Dice(70, 993), per_die=1, per_total=-1),)))
    counts, chances = odds.counts(100_000, seed=3, threads=None), odds.exact()
    in_hundreds = np.arange(0, len(counts), 100)
    assert fit_of(*(np.add.reduceat(x, in_hundreds) for x in (counts, chances))) > 1e-3


def test_threads_change_nothing_and_seeds_do():
    odds = Totals(parse_roll("5d6"))
    one, two = (odds.counts(9_000_001, seed=4, threads=threads) for threads in (1, 2))
    assert one.tolist() == two.tolist()
    assert one.tolist() != odds.counts(9_000_001, seed=5, threads=2).tolist()


def test_rolls_needed_for_two_sixes_is_negative_binomial():
    odds = RollsNeeded(parse_roll("1d6"), (0, 0, 0, 0, 0, 1), goal=2, most=30)
    wanted = stats.nbinom(2, 1 / 6, loc=2)
    assert odds.exact() == pytest.approx([*wanted.pmf(range(1, 31)), wanted.sf(30)])
    assert fit_of(odds.counts(500_000, seed=6, threads=2), odds.exact()) > 1e-3
