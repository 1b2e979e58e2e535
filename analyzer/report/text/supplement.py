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
    rows = findings.checks.tables["extras"].itertuples()
    extras = zip(findings.probes.probes, rows, strict=True)
    measured = [(probe, row) for probe, row in extras if not math.isnan(row.worth)]
    lines = []
    for rule in findings.probes.supplement:
        of_rule = [(probe, row) for probe, row in measured if probe.thing == rule]
        if of_rule:
            lines.append(_line(of_rule))
    return lines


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
        return _("Worth taking only {where}.", where=_places(pays))
    if helps:
        return _("It helps, but by less than it costs.")
    if all(row.high < 0 for _probe, row in measured):
        return _("A drawback: take it only if it gives points back.")
    if all(row.high < (probe.points or 0) for probe, row in measured):
        return _("Not worth its cost.")
    harms = [probe for probe, row in measured if row.high < 0]
    if harms:
        return _("No clear gain was found, and it does harm {where}.", where=_places(harms))
    return _("No clear gain or loss was found, so it can be cheap or free.")


def _places(probes: Sequence[Probe]) -> str:
    """The games in which these were measured, as a list in words."""
    return listed([probe.where or _("in the usual game") for probe in probes], _("or"))
