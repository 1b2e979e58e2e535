"""The rosters that keep their prices in a rebalance, and get other stats instead."""

import math
from collections.abc import Callable, Mapping

from analyzer.analysis.advice.levers import variant_or_none
from analyzer.analysis.advice.tune import Tuner
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.rebalancing.locks import Locks
from analyzer.games.game import Game
from analyzer.ruleset.model.editor.edits import Edit, roster_edit

_NEAR = 0.04  # in log: stats that come this near to their aim stay
_NUDGES = (0.01, 0.10)
_OUT_OF_REACH = 0.15  # its stats could not bring it this near, so they have nothing to give


class KeptRosters:
    """The stat changes of the rosters that keep their prices.

    To close an exploit, such a roster is hunted as if it were dearer, and then made that much
    weaker.
    """

    def __init__(self, points: Mapping[str, float], locks: Locks, battles: int) -> None:
        """`points` has their prices. They share `battles`, to confirm their fixes."""
        self._points = points
        self._locks = locks
        self._battles = battles // max(20, 4 * len(points))
        self._tuners: dict[str, Tuner] = {}
        self.stats: dict[str, tuple[Edit, ...]] = {}
        self.nudges: dict[str, float] = {}  # the log of its price over the worth that it aims at

    def bounds(self, fair: Mapping[str, float]) -> dict[str, tuple[float, float]]:
        """The least and most nudge of each roster whose stats could carry one out."""
        gaps = {r: math.log(points / fair[r]) for r, points in self._points.items() if r in fair}
        near = [
            r for r, gap in gaps.items() if r in self.nudges or -2 * _NEAR < gap < _OUT_OF_REACH
        ]
        return dict.fromkeys(near, _NUDGES)

    def tune(self, game: Game, fair: Mapping[str, float], fresh: Callable[[], Pricing]) -> set[str]:
        """Change the stats of each roster that is far from its aim, and return those changed.

        `fresh` gives the pricing with new dice.
        """
        before = dict(self.stats)
        for roster in self._points:
            worth = fair.get(roster, math.inf)
            aim = self._aim(roster)
            if abs(math.log(worth / aim)) <= _NEAR:
                continue
            if roster in self._tuners:
                self._adjust(game, roster, min(worth, 2 * aim))
                continue
            priced = game.variant([roster_edit(roster, "points", round(aim, 2))])
            tuner = Tuner(fresh(), priced, roster, self._battles, self._locks.forbid)
            self._tuners[roster] = tuner
            self.stats[roster] = tuner.fixes(fresh(), priced, 1)[0].changes
        return {roster for roster, stats in self.stats.items() if stats != before.get(roster, ())}

    def ease_off(self, game: Game, fair: Mapping[str, float]) -> dict[str, float]:
        """Take back part of each fix that went too far. Returns the factors on their worth."""
        factors = {r: self._aim(r) / fair[r] for r in self._tuners if r in fair}
        factors = {roster: factor for roster, factor in factors.items() if factor < 1 / (1 + _NEAR)}
        for roster in factors:
            self._adjust(game, roster, fair[roster])
        return factors

    def _aim(self, roster: str) -> float:
        """The worth that a roster's stats should give it."""
        return self._points[roster] / math.exp(self.nudges.get(roster, 0))

    def _adjust(self, game: Game, roster: str, worth: float) -> None:
        """Give a roster more or less of the fix that was chosen for it."""
        changes = self._tuners[roster].adjusted(self.stats[roster], worth, self._aim(roster))
        if variant_or_none(game, changes):
            self.stats[roster] = changes
