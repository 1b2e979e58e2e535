"""The pairs of rosters that a rebalance keeps apart, since they are too strong together."""

import itertools
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from analyzer.analysis.battles.army_rules import by_shared_roster
from analyzer.analysis.intervals import Z
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.rosters import drawn_rosters
from analyzer.games.game import Game
from analyzer.ruleset.model.editor.edits import Edit, edit_at

# The pairs that share a roster are one rule for players to remember, and there are few rules.
_ROSTERS_A_RULE = 7
_MOST_BARRED = 0.4  # the share of the rosters that one may be kept from
_PARTNERS_OF_A_HUB = 3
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
    pairs: tuple[tuple[str, str], ...] = ()

    def parts(self, one: str, other: str) -> bool:
        """Whether these two are kept apart already."""
        return (one, other) in self.pairs or (other, one) in self.pairs

    def hubs(self) -> list[str]:
        """The rosters that are too strong beside several others."""
        rules = by_shared_roster(self.pairs)
        return [roster for roster, others in rules.items() if len(others) >= _PARTNERS_OF_A_HUB]

    def with_pair(self, one: str, other: str) -> "Rivals | None":
        """These with two more kept apart, or None if there is no room for that."""
        pairs = (*self.pairs, (one, other))
        rules = by_shared_roster(pairs)
        rosters = len(drawn_rosters(self.game))
        if len(rules) > max(rosters // _ROSTERS_A_RULE, 1):
            return None
        if max(len(others) for others in rules.values()) > max(_MOST_BARRED * rosters, 1):
            return None
        return replace(self, pairs=pairs)

    def changes(self) -> list[Edit]:
        ids = (f"rivals-{n}" for n in itertools.count(1))
        free = (id for id in ids if id not in self.game.ruleset.one_of)
        return [
            edit_at(self.game.tree, ["one_of", id], list(pair))
            for pair, id in zip(self.pairs, free, strict=False)
        ]
