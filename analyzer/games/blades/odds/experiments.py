"""From a rule's parameters to its trial, its exact answer, and the names of its outcomes.

Each public function sets up the rule of its name. Its outcomes are in the order in which its kernel
in `kernels` tallies them.
"""

import re
from collections.abc import Sequence

import numpy as np

from analyzer.errors import InputError, unknown
from analyzer.games.blades.data.profiles import Stats, combat_cost, combination_faults, stats_of
from analyzer.games.blades.data.schema import BladesRuleset
from analyzer.games.blades.data.vocabulary import (
    MOST_DICE,
    POTIONS,
    Crowd,
    Fate,
    Result,
    Shock,
    Stat,
    lower_name,
)
from analyzer.games.blades.odds import cases, exact
from analyzer.games.blades.odds.career import Career, bin_by_figure, mutation_chance
from analyzer.games.blades.odds.trial import Binned, Trial
from analyzer.games.rules import Averaged, Experiment
from analyzer.language import _, mark_for_translation
from analyzer.skirmish.matchups import Numbers
from analyzer.skirmish.records import NOBODY

BASE_RULE = mark_for_translation(
    "This is a base rule, taken from players' reference sheets and not from the rulebook."
)
INSANITY_NOTE = mark_for_translation(
    "The Insanity table is a placeholder: the rule text does not include it."
)
HAZARD_NOTE = mark_for_translation(
    "That deadly terrain takes a Quality die, and that a failure kills, is assumed."
)
POTION_NOTE = mark_for_translation(
    "The potion's own effect is a placeholder, and plays no part here. A shot is a base "
    "rule, taken from players' reference sheets."
)
_USUAL_QUALITY = 4  # where it matters only that a Tough model has a step to lose
_IN_BATTLE_ONLY = (Stat.LETHAL, Stat.DASH, Stat.REROLLS, Stat.TAILSLAP, Stat.MANY_BLOWS)
_HARMS = [lower_name(result) for result in Result][1:]


def _parse_rules(rules: BladesRuleset, label: str, written: str, *implied: str) -> list[str]:
    """The ids of the special rules typed in a parameter. `label` names the model in an error.

    The `implied` rules are added, with all that they require.
    """
    words = re.split(r"[\s,+]+", written.lower())
    rule_ids = [word for word in words if word not in ("", "none")]
    for name in implied:
        needed = (*rules.abilities[name].requires, name)
        rule_ids += [rule for rule in needed if rule not in rule_ids]
    faults = list(combination_faults(label, rule_ids, rules.abilities))
    if faults:
        _index, cause = faults[0]
        raise InputError(cause)
    return rule_ids


def _stats(rules: BladesRuleset, quality: int, combat: int, rule_ids: Sequence[str] = ()) -> Stats:
    return stats_of(quality, combat, [rules.abilities[name].gives for name in rule_ids])


def _not_shown(rules: BladesRuleset, *models: Stats) -> list[str]:
    """A note that names the models' rules that act only in a battle, if they have any."""
    stat_names = set()
    for stats in models:
        stat_names |= {lower_name(stat) for stat in _IN_BATTLE_ONLY if stats[stat] > 0}
    names = [str(rule.name) for rule in rules.abilities.values() if stat_names & rule.gives.keys()]
    if not names:
        return []
    return [_("Not shown: {rules}.", rules=", ".join(names))]


def _amount_given(rules: BladesRuleset, name: str, stat: Stat) -> int:
    """How much the special rule `name` adds to a stat."""
    return rules.abilities[name].gives.get(lower_name(stat), 0)


def _face_needed(rules: BladesRuleset, case: cases.LedCase) -> int:
    """The face that a Quality die needs, with any leader's help."""
    if case.leader:
        return case.quality - _amount_given(rules, "leader", Stat.LEADS)
    return case.quality


def _successes_trial(rules: BladesRuleset, needed: int, dice: int) -> Trial:
    """A trial that counts the successes on so many Quality dice."""
    return Trial(
        rules, "successes", (needed, dice), (), dice + 1, lambda: exact.successes(needed, dice)
    )


