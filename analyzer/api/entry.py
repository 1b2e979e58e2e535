"""The ways in: opening a ruleset, rolling plain dice, and writing a report."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from analyzer.analysis import odds
from analyzer.analysis.settings import TRIALS, Run, effort_named, sample_size, share
from analyzer.api.study import Study
from analyzer.errors import InputError, unknown
from analyzer.games import load_game
from analyzer.language import speaking
from analyzer.run import store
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
    precision: float | str | None = None,
    cache: bool = True,
    scheduler: str | None = None,
    lang: str = "en",
) -> Study:
    """Open a shipped ruleset, or a file or folder. `changes` are `PATH=VALUE`, as for `--set`.

    With a `precision` such as 0.02, each matchup or price stops when its interval is that tight.
    `cache=False` recalls and stores no battle. `scheduler` is the address of a Dask cluster.
    With `lang="ru"`, names, notes, charts and pages are in Russian; columns and codes are not.
    """
    table = {"distance": distance, "budget": budget}
    changes = [*changes, *(f"scenario.{k}={v!r}" for k, v in table.items() if v is not None)]
    with speaking(lang):
        game = load_game(ruleset, scenario or (None if distance is None else "duel"), changes)
    for name in (tactics, tactics_b or tactics):
        if name not in game.tactics:
            raise InputError(unknown("tactics", name, game.tactics))
    tightness = None if precision is None else share(precision, "precision", 0.0005, 0.5)
    run = Run(seed, threads, (tactics, tactics_b or tactics), cache, scheduler, tightness)
    return Study(ruleset, game, run, lang)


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
    languages = {study._lang for study in studies} or {"en"}
    if len(languages) > 1:
        raise InputError("a report is in one language; load every study with the same lang")
    folder = writable_folder(Path(out))  # before the long work, not after it
    with speaking(*languages):
        findings = [gather(s._game, s._one_tactic(), effort, trials, battles) for s in studies]
        return write_site(findings, folder)


def clear_cache() -> int:
    """Forget every stored battle, and return the bytes that this freed. Compiled code stays."""
    try:
        return store.clear()
    except OSError as error:
        raise InputError(f"{store.results_file()}: cannot be removed: {error.strerror}") from None
