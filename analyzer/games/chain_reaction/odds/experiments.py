"""From a rule's parameters to its trial, and the names of its outcomes.

A function that takes a `case` builds the rule of the same name in `questions.py`.
"""

import dataclasses
import math
from collections.abc import Callable

import numpy as np

from analyzer.errors import InputError, unknown
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset, Weapon
from analyzer.games.chain_reaction.data.vocabulary import (
    Ending,
    FightOutcome,
    Fuse,
    FuseOutcome,
    Harm,
    ShotMeasure,
    numbered,
    spelt,
)
from analyzer.games.chain_reaction.odds import cases, exact, exact_melee
from analyzer.games.chain_reaction.odds.batches import BatchedTrial
from analyzer.games.chain_reaction.odds.exact_fuse import DelayedBlast, who_is_inside
from analyzer.games.chain_reaction.odds.exact_melee import Combatant, Fight
from analyzer.games.chain_reaction.odds.trial import Trial
from analyzer.games.rules import Experiment
from analyzer.language import _, current, mark_for_translation, ngettext
from analyzer.skirmish.matchups import Numbers

Rules = ChainReactionRuleset

_HARMS = [spelt(harm) for harm in Harm]
FUSE_OUTCOMES = tuple(spelt(outcome) for outcome in FuseOutcome)
_FIGHT_OUTCOMES = tuple(spelt(outcome) for outcome in FightOutcome)
_NO_WALL = 1e6  # inches to the wall behind a firer, when there is none
_WIDEST_LEAD = 64  # in melee dice; the limits on Rep, Impact and modifiers keep within it
_REMOTE_WAIT = 30  # turns after which a remote counts as never fired
_BASE_RULE = mark_for_translation(
    "This is a base rule, taken from a later edition and not from the 5150 rulebook."
)
_ACTIVATION = mark_for_translation(
    "Who acts first, doubles and the length of a move are assumed base rules."
)
DAMAGE_NOTE = mark_for_translation(
    "The damage roll is a base rule from a later edition, and armour is assumed."
)


def weapon_named(rules: Rules, name: str, what: str, fits: Callable[[Weapon], bool]) -> Weapon:
    """The weapon of this name among those that `fits` accepts. An error calls them `what`."""
    known = [key for key, weapon in rules.weapons.items() if fits(weapon)]
    if name not in known:
        raise InputError(f"weapon: {unknown(what, name, known)}")
    return rules.weapons[name]


def assumed_note(rules: Rules, name: str) -> list[str]:
    """A list with a note if the weapon's numbers are assumed, and otherwise an empty one."""
    if not rules.weapons[name].assumed:
        return []
    shown_name = name if current() == "en" else rules.weapon_name(name)
    return [_("The figures of '{weapon}' are assumed.", weapon=shown_name)]


def no_row_note(size: float) -> str:
    return _(
        "The confined-blast table has no row for size {size:g}, so the blast is a circle.",
        size=size,
    )


def _impact(rules: Rules, weapon: Weapon, armour: str) -> int:
    if armour not in rules.armour:
        raise InputError(f"armour: {unknown('armour', armour, rules.armour)}")
    return rules.impact(weapon, armour)


def fast_move(rules: Rules, case: cases.RepCase) -> Experiment:
    chances = exact.fast_move(rules, case.rep)
    trial = Trial(rules, "fast_move", (case.rep,), len(chances), lambda: chances)
    return Experiment(trial, range(len(chances)))


def flashbang(rules: Rules, case: cases.FlashCase) -> Experiment:
    parameters = (case.rep, case.night_vision)
    trial = Trial(
        rules, "flashbang", parameters, len(Harm), lambda: exact.flash(rules, *parameters)
    )
    return Experiment(trial, _HARMS)


def throw_trial(rules: Rules, rep: int, rolled: bool) -> Trial:
    size = len(exact.LANDINGS)
    return Trial(rules, "throw", (rep, rolled), size, lambda: exact.throw(rules, rep, rolled))


