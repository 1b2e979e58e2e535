"""A ruleset as the arrays that the kernel reads. Editing data changes these, and no code."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from analyzer.compiled import Record, dtype_of
from analyzer.compiled.filling import fill
from analyzer.dice.odds import Totals
from analyzer.errors import InputError
from analyzer.games.urban.battle import state
from analyzer.games.urban.battle.armies import Catalogue
from analyzer.games.urban.battle.state import UNLIMITED, Fuse
from analyzer.games.urban.data.loading import Loaded
from analyzer.games.urban.data.profiles import BoundEffect, Profile
from analyzer.games.urban.data.schema import Scenario
from analyzer.games.urban.data.vocabulary import Action, Do, Shape, When, Whom, spelt
from analyzer.games.urban.odds.blows import (
    Fighter,
    aura_key,
    damage_by_total,
    facts_of,
    guard_of,
    swing_of,
)
from analyzer.ruleset.model.tree import slug
from analyzer.skirmish.engine import Use
from analyzer.skirmish.records import NOBODY, Array
from analyzer.table.geometry import FAR, SNUG
from analyzer.table.paths import PASS_BASES, PASS_WALLS, PERCH

Fields = dict[str, Any]

_MOST_TAGS = 62
_MOST_ABILITIES = 4096
_SECOND_FORMS = {"per-die", "die", "max", "nearest", "own-turn"}
_BARRICADE_THICKNESS = 1.0


def pack(loaded: Loaded, abilities: Sequence[str]) -> tuple[Catalogue, list[Use]]:
    """The catalogue, and the actions, weapons and abilities whose uses the kernel counts."""
    squads = list(loaded.squads.values())
    fighters = [Fighter(squad, profile) for squad in squads for profile in squad.profiles]
    rosters = [roster for roster, squad in enumerate(squads) for _profile in squad.profiles]
    packer = _Packer(fighters, abilities, loaded.scenario)
    profiles = [packer.profile(n, rosters[n], fighter) for n, fighter in enumerate(fighters)]
    catalogue = Catalogue(
        first_profile=np.cumsum([0, *(len(squad.profiles) for squad in squads)]),
        profiles=_records(state.Model, profiles),
        weapons=_records(state.Weapon, packer.weapons),
        effects=_records(state.PackedEffect, packer.effects),
        mean_damage=packer.mean_damage(loaded.ruleset.reading("crit") == "raw-sum"),
    )
    return catalogue, list(packer.uses)


def setting_of(loaded: Loaded) -> Fields:
    """The fields of the battle's `Setting`."""
    scenario = loaded.scenario
    reading = loaded.ruleset.reading
    same = ("width", "depth", "zone", "spacing", "sight", "turns", "draw_margin")
    return {key: getattr(scenario, key) for key in same} | {
        "distance": -1.0 if scenario.distance is None else scenario.distance,
        "lane": scenario.large_base + 10 * SNUG,
        "walls": _pieces(scenario.walls, scenario.wall_length, scenario.wall_thickness),
        "barricades": _pieces(scenario.barricades, scenario.barricade_length, _BARRICADE_THICKNESS),
        "raw_crit": reading("crit") == "raw-sum",
        "free_when_engaged": reading("engaged") == "free",
        "roll_each": reading("area-roll") == "each",
    }


def _pieces(count: int, lengths: list[float], thickness: float) -> tuple[int, float, float, float]:
    return count, min(lengths), max(lengths), thickness


def _records(layout: type[Record], rows: Sequence[Fields]) -> Array:
    records = np.zeros(len(rows), dtype_of(layout))
    for record, fields in zip(records, rows, strict=True):
        fill(record, fields)
    return records


def _numbered(index: int | None, first: int) -> int:
    return NOBODY if index is None else first + index


def _tristate(wanted: bool | None) -> int:
    return -1 if wanted is None else int(wanted)


