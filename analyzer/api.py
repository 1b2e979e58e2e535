"""What the commands do, for Python. Each table's `attrs["run"]` has its seed and settings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from analyzer.analysis import odds, winrates
from analyzer.analysis.damage import LEVELS, DamageTables
from analyzer.analysis.rosters import known_roster, list_rosters
from analyzer.analysis.settings import (
    BATTLES,
    TRIALS,
    Run,
    description,
    effort_named,
    pricing_battles,
    sample_size,
)
from analyzer.errors import InputError, unknown
from analyzer.games import load_game
from analyzer.games.game import Game
from analyzer.run.seeds import DEFAULT_SEED
from analyzer.version import VERSION


def load(
    ruleset: str | Path,
    *,
    scenario: str | None = None,
    distance: float | None = None,
    budget: float | None = None,
    changes: Sequence[str] = (),
    tactics: str = "skilled",
    tactics_b: str | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
) -> "Study":
    """Open a shipped ruleset, or a file or folder. `changes` are `PATH=VALUE`, as for `--set`."""
    table = {"distance": distance, "budget": budget}
    changes = [*changes, *(f"scenario.{k}={v!r}" for k, v in table.items() if v is not None)]
    game = load_game(ruleset, scenario or (None if distance is None else "duel"), changes)
    for name in (tactics, tactics_b or tactics):
        if name not in game.tactics:
            raise InputError(unknown("tactics", name, game.tactics))
    return Study(game, Run(seed, threads, (tactics, tactics_b or tactics)))


def roll(
    expression: str,
    *,
    trials: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
) -> pd.DataFrame:
    """The chance of each total of dice such as `2d6+1`, rolled and exact."""
    trials = sample_size(trials, TRIALS, "trials")
    table = odds.dice_odds(expression, trials, Run(seed, threads))
    table.attrs["run"] = {
        "seed": seed,
        "version": VERSION,
        "dice": expression,
        "trials": trials,
    }
    return table


class Study:
    """One ruleset, on one scenario, with one way to play. `load` makes it."""

    def __init__(self, game: Game, run: Run) -> None:
        self._game, self._run = game, run

    def _labelled(self, table: pd.DataFrame, **settings: Any) -> pd.DataFrame:
        table.attrs = {"run": description(self._game, self._run) | settings}
        return table

    def rosters(self) -> pd.DataFrame:
        return self._labelled(list_rosters(self._game))

    def rules(self) -> pd.DataFrame:
        """The rules that `rule` knows, and their parameters."""
        return self._labelled(odds.list_rules(self._game))

    def rule(self, name: str, /, *, trials: int | None = None, **parameters: Any) -> pd.DataFrame:
        """The chance of each outcome of one rule, rolled and exact."""
        trials = sample_size(trials, TRIALS, "trials")
        table = odds.rule_odds(self._game, name, parameters, trials, self._run)
        return self._labelled(table, rule=name, trials=trials, **table.attrs)

    def draw_rule(
        self, name: str, path: str | Path, /, *, trials: int | None = None, **parameters: Any
    ) -> pd.DataFrame:
        """Draw a rule that is played on a map to a PNG or SVG file. Returns each square's odds."""
        from analyzer.report.rule_charts import draw_heat_map

        trials = sample_size(trials, TRIALS, "trials")
        table = odds.heat_map(self._game, name, parameters, trials, self._run)
        given = " ".join(f"{key}={value}" for key, value in parameters.items())
        draw_heat_map(f"{self._game.name}: {name} {given}", table, Path(path))
        return self._labelled(table, rule=name, trials=trials, notes=table.attrs["notes"])

    def damage(
        self,
        attacker: str | None = None,
        target: str | None = None,
        *,
        by: str = "weapon",
        distance: float | None = None,
        trials: int | None = None,
    ) -> pd.DataFrame:
        """One attack of each weapon, or the best turn of each model or roster, on each target."""
        game, trials = self._game, sample_size(trials, TRIALS, "trials")
        if by not in LEVELS:
            raise InputError(unknown("level", by, LEVELS))
        if distance is not None and not distance >= 0:
            raise InputError(f"the distance must be 0 or more, not {distance}")
        for roster in (attacker, target):
            if roster is not None:
                known_roster(game, roster)
        attacks = [a for a in game.attacks(distance) if attacker in (None, a.roster)]
        targets = [t for t in game.targets() if target in (None, t.roster)]
        table = DamageTables(game, targets, trials, self._run).table(by, attacks)
        return self._labelled(table, trials=trials, by=by, distance=distance)

    def battle(self, a: str, b: str, *, battles: int | None = None) -> pd.DataFrame:
        """One matchup of armies such as `cowboy:3,kobold`."""
        battles = sample_size(battles, BATTLES, "battles")
        table = winrates.matchup(self._game, a, b, battles, self._run)
        return self._labelled(table, battles=battles)

    def battle_log(self, a: str, b: str, *, number: int = 1) -> pd.DataFrame:
        """One of the battles that `battle` plays, roll by roll. Side a goes first in odd ones."""
        replay = winrates.replay(self._game, a, b, number, self._run)
        lines = [(f.title, line) for f in replay.frames for line in f.lines or ["Nothing happens."]]
        table = pd.DataFrame([*lines, ("End", replay.ending)], columns=["turn", "line"])
        return self._labelled(table, a=a, b=b, number=number)

    def draw_battle(self, a: str, b: str, path: str | Path, *, number: int = 1) -> None:
        """Draw that battle, turn by turn, to a PNG or SVG file."""
        from analyzer.report.battle_map import draw_replay

        replay = winrates.replay(self._game, a, b, number, self._run)
        draw_replay(replay, f"A: {a}   B: {b}   Battle {number}, seed {self._run.seed}", Path(path))

    def winrates(
        self, basis: str = "roster", *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Every pair of rosters: one of each (`roster`), or armies of equal `points`."""
        if basis not in winrates.BASES:
            raise InputError(unknown("basis", basis, winrates.BASES))
        preset = effort_named(effort)
        usual = preset.battles if basis == "roster" else preset.battles_at_equal_points
        battles = sample_size(battles, usual, "battles")
        rates = winrates.every_pair(self._game, basis, battles, self._run)
        return self._labelled(rates.table, basis=basis, battles=battles)

    def prices(
        self, only: Sequence[str] = (), *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Fair prices and verdicts. `battles` buys as many as that for each pair of rosters."""
        from analyzer.analysis.prices import fair_prices  # scipy is slow to load

        wanted = [known_roster(self._game, roster) for roster in only]
        total = pricing_battles(self._game, effort_named(effort), battles)
        pricing = fair_prices(self._game, total, self._one_tactic())
        table = pricing.table
        table = table[table.roster.isin(wanted)].reset_index(drop=True) if wanted else table
        return self._labelled(table, effort=effort, **pricing.summary())

    def _one_tactic(self) -> Run:
        if self._run.tactics[0] != self._run.tactics[1]:
            raise InputError("prices are fair only between sides that play alike; drop tactics-b")
        return self._run


def write_report(
    studies: Sequence[Study],
    out: str | Path,
    *,
    effort: str = "normal",
    trials: int | None = None,
    battles: int | None = None,
) -> Path:
    """Write `out/index.html`, and a folder of charts and tables for each study."""
    from analyzer.analysis.findings import gather
    from analyzer.report.files import writable_folder
    from analyzer.report.site import write_site

    effort_named(effort)
    for study in studies:
        if not any(roster.rated for roster in study._game.rosters.values()):
            raise InputError(f"{study._game.name}: no roster has a weapon or a price to report on")
    folder = writable_folder(Path(out))  # before the long work, not after it
    findings = [gather(s._game, s._one_tactic(), effort, trials, battles) for s in studies]
    return write_site(findings, folder)
