"""A game's rosters as a price formula sees them, and such a profile as a roster."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from analyzer.dice.expressions import Expression, is_number
from analyzer.dice.spelling import format_expression
from analyzer.games.custom.data import schema
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile, Squad, Weapon
from analyzer.games.custom.data.values import in_words, mean_of
from analyzer.games.custom.data.vocabulary import IMMOBILE
from analyzer.games.custom.pricing.description import stat_name
from analyzer.games.custom.pricing.rule_words import condition_words
from analyzer.games.space import UNLIMITED, Arm, Kind, Space, Stat, Unit, Values, ability
from analyzer.language import _, current
from analyzer.ruleset.model.glossary import title
from analyzer.ruleset.model.tree import Node

_LESS_IS_BETTER = ("min_range",)
_WEAPON_KEYS = {"area": 0, "uses": UNLIMITED}  # with the value of a weapon that has none


def space_of(loaded: Loaded, tree: Node) -> Space:
    declared = loaded.ruleset.stats
    models, weapons = _Holders(declared.model, tree), _Holders(declared.weapon, tree)
    units = {
        id: tuple(_kind(loaded, squad, profile, models, weapons) for profile in squad.profiles)
        for id, squad in loaded.squads.items()
    }
    left_out = {id: list(dict.fromkeys(_left_out(squad))) for id, squad in loaded.squads.items()}
    # A formula may read a tag that is declared only by a roster that has it.
    tags = [tag for squad in loaded.squads.values() for p in squad.profiles for tag in p.tags]
    sections = {"tags": list(dict.fromkeys([*loaded.ruleset.tags, *tags]))}
    write = partial(_roster, models, weapons)
    return Space(models.stats(), weapons.stats(), units, write, left_out, sections)


def _left_out(squad: Squad) -> Iterator[str]:
    for profile in squad.profiles:
        yield from (str(each.name) for each in profile.every_ability if not each.modelled)
    if squad.carries:
        yield _("its room for passengers")


class _Holders:
    """Reads models, or else weapons, and remembers how each of their values is written."""

    def __init__(self, declared: Mapping[str, schema.Stat], tree: Node) -> None:
        self._declared = {name: stat for name, stat in declared.items() if stat.column}
        self._tree = tree
        self._words: dict[str, dict[float, str]] = {name: {} for name in self._declared}
        self._others: dict[str, Stat] = {}  # abilities, tags and a weapon's own keys
        self._entries: dict[str, tuple[str, object]] = {}  # the key and value that write a flag

    def stats(self) -> list[Stat]:
        stats = []
        for name, stat in self._declared.items():
            is_less = stat.is_target or name in _LESS_IS_BETTER
            stats.append(
                Stat(
                    name,
                    stat_name(name, stat),
                    better=-1 if stat.better == "lower" or (is_less and not stat.better) else 1,
                    absent=0 if name == "min_range" else None,
                    words={value: words for value, words in self._words[name].items() if words},
                    suffix="+" if stat.is_target else "",
                    is_range=name == "range",
                )
            )
        return [*stats, *self._others.values()]

    def read(self, stats: Mapping[str, Expression], has: Iterable[Ability]) -> dict[str, float]:
        values = {}
        for name, stat in self._declared.items():
            values[name] = mean = round(mean_of(stats[name]), 2)
            if name == "move" and IMMOBILE in stats:
                self._words[name][mean] = "-"
            elif is_number(stats[name]):  # which stands for any dice of the same mean
                self._words[name][mean] = ""
            else:
                self._words[name].setdefault(mean, in_words(stats[name], stat))
        for each in has:
            if each.modelled:
                params = {name: format_expression(value) for name, value in each.params.items()}
                written = self._tree.get(*each.path) if each.path[0] == "rosters" else None
                flag = ability(" ".join([each.id, *params.values()]), str(each.name), each.id)
                values |= self.flag(flag, "abilities", written or {each.id: params})
        return values

    def flag(self, stat: Stat, key: str, written: object) -> dict[str, float]:
        """Note something that is there or not, and which is written under `key`."""
        self._others[stat.key] = stat
        self._entries[stat.key] = key, written
        return {stat.key: 1}

    def number(self, key: str, value: float) -> dict[str, float]:
        self._others[key] = Stat(key, title(key, current()), absent=_WEAPON_KEYS[key])
        return {key: value}

    def write(self, values: Values) -> dict[str, Any]:
        holder: dict[str, Any] = {}
        for name, value in values.items():
            if name not in self._entries:
                plain = int(value) if value == int(value) else value
                holder[name] = self._words.get(name, {}).get(value) or plain
                continue
            key, written = self._entries[name]
            if key in ("abilities", "tags"):
                holder.setdefault(key, []).append(written)
            else:
                holder[key] = written
        return holder


def _kind(
    loaded: Loaded, squad: Squad, profile: Profile, models: _Holders, weapons: _Holders
) -> Kind:
    # What an ability shares comes with it, and so is not paid for again.
    values = models.read(profile.stats, [a for a in profile.abilities if a not in squad.shared])
    for tag in profile.tags:
        values |= models.flag(ability(tag, tag), "tags", tag)
    arms = (_arm(loaded, weapon, weapons) for weapon in profile.weapons if not weapon.given_by)
    return Kind(profile.count, values, tuple(arms))


def _arm(loaded: Loaded, weapon: Weapon, weapons: _Holders) -> Arm:
    values = weapons.read(weapon.stats, weapon.abilities)
    for key in _WEAPON_KEYS:
        if getattr(weapon, key):
            values |= weapons.number(key, getattr(weapon, key))
    for key in ("extra", "indirect"):
        if getattr(weapon, key):
            values |= weapons.flag(ability(key, title(key, current()), is_boon=True), key, True)
    if condition := weapon.written_condition:
        stat = ability(f"if {condition}", condition_words(loaded, condition), "if")
        values |= weapons.flag(stat, "if", condition)
    return Arm(weapon.is_melee, values)


def _roster(models: _Holders, weapons: _Holders, unit: Unit) -> dict[str, Any] | None:
    written = []
    for kind in unit:
        if any(arm.values.get("min_range", 0) >= arm.values["range"] > 0 for arm in kind.arms):
            return None
        arms = [
            {"name": f"weapon {n}", **weapons.write(arm.values)}
            for n, arm in enumerate(kind.arms, 1)
        ]
        written.append({"count": kind.count, **models.write(kind.values), "weapons": arms})
    return {"models": written}
