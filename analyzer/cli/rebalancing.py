"""The commands that mend a whole ruleset, and compare two versions of one."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from analyzer.cli.options import Battles, Effort, Force, Format, More, Output
from analyzer.cli.output import show
from analyzer.cli.shared import PRICING, all_of, command

if TYPE_CHECKING:
    from analyzer import Study

_rebalancing = command(*PRICING, panel="A whole rebalance")


@_rebalancing
def rebalance(
    study: "Study",
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the fair ruleset.")],
    more: More = None,
    keep_price: Annotated[
        list[str] | None, Option(metavar="ID…", help="Change these rosters' stats, not prices.")
    ] = None,
    lock: Annotated[
        list[str] | None, Option(metavar="PATH", help="Leave this value alone: knights.hp.")
    ] = None,
    notes: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the patch notes to this file.")
    ] = None,
    force: Force = False,
    effort: Effort = "normal",
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """Write a whole fair ruleset, check it, and give its patch notes."""
    # An id has no full stop, so the rest of `--lock a.hp b.hp` can be told from that of the other.
    paths = []
    ids = []
    for word in more or []:
        if lock and ("." in word or not keep_price):
            paths.append(word)
        else:
            ids.append(word)
    table = study.rebalance(
        out,
        keep_price=all_of("--keep-price", keep_price, ids),
        lock=[*(lock or ()), *paths],
        notes=notes,
        force=force,
        effort=effort,
        battles=battles,
    )
    show(table, output)


@_rebalancing
def diff(
    load: Callable[[str], "Study"],
    old: Annotated[str, Argument(help="The earlier ruleset.")],
    new: Annotated[str, Argument(help="The later one.")],
    by: Annotated[str, Option(help="roster for fair prices, or matchup for scores.")] = "roster",
    effort: Effort = "normal",
    battles: Battles = None,
    output: Output = Format.TABLE,
) -> None:
    """What changed between two versions of a ruleset, and what that did."""
    show(load(old).diff(load(new), by=by, effort=effort, battles=battles), output)
