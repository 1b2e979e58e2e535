"""What a rebalance did, for players; and what its check found, for the designer."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from analyzer.analysis.battles.army_rules import one_of_words
from analyzer.analysis.changes import all_changes, stat_changes
from analyzer.analysis.proof.equilibrium import NEVER
from analyzer.analysis.rebalancing.rebalance import Rebalanced
from analyzer.analysis.rosters import army_in_words, drawn_rosters, names_of
from analyzer.games.game import Game
from analyzer.language import _, figure, ngettext
from analyzer.results import kinds
from analyzer.results.figures import span
from analyzer.results.result import Result

MOST_GAP = 0.15  # between a price and its fair one
MOST_SCORE = 0.70  # of the strongest army against the field


def checked_prices(before: Game, done: Rebalanced) -> Result:
    """Each roster's changes, and its fair price in the check."""
    table = done.check.pricing.table
    table = table.assign(
        change=["; ".join(all_changes(before, done.game, roster)) for roster in table.roster],
        points_before=[before.rosters[roster].points or np.nan for roster in table.roster],
    )
    columns = ["roster", "change", "points_before", "points", "fair", "low", "high", "verdict"]
    return Result(kinds.REBALANCE, table[columns])


def patch_notes(before: Game, after: Game) -> str:
    """The changes between two versions, in Markdown that also reads well unrendered."""
    dearer, cheaper, priced, changed, limited = (list[str]() for _list in range(5))
    for roster in drawn_rosters(after):
        old, new = before.rosters[roster], after.rosters[roster]
        name = new.name
        if new.points and not old.points:
            priced.append(f"{name}: {figure(new.points, '.10g')}")
        elif new.points and old.points and new.points != old.points:
            line = f"{name}: {figure(old.points, '.10g')} → {figure(new.points, '.10g')}"
            if new.points > old.points:
                dearer.append(line)
            else:
                cheaper.append(line)
        if stats := stat_changes(before, after, roster):
            words = _("{name}, still {points:g} points", name=name, points=new.points or 0)
            changed.append(f"{words}: {'; '.join(stats)}")
        limit = after.limit_of(roster)
        if limit != before.limit_of(roster):
            limited.append(f"{name}: {_('at most {n} in an army', n=limit or 0)}")
    for id, offer in after.offers.items():
        was, cost = before.offers[id].points, offer.points or 0
        if was is None and offer.points is not None:
            priced.append(f"{after.offer_name(id)}: {figure(cost, '.10g')}")
        elif was is not None and cost != was:
            line = f"{after.offer_name(id)}: {figure(was, '.10g')} → {figure(cost, '.10g')}"
            (dearer if cost > was else cheaper).append(line)
    sets = [
        rivals for id, rivals in after.ruleset.one_of.items() if id not in before.ruleset.one_of
    ]
    limited += [sentence.removesuffix(".") for sentence in one_of_words(after, sets)]
    sections = {
        _("Changed profiles"): changed,
        _("Now cost more"): dearer,
        _("Now cost less"): cheaper,
        _("Now have a price"): priced,
        _("New limits"): limited,
    }
    parts = [
        "\n".join([f"## {title}", "", *(f"- {_escaped(line)}" for line in lines)])
        for title, lines in sections.items()
        if lines
    ]
    title = _("{game}: balance update", game=after.ruleset.name or after.name)
    return "\n\n".join([f"# {_escaped(title)}", *(parts or [_("Nothing changes.")])]) + "\n"


def _escaped(words: str) -> str:
    """The words, escaped so that no name is taken for Markdown or HTML."""
    words = re.sub(r"[\\`*_\[\]~]|^[#+-]|(?<=^\d)\.(?= )", r"\\\g<0>", " ".join(words.split()))
    return re.sub(r"&(?=#?\w+;)", "&amp;", words).replace("<", "&lt;").replace(">", "&gt;")


def not_mended(done: Rebalanced) -> Iterator[str]:
    """A sentence for each fault that the check still found."""
    game, check = done.game, done.check
    if check.pricing.failure:
        yield _("No price could be measured: {failure}.", failure=check.pricing.failure)
    table = check.pricing.table
    for row in table[table.roster.isin(drawn_rosters(game))].itertuples():
        roster = game.rosters[row.roster]
        if roster.unplayed:
            yield f"{roster.name}: {roster.warning}."
        elif row.verdict == "beyond":
            yield f"{roster.name}: {row.note}."
        elif not check.pricing.failure and not abs(row.fair / row.points - 1) <= MOST_GAP:
            yield _mispriced(str(roster.name), row.fair, row)
    for row in check.pricing.worths.table("", MOST_GAP).itertuples():
        if row.verdict in ("underpriced", "overpriced"):
            yield _mispriced(row.what, row.worth, row)
    for row in check.rosters[check.rosters.verdict == NEVER].itertuples():
        yield _(
            "{name} is never worth taking: its best army scores {score} against the best mix.",
            name=game.rosters[row.roster].name,
            score=_score(row),
        )
    if len(check.strongest) and check.strongest.score[0] > MOST_SCORE:
        yield _("One army is still too strong.") + " " + _strongest(done)


def _mispriced(name: str, fair: float, row: pd.Series) -> str:
    return _(
        "{name} costs {points:g} and is worth {fair:.3g} ({low:.3g}–{high:.3g}).",
        name=name,
        points=row.points,
        fair=fair,
        low=row.low,
        high=row.high,
    )


def check_words(done: Rebalanced, faults: list[str]) -> list[str]:
    """The lines that sum up the check, followed by these faults."""
    table = done.check.pricing.table
    table = table[table.roster.isin(drawn_rosters(done.game))]
    summary = ngettext(
        "Checked on fresh seeds: {near} of {n} roster is within {gap:.0%} of fair.",
        "Checked on fresh seeds: {near} of {n} rosters are within {gap:.0%} of fair.",
        len(table),
        near=int(((table.fair / table.points - 1).abs() <= MOST_GAP).sum()),
        gap=MOST_GAP,
    )
    if not done.check.strongest.empty:
        summary += " " + _strongest(done)
    if not faults:
        return [summary, _("Every roster is worth taking in some army. Nothing is left to mend.")]
    return [summary, _("Not mended:"), *(f"- {fault}" for fault in faults)]


def _strongest(done: Rebalanced) -> str:
    """A sentence on the strongest army of a check that found one."""
    best = next(done.check.strongest.itertuples())
    return _(
        "The strongest army found scores {score} against random ones: {army}.",
        score=_score(best),
        army=army_in_words(best.army, names_of(done.game)),
    )


def _score(row: pd.Series) -> str:
    interval = span(f"{100 * row.low:.0f}", f"{100 * row.high:.0f}")
    return f"{figure(row.score, '.0%')} ({interval})"
