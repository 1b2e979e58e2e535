"""The audit and the attempts to break a price list, on a game whose faults were planted."""

import numpy as np
import pytest

from analyzer.analysis.pricing.prices import fair_prices
from analyzer.analysis.proof.audit import run_audit
from analyzer.analysis.proof.counters import find_counters
from analyzer.analysis.proof.equilibrium import best_mix, find_equilibrium
from analyzer.analysis.proof.exploit import find_strongest
from analyzer.analysis.proof.robustness import measure_robustness
from analyzer.analysis.proof.synergy import find_synergies
from analyzer.analysis.settings import Run
from analyzer.skirmish.tally import Tally
from tests.analysis.planted import PlantedGame

WORTH = [100, 50, 250, 60, 120, 200, 150, 90]
TRUE = {f"r{n}": worth for n, worth in enumerate(WORTH)}
RUN = Run(threads=1)


def priced(twist=None, printed=WORTH, battles=40_000):
    return fair_prices(PlantedGame(WORTH, printed, twist=twist), battles, RUN)


def test_true_prices_pass_the_audit():
    table = run_audit(PlantedGame(WORTH, WORTH), TRUE, 30_000, RUN).table
    assert set(table.verdict) == {"no fault found"}
    assert table.half_share.tolist() == pytest.approx([0.5] * 8)


def test_a_roster_that_fits_the_budget_badly_is_not_called_dear():
    worth = [83, 98, 144, 91, 102, 87, 176, 107]  # r2 and any other cost under 252 or over 300
    game = PlantedGame(worth, worth, changes=["scenario.budget=300"])
    game.unspent = 0.1
    table = run_audit(game, dict(zip(TRUE, worth, strict=True)), 60_000, RUN).table
    assert set(table.verdict) == {"no fault found"}
    assert (table.score - 0.5).abs().max() < 0.025


def test_a_roster_that_no_army_can_match_is_not_passed():
    worth = [10, 12, 5000]
    table = run_audit(
        PlantedGame(worth, worth), dict(zip(TRUE, worth, strict=False)), 3000, RUN
    ).table
    assert table.verdict[2] == "not tested"


@pytest.mark.parametrize(("factor", "verdict"), [(0.8, "underpriced"), (1.2, "overpriced")])
@pytest.mark.parametrize("roster", ["r1", "r2"])
def test_the_audit_catches_an_error_of_a_fifth(roster, factor, verdict):
    prices = TRUE | {roster: TRUE[roster] * factor}
    table = run_audit(PlantedGame(WORTH, WORTH), prices, 30_000, RUN).table.set_index("roster")
    assert table.verdict[roster] == verdict
    assert (table.half - 0.5).abs().idxmax() == roster


@pytest.mark.parametrize("start", ["equal", "off by up to 3"])
def test_any_start_reaches_the_same_list(start):
    off = WORTH * 3 ** np.random.default_rng(1).uniform(-1, 1, 8)
    first = np.full(8, 100.0) if start == "equal" else off
    table = fair_prices(PlantedGame(WORTH, WORTH), 40_000, RUN, first).table
    assert table.fair.tolist() == pytest.approx(WORTH, rel=0.03)


def test_the_strongest_army_is_full_of_the_bargain():
    best = find_strongest(PlantedGame(WORTH, WORTH), TRUE | {"r4": 80}, 20_000, RUN).table.iloc[0]
    assert int(dict(entry.partition(":")[::2] for entry in best.army.split(","))["r4"]) >= 10
    assert best.points <= 1000
    assert best.low > 0.8


def test_the_best_mix_of_a_lopsided_rock_paper_scissors():
    scores = 0.5 + np.array([[0, -1, 2], [1, 0, -3], [-2, 3, 0]]) / 10
    assert best_mix(scores) == pytest.approx([3 / 6, 2 / 6, 1 / 6])


def test_a_roster_at_twice_its_worth_is_never_worth_taking():
    found = find_equilibrium(PlantedGame(WORTH, WORTH), TRUE | {"r5": 400}, 60_000, RUN)
    assert found.rosters.table.query("verdict == 'never worth taking'").roster.tolist() == ["r5"]
    assert found.armies.table.weight.sum() == pytest.approx(1)


def pure(armies, roster):
    return armies[:, roster] == armies.sum(axis=1)


def test_a_planted_counter_and_cycle_are_found_and_nothing_else():
    def twist(a, b):
        edges = ((0, 1, 9), (2, 3, 2), (3, 4, 2), (4, 2, 2))
        return sum(
            size * (1.0 * (pure(a, x) & pure(b, y)) - (pure(a, y) & pure(b, x)))
            for x, y, size in edges
        )

    table = find_counters(priced(twist)).table
    assert table[["kind", "a", "b", "c"]].to_numpy().tolist() == [
        ["cycle", "r2", "r3", "r4"],
        ["hard counter", "r0", "r1", ""],
    ]
    assert table.cause[1] == "it was planted"


def test_a_planted_stalemate_is_found():
    class Stuck(PlantedGame):
        def play(self, matchups):
            results, stuck = super().play(matchups), pure(matchups.a, 3) & pure(matchups.b, 6)
            results.tallies[stuck] = 0
            results.tallies[stuck, Tally.DRAWS] = matchups.runs[stuck, 2]
            return results

    table = find_counters(fair_prices(Stuck(WORTH, WORTH), 20_000, RUN)).table
    assert table[["kind", "a", "b"]].to_numpy().tolist() == [["stalemate", "r3", "r6"]]


def test_a_planted_pair_and_swarm_are_found():
    def bonus(armies):
        return 1.5 * ((armies[:, 2] > 0) & (armies[:, 5] > 0)) + 1.0 * (armies[:, 1] >= 6)

    table = find_synergies(priced(lambda a, b: bonus(a) - bonus(b), battles=100_000)).table.query(
        "worth > usual"
    )
    assert {*zip(table.roster, table.other, strict=True)} == {("r2", "r5"), ("r1", "")}
    assert find_synergies(priced()).table.empty


def test_a_verdict_that_hangs_on_terrain_or_a_reading_says_so():
    found = measure_robustness(priced(printed=[100, 50, 100, 60, 120, 400, 150, 90]), 30_000)
    labels = found.rosters.table.set_index("roster").label
    assert labels.pop("r0") == "depends on terrain (woods)"
    assert labels.pop("r1") == "depends on the reading bonus (on)"
    assert set(labels) == {"holds everywhere"}
    bonus, idle = found.readings.table.itertuples()
    assert (bonus.reading, idle.points) == ("bonus", 0)
    assert bonus.low < 25 < bonus.high


def test_no_price_is_given_when_points_decide_nothing():
    table = priced(lambda a, b: -6 * np.log((a @ WORTH) / (b @ WORTH)), battles=4000).table
    assert table.fair.isna().all()
    assert set(table.verdict) == {"unclear"}
    assert "more points win hardly more battles" in table.note[0]
