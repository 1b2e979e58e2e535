"""The price of one roster while the others are held at theirs, and how a change to it moves that.

It is the model of `fit.py` with one unknown, so a small part of the battles is enough.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from analyzer.analysis.armies import Recruiter, playable
from analyzer.analysis.battles import duel, fresh_seeds, signatures
from analyzer.analysis.beyond import Floor, ceiling, floor_of
from analyzer.analysis.prices import Pricing
from analyzer.analysis.rosters import columns, price_vector
from analyzer.analysis.verdicts import CHEAPEST
from analyzer.games.game import Game
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Armies, Counts, Numbers

FEWEST_PAIRINGS = 60
NEAR = 0.25  # in log: armies drawn at a price this far from the truth still measure it


@dataclass(frozen=True)
class Estimate:
    value: float
    influences: Numbers  # how far each pairing moved it
    one_battle: float  # how far one battle's going the other way would

    @property
    def error(self) -> float:
        return float(np.linalg.norm(self.influences))


def implied(
    copies: Numbers, rest: Numbers, rival: Numbers, scores: Numbers, slope: float, least: float
) -> Estimate:
    """The price of a copy that best explains how armies of `rest` + copies did against `rival`."""

    def model(price: float) -> tuple[Numbers, Numbers]:
        cost = rest + copies * price
        return expit(slope * np.log(cost / rival)), slope * copies / cost

    def pull(price: float) -> float:
        chance, effect = model(price)
        return float((scores - chance) @ effect)

    most = 100 * float(rival.max())
    value = least if pull(least) <= 0 else most if pull(most) >= 0 else brentq(pull, least, most)
    chance, effect = model(value)
    information = max(float(chance * (1 - chance) @ effect**2), 1e-300)
    one_battle = float(np.sqrt(np.mean(effect**2))) / information / 2
    return Estimate(value, (scores - chance) * effect / information, one_battle)


@dataclass(frozen=True)
class Entrant:
    """A roster, in the version of the game in which it is to be measured."""

    game: Game
    roster: str

    def fights_as(self) -> tuple[str, int]:
        place = int(columns(self.game, [self.roster])[0])
        return signatures(self.game)[place], self.game.rosters[self.roster].most_copies


@dataclass(frozen=True)
class Draft:
    """Armies that hold an entrant against armies that do not. Its column is the last."""

    armies: tuple[Armies, Armies]
    seeds: Counts
    price: float

    def part(self, rows: slice) -> "Draft":
        return Draft((self.armies[0][rows], self.armies[1][rows]), self.seeds[rows], self.price)


@dataclass(frozen=True)
class Difference:
    """What a change adds to a fair price."""

    value: float
    error: float
    saving: float  # 3 means that pairing took a third of the battles; 1, that it was not paired
    floor: Floor | None = None  # of the new price, if it is beyond measuring; the rest are then NaN

    @classmethod
    def beyond(cls, floor: Floor) -> "Difference":
        return cls(np.nan, np.nan, np.nan, floor)


NO_DIFFERENCE = Difference(0.0, 0.0, np.nan)


class Field:
    """Rosters at their known fair prices, against which others are measured."""

    def __init__(self, pricing: Pricing, without: Collection[str] = ()) -> None:
        self.run, self._slope = pricing.run, pricing.needed().slope
        self.prices = {r: price for r, price in pricing.fair.items() if r not in without}
        self.usual = float(np.median(list(pricing.fair.values())))
        self.least = CHEAPEST * self.usual
        levels = np.log(pricing.resampled.sum(axis=1))
        self.level_error = float(levels.std())  # of the whole list, which an entrant's price shares
        self._unit_error = float(np.hypot(self.level_error, pricing.slope_error))

    def draft(self, entrant: Entrant, price: float, battles: int, *labels: object) -> Draft:
        game, ids = entrant.game, [*self.prices, entrant.roster]
        generator = generator_for(self.run.seed, "one roster", entrant.roster, *labels)
        prices = price_vector(game, self.prices | {entrant.roster: price})
        rivals = Recruiter(game, prices, generator, self.prices)
        count, kept = max(battles // 2, FEWEST_PAIRINGS), columns(game, ids)
        a, b = Recruiter(game, prices, generator, ids).pairings(count, kept[-1:], rivals=rivals)
        return Draft((a[:, kept], b[:, kept]), fresh_seeds(generator, count), price)

    def _armies(self, entrant: Entrant, draft: Draft) -> tuple[Armies, Armies]:
        game = entrant.game
        a, b = np.zeros((2, len(draft.seeds), len(game.rosters)), np.int32)
        kept = columns(game, [*self.prices, entrant.roster])
        a[:, kept], b[:, kept] = draft.armies
        return a, b

    def play(self, entrant: Entrant, draft: Draft) -> Numbers:
        game, label = entrant.game, f"Pricing {entrant.game.rosters[entrant.roster].name}"
        prices = price_vector(game, self.prices | {entrant.roster: draft.price})
        return duel(game, self._armies(entrant, draft), draft.seeds, prices, self.run, label)

    def estimate(self, draft: Draft, scores: Numbers) -> Estimate:
        (a, b), prices = draft.armies, np.array([*self.prices.values(), 0])
        return implied(
            a[:, -1].astype(float), a @ prices, b @ prices, scores, self._slope, self.least
        )

    def measure(self, entrant: Entrant, draft: Draft) -> Estimate:
        return self.estimate(draft, self.play(entrant, draft))

    def search(self, entrant: Entrant, start: float, battles: int) -> float:
        """A price that is near enough to draw armies at, for a measurement of `battles`."""
        highest = ceiling(entrant.game, self.prices)
        price = min(start, highest)
        for attempt in range(8):
            draft = self.draft(entrant, price, battles // 16, "search", attempt)
            found = self.measure(entrant, draft)
            before, price = price, float(np.clip(found.value, price / 4, min(price * 4, highest)))
            if abs(np.log(price / before)) < NEAR:
                break
        return price

    def price(self, entrant: Entrant, start: float, battles: int) -> Estimate | Floor:
        near = self.search(entrant, start, battles)
        found = self.measure(entrant, self.draft(entrant, near, battles, "alone"))
        return self._floor(entrant, found) or found

    def _floor(self, entrant: Entrant, found: Estimate) -> Floor | None:
        if found.value <= ceiling(entrant.game, self.prices):
            return None
        return floor_of(entrant.game, entrant.roster, self.prices, self.run)

    def margin(self, estimate: Estimate) -> float:
        """The standard error of a price itself, as against a difference of two."""
        return float(np.hypot(estimate.error, estimate.value * self.level_error))

    def from_nothing(self, entrant: Entrant, start: float, battles: int) -> Difference:
        """Its whole price."""
        found = self.price(entrant, start, battles)
        if isinstance(found, Floor):
            return Difference.beyond(found)
        return Difference(found.value, self.margin(found), 1.0)

    def differences(
        self, base: Entrant, price: float, others: Sequence[Entrant], battles: int
    ) -> list[Difference]:
        """Each other's price less the base's, from the same armies and dice if it is near."""
        draft = self.draft(base, price, battles, "paired")
        scores = self.play(base, draft)
        before, results = self.estimate(draft, scores), []
        for other in others:
            if other.fights_as() == base.fights_as():
                results.append(NO_DIFFERENCE)
                continue
            paired, start = self._paired(base, other, draft, scores)
            if paired is None:
                after = self.price(other, start, battles)
            else:
                after = self._floor(other, paired) or paired
            if isinstance(after, Floor):
                results.append(Difference.beyond(after))
                continue
            if paired is None:
                error, saving = float(np.hypot(before.error, after.error)), 1.0
            else:
                # A few made-up battles that went the other way, in case none happened to.
                apart = np.linalg.norm(after.influences - before.influences)
                error = float(np.hypot(apart, 1.5 * before.one_battle))
                saving = (before.error**2 + after.error**2) / error**2
            move = after.value - before.value
            results.append(
                Difference(move, float(np.hypot(error, move * self._unit_error)), saving)
            )
        return results

    def _paired(
        self, base: Entrant, other: Entrant, draft: Draft, scores: Numbers
    ) -> tuple[Estimate | None, float]:
        """Its price from the base's armies; or none, and a guess, if they do not suit it."""
        game, (a, _) = other.game, self._armies(other, draft)
        alike = game.rosters[other.roster].most_copies == base.game.rosters[base.roster].most_copies
        if not (alike and playable(game, a).all()):
            return None, draft.price
        first = len(scores) // 8
        pilot, rest = draft.part(slice(first)), draft.part(slice(first, None))
        early = self.play(other, pilot)
        old, new = self.estimate(pilot, scores[:first]), self.estimate(pilot, early)
        move = abs(new.value - old.value) - np.linalg.norm(new.influences - old.influences)
        if move > NEAR * max(draft.price, self.usual / 10):
            return None, float(np.clip(new.value, draft.price / 4, draft.price * 4))
        return self.estimate(draft, np.concatenate((early, self.play(other, rest)))), draft.price
