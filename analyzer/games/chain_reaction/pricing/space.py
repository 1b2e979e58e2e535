"""Squads as a price formula sees them. A weapon has a name and no stats, like an ability."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.profiles import TRAITS, Profile
from analyzer.games.chain_reaction.pricing.description import trait_name
from analyzer.games.space import Kind, Space, Stat, Unit, ability
from analyzer.language import _, term


def space_of(loaded: Loaded) -> Space:
    rules = loaded.ruleset
    armours = rules.armours_in_order
    weapons = {
        id: ability(id, rules.weapon_name(id), "" if weapon.kind == "thrown" else weapon.kind)
        for id, weapon in rules.weapons.items()
    }
    names = {float(n): term("armour", id) for n, id in enumerate(armours)}
    stats = [Stat("rep", _("Rep")), Stat("armour", _("armour"), words=names)]
    traits = [ability(trait, trait_name(trait)) for trait in TRAITS]
    units = {
        id: tuple(_kind(profile, armours, weapons) for profile in squad.profiles)
        for id, squad in loaded.squads.items()
    }
    write = partial(_roster, armours, weapons)
    return Space([*stats, *weapons.values(), *traits], [], units, write)


def _kind(profile: Profile, armours: Sequence[str], weapons: Mapping[str, Stat]) -> Kind:
    has = [*(weapons[id].key for id in profile.weapons), *sorted(profile.traits)]
    values = {"rep": profile.rep, "armour": armours.index(profile.armour)}
    return Kind(profile.count, values | dict.fromkeys(has, 1))


def _roster(armours: Sequence[str], weapons: Mapping[str, Stat], unit: Unit) -> dict[str, Any]:
    models = [
        {
            "count": kind.count,
            "rep": int(kind.values["rep"]),
            "armour": armours[int(kind.values["armour"])],
            "weapons": [id for id, stat in weapons.items() if stat.key in kind.values],
            **{trait: True for trait in TRAITS if trait in kind.values},
        }
        for kind in unit
    ]
    return {"models": models}
