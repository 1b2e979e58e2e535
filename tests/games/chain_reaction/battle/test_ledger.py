"""The ledger: against itself, against the tallies, and against what a battle's log says."""

import itertools
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from analyzer.games.chain_reaction.battle.log import Action, What
from analyzer.games.chain_reaction.data.vocabulary import Harm
from analyzer.games.registry import load_game
from analyzer.skirmish.ledger import POINT, total
from analyzer.skirmish.tally import WHOLE_ARMY, Tally
from tests.games.chain_reaction.fights import (
    HEADER,
    army,
    drawn_armies,
    events_of,
    matchups,
    shipped,
)

SCENARIOS = ["ruins", "open", "indoors"]
TACTICS = [("skilled", "skilled"), ("charge", "skilled"), ("skilled", "stand")]
BATTLES = 10


def varied(game, count, battles):
    """Matchups of drawn armies, in which no two rosters have the same price."""
    a, b = drawn_armies(game, count, 1), drawn_armies(game, count, 2)
    prices = 61.0 + 17 * np.arange(len(game.rosters))
    for n, tactics in zip(range(count), itertools.cycle(TACTICS)):
        yield replace(matchups(a[[n]], b[[n]], battles, tactics, n * battles), prices=prices)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_ledger_balances_and_agrees_with_the_tallies(scenario):
    game = shipped(scenario)
    sizes = np.array([roster.models for roster in game.rosters.values()])
    for one in varied(game, 30, BATTLES):
        results = game.battles.play(one)
        ledger, tally = results.ledger, results.tallies[0]
        for side, copies, survivors, lost in (
            (0, one.a[0], Tally.SURVIVORS_A, Tally.LOST_A),
            (1, one.b[0], Tally.SURVIVORS_B, Tally.LOST_B),
        ):
            assert total(ledger, "dealt", 1 - side) == total(ledger, "taken", side)
            assert total(ledger, "survived", side) == tally[survivors]
            fielded = [ledger[side, roster, "fielded"] for roster in range(len(sizes))]
            assert fielded == list(BATTLES * copies * sizes)
            harm = total(ledger, "taken", side) + total(ledger, "mishaps", side)
            share = (harm - total(ledger, "recovered", side)) / POINT / (copies @ one.prices)
            assert share == pytest.approx(tally[lost] / WHOLE_ARMY, abs=BATTLES / WHOLE_ARMY)


