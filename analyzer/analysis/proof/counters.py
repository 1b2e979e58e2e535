"""Pairs that no price can even out: hard counters, stalemates and cycles."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.battles import scores_of
from analyzer.analysis.intervals import wilson
from analyzer.analysis.prices import Pricing
from analyzer.analysis.rosters import called, price_vector
from analyzer.analysis.winrates import equal_points, pure_armies
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _, mark_for_translation
from analyzer.run.seeds import seed_for
from analyzer.skirmish.tally import Tally

_SUSPECT, _COUNTERS, _BEATS = 0.9, 0.75, 0.6  # scores
_CYCLES = 5
_COLUMNS = ["kind", "a", "b", "c", "score", "low", "high", "battles", "cause"]

Pair = tuple[str, str]
Row = tuple[Any, ...]


def counters(pricing: Pricing) -> pd.DataFrame:
    """A first look at every pair at equal fair points, and then fresh battles for the suspects."""
    ring = _Ring(pricing.needed())
    table = pd.DataFrame([*ring.counters(), *ring.stalemates(), *ring.cycles()], columns=_COLUMNS)
    return table.sort_values(["kind", "score"], ascending=[True, False], ignore_index=True)


class _Ring:
    def __init__(self, pricing: Pricing) -> None:
        self._pricing, self._game = pricing, pricing.game
        self._fighters = [r for r in pricing.fair if not pricing.game.rosters[r].support]
        pairs = list(itertools.combinations(self._fighters, 2))
        self._battles = int(np.clip(pricing.size / 8 / max(len(pairs), 1), 16, 200)) // 2 * 2
        self._look = self._play(pairs, 1, self._battles, "a first look")
        self._score = {(r.a, r.b): r.score for r in self._look}
        self._score |= {(r.b, r.a): 1 - r.score for r in self._look}
        self._without = functools.cache(self._stripped)
        self._called = functools.partial(called, self._game)

    def counters(self) -> Iterator[Row]:
        suspects = [pair for pair, score in self._score.items() if score >= _SUSPECT]
        for r in self._play(suspects, 2, self._battles, "outnumbered"):
            if r.low > _COUNTERS:
                yield (
                    "hard counter",
                    r.a,
                    r.b,
                    "",
                    r.score,
                    r.low,
                    r.high,
                    r.battles,
                    self._cause(r),
                )

    def stalemates(self) -> Iterator[Row]:
        suspects = [(r.a, r.b) for r in self._look if r.draws > 0.4]
        for r in self._play(suspects, 1, 2 * self._battles, "stalemates"):
            low, high = map(float, wilson(r.draws * r.battles, r.battles))
            if low > 0.5:
                edges = {x: self._game.edges(x, y) for x, y in ((r.a, r.b), (r.b, r.a))}
                causes = [
                    f"{self._called(roster)}: {each[0]}" for roster, each in edges.items() if each
                ]
                cause = "; ".join(causes) or _("neither finishes the other by the turn limit")
                yield "stalemate", r.a, r.b, "", r.draws, low, high, r.battles, cause

    def cycles(self) -> Iterator[Row]:
        for cycle in self._starkest_cycles():
            links = self._play(_links(cycle), 1, 4 * self._battles, "cycles")
            r = min(links, key=lambda link: link.score)
            if r.low > _BEATS:
                cause = ". ".join(
                    _(
                        "{winner} over {loser}: {cause}",
                        winner=self._called(link.a),
                        loser=self._called(link.b),
                        cause=self._cause(link),
                    )
                    for link in links
                )
                yield "cycle", *cycle, r.score, r.low, r.high, r.battles, cause

    def _starkest_cycles(self) -> Iterator[tuple[str, ...]]:
        """A few, with no roster in two of them."""
        rosters, score = self._fighters, self._score
        beats = {a: {b for b in rosters if score.get((a, b), 0) > _BEATS} for a in rosters}
        found = [(a, b, c) for a in rosters for b in beats[a] for c in beats[b] if a in beats[c]]
        found.sort(key=lambda cycle: (-min(score[link] for link in _links(cycle)), cycle))
        used: set[str] = set()
        for cycle in found:
            if used.isdisjoint(cycle) and len(used) < 3 * _CYCLES:
                used.update(cycle)
                yield cycle

    def _cause(self, row: Any) -> str:
        """Any ability without which the win is lost, and what the profiles show."""
        causes, battles = self._game.edges(row.a, row.b)[:2], self._battles // 4 * 2
        tries = {
            ability: self._play([(row.a, row.b)], row.odds, battles, "causes", game)[0]
            for ability, game in self._without(row.a).items()
        }
        if (
            tries
            and (r := tries[name := min(tries, key=lambda a: tries[a].score)]).high < _COUNTERS
        ):
            words = mark_for_translation(
                "without {ability} it scores {score:.0%} ({low:.0%}–{high:.0%})"
            )
            causes.insert(0, _(words, ability=name, score=r.score, low=r.low, high=r.high))
        ours, theirs = (
            self._game.rosters[roster].models * copies
            for roster, copies in ((row.a, row.a_copies), (row.b, row.b_copies))
        )
        if ours >= 2 * theirs:
            causes.append(_("it has {ours} models against {theirs}", ours=ours, theirs=theirs))
        return "; ".join(causes[:2]) or _("no one cause was found")

    def _stripped(self, roster: str) -> dict[str, Game]:
        games = {}
        for ability, changes in self._game.removals(roster).items():
            try:
                games[ability] = self._game.variant(changes)
            except InputError:  # another ability needs this one
                continue
        return games

    def _play(
        self,
        pairs: Sequence[Pair],
        odds: float,
        battles: int,
        purpose: str,
        game: Game | None = None,
    ) -> list[Any]:
        """Copies of a against copies of b that cost `odds` times as much."""
        if not pairs:
            return []
        game, fair, run = game or self._game, self._pricing.fair, self._pricing.run
        table = pd.DataFrame(pairs, columns=["a", "b"]).assign(odds=odds, battles=battles)
        table[["a_copies", "b_copies"]] = [
            equal_points(game, a, b, {a: odds * fair[a], b: fair[b]}) for a, b in pairs
        ]
        run, prices = (
            replace(run, seed=seed_for(run.seed, purpose), precision=None),
            price_vector(game, fair),
        )
        tallies = pure_armies(game, table, battles, prices, run, "Looking for counters").tallies
        table["score"], table["draws"] = scores_of(tallies), tallies[:, Tally.DRAWS] / battles
        table["low"], table["high"] = wilson(table.score * battles, battles)
        # A pair is left out if the limit on models keeps its armies from those odds.
        spent = table.b.map(fair) * table.b_copies / (table.a.map(fair) * table.a_copies)
        return list(table[(spent / odds).between(0.9, 1.1)].itertuples())


def _links(cycle: tuple[str, ...]) -> list[Pair]:
    return list(zip(cycle, (*cycle[1:], cycle[0]), strict=True))
