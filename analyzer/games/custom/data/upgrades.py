"""Giving a squad its upgrades, a hero or passengers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from analyzer import limits
from analyzer.dice.expressions import bind, call
from analyzer.errors import unknown
from analyzer.games.custom.data import schema
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.builder import Builder, flags_of, in_attack_order
from analyzer.games.custom.data.profiles import Profile, Squad, Values, Weapon
from analyzer.games.custom.data.schema import CustomRuleset
from analyzer.games.custom.data.values import mean_of
from analyzer.games.custom.data.vocabulary import MOST_ARMS
from analyzer.ruleset.model.names import is_called
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Faults
from analyzer.ruleset.yaml.reading import scalar


@dataclass(frozen=True)
class Upgrade:
    """An upgrade, resolved."""

    id: str
    written: schema.Upgrade
    abilities: Sequence[Ability]
    weapons: Sequence[Weapon]

    @property
    def name(self) -> Text:
        return self.written.name or Text(en=self.id)

    @property
    def path(self) -> Path:
        return ["upgrades", self.id]

    def may_go_to(self, profile: Profile) -> bool:
        """Return whether a model is of the right kind, and has all that is to be replaced."""
        wearer = self.written.wearer
        if wearer and not is_called(wearer, profile.name):
            return False
        own = [weapon for weapon in profile.weapons if not weapon.given_by]
        return all(any(is_called(old, w.name) for w in own) for old in self.written.replaces)


class Armoury:
    """Resolves upgrades, and gives them to squads. It raises `Faults` with paths from the root."""

    def __init__(self, rules: CustomRuleset, builder: Builder) -> None:
        self._rules, self._builder = rules, builder
        self._upgrades: dict[str, Upgrade] = {}  # those that have been asked for

    def upgrade(self, id: str) -> Upgrade:
        if id not in self._upgrades:
            written, path = self._rules.upgrades[id], ["upgrades", id]
            abilities = self._builder.listed_abilities(written.abilities, [*path])
            weapons = [
                self._builder.weapon_in(_spelt_out(weapon), [*path, "weapons", n])
                for n, weapon in enumerate(written.weapons)
            ]
            for n, lost in enumerate(written.loses):
                if lost not in self._rules.abilities:
                    raise Faults.of(
                        unknown("ability", lost, self._rules.abilities), *path, "loses", n
                    )
            changes = written.set, written.add, written.replaces, written.loses
            if written.adds and (abilities or weapons or written.models or any(changes)):
                raise Faults.of("an upgrade that adds models does nothing else", *path, "adds")
            if not (abilities or weapons or written.adds or any(changes)):
                raise Faults.of("it does nothing; give it set, add, abilities or weapons", *path)
            self._upgrades[id] = Upgrade(id, written, abilities, weapons)
        return self._upgrades[id]

    def upgraded(self, squad: Squad, ids: Sequence[str]) -> Squad:
        """Return a squad with these upgrades.

        More models come first. Then come swaps, and of those the ones for a few models. So a swap
        for all takes the rest, and a bonus to weapons reaches the new ones.
        """
        upgrades = [self.upgrade(id) for id in ids]
        profiles = list(squad.profiles)
        for upgrade in sorted(upgrades, key=_precedence):
            profiles = self._handed_out(squad, profiles, upgrade)
        path = upgrades[-1].path
        if sum(profile.count for profile in profiles) > limits.MODELS_A_SIDE:
            raise Faults.of(f"past the limit of {limits.MODELS_A_SIDE} models a side", *path)
        upgraded = replace(
            squad,
            id="+".join([squad.id, *ids]),
            name=_joined_names([squad.name, *(upgrade.name for upgrade in upgrades)]),
            profiles=tuple(_own_copy(self._builder.stacked_on_weapons(p, path)) for p in profiles),
        )
        return self.sharing(upgraded)

    def sharing(self, squad: Squad) -> Squad:
        """Return a squad in which every model has the abilities that any of them shares."""
        held = dict.fromkeys(a for profile in squad.profiles for a in profile.abilities if a.shares)
        return self._all_given(squad, [a for giver in held for a in self._builder.shared_by(giver)])

    def _all_given(self, squad: Squad, abilities: Sequence[Ability]) -> Squad:
        new = [ability for ability in dict.fromkeys(abilities) if ability not in squad.shared]
        if not new:
            return squad
        profiles = []
        for profile in squad.profiles:
            # Having an ability both ways is no slip of the designer's, so it is not listed twice.
            lacking = [a for a in new if a.stacks or a not in profile.abilities]
            given = self._upgraded_profile(profile, Upgrade("", schema.Upgrade(), lacking, ()))
            profiles.append(_own_copy(self._builder.stacked_on_weapons(given, new[0].path)))
        return replace(squad, profiles=tuple(profiles), shared=(*squad.shared, *new))

    def joined(self, host: Squad, hero: Squad) -> Squad:
        """Return one unit of both. The hero is hit last, and the slower of them sets the pace."""

        def move(squad: Squad) -> float:
            return mean_of(squad.profiles[-1].stats.get("move", 0))

        host, hero = self._all_given(host, hero.shared), self._all_given(hero, host.shared)
        sets_pace = move(host) <= move(hero)
        profiles = [replace(p, member=host.id, sets_pace=sets_pace) for p in host.profiles]
        profiles += [replace(profile, member=hero.id) for profile in hero.profiles]
        return replace(
            host,
            id=f"{host.id}+{hero.id}",
            name=_joined_names([host.name, hero.name]),
            profiles=tuple(map(_own_copy, profiles)),
        )

    def _handed_out(self, squad: Squad, profiles: list[Profile], upgrade: Upgrade) -> list[Profile]:
        """Return the profiles with an upgrade given out. The most numerous models get it first."""
        left = models_given(squad, profiles, upgrade)
        if upgrade.written.adds:
            kind = next(filter(upgrade.may_go_to, profiles))
            return [replace(p, count=p.count + left) if p is kind else p for p in profiles]
        result = []
        for profile in profiles:
            count = min(left, profile.count) if upgrade.may_go_to(profile) else 0
            left -= count
            if count < profile.count:
                result.append(replace(profile, count=profile.count - count))
            if count:
                result.append(replace(self._upgraded_profile(profile, upgrade), count=count))
        return sorted(result, key=lambda profile: -profile.count)

    def _upgraded_profile(self, profile: Profile, upgrade: Upgrade) -> Profile:
        builder, path = self._builder, upgrade.path
        kept = list(profile.weapons)
        for old in upgrade.written.replaces:
            matches = [w for w in kept if is_called(old, w.name) and not w.given_by]
            kept = [weapon for weapon in kept if weapon not in matches[:1]]
        weapons = []
        for weapon in kept:
            stats = self._improved(weapon.stats, upgrade, "weapon")
            weapons.append(builder.checked_weapon(replace(weapon, stats=stats), path))
        lost = [ability for ability in profile.abilities if ability.id in upgrade.written.loses]
        abilities = [ability for ability in profile.abilities if ability not in lost]
        abilities = builder.stacked([*abilities, *upgrade.abilities], path)
        # Stacking may change an ability's parameters, so any weapon that it gives is made again.
        changed_ids = {ability.id for ability in upgrade.abilities}
        changed = [ability for ability in abilities if ability.id in changed_ids]
        weapons = [w for w in weapons if w.given_by not in (*changed_ids, *upgrade.written.loses)]
        weapons += [*upgrade.weapons, *builder.granted(*changed)]
        if len(weapons) > MOST_ARMS:
            raise Faults.of(f"past the limit of {MOST_ARMS} weapons a model", *path)
        stats = {key: value for key, value in profile.stats.items() if key not in flags_of(lost)}
        return replace(
            profile,
            stats=flags_of(changed) | self._improved(stats, upgrade, "model"),
            abilities=tuple(abilities),
            weapons=in_attack_order(weapons),
        )

    def _improved(self, stats: Values, upgrade: Upgrade, kind: str) -> Values:
        """Return a model's or a weapon's stats with an upgrade's `set` and `add` applied."""
        of_weapons = [f"weapon.{name}" for name in self._rules.stats.weapon]
        known = [*self._builder.defaults["model"], *of_weapons]
        stats = dict(stats)
        for key in ("set", "add"):
            for written, value in getattr(upgrade.written, key).items():
                at = [*upgrade.path, key, written]
                if written not in known:
                    raise Faults.of(unknown("stat", written, known), *at)
                if written.startswith("weapon.") != (kind == "weapon"):
                    continue
                name = written.removeprefix("weapon.")
                total = value
                if key == "add":
                    total = bind(call("+", stats[name], value), {})
                if isinstance(total, int | float | str):  # otherwise it is dice, already read
                    total = self._builder.value(total, kind, name, at)
                stats[name] = total
        return stats


