"""The worth of things that have no roster of their own: a weapon, a special rule, a profile."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from analyzer.analysis.intervals import Z
from analyzer.analysis.one_roster import Difference, Entrant, Field
from analyzer.analysis.prices import Pricing
from analyzer.analysis.verdicts import TOO_SMALL, beyond_words, may_stand, rounded
from analyzer.games.game import Game, Probe, Probes
from analyzer.language import _


def probe_worth(pricing: Pricing, probes: Probes) -> pd.DataFrame:
    field, groups = Field(pricing), dict[str | None, list[Probe]]()
    battles = pricing.size // max(len(pricing.fair), 10)
    for probe in probes.probes:
        groups.setdefault(probe.base, []).append(probe)
    rows: dict[str, dict[str, object]] = {}
    for base, group in groups.items():
        measured = _measured(field, probes.game, base, group, battles)
        rows |= {probe.id: _row(probe, found) for probe, found in zip(group, measured, strict=True)}
    return pd.DataFrame([rows[probe.id] for probe in probes.probes]).astype({"points": float})


def _row(probe: Probe, found: Difference) -> dict[str, object]:
    worth, margin = found.value / probe.per, Z * found.error / abs(probe.per)
    if found.floor:
        note = beyond_words(found.floor)
    elif abs(worth) <= margin:
        note = _(TOO_SMALL)
    else:
        note = _("it does harm as the computer plays it") * (probe.optional and worth < 0)
    return (
        {"id": probe.id, "what": probe.label, "points": probe.points}
        | {"worth": worth, "low": worth - margin, "high": worth + margin}
        | {"suggested": np.nan if found.floor else _suggested(probe, worth, margin)}
        | {"note": "; ".join(filter(None, (note, probe.caveat)))}
    )


def _suggested(probe: Probe, worth: float, margin: float) -> float:
    cost = probe.points or 0
    if may_stand(cost, worth, worth - margin, worth + margin):
        return cost
    return 0.0 if probe.optional and worth < 0 else float(np.sign(worth) * _whole(abs(worth))) + 0


def _whole(worth: float) -> float:
    return rounded(worth) if worth >= 3 else float(round(worth))


def _measured(
    field: Field, game: Game, base: str | None, group: Sequence[Probe], battles: int
) -> Iterator[Difference]:
    def start(roster: str) -> float:
        return game.rosters[roster].points or field.usual

    entrants = [Entrant(game, probe.roster) for probe in group]
    if base is None:
        for entrant in entrants:
            yield field.from_nothing(entrant, start(entrant.roster), battles // 2)
        return
    plain = Entrant(game, base)
    price = field.search(plain, start(base), 8 * battles)
    yield from field.differences(plain, price, entrants, 2 * battles)
