"""Stopping once an interval is tight enough."""

import numpy as np
import pytest
from scipy.special import expit

import analyzer
from analyzer.analysis.battles.winrates import every_pair
from analyzer.analysis.pricing.prices import fair_prices
from analyzer.analysis.settings import Run
from tests.analysis.planted import SLOPE, PlantedGame


def test_the_intervals_of_stopped_matchups_still_cover():
    worth = 100 * 1.03 ** np.arange(40)
    table = every_pair(PlantedGame(worth, worth), "roster", 10**6, Run(precision=0.03)).result.table
    a, b = (table[side].str[1:].astype(int) for side in "ab")
    table = table.assign(truth=expit(SLOPE * np.log(worth[a] / worth[b])))[a < b]
    assert (table.high - table.low).max() <= 0.06
    assert table.truth.between(table.low, table.high).mean() > 0.93  # of 780: 2.5 errors under
    assert table.battles.min() < table.battles.max() / 10


def test_the_intervals_of_stopped_prices_still_cover():
    worth, covered = [100, 30, 250, 60, 120, 400], []
    for seed in range(12):
        run = Run(seed, threads=1, precision=0.04)
        table = fair_prices(PlantedGame(worth, worth, anchor="r0"), 2000, run).table[1:]
        assert ((table.high - table.low) / 2 / table.fair).max() <= 0.0401
        covered += list((table.low <= worth[1:]) & (table.high >= worth[1:]))
    assert np.mean(covered) > 0.85


@pytest.mark.parametrize("question", [lambda s: s.winrates(), lambda s: s.prices(battles=50)])
def test_threads_change_nothing_when_stopping_early(small, question):
    one, two = (question(analyzer.load(small, threads=n, precision="9%")) for n in (1, 2))
    assert one.equals(two)
