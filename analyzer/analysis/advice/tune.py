"""The smallest changes of stats that make a roster worth its printed price."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.beyond import Floor
from analyzer.analysis.intervals import Z
from analyzer.analysis.one_roster import NEAR, Entrant, Estimate, Field
from analyzer.analysis.prices import Pricing
from analyzer.analysis.verdicts import BAND, may_stand, verdict
from analyzer.errors import InputError
from analyzer.games.game import Dial, RosterInfo
from analyzer.language import _

_MOST_STEPS = 100
_AIM = 0.6 * BAND  # inside the band, so that a fresh sample is likely to agree
_COLUMNS = ["change", "fair", "low", "high", "roster", "points", "steps", "verdict", "note"]

Turns = tuple[tuple[Dial, int], ...]


@dataclass(frozen=True)
class _Reach:
    """What turning one more dial came to."""

    turns: Turns  # the fewest steps that are enough, or else the nearest there were
    short: Turns  # the most steps that fall short
    gap: float  # fair ÷ printed − 1, after `turns`


def check_tunable(info: RosterInfo) -> None:
    if info.parts or not info.rated:
        cause = f"tune its parts: {', '.join(info.parts)}" if info.parts else "it is not rated"
        raise InputError(f"{info.id} cannot be tuned; {cause}")
    if info.points is None:
        raise InputError(f"{info.id} has no price to aim at; give one: --set {info.id}.points=100")
    if info.unplayed:
        raise InputError(
            f"{info.id} cannot be tuned: its price also pays for {', '.join(info.unplayed)}, "
            "which is not modelled"
        )


def tune(pricing: Pricing, roster: str, battles: int) -> pd.DataFrame:
    """`battles` confirms one change. Each step of the search gets a quarter of that."""
    known = pricing.needed().table.set_index("roster").loc[roster]
    if may_stand(known.points, known.fair, known.low, known.high):
        note = _("no change is needed: it is within {band:.0%} already", band=BAND)
        if abs(known.fair / known.points - 1) > BAND:
            note = _("no change is advised: its price lies inside the interval")
        row = {**known, "roster": roster, "change": "", "steps": "", "note": note}
        return pd.DataFrame([row], columns=_COLUMNS)
    rows = list(_Tuner(pricing, roster, battles).answers())
    return pd.DataFrame(rows, columns=_COLUMNS)


class _Tuner:
    def __init__(self, pricing: Pricing, roster: str, battles: int) -> None:
        self._game, self._roster, self._battles = pricing.game, roster, battles
        self._field = Field(pricing, without=[roster])
        known = pricing.fair.get(roster, np.inf)
        self._side = 1 if known > (self._game.rosters[roster].points or 0) else -1
        self._entrant, self._gap = functools.cache(self._changed), functools.cache(self._measure)

    def answers(self) -> Iterator[dict[str, Any]]:
        dials = self._game.dials(self._roster)
        reaches = [reach for dial in dials for reach in self._reaches((), dial)]
        found = list(self._confirmed(reaches))
        if not found:
            # Two stats: one turned as far as falls short, and another to close the rest.
            starts = sorted((r.short for r in reaches if r.short), key=lambda t: abs(self._gap(t)))
            for start, dial in itertools.product(starts[:2], dials):
                more = list(self._reaches(start, dial)) if dial is not start[0][0] else []
                found, reaches = [*found, *self._confirmed(more)], reaches + more
                if len(found) >= 2:
                    break
        yield from found
        if not found:
            nearest = min(reaches, key=lambda reach: abs(reach.gap)).turns if reaches else ()
            row, note = self._confirm(nearest), _("no change of one or two stats is enough")
            enough = row["verdict"] == "fair"
            yield (
                row if enough else row | {"note": note + _("; this comes nearest") * bool(nearest)}
            )

    def _confirmed(self, reaches: Sequence[_Reach]) -> Iterator[dict[str, Any]]:
        for reach in (reach for reach in reaches if abs(reach.gap) < 2 * BAND):
            *fixed, (dial, steps) = reach.turns
            way, last = 1 if steps > 0 else -1, 0
            # The search was rough, so its neighbours get a hearing.
            for _attempt in range(3):
                turns = (*fixed, (dial, steps))
                if not steps or self._entrant(turns) is None:
                    break
                row = self._confirm(turns)
                gap = row["fair"] / row["points"] - 1
                if abs(gap) <= BAND:
                    yield row
                    break
                onward = way if np.nan_to_num(gap, nan=1) * self._side > 0 else -way
                if onward == -last:
                    break
                steps, last = steps + onward * max(1, abs(steps) // 8), onward

    def _reaches(self, fixed: Turns, dial: Dial) -> Iterator[_Reach]:
        yield from self._reach(fixed, dial, -self._side)
        probe = self._entrant((*fixed, (dial, self._side)))
        # Where a formula sets the price, a better stat can be the worse buy.
        if probe and _points(probe) != self._game.rosters[self._roster].points:
            yield from self._reach(fixed, dial, self._side)

    def _reach(self, fixed: Turns, dial: Dial, way: int) -> Iterator[_Reach]:
        def turned(steps: int) -> Turns:
            return (*fixed, (dial, way * steps)) if steps else fixed

        def enough(steps: int) -> bool:
            return self._gap(turned(steps)) * self._side <= _AIM

        short, far = 0, dial.stride
        while True:
            while far > short and self._entrant(turned(far)) is None:
                far -= 1
            if far == short or enough(far):
                break
            short, far = far, min(3 * far, _MOST_STEPS)
        while far - short > 1:
            middle = (short + far) // 2
            short, far = (short, middle) if enough(middle) else (middle, far)
        if far:
            # The step before may be the nearer, if this one jumps over the band.
            gaps = {steps: self._gap(turned(steps)) for steps in (far, short) if steps}
            best = far if abs(gaps[far]) <= BAND else min(gaps, key=lambda steps: abs(gaps[steps]))
            yield _Reach(turned(best), turned(short), gaps[best])

    def _changed(self, turns: Turns) -> Entrant | None:
        each = [dial.turned(steps) for dial, steps in turns]
        changes = [change for some in each for change in some]
        try:
            return Entrant(self._game.variant(changes), self._roster) if all(each) else None
        except InputError:
            return None

    def _measure(self, turns: Turns) -> float:
        """Armies are drawn at the printed price: far from it, only the sign of this holds."""
        entrant = self._entrant(turns)
        assert entrant is not None
        draft = self._field.draft(entrant, _points(entrant), self._battles // 4, "tuning")
        return self._field.measure(entrant, draft).value / _points(entrant) - 1

    def _confirm(self, turns: Turns) -> dict[str, Any]:
        entrant, field = self._entrant(turns), self._field
        assert entrant is not None
        points = _points(entrant)
        near = field.measure(entrant, field.draft(entrant, points, self._battles, "confirming"))
        found: Estimate | Floor = near
        if abs(np.log(near.value / points)) > NEAR:
            start = float(np.clip(near.value, points / 8, 8 * points))
            found = field.price(entrant, start, self._battles)
        if isinstance(found, Floor):
            fair, low, high = np.nan, found.price, np.nan
        else:
            fair, margin = found.value, Z * field.margin(found)
            low, high = max(fair - margin, 0), fair + margin
        return (
            {"change": " ".join(change for dial, n in turns for change in dial.turned(n))}
            | {"fair": fair, "low": low, "high": high, "roster": self._roster}
            | {"points": points, "steps": ", ".join(f"{dial.name} {n:+}" for dial, n in turns)}
            | {"verdict": verdict(entrant.game.rosters[self._roster], low, high), "note": ""}
        )


def _points(entrant: Entrant) -> float:
    return entrant.game.rosters[entrant.roster].points or 0
