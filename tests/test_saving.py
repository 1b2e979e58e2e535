"""Nothing of the user's is lost or replaced, and a refusal comes before the work."""

import errno
import io
import os
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

import analyzer
from analyzer import InputError

QUICK = "--effort quick --battles 10"
REPORT = f"report gunners.yaml {QUICK} --trials 100"
FIGHT = "battle gunners.yaml a b --battles 2"


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def no_battles(monkeypatch):
    def fail(*arguments):
        pytest.fail("the work began before the refusal")

    monkeypatch.setattr("analyzer.games.urban.game.UrbanBattles.play", fail)
    monkeypatch.setattr("analyzer.games.urban.game.UrbanBattles.replay", fail)


@pytest.fixture(autouse=True)
def _one_chart(monkeypatch):
    """Drawing is most of a small report's time."""
    from analyzer.report.site import files as site

    every = site.gallery
    monkeypatch.setattr(site, "gallery", lambda findings: list(every(findings))[:1])


@pytest.mark.parametrize("force", ["", "--force"])
@pytest.mark.parametrize("file", ["rosters.csv", "ruleset.yaml"])
def test_a_report_keeps_out_of_the_ruleset_that_it_reads(cli, gunners, no_battles, file, force):
    cli(f"export gunners.yaml mygame/{file}")
    before = files(".")
    status, _, err = cli(f"report mygame {QUICK} --out . {force}")
    assert (status, files(".")) == (2, before)
    assert f"the folder of {file}" in err


def test_a_report_keeps_out_of_another_ruleset(cli, gunners, no_battles):
    cli("new gunners")
    assert "it holds a ruleset" in cli(f"{REPORT} --out .")[2]


@pytest.mark.parametrize(
    ("command", "file"),
    [
        (f"{REPORT} --out site", "site/index.html"),
        (f"{REPORT} --out site", "site/gunners/prices.png"),
        (f"{FIGHT} --replay mine.html", "mine.html"),
        (f"{FIGHT} --draw mine.png", "mine.png"),
        (f"{FIGHT} --draw new.png --replay mine.html", "mine.html"),
        ("rule 5150 blast map=ship --trials 100 --draw mine.svg", "mine.svg"),
    ],
)
def test_a_users_file_is_replaced_only_by_force(cli, gunners, monkeypatch, command, file):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text("mine")
    before = files(".")
    with monkeypatch.context() as patch:
        patch.setattr("analyzer.games.urban.game.UrbanBattles.play", None)
        status, _, err = cli(command)
    assert (status, files(".")) == (2, before)
    assert "--force" in err
    assert cli(f"{command} --force")[0] == 0
    assert Path(file).read_bytes() != b"mine"


@pytest.mark.parametrize("option", ["--replay a.html", "--draw a.png", "--draw a.svg"])
def test_a_replay_or_picture_is_replaced_until_it_is_changed(cli, gunners, option):
    path = Path(option.split()[1])
    cli(f"{FIGHT} {option}")
    first = path.read_bytes()
    assert cli(f"{FIGHT} {option} --number 2")[0] == 0
    assert path.read_bytes() != first
    if path.suffix == ".png":
        Image.open(path).verify()
    path.write_bytes(first[:200] + b" " + first[200:])
    assert cli(f"{FIGHT} {option}")[0] == 2


def test_a_report_replaces_the_old_one_whole_and_nothing_else(cli, gunners):
    cli(f"{REPORT} --out site")
    mine = [Path("site", name) for name in ("a.txt", "gunners/mine.csv", "gunners/replays/a.html")]
    for path in mine:
        path.write_text("mine")
    gunners.write_text(gunners.read_text().rpartition("  c:")[0])
    assert cli(f"{REPORT} --out site")[0] == cli(f"{REPORT} --out fresh")[0] == 0
    fresh = {Path("site", *path.parts[1:]): content for path, content in files("fresh").items()}
    assert files("site") == fresh | dict.fromkeys(mine, b"mine")
    Path("site/gunners/prices.csv").write_text("my own sums")
    assert "prices.csv: already exists, and is not as" in cli(f"{REPORT} --out site")[2]


def test_a_reports_list_of_its_files_reaches_nothing_outside_it(cli, gunners):
    import hashlib
    import json

    Path("site").mkdir()
    listed = {"../gunners.yaml": hashlib.sha256(gunners.read_bytes()).hexdigest()}
    Path("site/.analyzer-report.json").write_text(json.dumps(listed))
    analyzer.export_ruleset(gunners, "copy.yaml")
    assert cli(f"{REPORT.replace('gunners', 'copy')} --out site")[0] == 0
    assert gunners.exists()


@pytest.mark.parametrize("failure", [PermissionError(errno.EACCES, "denied"), KeyboardInterrupt()])
def test_a_workbook_that_is_open_leaves_the_old_report_whole(cli, gunners, monkeypatch, failure):
    cli(f"{REPORT} --out site")
    before, replace = files("site"), os.replace

    def as_on_windows(source, target):
        if "report.xlsx" in (Path(source).name, Path(target).name):
            raise failure
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    status, _, err = cli(f"{REPORT} --out site --seed 2")
    assert (bool(status), files("site")) == (True, before)
    assert ("close it" in err) == isinstance(failure, PermissionError)


