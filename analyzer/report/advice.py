"""The audit, the limits of the verdicts and the advice, in plain words."""

import pandas as pd

from analyzer.analysis.advice.formula import Formula, Miss
from analyzer.analysis.further import Further
from analyzer.games.game import Game


def formula_words(game: Game, formula: Formula) -> list[str]:
    def miss(found: Miss) -> str:
        return f"{found.typical:.0%} ({found.low:.0%}–{found.high:.0%})"

    sentences = [
        f"Price = the sum, over a roster's models, of {formula}.",
        f"On a roster that it was not fitted to, it typically misses by {miss(formula.miss)}.",
    ]
    if formula.own_miss:
        sentences.append(
            f"The game's own formula, {game.price_formula}, misses by {miss(formula.own_miss)}, "
            "even when multiplied by the factor that suits it best."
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
    table = further.robustness.rosters
    return {r.roster: r.label for r in table.itertuples() if r.label.startswith("depends")}


def trust(further: Further) -> list[str]:
    """What the first screen adds to the answer, once it has been put to the test."""
    sentences = []
    if "audit" in further.tables:
        gaps = audit_gaps(further.tables["audit"])
        printed = (
            f", against {gaps['printed'][0]:.0f} at the printed ones" if "printed" in gaps else ""
        )
        sentences.append(
            f"On fresh armies at the fair prices, a roster is on average {gaps['fair'][0]:.1f} "
            f"points from an even score{printed}."
        )
    if further.robustness and (tested := further.robustness.tested):
        count, every = len(flipped(further)), len(further.robustness.rosters)
        what = tested[0] if len(tested) == 1 else f"{', '.join(tested[:-1])} or {tested[-1]}"
        sentences.append(
            f"{count} of the {every} verdicts, marked ◆ below, clearly change with {what}."
            if count
            else f"No verdict clearly changes with {what}."
        )
    return sentences
