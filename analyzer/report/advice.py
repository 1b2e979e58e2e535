"""The audit, the limits of the verdicts and the advice, in plain words."""

import pandas as pd

from analyzer.analysis.advice.formula import Formula, Miss
from analyzer.analysis.further import Further
from analyzer.analysis.proof.factors import factor_words
from analyzer.games.game import Game
from analyzer.language import _, figure, listed, ngettext


def formula_words(game: Game, formula: Formula) -> list[str]:
    def miss(found: Miss) -> str:
        typical, low, high = (figure(s, ".0%") for s in (found.typical, found.low, found.high))
        return f"{typical} ({low}–{high})"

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
                formula=_(game.price_formula),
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


def flipped(further: Further) -> dict[str, str]:
    """The rosters whose verdict is clearly another somewhere, and where."""
    if further.robustness is None:
        return {}
    conditions, table = further.robustness.conditions, further.robustness.rosters
    table = table[table.roster.isin(conditions.roster[conditions.flips.astype(bool)])]
    return dict(zip(table.roster, table.label, strict=True))


def trust(further: Further) -> list[str]:
    """What the first screen adds to the answer, once it has been put to the test."""
    sentences = []
    if "audit" in further.tables:
        gaps = audit_gaps(further.tables["audit"])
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
    if further.robustness and (tested := further.robustness.tested):
        count, every = len(flipped(further)), len(further.robustness.rosters)
        what = listed([factor_words(factor) for factor in tested], _("or"))
        sentences.append(
            ngettext(
                "For {count} of the {n} rosters, marked ◆ below, the verdict clearly changes "
                "with {what}.",
                "For {count} of the {n} rosters, marked ◆ below, the verdict clearly changes "
                "with {what}.",
                every,
                count=count,
                what=what,
            )
            if count
            else _("No verdict clearly changes with {what}.", what=what)
        )
    return sentences
