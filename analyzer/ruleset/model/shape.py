"""What a game's files may hold, worked out from its schema. No game is named here."""

import functools
from dataclasses import dataclass
from typing import Any

from analyzer.ruleset.model.schema import Ruleset
from analyzer.ruleset.model.tree import Node


@dataclass(frozen=True, eq=False)
class Spec:
    """One value of a JSON Schema."""

    raw: dict[str, Any]
    definitions: dict[str, Any]

    @functools.cached_property
    def _own(self) -> dict[str, Any]:
        forms = [form for form in self.raw.get("anyOf", [self.raw]) if form.get("type") != "null"]
        form: dict[str, Any] = forms[0] if len(forms) == 1 else {}
        form = form.get("allOf", [form])[0]
        return dict(self.definitions[form["$ref"].rpartition("/")[2]]) if "$ref" in form else form

    @functools.cached_property
    def kind(self) -> str:
        """text (in two languages), string, number, boolean, array, object or any."""
        if self.fields.keys() == {"en", "ru"}:
            return "text"
        return str(self._own.get("type", "any")).replace("integer", "number")

    @property
    def is_own_stat(self) -> bool:
        """Whether the ruleset itself defines it."""
        return "x-of" in self.raw

    @property
    def may_be_null(self) -> bool:
        return self.is_own_stat or {"type": "null"} in self.raw.get("anyOf", ())

    @property
    def titles(self) -> dict[str, str]:
        """By language, if its ruleset names it. The glossary has those of the games' own keys."""
        return dict(self.raw.get("x-titles", {}))

    @property
    def other_titles(self) -> list[str]:
        return list(self.raw.get("x-other-titles", ()))

    @property
    def help(self) -> dict[str, str]:
        return dict(self.raw.get("x-help", {}))

    @property
    def choices(self) -> list[Any]:
        return list(self._own.get("enum", ()))

    @functools.cached_property
    def fields(self) -> dict[str, "Spec"]:
        fields = self._own.get("properties", {})
        return {key: Spec(field, self.definitions) for key, field in fields.items()}

    @functools.cached_property
    def each(self) -> "Spec":
        """An item of a list, or an entry of a mapping."""
        inner = self._own.get("items") or self._own.get("additionalProperties")
        return Spec(inner if isinstance(inner, dict) else {}, self.definitions)

    @property
    def holds_records(self) -> bool:
        return self.each.kind == "object" and bool(self.each.fields)


ANYTHING = Spec({}, {})


@dataclass(frozen=True, eq=False)
class Shape:
    game: str
    schema: type[Ruleset]
    length_unit: str
    shipped: Node

    @functools.cached_property
    def root(self) -> Spec:
        whole = self.schema.model_json_schema()
        return Spec(whole, whole["$defs"])

    @functools.cached_property
    def catalogues(self) -> list[str]:
        """The game's own sections of flat records, such as weapons. Each can be a table."""
        return [
            key
            for key, spec in self.root.fields.items()
            if key not in (*Ruleset.model_fields, "rosters")
            and spec.kind == "object"
            and spec.holds_records
            and not any(
                field.kind == "array" and (field.holds_records or field.each.kind == "any")
                for field in spec.each.fields.values()
            )
        ]
