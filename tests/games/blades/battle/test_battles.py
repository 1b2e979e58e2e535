"""Whole battles, through the same engine that the commands use."""

import functools
import itertools
import math
import random

import numpy as np
import pytest

import analyzer
from analyzer import InputError
from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.rosters import printed_prices
from analyzer.games.blades.battle.engine import BladesEngine
from analyzer.games.blades.battle.narration import BladesNarrator
from analyzer.games.blades.battle.state import Life
from analyzer.games.blades.tactics.styles import STYLES
from analyzer.skirmish.ledger import ability_uses
from analyzer.skirmish.matchups import Matchups
from analyzer.skirmish.tally import Tally
from tests.games.blades.armies import WARBANDS, game_of, matchups, random_spec
from tests.games.blades.bench import with_profiles
from tests.games.blades.referee import check_log


def play(game, *args, **kwargs):
    results, battle = game.battles.engine.play(matchups(game, *args, **kwargs))
    assert battle["fouls"] == 0
    return results


def score(tallies):
    totals = tallies.reshape(-1, len(Tally)).sum(axis=0)
    wins, draws, losses = totals[[Tally.WINS, Tally.DRAWS, Tally.LOSSES]]
    return (wins + draws / 2) / (wins + draws + losses)


def solved_duel(a, b, turns=40):
    """The chance that a wins. Each is (Quality, Combat), rolls three dice, and never recoils."""

    def blow(me, foe, down, power):
        """What befalls the foe and itself."""
        for mine, its in itertools.product(range(1, 7), repeat=2):
            ours, theirs = mine + me[1] + 2 * down, max(its + foe[1] - power, 1)
            if ours > theirs:
                yield "foe dies" if down or ours >= 2 * theirs else "foe falls" * (mine % 2 == 0)
            elif theirs > ours and (its == 6 or not down):
                yield "dies" if theirs >= 2 * ours else "falls" * (its % 2 == 0)
            else:
                yield ""

    @functools.cache
    def wins(left, side, fallen, foe_fallen):
        if left == 0:
            return 0.0
        me, foe = (a, b) if side == 0 else (b, a)
        p, total = (7 - me[0]) / 6, 0.0
        for successes in range(4):
            chance = math.comb(3, successes) * p**successes * (1 - p) ** (3 - successes)
            actions, down = successes - fallen, fallen and successes == 0
            results = list(blow(me, foe, foe_fallen, actions > 1)) if actions > 0 else [""]
            for result in results:
                if result.endswith("dies"):
                    after = float((result == "foe dies") == (side == 0))
                else:
                    stays_down = result == "falls" and actions < 3  # a third action gets it up
                    states = foe_fallen or result == "foe falls", down or stays_down
                    after = wins(left - 1, 1 - side, *states)
                total += chance * after / len(results)
        return total

    return (wins(2 * turns, 0, False, False) + wins(2 * turns, 1, False, False)) / 2


@pytest.mark.parametrize(
    ("other", "stats"), [("elf-blade", (2, 3)), ("orc-brute", (4, 4)), ("skeleton", (3, 2))]
)
def test_a_duel_agrees_with_its_markov_chain(other, stats):
    game, battles = game_of("duel", ("scenario.distance=0", "base.recoil=0")), 20_000
    tally = play(game, ["spearman"], [other], battles, ("stand", "stand")).tallies[0]
    expected = solved_duel((4, 3), stats)
    assert tally[Tally.WINS] / battles == pytest.approx(expected, abs=3.5 * 0.5 / battles**0.5)


@pytest.mark.parametrize("tactics", ["charge", "skilled"])
def test_mirror_matches_are_even(tactics):
    tallies = play(game_of(), WARBANDS, WARBANDS, 200, (tactics, tactics)).tallies
    assert score(tallies) == pytest.approx(0.5, abs=3 * 0.5 / 2000**0.5)
    assert [score(row) for row in tallies] == pytest.approx([0.5] * 10, abs=3.5 * 0.5 / 200**0.5)


@pytest.mark.parametrize("other", ["charge", "stand"])
def test_skilled_play_wins_with_every_warband(other):
    tallies = play(game_of(), WARBANDS, WARBANDS, 60, ("skilled", other)).tallies
    assert min(map(score, tallies)) > 0.65


def test_every_special_rule_comes_up_among_the_warbands():
    game = game_of()
    results = play(game, *zip(*itertools.combinations(WARBANDS, 2), strict=True), 30)
    uses = ability_uses(results.ledger)
    assert [name for name in game.battles.abilities if not uses.get(name)] == []


def test_skilled_play_uses_every_special_rule():
    game = game_of("wilds", ("scenario.sands=2", "scenario.walls=8"))
    unused = []
    for name, rule in game.ruleset.abilities.items():
        if name not in game.battles.abilities:
            held = [name, *rule.measured_with[0]]
            variant = game.variant(game.edits([f"spearman.abilities=[{', '.join(held)}]"]))
            uses = ability_uses(play(variant, ["town-watch"], ["orc-raiders"], 20).ledger)
            unused += [name] * (not uses[name])
    assert unused == []


