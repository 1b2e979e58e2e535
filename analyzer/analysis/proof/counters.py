"""Pairs that no price can even out: hard counters, stalemates and cycles."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analyzer.analysis.battles.fighting import scores_of
from analyzer.analysis.battles.winrates import equal_points, pure_armies
from analyzer.analysis.intervals import wilson
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.rosters import compared, price_vector
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _, ngettext
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.run.seeds import seed_for
from analyzer.skirmish.tally import Tally

_SUSPECT_SCORE = 0.9  # at equal points, this earns a trial against twice the points
_COUNTER_SCORE = 0.75  # against twice the points
_WINNING_SCORE = 0.6  # for a link of a cycle
_SUSPECT_DRAWS = 0.4
_MOST_CYCLES = 5
_MOST_CAUSES = 2
_COLUMNS = ["kind", "a", "b", "c", "score", "low", "high", "battles", "cause"]

Pair = tuple[str, str]
Row = dict[str, Any]


class _Meeting(NamedTuple):
    """Copies of the roster `a` against copies of `b`, as `a` sees it."""

    a: str
    b: str
    odds: float  # how many times as much the army of `b` costs
    battles: int
    a_copies: int
    b_copies: int
    score: float
    draws: float
    low: float
    high: float


def find_counters(pricing: Pricing, only: Sequence[str] = ()) -> Result:
    """A first look at every pair at equal fair points, and then fresh battles for the suspects.

    With `only`, just the pairs that hold one of those rosters are looked at.
    """
    search = _Search(pricing.require_prices(), only)
    rows = [*search.hard_counters(), *search.stalemates(), *search.cycles()]
    table = pd.DataFrame(rows, columns=_COLUMNS)
    table = table.sort_values(["kind", "score"], ascending=[True, False], ignore_index=True)
    return Result(kinds.COUNTERS, table)


class _Search:
    def __init__(self, pricing: Pricing, only: Sequence[str]) -> None:
        self._pricing = pricing
        self._game = pricing.game
        shown = {*compared(self._game), *only}
        self._fighters = [
            r for r in pricing.fair if r in shown and not self._game.rosters[r].support
        ]
        pairs = list(itertools.combinations(self._fighters, 2))
        if only:
            pairs = [(a, b) for a, b in pairs if a in only or b in only]
        # An eighth of a pricing's battles, shared among the pairs, and even for the two seats.
        share = pricing.size / 8 / max(len(pairs), 1)
        self._battles = int(np.clip(share, 16, 200)) // 2 * 2
        self._first_look = self._play(pairs, 1, self._battles, "a first look")
        self._scores = {(meeting.a, meeting.b): meeting.score for meeting in self._first_look}
        self._scores |= {(meeting.b, meeting.a): 1 - meeting.score for meeting in self._first_look}
        self._games_without = functools.cache(self._games_without_each_ability)

    def hard_counters(self) -> Iterator[Row]:
        """A row for each roster that clearly beats twice its points of another."""
        suspects = [pair for pair, score in self._scores.items() if score >= _SUSPECT_SCORE]
        for meeting in self._play(suspects, 2, self._battles, "outnumbered"):
            if meeting.low > _COUNTER_SCORE:
                yield _row("hard counter", meeting, self._cause_of_win(meeting))

    def stalemates(self) -> Iterator[Row]:
        """A row for each pair that mostly draws. Its `score` is the share of draws."""
        suspects = [(r.a, r.b) for r in self._first_look if r.draws > _SUSPECT_DRAWS]
        for meeting in self._play(suspects, 1, 2 * self._battles, "stalemates"):
            low, high = map(float, wilson(meeting.draws * meeting.battles, meeting.battles))
            if low > 0.5:
                drawn = meeting._replace(score=meeting.draws, low=low, high=high)
                yield _row("stalemate", drawn, self._cause_of_stalemate(meeting))

    def cycles(self) -> Iterator[Row]:
        """A row for each ring of three rosters that beat each other, with its weakest score."""
        for a, b, c in self._starkest_cycles():
            links = self._play(_links((a, b, c)), 1, 4 * self._battles, "cycles")
            weakest = min(links, key=lambda link: link.score)
            if weakest.low > _WINNING_SCORE:
                cause = ". ".join(map(self._link_in_words, links))
                yield _row("cycle", weakest, cause) | {"a": a, "b": b, "c": c}

    def _starkest_cycles(self) -> Iterator[tuple[str, ...]]:
        """The few cycles whose weakest links are strongest, with no roster in two of them."""
        beats: dict[str, set[str]] = {roster: set() for roster in self._fighters}
        for (winner, loser), score in self._scores.items():
            if score > _WINNING_SCORE:
                beats[winner].add(loser)
        cycles = []
        for a in beats:
            for b in beats[a]:
                cycles += [(a, b, c) for c in beats[b] if a in beats[c]]
        cycles.sort(key=lambda cycle: (-min(self._scores[link] for link in _links(cycle)), cycle))
        used: set[str] = set()
        for cycle in cycles:
            if used.isdisjoint(cycle) and len(used) < 3 * _MOST_CYCLES:
                used.update(cycle)
                yield cycle

    def _link_in_words(self, link: _Meeting) -> str:
        return _(
            "{winner} over {loser}: {cause}",
            winner=self._game.rosters[link.a].name,
            loser=self._game.rosters[link.b].name,
            cause=self._cause_of_win(link),
        )

    def _cause_of_stalemate(self, meeting: _Meeting) -> str:
        causes = []
        for roster, other in ((meeting.a, meeting.b), (meeting.b, meeting.a)):
            if edges := self._game.tuning.advantages(roster, other):
                causes.append(f"{self._game.rosters[roster].name}: {edges[0]}")
        return "; ".join(causes) or _("neither finishes the other by the turn limit")

    def _cause_of_win(self, meeting: _Meeting) -> str:
        """Any ability without which the win is lost, and what the profiles show."""
        causes = [
            *self._deciding_ability(meeting),
            *self._game.tuning.advantages(meeting.a, meeting.b),
        ]
        ours = self._game.rosters[meeting.a].models * meeting.a_copies
        theirs = self._game.rosters[meeting.b].models * meeting.b_copies
        if ours >= 2 * theirs:
            causes.append(
                ngettext(
                    "it has {n} model against {theirs}",
                    "it has {n} models against {theirs}",
                    ours,
                    theirs=theirs,
                )
            )
        return "; ".join(causes[:_MOST_CAUSES]) or _("no one cause was found")

    def _deciding_ability(self, meeting: _Meeting) -> Iterator[str]:
        """The winner's ability without which it clearly does worse, in words, if there is one."""
        pair = (meeting.a, meeting.b)
        battles = self._battles // 4 * 2
        without = {
            ability: self._play([pair], meeting.odds, battles, "causes", game)[0]
            for ability, game in self._games_without(meeting.a).items()
        }
        if not without:
            return
        ability, worst = min(without.items(), key=lambda item: item[1].score)
        if worst.high < _COUNTER_SCORE:
            yield _(
                "without {ability} it scores {score:.0%} ({low:.0%}–{high:.0%})",
                ability=ability,
                score=worst.score,
                low=worst.low,
                high=worst.high,
            )

    def _games_without_each_ability(self, roster: str) -> dict[str, Game]:
        games = {}
        for ability, changes in self._game.tuning.removals(roster).items():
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
    ) -> list[_Meeting]:
        """Copies of a against copies of b that cost `odds` times as much.

        Each `purpose` has dice of its own. A pair is left out if the limit on models keeps its
        armies from those odds.
        """
        if not pairs:
            return []
        game = game or self._game
        fair = self._pricing.fair
        run = replace(self._pricing.run, precision=None)
        run = replace(run, seed=seed_for(run.seed, purpose))
        table = pd.DataFrame(pairs, columns=["a", "b"]).assign(odds=odds, battles=battles)
        table[["a_copies", "b_copies"]] = [
            equal_points(game, a, b, {a: odds * fair[a], b: fair[b]}) for a, b in pairs
        ]
        prices = price_vector(game, fair)
        tallies = pure_armies(game, table, battles, prices, run, "Looking for counters").tallies
        table["score"] = scores_of(tallies)
        table["draws"] = tallies[:, Tally.DRAWS] / battles
        table["low"], table["high"] = wilson(table.score * battles, battles)
        real_odds = table.b.map(fair) * table.b_copies / (table.a.map(fair) * table.a_copies)
        kept = table[(real_odds / odds).between(0.9, 1.1)]
        return [_Meeting(**row) for row in kept.to_dict("records")]


def _row(kind: str, meeting: _Meeting, cause: str) -> Row:
    return meeting._asdict() | {"kind": kind, "c": "", "cause": cause}


def _links(cycle: tuple[str, ...]) -> list[Pair]:
    return list(zip(cycle, (*cycle[1:], cycle[0]), strict=True))