class Bookkeeper:
    """Works out a ledger from a log. One method for each kind of event that bears on it."""

    def __init__(self, game, battle, prices):
        squads = list(game.loaded.squads.values())
        kinds = [(n, profile) for n, squad in enumerate(squads) for profile in squad.profiles]
        figures = battle["figures"][: battle["table"]["base_count"]]
        self.rules = game.ruleset
        self.sides = figures["side"].tolist()
        self.rosters, self.profiles = zip(*(kinds[n] for n in figures["profile"]), strict=True)
        self.worths = [round(POINT * prices[n] / squads[n].models) for n in self.rosters]
        self.ledger = Counter()
        self.fallen, self.have_acted = set(), set()
        self.idle = set()  # those activated in this segment that have done nothing yet
        self.acting = self.previous = None
        self.attackers = set()  # who may have caused the next harm

    def read(self, events):
        for event in events:
            if note := getattr(self, event.what.name.lower(), None):
                note(event)
            self.previous = event.what
        for i in range(len(self.sides)):
            self.add(i, "fielded")
            self.add(i, "survived", int(i not in self.fallen))
            self.add(i, "fell_idle", int(i in self.fallen - self.have_acted))
        return +self.ledger

    def add(self, i, key, amount=1):
        self.ledger[self.sides[i], self.rosters[i], key] += amount

    def acts(self, i):
        self.have_acted.add(i)
        if i in self.idle:
            self.idle.remove(i)
            self.add(i, "idle", -1)

    def falls(self, victim, attacker):
        assert attacker in self.attackers
        self.fallen.add(victim)
        self.idle.discard(victim)
        if self.sides[attacker] == self.sides[victim]:
            self.add(victim, "mishaps", self.worths[victim])
        else:
            self.add(victim, "taken", self.worths[victim])
            self.add(attacker, "dealt", self.worths[victim])
            self.have_acted.add(attacker)

    def segment(self, event):
        self.idle.clear()
        self.acting = None

    turn = segment

    def activates(self, event):
        self.acting = event.who
        self.idle.add(event.who)
        self.add(event.who, "activations")
        self.add(event.who, "idle")

    def fires(self, event):
        self.add(event.who, f"weapon:{list(self.rules.weapons)[event.a]}")
        self.have_acted.add(event.who)
        if self.previous != What.REPLIES:
            assert event.who == self.acting
            self.acts(event.who)

    throws = fires

    def shot(self, event):
        self.attackers = {event.who}

    bursts = shot

    def being_charged(self, event):
        self.attackers = {event.whom}

    def melee(self, event):
        if self.previous != What.MELEE:
            self.attackers = set()
        for i, foe in itertools.permutations((event.who, event.whom)):
            self.acts(i)
            self.add(i, f"weapon:{self.melee_weapon(i, self.profiles[foe].armour)}")

    def melee_weapon(self, i, armour):
        carried = [(name, self.rules.weapons[name]) for name in self.profiles[i].weapons]
        impacts = {name: self.rules.impact(w, armour) for name, w in carried if w.kind == "melee"}
        return max(impacts, key=impacts.get, default=self.rules.base.unarmed)

    def melee_result(self, event):
        if event.a:
            self.attackers.add(event.who if event.b else event.whom)

    def harmed(self, event):
        if event.a >= Harm.OUT:
            self.falls(event.who, event.whom)

    flashed = harmed

    def does(self, event):
        if event.a == Action.FLEES:
            self.falls(event.who, event.whom)
        elif event.a == Action.IN_BACKBLAST:
            self.attackers = {event.whom}
        elif event.a == Action.DETONATES and event.who == self.acting:
            self.acts(event.who)

    def checks(self, event):
        self.acts(event.who)
        if event.a < Harm.OUT:
            self.fallen.remove(event.whom)
            self.add(event.whom, "recovered", self.worths[event.whom])


def checked_against_its_log(game, one):
    results, battle = game.battles.engine.play(one, logging=True)
    kept = {key: n for key, n in results.ledger.items() if not key[2].startswith("ability:")}
    assert kept == dict(Bookkeeper(game, battle, one.prices).read(events_of(battle)))
    assert results.ledger == game.battles.play(one).ledger
    return results.ledger


def test_the_ledger_of_one_battle_is_what_its_log_says():
    seen = set()
    for game in map(shipped, SCENARIOS):
        for one in varied(game, 60, 1):
            seen |= {key for _side, _roster, key in checked_against_its_log(game, one)}
    assert seen >= {"mishaps", "recovered", "idle", "weapon:axe", "weapon:grenade"}


def test_a_figure_is_counted_as_using_its_best_melee_weapon(ruleset_file):
    body = """
        weapons:
          club: {kind: melee, impact: 1}
          drill: {kind: melee, impact: 0, against: {exo: 5}}
        rosters:
          a: {rep: 5, weapons: [club, drill]}
          soft: {rep: 3}
          exo: {rep: 3, armour: exo}
        """
    game = load_game(ruleset_file(body, header=HEADER), "duel", ["scenario.distance=0"])
    for foe, weapon in (("soft", "weapon:club"), ("exo", "weapon:drill")):
        one = matchups(army(game, "a"), army(game, foe), 1, ("stand", "stand"))
        ledger = checked_against_its_log(game, one)
        assert {key for side, _, key in ledger if side == 0 and "weapon:" in key} == {weapon}


def test_rollouts_add_nothing_to_the_ledger():
    game = shipped("duel")
    styles = {
        **game.battles.styles,
        "lookahead": {**game.battles.styles["lookahead"], "rollouts": 4},
    }
    a, b = army(game, "sappers"), army(game, "gangers")
    checked_against_its_log(game, matchups(a, b, 1, ("lookahead", "skilled"), styles=styles))
