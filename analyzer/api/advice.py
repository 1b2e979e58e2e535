"""A study's questions about why a price is what it is, and what to change."""

from collections.abc import Iterator

import pandas as pd

from analyzer.analysis.advice.probes import chosen, probe_worth
from analyzer.analysis.advice.tune import check_tunable, fixes_for
from analyzer.analysis.advice.whatif import prices_after, what_if
from analyzer.analysis.advice.worth import worth_of
from analyzer.analysis.explaining.reasons import explanations
from analyzer.analysis.naming import known_roster
from analyzer.analysis.rosters import drawn_rosters
from analyzer.analysis.settings import effort_named
from analyzer.api import arguments
from analyzer.api.arguments import Changes, Words
from analyzer.api.context import Context
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.results.result import Result


def explain(context: Context, roster: str, effort: str, battles: int | None) -> Result:
    roster = known_roster(context.game, str(roster))
    if not context.game.rosters[roster].rated:
        raise InputError(f"{roster} is not rated, so it has no price to explain")
    pricing = context.pricing(effort, battles)
    result = explanations(pricing, [roster])[roster].result
    row = pricing.table.set_index("roster").loc[roster, ["points", "fair", "low", "high"]]
    price = {name: None if pd.isna(value) else value for name, value in row.items()}
    result = result.with_run(roster=roster, price=price, effort=effort, **pricing.summary())
    return context.finished(result, played=pricing.run)


def worth(context: Context, rosters: Words, effort: str, battles: int | None) -> Result:
    game = context.game
    drawn = drawn_rosters(game)
    named = context.roster_ids(rosters)
    parts = [part for roster in named for part in game.rosters[roster].parts or [roster]]
    for part in parts:
        if part not in drawn:
            raise InputError(f"{part} is not rated, so nothing of it has a worth")
    pricing = context.pricing(effort, battles)
    result = worth_of(pricing, list(dict.fromkeys(parts)) or drawn)
    note = _(
        "A stat's worth is for one step: 1 more, and 1 more of its length unit ({unit}) for a "
        "range or a move. `change` shows how far it was turned to measure that.",
        unit=_(game.length_unit),
    )
    return context.priced(result.with_notes([note]), pricing, effort)


def extras(context: Context, only: Words, effort: str, battles: int | None) -> Result:
    probes = context.probes()
    wanted = chosen(probes, arguments.split_words(only))
    pricing = context.pricing(effort, battles)
    result = probe_worth(pricing, probes, wanted, effort_named(effort).depth > 0)
    return context.priced(result.with_notes([probes.caption]), pricing, effort)


def whatif(
    context: Context, changes: Changes | Game, effort: str, battles: int | None
) -> Iterator[Result]:
    """Bad input is refused at once. The battles are fought as the results are asked for."""
    if isinstance(changes, Game):
        after = changes
        texts = []
    else:
        texts = arguments.changes(changes)
        after = context.game.variant(context.game.edits(texts))
    pricing = context.pricing(effort, battles)
    results = what_if(pricing, after)
    return (context.priced(result.with_run(change=texts), pricing, effort) for result in results)


def price_estimates(
    context: Context, changes: Changes | Game, effort: str, battles: int | None
) -> Iterator[Result]:
    moves = whatif(context, changes, effort, battles)
    return (prices_after(context.pricing(effort, battles), result) for result in moves)


def tune(context: Context, roster: str, effort: str, battles: int | None) -> Result:
    roster = known_roster(context.game, str(roster))
    check_tunable(context.game.rosters[roster])
    pricing = context.pricing(effort, battles)
    return context.priced(fixes_for(pricing, roster, pricing.size // 20), pricing, effort)
