"""The findings in plain words: what a designer reads first."""

from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.findings import Findings
from analyzer.analysis.intervals import wilson
from analyzer.analysis.proof.ranges import NOT_MEASURED, shaky
from analyzer.analysis.rosters import army_in_words, names_of
from analyzer.language import _, listed, mark_for_translation, ngettext, term
from analyzer.report.text.keys import play_of
from analyzer.results import kinds
from analyzer.results.figures import percent, points, points_span, share_span
from analyzer.results.result import Result

_NAMED = 3


def price_list(findings: Findings) -> Result:
    """The prices, with each roster's name after its suggested price."""
    table = findings.prices.copy()
    table.insert(
        table.columns.get_loc("suggested") + 1, "name", table.roster.map(names_of(findings.game))
    )
    return Result(kinds.PRICES, table)


def headline(findings: Findings) -> list[str]:
    names = names_of(findings.game)
    return [
        *_verdicts(findings),
        *(
            _(
                "{name} is worth more than the battles can measure, and at least {floor}. Likely "
                "cause: {cause}.",
                name=names[roster],
                floor=points(floor.price),
                cause=floor.cause,
            )
            for roster, floor in findings.pricing.beyond.items()
            if roster in findings.shown
        ),
    ]


def _verdicts(findings: Findings) -> list[str]:
    pricing, rosters = findings.pricing, findings.game.rosters
    if pricing.failure:
        return [_("No price could be measured: {failure}.", failure=pricing.failure)]
    table = price_list(findings).table.assign(ratio=lambda t: t.fair / t.points)
    table = table[table.roster.isin(pricing.fair)]
    lacking = sum(bool(rosters[r].unplayed and rosters[r].points) for r in table.roster)
    beyond = sum(bool(rosters[r].points) for r in pricing.beyond if r in findings.shown)
    is_shaky = table.roster.isin(shaky(findings.game, table))
    table, depends = table[~is_shaky], int(is_shaky.sum())
    count = table.verdict.value_counts()
    under, over, fair, unclear, unpriced = (
        int(count.get(verdict, 0))
        for verdict in ("underpriced", "overpriced", "fair", "unclear", "unpriced")
    )
    priced, sentences = under + over + fair + unclear + depends + beyond, []
    if priced:
        close = unclear - lacking
        counts = (
            (under, ngettext("{n} is too low", "{n} are too low", under)),
            (over, ngettext("{n} is too high", "{n} are too high", over)),
            (fair, ngettext("{n} is fair", "{n} are fair", fair)),
            (
                depends,
                ngettext(
                    "{n} depends on the table or the play",
                    "{n} depend on the table or the play",
                    depends,
                ),
            ),
            (close, ngettext("{n} is too close to call", "{n} are too close to call", close)),
            (
                lacking,
                ngettext(
                    "{n} pays for rules that are not played",
                    "{n} pay for rules that are not played",
                    lacking,
                ),
            ),
            (beyond, ngettext("{n} is beyond measuring", "{n} are beyond measuring", beyond)),
        )
        each = listed([words for n, words in counts if n], _("and"))
        sentences.append(
            ngettext(
                "Of {n} printed price, {each}.", "Of {n} printed prices, {each}.", priced, each=each
            )
        )
    for verdict, ascending, words in (
        ("underpriced", False, mark_for_translation("Most underpriced: {rosters}.")),
        ("overpriced", True, mark_for_translation("Most overpriced: {rosters}.")),
    ):
        worst = table[table.verdict == verdict].sort_values("ratio", ascending=ascending)
        named = [
            _(
                "{name} costs {points:g} and is worth {worth}",
                name=row.name + " ⚠" * bool(findings.game.rosters[row.roster].warning),
                points=row.points,
                worth=_worth(row),
            )
            for row in worst.head(_NAMED).itertuples()
        ]
        if named:
            sentences.append(_(words, rosters="; ".join(named)))
    if unpriced:
        sentences.append(
            ngettext(
                "{n} roster has no printed price; the list below suggests one for each.",
                "{n} rosters have no printed price; the list below suggests one for each.",
                unpriced,
            )
        )
    if unpriced > 1 and not priced:
        least, most = table.loc[[table.fair.idxmin(), table.fair.idxmax()]].itertuples()
        sentences.append(
            _(
                "They run from {least}, {low}, to {most}, {high}.",
                least=least.name,
                low=_worth(least),
                most=most.name,
                high=_worth(most),
            )
        )
    return sentences


