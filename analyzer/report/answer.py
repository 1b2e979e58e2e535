"""The findings in plain words: what a designer reads first."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.findings import Findings
from analyzer.analysis.intervals import wilson
from analyzer.analysis.verdicts import suggested
from analyzer.analysis.winrates import UNEQUAL
from analyzer.report.gallery import names_of
from analyzer.report.tables import bound, percent, points

_NAMED = 3


def price_list(findings: Findings) -> pd.DataFrame:
    table = findings.pricing.table.copy()
    table.insert(6, "suggested", [suggested(row) for row in table.itertuples()])
    table.insert(7, "name", table.roster.map(names_of(findings.game)))
    return table


def headline(findings: Findings) -> list[str]:
    if findings.pricing.failure:
        return [f"No price could be measured: {findings.pricing.failure}."]
    table = price_list(findings).assign(ratio=lambda t: t.fair / t.points)
    table = table[table.roster.isin(findings.pricing.fair)]
    count = table.verdict.value_counts()
    under, over, fair, unclear, unpriced = (
        int(count.get(verdict, 0))
        for verdict in ("underpriced", "overpriced", "fair", "unclear", "unpriced")
    )
    priced, sentences = under + over + fair + unclear, []
    if priced:
        parts = (
            (under, "too low"), (over, "too high"), (fair, "fair"), (unclear, "too close to call")
        )  # fmt: skip
        listed = _listed([f"{n} {'is' if n == 1 else 'are'} {what}" for n, what in parts if n])
        sentences.append(f"Of {priced} printed price{'s' * (priced > 1)}, {listed}.")
    for verdict, ascending in (("underpriced", False), ("overpriced", True)):
        worst = table[table.verdict == verdict].sort_values("ratio", ascending=ascending)
        named = [
            f"{row.name} costs {row.points:g} and is worth {_worth(row)}"
            for row in worst.head(_NAMED).itertuples()
        ]
        if named:
            sentences.append(f"Most {verdict}: {'; '.join(named)}.")
    if unpriced:
        sentences.append(f"{unpriced} had no printed price; the list below suggests one for each.")
    if unpriced > 1 and not priced:
        least, most = table.loc[[table.fair.idxmin(), table.fair.idxmax()]].itertuples()
        sentences.append(
            f"They run from {least.name}, {_worth(least)}, to {most.name}, {_worth(most)}."
        )
    return sentences


def scope(findings: Findings) -> str:
    run = findings.run
    return (
        f"This is true of one setting only: the scenario {run['scenario']}, {run['tactics']} play "
        f"by the computer, and armies of about {run['budget']:,.10g} points. Other terrain, or a "
        "better player, may change a verdict. Intervals are 95%, and cover the luck of the dice "
        f"but not the assumptions. {findings.game.caveat}"
    ).strip()


def _worth(row: Any) -> str:
    return f"{points(row.fair)} ({points(row.low)}–{points(row.high)})"


def _listed(items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"


def first_turn(winrates: pd.DataFrame) -> str:
    """How much going first matters, and how battles end, over all the pairs."""
    once = winrates[winrates.a <= winrates.b]
    battles = once.battles.sum()

    def overall(shares: pd.Series) -> str:
        count = float(shares @ once.battles)
        low, high = wilson(count, battles)
        return f"{percent(count / battles, battles)} ({bound(float(low))}–{bound(float(high))})"

    return (
        f"the side that goes first scores {overall(once.first_turn_edge + 0.5)}, "
        f"{overall(once.draws / once.battles)} of battles are draws, and "
        f"{overall(once.at_limit)} reach the turn limit"
    )


def formula_check(findings: Findings) -> str:
    """How near the game's own way to work out a price comes, even at its best scale."""
    rosters, table = findings.game.rosters, findings.pricing.table
    sums = table.roster.map(lambda roster: rosters[roster].stat_sum).astype(float)
    usable = table.assign(formula=sums).dropna(subset=["points", "fair", "formula"])
    usable = usable[usable.roster.isin(findings.pricing.fair)]
    if len(usable) < 5:
        return ""

    def miss(prices: pd.Series) -> float:
        ratios = usable.formula / prices
        return float(np.median(np.abs(ratios / ratios.median() - 1)))

    exact = int((usable.formula == usable.points).sum())
    printed = f"the typical printed price by {miss(usable.points):.0%}, and " * (
        exact < len(usable)
    )
    return (
        f"The game's own formula is {findings.game.price_formula}. It gives the printed price of "
        f"{exact} of {len(usable)} rosters. Multiplied by the factor that suits it best, it still "
        f"misses {printed}the typical fair price by about {miss(usable.fair):.0%}."
    )


@dataclass(frozen=True)
class Matchups:
    best: list[Any]
    worst: list[Any]


def matchups_of(winrates: pd.DataFrame, roster: str, left_out: set[str]) -> Matchups:
    """Its wins and losses at equal points. Among like scores, the stronger opponent says more."""
    strength = winrates.groupby("a").score.mean()
    rows = winrates[(winrates.a == roster) & (winrates.b != roster) & ~winrates.b.isin(left_out)]
    rows = rows[~rows.note.str.contains(UNEQUAL)]
    rows = rows.assign(strength=rows.b.map(strength))
    rows = rows.sort_values(["score", "strength"], ascending=False)
    half = min(_NAMED, (len(rows) + 1) // 2)
    worst = rows.iloc[half:].iloc[::-1].head(_NAMED)
    return Matchups(list(rows.head(half).itertuples()), list(worst.itertuples()))
