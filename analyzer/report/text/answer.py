"""The findings in plain words: what a designer reads first."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.findings import Findings
from analyzer.analysis.intervals import wilson
from analyzer.analysis.proof.ranges import NOT_MEASURED, shaky
from analyzer.analysis.rosters import army_in_words, names_of
from analyzer.language import _, listed, ngettext, term
from analyzer.report.text.keys import play_of
from analyzer.report.text.player import player_words
from analyzer.results import kinds
from analyzer.results.figures import percent_with_span, points, points_span, points_with_span
from analyzer.results.result import Result

_NAMED = 3  # the most rosters that one sentence gives as examples
_FEWEST_TO_JUDGE_A_FORMULA = 5  # rosters


def price_list(findings: Findings) -> Result:
    """The prices, with each roster's name after its suggested price."""
    table = findings.prices.copy()
    names = table.roster.map(names_of(findings.game))
    table.insert(table.columns.get_loc("suggested") + 1, "name", names)
    return Result(kinds.PRICES, table)


def headline(findings: Findings) -> list[str]:
    """The sentences that open a report: the verdicts, and the rosters beyond measuring."""
    names = names_of(findings.game)
    sentences = _verdicts(findings)
    for roster, floor in findings.pricing.beyond.items():
        if roster in findings.shown:
            sentence = _(
                "{name} is worth more than the battles can measure, and at least {floor}. Likely "
                "cause: {cause}.",
                name=names[roster],
                floor=points(floor.price),
                cause=floor.cause,
            )
            sentences.append(sentence)
    return sentences


def _verdicts(findings: Findings) -> list[str]:
    pricing = findings.pricing
    if pricing.failure:
        return [_("No price could be measured: {failure}.", failure=pricing.failure)]
    measured = price_list(findings).table
    measured["ratio"] = measured.fair / measured.points
    measured = measured[measured.roster.isin(pricing.fair)]
    firm = measured[~measured.roster.isin(shaky(findings.game, measured))]

    counts = _count_printed_prices(findings, measured, firm)
    has_printed_prices = sum(counts.values()) > 0
    sentences = []
    if has_printed_prices:
        sentences.append(_counts_sentence(counts))
    sentences += _most_mispriced(findings, firm)

    unpriced = int((firm.verdict == "unpriced").sum())
    if unpriced:
        sentences.append(
            ngettext(
                "{n} roster has no printed price; the list below suggests one for each.",
                "{n} rosters have no printed price; the list below suggests one for each.",
                unpriced,
            )
        )
    if unpriced > 1 and not has_printed_prices:
        least, most = firm.loc[[firm.fair.idxmin(), firm.fair.idxmax()]].itertuples()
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


def _count_printed_prices(
    findings: Findings, measured: pd.DataFrame, firm: pd.DataFrame
) -> dict[str, int]:
    """How many printed prices fall in each group, in the order that the groups are told.

    `firm` has the rows of `measured` whose verdict holds across their range.
    """
    rosters = findings.game.rosters
    verdicts = list(firm.verdict)
    unplayed = [r for r in measured.roster if rosters[r].unplayed and rosters[r].points]
    beyond = [r for r in findings.pricing.beyond if r in findings.shown and rosters[r].points]
    return {
        "underpriced": verdicts.count("underpriced"),
        "overpriced": verdicts.count("overpriced"),
        "fair": verdicts.count("fair"),
        "shaky": len(measured) - len(firm),
        "close": verdicts.count("unclear") - len(unplayed),
        "unplayed": len(unplayed),
        "beyond": len(beyond),
    }


def _counts_sentence(counts: Mapping[str, int]) -> str:
    clauses = [_count_clause(group, count) for group, count in counts.items() if count]
    each = listed(clauses, _("and"))
    return ngettext(
        "Of {n} printed price, {each}.",
        "Of {n} printed prices, {each}.",
        sum(counts.values()),
        each=each,
    )


def _count_clause(group: str, count: int) -> str:
    match group:
        case "underpriced":
            return ngettext("{n} is too low", "{n} are too low", count)
        case "overpriced":
            return ngettext("{n} is too high", "{n} are too high", count)
        case "fair":
            return ngettext("{n} is fair", "{n} are fair", count)
        case "shaky":
            return ngettext(
                "{n} depends on the table or the play", "{n} depend on the table or the play", count
            )
        case "close":
            return ngettext("{n} is too close to call", "{n} are too close to call", count)
        case "unplayed":
            return ngettext(
                "{n} pays for rules that are not played",
                "{n} pay for rules that are not played",
                count,
            )
        case _:
            return ngettext("{n} is beyond measuring", "{n} are beyond measuring", count)


def _most_mispriced(findings: Findings, prices: pd.DataFrame) -> list[str]:
    sentences = []
    underpriced = prices[prices.verdict == "underpriced"].sort_values("ratio", ascending=False)
    if len(underpriced):
        sentences.append(
            _("Most underpriced: {rosters}.", rosters=_first_few(findings, underpriced))
        )
    overpriced = prices[prices.verdict == "overpriced"].sort_values("ratio")
    if len(overpriced):
        sentences.append(_("Most overpriced: {rosters}.", rosters=_first_few(findings, overpriced)))
    return sentences