class _Packer:
    def __init__(
        self, fighters: list[Fighter], abilities: Sequence[str], scenario: Scenario
    ) -> None:
        asked = {
            tag
            for f in fighters
            for bound in f.profile.bound_effects
            for tag in bound.effect.condition.tags | bound.effect.recipient_tags
        }
        if len(asked) > _MOST_TAGS:
            raise InputError(f"past the limit of {_MOST_TAGS} different tags in conditions")
        if len(abilities) > _MOST_ABILITIES:
            raise InputError(f"past the limit of {_MOST_ABILITIES:,} different abilities in use")
        self._scenario = scenario
        self._tags = {tag: 1 << n for n, tag in enumerate(sorted(asked))}
        self._abilities = {name: n for n, name in enumerate(abilities)}
        self._aura_keys: dict[str, int] = {}
        # Weapons that deal alike share a row of the table, and models that suffer alike a column.
        self._rows: dict[object, tuple[int, Fighter, int]] = {}
        self._columns: dict[object, tuple[int, Fighter]] = {}
        self.weapons: list[Fields] = []
        self.effects: list[Fields] = []
        self.uses: dict[Use, int] = {}  # the place of each

    def profile(self, number: int, roster: int, fighter: Fighter) -> Fields:
        """The fields of a `Model`. Its weapons and effects are added to the lists."""
        profile = fighter.profile
        scenario = self._scenario
        first_weapon = len(self.weapons)
        first_effect = len(self.effects)
        self.weapons += [
            self._weapon(roster, fighter, n, first_effect) for n in range(len(profile.arms))
        ]
        self.effects += [
            self._effect(roster, bound, first_weapon) for bound in profile.bound_effects
        ]
        own = [bound.effect for bound in profile.bound_effects if not bound.effect.is_aura]
        survival = next((n for n, effect in enumerate(own) if effect.do == Do.SURVIVE), None)
        action_uses = [self._use(roster, f"action:{spelt(action)}") for action in Action]
        large = "large" in profile.tags
        small = "small" in profile.tags
        key = (profile.defence, profile.magic_defence, self._signature(fighter, When.ATTACKED))
        return {
            "profile": number,
            "first_action_use": action_uses[0],
            "column": self._columns.setdefault(key, (len(self._columns), fighter))[0],
            "count": profile.count,
            "most_hp": profile.hp,
            "defence": profile.defence,
            "magic_defence": profile.magic_defence,
            "speed": profile.speed,
            "living": profile.living,
            "large": large,
            "small": small and not large,
            "radius": scenario.base_of(profile.tags) / 2,
            "tags": self._tag_bits(profile.tags),
            "passes": self._passes(profile),
            "verbs": sum({1 << effect.do for effect in own}),
            "triggers": sum({1 << effect.when for effect in own}),
            "survival_effect": _numbered(survival, first_effect),
            "first_weapon": first_weapon,
            "last_weapon": len(self.weapons),
            "first_effect": first_effect,
            "first_aura": first_effect + len(own),
            "last_effect": len(self.effects),
        }

    def _use(self, roster: int, key: str) -> int:
        return self.uses.setdefault(Use(roster, (key,)), len(self.uses))

    def _tag_bits(self, tags: frozenset[str]) -> int:
        return sum(self._tags.get(tag, 0) for tag in tags)

    def _passes(self, profile: Profile) -> int:
        effects = (bound.effect for bound in profile.bound_effects)
        perches = any(
            e.do == Do.PERCH and e.amount < self._scenario.wall_thickness for e in effects
        )
        passes = 0
        if profile.can(Do.PASS_WALLS):
            passes |= PASS_WALLS
        if profile.can(Do.PASS_MODELS):
            passes |= PASS_BASES
        if perches:
            passes |= PASS_WALLS | PERCH
        return passes

    def _signature(self, fighter: Fighter, when: When) -> object:
        """All of a model that can change an attack's damage, as attacker or as target."""
        bound_effects = [
            bound for bound in fighter.bound_effects if bound.effect.when in (when, When.ALWAYS)
        ]
        effects = tuple((repr(bound.effect), bound.only_arm) for bound in bound_effects)
        profile = fighter.profile
        return effects, profile.living, self._tag_bits(profile.tags), profile.hp if effects else 0

    def _weapon(self, roster: int, fighter: Fighter, index: int, first_effect: int) -> Fields:
        profile = fighter.profile
        arm = fighter.profile.arms[index]
        weapon = arm.weapon
        pool = arm.weapon.pool
        (shape,) = weapon.shapes or [Shape.SINGLE]
        facts = facts_of(fighter, index, False, False)
        bearing = [
            (n, bound.effect)
            for n, bound in enumerate(profile.bound_effects)
            if bound.only_arm in (None, index)
        ]
        graces = [n for n, e in bearing if e.do == Do.GRACE and not e.condition.facts & ~facts]
        follows = [e for _, e in bearing if e.when in (When.HIT, When.AFTER_ATTACK)]
        alike = (weapon.damage, weapon.type, weapon.shoots, weapon.pierce, weapon.armour_piercing)
        has_own_effects = any(bound.only_arm is not None for bound in profile.bound_effects)
        key = (
            alike,
            arm.is_charge,
            index if has_own_effects else 0,
            self._signature(fighter, When.ATTACKING),
        )
        ability_use = NOBODY
        if arm.ability is not None and not arm.reserved:  # a reserved one is counted by its effect
            ability_use = self._use(roster, f"ability:{arm.ability}")
        same = "range min_range melee shoots indirect heavy armour_piercing leap extra pierce"
        return {name: getattr(weapon, name) for name in same.split()} | {
            "row": self._rows.setdefault(key, (len(self._rows), fighter, index))[0],
            "dice": weapon.damage.count if weapon.damage else 0,
            "faces": weapon.damage.faces if weapon.damage else 0,
            "plus": weapon.damage.plus if weapon.damage else 0,
            "spends_hp": weapon.damage is None,
            "wounds": any(e.do == Do.WOUND and e.whom == Whom.OTHER for e in follows),
            "magic": weapon.type == "magic",
            "knockback": weapon.knockback,
            "reserved": arm.reserved,
            "has_effects": bool(follows or pool or weapon.knockback),
            "shape": shape,
            "size": weapon.chain.within if weapon.chain else getattr(weapon, spelt(shape), 0),
            "jumps": weapon.chain.jumps if weapon.chain else 0,
            "grace": _numbered(graces[0] if graces else None, first_effect),
            "arc_cos": math.cos(math.radians(weapon.arc / 2)),
            "beside": FAR if weapon.beside is None else weapon.beside,
            "most_uses": UNLIMITED if weapon.uses is None else weapon.uses,
            "pool_dice": pool.damage.count if pool else 0,
            "pool_faces": pool.damage.faces if pool else 0,
            "pool_plus": pool.damage.plus if pool else 0,
            "pool_radius": pool.radius if pool else 0,
            "pool_turns": pool.turns if pool else 0,
            "use": self._use(roster, f"weapon:{slug(weapon.name.fixed)}"),
            "ability_use": ability_use,
        }

    def _effect(self, roster: int, bound: BoundEffect, first_weapon: int) -> Fields:
        effect = bound.effect
        wanted = bound.effect.condition
        forms = {effect.keep, effect.cost, effect.roll, effect.hits, effect.until}
        same = ("when", "do", "whom", "sight", "after_move", "share")
        is_instant = effect.do in (Do.HEAL, Do.WOUND)  # unless it is given turns
        return {name: getattr(effect, name) for name in same} | {
            "amount": effect.amount + (effect.dice.plus if effect.dice else 0),
            "turns": effect.turns or (0 if is_instant else 1),
            "fuse": Fuse[effect.fuse.upper()],
            "whom_tags": self._tag_bits(effect.recipient_tags),
            "facts": wanted.facts,
            "most_hp": wanted.most_hp,
            "from_turn": wanted.from_turn or 0,
            "other_tags": self._tag_bits(wanted.tags),
            "other_living": _tristate(wanted.other_living),
            "engaged": _tristate(wanted.engaged),
            "only_weapon": _numbered(bound.only_arm, first_weapon),
            "wields": _numbered(bound.wields, first_weapon),
            "aura": effect.is_aura,
            "magic": effect.type == "magic",
            "second_form": bool(forms & _SECOND_FORMS),
            "within": FAR if effect.within is None else effect.within,
            "dice": effect.dice.count if effect.dice else 0,
            "faces": effect.dice.faces if effect.dice else 0,
            "most_uses": UNLIMITED if effect.uses is None else effect.uses,
            "ability": self._abilities[bound.ability],
            "use": self._use(roster, f"ability:{bound.ability}"),
            "key": self._aura_keys.setdefault(aura_key(bound), len(self._aura_keys)),
        }

    def mean_damage(self, raw_crit: bool) -> Array:
        """By row, column and way to attack: apart or close, and standing or on the move."""
        table = np.zeros((len(self._rows), len(self._columns), 4), dtype_of(state.MeanDamage))
        for row, attacker, arm in self._rows.values():
            for column, target in self._columns.values():
                for way in range(4):
                    facts = facts_of(attacker, arm, close=way >= 2, moved=way % 2 == 1)
                    table[row, column, way] = _mean_damage(attacker, arm, target, facts, raw_crit)
        return table


def _mean_damage(
    attacker: Fighter, arm: int, target: Fighter, facts: int, raw_crit: bool
) -> tuple[float, float, float]:
    """The fields of a `MeanDamage`, in order."""
    swing = swing_of(attacker, arm, target.profile, facts, raw_crit)
    guard = guard_of(target, attacker.profile, facts, swing.dice > 0)
    through = swing.scale * sum(guard.scales) / 2
    if swing.spends_hp:
        return float(through > 0), 1.0, through
    chances = Totals(swing.roll).exact()
    damage = damage_by_total(swing, guard)
    lands = float(chances @ (damage > 0))
    return lands, float(chances @ damage) / lands if lands else 1.0, through