def grenade_throw(rules: Rules, case: cases.ThrowCase) -> Experiment:
    names = []
    for way, inches in exact.LANDINGS:
        if case.inches and inches > 0:
            names.append(f"{spelt(way)}-{inches}")
        else:
            names.append(spelt(way))
    return Experiment(throw_trial(rules, case.rep, case.rolled), names)


def wounded(rules: Rules, case: cases.WoundedCase) -> Experiment:
    parameters = (case.rep, case.equipment, case.medic)
    trial = Trial(
        rules, "wounded", parameters, len(Harm), lambda: exact.wounded(rules, *parameters)
    )
    names = {Harm.OUT: "stays-out", Harm.DEAD: "dies"}
    return Experiment(trial, [names.get(harm, "returns") for harm in Harm])


def damage(rules: Rules, case: cases.DamageCase) -> Experiment:
    parameters = (case.impact, case.rep)
    trial = Trial(rules, "damage", parameters, len(Harm), lambda: exact.damage(rules, *parameters))
    return Experiment(trial, _HARMS, notes=[_(_BASE_RULE)])


def shot(rules: Rules, case: cases.ShotCase) -> Experiment:
    gun = weapon_named(rules, case.weapon, "gun", lambda weapon: weapon.kind == "gun")
    impact = _impact(rules, gun, case.armour)
    rep = case.rep
    if case.snap:
        rep += rules.base.snap
    stance = {name: getattr(case, name) for name in ("cover", "prone", "fast", "charging")}
    conditions = stance | {"second": case.place >= 2, "third": case.place >= 3}
    faces = exact.faces_that_hit(rules, rep, [name for name, holds in conditions.items() if holds])
    hit = 0 if case.running else faces / 6
    measure = numbered(ShotMeasure, case.count)
    harms = exact.damage(rules, impact, case.target_rep)
    names, chances = _shot_outcomes(rules, measure, gun.dice, hit, harms)
    parameters = (
        measure,
        rep,
        gun.dice,
        impact,
        case.target_rep,
        case.running,
        *stance.values(),
        case.place,
    )
    trial = Trial(rules, "shot", parameters, len(names), lambda: chances)
    return Experiment(trial, names, notes=[_(_BASE_RULE), *assumed_note(rules, case.weapon)])


def _shot_outcomes(
    rules: Rules, measure: int, dice: int, hit: float, harms: Numbers
) -> tuple[list[str | int], Numbers]:
    """The names and exact chances of a burst's outcomes, by a `ShotMeasure`.

    `hit` is one die's chance to hit, and `harms` the chance of each `Harm` from one hit.
    """
    if measure == ShotMeasure.RESULT:
        return ["miss", *_HARMS], exact.worst_of(dice, hit, harms)
    if measure == ShotMeasure.AMMO:
        empty = exact.binomial(dice, 1 / 6)[rules.base.to_hit.empty_on_ones :].sum()
        return ["loaded", "empty"], np.array([1 - empty, empty])
    if measure == ShotMeasure.HITS:
        return list(range(dice + 1)), exact.binomial(dice, hit)
    return list(range(dice + 1)), exact.binomial(dice, hit * exact.casualty(harms))


def backblast(rules: Rules, case: cases.BackblastCase) -> Experiment:
    gun = weapon_named(rules, case.weapon, "gun with a backblast", lambda gun: gun.backblast)
    impact = _impact(rules, gun, case.armour)
    length = rules.tables.backblast.length
    wall = _NO_WALL if case.wall is None else case.wall
    caught = {"firer": wall <= length / 2}
    if case.behind is not None:
        caught["figure"] = case.behind <= length and case.behind <= wall
    fells = exact.casualty(exact.damage(rules, impact, case.rep))
    names, chances = [], []
    for who, is_caught in caught.items():
        names += [f"{who}-hit", f"{who}-casualty"]
        chances += [1.0, fells] if is_caught else [0.0, 0.0]
    parameters = (wall, case.behind or 0, impact, case.rep)
    return Experiment(
        Trial(rules, "backblast", parameters, len(chances), lambda: chances),
        names,
        notes=[_(DAMAGE_NOTE), *assumed_note(rules, case.weapon)],
        separate=True,
    )


