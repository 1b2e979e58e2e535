"""What differs between two versions of a ruleset, in words, however each is laid out."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from analyzer.language import _, figure
from analyzer.ruleset.model.overrides import ADDED_TO_MODELS
from analyzer.ruleset.model.schema import Ruleset, Text
from analyzer.ruleset.yaml.dumping import flow

_LONGEST = 40  # letters of a value that is quoted
_NOT_RULES = ("rosters", "extends", "format", "scenario")  # `scenario` shows in the one played

# A key and whether it is a weapon's, to what it is called and what it is when left out.
Stat = Callable[[str, bool], tuple[str, Any]]


class Differences:
    def __init__(self, old: Ruleset, new: Ruleset, stat: Stat) -> None:
        self._old, self._new, self._stat = old, new, stat

    def of_roster(self, roster: str) -> list[str]:
        """All but its price and its limit. What happens to every model is said once."""
        (old, old_models), (new, new_models) = (
            _with_models(dict(rules)["rosters"][roster]) for rules in (self._old, self._new)
        )
        lines = [*self._of_fields(old, new), *self._comings_and_goings(old_models, new_models)]
        kept = [name for name in new_models if name in old_models]
        each = {name: list(self._of_fields(old_models[name], new_models[name])) for name in kept}
        times = Counter(line for own in each.values() for line in own)
        for name, own in each.items():
            lines += [line if times[line] == len(kept) else f"{name}: {line}" for line in own]
        return list(dict.fromkeys(lines))

    def of_rules(self, played: str) -> list[str]:
        """All but the scenario that is played, whose settings are compared in full."""
        old, new = (_plain(rules, _NOT_RULES) for rules in (self._old, self._new))
        for rules in (old, new):
            rules["scenarios"] = {k: v for k, v in rules["scenarios"].items() if k != played}
        return list(self._of_fields(old, new))

    def of_settings(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
        return list(self._of_fields(old, new))

    def _of_fields(
        self, old: Mapping[str, Any], new: Mapping[str, Any], of_weapon: bool = False
    ) -> Iterator[str]:
        for key in {**old, **new}:
            title, default = self._stat(key, of_weapon)
            a, b = (default if side.get(key) is None else side[key] for side in (old, new))
            if _canonical(a) == _canonical(b):
                continue
            if isinstance(a or b, list) and all(map(_is_named, [*(a or ()), *(b or ())])):
                yield from self._of_records(_by_name(a or []), _by_name(b or []), key == "weapons")
            elif isinstance(a or b, list) and key in ("weapons", *ADDED_TO_MODELS):
                yield from self._of_words(key, a or [], b or [])
            elif isinstance(a, dict) and isinstance(b, dict):
                yield from (f"{title}: {line}" for line in self._of_fields(a, b))
            else:
                yield _of_value(title, a, b)

    def _of_records(self, old: dict[str, Any], new: dict[str, Any], armed: bool) -> Iterator[str]:
        yield from self._comings_and_goings(old, new)
        for name in (name for name in new if name in old):
            if lines := list(self._of_fields(old[name], new[name], armed)):
                yield f"{name}: {', '.join(lines)}"

    def _of_words(self, key: str, old: list[Any], new: list[Any]) -> Iterator[str]:
        def named(entry: object) -> str:
            known = getattr(self._new, key, None) or {}
            name = getattr(known.get(str(entry)), "name", None) if isinstance(known, dict) else None
            return str(name or (entry.get("name") if isinstance(entry, dict) else None) or entry)

        before, after = ({str(_canonical(e)): named(e) for e in side} for side in (old, new))
        yield from (_("loses {what}", what=name) for e, name in before.items() if e not in after)
        yield from (_("gains {what}", what=name) for e, name in after.items() if e not in before)

    def _comings_and_goings(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
        yield from (_("loses {what}", what=name) for name in old if name not in new)
        yield from (_("gains {what}", what=name) for name in new if name not in old)


def _of_value(title: str, old: object, new: object) -> str:
    if isinstance(old or new, bool):
        return _("now {what}", what=title) if new else _("no longer {what}", what=title)
    before, after = _in_words(old), _in_words(new)
    if max(len(before), len(after)) > _LONGEST or before == after:
        if old is None or new is None:
            return _("{what} added", what=title) if new else _("{what} removed", what=title)
        return _("{what} changed", what=title)
    return f"{title} {before} → {after}"


def _in_words(value: object) -> str:
    if value is None:
        return "–"
    if isinstance(value, list | dict):
        return flow(_canonical(value))
    return figure(value, ".10g") if isinstance(value, int | float) else str(value)


def _plain(value: Any, without: tuple[str, ...] = ()) -> Any:
    """Records become mappings, by the keys that a file has."""
    if isinstance(value, BaseModel) and not isinstance(value, Text):
        fields = type(value).model_fields
        return {fields[k].alias or k: _plain(item) for k, item in value if k not in without}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value


def _canonical(value: Any) -> Any:
    """The same for `3`, `3.0` and `3+`, and for nothing however it is written."""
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
    named: dict[str, Any] = {}
    for n, record in enumerate(records, 1):
        name = str(record.get("name") or _("model {n}", n=n))
        named[f"{name} ({n})" if name in named else name] = {**record, "name": None}
    return named


def _with_models(roster: BaseModel) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its own fields; and its models by name, each with what the roster gives to all."""
    own = _plain(roster, ("points", "limit"))
    if not isinstance(own.get("models"), list):
        return own, {}
    models = own.pop("models") or [{}]
    keys = [key for key in models[0] or own if key in own and key != "name"]
    shared = {key: own.pop(key) for key in keys}
    for model in models:
        for key, value in shared.items():
            if key in ADDED_TO_MODELS:
                model[key] = [*value, *model.get(key, ())]
            elif model.get(key) is None:
                model[key] = value
    if len(models) == 1:  # its name does not tell it from any other
        return own | {key: value for key, value in models[0].items() if key != "name"}, {}
    return own, _by_name(models)
