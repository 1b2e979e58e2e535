"""The rules that are rolled in batches, against exact answers and the battle's own code."""

import dataclasses

import numpy as np
import pytest

from analyzer.games.chain_reaction.data.profiles import Profile
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT
from analyzer.games.chain_reaction.odds import exact
from analyzer.games.chain_reaction.odds.batches import Victim
from analyzer.games.chain_reaction.odds.blast import blast_trial
from analyzer.games.chain_reaction.odds.cases import MeleeCase, ShotCase
from analyzer.games.chain_reaction.odds.damage import AttackKey, blow_of
from analyzer.games.chain_reaction.odds.exact_melee import Combatant
from analyzer.games.chain_reaction.odds.experiments import fight_parameters, shot
from analyzer.games.chain_reaction.odds.trial import Trial
from analyzer.games.registry import load_game

TRIALS = 400_000


def assert_agrees(odds):
    counts, chances = odds.counts(TRIALS, 1, 2), odds.exact()
    margin = 4.5 * np.sqrt(TRIALS * abs(chances * (1 - chances))) + 2 * (chances > 0)
    assert (abs(counts - TRIALS * chances) <= margin).all()


@pytest.mark.parametrize("changes", [[], ["tables.melee.decisive=3", "tables.melee.passes_on=5"]])
@pytest.mark.parametrize(("a", "b"), [(5, 3), (1, 1), (2, 9), (40, 40)])
def test_a_batch_fights_a_melee_as_a_battle_does(changes, a, b):
    game = load_game("5150", changes=changes)
    batch = game.rules["melee"].experiment(MeleeCase(a=a, b=b)).odds
    assert batch.counts(7, 1, 1).sum() == 7
    assert_agrees(batch)
    assert_agrees(Trial(game.ruleset, "melee", batch.case, batch.size, batch.solve))


OTHER_RULES = [
    [],
    ["readings.damage=knockdown", "tables.melee.decisive=3", "base.to_hit.plain=9"],
    ["base.damage.dead_on=2", "tables.melee.killing_impact=3", "weapons.machine-gun.dice=9"],
]


@pytest.mark.parametrize("changes", OTHER_RULES)
@pytest.mark.parametrize(
    ("weapon", "rep", "mounted", "armour"),
    [("axe", 5, True, "soft"), ("axe", 2, False, "battle"), ("fists", 4, False, "battle")],
)
def test_a_batch_strikes_a_blow_as_a_battle_does(changes, weapon, rep, mounted, armour):
    rules, target = load_game("5150", changes=changes).ruleset, Profile("", 1, 3, armour, ("axe",))
    batch = blow_of(rules, AttackKey(weapon, rep, "hard", mounted, 0), target).odds
    a = Combatant(rep, rules.impact(rules.weapons[weapon], armour), mounted)
    case = fight_parameters(a, Combatant(3, target.melee_impact(rules, "hard")), 1)
    assert batch.counts(7, 1, 1).sum() == 7
    assert_agrees(batch)
    assert_agrees(Trial(rules, "melee_blow", case, batch.size, batch.solve))


@pytest.mark.parametrize("changes", OTHER_RULES)
@pytest.mark.parametrize(
    ("gun", "rep", "armour"),
    [("machine-gun", 4, "soft"), ("smg", 7, "hard"), ("smg", 4, "battle"), ("rifle", 1, "soft")],
)
def test_a_batch_fires_a_burst_as_a_battle_does(changes, gun, rep, armour):
    rules = load_game("5150", changes=changes).ruleset
    batch = blow_of(
        rules, AttackKey(gun, rep, "soft", False, 0), Profile("", 1, 3, armour, ())
    ).odds
    case = ShotCase(rep=rep, weapon=gun, target_rep=3, armour=armour, count="casualties")
    assert batch.counts(7, 1, 1).sum() == 7
    assert_agrees(batch)
    assert_agrees(dataclasses.replace(shot(rules, case).odds, solve=batch.solve))


@pytest.mark.parametrize("flash", [False, True])
@pytest.mark.parametrize(
    "changes",
    [
        [],
        ["readings.night-vision=step", "base.damage.dead_on=3", "tables.throw.rolled_dice=1"],
        ["readings.damage=knockdown", "tables.flashbang.results=[dead, out, stunned]"],
    ],
)
def test_a_blast_agrees_with_its_exact_chances(changes, flash):
    near = [inches < 2 for _, inches in exact.LANDINGS]
    victims = [
        Victim(3, 2, True, near),
        Victim(5, NO_EFFECT, False, [True] * len(near)),
        Victim(7, 8, True, [not hit for hit in near]),
        Victim(4, 0, False, [False] * len(near)),
    ]
    assert_agrees(blast_trial(load_game("5150", changes=changes).ruleset, 3, True, flash, victims))
