"""Battles give only the ratios of prices. The scale is a choice, and is made here."""

from collections.abc import Sequence

import numpy as np

from analyzer.analysis.pricing.compulsory import compulsory_groups
from analyzer.analysis.rosters import USUAL_PRICE
from analyzer.games.game import Game
from analyzer.skirmish.matchups import Numbers

_FARTHEST = np.log(1.25)


def on_scale(game: Game, rosters: Sequence[str], lists: Numbers) -> Numbers:
    """Each row of these rosters' prices, on the ruleset's own scale."""
    references = _reference_prices(game, rosters)
    used = ~np.isnan(references)
    return np.asarray(lists / middle_half(lists[:, used] / references[used]))


def scale_of(game: Game) -> object:
    """All that sets a game's scale, to be compared with another game's."""
    anchor = game.ruleset.anchor
    if anchor:
        return anchor, game.rosters[anchor].points
    return dict(game.yardstick)


def _reference_prices(game: Game, rosters: Sequence[str]) -> Numbers:
    """The price that each roster is held to, or NaN if it has no part in the scale."""
    anchor = game.ruleset.anchor
    held = {roster for group in compulsory_groups(game) for roster in group}
    if anchor in rosters and anchor not in held:
        return np.array([game.rosters[r].points if r == anchor else np.nan for r in rosters], float)
    references = np.array([game.yardstick.get(roster) or np.nan for roster in rosters])
    # A printed price also pays for the rules that are not played, and a fair one does not.
    played = np.where([bool(game.rosters[r].unplayed) for r in rosters], np.nan, references)
    measured = np.where([roster in held for roster in rosters], np.nan, played)
    for choice in (measured, played, references):
        if not np.isnan(choice).all():
            return choice
    return np.full(len(rosters), USUAL_PRICE)


def middle_half(ratios: Numbers) -> Numbers:
    """For each row, the geometric mean of its middle half, as a column.

    Where a quarter is not a whole number, the ratio at each edge counts in part. It is first drawn
    in toward its neighbour, or in a small game one absurd price would move all the others.
    """
    logs = np.sort(np.log(np.maximum(ratios, 1e-12)), axis=1)
    count = ratios.shape[1]
    weights = np.diff(np.clip(np.arange(count + 1), count / 4, 3 * count / 4))
    whole = logs[:, weights == 1]
    if whole.size:
        logs = np.clip(logs, whole[:, :1] - _FARTHEST, whole[:, -1:] + _FARTHEST)
    return np.asarray(np.exp(logs @ weights / weights.sum()))[:, None]
