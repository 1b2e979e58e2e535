"""The studio in real Chromium: from an edit to a price, with many rosters, and over many edits."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import analyzer
from speed.measuring import ANALYZER, Row, interleaved, ratios, span
from speed.own_game import ROSTERS, made_up

EDITS = 500
# Runs in the page: the seconds from a change of one field until something shows.
_TIMED = """([field, value, wanted]) => new Promise(done => {
    const input = document.getElementById(field), start = performance.now();
    let has_gone = false;
    const observer = new MutationObserver(() => {
        const is_there = document.querySelector(wanted) && !document.body.matches(".editing");
        if (is_there && has_gone) {
            observer.disconnect();
            done((performance.now() - start) / 1000);
        }
        has_gone ||= !is_there;
    });
    observer.observe(document.body, {subtree: true, attributes: true, childList: true});
    input.value = value;
    input.dispatchEvent(new Event("change", {bubbles: true}));
})"""
_FINAL = "#price [data-state=final]"
_PRICE = "#price:not([data-waiting]) [data-state=estimate]"


@contextlib.contextmanager
def _studio(ruleset: object, unit: str) -> Iterator[tuple[Page, int]]:
    """The page of one unit, and the server's process number. No battle is recalled."""
    with tempfile.TemporaryDirectory() as data, sync_playwright() as driver:
        env = os.environ | {"ANALYZER_DATA": data, "ANALYZER_CACHE_MB": "0"}
        words = [*ANALYZER, "studio", str(ruleset), "--no-browser"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=env) as server:
            try:
                page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.set_default_timeout(120_000)
                page.goto(f"{server.stdout.readline().strip()}#units/{unit}")
                yield page, server.pid
            finally:
                server.kill()


def _megabytes(process: int) -> float:
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def _urban(repeats: int) -> Iterator[Row]:
    study, values = analyzer.load("urban", cache=False), iter(range(15, 10**6))
    study.whatif("knights.hp=13", effort="quick")
    with _studio("urban", "knights") as (page, process):

        def whatif() -> float:
            page.wait_for_selector(_FINAL, state="attached")  # so that it has the cores
            start = time.perf_counter()
            next(study.whatif_estimates(f"knights.hp={next(values) % 3 + 15}", effort="quick"))
            return time.perf_counter() - start

        def edit() -> float:
            return page.evaluate(_TIMED, ["rosters.knights.hp", next(values) % 3 + 15, _PRICE])

        there, here = interleaved(repeats, whatif, edit)
        times = span(here), span(there)
        yield Row(
            "Studio: an edit to its first price",
            "a warm `whatif`",
            ratios(here, there),
            "×",
            1.5,
            None,
            True,
            *times,
        )
        sizes = []
        for n in range(EDITS):  # every tenth is left to get a price
            wanted = "#damage:not([data-waiting]) .figure" if n % 10 else _PRICE
            page.evaluate(_TIMED, ["rosters.knights.hp", 10 + n % 9, wanted])
            sizes.append(_megabytes(process))
        early, late = max(sizes[: EDITS // 5]), max(sizes[-EDITS // 5 :])
        memory = f"{late:.0f} MB", f"{early:.0f} MB"
        yield Row(
            f"Studio: memory after {EDITS} edits",
            f"after {EDITS // 5}",
            [late / early],
            "×",
            1.1,
            None,
            True,
            *memory,
            late,
        )


def _crowded(repeats: int) -> Iterator[Row]:
    """All the while, the first pricing has both cores."""
    with (
        tempfile.TemporaryDirectory() as folder,
        _studio(made_up(ROSTERS, folder), "fighter-0") as (page, process),
    ):
        page.wait_for_selector("#damage .figure")
        finds, edits = [], []
        for n in range(repeats):
            start = time.perf_counter()
            page.fill("#find", f"fighter-{1200 + n}")
            page.click(f'[id="row:fighter-{1200 + n}"]')
            page.wait_for_selector(f'[id="rosters.fighter-{1200 + n}.hp"]')
            finds.append(time.perf_counter() - start)
            field, wanted = f"rosters.fighter-{1200 + n}.hp", "#damage:not([data-waiting]) .figure"
            edits.append(page.evaluate(_TIMED, [field, 40, wanted]))
        for what, seconds in (("find and open a unit", finds), ("an edit to its damage", edits)):
            yield Row(
                f"Studio, {ROSTERS:,} rosters: {what}",
                "",
                seconds,
                " s",
                megabytes=_megabytes(process),
            )


def rows(repeats: int) -> Iterator[Row]:
    yield from _urban(repeats)
    yield from _crowded(repeats)
