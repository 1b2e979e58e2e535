"""Edits to the text of a YAML file that leave the rest of it, comments too, as it was."""

import bisect
import contextlib
import functools
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.ruleset import parsing
from analyzer.ruleset.dumping import block, document, flow
from analyzer.ruleset.files import LINE_END, plain_text
from analyzer.ruleset.overrides import Edit
from analyzer.ruleset.reading import key_name, read_text
from analyzer.ruleset.sources import joined_trees
from analyzer.ruleset.typed import plain_spaces

Splice = tuple[int, int, str]  # from, to, and what goes there

_OPENING = ("format", "game", "extends", "name")  # a new key reads better after these
_MOST_PASSES = 40


def edited(text: str, edits: Sequence[Edit], file: Path) -> str:
    if not edits:
        return text
    found = _values(text, file)
    tree = read_text(plain_text(text), str)
    for edit in edits:
        tree = tree.with_node(edit.path, edit.value)
    wanted = tree.plain()
    # A value under an anchor also changes at its aliases, and the next pass puts those back.
    for _ in range(_MOST_PASSES):
        if found == wanted:
            return text
        outline = _Outline(text)
        for start, end, new in sorted(outline.splices(outline.root, found, wanted), reverse=True):
            text = text[:start] + new.replace("\n", outline.line_end) + text[end:]
        found = _values(text, file)
    raise InputError(f"{file}: its aliases are too tangled to edit; write a file of another kind")


def _values(text: str, file: Path | str) -> Any:
    return read_text(plain_text(text).rstrip("\0"), lambda n: f"{file}, edited, line {n}").plain()


@dataclass
class _Span:
    """Where a value is written."""

    event: Any  # its first
    key: "_Span | None" = None
    members: list["_Span"] = field(default_factory=list)  # of a list, or the values of a mapping
    entries: dict[str, "_Span"] = field(default_factory=dict)
    last: Any = None  # the last event that stands for any text


def _span(event: Any, stream: Iterator[Any], under: object = None) -> _Span:
    span = _Span(event, last=event)
    if not isinstance(event, parsing.COLLECTION):
        return span
    while not isinstance(inner := next(stream), parsing.END):
        member = _span(inner, stream)
        if isinstance(event, parsing.MAPPING):
            name = key_name(getattr(inner, "value", ""), under)
            key, member = member, _span(next(stream), stream, name)
            member.key, span.entries[name] = key, member
        span.members.append(member)
    span.last = inner if event.flow_style else span.members[-1].last
    return span


class _Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        ends = list(LINE_END.finditer(text))
        self.line_end = ends[0][0] if ends else "\n"
        self._line_starts = [0, *(end.end() for end in ends), len(text)]
        self.root = parsing.parsed(plain_text(text).rstrip("\0"), self._first_mapping)

    @staticmethod
    def _first_mapping(stream: Iterator[Any]) -> _Span:
        return _span(next(e for e in stream if isinstance(e, parsing.MAPPING)), stream)

    def at(self, mark: Any) -> int:
        """The parser saw the text without its invisible characters, so its columns may be short."""
        start, end = self._line_starts[mark.line], self._line_starts[mark.line + 1]
        line = self.text[start:end]
        if line.isascii():
            return int(start + mark.column)
        longest = bisect.bisect_right(
            range(len(line) + 1), mark.column, key=lambda n: len(plain_spaces(line[:n]))
        )
        return int(start + longest - 1)

    def splices(self, span: _Span, found: Any, wanted: Any) -> Iterator[Splice]:
        if found == wanted and isinstance(found, bool) == isinstance(wanted, bool):
            return
        both_mappings = isinstance(found, dict) and isinstance(wanted, dict)
        if isinstance(span.event, parsing.MAPPING) and both_mappings:
            yield from self._in_mapping(span, found, wanted)
        elif isinstance(span.event, parsing.ALIAS) and both_mappings:
            changed = {k: v for k, v in wanted.items() if k not in found or found[k] != v}
            merged = f"{{<<: *{span.event.anchor}, {flow(changed)[1:]}"
            yield self._replacement(span, merged if found.keys() <= wanted.keys() else flow(wanted))
        elif isinstance(wanted, list) and isinstance(found, list) and _pairs_up(span, wanted):
            for member, old, new in zip(span.members, found, wanted, strict=False):
                yield from self.splices(member, old, new)
        else:
            yield self._replacement(span, flow(wanted), wanted)

    def _in_mapping(
        self, span: _Span, found: dict[str, Any], wanted: dict[str, Any]
    ) -> Iterator[Splice]:
        dropped = found.keys() - wanted.keys()
        if dropped & span.entries.keys():
            yield self._replacement(span, flow(wanted))
            return
        rest = {key: value for key, value in wanted.items() if key not in span.entries}
        for key in wanted.keys() - rest.keys():
            yield from self.splices(span.entries[key], found[key], wanted[key])
        if dropped:  # it came in by a merge, and nothing can take it out again
            yield self._replacement(span.entries["<<"], flow(rest))
        elif added := {k: v for k, v in rest.items() if k not in found or found[k] != v}:
            yield self._addition(span, added)

    def _replacement(self, span: _Span, new: str, value: Any = None) -> Splice:
        event = span.event
        start, end = self.at(event.start_mark), self.at(span.last.end_mark)
        if not isinstance(event, parsing.ALIAS) and event.anchor:
            new = f"&{event.anchor} {new}"
        is_block = isinstance(event, parsing.COLLECTION) and not event.flow_style
        comments = self.comments(span, start, end)
        column = (span.key or span).event.start_mark.column + 2
        if span.key and (is_block or start == end):  # it goes straight after the colon
            colon = self.text.index(":", self.at(span.key.last.end_mark)) + 1
            if start == end:
                if isinstance(value, dict) and value and column == 2:
                    return self._line_end(colon), self._line_end(colon), _below(value, column)
                return colon, colon, f" {new}"
            comments = [*_comments_in(self.text[colon:start]), *comments]
            start, new = colon, f" {new}"
        end = start + len(self.text[start:end].rstrip())  # a block of text takes its line's end
        if decimals := re.compile(r"(?<=[0-9]),[0-9]+").match(self.text, end):  # `{points: 2,5}`
            end = decimals.end()
        if comments:
            new += "  " + "".join(f"{comment}\n{' ' * column}" for comment in comments)
        return start, end, new

    def _line_end(self, at: int) -> int:
        found = LINE_END.search(self.text, at)
        return found.start() if found else len(self.text)

    def comments(self, span: _Span, start: int, end: int) -> list[str]:
        """Those between `start` and `end`. A # inside a value is no comment."""
        comments = []
        for scalar in _scalars(span):
            comments += _comments_in(self.text[start : self.at(scalar.start_mark)])
            start = self.at(scalar.end_mark)
        return comments + _comments_in(self.text[start:end])

    def _addition(self, span: _Span, added: dict[str, Any]) -> Splice:
        if span.event.flow_style:
            at = self.at(span.event.end_mark)
            return at, at, flow(added)[1:-1] + (", " if span.entries else "")
        keys = [member.key.event for member in span.members if member.key]
        first = next((key for key in keys if key.value not in _OPENING), keys[-1])
        at, indent = self.at(first.start_mark), " " * first.start_mark.column
        return at, at, "".join(f"{line}\n{indent}" for line in _lines(added, not indent))


