"""How a run tells its listener what it is doing, and how the listener stops it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Advance = Callable[[float], None]


class Cancelled(Exception):
    """The run's listener stopped it. The battles that it had finished are stored."""


class Listener:
    """This one hears nothing. A subclass shows progress, by overriding `task`."""

    is_cancelled = False

    def cancel(self) -> None:
        """From any thread. The run raises `Cancelled` when it next reports."""
        self.is_cancelled = True

    @contextmanager
    def task(self, label: str, total: float | None) -> Iterator[Advance]:
        """A step of the run. Yields the function that is told of each amount that is done."""
        yield lambda amount: None

    def estimate(self, words: str) -> None:
        """A rough answer, which a tighter one will replace."""

    def prices(self, table: Callable[[], Any]) -> None:
        """A pricing has moved. Calling `table` at once gives its rough prices."""

    def finish(self) -> None:
        """The result is about to be printed."""


# Each thread has its own, so two runs at once have two listeners.
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[Listener]:
    before = _listener.set(listener)
    try:
        yield listener
    finally:
        _listener.reset(before)


def listener() -> Listener:
    return _listener.get() or Listener()


@contextmanager
def task(label: str, total: float | None = None) -> Iterator[Advance]:
    """Yields the function to call with each amount that is done."""
    current = listener()

    def advance(amount: float) -> None:
        if current.is_cancelled:
            raise Cancelled
        report(amount)

    with current.task(label, total) as report:
        advance(0)
        yield advance
