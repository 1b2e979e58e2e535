"""Edits to the text of a YAML file that leave the rest of it, comments too, as it was."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events

from analyzer.ruleset.dumping import flow

Edit = tuple[int, int, str]  # from, to, and what goes there


@dataclass
class _Span:
    """Where a value is written."""

    event: Any  # its first
    key: Any = None  # the event of its key
    entries: dict[str, "_Span"] = field(default_factory=dict)


def _outline(text: str) -> _Span:
    stream = iter(YAML(typ="safe", pure=True).parse(text))
    return _span(next(e for e in stream if isinstance(e, events.MappingStartEvent)), stream)


def _span(event: Any, stream: Iterator[Any]) -> _Span:
    span = _Span(event)
    if isinstance(event, events.CollectionStartEvent):
        while not isinstance(inner := next(stream), events.CollectionEndEvent):
            _span(inner, stream)
            if isinstance(event, events.MappingStartEvent):
                value = span.entries[getattr(inner, "value", "")] = _span(next(stream), stream)
                value.key = inner
    return span


def patched(text: str, changes: dict[str, Any]) -> str:
    """With these values set. Mappings in `changes` lead down to them."""
    for start, end, new in sorted(_edits(text, _outline(text), changes), reverse=True):
        text = text[:start] + new + text[end:]
    return text


def _edits(text: str, span: _Span, changes: dict[str, Any]) -> Iterator[Edit]:
    for key in changes.keys() & span.entries.keys():
        inner, change = span.entries[key], changes[key]
        if isinstance(inner.event, events.MappingStartEvent) and isinstance(change, dict):
            yield from _edits(text, inner, change)
        else:
            yield _replacement(text, inner, change)
    if added := {key: value for key, value in changes.items() if key not in span.entries}:
        yield _addition(span, added)


def _replacement(text: str, span: _Span, value: Any) -> Edit:
    event = span.event
    start, end = event.start_mark.index, event.end_mark.index
    if isinstance(event, events.AliasEvent):
        merged = f"{{<<: *{event.anchor}, {flow(value)[1:]}"
        return start, end, merged if isinstance(value, dict) else flow(value)
    if start == end:  # nothing is written after the colon
        after = text.index(":", span.key.end_mark.index) + 1
        column = span.key.start_mark.column + 2
        if isinstance(value, dict):
            return after, after, "".join(f"\n{' ' * column}{line}" for line in _lines(value))
        return after, after, f" {flow(value)}"
    decimals = re.compile(r",[0-9]+").match(text, end)  # of `{points: 2,5}`
    anchor = f"&{event.anchor} " if event.anchor else ""
    return start, decimals.end() if decimals else end, anchor + flow(value)


def _addition(span: _Span, added: dict[str, Any]) -> Edit:
    if span.event.flow_style:
        at = span.event.end_mark.index
        return at, at, ", ".join(_lines(added)) + ", " * bool(span.entries)
    keys = [inner.key for inner in span.entries.values()]
    first = next((key for key in keys if key.value not in _OPENING), None)
    if first is None:
        first = keys[-1]
    at, indent = first.start_mark.index, " " * first.start_mark.column
    lines = [line for key, value in added.items() for line in _entry(key, value, not indent)]
    return at, at, "".join(f"{line}\n{indent}" for line in lines)


_OPENING = ("format", "game", "extends", "name")  # a new key reads better after these


def _entry(key: str, value: Any, is_section: bool) -> list[str]:
    if is_section and isinstance(value, dict):
        return [f"{flow(key)}:", *(f"  {line}" for line in _lines(value))]
    return _lines({key: value})


def _lines(entries: dict[str, Any]) -> list[str]:
    return [f"{flow(key)}: {flow(value)}" for key, value in entries.items()]


def joined(texts: Sequence[str]) -> str:
    """The files of a folder as one. A section that several hold gets the lines of each."""
    sections: dict[str, str] = {}
    for text in texts:
        lines = text.split("\n")
        keys = _outline(text).entries
        starts = [_comment_start(lines, span.key.start_mark.line) for span in keys.values()]
        for (key, span), start, end in zip(
            keys.items(), [0, *starts[1:]], [*starts[1:], len(lines)], strict=True
        ):
            own = span.key.start_mark.line
            if key not in sections:
                sections[key] = "\n".join(lines[start:end]) + "\n"
            elif span.entries:
                indent = re.search(r"^ +(?=[^\s#])", sections[key], re.MULTILINE)
                body = textwrap.dedent("\n".join(lines[own + 1 : end]))
                sections[key] += textwrap.indent(body, indent[0] if indent else "  ") + "\n"
            else:
                sections[next(reversed(sections))] += "".join(f"{c}\n" for c in lines[start:own])
    return "".join(sections.values()).rstrip("\n") + "\n"


def _comment_start(lines: list[str], line: int) -> int:
    while line and lines[line - 1].startswith("#"):
        line -= 1
    return line
