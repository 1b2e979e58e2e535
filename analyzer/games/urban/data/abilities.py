"""From `nine-lives(3)` on a model to an ability with its numbers filled in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from string import Template
from typing import Any

from pydantic import ValidationError

from analyzer.errors import unknown
from analyzer.games.urban.data.effects import Effect
from analyzer.games.urban.data.schema import AbilityTemplate, Weapon
from analyzer.games.urban.data.vocabulary import Do
from analyzer.ruleset.model.calls import parse_ability
from analyzer.ruleset.model.schema import Text, Words
from analyzer.ruleset.model.tree import slug
from analyzer.ruleset.model.validation import Fault, Faults, Strict, faults_of

_CHARGE_KEYS = ("damage", "type", "area", "pierce", "armour_piercing", "knockback", "pool")


# An ability with its parameters filled in.
class Ability(Strict):
    id: str
    name: Text
    text: Text | None
    modelled: bool
    options: list[Words]
    tags: list[Words]
    weapon: Weapon | None
    effects: list[Effect]

    @property
    def plants(self) -> bool:
        """Whether its weapon is a charge."""
        return any(effect.do == Do.PLANT for effect in self.effects)


@dataclass(frozen=True)
class Library:
    """A ruleset's abilities, by id."""

    templates: Mapping[str, AbilityTemplate]

    def faults(self) -> Iterator[Fault]:
        """What is wrong with the abilities as they are defined, used or not."""
        for name, template in self.templates.items():
            try:
                _filled(name, template, {})
            except Faults as error:
                yield from error.under("abilities", name)

    def ability(self, written: object) -> Ability:
        """Resolve one entry of a model's list of abilities: a name, a call or a definition."""
        if isinstance(written, dict) and written.keys() & AbilityTemplate.model_fields:
            return _defined_in_place(written)
        name, arguments = parse_ability(written, self.templates)
        try:
            return _filled(name, self.templates[name], arguments)
        except Faults as error:
            path, cause = error.faults[0]
            raise Faults.of(f"in '{name}', {'.'.join(map(str, path[-1:]))} {cause}") from None


def _defined_in_place(written: dict[str, Any]) -> Ability:
    try:
        template = AbilityTemplate.model_validate(written)
    except ValidationError as error:
        raise Faults(faults_of(AbilityTemplate, error)) from None
    if template.name is None:
        raise Faults.of("is missing", "name")
    return _filled(slug(template.name.fixed), template, {})


def _filled(name: str, template: AbilityTemplate, arguments: dict[str, Any]) -> Ability:
    """Make an ability from its template. `arguments` override the template's parameters."""
    params = template.params | arguments
    title = template.name or Text(en=name)
    weapon = template.weapon
    if weapon:
        weapon = {"name": title} | weapon
        if any(isinstance(e, dict) and e.get("do") == "plant" for e in template.effects):
            weapon = {"melee": True} | weapon  # a charge has no range of its own
    if template.modelled and not (template.effects or weapon or template.tags):
        raise Faults.of("does nothing; give it effects, or mark it 'modelled: false'")
    texts = None
    if template.text:
        texts = {
            language: Template(text).safe_substitute(params) for language, text in template.text
        }
    fields: dict[str, Any] = {
        "id": name,
        "name": title,
        "text": texts,
        "modelled": template.modelled,
        "options": template.options,
        "tags": template.tags,
        "weapon": None,
        "effects": [],
    }
    if template.modelled:
        fields["weapon"] = _substituted(weapon, params, "weapon")
        fields["effects"] = _substituted(template.effects, params, "effects")
    try:
        ability = Ability.model_validate(fields)
    except ValidationError as error:
        raise Faults(faults_of(Ability, error)) from None
    for n, effect in enumerate(ability.effects):
        if effect.option is not None and effect.option not in ability.options:
            raise Faults.of(
                unknown("option", effect.option, ability.options), "effects", n, "option"
            )
    if ability.plants:
        _check_charge(ability, template)
    return ability


def _check_charge(ability: Ability, template: AbilityTemplate) -> None:
    charge = ability.weapon
    if charge is None or charge.damage is None:
        cause = "'plant' needs the ability's weapon as its charge, such as {damage: 3d8, area: 5}"
        raise Faults.of(cause, "weapon")
    unread = (template.weapon or {}).keys() - {"name", *_CHARGE_KEYS}
    if unread:
        key = min(unread)
        raise Faults.of(
            f"a charge takes no '{key}'; it takes {', '.join(_CHARGE_KEYS)}, "
            "and its effect takes 'within' and 'uses'",
            "weapon",
            key,
        )
    lies_still = any(e.do == Do.PLANT and e.fuse != "sticky" for e in ability.effects)
    if lies_still and not charge.area:
        raise Faults.of("a charge needs an area, unless it has 'fuse: sticky'", "weapon")


def _substituted(value: Any, params: dict[str, Any], *path: str | int) -> Any:
    """A value with each `$param` in it replaced, except in names. `path` is where it is."""
    if isinstance(value, dict):
        filled = dict(value)
        for key, item in value.items():
            if key != "name":
                filled[key] = _substituted(item, params, *path, key)
        return filled
    if isinstance(value, list):
        return [_substituted(item, params, *path, n) for n, item in enumerate(value)]
    if isinstance(value, str) and value.startswith("$"):
        if value[1:] not in params:
            raise Faults.of(unknown("parameter", value[1:], params), *path)
        return params[value[1:]]
    return value