def test_a_workbook_that_is_open_is_noticed_before_the_work(cli, gunners, monkeypatch):
    cli(f"{REPORT} --out site")
    usual = Path.open

    def as_on_windows(path, mode="r", *more, **options):
        if path.name == "report.xlsx" and mode != "rb":
            raise PermissionError(errno.EACCES, "Permission denied")
        return usual(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", as_on_windows)
    monkeypatch.setattr("analyzer.games.urban.game.UrbanBattles.play", None)
    assert "report.xlsx: cannot be written" in cli(f"{REPORT} --out site")[2]


def test_a_full_disk_leaves_no_part_of_a_report(cli, gunners, monkeypatch):
    written = []

    def fill_up(descriptor):
        written.append(descriptor)
        if len(written) > 5:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_up)
    assert "No space left" in cli(f"{REPORT} --out new/site")[2]
    assert list(Path().iterdir()) == [Path("gunners.yaml")]


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_file_that_is_repriced_in_place_keeps_its_mode_and_links(cli, gunners, link):
    gunners.chmod(0o600)
    link(gunners, "link.yaml")
    assert cli(f"prices link.yaml {QUICK} --write link.yaml --force")[0] == 0
    assert gunners.samefile("link.yaml")
    assert stat.S_IMODE(gunners.stat().st_mode) == 0o600
    assert analyzer.load(gunners).rosters().points[1] > 50


def test_the_changes_that_were_priced_are_written_with_the_prices(cli, gunners):
    cli(f"prices gunners.yaml {QUICK} --set a.hp=60 --budget 300 --write out.yaml")
    written = analyzer.load("out.yaml").rosters()
    assert (written.hp[0], written.points[0] > 70) == (60, True)
    assert written.attrs["run"]["settings"]["budget"] == 200


def test_stale_prices_are_not_written(gunners):
    study = analyzer.load(gunners)
    table = study.prices(battles=10)
    with pytest.raises(InputError, match="not of gunners as it is loaded"):
        analyzer.load(gunners, changes=["a.hp=60"]).write_prices(table, "out.yaml")
    with pytest.raises(InputError, match="not of urban as it is loaded"):
        analyzer.load("urban").write_prices(pd.read_csv(io.StringIO(table.to_csv())), "out.yaml")
    gunners.write_text(gunners.read_text().replace("hp: 6", "hp: 60"))
    with pytest.raises(InputError, match="changed after loading"):
        study.write_prices(table, "out.yaml")
    assert not Path("out.yaml").exists()


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        ("prices.txt", "must end in .xlsx, .csv or .yaml"),
        ("gunners.yaml/out.yaml", "gunners.yaml is a file, not a folder"),
        (f"{'x' * 300}.yaml", "cannot be written"),
    ],
)
def test_a_write_that_cannot_be_made_is_refused_first(cli, gunners, no_battles, out, cause):
    cli("export gunners.yaml mine/ruleset.yaml")
    status, _, err = cli(f"prices mine {QUICK} --write {out}")
    assert (status, cause in err) == (2, True)


def test_a_new_file_in_a_rulesets_folder_is_no_part_of_it(cli, gunners):
    cli("export gunners.yaml mine/ruleset.yaml")
    assert cli(f"prices mine {QUICK} --write mine/more.yaml")[0] == 0
    assert (cli("rosters mine")[0], cli("rosters mine/more.yaml")[0]) == (0, 0)


def test_a_protected_folder_is_refused_after_one_try(cli, gunners, no_battles, monkeypatch):
    tries = []

    def protected(path, *arguments, **options):
        tries.append(path)
        assert len(tries) < 5
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "open", protected)
    # There, `tempfile` takes each refusal for a name that is in use.
    monkeypatch.setattr(tempfile, "_os", type("Windows", (), vars(os) | {"name": "nt"}))
    assert "Permission denied" in cli(f"prices gunners.yaml {QUICK} --write out.yaml")[2]


def run(command, stdout):
    words = [sys.executable, "-m", "analyzer", *command.split()]
    return subprocess.run(words, stdout=stdout, stderr=subprocess.PIPE, text=True)


def test_prices_are_written_though_nobody_reads_the_table(gunners):
    reader, writer = os.pipe()
    os.close(reader)
    result = run(f"prices gunners.yaml {QUICK} --write out.yaml", writer)
    os.close(writer)
    assert (result.returncode, result.stderr, Path("out.yaml").exists()) == (0, "", True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="only Linux has a disk that is full")
@pytest.mark.parametrize("command", ["rosters urban", "--help"])
def test_printing_to_a_full_disk_is_a_plain_error(command):
    with open("/dev/full", "w") as full:
        result = run(command, full)
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert "No space left" in line


def test_a_maps_folder_is_in_no_page_or_picture(cli, here):
    plan = here / "secret plans" / "hall.txt"
    plan.parent.mkdir()
    plan.write_text("############\n#1.T...X..2#\n#..........#\n############\n")
    study = analyzer.load("5150", scenario="indoors", changes=[f"scenario.map={plan}"])
    study.replay("troopers", "sappers", "a.html")
    study.draw_rule("blast", "a.svg", map=str(plan), trials=100)
    for name in ("a.html", "a.svg"):
        text = Path(name).read_text("utf-8")
        assert ("hall.txt" in text, "secret" in text, here.name in text) == (True, False, False)