def _spelt_out(weapon: object) -> object:
    """Return a weapon as a mapping, if it is typed as in a cell: `Crossbow(range=30, shots=2)`."""
    typed = re.fullmatch(r"([^(]+?) ?(?:\((.*)\))?", weapon) if isinstance(weapon, str) else None
    if typed is None:
        return weapon
    keys: dict[str, object] = {"name": typed[1]}
    for pair in re.split(r"[,;] ?(?=[\w-]+ ?=)", typed[2] or ""):
        key, _equals, value = (word.strip() for word in pair.partition("="))
        if key:
            keys[key] = (
                re.split(r"[,;] ?(?![^(]*\))", value) if key == "abilities" else scalar(value)
            )
    return keys


def _precedence(upgrade: Upgrade) -> tuple[bool, ...]:
    written = upgrade.written
    return not written.adds, not written.replaces, not written.wearer, written.models is None


def models_given(squad: Squad, profiles: Sequence[Profile], upgrade: Upgrade) -> int:
    """Return how many of these models get an upgrade. It is a fault if too few can take it."""
    written = upgrade.written
    able = sum(profile.count for profile in profiles if upgrade.may_go_to(profile))
    if able >= (written.models or 1):
        return written.adds or written.models or able
    at: Path = ["rosters", squad.id, "upgrades", list(squad.upgrades).index(upgrade.id)]
    if written.wearer and not any(is_called(written.wearer, p.name) for p in profiles):
        names = dict.fromkeys(profile.name.fixed for profile in profiles)
        cause = unknown("model", written.wearer, names)
    elif not able:
        has = ", ".join(dict.fromkeys(w.name.fixed for p in profiles for w in p.weapons))
        wanted = " and ".join(written.replaces)
        cause = f"no model has {wanted} to replace; they have {has or 'no weapon'}"
    else:
        cause = f"it goes on {written.models} models, and only {able} can take it"
    raise Faults([(at, f"{squad.id} cannot take '{upgrade.id}': {cause}")])


def carrying(transport: Squad, passengers: Sequence[Squad]) -> Squad:
    """Return a transport that starts with these units aboard."""
    profiles = [replace(p, member=p.member or transport.id) for p in transport.profiles]
    ids = tuple(passenger.id for passenger in passengers)
    return replace(
        transport,
        id="+".join([transport.id, *ids]),
        profiles=tuple(map(_own_copy, profiles)),
        passengers=ids,
    )


def _own_copy(profile: Profile) -> Profile:
    """Packing tells profiles and weapons apart by identity, so no two squads may share one."""
    return replace(profile, weapons=tuple(replace(weapon) for weapon in profile.weapons))


def _joined_names(names: Sequence[Text]) -> Text:
    en = " + ".join(name.fixed for name in names)
    if not any(name.ru for name in names):
        return Text(en=en)
    return Text(en=en, ru=" + ".join(name.ru or name.en for name in names))
