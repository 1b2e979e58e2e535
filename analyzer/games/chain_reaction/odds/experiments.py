"""From a rule's parameters to its trial, and the names of its outcomes."""

import dataclasses
import math
from collections.abc import Callable

import numpy as np

from analyzer.errors import InputError, unknown
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset, Weapon
from analyzer.games.chain_reaction.data.vocabulary import Ending, Fuse, Harm, numbered, spelt
from analyzer.games.chain_reaction.odds import cases, exact, exact_melee
from analyzer.games.chain_reaction.odds.batches import BatchedTrial
from analyzer.games.chain_reaction.odds.exact_fuse import FUSE_OUTCOMES, DelayedBlast, who_is_inside
from analyzer.games.chain_reaction.odds.exact_melee import FIGHT_OUTCOMES, Combatant, Fight
from analyzer.games.chain_reaction.odds.trial import Trial
from analyzer.games.explained import Explained
from analyzer.games.game import Experiment
from analyzer.language import _, current, mark_for_translation, ngettext
from analyzer.skirmish.matchups import Numbers

Rules = ChainReactionRuleset

_HARMS = [spelt(harm) for harm in Harm]
_NO_WALL = 1e6
_WIDEST_LEAD = 64  # in melee dice; the limits on Rep, Impact and modifiers keep within it
_REMOTE_WAIT = 30  # turns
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
    known = [key for key, weapon in rules.weapons.items() if fits(weapon)]
    if name not in known:
        raise InputError(f"weapon: {unknown(what, name, known)}")
    return rules.weapons[name]


def assumed_note(rules: Rules, name: str) -> list[str]:
    called = name if current() == "en" else rules.weapon_name(name)
    return [_("The figures of '{weapon}' are assumed.", weapon=called)] * rules.weapons[
        name
    ].assumed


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
    given = (case.rep, case.night_vision)
    trial = Trial(rules, "flashbang", given, len(Harm), lambda: exact.flash(rules, *given))
    return Experiment(trial, _HARMS)


def throw_trial(rules: Rules, rep: int, rolled: bool) -> Trial:
    size = len(exact.LANDINGS)
    return Trial(rules, "throw", (rep, rolled), size, lambda: exact.throw(rules, rep, rolled))


def grenade_throw(rules: Rules, case: cases.ThrowCase) -> Experiment:
    names = [spelt(way) + f"-{far}" * (case.inches and far > 0) for way, far in exact.LANDINGS]
    return Experiment(throw_trial(rules, case.rep, case.rolled), names)


def wounded(rules: Rules, case: cases.WoundedCase) -> Experiment:
    given = (case.rep, case.equipment, case.medic)
    trial = Trial(rules, "wounded", given, len(Harm), lambda: exact.wounded(rules, *given))
    return Experiment(trial, ["returns"] * Harm.OUT + ["stays-out", "dies"])


def damage(rules: Rules, case: cases.DamageCase) -> Experiment:
    given = (case.impact, case.rep)
    trial = Trial(rules, "damage", given, len(Harm), lambda: exact.damage(rules, *given))
    return Explained(trial, _HARMS, notes=[_(_BASE_RULE)])


def shot(rules: Rules, case: cases.ShotCase) -> Experiment:
    gun = weapon_named(rules, case.weapon, "gun", lambda weapon: weapon.kind == "gun")
    rep, impact = case.rep + rules.base.snap * case.snap, _impact(rules, gun, case.armour)
    stance = {name: getattr(case, name) for name in ("cover", "prone", "fast", "charging")}
    conditions = stance | {"second": case.place >= 2, "third": case.place >= 3}
    faces = exact.faces_that_hit(rules, rep, [name for name, holds in conditions.items() if holds])
    hit = 0 if case.running else faces / 6
    harms = exact.damage(rules, impact, case.target_rep)
    empty = exact.binomial(gun.dice, 1 / 6)[rules.base.to_hit.empty_on_ones :].sum()
    counts: list[str | int] = list(range(gun.dice + 1))
    measures: dict[str, tuple[list[str | int], Numbers]] = {
        "result": (["miss", *_HARMS], exact.worst_of(gun.dice, hit, harms)),
        "hits": (counts, exact.binomial(gun.dice, hit)),
        "ammo": (["loaded", "empty"], np.array([1 - empty, empty])),
        "casualties": (counts, exact.binomial(gun.dice, hit * exact.casualty(harms))),
    }
    names, chances = measures[case.count]
    given = (list(measures).index(case.count), rep, gun.dice, impact, case.target_rep)
    given_all = (*given, case.running, *stance.values(), case.place)
    trial = Trial(rules, "shot", given_all, len(names), lambda: chances)
    return Explained(trial, names, notes=[_(_BASE_RULE), *assumed_note(rules, case.weapon)])


