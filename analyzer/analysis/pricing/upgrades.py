"""From the measured worth of upgrades to verdicts, and to prices that are fit to print."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from analyzer.analysis.intervals import bonferroni_z
from analyzer.analysis.pricing.verdicts import BAND, TOO_SMALL, rounded_cost
from analyzer.dice.expressions import checked_number
from analyzer.games.armies import Offer
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.ruleset.model.editor.edits import Edit, edit_at, roster_edit
from analyzer.skirmish.matchups import Numbers

_OF_ITS_ROSTER = 1 / 3  # a cheap upgrade may be off by as much as one that costs this share of it
_CHEAP_ROSTER = 10  # below this price, upgrades are printed in tenths of a point
_COLUMNS = ["id", "what", "points", "worth", "low", "high", "verdict", "suggested", "note"]


def leeway(cost: float, roster_price: float, band: float) -> float:
    """How far an upgrade's worth may be from its cost, for that to be fair."""
    return band * max(abs(cost), _OF_ITS_ROSTER * roster_price)


class Worths:
    """What each upgrade was measured to add, and what follows from that under any list of costs."""

    def __init__(
        self,
        game: Game,
        fair: Mapping[str, float],
        worths: Mapping[str, float],
        resampled: Numbers,
    ) -> None:
        """`fair` has the rosters' prices, and `resampled` a column for each of the `worths`."""
        self._game = game
        self._fair = fair
        self._worths = worths
        self._resampled = dict(zip(worths, resampled.T, strict=True))
        low, high = np.quantile(resampled, (0.025, 0.975), axis=0) if worths else ((), ())
        self._bounds = {
            id: (min(least, worth), max(most, worth))
            for (id, worth), least, most in zip(worths.items(), low, high, strict=True)
        }

    def _leeway(self, offer: Offer, cost: float, band: float) -> float:
        return leeway(cost, self._fair[offer.roster], band)

    def verdict(self, offer: Offer, band: float = BAND) -> str:
        if offer.id not in self._worths:
            return "not-rated"
        if offer.points is None:
            return "unpriced"
        low, high = self._bounds[offer.id]
        room = self._leeway(offer, offer.points, band)
        if low > offer.points + room:
            return "underpriced"
        if offer.unplayed:  # its cost pays for more than was measured
            return "unclear"
        if high < offer.points - room:
            return "overpriced"
        is_inside = offer.points - room <= low and high <= offer.points + room
        return "fair" if is_inside else "unclear"

    def may_stand(self, offer: Offer, cost: float, band: float = BAND) -> bool:
        low, high = self._bounds[offer.id]
        gap = abs(self._worths[offer.id] - cost)
        return low <= cost <= high or gap <= self._leeway(offer, cost, band)

    def suggested(self) -> dict[str, float]:
        """A new cost for each offer whose printed one is shown to be wrong."""
        offers = self._game.offers
        wrong = [
            id
            for id in self._worths
            if (cost := offers[id].points) is None
            or not (offers[id].unplayed or self.may_stand(offers[id], cost))
        ]
        stale = {offers[id].upgrade for id in wrong}
        aims = {id: w for id, w in self._worths.items() if offers[id].upgrade in stale}
        costs = printable(self._game, aims, self._fair, BAND)
        shared = _shared_costs(self._game, costs)
        return {
            id: cost for id, cost in costs.items() if id in wrong or offers[id].upgrade in shared
        }

    def taken(self, costs: Mapping[str, float]) -> tuple[list[str], list[str]]:
        """The offers that a player would always take at these costs, and those never.

        One is always taken if it clearly beats taking nothing, and every rival in its group.
        It is never taken if any of those clearly beats it.
        """
        groups = defaultdict(list)
        for id in self._worths:
            offer = self._game.offers[id]
            if id in costs and not offer.unplayed:
                groups[offer.roster, offer.group or id].append(offer)
        always, never = [], []
        z = bonferroni_z(len(self._worths))  # so many are looked at that some would by chance
        for rivals in groups.values():
            gains = {offer.id: self._resampled[offer.id] - costs[offer.id] for offer in rivals}
            for offer in rivals:
                own = gains[offer.id]
                others = [0 * own, *(gain for id, gain in gains.items() if id != offer.id)]
                leads = own - np.array(others)
                low, high = (leads.mean(axis=1) + way * z * leads.std(axis=1) for way in (-1, 1))
                room = self._leeway(offer, costs[offer.id], BAND)
                if (low > room).all():
                    always.append(offer.id)
                elif (high < -room).any():
                    never.append(offer.id)
        return always, never

    def table(self, note: str, band: float = BAND) -> pd.DataFrame:
        """A row for each of the game's offers. `note` is said of every one that was measured."""
        suggested = self.suggested()
        rows = []
        for id, offer in self._game.offers.items():
            worth = self._worths.get(id, np.nan)
            low, high = self._bounds.get(id, (np.nan, np.nan))
            notes = [*_notes(offer, worth, low, high), note if id in self._worths else ""]
            cost = suggested.get(id, offer.points)
            figures = offer.points, worth, low, high, self.verdict(offer, band), cost
            rows.append((id, self._game.offer_name(id), *figures, "; ".join(filter(None, notes))))
        return pd.DataFrame(rows, columns=_COLUMNS).astype({"points": float, "suggested": float})


