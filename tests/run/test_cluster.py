"""A real Dask cluster of processes, on loopback."""

import json
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import analyzer
from analyzer.analysis.battles.winrates import every_pair
from analyzer.analysis.settings import Run
from analyzer.cli.bars import showing_bars
from analyzer.games.registry import load_game
from analyzer.run import cluster
from analyzer.skirmish.ledger import total

distributed = pytest.importorskip("distributed")
PRIVATE = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
PACKAGE = Path(analyzer.__file__).parent


class Cluster:
    def __init__(self, folder):
        self._folder, self._processes = folder, []
        self._start(PACKAGE.parent, "scheduler", "--port", "0", "--scheduler-file", folder / "at")
        while not (folder / "at").is_file() or not (folder / "at").read_text().endswith("}"):
            assert self._processes[0].poll() is None
            time.sleep(0.1)
        self.address = json.loads((folder / "at").read_text())["address"]

    def _start(self, code, *words):
        command = f"import sys; sys.path[0] = {str(code)!r}; import dask.cli; dask.cli.run_cli()"
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": self._folder}
        self._processes.append(
            subprocess.Popen([sys.executable, "-c", command, *words, *PRIVATE], **quiet)
        )
        return self._processes[-1]

    def add_worker(self, code=PACKAGE.parent):
        worker = self._start(code, "worker", self.address, "--no-nanny", "--nthreads", "1")
        alive = sum(process.poll() is None for process in self._processes[1:])
        cluster._client(self.address).wait_for_workers(alive, timeout=120)
        return worker

    def stop(self):
        cluster._client(self.address).close()
        for process in self._processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    started.add_worker()
    yield started
    started.stop()


def test_a_cluster_gives_the_same_prices_without_the_users_file(machines, small, tmp_path):
    mine = Path(shutil.copy(small, tmp_path))
    here, there = analyzer.load(mine), analyzer.load(mine, scheduler=machines.address)
    mine.unlink()
    assert here.prices(battles=40).equals(there.prices(battles=40))


def test_a_cluster_plays_a_game_whose_rules_are_in_a_file(machines):
    here, there = (analyzer.load("opposed-d20", scheduler=at) for at in (None, machines.address))
    assert here.winrates("faction", battles=20).equals(there.winrates("faction", battles=20))


def test_a_worker_that_is_killed_midway_changes_nothing(machines, small, monkeypatch):
    wanted = analyzer.load(small).battle("hero:4", "pikes:6", battles=8000)
    doomed, awaited, left = machines.add_worker(), cluster._awaited, []

    def killing(*given):
        left.append(doomed.poll())
        results = awaited(*given)
        doomed.kill()
        doomed.wait()
        return results

    monkeypatch.setattr(cluster, "_awaited", killing)
    study = analyzer.load(small, scheduler=machines.address)
    assert study.battle("hero:4", "pikes:6", battles=8000).equals(wanted)
    assert (left[0], left[-1]) == (None, doomed.returncode)


def test_a_worker_with_another_engine_is_refused(machines, small, tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "analyzer")
    with (tmp_path / "analyzer/table/geometry.py").open("a") as source:
        source.write("# another version\n")
    stranger = machines.add_worker(tmp_path)
    with pytest.raises(analyzer.InputError, match="is refused: it runs analyzer"):
        analyzer.load(small, scheduler=machines.address).battle("hero", "pikes", battles=2)
    stranger.kill()


def test_an_unreachable_scheduler_is_a_clear_error(small, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        study = analyzer.load(small, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(analyzer.InputError, match="no Dask scheduler answers at tcp://127"):
            study.battle("hero", "pikes", battles=2)


def test_a_run_without_a_scheduler_opens_no_socket(small, monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("a socket was opened"))
    with showing_bars():
        assert analyzer.load(small).battle("hero", "pikes", battles=100).battles[0] == 100


def test_the_ledger_comes_back_from_a_cluster(machines, small):
    game = load_game(small)
    here, there = (
        every_pair(game, "roster", 4, Run(scheduler=s)) for s in (None, machines.address)
    )
    assert here.ledger == there.ledger
    assert total(there.ledger, "dealt") > 0
