"""The report, and the commands about dice and battles. Each calls the API and prints."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import analyzer
from analyzer.cli.options import Army, Battles, Chart, Effort, Force, Format, Output, Reach, Trials
from analyzer.cli.output import say, show, show_and_draw
from analyzer.cli.shared import FIGHTING, PRICING, ROLLING, all_of, app, command
from analyzer.errors import InputError, shown
from analyzer.language import _
from analyzer.report import checksums
from analyzer.run import progress

if TYPE_CHECKING:
    from analyzer import Study


def _print_version(asked: bool) -> None:
    if asked:
        say(analyzer.__version__)
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Damage, win rates and fair point costs for a tabletop game, from simulated battles."""


@command(*PRICING)
def report(
    load: Callable[[str | Path], "Study"],
    rulesets: Annotated[list[str] | None, Argument(help="All shipped games if none.")] = None,
    out: Annotated[Path, Option(help="The folder to write.")] = Path("report"),
    effort: Effort = "normal",
    trials: Trials = None,
    battles: Battles = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="ID…", help="Report on these rosters or factions, or measure these extras."),
    ] = None,
    prices: Annotated[str, Option(help="Of the army list: suggested, or printed.")] = "suggested",
    force: Force = False,
) -> None:
    """Write a page that says which prices are wrong, with its charts and tables."""
    from analyzer.ruleset.model.tree import shipped, shipped_games

    # The rest of `--only a b c` arrives among the rulesets.
    more = []
    named = []
    for word in rulesets or []:
        if only and word not in shipped() and not Path(word).exists():
            more.append(word)
        else:
            named.append(word)
    studies = [load(ruleset) for ruleset in named or shipped_games().values()]
    page = analyzer.write_report(
        studies,
        out,
        effort=effort,
        trials=trials,
        battles=battles,
        only=all_of("--only", only, more),
        prices=prices,
        force=force,
    )
    progress.listener().finish()
    say(page)


@command("changes", "lang", "encoding")
def rosters(study: "Study", output: Output = Format.TABLE) -> None:
    """Check a ruleset, and list what is in it."""
    show(study.rosters(), output)


@command(*ROLLING)
def rule(
    study: "Study",
    name: Annotated[str | None, Argument(help="Leave it out to list the rules.")] = None,
    parameters: Annotated[list[str] | None, Argument(help="Such as dice=4d6 defence=7.")] = None,
    draw: Annotated[
        Path | None, Option(help="Draw a rule that is played on a map to this PNG or SVG file.")
    ] = None,
    chart: Chart = None,
    force: Force = False,
    trials: Trials = None,
    output: Output = Format.TABLE,
) -> None:
    """The chance of each outcome of one rule."""
    if name is None:
        if draw or chart:
            raise InputError("name the rule to draw")
        show(study.rules(), output)
        return
    pairs = _pairs(parameters or [])
    if draw is not None:
        study.draw_rule(name, draw, trials=trials, force=force, **pairs)
    show_and_draw(study, study.rule(name, trials=trials, **pairs), output, chart, force)


def _pairs(words: list[str]) -> dict[str, object]:
    """A rule's parameters, from words such as `defence=7`."""
    from analyzer.ruleset.yaml.reading import read_value

    pairs: dict[str, object] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals or key in pairs or key in ("trials", "force"):
            raise InputError(f"{shown(word)}: write each parameter once, like defence=7")
        pairs[key] = read_value(value, shown(word)).plain()
    return pairs


