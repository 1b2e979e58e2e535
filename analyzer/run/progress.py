"""How a run tells its listener what it is doing, and how the listener stops it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Advance = Callable[[float], None]


class Cancelled(Exception):
    """The run's listener stopped it. The battles that it had finished are stored."""


class Listener:
    """Receives a run's progress. This base class ignores it, and a subclass shows it."""

    is_cancelled = False

    def cancel(self) -> None:
        """Stop the run, from any thread. It raises `Cancelled` when it next reports progress."""
        self.is_cancelled = True

    @contextmanager
    def task(self, label: str, total: float | None) -> Iterator[Advance]:
        """Show one step of the run. Yields a function that the run calls with each amount done."""
        yield lambda amount: None

    def estimate(self, words: str) -> None:
        """Show a rough answer, which a tighter one will replace."""

    def prices(self, table: Callable[[], Any]) -> None:
        """Called when the rough prices change. To get them, call `table` before returning."""

    def finish(self) -> None:
        """Called just before the result is printed."""


# Each thread has its own, so two runs at once have two listeners.
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[Listener]:
    """Make this the listener of whatever runs inside the `with` block."""
    token = _listener.set(listener)
    try:
        yield listener
    finally:
        _listener.reset(token)


def listener() -> Listener:
    """The current listener, or one that ignores everything."""
    return _listener.get() or Listener()


@contextmanager
def task(label: str, total: float | None = None) -> Iterator[Advance]:
    """Report one step of the run to the listener.

    Yields the function to call with each amount done, which raises `Cancelled` if the run is.
    """
    current = listener()

    def advance(amount: float) -> None:
        if current.is_cancelled:
            raise Cancelled
        report(amount)

    with current.task(label, total) as report:
        advance(0)
        yield advance
