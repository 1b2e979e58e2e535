"""Building a ruleset's squads from its rosters as they are written."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from analyzer import limits
from analyzer.dice.expressions import Expression, throws_in
from analyzer.dice.spelling import format_expression
from analyzer.errors import InputError, shown, unknown
from analyzer.games.custom.data import schema
from analyzer.games.custom.data.abilities import Ability, read_ability
from analyzer.games.custom.data.names import Names, Place, as_name
from analyzer.games.custom.data.profiles import Profile, Squad, Values, Weapon, as_number
from analyzer.games.custom.data.schema import CustomRuleset, Roster, Stat, field_of, schemas_for
from analyzer.games.custom.data.values import is_none, mean_of, read_value, total_of
from analyzer.games.custom.data.vocabulary import BUILT_IN, FIXED, IMMOBILE, Role, Whom
from analyzer.ruleset.model.calls import parse_ability
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import Path, slug
from analyzer.ruleset.model.validation import Faults, Strict, faults_of

_PRICED = re.compile(r"(.+?) ?\( ?([-+−]?\d{1,7}(?:[.,]\d{1,4})?) ?\)")


class Builder:
    """Resolves abilities, weapons and rosters. It raises `Faults` with paths from the root.

    In its methods, `kind` is "model" or "weapon", and says whose stats are meant.
    """

    def __init__(self, rules: CustomRuleset, names: Names) -> None:
        self._rules, self._names = rules, names
        self.abilities: dict[str, Ability] = {}  # each that has been read, by how it was written
        # The values that are not whole, with where each is written, by kind and stat.
        self.fractions: dict[tuple[str, str], dict[float, Path]] = defaultdict(dict)
        self._doubled: list[Text] = []  # in the roster that is being read
        self._stats = {"model": rules.stats.model, "weapon": rules.stats.weapon}
        self.defaults: dict[str, Values] = {}  # by kind
        for kind, stats in self._stats.items():
            self.defaults[kind] = {
                name: self.value(stat.default, kind, name, ["stats", kind, name])
                for name, stat in stats.items()
            }
        built_in: Values = {**BUILT_IN, "actions": rules.turn.actions}
        built_in |= dict.fromkeys(names.yielding.values(), 0)
        self.defaults["model"] = built_in | self.defaults["model"]

    def defined(self, section: str, id: str) -> Ability:
        """Return an entry of the section `abilities` or `rules`, with its default parameters."""
        return self._read(id, getattr(self._rules, section)[id], {}, [section, id])

    def _read(self, id: str, template: schema.Ability, arguments: Any, path: Path) -> Ability:
        """Return an ability, which is the same object each time that it is written alike."""
        # Abilities that are written out inside rosters may differ though they share a name.
        inline_path = path if path[0] == "rosters" else None
        key = json.dumps([id, template.params | arguments, inline_path], default=str)
        if key not in self.abilities:
            ability = read_ability(self._rules, self._names, id, template, arguments, path)
            self.abilities[key] = ability
        return self.abilities[key]

    def _ability(self, written: object, path: Path) -> Ability:
        """Return an ability that a holder writes out in place, or calls as in `ward(4)`."""
        if self._is_written_out(written):
            template = _validated(schema.Ability, written, path)
            if template.name is None:
                raise Faults.of("is missing", *path, "name")
            return self._read(slug(template.name.fixed), template, {}, path)
        try:
            id, arguments = parse_ability(written, self._rules.abilities)
        except Faults as error:
            raise Faults(error.under(*path)) from None
        try:
            return self._read(id, self._rules.abilities[id], arguments, ["abilities", id])
        except Faults as error:  # it is sound with its own parameters, so these are at fault
            raise Faults.of(f"in '{id}': {error.faults[0][1]}", *path) from None

    def _is_written_out(self, written: object) -> bool:
        """Return whether an entry has an ability's own keys, and is no call such as `{uses: 2}`."""
        if not isinstance(written, dict):
            return False
        return bool((written.keys() & schema.Ability.model_fields) - self._rules.abilities.keys())

    def listed_abilities(self, written: Sequence[object], path: Path) -> list[Ability]:
        return [self._ability(entry, [*path, "abilities", n]) for n, entry in enumerate(written)]

    def shared_by(self, ability: Ability) -> list[Ability]:
        """Return the abilities that one gives to its whole unit."""
        path = [*ability.path, "shares"]
        return [self._ability(entry, [*path, n]) for n, entry in enumerate(ability.shares)]

    def stacked(self, abilities: Sequence[Ability], path: Path) -> list[Ability]:
        """Return one holder's abilities, with the copies of each combined as its `stacks` says."""
        by_id = defaultdict(list)
        for ability in abilities:
            by_id[ability.id].append(ability)
        return [ability for copies in by_id.values() for ability in self._combined(copies, path)]

    def _combined(self, copies: list[Ability], path: Path) -> list[Ability]:
        first = copies[0]
        if first.stacks == "each" or len(copies) == 1:
            return copies
        if first.stacks is None or first.id not in self._rules.abilities:
            self._doubled += [copy.name for n, copy in enumerate(copies) if copy in copies[:n]]
            return list(dict.fromkeys(copies))
        if first.stacks == "add":
            terms = {name: [copy.params[name] for copy in copies] for name in first.params}
            totals = {name: format_expression(total_of(values)) for name, values in terms.items()}
            return [self._ability({first.id: totals}, path)]
        pick = max if first.stacks == "highest" else min
        return [pick(copies, key=lambda copy: list(map(mean_of, copy.params.values())))]

    def value(self, written: object, kind: str, name: str, path: Path) -> Expression:
        """Read and check one stat's value."""
        try:
            stat = self._stats[kind].get(name, Stat())
            if is_none(written) and self._is_ability(stat.none):
                written = stat.default
            value = read_value(written, name, stat, self._rules.length_unit)
        except InputError as error:
            raise Faults.of(str(error), *path) from None
        if name in FIXED[kind]:
            least = {"hp": 1, "base": 0.01}.get(name, 0)
            is_number = isinstance(value, int if name == "hp" else int | float)
            if not (is_number and least <= as_number(value) <= 1_000_000):
                wanted = "a whole number" if name == "hp" else "a number"
                raise Faults.of(
                    f"must be {wanted} from {least} to 1,000,000, not {shown(written)}", *path
                )
        if isinstance(value, float):
            self.fractions[kind, name].setdefault(value, path)
        return value

    def _is_ability(self, word: object) -> bool:
        return isinstance(word, str) and word in self._rules.abilities

    def _dashed_stats(self, kind: str, *holders: Strict) -> dict[str, Stat]:
        """Return the stats that are a dash, in the first holder that has a value or by default."""
        dashed = {}
        for name, stat in self._stats[kind].items():
            values = [getattr(holder, field_of(name), None) for holder in holders]
            written = [value for value in values if value is not None]
            if is_none(written[0] if written else stat.default):
                dashed[name] = stat
        return dashed

    def _abilities_for_dashes(self, dashed: dict[str, Stat], path: Path) -> list[Ability]:
        """Return the abilities that dashes stand for, such as hitting without a roll."""
        named = {name: stat.none for name, stat in dashed.items() if self._is_ability(stat.none)}
        return [self._ability(id, [*path, name]) for name, id in named.items()]

    def _written_values(self, holder: Strict, kind: str, path: Path) -> Values:
        """Return the stats that a roster, model or weapon itself gives values to."""
        written = {name: getattr(holder, field_of(name), None) for name in self._stats[kind]}
        return {
            name: self.value(value, kind, name, [*path, name])
            for name, value in written.items()
            if value is not None
        }

    def weapon(self, written: schema.Weapon, path: Path) -> Weapon:
        abilities = self.stacked(self.listed_abilities(written.abilities, path), path)
        for_dashes = self._abilities_for_dashes(self._dashed_stats("weapon", written), path)
        abilities += [ability for ability in for_dashes if ability not in abilities]
        for n, ability in enumerate(abilities):
            if not _suits_a_weapon(ability):
                cause = f"'{ability.id}' is an ability of a model, and not of a weapon"
                raise Faults.of(cause, *path, "abilities", n)
        values = self._written_values(written, "weapon", path)
        stats = flags_of(abilities) | self.defaults["weapon"] | values
        # These keys are missing where the game has stats of the same names.
        condition = getattr(written, "only_if", None)
        weapon = Weapon(
            written.name,
            stats,
            tuple(abilities),
            written.uses,
            written.extra,
            is_melee=False,
            area=getattr(written, "area", None) or None,
            indirect=getattr(written, "indirect", False),
            condition=self._weapon_condition(condition, [*path, "if"]),
            written_condition=condition or "",
        )
        return self.checked_weapon(weapon, path)

    def _weapon_condition(self, text: str | None, path: Path) -> "Expression | None":
        if text is None:
            return None
        condition = self._names.formula(text, Place(in_attack=True), path)
        if throws_in(condition):
            raise Faults.of("a weapon is chosen before any dice; roll them in the attack", *path)
        return condition

    def checked_weapon(self, weapon: Weapon, path: Path) -> Weapon:
        """Check a weapon's ranges, and return it with `is_melee` set by them."""
        if weapon.min_range > weapon.range:
            raise Faults.of("min_range is more than range", *path)
        return replace(weapon, is_melee=weapon.range <= self._rules.engagement.melee_range)

    def weapon_in(self, written: object, path: Path) -> Weapon:
        """Validate and resolve a weapon that is written inside an ability or an upgrade."""
        return self.weapon(_validated(schemas_for(self._rules.stats)[1], written, path), path)

    def granted(self, *abilities: Ability) -> list[Weapon]:
        """Return the weapons that these abilities give."""
        return [
            replace(self.weapon_in(ability.weapon, [*ability.path, "weapon"]), given_by=ability.id)
            for ability in abilities
            if ability.weapon
        ]

    def squad(self, id: str, roster: Roster) -> Squad:
        path: Path = ["rosters", id]
        name = roster.name or Text(en=id)
        self._doubled = []
        shared = self.defaults["model"] | self._written_values(roster, "model", path)
        roster_abilities = self.listed_abilities(roster.abilities, path)
        weapons = self._weapons(roster, path)
        profiles = []
        for n, model in enumerate(roster.models):
            at = [*path, "models", n]
            dashed = self._dashed_stats("model", model, roster)
            abilities = [*roster_abilities, *self.listed_abilities(model.abilities, at)]
            for_dashes = self._abilities_for_dashes(dashed, at)
            abilities += [ability for ability in for_dashes if ability not in abilities]
            abilities = self.stacked(abilities, at)
            tags = tuple(dict.fromkeys([*roster.tags, *model.tags]))
            stats = dict.fromkeys(map(as_name, tags), 1) | flags_of(abilities) | shared
            stats |= self._written_values(model, "model", at)
            if "move" in dashed:
                stats[IMMOBILE] = 1
            carried = weapons if model.weapons is None else self._weapons(model, at)
            arms = in_attack_order([*carried, *self.granted(*abilities)])
            profile = Profile(model.name or name, model.count, stats, tags, tuple(abilities), arms)
            profiles.append(self.stacked_on_weapons(profile, at))
        if sum(profile.count for profile in profiles) > limits.MODELS_A_SIDE:
            raise Faults.of(f"past the limit of {limits.MODELS_A_SIDE} models a side", *path)
        if roster.limit == 0:
            raise Faults.of("must be at least 1", *path, "limit")
        profiles.sort(key=lambda profile: -profile.count)
        faction = roster.faction or ""
        if faction not in self._rules.factions:
            faction = slug(faction)
        return Squad(
            id=id,
            name=name,
            faction=faction,
            points=roster.points,
            limit=roster.limit,
            profiles=tuple(profiles),
            upgrades=dict(
                self._offer(entry, [*path, "upgrades", n])
                for n, entry in enumerate(roster.upgrades)
            ),
            doubled=tuple(self._doubled),
            # These keys are missing where the game has stats of the same names.
            slot=getattr(roster, "slot", None) or "",
            joins=tuple(dict.fromkeys(getattr(roster, "joins", ()))),
            carries=getattr(roster, "carries", None) or 0,
        )

    def _offer(self, written: str, path: Path) -> tuple[str, float | None]:
        """Return the id of an upgrade that a roster lists, and any price that it gives it."""
        id, price = written, None
        if priced := _PRICED.fullmatch(written):
            id, price = priced[1], float(priced[2].replace(",", ".").replace("−", "-"))
        if id not in self._rules.upgrades:
            raise Faults.of(unknown("upgrade", id, self._rules.upgrades), *path)
        return id, price

    def stacked_on_weapons(self, profile: Profile, path: Path) -> Profile:
        """Move onto every weapon each ability that the model shares with one of its weapons.

        The copies then stack weapon by weapon.
        """
        on_weapons = {ability.id for weapon in profile.weapons for ability in weapon.abilities}
        shared = [a for a in profile.abilities if a.id in on_weapons and a.changes]
        if not shared:
            return profile
        weapons = [
            replace(weapon, abilities=tuple(self.stacked([*shared, *weapon.abilities], path)))
            for weapon in profile.weapons
        ]
        rest = [ability for ability in profile.abilities if ability not in shared]
        return replace(profile, abilities=tuple(rest), weapons=tuple(weapons))

    def _weapons(self, holder: schema.Holder, path: Path) -> list[Weapon]:
        return [self.weapon(w, [*path, "weapons", n]) for n, w in enumerate(holder.weapons or ())]


def _validated(model: Any, written: object, path: Path) -> Any:
    try:
        return model.model_validate(written)
    except ValidationError as error:
        raise Faults(Faults(faults_of(model, error)).under(*path)) from None


def _suits_a_weapon(ability: Ability) -> bool:
    """Return whether all that an ability does is to change its holder's own attacks."""
    if ability.results or ability.actions or ability.weapon or ability.shares:
        return False
    return all(
        change.scope == "attack" and change.role == Role.ATTACKER and change.whom == Whom.SELF
        for change in ability.changes
    )


def flags_of(abilities: Sequence[Ability]) -> Values:
    """Return a stat of 1 for each ability, by which formulas can ask for it."""
    return {as_name(ability.id): 1 for ability in abilities if ability.modelled}


def in_attack_order(weapons: list[Weapon]) -> tuple[Weapon, ...]:
    return tuple(sorted(weapons, key=lambda weapon: not weapon.first))
