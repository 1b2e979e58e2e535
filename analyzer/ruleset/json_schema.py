"""The JSON Schema that gives completion in an editor.

It is looser than validation, since a file may hold only a part of what it extends.
"""

from typing import Any

from analyzer.ruleset.folders import COPY_OF
from analyzer.ruleset.model.glossary import LENGTHS, explained
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.sources import FORMAT, shipped

_KEPT = ("$ref", "enum", "const", "type", "description", "minimum", "maximum", "exclusiveMinimum")
_TYPED_NUMBER = {"type": "string", "pattern": "^[$0-9]"}  # `2,5`, `4+`, or a `$param`


def editor_schema(shape: Shape, whole: dict[str, Any], lang: str = "en") -> dict[str, Any]:
    """`whole` is the ruleset whose ids, scenarios and readings are offered."""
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
        key: _among(list(question["answers"]))
        for key, question in whole.get("questions", {}).items()
    }
    fields |= {
        "format": {"enum": [FORMAT, str(FORMAT)]},
        "game": {"enum": _with_numbers([shape.game])},
        "extends": _among(list(shipped())),
        "based_on": _among(list(shipped())),
        COPY_OF: {"type": "string"},
        "default_scenario": _among(list(whole["scenarios"])),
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
        "properties": {key: _explained(key, field, lang) for key, field in fields.items()},
        "$defs": {name: _loosened(part, whole, lang) for name, part in raw["$defs"].items()},
    }


def _loosened(part: dict[str, Any], whole: dict[str, Any], lang: str, key: str = "") -> Any:
    if isinstance(ids := whole.get(key), dict) and part.get("type", "string") == "string":
        if "anyOf" not in part and "$ref" not in part:
            choices = _among(list(ids))["anyOf"]
            return {"anyOf": choices if part else [*choices, {"type": "object"}]}
    loose = {word: part[word] for word in _KEPT if word in part}
    for word in ("anyOf", "allOf"):
        if word in part:
            loose[word] = [_loosened(form, whole, lang, key) for form in part[word]]
    for word, inner in (("items", key), ("additionalProperties", "")):
        if word in part:
            each = part[word]
            loose[word] = _loosened(each, whole, lang, inner) if isinstance(each, dict) else each
    if "properties" in part:
        loose["properties"] = {
            name: _explained(name, _loosened(field, whole, lang, name), lang)
            for name, field in part["properties"].items()
        }
        if part["properties"].keys() == {"en", "ru"}:
            return {"anyOf": [{"type": ["string", "number"]}, loose]}
    if part.get("type") == "string" and "enum" not in part:
        return loose | {"type": ["string", "number"]}
    if key in LENGTHS and part.get("type") == "number":  # `25 cm`, `any`, `melee/5`
        return loose | {"type": ["number", "string"]}
    is_plain = part.get("type") in ("integer", "number", "boolean", "array") or "enum" in part
    return {"anyOf": [loose, _TYPED_NUMBER]} if is_plain else loose


def _explained(key: str, field: dict[str, Any], lang: str) -> dict[str, Any]:
    return field | {"description": text} if (text := explained(key, lang)) else field


def _among(words: list[str]) -> dict[str, Any]:
    """These are offered, and others allowed."""
    return {"anyOf": [{"enum": words}, {"type": ["string", "number"]}]}


def _with_numbers(words: list[str]) -> list[str | int]:
    return [*words, *(int(word) for word in words if word.isdecimal())]