def _first_few(findings: Findings, prices: pd.DataFrame) -> str:
    """The cost and the worth of the first few rosters of a table."""
    clauses = []
    for row in prices.head(_NAMED).itertuples():
        name = row.name
        if findings.game.rosters[row.roster].warning:
            name += " ⚠"
        clauses.append(
            _(
                "{name} costs {points:g} and is worth {worth}",
                name=name,
                points=row.points,
                worth=_worth(row),
            )
        )
    return "; ".join(clauses)


def scope(findings: Findings) -> str:
    """The conditions that the fair prices hold for, and what their intervals cover."""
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
        "with other play."
    )
    if findings.prices.range_low.isna().all():
        ranges = _(NOT_MEASURED)
    notes = [*findings.pricing.usage.notes(), findings.game.caveat]
    return " ".join(filter(None, [words, player_words(findings.run), ranges, *notes]))


def _worth(row: Any) -> str:
    if np.isnan(row.range_low):
        return points_with_span(row.fair, row.low, row.high)
    span = points_span(row.range_low, row.range_high)
    return _("{fair} ({span} across its range)", fair=points(row.fair), span=span)


def first_turn(winrates: pd.DataFrame, basis: str) -> str:
    """A sentence on how much going first matters, and how battles end, over all the pairs."""
    # The table may have a pair both ways round, and it must count only once.
    pairs = winrates[(winrates.a <= winrates.b) | ~winrates.b.isin(winrates.a)]
    battles = pairs.battles.sum()

    def overall(shares: pd.Series) -> str:
        count = float(shares @ pairs.battles)
        low, high = wilson(count, battles)
        return percent_with_span(count / battles, float(low), float(high), battles)

    first = overall(pairs.first_turn_edge + 0.5)
    draws = overall(pairs.draws / pairs.battles)
    limit = overall(pairs.at_limit)
    if basis == "points":
        return _(
            "At equal points, the side that goes first scores {first}, {draws} of battles are "
            "draws, and {limit} reach the turn limit.",
            first=first,
            draws=draws,
            limit=limit,
        )
    return _(
        "With one roster a side, the side that goes first scores {first}, {draws} of battles are "
        "draws, and {limit} reach the turn limit.",
        first=first,
        draws=draws,
        limit=limit,
    )


def formula_check(findings: Findings) -> str:
    """How near the game's own way to work out a price comes, even at its best scale."""
    rosters = findings.game.rosters
    table = findings.pricing.table
    sums = table.roster.map(lambda roster: rosters[roster].stat_sum).astype(float)
    usable = table.assign(formula=sums).dropna(subset=["points", "fair", "formula"])
    usable = usable[usable.roster.isin(findings.pricing.fair)]
    if len(usable) < _FEWEST_TO_JUDGE_A_FORMULA:
        return ""

    def miss(prices: pd.Series) -> float:
        ratios = usable.formula / prices
        return float(np.median(np.abs(ratios / ratios.median() - 1)))

    exact = int((usable.formula == usable.points).sum())
    formula = _(findings.game.tuning.price_formula)
    if exact == len(usable):
        return ngettext(
            "The game's own formula is {formula}. It gives the printed price of {exact} "
            "of {n} rosters. Multiplied by the factor that suits it best, it still "
            "misses the typical fair price by about {miss:.0%}.",
            "The game's own formula is {formula}. It gives the printed price of {exact} "
            "of {n} rosters. Multiplied by the factor that suits it best, it still "
            "misses the typical fair price by about {miss:.0%}.",
            len(usable),
            formula=formula,
            exact=exact,
            miss=miss(usable.fair),
        )
    return ngettext(
        "The game's own formula is {formula}. It gives the printed price of {exact} "
        "of {n} rosters. Multiplied by the factor that suits it best, it still misses the typical "
        "printed price by {printed_miss:.0%}, and the typical fair price by about {miss:.0%}.",
        "The game's own formula is {formula}. It gives the printed price of {exact} "
        "of {n} rosters. Multiplied by the factor that suits it best, it still misses the typical "
        "printed price by {printed_miss:.0%}, and the typical fair price by about {miss:.0%}.",
        len(usable),
        formula=formula,
        exact=exact,
        printed_miss=miss(usable.points),
        miss=miss(usable.fair),
    )


def exploits(findings: Findings) -> list[str]:
    """The strongest armies and the hard counters, which no list of single prices shows."""
    tables = findings.checks.tables
    if "strongest" not in tables:
        return []
    names = names_of(findings.game)
    sentences = []
    for row in tables["strongest"].drop_duplicates("prices").itertuples():
        sentences.append(
            _(
                "At {prices} prices, the strongest army found scores {score} against random ones: "
                "{army}.",
                prices=term("at prices", row.prices),
                score=percent_with_span(row.score, row.low, row.high, row.battles, digits=0),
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
