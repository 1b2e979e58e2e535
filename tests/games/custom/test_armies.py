"""Slots, upgrades, joined heroes and transports: what a file can say, and how it is played."""

import pickle
from collections import Counter

import numpy as np
import openpyxl
import pytest

import analyzer
from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.winrates import one_matchup
from analyzer.analysis.learning.weights import shipped_weights, style_of
from analyzer.analysis.proof.breeding import Breeder
from analyzer.analysis.rosters import army_name, entries_of, parse_army, printed_prices
from analyzer.analysis.settings import Run
from analyzer.api.sides import sides_of
from analyzer.errors import InputError
from analyzer.games.registry import load_game
from analyzer.skirmish.matchups import Matchups

# Every shot hits, so that damage can be counted by hand.
GAME = """
format: 1
game: custom
stats: {model: {move: 6, hp: 1}, weapon: {range: 12, shots: 1}}
attack: {steps: {shot: repeat(weapon.shots), damage: 1}}
turn: {units: true}
tags: [heavy]
transport: {seats: not heavy}
rules:
  crash: {effects: [{when: bail-out, do: wound, amount: 1}]}
scenario:
  budget: 400
  walls: 0
  slots: {leader: [1, 1], troops: [2, 1 + 1 per 100]}
one_of: {big: [tank, truck]}
upgrades:
  crossbow: {points: 10, group: missile, replaces: Bow, weapons: [{name: Crossbow, shots: 2}]}
  rifle: {points: 15, group: missile, models: 1, replaces: Bow, weapons: ["Rifle(shots=5)"]}
  sling: {points: -5, replaces: Bow, weapons: [{name: Sling, range: 6}]}
  plate: {points: 20, for: Sergeant, add: {hp: 2}}
  drill: {points: 5, add: {weapon.shots: 1}}
rosters:
  captain:
    {points: 60, slot: leader, hp: 3, move: 9, joins: [guards], upgrades: [drill(7)],
     weapons: [{name: Pistol}]}
  mage: {points: 50, slot: leader, hp: 2, move: 3, joins: [guards], weapons: [{name: Staff}]}
  guards:
    points: 50
    slot: troops
    upgrades: [crossbow, rifle, sling, plate, drill]
    models: [{count: 4}, {name: Sergeant}]
    weapons: [{name: Bow}]
  mob:
    {points: 40, slot: troops, limit: 1 per 150, models: [{count: 8}],
     weapons: [{name: Club, range: 0}]}
  truck: {points: 30, limit: 2, hp: 2, move: 14, carries: 8}
  tank: {points: 90, hp: 60, tags: [heavy], weapons: [{name: Gun, range: 40, shots: 2}]}
"""


@pytest.fixture
def mine(here):
    path = here / "mine.yaml"
    path.write_text(GAME)
    return path


def figures(study, a, b="tank"):
    return study.attack(a, b, distance=5, trials=10).attrs["run"]


def log_of(study, a, b, number=1):
    return list(study.battle_log(a, b, number=number).line)


@pytest.mark.parametrize(
    ("unit", "damage", "points"),
    [
        ("guards", 5, 50),
        ("guards+crossbow", 10, 60),
        ("guards+rifle", 4 + 5, 65),
        ("guards+drill+rifle", 4 * 2 + 6, 70),  # the bonus reaches the new weapon
        ("guards+sling+rifle", 4 + 5, 60),  # the swap for all takes the rest
        ("guards+captain", 5 + 1, 110),
        ("guards+captain+drill", 5 + 2, 117),  # an upgrade is the last roster's, at its own price
        ("captain+guards+drill", 10 + 1, 115),
        ("guards+crossbow:2, guards", 25, 170),
    ],
)
def test_a_built_unit_hits_and_costs_as_its_parts_say(mine, unit, damage, points):
    run = figures(analyzer.load(mine), unit)
    assert (run["damage"], run["points_spent"]) == (damage, points)