def _pairs_up(span: _Span, wanted: list[Any]) -> bool:
    return isinstance(span.event, parsing.COLLECTION) and len(span.members) == len(wanted)


def _scalars(span: _Span) -> Iterator[Any]:
    if isinstance(span.event, parsing.SCALAR):
        yield span.event
    for member in span.members:
        if member.key:
            yield from _scalars(member.key)
        yield from _scalars(member)


def _comments_in(text: str) -> list[str]:
    return re.findall(r"#[^\r\n]*", text)


def _lines(entries: dict[str, Any], are_sections: bool) -> Iterator[str]:
    for key, value in entries.items():
        if are_sections and isinstance(value, dict) and value:
            yield from (f"{flow(key)}:", *block(value, 2))
        else:
            yield from block({key: value})


def _below(entries: dict[str, Any], column: int) -> str:
    return "".join(f"\n{line}" for line in block(entries, column))


def joined(texts: Sequence[str]) -> str:
    """The files of a folder as one. A section that several hold gets the lines of each."""
    texts = [plain_text(text) for text in texts]
    wanted = functools.reduce(joined_trees, (read_text(text, str) for text in texts)).plain()
    with contextlib.suppress(InputError):
        if _values(text := _sections_together(texts), "") == wanted:
            return text
    # The lines do not fit together, as when two files use one anchor's name.
    outlines = [_Outline(text) for text in texts]
    comments = [c for o in outlines for c in o.comments(o.root, 0, len(o.text))]
    return "".join(f"{comment}\n" for comment in comments) + document(wanted)


def _sections_together(texts: Sequence[str]) -> str:
    sections: dict[str, str] = {}
    for text in texts:
        lines, entries = text.split("\n"), _Outline(text).root.entries
        keys = [span.key.event.start_mark.line for span in entries.values() if span.key]
        starts = [0, *(_comment_start(lines, line) for line in keys[1:]), len(lines)]
        for (key, span), own, start, end in zip(
            entries.items(), keys, starts[:-1], starts[1:], strict=True
        ):
            if key not in sections:
                sections[key] = "\n".join(lines[start:end]) + "\n"
                continue
            repeated = lines[start : own + 1 if span.entries else end]
            sections[key] += "".join(f"{c}\n" for c in _comments_in("\n".join(repeated)))
            if span.entries:
                indent = re.search(r"^ +(?=[^\s#])", sections[key], re.MULTILINE)
                body = textwrap.dedent("\n".join(lines[own + 1 : end]))
                sections[key] += textwrap.indent(body, indent[0] if indent else "  ") + "\n"
    return "".join(sections.values()).rstrip("\n") + "\n"


def _comment_start(lines: list[str], line: int) -> int:
    while line and lines[line - 1].startswith("#"):
        line -= 1
    return line
