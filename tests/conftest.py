import os
import shlex
import shutil
import sys
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings

import analyzer
from analyzer.analysis.settings import EFFORTS
from analyzer.cli import main

# An overrun in a record would silently hit the next field. Set before numba is first imported.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# A recalled battle would pass any test that two runs agree.
os.environ["ANALYZER_CACHE_MB"] = "0"
# The fits are too small to gain from threads, and idle ones spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

_REAL_EFFORTS = dict(EFFORTS)


@pytest.fixture(scope="session", autouse=True)
def _skilled_by_default():
    """Or each small game that is priced at normal effort would first train for a minute."""
    with pytest.MonkeyPatch.context() as patch:
        for name, effort in _REAL_EFFORTS.items():
            patch.setitem(EFFORTS, name, replace(effort, is_learned=False))
        yield


@pytest.fixture
def learned_by_default(monkeypatch):
    """The default tactics as users have them."""
    for name, effort in _REAL_EFFORTS.items():
        monkeypatch.setitem(EFFORTS, name, effort)


@pytest.fixture
def ruleset_file(tmp_path):
    """Writes a user's file. Unless told otherwise, its first three lines extend Urban."""

    def write(body, name="mine.yaml", header="format: 1\ngame: urban\nextends: urban\n"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(header + textwrap.dedent(body).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs a command, and gives its exit status, stdout and stderr."""

    def run(command):
        monkeypatch.setattr(sys, "argv", ["analyzer", *shlex.split(command, posix=False)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty folder to work in."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def gunners(here):
    """A game of three rosters, in the folder that is worked in."""
    path = here / "gunners.yaml"
    path.write_text(
        "format: 1\ngame: urban\nscenario: {budget: 200, turns: 10}\nrosters:\n"
        + "".join(
            f"  {name}: {{points: 50, hp: {hp}, speed: 12, "
            f"weapons: [{{name: Gun, damage: 1d8, range: 40}}]}}\n"
            for name, hp in (("a", 6), ("b", 18), ("c", 11))
        )
    )
    return path


@pytest.fixture(scope="session")
def small():
    """A game of six rosters, whose battles are quick and whose names are awkward."""
    return Path(__file__).parent / "small.yaml"


@pytest.fixture(scope="session")
def whole_report(small, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    analyzer.write_report(
        [analyzer.load(small)], folder, effort="thorough", trials=2000, battles=60
    )
    return folder


@pytest.fixture
def hurried(monkeypatch, tmp_path_factory):
    """For examples, which only have to run: prices are not settled, and battles are shared."""
    monkeypatch.setattr("analyzer.analysis.pricing.prices._SEARCH_ROUNDS", 0)
    monkeypatch.setenv("ANALYZER_CACHE_MB", "50")
    shared = tmp_path_factory.getbasetemp() / "results"
    monkeypatch.setattr("analyzer.run.store.results_file", lambda: shared)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)
