"""What differs on Windows, under Jupyter, or in a Russian spreadsheet."""

import os
import platform
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import analyzer
from analyzer.games.urban.game import UrbanBattles
from analyzer.run.digest import engine_digest


@pytest.mark.parametrize("names", [("x86_64", "AMD64"), ("aarch64", "arm64", "ARM64")])
def test_one_kind_of_chip_is_one_engine_whatever_it_is_called(monkeypatch, names):
    def on(machine):
        monkeypatch.setattr(platform, "machine", lambda: machine)
        return engine_digest.__wrapped__(UrbanBattles)

    assert len({on(name) for name in names}) == 1
    assert on(names[0]) != on("riscv64")


def test_a_command_draws_under_a_backend_that_only_jupyter_has(gunners):
    words = [sys.executable, "-m", "analyzer", "battle", gunners, "a", "b", "--draw", "a.png"]
    subprocess.run([*words, "--battles", "1"], env=os.environ | {"MPLBACKEND": "gone"}, check=True)
    assert Path("a.png").exists()


def test_a_russian_report_has_the_csv_files_of_a_russian_spreadsheet(gunners):
    study = analyzer.load(gunners, lang="ru")
    analyzer.write_report(study, "site", effort="quick", battles=10, trials=100)
    table = pd.read_csv("site/gunners/prices.csv", sep=";", decimal=",")
    assert table.fair.tolist() == pytest.approx(study.prices(battles=10).fair.tolist())
    assert len(study.audit("site/gunners/prices.csv", battles=10)) == 3
