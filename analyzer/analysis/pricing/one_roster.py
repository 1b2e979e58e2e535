"""The price of one roster while the others are held at theirs.

It is the model of `fit.py` with one unknown, so a small part of the battles is enough.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from analyzer.analysis.battles.armies import Recruiter, playable
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds, scores_of, signatures
from analyzer.analysis.pricing.ceilings import Floor, ceiling, floor_of
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.pricing.verdicts import CHEAPEST
from analyzer.analysis.rosters import no_armies, price_vector, roster_indices
from analyzer.games.game import Game
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Armies, Counts, Numbers, Results

FEWEST_BATTLES = 120
NEAR = 0.25  # in log: armies drawn at a price this far from the truth still measure it


@dataclass(frozen=True)
class Estimate:
    """One roster's measured price, and what its error is worked out from."""

    value: float
    influences: Numbers  # how far each pairing moved it
    one_battle: float  # how far one battle's going the other way would

    @property
    def error(self) -> float:
        return float(np.linalg.norm(self.influences))


def implied_price(
    copies: Numbers, rest: Numbers, rival: Numbers, scores: Numbers, slope: float, least: float
) -> Estimate:
    """The price of a copy that best explains the scores of some armies.

    Each array has an entry for each battle: the roster's `copies` in the army, the cost of the
    `rest` of it, and the cost of its `rival`. The price is no lower than `least`.
    """

    def model(price: float) -> tuple[Numbers, Numbers]:
        """At this price, each army's chance to win, and the derivative of its log-odds."""
        cost = rest + copies * price
        return expit(slope * np.log(cost / rival)), slope * copies / cost

    def pull(price: float) -> float:
        """The derivative of the log-likelihood at this price."""
        chance, effect = model(price)
        return float((scores - chance) @ effect)

    most = 100 * float(rival.max())
    if pull(least) <= 0:
        value = least
    elif pull(most) >= 0:
        value = most
    else:
        value = brentq(pull, least, most)
    chance, effect = model(value)
    information = max(float(chance * (1 - chance) @ effect**2), 1e-300)
    one_battle = float(np.sqrt(np.mean(effect**2))) / information / 2
    return Estimate(value, (scores - chance) * effect / information, one_battle)


@dataclass(frozen=True)
class Entrant:
    """A roster, in the version of the game in which it is to be measured."""

    game: Game
    roster: str
    stand_ins: tuple[str, ...] = ()  # if there are any, one of them takes its place in each battle

    @property
    def places(self) -> Counts:
        """The indices in the game of the rosters that fight for the entrant."""
        return roster_indices(self.game, self.stand_ins or [self.roster])

    @property
    def drawn_as(self) -> object:
        """All that says which armies can hold it."""
        roster = self.game.rosters[self.roster]
        return roster.most_copies, roster.slot, roster.joins

    def fights_as(self) -> tuple[list[str], object]:
        """A value that is equal for two entrants if they are drawn and fight alike."""
        return [signatures(self.game)[place] for place in self.places], self.drawn_as


@dataclass(frozen=True)
class DrawnBattles:
    """Armies with an entrant against armies without it. The entrant's column is the last."""

    armies: tuple[Armies, Armies]
    columns: tuple[str, ...]  # the ids of the others
    seeds: Counts
    price: float

    @classmethod
    def joined(cls, parts: Sequence["DrawnBattles"]) -> "DrawnBattles":
        a, b = (np.concatenate([part.armies[side] for part in parts]) for side in (0, 1))
        seeds = np.concatenate([part.seeds for part in parts])
        return replace(parts[0], armies=(a, b), seeds=seeds)