def test_threads_change_nothing():
    one, two = (
        analyzer.load("blades", threads=n).battle("town-watch", "wild-hunt", battles=601)
        for n in (1, 2)
    )
    assert one.equals(two)


def test_a_replay_is_the_battle_that_was_counted():
    game = game_of()
    for number, (a, b) in enumerate(itertools.pairwise(WARBANDS)):
        one = matchups(game, [a], [b], 1, first=number)
        results, battle = game.battles.engine.play(one)
        ends = battle["table"]["x"][: battle["table"]["base_count"]].tolist()
        replay = game.battles.replay(one)
        assert [token.at[0] for token in replay.frames[-1].tokens] == ends
        assert (replay.winner == 0) == results.tallies[0, Tally.WINS]


def test_a_change_to_a_profile_that_is_absent_changes_no_battle():
    changed = game_of(None, ("troll.combat=6",))
    before, after = (
        play(g, ["town-watch"], ["orc-raiders"], 50).tallies for g in (game_of(), changed)
    )
    assert before.tolist() == after.tolist()
    assert game_of().battles.signature("wolf") == changed.battles.signature("wolf")
    assert game_of().battles.signature("vermin-tide") != changed.battles.signature("vermin-tide")


@pytest.mark.parametrize("change", ["spearman.combat=4", "spearman.quality=2"])
def test_a_better_stat_wins_more(change):
    before, after = (
        score(play(game, ["town-watch"], ["orc-raiders"], 500).tallies)
        for game in (game_of(), game_of(None, (change,)))
    )
    assert after > before + 0.03


def test_at_the_limit_the_smaller_share_lost_wins():
    game, results = game_of(None, ("scenario.turns=6",)), set()
    for number in range(60):
        one = matchups(game, ["town-watch"], ["orc-raiders"], 1, first=number)
        played, battle = game.battles.engine.play(one)
        tally, models = played.tallies[0], battle["models"][:18]
        lost = models["points"] * (models["life"] != Life.FIGHTING)
        lead = (lost[9:].sum() - lost[:9].sum()) / 297  # each is nine models, of 297 points
        if tally[Tally.AT_LIMIT]:
            result = Tally.DRAWS if abs(lead) <= 0.05 else Tally.WINS if lead > 0 else Tally.LOSSES
            assert tally[result] == 1
            results.add(result)
    assert len(results) == 3


@pytest.mark.parametrize("scenario", ["wilds", "dense", "blighted", "duel"])
def test_a_referee_finds_nothing_illegal_among_random_profiles(scenario):
    dice, loaded = random.Random(scenario), game_of(scenario).loaded
    loaded = with_profiles(loaded, [random_spec(dice, loaded.ruleset.abilities) for _ in range(60)])
    engine, count = BladesEngine(loaded), len(loaded.rosters)
    for number in range(300):
        a, b = np.zeros((2, 1, count), np.int32)
        for army in (a, b):
            army[0, dice.sample(range(count), 4)] = [dice.randint(1, 3) for _ in range(4)]
        tactics = tuple(dice.choices(["skilled", "charge", "stand"], [6, 1, 1], k=2))
        one = Matchups(a, b, np.array([[number, 0, 1]]), np.full(count, 30.0), tactics, STYLES)
        results, battle = engine.play(one, logging=number < 12)
        assert battle["fouls"] == 0
        if number < 12:
            check_log(battle, loaded)
            assert BladesNarrator(battle, loaded).replay(results.tallies[0]).frames[-1].tokens


def test_the_largest_armies_fit_and_larger_are_refused():
    study = analyzer.load("blades", changes=["scenario.turns=2"], threads=1)
    assert study.battle("trapper:200", "rat-swarm:199,captain", battles=1).battles[0] == 1
    with pytest.raises(InputError, match="200 models a side"):
        study.battle("town-watch:23", "wolf", battles=1)
    with pytest.raises(InputError, match="does not fit"):
        analyzer.load("blades", changes=["scenario.width=5"]).battle("troll:40", "wolf", battles=1)


def test_drawn_warbands_are_legal_and_hold_every_profile():
    game = game_of()
    armies, _ = Recruiter(game, printed_prices(game), np.random.default_rng(1)).pairings(600)
    for name, column in zip(game.rosters, armies.T, strict=True):
        assert column.any() == (name not in WARBANDS)
    profiles = [game.loaded.profiles.get(name) for name in game.rosters]
    points = armies * printed_prices(game)
    size = np.maximum(points.sum(axis=1), 300)
    assert (
        points[:, [bool(p and p.personality) for p in profiles]].sum(axis=1) <= size / 3 + 0.1
    ).all()
    assert (points[:, [bool(p and p.animal) for p in profiles]].sum(axis=1) <= size / 2).all()
