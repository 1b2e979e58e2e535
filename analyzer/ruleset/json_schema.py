"""The JSON Schema that gives completion in an editor.

It is looser than validation, since a file may hold only a part of what it extends.
"""

from typing import Any

from analyzer.ruleset.folders import COPY_OF
from analyzer.ruleset.model.glossary import LENGTHS, help_for, key_in
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import shipped
from analyzer.ruleset.sources import FORMAT

# The keywords of JSON Schema that are copied as they are.
_KEPT = ("$ref", "enum", "const", "type", "description", "minimum", "maximum", "exclusiveMinimum")
_TYPED_NUMBER = {"type": "string", "pattern": "^[$0-9]"}  # `2,5`, `4+`, or a `$param`


def editor_schema(shape: Shape, whole: dict[str, Any], lang: str = "en") -> dict[str, Any]:
    """The schema of a game's files. It offers the ids, scenarios and readings of `whole`."""
    raw = shape.root.raw
    root = _loosened(raw, whole, lang)
    fields = root["properties"]
    roster = {"anyOf": [fields["rosters"]["additionalProperties"], {"type": "null"}]}
    scenario = {
        "type": "object",
        "properties": {key: {"default": value} for key, value in whole["scenario"].items()},
        "additionalProperties": False,
    }
    readings = {
        key: _offering(list(question["answers"]))
        for key, question in whole.get("questions", {}).items()
    }
    game_names: list[str | int] = [shape.game]
    if shape.game.isdecimal():  # YAML reads 5150 as a number
        game_names.append(int(shape.game))
    fields |= {
        "format": {"enum": [FORMAT, str(FORMAT)]},
        "game": {"enum": game_names},
        "extends": _offering(list(shipped())),
        "based_on": _offering(list(shipped())),
        COPY_OF: {"type": "string"},
        "default_scenario": _offering(list(whole["scenarios"])),
        "scenario": scenario,
        "scenarios": {"type": "object", "additionalProperties": scenario},
        "readings": {"type": "object", "properties": readings},
        "rosters": {
            "type": ["object", "null"],
            "properties": dict.fromkeys(whole["rosters"], roster),
            "additionalProperties": roster,
        },
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"An analyzer ruleset for {shape.game}",
        **root,
        "properties": {key: _with_help(key, field, lang) for key, field in fields.items()},
        "$defs": {name: _loosened(part, whole, lang) for name, part in raw["$defs"].items()},
    }


def _loosened(part: dict[str, Any], whole: dict[str, Any], lang: str, key: str = "") -> Any:
    """A part of the strict schema, which stands under `key`, as an editor should have it.

    No key is required, and a value may be typed in any way that loading accepts.
    """
    if _refers_to_section(part, whole.get(key)):
        forms = _offering(list(whole[key]))["anyOf"]
        if not part:  # it takes any value, such as an ability with its numbers
            forms.append({"type": "object"})
        return {"anyOf": forms}
    loose = _with_loosened_children(part, whole, lang, key)
    kind = part.get("type")
    if part.get("properties", {}).keys() == {"en", "ru"}:
        return {"anyOf": [{"type": ["string", "number"]}, loose]}
    if kind == "string" and "enum" not in part:
        return loose | {"type": ["string", "number"]}
    if kind == "number" and key in LENGTHS:  # `25 cm`, `any`, `melee/5`
        return loose | {"type": ["number", "string"]}
    if kind in ("integer", "number", "boolean", "array") or "enum" in part:
        return {"anyOf": [loose, _TYPED_NUMBER]}
    return loose


def _refers_to_section(part: dict[str, Any], section: object) -> bool:
    """Whether a value is an id from the section that has the same key, as in `abilities`."""
    if not isinstance(section, dict) or "anyOf" in part or "$ref" in part:
        return False
    return bool(part.get("type", "string") == "string")


def _with_loosened_children(
    part: dict[str, Any], whole: dict[str, Any], lang: str, key: str
) -> dict[str, Any]:
    loose = {keyword: part[keyword] for keyword in _KEPT if keyword in part}
    for keyword in ("anyOf", "allOf"):
        if keyword in part:
            loose[keyword] = [_loosened(form, whole, lang, key) for form in part[keyword]]
    # A list's items stand under the list's own key, and a mapping's entries under no known key.
    for keyword, child_key in (("items", key), ("additionalProperties", "")):
        if isinstance(part.get(keyword), dict):
            loose[keyword] = _loosened(part[keyword], whole, lang, child_key)
        elif keyword in part:
            loose[keyword] = part[keyword]
    if "properties" in part:
        record = str(part.get("title", "")).lower()
        loose["properties"] = {
            name: _with_help(key_in(record, name), _loosened(field, whole, lang, name), lang)
            for name, field in part["properties"].items()
        }
    return loose


def _with_help(key: str, field: dict[str, Any], lang: str) -> dict[str, Any]:
    if text := help_for(key, lang):
        return field | {"description": text}
    return field


def _offering(words: list[str]) -> dict[str, Any]:
    """A schema that offers these words, and allows any other."""
    return {"anyOf": [{"enum": words}, {"type": ["string", "number"]}]}
