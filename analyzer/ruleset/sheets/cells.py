"""One cell's text to a value and back: `return-fire; nine-lives(9)`, `25 см`, `да`."""

import contextlib
import re
from typing import Any

from analyzer.errors import InputError, shown
from analyzer.ruleset.model.glossary import LENGTHS, is_choice
from analyzer.ruleset.model.numerals import without_unit
from analyzer.ruleset.model.shape import Spec
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.yaml.dumping import flow
from analyzer.ruleset.yaml.reading import read_text, scalar

DASHES = ("-", "–", "—", "−")
_TICKS = ("+", "✓", "✔", "✅")
_GUARDED = re.compile(r"'*[=+@\-–—−#]")  # a formula, or else a dash or a remark
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"?|.""", re.DOTALL)
_PAIR = re.compile(r"([^=:]+)[=:](.+)", re.DOTALL)
_POINTS = re.compile(r"(?<=[0-9]) ?(points?|pts?\.?|очк\w{1,2}|оч\.?)$", re.IGNORECASE)


def guarded(text: str) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    return f"'{text}" if _GUARDED.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _GUARDED.match(text) else text


def as_stored(text: str) -> str:
    """A workbook marks a cell as text, so there most texts need no apostrophe."""
    bare = unguarded(text)
    return text if bare in DASHES or bare.startswith("'") else bare


def read_cell(text: str, key: str, spec: Spec, unit: str, place: str) -> Node:
    """What cannot be made sense of is left as text, for validation to refuse."""
    if text in DASHES and spec.is_own_stat:  # the game says what none of it is
        return Node(DASHES[0], place)
    if text in DASHES or (spec.kind in ("array", "object") and _says_none(text)):
        return Node({"array": [], "boolean": False}.get(spec.kind), place)
    text = unguarded(text)
    if spec.kind == "number":
        text = without_unit(text, unit) if key in LENGTHS else _POINTS.sub("", text)
    return _value(text, spec, place)


def _says_none(text: str) -> bool:
    return text.lower() in ("no", "none", "нет")


def _value(text: str, spec: Spec, place: str) -> Node:
    if spec.kind in ("text", "string"):
        choices = (choice for choice in spec.choices if is_choice(text, choice))
        return Node(next(choices, " ".join(text.split())), place)
    if spec.kind == "boolean":
        said = text in _TICKS or is_choice(text, "yes")
        return Node(said if said or is_choice(text, "no") else text, place)
    if spec.kind == "array" and not text.startswith("["):
        return Node([_item(item, spec.each, place) for item in _split(text, place)], place)
    if spec.kind == "object" and not text.startswith("{"):
        return Node(_entries(text, spec, place), place)
    return read_free(text, place)


def _item(text: str, spec: Spec, place: str) -> Node:
    return read_free(text, place) if text[0] in '{["' else _value(text, spec, place)


def read_free(text: str, place: str) -> Node:
    """A value of any kind. It is YAML only if it starts as YAML would, so `Squad #2` is text."""
    if text[:1] in ("{", "[", '"'):
        return read_text(text, lambda line: place)
    return Node(scalar(text), place, text)


def _entries(text: str, spec: Spec, place: str) -> dict[str, Node]:
    entries = {}
    for item in _split(text, place):
        pair = _PAIR.fullmatch(item)
        if pair is None:
            example = "; ".join(f"{key}=…" for key in spec.fields or ["name"])
            raise InputError(f"{place}: {shown(item)} has no value; write it like {example}")
        key = pair[1].strip()
        if key in entries:
            raise InputError(f"{place}: {shown(key)} is given twice")
        entries[key] = _item(pair[2].strip(), spec.fields.get(key, spec.each), place)
    return entries


def _split(text: str, place: str) -> list[str]:
    """At semicolons, commas and line ends, but not inside brackets, quotes or `2,5`."""
    items: list[list[str]] = [[]]
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        around = text[max(token.start() - 1, 0) : token.end() + 1]
        if depth <= 0 and token[0] in (";", ",", "\n") and not re.fullmatch(r"\d,\d", around):
            items.append([])
        else:
            items[-1].append(token[0])
    if depth > 0:
        raise InputError(f"{place}: a bracket in {shown(text)} is not closed")
    return [joined for item in items if (joined := "".join(item).strip())]


def written(value: Any, spec: Spec) -> str:
    """The plainest text that reads back as the value."""
    if spec.kind in ("text", "string"):
        return guarded(" ".join(str(value).split()))
    if value == [] and spec.kind == "array":
        return DASHES[0]
    for text in (_friendly(value), flow(value)):
        text = text if isinstance(value, int | float) else guarded(text)
        with contextlib.suppress(InputError):
            if text == text.strip() and read_cell(text, "", spec, "", "").plain() == value:
                break
    return text


def _friendly(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_plainly, value))
    if isinstance(value, dict):
        return "; ".join(f"{key}={_plainly(item)}" for key, item in value.items()) or "{}"
    return _plainly(value)


def _plainly(value: Any) -> str:
    return value if isinstance(value, str) and value.isprintable() and value else flow(value)
