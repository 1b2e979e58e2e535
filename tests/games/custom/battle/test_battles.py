import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import analyzer
from analyzer.analysis.learning.weights import style_of, untrained
from analyzer.analysis.rosters import printed_prices
from analyzer.games.custom.battle.log import What, Why
from analyzer.games.registry import load_game
from analyzer.skirmish.matchups import Matchups
from analyzer.skirmish.tally import Tally
from benchmarks.sparring import mirrored, scores
from tests.games.custom.record import record_of
from tests.games.custom.referee import Referee

SYSTEMS = ["two-actions", "quality-defence", "hit-wound-save", "opposed-d20"]
WITH_CHOICES = ["platoon", "warband"]
SYSTEMS_FOLDER = Path(__file__).parents[4] / "rulesets" / "custom" / "systems"
DUEL = """
stats: {model: {move: null}}
attack: {steps: {damage: d6 >= 5}}
actions: {attack: {attack: any}}
turn: {actions: 1}
scenarios: {duel: {turns: 100}}
"""
GUN = {"weapons": [{"name": "Gun", "range": 50}]}


def matchups(game, count, tactics, share=1.0):
    a, b = mirrored(game, count, share, 1)
    runs = np.array([[n, n % 2, 1] for n in range(count)])
    styles = game.battles.styles
    if "learned" in tactics:  # it explores, so that the referee sees its unlikely options too
        styles = {**styles, "learned": style_of(game, untrained(game.battles.features()), True)}
    return Matchups(a, np.roll(b, 1, axis=0), runs, printed_prices(game), tactics, styles)


# The tactics, how many battles they play, and with what share of the budget.
PAIRINGS = [
    (("skilled", "skilled"), 25, 1),
    (("careful", "charge"), 10, 1),
    (("learned", "learned"), 8, 1),
]


@pytest.mark.parametrize(
    ("system", "tactics", "count", "share"),
    [
        *((system, *pairing) for system in SYSTEMS + WITH_CHOICES for pairing in PAIRINGS),
        *((system, ("lookahead", "stand"), 2, 0.4) for system in SYSTEMS),
        ("warband", ("lookahead", "charge"), 1, 0.3),
    ],
)
def test_nothing_illegal_happens(system, tactics, count, share):
    game = load_game(system)
    every, attacks, markers = matchups(game, count, tactics, share), 0, 0
    for n in range(count):
        rows = slice(n, n + 1)
        one = replace(every, a=every.a[rows], b=every.b[rows], runs=every.runs[rows])
        logged, battle = game.battles.engine.play(one, logging=True)
        referee = Referee(game, record_of(game, battle))
        assert referee.record.fouls == 0
        attacks += referee.seen[What.ATTACKS]
        markers += referee.markers_checked
        assert (logged.tallies == game.battles.play(one).tallies).all()
    assert attacks > 0
    assert markers > 0


@pytest.mark.parametrize(
    ("what", "falsified"),
    [
        (What.ATTACKS, lambda values: [values[0] + 20, *values[1:]]),
        (What.MARKER, lambda values: [-1, *values[1:]]),
    ],
    ids=["gaps", "markers"],
)
def test_the_referee_notices_a_false_log_of_whole_units(what, falsified):
    game = load_game("quality-defence")
    _results, battle = game.battles.engine.play(
        matchups(game, 1, ("skilled", "skilled")), logging=True
    )
    record = record_of(game, battle)
    events = [
        event._replace(values=falsified(event.values)) if event.what == what else event
        for event in record.events
        if event.what != What.SCORES
    ]
    with pytest.raises(AssertionError):
        Referee(game, replace(record, events=events))


def records_of(game, count):
    every = matchups(game, count, ("skilled", "skilled"))
    for n in range(count):
        rows = slice(n, n + 1)
        one = replace(every, a=every.a[rows], b=every.b[rows], runs=every.runs[rows])
        yield record_of(game, game.battles.engine.play(one, logging=True)[1])


def first_record_with(game, is_wanted):
    return next(record for record in records_of(game, 200) if any(map(is_wanted, record.events)))


@pytest.mark.parametrize("what", [What.PAYS, What.POOL])
def test_the_referee_notices_what_is_not_paid_for(what):
    game = load_game("warband")
    paid = [n for n, action in enumerate(game.battles.packed.actions) if action.shared_payment]
    record = first_record_with(game, lambda e: e.what == What.ACTION and e.values[0] in paid)
    Referee(game, record)
    with pytest.raises(AssertionError):
        Referee(game, replace(record, events=[e for e in record.events if e.what != what]))


def is_reaction(event):
    return event.what == What.ATTACKS and event.values[2] == Why.EFFECT


def jumpy_warband(own):
    """Everyone answers everything, with no choice, so that a battle is full of reactions."""
    events = ("enemy-moved", "enemy-charged", "targeted", "after-attacked")
    effects = [{"when": when, "do": "attack", "uses": 2, "per": "round"} for when in events]
    rosters = (SYSTEMS_FOLDER / "warband" / "rosters.yaml").read_text("utf-8")
    return load_game(own(rosters, based_on="warband", rules={"jumpy": {"effects": effects}}))


def test_nothing_illegal_happens_where_everyone_reacts(own):
    game, reactions = jumpy_warband(own), 0
    for record in records_of(game, 20):
        assert Referee(game, record).record.fouls == 0
        reactions += sum(map(is_reaction, record.events))
    assert reactions > 200


def test_the_referee_notices_a_reaction_to_a_reaction(own):
    game = jumpy_warband(own)
    record = first_record_with(game, is_reaction)
    n, shot = next((n, event) for n, event in enumerate(record.events) if is_reaction(event))
    answer = shot._replace(who=shot.whom, whom=shot.who)
    with pytest.raises(AssertionError, match="reaction"):
        Referee(game, replace(record, events=[*record.events[: n + 1], answer]))


