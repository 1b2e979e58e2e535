"""The options that open a ruleset, declared once and added to each command that needs them."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import typer

import analyzer
from analyzer.cli.bars import showing_bars
from analyzer.cli.options import (
    Budget,
    Changes,
    Distance,
    Encoding,
    Lang,
    NoCache,
    Precision,
    Ruleset,
    Scenario,
    Scheduler,
    Seed,
    Tactics,
    TacticsB,
    Threads,
    Training,
)
from analyzer.cli.output import check_chart
from analyzer.errors import InputError, shown
from analyzer.language import speaking
from analyzer.run.seeds import DEFAULT_SEED

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

Command = Callable[..., None]

# The annotation and the default of each option.
_OPTIONS: dict[str, tuple[Any, Any]] = {
    "scenario": (Scenario, None),
    "distance": (Distance, None),
    "budget": (Budget, None),
    "tactics": (Tactics, None),
    "tactics_b": (TacticsB, None),
    "training": (Training, None),
    "changes": (Changes, None),
    "precision": (Precision, None),
    "seed": (Seed, DEFAULT_SEED),
    "threads": (Threads, None),
    "scheduler": (Scheduler, None),
    "no_cache": (NoCache, False),
    "lang": (Lang, "en"),
    "encoding": (Encoding, None),
}
_OUTPUTS = ("chart", "draw", "replay")  # the options that name a picture or a page
ROLLING = ("changes", "seed", "threads", "no_cache", "lang", "encoding")
PRICING = tuple(name for name in _OPTIONS if name != "tactics_b")
FIGHTING = tuple(_OPTIONS)


def all_of(option: str, first: list[str] | None, more: list[str] | None) -> list[str]:
    """All the words of an option: its own, and the `more` that arrived as arguments."""
    if more and not first:
        raise InputError(f"unexpected {shown(more[0])}; put {option} before it")
    return [*(first or []), *(more or [])]


def command(*shared: str, panel: str | None = None) -> Callable[[Command], Command]:
    """Make a command that also takes these options, and shows progress.

    Its first parameter is either `study`, the RULESET opened with them, or `load`, which opens any.
    """

    def register(function: Command) -> Command:
        first, *own_parameters = inspect.signature(function).parameters.values()

        @functools.wraps(function)
        def run(**arguments: Any) -> None:
            settings = {name: arguments.pop(name) for name in shared}
            settings["changes"] = settings["changes"] or ()
            settings["cache"] = not settings.pop("no_cache", False)
            load: Callable[..., Any] = functools.partial(analyzer.load, **settings)
            check_chart(arguments.get("chart"), arguments.get("force", False))
            with speaking(settings["lang"]), showing_bars():
                if first.name == "load":
                    function(load, **arguments)
                    return
                study = load(arguments.pop("ruleset"))
                outputs = [arguments[name] for name in _OUTPUTS if arguments.get(name)]
                study.check_outputs([path.expanduser() for path in outputs])
                function(study, **arguments)

        # Typer reads a command's options from its signature, so `run` is given one.
        parameters = list(own_parameters)
        for name in shared:
            annotation, default = _OPTIONS[name]
            parameters.append(first.replace(name=name, annotation=annotation, default=default))
        if first.name == "study":
            parameters.insert(0, first.replace(name="ruleset", annotation=Ruleset))
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return app.command(rich_help_panel=panel)(run)

    return register
