"""How far each verdict holds: on other tables, with other play, and under other readings.

A factor is something that is varied, such as the terrain, and a condition is one value of it.
A reading is one answer to a question that the rules leave open.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analyzer.analysis.advice.whatif import price_moves
from analyzer.analysis.intervals import Z, bonferroni_z
from analyzer.analysis.pricing.comparison import Difference
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.pricing.verdicts import BAND, verdict
from analyzer.analysis.proof.factors import READING, condition_words, factor_words
from analyzer.analysis.proof.ranges import Condition, repriced, with_range
from analyzer.analysis.rosters import roster_in_note
from analyzer.analysis.settings import LEARNED, for_sharing
from analyzer.errors import InputError
from analyzer.games.game import Game, RosterInfo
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
    readings: Result  # how many points of fair price each other reading moves
    tested: list[str]
    untested: list[str]
    prices: pd.DataFrame  # with their ranges


class _Price(NamedTuple):
    """One roster's fair price under one condition."""

    roster: str
    factor: str
    condition: str
    fair: float
    low: float
    high: float


class _Reading(NamedTuple):
    """Another answer to one of the ruleset's questions."""

    name: str
    answer: str
    game: Game  # under that answer
    moves: dict[str, Difference]  # what it adds to each fair price


def measure_robustness(pricing: Pricing, everything: bool = True) -> Robustness:
    """Test each verdict under the conditions that make up a price's range.

    With `everything`, it is also tested with very different tactics, and under each other reading.
    """
    base = pricing.require_prices().table.set_index("roster")
    outside_range = []  # conditions that test the verdicts, but do not widen the prices' ranges
    if everything:
        has_skilled = pricing.run.tactics[0] in ("skilled", "careful", LEARNED)  # or its range has
        other_play = "charge" if has_skilled else "skilled"
        outside_range.append(Condition("tactics", other_play, tactics=other_play))
    repricings = repriced(pricing, outside_range)
    prices = []
    for condition, other in repricings.found.items():
        for row in other.table.dropna(subset="low").itertuples():
            prices.append(
                _Price(row.roster, condition.factor, condition.name, row.fair, row.low, row.high)
            )
    tested = list(dict.fromkeys(condition.factor for condition in repricings.found))
    untested = list(repricings.untested)
    readings = []
    if everything:
        for reading in _other_readings(pricing, pricing.size // 5, untested):
            readings.append(_reading_row(reading))
            prices += _prices_under_reading(base, reading)
    if readings:
        tested.append("readings")
    judged = [_judged(pricing.game.rosters[p.roster], base.loc[p.roster], p) for p in prices]
    conditions = pd.DataFrame(judged, columns=_COLUMNS)
    if not tested:
        everywhere = _("untested")
    elif everything:
        everywhere = _("holds everywhere")
    else:
        everywhere = _("holds across its range")
    priced = base.dropna(subset="low").itertuples()
    rosters = pd.DataFrame(_summary(row, conditions, everywhere) for row in priced)
    ranked = pd.DataFrame(readings, columns=_READINGS)
    ranked = ranked.sort_values("points", ascending=False, ignore_index=True)
    tables_in_range = [
        other.table
        for condition, other in repricings.found.items()
        if condition not in outside_range
    ]
    return Robustness(
        Result(kinds.ROBUSTNESS, rosters),
        Result(kinds.CONDITIONS, conditions),
        Result(kinds.READINGS, ranked),
        tested,
        for_sharing(pricing.game, untested),
        with_range(pricing.table, tables_in_range),
    )


def _other_readings(pricing: Pricing, battles: int, untested: list[str]) -> Iterator[_Reading]:
    """Each other answer to each question, with how it moves the fair prices.

    An answer that cannot be played is added to `untested`, with the cause.
    """
    ruleset = pricing.game.ruleset
    for name, question in ruleset.questions.items():
        for answer in question.answers:
            if answer == ruleset.reading(name):
                continue
            try:
                game = pricing.game.variant([reading_edit(name, answer)])
                # The estimates come ever tighter, so the last one is the best.
                moves = list(price_moves(pricing, game, battles))[-1].by_roster
            except InputError as error:
                cause = str(error).splitlines()[0]
                untested.append(f"{factor_words(READING + name)}={answer}: {cause}")
                continue
            moves = {roster: move for roster, move in moves.items() if roster in pricing.fair}
            yield _Reading(name, answer, game, moves)


def _reading_row(reading: _Reading) -> tuple[Any, ...]:
    """A row of `_READINGS`: the total of an answer's clear moves, and the rosters that it moves."""
    name, answer, game, moves = reading
    # A move has a `floor`, and no value, if the new price is too high to measure.
    measured = {roster: move for roster, move in moves.items() if not move.floor}
    z = bonferroni_z(len(measured))
    sure = {roster: move for roster, move in measured.items() if abs(move.value) > z * move.error}
    points = sum(abs(move.value) for move in sure.values())
    # The lower bound counts only the clear moves, and the upper bound counts every measured one.
    least = points - z * sum(move.error for move in sure.values())
    most = sum(abs(move.value) + z * move.error for move in measured.values())
    moved = ", ".join(
        f"{roster_in_note(game, roster)} {figure(move.value, '+.3g')}"
        for roster, move in sure.items()
    )
    return name, answer, float(points), least, most, moved, str(game.ruleset.questions[name].text)


def _prices_under_reading(known: pd.DataFrame, reading: _Reading) -> Iterator[_Price]:
    """The known prices after its moves. Rosters that are then beyond measuring come first."""
    name, answer, _game, moves = reading
    factor = READING + name
    for roster, move in moves.items():
        if move.floor:
            yield _Price(roster, factor, answer, np.nan, move.floor.price, np.nan)
    for roster, move in moves.items():
        if not move.floor:
            fair = max(known.fair[roster] + move.value, 0)
            # The margin of the move and that of the known price are combined as independent errors.
            margin = np.hypot(Z * move.error, (known.high - known.low)[roster] / 2)
            yield _Price(roster, factor, answer, fair, max(fair - margin, 0), fair + margin)


def _region(base: Any) -> tuple[float, float]:
    """The span of fair prices that would give the same verdict as this row's.

    `base` is the roster's row of the price list, before any condition is changed.
    A roster with no printed price is judged against its fair one.
    """
    worth = base.low if np.isnan(base.fair) else base.fair  # beyond measuring, it has a floor
    points = worth if np.isnan(base.points) else base.points
    edges = (-np.inf, points * (1 - BAND), points * (1 + BAND), np.inf)
    at = int(np.searchsorted(edges, worth))
    return edges[at - 1], edges[at]


def _judged(roster: RosterInfo, base: Any, price: _Price) -> tuple[Any, ...]:
    """A row of `_COLUMNS`: the price, its verdict, and whether it clearly leaves its region."""
    least, most = _region(base)
    flips = bool(price.high < least or price.low > most)
    return (*price, verdict(roster, price.low, price.high), flips)


def _summary(base: Any, conditions: pd.DataFrame, everywhere: str) -> dict[str, object]:
    """One roster's row. `everywhere` is the label of a verdict that no condition puts in doubt."""
    of_roster = conditions[conditions.roster == base.Index]
    # A flip has its whole interval outside the region. A doubt has at least its estimate outside.
    flips = of_roster[of_roster.flips]
    doubts = of_roster[~of_roster.fair.fillna(of_roster.low).between(*_region(base))]
    if len(flips):
        label = _("depends on {factors}", factors=_named(flips))
    elif len(doubts):
        label = _("may depend on {factors}", factors=_named(doubts))
    elif base.verdict == "unclear":
        label = _("too close to call")
    else:
        label = everywhere
    return {
        "roster": base.Index,
        "points": base.points,
        "fair": base.fair,
        "low": min([base.low, *of_roster.low]),
        "high": np.max([base.high, *of_roster.high]),  # NaN if any price has no upper bound
        "verdict": base.verdict,
        "label": label,
    }


def _named(rows: pd.DataFrame) -> str:
    factors = rows.groupby("factor", sort=False).condition
    return "; ".join(
        f"{factor_words(factor)} ({', '.join(condition_words(factor, name) for name in names)})"
        for factor, names in factors
    )
