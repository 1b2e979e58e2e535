"""Speed and memory. Run with `python benchmarks/run.py`; add `--report` for the whole report.

Dice are timed against numpy's best plain form, interleaved, and given as a ratio within the run.
Everything is on one thread, pinned to one core where the system allows that.
"""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import analyzer
from analyzer.dice.notation import parse_roll
from analyzer.dice.sampling import rolled_counts

REPEATS = 7
CHUNK = 32_768
TRIALS = 600 * CHUNK
MATCHUPS = (
    ("5 a side, mostly melee", "elves", "elves", 5000),
    ("5 a side, mostly guns", "commandos,cowboy", "generalists,kobold", 5000),
    ("20 a side", "commandos:3,machine-gunners,knights", "generalists:2,berserkers:2,us-ww2", 600),
)


def with_numpy(count: int, faces: int) -> None:
    generator = np.random.Generator(np.random.SFC64(1))
    tally = np.zeros(count * faces + 1, np.int64)
    for _ in range(TRIALS // CHUNK):
        dice = generator.integers(1, faces + 1, (count, CHUNK), dtype=np.uint16)
        totals = dice.sum(axis=0, dtype=np.uint16) if count > 1 else dice[0]
        tally += np.bincount(totals, minlength=len(tally))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spread(values: list[float], form: str) -> str:
    return f"{statistics.median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def time_dice() -> None:
    for count, faces in ((1, 12), (5, 6)):
        ours = partial(rolled_counts, parse_roll(f"{count}d{faces}"), TRIALS, 1, 1)
        ours()  # compile
        ratios = [
            seconds(partial(with_numpy, count, faces)) / seconds(ours) for _ in range(REPEATS)
        ]
        print(f"{count}d{faces}: {spread(ratios, '.1f')} times numpy")


def time_battles() -> None:
    study = analyzer.load("urban", threads=1)
    study.battle("rat", "rat", battles=2)  # compile
    for label, a, b, battles in MATCHUPS:
        fight = partial(study.battle, a, b, battles=battles)
        rates = [battles / seconds(fight) for _ in range(REPEATS)]
        print(f"{label}: {spread(rates, ',.0f')} battles a second")


def time_report() -> None:
    import resource  # not on Windows

    with tempfile.TemporaryDirectory() as scratch:
        words = ["report", "urban", "--effort", "quick", "--out", scratch]
        run = partial(
            subprocess.check_output,
            [sys.executable, "-m", "analyzer", *words],
            env=os.environ | {"ANALYZER_CACHE": scratch},
        )
        for start in ("with compiling", "once compiled"):
            print(f"quick report on all cores, {start}: {seconds(run):.0f} s")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"its peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    print(f"{platform.platform()}, {os.cpu_count()} cores; medians of {REPEATS}, with their range")
    if "--report" in sys.argv:
        time_report()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    time_dice()
    time_battles()
