"""`attack` and `damage` against one turn of a battle."""

import pytest

from tests.games.chain_reaction.fights import HEADER
from tests.games.one_turn import BATTLES, Duel, weapons_in

# Nobody runs from a miss, a charge or a friend's fall: the tables count no reactions.
STEADY = (
    *(f"base.received_fire.{s}=[nothing, nothing, nothing]" for s in ("plain", "outgunned")),
    "base.being_charged=[nothing, nothing, nothing]",
    "base.man_down.results=[nothing, nothing, nothing]",
)
ROSTERS = """
rosters:
  soft: {rep: 4, armour: soft, models: [{count: 1}]}
  exo: {rep: 4, armour: exo, models: [{count: 1}]}
  crowd: {rep: 4, armour: soft, models: [{count: 5}]}
  scout: {rep: 6, models: [{weapons: [pistol, rifle]}]}
  raider: {rep: 6, models: [{weapons: [pistol, axe]}]}
  gunner: {rep: 6, models: [{weapons: [machine-gun]}]}
  rocketeer: {rep: 6, models: [{weapons: [rocket-launcher, pistol]}]}
  bomber: {rep: 6, models: [{weapons: [grenade, rifle]}]}
  novice: {rep: 4, models: [{weapons: [grenade]}]}
  breacher: {rep: 4, models: [{weapons: [flashbang]}]}
"""


@pytest.fixture
def duel(ruleset_file):
    path = ruleset_file(ROSTERS, header=HEADER)
    return lambda *how: Duel(path, *how, *STEADY)


def an_activation(ledger):
    """The tables take it that a figure gets to act."""
    return ledger["dealt"] / ledger["activations"]


@pytest.mark.parametrize(
    ("a", "b", "distance", "weapon"),
    [
        ("scout", "soft", 10, "pistol"),
        ("scout", "exo", 10, "rifle"),
        ("scout", "soft", 13, "rifle"),
        ("gunner", "exo", 0, "machine-gun"),
        ("rocketeer", "soft", 2, "pistol"),
        ("rocketeer", "exo", 10, "rocket-launcher"),
        ("bomber", "soft", 0, "rifle"),
        ("bomber", "soft", 8, "grenade"),
        ("bomber", "soft", 9, "rifle"),
        ("novice", "soft", 4, "grenade"),
        ("novice", "soft", 8.5, "grenade"),
        ("breacher", "soft", 3, "flashbang"),
        ("breacher", "soft", 12, "flashbang"),
    ],
)
def test_all_three_use_the_same_weapon_to_the_same_effect(duel, a, b, distance, weapon):
    fight = duel(a, b, distance)
    ledger, rows = fight.fought(), fight.damage("weapon")
    assert weapons_in(ledger) == fight.weapons() == {weapon}
    kills = fight.attack()["kills_exact"]
    spread = (kills * (1 - kills) / (BATTLES * ledger["activations"])) ** 0.5
    assert an_activation(ledger) == pytest.approx(kills, abs=3.5 * spread)
    assert rows.kill.max() == pytest.approx(kills, abs=0.006)


@pytest.mark.parametrize(("distance", "weapon"), [(0, "axe"), (1.5, "axe"), (1.6, "pistol")])
def test_melee_reaches_as_far_as_contact(duel, distance, weapon):
    fight = duel("raider", "soft", distance)
    assert weapons_in(fight.fought()) == fight.weapons() == {weapon}


@pytest.mark.parametrize(("a", "distance"), [("novice", 8.6), ("breacher", 12.1), ("gunner", 49)])
def test_out_of_reach_nobody_attacks(duel, a, distance):
    fight = duel(a, "soft", distance, "scenario.depth=60")
    assert weapons_in(fight.fought()) == fight.weapons() == set()


@pytest.mark.parametrize(("a", "spreads"), [("gunner", 1), ("rocketeer", 1), ("scout", 0)])
def test_a_note_tells_when_a_battle_hits_more_of_a_crowd(duel, a, spreads):
    fight = duel(a, "crowd", 20 if a == "rocketeer" else 10)
    run = fight.attack()
    assert (an_activation(fight.fought()) > 1.1 * run["kills_exact"]) == spreads
    assert any("others that it hits" in note for note in run["notes"]) == spreads
    assert fight.damage("roster").note.str.contains("others that it hits").all() == spreads
