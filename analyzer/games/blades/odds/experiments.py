"""From a rule's parameters to its trial, its exact answer, and the names of its outcomes."""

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
from analyzer.games.blades.odds.career import Career, mutation_chance
from analyzer.games.blades.odds.trial import Binned, Trial
from analyzer.games.explained import Averaged, Explained
from analyzer.games.game import Experiment
from analyzer.language import _, mark_for_translation
from analyzer.skirmish.matchups import Numbers
from analyzer.skirmish.records import NOBODY

Rules = BladesRuleset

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
_NEGLIGIBLE = 1e-6  # a tail of outcomes that is counted as one
_IN_BATTLE_ONLY = (Stat.LETHAL, Stat.DASH, Stat.REROLLS, Stat.TAILSLAP, Stat.MANY_BLOWS)
_HARMS = [lower_name(result) for result in Result][1:]


def _held(rules: Rules, label: str, written: str, *more: str) -> list[str]:
    """Special rules typed as a parameter, with those that others switch on and all they require."""
    held = [word for word in re.split(r"[\s,+]+", written.lower()) if word not in ("", "none")]
    for name in more:
        held += [n for n in (*rules.abilities[name].requires, name) if n not in held]
    for _place, cause in combination_faults(label, held, rules.abilities):
        raise InputError(cause)
    return held


def _stats(rules: Rules, quality: int, combat: int, held: Sequence[str] = ()) -> Stats:
    return stats_of(quality, combat, [rules.abilities[name].gives for name in held])


def _not_shown(rules: Rules, *models: Stats) -> list[str]:
    """Of the rules that act only in a battle, and not in a single roll."""
    held = {lower_name(stat) for stat in _IN_BATTLE_ONLY for stats in models if stats[stat] > 0}
    names = [str(rule.name) for rule in rules.abilities.values() if held & rule.gives.keys()]
    return [_("Not shown: {rules}.", rules=", ".join(names))] if names else []


def _given_by(rules: Rules, name: str, stat: Stat) -> int:
    return rules.abilities[name].gives.get(lower_name(stat), 0)


def _needed(rules: Rules, case: cases.LedCase) -> int:
    return case.quality - case.leader * _given_by(rules, "leader", Stat.LEADS)


def _successes(rules: Rules, needed: int, dice: int) -> Trial:
    return Trial(
        rules, "successes", (needed, dice), (), dice + 1, lambda: exact.successes(needed, dice)
    )


def activation(rules: Rules, case: cases.RollCase) -> Experiment:
    names = [
        f"{n}-turnover" if case.dice - n >= rules.base.turnover else str(n)
        for n in range(case.dice + 1)
    ]
    return Explained(_successes(rules, _needed(rules, case), case.dice), names, [_(BASE_RULE)])


def combat(rules: Rules, case: cases.CombatCase) -> Experiment:
    a = _stats(rules, _USUAL_QUALITY, case.a, _held(rules, "a", case.a_rules))
    b = _stats(rules, _USUAL_QUALITY, case.b, _held(rules, "b", case.b_rules))
    foes = (1 + case.b_friends, 1 + case.a_friends)
    results = exact.melee(rules.base, a, b, case.power_blow, foes, case.fallen)
    names = [*(f"a-{harm}" for harm in _HARMS[::-1]), "tie", *(f"b-{harm}" for harm in _HARMS)]
    numbers = (case.power_blow, *foes, case.fallen)
    trial = Trial(
        rules, "combat", numbers, (a, b), len(names), lambda: exact.chances(results, -len(_HARMS))
    )
    notes = [_(BASE_RULE), _("An outcome names the loser.")]
    if case.fallen:
        notes.append(_("That the fallen win only on a natural 6 is assumed."))
    if any(stats[Stat.POISON] > 0 for stats in (a, b)):
        notes.append(_("Poison is not shown: it is a further die, after a win."))
    notes += _not_shown(rules, a, b)
    return Explained(trial, names, notes)


def shot(rules: Rules, case: cases.ShotCase) -> Experiment:
    me = _stats(rules, _USUAL_QUALITY, case.combat, ["sixth-sense"] if case.sixth_sense else [])
    switched = [rule for rule, on in (("stealth", case.stealth), ("swarm", case.swarm)) if on]
    held = _held(rules, "the target", case.rules, *switched)
    target = _stats(rules, _USUAL_QUALITY, case.target, held)
    numbers = (case.ranges - 1, case.cover, case.aimed, case.fallen)

    def solve() -> Numbers:
        hidden = case.cover and target[Stat.STEALTH] > 0 and me[Stat.IGNORES_STEALTH] <= 0
        results = exact.shot(rules.base, me[Stat.COMBAT], target, *numbers)
        return np.append(exact.chances(results) * (not hidden), hidden)

    names = ["miss", *_HARMS, "hidden"]
    notes = [_(BASE_RULE)]
    if target[Stat.SWARM] > 0:
        notes.append(_("A Swarm that falls is on the verge of scattering."))
    if case.stealth and not case.cover:
        notes.append(_("Stealth works only next to cover: add cover=true."))
    notes += _not_shown(rules, target)
    return Explained(Trial(rules, "shot", numbers, (me, target), len(names), solve), names, notes)


