"""From `ward(5)` on a model to what it does: its changes, its responses, and its actions."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from string import Template
from typing import Any

from analyzer.dice.expressions import Expression
from analyzer.dice.spelling import format_expression
from analyzer.errors import InputError
from analyzer.games.custom.data import schema
from analyzer.games.custom.data.actions import Action, Giver, read_action
from analyzer.games.custom.data.effects import Change, EffectReader, Formulas, Result
from analyzer.games.custom.data.names import Names, Place
from analyzer.games.custom.data.schema import CustomRuleset, Stat
from analyzer.games.custom.data.values import read_value
from analyzer.games.custom.data.vocabulary import EVENTS, WITH_AN_OTHER, Event
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Faults
from analyzer.run.digest import digest


@dataclass(frozen=True, eq=False)
class Ability:
    """An ability or a common rule, with its parameters filled in and its formulas resolved."""

    id: str
    name: Text  # with the values of its parameters
    text: Text | None
    modelled: bool  # otherwise it is only words
    first: bool  # a weapon that has it attacks before the others
    picks_hero: bool  # blows go to the model that would be hit last
    adds_range: float  # to ranged weapons
    stacks: str | None  # how several copies on one holder combine
    params: dict[str, Expression]
    weapon: dict[str, Any] | None  # a weapon that it gives, as written
    steps: dict[str, Expression]  # the rolls that its events read, by full name
    changes: tuple[Change, ...]
    results: dict[Event, list[Result]]  # what it does at each event
    actions: tuple[Action, ...]
    shares: tuple[Any, ...]  # the abilities that its whole unit has, as they are written
    replaceable: bool  # it came with a starter system
    path: Path  # where it is written

    @property
    def has_effects(self) -> bool:
        """Whether it does anything itself. If not, it is a flag that formulas may read."""
        parts = self.changes, self.results, self.actions, self.weapon, self.alters_arms, self.shares
        return any(parts)

    @property
    def alters_arms(self) -> bool:
        """Whether it changes how a weapon is used, by a key and not by an effect."""
        return self.first or self.picks_hero or self.adds_range != 0

    @property
    def has_options(self) -> bool:
        """Whether a player decides on any of its effects."""
        payments = [change.payment for change in self.changes]
        payments += [result.payment for results in self.results.values() for result in results]
        return any(payment and payment.is_optional for payment in payments)

    @functools.cached_property
    def key(self) -> str:
        """A digest that is equal for two abilities that play alike."""
        changes = [[v for k, v in vars(change).items() if k != "path"] for change in self.changes]
        actions = [action.key for action in self.actions]
        arms = self.first, self.picks_hero, self.adds_range
        return digest(self.id, arms, self.steps, changes, self.results, actions)


def read_ability(
    rules: CustomRuleset,
    names: Names,
    id: str,
    template: schema.Ability,
    arguments: Mapping[str, Any],
    path: Path,
) -> Ability:
    """Return the ability that is written at `path`, with `arguments` for its parameters."""
    written_params = template.params | dict(arguments)
    values = {key: _parameter(rules, key, value, path) for key, value in written_params.items()}
    params = {key: f"({format_expression(value)})" for key, value in values.items()}
    formulas = Formulas(rules, names, params)
    name = template.name or Text(en=id)
    has_other = any(effect.when in WITH_AN_OTHER for effect in template.effects)
    has_other |= any(action.target for action in template.actions.values())
    place = Place(id, template.steps, has_other=has_other)
    steps = {
        f"{id}:{step}": formulas.read(text, place, [*path, "steps", step])
        for step, text in template.steps.items()
    }

    changes: list[Change] = []
    results: dict[Event, list[Result]] = {}
    actions = []
    if template.modelled:
        for n, effect in enumerate(template.effects):
            reader = EffectReader(formulas, effect, id, str(name), n, [*path, "effects", n])
            event = reader.event()
            if event is None:
                changes += reader.changes(stacks=template.stacks == "each")
            else:
                results.setdefault(event, []).extend(reader.event_results(event, place))
        giver = Giver(id, steps, formulas.payment(template, id, str(name), path))
        for key, action in template.actions.items():
            actions.append(read_action(formulas, key, action, giver, [*path, "actions", key]))
    _check(template, has_rolls_to_make=bool(results or actions), path=path)

    adds_range = formulas.number(template.adds_range or "0", [*path, "adds_range"])
    weapon = None
    if template.weapon and template.modelled:
        weapon = {"name": name} | _filled(template.weapon, written_params)
    text = template.text
    if text:
        plain = {key: str(value).removesuffix("+") for key, value in written_params.items()}
        text = Text(**_filled(dict(text), plain))
    return Ability(
        id=id,
        name=_with_values(name, written_params),
        text=text,
        modelled=template.modelled,
        first=template.first,
        picks_hero=template.picks_hero and template.modelled,
        adds_range=adds_range if template.modelled else 0,
        stacks=template.stacks,
        params=values,
        weapon=weapon,
        steps=steps,
        changes=tuple(changes),
        results=results,
        actions=tuple(actions),
        shares=tuple(_filled(template.shares, written_params)) if template.modelled else (),
        replaceable=template.replaceable,
        path=path,
    )


def _parameter(rules: CustomRuleset, name: str, value: object, path: Path) -> Expression:
    try:
        return read_value(value, name, Stat(), rules.length_unit)
    except InputError as error:
        raise Faults.of(str(error), *path, "params", name) from None


def _check(template: schema.Ability, has_rolls_to_make: bool, path: Path) -> None:
    """Refuse the keys of an ability that would be ignored."""
    if template.steps and not has_rolls_to_make:
        cause = f"only its actions read them, and effects of events: {', '.join(EVENTS)}"
        raise Faults.of(cause, *path, "steps")
    if template.stacks in ("add", "highest", "lowest") and not template.params:
        cause = f"'{template.stacks}' needs params; to have every copy work, write 'each'"
        raise Faults.of(cause, *path, "stacks")
    if template.uses and not template.actions:
        cause = "here it limits the ability's actions, and it has none; put it on an effect"
        raise Faults.of(cause, *path, "uses")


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
