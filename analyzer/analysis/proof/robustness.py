"""How far each verdict holds: on other tables, with other play, and under other readings."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.advice.whatif import price_moves
from analyzer.analysis.intervals import Z, bonferroni_z
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.pricing.verdicts import BAND, verdict
from analyzer.analysis.proof.factors import READING, condition_words, factor_words
from analyzer.analysis.proof.ranges import Condition, repriced, with_range
from analyzer.analysis.rosters import called
from analyzer.analysis.settings import for_sharing
from analyzer.errors import InputError
from analyzer.games.game import RosterInfo
from analyzer.language import _, figure
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.ruleset.model.editor.edits import reading_edit

_COLUMNS = ["roster", "factor", "condition", "fair", "low", "high", "verdict", "flips"]
_READINGS = ["reading", "answer", "points", "low", "high", "rosters", "question"]


@dataclass(frozen=True)
class Robustness:
    rosters: Result  # a range and a label for each
    conditions: Result  # each roster's price under each condition
    readings: Result  # the points that hang on each
    tested: list[str]
    untested: list[str]
    prices: pd.DataFrame  # with their ranges


def measure_robustness(pricing: Pricing, everything: bool = True) -> Robustness:
    """Over the conditions of a price's range. With `everything`, poor play and the readings too."""
    base, rows = pricing.needed().table.set_index("roster"), list[tuple[Any, ...]]()
    other_play = "charge" if pricing.run.tactics[0] in ("skilled", "careful") else "skilled"
    more = [Condition("tactics", other_play, tactics=other_play)] if everything else []
    again = repriced(pricing, more)
    for condition, other in again.found.items():
        labels, table = (condition.factor, condition.name), other.table.dropna(subset="low")
        rows += [(r.roster, *labels, r.fair, r.low, r.high) for r in table.itertuples()]
    tested, untested = [condition.factor for condition in again.found], list(again.untested)
    readings = []
    if everything:
        for reading, moved in _readings(pricing, pricing.size // 5, untested):
            readings.append(reading)
            rows += moved
    judged = [_judged(pricing.game.rosters[row[0]], base.loc[row[0]], *row) for row in rows]
    conditions = pd.DataFrame(judged, columns=_COLUMNS)
    tested = list(dict.fromkeys(tested))
    if readings:
        tested.append("readings")
    everywhere = _("holds everywhere") if everything else _("holds across its range")
    if not tested:
        everywhere = _("untested")
    priced = base.dropna(subset="low").itertuples()
    rosters = pd.DataFrame(_summary(row, conditions, everywhere) for row in priced)
    ranked = pd.DataFrame(readings, columns=_READINGS)
    ranked = ranked.sort_values("points", ascending=False, ignore_index=True)
    return Robustness(
        Result(kinds.ROBUSTNESS, rosters),
        Result(kinds.CONDITIONS, conditions),
        Result(kinds.READINGS, ranked),
        tested,
        for_sharing(pricing.game, untested),
        with_range(pricing.table, [p.table for c, p in again.found.items() if c not in more]),
    )


def _readings(
    pricing: Pricing, battles: int, untested: list[str]
) -> Iterator[tuple[tuple[Any, ...], list[tuple[Any, ...]]]]:
    """For each other answer: what hangs on it, and the prices under it."""
    ruleset, known = pricing.game.ruleset, pricing.table.set_index("roster")
    for name, question in ruleset.questions.items():
        for answer in (a for a in question.answers if a != ruleset.reading(name)):
            try:
                game = pricing.game.variant([reading_edit(name, answer)])
                moves = list(price_moves(pricing, game, battles))[-1].by_roster
            except InputError as error:
                untested.append(
                    f"{factor_words(READING + name)}={answer}: {str(error).splitlines()[0]}"
                )
                continue
            moves = {roster: move for roster, move in moves.items() if roster in pricing.fair}
            rows = [
                (roster, READING + name, answer, np.nan, move.floor.price, np.nan)
                for roster, move in moves.items()
                if move.floor
            ]
            moves = {roster: move for roster, move in moves.items() if not move.floor}
            z = bonferroni_z(len(moves))
            sure = {r: move for r, move in moves.items() if abs(move.value) > z * move.error}
            sizes = [abs(move.value) for move in sure.values()]
            least = sum(sizes) - z * sum(move.error for move in sure.values())
            most = sum(abs(move.value) + z * move.error for move in moves.values())
            for roster, move in moves.items():
                fair = max(known.fair[roster] + move.value, 0)
                margin = np.hypot(Z * move.error, (known.high - known.low)[roster] / 2)
                rows.append(
                    (
                        roster,
                        READING + name,
                        answer,
                        fair,
                        max(fair - margin, 0),
                        fair + margin,
                    )
                )
            moved = ", ".join(
                f"{called(game, roster)} {figure(move.value, '+.3g')}"
                for roster, move in sure.items()
            )
            yield (name, answer, float(sum(sizes)), least, most, moved, str(question.text)), rows


def _region(base: Any) -> tuple[float, float]:
    """The fair prices that tell the same story. With no printed price, those near the fair one."""
    worth = base.low if np.isnan(base.fair) else base.fair  # beyond measuring, it has a floor
    points = worth if np.isnan(base.points) else base.points
    edges = (-np.inf, points * (1 - BAND), points * (1 + BAND), np.inf)
    at = int(np.searchsorted(edges, worth))
    return edges[at - 1], edges[at]


def _judged(roster: RosterInfo, base: Any, *row: Any) -> tuple[Any, ...]:
    (low, high), (least, most) = row[-2:], _region(base)
    return (*row, verdict(roster, low, high), bool(high < least or low > most))


def _summary(base: Any, conditions: pd.DataFrame, everywhere: str) -> dict[str, object]:
    own = conditions[conditions.roster == base.Index]
    flips, doubts = own[own.flips], own[~own.fair.fillna(own.low).between(*_region(base))]
    if len(flips):
        label = _("depends on {factors}", factors=_named(flips))
    elif len(doubts):
        label = _("may depend on {factors}", factors=_named(doubts))
    else:
        label = _("too close to call") if base.verdict == "unclear" else everywhere
    return (
        {"roster": base.Index, "points": base.points, "fair": base.fair}
        | {"low": min([base.low, *own.low]), "high": np.max([base.high, *own.high])}
        | {"verdict": base.verdict, "label": label}
    )


def _named(rows: pd.DataFrame) -> str:
    factors = rows.groupby("factor", sort=False).condition
    return "; ".join(
        f"{factor_words(factor)} ({', '.join(condition_words(factor, name) for name in names)})"
        for factor, names in factors
    )