def transfix(rules: Rules, case: cases.TransfixCase) -> Experiment:
    names = [*["transfixed"] * case.power, "resists"]
    notes = [_("That one failed die transfixes is assumed. A Swarm resists like anyone.")]
    return Explained(_successes(rules, _needed(rules, case), case.power), names, notes)


def _morale_outcomes(rules: Rules) -> list[str]:
    flights = (f"flees-{moves}" for moves in range(1, rules.base.morale_dice))
    return ["holds", *flights, "routs", "slain", "no-test"]


def _morale_chances(
    rules: Rules, stats: Stats, shock: Shock, led: int, evil_leader: bool
) -> Numbers:
    dice = rules.base.morale_dice
    chances = np.zeros(dice + 3)
    immunities = {Shock.GRUESOME: Stat.IGNORES_GORE, Shock.TERROR: Stat.IGNORES_TERROR}
    if shock in immunities and stats[immunities[shock]] > 0:
        chances[-1] = 1.0
        return chances
    needed = stats[Stat.QUALITY] - stats[Stat.MORALE] - led
    for failures, chance in enumerate(exact.successes(needed, dice)[::-1]):
        slain = evil_leader and failures >= rules.tables.evil.wrath_failures
        chances[dice + 1 if slain else failures] += chance
    return chances


def morale(rules: Rules, case: cases.MoraleCase) -> Experiment:
    stats = _stats(rules, case.quality, 0, _held(rules, "the model", case.rules))
    led = (case.leader or case.evil_leader) * _given_by(rules, "leader", Stat.LEADS)
    numbers, names = (Shock[case.cause.upper()], led, case.evil_leader), _morale_outcomes(rules)
    trial = Trial(
        rules,
        "morale",
        numbers,
        (stats,),
        len(names),
        lambda: _morale_chances(rules, stats, *numbers),
    )
    notes = [_(BASE_RULE)]
    if case.evil_leader:
        notes.append(_("An Evil leader gives its bonus like any other."))
    return Explained(trial, names, notes)


def hazard(rules: Rules, case: cases.HazardCase) -> Experiment:
    needed = _needed(rules, case) - case.protection * _given_by(
        rules, "hazard-protection", Stat.HAZARD
    )
    dice = rules.base.hazard_dice
    return Explained(
        _successes(rules, needed, dice), [*["dies"] * dice, "survives"], [_(HAZARD_NOTE)]
    )


def trap_set(rules: Rules, case: cases.RollCase) -> Experiment:
    needed = _needed(rules, case)

    def solve() -> list[float]:
        none, *strengths = exact.successes(needed, case.dice)
        return [none, 0.0, *strengths] if case.dice == MOST_DICE else [0.0, none, *strengths]

    names = ["own-trap", "none", *(f"strength-{n + 1}" for n in range(case.dice))]
    return Experiment(Trial(rules, "trap_set", (needed, case.dice), (), len(names), solve), names)


def trap_cross(rules: Rules, case: cases.CrossingCase) -> Experiment:
    needed, stats = _needed(rules, case), _stats(rules, case.quality, case.combat or 0)

    def solve() -> list[float]:
        clear = exact.successes(needed, rules.tables.traps.crossing_dice)[case.strength :].sum()
        return [clear, *(1 - clear) * exact.chances(exact.trap(rules.base, case.strength, stats))]

    fought = case.combat is not None
    names = ["clear", *(["unharmed", *_HARMS] if fought else ["sprung"] * len(Result))]
    trial = Trial(rules, "trap_cross", (needed, case.strength), (stats,), len(names), solve)
    return Explained(trial, names, [_("The fight is by the base rules for melee.")] * fought)


def evil_shot(rules: Rules, case: cases.EvilCase) -> Experiment:
    stray = getattr(rules.tables.evil, case.crowd) / 6
    trial = Trial(
        rules, "evil_shot", (Crowd[case.crowd.upper()],), (), 2, lambda: [stray, 1 - stray]
    )
    return Experiment(trial, ["friend", "enemy"])


def potion(rules: Rules, case: cases.PotionCase) -> Experiment:
    known = {
        name.removesuffix("-potion"): (name, stat)
        for name in rules.abilities
        for stat in POTIONS
        if _given_by(rules, name, stat) > 0
    }
    if (asked := case.potion.removesuffix("-potion")) not in known:
        raise InputError(unknown("potion", case.potion, known))
    name, which = known[asked]
    stats = _stats(rules, case.quality, case.combat, [name])

    def solve() -> Numbers:
        results = np.eye(len(Result))[Result.NONE]
        if case.enemy is not None:
            results = exact.chances(exact.shot(rules.base, case.enemy, stats))
        fates, actions = np.zeros(len(Fate)), exact.successes(stats[Stat.QUALITY], case.dice)
        for result, chance in enumerate(results):
            if result >= Result.KILLED:
                fates[Fate.KILLED] += chance
            elif result == Result.FALLS and case.held:
                fates[Fate.POISONS_HOLDER if which == Stat.VENOM else Fate.SPILT] += chance
            else:
                needed = (not case.held) + (which == Stat.BREATH) + (result == Result.FALLS)
                fates[Fate.USED] += chance * actions[needed:].sum()
                fates[Fate.KEPT] += chance * actions[:needed].sum()
        return fates

    numbers = (which, case.held, case.dice, NOBODY if case.enemy is None else case.enemy)
    names = [lower_name(fate).replace("_", "-") for fate in Fate]
    trial = Trial(rules, "potion", numbers, (stats,), len(names), solve)
    return Explained(trial, names, [_(POTION_NOTE)])


