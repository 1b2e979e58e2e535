"""Many units as flat arrays: one row for each weapon, and one for each kind of model."""

from collections.abc import Sequence

import numpy as np

from analyzer.analysis.formula.bounds import SIZE
from analyzer.games.space import Stat, Unit, size_of
from analyzer.skirmish.matchups import Numbers


class Batch:
    def __init__(self, units: Sequence[Unit]) -> None:
        self.size = len(units)
        self._kinds = [kind for unit in units for kind in unit]
        self._arms = [arm for kind in self._kinds for arm in kind.arms]
        self.unit_of = np.repeat(np.arange(len(units)), [len(unit) for unit in units])
        self.kind_of = np.repeat(np.arange(len(self._kinds)), [len(k.arms) for k in self._kinds])
        self.counts = np.array([kind.count for kind in self._kinds], float)
        self.sizes = np.array([size_of(unit) for unit in units], float)
        self.is_melee = np.array([arm.is_melee for arm in self._arms], bool)

    def of_models(self, stat: Stat) -> Numbers:
        if stat.key == SIZE:
            return self.sizes[self.unit_of]
        return np.array([k.values.get(stat.key, stat.absent or 0) for k in self._kinds], float)

    def of_weapons(self, stat: Stat) -> Numbers:
        return np.array([arm.values.get(stat.key, stat.absent or 0) for arm in self._arms], float)

    def sum_by_model(self, of_weapons: Numbers) -> Numbers:
        return np.bincount(self.kind_of, of_weapons, len(self.counts)).astype(float)

    def best_by_model(self, of_weapons: Numbers) -> Numbers:
        """The highest of each model's weapons, or 0 if it has none."""
        best = np.full(len(self.counts), -np.inf)
        np.maximum.at(best, self.kind_of, of_weapons)
        return np.where(best == -np.inf, 0, best)

    def sum_by_unit(self, of_models: Numbers) -> Numbers:
        return np.bincount(self.unit_of, of_models, self.size).astype(float)
