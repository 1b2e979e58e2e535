"""What one pricing measures: some rosters and their upgrades, and what ties those together.

A list has the rosters' prices, and then what each upgrade adds. The fit sees an upgrade as the
whole price of its roster with it, which stays above 0 though the upgrade may do harm.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from analyzer.analysis.pricing.compulsory import compulsory_groups
from analyzer.analysis.pricing.fit import Fit, Pairings, Prior, fit_prices
from analyzer.analysis.pricing.scale import on_scale
from analyzer.analysis.rosters import printed_prices, roster_indices, with_offers
from analyzer.games.armies import CHEAPEST_BUILD
from analyzer.games.game import Game
from analyzer.skirmish.matchups import Numbers

# How far an upgrade's worth differs between rosters, as a share of their prices. It is measured for
# each upgrade, from this guess, which weighs as much as so many rosters.
_USUAL_SPREAD, _WEIGHT_OF_THE_GUESS = 0.06, 2.0
_LEAST_SPREAD = 0.02
_HELD = 1e-3  # in log: how tightly the mean price of compulsory rosters is held


class Unknowns:
    def __init__(self, game: Game, rosters: Sequence[str]) -> None:
        self._game = game
        self.rosters = list(rosters)
        self.ids = with_offers(game, rosters)
        self.places = roster_indices(game, self.ids)  # among an army's columns
        self.count = len(rosters)
        position = {id: n for n, id in enumerate(self.ids)}
        offers = [game.offers[id] for id in self.ids[self.count :]]
        # For each unknown, the position of its roster.
        self.buyers = np.array([*range(self.count), *(position[o.roster] for o in offers)], int)
        # Of each offer, the models that get it, over the root of all its roster's models.
        self._breadths = np.array([o.models / game.rosters[o.roster].models ** 0.5 for o in offers])
        alike: dict[str, list[int]] = {}
        for offer in offers:
            alike.setdefault(offer.upgrade, []).append(position[offer.id])
        self._pools = [np.array(pool) for pool in alike.values() if len(pool) > 1]
        self._spreads = np.full(len(self._pools), _USUAL_SPREAD)
        groups = compulsory_groups(game, rosters)
        self._held = [np.array([position[id] for id in group]) for group in groups]
        self._printed = printed_prices(game)[self.places]

    def whole(self, lists: Numbers) -> Numbers:
        """Lists with each upgrade's cost replaced by the price of its roster with it."""
        wholes = lists.copy()
        bare = lists[..., self.buyers[self.count :]]
        wholes[..., self.count :] = np.maximum(
            bare + lists[..., self.count :], CHEAPEST_BUILD * bare
        )
        return wholes

    def added(self, wholes: Numbers) -> Numbers:
        """The way back from `whole`."""
        lists = wholes.copy()
        lists[..., self.count :] -= wholes[..., self.buyers[self.count :]]
        return lists

    def scaled(self, lists: Numbers) -> Numbers:
        """Each row on the ruleset's own scale, with the mean of compulsory rosters as printed."""
        rosters = lists[:, : self.count]
        scaled = on_scale(self._game, self.rosters, rosters)
        lists = np.hstack((scaled, lists[:, self.count :] * scaled[:, :1] / rosters[:, :1]))
        for group in self._held:
            gaps = np.log(lists[:, group] / self._printed[group])
            lists[:, group] /= np.exp(gaps.mean(axis=1, keepdims=True))
        return lists

    def fit(self, pairings: Pairings, played: Numbers, generator: np.random.Generator) -> Fit:
        """Fit a list to pairings whose armies were drawn at about the list `played`."""
        if len(self.ids) == self.count and not self._held:
            return fit_prices(pairings, played, generator)
        # A unit with two upgrades costs as one with each, less one with none.
        offers = np.arange(self.count, len(self.ids))
        shape = len(self.ids), len(self.ids)
        bare = sparse.csr_matrix((np.ones(len(offers)), (offers, self.buyers[offers])), shape)
        a, b = (side - side @ bare for side in (pairings.a, pairings.b))
        wholes = self.whole(played)
        prior = self._prior(wholes)
        fit = fit_prices(Pairings(a, b, pairings.scores), wholes, generator, prior)
        self._measure_spreads(prior.misses(np.log(np.append(fit.prices, 1))), fit.reliance)
        return replace(fit, prices=self.added(fit.prices), resampled=self.added(fit.resampled))

    def _prior(self, wholes: Numbers) -> Prior:
        """An upgrade is worth about the same to each of its buyers, and some levels are held."""
        width = len(self.ids) + 1
        blocks, targets = [sparse.csr_matrix((0, width))], []
        for pool, spread in zip(self._pools, self._spreads, strict=True):
            # Armour adds a share of a model's price, and a gun a fixed sum. This is between.
            shares = self._breadths[pool - self.count] / np.sqrt(wholes[self.buyers[pool]])
            deviations = np.eye(len(pool)) - np.outer(shares, shares) / (shares @ shares)
            rows = np.zeros((len(pool), width))
            rows[:, pool], rows[:, self.buyers[pool]] = deviations, -deviations
            blocks.append(sparse.csr_matrix(rows / spread))
            targets += [0.0] * len(pool)
        for group in self._held:
            row = np.zeros(width)
            row[: self.count] = -1 / self.count
            row[group] += 1 / len(group)
            blocks.append(sparse.csr_matrix(row / _HELD))
            targets.append(float(row[:-1] @ np.log(wholes)) / _HELD)
        return Prior(sparse.vstack(blocks).tocsr(), np.array(targets))

    def _measure_spreads(self, misses: Numbers, reliance: Numbers) -> None:
        """Take one step of MacKay's fixed point toward each pool's likeliest spread."""
        first = 0
        for n, pool in enumerate(self._pools):
            rows = slice(first, first + len(pool))
            first += len(pool)
            squares = np.sum((misses[rows] * self._spreads[n]) ** 2)
            measured = max(len(pool) - 1 - reliance[rows].sum(), 0)  # degrees of freedom
            variance = squares + _WEIGHT_OF_THE_GUESS * _USUAL_SPREAD**2
            self._spreads[n] = max(
                (variance / (measured + _WEIGHT_OF_THE_GUESS)) ** 0.5, _LEAST_SPREAD
            )
