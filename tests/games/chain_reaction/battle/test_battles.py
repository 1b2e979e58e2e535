"""Whole battles: against a solved duel, under a referee's eye, and by what tactics choose."""

import functools
import itertools
import math
from collections import Counter

import numpy as np
import pytest

import analyzer
from analyzer import InputError
from analyzer.games.chain_reaction.battle.log import What
from analyzer.games.registry import load_game
from analyzer.skirmish.ledger import ability_uses
from analyzer.skirmish.tally import Tally
from tests.games.chain_reaction.fights import (
    HEADER,
    army,
    drawn_armies,
    logged,
    matchups,
    score,
    shipped,
)
from tests.games.chain_reaction.referee import Referee


@pytest.fixture
def own_game(ruleset_file):
    """Rosters `a` and `b`, in a duel or else on a plan."""

    def make(a, b, plan=None, changes=()):
        body = f"rosters:\n  a: {a}\n  b: {b}\n"
        if plan:
            ruleset_file(plan, "plan.txt", header="")
            body += "scenarios:\n  indoors: {map: plan.txt}\n"
        return load_game(ruleset_file(body, header=HEADER), "indoors" if plan else "duel", changes)

    return make


def uses(game, tactics=("skilled", "stand"), battles=200):
    results = game.battles.play(matchups(army(game, "a"), army(game, "b"), battles, tactics))
    return {name: ability_uses(results.ledger)[name] for name in game.battles.abilities}


def solved_duel(reps):
    """The chance that the first of two riflemen wins. A state says who is stunned."""

    def passed(rep):
        p = rep / 6
        return (1 - p) ** 2, 2 * p * (1 - p), p**2

    def shot(who, snap, stunned, value, depth=0):
        other, won = 1 - who, float(who == 0)
        hit = (reps[who] - snap - 1) / 6  # Rep + d6 must be 8
        none, one, two = passed(reps[other])
        dazed = tuple(stunned[n] or n == other for n in (0, 1))
        on_a_hit = two / 2 * value[dazed] + (1 - two / 2) * won
        if stunned[other] or depth == 7:
            return hit * on_a_hit + (1 - hit) * value[stunned]
        snapped, fired = (shot(other, s, stunned, value, depth + 1) for s in (1, 0))
        return hit * on_a_hit + (1 - hit) * (none * won + one * snapped + two * fired)

    def acting(who, value):
        rested = {s: tuple(s[n] and n != who for n in (0, 1)) for s in value}
        return {s: value[rested[s]] if s[who] else shot(who, 0, s, value) for s in value}

    value = dict.fromkeys(itertools.product((False, True), repeat=2), 0.5)
    orders = Counter(
        tuple(who for who in ((0, 1) if dice[0] > dice[1] else (1, 0)) if dice[who] <= reps[who])
        for dice in itertools.permutations(range(1, 7), 2)
    )
    for _ in range(20):
        ends = {order: functools.reduce(lambda v, who: acting(who, v), order[::-1], value)
                for order in orders}  # fmt: skip
        value = {s: sum(n * ends[order][s] for order, n in orders.items()) / 30 for s in value}
    return value[False, False]


@pytest.mark.parametrize("reps", [(5, 4), (3, 4)])
def test_a_duel_of_rifles_matches_its_markov_chain(own_game, reps):
    game = own_game(*(f"{{rep: {rep}, weapons: [rifle]}}" for rep in reps))
    results = game.battles.play(
        matchups(army(game, "a"), army(game, "b"), 100_000, ("stand", "stand"))
    )
    assert score(results) == pytest.approx(solved_duel(reps), abs=0.005)


@pytest.mark.parametrize("scenario", ["ruins", "open", "indoors"])
def test_the_referee_finds_no_foul(scenario):
    game, seen = shipped(scenario), Counter()
    a, b = drawn_armies(game, 60, 1), drawn_armies(game, 60, 2)
    styles = itertools.cycle(["skilled", "skilled", "charge", "skilled", "stand"])
    for n, tactics in zip(range(60), styles, strict=False):
        events, battle = logged(game, matchups(a[[n]], b[[n]], 1, ("skilled", tactics), n))
        seen += Referee(game, battle).read(events)
    doors = set() if scenario == "indoors" else {What.OPENS}
    assert set(seen) == set(What) - {What.LOOKS_AHEAD} - doors


def test_every_rule_has_a_part_indoors():
    game = shipped("indoors")
    results = game.battles.play(matchups(drawn_armies(game, 600, 1), drawn_armies(game, 600, 2), 2))
    unused = game.battles.abilities.keys() - ability_uses(results.ledger).keys()
    assert unused <= {"backblast-hit"}


@pytest.mark.parametrize("scenario", ["ruins", "open", "indoors"])
def test_mirror_matches_are_even(scenario):
    game = shipped(scenario)
    squads = np.eye(len(game.rosters), dtype=np.int32)
    results = game.battles.play(matchups(squads, squads, 600))
    assert score(results) == pytest.approx(0.5, abs=3 * 0.5 / math.sqrt(4800))
    assert results.tallies[:, Tally.AT_LIMIT].sum() < 480


@pytest.mark.parametrize("scenario", ["ruins", "indoors"])
def test_threads_change_nothing(scenario):
    one, two = (
        analyzer.load("5150", scenario=scenario, threads=n).battle(
            "sappers", "gangers", battles=1001
        )
        for n in (1, 2)
    )
    assert one.equals(two)


