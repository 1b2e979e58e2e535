"""Expected damage: of each weapon, and of a model's or a roster's best turn."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.intervals import mean_intervals, wilson
from analyzer.analysis.settings import Run
from analyzer.games.game import Attack, Blow, Counts, Game, Numbers, Odds, Target

LEVELS = ("weapon", "model", "roster")
_SUMMED = ["mean", "low", "high", "exact"]
_FIGURES = [
    *_SUMMED,
    *("effective", "effective_low", "effective_high", "kill", "kill_low", "kill_high"),
]
_BLOWS_AT_ONCE = 20_000


class DamageTables:
    """Each roll is rolled once, and its tally serves every target and every table."""

    def __init__(self, game: Game, targets: Sequence[Target], trials: int, run: Run) -> None:
        self._game, self._targets, self._trials, self._run = game, targets, trials, run
        self._tallies: dict[Odds, Counts] = {}
        self._figures: dict[Any, Numbers] = {}

    def table(self, level: str, attacks: Sequence[Attack]) -> pd.DataFrame:
        names = _FIGURES if level == "weapon" else _SUMMED
        self._work_out([a for a in attacks if a.sustained or level == "weapon"])
        rows = list(self._weapons(attacks) if level == "weapon" else self._turns(level, attacks))
        keys = ["attacker", *("model", "weapon")[: 2 - LEVELS.index(level)], "mode"]
        targets = [(target.roster, target.model) for target in self._targets]
        row, target = np.indices((len(rows), len(targets))).reshape(2, -1)
        figures = np.concatenate([f for _, f, _ in rows] or [np.empty((0, len(names)))])
        sides = (
            pd.DataFrame([labels for labels, _, _ in rows], columns=keys).take(row),
            pd.DataFrame(targets, columns=["target", "target_model"]).take(target),
            pd.DataFrame(figures, columns=names),
        )
        table = pd.concat([side.reset_index(drop=True) for side in sides], axis=1)
        points = np.repeat([points or np.nan for _, _, points in rows], len(targets))
        table["per_100_points"] = table["mean"] * 100 / points
        return table

    def _points(self, roster: str, one_model: bool) -> float | None:
        info = self._game.rosters[roster]
        return info.points and info.points / (info.models if one_model else 1)

    def _weapons(self, attacks: Iterable[Attack]) -> Iterator[tuple[Any, Numbers, float | None]]:
        for a in attacks:
            labels = (a.roster, a.model, a.weapon, a.mode)
            yield labels, self._figures[a.key], self._points(a.roster, not a.pooled)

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
                figures = self._figures[a.key][:, : len(_SUMMED)] * (1 if one_model else a.count)
                slots.setdefault(None if a.pooled else (a.kind, a.slot), []).append(figures)
            pooled = slots.pop(None, [])
            apart = [sum(map(_best, slots.values()), np.zeros(1))] if slots else []
            yield labels, _best([*apart, *pooled]), self._points(labels[0], one_model)

    def _work_out(self, attacks: Iterable[Attack]) -> None:
        fresh = list({a.key: a for a in attacks if a.key not in self._figures}.values())
        step = _BLOWS_AT_ONCE // (len(self._targets) + 1) + 1
        for some in (fresh[at : at + step] for at in range(0, len(fresh), step)):
            blows = [blow for a in some for blow in self._game.blows(a, self._targets)]
            figures = self._measure(blows).reshape(len(some), len(self._targets), len(_FIGURES))
            self._figures.update(zip((a.key for a in some), figures, strict=True))

    def _measure(self, blows: Sequence[Blow]) -> Numbers:
        """A row of `_FIGURES` for each. A blow that the game gave many times is measured once."""
        _, firsts, places = np.unique(
            [id(blow) for blow in blows], return_index=True, return_inverse=True
        )
        by_odds: dict[Odds, list[int]] = {}
        # Odds are slow to hash, and the blows of one attack mostly share theirs.
        for odds, run in itertools.groupby(np.sort(firsts).tolist(), lambda n: blows[n].odds):
            by_odds.setdefault(odds, []).extend(run)
        figures = np.empty((len(blows), len(_FIGURES)))
        for odds, rows in by_odds.items():
            figures[rows] = self._on_one_roll(odds, [blows[n] for n in rows])
        return figures[firsts[places]]

    def _on_one_roll(self, odds: Odds, blows: Sequence[Blow]) -> Numbers:
        if odds not in self._tallies:
            self._tallies[odds] = odds.counts(self._trials, self._run.seed, self._run.threads)
        counts, exact = self._tallies[odds], odds.exact()
        damage = np.array([blow.damage for blow in blows])
        kills = np.array([blow.kills for blow in blows]) @ counts
        return np.column_stack(
            (
                *mean_intervals(damage, counts),
                np.full(len(blows), np.nan) if exact is None else damage @ exact,
                *mean_intervals(np.array([blow.effective for blow in blows]), counts),
                kills / self._trials,
                *wilson(kills, self._trials),
            )
        )


def _best(choices: Sequence[Numbers]) -> Numbers:
    """For each target, the figures of the choice with the highest mean."""
    stacked = np.stack(choices)
    return np.asarray(stacked[stacked[:, :, 0].argmax(axis=0), np.arange(stacked.shape[1])])