def test_a_hero_is_hit_last_and_has_its_own_price(mine):
    study = analyzer.load(mine)
    five, seven = (figures(study, a, "guards+captain") for a in ("guards", "guards,captain:2"))
    assert (five["kills"], five["points_destroyed"]) == (5, 50)
    assert (seven["kills"], seven["points_destroyed"]) == (5, 50 + 60 * 2 / 3)
    assert figures(study, "guards", "guards+plate")["kills"] == 4  # only the sergeant has it
    shot = analyzer.load(mine, distance=30, tactics="stand", changes="scenario.turns=1")
    assert shot.battle("tank", "guards+captain", battles=2).lost_b[0] == pytest.approx(40, abs=0.1)


@pytest.mark.parametrize(("hero", "move"), [("captain", "6.0"), ("mage", "3.0")])
def test_a_joined_unit_moves_as_its_slower_part(mine, hero, move):
    study = analyzer.load(mine, distance=30, tactics="charge", tactics_b="stand")
    moves = [line for line in log_of(study, f"guards+{hero}", "truck") if "moves" in line]
    assert moves[0].endswith(f"moves {move}.")


@pytest.mark.parametrize(
    ("unit", "words"),
    [
        ("guards+crossbow+rifle", "only one upgrade of the group 'missile'"),
        ("guards+drill+drill", "takes drill twice"),
        ("guards+crossbow+sling", "no model has Bow to replace"),
        ("mob+plate", "mob cannot take 'plate'"),
        ("mob+captain", "captain cannot join mob; it may join guards"),
        ("guards+captain+mage", "only one roster may join"),
        ("guards+crosbow", "crossbow"),
        ("truck+tank", "tank cannot ride"),
        ("truck+mob+captain", "carries 8, and its passengers need 9"),
    ],
)
def test_a_unit_that_nobody_could_build_is_refused(mine, unit, words):
    with pytest.raises(InputError, match=words):
        analyzer.load(mine).battle(unit, "tank", battles=2)


@pytest.mark.parametrize(
    ("army", "words"),
    [
        ("guards+captain,guards", ""),
        ("guards:2", "The slot leader needs at least 1, and has 0."),
        ("guards+captain,guards+mage", "The slot leader takes at most 1, and has 2."),
        ("mage,guards:6", "The slot troops takes at most 5, and has 6."),
        ("mage,mob:3", "mob: at most 2 in an army."),
        ("mage,mob,truck+mob,tank", "An army may have only one of truck and tank."),
        ("mage,guards+crossbow+plate:5", "It costs 450, and the budget is 400."),
    ],
)
def test_an_illegal_army_is_played_and_told_why(mine, army, words):
    study = analyzer.load(mine)
    assert " ".join(study.army_faults(army)) == words
    notes = study.battle(army, "tank", battles=2).attrs["run"]["notes"]
    assert notes == [f"Side A is not a legal army. {words}"] * bool(words)


def test_limits_grow_with_the_budget(mine):
    assert analyzer.load(mine, budget=600).army_faults("mage,mob:4,guards:3") == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("mob.slot=trops", "troops"),
        ("mage.joins=[gaurds]", "guards"),
        ("turn.units=false", "units: true"),
        ("mob.limit=a few", "1 per 500"),
        ("scenario.slots.leader=[3, 2]", "its least is more than its most"),
        ("scenario.slots.heavy=[1, 2]", "has only 0"),
        ("transport.seats=0", "no unit of its faction fits"),
        ("transport.seats=d3", "roll no dice"),
        ("upgrades.rifle.replaces=Bwo", "no model has Bwo to replace; they have Bow"),
        ("upgrades.rifle.models=6", "only 5 can take it"),
        ("upgrades.plate.for=Sargeant", "Sergeant"),
        ("one_of.big=[tank, trukc]", "truck"),
        ("one_of.big=[tank]", "two or more"),
    ],
)
def test_a_mistake_in_the_rules_of_armies_is_refused(mine, change, words):
    with pytest.raises(InputError, match=words):
        load_game(mine, changes=[change])


