"""Buying copies of a few kinds of unit for many armies at once, within every limit."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.battles.army_rules import ArmyRules
from analyzer.skirmish.matchups import Counts, Numbers


@dataclass(frozen=True)
class Shop:
    prices: Numbers  # of each kind of unit
    # For each roster:
    models: NDArray[Any]
    most: Counts  # copies
    rooms: Counts  # the most models in an army that holds it
    rules: ArmyRules


class Baskets:
    """Each army's budget, the rosters that it may buy, and the `copies` that it has bought."""

    def __init__(
        self, shop: Shop, budgets: Numbers, rosters: Counts, units: Counts, filled: Counts
    ) -> None:
        """`rosters` is padded with -1. `units` is what each is bought as, and `filled` has the
        copies that are already in each slot."""
        self._rules = shop.rules
        self._budgets = budgets
        self._filled = filled.copy()
        self.copies = np.zeros(rosters.shape, np.int64)
        self.prices = shop.prices[np.where(rosters < 0, len(shop.most) - 1, units)]
        self._models = shop.models[rosters]
        self._most = np.where(rosters < 0, 0, shop.most[rosters])
        self._rooms = np.where(rosters < 0, shop.rooms.max(), shop.rooms[rosters])
        self._slots = shop.rules.slot_of[rosters]
        self._sets = shop.rules.in_set[rosters] > 0
        self._taken = np.zeros_like(self._sets[:, 0])  # the sets of which each army has a roster
        self._rows = np.arange(len(rosters))

    def buy(self, limit: Any, among: NDArray[np.bool_]) -> None:
        """Add copies of each kind in `among`, up to `limit`, while points and room last."""
        limit = np.where(among, limit, 0)
        for n in np.flatnonzero(among.any(axis=0)).tolist():
            self._buy_kind(n, limit[:, n] - self.copies[:, n])

    def fill_slots(self, least: Counts, among: NDArray[np.bool_]) -> None:
        """Add the copies that each army's slots still lack."""
        for n in np.flatnonzero(among.any(axis=0)).tolist():
            lacking = (least - self._filled)[self._rows, self._slots[:, n]]
            self._buy_kind(n, np.where(among[:, n], lacking, 0))

    def _buy_kind(self, n: int, wanted: NDArray[Any]) -> None:
        copies, rooms, slots = self.copies, self._rooms, self._slots[:, n]
        money = self._budgets - (copies * self.prices).sum(axis=1)
        seats = np.where(copies > 0, rooms, rooms[:, [n]]).min(axis=1)
        seats = np.minimum(seats, rooms[:, n]) - (copies * self._models).sum(axis=1)
        room = np.minimum(money // self.prices[:, n], seats // self._models[:, n])
        room = np.minimum(room, self._most[:, n] - copies[:, n])
        room = np.minimum(room, self._rules.most[slots] - self._filled[self._rows, slots])
        room[(copies[:, n] == 0) & (self._taken & self._sets[:, n]).any(axis=1)] = 0
        more = np.maximum(np.minimum(room, wanted), 0).astype(np.int64)
        copies[:, n] += more
        self._filled[self._rows, slots] += more
        self._taken |= self._sets[:, n] & (more > 0)[:, None]
