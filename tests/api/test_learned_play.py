"""Which player fights a question's battles, and what its result says of that."""

import json
import re
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

import analyzer
from analyzer.analysis import play
from analyzer.analysis.learning import players
from analyzer.analysis.settings import EFFORTS
from analyzer.games.registry import load_game
from analyzer.run.digest import digest

pytestmark = pytest.mark.usefixtures("learned_by_default", "hurried")

FEW = {"battles": 1}
GAME = """
format: 1
game: custom
stats: {model: {move: 6, hp: 2}, weapon: {range: 12, dice: 2}}
attack: {steps: {damage: count((weapon.dice)d6 >= 4)}}
scenario: {width: 18, depth: 18, zone: 3, turns: 3, budget: 60}
rosters:
  a: {points: 20, weapons: [{name: Gun}]}
  b: {points: 20, hp: 4, weapons: [{name: Gun}]}
  c: {points: 20, weapons: [{name: Gun, dice: 3}]}
"""


@pytest.fixture
def mine(here):
    path = here / "mine.yaml"
    path.write_text(GAME)
    return path


class Coach:
    """Trains players briefly, and sets their test's result, since that would be luck."""

    def __init__(self):
        self.failing = set()  # the numbers of the players that lose
        self.made = []  # the digest of each player's weights
        self.played = set()  # the same or the name of the tactics, in the battles of questions

    def player_for(self, game, run, number, battles):
        played = set(self.played)
        player = players.player_for(game, run, number, battles)
        self.played = played
        self.made.append(digest(dict(player.style)))
        score = 0.4 if number in self.failing else 0.7
        return replace(player, score=score, low=score - 0.05, high=score + 0.05)

    def watch(self, matchups):
        for name in matchups.tactics:
            self.played.add(digest(dict(matchups.styles[name])) if name == "learned" else name)


@pytest.fixture
def coach(mine, monkeypatch):
    coach = Coach()
    monkeypatch.setattr(players, "TRAINING_BATTLES", 64)
    monkeypatch.setattr(players, "TEST_BATTLES", 4)
    monkeypatch.setattr(players, "AUDITION_BATTLES", 2)
    monkeypatch.setattr(play, "player_for", coach.player_for)
    monkeypatch.setenv("ANALYZER_CACHE_MB", "0")  # a recalled battle would not be seen
    battles = type(load_game(mine).battles)
    fight = battles.play

    def watched(self, matchups):
        coach.watch(matchups)
        return fight(self, matchups)

    monkeypatch.setattr(battles, "play", watched)
    return coach


def test_a_shipped_ruleset_is_priced_by_its_shipped_player(cli, monkeypatch):
    monkeypatch.setattr(players, "TEST_BATTLES", 300)
    monkeypatch.setattr("analyzer.analysis.pricing.prices.FEWEST_BATTLES", 1)
    status, out, _err = cli("usage two-actions --battles 1 --format json")
    run = json.loads(out)["run"]
    assert (status, run["tactics"], run["tactics_b"]) == (0, "learned", "learned")
    assert (run["player"]["start"], run["player"]["trained"]) == ("two-actions", 0)
    assert 0.5 < run["player"]["low"] < run["player"]["score"] < run["player"]["high"]


def test_a_shipped_ruleset_that_is_rewritten_needs_a_player_of_its_own():
    game = load_game("urban")
    assert players.is_as_shipped(game.rewritten([]))
    assert not players.is_as_shipped(game.rewritten(game.edits(["knights.hp=30"])))


def test_nothing_trains_but_for_prices_at_normal_effort(mine, coach):
    study = analyzer.load(mine)
    tables = [
        study.battle("a", "b", **FEW),
        study.winrates(**FEW),
        study.prices(effort="quick", **FEW),
        analyzer.load(mine, tactics="skilled").check(**FEW),
    ]
    analyzer.load(mine, tactics="learned").damage(trials=10)
    assert {table.attrs["run"]["tactics"] for table in tables} == {"skilled"}
    assert (coach.made, coach.played) == ([], {"skilled"})
    assert study.check(**FEW).attrs["run"]["tactics"] == "learned"
    assert "player" not in study.battle("a", "b", **FEW).attrs["run"]


def test_every_question_and_variant_of_a_study_has_one_player(mine, coach):
    study = analyzer.load(mine)
    tables = [
        study.whatif("a.hp=3", **FEW),
        study.diff(analyzer.load(mine, changes="b.hp=5"), **FEW),
        study.audit(**FEW),
        study.usage(**FEW),
        study.explain("a", **FEW),
    ]
    assert {table.attrs["run"]["tactics"] for table in tables} == {"learned"}
    assert list(coach.played) == coach.made


