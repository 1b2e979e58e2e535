"""What-ifs, worth and tuning, on a game whose answers were planted."""

import numpy as np
import pytest

from analyzer.analysis.advice.tune import fixes_for
from analyzer.analysis.advice.whatif import what_if
from analyzer.analysis.advice.worth import worth_of
from analyzer.analysis.pricing.newcomers import price_only
from analyzer.analysis.pricing.prices import fair_prices
from analyzer.analysis.settings import Run
from tests.analysis.planted import HP, PlantedGame

WORTH = [100, 30, 250, 60, 120, 400, 150, 90]
PRINTED = [100, 30, 250, 60, 200, 200, 200, 45]


@pytest.fixture(autouse=True)
def _changes_in_words(monkeypatch):
    """The planted game has no file whose versions could be compared."""
    monkeypatch.setattr("analyzer.analysis.advice.tune.all_changes", lambda *_: [])


@pytest.fixture(scope="module")
def pricing():
    return fair_prices(PlantedGame(WORTH, PRINTED, anchor="r0"), 80_000, Run(threads=1))


@pytest.fixture
def fought(monkeypatch):
    counts, play = [], PlantedGame.play

    def counting(game, matchups):
        counts.append(matchups.runs[:, 2].sum())
        return play(game, matchups)

    monkeypatch.setattr(PlantedGame, "play", counting)
    return counts


def after(pricing, *changes):
    return list(what_if(pricing, pricing.game.variant(pricing.game.edits(changes))))[
        -1
    ].table.set_index("roster")


def test_a_change_that_changes_nothing_is_exactly_zero(pricing):
    table = after(pricing, "r2.hp=0")
    assert (table[["delta", "low", "high"]] == 0).all(axis=None)
    assert table.after.equals(table.before)


@pytest.mark.parametrize(("change", "delta"), [("r2.hp=4", 4 * HP), ("r2.worth=700", 450)])
def test_a_change_to_one_roster_is_measured_for_a_fifth_of_the_battles(
    pricing, fought, change, delta
):
    table = after(pricing, change)
    row = table.loc["r2"]
    assert row.low < delta < row.high < row.low + 0.6 * delta
    assert (table.drop("r2").delta == 0).all()
    assert 0 < sum(fought) <= pricing.battles / 5


def test_the_intervals_of_a_change_cover_at_about_their_stated_rate():
    game, covered = PlantedGame(WORTH, WORTH), []
    for seed in range(12):
        known = fair_prices(game, 8000, Run(seed, threads=1))
        for roster, steps in (("r0", 2), ("r2", -6), ("r4", 30)):
            row = after(known, f"{roster}.hp={steps}").loc[roster]
            covered.append(row.low <= steps * HP <= row.high)
    assert np.mean(covered) > 0.85


@pytest.mark.parametrize(("steps", "paired"), [(1, True), (20, False)])
def test_a_change_to_many_rosters_reprices_all_on_the_same_scale(pricing, steps, paired):
    table = after(pricing, *(f"r{n}.hp={steps}" for n in (2, 3, 4, 6)))
    planted = [steps * HP * (n in (2, 3, 4, 6)) for n in range(8)]
    assert table.delta.tolist() == pytest.approx(planted, abs=2 if paired else 12)
    assert table.delta["r0"] == 0
    assert (table.saving.median() > 5) == paired


def test_one_roster_is_priced_among_the_rest():
    game = PlantedGame([*WORTH, 333], [*WORTH, None])
    row = price_only(game, ["r8"], lambda _: 40_000, Run(threads=1), True)[0].iloc[0]
    assert row.range_low <= row.low < 333 < row.high <= row.range_high < 1.3 * row.low


def test_the_worth_of_a_stat_and_of_an_ability(pricing):
    table = worth_of(pricing, ["r6"]).table.set_index("what")
    for what, planted in (("HP", HP), ("Luck", 30)):
        margin = table.high[what] - table.worth[what]
        assert abs(table.worth[what] - planted) < 1.5 * margin < 0.6 * planted
    assert (table.worth["Title"], table.note["Title"]) == (0, "it has no effect here")
    assert table.saving["HP"] > 10


@pytest.mark.parametrize("roster", ["r4", "r6", "r7"])
def test_tuning_finds_the_steps_that_earn_the_price(pricing, roster):
    (row,) = fixes_for(pricing, roster, 20_000).table.itertuples()
    worth = WORTH[int(roster[1:])] + int(row.change.partition("=")[2]) * HP
    assert worth == pytest.approx(row.points, rel=0.07)
    assert row.low < worth < row.high


def test_tuning_says_when_nothing_is_enough_and_when_nothing_is_needed(pricing):
    (row,) = fixes_for(pricing, "r5", 4000).table.itertuples()
    assert (row.change, row.verdict) == ("r5.hp=-10", "underpriced")
    assert "no reasonable change is enough" in row.note
    assert "no change is needed" in fixes_for(pricing, "r2", 4000).table.note[0]
