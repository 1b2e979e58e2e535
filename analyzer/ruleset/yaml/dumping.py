"""Plain values as YAML that reads back the same."""

import json
import re
from collections.abc import Iterator
from typing import Any

from analyzer.ruleset.model.numerals import numeral, plain_spaces
from analyzer.ruleset.yaml.reading import yaml_scalar

_NEEDS_NO_QUOTES = re.compile(r"[\w$][\w $()./=+'«»-]*(?<! )")
_WIDTH = 100


def flow(value: Any) -> str:
    """A value in YAML's flow style, on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, int | float):
        return numeral(value)
    if _NEEDS_NO_QUOTES.fullmatch(value) and yaml_scalar(value) == value:
        return str(value)
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(map(_escaped, quoted))


def _escaped(character: str) -> str:
    """The character itself, or an escape if it is invisible or reading would change it."""
    if character.isprintable() and plain_spaces(character) == character:
        return character
    return f"\\U{ord(character):08x}"


def block(entries: dict[str, Any], indent: int = 0) -> Iterator[str]:
    """The lines of a mapping in YAML's block style. A small value stays on its key's line."""
    for key, value in entries.items():
        start = f"{' ' * indent}{flow(key)}:"
        if _fits(value, len(start)):
            yield f"{start} {flow(value)}"
            continue
        yield start
        if isinstance(value, dict):
            yield from block(value, indent + 2)
        else:
            for item in value:
                yield from block_item(item, indent + 2)


def block_item(item: Any, indent: int) -> Iterator[str]:
    """The lines of one item of a list, whose dash is indented by `indent`."""
    dash = " " * indent + "- "
    if isinstance(item, dict) and not _fits(item, indent + 1):
        first, *rest = block(item, indent + 2)
        yield dash + first.lstrip()
        yield from rest
    else:
        yield dash + flow(item)


def _fits(value: Any, columns_used: int) -> bool:
    """Whether a value goes on the rest of a line. A list of records never does."""
    if not (value and isinstance(value, dict | list)):
        return True
    line = flow(value)
    return columns_used + len(line) < _WIDTH and "[{" not in line


def document(entries: dict[str, Any]) -> str:
    return "\n".join(block(entries)) + "\n"