@pytest.mark.parametrize("system", SYSTEMS)
def test_skilled_beats_charge_and_no_seat_is_favoured(system):
    game = load_game(system)
    armies = mirrored(game, 500, 1.0, 1)
    assert scores(game, armies, ("skilled", "charge"), 2, 1).mean() >= 0.7
    even = scores(game, armies, ("skilled", "skilled"), 2, 1)
    assert abs(even.mean() - 0.5) < 3.5 * even.std() / np.sqrt(len(even))


def test_a_duel_agrees_with_its_geometric_series(own):
    """Each kills with a chance of 1/3, so whoever starts wins (1/3) / (1 - 4/9) = 3/5."""
    study = analyzer.load(own(DUEL, rosters={"a": GUN}), scenario="duel", tactics="stand")
    (row,) = study.battle("a", "a", battles=20_000).itertuples()
    assert row.first_turn_edge == pytest.approx(0.1, abs=0.012)


def test_an_attack_does_the_same_in_a_battle(own):
    gun = {
        "name": "Gun",
        "range": 50,
        "attacks": "d3",
        "damage": "d3",
        "abilities": ["lethal-hits"],
    }
    rosters = {"a": {"points": 9, "weapons": [gun]}, "b": {"points": 9, "hp": 9, "save": 5}}
    path = own(based_on="hit-wound-save", rosters=rosters, scenarios={"duel": {"turns": 1}})
    study = analyzer.load(path, scenario="duel", tactics="stand")
    odds = study.attack("a", "b", distance=12).query("measure == 'damage'")
    (row,) = study.battle("a", "b", battles=20_000).itertuples()
    assert row.lost_b == pytest.approx(odds.outcome @ odds.exact, abs=0.04)


def test_an_aura_reaches_friends(own):
    text = DUEL.replace("d6 >= 5", "0 + attacker.heart").replace("null", "null, heart: 0")
    effect = {"whom": "friends", "within": 100, "add": {"heart": 1}}
    rosters = {"gun": GUN, "flag": {"abilities": ["inspiring"]}, "pole": {}}
    path = own(text, abilities={"inspiring": {"effects": [effect]}}, rosters=rosters)
    study = analyzer.load(path, scenario="duel", tactics="stand")
    assert study.battle("gun,flag", "gun,pole", battles=20).score[0] == 1
    assert study.battle("gun,pole", "gun,pole", battles=20).draws[0] == 20


def test_an_unarmed_body_takes_markers(own):
    path = own("attack: {steps: {damage: 1}}\n", rosters={"runner": {}, "post": {"move": 0}})
    assert analyzer.load(path).battle("runner", "post", battles=200).score[0] > 0.95


@pytest.mark.parametrize("order", ["alternate", "sides", "bag"])
def test_every_order_of_turns_is_even(order):
    study = analyzer.load("two-actions", changes=[f"turn.order={order}"])
    (row,) = study.battle("levy:4", "levy:4", battles=2000).itertuples()
    assert row.score == pytest.approx(0.5, abs=0.04)


def test_a_game_that_is_sent_to_a_worker_plays_the_same():
    game = load_game("quality-defence").probes().game
    every = matchups(game, 10, ("skilled", "skilled"))
    tallies = game.battles.play(every).tallies
    assert (pickle.loads(pickle.dumps(game.battles)).play(every).tallies == tallies).all()
    assert tallies[:, Tally.WINS].any()


@pytest.mark.parametrize("system", SYSTEMS + WITH_CHOICES)
def test_every_change_that_advice_may_offer_loads_and_changes_the_roster(system):
    game = load_game(system)
    for roster in list(game.rosters)[::6]:
        offers = [dial.turned(1) for dial in game.tuning.dials(roster)]
        offers = [
            changes for changes in (*offers, *game.tuning.removals(roster).values()) if changes
        ]
        assert len(offers) > 4
        for changes in offers:
            assert game.variant(changes).battles.signature(roster) != game.battles.signature(
                roster
            ), changes


@pytest.mark.parametrize("system", SYSTEMS + WITH_CHOICES)
def test_a_battle_does_not_depend_on_those_before_it(system):
    """The tactics remember what attacks do, from one battle to the next."""
    count = 20 if system in WITH_CHOICES else 60
    every = matchups(load_game(system), count, ("skilled", "skilled"))
    backward = replace(every, a=every.a[::-1], b=every.b[::-1], runs=every.runs[::-1])
    one, other = (load_game(system).battles.play(each).tallies for each in (every, backward))
    assert (one == other[::-1]).all()


def test_a_longer_gun_still_closes_in_for_its_bonus(tmp_path):
    """Its bonus is within 4, which is neither its range nor half of that."""
    gun = "{{hp: 12, weapons: [{{name: Gun, range: {}, attacks: 1, abilities: [scatter]}}]}}"
    (tmp_path / "guns.yaml").write_text(
        "format: 1\nbased_on: two-actions\n"
        "abilities: {scatter: {effects: [{when: attacking, if: distance <= 4, add: {weapon.attacks: 5}}]}}\n"
        f"rosters:\n  short: {gun.format(8)}\n  long: {gun.format(13)}\n"
        "  post: {hp: 30, move: 0, weapons: [{name: Gun, range: 20, attacks: 1}]}\n"
    )
    study = analyzer.load(tmp_path / "guns.yaml", distance=10, changes=["scenario.turns=4"])
    short, long = (study.battle(id, "post", battles=400).score[0] for id in ("short", "long"))
    assert long > short - 0.05 > 0.6
