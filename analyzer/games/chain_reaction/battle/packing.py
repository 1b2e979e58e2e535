"""From checked data to the fields of a battle record."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from analyzer.compiled import dtype_of
from analyzer.compiled.filling import fill
from analyzer.errors import InputError
from analyzer.games.chain_reaction.battle.packing_chances import chance_fields
from analyzer.games.chain_reaction.battle.packing_maps import indoor_map_fields, walled_table_fields
from analyzer.games.chain_reaction.battle.rules.rule_tables import rule_table_fields
from analyzer.games.chain_reaction.battle.setup import Catalogue
from analyzer.games.chain_reaction.battle.state import UNLIMITED, Figure
from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.maps.wave import Charge
from analyzer.games.chain_reaction.data.profiles import Profile
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset, Scenario
from analyzer.games.chain_reaction.data.vocabulary import (
    Ability,
    Kind,
    numbered,
    spelt,
)
from analyzer.games.chain_reaction.odds.blast import charge_of
from analyzer.skirmish.engine import Use
from analyzer.skirmish.records import NOBODY

Fields = dict[str, Any]

_BARRICADE_THICKNESS = 0.4
_NO_DISTANCE = -1  # the sides deploy in their zones
_MOST_CONFINED_SIZES = 62  # each is a bit of a word


def uses_of(loaded: Loaded) -> list[Use]:
    """What the ledger counts: for each roster, every `Ability` in order, and then its weapons."""
    uses = []
    for roster, squad in enumerate(loaded.squads.values()):
        weapons: list[str] = []
        for profile in squad.profiles:
            weapons += [*profile.weapons, *profile.melee_weapons(loaded.ruleset)]
        uses += [_ability_use(roster, ability) for ability in Ability]
        uses += [_weapon_use(roster, name) for name in dict.fromkeys(weapons)]
    return uses


def _ability_use(roster: int, ability: Ability) -> Use:
    return Use(roster, (f"ability:{spelt(ability)}",))


def _weapon_use(roster: int, weapon: str) -> Use:
    return Use(roster, (f"weapon:{weapon}",))


def catalogue_of(loaded: Loaded, uses: Sequence[Use]) -> Catalogue:
    """The figures of every roster, as records that are ready to copy into a battle."""
    squads = loaded.squads.values()
    places = {use: place for place, use in enumerate(uses)}
    profiles = []
    for roster, squad in enumerate(squads):
        profiles += [(roster, profile) for profile in squad.profiles]
    records = np.zeros(len(profiles), dtype_of(Figure))
    for n, (roster, profile) in enumerate(profiles):
        fill(records[n], _figure(loaded.ruleset, roster, profile, places) | {"profile": n})
    first_figures = np.cumsum([0, *(squad.models for squad in squads)])
    counts = [profile.count for _, profile in profiles]
    return Catalogue(first_figures, np.repeat(records, counts))


def _figure(
    rules: ChainReactionRuleset, roster: int, profile: Profile, places: Mapping[Use, int]
) -> Fields:
    """The fields of a profile's `Figure`. `places` has each use's place in the engine's list."""
    ranged = [name for name in profile.weapons if rules.weapons[name].kind != "melee"]
    melee = [profile.best_melee_weapon(rules, armour) for armour in rules.armour]
    # Each trait is a field of the same name, but for night vision, which `dazzled` covers.
    traits = dict.fromkeys(profile.traits - {"night_vision"}, True)
    return traits | {
        "rep": profile.rep,
        "armour": list(rules.armour).index(profile.armour),
        "dazzled": profile.dazzled(rules),
        "patient": NOBODY,
        "shaken_by": NOBODY,
        "melee_centre": NOBODY,
        "weapon_count": len(ranged),
        "weapons": [list(rules.weapons).index(name) for name in ranged],
        "uses_left": [rules.weapons[name].uses or UNLIMITED for name in ranged],
        "melee_impact": [profile.melee_impact(rules, armour) for armour in rules.armour],
        "first_ability_use": places[_ability_use(roster, Ability(0))],
        "weapon_use": [places[_weapon_use(roster, name)] for name in ranged],
        "melee_use": [places[_weapon_use(roster, name)] for name in melee],
    }


def _confined_charges(loaded: Loaded) -> list[Charge]:
    """The different blasts that the map can confine. Each has a bit, by its place here."""
    if loaded.plan is None:
        return []
    charges = (charge_of(loaded.ruleset, weapon) for weapon in loaded.ruleset.weapons.values())
    confined = list(dict.fromkeys(charge for charge in charges if charge.reaches))
    if len(confined) > _MOST_CONFINED_SIZES:
        raise InputError(f"past the limit of {_MOST_CONFINED_SIZES} sizes of confined blast")
    return confined


def _weapons(rules: ChainReactionRuleset, confined: Sequence[Charge]) -> list[Fields]:
    """The fields of each `Weapon`. `confined` lists the blasts that the map can confine."""
    weapons = []
    for weapon in rules.weapons.values():
        charge = charge_of(rules, weapon)
        reach = charge.radius
        confined_bit = 0
        if charge in confined:
            reach = max(charge.radius, *charge.reaches)
            confined_bit = 1 << confined.index(charge)
        weapons.append(
            {
                "kind": numbered(Kind, weapon.kind),
                "range": weapon.range or 0,
                "dice": weapon.dice,
                "radius": charge.radius,
                "reach": reach,
                "flash": weapon.flash,
                "backblast": weapon.backblast,
                "confined_bit": confined_bit,
                "impact": [rules.impact(weapon, armour) for armour in rules.armour],
            }
        )
    return weapons


def battle_of(loaded: Loaded) -> Fields:
    """The fields of `Battle` that stay the same from one battle to the next."""
    confined = _confined_charges(loaded)
    fields = {
        "rule_tables": rule_table_fields(loaded.ruleset),
        "weapons": _weapons(loaded.ruleset, confined),
        "setting": _setting(loaded.scenario),
        "chances": chance_fields(loaded.ruleset),
    }
    if loaded.plan is None:  # outdoors, each battle lays out its own table
        return fields | {"indoors": {"count": 0}}
    return fields | {
        "table": walled_table_fields(loaded.plan.opened),
        "indoors": indoor_map_fields(loaded.plan, confined),
    }


def _setting(scenario: Scenario) -> Fields:
    return {
        "width": scenario.width,
        "depth": scenario.depth,
        "zone": scenario.zone,
        "spacing": scenario.spacing,
        "distance": _NO_DISTANCE if scenario.distance is None else scenario.distance,
        "turns": scenario.turns,
        "draw_margin": scenario.draw_margin,
        "walls": _pieces(scenario.walls, scenario.wall_length, scenario.wall_thickness),
        "barricades": _pieces(scenario.barricades, scenario.barricade_length, _BARRICADE_THICKNESS),
    }


def _pieces(count: int, lengths: Sequence[float], thickness: float) -> Fields:
    shortest, longest = lengths
    return {"count": count, "shortest": shortest, "longest": longest, "thickness": thickness}
