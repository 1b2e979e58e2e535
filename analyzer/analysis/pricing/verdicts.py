"""From fair prices to a table of verdicts, with what a reader should know of each."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from analyzer.analysis.pricing.ceilings import Floor
from analyzer.analysis.pricing.compulsory import compulsory_notes
from analyzer.analysis.rosters import too_dear
from analyzer.analysis.settings import Run
from analyzer.games.game import Game, RosterInfo
from analyzer.language import _, mark_for_translation
from analyzer.skirmish.matchups import Numbers

BAND = 0.10  # a price within this of the printed one is fair
# The lowest price, as a share of the median. Without it, a useless roster's would fall for ever.
CHEAPEST = 0.002
TOO_SMALL = mark_for_translation("too small to tell")
SETS_SCALE = mark_for_translation(
    "it sets the scale, so its price is a choice and not a measurement"
)


def verdict(roster: RosterInfo, low: float, high: float, band: float = BAND) -> str:
    """The verdict on a printed price, given the interval of the fair one.

    A roster that is beyond measuring has its floor for `low`, and NaN for `high`.
    """
    if math.isnan(high) and not math.isnan(low):
        return "beyond"
    if roster.points is None:
        return "unpriced"
    if roster.unplayed:  # its printed price pays for more than was measured
        return "unclear"
    cheapest, dearest = roster.points * (1 - band), roster.points * (1 + band)
    if low > dearest:
        return "underpriced"
    if high < cheapest:
        return "overpriced"
    if cheapest <= low and high <= dearest:
        return "fair"
    return "unclear"


def verdict_for_check(roster: RosterInfo, low: float, high: float, band: float) -> str:
    """The verdict for `check`, in which unplayed rules do not excuse a price that is too low."""
    is_too_cheap = roster.points is not None and low > roster.points * (1 + band)
    if roster.unplayed and is_too_cheap and not math.isnan(high):
        return "underpriced"
    return verdict(roster, low, high, band)


def is_unfair(roster: RosterInfo, low: float, high: float, band: float) -> bool:
    """Whether the printed price is clearly wrong. A floor is enough to show that it is too low."""
    bounded = math.inf if math.isnan(high) else high
    return verdict_for_check(roster, low, bounded, band) in ("underpriced", "overpriced")


def price_table(
    game: Game,
    run: Run,
    fair: Mapping[str, float],
    resampled: Mapping[str, Numbers],
    beyond: Mapping[str, Floor],
    note: str,
    unused: Mapping[str, str],
) -> pd.DataFrame:
    """A row for each roster. `note` is said of every price; `unused` says what each never used."""
    rows = []
    usual = float(np.median(list(fair.values()) or [np.nan]))
    held = compulsory_notes(game)
    for roster in game.rosters.values():
        parts = roster.parts or {roster.id: 1}
        measured = {part: count for part, count in parts.items() if part in fair}
        floors = {part: beyond[part] for part in parts if part in beyond}
        price = low = high = np.nan
        is_every_part_priced = measured.keys() | floors.keys() == parts.keys()
        if is_every_part_priced:
            price = sum(count * fair[part] for part, count in measured.items())
            sums = sum(count * resampled[part] for part, count in measured.items())
            low, high = np.quantile(sums, (0.025, 0.975))
            low, high = min(low, price), max(high, price)
        if floors:
            low = np.nan_to_num(low) + sum(parts[part] * f.price for part, f in floors.items())
            price = high = np.nan
        if roster.rated:
            notes = [*_notes(game, roster, low, high, usual, held), unused.get(roster.id, "")]
            if floors:
                notes += [beyond_words(floor) for floor in floors.values()]
            else:
                notes.append(note)
        else:
            notes = list(roster.notes)
        judged = verdict(roster, low, high) if roster.rated else "not-rated"
        if judged == "fair" and roster.id in held and is_a_choice(low, high):
            judged = "unclear"
        rows.append(
            {
                "roster": roster.id,
                "points": roster.points or np.nan,
                "fair": price,
                "low": low,
                "high": high,
                "verdict": judged,
                "suggested": np.nan if floors else suggested(roster, price, low, high),
                "scenario": game.scenario,
                "tactics": run.tactics[0],
                "note": "; ".join(filter(None, notes)),
            }
        )
    return pd.DataFrame(rows)


def beyond_words(floor: Floor) -> str:
    return _("worth more than the battles can measure; likely cause: {cause}", cause=floor.cause)


def is_a_choice(low: float, high: float) -> bool:
    """Whether a price with this interval was held, and not measured."""
    return high - low <= 1e-6 * high


def _notes(
    game: Game, roster: RosterInfo, low: float, high: float, usual: float, held: Mapping[str, str]
) -> Iterator[str]:
    yield roster.warning
    if roster.unplayed and roster.points and not math.isnan(high):
        yield _("so its printed price is kept")  # this goes on from the warning
    yield too_dear(game, roster)
    if roster.parts:
        yield _("the sum of its parts")
    if roster.id in held:
        yield held[roster.id]
    elif is_a_choice(low, high):
        yield _(SETS_SCALE)
    if low <= 1.5 * CHEAPEST * usual and not math.isnan(high):
        yield _("it adds nothing to an army that could be measured")
        if roster.id == game.ruleset.anchor:
            yield _("with this anchor the other prices mean little; choose another")


def suggested(roster: RosterInfo, fair: float, low: float, high: float) -> float:
    """Keep a price that is not shown to be wrong; round the rest to something printable."""
    if roster.points is None:
        return np.nan if math.isnan(fair) else rounded(fair)
    if roster.unplayed or math.isnan(fair) or may_stand(roster.points, fair, low, high):
        return float(roster.points)
    return rounded(fair)


def may_stand(points: float, worth: float, low: float, high: float) -> bool:
    """Whether a printed price is inside the interval of the worth, or within `BAND` of it."""
    return low <= points <= high or abs(worth - points) <= BAND * abs(points)


def rounded(price: float) -> float:
    """A price that is fit to print, such as 2.5, 17, 135 or 1,250."""
    if price <= 0:
        return 0.0
    digits = math.floor(math.log10(price))
    if digits >= 2:
        step = 5 * 10 ** (digits - 2)
    elif price >= 3:
        step = 1
    else:
        step = 10.0 ** (digits - 1)
    return float(round(round(price / step) * step, 6))


def rounded_cost(worth: float, step: float = 1) -> float:
    """What to print for a thing that adds this much, which may be nothing or less."""
    size = rounded(abs(worth)) if abs(worth) >= 3 else round(round(abs(worth) / step) * step, 6)
    return float(np.sign(worth) * size) + 0  # adding 0 turns -0.0 into 0.0
