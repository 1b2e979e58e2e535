"""How far a price holds: the same rosters priced on other tables, and with other play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from analyzer.analysis.play import with_second_player
from analyzer.analysis.pricing.prices import Pricing, fair_prices
from analyzer.analysis.pricing.verdicts import verdict
from analyzer.analysis.proof.factors import condition_words, factor_words
from analyzer.analysis.rosters import price_vector
from analyzer.analysis.settings import LEARNED, SLOWNESS, Run, for_sharing
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _, mark_for_translation, ngettext
from analyzer.ruleset.model.editor.edits import Edit, table_edit

NOT_MEASURED = mark_for_translation(
    "How far the prices hold on other tables and with other play was not measured. At normal "
    "effort it is."
)
_TIME = 1.3  # of the pricing's, for the battles that are asked for; their searches take some more
_TERRAIN_COST = 1.4


@dataclass(frozen=True)
class Condition:
    """Another way to play the game, under which its rosters are priced again."""

    factor: str
    name: str
    changes: tuple[Edit, ...] = ()
    scenario: str | None = None
    tactics: str | None = None
    cost: float = 1  # about how long one of its battles takes, against a usual one

    def of(self, game: Game) -> Game:
        """The game under this condition."""
        if self.changes or self.scenario:
            return game.variant(self.changes, self.scenario)
        return game

    def run_of(self, pricing: Pricing) -> Run:
        """The pricing's run under this condition. On another table, it keeps its player."""
        run = replace(pricing.run, precision=None)
        if self == _SECOND_PLAYER:
            return with_second_player(pricing.game, run)
        if self.tactics:
            return replace(run, tactics=(self.tactics, self.tactics))
        return run

    def excuse(self, game: Game, error: InputError) -> str:
        """Why this condition could not be tested, in words."""
        cause = for_sharing(game, str(error).splitlines()[0])
        return f"{factor_words(self.factor)}, {condition_words(self.factor, self.name)}: {cause}"


_SECOND_PLAYER = Condition("tactics", "second player")


@dataclass(frozen=True)
class Repricings:
    found: dict[Condition, Pricing]
    untested: list[str]  # each with its cause

    @property
    def tables(self) -> list[pd.DataFrame]:
        return [pricing.table for pricing in self.found.values()]


def reasonable_conditions(pricing: Pricing) -> Iterator[Condition]:
    """The other terrains, tactics, army sizes and turn limits that a price's range covers."""
    game = pricing.game
    turns = game.settings["turns"]
    for terrain in game.terrains:
        if terrain != game.scenario:
            yield Condition("terrain", terrain, scenario=terrain, cost=_TERRAIN_COST)
    tactics = pricing.run.tactics[0]
    other = "skilled" if tactics in ("careful", LEARNED) else "careful"
    yield Condition(
        "tactics", other, tactics=other, cost=SLOWNESS.get(other, 1) / pricing.run.slowness
    )
    if tactics == LEARNED:
        yield _SECOND_PLAYER
    for times in (0.5, 1.5):
        budget = pricing.budget * times
        name = ngettext("{n:g} point", "{n:g} points", budget)
        yield Condition("army size", name, (table_edit("budget", budget),), cost=times**1.4)
    for limit in (max(turns // 2, 1), turns * 2):
        name = ngettext("{n} turn", "{n} turns", limit)
        yield Condition("the turn limit", name, (table_edit("turns", limit),))


def repriced(pricing: Pricing, more: Sequence[Condition] = ()) -> Repricings:
    """The rosters priced again under each condition. Slow conditions get fewer battles."""
    conditions = list(reasonable_conditions(pricing.require_prices()))
    share = _TIME * pricing.battles / sum(np.sqrt(condition.cost) for condition in conditions)
    result = Repricings({}, [])
    for condition in (*conditions, *more):
        try:
            run = condition.run_of(pricing)
            game = condition.of(pricing.game)
            battles = int(share / np.sqrt(condition.cost))
            start = price_vector(game, pricing.price_list)
            among = [r for r in game.rosters if r in pricing.fair or r in pricing.beyond]
            result.found[condition] = fair_prices(game, battles, run, start, among).require_prices()
        except InputError as error:
            result.untested.append(condition.excuse(pricing.game, error))
    return result


def with_range(table: pd.DataFrame, others: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """The table with ranges, which span a price's interval and its value in each other table."""
    if not others:
        return table.assign(range_low=np.nan, range_high=np.nan)
    rows = pd.concat(others)
    spans = rows.fair.fillna(rows.low).groupby(rows.roster)
    is_priced = table.fair.notna()
    is_open = is_priced & table.roster.isin(rows.roster[rows.verdict == "beyond"])
    note = _("in some games it is beyond measuring, so the top of its range is a floor")
    return table.assign(
        note=table.note.mask(is_open, (table.note + "; " + note).str.removeprefix("; ")),
        range_low=np.fmin(table.low, table.roster.map(spans.min())).where(is_priced),
        range_high=np.fmax(table.high, table.roster.map(spans.max())).where(is_priced),
    )


def shaky(game: Game, table: pd.DataFrame) -> list[str]:
    """The rosters with a clear verdict that does not hold across their range."""
    rows = table[table.verdict.isin(("underpriced", "overpriced", "fair"))]
    return [
        row.roster
        for row in rows.dropna(subset="range_low").itertuples()
        if verdict(game.rosters[row.roster], row.range_low, row.range_high) != row.verdict
    ]
