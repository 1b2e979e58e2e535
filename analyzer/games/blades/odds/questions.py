"""The rules that can be asked about by themselves."""

import functools
from collections.abc import Callable
from typing import Any

from analyzer.games.blades.data.schema import BladesRuleset
from analyzer.games.blades.odds import cases, experiments
from analyzer.games.rules import Experiment, Rule
from analyzer.ruleset.model.validation import Strict

_BASE_RULE_NOTE = " A base rule, not checked against the rulebook."
# For each rule: its summary, its parameters, and the function that sets it up.
_RULES: dict[str, tuple[str, type[Strict], Callable[[BladesRuleset, Any], Experiment]]] = {
    "activation": (
        "Actions, and the turnover." + _BASE_RULE_NOTE,
        cases.RollCase,
        experiments.activation,
    ),
    "combat": (
        "One melee; an outcome names the loser." + _BASE_RULE_NOTE,
        cases.CombatCase,
        experiments.combat,
    ),
    "shot": (
        "One shot, with Stealth, Sixth Sense and Swarm." + _BASE_RULE_NOTE,
        cases.ShotCase,
        experiments.shot,
    ),
    "transfix": (
        "Resisting the spell." + _BASE_RULE_NOTE,
        cases.TransfixCase,
        experiments.transfix,
    ),
    "morale": (
        "One test, with an Evil leader's wrath." + _BASE_RULE_NOTE,
        cases.MoraleCase,
        experiments.morale,
    ),
    "hazard": (
        "Entering deadly terrain. The test is assumed.",
        cases.HazardCase,
        experiments.hazard,
    ),
    "trap-set": ("Setting a trap.", cases.RollCase, experiments.trap_set),
    "trap-cross": ("Crossing a trap.", cases.CrossingCase, experiments.trap_cross),
    "evil-shot": ("Who is hit by a shot into a melee.", cases.EvilCase, experiments.evil_shot),
    "potion": (
        "Whether a potion gets used. Its effect is a placeholder.",
        cases.PotionCase,
        experiments.potion,
    ),
    "phobia": (
        "What a model fears, and what comes of a charge.",
        cases.PhobiaCase,
        experiments.phobia,
    ),
    "insanity": (
        "The worst of some rolls on a placeholder table.",
        cases.InsanityCase,
        experiments.insanity,
    ),
    "mutation": (
        "Whether one activation mutates a Mutant.",
        cases.MutationCase,
        experiments.mutation,
    ),
    "mutant-career": (
        "A Mutant's cost and survival over a campaign.",
        cases.CareerCase,
        experiments.mutant_career,
    ),
    "immortal": ("Whether a dead Immortal returns.", cases.ImmortalCase, experiments.immortal),
}


def rules_of(rules: BladesRuleset) -> dict[str, Rule]:
    return {
        name: Rule(summary, parameters, functools.partial(experiment, rules))
        for name, (summary, parameters, experiment) in _RULES.items()
    }
