"""Work in the background, which tells of its progress and can be cancelled."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from analyzer.errors import InputError
from analyzer.language import _, speaking
from analyzer.run import progress


class Job(progress.Listener):
    def __init__(
        self,
        work: Callable[["Job"], Any],
        lang: str,
        on_news: Callable[[bool], None],
        after: "Job | None" = None,
    ) -> None:
        """It starts when the job `after` has ended. `on_news` is told whether there is a result."""
        self.result: Any = None
        self.error = ""
        self.share: float | None = None  # how much of its outermost task is done
        self.on_prices: Callable[[Any], None] | None = None
        self._on_news = on_news
        self._depth = 0  # how many tasks are open, one inside another
        self._ended = threading.Event()
        self._woken = threading.Event()  # set on cancelling, to end a pause
        threading.Thread(target=self._run, args=(work, lang, after), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return not self._ended.is_set()

    def cancel(self) -> None:
        super().cancel()
        self._woken.set()

    def pause(self, seconds: float) -> None:
        """Sleep in the job's own thread. Raises `Cancelled` as soon as the job is cancelled."""
        if self._woken.wait(seconds):
            raise progress.Cancelled

    def ends_within(self, seconds: float | None) -> bool:
        """Wait for the job to end, for at most so long, and say whether it did."""
        return self._ended.wait(seconds)

    def wait_for(self, other: "Job") -> None:
        """Wait in this job's thread for another job to end, unless this one is cancelled."""
        while not other.ends_within(0.05):
            self.pause(0)

    @contextmanager
    def task(self, label: str, total: float | None) -> Iterator[progress.Advance]:
        is_outermost = self._depth == 0
        done = 0.0

        def advance(amount: float) -> None:
            nonlocal done
            done += amount
            if is_outermost:
                self.share = round(done / total, 2) if total else None
                self._on_news(False)

        self._depth += 1
        try:
            yield advance
        finally:
            self._depth -= 1

    def prices(self, table: Callable[[], Any]) -> None:
        if self.on_prices and not self.is_cancelled:
            self.on_prices(table())

    def _run(self, work: Callable[["Job"], Any], lang: str, after: "Job | None") -> None:
        with speaking(lang), progress.listening(self):
            try:
                if after:
                    after.ends_within(None)
                self.pause(0)
                self.result = work(self)
            except progress.Cancelled:
                pass
            except InputError as error:
                self.error = str(error)
            except Exception:  # or the page would wait for ever
                logging.getLogger("analyzer").exception("a job failed")
                self.error = _("This failed. The terminal has the details.")
            finally:
                self.on_prices = None
                self._ended.set()
                self._on_news(True)
