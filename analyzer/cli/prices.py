"""The commands about prices: what they should be, how far they hold, and what to change."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from analyzer.cli.options import Battles, Chart, Effort, Force, Format, More, OnlyExtras, Output
from analyzer.cli.output import result_behind, show, show_and_draw
from analyzer.cli.shared import PRICING, all_of, command
from analyzer.run import progress

if TYPE_CHECKING:
    from analyzer import Study

_pricing = command(*PRICING, panel="Prices, and what to change")
_proving = command(*PRICING, panel="How far the prices hold")

_Prices = Annotated[
    str,
    Option(metavar="FILE", help="A CSV file with roster,points; or printed, fair or suggested."),
]


@_pricing
def prices(
    study: "Study",
    more: More = None,
    only: Annotated[
        list[str] | None, Option(metavar="ID…", help="Price these, and hold the others.")
    ] = None,
    write: Annotated[
        Path | None, Option(help="Copy the ruleset here, with --set and the suggested prices.")
    ] = None,
    scale: Annotated[
        str | None,
        Option(metavar="ID", help="Let an extra's printed cost set the scale, such as flashbang."),
    ] = None,
    force: Force = False,
    effort: Effort = "normal",
    battles: Battles = None,
    chart: Chart = None,
    output: Output = Format.TABLE,
) -> None:
    """Find what each roster should cost."""
    only = all_of("--only", only, more)
    if write is not None:
        study.check_outputs([chart] if chart else [], priced=write, only=only, force=force)
    table = study.prices(only, scale=scale, effort=effort, battles=battles)
    try:
        if write is not None:
            study.write_prices(table, write, force=force)
    finally:  # neither a failed write nor a failed print may cost the other
        show_and_draw(study, table, output, chart, force)


@_pricing
def check(
    study: "Study",
    tolerance: Annotated[str, Option(help="How far off a price may be.")] = "10%",
    effort: Effort = "normal",
    battles: Battles = None,
    chart: Chart = None,
    force: Force = False,
    output: Output = Format.TABLE,
) -> None:
    """Exit with 1 if any price is clearly outside a tolerance."""
    table = study.check(tolerance, effort=effort, battles=battles)
    show_and_draw(study, table, output, chart, force)
    run = table.attrs["run"]
    if run["unfair"]:
        off = f"More than {run['tolerance'] * 100:g}% off: {', '.join(run['unfair'])}"
        typer.echo(off, err=True)
        raise typer.Exit(1)


@_pricing
def whatif(
    study: "Study",
    change: Annotated[list[str], Option(metavar="PATH=VALUE…", help="Such as knights.hp=12.")],
    more: More = None,
    effort: Effort = "normal",
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """What a change does to the fair prices."""
    from analyzer.report.text.terminal import moves_in_short

    changes = all_of("--change", change, more)
    for table in study.whatif_estimates(changes, effort=effort, battles=battles):
        progress.listener().estimate(moves_in_short(result_behind(table)))
    show(table, output)


@_pricing
def tune(
    study: "Study",
    roster: str,
    effort: Effort = "normal",
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """A few small changes of stats that make a printed price fair."""
    show(study.tune(roster, effort=effort, battles=battles), output)


@_pricing
def explain(
    study: "Study",
    roster: str,
    effort: Effort = "normal",
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """Why a roster is worth what it is."""
    show(study.explain(roster, effort=effort, battles=battles), output)


@_pricing
def worth(
    study: "Study",
    rosters: Annotated[list[str] | None, Argument(help="All if none.")] = None,
    effort: Effort = "normal",
    battles: Battles = None,
    chart: Chart = None,
    force: Force = False,
    output: Output = Format.TABLE,
) -> None:
    """What each stat and ability is worth to a roster."""
    table = study.worth(rosters or (), effort=effort, battles=battles)
    show_and_draw(study, table, output, chart, force)


@_pricing
def usage(
    study: "Study",
    more: More = None,
    only: Annotated[
        list[str] | None, Option(metavar="ID…", help="Show only these rosters.")
    ] = None,
    effort: Effort = "normal",
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """How often each roster uses each action, weapon and ability."""
    show(study.usage(all_of("--only", only, more), effort=effort, battles=battles), output)


@_pricing
def extras(
    study: "Study",
    more: More = None,
    only: OnlyExtras = None,
    effort: Effort = "normal",
    battles: Battles = None,
    chart: Chart = None,
    force: Force = False,
    output: Output = Format.TABLE,
) -> None:
    """What the game's weapons and special rules are worth on a plain profile."""
    table = study.extras(all_of("--only", only, more), effort=effort, battles=battles)
    show_and_draw(study, table, output, chart, force)


@_pricing
def formula(
    study: "Study",
    fit: Annotated[
        str | None,
        Option(metavar="FORMULA", help="Fit the constants of your own formula, such as a*hp+b."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write a calculator, as .xlsx or .html.")
    ] = None,
    effort: Effort = "normal",
    battles: Battles = None,
    chart: Chart = None,
    force: Force = False,
    output: Output = Format.TABLE,
) -> None:
    """Fit a price formula that can be worked by hand."""
    table = study.formula(fit=fit, out=out, force=force, effort=effort, battles=battles)
    show_and_draw(study, table, output, chart, force)


@_proving
def audit(
    study: "Study",
    prices: _Prices = "printed",
    effort: Effort = "normal",
    battles: Battles = None,
    chart: Chart = None,
    force: Force = False,
    output: Output = Format.TABLE,
) -> None:
    """How fair a price list is, on fresh armies."""
    table = study.audit(prices, effort=effort, battles=battles)
    show_and_draw(study, table, output, chart, force)


@_proving
def robustness(
    study: "Study",
    by: Annotated[str, Option(help="roster, condition or reading.")] = "roster",
    effort: Effort = "normal",
    battles: Battles = None,
    chart: Chart = None,
    force: Force = False,
    output: Output = Format.TABLE,
) -> None:
    """Reprice across terrain, tactics, army size, turn limit and readings."""
    table = study.robustness(by, effort=effort, battles=battles)
    show_and_draw(study, table, output, chart, force)


@_proving
def strongest(
    study: "Study",
    prices: _Prices = "printed",
    effort: Effort = "normal",
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """Search for the strongest legal army under a price list."""
    show(study.strongest(prices, effort=effort, battles=battles), output)


@_proving
def equilibrium(
    study: "Study",
    prices: _Prices = "printed",
    by: Annotated[str, Option(help="roster, or army for the mix itself.")] = "roster",
    effort: Effort = "normal",
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """The best mix of armies, and the rosters that are never worth taking."""
    show(study.equilibrium(prices, by=by, effort=effort, battles=battles), output)


@_proving
def counters(
    study: "Study",
    effort: Effort = "normal",
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """Hard counters, stalemates and cycles, which need a rule change."""
    show(study.counters(effort=effort, battles=battles), output)


@_proving
def synergies(
    study: "Study",
    effort: Effort = "normal",
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """Swarms and pairs that are not worth the sum of their prices."""
    show(study.synergies(effort=effort, battles=battles), output)