def _notes(offer: Offer, worth: float, low: float, high: float) -> Iterator[str]:
    if offer.unplayed:
        names = ", ".join(offer.unplayed)
        yield _("its price leaves out what is not modelled: {abilities}", abilities=names)
    if np.isnan(worth):
        yield _("its roster has no fair price")
    elif high < 0:
        yield _("it does harm as the computer plays it")
    elif low <= 0:
        yield _(TOO_SMALL)


def printable(
    game: Game, aims: Mapping[str, float], roster_prices: Mapping[str, float], band: float
) -> dict[str, float]:
    """Round costs for these offers. An upgrade gets one cost for all, where that is within `band`.

    None is below 0, unless it already gives points back.
    """
    by_upgrade = defaultdict(list)
    for id in aims:
        if not game.offers[id].unplayed:
            by_upgrade[game.offers[id].upgrade].append(game.offers[id])
    costs = {}
    for offers in by_upgrade.values():
        prices = [roster_prices[offer.roster] for offer in offers]
        step = 1 if min(prices) >= _CHEAP_ROSTER else 0.1
        wanted = [aims[o.id] if (o.points or 0) < 0 else max(aims[o.id], 0) for o in offers]
        common = rounded_cost(float(np.mean(wanted)), step)
        gaps = zip(wanted, prices, strict=True)
        suits_all = all(abs(aim - common) <= leeway(common, price, band) for aim, price in gaps)
        for offer, aim in zip(offers, wanted, strict=True):
            costs[offer.id] = common if suits_all else rounded_cost(aim, step)
    return costs


def _shared_costs(game: Game, costs: Mapping[str, float]) -> dict[str, float]:
    """The upgrades that would cost the same for every roster, with those costs."""
    every = defaultdict(set)
    for id, offer in game.offers.items():
        every[offer.upgrade].add(costs.get(id, offer.points))
    shared = {upgrade: some.pop() for upgrade, some in every.items() if len(some) == 1}
    return {upgrade: cost for upgrade, cost in shared.items() if cost is not None}


def _file(game: Game, section: str, id: str) -> str:
    """The file in which an entry is written."""
    entry = game.source.tree.at([section, id])
    return re.split(", (?:line|sheet|row) ", entry.place)[0] if entry else ""


def cost_edits(game: Game, costs: Mapping[str, float]) -> list[Edit]:
    """The edits that give these offers these costs: on the upgrade, or else roster by roster."""
    offers = game.offers
    costs = {id: cost for id, cost in costs.items() if cost != offers[id].points}
    changed = {offers[id].upgrade for id in costs}
    # A user may be writing only the file of the rosters, so an upgrade in another stays as it is.
    changed -= {
        o.upgrade
        for o in offers.values()
        if _file(game, "upgrades", o.upgrade) != _file(game, "rosters", o.roster)
    }
    shared = {id: cost for id, cost in _shared_costs(game, costs).items() if id in changed}
    edits = [
        edit_at(game.tree, ["upgrades", id, "points"], checked_number(cost))
        for id, cost in shared.items()
    ]
    lists = defaultdict(list)
    rewritten = []
    for id, offer in offers.items():
        own = costs.get(id, offer.points if offer.has_own_price else None)
        if offer.upgrade in shared:
            own = None
        lists[offer.roster].append(offer.upgrade if own is None else f"{offer.upgrade}({own:g})")
        if own != (offer.points if offer.has_own_price else None):
            rewritten.append(offer.roster)
    return edits + [roster_edit(r, "upgrades", lists[r]) for r in dict.fromkeys(rewritten)]


def taken_words(game: Game, always: list[str], never: list[str]) -> list[str]:
    """Sentences on the result of `Worths.taken`."""
    words = []
    if always:
        names = ", ".join(map(game.offer_name, always))
        words.append(
            _("Always worth taking, so no choice at this cost: {upgrades}.", upgrades=names)
        )
    if never:
        names = ", ".join(map(game.offer_name, never))
        words.append(_("Never worth taking at this cost: {upgrades}.", upgrades=names))
    return words
