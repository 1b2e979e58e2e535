import subprocess
import sys

import pytest

from analyzer.studio import actions
from analyzer.studio.board import Board
from analyzer.studio.workbench import Options, Workbench


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ANALYZER_DATA", str(tmp_path_factory.mktemp("data")))


def _keys(path):
    if isinstance(path, list):
        return path
    return [int(key) if key.isdigit() else key for key in path.split(".") if key]


@pytest.fixture
def open_bench(here, monkeypatch):
    """A workbench on the folder that is worked in. It fights no battles for its price list."""
    monkeypatch.setattr(Board, "follow", lambda board, study: None)

    def opened(name, do="open"):
        bench = Workbench(here, "en", Options(battles=1, threads=1))
        bench.act = lambda do, path="", value="", **fields: actions.perform(
            bench,
            actions.Request(
                do=do,
                revision=bench.revision,
                path=_keys(path),
                value=value,
                fields=fields,
            ),
        )
        bench.act(do, value=name)
        return bench

    return opened


@pytest.fixture
def serve(here):
    """Starts the command in the folder that is worked in, and gives the process and its address."""
    started = []

    def start(*words):
        command = [
            sys.executable,
            "-m",
            "analyzer",
            "studio",
            *words,
            "--no-browser",
            "--battles=1",
        ]
        started.append(process := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return process, process.stdout.readline().strip()

    yield start
    for process in started:
        process.kill()
        process.communicate()
