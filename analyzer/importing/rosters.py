"""Units as rosters, and their options as upgrades."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from analyzer.errors import InputError
from analyzer.games.custom.data.values import is_none, read_value
from analyzer.importing.meanings import Meaning, Meanings, id_in
from analyzer.importing.systems import Base, Written, free_id, id_from
from analyzer.importing.units import Model, Option, Rule, Stats, Unit, Weapon
from analyzer.language import _
from analyzer.ruleset.model.names import name_key
from analyzer.ruleset.model.numerals import numeral
from analyzer.ruleset.yaml.reading import scalar

_OF_A_ROSTER = ("carries", "limit", "slot")
_OF_A_WEAPON = ("uses", "extra", "indirect", "area", "if")


@dataclass
class Entry:
    """One unit, imported."""

    id: str
    unit: Unit
    roster: Written = field(default_factory=dict)
    unplayed: list[str] = field(default_factory=list)  # of the unit as it comes
    unplayed_options: list[str] = field(default_factory=list)  # of what it may buy


@dataclass
class _Holder:
    """What a model or an upgrade has, as it is gathered."""

    stats: Written = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    abilities: list[str] = field(default_factory=list)
    weapons: list[Written] = field(default_factory=list)
    of_roster: Written = field(default_factory=dict)
    unplayed: list[str] = field(default_factory=list)


class RosterWriter:
    """`upgrades` collects those that the rosters list, by id."""

    def __init__(self, base: Base, meanings: Meanings, roster_ids: Iterable[str]) -> None:
        self._base, self._meanings = base, meanings
        self.upgrades: dict[str, Written] = {}
        self._ids: dict[str, str] = {}  # of each upgrade, by all of it but its price
        self._taken = {*roster_ids, *base.tree.entries_of("upgrades")}
        self._tags = {name_key(tag): tag for tag in base.tags}

    def write(self, entry: Entry) -> None:
        unit, roster = entry.unit, entry.roster
        roster["name"] = unit.name
        if unit.faction:
            roster["faction"] = id_from(unit.faction)
        if unit.points:
            roster["points"] = _plain(unit.points)
        models = [self._model(unit, model) for model in unit.models]
        for holder in models:
            roster |= holder.of_roster
            entry.unplayed += holder.unplayed
        if unit.limit:
            roster["limit"] = unit.limit
        roster |= _laid_out(unit, models)
        offers: dict[str, str] = {}
        for option in unit.options:
            offer = self._offer(entry, option)
            offers.setdefault(id_in(offer), offer)
        if offers:
            roster["upgrades"] = list(offers.values())
        entry.unplayed = list(dict.fromkeys(entry.unplayed))
        entry.unplayed_options = list(
            dict.fromkeys([*entry.unplayed_options, *unit.options_left_out])
        )

    def _model(self, unit: Unit, model: Model) -> _Holder:
        holder = self._holder(unit, model.stats, (*unit.rules, *model.rules), model.weapons)
        keywords = map(name_key, unit.keywords)
        holder.tags += [self._tags[word] for word in keywords if word in self._tags]
        for words in unit.left_out:
            self._add(holder, self._meanings.of(Rule(words)))
        self._keep_one_choice(holder, model.weapons)
        return holder

    def _holder(
        self, unit: Unit, stats: Stats, rules: Sequence[Rule], weapons: Sequence[Weapon]
    ) -> _Holder:
        holder = _Holder()
        holder.stats = self._stats("model", stats, holder)
        for_weapons = []  # abilities that only a weapon can have
        for rule in rules:
            meaning = self._meanings.of(rule)
            if any(key in meaning.keys for key in _OF_A_WEAPON):
                meaning = self._meanings.unplayed(rule)
            elif any(self._meanings.definition(call).get("first") for call in meaning.abilities):
                if weapons:
                    for_weapons.append(rule)
                    continue
                meaning = self._meanings.unplayed(rule)
            self._add(holder, meaning)
            if meaning.keys.get("casts"):
                self._add(holder, self._meanings.of_spells(unit.faction, unit.spells))
        holder.weapons = [self._weapon(weapon, for_weapons, holder) for weapon in weapons]
        self._mark_pistols(holder, weapons)
        return holder

    def _mark_pistols(self, holder: _Holder, weapons: Sequence[Weapon]) -> None:
        """A model fires all its pistols together, and only when its other guns cannot fire."""
        conditions = self._base.names.extra_unless or {}
        has_a_gun, is_first = any(map(self._is_a_gun, weapons)), True
        for weapon, written in zip(weapons, holder.weapons, strict=True):
            for name in conditions.keys() & {rule.name for rule in weapon.rules}:
                if has_a_gun:
                    written["if"] = conditions[name]
                if not (is_first or weapon.mode_of):
                    written["extra"] = True
                is_first = False

    def _add(self, holder: _Holder, meaning: Meaning) -> None:
        holder.unplayed += meaning.unplayed
        holder.tags += meaning.keys.get("tags", ())
        holder.of_roster |= {key: meaning.keys[key] for key in _OF_A_ROSTER if key in meaning.keys}
        holder.stats |= {k: v for k, v in meaning.keys.items() if k in self._base.stats["model"]}
        for call in (*meaning.abilities, *meaning.keys.get("model", ())):
            if call not in holder.abilities or self._meanings.definition(call).get("stacks"):
                holder.abilities.append(call)

    def _weapon(self, weapon: Weapon, more_rules: Sequence[Rule], holder: _Holder) -> Written:
        """The weapon as it is written. Those of its rules that are a model's go to `holder`."""
        written = {"name": weapon.name} | self._stats("weapon", weapon.stats, holder)
        abilities: list[str] = []
        for rule in dict.fromkeys((*weapon.rules, *more_rules)):
            meaning = self._meanings.of(rule)
            holder.unplayed += meaning.unplayed
            known = (*_OF_A_WEAPON, *self._base.stats["weapon"])
            written |= {key: value for key, value in meaning.keys.items() if key in known}
            of_model = list(meaning.keys.get("model", ()))
            for call in meaning.abilities:
                (abilities if self._suits_a_weapon(call) else of_model).append(call)
            holder.abilities += [call for call in of_model if call not in holder.abilities]
        if self._is_fired_as_well(weapon):
            written["extra"] = True
        return written | ({"abilities": list(dict.fromkeys(abilities))} if abilities else {})

    def _suits_a_weapon(self, call: str) -> bool:
        ability = self._meanings.definition(call)
        if ability.keys() & {"weapon", "actions", "shares"}:
            return False
        effects = ability.get("effects", ())
        is_own = all(e.get("when") == "attacking" and "whom" not in e for e in effects)
        return is_own and all(map(self._suits_a_weapon, ability.get("gives", ())))

    def _is_fired_as_well(self, weapon: Weapon) -> bool:
        """Whether, in a game where a model fires all its guns, this is one of those."""
        exceptions = self._base.names.extra_unless
        if (
            exceptions is None
            or weapon.mode_of
            or self._base.tree.get("attack", "weapons") == "all"
        ):
            return False
        is_ranged = any(
            self._base.stat_for("weapon", title) == "range" and value[:1] in tuple("123456789")
            for title, value in weapon.stats.items()
        )
        return is_ranged and not any(rule.name in exceptions for rule in weapon.rules)

    def _keep_one_choice(self, holder: _Holder, weapons: Sequence[Weapon]) -> None:
        """A model picks among the modes of one gun. Of any other gun, it fires the first mode."""
        pairs = list(zip(weapons, holder.weapons, strict=True))
        modal = list(dict.fromkeys(w.mode_of for w in weapons if w.mode_of and self._is_a_gun(w)))
        for name in modal[1:]:
            first, *others = (written for weapon, written in pairs if weapon.mode_of == name)
            first["extra"] = True
            holder.weapons = [w for w in holder.weapons if not any(w is other for other in others)]
            self._add(
                holder, self._meanings.unplayed(Rule(_("other modes of {weapon}", weapon=name)))
            )

    def _is_a_gun(self, weapon: Weapon) -> bool:
        return self._is_fired_as_well(Weapon(weapon.name, weapon.stats, weapon.rules))

    def _stats(self, kind: str, stats: Stats, holder: _Holder) -> Written:
        """The stats that the base has. A value that it cannot read is noted as unplayed."""
        written = {}
        for title, text in stats.items():
            name = self._base.stat_for(kind, title)
            if name is None or not text.strip():
                continue
            stat, value = self._base.stats[kind][name], _value_of(text)
            try:
                if not (is_none(value) and stat.none in self._base.abilities):
                    read_value(value, name, stat, str(self._base.tree.get("length_unit")))
            except InputError:
                self._add(holder, self._meanings.unplayed(Rule(f"{title} {text}")))
            else:
                if value != 0 or stat.default != 0:
                    written[name] = value
        return written

    def _offer(self, entry: Entry, option: Option) -> str:
        """The option as its roster lists it."""
        holder = self._holder(entry.unit, option.stats, option.rules, option.weapons)
        if "carries" in holder.of_roster:
            self._add(holder, self._meanings.unplayed(Rule(_("Transport, from an upgrade"))))
        lost = [call for rule in option.loses for call in self._meanings.of(rule).abilities]
        parts = {
            "name": option.name,
            "group": option.group,
            "models": option.models,
            "adds": option.adds,
            "for": option.wearer if len(entry.unit.models) > 1 else "",
            "replaces": list(option.replaces),
            "loses": list(map(id_in, lost)),
            "set": holder.stats,
            "abilities": holder.abilities,
            "weapons": holder.weapons,
        }
        upgrade = {key: value for key, value in parts.items() if value}
        entry.unplayed_options += holder.unplayed
        wanted = [id_from(option.name), id_from(f"{option.name[:30]} {entry.id}")]
        id = self._ids.get(repr(upgrade)) or free_id(wanted, self._taken)
        self._ids[repr(upgrade)] = id
        self._taken.add(id)
        priced = {"name": option.name, "points": _plain(option.points)} | upgrade
        listed = self.upgrades.setdefault(id, priced)
        return (
            id if listed["points"] == option.points else f"{id}({numeral(_plain(option.points))})"
        )