def activation(rules: BladesRuleset, case: cases.RollCase) -> Experiment:
    names = []
    for actions in range(case.dice + 1):
        if case.dice - actions >= rules.base.turnover:
            names.append(f"{actions}-turnover")
        else:
            names.append(str(actions))
    return Experiment(
        _successes_trial(rules, _face_needed(rules, case), case.dice), names, [_(BASE_RULE)]
    )


def combat(rules: BladesRuleset, case: cases.CombatCase) -> Experiment:
    a = _stats(rules, _USUAL_QUALITY, case.a, _parse_rules(rules, "a", case.a_rules))
    b = _stats(rules, _USUAL_QUALITY, case.b, _parse_rules(rules, "b", case.b_rules))
    foes = (1 + case.b_friends, 1 + case.a_friends)
    results = exact.melee(rules.base, a, b, case.power_blow, foes, case.fallen)
    a_loses = [f"a-{harm}" for harm in reversed(_HARMS)]
    b_loses = [f"b-{harm}" for harm in _HARMS]
    names = [*a_loses, "tie", *b_loses]
    arguments = (case.power_blow, *foes, case.fallen)
    trial = Trial(
        rules, "combat", arguments, (a, b), len(names), lambda: exact.chances(results, -len(_HARMS))
    )
    notes = [_(BASE_RULE), _("An outcome names the loser.")]
    if case.fallen:
        notes.append(_("That the fallen win only on a natural 6 is assumed."))
    if any(stats[Stat.POISON] > 0 for stats in (a, b)):
        notes.append(_("Poison is not shown: it is a further die, after a win."))
    notes += _not_shown(rules, a, b)
    return Experiment(trial, names, notes)


def shot(rules: BladesRuleset, case: cases.ShotCase) -> Experiment:
    shooter_rules = ["sixth-sense"] if case.sixth_sense else []
    me = _stats(rules, _USUAL_QUALITY, case.combat, shooter_rules)
    switched = []
    if case.stealth:
        switched.append("stealth")
    if case.swarm:
        switched.append("swarm")
    rule_ids = _parse_rules(rules, "the target", case.rules, *switched)
    target = _stats(rules, _USUAL_QUALITY, case.target, rule_ids)
    arguments = (case.ranges - 1, case.cover, case.aimed, case.fallen)

    def solve() -> Numbers:
        if case.cover and target[Stat.STEALTH] > 0 and me[Stat.IGNORES_STEALTH] <= 0:
            return np.append(np.zeros(len(Result)), 1.0)
        results = exact.shot(rules.base, me[Stat.COMBAT], target, *arguments)
        return np.append(exact.chances(results), 0.0)

    names = ["miss", *_HARMS, "hidden"]
    notes = [_(BASE_RULE)]
    if target[Stat.SWARM] > 0:
        notes.append(_("A Swarm that falls is on the verge of scattering."))
    if case.stealth and not case.cover:
        notes.append(_("Stealth works only next to cover: add cover=true."))
    notes += _not_shown(rules, target)
    return Experiment(
        Trial(rules, "shot", arguments, (me, target), len(names), solve), names, notes
    )


def transfix(rules: BladesRuleset, case: cases.TransfixCase) -> Experiment:
    names = ["transfixed"] * case.power + ["resists"]
    notes = [_("That one failed die transfixes is assumed. A Swarm resists like anyone.")]
    return Experiment(_successes_trial(rules, _face_needed(rules, case), case.power), names, notes)


def _morale_outcomes(rules: BladesRuleset) -> list[str]:
    flights = (f"flees-{moves}" for moves in range(1, rules.base.morale_dice))
    return ["holds", *flights, "routs", "slain", "no-test"]


def morale(rules: BladesRuleset, case: cases.MoraleCase) -> Experiment:
    stats = _stats(rules, case.quality, 0, _parse_rules(rules, "the model", case.rules))
    leader_bonus = 0
    if case.leader or case.evil_leader:
        leader_bonus = _amount_given(rules, "leader", Stat.LEADS)
    arguments = (Shock[case.cause.upper()], leader_bonus, case.evil_leader)
    names = _morale_outcomes(rules)
    trial = Trial(
        rules,
        "morale",
        arguments,
        (stats,),
        len(names),
        lambda: exact.morale_chances(rules, stats, *arguments),
    )
    notes = [_(BASE_RULE)]
    if case.evil_leader:
        notes.append(_("An Evil leader gives its bonus like any other."))
    return Experiment(trial, names, notes)


