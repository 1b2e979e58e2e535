"""The options that open a ruleset, declared once and added to each command that needs them."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import typer

import analyzer
from analyzer.cli import options as o
from analyzer.cli.bars import showing_bars
from analyzer.cli.output import check_chart
from analyzer.errors import InputError, shown
from analyzer.language import speaking
from analyzer.run.seeds import DEFAULT_SEED

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

Command = Callable[..., None]

_OPTIONS: dict[str, tuple[Any, Any]] = {
    "scenario": (o.Scenario, None),
    "distance": (o.Distance, None),
    "budget": (o.Budget, None),
    "tactics": (o.Tactics, "skilled"),
    "tactics_b": (o.TacticsB, None),
    "changes": (o.Changes, None),
    "precision": (o.Precision, None),
    "seed": (o.Seed, DEFAULT_SEED),
    "threads": (o.Threads, None),
    "scheduler": (o.Scheduler, None),
    "no_cache": (o.NoCache, False),
    "lang": (o.Lang, "en"),
    "encoding": (o.Encoding, None),
}
_OUTPUTS = ("chart", "draw", "replay")  # the options that name a picture or a page
ROLLING = ("changes", "seed", "threads", "no_cache", "lang", "encoding")
PRICING = tuple(name for name in _OPTIONS if name != "tactics_b")
FIGHTING = tuple(_OPTIONS)


def all_of(option: str, first: list[str] | None, more: list[str] | None) -> list[str]:
    if more and not first:
        raise InputError(f"unexpected {shown(more[0])}; put {option} before it")
    return [*(first or []), *(more or [])]


def command(*shared: str, panel: str | None = None) -> Callable[[Command], Command]:
    """Make a command that also takes these options, and shows progress.

    Its first parameter is either `study`, the RULESET opened with them, or `load`, which opens any.
    """

    def register(function: Command) -> Command:
        first, *own = inspect.signature(function).parameters.values()

        @functools.wraps(function)
        def run(**given: Any) -> None:
            chosen = {name: given.pop(name) for name in shared}
            chosen |= {"changes": chosen["changes"] or (), "cache": not chosen.pop("no_cache", 0)}
            load: Callable[..., Any] = functools.partial(analyzer.load, **chosen)
            check_chart(given.get("chart"), given.get("force", False))
            with speaking(chosen["lang"]), showing_bars():
                if first.name == "load":
                    function(load, **given)
                    return
                study = load(given.pop("ruleset"))
                study.check_outputs([given[n].expanduser() for n in _OUTPUTS if given.get(n)])
                function(study, **given)

        added = [
            first.replace(name=n, annotation=_OPTIONS[n][0], default=_OPTIONS[n][1]) for n in shared
        ]
        parameters = [*own, *added]
        if first.name == "study":
            parameters.insert(0, first.replace(name="ruleset", annotation=o.Ruleset))
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return app.command(rich_help_panel=panel)(run)

    return register
