"""Expected damage: of each weapon, and of a model's or a roster's best turn."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.intervals import mean_intervals, share_interval
from analyzer.analysis.odds.turns import Possible, Step, after_blows, step_of
from analyzer.analysis.settings import Run
from analyzer.games.attacks import Attack, Blow, Odds, Target
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.skirmish.matchups import Counts, Numbers

LEVELS = ("weapon", "model", "roster")
_SUMMED = ["mean", "low", "high", "exact"]
_EFFECTIVE = ["effective", "effective_low", "effective_high"]
_OF_A_BLOW = [*_SUMMED, *_EFFECTIVE, "kill", "kill_low", "kill_high"]
_OF_A_TURN = [*_SUMMED, *_EFFECTIVE, "kills", "kills_low", "kills_high"]
_WITH_OVERKILL, _WITHOUT_OVERKILL = _OF_A_BLOW.index("mean"), _OF_A_BLOW.index("effective")
_BLOWS_AT_ONCE = 20_000

Turn = list[tuple[Attack, int]]  # each attack, and how many models make it


@dataclass(frozen=True)
class _Rows:
    """One attack or one turn, on every target."""

    labels: tuple[str, ...]
    figures: Numbers
    points: float | None
    left_out: tuple[str, ...]


class DamageTables:
    """Each roll is rolled once, and its tally serves every target and every table."""

    def __init__(self, game: Game, targets: Sequence[Target], trials: int, run: Run) -> None:
        self._game, self._targets, self._trials, self._run = game, targets, trials, run
        self._tally = functools.cache(self._rolled)
        self._step = functools.lru_cache(maxsize=200)(self._step_of)
        self._figures: dict[Any, Numbers] = {}

    def result(self, level: str, attacks: Sequence[Attack], kills: bool = True) -> Result:
        """A row for each attack or turn on each target. `level` is one of `LEVELS`."""
        table = self.table(level, attacks, kills)
        return Result(kinds.DAMAGE, table, {"trials": self._trials, "by": level})

    def table(self, level: str, attacks: Sequence[Attack], kills: bool = True) -> pd.DataFrame:
        """Without `kills`, a turn has only its damage, which is much quicker."""
        names = _OF_A_BLOW if level == "weapon" else _OF_A_TURN if kills else _SUMMED
        self._work_out([a for a in attacks if a.sustained or level == "weapon"])
        rows = list(
            self._weapons(attacks) if level == "weapon" else self._turns(level, attacks, kills)
        )
        keys = ["attacker", *("model", "weapon")[: 2 - LEVELS.index(level)], "mode"]
        targets = [(target.roster, target.model) for target in self._targets]
        row, target = np.indices((len(rows), len(targets))).reshape(2, -1)
        figures = np.concatenate([r.figures for r in rows] or [np.empty((0, len(names)))])
        sides = (
            pd.DataFrame([r.labels for r in rows], columns=keys).take(row),
            pd.DataFrame(targets, columns=["target", "target_model"]).take(target),
            pd.DataFrame(figures, columns=names),
        )
        table = pd.concat([side.reset_index(drop=True) for side in sides], axis=1)
        points = np.repeat([r.points or np.nan for r in rows], len(targets))
        table["per_100_points"] = table["mean"] * 100 / points
        if level == "weapon" or kills:
            table["effective_per_100_points"] = table.effective * 100 / points
        note = functools.cache(_leaving_out)
        table["note"] = [note(r.left_out, t.left_out) for r in rows for t in self._targets]
        return table

    def _points(self, roster: str, one_model: bool) -> float | None:
        info = self._game.rosters[roster]
        return info.points and info.points / (info.models if one_model else 1)

    def _weapons(self, attacks: Iterable[Attack]) -> Iterator[_Rows]:
        for a in attacks:
            labels, points = (
                (a.roster, a.model, a.weapon, a.mode),
                self._points(a.roster, not a.pooled),
            )
            yield _Rows(labels, self._figures[a.key], points, a.left_out)

    def _turns(self, level: str, attacks: Iterable[Attack], kills: bool) -> Iterator[_Rows]:
        one_model = level == "model"
        groups: dict[Any, list[Attack]] = {}
        for a in attacks:
            if not (one_model and a.pooled):
                labels = (a.roster, a.model, a.mode) if one_model else (a.roster, a.mode)
                groups.setdefault((labels, a.kind if one_model else 0), []).append(a)
        for (labels, _kind), group in groups.items():
            if not (lasting := [a for a in group if a.sustained]):
                continue
            figures, _turns = self._best_turns(lasting, one_model, _WITH_OVERKILL)
            if kills:  # with the weapons that `attack` picks
                _figures, turns = self._best_turns(lasting, one_model, _WITHOUT_OVERKILL)
                losses = self._losses(lasting, turns)
                # The two are rolled apart, and luck must not put the part above the whole.
                losses[:, :3] = np.minimum(losses[:, :3], figures[:, :3])
                figures = np.hstack((figures, losses))
            left_out = [name for a in group for name in (a.left_out if a.sustained else [a.weapon])]
            yield _Rows(labels, figures, self._points(labels[0], one_model), tuple(left_out))

    def _best_turns(
        self, attacks: list[Attack], one_model: bool, by: int
    ) -> tuple[Numbers, Iterator[Turn]]:
        """Against each target: the best attack for each slot of each model, or a pooled one.

        Bounds are summed with the means, which errs on the wide side.
        """
        slots: dict[Any, Turn] = {}
        for a in attacks:
            slot = None if a.pooled else (a.kind, a.slot)
            slots.setdefault(slot, []).append((a, 1 if one_model else a.count))
        pooled = slots.pop(None, [])
        best = [self._chosen(slot, by) for slot in slots.values()]
        nothing = np.zeros((len(self._targets), _WITHOUT_OVERKILL + 1))
        apart = sum((figures for figures, _picks in best), nothing)
        healths = [target.count * target.health for target in self._targets]
        apart[:, _WITHOUT_OVERKILL] = np.minimum(apart[:, _WITHOUT_OVERKILL], healths)
        wholes = [self._summed(*each) for each in pooled]
        figures, picks = _best([*wholes, apart] if slots else wholes, by)
        turns = (
            [pooled[pick]]
            if pick < len(pooled)
            else [slot[own[n]] for slot, (_figures, own) in zip(slots.values(), best, strict=True)]
            for n, pick in enumerate(picks)
        )
        return figures[:, : len(_SUMMED)], turns

    def _chosen(self, slot: Turn, by: int) -> tuple[Numbers, Counts]:
        figures = [self._summed(*each) for each in slot]
        if len(slot) == 1:
            return _best(figures, by)
        worths = [self._game.damage.worths(attack, self._targets) for attack, _times in slot]
        return _best(figures, by, [each for each in worths if each is not None])

    def _summed(self, attack: Attack, times: int) -> Numbers:
        return self._figures[attack.key][:, : _WITHOUT_OVERKILL + 1] * times

    def _losses(self, attacks: list[Attack], turns: Iterable[Turn]) -> Numbers:
        """What each turn really does to the target's models of that kind."""
        blows = functools.cache(lambda n: self._game.damage.blows(attacks[n], self._targets))
        place = {id(attack): n for n, attack in enumerate(attacks)}
        losses = np.empty((len(self._targets), len(_OF_A_TURN) - len(_SUMMED)))
        for n, (target, turn) in enumerate(zip(self._targets, turns, strict=True)):
            if not self._game.damage.has_single_blows:
                losses[n] = self._rolled_losses(turn, target)
                continue
            if sum(times for _attack, times in turn) == 1:
                losses[n] = self._figures[turn[0][0].key][n, len(_SUMMED) :]
                continue
            struck = [(blows(place[id(attack)])[n], times) for attack, times in turn]
            lives = min(blow.lives // blow.life_cost for blow, _times in struck)
            steps = [(self._step(blow, n, lives), times) for blow, times in struck]
            losses[n] = after_blows(steps, target)
        return losses

    def _rolled_losses(self, turn: Turn, target: Target) -> Numbers:
        attacks = [[attack] for attack, times in turn for _ in range(times)]
        counts, _exact, possible = self._tally(self._game.damage.unit_attack(attacks, [target]))
        wounds = np.flatnonzero(possible)
        values = np.array([wounds * target.health / target.hp, wounds // target.hp], float)
        return np.column_stack(mean_intervals(values, counts[possible])).ravel()

    def _step_of(self, blow: Blow, target: int, lives: int) -> Step:
        counts, _exact, possible = self._tally(blow.odds)
        return step_of(blow, counts, possible, self._targets[target], lives)

    def _work_out(self, attacks: Iterable[Attack]) -> None:
        fresh = list({a.key: a for a in attacks if a.key not in self._figures}.values())
        step = _BLOWS_AT_ONCE // (len(self._targets) + 1) + 1
        for some in (fresh[at : at + step] for at in range(0, len(fresh), step)):
            blows = [blow for a in some for blow in self._game.damage.blows(a, self._targets)]
            figures = self._measure(blows).reshape(len(some), len(self._targets), len(_OF_A_BLOW))
            self._figures.update(zip((a.key for a in some), figures, strict=True))

    def _measure(self, blows: Sequence[Blow]) -> Numbers:
        """A row of `_OF_A_BLOW` for each. A blow that the game gave many times is measured once."""
        _ids, firsts, places = np.unique(
            [id(blow) for blow in blows], return_index=True, return_inverse=True
        )
        by_odds: dict[Odds, list[int]] = {}
        # Odds are slow to hash, and the blows of one attack mostly share theirs.
        for odds, run in itertools.groupby(np.sort(firsts).tolist(), lambda n: blows[n].odds):
            by_odds.setdefault(odds, []).extend(run)
        figures = np.empty((len(blows), len(_OF_A_BLOW)))
        for odds, rows in by_odds.items():
            figures[rows] = self._on_one_roll(odds, [blows[n] for n in rows])
        return figures[firsts[places]]

    def _rolled(self, odds: Odds) -> tuple[Counts, Numbers | None, Possible]:
        """The tally, the exact chances, and which outcomes can happen at all."""
        counts, exact = odds.counts(self._trials, self._run.seed, self._run.threads), odds.exact()
        return counts, exact, np.full(len(counts), True) if exact is None else exact + counts > 0

    def _on_one_roll(self, odds: Odds, blows: Sequence[Blow]) -> Numbers:
        counts, exact, possible = self._tally(odds)
        damage, effective, kills = (
            np.array([getattr(blow, what) for blow in blows])[:, possible]
            for what in ("damage", "effective", "kills")
        )
        return np.column_stack(
            (
                *mean_intervals(damage, counts[possible]),
                np.full(len(blows), np.nan) if exact is None else damage @ exact[possible],
                *mean_intervals(effective, counts[possible]),
                *share_interval(kills, counts[possible]),
            )
        )


def _best(
    choices: Sequence[Numbers], by: int, worths: Sequence[Numbers] = ()
) -> tuple[Numbers, Counts]:
    """For each target, the figures of the best choice, and which that is.

    It is judged by the game's own `worths`, if there are such, and else by the column `by`.
    """
    stacked = np.stack(choices)
    picks = (np.stack(worths) if worths else stacked[:, :, by]).argmax(axis=0)
    return stacked[picks, np.arange(stacked.shape[1])], picks


def _leaving_out(attackers: tuple[str, ...], targets: tuple[str, ...]) -> str:
    names = [*attackers, *(_("the target's {ability}", ability=name) for name in targets)]
    return _("leaves out {what}", what=", ".join(dict.fromkeys(names))) if names else ""


def damage_summary(game: Game, turns: Result, attackers: Iterable[str]) -> Result:
    """A row for each attacker, from its rows by roster: a standing turn, on the average target.

    Each roster counts once as a target, however many kinds of model it has.
    """
    figures = ["mean", "low", "high", "effective", "effective_low", "effective_high"]
    standing = turns.table[turns.table["mode"] == "stand"]
    on_each = standing.groupby(["attacker", "target"], sort=False)[figures].mean().reset_index()
    # By one measure for both, the smallest model would be everyone's best target, or their worst.
    best = on_each.sort_values(["effective", "mean"], kind="stable").groupby("attacker")
    worst = on_each.sort_values(["mean", "effective"], kind="stable").groupby("attacker")
    table = pd.DataFrame({"roster": list(attackers)})
    table["points"] = [game.rosters[roster].points or np.nan for roster in table.roster]
    table = table.join(best[figures].mean(), on="roster").fillna(dict.fromkeys(figures, 0.0))
    table["per_100_points"] = table["mean"] * 100 / table.points
    table["effective_per_100_points"] = table.effective * 100 / table.points
    table["best_target"] = table.roster.map(best.target.last()).where(table["mean"] > 0)
    table["worst_target"] = table.roster.map(worst.target.first()).where(table["mean"] > 0)
    return Result(kinds.DAMAGE_SUMMARY, table, {**turns.run, "by": "summary"})
