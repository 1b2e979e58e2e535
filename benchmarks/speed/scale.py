"""More threads, more models, and more trials."""

import itertools
import os
import sys
import threading
import time
from collections.abc import Iterator
from functools import partial

import analyzer
from analyzer.api.study import context_of
from speed.armies import GUNS, TWENTY, TWO_HUNDRED, Armies, fighting
from speed.measuring import (
    ANALYZER,
    CORES,
    Row,
    command,
    interleaved,
    pin,
    rate,
    ratios,
    span,
    timer,
)

TRIALS, BATTLES = 30_000_000, 1000


def _memory() -> Iterator[Row]:
    """Of whole commands. It comes first, as a child's peak starts from this process's own."""
    battle = ("battle", "urban", *GUNS, "--no-cache")
    command(*ANALYZER, *battle, "--battles=2")  # compiling takes more than any run
    command(*ANALYZER, "dice", "5d6")
    for what, size, words in (("trials", TRIALS, ("dice", "5d6")), ("battles", BATTLES, battle)):
        few, many = (command(*ANALYZER, *words, f"--{what}={n}")[1] for n in (size, 10 * size))
        label, sizes = f"Ten times the {what}: memory", (f"{many:.0f} MB", f"{few:.0f} MB")
        yield Row(label, f"{size:,}", [many / few], "×", 1.05, None, True, *sizes, many)


def _threads(repeats: int) -> Row:
    cores = itertools.cycle(CORES[:2])

    def settle(*_: object) -> None:
        """The first thing that each new thread runs."""
        sys.setprofile(None)
        os.sched_setaffinity(0, {next(cores)})

    threading.setprofile(settle)
    studies = (analyzer.load("urban", threads=n, cache=False) for n in (1, 2))
    one, two = interleaved(
        repeats, *(fighting(s, GUNS, 20_000, time.perf_counter) for s in studies)
    )
    threading.setprofile(None)
    figures = ratios(one, two)
    return Row("Two pinned threads", "one", figures, "×", 1.85, 1.95, False, rate(two), rate(one))


def _activations(study: "analyzer.Study", armies: Armies, battles: int) -> float:
    """The mean number in the very battles that are timed, from their logs."""
    from analyzer.analysis.battles.winrates import one_matchup
    from analyzer.games.urban.battle.log import What

    total, matchup = 0, one_matchup(context_of(study).game, *armies, context_of(study).run)
    for index in range(battles):
        matchup.runs[0, 1:] = index, 1
        _, battle = context_of(study).game.battles.engine.play(matchup, logging=True)
        count, events = battle["log"]["count"], battle["log"]["events"]
        if count >= len(events):
            sys.exit("the log is full, so activations cannot be counted")
        total += (events["what"][:count] == What.ACTIVATES).sum()
    return total / battles


def _models(study: "analyzer.Study", repeats: int) -> Row:
    sizes = (TWENTY, 300), (TWO_HUNDRED, 8)
    counts = [_activations(study, *size) for size in sizes]
    times = interleaved(repeats, *(fighting(study, *size) for size in sizes))
    few, many = ([t / count for t in ts] for ts, count in zip(times, counts, strict=True))
    label = "200 a side: time an activation"
    return Row(label, "20 a side", ratios(many, few), "×", 12, 4, True, span(many), span(few))


def rows(repeats: int) -> Iterator[Row]:
    yield from _memory()
    pin()
    study = analyzer.load("urban", threads=1, cache=False)
    works = {
        ("trials", TRIALS): partial(analyzer.roll, "5d6", threads=1),
        ("battles", BATTLES): partial(study.battle, *GUNS),
    }
    for (what, size), work in works.items():
        work(**{what: 2})
        timers = (timer(partial(work, **{what: n})) for n in (size, 10 * size))
        few, many = interleaved(repeats, *timers)
        label, figures = f"Ten times the {what}: time", ratios(many, few)
        yield Row(label, f"{size:,}", figures, "×", 11, None, True, span(many), span(few))
    if len(CORES) > 1:
        yield _threads(repeats)
    yield _models(study, repeats)