def hazard(rules: BladesRuleset, case: cases.HazardCase) -> Experiment:
    needed = _face_needed(rules, case)
    if case.protection:
        needed -= _amount_given(rules, "hazard-protection", Stat.HAZARD)
    dice = rules.base.hazard_dice
    names = ["dies"] * dice + ["survives"]
    return Experiment(_successes_trial(rules, needed, dice), names, [_(HAZARD_NOTE)])


def trap_set(rules: BladesRuleset, case: cases.RollCase) -> Experiment:
    needed = _face_needed(rules, case)

    def solve() -> list[float]:
        all_fail, *strengths = exact.successes(needed, case.dice)
        if case.dice == MOST_DICE:  # only then can the trap backfire
            return [all_fail, 0.0, *strengths]
        return [0.0, all_fail, *strengths]

    names = ["own-trap", "none", *(f"strength-{n + 1}" for n in range(case.dice))]
    return Experiment(Trial(rules, "trap_set", (needed, case.dice), (), len(names), solve), names)


def trap_cross(rules: BladesRuleset, case: cases.CrossingCase) -> Experiment:
    needed = _face_needed(rules, case)
    stats = _stats(rules, case.quality, case.combat or 0)

    def solve() -> list[float]:
        clear = exact.successes(needed, rules.tables.traps.crossing_dice)[case.strength :].sum()
        sprung = (1 - clear) * exact.chances(exact.trap(rules.base, case.strength, stats))
        return [clear, *sprung]

    if case.combat is None:
        names = ["clear"] + ["sprung"] * len(Result)
        notes = []
    else:
        names = ["clear", "unharmed", *_HARMS]
        notes = [_("The fight is by the base rules for melee.")]
    trial = Trial(rules, "trap_cross", (needed, case.strength), (stats,), len(names), solve)
    return Experiment(trial, names, notes)


def evil_shot(rules: BladesRuleset, case: cases.EvilCase) -> Experiment:
    stray = getattr(rules.tables.evil, case.crowd) / 6
    trial = Trial(
        rules, "evil_shot", (Crowd[case.crowd.upper()],), (), 2, lambda: [stray, 1 - stray]
    )
    return Experiment(trial, ["friend", "enemy"])


def potion(rules: BladesRuleset, case: cases.PotionCase) -> Experiment:
    rule_id, potion_stat = _find_potion(rules, case.potion)
    stats = _stats(rules, case.quality, case.combat, [rule_id])

    def solve() -> Numbers:
        return exact.potion_fates(rules, case, stats, potion_stat)

    enemy = NOBODY if case.enemy is None else case.enemy
    arguments = (potion_stat, case.held, case.dice, enemy)
    names = [lower_name(fate).replace("_", "-") for fate in Fate]
    trial = Trial(rules, "potion", arguments, (stats,), len(names), solve)
    return Experiment(trial, names, [_(POTION_NOTE)])


def _find_potion(rules: BladesRuleset, typed: str) -> tuple[str, Stat]:
    """The id of the special rule that is this potion, and the stat that it gives."""
    potions = {}
    for rule_id in rules.abilities:
        for stat in POTIONS:
            if _amount_given(rules, rule_id, stat) > 0:
                potions[rule_id.removesuffix("-potion")] = (rule_id, stat)
    name = typed.removesuffix("-potion")
    if name not in potions:
        raise InputError(unknown("potion", typed, potions))
    return potions[name]


