"""What a step of each stat is worth to a roster, and what each of its abilities is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from analyzer.analysis.intervals import Z
from analyzer.analysis.pricing.comparison import PLANNED, Comparison, Series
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
    game, rows = pricing.needed().game, list[dict[str, Any]]()
    trials = {roster: list(_trials(game, roster)) for roster in rosters}
    # All of them together get no more than three pricings' worth of battles.
    battles = 3 * pricing.size // max(sum(len(each) + 1 for each in trials.values()), 3 * 16)
    for roster, each in trials.items():
        if roster in pricing.beyond:
            rows.append({"roster": roster, "note": beyond_words(pricing.beyond[roster])})
            continue
        playable = {}
        for n, trial in enumerate(each):
            try:
                playable[n] = Entrant(game.variant(trial.changes), roster)
            except InputError:  # another ability needs this one, or a limit is passed
                continue
        field = Field(pricing, without=[roster])
        base = Series.drawn(field, Entrant(game, roster), pricing.fair[roster], battles)
        found = {n: Comparison(base, entrant).at(PLANNED) for n, entrant in playable.items()}
        for n, trial in enumerate(each):
            row = {"roster": roster, "kind": trial.kind, "what": trial.what}
            row |= {
                "change": " ".join(map(str, trial.changes)),
                "note": _("the rules refuse this change"),
            }
            if n not in found:
                rows.append(row)
                continue
            worth, margin = found[n].value / trial.steps + 0, Z * found[n].error / abs(trial.steps)
            note = (
                _("it has no effect here") if not margin else _(TOO_SMALL) * (abs(worth) <= margin)
            )
            if floor := found[n].floor:
                note = _("with this change it is {beyond}", beyond=beyond_words(floor))
            figures = {"worth": worth, "low": worth - margin, "high": worth + margin}
            rows.append({**row, **figures, "saving": found[n].saving, "note": note})
    return Result(kinds.WORTH, pd.DataFrame(rows, columns=_COLUMNS))