@command(*ROLLING)
def damage(
    study: "Study",
    attacker: Annotated[list[str] | None, Option(help="Only these rosters' attacks.")] = None,
    target: Annotated[list[str] | None, Option(help="Only on these rosters' models.")] = None,
    by: Annotated[
        str | None, Option(help="weapon; or a whole turn of each model, or roster.")
    ] = None,
    summary: Annotated[
        bool, Option("--summary", help="One row for each roster, against all the targets.")
    ] = False,
    distance: Reach = None,
    trials: Trials = None,
    chart: Chart = None,
    force: Force = False,
    output: Output = Format.TABLE,
) -> None:
    """The expected damage of each roster, or of each weapon on each target."""
    if summary and by:
        raise InputError("--summary has one row for each roster, so it cannot go with --by")
    is_bare = output == Format.TABLE and not (attacker or target or by)
    table = study.damage(
        attacker,
        target,
        by=by or "weapon",
        summary=summary or is_bare,
        distance=distance,
        trials=trials,
    )
    if is_bare and not summary:
        rest = _(
            "For each weapon on each target, add --by weapon, --attacker or --target. "
            "--format csv has every row."
        )
        table.attrs["run"]["notes"].append(rest)
    show_and_draw(study, table, output, chart, force)


@command(*ROLLING)
def attack(
    study: "Study",
    a: Army,
    b: Army,
    by: Annotated[str, Option(help="army; or unit, for each unit on each.")] = "army",
    distance: Reach = None,
    trials: Trials = None,
    chart: Chart = None,
    force: Force = False,
    output: Output = Format.TABLE,
) -> None:
    """What one army does to another, if each of its models attacks once."""
    table = study.attack(a, b, by=by, distance=distance, trials=trials)
    show_and_draw(study, table, output, chart, force)


@command(*(name for name in FIGHTING if name != "budget"))
def battle(
    study: "Study",
    a: Army,
    b: Army,
    log: Annotated[bool, Option("--log", help="Print one battle, roll by roll.")] = False,
    draw: Annotated[
        Path | None, Option(help="Draw one battle, turn by turn, to this PNG or SVG file.")
    ] = None,
    replay: Annotated[
        Path | None, Option(help="Write one battle to this HTML page, which plays it back.")
    ] = None,
    number: Annotated[
        int | None, Option(min=1, max=10**15, help="Which battle to show; the first unless set.")
    ] = None,
    pick: Annotated[str | None, Option(help="Or show a typical one, or an upset.")] = None,
    force: Force = False,
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """Fight one matchup many times, or watch one of its battles."""
    from analyzer.ruleset.files import user_path

    if (number or pick) and not (log or draw or replay):
        raise InputError("--number and --pick choose a battle for --replay, --log or --draw")
    if replay is not None:  # before the picture is drawn, not after
        checksums.check_output(user_path(replay), checksums.PAGES, force)
    if draw is not None:
        study.draw_battle(a, b, draw, number=number, pick=pick, force=force)
    if replay is not None:
        study.replay(a, b, replay, number=number, pick=pick, force=force)
    if log:
        show(study.battle_log(a, b, number=number, pick=pick), output)
    else:
        show(study.battle(a, b, battles=battles), output)


@command(*FIGHTING)
def winrates(
    study: "Study",
    basis: Annotated[
        str | None,
        Option(help="roster: one a side. points: equal armies. faction: armies of each faction."),
    ] = None,
    only: Annotated[
        list[str] | None, Option(help="Only this roster's matchups. Repeat it for more.")
    ] = None,
    effort: Effort = "normal",
    battles: Battles = None,
    chart: Chart = None,
    force: Force = False,
    output: Output = Format.TABLE,
) -> None:
    """Fight every pair of rosters, or of factions."""
    table = study.winrates(basis, only=only or (), effort=effort, battles=battles)
    show_and_draw(study, table, output, chart, force)


@app.command()
def cache(
    clear: Annotated[bool, Option("--clear", help="Forget every stored battle.")] = False,
) -> None:
    """Say where battles are stored, or clear them."""
    from analyzer.run.store import most_bytes, results_file

    if clear:
        say(f"Freed {analyzer.clear_cache() / 1e6:.1f} MB.")
    size = results_file().stat().st_size if results_file().is_file() else 0
    say(f"{results_file()}: {size / 1e6:.1f} MB, of at most {most_bytes() / 1e6:g}")