def phobia(rules: BladesRuleset, case: cases.PhobiaCase) -> Experiment:
    stats = _stats(rules, case.quality, 0, _parse_rules(rules, "the model", case.rules, "phobia"))
    kinds = list(rules.kinds)
    models = (stats, _stats(rules, _USUAL_QUALITY, 0))
    feared = [rules.tables.phobia.count(kind) / 6 for kind in kinds]
    if case.enemy is None:
        return Experiment(
            Trial(rules, "phobia", (NOBODY,), models, len(kinds), lambda: feared), kinds
        )
    if case.enemy not in kinds:
        raise InputError(unknown("kind", case.enemy, kinds))
    enemy = kinds.index(case.enemy)
    names = _morale_outcomes(rules)

    def solve() -> Numbers:
        chances = feared[enemy] * exact.morale_chances(rules, stats, Shock.TERROR, 0, False)
        chances[-1] += 1 - feared[enemy]
        return chances

    notes = [_("The morale test is a base rule, taken from players' reference sheets.")]
    return Experiment(Trial(rules, "phobia", (enemy,), models, len(names), solve), names, notes)


def insanity(rules: BladesRuleset, case: cases.InsanityCase) -> Experiment:
    # The worst roll is at most n with chance (n / 6) ** rolls.
    worst = np.diff((np.arange(7) / 6) ** case.rolls)
    trial = Trial(
        rules, "insanity", (case.rolls,), (stats_of(_USUAL_QUALITY, 0),), 6, lambda: worst
    )
    notes = []
    if rules.abilities["insanity"].placeholder:
        notes.append(_(INSANITY_NOTE))
    return Experiment(trial, [row.name for row in rules.tables.insanity.table], notes)


def mutation(rules: BladesRuleset, case: cases.MutationCase) -> Experiment:
    stats = _stats(rules, case.quality, 0, ["mutant"])
    chance = 0.0
    if stats[Stat.MUTATES] > 0:
        chance = mutation_chance(rules, stats[Stat.QUALITY], case.dice)
    chances = [1 - chance] + [chance / 6] * 6
    names = ["mutates"] * 6
    if case.which:
        names = [row.name for row in rules.tables.mutation.table]
    trial = Trial(rules, "mutation", (case.dice,), (stats,), len(chances), lambda: chances)
    return Experiment(trial, ["none", *names])


def mutant_career(rules: BladesRuleset, case: cases.CareerCase) -> Experiment:
    rule_ids = _parse_rules(rules, "the mutant", case.rules, "mutant")
    stats = _stats(rules, case.quality, case.combat, rule_ids)
    if stats[Stat.QUALITY] >= rules.base.dies_at:
        raise InputError(f"its rules leave it at Quality {stats[Stat.QUALITY]}, where a model dies")
    battles = case.battles  # in which it may mutate
    paid_rules = rule_ids
    notes = [_("It counts death by mutation only, with no leader near.")]
    if case.raised is not None and case.raised <= case.battles:
        battles = case.raised
        paid_rules = [name for name in rule_ids if name != "mutant"]
        notes.append(_("Once raised, it keeps its mutations and is no longer a Mutant."))
    if stats[Stat.MUTATES] <= 0:
        battles = 0
    career = Career(rules, stats, case.dice, battles * case.activations)
    trial = career.trial()
    if case.measure == "survival":
        bins = (0,) * (trial.size - 1) + (1,)  # only the last cell counts the dead
        return Experiment(Binned(trial, bins), ["alive", "dead"], notes)

    costs = combat_cost(rules.formula, case.combat)
    costs += sum(rules.abilities[name].cost or 0 for name in paid_rules)
    if case.measure == "cost":
        figures = [price for _mutations, price in career.ends(costs)]
        notes.append(
            _("The amount by which its cost rises is assumed: see the reading mutant-cost.")
        )
    else:
        figures = [mutations for mutations, _price in career.ends(costs)]
    odds, names = bin_by_figure(trial, figures)
    return Experiment(odds, names, notes, averaged=Averaged(trial, figures))


def immortal(rules: BladesRuleset, case: cases.ImmortalCase) -> Experiment:
    table = rules.tables.immortal
    turns = case.turns
    if case.gruesome:  # it never rolls to return
        turns = 0
    stays = exact.successes(case.quality, table.dice)[: table.successes].sum() ** turns
    trial = Trial(rules, "immortal", (case.quality, turns), (), 2, lambda: [1 - stays, stays])
    return Experiment(trial, ["returns", "stays-dead"])
