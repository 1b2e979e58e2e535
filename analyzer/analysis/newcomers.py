"""Pricing a few new or changed rosters among others whose prices are known."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtri

from analyzer.analysis.battles import signatures
from analyzer.analysis.one_roster import Entrant, Field
from analyzer.analysis.prices import Pricing, fair_prices
from analyzer.analysis.rosters import drawn_rosters
from analyzer.analysis.settings import Run
from analyzer.analysis.verdicts import price_table
from analyzer.games import original
from analyzer.games.game import Game
from analyzer.run.seeds import generator_for


def changed_rosters(before: Game, after: Game) -> list[str]:
    """Those of `after` that are new, or that fight or are drawn otherwise than they were."""

    def traits(game: Game) -> dict[str, object]:
        every = zip(game.rosters.values(), signatures(game), strict=True)
        return {r.id: (mark, r.most_copies, game.budget, game.unspent) for r, mark in every}

    old, new = traits(before), traits(after)
    return [roster for roster in drawn_rosters(after) if old.get(roster) != new[roster]]


def can_be_held(known: Collection[str], after: Game, changed: Collection[str]) -> bool:
    """Whether enough of the known rosters are as they were to measure the others against."""
    kept = set(known).intersection(drawn_rosters(after)).difference(changed)
    return len(kept) >= max(2, len(known) * 2 / 3)


def price_only(
    game: Game, wanted: Sequence[str], size: Callable[[Game], int], run: Run
) -> tuple[pd.DataFrame, Pricing]:
    """The rest are priced as they were before these came, so their battles are only recalled."""
    asked = {part for roster in wanted for part in game.rosters[roster].parts or [roster]}
    known, unknown = _known(game, asked, size, run)
    fair, resampled = dict(known.fair), dict(zip(known.fair, known.resampled.T, strict=True))
    bell = ndtri((np.arange(len(known.resampled)) + 0.5) / len(known.resampled))
    for roster in asked.intersection(unknown) if known.fair else ():
        field = Field(known, without=[*unknown, *known.fair.keys() - drawn_rosters(game)])
        start = known.fair.get(roster) or game.rosters[roster].points or field.usual
        found = field.price(Entrant(game, roster), start, known.size // 8)
        spread = generator_for(run.seed, roster).permutation(bell) * field.margin(found)
        fair[roster], resampled[roster] = found.value, np.maximum(found.value + spread, 0)
    table = price_table(game, run, fair, resampled, known.note)
    return table[table.roster.isin(wanted)].reset_index(drop=True), known


def _known(
    game: Game, asked: Collection[str], size: Callable[[Game], int], run: Run
) -> tuple[Pricing, list[str]]:
    """A pricing to hold, and the rosters for which it does not speak."""
    first, drawn = original(game), drawn_rosters(game)
    if first is not None and _scale(first) == _scale(game):
        changed = changed_rosters(first, game)
        if can_be_held(drawn_rosters(first), game, changed):
            return fair_prices(first, size(first), run), changed
    if can_be_held(drawn, game, asked) and game.ruleset.anchor not in asked:
        rest = [roster for roster in drawn if roster not in asked]
        return fair_prices(game, size(game), run, among=rest), [r for r in drawn if r in asked]
    return fair_prices(game, size(game), run), []


def _scale(game: Game) -> object:
    anchor = game.ruleset.anchor
    return (anchor, game.rosters[anchor].points) if anchor else dict(game.yardstick)
