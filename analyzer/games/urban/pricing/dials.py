"""The ways to change one roster: its numbers, its abilities, and its weapons' drawbacks.

A dial's function gives the edits that turn it by some steps, or none if it cannot turn that far.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from analyzer import limits
from analyzer.dice.expressions import checked_number
from analyzer.games.dials import Dial, Figure, of_each_model
from analyzer.games.urban.data.abilities import Library
from analyzer.games.urban.data.damage import Damage
from analyzer.games.urban.data.loading import Loaded
from analyzer.games.urban.data.schema import ANY_RANGE, LONGEST_REACH, Roster, Stats, Weapon
from analyzer.language import _
from analyzer.ruleset.model.editor.edits import Edit, edit_at
from analyzer.ruleset.model.tree import Node, Path
from analyzer.ruleset.yaml.reading import scalar

Weapons = list[tuple[Path, Weapon]]  # each with its path


def dials_of(loaded: Loaded, tree: Node, roster: str) -> list[Dial]:
    """The numbers of a roster that can be turned up or down."""
    squad = loaded.squads[roster]
    weapons = _weapons(loaded, roster)

    def of_models(name: str, stat: str, least: int, stride: int = 1) -> Dial:
        figures = [Figure(stat, getattr(profile, stat)) for profile in squad.profiles]
        return Dial(name, partial(_stat, loaded, tree, roster, stat, least), figures, stride)

    def of_weapons(dial: Callable[[Node, Weapons], Dial]) -> Dial:
        parts = []
        if squad.models == 1:  # a lone model's weapons can also be turned one at a time
            parts = [dial(tree, [weapon]) for weapon in weapons]
        return replace(dial(tree, weapons), parts=parts)

    dials = [
        of_models("HP", "hp", 1),
        of_models(_("defence"), "defence", 0),
        of_models(_("speed"), "speed", 1, stride=3),
        of_weapons(_range_dial),
        of_weapons(_dice_dial),
    ]
    flat = [Figure("roll", damage.mean) for _path, damage in _damages(weapons) if damage.plus]
    if flat:
        dials.append(Dial(_("flat damage"), partial(_flat, tree, weapons), flat))
    return dials


def _range_dial(tree: Node, weapons: Weapons) -> Dial:
    figures = [Figure("range", weapon.range) for _path, weapon in _guns(weapons)]
    return Dial(_("range"), partial(_range, tree, weapons), figures, stride=5)


def _dice_dial(tree: Node, weapons: Weapons) -> Dial:
    rolls = [damage for _path, damage in _damages(weapons) if damage.count]
    figures = [Figure("dice", roll.count) for roll in rolls]
    for roll in rolls:
        mean_of_a_die = (roll.mean - roll.plus) / roll.count
        figures.append(Figure("roll", roll.mean, mean_of_a_die))
    return Dial(_("damage dice"), partial(_dice, tree, weapons), figures)


def _weapons(loaded: Loaded, roster: str) -> Weapons:
    return [
        ([*path, "weapons", n], weapon)
        for path, holder in _holders(roster, loaded.ruleset.rosters[roster])
        for n, weapon in enumerate(holder.weapons or ())
    ]


def _damages(weapons: Weapons) -> list[tuple[Path, Damage]]:
    """The damage of each weapon that does not spend HP, with the weapon's path."""
    return [(path, weapon.damage) for path, weapon in weapons if weapon.damage]


def _guns(weapons: Weapons) -> Weapons:
    """The weapons that shoot, and have a limit to their range."""
    return [(path, w) for path, w in weapons if w.shoots and w.range < ANY_RANGE]


def _holders(name: str, roster: Roster) -> Iterator[tuple[Path, Stats]]:
    """The places where a roster's weapons and abilities are written: itself, and its models."""
    yield ["rosters", name], roster
    if "models" in roster.model_fields_set:
        for n, model in enumerate(roster.models):
            yield ("rosters", name, "models", n), model


def _stat(loaded: Loaded, tree: Node, roster: str, stat: str, least: int, steps: int) -> list[Edit]:
    now = [getattr(profile, stat) for profile in loaded.squads[roster].profiles]
    if min(now) + steps < least or max(now) < least:  # a speed of 0 is never raised
        return []
    return of_each_model(
        tree, roster, stat, [checked_number(round(value + steps, 6)) for value in now]
    )


def _range(tree: Node, weapons: Weapons, steps: int) -> list[Edit]:
    guns = _guns(weapons)
    if any(w.range + steps <= max(LONGEST_REACH, w.min_range) for _path, w in guns):
        return []
    edits = []
    for path, weapon in guns:
        reach = checked_number(round(weapon.range + steps, 6))
        if weapon.melee:  # the old range may have been what said so
            edits.append(edit_at(tree, [*path, "range"], f"melee/{reach}"))
        else:
            edits.append(edit_at(tree, [*path, "range"], reach))
    return edits


def _dice(tree: Node, weapons: Weapons, steps: int) -> list[Edit]:
    rolls = [(path, damage) for path, damage in _damages(weapons) if damage.count]
    if not all(1 <= dice.count + steps <= limits.DICE_A_ROLL for _path, dice in rolls):
        return []
    turned = [(path, replace(dice, count=dice.count + steps)) for path, dice in rolls]
    return [edit_at(tree, [*path, "damage"], str(damage)) for path, damage in turned]


def _flat(tree: Node, weapons: Weapons, steps: int) -> list[Edit]:
    """Turn the flat damage, or the bonus to the dice, of each weapon that has one."""
    turned = [
        (path, replace(damage, plus=damage.plus + steps))
        for path, damage in _damages(weapons)
        if damage.plus
    ]
    if any(damage.roll.highest < 1 for _path, damage in turned):
        return []
    return [edit_at(tree, [*path, "damage"], scalar(str(damage))) for path, damage in turned]


def removals_of(loaded: Loaded, tree: Node, name: str) -> dict[str, list[Edit]]:
    """For each modelled ability of a roster, by its name, the edits that take it away."""
    roster = loaded.ruleset.rosters[name]
    library = Library(loaded.ruleset.abilities)
    abilities = {
        ability.id: ability for ability in loaded.squads[name].abilities if ability.modelled
    }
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
    """For each drawback of a roster's weapons, by its name, the edits that lift it."""
    drawbacks: dict[str, list[Edit]] = {}
    for path, weapon in _weapons(loaded, roster):
        if weapon.heavy:
            name = _("the rule that {weapon} is too heavy to use on the move", weapon=weapon.name)
            drawbacks.setdefault(name, []).append(edit_at(tree, [*path, "heavy"], False))
        if weapon.min_range:
            name = _("the minimum range of {weapon}", weapon=weapon.name)
            drawbacks.setdefault(name, []).append(edit_at(tree, [*path, "min_range"], 0))
    return drawbacks