def test_a_stat_keeps_its_meaning_though_a_key_has_its_name(here):
    (here / "old.yaml").write_text(
        "format: 1\ngame: custom\nstats: {model: {carries: 1, slot: 0}}\n"
        "attack: {steps: {damage: attacker.carries + attacker.slot}}\n"
        "rosters: {a: {hp: 9, carries: 3, slot: 2, weapons: [{name: Fist}]}}\n"
    )
    assert analyzer.load("old.yaml").attack("a", "a", trials=10).attrs["run"]["damage"] == 5


def is_legal(game, army):
    """By the file's own words, and with none of the product's checks."""
    copies, points = Counter(), 0
    for build, count in entries_of(game, army_name(game, army)):
        for member in build.members():
            copies[member.roster] += count
            offers = [game.offers[f"{member.roster}+{id}"] for id in member.upgrades]
            points += count * (game.rosters[member.roster].points + sum(o.points for o in offers))
    assert points == army @ printed_prices(game)
    fills_slots = (
        copies["captain"] + copies["mage"] == 1 and 2 <= copies["guards"] + copies["mob"] <= 5
    )
    keeps_limits = copies["mob"] <= 2 and copies["truck"] <= 2
    return fills_slots and keeps_limits and not (copies["tank"] and copies["truck"])


def test_drawn_and_bred_armies_are_legal_and_hold_everything(mine):
    game = load_game(mine)
    prices = dict(zip(game.catalogue.columns, printed_prices(game), strict=True))
    breeder = Breeder(game, {id: prices[id] for id in (*game.rosters, *game.offers)}, Run(), "")
    drawn = np.concatenate(breeder.recruiter.pairings(300))
    wanted = np.resize(np.append(breeder.recruiter.rated, breeder.options), 400)
    bred = breeder.with_more(drawn, wanted, 0.8)
    assert len(bred) > 300
    assert (bred @ breeder.prices <= 400).all()
    for armies in (drawn, bred):
        assert all(is_legal(game, army) for army in armies)
        assert armies[:, : len(game.rosters) + len(game.offers)].any(axis=0).all()
        units = {unit.partition(":")[0] for a in armies for unit in army_name(game, a).split(",")}
        assert {"guards+mage", "guards+crossbow+plate"} <= units
    for army in drawn[:50]:
        assert np.array_equal(parse_army(game, army_name(game, army)), army)


def test_one_of_holds_in_any_game():
    game = load_game("urban", changes=["one_of.heroes=[thanos, rat, elves]"])
    armies = np.concatenate(
        Recruiter(game, printed_prices(game), np.random.default_rng(1)).pairings(500)
    )
    held = armies[:, [list(game.rosters).index(id) for id in ("thanos", "rat", "elves")]]
    assert (held > 0).sum(axis=1).max() == 1
    assert held.max(axis=0)[1] > 1  # copies of the one are still allowed


def test_passengers_ride_out_of_reach_and_bail_out_of_a_wreck(mine):
    study = analyzer.load(mine, distance=32, tactics="charge", tactics_b="stand")
    lines = [line.strip() for line in log_of(study, "truck+guards+mage", "tank", number=2)]
    story = [line for line in lines if "A2" in line or "destroyed" in line]
    assert story[:3] == [
        "A2 guards + mage starts aboard A1 truck.",
        "A1 truck loses 2 HP, and is destroyed.",
        "A2 guards + mage bails out of A1 truck.",
    ]
    assert "A2 guards + mage loses 1 HP and 1 model." in story[3:5]


