"""The ways in: opening a ruleset, rolling plain dice, and writing a report."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from analyzer.analysis.odds.dice import dice_odds
from analyzer.analysis.settings import TRIALS, Run, effort_named, sample_size, share, whole_number
from analyzer.api import arguments
from analyzer.api.prices import check_choice
from analyzer.api.study import Study
from analyzer.errors import InputError, unknown
from analyzer.games.registry import load_game
from analyzer.language import speaking
from analyzer.ruleset.files import user_path
from analyzer.ruleset.model.numerals import numeral
from analyzer.run import store
from analyzer.run.seeds import DEFAULT_SEED
from analyzer.version import VERSION

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def load(
    ruleset: str | Path,
    *,
    scenario: str | None = None,
    distance: float | None = None,
    budget: float | None = None,
    changes: arguments.Changes = (),
    tactics: str = "skilled",
    tactics_b: str | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    precision: float | str | None = None,
    cache: bool = True,
    scheduler: str | None = None,
    lang: str = "en",
    encoding: str | None = None,
) -> Study:
    """Open a shipped ruleset, or a file or folder. `changes` are `PATH=VALUE`, as for `--set`.

    With a `precision` such as 0.02, each matchup or price stops when its interval is that tight.
    `cache=False` recalls and stores no battle. `scheduler` is the address of a Dask cluster.
    With `lang="ru"`, names, notes, charts and pages are in Russian; columns and codes are not.
    `encoding`, such as "cp866", is for text files that are not Unicode.
    """
    changes = arguments.changes(changes)
    table = [
        f"scenario.{key}={numeral(arguments.number(value, key))}"
        for key, value in (("distance", distance), ("budget", budget))
        if value is not None
    ]
    scenario = scenario or (None if distance is None else "duel")
    with speaking(lang):
        game = load_game(ruleset, scenario, [*changes, *table], encoding)
    for name in (tactics, tactics_b or tactics):
        if name not in game.battles.styles:
            raise InputError(unknown("tactics", name, game.battles.styles))
    run = replace(
        _run(seed, threads),
        tactics=(tactics, tactics_b or tactics),
        cache=cache,
        scheduler=scheduler,
        precision=None if precision is None else share(precision, "precision", 0.0005, 0.5),
    )
    own = game.changes[: len(game.changes) - len(table)]
    return Study(game, run, lang, own)


def _run(seed: int, threads: int | None) -> Run:
    return Run(
        whole_number(seed, "the seed", -math.inf, math.inf),
        None if threads is None else whole_number(threads, "threads", 1, 1024),
    )


def roll(
    expression: arguments.Words,
    *,
    trials: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    lang: str = "en",
) -> pd.DataFrame:
    """The chance of each result of dice such as `4d6kh3`, rolled and exact. A list compares them.

    `attrs["run"]` has the `mean` and how it was read, as `read_as`; for a list, a list of each.
    """
    trials, run = sample_size(trials, TRIALS, "trials"), _run(seed, threads)
    with speaking(lang):
        table = dice_odds(arguments.words(expression), trials, run)
    settings = {"seed": run.seed, "version": VERSION, "trials": trials, "lang": lang}
    table.attrs = {"run": settings | table.attrs}
    return table


def chart(table: pd.DataFrame, path: str | Path | None = None, *, force: bool = False) -> "Figure":
    """A matplotlib figure of what `roll` gave. A `path` saves it as PNG, SVG or PDF."""
    from analyzer.report.charts.figures import dice_figure, saved

    if "dice" not in (run := getattr(table, "attrs", {}).get("run", {})):
        raise InputError("this draws what roll() returned; a study draws its own tables")
    with speaking(run["lang"]):
        return saved(dice_figure(table), path, force)


def write_report(
    studies: Study | Iterable[Study],
    out: str | Path,
    *,
    effort: str = "normal",
    trials: int | None = None,
    battles: int | None = None,
    only: arguments.Words = (),
    prices: str = "suggested",
    force: bool = False,
) -> Path:
    """Write `out/index.html`, and a folder of charts and tables for each study.

    An earlier report there is replaced. Any other file in the way is kept, unless `force`.
    `only` names rosters or factions, to make a handout about those; or extras, to measure just
    those. `prices` are those of the army list: "suggested" or "printed".
    """
    from analyzer.analysis.findings import gather
    from analyzer.analysis.focus import focus_of
    from analyzer.report.site import files as site
    from analyzer.report.site.folder import PAGE, ReportFolder

    studies = list(studies) if isinstance(studies, Iterable) else [studies]
    if not studies or not all(isinstance(study, Study) for study in studies):
        raise InputError("a report needs one or more studies, such as analyzer.load('urban')")
    effort_named(effort)
    games, runs = [study._game for study in studies], [study._pricing_run() for study in studies]
    for game in games:
        if not any(roster.rated for roster in game.rosters.values()):
            raise InputError(f"{game.name}: no roster has a weapon or a price to report on")
    languages = {study._lang for study in studies}
    if len(languages) > 1:
        raise InputError("a report is in one language; load every study with the same lang")
    check_choice(prices, "suggested", "printed")
    extras, rosters = focus_of(games, arguments.words(only))
    if any(rosters):  # a game with none of them is left out
        games, runs = list(compress(games, rosters)), list(compress(runs, rosters))
        rosters = list(filter(None, rosters))
    inputs = {file for game in games for file in game.source.files.read}
    folder = ReportFolder(user_path(out), inputs, force)
    folder.check({name: site.may_write(game) for name, game in site.folders(games).items()})
    with speaking(*languages):
        findings = [
            gather(game, run, effort, trials, battles, extras, own, prices)
            for game, run, own in zip(games, runs, rosters, strict=True)
        ]
        folder.write(site.files_of(findings))
    return folder.path / PAGE


def clear_cache() -> int:
    """Forget every stored battle, and return the bytes that this freed. Compiled code stays."""
    try:
        return store.clear()
    except OSError as error:
        raise InputError(f"{store.results_file()}: cannot be removed: {error.strerror}") from None