def melee(rules: Rules, case: cases.MeleeCase) -> Experiment:
    names = []
    for side in "ab":
        for ending in Ending:
            names.append("pause" if ending == Ending.PAUSE else f"{side}-{spelt(ending)}")
    chances = exact_melee.activation(rules.tables.melee, case.a, case.b)
    return Experiment(
        BatchedTrial(rules, "melee", (case.a, case.b), len(names), lambda: chances), names
    )


def _combatants(case: cases.FightCase) -> tuple[Combatant, Combatant]:
    a = Combatant(case.a_rep, case.a_impact, case.a_mounted, case.a_prone)
    b = Combatant(case.b_rep, case.b_impact, case.b_mounted, case.b_prone)
    return a, b


def fight_parameters(a: Combatant, b: Combatant, opponents: int) -> tuple[float, ...]:
    """The `case` of the kernels that set up a melee of a against so many of b."""
    return (*dataclasses.astuple(a), *dataclasses.astuple(b), opponents)


def melee_dice(rules: Rules, case: cases.FightCase) -> Experiment:
    table = rules.tables.melee
    a, b = _combatants(case)
    leads = range(-_WIDEST_LEAD, _WIDEST_LEAD + 1)
    possible = [exact_melee.pools_at_lead(table, lead) for lead in leads]
    actual = exact_melee.pools(table, a, b, case.opponents)
    chances = [float(pools == actual) for pools in possible]
    parameters = fight_parameters(a, b, case.opponents)
    trial = Trial(rules, "melee_dice", parameters, len(possible), lambda: chances)
    return Experiment(trial, [f"{a_dice}-against-{b_dice}" for a_dice, b_dice in possible])


def melee_fight(rules: Rules, case: cases.FightCase) -> Experiment:
    a, b = _combatants(case)
    solve = Fight(rules, a, b, case.opponents).to_the_end
    parameters = fight_parameters(a, b, case.opponents)
    trial = Trial(rules, "melee_fight", parameters, len(FightOutcome), solve)
    return Experiment(trial, _FIGHT_OUTCOMES, notes=[_(DAMAGE_NOTE), _(_ACTIVATION)])


def _reach_in_corridor(rules: Rules, size: float, width: float) -> float:
    """The inches that a blast of this size goes each way along a corridor of this width."""
    row = rules.reaches(size)
    column = math.ceil(width) - 1
    if column >= len(row):  # the corridor is too wide to confine it
        return rules.radius_of(size)
    if rules.reading("blast-origin") == "split":
        return row[column] / 2
    return row[column]


def delayed_blast(rules: Rules, case: cases.DelayCase) -> Experiment:
    longest = rules.tables.delay.longest_timer
    if case.fuse == "timer" and case.turns > longest:
        raise InputError(f"turns: a timer runs for 1 to {longest} turns, not {case.turns}")
    if case.first and case.rep == 1:
        raise InputError("first: a figure of Rep 1 acts only on a 1, which is never the higher die")
    reach = _reach_in_corridor(rules, case.size, case.width)
    blast = DelayedBlast(
        fuse=numbered(Fuse, case.fuse),
        turns={"timer": case.turns, "remote": _REMOTE_WAIT, "activation": 1}[case.fuse],
        reach=reach,
        rep=case.rep,
        enemy_rep=case.enemy_rep,
        setter=case.distance,
        enemy=case.enemy_distance,
        heading={"advances": -1, "holds": 0, "flees": 1}[case.enemy],
        fast=case.fast,
        sight=case.sight,
        first=case.first,
    )
    parameters = dataclasses.astuple(blast)
    size = len(FuseOutcome)
    trial = Trial(rules, "delayed_blast", parameters, size, lambda: who_is_inside(rules, blast))
    notes = [
        ngettext(
            "The blast reaches {n:g} inch each way.",
            "The blast reaches {n:g} inches each way.",
            reach,
        ),
        _(_ACTIVATION),
    ]
    if case.fuse == "remote":
        notes.append(_("It is set off once the enemy is inside and the setter is clear, or never."))
    if not rules.reaches(case.size):
        notes.insert(0, no_row_note(case.size))
    return Experiment(trial, FUSE_OUTCOMES, notes=notes)
