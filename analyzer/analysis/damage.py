"""Expected damage: of each weapon, and of a model's or a roster's best turn."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.intervals import mean_interval, wilson
from analyzer.analysis.settings import Run
from analyzer.games.game import Attack, Counts, Game, Numbers, Odds, Target

LEVELS = ("weapon", "model", "roster")
_SUMMED = ["mean", "low", "high", "exact"]
_FIGURES = [
    *_SUMMED,
    *("effective", "effective_low", "effective_high", "kill", "kill_low", "kill_high"),
]


class DamageTables:
    """Each roll is rolled once, and its tally serves every target and every table."""

    def __init__(self, game: Game, targets: Sequence[Target], trials: int, run: Run) -> None:
        self._game, self._targets, self._trials, self._run = game, targets, trials, run
        self._tallies: dict[Odds, Counts] = {}
        self._figures: dict[Any, Numbers] = {}

    def table(self, level: str, attacks: Sequence[Attack]) -> pd.DataFrame:
        names = _FIGURES if level == "weapon" else _SUMMED
        rows = list(self._weapons(attacks) if level == "weapon" else self._turns(level, attacks))
        keys = ["attacker", *("model", "weapon")[: 2 - LEVELS.index(level)], "mode"]
        targets = [(target.roster, target.model) for target in self._targets]
        table = pd.DataFrame(
            [(*labels, *target) for labels, _, _ in rows for target in targets],
            columns=[*keys, "target", "target_model"],
        )
        table[names] = np.concatenate([f for _, f, _ in rows] or [np.empty((0, len(names)))])
        points = np.repeat([points or np.nan for _, _, points in rows], len(targets))
        table["per_100_points"] = table["mean"] * 100 / points
        return table

    def _points(self, roster: str, one_model: bool) -> float | None:
        info = self._game.rosters[roster]
        return info.points and info.points / (info.models if one_model else 1)

    def _weapons(self, attacks: Iterable[Attack]) -> Iterator[tuple[Any, Numbers, float | None]]:
        for a in attacks:
            labels = (a.roster, a.model, a.weapon, a.mode)
            yield labels, self._against_all(a), self._points(a.roster, not a.pooled)

    def _turns(
        self, level: str, attacks: Iterable[Attack]
    ) -> Iterator[tuple[Any, Numbers, float | None]]:
        """Against each target: the best attack that can be kept up, for each slot of each model.

        Bounds are summed with the means, which errs on the wide side.
        """
        one_model = level == "model"
        groups: dict[Any, list[Attack]] = {}
        for a in attacks:
            if a.sustained and not (one_model and a.pooled):
                labels = (a.roster, a.model, a.mode) if one_model else (a.roster, a.mode)
                groups.setdefault((labels, a.kind if one_model else 0), []).append(a)
        for (labels, _), group in groups.items():
            slots: dict[Any, list[Numbers]] = {}
            for a in group:
                figures = self._against_all(a)[:, : len(_SUMMED)] * (1 if one_model else a.count)
                slots.setdefault(None if a.pooled else (a.kind, a.slot), []).append(figures)
            pooled = slots.pop(None, [])
            apart = [sum(map(_best, slots.values()), np.zeros(1))] if slots else []
            yield labels, _best([*apart, *pooled]), self._points(labels[0], one_model)

    def _against_all(self, attack: Attack) -> Numbers:
        if attack.key not in self._figures:
            rows = itertools.starmap(self._against, ((attack, t) for t in self._targets))
            figures = np.array(list(rows)).reshape(len(self._targets), len(_FIGURES) - 2)
            bounds = wilson(figures[:, -1] * self._trials, self._trials)
            self._figures[attack.key] = np.column_stack((figures, *bounds))
        return self._figures[attack.key]

    def _against(self, attack: Attack, target: Target) -> list[float]:
        blow = self._game.blow(attack, target)
        if blow.odds not in self._tallies:
            run = self._run
            self._tallies[blow.odds] = blow.odds.counts(self._trials, run.seed, run.threads)
        counts, exact = self._tallies[blow.odds], blow.odds.exact()
        return [
            *mean_interval(blow.damage, counts),
            np.nan if exact is None else float(exact @ blow.damage),
            *mean_interval(blow.effective, counts),
            float(counts @ blow.kills) / self._trials,
        ]


def _best(choices: Sequence[Numbers]) -> Numbers:
    """For each target, the figures of the choice with the highest mean."""
    stacked = np.stack(choices)
    return np.asarray(stacked[stacked[:, :, 0].argmax(axis=0), np.arange(stacked.shape[1])])
