"""The price list, kept up with the edits: first what an edit did, and then all prices again."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from analyzer.api import Study
from analyzer.errors import InputError
from analyzer.studio.jobs import Job

_SECONDS_OF_QUIET = 3.0  # after an edit, before the whole list is priced again
_ROUGHLY: dict[str, Any] = {"effort": "quick", "battles": 1}  # the fewest that give a price


@dataclass(frozen=True)
class Prices:
    table: pd.DataFrame  # roster, points, fair, low, high, verdict and note
    study: Study  # that they are of
    is_final: bool


class Board:
    def __init__(self, lang: str, effort: dict[str, Any], on_news: Callable[[bool], None]) -> None:
        self._lang = lang
        self._effort = effort
        self._on_news = on_news
        self.prices: Prices | None = None
        self.job: Job | None = None
        self._first: Job | None = None  # no edit cancels this, or a busy designer would see none
        self._last_priced: tuple[Study, dict[str, Any]] | None = None  # with its effort

    def follow(self, study: Study | None) -> None:
        """Stop pricing the last draft, and start on this one. It is None if it has mistakes."""
        if self.job:
            self.job.cancel()
        if study:
            if self._first is None:
                self._first = Job(
                    lambda job: self._price_roughly(job, study), self._lang, self._on_news
                )
            self.job = Job(lambda job: self._price(job, study), self._lang, self._on_news, self.job)

    def close(self) -> None:
        for job in (self._first, self.job):
            if job:
                job.cancel()

    def _show(self, table: pd.DataFrame, study: Study, is_final: bool = False) -> None:
        self.prices = Prices(table, study, is_final)
        self._on_news(True)

    def _price_roughly(self, job: Job, study: Study) -> None:
        job.on_prices = lambda table: self._show(table, study)
        table = study.prices(ranges=False, **_ROUGHLY)
        self._last_priced = study, _ROUGHLY
        self._show(table, study)

    def _price(self, job: Job, study: Study) -> None:
        """Show estimates of how the prices moved since the last pricing, and then price anew."""
        if self._first:
            job.wait_for(self._first)
        if self._last_priced and self._last_priced[0] is not study:
            earlier, effort = self._last_priced
            with contextlib.suppress(InputError):  # there were no prices to move from
                for table in earlier.price_estimates(study, **effort):
                    job.pause(0)
                    self._show(table, study)
                job.pause(_SECONDS_OF_QUIET)
        table = study.prices(ranges=False, **self._effort)
        self._last_priced = study, self._effort
        self._show(table, study, is_final=True)
