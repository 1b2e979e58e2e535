"""Giving drawn rosters their upgrades, and joining heroes to units."""

import numpy as np
from numpy.typing import NDArray

from analyzer.games.armies import Catalogue
from analyzer.skirmish.matchups import Counts

_BARE_SHARE = 0.25  # at least this share of the copies of a roster take no upgrade
_JOINING_SHARE = 0.7  # of the heroes who have a unit to join
_KINDS_JOINED = 8  # of an army's first kinds of roster, among which heroes find their units
NONE = -1


class _Lists:
    """A list of numbers for each key from 0 up, from which to draw for many keys at once."""

    def __init__(self, keys: Counts, values: Counts) -> None:
        order = np.argsort(keys, kind="stable")
        self._keys, self._values = keys[order], np.append(values[order], NONE)

    def sizes(self, keys: Counts) -> Counts:
        return np.searchsorted(self._keys, keys, "right") - np.searchsorted(self._keys, keys)

    def draw(self, keys: Counts, generator: np.random.Generator) -> Counts:
        """A random number from each key's list, or `NONE` if that is empty."""
        sizes = self.sizes(keys)
        picks = np.searchsorted(self._keys, keys) + (generator.random(keys.shape) * sizes)
        return np.where(sizes > 0, self._values[picks.astype(np.int64)], NONE)


class Outfitter:
    """Picks among the kinds of unit that can be made of some rosters and offers."""

    def __init__(
        self, catalogue: Catalogue, among: Counts, may_join: bool, generator: np.random.Generator
    ) -> None:
        self._catalogue = catalogue
        self._generator = generator
        count = len(catalogue.columns)
        is_barred = np.ones(count, np.int32)
        is_barred[among] = is_barred[count - len(catalogue.builds) :] = 0
        # The columns of the kinds of unit that may be drawn.
        is_drawn = catalogue.for_units(is_barred) == 0
        self.units = np.flatnonzero(is_drawn & (may_join | (catalogue.hosts == catalogue.heroes)))
        if catalogue.is_plain:
            return
        hosts, heroes = catalogue.hosts[self.units], catalogue.heroes[self.units]
        is_joined = hosts != heroes
        is_upgraded = ~is_joined & (hosts != self.units)
        self._upgraded = _Lists(hosts[is_upgraded], self.units[is_upgraded])
        self._joined = _Lists((hosts * count + heroes)[is_joined], self.units[is_joined])
        holders, parts = catalogue.contents[self.units].nonzero()
        self._holding = _Lists(parts, self.units[holders])
        self._members = np.zeros((count + 1, 2), np.int64)  # of each joined unit, as columns
        for n in self.units[is_joined]:
            host, hero = catalogue.build(catalogue.columns[n]).members()
            self._members[n] = catalogue.places[host.id], catalogue.places[hero.id]

    def units_with(self, columns: Counts) -> Counts:
        """For each roster, offer or build, a random kind of unit that holds it."""
        if self._catalogue.is_plain:
            return columns
        units = self._holding.draw(columns, self._generator)
        is_bare = self._generator.random(len(columns)) < _BARE_SHARE
        return np.where(is_bare | (units == NONE), columns, units)

    def outfit(
        self, rosters: Counts, is_wanted: NDArray[np.bool_], is_bare: bool
    ) -> tuple[Counts, Counts]:
        """The kind of unit that each army's rosters become, and the joined unit that each leads to.

        A joined unit is listed at both its host's place and its hero's, and other places have
        `NONE`. The host and the hero then have the upgrades that they have in it.
        """
        joined = np.full(rosters.shape, NONE)
        if self._catalogue.is_plain or is_bare:
            return rosters, joined
        generator = self._generator
        bare_share = np.maximum(1 / (1 + self._upgraded.sizes(rosters)), _BARE_SHARE)
        stays_bare = generator.random(rosters.shape) < bare_share
        units = np.where(stays_bare, rosters, self._upgraded.draw(rosters, generator))
        rows = np.arange(len(rosters))
        first = rosters[:, :_KINDS_JOINED]
        for hero in range(first.shape[1]):
            is_free = (is_wanted & (joined == NONE))[:, :_KINDS_JOINED]
            keys = first * len(self._catalogue.columns) + first[:, [hero]]
            may_host = is_free & is_free[:, [hero]] & (self._joined.sizes(keys) > 0)
            host = (may_host * generator.random(first.shape)).argmax(axis=1)
            joins = may_host[rows, host] & (generator.random(len(rows)) < _JOINING_SHARE)
            builds = self._joined.draw(keys[rows, host][joins], generator)
            joined[joins, hero] = joined[joins, host[joins]] = builds
            units[joins, host[joins]], units[joins, hero] = self._members[builds].T
        return units, joined

    def assembled(self, units: Counts, joined: Counts, copies: Counts) -> tuple[Counts, Counts]:
        """The kinds of unit in each army and their copies, once the heroes have joined."""
        joined = joined[:, :_KINDS_JOINED]
        if not (joined != NONE).any():
            return units, copies
        first = copies[:, :_KINDS_JOINED]
        is_partner = joined[:, :, None] == joined[:, None, :]
        pairs = np.where(is_partner, first[:, None, :], first[:, :, None]).min(axis=2)
        pairs[joined == NONE] = 0
        is_hero = units[:, :_KINDS_JOINED] == self._members[joined, 1]
        left = copies.copy()
        left[:, :_KINDS_JOINED] -= pairs
        return np.hstack((units, joined)), np.hstack((left, pairs * is_hero))
