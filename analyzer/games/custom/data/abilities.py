"""From `ward(5)` on a model to what it does: changes to stats and steps, and results of events."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from string import Template
from typing import Any

from analyzer.dice.expressions import Expression, call, throws_in
from analyzer.dice.spelling import format_expression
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
    """A reroll, set or add on one stat or step, while a condition holds."""

    name: str  # the full name of the stat or step
    verb: Verb
    value: Expression  # what is set or added
    condition: Expression
    role: Role  # the role that the changed unit must have
    scope: str  # the attack or ability in whose steps it applies, or "" for everywhere
    whom: Whom  # friends or enemies make it an aura
    within: float  # an aura's range
    stacks: bool  # each copy counts; otherwise the same change never counts twice
    path: Path = field(compare=False, repr=False)  # where it is written


@dataclass(frozen=True)
class Result:
    """Something that is done to a unit, unless its amount is 0; or for `SET`, below 0."""

    outcome: Outcome
    amount: Expression
    whom: Whom
    within: float = 0  # how far it reaches, if it is for friends or enemies
    counter: int = 0  # the index of the counter that it sets or adds to


@dataclass(frozen=True, eq=False)
class Ability:
    """An ability or a common rule, with its parameters filled in and its formulas resolved."""

    id: str
    name: Text  # with the values of its parameters
    text: Text | None
    modelled: bool  # otherwise it is only words
    first: bool  # a weapon that has it attacks before the others
    stacks: str | None  # how several copies on one holder combine
    params: dict[str, Expression]
    weapon: dict[str, Any] | None  # a weapon that it gives, as written
    steps: dict[str, Expression]  # the rolls that its events read, by full name
    changes: tuple[Change, ...]
    results: dict[Event, list[Result]]  # what it does at each event
    path: Path  # where it is written

    @property
    def has_effects(self) -> bool:
        """Whether it does anything itself. If not, it is a flag that formulas may read."""
        return bool(self.changes or self.results or self.weapon or self.first)

    @property
    def key(self) -> object:
        """A value that is equal for two abilities that play alike."""
        changes = [[v for k, v in vars(change).items() if k != "path"] for change in self.changes]
        return self.id, self.first, self.steps, changes, self.results


class AbilityReader:
    """Resolves one ability. In its methods, `n` is the index of an effect, for a fault's path."""

    def __init__(self, rules: CustomRuleset, names: Names, id: str, path: Path) -> None:
        self._rules, self._names, self._id, self._path = rules, names, id, path
        self._params: dict[str, str] = {}

    def ability(self, template: schema.Ability, arguments: Mapping[str, Any]) -> Ability:
        """Return the ability, with `arguments` in place of its parameters' defaults."""
        written_params = template.params | dict(arguments)
        values = {name: self._parameter(name, value) for name, value in written_params.items()}
        self._params = {name: f"({format_expression(value)})" for name, value in values.items()}
        place = Place(self._id, template.steps)
        steps = {
            f"{self._id}:{name}": self._formula(text, place, "steps", name)
            for name, text in template.steps.items()
        }
        changes: list[Change] = []
        results: dict[Event, list[Result]] = {}
        if template.modelled:
            for n, effect in enumerate(template.effects):
                self._check(effect, n)
                if effect.when in EVENTS:
                    event = EVENTS[effect.when]
                    results.setdefault(event, []).extend(self._results(effect, place, n))
                else:
                    changes += self._changes(effect, n, template.stacks == "each")
        if steps and not results:
            cause = f"only effects of events read them: {', '.join(EVENTS)}"
            raise Faults.of(cause, *self._path, "steps")
        if template.stacks in ("add", "highest", "lowest") and not template.params:
            cause = f"'{template.stacks}' needs params; to have every copy work, write 'each'"
            raise Faults.of(cause, *self._path, "stacks")
        name = template.name or Text(en=self._id)
        weapon = template.weapon
        if weapon:
            weapon = {"name": name} | _filled(weapon, written_params)
        text = template.text
        if text:
            plain = {key: str(value).removesuffix("+") for key, value in written_params.items()}
            text = Text(**_filled(dict(text), plain))
        return Ability(
            id=self._id,
            name=_with_values(name, written_params),
            text=text,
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
        """Fill in a formula's parameters and resolve it. `path` starts from the ability."""
        for name in Template(text).get_identifiers():
            if name not in self._params:
                raise Faults.of(unknown("parameter", name, self._params), *self._path, *path)
        filled = Template(text).safe_substitute(self._params)
        return self._names.formula(filled, place, [*self._path, *path])

    def _fault(self, cause: str, n: int, *keys: str) -> Faults:
        return Faults.of(cause, *self._path, "effects", n, *keys)

    def _check(self, effect: Effect, n: int) -> None:
        """Refuse an effect whose keys do not go together."""
        with_steps = [id for id, ability in self._owners().items() if ability.steps]
        whens = [ALWAYS, ATTACKING, ATTACKED, *EVENTS, *with_steps]
        if effect.when not in whens:
            raise self._fault(unknown("moment", effect.when, whens), n, "when")
        if not (effect.set or effect.add or effect.reroll or effect.do):
            raise self._fault("it does nothing; give it set, add, reroll or do", n)
        if (effect.within is None) == (effect.whom in ("friends", "enemies")):
            raise self._fault("'within' and 'whom: friends' or 'enemies' go together", n)
        if (effect.amount is None) == (effect.do in ("wound", "heal")):
            raise self._fault("'amount' and 'do: wound' or 'heal' go together", n)
        if effect.when in EVENTS and effect.reroll:
            raise self._fault("an event has no roll to make again", n, "reroll")
        if effect.when not in EVENTS and effect.do:
            raise self._fault(f"it needs an event for 'when': {', '.join(EVENTS)}", n, "do")
        if effect.when == "death" and effect.whom == "self" and not self._rules.turn.units:
            cause = "a lone model is gone by then; give 'whom' as other, friends or enemies"
            raise self._fault(cause, n)
        if effect.whom == "other" and effect.when not in WITH_AN_OTHER:
            cause = f"there is an 'other' only in {', '.join(WITH_AN_OTHER)}"
            raise self._fault(cause, n, "whom")

    def _owners(self) -> dict[str, schema.Ability]:
        """Return every ability and common rule as it is written, by id."""
        return self._rules.abilities | self._rules.rules

    def _within(self, effect: Effect, n: int) -> float:
        reach = self._formula(effect.within or "0", Place(role=""), "effects", n, "within")
        if not isinstance(reach, int | float):
            raise self._fault("must be a number", n, "within")
        return reach

    def _condition(self, effect: Effect, place: Place, n: int) -> Expression:
        condition = self._formula(effect.condition or "1", place, "effects", n, "if")
        parts = len(effect.set) + len(effect.add)
        if effect.reroll:
            parts += 1
        if effect.do:
            parts += 1
        if parts > 1 and throws_in(condition):
            cause = "its dice would be rolled again for each thing that the effect does"
            raise self._fault(f"{cause}; roll them in a step, or split the effect", n, "if")
        return condition

    def _results(self, effect: Effect, place: Place, n: int) -> Iterator[Result]:
        """Yield what an effect does at its event. Its condition becomes part of each amount."""
        condition = self._condition(effect, place, n)
        whom = Whom[effect.whom.upper()]
        within = self._within(effect, n)
        counters = list(self._rules.counters)
        for outcome, key in ((Outcome.SET, "set"), (Outcome.ADD, "add")):
            for name, text in getattr(effect, key).items():
                if name not in counters:
                    cause = f"an event changes only counters: {unknown('counter', name, counters)}"
                    raise self._fault(cause, n, key, name)
                value = self._formula(text, place, "effects", n, key, name)
                if outcome == Outcome.SET:  # 0 can be set, so -1 stands for doing nothing
                    amount = call("if", condition, call("max", value, 0), -1)
                else:
                    amount = call("if", condition, value, 0)
                yield Result(outcome, amount, whom, within, counters.index(name))
        if effect.do:
            value = self._formula(effect.amount or "1", place, "effects", n, "amount")
            yield Result(Outcome[effect.do.upper()], call("if", condition, value, 0), whom, within)

    def _changes(self, effect: Effect, n: int, stacks: bool) -> Iterator[Change]:
        """Yield an effect's changes, once for each place in which it applies."""
        # Each has the verb, the name that it changes, its formula, and its keys in the effect.
        written: list[tuple[Verb, str, str, tuple[str, ...]]] = []
        if effect.reroll:
            written.append((Verb.REROLL, effect.reroll, "0", ("reroll",)))
        written += [(Verb.SET, name, text, ("set", name)) for name, text in effect.set.items()]
        written += [(Verb.ADD, name, text, ("add", name)) for name, text in effect.add.items()]
        within = self._within(effect, n)
        for place in self._places(effect.when):
            condition = self._condition(effect, place, n)
            for verb, name, text, keys in written:
                path = [*self._path, "effects", n, *keys]
                yield Change(
                    name=self._changeable(name, place, path),
                    verb=verb,
                    value=self._formula(text, place, "effects", n, *keys),
                    condition=condition,
                    role=Role[place.role.upper()],
                    scope=place.owner,
                    whom=Whom[effect.whom.upper()],
                    within=within,
                    stacks=stacks,
                    path=path,
                )

    def _places(self, when: str) -> list[Place]:
        """Return the places in which an effect with this `when` applies."""
        if when == ALWAYS:
            return [Place(role="attacker"), Place(role="target")]
        if when in (ATTACKING, ATTACKED):
            role = "attacker" if when == ATTACKING else "target"
            return [Place(ATTACK, self._rules.attack.steps, role, in_attack=True)]
        return [Place(when, self._owners()[when].steps)]

    def _changeable(self, name: str, place: Place, path: Path) -> str:
        """Return the full name of a stat or step, or raise `Faults` if no effect may change it."""
        try:
            full = self._names.full_name(name, place)
        except InputError as error:
            is_of_attack = name in self._rules.attack.steps or name.startswith("weapon.")
            cause = str(error)
            if is_of_attack and not place.in_attack:
                cause = "an attack's steps and weapon are changed 'when: attacking' or 'attacked'"
            raise Faults.of(cause, *path) from None
        role, _dot, stat = full.partition(".")
        stats = self._rules.stats.weapon if role == "weapon" else self._names.model_stats
        if not is_step(full) and (stat not in stats or role == "target_weapon"):
            raise Faults.of(f"'{name}' is no stat or step; a counter is changed by an event", *path)
        if not is_step(full) and stat in FIXED["weapon" if role == "weapon" else "model"]:
            raise Faults.of(f"no effect can change '{stat}'; an upgrade can", *path)
        return full


def _with_values(name: Text, params: Mapping[str, Any]) -> Text:
    """Return an ability's name with its parameters' values after it, as in `Ward (5+)`."""
    values = f" ({', '.join(map(str, params.values()))})" if params else ""
    translations = dict(name)
    for language, words in name:
        if words:
            translations[language] = words + values
    return Text(**translations)


def _filled(value: Any, params: Mapping[str, Any]) -> Any:
    """Return written data with each `$parameter` in its strings replaced."""
    if isinstance(value, dict):
        return {key: _filled(item, params) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, params) for item in value]
    if isinstance(value, str):
        return Template(value).safe_substitute(params)
    return value
