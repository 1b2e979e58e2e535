"""`rebalance` and `diff`, on a small game whose prices are known to be wrong."""

import json

import numpy as np
import pytest

import analyzer
from analyzer.analysis.advice.levers import _levers
from analyzer.analysis.pricing.prices import fair_prices
from analyzer.analysis.proof.exploit import find_strongest
from analyzer.analysis.rebalancing.diff import roster_changes, rule_changes
from analyzer.analysis.rebalancing.exploits import Exploits
from analyzer.analysis.rebalancing.locks import Locks
from analyzer.analysis.settings import Run
from analyzer.games.registry import load_game
from analyzer.ruleset.sources import shipped
from analyzer.run import progress
from tests.analysis.planted import SLOPE, PlantedGame


@pytest.fixture
def game(gunners):
    text = gunners.read_text().replace("budget: 200", "budget: 300")
    last = text.splitlines()[-1].replace("c:", "d:").replace("hp: 11", "hp: 12")
    gunners.write_text(f"{text}  # The last\n{last}\n")
    return gunners


def test_a_rebalance_holds_on_another_seed(game, cli):
    status, out, _error = cli(
        "rebalance gunners.yaml --out fair.yaml --notes notes.md --keep-price a "
        "--lock a.speed c --effort quick --format json"
    )
    run, rows = json.loads(out).values()
    assert (status, run["not_mended"]) == (0, [])
    assert run["check_seed"] != run["seed"]
    assert run["all_battles"] < 15 * 36_000
    rows = {row["roster"]: row for row in rows}
    assert rows["a"]["points"] == 50
    assert "price" not in rows["c"]["change"]
    assert rows["b"]["change"].startswith("price 50 → ")
    assert "speed" not in rows["a"]["change"] != ""
    assert f"- b: 50 → {rows['b']['points']}\n" in (game.parent / "notes.md").read_text("utf-8")
    assert "  # The last\n" in (game.parent / "fair.yaml").read_text()
    prices = analyzer.load("fair.yaml", seed=77).prices(effort="quick")
    assert prices.fair.tolist() == pytest.approx(prices.points.tolist(), rel=0.15)


def test_what_cannot_be_mended_is_listed_and_the_file_is_still_written(game, cli):
    status, out, _error = cli("rebalance gunners.yaml --out fair.yaml --lock a --battles 300")
    assert status == 0
    assert "Not mended:\n- a costs 50 and is worth" in out
    assert load_game("fair.yaml").rosters["a"].points == 50


def test_a_stopped_rebalance_goes_on_from_its_stored_battles(game, hurried, monkeypatch):
    fought, play = [], type(load_game(game).battles).play
    listener = progress.Listener()

    def counting(self, matchups):
        fought.append(matchups.runs[:, 2].sum())
        if len(fought) == 60:
            listener.cancel()
        return play(self, matchups)

    def rebalanced(**options):
        fought.clear()
        return analyzer.load(game, threads=1, **options).rebalance(battles=50), sum(fought)

    monkeypatch.setattr(type(load_game(game).battles), "play", counting)
    with progress.listening(listener), pytest.raises(progress.Cancelled):
        rebalanced()
    before = sum(fought)
    (resumed, rest), (whole, every) = rebalanced(), rebalanced(cache=False)
    assert resumed.equals(whole)
    assert rest < every - before / 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--out gunners.yaml", "already exists"),
        ("--out x.yaml --lock a.hpp", "did you mean 'hp'"),
        ("--out x.yaml --lock a.hp=3", "give a path alone"),
        ("--out x.yaml --keep-price nobody", "unknown roster"),
    ],
)
def test_bad_input_is_refused_before_any_battle(game, cli, monkeypatch, words, cause):
    monkeypatch.delattr("analyzer.analysis.pricing.prices.fair_prices")
    status, _out, error = cli(f"rebalance gunners.yaml {words}")
    assert status == 2
    assert cause in error


def test_a_lock_covers_a_stat_however_it_is_reached():
    game = load_game("urban")
    locks = Locks(game, ["knights.spearman.defence", "elves.hp", "guts.dragonslayer"])
    forbidden = ["knights.defence=1", "elves.models.2.hp=1", "guts.weapons.0.heavy=false"]
    free = ["knights.models.0.defence=1", "elves.speed=1", "guts.weapons.1.range=1"]
    assert [text for text in forbidden + free if locks.forbid(game.edits([text]))] == forbidden


