"""How far a price holds, and estimates that tighten, on a game with planted values."""

import pytest

import analyzer
from analyzer.analysis.advice.whatif import what_if
from analyzer.analysis.pricing.prices import fair_prices
from analyzer.analysis.proof.ranges import repriced, shaky, with_range
from analyzer.analysis.settings import Run
from tests.analysis.planted import HP, PlantedGame

WORTH = [100, 50, 250, 60, 120, 200, 150, 90]
PRINTED = [75, 50, 125, 60, 120, 200, 150, 90]


@pytest.fixture(scope="module")
def pricing():
    return fair_prices(PlantedGame(WORTH, PRINTED), 40_000, Run(threads=1))


def test_a_range_reaches_the_price_on_the_table_where_a_roster_is_weak(pricing):
    others = repriced(pricing)
    factors = {condition.factor for condition in others.found}
    assert factors == {"terrain", "tactics", "army size", "the turn limit"}
    table = with_range(pricing.table, others.tables)
    weak, steady = (table.set_index("roster").loc[roster] for roster in ("r0", "r2"))
    assert (weak.range_low, weak.range_high) == pytest.approx((50, 100), rel=0.1)
    assert (steady.range_low, steady.range_high) == pytest.approx((250, 250), rel=0.1)
    assert (weak.verdict, steady.verdict) == ("underpriced", "underpriced")
    unsure = shaky(pricing.game, table)
    assert ("r0" in unsure, "r2" in unsure) == (True, False)


def test_a_range_takes_at_most_twice_the_battles_of_the_pricing(pricing):
    assert sum(other.battles for other in repriced(pricing).found.values()) < 2 * pricing.battles


def test_a_what_if_tightens_about_the_planted_change(pricing):
    rows = [
        t.table.set_index("roster").loc["r4"]
        for t in what_if(pricing, pricing.game.variant(pricing.game.edits(["r4.hp=3"])))
    ]
    assert len(rows) > 2
    assert all(abs(row.delta - 3 * HP) < 1.5 * (row.high - row.delta) for row in rows)  # 3 errors
    assert rows[-1].high - rows[-1].low < (rows[0].high - rows[0].low) / 2


def test_quick_prices_say_that_the_range_was_not_measured(gunners):
    study = analyzer.load(gunners)
    quick, normal = (study.prices(effort=effort, battles=100) for effort in ("quick", "normal"))
    assert quick.range_low.isna().all()
    assert "not measured" in " ".join(quick.attrs["run"]["notes"])
    assert ((normal.range_low <= normal.low) & (normal.high <= normal.range_high)).all()
