"""The ways in: opening a ruleset, rolling plain dice, and writing a report."""

import math
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from analyzer.analysis.odds.dice import dice_odds
from analyzer.analysis.play import has_learned_play
from analyzer.analysis.settings import LEARNED, TRIALS, Run, effort_named, sample_size
from analyzer.api import arguments
from analyzer.api.context import Context
from analyzer.api.study import Study, context_of
from analyzer.errors import InputError, unknown
from analyzer.games.game import Game
from analyzer.games.registry import load_game
from analyzer.language import speaking
from analyzer.parameters import share, whole_number
from analyzer.results import kinds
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
    tactics: str | None = None,
    tactics_b: str | None = None,
    training: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    precision: float | str | None = None,
    cache: bool = True,
    scheduler: str | None = None,
    lang: str = "en",
    encoding: str | None = None,
) -> Study:
    """Open a ruleset, to ask questions of it.

    Args:
        ruleset: A shipped name, such as "urban", or the path of a file or a folder.
        scenario: One of the ruleset's. Its default one, unless given.
        distance: How far apart a duel starts. It makes "duel" the default scenario.
        budget: The size of an army, in points.
        changes: One `PATH=VALUE` or a list of them, as for `--set`; or a dict.
        tactics: How the computer plays. Unless given, it is "skilled"; but in Urban and in own
            games, prices and reports at "normal" effort and above are "learned".
        tactics_b: How the second side plays, if otherwise.
        training: The battles that a learned player trains for; 0 takes the nearest shipped one
            as it is. It makes "learned" the default tactics.
        seed: The same seed gives the same results.
        threads: All cores, unless given. It changes no result.
        precision: Stop each matchup or price when its interval is this tight, such as 0.02.
        cache: False recalls and stores no battle.
        scheduler: The address of a Dask cluster to fight the battles on.
        lang: "en" or "ru", for names, notes, charts and pages. Columns and codes stay in English.
        encoding: Of text files that are not Unicode, such as "cp866".

    >>> import analyzer
    >>> study = analyzer.load("urban", scenario="open", changes={"knights.hp": 12})
    >>> study.rosters().attrs["run"]["changes"]
    ['knights.hp=12']
    """
    changes = arguments.changes(changes)
    table_changes = [
        f"scenario.{key}={numeral(arguments.number(value, key))}"
        for key, value in (("distance", distance), ("budget", budget))
        if value is not None
    ]
    if distance is not None and not scenario:
        scenario = "duel"
    with speaking(lang):
        game = load_game(ruleset, scenario, [*changes, *table_changes], encoding)
    if training is not None:
        training = whole_number(training, "training", 0, 10**9)
    run = replace(
        checked_run(seed, threads),
        tactics=_checked_tactics(game, tactics, tactics_b, training),
        training=training,
        cache=cache,
        scheduler=scheduler,
    )
    if precision is not None:
        run = replace(run, precision=share(precision, "precision", 0.0005, 0.5))
    users_changes = game.changes[: len(game.changes) - len(table_changes)]
    has_chosen_tactics = tactics is not None or tactics_b is not None
    return Study(Context(game, run, lang, users_changes, has_chosen_tactics))


def _checked_tactics(
    game: Game, a: str | None, b: str | None, training: int | None
) -> tuple[str, str]:
    """Each side's tactics. To ask for training is to ask for learned play."""
    if a is None:
        a = LEARNED if training is not None and b != LEARNED else "skilled"
    both = (a, b or a)
    if LEARNED in both and not has_learned_play(game):
        raise InputError(
            f"{game.name} has no learned play, which only Urban and own games have; "
            f"its tactics are {', '.join(game.battles.styles)}"
        )
    for name in both:
        if name not in game.battles.styles:
            raise InputError(unknown("tactics", name, game.battles.styles))
    if training is not None and LEARNED not in both:
        raise InputError(f"--training is for learned play, so it cannot go with --tactics {a}")
    return both


def checked_run(seed: int, threads: int | None) -> Run:
    seed = whole_number(seed, "the seed", -math.inf, math.inf)
    if threads is not None:
        threads = whole_number(threads, "threads", 1, 1024)
    return Run(seed, threads)


def check_effort(effort: str) -> None:
    effort_named(effort)


