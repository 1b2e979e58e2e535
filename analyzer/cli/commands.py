"""The commands. Each parses its arguments, calls the API and prints."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import analyzer
from analyzer.cli import options as o
from analyzer.cli.options import Format
from analyzer.cli.output import show, show_replay
from analyzer.errors import InputError, shown
from analyzer.run import progress
from analyzer.run.seeds import DEFAULT_SEED

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        print(analyzer.__version__)
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Damage, win rates and fair point costs for a tabletop game, from simulated battles."""


@app.command()
def report(
    rulesets: Annotated[list[str] | None, Argument(help="All shipped games if none.")] = None,
    out: Annotated[Path, Option(help="The folder to write.")] = Path("report"),
    effort: o.Effort = "normal",
    trials: o.Trials = None,
    battles: o.Battles = None,
    scenario: o.Scenario = None,
    distance: o.Distance = None,
    budget: o.Budget = None,
    tactics: o.Tactics = "skilled",
    changes: o.Changes = None,
    seed: o.Seed = DEFAULT_SEED,
    threads: o.Threads = None,
    no_cache: o.NoCache = False,
) -> None:
    """Write a page that says which prices are wrong, with its charts and tables."""
    from analyzer.ruleset.sources import shipped

    studies = [
        analyzer.load(
            ruleset, scenario=scenario, distance=distance, budget=budget, changes=changes or (),
            tactics=tactics, seed=seed, threads=threads,
        )
        for ruleset in rulesets or shipped()
    ]  # fmt: skip
    with progress.showing():
        page = analyzer.write_report(studies, out, effort=effort, trials=trials, battles=battles)
    print(page)


@app.command()
def rosters(ruleset: o.Ruleset, changes: o.Changes = None, output: o.Output = Format.TABLE) -> None:
    """Check a ruleset, and list what is in it."""
    show(analyzer.load(ruleset, changes=changes or ()).rosters(), output)


@app.command()
def dice(
    expression: Annotated[list[str], Argument(help="Such as 2d6, 3д8 or 2d6+1d4-1.")],
    trials: o.Trials = None,
    seed: o.Seed = DEFAULT_SEED,
    threads: o.Threads = None,
    no_cache: o.NoCache = False,
    output: o.Output = Format.TABLE,
) -> None:
    """The chance of each total of some dice."""
    with progress.showing():
        table = analyzer.roll(" ".join(expression), trials=trials, seed=seed, threads=threads)
    show(table, output)


@app.command()
def rule(
    ruleset: o.Ruleset,
    name: Annotated[str | None, Argument(help="Leave it out to list the rules.")] = None,
    parameters: Annotated[list[str] | None, Argument(help="Such as dice=4d6 defence=7.")] = None,
    draw: Annotated[
        Path | None, Option(help="Draw a rule that is played on a map to this PNG or SVG file.")
    ] = None,
    trials: o.Trials = None,
    changes: o.Changes = None,
    seed: o.Seed = DEFAULT_SEED,
    threads: o.Threads = None,
    no_cache: o.NoCache = False,
    output: o.Output = Format.TABLE,
) -> None:
    """The chance of each outcome of one rule."""
    study = analyzer.load(ruleset, changes=changes or (), seed=seed, threads=threads)
    if name is None:
        if draw is not None:
            raise InputError("name the rule to draw")
        show(study.rules(), output)
        return
    pairs = _pairs(parameters or [])
    with progress.showing():
        if draw is not None:
            study.draw_rule(name, draw, trials=trials, **pairs)
        table = study.rule(name, trials=trials, **pairs)
    show(table, output)
    if output == Format.TABLE:
        for note in table.attrs["run"].get("notes", ()):
            print(note)


def _pairs(words: list[str]) -> dict[str, object]:
    from analyzer.ruleset.reading import read_value

    pairs: dict[str, object] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals or key in pairs or key == "trials":
            raise InputError(f"{shown(word)}: write each parameter once, like defence=7")
        pairs[key] = read_value(value, shown(word)).plain()
    return pairs


