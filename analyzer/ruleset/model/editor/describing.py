"""What differs between two versions of a ruleset, in words, however each is laid out."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from analyzer.language import _, figure
from analyzer.ruleset.model.overrides import ADDED_TO_MODELS
from analyzer.ruleset.model.schema import Ruleset, Text
from analyzer.ruleset.yaml.dumping import flow

_LONGEST_QUOTED = 40  # characters of a value
_NOT_RULES = ("rosters", "extends", "format", "scenario")  # `scenario` shows in the one played

# Takes a key and whether it is a weapon's. Returns its title, and its value when it is left out.
Stat = Callable[[str, bool], tuple[str, Any]]


class Differences:
    """Describes the changes from an old ruleset to a new one, in a short line for each."""

    def __init__(self, old: Ruleset, new: Ruleset, stat: Stat) -> None:
        self._old = old
        self._new = new
        self._stat = stat

    def of_roster(self, roster: str) -> list[str]:
        """A roster's changes, but for its price, limit and upgrades. One to all is said once."""
        old_fields, old_models = _fields_and_models(dict(self._old)["rosters"][roster])
        new_fields, new_models = _fields_and_models(dict(self._new)["rosters"][roster])
        lines = [*self._of_fields(old_fields, new_fields)]
        lines += _losses_and_gains(old_models, new_models)
        lines_by_model = {
            name: list(self._of_fields(old_models[name], new_models[name]))
            for name in new_models
            if name in old_models
        }
        counts = Counter(line for model_lines in lines_by_model.values() for line in model_lines)
        for name, model_lines in lines_by_model.items():
            for line in model_lines:
                if counts[line] == len(lines_by_model):
                    lines.append(line)
                else:
                    lines.append(f"{name}: {line}")
        return list(dict.fromkeys(lines))

    def of_rules(self, played: str) -> list[str]:
        """The changes outside the rosters and the played scenario, which `of_settings` covers."""
        old = _plain(self._old, without=_NOT_RULES)
        new = _plain(self._new, without=_NOT_RULES)
        for version in (old, new):
            version["scenarios"].pop(played, None)
            for upgrade in version.get("upgrades", {}).values():
                upgrade.pop("points", None)  # which is told with each roster that pays it
        return list(self._of_fields(old, new))

    def of_settings(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
        """The changes between the settings of two scenarios."""
        return list(self._of_fields(old, new))

    def _of_fields(
        self, old: Mapping[str, Any], new: Mapping[str, Any], of_weapon: bool = False
    ) -> Iterator[str]:
        for key in {**old, **new}:
            title, default = self._stat(key, of_weapon)
            before = _value_or_default(old, key, default)
            after = _value_or_default(new, key, default)
            if _canonical(before) != _canonical(after):
                yield from self._of_field(key, title, before, after)

    def _of_field(self, key: str, title: str, old: Any, new: Any) -> Iterator[str]:
        if isinstance(old or new, list):
            old_items = old or []
            new_items = new or []
            if all(map(_is_named, [*old_items, *new_items])):
                are_weapons = key == "weapons"
                yield from self._of_records(_by_name(old_items), _by_name(new_items), are_weapons)
                return
            if key in ("weapons", *ADDED_TO_MODELS):
                yield from self._of_references(key, old_items, new_items)
                return
        if isinstance(old, dict) and isinstance(new, dict):
            for line in self._of_fields(old, new):
                yield f"{title}: {line}"
        else:
            yield _of_value(title, old, new)

    def _of_records(
        self, old: dict[str, Any], new: dict[str, Any], are_weapons: bool
    ) -> Iterator[str]:
        """The changes between two sets of records, each keyed by name."""
        yield from _losses_and_gains(old, new)
        for name in new:
            if name not in old:
                continue
            if lines := list(self._of_fields(old[name], new[name], are_weapons)):
                yield f"{name}: {', '.join(lines)}"

    def _of_references(self, section: str, old: list[Any], new: list[Any]) -> Iterator[str]:
        """What a list of ids, such as a model's abilities, has lost and gained."""
        before = {str(_canonical(item)): self._name_of(item, section) for item in old}
        after = {str(_canonical(item)): self._name_of(item, section) for item in new}
        for item, name in before.items():
            if item not in after:
                yield _("loses {what}", what=name)
        for item, name in after.items():
            if item not in before:
                yield _("gains {what}", what=name)

    def _name_of(self, item: object, section: str) -> str:
        """The name of the section's entry that an item refers to, or else the item's own name."""
        entries = getattr(self._new, section, None)
        if isinstance(entries, dict):
            if name := getattr(entries.get(str(item)), "name", None):
                return str(name)
        if isinstance(item, dict) and item.get("name"):
            return str(item["name"])
        return str(item)


def _value_or_default(fields: Mapping[str, Any], key: str, default: Any) -> Any:
    if fields.get(key) is None:
        return default
    return fields[key]


def _losses_and_gains(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    losses = [_("loses {what}", what=name) for name in old if name not in new]
    gains = [_("gains {what}", what=name) for name in new if name not in old]
    return losses + gains


def _of_value(title: str, old: object, new: object) -> str:
    if isinstance(old or new, bool):
        if new:
            return _("now {what}", what=title)
        return _("no longer {what}", what=title)
    before = _in_words(old)
    after = _in_words(new)
    if before != after and max(len(before), len(after)) <= _LONGEST_QUOTED:
        return f"{title} {before} → {after}"
    if old is not None and new is not None:
        return _("{what} changed", what=title)
    if new:
        return _("{what} added", what=title)
    return _("{what} removed", what=title)


def _in_words(value: object) -> str:
    if value is None:
        return "–"
    if isinstance(value, list | dict):
        return flow(_canonical(value))
    if isinstance(value, int | float):
        return figure(value, ".10g")
    return str(value)


def _plain(value: Any, without: tuple[str, ...] = ()) -> Any:
    """A value with its records as mappings, under the keys that a file has. A `Text` stays."""
    if isinstance(value, BaseModel) and not isinstance(value, Text):
        fields = type(value).model_fields
        return {fields[key].alias or key: _plain(item) for key, item in value if key not in without}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value


def _canonical(value: Any) -> Any:
    """The form in which values are compared: `3`, `3.0` and `3+` agree, as do all empty values."""
    if isinstance(value, Text):
        return [value.en or value.ru, value.ru or value.en]
    if isinstance(value, dict):
        return {key: _canonical(item) for key, item in value.items() if item is not None} or ""
    if isinstance(value, list):
        return [_canonical(item) for item in value] or ""
    if value is None or value is False:
        return ""
    return " ".join(str(value).lower().split()).removesuffix("+").removesuffix(".0")


def _is_named(item: object) -> bool:
    return isinstance(item, dict) and isinstance(item.get("name"), Text)


def _by_name(records: list[dict[str, Any]]) -> dict[str, Any]:
    """The records keyed by name. A repeated or missing name is told apart by its number."""
    named: dict[str, Any] = {}
    for number, record in enumerate(records, 1):
        name = str(record.get("name") or _("model {n}", n=number))
        if name in named:
            name = f"{name} ({number})"
        named[name] = record | {"name": None}
    return named


def _fields_and_models(roster: BaseModel) -> tuple[dict[str, Any], dict[str, Any]]:
    """A roster's own fields; and its models by name, each with the stats that the roster gives."""
    fields = _plain(roster, without=("points", "limit", "upgrades"))
    if not isinstance(fields.get("models"), list):
        return fields, {}
    models = fields.pop("models")
    if not models:  # the roster is its own single model
        models = [{}]
    model_keys = list(models[0] or fields)
    for key in model_keys:
        if key == "name" or key not in fields:
            continue
        shared = fields.pop(key)
        for model in models:
            if key in ADDED_TO_MODELS:
                model[key] = [*shared, *model.get(key, ())]
            elif model.get(key) is None:
                model[key] = shared
    if len(models) == 1:  # its name does not tell it from any other
        models[0].pop("name", None)
        return fields | models[0], {}
    return fields, _by_name(models)