def roll(
    expression: arguments.Words,
    *,
    trials: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    lang: str = "en",
) -> pd.DataFrame:
    """The chance of each result of some dice, rolled and exact.

    `attrs["run"]` has the `mean`, and says how the expression was read in `read_as`. For several
    expressions, each of those is a list.

    Args:
        expression: Such as "4d6kh3". A list of them compares them.
        trials: How many times to roll.
        seed, threads, lang: As for `load`.

    >>> import analyzer
    >>> analyzer.roll("2d6+1", trials=1000).attrs["run"]["mean"]
    8.0
    """
    trials = sample_size(trials, TRIALS, "trials")
    run = checked_run(seed, threads)
    with speaking(lang):
        result = dice_odds(arguments.words(expression), trials, run)
    settings = {"seed": run.seed, "version": VERSION, "trials": trials, "lang": lang}
    return replace(result, run={**settings, **result.run}).frame()


def chart(table: pd.DataFrame, path: str | Path | None = None, *, force: bool = False) -> "Figure":
    """A matplotlib figure of some dice. A study draws its own tables, with `Study.chart`.

    Args:
        table: What `roll` returned.
        path: A PNG, SVG or PDF file to save it to as well.
        force: Replace a file of yours that is in the way.

    >>> import analyzer
    >>> figure = analyzer.chart(analyzer.roll(["2d6", "1d12"], trials=1000), "dice.png")
    """
    from analyzer.report.charts.figures import dice_figure, save_figure

    result = kinds.result_of(table)
    if result is None or result.kind not in (kinds.DICE, kinds.DICE_COMPARED):
        raise InputError("this draws what roll() returned; a study draws its own tables")
    with speaking(result.run["lang"]):
        figure = dice_figure(result)
        if path is not None:
            save_figure(figure, path, force)
    return figure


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
    """Write a report, and return the path of its page.

    Args:
        studies: One or several. Each gets a folder of charts and tables.
        out: The folder to write. An earlier report there is replaced.
        effort: "quick", "normal" or "thorough".
        trials: How many times to roll each attack, in place of the number that `effort` gives.
        battles: How many to fight for each pair of rosters, likewise.
        only: Rosters or factions, to make a handout about them; or extras, to measure just those.
        prices: Those of the army list: "suggested" or "printed".
        force: Replace other files that are in the way.

    >>> import analyzer
    >>> study = analyzer.load("two-actions")
    >>> analyzer.write_report(study, "report", effort="quick", only="jarl").name
    'index.html'
    """
    from analyzer.analysis.findings import gather
    from analyzer.analysis.focus import focus_of
    from analyzer.report.site.files import games_by_folder, may_write, report_files
    from analyzer.report.site.folder import PAGE, ReportFolder

    contexts = _reportable(studies, effort)
    arguments.check_choice(prices, "suggested", "printed")
    extras, rosters = focus_of([context.game for context in contexts], arguments.words(only))
    subjects = list(zip(contexts, rosters, strict=True))
    if any(rosters):  # a game with none of the named rosters is left out
        subjects = [(context, named) for context, named in subjects if named]

    games = [context.game for context, _named in subjects]
    inputs = {file for game in games for file in game.source.files.read}
    folder = ReportFolder(user_path(out), inputs, force)
    folder.check({name: may_write(game) for name, game in games_by_folder(games).items()})
    with speaking(contexts[0].lang):
        findings = []
        for context, named in subjects:
            run = context.playing(effort)
            findings.append(
                gather(context.game, run, effort, trials, battles, extras, named, prices)
            )
        folder.write(report_files(findings))
    return folder.path / PAGE


def _reportable(studies: Study | Iterable[Study], effort: str) -> list[Context]:
    """The studies' contexts, if one report can be made of them."""
    studies = list(studies) if isinstance(studies, Iterable) else [studies]
    if not studies or not all(isinstance(study, Study) for study in studies):
        raise InputError("a report needs one or more studies, such as analyzer.load('urban')")
    check_effort(effort)
    contexts = [context_of(study) for study in studies]
    for context in contexts:
        context.check_can_price()
        game = context.game
        if not any(roster.rated for roster in game.rosters.values()):
            raise InputError(f"{game.name}: no roster has a weapon or a price to report on")
    if len({context.lang for context in contexts}) > 1:
        raise InputError("a report is in one language; load every study with the same lang")
    return contexts


def clear_cache() -> int:
    """Forget every stored battle, and return the bytes that this freed. Compiled code stays.

    >>> import analyzer
    >>> freed = analyzer.clear_cache()
    """
    try:
        return store.clear()
    except OSError as error:
        raise InputError(f"{store.results_file()}: cannot be removed: {error.strerror}") from None
