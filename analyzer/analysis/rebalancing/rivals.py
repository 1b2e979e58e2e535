"""The sets of rosters that a rebalance keeps apart, since they are too strong together."""

import itertools
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from analyzer.analysis.intervals import Z
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.rosters import drawn_rosters
from analyzer.games.game import Game
from analyzer.ruleset.model.editor.edits import Edit, edit_at

# Each is a rule for players to remember, so there are few.
_ROSTERS_A_SET = 7  # a game gets one set for so many rosters
_LARGEST = 4
_FEWEST_ARMIES = 30


def sure_gain(pricing: Pricing, one: str, other: str) -> float:
    """How much more than their price foretold the pricing's armies scored with both rosters.

    It is the low end of a 95% interval.
    """
    ids = list(pricing.fair)
    if one not in ids or other not in ids:
        return 0.0
    pairings = pricing.pairings
    prices = np.array(list(pricing.price_list.values()))
    surprises = pairings.scores - expit(
        pricing.slope * np.log((pairings.a @ prices) / (pairings.b @ prices))
    )
    places = [ids.index(one), ids.index(other)]
    ours, theirs = (side[:, places].toarray().all(axis=1) for side in (pairings.a, pairings.b))
    gains = np.append(surprises[ours & ~theirs], -surprises[theirs & ~ours])
    if len(gains) < _FEWEST_ARMIES:
        return 0.0
    return float(gains.mean() - Z * gains.std() / len(gains) ** 0.5)


@dataclass(frozen=True)
class Rivals:
    game: Game
    sets: tuple[tuple[str, ...], ...] = ()

    @property
    def _most_sets(self) -> int:
        return max(len(drawn_rosters(self.game)) // _ROSTERS_A_SET, 1)

    def parts(self, one: str, other: str) -> bool:
        """Whether these two are kept apart already."""
        return any(one in rosters and other in rosters for rosters in self.sets)

    def with_pair(self, one: str, other: str) -> "Rivals | None":
        """The sets with these two kept apart as well, or None if there is no room for that.

        A set that has one of them grows only once no new set may be made, as it bars other pairs.
        """
        if len(self.sets) < self._most_sets:
            return replace(self, sets=(*self.sets, (one, other)))
        for inside, outside in ((one, other), (other, one)):
            for rosters in sorted(self.sets, key=len):
                if inside in rosters and outside not in rosters and len(rosters) < _LARGEST:
                    rest = (some for some in self.sets if some != rosters)
                    return replace(self, sets=(*rest, (*rosters, outside)))
        return None

    def changes(self) -> list[Edit]:
        ids = (f"rivals-{n}" for n in itertools.count(1))
        free = (id for id in ids if id not in self.game.ruleset.one_of)
        return [
            edit_at(self.game.tree, ["one_of", id], list(rosters))
            for rosters, id in zip(self.sets, free, strict=False)
        ]
