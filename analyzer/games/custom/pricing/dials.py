"""The ways to change one roster: a dial for each stat, and the removal of each ability."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from analyzer.dice.expressions import Expression, bind, call
from analyzer.dice.spelling import format_expression
from analyzer.errors import InputError
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.schema import Holder, Stat, Weapon, field_of
from analyzer.games.custom.data.values import is_none, mean_of, read_value
from analyzer.games.custom.pricing.description import stat_name
from analyzer.games.dials import Dial, Figure
from analyzer.language import current
from analyzer.ruleset.model.calls import parse_ability
from analyzer.ruleset.model.editor.edits import Edit, edit_at
from analyzer.ruleset.model.glossary import title as title_of
from analyzer.ruleset.model.tree import Node, slug
from analyzer.ruleset.yaml.reading import yaml_scalar

_WITHOUT_A_DIAL = ("base", "min_range")
_WEAPON_KEYS = ("area", "uses")  # those that are no stats, but are numbers
_RANGE_STRIDE = 3

Place = tuple[str | int, ...]  # a path in the ruleset's tree
# The path of something that has a stat, and that stat as it is written, or None.
Owner = tuple[Place, object]


def dials_of(loaded: Loaded, tree: Node, roster: str) -> list[Dial]:
    """Return a dial for each stat, which turns it on all of a roster's models or weapons."""
    rules = loaded.ruleset
    dials = []
    for holder, stats in (("model", rules.stats.model), ("weapon", rules.stats.weapon)):
        for name, stat in stats.items():
            if not stat.column or name in _WITHOUT_A_DIAL:
                continue
            title = stat_name(name, stat)
            if name in rules.stats.model and name in rules.stats.weapon:
                title += f" ({holder})"
            owners = _owners(loaded, roster, holder, name)
            make_dial = partial(_dial, loaded, tree, title, holder, name, stat)
            parts = []
            if holder == "weapon" and loaded.squads[roster].models == 1:
                parts = [make_dial([owner]) for owner in owners]  # one for each weapon alone
            dials.append(replace(make_dial(owners), parts=parts))
    for key in _WEAPON_KEYS:
        if key not in rules.stats.weapon:  # which has its dial already
            dials += _key_dials(loaded, tree, roster, key)
    return dials


def _key_dials(loaded: Loaded, tree: Node, roster: str, key: str) -> Iterator[Dial]:
    """Yield a dial for a key of the weapons that have it. No weapon gains it, or loses it."""
    values = {path: getattr(w, key) for path, w in _weapons(loaded, roster) if getattr(w, key)}

    def turned(steps: int) -> list[Edit]:
        if min(values.values()) + steps < 1:
            return []
        after = {path: yaml_scalar(f"{value + steps:g}") for path, value in values.items()}
        return [edit_at(tree, [*path, key], value) for path, value in after.items()]

    if values:
        figures = [Figure(f"weapon.{key}", value) for value in values.values()]
        yield Dial(title_of(key, current()), turned, figures)


def _owners(loaded: Loaded, roster: str, holder: str, name: str) -> list[Owner]:
    """Return a roster's models or weapons, as `holder` says, each with its value of one stat."""
    field = field_of(name)
    if holder == "weapon":
        return [(path, getattr(weapon, field)) for path, weapon in _weapons(loaded, roster)]
    (roster_path, written), *models = _holders(loaded, roster)
    shared = getattr(written, field)
    if not models:
        return [(roster_path, shared)]
    return [(path, _or_default(getattr(model, field), shared)) for path, model in models]


def _dial(
    loaded: Loaded, tree: Node, title: str, holder: str, name: str, stat: Stat, owners: list[Owner]
) -> Dial:
    rules = loaded.ruleset
    values = {
        path: read_value(_or_default(written, stat.default), name, stat, rules.length_unit)
        for path, written in owners
        if not is_none(written)  # what cannot move is not given legs
    }
    if name == "range":  # a sword is not made a gun
        values = {p: v for p, v in values.items() if mean_of(v) > rules.engagement.melee_range}
    is_lower_better = stat.better == "lower" or (stat.better is None and stat.is_target)
    step = -1 if is_lower_better else 1
    figures = [Figure(f"{holder}.{name}", mean_of(value), step) for value in values.values()]
    turned = partial(_turned, loaded, tree, name, stat, values, step)
    return Dial(title, turned, figures, _RANGE_STRIDE if name == "range" else 1)


def _or_default(value: object, default: object) -> object:
    return default if value is None else value


def _holders(loaded: Loaded, name: str) -> Iterator[tuple[Place, Holder]]:
    """Yield a roster and then each model that it lists, with their paths."""
    roster = loaded.ruleset.rosters[name]
    yield ("rosters", name), roster
    if "models" in roster.model_fields_set:
        for n, model in enumerate(roster.models):
            yield ("rosters", name, "models", n), model


def _weapons(loaded: Loaded, roster: str) -> Iterator[tuple[Place, Weapon]]:
    for path, holder in _holders(loaded, roster):
        for n, weapon in enumerate(holder.weapons or ()):
            yield (*path, "weapons", n), weapon


def _turned(
    loaded: Loaded,
    tree: Node,
    name: str,
    stat: Stat,
    values: dict[Place, Expression],
    step: int,
    steps: int,
) -> list[Edit]:
    """Return the edits that improve a stat by so many steps, or none if it would leave its bounds.

    `values` has its present value at each path, and `step` is the change that improves it.
    """
    rules = loaded.ruleset
    least = {"hp": 1, "range": rules.engagement.melee_range + 1}.get(name, 0)
    is_signed = stat.least is None and not stat.unsigned and stat.default == 0
    may_be_negative = is_signed and least == 0
    edits = []
    for path, before in values.items():
        after = bind(call("+", before, step * steps), {})
        if mean_of(after) < least and not may_be_negative:
            return []
        try:
            read_value(format_expression(after), name, stat, rules.length_unit)
        except InputError:
            return []
        written = format_expression(after).replace(" ", "")
        if stat.is_target:
            written += "+"
        edits.append(edit_at(tree, [*path, name], yaml_scalar(written)))
    return edits


def removals_of(loaded: Loaded, tree: Node, roster: str) -> dict[str, list[Edit]]:
    """Return the edits that take each ability off a roster, by the ability's name."""
    profiles = loaded.squads[roster].profiles
    abilities = {a.id: a for profile in profiles for a in profile.every_ability if a.modelled}
    holders: list[tuple[Place, Holder | Weapon]] = [
        *_holders(loaded, roster),
        *_weapons(loaded, roster),
    ]
    removals = {}
    for id, ability in abilities.items():
        edits = []
        for path, holder in holders:
            kept = [entry for entry in holder.abilities if _id_of(loaded, entry) != id]
            if kept != holder.abilities:
                edits.append(edit_at(tree, [*path, "abilities"], kept))
        if edits:
            removals[str(ability.name)] = edits
    return removals


def _id_of(loaded: Loaded, entry: object) -> str:
    """Return the id of an ability as a roster lists it: written out in place, or by name."""
    if isinstance(entry, dict) and "name" in entry:
        return slug(entry["name"])
    return parse_ability(entry, loaded.ruleset.abilities)[0]
