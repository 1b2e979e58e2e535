"""What a game's files may hold, worked out from its schema. No game is named here."""

import functools
from dataclasses import dataclass
from typing import Any

from analyzer.ruleset.model.schema import Ruleset
from analyzer.ruleset.model.tree import Node


@dataclass(frozen=True, eq=False)
class Spec:
    """What one value may be: a part of a JSON Schema, with the definitions that it refers to."""

    raw: dict[str, Any]
    definitions: dict[str, Any]

    @functools.cached_property
    def _resolved(self) -> dict[str, Any]:
        """The schema without its null form, and with any reference followed.

        It is empty for a value that has several forms.
        """
        forms = [form for form in self.raw.get("anyOf", [self.raw]) if form.get("type") != "null"]
        if len(forms) != 1:
            return {}
        form: dict[str, Any] = forms[0]
        if "allOf" in form:
            form = form["allOf"][0]
        if "$ref" in form:
            name = form["$ref"].rpartition("/")[2]
            return dict(self.definitions[name])
        return form

    @functools.cached_property
    def kind(self) -> str:
        """One of text (in two languages), string, number, boolean, array, object and any."""
        if self.fields.keys() == {"en", "ru"}:
            return "text"
        return str(self._resolved.get("type", "any")).replace("integer", "number")

    @property
    def record(self) -> str:
        """The kind of record that it is, such as `terrain`."""
        return str(self._resolved.get("title", "")).lower()

    @property
    def is_own_stat(self) -> bool:
        """Whether the value is a stat that the ruleset itself defines."""
        return "x-of" in self.raw

    @property
    def may_be_null(self) -> bool:
        return self.is_own_stat or {"type": "null"} in self.raw.get("anyOf", ())

    @property
    def titles(self) -> dict[str, str]:
        """The titles of a ruleset's own stat, by language. The glossary has those of other keys."""
        return dict(self.raw.get("x-titles", {}))

    @property
    def other_titles(self) -> list[str]:
        return list(self.raw.get("x-other-titles", ()))

    @property
    def help(self) -> dict[str, str]:
        """The help that the ruleset gives for its own stat, by language."""
        return dict(self.raw.get("x-help", {}))

    @property
    def choices(self) -> list[Any]:
        return list(self._resolved.get("enum", ()))

    @functools.cached_property
    def fields(self) -> dict[str, "Spec"]:
        fields = self._resolved.get("properties", {})
        return {key: Spec(field, self.definitions) for key, field in fields.items()}

    @functools.cached_property
    def each(self) -> "Spec":
        """The spec of each item of a list, or of each entry of a mapping."""
        inner = self._resolved.get("items") or self._resolved.get("additionalProperties")
        if not isinstance(inner, dict):
            inner = {}
        return Spec(inner, self.definitions)

    @property
    def holds_records(self) -> bool:
        """Whether each item or entry is a mapping with known fields."""
        return self.each.kind == "object" and bool(self.each.fields)


ANYTHING = Spec({}, {})


@dataclass(frozen=True, eq=False)
class Shape:
    """What reading and writing a file need to know about its game."""

    game: str
    schema: type[Ruleset]
    length_unit: str
    shipped: Node  # the tree of the game's shipped ruleset

    @functools.cached_property
    def root(self) -> Spec:
        whole = self.schema.model_json_schema()
        return Spec(whole, whole["$defs"])

    @functools.cached_property
    def catalogues(self) -> list[str]:
        """The game's own sections of flat records, such as weapons. Each can be a table."""
        common_keys = (*Ruleset.model_fields, "rosters")
        sections = self.root.fields.items()
        return [key for key, spec in sections if key not in common_keys and _fits_a_table(spec)]


def _fits_a_table(section: Spec) -> bool:
    """Whether a section is a mapping of records, none of which may hold a list of records."""
    if section.kind != "object" or not section.holds_records:
        return False
    if section.each.record in ("action", "counter", "upgrade"):  # their few lists fit in a cell
        return True
    for field in section.each.fields.values():
        if field.kind == "array" and (field.holds_records or field.each.kind == "any"):
            return False
    return True