class Field:
    """Rosters at their known fair prices, against which others are measured."""

    def __init__(self, pricing: Pricing, without: Collection[str] = ()) -> None:
        self.run = pricing.run
        self.slope = pricing.require_prices().slope
        self.slope_error = pricing.slope_error  # as a share of it
        self.prices = {r: price for r, price in pricing.fair.items() if r not in without}
        offers = pricing.game.offers
        self._upgrades = {
            id: worth for id, worth in pricing.upgrades.items() if offers[id].roster in self.prices
        }
        self.usual = float(np.median(list(pricing.fair.values())))
        self.least = CHEAPEST * self.usual
        levels = np.log(pricing.resampled.sum(axis=1))
        self.level_error = float(levels.std())  # of the whole list, which an entrant's price shares

    def draft(self, entrant: Entrant, price: float, battles: int, *labels: object) -> DrawnBattles:
        """Draw the armies and dice of some battles. `labels` choose the random stream."""
        game = entrant.game
        others = [*self.prices, *(id for id in self._upgrades if id in game.offers)]
        generator = generator_for(self.run.seed, "one roster", entrant.roster, *labels)
        prices = price_vector(game, self._price_list | {entrant.roster: price})
        rivals = Recruiter(game, prices, generator, others)
        holders = Recruiter(game, prices, generator, [*others, entrant.roster])
        columns = *others, *game.builds
        kept = roster_indices(game, [*columns, entrant.roster])
        a, b = holders.pairings(battles, kept[-1:], rivals=rivals)
        seeds = fresh_seeds(generator, battles)
        return DrawnBattles((a[:, kept], b[:, kept]), columns, seeds, price)

    @property
    def _price_list(self) -> dict[str, float]:
        return self.prices | self._upgrades

    def _armies(self, entrant: Entrant, draft: DrawnBattles) -> tuple[Armies, Armies]:
        """A draft's armies, with every column of the entrant's game."""
        game = entrant.game
        count = len(draft.seeds)
        a, b = no_armies(game, 2, count)
        kept = roster_indices(game, draft.columns)
        a[:, kept], b[:, kept] = (side[:, :-1] for side in draft.armies)
        places = entrant.places[draft.seeds // 2 % len(entrant.places)]
        a[np.arange(count), places] = draft.armies[0][:, -1]
        return a, b

    def can_play(self, entrant: Entrant, draft: DrawnBattles) -> bool:
        """Whether armies that were drawn for another entrant are legal with this one."""
        game = entrant.game
        if not game.catalogue.places.keys() >= set(draft.columns):
            return False
        # The draft filled the slots as far as it could, so only their tops are in question.
        none = np.zeros(len(game.slots) + 1, np.int64)
        return bool(playable(game, self._armies(entrant, draft)[0], none).all())

    def play(self, entrant: Entrant, draft: DrawnBattles) -> Results:
        game = entrant.game
        label = f"Pricing {game.rosters[entrant.roster].name}"
        prices = price_vector(game, self._price_list)
        prices[entrant.places] = draft.price
        return fight_once(game, self._armies(entrant, draft), draft.seeds, prices, self.run, label)

    def costs(self, draft: DrawnBattles) -> tuple[Numbers, Numbers, Numbers]:
        """The entrant's copies in each army, what the rest of it costs, and what its rival does."""
        a, b = draft.armies
        known = self._price_list
        prices = np.array([*(known.get(id, 0) for id in draft.columns), 0])
        return a[:, -1].astype(float), a @ prices, b @ prices

    def measure(self, entrant: Entrant, price: float, battles: int, *labels: object) -> Estimate:
        """The entrant's price, from armies that are drawn with it at this price."""
        draft = self.draft(entrant, price, max(battles, FEWEST_BATTLES), *labels)
        scores = scores_of(self.play(entrant, draft).tallies)
        return implied_price(*self.costs(draft), scores, self.slope, self.least)

    def search(self, entrant: Entrant, start: float, battles: int) -> float:
        """A price that is near enough to draw armies at, for a measurement of `battles`."""
        highest = ceiling(entrant.game, self.prices)
        price = min(start, highest)
        for attempt in range(8):
            estimate = self.measure(entrant, price, battles // 16, "search", attempt)
            before = price
            price = float(np.clip(estimate.value, price / 4, min(price * 4, highest)))
            if abs(np.log(price / before)) < NEAR:
                break
        return price

    def price(self, entrant: Entrant, start: float, battles: int) -> Estimate | Floor:
        """The entrant's price, searched for from `start`, or else its floor."""
        near = self.search(entrant, start, battles)
        estimate = self.measure(entrant, near, battles, "alone")
        return self.floor(entrant, estimate) or estimate

    def floor(self, entrant: Entrant, estimate: Estimate) -> Floor | None:
        """The entrant's floor, if the estimate is past the ceiling and battles bear that out."""
        if estimate.value <= ceiling(entrant.game, self.prices):
            return None
        return floor_of(entrant.game, entrant.roster, self.prices, self.run)

    def margin(self, estimate: Estimate) -> float:
        """The standard error of a price itself, as against a difference of two."""
        return float(np.hypot(estimate.error, estimate.value * self.level_error))
