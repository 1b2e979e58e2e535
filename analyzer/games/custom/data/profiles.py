"""Rosters resolved: each kind of model with all its stats, abilities and weapons."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from analyzer import limits
from analyzer.dice.expressions import Expression, bind, call
from analyzer.dice.spelling import spelt
from analyzer.errors import InputError, shown, unknown
from analyzer.games.custom.data import schema
from analyzer.games.custom.data.abilities import Ability, Reader
from analyzer.games.custom.data.names import Names, as_name
from analyzer.games.custom.data.schema import CustomRuleset, Roster, Stat, field_of, schemas_for
from analyzer.games.custom.data.values import is_none, mean_of, read_value, total_of
from analyzer.games.custom.data.vocabulary import BUILT_IN, FIXED, IMMOBILE, Role, Whom
from analyzer.ruleset.model.calls import called
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import Path, slug
from analyzer.ruleset.model.validation import Faults, Strict, faults_of

Values = dict[str, Expression]


@dataclass(frozen=True, eq=False)
class Weapon:
    name: Text
    stats: Values  # with a 1 for each of its abilities
    abilities: tuple[Ability, ...]
    uses: int | None
    extra: bool
    is_melee: bool
    given_by: str = ""  # the id of an ability

    @property
    def range(self) -> float:
        return _number(self.stats["range"])

    @property
    def min_range(self) -> float:
        return _number(self.stats.get("min_range", 0))

    @property
    def first(self) -> bool:
        return any(ability.first for ability in self.abilities)


@dataclass(frozen=True, eq=False)
class Profile:
    name: Text
    count: int
    stats: Values  # with a 1 for each of its tags and abilities
    tags: tuple[str, ...]
    abilities: tuple[Ability, ...]
    weapons: tuple[Weapon, ...]

    @property
    def every_ability(self) -> list[Ability]:
        """With those of its weapons."""
        return [*self.abilities, *(a for weapon in self.weapons for a in weapon.abilities)]

    @property
    def hp(self) -> int:
        return int(_number(self.stats["hp"]))


@dataclass(frozen=True, eq=False)
class Squad:
    id: str
    name: Text
    faction: str
    points: float | None
    limit: int | None
    profiles: tuple[Profile, ...]  # in the order that they are hit: the most numerous first
    upgrades: tuple[str, ...]
    doubled: tuple[Text, ...]  # abilities that are listed twice alike, and count once

    @property
    def models(self) -> int:
        return sum(profile.count for profile in self.profiles)


def _number(value: Expression) -> float:
    assert isinstance(value, int | float)
    return value


class Builder:
    """Its methods raise `Faults` with paths from the root of the ruleset."""

    def __init__(self, rules: CustomRuleset, names: Names) -> None:
        self._rules, self._names = rules, names
        self.abilities: dict[str, Ability] = {}  # each that has been read, by how it was written
        self.fractions: dict[tuple[str, str], dict[float, Path]] = defaultdict(dict)
        self._doubled: list[Text] = []  # in the roster that is being read
        self._stats = {"model": rules.stats.model, "weapon": rules.stats.weapon}
        self._defaults = {
            of: {
                name: self._value(stat.default, of, name, ["stats", of, name])
                for name, stat in stats.items()
            }
            for of, stats in self._stats.items()
        }
        built_in: Values = {**BUILT_IN, "actions": rules.turn.actions}
        self._defaults["model"] = built_in | self._defaults["model"]

    def defined(self, section: str, id: str) -> Ability:
        """One of `abilities` or `rules`, with its own parameters."""
        return self._read(id, getattr(self._rules, section)[id], {}, [section, id])

    def _read(self, id: str, template: schema.Ability, given: Any, path: Path) -> Ability:
        key = json.dumps([id, template.params | given, path[0] == "rosters" and path], default=str)
        if key not in self.abilities:
            reader = Reader(self._rules, self._names, id, path)
            self.abilities[key] = reader.ability(template, given)
        return self.abilities[key]

    def _ability(self, written: object, path: Path) -> Ability:
        if isinstance(written, dict) and written.keys() & schema.Ability.model_fields:
            template = _checked(schema.Ability, written, path)
            if template.name is None:
                raise Faults.of("is missing", *path, "name")
            return self._read(slug(template.name.fixed), template, {}, path)
        try:
            id, given = called(written, self._rules.abilities)
        except Faults as error:
            raise Faults(error.under(*path)) from None
        try:
            return self._read(id, self._rules.abilities[id], given, ["abilities", id])
        except Faults as error:  # it is sound with its own parameters, so these are at fault
            raise Faults.of(f"in '{id}': {error.faults[0][1]}", *path) from None

    def _abilities(self, written: Sequence[object], path: Path) -> list[Ability]:
        return [self._ability(entry, [*path, "abilities", n]) for n, entry in enumerate(written)]

    def _stacked(self, abilities: Sequence[Ability], path: Path) -> list[Ability]:
        """Those of one model or weapon, with the copies of each taken together as it says."""
        by_id = defaultdict(list)
        for ability in abilities:
            by_id[ability.id].append(ability)
        return [each for copies in by_id.values() for each in self._together(copies, path)]

    def _together(self, copies: list[Ability], path: Path) -> list[Ability]:
        first = copies[0]
        if first.stacks == "each" or len(copies) == 1:
            return copies
        if first.stacks is None or first.id not in self._rules.abilities:
            self._doubled += [copy.name for n, copy in enumerate(copies) if copy in copies[:n]]
            return list(dict.fromkeys(copies))
        if first.stacks == "add":
            terms = {name: [copy.params[name] for copy in copies] for name in first.params}
            totals = {name: spelt(total_of(each)) for name, each in terms.items()}
            return [self._ability({first.id: totals}, path)]
        pick = max if first.stacks == "highest" else min
        return [pick(copies, key=lambda copy: list(map(mean_of, copy.params.values())))]

    def _value(self, written: object, of: str, name: str, path: Path) -> Expression:
        try:
            stat = self._stats[of].get(name, Stat())
            if is_none(written) and self._is_ability(stat.none):
                written = stat.default
            value = read_value(written, name, stat, self._rules.length_unit)
        except InputError as error:
            raise Faults.of(str(error), *path) from None
        if name in FIXED[of]:
            least = {"hp": 1, "base": 0.01}.get(name, 0)
            is_number = isinstance(value, int if name == "hp" else int | float)
            if not (is_number and least <= _number(value) <= 1_000_000):
                kind = "a whole number" if name == "hp" else "a number"
                raise Faults.of(
                    f"must be {kind} from {least} to 1,000,000, not {shown(written)}", *path
                )
        if isinstance(value, float):
            self.fractions[of, name].setdefault(value, path)
        return value

    def _is_ability(self, word: object) -> bool:
        return isinstance(word, str) and word in self._rules.abilities

    def _stats_of_none(self, of: str, *holders: Strict) -> dict[str, Stat]:
        """Those for which the first holder that gives a value has a dash."""
        found = {}
        for name, stat in self._stats[of].items():
            values = (getattr(holder, field_of(name), None) for holder in holders)
            if is_none(next((value for value in values if value is not None), stat.default)):
                found[name] = stat
        return found

    def _abilities_for(self, lacking: dict[str, Stat], path: Path) -> list[Ability]:
        """Those that stand for none of a stat, as hitting without a roll does for no skill."""
        named = {name: stat.none for name, stat in lacking.items() if self._is_ability(stat.none)}
        return [self._ability(id, [*path, name]) for name, id in named.items()]

    def _own_values(self, holder: Strict, of: str, path: Path) -> Values:
        written = {name: getattr(holder, field_of(name), None) for name in self._stats[of]}
        return {
            name: self._value(value, of, name, [*path, name])
            for name, value in written.items()
            if value is not None
        }

    def weapon(self, written: schema.Weapon, path: Path) -> Weapon:
        abilities = self._stacked(self._abilities(written.abilities, path), path)
        for_none = self._abilities_for(self._stats_of_none("weapon", written), path)
        abilities += [ability for ability in for_none if ability not in abilities]
        for n, ability in enumerate(abilities):
            own = (c.scope == "attack" and c.role == Role.ATTACKER for c in ability.changes)
            is_aura = any(change.whom != Whom.SELF for change in ability.changes)
            if ability.results or ability.weapon or is_aura or not all(own):
                cause = f"'{ability.id}' is an ability of a model, and not of a weapon"
                raise Faults.of(cause, *path, "abilities", n)
        stats = (
            _flags(abilities) | self._defaults["weapon"] | self._own_values(written, "weapon", path)
        )
        return self._armed(
            Weapon(written.name, stats, tuple(abilities), written.uses, written.extra, False), path
        )

    def _armed(self, weapon: Weapon, path: Path) -> Weapon:
        if weapon.min_range > weapon.range:
            raise Faults.of("min_range is more than range", *path)
        return replace(weapon, is_melee=weapon.range <= self._rules.engagement.melee_range)

    def weapon_in(self, written: object, path: Path) -> Weapon:
        """One that an ability or an upgrade gives."""
        return self.weapon(_checked(schemas_for(self._rules.stats)[1], written, path), path)

    def granted(self, *abilities: Ability) -> list[Weapon]:
        return [
            replace(self.weapon_in(ability.weapon, [*ability.path, "weapon"]), given_by=ability.id)
            for ability in abilities
            if ability.weapon
        ]

    def squad(self, id: str, roster: Roster) -> Squad:
        path: Path = ["rosters", id]
        name, self._doubled = roster.name or Text(en=id), []
        shared = self._defaults["model"] | self._own_values(roster, "model", path)
        abilities, weapons = self._abilities(roster.abilities, path), self._weapons(roster, path)
        profiles = []
        for n, model in enumerate(roster.models):
            at = [*path, "models", n]
            lacking = self._stats_of_none("model", model, roster)
            own = [*abilities, *self._abilities(model.abilities, at)]
            own += [ability for ability in self._abilities_for(lacking, at) if ability not in own]
            own = self._stacked(own, at)
            tags = tuple(dict.fromkeys([*roster.tags, *model.tags]))
            stats = dict.fromkeys(map(as_name, tags), 1) | _flags(own) | shared
            stats |= self._own_values(model, "model", at)
            if "move" in lacking:
                stats[IMMOBILE] = 1
            carried = weapons if model.weapons is None else self._weapons(model, at)
            arms = _in_order([*carried, *self.granted(*own)])
            profile = Profile(model.name or name, model.count, stats, tags, tuple(own), arms)
            profiles.append(self._shared_out(profile, at))
        if sum(profile.count for profile in profiles) > limits.MODELS_A_SIDE:
            raise Faults.of(f"past the limit of {limits.MODELS_A_SIDE} models a side", *path)
        for n, upgrade in enumerate(roster.upgrades):
            if upgrade not in self._rules.upgrades:
                cause = unknown("upgrade", upgrade, self._rules.upgrades)
                raise Faults.of(cause, *path, "upgrades", n)
        profiles.sort(key=lambda profile: -profile.count)
        faction = roster.faction or ""
        faction = faction if faction in self._rules.factions else slug(faction)
        upgrades, doubled = tuple(roster.upgrades), tuple(self._doubled)
        return Squad(
            id, name, faction, roster.points, roster.limit, tuple(profiles), upgrades, doubled
        )

    def _shared_out(self, profile: Profile, path: Path) -> Profile:
        """An ability that a model and one of its weapons both have stacks weapon by weapon."""
        on_weapons = {ability.id for weapon in profile.weapons for ability in weapon.abilities}
        shared = [a for a in profile.abilities if a.id in on_weapons and a.changes]
        if not shared:
            return profile
        weapons = [
            replace(weapon, abilities=tuple(self._stacked([*shared, *weapon.abilities], path)))
            for weapon in profile.weapons
        ]
        rest = [ability for ability in profile.abilities if ability not in shared]
        return replace(profile, abilities=tuple(rest), weapons=tuple(weapons))

    def _weapons(self, holder: schema.Holder, path: Path) -> list[Weapon]:
        return [self.weapon(w, [*path, "weapons", n]) for n, w in enumerate(holder.weapons or ())]

    def upgraded(self, squad: Squad, id: str) -> Squad:
        """With the upgrade given to every model."""
        upgrade, path = self._rules.upgrades[id], ["upgrades", id]
        abilities = self._abilities(upgrade.abilities, path)
        weapons = [self.weapon_in(w, [*path, "weapons", n]) for n, w in enumerate(upgrade.weapons)]
        if not (abilities or weapons or upgrade.set or upgrade.add):
            raise Faults.of("it does nothing; give it set, add, abilities or weapons", *path)
        profiles = []
        for profile in squad.profiles:
            arms = [
                self._armed(
                    replace(w, stats=self._improved(w.stats, upgrade, "weapon", path)), path
                )
                for w in profile.weapons
            ]
            held = self._stacked([*profile.abilities, *abilities], path)
            changed = {ability.id for ability in abilities}
            new = [ability for ability in held if ability.id in changed]
            arms = [weapon for weapon in arms if weapon.given_by not in changed]
            profiles.append(
                replace(
                    profile,
                    stats=_flags(new) | self._improved(profile.stats, upgrade, "model", path),
                    abilities=tuple(held),
                    weapons=_in_order([*arms, *weapons, *self.granted(*new)]),
                )
            )
        name = Text(
            **{
                language: f"{words} + {getattr(upgrade.name, language, '') or upgrade.name or id}"
                for language, words in squad.name
                if words
            }
        )
        points = squad.points and max(squad.points + (upgrade.points or 0), squad.points / 10)
        new_id, profiles = f"{squad.id}+{id}", [self._shared_out(p, path) for p in profiles]
        return replace(
            squad, id=new_id, name=name, points=points, profiles=tuple(profiles), upgrades=()
        )

    def _improved(self, stats: Values, upgrade: schema.Upgrade, of: str, path: Path) -> Values:
        known = [*self._defaults["model"], *(f"weapon.{name}" for name in self._stats["weapon"])]
        stats = dict(stats)
        for key in ("set", "add"):
            for written, value in getattr(upgrade, key).items():
                at, name = [*path, key, written], written.removeprefix("weapon.")
                if written not in known:
                    raise Faults.of(unknown("stat", written, known), *at)
                if (name != written) == (of == "weapon"):
                    total = value if key == "set" else bind(call("+", stats[name], value), {})
                    is_typed = isinstance(total, int | float | str)
                    stats[name] = self._value(total, of, name, at) if is_typed else total
        return stats


def _checked(model: Any, written: object, path: Path) -> Any:
    try:
        return model.model_validate(written)
    except ValidationError as error:
        raise Faults(Faults(faults_of(model, error)).under(*path)) from None


def _flags(abilities: Sequence[Ability]) -> Values:
    return {as_name(ability.id): 1 for ability in abilities if ability.modelled}


def _in_order(weapons: list[Weapon]) -> tuple[Weapon, ...]:
    return tuple(sorted(weapons, key=lambda weapon: not weapon.first))