def scope(findings: Findings) -> str:
    words = ngettext(
        "The fair prices are for the scenario {scenario}, {tactics} play by the computer, and "
        "armies of about {n:,.10g} point. Intervals are 95%, and cover the luck of the dice but "
        "not the assumptions.",
        "The fair prices are for the scenario {scenario}, {tactics} play by the computer, and "
        "armies of about {n:,.10g} points. Intervals are 95%, and cover the luck of the dice but "
        "not the assumptions.",
        findings.run["budget"],
        **play_of(findings.run),
    )
    ranges = _(
        "A range spans the fair price on other tables, at other army sizes and turn limits, and "
        "with stronger play."
    )
    if findings.prices.range_low.isna().all():
        ranges = _(NOT_MEASURED)
    return " ".join([words, ranges, *findings.pricing.usage.notes(), findings.game.caveat]).strip()


def _worth(row: Any) -> str:
    if np.isnan(row.range_low):
        return f"{points(row.fair)} ({points_span(row.low, row.high)})"
    span = points_span(row.range_low, row.range_high)
    return _("{fair} ({span} across its range)", fair=points(row.fair), span=span)


def first_turn(winrates: pd.DataFrame) -> str:
    """How much going first matters, and how battles end, over all the pairs."""
    once = winrates[(winrates.a <= winrates.b) | ~winrates.b.isin(winrates.a)]
    battles = once.battles.sum()

    def overall(shares: pd.Series) -> str:
        count = float(shares @ once.battles)
        low, high = wilson(count, battles)
        return f"{percent(count / battles, battles)} ({share_span(float(low), float(high))})"

    return _(
        "the side that goes first scores {first}, {draws} of battles are draws, and "
        "{limit} reach the turn limit",
        first=overall(once.first_turn_edge + 0.5),
        draws=overall(once.draws / once.battles),
        limit=overall(once.at_limit),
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
    printed = _("the typical printed price by {miss:.0%}, and ", miss=miss(usable.points)) * (
        exact < len(usable)
    )
    return ngettext(
        "The game's own formula is {formula}. It gives the printed price of {exact} "
        "of {n} rosters. Multiplied by the factor that suits it best, it still "
        "misses {printed}the typical fair price by about {miss:.0%}.",
        "The game's own formula is {formula}. It gives the printed price of {exact} "
        "of {n} rosters. Multiplied by the factor that suits it best, it still "
        "misses {printed}the typical fair price by about {miss:.0%}.",
        len(usable),
        formula=_(findings.game.tuning.price_formula),
        exact=exact,
        printed=printed,
        miss=miss(usable.fair),
    )


def breakers(findings: Findings) -> list[str]:
    """The strongest armies and the hard counters, which no list of single prices shows."""
    tables, names, sentences = findings.checks.tables, names_of(findings.game), []
    if "strongest" not in tables:
        return []
    for row in tables["strongest"].drop_duplicates("prices").itertuples():
        sentences.append(
            _(
                "At {prices} prices, the strongest army found scores {score} against random ones: "
                "{army}.",
                prices=term("at prices", row.prices),
                score=f"{percent(row.score, row.battles, 0)} ({share_span(row.low, row.high)})",
                army=army_in_words(row.army, names),
            )
        )
    hard = tables["counters"][tables["counters"].kind == "hard counter"]
    if len(hard):
        starkest = hard.drop_duplicates("a").head(_NAMED).itertuples()
        pairs = [_("{a} over {b}", a=names[row.a], b=names[row.b]) for row in starkest]
        sentences.append(
            ngettext(
                "{n} hard counter wins even against twice its points: {pairs}.",
                "{n} hard counters win even against twice their points, such as {pairs}.",
                len(hard),
                pairs="; ".join(pairs),
            )
        )
    return sentences
