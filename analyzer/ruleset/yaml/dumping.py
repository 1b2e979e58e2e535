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
    """On one line."""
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
    return "".join(c if c.isprintable() and plain_spaces(c) == c else _escaped(c) for c in quoted)


def _escaped(character: str) -> str:
    return f"\\U{ord(character):08x}"


def block(entries: dict[str, Any], indent: int = 0) -> Iterator[str]:
    """The lines of a mapping. What is small stays on one line."""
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
    if isinstance(item, dict) and not _fits(item, indent + 1):
        first, *rest = block(item, indent + 2)
        yield from (f"{' ' * indent}- {first.lstrip()}", *rest)
    else:
        yield f"{' ' * indent}- {flow(item)}"


def _fits(value: Any, used: int) -> bool:
    if not (value and isinstance(value, dict | list)):
        return True
    return used + len(line := flow(value)) < _WIDTH and "[{" not in line


def document(entries: dict[str, Any]) -> str:
    return "\n".join(block(entries)) + "\n"