@pytest.mark.parametrize("scenario", ["ruins", "indoors"])
def test_a_replay_is_the_battle_that_was_counted(scenario):
    game = shipped(scenario)
    a, b = army(game, "breachers"), army(game, "raiders")
    replays = [game.battles.replay(matchups(a, b, 1, first=n)) for n in range(20)]
    tally = game.battles.play(matchups(a, b, 20)).tallies[0]
    assert sum(replay.winner == 0 for replay in replays) == tally[Tally.WINS]
    assert sum(len(replay.frames) - 1 for replay in replays) == tally[Tally.TURNS]
    assert all(len(frame.tokens) == 10 for replay in replays for frame in replay.frames)


def test_an_indoor_replay_has_the_walls_of_its_plan():
    game = shipped("indoors")
    replay = game.battles.replay(matchups(army(game, "militia"), army(game, "militia"), 1))
    covered = np.zeros((int(replay.depth), int(replay.width)), bool)
    for left, bottom, width, height in np.array(replay.walls, int):
        covered[bottom : bottom + height, left : left + width] = True
    plan = game.loaded.plan
    assert set(map(tuple, np.argwhere(~covered[::-1]).tolist())) == {*plan.floor, *plan.doors}


def test_a_change_to_one_side_leaves_the_terrain_and_the_activation_dice():
    game = shipped("ruins")
    one = matchups(army(game, "troopers"), army(game, "gangers"), 1)
    before, after = (
        game.battles.replay(one),
        game.variant(game.edits(["troopers.rep=3"])).battles.replay(one),
    )
    assert (before.walls, before.barricades) == (after.walls, after.barricades)
    rolls = [[frame.lines[0] for frame in replay.frames[1:]] for replay in (before, after)]
    assert all(a == b for a, b in zip(*rolls, strict=False))


CORRIDOR = "." * 20 + "1.....2" + "." * 20


@pytest.mark.parametrize(
    ("gear", "use"), [("timer: true", "timer"), ("remote: true", "remote-detonator")]
)
def test_a_thrower_delays_a_blast_that_would_catch_it(own_game, gear, use):
    game = own_game(f"{{rep: 6, weapons: [grenade], {gear}}}", "{rep: 1, armour: hard}", CORRIDOR)
    game = game.variant(
        game.edits(["tables.melee.base_dice=6", "b.weapons=[axe]", "weapons.axe.impact=12"])
    )
    counts = uses(game)
    assert counts[use] == counts["grenade"] == counts["confined-blast"] >= 200
    for n in range(40):
        one = matchups(army(game, "a"), army(game, "b"), 1, ("skilled", "stand"), n)
        pairs = itertools.pairwise(logged(game, one)[0])
        first_hit = {(then.what, then.who) for now, then in pairs if now.what == What.BURSTS}
        assert (What.HARMED, 1) in first_hit
        assert (What.HARMED, 0) not in first_hit


def test_a_launcher_is_not_fired_with_a_wall_at_its_back(own_game):
    squads = "{rep: 5, weapons: [rocket-launcher]}", "{rep: 4}"
    cramped, roomy = (f"#{gap}1{'.' * 20}2{gap}#" for gap in (".", ".."))
    assert uses(own_game(*squads, cramped), ("stand", "stand"))["backblast"] == 0
    counts = uses(own_game(*squads, roomy), ("stand", "stand"))
    assert counts["backblast"] > 0 == counts["backblast-hit"]


def test_a_backblast_that_is_worth_it_hits_the_firer(own_game):
    rocketeer = "{rep: 6, armour: battle, weapons: [rocket-launcher]}"
    game = own_game(rocketeer, "{rep: 4}", f"#1{'.' * 20}2#")
    counts = uses(game, ("stand", "stand"))
    assert counts["backblast"] == counts["backblast-hit"] > 0


def test_a_charge_deals_the_texts_five_dice_against_three(own_game):
    game = own_game("{rep: 5, weapons: [axe]}", "{rep: 3, weapons: [axe]}")
    events, _ = logged(game, matchups(army(game, "a"), army(game, "b"), 1, ("charge", "stand")))
    assert next((e.a, e.b) for e in events if e.what == What.MELEE) == (5, 3)


def test_lost_dice_stay_lost_until_the_melee_ends(own_game):
    changes = ["scenario.distance=0", "base.being_charged=[nothing, nothing, nothing]"]
    game = own_game("{rep: 4, armour: exo}", "{rep: 4, armour: exo}", changes=changes)
    worn = 0
    for n in range(40):
        events, _ = logged(game, matchups(army(game, "a"), army(game, "b"), 1, ("stand",) * 2, n))
        pools = [(e.a, e.b) for e in events if e.what == What.MELEE]
        assert pools[0] == (3, 3)
        assert (np.diff(pools, axis=0) <= 0).all()
        worn += pools[-1] != pools[0]
    assert worn > 5


def test_an_army_too_big_for_the_plan_is_refused(own_game):
    game = own_game("{rep: 4, models: [{count: 9}]}", "{rep: 4}", ".1..2.")
    with pytest.raises(InputError, match="has room for 3 figures a side, not 9"):
        uses(game)


def test_the_largest_armies_fight():
    game = shipped("ruins")
    horde = 33 * army(game, "militia")
    tally = game.battles.play(matchups(horde, 28 * army(game, "gangers"), 2)).tallies[0]
    assert tally[[Tally.WINS, Tally.DRAWS, Tally.LOSSES]].sum() == 2
