"""The ways to change one roster."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from analyzer.dice.expressions import Expression, bind, call
from analyzer.dice.spelling import spelt
from analyzer.errors import InputError
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.schema import Holder, Stat, Weapon, field_of
from analyzer.games.custom.data.values import is_none, mean_of, read_value
from analyzer.games.custom.pricing.description import stat_name
from analyzer.games.dials import Dial, Figure
from analyzer.ruleset.model.calls import called
from analyzer.ruleset.model.editor.edits import Edit, edit_at
from analyzer.ruleset.model.tree import Node, slug
from analyzer.ruleset.yaml.reading import yaml_scalar

_UNTURNED = ("base", "min_range")
_RANGE_STRIDE = 3

Place = tuple[str | int, ...]
Owner = tuple[
    Place, object
]  # the path of something that has a stat, and that stat as it is written


def dials_of(loaded: Loaded, tree: Node, roster: str) -> list[Dial]:
    rules, dials = loaded.ruleset, []
    written = rules.rosters[roster]
    models = list(_holders(loaded, roster))[1:] or [(("rosters", roster), written)]
    for of, stats in (("model", rules.stats.model), ("weapon", rules.stats.weapon)):
        for name, stat in stats.items():
            field = field_of(name)
            if not stat.column or name in _UNTURNED:
                continue
            if of == "model":
                shared = getattr(written, field)
                owners = [(path, _first(getattr(model, field), shared)) for path, model in models]
            else:
                owners = [(path, getattr(w, field)) for path, w in _weapons(loaded, roster)]
            title = stat_name(name, stat)
            title += f" ({of})" * (name in rules.stats.model and name in rules.stats.weapon)
            dial = partial(_dial, loaded, tree, title, of, name, stat)
            is_lone = of == "weapon" and loaded.squads[roster].models == 1
            dials.append(replace(dial(owners), parts=[dial([each]) for each in owners if is_lone]))
    return dials


def _dial(
    loaded: Loaded, tree: Node, title: str, of: str, name: str, stat: Stat, owners: list[Owner]
) -> Dial:
    rules = loaded.ruleset
    values = {
        path: read_value(_first(written, stat.default), name, stat, rules.length_unit)
        for path, written in owners
        if not is_none(written)  # what cannot move is not given legs
    }
    if name == "range":  # a sword is not made a gun
        values = {p: v for p, v in values.items() if mean_of(v) > rules.engagement.melee_range}
    step = -1 if stat.better == "lower" or (stat.better is None and stat.is_target) else 1
    figures = [Figure(f"{of}.{name}", mean_of(value), step) for value in values.values()]
    turned = partial(_turned, loaded, tree, name, stat, values, step)
    return Dial(title, turned, figures, _RANGE_STRIDE if name == "range" else 1)


def _first(*values: object) -> object:
    return next((value for value in values if value is not None), None)


def _holders(loaded: Loaded, name: str) -> Iterator[tuple[Place, Holder]]:
    roster = loaded.ruleset.rosters[name]
    yield ("rosters", name), roster
    if "models" in roster.model_fields_set:
        yield from (
            (("rosters", name, "models", n), model) for n, model in enumerate(roster.models)
        )


def _weapons(loaded: Loaded, roster: str) -> Iterator[tuple[Place, Weapon]]:
    for path, holder in _holders(loaded, roster):
        yield from (((*path, "weapons", n), w) for n, w in enumerate(holder.weapons or ()))


def _turned(
    loaded: Loaded,
    tree: Node,
    name: str,
    stat: Stat,
    values: dict[Place, Expression],
    step: int,
    steps: int,
) -> list[Edit]:
    rules, changes = loaded.ruleset, []
    for path, before in values.items():
        after = bind(call("+", before, step * steps), {})
        least = {"hp": 1, "range": rules.engagement.melee_range + 1}.get(name, 0)
        is_signed = stat.least is None and not stat.unsigned and stat.default == 0
        if mean_of(after) < least and (least or not is_signed):
            return []
        try:
            read_value(spelt(after), name, stat, rules.length_unit)
        except InputError:
            return []
        written = spelt(after).replace(" ", "") + ("+" if stat.is_target else "")
        changes.append(edit_at(tree, [*path, name], yaml_scalar(written)))
    return changes


def removals_of(loaded: Loaded, tree: Node, roster: str) -> dict[str, list[Edit]]:
    profiles = loaded.squads[roster].profiles
    abilities = {a.id: a for profile in profiles for a in profile.every_ability if a.modelled}
    holders: list[tuple[Place, Holder | Weapon]] = [
        *_holders(loaded, roster),
        *_weapons(loaded, roster),
    ]
    removals = {}
    for id, ability in abilities.items():
        changes = []
        for path, holder in holders:
            kept = [entry for entry in holder.abilities if _id_of(loaded, entry) != id]
            if kept != holder.abilities:
                changes.append(edit_at(tree, [*path, "abilities"], kept))
        if changes:
            removals[str(ability.name)] = changes
    return removals


def _id_of(loaded: Loaded, entry: object) -> str:
    if isinstance(entry, dict) and "name" in entry:
        return slug(entry["name"])
    return called(entry, loaded.ruleset.abilities)[0]
