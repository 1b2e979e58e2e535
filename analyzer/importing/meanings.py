"""What each of a builder's rules means in the base's words. Missing abilities are made."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import Template
from typing import Any

from analyzer import limits
from analyzer.games.custom.data.names import as_name
from analyzer.importing import made
from analyzer.importing.systems import Base, Written, free_id, id_from
from analyzer.importing.units import Rule, Spell
from analyzer.language import _
from analyzer.ruleset.model.names import ids_named, name_key

_VALUE = re.compile(r"-?(\d{1,4}|\d{0,2}d\d{1,3}(\+\d{1,3})?)", re.I)
_COUNTERS_OF_ABILITIES = 8  # room for those that the base's own abilities bring
_MORE_THAN_EFFECTS = {"weapon", "actions", "first", "shares", "picks_hero", "adds_range"}


@dataclass(frozen=True)
class Meaning:
    keys: Written  # of the weapon, model or roster that has the rule
    unplayed: tuple[str, ...] = ()

    @property
    def abilities(self) -> list[str]:
        return list(self.keys.get("abilities", ()))


def id_in(call: str) -> str:
    """The id in `ward(5)`."""
    return call.partition("(")[0]


class Meanings:
    """`made` collects the abilities that the imported file must define."""

    def __init__(self, base: Base, aliases: Mapping[str, str], texts: Mapping[str, str]) -> None:
        self._base, self._texts = base, texts
        self.made: dict[str, Written] = {}
        self._statuses: set[str] = set()
        self._known: dict[Rule, Meaning | None] = {}
        names = base.names
        self._rules = {name_key(name): meaning for name, meaning in names.rules.items()}
        self._aliases = {name_key(name): other for name, other in aliases.items()}
        self._same = None if names.same is None else set(map(name_key, names.same))
        starters = base.starter.entries_of("abilities")
        entries = base.tree.entries_of("abilities")
        self._own = {
            id: node for id, node in entries.items() if id not in starters and node.entries
        }

    def definition(self, call: str) -> Written:
        return self.made.get(id_in(call)) or self._base.abilities[id_in(call)]

    def of(self, rule: Rule) -> Meaning:
        meaning = self._played(rule)
        return self._under_its_name(rule, meaning) if meaning else self.unplayed(rule)

    def _under_its_name(self, rule: Rule, meaning: Meaning) -> Meaning:
        """Where it can, a rule keeps the name that players know, and gives the general ability."""
        calls = meaning.abilities
        if rule.value or meaning.keys.keys() != {"abilities"} or len(calls) != 1:
            return meaning
        is_general = id_in(calls[0]) not in (*self.made, *self._own, id_from(rule.name))
        if not (is_general and self._can_be_given(calls, is_a_mark=False)):
            return meaning
        general = self.definition(calls[0])
        value = calls[0].partition("(")[2].rstrip(")") or general.get("params", {}).get("x", "")
        ability = {
            "name": rule.name,
            "text": substituted(general.get("text"), str(value)),
            "gives": calls,
        }
        return Meaning(
            {"abilities": [self._defined(rule.name, {k: v for k, v in ability.items() if v})]}
        )

    def unplayed(self, rule: Rule) -> Meaning:
        """The rule as an ability that is only words, for the user to fill in."""
        ability: Written = {"name": rule.name, "modelled": False}
        value = _number_in(rule.value)
        if value is not None:
            ability["params"] = {"x": 1}
        if text := self._texts.get(rule.name):
            ability["text"] = text
        id = self._defined(rule.name, ability)
        return Meaning({"abilities": [id if value is None else f"{id}({value})"]}, (rule.name,))

    def _defined(self, name: str, ability: Written) -> str:
        """The id of an ability, which is made unless there is one just like it."""
        known = self._base.abilities | self.made
        unlike = {id for id, other in known.items() if other != ability}
        wanted = id_from(name)
        if re.match(r"\d|[dдкw](\d|f$)", wanted):  # which a formula would take for a number or dice
            wanted = id_from(f"rule {name}")
        id = free_id([wanted], {*unlike, *self._base.tree.entries_of("rules")})
        if id not in self._base.abilities:
            self.made[id] = ability
        return id

    def _played(self, rule: Rule) -> Meaning | None:
        if rule not in self._known:
            self._known[rule] = None  # which also ends a loop of aliases
            self._known[rule] = self._looked_up(rule)
        return self._known[rule]

    def _looked_up(self, rule: Rule) -> Meaning | None:
        """The user's own ability of that name comes first, and a form of another rule last."""
        key = name_key(rule.name)
        for id in ids_named(rule.name, self._own):
            if self._base.abilities[id].get("modelled") is not False:
                return self._called(id, rule.value, is_own=True)
        listed = self._rules.get(key)
        if isinstance(listed, dict):
            return self._filled(listed, rule.value)
        if listed is not None:
            other = Rule(listed, rule.value)
            return self._as_a_form(rule, other) or self._played(other)
        is_same = self._same is None or key in self._same
        if is_same and key in self._base.abilities and key not in self._own:
            return self._called(key, rule.value)
        meaning = self._as_a_form(rule, rule)
        if meaning is None and key in self._aliases:
            return self._played(Rule(self._aliases[key], rule.value))
        return meaning

    def _as_a_form(self, rule: Rule, spelt: Rule) -> Meaning | None:
        """The meaning of a rule, if it is `spelt` as a form of another that is played."""
        for pattern, form in self._base.names.forms.items():
            if found := re.fullmatch(pattern, spelt.name, re.I):
                if meaning := self._in_form(rule, Rule(found[1], spelt.value), form):
                    return meaning
        return None

    def _called(self, id: str, value: str, is_own: bool = False) -> Meaning | None:
        """An ability with the rule's value. The user's own may do without it."""
        has_params = bool(self._base.abilities[id].get("params"))
        if not value or (is_own and not has_params):
            return Meaning({"abilities": [id]})
        number = _number_in(value)
        return Meaning({"abilities": [f"{id}({number})"]}) if number and has_params else None

    def _filled(self, keys: Written, value: str) -> Meaning | None:
        """An entry of the names file with the rule's value, if the base has all that it names."""
        number = _number_in(value)
        if "$x" in str(keys) and number is None:
            return None
        filled = substituted(keys, number or "")
        for call in (*filled.get("abilities", ()), *filled.get("model", ())):
            ability = self._base.abilities.get(id_in(call))
            if ability is None or ("(" in call and not ability.get("params")):
                return None
        return Meaning(filled)

    def _in_form(self, rule: Rule, inner: Rule, form: str) -> Meaning | None:
        """A rule such as `Furious Aura`, which is another for the whole unit or under a test."""
        meaning = self._played(inner)
        if meaning is None or meaning.keys.keys() != {"abilities"}:
            return None
        calls = meaning.abilities
        if form == "same":
            return meaning
        if form == "aura":
            ability = made.aura(inner.name, calls)
        elif not self._can_be_given(calls, is_a_mark=form == "mark"):
            return None
        elif form in ("melee", "shooting"):
            ability = made.only_in(form, inner.name, calls)
        else:
            counter = self._status(inner.name, calls, is_a_mark=form == "mark")
            if not counter:
                return None
            ability = made.blessing(form, inner.name, counter)
        return Meaning({"abilities": [self._defined(rule.name, {"name": rule.name} | ability)]})

    def _moments(self, calls: list[str]) -> set[str]:
        """The `when` of each effect of these abilities, and of those that they give."""
        moments = set()
        for ability in map(self.definition, calls):
            moments |= {effect.get("when", "always") for effect in ability.get("effects", ())}
            moments |= self._moments([c for c in ability.get("gives", ()) if isinstance(c, str)])
        return moments

    def _can_be_given(self, calls: list[str], is_a_mark: bool) -> bool:
        if any(self.definition(call).keys() & _MORE_THAN_EFFECTS for call in calls):
            return False
        return not is_a_mark or self._moments(calls) == {"attacking"}

    def _status(self, name: str, calls: list[str], is_a_mark: bool) -> Written:
        """The counter that gives some abilities for a while, by its id; or {} if none is left."""
        id = (("open_to_" if is_a_mark else "has_") + "_".join(map(as_name, calls)))[:40]
        taken = len(self._base.tree.entries_of("counters")) + _COUNTERS_OF_ABILITIES
        if len(self._statuses | {id}) + taken > limits.COUNTERS:
            return {}
        self._statuses.add(id)
        is_for_attacks = self._moments(calls) <= {"attacking", "attacked"}
        return {id: made.status(name, calls, is_a_mark, "used" if is_for_attacks else "turn")}

    def of_spells(self, owner: str, spells: tuple[Spell, ...]) -> Meaning:
        """An ability with an action for each spell, beside the spells that are not played."""
        if not spells:
            return self.unplayed(Rule(_("Spells, until its book is in the list's folder")))
        # The spells bring the tokens too, so that the file still loads with no caster in it.
        counters: Written = dict(self._base.starter.get("abilities", "caster", "counters") or {})
        actions: Written = {}
        calls, unplayed = list[str](), list[str]()
        for spell in spells:
            rule = Rule(f"{spell.name} (spell)")
            action, counter = None, dict[str, Any]()
            if not self._played(rule):
                action, counter = self._spell(spell)
            if action:
                actions[free_id([id_from(spell.name)], actions)] = action
                counters |= counter
            else:
                meaning = self.of(rule)
                calls += meaning.abilities
                unplayed += meaning.unplayed
        if actions:
            ability = made.spell_book(counters, actions)
            calls.insert(0, self._defined(f"{owner} spells", ability))
        return Meaning({"abilities": calls}, tuple(unplayed))

    def _spell(self, spell: Spell) -> tuple[Written | None, Written]:
        """A spell's action, if it can be played, and the counter that it gives."""
        names = self._base.names
        if not self._base.follows_starter:
            return None, {}
        if spell.hits and not spell.is_for_friends:
            steps = substituted(names.spell_steps, str(spell.hits))
            for rule in spell.rules:
                if rule.name not in names.spell_rules:
                    return None, {}
                steps |= substituted(names.spell_rules[rule.name], rule.value or "1")
            return made.harmful_spell(spell, steps), {}
        gift = self._played(Rule(spell.gift)) if spell.gift else None
        if gift is None or gift.keys.keys() != {"abilities"}:
            return None, {}
        if not self._can_be_given(gift.abilities, spell.is_a_mark):
            return None, {}
        counter = self._status(spell.gift, gift.abilities, spell.is_a_mark)
        if not counter:
            return None, {}
        return made.giving_spell(spell, str(names.spell_steps["cast"]), counter), counter


def _number_in(value: str) -> str | None:
    """A rule's value as a parameter, if it is a number or dice: `4+` and `6"` are 4 and 6."""
    bare = value.strip().rstrip('+"”').removeprefix("+").lower()
    return bare if _VALUE.fullmatch(bare) else None


def substituted(written: Any, value: str) -> Any:
    """Written data with the value in place of each `$x`."""
    if isinstance(written, dict):
        return {key: substituted(item, value) for key, item in written.items()}
    if isinstance(written, list):
        return [substituted(item, value) for item in written]
    if written == "$x" and value.isdecimal():
        return int(value)
    return Template(written).safe_substitute(x=value) if isinstance(written, str) else written
