"""Progress bars on stderr. They show only inside `showing()`, and only on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_bars: "Progress | None" = None
_compiles: "list[TaskID]" = []


@contextmanager
def showing() -> Iterator[None]:
    global _bars
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
    from rich.progress import TimeElapsedColumn as Elapsed

    console = Console(stderr=True)
    if not console.is_terminal:
        yield
        return
    label = TextColumn("{task.description}", markup=False)
    columns = (label, BarColumn(), TaskProgressColumn(), Elapsed())
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as _bars:
        try:
            yield
        finally:
            _bars = None
            _compiles.clear()


def finish() -> None:
    """Take the bars off the screen, before a result is printed."""
    if _bars is not None:
        _bars.stop()


@contextmanager
def task(label: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """One bar; yields the function that advances it."""
    bars = _bars
    if bars is None:
        yield lambda amount: None
        return
    bar = bars.add_task(label, total=total)
    try:
        yield lambda amount: bars.advance(bar, amount)
    finally:
        bars.remove_task(bar)


def compiling(started: bool) -> None:
    if _bars is None:
        return
    if started:
        _compiles.append(_bars.add_task("Compiling, on the first run only", total=None))
    elif _compiles:
        _bars.remove_task(_compiles.pop())
