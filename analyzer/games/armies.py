"""What armies are made of, beyond bare rosters: upgrades, built units and slots.

An army is a row of counts with a column for each roster, then each offer, then each build. A
roster's or an offer's count is its total in the army, so a row times a price list is the army's
cost. The builds cost nothing more, and only say how those totals are put together.
"""

import functools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from analyzer.ruleset.model.schema import Text
from analyzer.skirmish.matchups import Armies, Counts, Numbers

CHEAPEST_BUILD = 0.1  # of its bare roster's price, however much its upgrades give back


@dataclass(frozen=True)
class Slot:
    """A part of an army, such as its leaders, which is counted in copies of rosters."""

    least: int
    most: int


@dataclass(frozen=True)
class Offer:
    """An upgrade, as one roster may buy it."""

    roster: str
    upgrade: str
    name: Text  # of the upgrade
    points: float | None
    has_own_price: bool  # the roster sets `points`, and not the upgrade
    group: str  # a unit takes at most one upgrade of a group, unless this is empty
    models: int  # that get it
    adds: int  # models, to the unit
    words: str  # what it does
    abilities: Mapping[str, str]  # name: text
    unplayed: tuple[str, ...]  # its rules that the battles leave out

    @property
    def id(self) -> str:
        return f"{self.roster}+{self.upgrade}"


@dataclass(frozen=True)
class Build:
    """One copy of a roster, as a player fields it."""

    roster: str
    upgrades: tuple[str, ...] = ()  # in the order that the roster lists them
    hero: "Build | None" = None  # who has joined it
    passengers: tuple["Build", ...] = ()

    @functools.cached_property
    def id(self) -> str:
        """How an army names it, such as `guards+banner+captain`."""
        return "+".join(word for m in self.members() for word in (m.roster, *m.upgrades))

    def members(self) -> Iterator["Build"]:
        """Each roster in it with its own upgrades: itself, its hero, and then its passengers."""
        yield replace(self, hero=None, passengers=())
        for other in filter(None, (self.hero, *self.passengers)):
            yield from other.members()

    def pieces(self) -> Iterator["Build"]:
        """Itself, and every smaller build that it is put together from."""
        yield from (*self.members(), *self.passengers, replace(self, passengers=()), self)

    def neighbours(self, offers: Sequence[Offer]) -> Iterator["Build"]:
        """The builds in which it or its hero takes, swaps or drops one of these upgrades."""
        own = [offer for offer in offers if offer.roster == self.roster]
        for offer in own:
            rivals = {other.upgrade for other in own if offer.group and other.group == offer.group}
            taken = (set(self.upgrades) - rivals) | {offer.upgrade}
            if offer.upgrade in self.upgrades:
                taken.remove(offer.upgrade)
            yield replace(self, upgrades=tuple(o.upgrade for o in own if o.upgrade in taken))
        if self.hero:
            yield from (replace(self, hero=hero) for hero in self.hero.neighbours(offers))

    def parts(self) -> Counter[str]:
        """The ids of the rosters and offers that it pays for."""
        parts: Counter[str] = Counter()
        for member in self.members():
            parts[member.roster] += 1
            parts.update(f"{member.roster}+{upgrade}" for upgrade in member.upgrades)
        return parts


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The columns of a game's armies.

    Each column also stands for a kind of unit: a bare roster, a roster with one upgrade, or a
    build. `units` and `totals` go between the two ways to count.
    """

    rosters: Sequence[str]
    offers: Mapping[str, Offer] = field(default_factory=dict)
    builds: Mapping[str, Build] = field(default_factory=dict)

    @functools.cached_property
    def columns(self) -> list[str]:
        return [*self.rosters, *self.offers, *self.builds]

    @functools.cached_property
    def places(self) -> dict[str, int]:
        return {id: n for n, id in enumerate(self.columns)}

    @property
    def is_plain(self) -> bool:
        """Whether every unit is a bare roster."""
        return not (self.offers or self.builds)

    def build(self, id: str) -> Build:
        """The kind of unit that any column stands for."""
        if id in self.offers:
            return Build(self.offers[id].roster, (self.offers[id].upgrade,))
        return self.builds.get(id) or Build(id)

    @functools.cached_property
    def hosts(self) -> Counts:
        """For each column, the place of its unit's own roster."""
        return np.array([self.places[self.build(id).roster] for id in self.columns])

    @functools.cached_property
    def heroes(self) -> Counts:
        """For each column, the place of the roster that has joined its unit, or else its own."""
        builds = map(self.build, self.columns)
        return np.array([self.places[(build.hero or build).roster] for build in builds])

    @functools.cached_property
    def contents(self) -> Any:
        """A sparse matrix: what one unit of each kind adds to each column of totals."""
        from scipy import sparse  # it is slow to load, and plain games never need it

        cells = {(n, n): 1 for n in range(len(self.columns))}
        for n, id in enumerate(self.columns):
            cells |= {(n, self.places[part]): k for part, k in self.build(id).parts().items()}
        return sparse.csr_array((list(cells.values()), np.array(list(cells)).T), dtype=np.int32)

    @functools.cached_property
    def _separation(self) -> Any:
        """The inverse of `contents`. Parts nest at most two deep, so its series ends early."""
        from scipy import sparse

        same = sparse.csr_array(sparse.identity(len(self.columns), np.int32))
        parts = self.contents - same
        return same - parts + parts @ parts

    def totals(self, units: Armies) -> Armies:
        """Armies that are counted in units, as totals."""
        return units if self.is_plain else _product(units, self.contents)

    def units(self, armies: Armies) -> Armies:
        """Armies as the number of units of each kind."""
        return armies if self.is_plain else _product(armies, self._separation)

    def for_units(self, values: Any) -> Any:
        """The sum for each kind of unit of something that its parts have, such as models."""
        return values if self.is_plain else self.contents @ values

    def unit_prices(self, prices: Numbers) -> Numbers:
        return np.asarray(np.maximum(self.for_units(prices), CHEAPEST_BUILD * prices[self.hosts]))


def _product(armies: Armies, matrix: Any) -> Armies:
    from scipy import sparse

    return np.asarray((sparse.csr_array(armies) @ matrix).toarray(), np.int32)
