"""Expected damage: of each weapon, and of a model's or a roster's best turn."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.intervals import mean_intervals, share_interval
from analyzer.analysis.odds.turns import (
    Possible,
    Transition,
    after_blows,
    possible_outcomes,
    transition_of,
)
from analyzer.analysis.settings import Run
from analyzer.games.attacks import Attack, Blow, Odds, Target
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.skirmish.matchups import Counts, Numbers

LEVELS = ("weapon", "model", "roster")
_LABEL_COLUMNS = {
    "weapon": ["attacker", "model", "weapon", "mode"],
    "model": ["attacker", "model", "mode"],
    "roster": ["attacker", "mode"],
}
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
    """Tables of damage on some targets. Each roll is made once, and serves every table."""

    def __init__(self, game: Game, targets: Sequence[Target], trials: int, run: Run) -> None:
        self._game = game
        self._targets = targets
        self._trials = trials
        self._run = run
        self._tally = functools.cache(self._rolled)
        self._transition = functools.lru_cache(maxsize=200)(self._transition_of)
        self._figures: dict[Any, Numbers] = {}

    def result(self, level: str, attacks: Sequence[Attack], kills: bool = True) -> Result:
        """A row for each attack or turn on each target. `level` is one of `LEVELS`."""
        table = self.table(level, attacks, kills)
        return Result(kinds.DAMAGE, table, {"trials": self._trials, "by": level})

    def table(self, level: str, attacks: Sequence[Attack], kills: bool = True) -> pd.DataFrame:
        """The rows of `result`. Without `kills`, a turn has only its damage, which is quicker."""
        if level == "weapon":
            names = _OF_A_BLOW
            self._work_out(attacks)
            rows = list(self._weapons(attacks))
        else:
            names = _OF_A_TURN if kills else _SUMMED
            self._work_out([attack for attack in attacks if attack.sustained])
            rows = list(self._turns(level, attacks, kills))
        keys = _LABEL_COLUMNS[level]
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
        note = functools.cache(_left_out_note)
        table["note"] = [note(r.left_out, t.left_out) for r in rows for t in self._targets]
        return table

    def _points(self, roster: str, one_model: bool) -> float | None:
        info = self._game.rosters[roster]
        if not info.points:
            return None
        if one_model:
            return info.points / info.models
        return info.points

    def _weapons(self, attacks: Iterable[Attack]) -> Iterator[_Rows]:
        for a in attacks:
            labels = (a.roster, a.model, a.weapon, a.mode)
            points = self._points(a.roster, one_model=not a.pooled)
            yield _Rows(labels, self._figures[a.key], points, a.left_out)

    def _turns(self, level: str, attacks: Iterable[Attack], kills: bool) -> Iterator[_Rows]:
        """The best turn of each model or each roster, in each mode."""
        one_model = level == "model"
        groups: dict[Any, list[Attack]] = {}
        for a in attacks:
            if not one_model:
                groups.setdefault(((a.roster, a.mode), 0), []).append(a)
            elif not a.pooled:
                groups.setdefault(((a.roster, a.model, a.mode), a.kind), []).append(a)
        for (labels, _kind), group in groups.items():
            lasting = [a for a in group if a.sustained]
            if not lasting:
                continue
            figures, _turns = self._best_turns(lasting, one_model, _WITH_OVERKILL)
            if kills:  # with the weapons that `attack` picks
                _figures, turns = self._best_turns(lasting, one_model, _WITHOUT_OVERKILL)
                losses = self._losses(lasting, turns)
                # The two are rolled apart, and luck must not put the part above the whole.
                losses[:, :3] = np.minimum(losses[:, :3], figures[:, :3])
                figures = np.hstack((figures, losses))
            left_out: list[str] = []
            for a in group:
                if a.sustained:
                    left_out += a.left_out
                else:
                    left_out.append(a.weapon)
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
        best = [self._best_in_slot(slot, by) for slot in slots.values()]
        nothing = np.zeros((len(self._targets), _WITHOUT_OVERKILL + 1))
        apart = sum((figures for figures, _picks in best), nothing)
        healths = [target.count * target.health for target in self._targets]
        apart[:, _WITHOUT_OVERKILL] = np.minimum(apart[:, _WITHOUT_OVERKILL], healths)
        options = [self._summed(attack, times) for attack, times in pooled]
        if slots:
            options.append(apart)
        figures, picks = _best(options, by)

        def turn_on(target: int) -> Turn:
            if picks[target] < len(pooled):
                return [pooled[picks[target]]]
            return [
                slot[slot_picks[target]]
                for slot, (_figures, slot_picks) in zip(slots.values(), best, strict=True)
            ]

        return figures[:, : len(_SUMMED)], map(turn_on, range(len(picks)))

    def _best_in_slot(self, slot: Turn, by: int) -> tuple[Numbers, Counts]:
        """For each target, the figures of the slot's best attack, and that attack's index."""
        figures = [self._summed(attack, times) for attack, times in slot]
        if len(slot) == 1:
            return _best(figures, by)
        worths = [self._game.damage.worths(attack, self._targets) for attack, _times in slot]
        return _best(figures, by, [worth for worth in worths if worth is not None])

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
            transitions = [(self._transition(blow, n, lives), times) for blow, times in struck]
            losses[n] = after_blows(transitions, target)
        return losses

    def _rolled_losses(self, turn: Turn, target: Target) -> Numbers:
        """A turn's losses by rolling the whole of it, for a game that has no single blows."""
        attacks = [[attack] for attack, times in turn for _ in range(times)]
        counts, _exact, possible = self._tally(self._game.damage.unit_attack(attacks, [target]))
        wounds = np.flatnonzero(possible)
        values = np.array([wounds * target.health / target.hp, wounds // target.hp], float)
        return np.column_stack(mean_intervals(values, counts[possible])).ravel()

    def _transition_of(self, blow: Blow, target: int, lives: int) -> Transition:
        counts, _exact, possible = self._tally(blow.odds)
        return transition_of(blow, counts, possible, self._targets[target], lives)

    def _work_out(self, attacks: Iterable[Attack]) -> None:
        """Fill `_figures` for those of these attacks that are not in it yet."""
        fresh = list({a.key: a for a in attacks if a.key not in self._figures}.values())
        step = _BLOWS_AT_ONCE // (len(self._targets) + 1) + 1
        for first in range(0, len(fresh), step):
            some = fresh[first : first + step]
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
        counts = odds.counts(self._trials, self._run.seed, self._run.threads)
        exact = odds.exact()
        return counts, exact, possible_outcomes(counts, exact)

    def _on_one_roll(self, odds: Odds, blows: Sequence[Blow]) -> Numbers:
        """A row of `_OF_A_BLOW` for each of some blows that share their odds."""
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
    merits = np.stack(worths) if worths else stacked[:, :, by]
    picks = merits.argmax(axis=0)
    return stacked[picks, np.arange(stacked.shape[1])], picks


def _left_out_note(attackers: tuple[str, ...], targets: tuple[str, ...]) -> str:
    names = [*attackers, *(_("the target's {ability}", ability=name) for name in targets)]
    if not names:
        return ""
    return _("leaves out {what}", what=", ".join(dict.fromkeys(names)))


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
