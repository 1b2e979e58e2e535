"""One line for each rule that a game's own text adds: its cost, its worth, and when to take it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from analyzer.analysis.findings import Findings
from analyzer.games.probes import Probe
from analyzer.language import _, listed
from analyzer.results.figures import general, points, points_margin

Measured = Sequence[tuple[Probe, Any]]  # each with its row of the table of extras


@dataclass(frozen=True)
class SupplementLine:
    name: str
    cost: str
    worth: list[str]  # in each game in which it was measured
    advice: str
    caveat: str


def supplement_lines(findings: Findings) -> list[SupplementLine]:
    if not findings.probes:
        return []
    every = zip(findings.probes.probes, findings.checks.tables["extras"].itertuples(), strict=True)
    rows = [(probe, row) for probe, row in every if not math.isnan(row.worth)]
    groups = ([(p, row) for p, row in rows if p.thing == t] for t in findings.probes.supplement)
    return [_line(group) for group in groups if group]


def _line(measured: Measured) -> SupplementLine:
    first = measured[0][0]
    cost = first.printed if first.points is None else first.points
    return SupplementLine(
        name=str(first.name or first.label),
        cost="–" if cost is None else general(cost),
        worth=[
            f"{points(row.worth)} {points_margin(row.worth, row.high)} {probe.where}".strip()
            for probe, row in measured
        ],
        advice=_advice(measured),
        caveat=first.caveat,
    )


def _advice(measured: Measured) -> str:
    helps = [(probe, row) for probe, row in measured if row.low > 0]
    pays = [probe for probe, row in helps if row.high >= (probe.points or 0)]
    if len(pays) == len(measured):
        return _("Worth taking.")
    if pays:
        places = [probe.where or _("in the usual game") for probe in pays]
        where = listed(places, _("or"))
        return _("Worth taking only {where}.", where=where)
    if helps:
        return _("It helps, but by less than it costs.")
    if all(row.high < 0 for _probe, row in measured):
        return _("A drawback: take it only if it gives points back.")
    if all(row.high < (probe.points or 0) for probe, row in measured):
        return _("Not worth its cost.")
    if harms := [probe.where or _("in the usual game") for probe, row in measured if row.high < 0]:
        where = listed(harms, _("or"))
        return _("No clear gain was found, and it does harm {where}.", where=where)
    return _("No clear gain or loss was found, so it can be cheap or free.")
