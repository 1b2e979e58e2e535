"""Checks on Urban's prices that take too long for the tests.

`python benchmarks/prices.py [CHECK…]` runs some or all of the functions at the end.
"""

import copy
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np

import analyzer
from analyzer.analysis.advice.whatif import what_if
from analyzer.analysis.intervals import Z, bonferroni_z
from analyzer.analysis.pricing.prices import Pricing, fair_prices
from analyzer.analysis.proof.audit import run_audit
from analyzer.analysis.rosters import printed_prices
from analyzer.analysis.settings import EFFORTS, Run, pricing_battles
from analyzer.games.registry import load_game
from analyzer.games.urban.game import UrbanBattles
from analyzer.skirmish.matchups import Matchups, Numbers, Results

GAME = load_game("urban")


def priced(effort: str, run: Run = Run(), start: Numbers | None = None) -> Pricing:  # noqa: B008
    return fair_prices(GAME, pricing_battles(GAME, EFFORTS[effort], None, run), run, start)


@contextmanager
def extended(rosters: dict[str, object]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "more.yaml"
        path.write_text(json.dumps({"format": 1, "extends": "urban", "rosters": rosters}))
        yield path


def battles_of(work: Callable[[], object]) -> int:
    counts, play = [], UrbanBattles.play

    def counting(game: UrbanBattles, matchups: Matchups) -> Results:
        counts.append(matchups.runs[:, 2].sum())
        return play(game, matchups)

    with mock.patch.object(UrbanBattles, "play", counting):
        work()
    return int(sum(counts))


def copies() -> None:
    squads, rosters = ("knights", "commandos", "generalists"), {}
    for name in squads:
        squad = load_game("urban").source.tree.get("rosters", name)
        rosters[f"{name}-copy"] = squad | {"points": 3 * squad["points"]}
        rosters[f"{name}-double"] = copy.deepcopy(squad)
        for model in rosters[f"{name}-double"]["models"]:
            model["count"] = 2 * model.get("count", 1)
    with extended(rosters) as path:
        fair = analyzer.load(path).prices(effort="quick").set_index("roster").fair
    for name in squads:
        same, double = (fair[f"{name}-{kind}"] / fair[name] for kind in ("copy", "double"))
        print(f"{name}: a copy at triple the price {same:.2f}, twice the models {double:.2f}")


def starts() -> None:
    printed, usual = printed_prices(GAME), priced("normal").table.dropna(subset="fair")
    scattered = printed * 3 ** np.random.default_rng(1).uniform(-1, 1, len(printed))
    for seed, (name, start) in enumerate(
        (("equal", printed * 0 + 100), ("scattered", scattered)), 2
    ):
        other = priced("quick", Run(seed), start).table.dropna(subset="fair")
        errors = np.hypot(usual.high - usual.low, other.high - other.low) / 2 / Z
        gaps = (usual.fair - other.fair).abs() / errors
        print(
            f"from {name} prices: {(gaps <= Z).sum()} of {len(gaps)} agree within the 95% margin; "
            f"the worst is {gaps.max():.1f} errors off, of {bonferroni_z(len(gaps)):.1f} allowed"
        )


def planted() -> None:
    """Each squad's price in turn is made a fifth too low, and then too high."""
    pricing, caught = priced("normal"), []
    for squad in (r.id for r in GAME.rosters.values() if r.models > 1):
        for factor, wanted in ((0.8, "underpriced"), (1.2, "overpriced")):
            prices = pricing.fair | {squad: pricing.fair[squad] * factor}
            row = run_audit(GAME, prices, pricing.size // 5, Run(), only=[squad]).table.iloc[0]
            caught.append(row.verdict == wanted)
            print(f"{squad} × {factor}: mixed {row.score:.1%}, half {row.half:.1%}, {row.verdict}")
    print(f"caught {sum(caught)} of {len(caught)}")


def cost() -> None:
    pricing = priced("normal")
    fresh = replace(pricing, run=Run(cache=False))
    for change in ("knights.hp=15", "cowboy.hp=40"):
        battles = battles_of(
            lambda change=change: list(what_if(fresh, GAME.variant(GAME.edits([change]))))
        )
        print(f"whatif {change}: {battles / pricing.battles:.0%} of a pricing's battles")
    gun = {"name": "Carbine", "damage": "3d6", "range": 30}
    new = {"points": 80, "hp": 10, "speed": 15, "weapons": [gun], "models": [{"count": 4}]}
    new["name"] = f"Rangers {np.random.default_rng().integers(10**9)}"  # so that none is recalled
    with extended({"rangers": new}) as path:
        battles = battles_of(lambda: analyzer.load(path).prices(["rangers"]))
    print(f"prices --only, for a new unit: {battles / pricing.battles:.0%}")


def precision() -> None:
    rates = analyzer.load("urban", precision=0.02).winrates().query("a <= b")
    print(f"win rates to ±2%: {len(rates) * 2401 / rates.battles.sum():.1f} times fewer battles")
    aimed = priced("quick", Run(precision=0.04))
    even = fair_prices(GAME, len(aimed.pairings.scores), Run())

    def need(pricing: Pricing) -> float:
        """Battles, times the square of the loosest interval: what a precision would cost."""
        table = pricing.table.dropna(subset="fair")
        margins = (table.high - table.low) / 2 / table.fair.clip(lower=table.fair.median() / 5)
        print(f"  {len(pricing.pairings.scores):,} battles; loosest ±{margins.max():.1%}")
        return float(len(pricing.pairings.scores) * margins.max() ** 2)

    print(f"every price to ±4%: {need(even) / need(aimed):.1f} times fewer battles")


if __name__ == "__main__":
    for check in (copies, starts, planted, cost, precision):
        if check.__name__ in sys.argv or len(sys.argv) == 1:
            check()