def _laid_out(unit: Unit, holders: Sequence[_Holder]) -> Written:
    """The keys of a roster with these models. What they all share is written once."""
    first = holders[0]
    stats = {k: v for k, v in first.stats.items() if all(h.stats.get(k) == v for h in holders)}
    shared: Written = {}
    for key in ("tags", "abilities"):
        lists = [getattr(holder, key) for holder in holders]
        shared[key] = [
            x for x in lists[0] if all(each.count(x) == lists[0].count(x) for each in lists)
        ]
    shared["weapons"] = first.weapons if all(h.weapons == first.weapons for h in holders) else []
    models = []
    for model, holder in zip(unit.models, holders, strict=True):
        own = {
            "name": model.name if len(holders) > 1 and model.name != unit.name else "",
            "count": model.count,
            "tags": [tag for tag in holder.tags if tag not in shared["tags"]],
            "abilities": [call for call in holder.abilities if call not in shared["abilities"]],
            "weapons": [] if shared["weapons"] else holder.weapons,
        }
        own_stats = {key: value for key, value in holder.stats.items() if key not in stats}
        models.append({key: value for key, value in own.items() if value} | own_stats)
    if models != [{"count": 1}]:
        shared["models"] = models
    return stats | {key: value for key, value in shared.items() if value}


def _value_of(text: str) -> object:
    """A stat as a file would hold it: 6 for `6"`, and text for dice or for a roll such as `4+`."""
    bare = text.strip().removesuffix('"').removesuffix("”").strip()
    if bare.casefold() == "melee":
        return 0
    number = scalar(bare)
    return number if type(number) in (int, float) else bare


def _plain(number: float) -> float:
    return int(number) if float(number).is_integer() else number
