"""A ruleset as the arrays that the kernel reads. Editing data changes these, and no code."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from analyzer.compiled import Record, dtype_of
from analyzer.compiled.filling import fill
from analyzer.dice.odds import Totals
from analyzer.errors import InputError
from analyzer.games.urban.battle import state
from analyzer.games.urban.battle.armies import Catalogue
from analyzer.games.urban.battle.state import UNLIMITED, WAYS_TO_ATTACK, Fuse
from analyzer.games.urban.data.damage import Damage
from analyzer.games.urban.data.loading import Loaded
from analyzer.games.urban.data.profiles import BoundEffect, Profile
from analyzer.games.urban.data.schema import FirePool, Scenario, Weapon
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
from analyzer.table.geometry import CONTACT_GAP, FAR
from analyzer.table.paths import PASS_BASES, PASS_WALLS, PERCH

Fields = dict[str, Any]

_MOST_TAGS = 62  # each is a bit of one integer
_MOST_ABILITIES = 4096
_BARRICADE_THICKNESS = 1.0
_FIELDS_AS_WRITTEN = (  # those of a weapon that are packed unchanged
    "range",
    "min_range",
    "melee",
    "shoots",
    "indirect",
    "heavy",
    "armour_piercing",
    "leap",
    "extra",
    "pierce",
)


def pack(loaded: Loaded, abilities: Sequence[str]) -> tuple[Catalogue, list[Use]]:
    """The catalogue, and the actions, weapons and abilities whose uses the kernel counts."""
    squads = list(loaded.squads.values())
    fighters = []
    rosters = []  # the number of each fighter's roster
    for roster, squad in enumerate(squads):
        for profile in squad.profiles:
            fighters.append(Fighter(squad, profile))
            rosters.append(roster)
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
        "lane": scenario.large_base + 10 * CONTACT_GAP,
        "walls": _pieces(scenario.walls, scenario.wall_length, scenario.wall_thickness),
        "barricades": _pieces(scenario.barricades, scenario.barricade_length, _BARRICADE_THICKNESS),
        "raw_crit": reading("crit") == "raw-sum",
        "free_when_engaged": reading("engaged") == "free",
        "roll_each": reading("area-roll") == "each",
    }


def _pieces(count: int, lengths: list[float], thickness: float) -> tuple[int, float, float, float]:
    """The fields of a `Pieces`, in order."""
    return count, min(lengths), max(lengths), thickness


def _records(layout: type[Record], rows: Sequence[Fields]) -> Array:
    """An array of records, with one filled in from each row."""
    records = np.zeros(len(rows), dtype_of(layout))
    for record, fields in zip(records, rows, strict=True):
        fill(record, fields)
    return records


def _numbered(index: int | None, first: int) -> int:
    """The place in the catalogue of a model's weapon or effect, or NOBODY for None."""
    if index is None:
        return NOBODY
    return first + index


def _uses(limit: int | None) -> int:
    if limit is None:
        return UNLIMITED
    return limit


def _length(limit: float | None) -> float:
    if limit is None:
        return FAR
    return limit


def _tristate(wanted: bool | None) -> int:
    """A condition as the kernel reads it: 1 for true, 0 for false, and -1 for either."""
    if wanted is None:
        return -1
    return int(wanted)


def _bits_of(words: Iterable[int]) -> int:
    """A number with the bit of each word set."""
    return sum(1 << word for word in set(words))


def _first_index(matches: Iterable[bool]) -> int | None:
    for index, is_match in enumerate(matches):
        if is_match:
            return index
    return None


def _dice_fields(damage: Damage | None, prefix: str = "") -> Fields:
    """The `dice`, `faces` and `plus` of a roll, which are all 0 if there is none."""
    if damage is None:
        damage = Damage(0, 0)
    return {
        f"{prefix}dice": damage.count,
        f"{prefix}faces": damage.faces,
        f"{prefix}plus": damage.plus,
    }