def test_only_keeps_the_player_of_the_prices_that_it_holds(mine, coach):
    Path("more.yaml").write_text(
        "format: 1\nextends: mine.yaml\nrosters: {d: {points: 20, weapons: [{name: Gun}]}}\n"
    )
    analyzer.load(mine).check(**FEW)
    table = analyzer.load("more.yaml").prices("d", ranges=False, **FEW)
    assert coach.played == {coach.made[0]}
    assert "that of the unchanged ruleset" in " ".join(table.attrs["run"]["notes"])


def test_a_range_has_skilled_and_a_second_player(mine, coach):
    table = analyzer.load(mine).robustness("condition", **FEW)
    others = set(table.condition[table.factor == "tactics"])
    assert others == {"skilled", "second player", "charge"}
    first, second = coach.made
    assert first != second
    assert coach.played == {first, second, "skilled", "charge"}


def test_a_second_player_that_fails_is_left_out(mine, coach):
    coach.failing = {1}
    notes = analyzer.load(mine).prices(**FEW).attrs["run"]["notes"]
    assert "Not tested: tactics, second player: it did not clearly beat skilled play" in notes
    assert coach.played == {coach.made[0], "skilled"}


def test_skilled_stands_in_for_a_player_that_fails(coach, cli):
    coach.failing = {0}
    out = cli("battle mine.yaml a b --tactics learned --tactics-b charge --battles 2")[1]
    assert coach.played == {"skilled", "charge"}
    assert "tactics skilled against charge" in out
    assert "stood in for the learned player" in out
    assert "40.0% (35.0%–45.0%)" in out


def test_training_asks_for_learned_play_and_is_among_the_settings(coach, cli):
    out = cli("winrates mine.yaml --training 128 --battles 2")[1]
    assert list(coach.played) == coach.made
    assert "tactics learned, training 128," in out
    assert "with a score of 70.0% (65.0%–75.0%) in 4 fresh battles" in out
    assert "trained for 128 battles" in out
    out = cli("battle mine.yaml a b --tactics-b learned --training 0 --battles 2")[1]
    assert "tactics skilled against learned, training 0," in out


def test_a_report_names_its_player_and_battle_repeats_its_replays(mine, coach, monkeypatch):
    monkeypatch.setitem(EFFORTS, "normal", replace(EFFORTS["normal"], depth=0))
    monkeypatch.setattr("analyzer.report.site.files._charts", lambda findings: ([], {}))
    folder = analyzer.write_report(analyzer.load(mine), "report", trials=10, **FEW).parent
    assert list(coach.played) == coach.made
    replay = next(folder.glob("mine/replays/*.html"))
    answer = openpyxl.load_workbook(folder / "mine/report.xlsx")["answer"]
    pages = [folder / "index.html", folder / "mine/army-list.html", replay]
    for text in (str(list(answer.values)), *(page.read_text("utf-8") for page in pages)):
        assert "beat skilled play, with a score of 70.0%" in text

    page = replay.read_text("utf-8")
    number = int(re.search(r"Battle (\d+) of this matchup, scenario \w+, learned play", page)[1])
    sides = re.findall(r"[AB]:&nbsp;(?:(\d+) × )?(\w)</span>", page)
    a, b = (f"{roster}:{copies or 1}" for copies, roster in sides)
    analyzer.load(mine, tactics="learned").replay(a, b, "again.html", number=number)
    again = Path("again.html").read_text("utf-8")
    assert again.partition('id="log"')[2].startswith(page.partition('id="log"')[2])


def test_a_rebalance_is_checked_by_the_player_of_the_written_file(mine, coach, monkeypatch):
    monkeypatch.setattr("analyzer.analysis.rebalancing.rebalance._HUNTS", (0, 0, 0, 0))
    monkeypatch.setattr("analyzer.analysis.learning.actor_critic.CRITIC_HEAD_START", 0)
    run = analyzer.load(mine, seed=5).rebalance("fair.yaml", **FEW).attrs["run"]
    analyzer.load("fair.yaml").check(**FEW)
    search, check, later = coach.made
    assert search != check == later
    assert (run["tactics"], run["search_tactics"], run["seed"]) == ("learned", "learned", 5)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("prices 5150 --tactics learned", "5150 has no learned play"),
        ("battle blades knight mummy --tactics-b learned", "blades has no learned play"),
        ("prices blades --training 100", "blades has no learned play"),
        ("prices mine.yaml --tactics skilled --training 100", "--training is for learned play"),
        ("battle mine.yaml a z --tactics learned", "'z'"),
        ("whatif mine.yaml --change z.hp=2", "'z'"),
        ("audit mine.yaml --prices absent.csv", "absent.csv"),
    ],
)
def test_bad_input_is_refused_before_any_training(coach, cli, command, words):
    status, _out, err = cli(command)
    assert (status, coach.made) == (2, [])
    assert words in err
