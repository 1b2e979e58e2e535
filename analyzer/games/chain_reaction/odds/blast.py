"""A grenade thrown on a plan: whom it hits, and where."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from analyzer.errors import InputError, unknown
from analyzer.games.chain_reaction.data.maps.plan import AIM, THROWER, Cell, Figure, Plan
from analyzer.games.chain_reaction.data.maps.reading import open_plan
from analyzer.games.chain_reaction.data.maps.wave import Charge, spread
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset, Weapon
from analyzer.games.chain_reaction.data.vocabulary import Landing
from analyzer.games.chain_reaction.odds import exact
from analyzer.games.chain_reaction.odds.batches import BatchedTrial, Victim
from analyzer.games.chain_reaction.odds.cases import BlastCase
from analyzer.games.chain_reaction.odds.experiments import (
    DAMAGE_NOTE,
    assumed_note,
    no_row_note,
    throw_trial,
    weapon_named,
)
from analyzer.games.chain_reaction.odds.trial import Trial
from analyzer.games.rules import Experiment, Heat
from analyzer.language import _, ngettext
from analyzer.ruleset.files import Files


def charge_of(rules: ChainReactionRuleset, weapon: Weapon) -> Charge:
    """How far a weapon's blast goes, in the open and when confined."""
    split = rules.reading("blast-origin") == "split"
    return Charge(rules.radius(weapon), rules.reaches(weapon.size), split)


def blast_trial(
    rules: ChainReactionRuleset, rep: int, rolled: bool, flash: bool, victims: Sequence[Victim]
) -> Trial:
    """A throw with this Rep, which counts for each victim its hits and then its casualties."""

    def solve() -> list[float]:
        landings = exact.throw(rules, rep, rolled)
        in_hand = np.array([way == Landing.IN_HAND for way, _inches in exact.LANDINGS])
        chances = []
        for victim in victims:
            fails_to_dodge = np.where(in_hand, 1 - exact.at_most(victim.rep), 1.0)
            hit = float((landings * fails_to_dodge) @ np.array(victim.reached))
            if flash:
                harms = exact.flash(rules, victim.rep, victim.dazzled)
            else:
                harms = exact.damage(rules, victim.impact, victim.rep)
            chances += [hit, hit * exact.casualty(harms)]
        return chances

    hashable = tuple(replace(victim, reached=tuple(victim.reached)) for victim in victims)
    return BatchedTrial(rules, "blast", (rep, rolled, flash, hashable), 2 * len(victims), solve)


def blast(rules: ChainReactionRuleset, case: BlastCase, files: Files) -> Experiment:
    """The rule `blast`: each figure's chance to be hit, and felled, by the throw on a map."""
    weapon = weapon_named(
        rules, case.weapon, "thrown weapon", lambda weapon: weapon.kind == "thrown"
    )
    if case.size is not None:
        weapon = weapon.model_copy(update={"size": case.size, "radius": None})
    plan = open_plan(case.map, Path(), files)
    plan.check_for_throw(weapon.range or 0)
    charge = charge_of(rules, weapon)
    rep = case.rep or plan.figures[THROWER].rep
    spots = [plan.landing(way, inches) for way, inches in exact.LANDINGS]
    blasts = {spot: spread(plan, spot, charge) for spot in set(spots)}

    victims = []
    outcomes = []
    for mark, figure in plan.figures.items():
        armour = _armour(rules, plan, figure)
        reached = [_is_caught(plan, weapon, mark, spot, blasts[spot]) for spot in spots]
        dazzled = figure.night_vision and not rules.armour[armour].goggles
        if mark == THROWER:
            name, victim_rep = "thrower", rep
        else:
            name, victim_rep = mark, figure.rep
        victims.append(Victim(victim_rep, rules.impact(weapon, armour), dazzled, reached))
        outcomes += [f"{name}-hit", f"{name}-casualty"]

    notes = []
    if not charge.reaches:
        notes.append(no_row_note(weapon.size or charge.radius))
    if not plan.in_sight(plan.marks[THROWER], plan.marks[AIM]):
        notes.append(_("A wall stands between the thrower and the aim point, and stops the throw."))
    if not weapon.flash:
        notes.append(_(DAMAGE_NOTE))
    notes += assumed_note(rules, case.weapon)
    return Experiment(
        blast_trial(rules, rep, case.rolled, weapon.flash, victims),
        outcomes,
        notes=notes,
        separate=True,
        heat=_heat(plan, throw_trial(rules, rep, case.rolled), [blasts[spot] for spot in spots]),
    )


def _is_caught(plan: Plan, weapon: Weapon, mark: str, spot: Cell, covered: set[Cell]) -> bool:
    """Whether a blast at `spot`, which covers these squares, hits the figure with this mark."""
    cell = plan.marks[mark]
    if cell not in covered:
        return False
    if weapon.flash:  # a flash spares its thrower, and those who look away
        return mark != THROWER and plan.figures[mark].faces(cell, spot)
    return True


def _armour(rules: ChainReactionRuleset, plan: Plan, figure: Figure) -> str:
    """The id of a drawn figure's armour, which is the ruleset's first if the map gives none."""
    armour = figure.armour or next(iter(rules.armour))
    if armour not in rules.armour:
        armour = armour.lower()
    if armour not in rules.armour:
        cause = unknown("armour", armour, rules.armour)
        raise InputError(f"{plan.name}, line {figure.line}: {cause}")
    return armour


def _mask(plan: Plan, cells: Iterable[Cell]) -> NDArray[np.bool_]:
    """An array of the plan's shape that is True on these squares."""
    mask = np.zeros((plan.rows, plan.columns), bool)
    for cell in cells:
        mask[cell] = True
    return mask


def _heat(plan: Plan, throw: Trial, blasts: Sequence[set[Cell]]) -> Heat:
    """The heat map of a throw. `blasts` has the squares covered for each of `exact.LANDINGS`."""
    return Heat(
        odds=throw,
        covers=np.array([_mask(plan, cells) for cells in blasts]),
        floor=_mask(plan, plan.floor),
        marks={mark: cell for mark, cell in plan.marks.items() if not mark.isdigit()},
        meaning=_("chance to be inside the blast"),
        key=ngettext(
            "{thrower} throws at {aim}. A square is {n:g} inch, and a shut door is drawn "
            "as wall. Those inside may duck a grenade that goes off in the hand.",
            "{thrower} throws at {aim}. A square is {n:g} inch, and a shut door is drawn "
            "as wall. Those inside may duck a grenade that goes off in the hand.",
            plan.scale,
            thrower=THROWER,
            aim=AIM,
        ),
    )
