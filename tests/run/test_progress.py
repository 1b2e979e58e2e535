"""Each run has its own listener, which hears its progress and can cancel it."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest

import analyzer
from analyzer.run import progress


class Recorder(progress.Listener):
    def __init__(self, patience):
        self.amounts, self._patience = [], patience

    @contextlib.contextmanager
    def task(self, label, total):
        yield self._hear if label == "Fighting" else lambda amount: None

    def _hear(self, amount):
        self.amounts.append(amount)
        if len(self.amounts) > self._patience:
            self.cancel()


def test_one_run_is_cancelled_and_another_goes_on(small):
    def fight(listener):
        with progress.listening(listener):
            return analyzer.load(small, threads=1).battle("hero:4", "pikes:6", battles=3000)

    hasty, patient = Recorder(patience=1), Recorder(patience=1000)
    with ThreadPoolExecutor(2) as pool:
        stopped, finished = (pool.submit(fight, listener) for listener in (hasty, patient))
    with pytest.raises(progress.Cancelled):
        stopped.result()
    assert finished.result().battles[0] == 3000
    assert len(hasty.amounts) == 2 < len(patient.amounts)