def test_getting_out_takes_its_actions_and_sets_off_its_event(mine):
    jolt = "rules.jolt={effects: [{when: disembark, if: other.hp = 2, do: wound, amount: 1}]}"
    changes = [jolt, "scenario.turns=1", "mob.move=0"]
    for cost, shots in ((0, 2), (1, 1), (2, 0)):
        study = analyzer.load(
            mine, distance=6, tactics="stand", changes=[*changes, f"transport.cost={cost}"]
        )
        lines = [line.strip() for line in log_of(study, "truck+guards", "mob")]
        assert "A2 guards loses 1 HP and 1 model." in lines
        assert sum(line.startswith("A2 guards attacks") for line in lines) == shots


def test_a_game_that_is_based_on_another_has_none_of_its_slots(here):
    (here / "own.yaml").write_text("format: 1\nbased_on: platoon\nrosters: {a: {points: 9}}\n")
    assert (load_game("own.yaml").slots, len(load_game("platoon").slots)) == ({}, 3)


def test_a_truck_takes_slow_troops_to_a_far_marker(mine):
    far = ["scenario.depth=110", "scenario.turns=4", "scenario.markers=1", "guards.move=3"]
    study = analyzer.load(mine, changes=far, tactics_b="stand")
    lines = log_of(study, "truck,guards", "mob")
    assert any("starts aboard" in line for line in lines)
    assert any("gets out of" in line for line in lines)


@pytest.mark.parametrize("order", ["alternate", "sides", "bag"])
@pytest.mark.parametrize("tactics", ["skilled", "charge", "stand", "learned"])
def test_no_tactic_fouls_and_every_model_is_counted(mine, order, tactics):
    changes = [
        f"turn.order={order}",
        "scenario.depth=72",
        "scenario.victory=mixed",
        "one_of.big=null",
    ]
    game = load_game(mine, changes=changes)
    prices = printed_prices(game)
    recruiter = Recruiter(game, prices, np.random.default_rng(2))
    a, b = recruiter.pairings(40, np.array([list(game.rosters).index("truck")]))
    runs = np.column_stack((np.arange(40), np.arange(40) % 2, np.ones(40, int)))
    styles = Run(tactics=(tactics, "skilled")).styles_in(game)
    if tactics == "learned":
        styles["learned"] = style_of(game, shipped_weights(game, 0)["platoon"])
    matchups = Matchups(a, b, runs, prices, (tactics, "skilled"), styles)
    results, battle = game.battles.engine.play(matchups)
    assert battle["fouls"] == 0
    for n, roster in enumerate(game.rosters.values()):
        assert results.ledger[0, n, "fielded"] == a[:, n].sum() * roster.models
    assert sum(n for key, n in results.ledger.items() if key[2] == "action:#get-out") > 0


def test_a_named_build_reaches_a_worker(mine):
    sides = sides_of(load_game(mine), "truck+guards+plate+captain+drill", "tank")
    matchups = one_matchup(sides.game, sides.a, sides.b, Run())
    again = pickle.loads(pickle.dumps(sides.game.battles))
    assert np.array_equal(again.play(matchups).tallies, sides.game.battles.play(matchups).tallies)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_all_of_it_can_be_written_in_a_workbook(mine, cli, lang):
    assert cli(f"export mine.yaml mine.xlsx --lang {lang}")[0] == 0
    book = openpyxl.load_workbook("mine.xlsx")
    sheet = book["Upgrades" if lang == "en" else "Улучшения"]
    titles = [cell.value for cell in sheet[1]]
    row = next(row for row in sheet.iter_rows(min_row=2) if row[0].value == "crossbow")
    row[titles.index("weapons" if lang == "en" else "оружие")].value = "Арбалет (shots=3, range=20)"
    book.save("mine.xlsx")
    old, new = load_game(mine), load_game("mine.xlsx")
    assert (new.slots, new.ruleset.one_of, list(new.builds)) == (
        old.slots,
        old.ruleset.one_of,
        list(old.builds),
    )
    assert new.rosters["truck"].carries == 8
    assert new.offers["captain+drill"].points == 7
    assert figures(analyzer.load("mine.xlsx"), "guards+crossbow")["damage"] == 15
