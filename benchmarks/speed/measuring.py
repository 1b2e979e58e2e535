"""Clocks, memory, and a row of the table."""

import gc
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
ANALYZER = (sys.executable, "-m", "analyzer")
HEADING = (
    "| Work | Against | Median (range) | Floor | Goal | Met | Here | There | Peak MB |\n"
    + "| --- " * 9
    + "|"
)

Timer = Callable[[], float]  # does some work, and gives its seconds


def own_peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


@dataclass(frozen=True)
class Row:
    work: str
    against: str
    figures: Sequence[float]
    unit: str = "×"
    floor: float | None = None
    goal: float | None = None
    at_most: bool = False  # a lower figure is the better
    here: str = ""
    there: str = ""
    megabytes: float = field(default_factory=own_peak)

    def __str__(self) -> str:
        median = statistics.median(self.figures)
        figure = f"{short(median)}{self.unit}"
        if len(self.figures) > 1:
            figure += f" ({short(min(self.figures))}–{short(max(self.figures))})"
        bounds, met = [], "no" if self.floor or self.goal else ""
        for name, bound in (("floor", self.floor), ("goal", self.goal)):
            bounds.append(f"{'≤ ' * self.at_most}{bound:g}{self.unit}" if bound else "")
            if bound and (median <= bound if self.at_most else median >= bound):
                met = name
        cells = (self.work, self.against, figure, *bounds, met, self.here, self.there)
        return f"| {' | '.join(cells)} | {self.megabytes:.0f} |"


def short(number: float) -> str:
    """To three figures."""
    return f"{float(f'{number:.3g}'):,.12g}"


def rate(seconds: Sequence[float]) -> str:
    each = 1 / statistics.median(seconds)
    return f"{short(each / 1e6)} M/s" if each >= 1e6 else f"{short(each)}/s"


def span(seconds: Sequence[float]) -> str:
    median = statistics.median(seconds)
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if median >= size:
            return f"{short(median / size)} {unit}"
    return f"{short(median * 1e6)} µs"


def pin() -> None:
    os.sched_setaffinity(0, CORES[-1:])


def timer(
    work: Callable[[], object], count: float = 1, clock: Callable[[], float] = time.process_time
) -> Timer:
    """Seconds for each of the `count` things that it does. CPU time ignores other programs."""

    def seconds() -> float:
        gc.collect()
        start = clock()
        work()
        return (clock() - start) / count

    return seconds


def interleaved(repeats: int, *timers: Timer) -> list[list[float]]:
    """Each one's seconds. They take turns, so that a slow spell of the machine slows them all."""
    gc.collect()
    gc.freeze()  # else one in a few repeats pays for a sweep of all that numba has loaded
    turns = [[seconds() for seconds in timers] for _ in range(repeats)]
    return [list(column) for column in zip(*turns, strict=True)]


def ratios(over: Sequence[float], under: Sequence[float]) -> list[float]:
    return [a / b for a, b in zip(over, under, strict=True)]


def command(*words: str, env: Mapping[str, str] = {}) -> tuple[float, float]:
    """Its seconds by the wall clock and its peak megabytes, which are never below our own."""
    start = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, env=os.environ | env) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(words)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def check_counts(who: str, counts: Sequence[int], chances: Sequence[float], trials: int) -> None:
    """A ratio means nothing unless both sides answer the same question."""
    for count, chance in zip(counts, chances, strict=True):
        if abs(count - chance * trials) > 5 * (abs(chance * (1 - chance)) * trials) ** 0.5 + 3:
            sys.exit(f"{who} counted {count} of {trials}, where the exact chance is {chance:.6g}")