@app.command()
def damage(
    ruleset: o.Ruleset,
    attacker: Annotated[str | None, Option(help="Only this roster's attacks.")] = None,
    target: Annotated[str | None, Option(help="Only on this roster's models.")] = None,
    by: Annotated[str, Option(help="weapon; or a whole turn of each model, or roster.")] = "weapon",
    distance: Annotated[float | None, Option(help="Only what reaches; 0 is contact.")] = None,
    trials: o.Trials = None,
    changes: o.Changes = None,
    seed: o.Seed = DEFAULT_SEED,
    threads: o.Threads = None,
    no_cache: o.NoCache = False,
    output: o.Output = Format.TABLE,
) -> None:
    """The expected damage of each weapon on each target."""
    study = analyzer.load(ruleset, changes=changes or (), seed=seed, threads=threads)
    with progress.showing():
        table = study.damage(attacker, target, by=by, distance=distance, trials=trials)
    show(table, output)


@app.command()
def battle(
    ruleset: o.Ruleset,
    a: o.Army,
    b: o.Army,
    log: Annotated[bool, Option("--log", help="Print one battle, roll by roll.")] = False,
    draw: Annotated[
        Path | None, Option(help="Draw one battle, turn by turn, to this PNG or SVG file.")
    ] = None,
    number: Annotated[int, Option(min=1, max=10**15, help="Which battle to log or draw.")] = 1,
    battles: o.Battles = None,
    scenario: o.Scenario = None,
    distance: o.Distance = None,
    tactics: o.Tactics = "skilled",
    tactics_b: o.TacticsB = None,
    changes: o.Changes = None,
    seed: o.Seed = DEFAULT_SEED,
    threads: o.Threads = None,
    no_cache: o.NoCache = False,
    output: o.Output = Format.TABLE,
) -> None:
    """Fight one matchup many times, or watch one of its battles."""
    study = analyzer.load(
        ruleset, scenario=scenario, distance=distance, changes=changes or (),
        tactics=tactics, tactics_b=tactics_b, seed=seed, threads=threads,
    )  # fmt: skip
    with progress.showing():
        if draw is not None:
            study.draw_battle(a, b, draw, number=number)
        table = (
            study.battle_log(a, b, number=number) if log else study.battle(a, b, battles=battles)
        )
    (show_replay if log else show)(table, output)


@app.command()
def winrates(
    ruleset: o.Ruleset,
    basis: Annotated[str, Option(help="roster: one a side. points: equal armies.")] = "roster",
    effort: o.Effort = "normal",
    battles: o.Battles = None,
    scenario: o.Scenario = None,
    distance: o.Distance = None,
    budget: o.Budget = None,
    tactics: o.Tactics = "skilled",
    tactics_b: o.TacticsB = None,
    changes: o.Changes = None,
    seed: o.Seed = DEFAULT_SEED,
    threads: o.Threads = None,
    no_cache: o.NoCache = False,
    output: o.Output = Format.TABLE,
) -> None:
    """Fight every pair of rosters."""
    study = analyzer.load(
        ruleset, scenario=scenario, distance=distance, budget=budget, changes=changes or (),
        tactics=tactics, tactics_b=tactics_b, seed=seed, threads=threads,
    )  # fmt: skip
    with progress.showing():
        table = study.winrates(basis, effort=effort, battles=battles)
    show(table, output)


@app.command()
def prices(
    ruleset: o.Ruleset,
    more: Annotated[list[str] | None, Argument(hidden=True, metavar="")] = None,
    only: Annotated[
        list[str] | None, Option(metavar="ID…", help="Show only these rosters.")
    ] = None,
    effort: o.Effort = "normal",
    battles: o.Battles = None,
    scenario: o.Scenario = None,
    distance: o.Distance = None,
    budget: o.Budget = None,
    tactics: o.Tactics = "skilled",
    changes: o.Changes = None,
    seed: o.Seed = DEFAULT_SEED,
    threads: o.Threads = None,
    no_cache: o.NoCache = False,
    output: o.Output = Format.TABLE,
) -> None:
    """Find what each roster should cost."""
    if more and not only:  # an option takes one word, so the rest of `--only a b c` arrives here
        raise InputError(f"unexpected {shown(more[0])}; to name rosters, put --only before them")
    wanted = [roster for word in [*(only or []), *(more or [])] for roster in word.split(",")]
    study = analyzer.load(
        ruleset, scenario=scenario, distance=distance, budget=budget, changes=changes or (),
        tactics=tactics, seed=seed, threads=threads,
    )  # fmt: skip
    with progress.showing():
        table = study.prices(wanted, effort=effort, battles=battles)
    show(table, output)
