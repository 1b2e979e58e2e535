"""A grenade thrown on a plan: whom it hits, and where."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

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
from analyzer.games.explained import Explained, Heat
from analyzer.games.game import Experiment
from analyzer.language import _, ngettext
from analyzer.ruleset.files import Files


def charge_of(rules: ChainReactionRuleset, weapon: Weapon) -> Charge:
    split = rules.reading("blast-origin") == "split"
    return Charge(rules.radius(weapon), rules.reaches(weapon.size), split)


def blast_trial(
    rules: ChainReactionRuleset, rep: int, rolled: bool, flash: bool, victims: Sequence[Victim]
) -> Trial:
    """Counts, for each victim, its hits and then its casualties."""

    def solve() -> list[float]:
        landings, chances = exact.throw(rules, rep, rolled), []
        in_hand = np.array([way == Landing.IN_HAND for way, _far in exact.LANDINGS])
        for v in victims:
            hit = float(landings * (1 - in_hand * exact.at_most(v.rep)) @ np.array(v.reached))
            flashed, blasted = (
                exact.flash(rules, v.rep, v.dazzled),
                exact.damage(rules, v.impact, v.rep),
            )
            chances += [hit, hit * exact.casualty(flashed if flash else blasted)]
        return chances

    hashable = tuple(replace(v, reached=tuple(v.reached)) for v in victims)
    return BatchedTrial(rules, "blast", (rep, rolled, flash, hashable), 2 * len(victims), solve)


def blast(rules: ChainReactionRuleset, case: BlastCase, files: Files) -> Experiment:
    weapon = weapon_named(rules, case.weapon, "thrown weapon", lambda w: w.kind == "thrown")
    if case.size is not None:
        weapon = weapon.model_copy(update={"size": case.size, "radius": None})
    plan = open_plan(case.map, Path(), files)
    plan.check_for_throw(weapon.range or 0)
    thrower, charge = plan.figures[THROWER], charge_of(rules, weapon)
    rep = case.rep or thrower.rep
    spots = [plan.landing(way, inches) for way, inches in exact.LANDINGS]
    blasts = {spot: spread(plan, spot, charge) for spot in set(spots)}
    victims = []
    for mark, figure in plan.figures.items():
        armour, cell = _armour(rules, plan, figure), plan.marks[mark]
        reached = [
            cell in blasts[spot]
            and (not weapon.flash or (mark != THROWER and figure.faces(cell, spot)))
            for spot in spots
        ]
        dazzled = figure.night_vision and not rules.armour[armour].goggles
        own_rep = rep if mark == THROWER else figure.rep
        victims.append(Victim(own_rep, rules.impact(weapon, armour), dazzled, reached))
    names = ["thrower" if mark == THROWER else mark for mark in plan.figures]
    notes = [] if charge.reaches else [no_row_note(weapon.size or charge.radius)]
    if not plan.in_sight(plan.marks[THROWER], plan.marks[AIM]):
        notes.append(_("A wall stands between the thrower and the aim point, and stops the throw."))
    return Explained(
        blast_trial(rules, rep, case.rolled, weapon.flash, victims),
        [f"{name}-{what}" for name in names for what in ("hit", "casualty")],
        notes=[
            *notes,
            *([] if weapon.flash else [_(DAMAGE_NOTE)]),
            *assumed_note(rules, case.weapon),
        ],
        separate=True,
        heat=_heat(plan, throw_trial(rules, rep, case.rolled), [blasts[spot] for spot in spots]),
    )


def _armour(rules: ChainReactionRuleset, plan: Plan, figure: Figure) -> str:
    armour = figure.armour or next(iter(rules.armour))
    armour = armour if armour in rules.armour else armour.lower()
    if armour not in rules.armour:
        cause = unknown("armour", armour, rules.armour)
        raise InputError(f"{plan.name}, line {figure.line}: {cause}")
    return armour


def _heat(plan: Plan, throw: Trial, blasts: Sequence[set[Cell]]) -> Heat:
    covers = np.zeros((len(blasts), plan.rows, plan.columns), bool)
    for layer, cells in zip(covers, blasts, strict=True):
        layer[tuple(zip(*cells, strict=True))] = True
    floor = np.zeros((plan.rows, plan.columns), bool)
    floor[tuple(zip(*plan.floor, strict=True))] = True
    return Heat(
        odds=throw,
        covers=covers,
        floor=floor,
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
