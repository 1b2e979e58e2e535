"""The audit, the limits of the verdicts and the advice, in plain words."""

import pandas as pd

from analyzer.analysis.advice.formula import Formula, Miss
from analyzer.analysis.extra_checks import ExtraChecks
from analyzer.analysis.proof.ranges import shaky
from analyzer.games.game import Game
from analyzer.language import _, figure
from analyzer.results.figures import span


def formula_words(game: Game, formula: Formula) -> list[str]:
    def miss(found: Miss) -> str:
        typical, low, high = (figure(s, ".0%") for s in (found.typical, found.low, found.high))
        return f"{typical} ({span(low, high)})"

    sentences = [
        _("Price = the sum, over a roster's models, of {formula}.", formula=formula),
        _(
            "On a roster that it was not fitted to, it typically misses by {miss}.",
            miss=miss(formula.miss),
        ),
    ]
    if formula.own_miss:
        sentences.append(
            _(
                "The game's own formula, {formula}, misses by {miss}, even when multiplied "
                "by the factor that suits it best.",
                formula=_(game.tuning.price_formula),
                miss=miss(formula.own_miss),
            )
        )
    return sentences


def audit_gaps(audit: pd.DataFrame) -> dict[str, tuple[float, float, float]]:
    """For each price list, in points of score: the mean and worst gap from even, and the margin."""
    return {
        str(name): (
            100 * (rows.score - 0.5).abs().mean(),
            100 * (rows.score - 0.5).abs().max(),
            50 * (rows.high - rows.low).median(),
        )
        for name, rows in audit.groupby("prices", sort=False)
    }


def flipped(game: Game, checks: ExtraChecks) -> dict[str, str]:
    """The rosters whose verdict does not hold across their range, and what it depends on."""
    if checks.robustness is None:
        return {}
    labels = checks.robustness.rosters.table.set_index("roster").label
    return {roster: labels[roster] for roster in shaky(game, checks.robustness.prices)}


def trust(game: Game, checks: ExtraChecks) -> list[str]:
    """What the first screen adds to the answer, once it has been put to the test."""
    sentences = []
    if "audit" in checks.tables:
        gaps = audit_gaps(checks.tables["audit"])
        printed = (
            _(", against {gap:.0f} at the printed ones", gap=gaps["printed"][0])
            if "printed" in gaps
            else ""
        )
        sentences.append(
            _(
                "On fresh armies at the fair prices, a roster is on average {gap:.1f} percentage "
                "points from an even score{printed}.",
                gap=gaps["fair"][0],
                printed=printed,
            )
        )
    if checks.robustness and checks.robustness.tested and flipped(game, checks):
        sentences.append(_("A verdict that does not hold across its range is marked ◆ below."))
    return sentences
