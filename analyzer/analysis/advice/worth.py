"""What a step of each stat is worth to a roster, and what each of its abilities is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from analyzer.analysis.intervals import Z
from analyzer.analysis.pricing.comparison import PLANNED, Comparison, Difference, Series
from analyzer.analysis.pricing.one_roster import Entrant, Field
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.pricing.verdicts import TOO_SMALL, beyond_words
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.ruleset.model.editor.edits import Edit

_COLUMNS = ["roster", "kind", "what", "worth", "low", "high", "saving", "change", "note"]


@dataclass(frozen=True)
class _Trial:
    """One change to a roster whose worth is to be measured."""

    kind: str
    what: str
    changes: Sequence[Edit]
    steps: int  # of the thing that the changes add; -1 takes it away


def _trials(game: Game, roster: str) -> Iterator[_Trial]:
    for dial in game.tuning.dials(roster):
        if changes := dial.turned(dial.stride):
            yield _Trial("stat", dial.name, changes, dial.stride)
    for ability, changes in game.tuning.removals(roster).items():
        yield _Trial("ability", ability, changes, -1)


def worth_of(pricing: Pricing, rosters: Sequence[str]) -> Result:
    """For each of these rosters, the worth of a step of each stat and of each ability."""
    game = pricing.require_prices().game
    trials = {roster: list(_trials(game, roster)) for roster in rosters}
    # All of them together get no more than three pricings' worth of battles.
    series = sum(len(of_roster) + 1 for of_roster in trials.values())
    battles = 3 * pricing.size // max(series, 3 * 16)
    rows: list[dict[str, Any]] = []
    for roster, of_roster in trials.items():
        if roster in pricing.beyond:
            rows.append({"roster": roster, "note": beyond_words(pricing.beyond[roster])})
            continue
        differences = _measure(pricing, roster, of_roster, battles)
        rows += [_row(roster, trial, differences.get(n)) for n, trial in enumerate(of_roster)]
    return Result(kinds.WORTH, pd.DataFrame(rows, columns=_COLUMNS))


def _measure(
    pricing: Pricing, roster: str, trials: Sequence[_Trial], battles: int
) -> dict[int, Difference]:
    """What each trial adds to the roster's price, by its index. Refused trials are left out."""
    game = pricing.game
    playable = {}
    for n, trial in enumerate(trials):
        try:
            playable[n] = Entrant(game.variant(trial.changes), roster)
        except InputError:  # another ability needs this one, or a limit is passed
            continue
    field = Field(pricing, without=[roster])
    base = Series.drawn(field, Entrant(game, roster), pricing.fair[roster], battles)
    return {n: Comparison(base, entrant).at(PLANNED) for n, entrant in playable.items()}


def _row(roster: str, trial: _Trial, difference: Difference | None) -> dict[str, Any]:
    row: dict[str, Any] = {
        "roster": roster,
        "kind": trial.kind,
        "what": trial.what,
        "change": " ".join(map(str, trial.changes)),
    }
    if difference is None:
        return row | {"note": _("the rules refuse this change")}
    worth = difference.value / trial.steps + 0  # adding 0 turns -0.0 into 0.0
    margin = Z * difference.error / abs(trial.steps)
    note = ""
    if difference.floor:
        note = _("with this change it is {beyond}", beyond=beyond_words(difference.floor))
    elif not margin:
        note = _("it has no effect here")
    elif abs(worth) <= margin:
        note = _(TOO_SMALL)
    return row | {
        "worth": worth,
        "low": worth - margin,
        "high": worth + margin,
        "saving": difference.saving,
        "note": note,
    }
