"""One cell's text to a value and back: `return-fire; nine-lives(9)`, `25 см`, `да`."""

import re
from typing import Any

from analyzer.errors import InputError, shown
from analyzer.ruleset.model.glossary import LENGTHS, is_choice
from analyzer.ruleset.model.numerals import without_unit
from analyzer.ruleset.model.shape import Spec
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.yaml.dumping import flow
from analyzer.ruleset.yaml.reading import read_text, scalar

DASH = "-"  # in a cell, it means "none"
DASHES = (DASH, "–", "—", "−")
_TICKS = ("+", "✓", "✔", "✅")
_YAML_STARTS = ("{", "[", '"')
_NONE_WORDS = ("no", "none", "нет")
# The start of a text that would be taken for a formula, a dash or a remark.
_GUARDED = re.compile(r"'*[=+@\-–—−#]")
# A whole quoted string, or else one character.
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"?|.""", re.DOTALL)
_PAIR = re.compile(r"([^=:]+)[=:](.+)", re.DOTALL)
_POINTS = re.compile(r"(?<=[0-9]) ?(points?|pts?\.?|очк\w{1,2}|оч\.?)$", re.IGNORECASE)


def guarded(text: str) -> str:
    """The text, with an apostrophe before it if it would be taken for a formula or a dash."""
    return f"'{text}" if _GUARDED.match(text) else text


def unguarded(text: str) -> str:
    """The text without the apostrophe that `guarded` adds."""
    if _GUARDED.match(text):
        return text.removeprefix("'")
    return text


def as_stored(text: str) -> str:
    """Guarded text as a workbook stores it. Its cells have types, so few need the apostrophe."""
    bare = unguarded(text)
    if bare in DASHES or bare.startswith("'"):
        return text
    return bare


def read_cell(text: str, key: str, spec: Spec, unit: str, place: str) -> Node:
    """The value of a cell in the column of `key`, for a game whose lengths are in `unit`.

    What cannot be made sense of is left as text, for validation to refuse.
    """
    if text in DASHES and spec.is_own_stat:  # the game decides what none of this stat means
        return Node(DASH, place)
    if text in DASHES or (spec.kind in ("array", "object") and text.lower() in _NONE_WORDS):
        return Node(_empty_value(spec), place)
    text = unguarded(text)
    if spec.kind == "number" and key in LENGTHS:
        text = without_unit(text, unit)
    elif spec.kind == "number":
        text = _POINTS.sub("", text)
    return _read_value(text, spec, place)


def _empty_value(spec: Spec) -> object:
    if spec.kind == "array":
        return []
    if spec.kind == "boolean":
        return False
    return None


def _read_value(text: str, spec: Spec, place: str) -> Node:
    if spec.kind in ("text", "string"):
        for choice in spec.choices:
            if is_choice(text, choice):
                return Node(choice, place)
        return Node(" ".join(text.split()), place)
    if spec.kind == "boolean":
        if text in _TICKS or is_choice(text, "yes"):
            return Node(True, place)
        if is_choice(text, "no"):
            return Node(False, place)
        return Node(text, place)
    if spec.kind == "array" and not text.startswith("["):
        items = [_read_item(item, spec.each, place) for item in _split_items(text, place)]
        return Node(items, place)
    if spec.kind == "object" and not text.startswith("{"):
        return Node(_read_entries(text, spec, place), place)
    return read_free(text, place)


def _read_item(text: str, spec: Spec, place: str) -> Node:
    if text[0] in _YAML_STARTS:
        return read_free(text, place)
    return _read_value(text, spec, place)


def read_free(text: str, place: str) -> Node:
    """A value of any kind. It is YAML only if it starts as YAML would, so `Squad #2` is text."""
    if text.startswith(_YAML_STARTS):
        return read_text(text, lambda line: place)
    return Node(scalar(text), place, text)


def _read_entries(text: str, spec: Spec, place: str) -> dict[str, Node]:
    """Reads `key=value; key=value`."""
    entries = {}
    for item in _split_items(text, place):
        pair = _PAIR.fullmatch(item)
        if pair is None:
            example = "; ".join(f"{key}=…" for key in spec.fields or ["name"])
            raise InputError(f"{place}: {shown(item)} has no value; write it like {example}")
        key = pair[1].strip()
        if key in entries:
            raise InputError(f"{place}: {shown(key)} is given twice")
        entries[key] = _read_item(pair[2].strip(), spec.fields.get(key, spec.each), place)
    return entries


def _split_items(text: str, place: str) -> list[str]:
    """Splits at semicolons, commas and line ends, but not inside brackets, quotes or `2,5`."""
    items = []
    item_start = 0
    depth = 0
    for token in _TOKEN.finditer(text):
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
        elif depth <= 0 and token[0] in (";", ",", "\n"):
            with_neighbours = text[max(token.start() - 1, 0) : token.end() + 1]
            if not re.fullmatch(r"\d,\d", with_neighbours):
                items.append(text[item_start : token.start()])
                item_start = token.end()
    if depth > 0:
        raise InputError(f"{place}: a bracket in {shown(text)} is not closed")
    items.append(text[item_start:])
    return [item.strip() for item in items if item.strip()]


def value_text(value: Any, spec: Spec) -> str:
    """The plainest text for a cell that reads back as the value."""
    if spec.kind in ("text", "string"):
        return guarded(" ".join(str(value).split()))
    if value == [] and spec.kind == "array":
        return DASH
    if isinstance(value, int | float):  # a minus sign needs no apostrophe
        return flow(value)
    text = guarded(_without_brackets(value))
    if _reads_back(text, value, spec):
        return text
    return guarded(flow(value))


def _reads_back(text: str, value: Any, spec: Spec) -> bool:
    if text != text.strip():
        return False
    try:
        return bool(read_cell(text, key="", spec=spec, unit="", place="").plain() == value)
    except InputError:
        return False


def _without_brackets(value: Any) -> str:
    """A value as people type it in a cell: `a; b` for a list, and `a=1; b=2` for a mapping."""
    if isinstance(value, list):
        return "; ".join(map(_without_quotes, value))
    if isinstance(value, dict):
        return "; ".join(f"{key}={_without_quotes(item)}" for key, item in value.items()) or "{}"
    return _without_quotes(value)


def _without_quotes(value: Any) -> str:
    if isinstance(value, str) and value and value.isprintable():
        return value
    return flow(value)
