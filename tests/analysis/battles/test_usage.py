"""Uses and stalemates, in games where the rules alone say what they must be."""

import json
from collections import Counter

import numpy as np
import pytest

import analyzer
from analyzer.analysis.battles.fighting import fight_once
from analyzer.analysis.battles.usage import Usage
from analyzer.analysis.settings import Run
from analyzer.games.registry import load_game
from analyzer.skirmish.tally import Tally

FEW = {"battles": 1}
# Nobody can move, and all are in range. One shot a turn, and nobody falls before the last.
RANGE = """
    scenario: {budget: 200, turns: 6, walls: 0, barricades: 0}
    rosters:
      single:
        points: 50
        hp: 9000
        speed: 0
        weapons:
          - {name: Pistol, damage: 1d6+9, range: 900, uses: 3}
          - {name: Knife, damage: 1d6, melee: true}
        abilities:
          - {name: Last word, effects: [{when: death, do: wound, amount: 1, whom: enemies}]}
          - {name: Noble, tags: [noble]}
      pair:
        points: 50
        hp: 9000
        speed: 0
        models: [{count: 2}]
        weapons: [{name: Rifle, damage: 1d6+9, range: 900, uses: 2}]
"""
URBAN = "format: 1\ngame: urban\n"


@pytest.fixture
def shooting_range(ruleset_file):
    return ruleset_file(RANGE, header=URBAN)


def test_each_copy_fires_all_its_shots_and_nothing_else(shooting_range):
    table = analyzer.load(shooting_range).usage(**FEW)
    assert list(table) == ["roster", "kind", "what", "uses", "low", "high"]
    assert {(r.roster, r.kind, r.what): r.uses for r in table.itertuples()} == {
        ("single", "action", "Move"): 0,
        ("single", "action", "Stand and attack"): 3,
        ("single", "action", "Move and attack"): 0,
        ("single", "weapon", "Pistol"): 3,
        ("single", "weapon", "Knife"): 0,
        ("single", "ability", "Last word"): 0,
        ("pair", "action", "Move"): 0,
        ("pair", "action", "Stand and attack"): 4,
        ("pair", "action", "Move and attack"): 0,
        ("pair", "weapon", "Rifle"): 4,
    }
    assert table[table.uses == 0].high.between(1e-4, 0.05).all()  # not seen is not impossible
    assert "without being counted: Noble." in table.attrs["run"]["notes"][-1]


def test_a_price_names_its_own_unused_things_and_the_run_names_the_general_ones(shooting_range):
    study = analyzer.load(shooting_range)
    table = study.prices(ranges=False, **FEW)
    assert "never used in these battles: Knife, Last word" in table.note[0]
    assert "Noble" not in table.note[0]
    assert "never used" not in table.note[1]
    assert table.attrs["run"]["notes"][-1].endswith("rests on them: Move, Move and attack.")
    assert table.attrs["run"]["stalemates"] == 0
    assert "stalemates" not in " ".join([*table.note, *table.attrs["run"]["notes"]])


def test_a_newcomer_is_watched_in_its_own_battles(gunners):
    weapons = "[{name: Gun, damage: 1d8, range: 40}, {name: Twig, damage: 1d2, range: 5}]"
    table = analyzer.load(gunners, changes=[f"c.weapons={weapons}"]).prices(
        "c", ranges=False, battles=200
    )
    assert table.note.tolist() == ["never used in these battles: Twig"]


def test_a_game_in_which_nobody_is_in_range_says_so(ruleset_file):
    path = ruleset_file(RANGE.replace("range: 900", "range: 5"), header=URBAN)
    table = analyzer.load(path).prices(ranges=False, **FEW)
    assert table.attrs["run"]["stalemates"] == 1
    assert table.note.str.contains("100% of the battles were stalemates").all()
    assert any("nobody lost anything" in note for note in table.attrs["run"]["notes"])


def test_a_stalemate_needs_both_sides_to_miss(ruleset_file):
    gun = "{name: Gun, damage: 1d6, range: 900, uses: 1}"
    body = f"rosters: {{a: {{points: 50, hp: 50, defence: 3, speed: 0, weapons: [{gun}]}}}}"
    game, ones = load_game(ruleset_file(body, header=URBAN), "duel"), np.ones((2000, 1), np.int32)
    results = fight_once(game, (ones, ones), np.arange(2000), np.array([50.0]), Run(), "")
    usage = Usage(game)
    usage.add(results.ledger, results.tallies)
    share, low, high = usage.stalemates().values()
    assert low < (3 / 6) ** 2 < high < share + 0.025


def test_the_intervals_cover_at_their_rate_when_copies_act_together(shooting_range):
    game, generator = load_game(shooting_range), np.random.default_rng(1)
    covered = []
    for _pricing in range(400):
        usage = Usage(game)
        for battles in (40, 40, 100, 100, 300, 300):
            shots = 5 * int(generator.poisson(2, battles).sum())  # five copies, all alike
            ledger = Counter({(0, 0, "fielded"): 5 * battles, (0, 0, "weapon:pistol"): shots})
            usage.add(ledger, np.zeros((battles, len(Tally)), np.int64))
        row = usage.result(["single"]).table.set_index("what").loc["Pistol"]
        covered.append(row.low < 2 < row.high)
    assert 0.92 < np.mean(covered) < 0.98


def test_the_command_picks_rosters_and_speaks_russian(cli, shooting_range):
    status, out, _err = cli(f"usage {shooting_range} --battles 1 --only pair --format json")
    answer = json.loads(out)
    assert (status, answer["run"]["stalemates"]) == (0, 0)
    assert {row["roster"] for row in answer["rows"]} == {"pair"}
    assert "оружие" in cli(f"usage {shooting_range} --battles 1 --lang ru")[1]


@pytest.mark.parametrize(
    "name", ["urban", "5150", "blades", "quality-defence", "platoon", "warband"]
)
def test_all_that_is_listed_has_a_key_that_the_engine_counts(name):
    game = load_game(name)
    ids = list(game.rosters)
    counted = {(ids[use.roster], key) for use in game.battles.engine._uses for key in use.keys}
    listed = {
        (roster, usable.key)
        for roster, usables in game.battles.usables().items()
        for usable in usables
        if not usable.is_passive
    }
    assert len(listed) > len(ids)
    assert listed <= counted


OWN = """
    stats: {weapon: {hit: 4}}
    attack: {steps: {damage: "d6 + attacker.brave >= weapon.hit"}}
    actions:
      move: {move: move}
      shoot: {attack: ranged, if: not priest}
      smite: {attack: any, if: priest and round > 2}
    abilities:
      brave: {}
      banner: {effects: [{when: always, add: {control: 1}}]}
      lucky: {effects: [{when: attacking, if: round > 90, add: {damage: 1}}]}
    rosters:
      priest: {points: 9, tags: [priest], abilities: [brave, banner, lucky], weapons: [{name: Rod}]}
      archer: {points: 10, weapons: [{name: Bow, range: 20}]}
      brute: {points: 10, weapons: [{name: Club}]}
"""


def test_an_own_game_tells_a_rosters_own_from_the_general_and_the_passive(ruleset_file):
    usables = load_game(ruleset_file(OWN, header="format: 1\ngame: custom\n")).battles.usables()
    own_actions = {
        (roster, each.name)
        for roster in usables
        for each in usables[roster]
        if each.kind == "action" and not each.is_general
    }
    assert own_actions == {("priest", "smite")}
    abilities = {each.name: each.is_passive for each in usables["priest"] if each.kind == "ability"}
    assert abilities == {"brave": True, "banner": True, "lucky": False}
