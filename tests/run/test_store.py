"""Stored battles never change an answer, whatever becomes of the file."""

import contextlib
import sqlite3
import subprocess
import sys
import time

import numpy as np
import pytest

import analyzer
from analyzer.analysis.battles.winrates import every_pair, matchup
from analyzer.analysis.pricing.newcomers import changed_rosters
from analyzer.analysis.settings import Run
from analyzer.games.registry import load_game
from analyzer.games.urban.game import UrbanBattles
from analyzer.run import store
from analyzer.run.store import Store
from analyzer.skirmish.ledger import total

NEWCOMER = (
    "  newcomer: {points: 80, hp: 9, speed: 9, weapons: [{name: Bow, damage: 2d8, range: 40}]}"
)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYZER_CACHE_MB", "50")
    monkeypatch.setattr(store, "results_file", lambda: tmp_path / "results")
    return tmp_path / "results"


@pytest.fixture
def fought(monkeypatch):
    """Calls a question, and gives its answer with the battles that were really played."""
    counts, play = [], UrbanBattles.play

    def counting(game, matchups):
        counts.append(matchups.runs[:, 2].sum())
        return play(game, matchups)

    def ask(question):
        counts.clear()
        return question(), sum(counts)

    monkeypatch.setattr(UrbanBattles, "play", counting)
    return ask


def test_only_the_matchups_of_a_changed_roster_are_fought_again(file, small, fought):
    def rates(*changes, **options):
        return fought(lambda: analyzer.load(small, changes=changes, **options).winrates(battles=40))

    first, again = rates(), rates()
    assert (first[1], again[1]) == (21 * 40, 0)
    assert first[0].equals(again[0])
    changed, fresh = rates("pikes.hp=20"), rates("pikes.hp=20", cache=False)
    assert (changed[1], fresh[1]) == (6 * 40, 21 * 40)
    assert changed[0].equals(fresh[0])
    assert not changed[0].equals(first[0])
    for other in ({"seed": 2}, {"tactics": "charge"}, {"scenario": "open"}):
        assert rates(**other)[1] == 21 * 40
    assert rates("readings.crit=raw-sum")[1] == 21 * 40


def test_asking_about_damage_does_not_make_a_roster_look_changed():
    asked = load_game("urban")
    damage = asked.damage
    damage.blows(damage.attacks(None, asked.rosters)[0], damage.targets(asked.rosters))
    assert changed_rosters(asked, asked.variant(asked.edits(["knights.hp=15"]))) == ["knights"]


def test_a_new_unit_costs_a_fifth_of_a_pricing(file, small, ruleset_file, fought):
    full = fought(lambda: analyzer.load(small).prices(battles=600))[1]
    mine = ruleset_file(f"rosters:\n{NEWCOMER}", header=f"format: 1\nextends: {small}\n")
    table, battles = fought(lambda: analyzer.load(mine).prices(["newcomer"], battles=600))
    assert 0 < battles <= full / 5
    among_all = analyzer.load(mine).prices(battles=300).iloc[-1]
    assert table.fair[0] == pytest.approx(among_all.fair, rel=0.12)


def test_damage_anywhere_in_the_file_changes_no_answer(file, small):
    study, generator = analyzer.load(small), np.random.default_rng(1)
    wanted, whole = study.winrates(battles=16), file.read_bytes()
    for attempt in range(30):
        damaged = np.frombuffer(whole, np.uint8).copy()
        places = generator.integers(len(whole), size=4 ** (attempt % 6))
        damaged[places] = generator.integers(256, size=len(places))
        file.write_bytes(damaged[: generator.integers(len(whole)) if attempt % 5 == 0 else None])
        assert study.winrates(battles=16).equals(wanted)


def test_a_full_disk_changes_no_answer(file, small, monkeypatch, fought):
    wanted, connect = analyzer.load(small, cache=False).winrates(battles=16), sqlite3.connect

    def cramped(*given, **options):
        base = connect(*given, **options)
        base.executescript("PRAGMA page_size = 512; PRAGMA max_page_count = 6")
        return base

    monkeypatch.setattr(sqlite3, "connect", cramped)
    for _ in range(2):
        table, battles = fought(lambda: analyzer.load(small).winrates(battles=16))
        assert table.equals(wanted)
        assert battles > 0


def test_the_file_keeps_to_its_bound_by_dropping_what_was_used_longest_ago(file, monkeypatch):
    monkeypatch.setenv("ANALYZER_CACHE_MB", "0.1")
    for n in range(100):
        with Store(True) as results:
            results.put(str(n), np.random.default_rng(n).random(300).tolist())
            assert n == 0 or results.get("0")
    with Store(True) as results:
        assert [bool(results.get(key)) for key in ("0", "1", "99")] == [True, False, True]
    assert 0 < file.stat().st_size <= 100_000
    assert analyzer.clear_cache() > 0
    assert not file.exists()


def test_a_killed_run_resumes_to_the_same_answer(file, small, fought):
    script = (
        "import analyzer, pathlib, sys; from analyzer.run import store\n"
        "store.results_file = lambda: pathlib.Path(sys.argv[1]); store._SECONDS_BETWEEN_SAVES = 0\n"
        "analyzer.load(sys.argv[2], threads=1).battle('hero:2', 'pikes:3', battles=10**9)"
    )
    wanted = analyzer.load(small, cache=False).battle("hero:2", "pikes:3", battles=5000)
    with Store(True):
        pass

    def stored():
        with contextlib.closing(sqlite3.connect(file)) as base:
            return base.execute("SELECT count(*) FROM results").fetchone()[0]

    with subprocess.Popen([sys.executable, "-c", script, file, small]) as process:
        while not stored() and process.poll() is None:
            time.sleep(0.05)
        process.kill()
    table, battles = fought(lambda: analyzer.load(small).battle("hero:2", "pikes:3", battles=5000))
    assert table.equals(wanted)
    assert battles < 5000


def test_it_is_read_beside_a_busy_writer(file):
    with Store(True) as results:
        results.put("key", 7)
    with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with Store(True) as results:
            assert results.get("key") == 7


def test_a_recalled_ledger_is_booked_to_the_right_rosters(file, small, ruleset_file, fought):
    every_pair(load_game(small), "roster", 20, Run())
    header = f"format: 1\nextends: {small}\n"
    shifted = load_game(ruleset_file("rosters: {first: null}", header=header))
    shifted_prices = {"second": 50}  # as the median was
    recalled, battles = fought(lambda: every_pair(shifted, "roster", 20, Run(), shifted_prices))
    fresh = every_pair(shifted, "roster", 20, Run(cache=False), shifted_prices)
    assert (battles, recalled.ledger) == (0, fresh.ledger)
    assert total(fresh.ledger, "dealt", 0) == total(fresh.ledger, "taken", 1) > 0


def test_other_weights_under_one_name_are_fought_again(file, small, fought):
    game = load_game(small)

    def battles(**weights):
        run = Run(styles={"skilled": {**game.battles.styles["skilled"], **weights}})
        return fought(lambda: matchup(game, "hero", "pikes", 20, run))[1]

    assert [battles(), battles(), battles(patience=9.0)] == [20, 0, 20]
    with pytest.raises(TypeError):
        game.battles.styles["skilled"]["patience"] = 9.0
