"""Abilities that give others, statuses with effects, and the counters that abilities bring.

All three are rewritten here as plain effects, rules and counters, so nothing else knows of them.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from string import Template
from typing import Any

from analyzer import limits
from analyzer.games.custom.data.names import as_name
from analyzer.games.custom.data.schema import Ability, Counter, CustomRuleset, Effect
from analyzer.games.custom.data.vocabulary import ATTACKED, ATTACKING
from analyzer.ruleset.model.calls import parse_ability
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Fault, Faults

_NAMING_KEYS = ("abilities", "gives", "gives_attackers", "shares", "none", "when")


@dataclass(frozen=True)
class InPlay:
    rules: CustomRuleset  # rewritten
    abilities: list[str]  # the ids of those to read. A `replaceable` one is read only if it is used
    origins: dict[
        tuple[str | int, ...], Path
    ]  # where each counter and rule that was made is written

    def located(self, faults: Iterable[Fault]) -> list[Fault]:
        """Return faults in the rewritten rules, at their places in the file."""
        return [([*self.origins.get((*at[:2],), at[:2]), *at[2:]], cause) for at, cause in faults]


def in_play(written: CustomRuleset) -> InPlay:
    """Raise `Faults` if something is given that cannot be."""
    # A user's own rule keeps its id, if a starter system comes to have an ability so called.
    abilities = {
        id: ability
        for id, ability in written.abilities.items()
        if not (ability.replaceable and id in written.rules)
    }
    used = _used(written, abilities)
    counters = dict(written.counters)
    origins: dict[tuple[str | int, ...], Path] = {}
    for section, holders in (("rules", written.rules), ("abilities", used)):
        for id, ability in holders.items():
            for name, counter in ability.counters.items():
                counters.setdefault(name, counter)
                if counters[name] is counter:
                    origins["counters", name] = [section, id, "counters", name]
    if len(counters) > limits.COUNTERS:
        cause = f"with those that abilities bring, past the limit of {limits.COUNTERS} counters"
        raise Faults.of(cause, "counters")

    giver = _Giver(abilities)
    rules = {id: giver.expanded(rule, ["rules", id]) for id, rule in written.rules.items()}
    for name, counter in counters.items():
        path = origins.get(("counters", name), ["counters", name])
        if status := giver.status(name, counter, path):
            rules[f"{name}-status"] = status
            origins["rules", f"{name}-status"] = path
    expanded = {id: giver.expanded(ability, ["abilities", id]) for id, ability in used.items()}
    update: dict[str, Any] = {
        "abilities": abilities | expanded,
        "rules": rules,
        "counters": counters,
    }
    if _brings_damage_back(written, [*rules.values(), *expanded.values()]):
        steps = written.attack.steps | {"damage_back": "0"}
        update["attack"] = written.attack.model_copy(update={"steps": steps})
    return InPlay(written.model_copy(update=update), list(used), origins)


def _brings_damage_back(rules: CustomRuleset, abilities: Iterable[Ability]) -> bool:
    """Return whether an effect changes the step `damage_back`, which the attack lacks."""
    if "damage_back" in (*rules.attack.steps, *rules.stats.model, *rules.counters):
        return False
    effects = (effect for ability in abilities for effect in ability.effects)
    return any(e.when in (ATTACKING, ATTACKED) and "damage_back" in e.set | e.add for e in effects)


def _used(rules: CustomRuleset, abilities: Mapping[str, Ability]) -> dict[str, Ability]:
    """Return the abilities that are not `replaceable`, and those that anything in use names."""
    if not any(ability.replaceable for ability in abilities.values()):
        return dict(abilities)
    rest = rules.model_dump(include={"rosters", "upgrades", "rules", "stats", "counters"})
    waiting = [id for id, ability in abilities.items() if not ability.replaceable]
    waiting += _named_in(rest)
    found = set()
    while waiting:
        id = waiting.pop()
        if id in abilities and id not in found:
            found.add(id)
            waiting += _named_in(abilities[id].model_dump())
    return {id: ability for id, ability in abilities.items() if id in found}


def _named_in(value: Any, is_a_name: bool = False) -> Iterator[str]:
    """Yield whatever may be the id of an ability in written data. Too many do no harm."""
    if isinstance(value, dict):
        for key, item in value.items():
            if is_a_name:  # as in {ward: 4}
                yield str(key)
            # An upgrade's weapon may be one text, as typed in a cell.
            yield from _named_in(item, key in _NAMING_KEYS or key == "weapons")
    elif isinstance(value, list):
        for item in value:
            yield from _named_in(item, is_a_name)
    elif isinstance(value, str) and is_a_name:
        yield from "".join(c if c.isalnum() or c in "-_" else " " for c in value).split()


class _Giver:
    """Copies the effects of abilities to whatever gives them."""

    def __init__(self, abilities: Mapping[str, Ability]) -> None:
        self._abilities = abilities
        self._chain: list[str] = []  # those that are being given, each by the one before

    def expanded(self, ability: Ability, path: Path) -> Ability:
        """Return an ability with the effects of all that it gives, each under its `if`."""
        if not (ability.gives or ability.condition):
            return ability
        if ability.condition and (ability.picks_hero or ability.adds_range):
            raise Faults.of("'picks_hero' and 'adds_range' always hold", *path, "if")
        if ability.condition and (ability.weapon or ability.actions or ability.shares):
            cause = "it is for effects and 'gives'; a weapon or an action has an 'if' of its own"
            raise Faults.of(cause, *path, "if")
        effects, steps = list(ability.effects), dict(ability.steps)
        for n, call in enumerate(ability.gives):
            effects += self._given(call, [*path, "gives", n], steps)
        effects = [_only_if(ability.condition, effect) for effect in effects]
        return ability.model_copy(update={"effects": effects, "steps": steps})

    def status(self, name: str, counter: Counter, path: Path) -> Ability | None:
        """Return the common rule that does what a counter does, if that is anything."""
        effects, steps = list(counter.effects), dict[str, str]()
        for n, call in enumerate(counter.gives):
            effects += self._given(call, [*path, "gives", n], steps)
        effects = [_only_if(name, effect) for effect in effects]
        for n, call in enumerate(counter.gives_attackers):
            at = [*path, "gives_attackers", n]
            for effect in self._given(call, at, steps):
                if effect.when != ATTACKING:
                    raise Faults.of("only an ability that changes its own attacks will do", *at)
                effects.append(_only_if(f"target.{name}", effect))
        if not effects:
            return None
        title = counter.name or Text(en=name)
        return Ability.model_construct(name=title, effects=effects, steps=steps)

    def _given(self, call: object, path: Path, steps: dict[str, str]) -> list[Effect]:
        """Return the effects of an ability as it is called, and add its steps to `steps`."""
        try:
            id, arguments = parse_ability(call, self._abilities)
        except Faults as error:
            raise Faults(error.under(*path)) from None
        if id in self._chain:
            raise Faults.of(f"these give each other: {', '.join(self._chain)}", *path)
        self._chain.append(id)
        ability = self.expanded(self._abilities[id], ["abilities", id])
        self._chain.pop()
        if cause := why_not_given(ability):
            raise Faults.of(f"'{id}' cannot be given, since {cause}", *path)
        if clash := steps.keys() & ability.steps.keys():
            raise Faults.of(f"'{id}' also has a step called '{min(clash)}'", *path)
        params = {
            key: f"({str(value).removesuffix('+')})"
            for key, value in (ability.params | arguments).items()
        }
        steps |= {key: _filled(text, params) for key, text in ability.steps.items()}
        flag = as_name(id)
        if not ability.effects:  # it is only there for formulas to read
            return [Effect(set={flag: "1"})]
        effects = [_with_params(effect, params) for effect in ability.effects]
        if ability.stacks in ("add", "each"):
            return effects
        # A model or weapon that has the ability anyway does not get it twice.
        return [
            _only_if(f"not ({flag} or weapon.{flag})" if e.when == ATTACKING else f"not {flag}", e)
            for e in effects
        ]


def why_not_given(ability: Ability) -> str:
    """Return why `gives` cannot name an ability, or "" if it can."""
    if not ability.modelled:
        return "it is not modelled"
    alters_arms = ability.first or ability.picks_hero or ability.adds_range
    if ability.weapon or ability.actions or ability.shares or alters_arms:
        return "it has more than effects"
    return ""


def _only_if(condition: str | None, effect: Effect) -> Effect:
    if condition is None:
        return effect
    if effect.condition:
        condition = f"({condition}) and ({effect.condition})"
    return effect.model_copy(update={"condition": condition})


def _with_params(effect: Effect, params: Mapping[str, str]) -> Effect:
    update: dict[str, Any] = {}
    for key in ("condition", "within", "amount", "uses"):
        if text := getattr(effect, key):
            update[key] = _filled(text, params)
    for key in ("set", "add", "spend"):
        if texts := getattr(effect, key):
            update[key] = {name: _filled(text, params) for name, text in texts.items()}
    return effect.model_copy(update=update)


def _filled(text: str, params: Mapping[str, str]) -> str:
    return Template(text).safe_substitute(params)