def _fire_fields(fire: FirePool | None) -> Fields:
    """The fields of a `Weapon` that describe the fire that it leaves."""
    if fire is None:
        return _dice_fields(None, "fire_") | {"fire_radius": 0, "fire_turns": 0}
    return _dice_fields(fire.damage, "fire_") | {
        "fire_radius": fire.radius,
        "fire_turns": fire.turns,
    }


def _shape_fields(weapon: Weapon) -> Fields:
    """The fields of a `Weapon` that say whom else it catches."""
    if weapon.chain:
        return {"shape": Shape.CHAIN, "size": weapon.chain.within, "jumps": weapon.chain.jumps}
    if weapon.shapes:
        (shape,) = weapon.shapes
        return {"shape": shape, "size": getattr(weapon, spelt(shape)), "jumps": 0}
    return {"shape": Shape.SINGLE, "size": 0, "jumps": 0}


class _Packer:
    """Turns profiles into rows of fields, and numbers their tags, weapons and effects."""

    def __init__(
        self, fighters: list[Fighter], abilities: Sequence[str], scenario: Scenario
    ) -> None:
        tested_tags: set[str] = set()
        for fighter in fighters:
            for bound in fighter.profile.bound_effects:
                tested_tags |= bound.effect.condition.tags | bound.effect.recipient_tags
        if len(tested_tags) > _MOST_TAGS:
            raise InputError(f"past the limit of {_MOST_TAGS} different tags in conditions")
        if len(abilities) > _MOST_ABILITIES:
            raise InputError(f"past the limit of {_MOST_ABILITIES:,} different abilities in use")
        self._scenario = scenario
        self._tags = {tag: 1 << n for n, tag in enumerate(sorted(tested_tags))}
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
        personal = [bound.effect for bound in profile.bound_effects if not bound.effect.is_aura]
        survival = _first_index(effect.do == Do.SURVIVE for effect in personal)
        action_uses = [self._use(roster, f"action:{spelt(action)}") for action in Action]
        large = "large" in profile.tags
        small = "small" in profile.tags
        key = (profile.defence, profile.magic_defence, self._signature(fighter, When.ATTACKED))
        column, _example = self._columns.setdefault(key, (len(self._columns), fighter))
        return {
            "profile": number,
            "first_action_use": action_uses[0],
            "column": column,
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
            "verbs": _bits_of(effect.do for effect in personal),
            "triggers": _bits_of(effect.when for effect in personal),
            "survival_effect": _numbered(survival, first_effect),
            "first_weapon": first_weapon,
            "last_weapon": len(self.weapons),
            "first_effect": first_effect,
            "first_aura": first_effect + len(personal),
            "last_effect": len(self.effects),
        }

    def _use(self, roster: int, key: str) -> int:
        """The place of an action, weapon or ability in `uses`, where it is added if it is new."""
        return self.uses.setdefault(Use(roster, (key,)), len(self.uses))

    def _tag_bits(self, tags: frozenset[str]) -> int:
        return sum(self._tags.get(tag, 0) for tag in tags)

    def _passes(self, profile: Profile) -> int:
        """What a model can move through, as the bits that `walk` takes."""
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
        hp = profile.hp if effects else 0  # only the condition of an effect can ask about HP
        return effects, profile.living, self._tag_bits(profile.tags), hp

    def _weapon(self, roster: int, fighter: Fighter, index: int, first_effect: int) -> Fields:
        """The fields of a `Weapon`, for the fighter's weapon at this index."""
        arm = fighter.profile.arms[index]
        weapon = arm.weapon
        facts = facts_of(fighter, index, close=False, moved=False)
        grace = None
        follow_ups = []  # the effects that its attacks set off
        for n, bound in enumerate(fighter.profile.bound_effects):
            effect = bound.effect
            if bound.only_arm not in (None, index):
                continue
            if grace is None and effect.do == Do.GRACE and not effect.condition.facts & ~facts:
                grace = n
            if effect.when in (When.HIT, When.AFTER_ATTACK):
                follow_ups.append(effect)
        ability_use = NOBODY
        if arm.ability is not None and not arm.reserved:  # a reserved one is counted by its effect
            ability_use = self._use(roster, f"ability:{arm.ability}")
        fields = {name: getattr(weapon, name) for name in _FIELDS_AS_WRITTEN}
        fields |= _dice_fields(weapon.damage) | _shape_fields(weapon) | _fire_fields(weapon.pool)
        return fields | {
            "row": self._row(fighter, index),
            "spends_hp": weapon.damage is None,
            "wounds": any(e.do == Do.WOUND and e.whom == Whom.OTHER for e in follow_ups),
            "magic": weapon.type == "magic",
            "knockback": weapon.knockback,
            "reserved": arm.reserved,
            "has_effects": bool(follow_ups or weapon.pool or weapon.knockback),
            "grace": _numbered(grace, first_effect),
            "arc_cos": math.cos(math.radians(weapon.arc / 2)),
            "beside": _length(weapon.beside),
            "most_uses": _uses(weapon.uses),
            "use": self._use(roster, f"weapon:{slug(weapon.name.fixed)}"),
            "ability_use": ability_use,
        }

    def _row(self, fighter: Fighter, index: int) -> int:
        """A weapon's row in the table of mean damage, which it shares with those like it."""
        arm = fighter.profile.arms[index]
        weapon = arm.weapon
        stats = (weapon.damage, weapon.type, weapon.shoots, weapon.pierce, weapon.armour_piercing)
        index_matters = any(bound.only_arm is not None for bound in fighter.profile.bound_effects)
        key = (
            stats,
            arm.is_charge,
            index if index_matters else 0,
            self._signature(fighter, When.ATTACKING),
        )
        row, _example, _index = self._rows.setdefault(key, (len(self._rows), fighter, index))
        return row

    def _effect(self, roster: int, bound: BoundEffect, first_weapon: int) -> Fields:
        """The fields of a `PackedEffect`."""
        effect = bound.effect
        condition = effect.condition
        dice = effect.dice or Damage(0, 0)
        if effect.turns:
            turns = effect.turns
        elif effect.do in (Do.HEAL, Do.WOUND):
            turns = 0  # it is done at once
        else:
            turns = 1
        as_written = ("when", "do", "whom", "sight", "after_move", "share")
        return {name: getattr(effect, name) for name in as_written} | {
            "amount": effect.amount + dice.plus,
            "turns": turns,
            "fuse": Fuse[effect.fuse.upper()],
            "whom_tags": self._tag_bits(effect.recipient_tags),
            "facts": condition.facts,
            "most_hp": condition.most_hp,
            "from_turn": condition.from_turn or 0,
            "other_tags": self._tag_bits(condition.tags),
            "other_living": _tristate(condition.other_living),
            "engaged": _tristate(condition.engaged),
            "only_weapon": _numbered(bound.only_arm, first_weapon),
            "wields": _numbered(bound.wields, first_weapon),
            "aura": effect.is_aura,
            "magic": effect.type == "magic",
            "keeps_per_die": effect.keep == "per-die",
            "costs_per_die": effect.cost == "die",
            "rolls_maximum": effect.roll == "max",
            "hits_nearest": effect.hits == "nearest",
            "until_own_turn": effect.until == "own-turn",
            "within": _length(effect.within),
            "dice": dice.count,
            "faces": dice.faces,
            "most_uses": _uses(effect.uses),
            "ability": self._abilities[bound.ability],
            "use": self._use(roster, f"ability:{bound.ability}"),
            "key": self._aura_keys.setdefault(aura_key(bound), len(self._aura_keys)),
        }

    def mean_damage(self, raw_crit: bool) -> Array:
        """The table of `MeanDamage`, by row, column and way to attack.

        The ways are: apart and standing, apart on the move, close and standing, close on the move.
        """
        shape = (len(self._rows), len(self._columns), WAYS_TO_ATTACK)
        table = np.zeros(shape, dtype_of(state.MeanDamage))
        for row, attacker, arm in self._rows.values():
            for column, target in self._columns.values():
                for way in range(WAYS_TO_ATTACK):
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
    if lands == 0:
        return lands, 1.0, through
    return lands, float(chances @ damage) / lands, through
