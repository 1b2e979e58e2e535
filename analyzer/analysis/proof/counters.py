"""Pairs that no price can even out: hard counters, stalemates and cycles."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.battles import scores_of
from analyzer.analysis.intervals import wilson
from analyzer.analysis.prices import Pricing
from analyzer.analysis.rosters import price_vector
from analyzer.analysis.winrates import equal_points, pure_armies
from analyzer.games.game import Game
from analyzer.games.tally import Tally
from analyzer.run.seeds import seed_for

_SUSPECT, _BEATS, _CYCLES = 0.85, 0.6, 5
_COLUMNS = ["kind", "a", "b", "c", "score", "low", "high", "battles", "cause"]


def counters(pricing: Pricing) -> pd.DataFrame:
    """A first look at every pair at equal fair points, and then fresh battles for the suspects."""
    game = pricing.needed().game
    fighters = [roster for roster in pricing.fair if not game.rosters[roster].support]
    pairs = list(itertools.combinations(fighters, 2))
    battles = int(np.clip(pricing.size / 8 / max(len(pairs), 1), 10, 200)) // 2 * 2
    look = _play(pricing, pairs, 1, battles, "a first look")
    score = {(r.a, r.b): r.score for r in look} | {(r.b, r.a): 1 - r.score for r in look}
    rows: list[tuple[Any, ...]] = []
    suspects = [pair for pair, result in score.items() if result >= _SUSPECT]
    for r in _play(pricing, suspects, 2, battles, "outnumbered"):
        if r.low > 0.5 and r.outspent > 1.8:
            rows.append(
                (
                    "hard counter",
                    r.a,
                    r.b,
                    "",
                    r.score,
                    r.low,
                    r.high,
                    battles,
                    _cause(game, r.a, r.b),
                )
            )
    suspects = [(r.a, r.b) for r in look if r.draws > 0.4]
    for r in _play(pricing, suspects, 1, 2 * battles, "stalemates"):
        low, high = map(float, wilson(r.draws * 2 * battles, 2 * battles))
        if low > 0.5:
            cause = "; ".join(f"{x}: {_cause(game, x, y)}" for x, y in ((r.a, r.b), (r.b, r.a)))
            rows.append(("stalemate", r.a, r.b, "", r.draws, low, high, 2 * battles, cause))
    for cycle in _cycles(fighters, score):
        links = _play(pricing, _links(cycle), 1, 4 * battles, "cycles")
        weakest = min(links, key=lambda link: link.score)
        if weakest.low > _BEATS:
            cause = "; ".join(f"{r.a} over {r.b}: {_cause(game, r.a, r.b)}" for r in links)
            rows.append(
                ("cycle", *cycle, weakest.score, weakest.low, weakest.high, 4 * battles, cause)
            )
    table = pd.DataFrame(rows, columns=_COLUMNS)
    return table.sort_values(["kind", "score"], ascending=[True, False], ignore_index=True)


def _play(
    pricing: Pricing, pairs: list[tuple[str, str]], odds: float, battles: int, purpose: str
) -> list[Any]:
    """Copies of a against copies of b that cost `odds` times as much."""
    if not pairs:
        return []
    game, fair, table = pricing.game, pricing.fair, pd.DataFrame(pairs, columns=["a", "b"])
    table[["a_copies", "b_copies"]] = [
        equal_points(game, a, b, {a: odds * fair[a], b: fair[b]}) for a, b in pairs
    ]
    run = replace(pricing.run, seed=seed_for(pricing.run.seed, purpose), precision=None)
    prices = price_vector(game, fair)
    tallies = pure_armies(game, table, battles, prices, run, "Looking for counters").tallies
    table["score"], table["draws"] = scores_of(tallies), tallies[:, Tally.DRAWS] / battles
    table["low"], table["high"] = wilson(table.score * battles, battles)
    table["outspent"] = table.b.map(fair) * table.b_copies / (table.a.map(fair) * table.a_copies)
    # A pair is left out if the limit on models keeps its armies from the odds that were asked for.
    return list(table[(table.outspent / odds).between(0.9, 1.1)].itertuples())


def _links(cycle: tuple[str, ...]) -> list[tuple[str, str]]:
    return list(zip(cycle, (*cycle[1:], cycle[0]), strict=True))


def _cycles(rosters: list[str], score: dict[tuple[str, str], float]) -> Iterator[tuple[str, ...]]:
    """The starkest few, with no roster in two of them."""
    beats = {a: {b for b in rosters if score.get((a, b), 0) > _BEATS} for a in rosters}
    found = [(a, b, c) for a in rosters for b in beats[a] for c in beats[b] if a in beats[c]]
    found.sort(key=lambda cycle: (-min(score[link] for link in _links(cycle)), cycle))
    used: set[str] = set()
    for cycle in found:
        if used.isdisjoint(cycle) and len(used) < 3 * _CYCLES:
            used.update(cycle)
            yield cycle


def _cause(game: Game, winner: str, loser: str) -> str:
    return ", and ".join(game.edges(winner, loser)[:2]) or "no one cause shows in the profiles"
