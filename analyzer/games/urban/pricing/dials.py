"""The ways to change one roster."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from analyzer import limits
from analyzer.dice.expressions import tidy
from analyzer.games.dials import Dial, Figure, of_each_model
from analyzer.games.urban.data.abilities import Library
from analyzer.games.urban.data.loading import Loaded
from analyzer.games.urban.data.schema import ANY_RANGE, LONGEST_REACH, Roster, Stats, Weapon
from analyzer.language import _
from analyzer.ruleset.model.editor.edits import Edit, edit_at
from analyzer.ruleset.model.tree import Node, Path
from analyzer.ruleset.yaml.reading import scalar

Weapons = list[tuple[Path, Weapon]]  # each with its path


def dials_of(loaded: Loaded, tree: Node, roster: str) -> list[Dial]:
    squad, weapons = loaded.squads[roster], _weapons(loaded, roster)

    def of_models(name: str, stat: str, least: int, stride: int = 1) -> Dial:
        figures = [Figure(stat, getattr(profile, stat)) for profile in squad.profiles]
        return Dial(name, partial(_stat, loaded, tree, roster, stat, least), figures, stride)

    def of_weapons(dial: Callable[[Node, Weapons], Dial]) -> Dial:
        parts = [dial(tree, [weapon]) for weapon in weapons if squad.models == 1]
        return replace(dial(tree, weapons), parts=parts)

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
        dials.append(Dial(_("flat damage"), partial(_flat, tree, weapons), flat))
    return dials


def _range_dial(tree: Node, weapons: Weapons) -> Dial:
    figures = [Figure("range", weapon.range) for _path, weapon in _guns(weapons)]
    return Dial(_("range"), partial(_range, tree, weapons), figures, stride=5)


def _dice_dial(tree: Node, weapons: Weapons) -> Dial:
    rolls = [weapon.damage for _path, weapon in weapons if weapon.damage and weapon.damage.count]
    figures = [Figure("dice", roll.count) for roll in rolls]
    figures += [Figure("roll", r.mean, (r.mean - r.plus) / r.count) for r in rolls]
    return Dial(_("damage dice"), partial(_dice, tree, weapons), figures)


def _weapons(loaded: Loaded, roster: str) -> Weapons:
    return [
        ([*path, "weapons", n], weapon)
        for path, holder in _holders(roster, loaded.ruleset.rosters[roster])
        for n, weapon in enumerate(holder.weapons or ())
    ]


def _guns(weapons: Weapons) -> Weapons:
    return [(path, w) for path, w in weapons if w.shoots and w.range < ANY_RANGE]


def _holders(name: str, roster: Roster) -> Iterator[tuple[Path, Stats]]:
    yield ["rosters", name], roster
    if "models" in roster.model_fields_set:
        yield from ((("rosters", name, "models", n), m) for n, m in enumerate(roster.models))


def _stat(loaded: Loaded, tree: Node, roster: str, stat: str, least: int, steps: int) -> list[Edit]:
    now = [getattr(profile, stat) for profile in loaded.squads[roster].profiles]
    if min(now) + steps < least or max(now) < least:  # what cannot move is not given legs
        return []
    return of_each_model(tree, roster, stat, [tidy(round(value + steps, 6)) for value in now])


def _range(tree: Node, weapons: Weapons, steps: int) -> list[Edit]:
    guns = _guns(weapons)
    if any(w.range + steps <= max(LONGEST_REACH, w.min_range) for _path, w in guns):
        return []
    edits = []
    for path, weapon in guns:
        reach = tidy(round(weapon.range + steps, 6))
        # A new range would replace the "melee/" that an old one may have held.
        edits.append(edit_at(tree, [*path, "range"], f"melee/{reach}" if weapon.melee else reach))
    return edits


def _dice(tree: Node, weapons: Weapons, steps: int) -> list[Edit]:
    rolls = [(path, w.damage) for path, w in weapons if w.damage and w.damage.count]
    if not all(1 <= dice.count + steps <= limits.DICE_A_ROLL for _path, dice in rolls):
        return []
    turned = [(path, replace(dice, count=dice.count + steps)) for path, dice in rolls]
    return [edit_at(tree, [*path, "damage"], str(damage)) for path, damage in turned]


def _flat(tree: Node, weapons: Weapons, steps: int) -> list[Edit]:
    """Turn the flat damage, or the bonus to the dice, of each weapon that has one."""
    turned = [
        (path, replace(w.damage, plus=w.damage.plus + steps))
        for path, w in weapons
        if w.damage and w.damage.plus
    ]
    if any(damage.roll.highest < 1 for _path, damage in turned):
        return []
    return [edit_at(tree, [*path, "damage"], scalar(str(damage))) for path, damage in turned]


def removals_of(loaded: Loaded, tree: Node, name: str) -> dict[str, list[Edit]]:
    roster, library = loaded.ruleset.rosters[name], Library(loaded.ruleset.abilities)
    abilities = {a.id: a for p in loaded.squads[name].profiles for a in p.abilities if a.modelled}
    removals = {}
    for ability in abilities.values():
        changes = []
        for path, holder in _holders(name, roster):
            kept = [entry for entry in holder.abilities if library.ability(entry).id != ability.id]
            if kept != holder.abilities:
                changes.append(edit_at(tree, [*path, "abilities"], kept))
        if ability.id in roster.options:
            options = {key: way for key, way in roster.options.items() if key != ability.id}
            changes.append(edit_at(tree, ["rosters", name, "options"], options))
        removals[str(ability.name)] = changes
    return removals


def drawbacks_of(loaded: Loaded, tree: Node, roster: str) -> dict[str, list[Edit]]:
    drawbacks: dict[str, list[Edit]] = {}
    for path, weapon in _weapons(loaded, roster):
        if weapon.heavy:
            name = _("the rule that {weapon} is too heavy to use on the move", weapon=weapon.name)
            drawbacks.setdefault(name, []).append(edit_at(tree, [*path, "heavy"], False))
        if weapon.min_range:
            name = _("the minimum range of {weapon}", weapon=weapon.name)
            drawbacks.setdefault(name, []).append(edit_at(tree, [*path, "min_range"], 0))
    return drawbacks