def backblast(rules: Rules, case: cases.BackblastCase) -> Experiment:
    gun = weapon_named(rules, case.weapon, "gun with a backblast", lambda gun: gun.backblast)
    impact, length = _impact(rules, gun, case.armour), rules.tables.backblast.length
    wall = _NO_WALL if case.wall is None else case.wall
    caught = {"firer": wall <= length / 2}
    if case.behind is not None:
        caught["figure"] = case.behind <= length and case.behind <= wall
    fells = exact.casualty(exact.damage(rules, impact, case.rep))
    chances = [chance * hit for hit in caught.values() for chance in (1.0, fells)]
    given = (wall, case.behind or 0, impact, case.rep)
    return Explained(
        Trial(rules, "backblast", given, len(chances), lambda: chances),
        [f"{who}-{what}" for who in caught for what in ("hit", "casualty")],
        notes=[_(DAMAGE_NOTE), *assumed_note(rules, case.weapon)],
        separate=True,
    )


def melee(rules: Rules, case: cases.MeleeCase) -> Experiment:
    names = [f"{side}-{spelt(end)}" if end else "pause" for side in "ab" for end in Ending]
    chances = exact_melee.activation(rules.tables.melee, case.a, case.b)
    return Experiment(
        BatchedTrial(rules, "melee", (case.a, case.b), len(names), lambda: chances), names
    )


def _sides(case: cases.FightCase) -> tuple[Combatant, Combatant, int]:
    a = Combatant(case.a_rep, case.a_impact, case.a_mounted, case.a_prone)
    return a, Combatant(case.b_rep, case.b_impact, case.b_mounted, case.b_prone), case.opponents


def fight_parameters(a: Combatant, b: Combatant, opponents: int) -> tuple[float, ...]:
    return (*dataclasses.astuple(a), *dataclasses.astuple(b), opponents)


def melee_dice(rules: Rules, case: cases.FightCase) -> Experiment:
    table, leads = rules.tables.melee, range(-_WIDEST_LEAD, _WIDEST_LEAD + 1)
    pools = [(table.base_dice + max(lead, 0), table.base_dice - min(lead, 0)) for lead in leads]
    chances = [float(pool == exact_melee.pools(table, *_sides(case))) for pool in pools]
    trial = Trial(rules, "melee_dice", fight_parameters(*_sides(case)), len(pools), lambda: chances)
    return Experiment(trial, [f"{a}-against-{b}" for a, b in pools])


def melee_fight(rules: Rules, case: cases.FightCase) -> Experiment:
    solve = Fight(rules, *_sides(case)).to_the_end
    trial = Trial(rules, "melee_fight", fight_parameters(*_sides(case)), len(FIGHT_OUTCOMES), solve)
    return Explained(trial, FIGHT_OUTCOMES, notes=[_(DAMAGE_NOTE), _(_ACTIVATION)])


def delayed_blast(rules: Rules, case: cases.DelayCase) -> Experiment:
    longest = rules.tables.delay.longest_timer
    if case.fuse == "timer" and case.turns > longest:
        raise InputError(f"turns: a timer runs for 1 to {longest} turns, not {case.turns}")
    if case.first and case.rep == 1:
        raise InputError("first: a figure of Rep 1 acts only on a 1, which is never the higher die")
    row, column = rules.reaches(case.size), math.ceil(case.width) - 1
    ways = 2 if rules.reading("blast-origin") == "split" else 1
    reach = row[column] / ways if column < len(row) else rules.radius_of(case.size)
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
    given, size = dataclasses.astuple(blast), len(FUSE_OUTCOMES)
    trial = Trial(rules, "delayed_blast", given, size, lambda: who_is_inside(rules, blast))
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
    if not row:
        notes.insert(0, no_row_note(case.size))
    return Explained(trial, FUSE_OUTCOMES, notes=notes)
