"""The worth of things that have no roster of their own: a weapon, a special rule, a profile."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from analyzer.analysis.intervals import Z
from analyzer.analysis.one_roster import Entrant, Field
from analyzer.analysis.prices import Pricing
from analyzer.analysis.verdicts import TOO_SMALL, rounded
from analyzer.games.game import Game, Probe, Probes
from analyzer.language import _


def probe_worth(pricing: Pricing, probes: Probes) -> pd.DataFrame:
    field, groups = Field(pricing), dict[str | None, list[Probe]]()
    battles = pricing.size // max(len(pricing.fair), 10)
    for probe in probes.probes:
        groups.setdefault(probe.base, []).append(probe)
    rows = {}
    for base, group in groups.items():
        measured = _measured(field, probes.game, base, group, battles)
        for probe, (value, error) in zip(group, measured, strict=True):
            worth, margin = value / probe.per, Z * error / abs(probe.per)
            clear = abs(worth) > margin
            rows[probe.id] = (
                {"id": probe.id, "what": probe.label, "points": probe.points}
                | {"worth": worth, "low": worth - margin, "high": worth + margin}
                | {"suggested": np.sign(worth) * _whole(abs(worth)) if clear else 0.0}
                | {"note": "; ".join(filter(None, (_(TOO_SMALL) * (not clear), probe.caveat)))}
            )
    return pd.DataFrame([rows[probe.id] for probe in probes.probes]).astype({"points": float})


def _whole(worth: float) -> float:
    return rounded(worth) if worth >= 3 else float(round(worth))


def _measured(
    field: Field, game: Game, base: str | None, group: Sequence[Probe], battles: int
) -> Iterator[tuple[float, float]]:
    def start(roster: str) -> float:
        return game.rosters[roster].points or field.usual

    entrants = [Entrant(game, probe.roster) for probe in group]
    if base is None:
        for entrant in entrants:
            found = field.price(entrant, start(entrant.roster), battles // 2)
            yield found.value, field.margin(found)
        return
    plain = Entrant(game, base)
    price = field.search(plain, start(base), 8 * battles)
    yield from ((d.value, d.error) for d in field.differences(plain, price, entrants, 2 * battles))
