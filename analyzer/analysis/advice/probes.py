"""The worth of things that have no roster of their own: a weapon, a special rule, a profile."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from analyzer.analysis.intervals import Z
from analyzer.analysis.pricing.comparison import PLANNED, Comparison, Difference, Series
from analyzer.analysis.pricing.one_roster import Entrant, Field
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.pricing.verdicts import TOO_SMALL, beyond_words, may_stand, rounded_cost
from analyzer.analysis.settings import for_sharing
from analyzer.errors import InputError, unknown
from analyzer.games.game import Probes
from analyzer.games.probes import Probe
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.ruleset.model.tree import slug
from analyzer.skirmish.ledger import LOST_FOR_GOOD, Entry

SUPPLEMENT_PRECISION = 0.2
_LAST_STEP = PLANNED + 8  # about 25 times the battles that were planned
_MOST_FOCUS = 4  # times the usual battles, for one of a few things that are asked for by name
_UNKNOWN_SLOPE = 0.5  # the error, as a share, of the usual game's slope in another game


def chosen(probes: Probes, names: Sequence[str]) -> list[Probe]:
    """The probes of the things that are named by id, or by name in either language."""
    check_names(probes.probes, names)
    return [p for p in probes.probes if not names or any(is_named(p, name) for name in names)]


def check_names(probes: Sequence[Probe], names: Sequence[str]) -> None:
    """Raise an `InputError` unless each name is that of a probe."""
    if names and not probes:
        raise InputError("--only names extras, and there are none here; try 'worth' on a roster")
    for name in names:
        if not any(is_named(probe, name) for probe in probes):
            raise InputError(unknown("extra", name, dict.fromkeys(p.thing or p.id for p in probes)))


def is_named(probe: Probe, name: str) -> bool:
    spellings = [probe.id, probe.thing]
    if probe.name:
        spellings += [probe.name.en, probe.name.ru]
    return slug(name) in {slug(spelling) for spelling in spellings if spelling}


def probe_worth(
    pricing: Pricing, probes: Probes, wanted: Sequence[Probe], is_thorough: bool
) -> Result:
    """The worth of each wanted probe.

    With `is_thorough`, the supplement's things are measured to a precision even if none is asked.
    """
    if pricing.game.offers:  # those were measured with the rosters
        table = pricing.upgrades_table.set_index("id").loc[[probe.id for probe in wanted]]
        return Result(kinds.EXTRAS, table.reset_index())
    focus = 1
    if not pricing.run.precision:
        focus = min(len(probes.probes) // len(wanted), _MOST_FOCUS)
    measurer = ProbeMeasurer(pricing, probes, focus)
    rows = []
    for probe in wanted:
        is_new = probe.thing in probes.supplement
        precision = pricing.run.precision
        if precision:
            step = 1
        else:
            step = PLANNED if is_new or focus > 1 or not probes.supplement else PLANNED - 1
            precision = SUPPLEMENT_PRECISION if is_new and is_thorough else None
        try:
            difference = measurer.weigh(probe, step, precision)
        except InputError as error:
            if not probe.setting:
                raise
            cause = for_sharing(pricing.game, str(error).splitlines()[0])  # such as a small map
            row = _row(probe, Difference(np.nan, np.nan, np.nan), False)
            rows.append(row | {"note": _("Not tested: {what}", what=cause)})
            continue
        is_loose = precision is not None and not measurer.is_precise(probe, difference, precision)
        rows.append(_row(probe, difference, is_loose))
    return Result(kinds.EXTRAS, pd.DataFrame(rows).astype({"points": float}))


class ProbeMeasurer:
    """Measures probes. Probes that differ from the same plain profile share its battles."""

    def __init__(self, pricing: Pricing, probes: Probes, focus: int = 1) -> None:
        self._pricing = pricing
        self._probes = probes
        self._planned = 2 * focus * pricing.size // max(len(pricing.fair), 10)
        self._usual, self._other = Field(pricing), Field(pricing)
        self._other.slope_error = _UNKNOWN_SLOPE
        self._games = {"": probes.game}
        self._bases: dict[tuple[str, str], Series] = {}

    def weigh(self, probe: Probe, step: int, precision: float | None) -> Difference:
        """A probe's worth at this step, or at the first later step that is precise enough."""
        if probe.id in self._pricing.game.offers:
            row = self._pricing.upgrades_table.set_index("id").loc[probe.id]
            return Difference(row.worth, (row.high - row.low) / 2 / Z, 1.0)
        at: Callable[[int], Difference]
        if probe.base:
            at = partial(_campaign_difference, probe, self._comparison(probe))
        else:
            at = self._series(probe, probe.roster, self._planned // 2).price_at
        while True:
            difference = at(step)
            if not precision or step == _LAST_STEP or self.is_precise(probe, difference, precision):
                return difference
            step += 1

    def is_precise(self, probe: Probe, difference: Difference, precision: float) -> bool:
        small = self._probes.small
        least = self._usual.usual / 10 if small is None else small * abs(probe.per)
        return bool(difference.floor) or Z * difference.error <= precision * max(
            abs(difference.value), least
        )

    def _comparison(self, probe: Probe) -> Comparison:
        key = probe.setting, str(probe.base)
        if key not in self._bases:
            self._bases[key] = self._series(probe, key[1], self._planned)
        base = self._bases[key]
        return Comparison(base, Entrant(base.entrant.game, probe.roster, probe.stand_ins))

    def _series(self, probe: Probe, roster: str, planned: int) -> Series:
        if probe.setting not in self._games:
            self._games[probe.setting] = self._probes.settings[probe.setting]()
        game = self._games[probe.setting]
        field = self._other if probe.setting else self._usual
        start = field.prices.get(roster) or game.rosters[roster].points or field.usual
        if roster in field.prices and not probe.setting:  # it cannot be measured against itself
            field = Field(self._pricing, without=[roster])
        return Series.searched(field, Entrant(game, roster), start, planned)


def _campaign_difference(probe: Probe, comparison: Comparison, step: int) -> Difference:
    """What a probe adds to the price of its base.

    Over a campaign, a model that has to be bought again less often may cost more each time.
    """
    difference = comparison.at(step)
    if probe.campaign == 1 or difference.floor:
        return difference
    plain = comparison.base.price_at(step)
    base_bought, base_error = _times_bought(comparison.base, step, probe.campaign)
    changed_bought, changed_error = _times_bought(comparison.changed, step, probe.campaign)
    ratio = base_bought / changed_bought
    price = plain.value + difference.value
    ratio_error = ratio * np.hypot(base_error / base_bought, changed_error / changed_bought)
    errors = (ratio * difference.error, (ratio - 1) * plain.error, price * ratio_error)
    return replace(
        difference, value=price * ratio - plain.value, error=float(np.linalg.norm(errors))
    )


def _times_bought(series: Series, step: int, battles: int) -> tuple[float, float]:
    """How often a model is bought in a campaign of so many battles, and the error of that.

    The error is on the wide side, since it takes an army's copies to share one fate.
    """
    lost = series.counted(step, LOST_FOR_GOOD) / series.counted(step, Entry.FIELDED.key)
    error = np.sqrt(lost * (1 - lost) / series.battles(step))
    return 1 + (battles - 1) * lost, (battles - 1) * float(error)


def _row(probe: Probe, difference: Difference, is_loose: bool) -> dict[str, object]:
    worth = difference.value / probe.per
    margin = Z * difference.error / abs(probe.per)
    notes = []
    if difference.floor:
        notes.append(beyond_words(difference.floor))
    elif not margin:
        notes.append(_("it has no effect here"))
    elif abs(worth) <= margin:
        notes.append(_(TOO_SMALL))
    elif probe.optional and worth < 0:
        notes.append(_("it does harm as the computer plays it"))
    if is_loose:
        notes.append(_("the battles ran out before it was as precise as was asked"))
    if probe.caveat:
        notes.append(probe.caveat)
    return {
        "id": probe.id,
        "what": probe.label,
        "points": probe.points,
        "worth": worth,
        "low": worth - margin,
        "high": worth + margin,
        "suggested": _suggested(probe, worth, margin),
        "note": "; ".join(notes),
    }


def _suggested(probe: Probe, worth: float, margin: float) -> float:
    """The cost to print: the present one if it may stand, and otherwise the worth, rounded."""
    if np.isnan(worth):
        return np.nan
    cost = probe.points or 0
    if may_stand(cost, worth, worth - margin, worth + margin):
        return cost
    if probe.optional and worth < 0:
        return 0.0
    return rounded_cost(worth)
