"""What a change adds to one roster's price, measured more and more tightly.

Battles come in batches. An estimate "at" a step uses that batch and those before it, so the first
is there after an eighth of the work, and the last may go past the plan to reach a precision.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from analyzer.analysis.battles.fighting import scores_of
from analyzer.analysis.pricing.ceilings import Floor
from analyzer.analysis.pricing.fit import LEAST_SLOPE
from analyzer.analysis.pricing.one_roster import (
    FEWEST_BATTLES,
    NEAR,
    DrawnBattles,
    Entrant,
    Estimate,
    Field,
    implied_price,
)
from analyzer.skirmish.ledger import Ledger
from analyzer.skirmish.matchups import Numbers

PLANNED = 3  # the step at which all the battles that were planned have been fought


def battles_by(step: int, planned: int) -> int:
    """The battles fought by the end of a step. They double up to the plan, then grow by half."""
    if step < 0:
        return 0
    growth = 2.0 if step <= PLANNED else 1.5
    return round(max(planned, 2 * FEWEST_BATTLES) * growth ** (step - PLANNED))


@dataclass(frozen=True)
class Difference:
    """What a change adds to a fair price."""

    value: float
    error: float
    saving: float  # 3 means that pairing took a third of the battles; 1, that it was not paired
    floor: Floor | None = None  # of the new price, if it is beyond measuring; the rest are then NaN

    @classmethod
    def beyond(cls, floor: Floor) -> "Difference":
        return cls(np.nan, np.nan, np.nan, floor)


NO_DIFFERENCE = Difference(0.0, 0.0, np.nan)


class Series:
    """One entrant's battles. `drafts` gives the armies and dice of each batch."""

    def __init__(
        self, field: Field, entrant: Entrant, planned: int, drafts: Callable[[int], DrawnBattles]
    ) -> None:
        self.field = field
        self.entrant = entrant
        self.planned = planned
        self.drafts = drafts
        self._scores: list[Numbers] = []
        self._ledgers: list[Ledger] = []

    @classmethod
    def drawn(cls, field: Field, entrant: Entrant, price: float, planned: int) -> "Series":
        """A series whose armies are drawn with the entrant at this price."""

        @functools.cache
        def draft(step: int) -> DrawnBattles:
            battles = battles_by(step, planned) - battles_by(step - 1, planned)
            return field.draft(entrant, price, battles, "series", price, step)

        return cls(field, entrant, planned, draft)

    @classmethod
    def searched(cls, field: Field, entrant: Entrant, start: float, planned: int) -> "Series":
        """A series for an entrant whose price must first be searched for, from `start`."""
        return cls.drawn(field, entrant, field.search(entrant, start, planned), planned)

    def _fought(self, step: int) -> tuple[Numbers, Numbers, Numbers, Numbers]:
        """What `Field.costs` gives for the battles up to this step, and then their scores."""
        while len(self._scores) <= step:
            results = self.field.play(self.entrant, self.drafts(len(self._scores)))
            self._scores.append(scores_of(results.tallies))
            self._ledgers.append(results.ledger)
        draft = DrawnBattles.joined([self.drafts(n) for n in range(step + 1)])
        return *self.field.costs(draft), np.concatenate(self._scores[: step + 1])

    def estimate(self, step: int, slope: float) -> Estimate:
        return implied_price(*self._fought(step), slope, self.field.least)

    def slope(self, step: int) -> tuple[float, float]:
        """The slope by the pricing and these battles together, and its error as a share of it."""
        copies, rest, rival, scores = self._fought(step)
        known = self.field.slope
        slope = known
        # Newton's method on the likelihood, with the pricing's slope as a normal prior.
        weight = (known * self.field.slope_error + 1e-9) ** -2
        for _ in range(4):
            price = implied_price(copies, rest, rival, scores, slope, self.field.least).value
            lead = np.log((rest + copies * price) / rival)
            chance = expit(slope * lead)
            information = weight + chance * (1 - chance) @ lead**2
            pull = (scores - chance) @ lead - weight * (slope - known)
            slope = max(slope + pull / information, LEAST_SLOPE)
        return slope, information**-0.5 / slope

    def price_at(self, step: int) -> Difference:
        """The entrant's whole price at this step, as a difference from nothing."""
        estimate = self.estimate(step, self.slope(step)[0])
        if floor := self.field.floor(self.entrant, estimate):
            return Difference.beyond(floor)
        return Difference(estimate.value, self.field.margin(estimate), 1.0)

    def battles(self, step: int) -> int:
        return battles_by(step, self.planned)

    def counted(self, step: int, what: str) -> int:
        """The entrant's own total of something in the ledger, once that step has been fought."""
        places = set(self.entrant.places.tolist())
        ledgers = self._ledgers[: step + 1]
        return sum(ledger[0, place, what] for ledger in ledgers for place in places)


class Comparison:
    """An entrant's price less its base's, from the same armies and dice while it is near."""

    def __init__(self, base: Series, entrant: Entrant) -> None:
        self.base = base
        self._field = base.field
        self.changed = Series(base.field, entrant, base.planned, base.drafts)

    @property
    def _is_paired(self) -> bool:
        return self.changed.drafts is self.base.drafts

    def at(self, step: int) -> Difference:
        """The difference in price, from the battles up to this step."""
        entrant = self.changed.entrant
        if entrant.fights_as() == self.base.entrant.fights_as():
            return NO_DIFFERENCE
        if self._is_paired:
            start = self._start_apart(step)
            if start:
                self.changed = Series.searched(self._field, entrant, start, self.base.planned)
        slope, slope_error = self.base.slope(step)
        before, after = self.base.estimate(step, slope), self.changed.estimate(step, slope)
        if floor := self._field.floor(entrant, after):
            return Difference.beyond(floor)
        error = float(np.hypot(before.error, after.error))
        saving = 1.0
        if self._is_paired:
            # A few made-up battles that went the other way, in case none happened to.
            apart = np.linalg.norm(after.influences - before.influences)
            paired = float(np.hypot(apart, 1.5 * before.one_battle))
            saving = (error / paired) ** 2
            error = paired
        move = after.value - before.value
        unit_error = np.hypot(slope_error, self._field.level_error)
        return Difference(move, float(np.hypot(error, move * unit_error)), saving)

    def _start_apart(self, step: int) -> float | None:
        """A guess at the entrant's price if it needs armies of its own, or else None."""
        field = self._field
        entrant = self.changed.entrant
        price = self.base.drafts(0).price
        if entrant.drawn_as != self.base.entrant.drawn_as:
            return price
        if not field.can_play(entrant, self.base.drafts(0)):
            return price
        old, new = (series.estimate(0, field.slope) for series in (self.base, self.changed))
        move = abs(new.value - old.value) - np.linalg.norm(new.influences - old.influences)
        if move > NEAR * max(price, field.usual / 10):
            return float(np.clip(new.value, price / 4, price * 4))
        if all(field.can_play(entrant, self.base.drafts(n)) for n in range(1, step + 1)):
            return None
        return price
