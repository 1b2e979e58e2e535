"""The audit and the verdicts that do not hold up, in plain words."""

from typing import NamedTuple

import pandas as pd

from analyzer.analysis.extra_checks import ExtraChecks
from analyzer.analysis.proof.ranges import shaky
from analyzer.games.game import Game
from analyzer.language import _


class AuditGap(NamedTuple):
    """How far from an even score a price list leaves the rosters, in percentage points."""

    mean: float
    worst: float
    margin: float  # what luck alone would give


def audit_gaps(audit: pd.DataFrame) -> dict[str, AuditGap]:
    """The gap of each price list that was audited, by the list's name."""
    gaps = {}
    for name, rows in audit.groupby("prices", sort=False):
        from_even = (rows.score - 0.5).abs()
        margin = 100 * (rows.high - rows.low).median() / 2
        gaps[str(name)] = AuditGap(100 * from_even.mean(), 100 * from_even.max(), margin)
    return gaps


def unstable_verdicts(game: Game, checks: ExtraChecks) -> dict[str, str]:
    """What each verdict depends on, by roster, if it changed with the table, budget or play."""
    if checks.robustness is None:
        return {}
    labels = checks.robustness.rosters.table.set_index("roster").label
    return {roster: labels[roster] for roster in shaky(game, checks.robustness.prices)}


def trust_sentences(game: Game, checks: ExtraChecks) -> list[str]:
    """Sentences for the top of a report, on how well the fair prices stood up to the checks."""
    sentences = []
    if "audit" in checks.tables:
        sentences.append(_audit_sentence(audit_gaps(checks.tables["audit"])))
    if checks.robustness and checks.robustness.tested and unstable_verdicts(game, checks):
        sentences.append(_("A verdict that does not hold across its range is marked ◆ below."))
    return sentences


def _audit_sentence(gaps: dict[str, AuditGap]) -> str:
    if "printed" in gaps:
        return _(
            "On fresh armies at the fair prices, a roster is on average {gap:.1f} percentage "
            "points from an even score, against {printed_gap:.0f} at the printed ones.",
            gap=gaps["fair"].mean,
            printed_gap=gaps["printed"].mean,
        )
    return _(
        "On fresh armies at the fair prices, a roster is on average {gap:.1f} percentage "
        "points from an even score.",
        gap=gaps["fair"].mean,
    )