def phobia(rules: Rules, case: cases.PhobiaCase) -> Experiment:
    stats = _stats(rules, case.quality, 0, _held(rules, "the model", case.rules, "phobia"))
    kinds, models = list(rules.kinds), (stats, _stats(rules, _USUAL_QUALITY, 0))
    feared = [rules.tables.phobia.count(kind) / 6 for kind in kinds]
    if case.enemy is None:
        return Experiment(
            Trial(rules, "phobia", (NOBODY,), models, len(kinds), lambda: feared), kinds
        )
    if case.enemy not in kinds:
        raise InputError(unknown("kind", case.enemy, kinds))
    enemy, names = kinds.index(case.enemy), _morale_outcomes(rules)

    def solve() -> Numbers:
        chances = feared[enemy] * _morale_chances(rules, stats, Shock.TERROR, 0, False)
        chances[-1] += 1 - feared[enemy]
        return chances

    notes = [_("The morale test is a base rule, taken from players' reference sheets.")]
    return Explained(Trial(rules, "phobia", (enemy,), models, len(names), solve), names, notes)


def insanity(rules: Rules, case: cases.InsanityCase) -> Experiment:
    worst = np.diff((np.arange(7) / 6) ** case.rolls)
    trial = Trial(
        rules, "insanity", (case.rolls,), (stats_of(_USUAL_QUALITY, 0),), 6, lambda: worst
    )
    notes = [_(INSANITY_NOTE)] if rules.abilities["insanity"].placeholder else []
    return Explained(trial, [row.name for row in rules.tables.insanity.table], notes)


def mutation(rules: Rules, case: cases.MutationCase) -> Experiment:
    stats = _stats(rules, case.quality, 0, ["mutant"])
    p = mutation_chance(rules, stats[Stat.QUALITY], case.dice) * (stats[Stat.MUTATES] > 0)
    names = [row.name if case.which else "mutates" for row in rules.tables.mutation.table]
    trial = Trial(rules, "mutation", (case.dice,), (stats,), 7, lambda: [1 - p, *[p / 6] * 6])
    return Experiment(trial, ["none", *names])


def mutant_career(rules: Rules, case: cases.CareerCase) -> Experiment:
    held = _held(rules, "the mutant", case.rules, "mutant")
    stats = _stats(rules, case.quality, case.combat, held)
    if stats[Stat.QUALITY] >= rules.base.dies_at:
        raise InputError(f"its rules leave it at Quality {stats[Stat.QUALITY]}, where a model dies")
    raised = case.raised is not None and case.raised <= case.battles
    battles = min(case.battles, case.raised or case.battles) * (stats[Stat.MUTATES] > 0)
    career = Career(rules, stats, case.dice, battles * case.activations)
    paid = [rules.abilities[name].cost or 0 for name in held if not (raised and name == "mutant")]
    trial = career.trial()
    ends = career.ends(combat_cost(rules.formula, case.combat) + sum(paid))
    notes = [_("It counts death by mutation only, with no leader near.")]
    if raised:
        notes.append(_("Once raised, it keeps its mutations and is no longer a Mutant."))
    if case.measure == "survival":
        return Explained(Binned(trial, (0,) * (trial.size - 1) + (1,)), ["alive", "dead"], notes)
    if case.measure == "cost":
        notes.append(
            _("The amount by which its cost rises is assumed: see the reading mutant-cost.")
        )
    figures = [price if case.measure == "cost" else mutations for mutations, price in ends]
    distinct, bins = np.unique(figures, return_inverse=True)
    higher = np.cumsum(np.bincount(bins, trial.solve()[:-1])[::-1])[::-1]
    shown = int(np.sum(higher > _NEGLIGIBLE))
    names = [*distinct.tolist()[:shown], *(f"{n}+" for n in distinct[shown : shown + 1]), "dead"]
    odds = Binned(trial, (*np.minimum(bins, shown).tolist(), len(names) - 1))
    return Explained(odds, names, notes, averaged=Averaged(trial, figures))


def immortal(rules: Rules, case: cases.ImmortalCase) -> Experiment:
    table, turns = rules.tables.immortal, 0 if case.gruesome else case.turns
    stays = exact.successes(case.quality, table.dice)[: table.successes].sum() ** turns
    trial = Trial(rules, "immortal", (case.quality, turns), (), 2, lambda: [1 - stays, stays])
    return Experiment(trial, ["returns", "stays-dead"])
