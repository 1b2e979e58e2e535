"""From `ward(5)` on a model to what it does: changes to stats and steps, and results of events."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from string import Template
from typing import Any

from analyzer.dice.expressions import Expression, call, throws_in
from analyzer.dice.spelling import spelt
from analyzer.errors import InputError, unknown
from analyzer.games.custom.data import schema
from analyzer.games.custom.data.names import ATTACK, Names, Place, is_step
from analyzer.games.custom.data.schema import CustomRuleset, Effect, Stat
from analyzer.games.custom.data.values import read_value
from analyzer.games.custom.data.vocabulary import (
    ALWAYS,
    ATTACKED,
    ATTACKING,
    EVENTS,
    FIXED,
    WITH_AN_OTHER,
    Event,
    Outcome,
    Role,
    Verb,
    Whom,
)
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Faults


@dataclass(frozen=True)
class Change:
    """To one stat or step, while a condition holds."""

    name: str
    verb: Verb
    value: Expression
    condition: Expression
    role: Role  # that the one who has it must be in
    scope: str  # the owner of the steps in which it applies; or nothing, for everywhere
    whom: Whom
    within: float
    stacks: bool  # each copy counts; or else the same change never counts twice
    path: Path = field(compare=False, repr=False)


@dataclass(frozen=True)
class Result:
    """Something that follows, if its amount is not 0; or for `SET`, not below 0."""

    outcome: Outcome
    amount: Expression
    whom: Whom
    within: float = 0
    counter: int = 0


@dataclass(frozen=True, eq=False)
class Ability:
    id: str
    name: Text
    text: Text | None
    modelled: bool
    first: bool
    stacks: str | None
    params: dict[str, Expression]
    weapon: dict[str, Any] | None
    steps: dict[str, Expression]
    changes: tuple[Change, ...]
    results: dict[Event, list[Result]]
    path: Path

    @property
    def key(self) -> object:
        """All that it does."""
        changes = [[v for k, v in vars(change).items() if k != "path"] for change in self.changes]
        return self.id, self.first, self.steps, changes, self.results


class Reader:
    """Of one ability, with values for its parameters."""

    def __init__(self, rules: CustomRuleset, names: Names, id: str, path: Path) -> None:
        self._rules, self._names, self._id, self._path = rules, names, id, path
        self._params: dict[str, str] = {}

    def ability(self, template: schema.Ability, given: Mapping[str, Any]) -> Ability:
        typed = template.params | dict(given)
        values = {name: self._parameter(name, value) for name, value in typed.items()}
        self._params = {name: f"({spelt(value)})" for name, value in values.items()}
        own = Place(self._id, template.steps)
        steps = {
            f"{self._id}:{name}": self._formula(text, own, "steps", name)
            for name, text in template.steps.items()
        }
        changes: list[Change] = []
        results: dict[Event, list[Result]] = {}
        for n, effect in enumerate(template.effects if template.modelled else ()):
            self._check(effect, n)
            if effect.when in EVENTS:
                results.setdefault(EVENTS[effect.when], []).extend(self._results(effect, own, n))
            else:
                changes += self._changes(effect, n, template.stacks == "each")
        if steps and not results:
            cause = f"only effects of events read them: {', '.join(EVENTS)}"
            raise Faults.of(cause, *self._path, "steps")
        if template.stacks in ("add", "highest", "lowest") and not template.params:
            cause = f"'{template.stacks}' needs params; to have every copy work, write 'each'"
            raise Faults.of(cause, *self._path, "stacks")
        name = template.name or Text(en=self._id)
        numbers = f" ({', '.join(map(str, typed.values()))})" if typed else ""
        weapon = template.weapon and {"name": name} | _filled(template.weapon, typed)
        plain = {key: str(value).removesuffix("+") for key, value in typed.items()}
        return Ability(
            id=self._id,
            name=Text(**{language: words and words + numbers for language, words in name}),
            text=template.text and Text(**_filled(dict(template.text), plain)),
            modelled=template.modelled,
            first=template.first,
            stacks=template.stacks,
            params=values,
            weapon=weapon if template.modelled else None,
            steps=steps,
            changes=tuple(changes),
            results=results,
            path=self._path,
        )

    def _parameter(self, name: str, value: object) -> Expression:
        try:
            return read_value(value, name, Stat(), self._rules.length_unit)
        except InputError as error:
            raise Faults.of(str(error), *self._path, "params", name) from None

    def _formula(self, text: str, place: Place, *path: str | int) -> Expression:
        for name in Template(text).get_identifiers():
            if name not in self._params:
                raise Faults.of(unknown("parameter", name, self._params), *self._path, *path)
        filled = Template(text).safe_substitute(self._params)
        return self._names.formula(filled, place, [*self._path, *path])

    def _refuse(self, cause: str, n: int, *keys: str) -> Faults:
        return Faults.of(cause, *self._path, "effects", n, *keys)

    def _check(self, effect: Effect, n: int) -> None:
        with_steps = [id for id, ability in self._owners().items() if ability.steps]
        whens = [ALWAYS, ATTACKING, ATTACKED, *EVENTS, *with_steps]
        if effect.when not in whens:
            raise self._refuse(unknown("moment", effect.when, whens), n, "when")
        if not (effect.set or effect.add or effect.reroll or effect.do):
            raise self._refuse("it does nothing; give it set, add, reroll or do", n)
        if (effect.within is None) == (effect.whom in ("friends", "enemies")):
            raise self._refuse("'within' and 'whom: friends' or 'enemies' go together", n)
        if (effect.amount is None) == (effect.do in ("wound", "heal")):
            raise self._refuse("'amount' and 'do: wound' or 'heal' go together", n)
        if effect.when in EVENTS and effect.reroll:
            raise self._refuse("an event has no roll to make again", n, "reroll")
        if effect.when not in EVENTS and effect.do:
            raise self._refuse(f"it needs an event for 'when': {', '.join(EVENTS)}", n, "do")
        if effect.when == "death" and effect.whom == "self" and not self._rules.turn.units:
            cause = "a lone model is gone by then; give 'whom' as other, friends or enemies"
            raise self._refuse(cause, n)
        if effect.whom == "other" and effect.when not in WITH_AN_OTHER:
            cause = f"there is an 'other' only in {', '.join(WITH_AN_OTHER)}"
            raise self._refuse(cause, n, "whom")

    def _owners(self) -> dict[str, schema.Ability]:
        return self._rules.abilities | self._rules.rules

    def _within(self, effect: Effect, n: int) -> float:
        reach = self._formula(effect.within or "0", Place(role=""), "effects", n, "within")
        if not isinstance(reach, int | float):
            raise self._refuse("must be a number", n, "within")
        return reach

    def _condition(self, effect: Effect, place: Place, n: int) -> Expression:
        condition = self._formula(effect.condition or "1", place, "effects", n, "if")
        parts = len(effect.set) + len(effect.add) + bool(effect.reroll) + bool(effect.do)
        if parts > 1 and throws_in(condition):
            cause = "its dice would be rolled again for each thing that the effect does"
            raise self._refuse(f"{cause}; roll them in a step, or split the effect", n, "if")
        return condition

    def _results(self, effect: Effect, place: Place, n: int) -> Iterator[Result]:
        condition, whom = self._condition(effect, place, n), Whom[effect.whom.upper()]
        within, counters = self._within(effect, n), list(self._rules.counters)
        for outcome, key in ((Outcome.SET, "set"), (Outcome.ADD, "add")):
            for name, text in getattr(effect, key).items():
                if name not in counters:
                    cause = f"an event changes only counters: {unknown('counter', name, counters)}"
                    raise self._refuse(cause, n, key, name)
                value, otherwise = self._formula(text, place, "effects", n, key, name), 0
                if outcome == Outcome.SET:
                    value, otherwise = call("max", value, 0), -1
                amount = call("if", condition, value, otherwise)
                yield Result(outcome, amount, whom, within, counters.index(name))
        if effect.do:
            value = self._formula(effect.amount or "1", place, "effects", n, "amount")
            yield Result(Outcome[effect.do.upper()], call("if", condition, value, 0), whom, within)

    def _changes(self, effect: Effect, n: int, stacks: bool) -> Iterator[Change]:
        written = [(Verb.REROLL, "reroll", effect.reroll, "0")] if effect.reroll else []
        written += [(Verb.SET, "set", name, text) for name, text in effect.set.items()]
        written += [(Verb.ADD, "add", name, text) for name, text in effect.add.items()]
        whom, within = Whom[effect.whom.upper()], self._within(effect, n)
        for place in self._places(effect.when):
            condition, role = self._condition(effect, place, n), Role[place.role.upper()]
            for verb, key, name, text in written:
                path = ("effects", n, key, name)[: 3 + (verb != Verb.REROLL)]
                full = self._changeable(name, place, [*self._path, *path])
                value = self._formula(text, place, *path)
                at = [*self._path, *path]
                yield Change(
                    full, verb, value, condition, role, place.owner, whom, within, stacks, at
                )

    def _places(self, when: str) -> list[Place]:
        if when == ALWAYS:
            return [Place(role="attacker"), Place(role="target")]
        if when in (ATTACKING, ATTACKED):
            role = "attacker" if when == ATTACKING else "target"
            return [Place(ATTACK, self._rules.attack.steps, role, in_attack=True)]
        return [Place(when, self._owners()[when].steps)]

    def _changeable(self, name: str, place: Place, path: Path) -> str:
        try:
            full = self._names.full_name(name, place)
        except InputError as error:
            is_of_attack = name in self._rules.attack.steps or name.startswith("weapon.")
            hint = "an attack's steps and weapon are changed 'when: attacking' or 'attacked'"
            raise Faults.of(
                hint if is_of_attack and not place.in_attack else str(error), *path
            ) from None
        role, _dot, stat = full.partition(".")
        stats = self._rules.stats.weapon if role == "weapon" else self._names.model_stats
        if not is_step(full) and (stat not in stats or role == "target_weapon"):
            raise Faults.of(f"'{name}' is no stat or step; a counter is changed by an event", *path)
        if not is_step(full) and stat in FIXED["weapon" if role == "weapon" else "model"]:
            raise Faults.of(f"no effect can change '{stat}'; an upgrade can", *path)
        return full


def _filled(value: Any, params: Mapping[str, Any]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(item, params) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, params) for item in value]
    return Template(value).safe_substitute(params) if isinstance(value, str) else value