def test_no_lever_goes_past_half_again_of_what_the_game_has():
    urban = load_game("urban")
    most = {"hp": 150, "defence": 22, "speed": 36, "range": 105}
    for roster in ("guts", "t-34", "blood-golem", "rat", "small-trebuchet", "desert-storm"):
        for lever in _levers(urban, roster, 1):
            for path, value in (str(change).split("=") for change in lever.options[-1]):
                key = path.rpartition(".")[2]
                if key in most:
                    assert float(value.removeprefix("melee/")) <= most[key]
                elif key == "damage":
                    count, faces = map(int, value.split("d"))
                    assert count <= 7
                    assert count * (faces + 1) / 2 <= 1.5 * 31.5
    assert not [
        c
        for lever in _levers(urban, "small-trebuchet", 1)
        for c in lever.options[0]
        if "speed" in str(c)
    ]


def test_the_search_finds_a_planted_pair_and_its_prices_rise():
    worth = [100, 60, 150, 80, 120, 200, 90, 70, 110, 130, 50, 170]

    def lead(armies):
        shares = armies * worth / (armies @ worth)[:, None]
        return 4 * np.minimum(shares[:, 3], shares[:, 8])

    game = PlantedGame(worth, worth, twist=lambda a, b: lead(a) - lead(b))
    fair, run = fair_prices(game, 20_000, Run(threads=1)).fair, Run(threads=1)
    best = find_strongest(game, fair, 9_000, run).table.iloc[0]
    assert {"r3", "r8"} <= {entry.partition(":")[0] for entry in best.army.split(",")}
    assert best.low > 0.7
    exploits = Exploits(game)
    exploits.hunt(game, fair, SLOPE, 9_000, run, again=False)
    nudges = exploits.nudges(game, fair, dict.fromkeys(fair, (-0.01, 0.09)))
    assert set(sorted(nudges, key=nudges.get)[-2:]) == {"r3", "r8"}


def test_a_diff_says_what_changed_and_what_that_did(game, here):
    new = game.read_text().replace("hp: 6", "hp: 12").replace("  d: {", "  e: {")
    (here / "new.yaml").write_text(new.replace("b: {points: 50", "b: {points: 70"))
    study = analyzer.load(game)
    table = study.diff("new.yaml", effort="quick").set_index("roster")
    assert table.change.to_dict() == {
        "a": "HP 6 → 12",
        "b": "price 50 → 70",
        "c": "",
        "e": "new",
        "d": "removed",
    }
    assert table.low["a"] > 5
    assert table.after["a"] == pytest.approx(table.after["e"], rel=0.1)  # they are now the same
    matchups = study.diff("new.yaml", by="matchup", effort="quick").set_index(["a", "b"])
    assert matchups.low["a", "c"] > 0 > matchups.high["b", "c"]
    assert matchups.delta["a", "b"] == pytest.approx(-matchups.delta["b", "a"])


def test_changes_in_words():
    old = load_game("urban")
    changes = [
        "knights.defence=8",
        "guts.dragonslayer.heavy=false",
        "rat.abilities=[small, flight]",
    ]
    new = old.variant(
        old.edits([*changes, "rat.limit=4", "abilities.stun.params.range=20", "scenario.turns=9"])
    )
    assert {roster: words for roster, words in roster_changes(old, new).items() if words} == {
        "knights": "Swordsman: defence 6 → 8; Spearman: defence 7 → 8",
        "rat": "loses Wall climber; gains Flight; at most 4 in an army",
        "guts": "Dragonslayer: no longer heavy",
    }
    assert rule_changes(old, new) == [
        "abilities: stun: params: range 30 → 20",
        "the scenario: turns 20 → 9",
    ]


@pytest.mark.parametrize("name", shipped())
def test_an_export_is_no_change(name, here):
    old, new = load_game(name), load_game(analyzer.export_ruleset(name, "copy.xlsx"))
    assert not any(roster_changes(old, new).values())
    assert rule_changes(old, new) == []
