"""The ways to change one roster, each spelt as `--set` changes."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from analyzer import limits
from analyzer.games.dials import Dial, Figure
from analyzer.games.urban.data.abilities import Library
from analyzer.games.urban.data.loading import Loaded
from analyzer.games.urban.data.schema import ANY_RANGE, LONGEST_REACH, Roster, Stats, Weapon
from analyzer.language import _

Weapons = list[tuple[str, Weapon]]  # each with its path


def dials_of(loaded: Loaded, roster: str) -> list[Dial]:
    squad, weapons = loaded.squads[roster], _weapons(loaded, roster)

    def of_models(name: str, stat: str, least: int, stride: int = 1) -> Dial:
        figures = [Figure(stat, getattr(profile, stat)) for profile in squad.profiles]
        return Dial(name, partial(_stat, loaded, roster, stat, least), figures, stride)

    def of_weapons(dial: Callable[[Weapons], Dial]) -> Dial:
        return replace(dial(weapons), parts=[dial([w]) for w in weapons if squad.models == 1])

    dials = [
        of_models("HP", "hp", 1),
        of_models(_("defence"), "defence", 0),
        of_models(_("speed"), "speed", 1, stride=3),
        of_weapons(_range_dial),
        of_weapons(_dice_dial),
    ]
    if flat := [
        Figure("roll", w.damage.mean) for _path, w in weapons if w.damage and w.damage.plus
    ]:
        dials.append(Dial(_("flat damage"), partial(_flat, weapons), flat))
    return dials


def _range_dial(weapons: Weapons) -> Dial:
    figures = [Figure("range", weapon.range) for _path, weapon in _guns(weapons)]
    return Dial(_("range"), partial(_range, weapons), figures, stride=5)


def _dice_dial(weapons: Weapons) -> Dial:
    rolls = [weapon.damage for _path, weapon in weapons if weapon.damage and weapon.damage.count]
    figures = [Figure("dice", roll.count) for roll in rolls]
    figures += [Figure("roll", r.mean, (r.mean - r.plus) / r.count) for r in rolls]
    return Dial(_("damage dice"), partial(_dice, weapons), figures)


def _weapons(loaded: Loaded, roster: str) -> Weapons:
    return [
        (f"{path}.weapons.{n}", weapon)
        for path, holder in _holders(roster, loaded.ruleset.rosters[roster])
        for n, weapon in enumerate(holder.weapons or ())
    ]


def _guns(weapons: Weapons) -> Weapons:
    return [(path, w) for path, w in weapons if w.shoots and w.range < ANY_RANGE]


def _holders(name: str, roster: Roster) -> Iterator[tuple[str, Stats]]:
    yield name, roster
    if "models" in roster.model_fields_set:
        yield from ((f"{name}.models.{n}", model) for n, model in enumerate(roster.models))


def _stat(loaded: Loaded, roster: str, stat: str, least: int, steps: int) -> list[str]:
    now = [getattr(profile, stat) for profile in loaded.squads[roster].profiles]
    if min(now) + steps < least or max(now) < least:  # what cannot move is not given legs
        return []
    if len(set(now)) == 1:
        return [f"{roster}.{stat}={now[0] + steps:.10g}"]
    return [f"{roster}.models.{n}.{stat}={value + steps:.10g}" for n, value in enumerate(now)]


def _range(weapons: Weapons, steps: int) -> list[str]:
    guns = _guns(weapons)
    if any(w.range + steps <= max(LONGEST_REACH, w.min_range) for _path, w in guns):
        return []
    # A new range would replace the "melee/" that an old one may have held.
    return [f"{path}.range={'melee/' * w.melee}{w.range + steps:.10g}" for path, w in guns]


def _dice(weapons: Weapons, steps: int) -> list[str]:
    rolls = [(path, w.damage) for path, w in weapons if w.damage and w.damage.count]
    if not all(1 <= dice.count + steps <= limits.DICE_A_ROLL for _path, dice in rolls):
        return []
    return [f"{path}.damage={replace(dice, count=dice.count + steps)}" for path, dice in rolls]


def _flat(weapons: Weapons, steps: int) -> list[str]:
    """Turn the flat damage, or the bonus to the dice, of each weapon that has one."""
    turned = [
        (path, replace(w.damage, plus=w.damage.plus + steps))
        for path, w in weapons
        if w.damage and w.damage.plus
    ]
    if any(damage.roll.highest < 1 for _path, damage in turned):
        return []
    return [f"{path}.damage={damage}" for path, damage in turned]


def removals_of(loaded: Loaded, name: str) -> dict[str, list[str]]:
    roster, library = loaded.ruleset.rosters[name], Library(loaded.ruleset.abilities)
    abilities = {a.id: a for p in loaded.squads[name].profiles for a in p.abilities if a.modelled}
    removals = {}
    for ability in abilities.values():
        changes = []
        for path, holder in _holders(name, roster):
            kept = [entry for entry in holder.abilities if library.ability(entry).id != ability.id]
            if kept != holder.abilities:
                changes.append(f"{path}.abilities={json.dumps(kept, ensure_ascii=False)}")
        if ability.id in roster.options:
            options = {key: way for key, way in roster.options.items() if key != ability.id}
            changes.append(f"{name}.options={json.dumps(options, ensure_ascii=False)}")
        removals[str(ability.name)] = changes
    return removals


def drawbacks_of(loaded: Loaded, roster: str) -> dict[str, list[str]]:
    drawbacks: dict[str, list[str]] = {}
    for path, weapon in _weapons(loaded, roster):
        if weapon.heavy:
            name = _("the rule that {weapon} is too heavy to use on the move", weapon=weapon.name)
            drawbacks.setdefault(name, []).append(f"{path}.heavy=false")
        if weapon.min_range:
            name = _("the minimum range of {weapon}", weapon=weapon.name)
            drawbacks.setdefault(name, []).append(f"{path}.min_range=0")
    return drawbacks
